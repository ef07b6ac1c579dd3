//! Why an agent does not pursue a role's goal: why the job has no team, or why the role went to another.

use super::barriers::{self, Cause, joined};
use super::brevity::{a_few, brief, label, rounded};
use super::inquiry::Inquiry;
use super::standing::{Standing, rank_in_words};
use super::wording;
use crate::WhyNot;
use crate::geometry::distance;
use crate::ids::{AgentId, Binding, GoalId, NONE, ObjectId};
use crate::model::{JobRole, JobWay, Targets};
use crate::number;
use crate::plan::{Choice, PlanToReplay, Probe, Request, Verdict};
use crate::world::{Barrier, Lineup, LiveTeam, MemberState, Precedence, Present, Waiver, World};

/// Of each job, so many targets are gone through: the nearest that want a team or have one, and then others.
const MAX_TARGETS: usize = 4;
/// For a role that is not filled, so many agents' reasons are given.
const MAX_OTHERS: usize = 3;
/// To count who could take a role, so many are looked at.
const MAX_COUNTED: usize = 256;

/// `waiting for bo, 6 m away`.
pub(crate) fn waiting_for(world: &World, agent: AgentId, awaited: impl Iterator<Item = AgentId>) -> Option<String> {
    let each = awaited.map(|other| {
        let far = world.distance_to(other, world.objects[agent.0].at).round();
        format!("{}, {far} m away", world.label(other.to_raw()).unwrap_or_default())
    });
    let each: Vec<_> = each.collect();
    let more = each.len().checked_sub(MAX_OTHERS + 1).map(|more| format!("{} more", more + 1));
    let named: Vec<_> = each.into_iter().take(MAX_OTHERS).chain(more).collect();
    (!named.is_empty()).then(|| format!("waiting for {}", named.join(", and for ")))
}

/// One role of one job, on one target.
#[derive(Clone, Copy)]
struct Opening<'m> {
    way: usize,
    job: &'m JobWay,
    role: usize,
    target: i64,
}

impl<'m> Opening<'m> {
    fn def(self) -> &'m JobRole {
        &self.job.roles[self.role]
    }

    /// `carry` or `carry(west)`.
    fn title(self, present: &Present<'_>) -> String {
        let name = present.model.names.jobs.name_of(self.job.job);
        present.world.label(self.target).map_or(name.into(), |target| format!("{name}({target})"))
    }

    fn role_name<'w>(self, present: &Present<'w>) -> &'w str {
        present.model.words.role_names.name_of(self.def().name)
    }

    /// With the earlier roles' members, if it has a team.
    fn lineup(self, world: &World, team: Option<&LiveTeam>, agent: AgentId) -> Lineup {
        let earlier = team.into_iter().flat_map(|team| team.members.iter().map(move |member| (team, member)));
        let earlier = earlier.filter(|(_, member)| member.role < self.role);
        let members = earlier.map(|(team, member)| (world.role_of(team, member).1.name, member.agent)).collect();
        Lineup { target: self.target, members, ..Lineup::default() }.with_member(self.def(), agent)
    }

    /// What keeps this agent out of the role, apart from ranks and plans. With no team, partners are not judged.
    fn bars(self, present: &Present<'_>, knows_partners: bool) -> Vec<Cause> {
        let (role, target) = (self.def(), Binding::to(self.target));
        let gates = role.when.iter().chain(&role.when_in_team).filter(|it| knows_partners || !it.expr.reads_team());
        let gates = gates.filter(|gate| !gate.expr.holds(&present.on(target)));
        let mut causes: Vec<_> = gates.map(|gate| wording::barrier(present, Barrier::When(gate), target)).collect();
        let radius = self.job.search_radius.as_ref().map(|it| number::to_f64(present.eval(it, Binding::NONE)));
        let far = present.world.locate(self.target).map(|at| distance(present.at, at));
        if let Some((far, radius)) = far.zip(radius).filter(|(far, radius)| far > radius) {
            let text = format!("too far: distance is {}, search_radius {}", rounded(far), rounded(radius));
            causes.push((WhyNot::NoTarget, text));
        }
        let of_ways = present.goal_ways(role.goal).iter().map(|way| barriers::of_aim(present, &way.aim, Waiver::None));
        causes.extend(
            of_ways.filter(|_| knows_partners || !role.plans_read_team).min_by_key(Vec::len).unwrap_or_default(),
        );
        causes
    }
}

impl Inquiry<'_, '_> {
    /// For a goal that a role names, and that the agent has no role for.
    pub fn role_goal(&mut self, goal: GoalId, standing: &Standing) {
        let (present, model) = (self.present, self.present.model);
        let against = self.winner.map(|winner| winner.goal).or(self.request.role_goal());
        let outranked = match standing {
            Standing::Excluded(reason, text) => Some((*reason, text.clone())),
            Standing::Outranked(text) if self.request.forced_on.is_some() => Some((WhyNot::Outranked, text.clone())),
            _ => against.and_then(|other| self.why_it_cannot_take_over(goal, other)),
        };
        let mut rows: Vec<(i64, Cause)> = Vec::new();
        for (way, job) in model.job_ways.iter().enumerate() {
            for role in (0..job.roles.len()).filter(|role| job.roles[*role].goal == goal) {
                let targets = self.targets_of_job(way, job);
                if targets.is_empty() {
                    rows.push((NONE, (WhyNot::NoTarget, no_target(present, job))));
                }
                let openings = targets.into_iter().map(|target| Opening { way, job, role, target });
                rows.extend(
                    openings.filter_map(|it| Some((it.target, joined(self.why_not_in(it, outranked.clone()))?))),
                );
            }
        }
        // A target has one row, though several roles or jobs may want it.
        while let Some((target, _)) = rows.first().cloned() {
            let causes = rows.extract_if(.., |(other, _)| *other == target).map(|(_, cause)| cause);
            joined(causes).into_iter().for_each(|row| self.reject(goal.into(), None, Binding::to(target), row));
        }
    }

    fn why_it_cannot_take_over(&self, goal: GoalId, other: GoalId) -> Option<Cause> {
        let (present, holding) = (self.present, self.request.holding);
        let way = present.goal_ways(other).first()?;
        let now = present.eval(&way.priority, Binding::NONE);
        let priority = holding.filter(|it| it.goal == other).map_or(now, |it| it.rank(way, now));
        let name = present.model.names.goals.name_of(other);
        let text = match present.precedence(goal, Some((other, priority))) {
            Some((Precedence::Equal, _)) if self.request.role_goal() == Some(other) => KEEPS_ROLE.into(),
            Some(_) => return None,
            None if present.model.types[present.blackboard.ty.index()].graph.is_some() => {
                format!("{name} comes first in the graph")
            }
            None => {
                let [its, theirs] = [goal, other].map(|goal| rank_in_words(present, holding, goal));
                format!("its priority is {its} against {theirs} for {name}")
            }
        };
        Some((WhyNot::Outranked, text))
    }

    fn targets_of_job(&mut self, way: usize, job: &JobWay) -> Vec<i64> {
        let (present, teams) = (self.present, &self.present.world.teams);
        let Targets::Kind(kind) = job.targets else {
            let given = if let Targets::Given(index) = job.targets { Some(present.given(index)) } else { None };
            let taken = teams.iter().find(|(_, team)| team.way == way).map(|(_, team)| team.target);
            return Vec::from_iter(given.map_or(Some(NONE), |given| taken.or(Some(given).filter(|it| *it != NONE))));
        };
        let own = present.agent.and_then(|agent| teams.working(agent)).filter(|(_, team, _)| team.way == way);
        let key = |(object, at): &(ObjectId, _)| {
            let is_wanted =
                teams.on_target(way, object.to_raw()).is_some() || present.is_vacant(way, object.to_raw()).0;
            (!is_wanted, distance(present.at, *at).to_bits(), object.to_raw())
        };
        let others =
            present.objects_of(kind).iter().filter(|it| own.is_none_or(|(_, team, _)| team.target != it.0.to_raw()));
        let mut all: Vec<_> = others.map(key).collect();
        all.sort_unstable();
        self.leave_unlisted(all.len().saturating_sub(MAX_TARGETS));
        all.into_iter().take(MAX_TARGETS).map(|(.., target)| target).collect()
    }

    fn why_not_in(&mut self, opening: Opening<'_>, outranked: Option<Cause>) -> Vec<Cause> {
        let (present, world) = (self.present, self.present.world);
        let Some(me) = present.agent else { return Vec::new() };
        let (title, role) = (opening.title(present), opening.role_name(present));
        let team = world.teams.on_target(opening.way, opening.target).and_then(|id| world.teams.get(id));
        let closed = if team.is_none() { why_closed(present, opening) } else { Vec::new() };
        if !closed.is_empty() {
            return closed.into_iter().map(|(kind, text)| (kind, format!("{title} is not on offer: {text}"))).collect();
        }
        let lineup = opening.lineup(world, team, me);
        let (mut causes, mut own_bid) = (Vec::from_iter(outranked), None);
        if let Some((_, own, member)) = world.teams.of(me) {
            let own_role = present.model.words.role_names.name_of(world.role_of(own, member).1.name);
            if team.is_some_and(|team| std::ptr::eq(team, own)) || member.part == MemberState::Done {
                let done = if member.part == MemberState::Done {
                    ", which it has done, and joins no other team until this one ends"
                } else {
                    ""
                };
                return vec![(WhyNot::Outranked, format!("it has the role {own_role}{done}"))];
            }
        }
        let knows_partners =
            team.is_some() || opening.job.seats.iter().all(|it| it.role != opening.role || it.reads == 0);
        present.as_agent(me, Some(&lineup), |bidder| {
            causes.extend(opening.bars(bidder, knows_partners));
            if causes.is_empty() && knows_partners {
                match self.bid_of(bidder, opening) {
                    Ok(score) => own_bid = Some(score),
                    Err(unmet) => causes = unmet,
                }
            }
        });
        let is_too_dear = |bid: &i64| {
            let way = |goal| present.goal_ways(goal).first();
            self.winner.is_some_and(|winner| {
                let priority = way(winner.goal).map_or(0, |way| present.eval(&way.priority, Binding::NONE));
                let precedence = present.precedence(opening.def().goal, Some((winner.goal, priority)));
                matches!(precedence, Some((Precedence::Equal, _))) && *bid > winner.score_to_beat
            })
        };
        if let Some((bid, winner)) = own_bid.filter(is_too_dear).zip(self.winner) {
            causes.extend(winner.beat(Probe::Score(bid), "its"));
        }
        let Some(team) = team else {
            return if causes.is_empty() {
                vec![(WhyNot::NoTeam, format!("{title} has no team: {}", why_no_team(present, opening)))]
            } else {
                causes
            };
        };
        let winners = team.members.iter().filter(|member| member.role == opening.role);
        let named = a_few(winners.map(|it| match team.is_ordered {
            true => label(present, it.agent.to_raw()),
            false => format!("{} with a bid of {}", label(present, it.agent.to_raw()), brief(it.bid)),
        }));
        let own = own_bid.map(|bid| format!(", and its own would now be {}", brief(bid))).unwrap_or_default();
        let text = match team.is_ordered {
            false => format!("the role {role} in {title} went to {named}{own}"),
            true => format!("the game gave the role {role} in {title} to {named}"),
        };
        causes.push((WhyNot::Outbid, text));
        causes
    }

    /// The score that the agent would bid, or why it has no plan.
    fn bid_of(&mut self, bidder: &Present<'_>, opening: Opening<'_>) -> Result<i64, Vec<Cause>> {
        let (role, model) = (opening.def(), bidder.model);
        let given = bidder.target_of_role(opening.job, role, opening.target);
        let given = given.ok_or_else(|| vec![(WhyNot::NoTarget, "the role's `target` is none".to_string())])?;
        let tasks = self.tasks.of(model, bidder.blackboard.ty, role.goal);
        if let Some(task) = bidder.way_satisfied_on(role.goal, given).and_then(|way| tasks.clone().nth(way)) {
            return Ok(PlanToReplay::new(self.tasks.get(task), Binding::to(given), &[]).score(bidder, 0));
        }
        let request = Request { only: Some(role.goal), role: Some((role.goal, given)), ..Request::default() };
        if let Some(Choice::New(summary, _)) = self.decide_briefly(bidder, request) {
            return Ok(summary.score);
        }
        if self.planner.findings.verdicts[role.goal.index()] == Verdict::GaveUp {
            return Err(vec![wording::gave_up()]);
        }
        let rows = self.rejections_of(bidder, request);
        let mut own = rows.into_iter().filter(|row| row.action.is_none());
        let wanted = bidder.world.label(given);
        let row = own.find(|row| wanted.is_none() || row.target.is_none() || row.target == wanted);
        Err(vec![row.map_or((WhyNot::Unmet, "it has no plan for the role".into()), |row| (row.reason, row.text))])
    }
}

pub(super) const KEEPS_ROLE: &str = "a member leaves its role only for a goal of higher rank";

fn no_target(present: &Present<'_>, job: &JobWay) -> String {
    let (model, name) = (present.model, present.model.names.jobs.name_of(job.job));
    match job.targets {
        Targets::Kind(kind) => {
            let other = if present.objects_of(kind).is_empty() { "" } else { "other " };
            format!("there is no {other}{} for {name}", model.words.kind_names.name_of(kind))
        }
        targets => format!("{name} is not on offer: {} is none", model.target_expr(targets).map_or("", |it| &it.text)),
    }
}

/// Why the job wants no team for the target now.
fn why_closed(present: &Present<'_>, Opening { way, job, target, .. }: Opening<'_>) -> Vec<Cause> {
    let (world, on) = (present.world, Binding::to(target));
    let left = |until: &i64| Some(until - world.now).filter(|left| *left > 0);
    let is_full = ObjectId::from_raw(target).is_some_and(|object| !world.has_room_for(None, object));
    (job.when.iter().filter(|it| !it.expr.holds(&present.on(on))).map(Barrier::When))
        .chain(job.abort_when.iter().filter(|it| it.expr.holds(&present.on(on))).map(Barrier::AbortWhen))
        .chain(world.teams.cooldowns.get(&job.job.index()).and_then(left).map(Barrier::Cooldown))
        .chain(is_full.then_some(Barrier::Claimed))
        .map(|barrier| wording::barrier(present, barrier, on))
        .chain(world.teams.retries.get(&(way, target)).and_then(|it| left(&it.until)).map(|left| {
            (WhyNot::FailedLately, format!("its last team did not complete, and it {}", wording::retry(left)))
        }))
        .collect()
}

/// For a job that is on offer, and a role that the agent itself could take.
fn why_no_team(present: &Present<'_>, opening: Opening<'_>) -> String {
    let (world, mut free) = (present.world, Vec::new());
    let centre = world.locate(opening.target).unwrap_or(present.at);
    for role in 0..opening.job.roles.len() {
        let (opening, roster) = (Opening { role, ..opening }, &world.board.ways[opening.way].rosters[role]);
        let bars = |agent: AgentId| {
            let lineup = opening.lineup(world, None, agent);
            present.as_agent(agent, Some(&lineup), |other| joined(opening.bars(other, false)).map(|(_, text)| text))
        };
        // The agent's own place is settled only after its rethink.
        let own = present.agent.filter(|_| !present.goal_ways(opening.def().goal).is_empty());
        let has_goal = |agent: &AgentId| {
            let blackboard = world.blackboards.get(agent.0);
            blackboard.is_some_and(|it| !world.model.goal_ways_of(it.ty, opening.def().goal).is_empty())
        };
        let is_unheard =
            |it: &AgentId| has_goal(it) && !roster.agents.contains_key(it) && world.teams.of(*it).is_none();
        let others = roster.after(None).chain(world.board.to_list.iter().copied().filter(is_unheard));
        let listed = own.into_iter().chain(others.filter(|it| Some(*it) != own)).take(MAX_COUNTED);
        let able: Vec<_> = listed.filter(|agent| bars(*agent).is_none()).take(opening.job.seats.len()).collect();
        if able.len() < opening.def().count {
            let mut others: Vec<_> = world.in_turn().filter(|it| has_goal(it) && !able.contains(it)).collect();
            others.sort_by_cached_key(|agent| world.distance_to(*agent, centre).to_bits());
            let why = |agent: &AgentId| match (label(present, agent.to_raw()), bars(*agent)) {
                (name, Some(text)) => format!("for {name}, {text}"),
                (name, _) if world.teams.of(*agent).is_some() => format!("{name} is in another team"),
                (name, _) if roster.unable.contains(agent) => format!("{name} has no plan for it"),
                (name, _) => format!("{name} is busy with something that it would not leave"),
            };
            let why: Vec<_> = others.iter().take(MAX_OTHERS).map(why).collect();
            let who = match &able[..] {
                [] => "nobody can take it".into(),
                _ => format!("only {} can take it", a_few(able.iter().map(|it| label(present, it.to_raw())))),
            };
            let why = if why.is_empty() { String::new() } else { format!(" ({})", why.join("; ")) };
            return format!("the role {} needs {}, and {who}{why}", opening.role_name(present), opening.def().count);
        }
        free.extend(able.into_iter().filter(|agent| !free.contains(agent)).collect::<Vec<_>>());
    }
    let tried = world.board.ways[opening.way].vacancies.get(&opening.target).filter(|it| it.has_failed);
    match tried.map(|vacancy| vacancy.short_role) {
        _ if free.len() < opening.job.seats.len() => {
            let names = a_few(free.iter().map(|it| label(present, it.to_raw())));
            format!("it needs {} agents, and only {names} can take its roles", opening.job.seats.len())
        }
        Some(Some(role)) => {
            format!(
                "too few have a plan for the role {} that they would rather follow",
                Opening { role, ..opening }.role_name(present)
            )
        }
        Some(None) => "no agents that are free have plans that go together, and are near enough to each other".into(),
        None => "it has yet to be offered, or not all bids are in".into(),
    }
}
