//! Brings back the world of a past moment, so that it can be asked new questions.

use std::sync::{Arc, PoisonError};

use wile::inspect::Stock;
use wile::{AgentDef, AgentId, Fact, ObjectDef, ObjectId, Runtime, SuccessRecord, inspect};

use super::recorded_game::{RecordedGame, SceneAnswers, value};
use super::{Facts, Life, Past};
use crate::Error;
use crate::format::{Identity, MemberId, Point};

const MOMENTS_KEPT: usize = 2;

/// The world after a tick. No agent has a plan, but each holds the claims and the bookings that it had.
pub struct Moment {
    pub runtime: Runtime,
    /// Unlike the runtime's, it tells a tick from the edits after it.
    time: f64,
    /// By member.
    objects: Vec<Option<ObjectId>>,
    scene: Option<Box<SceneAnswers>>,
}

impl Past {
    pub fn moment(&self, time: f64) -> Result<Arc<Moment>, Error> {
        let mut moments = self.moments.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(moment) = moments.iter().find(|moment| moment.time == time) {
            return Ok(moment.clone());
        }
        let moment = Arc::new(self.rebuild(time)?);
        moments.truncate(MOMENTS_KEPT - 1);
        moments.insert(0, moment.clone());
        Ok(moment)
    }

    /// What a later domain no longer has is left out, as it was from the runtime.
    fn rebuild(&self, time: f64) -> Result<Moment, Error> {
        let mut runtime = inspect::runtime_at(self.domain(time)?.0.clone(), time);
        let is_among_walls = self.stage.finds_paths(time);
        let mut add = |super::Member { identity, life }: &super::Member| {
            let at = if is_among_walls { life.position_on_route(time) } else { life.position(time) };
            add(&mut runtime, identity, life.memory.at(time).map(|memory| memory.agent_type).as_deref(), at)
        };
        let objects: Vec<_> =
            self.members.iter().map(|member| member.life.exists(time).then(|| add(member)).flatten()).collect();
        let living =
            || self.members.iter().zip(&objects).filter_map(|(member, object)| Some((&member.life, (*object)?)));
        set_facts(&mut runtime, None, &self.shared, time);
        living().for_each(|(life, object)| set_facts(&mut runtime, Some(object), &life.facts, time));
        self.restock(&mut runtime, &objects, time);
        living().for_each(|(life, object)| _ = remind(&mut runtime, object, life, time));
        let learned = self.learned.iter().filter_map(|((ty, subject), successes)| {
            successes.counts.at(time).map(|(completed, failed)| SuccessRecord::new(ty, subject, completed, failed))
        });
        runtime.import_success_rates(learned);
        let scene = self.scene_answers(&mut runtime, time);
        Ok(Moment { runtime, time, objects, scene })
    }

    /// Gives back the entries of inventories, and then the bookings. `objects` is by member.
    fn restock(&self, runtime: &mut Runtime, objects: &[Option<ObjectId>], time: f64) {
        let stock = |runtime: &Runtime, owner: Option<MemberId>, fact: &str, item: Option<MemberId>| {
            let object = |id: Option<MemberId>| id.map_or(Some(None), |id| objects[id as usize].map(Some));
            Some(Stock { owner: object(owner)?, fact: runtime.domain().fact(fact).ok()?, item: object(item)? })
        };
        for (owner, goods) in self.all_goods(time) {
            for (fact, item, amounts) in goods.entries() {
                let amount = amounts.at(time).filter(|amount| *amount != 0.0);
                if let Some((Stock { owner, fact, item }, amount)) = stock(runtime, owner, fact, Some(item)).zip(amount)
                {
                    _ = inspect::Assignment { owner, fact, item, value: amount.into() }.apply(runtime);
                }
            }
            for (fact, item, agent, amount) in goods.bookings(time) {
                let agent = objects[agent as usize].and_then(|object| runtime.as_agent(object));
                if let Some((agent, stock)) = agent.zip(stock(runtime, owner, fact, item)) {
                    inspect::book(runtime, agent, stock, amount);
                }
            }
        }
    }

    #[cfg(feature = "server")]
    fn scene_answers(&self, runtime: &mut Runtime, time: f64) -> Option<Box<SceneAnswers>> {
        let scene = self.stage.scenes.at(time)?;
        // An answer may name what the script has removed or has yet to add, and must compile all the same.
        let absent = scene.named.iter().filter_map(|it| add(runtime, it, it.agent_type.as_deref(), [0.0; 3]));
        let absent: Vec<_> = absent.collect();
        let game = self.stage.pathfinder(time).with_answers(runtime, &scene.answers);
        absent.into_iter().for_each(|object| _ = runtime.remove(object));
        Some(Box::new(game))
    }

    #[cfg(not(feature = "server"))]
    fn scene_answers(&self, _: &mut Runtime, _: f64) -> Option<Box<SceneAnswers>> {
        None
    }
}

/// With no type it is an object. `None` if the name is taken, or the domain has no such type or kind.
fn add(runtime: &mut Runtime, Identity { name, kind, .. }: &Identity, ty: Option<&str>, at: Point) -> Option<ObjectId> {
    match ty {
        Some(ty) => {
            let agent = kind.iter().fold(AgentDef::of(ty), |agent, kind| agent.kind(kind));
            runtime.spawn(agent.name(name).at(at)).ok().map(ObjectId::from)
        }
        None => runtime.add_object(ObjectDef::of(kind.as_ref()?).name(name).at(at)).ok(),
    }
}

fn set_facts(runtime: &mut Runtime, owner: Option<ObjectId>, facts: &Facts, time: f64) {
    for (name, datum) in facts.at(time) {
        let Ok(fact) = runtime.domain().fact(name) else { continue };
        let like = owner.map_or_else(|| runtime.get_shared(fact), |owner| runtime.get(owner, fact));
        if let Some(value) = like.ok().and_then(|like| value(runtime, like, &datum).filter(|value| *value != like)) {
            _ = inspect::Assignment { owner, fact, item: None, value }.apply(runtime);
        }
    }
}

fn remind(runtime: &mut Runtime, object: ObjectId, life: &Life, time: f64) -> Option<()> {
    let (agent, memory) = (runtime.as_agent(object)?, life.memory.at(time)?);
    inspect::recall(runtime, agent, &memory);
    for object in &memory.claims {
        _ = runtime.find(object).and_then(|object| runtime.claim(agent, object));
    }
    for (object, fact, datum) in &memory.beliefs {
        let Some((object, fact)): Option<(_, Fact)> = runtime.find(object).ok().zip(runtime.domain().fact(fact).ok())
        else {
            continue;
        };
        let value = runtime.get(object, fact).ok().and_then(|like| value(runtime, like, datum));
        _ = value.map(|value| runtime.set_personal(agent, object, fact, value));
    }
    Some(())
}

impl Moment {
    /// A member as an agent of this moment, and the game as it answered that agent.
    pub fn agent(&self, past: &Past, id: MemberId) -> Result<(AgentId, RecordedGame<'_>), Error> {
        let (member, runtime) = (past.member(id)?, &self.runtime);
        let agent = self.objects.get(id as usize).copied().flatten().and_then(|object| runtime.as_agent(object));
        let absent =
            || Error::Question(format!("there is no agent `{}` at {} s", member.identity.name, runtime.time()));
        let (at, answers) = (member.life.position(self.time), member.life.answers.at(self.time));
        let game = RecordedGame::new(runtime, at, answers, self.scene.as_deref());
        Ok((agent.ok_or_else(absent)?, game))
    }
}
