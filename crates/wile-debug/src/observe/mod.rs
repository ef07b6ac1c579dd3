//! Looks at a runtime after each tick, and tells what has changed.

mod answers;
mod goods;
mod line;
mod map;
mod values;
mod work;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};

use rustc_hash::FxHashMap;
use wile::inspect::{self, Answers, Tapped, Update};
use wile::{AgentId, DecisionRecord, Domain, ObjectId, Rejection, Runtime, SuccessRecord};

use crate::format::{Change, Frame, Identity, MemberId, Rethink, Row};
use crate::scenery::Scenery;
use goods::SeenGoods;
use line::Line;
use map::{SeenMap, SeenMoves};
use values::Values;
use work::Workload;

/// A tenth of the planner's own tolerance.
const POSITION_TOLERANCE: f64 = 1e-4;

#[derive(Default)]
pub struct Observer {
    pub scenery: Scenery,
    ids: FxHashMap<Identity, MemberId>,
    session: Option<Session>,
}

/// What is known of one runtime.
struct Session {
    tap: Receiver<Tapped>,
    time: f64,
    looks: u64,
    domain: Option<Domain>,
    members: FxHashMap<ObjectId, Observed>,
    shared: Values,
    goods: SeenGoods,
    learned: Vec<SuccessRecord>,
    workload: Workload,
    map: SeenMap,
}

struct Observed {
    id: MemberId,
    last_look: u64,
    at: Option<Line<3>>,
    values: Values,
    fingerprint: Option<u64>,
    answers: Answers,
    rethink: Arc<DecisionRecord>,
    remaining_costs: Vec<f64>,
    is_watched: bool,
    next_rethink: Option<f64>,
    moves: SeenMoves,
}

impl Observer {
    /// What has changed, and whether this is another runtime than last time, so that all is told afresh.
    pub fn observe(&mut self, runtime: &mut Runtime) -> (Frame, bool) {
        let mut tapped = Vec::new();
        let is_another = self.session.as_ref().is_some_and(|session| {
            loop {
                match session.tap.try_recv() {
                    Ok(message) => tapped.push(message),
                    Err(end) => break end == TryRecvError::Disconnected || runtime.time() < session.time,
                }
            }
        });
        if is_another {
            (self.session, tapped) = (None, Vec::new());
        }
        let session = self.session.get_or_insert_with(|| {
            let tap = inspect::tap(runtime);
            tapped.extend(tap.try_iter());
            Session {
                tap,
                time: 0.0,
                looks: 0,
                domain: None,
                members: FxHashMap::default(),
                shared: Values::default(),
                goods: SeenGoods::default(),
                learned: Vec::new(),
                workload: Workload::default(),
                map: SeenMap::default(),
            }
        });
        (session.time, session.looks) = (runtime.time(), session.looks + 1);
        let mut changes = Vec::new();
        session.look_at_world(runtime, &mut changes);
        session.map.look(&self.scenery, &mut changes);
        self.scenery
            .routes
            .retain(|agent, (run, _)| matches!(runtime.current_run(*agent), Ok(Some(it)) if it.id == *run));
        for object in runtime.agents().map(ObjectId::from).chain(runtime.objects()) {
            session.look_at_member(runtime, object, &self.scenery, &mut self.ids, &mut changes);
        }
        session.goods.look(runtime, &|object| session.members.get(&object).map(|member| member.id), &mut changes);
        for message in &tapped {
            if let Tapped::Update(agent, _, Update::PlanStarted(_)) = message
                && let Some(member) = session.members.get_mut(&(*agent).into())
            {
                changes.extend(member.moves.new_ranges(runtime, (*agent, member.id), &self.scenery));
            }
        }
        changes.extend(tapped.into_iter().filter_map(|message| session.change_for(runtime, message)));
        let id_of = |agent: AgentId| session.members.get(&agent.into()).map(|member| member.id);
        session.workload.look(runtime, id_of, &mut changes);
        session.note_departures(&mut changes);
        (Frame { time: session.time, changes }, is_another)
    }
}

impl Session {
    fn look_at_world(&mut self, runtime: &Runtime, changes: &mut Vec<Change>) {
        if self.domain.as_ref().is_none_or(|seen| !inspect::is_same(seen, runtime.domain())) {
            changes.push(Change::Domain(inspect::source(runtime.domain()).into()));
            if let Some(old) = self.domain.replace(runtime.domain().clone()) {
                self.goods.retract(&old, &|object| self.members.get(&object).map(|member| member.id), changes);
            }
            self.shared = Values::default();
            self.members.values_mut().for_each(|member| (member.values, member.fingerprint) = Default::default());
        }
        self.shared.look(runtime, None, changes);
        let learned = runtime.export_success_rates();
        if learned != self.learned {
            let is_for_same =
                |a: &SuccessRecord, b: &SuccessRecord| (&a.agent_type, &a.subject) == (&b.agent_type, &b.subject);
            let forgotten = self.learned.iter().filter(|old| !learned.iter().any(|new| is_for_same(old, new)));
            let forgotten = forgotten.map(|old| SuccessRecord::new(&old.agent_type, &old.subject, 0, 0));
            changes.extend(
                learned.iter().filter(|new| !self.learned.contains(new)).cloned().chain(forgotten).map(Change::Learned),
            );
            self.learned = learned;
        }
    }

    fn look_at_member(
        &mut self,
        runtime: &Runtime,
        object: ObjectId,
        scenery: &Scenery,
        ids: &mut FxHashMap<Identity, MemberId>,
        changes: &mut Vec<Change>,
    ) {
        let agent = runtime.as_agent(object);
        let member = self.members.entry(object).or_insert_with(|| {
            let next = ids.len() as MemberId;
            let id = *ids.entry(Identity::of(runtime, object)).or_insert_with_key(|identity| {
                changes.push(Change::Join(identity.clone()));
                next
            });
            changes.push(Change::Exists(id, true));
            Observed {
                id,
                last_look: 0,
                at: None,
                values: Values::default(),
                fingerprint: None,
                answers: Answers::default(),
                rethink: Arc::default(),
                remaining_costs: Vec::new(),
                is_watched: false,
                next_rethink: None,
                moves: SeenMoves::default(),
            }
        });
        member.last_look = self.looks;
        // A walker passes a wall by less than a rounding, so it is known exactly: at rest, or else from its route.
        let (at, is_exact) = (runtime.position(object).unwrap_or_default(), scenery.scene.finds_paths);
        let at = if is_exact { at } else { at.map(|axis| (axis * 1e6).round() / 1e6) };
        if let Some(route) = agent.and_then(|agent| member.moves.new_route(runtime, agent, scenery)) {
            changes.push(Change::Route(member.id, route));
            member.at.take_if(|_| is_exact);
        }
        if member.at.as_mut().is_none_or(|line| line.has_left(self.time, at, POSITION_TOLERANCE)) {
            changes.push(Change::At(member.id, at, member.at.get_or_insert(Line::new(self.time, at)).rate));
        }
        member.values.look(runtime, Some((object, member.id)), changes);
        if let Some(agent) = agent {
            member.look_at_mind(runtime, agent, changes);
        }
    }

    /// `None` for an agent that came and went between two looks, and for what says nothing new.
    fn change_for(&mut self, runtime: &Runtime, message: Tapped) -> Option<Change> {
        let (Tapped::Update(agent, ..) | Tapped::Answers(agent, _)) = message;
        let member = self.members.get_mut(&agent.into())?;
        Some(match message {
            Tapped::Answers(_, fresh) => {
                let answers =
                    Some(answers::merged(runtime, &member.answers, fresh)).filter(|it| *it != member.answers)?;
                member.answers = answers.clone();
                Change::Answers(member.id, answers)
            }
            Tapped::Update(_, time, Update::Rethought(rethink)) => {
                let rejected =
                    rows(&std::mem::replace(&mut member.rethink, rethink.clone()).rejected, &rethink.rejected);
                Change::Rethought(
                    member.id,
                    Rethink { time, graph_path: rethink.graph_path.clone(), rejected, unlisted: rethink.unlisted },
                )
            }
            Tapped::Update(_, time, update) => {
                match &update {
                    Update::Repriced(costs) if *costs == member.remaining_costs => return None,
                    Update::Repriced(costs) => member.remaining_costs.clone_from(costs),
                    Update::PlanStarted(plan) => {
                        member.remaining_costs = plan.steps.iter().map(|step| step.remaining_cost).collect()
                    }
                    _ => {}
                }
                Change::Update(member.id, time, update)
            }
        })
    }

    /// Those who have left come first, as another may have taken the name since.
    fn note_departures(&mut self, changes: &mut Vec<Change>) {
        let mut gone: Vec<_> =
            self.members.extract_if(|_, member| member.last_look != self.looks).map(|(_, member)| member.id).collect();
        gone.sort_unstable();
        changes.splice(0..0, gone.into_iter().map(|id| Change::Exists(id, false)));
    }
}

impl Observed {
    fn look_at_mind(&mut self, runtime: &Runtime, agent: AgentId, changes: &mut Vec<Change>) {
        let fingerprint = Some(inspect::memory_fingerprint(runtime, agent));
        if std::mem::replace(&mut self.fingerprint, fingerprint) != fingerprint {
            changes.push(Change::Memory(self.id, Box::new(inspect::memory(runtime, agent))));
        }
        let is_watched = runtime.is_watched(agent) == Ok(true);
        if std::mem::replace(&mut self.is_watched, is_watched) != is_watched {
            changes.push(Change::Watched(self.id, is_watched));
        }
        let next_rethink = is_watched.then(|| inspect::next_rethink(runtime, agent)).flatten();
        if std::mem::replace(&mut self.next_rethink, next_rethink) != next_rethink {
            changes.push(Change::NextRethink(self.id, next_rethink));
        }
    }
}

fn rows(before: &[Rejection], now: &[Rejection]) -> Vec<Row> {
    fn key(row: &Rejection) -> impl Eq + std::hash::Hash {
        (&row.goal, &row.action, &row.option, &row.target, &row.with, row.reason)
    }
    let places: FxHashMap<_, u32> = before.iter().map(key).zip(0..).collect();
    let row = |rejection| match places.get(&key(rejection)) {
        Some(&index) if before[index as usize].text == rejection.text => Row::Same(index),
        Some(&index) => Row::Reworded(index, rejection.text.clone()),
        None => Row::New(Box::new(rejection.clone())),
    };
    now.iter().map(row).collect()
}
