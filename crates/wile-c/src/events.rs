//! Flattens events.

use std::ffi::c_char;

use wile::{ActionId, EventKind as Kind, GoalId, OptionId, TaskId};

use crate::further::FurtherTargets;
use crate::pointers::{Structs, answer, growing};
use crate::runs::Run;
use crate::runtime::{Runtime, with};
use crate::status::Status;
use crate::values::{Id, Object, Point, Target, as_agent};

/// What an event says. Pass over one that you do not know: a later Wile may have more.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum EventKind {
    /// Nothing. Only `wile_current_run` gives it.
    None,
    /// The agent has a new plan, with a `target` and a `score`.
    PlanStarted,
    /// The plan is over, with an `outcome`.
    PlanEnded,
    /// Perform this `action`, then report on `run`. Exactly one `WILE_EVENT_STEP_ENDED` follows.
    StepStarted,
    /// Perform the same step again, as a new run.
    StepRepeated,
    /// Perform this `task` of the step, then report on `run`.
    TaskStarted,
    /// The run goes on, but its target is now another, or a move's target or end has moved.
    StepRetargeted,
    /// Stop performing this, if it has not stopped already. It has an `outcome`.
    StepEnded,
    /// A step was not needed, and never started.
    StepSkipped,
    /// The `text` of an `announce`.
    Message,
    /// The search for the goal reached its work limit.
    GaveUp,
    /// A forced goal or step is over, with an `outcome`, and the agent chooses for itself again.
    HandedBack,
    /// The agent has a `role` in a new `team`, for a `job` and its `target`. Exactly one `WILE_EVENT_TEAM_ENDED` follows.
    TeamFormed,
    /// Its team is over, with an `outcome`. The members of one that the game started get this even if it could not form.
    TeamEnded,
}

/// How a step or a plan ended.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Outcome {
    /// It has not.
    None,
    /// It did what it was for.
    Completed,
    /// It turned out not to be needed. Its effects were not applied.
    CompletedEarly,
    /// It was tried and did not work.
    Failed,
    /// It was no longer valid.
    Aborted,
    /// It was replaced.
    Cancelled,
}

/// Why a step or a plan ended other than by completing.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum Reason {
    /// It completed, or has not ended.
    None,
    /// The agent is near enough.
    Arrived,
    /// The plan works without it.
    NotNeeded,
    /// The goal has what it wants.
    Satisfied,
    /// The game reported a failure.
    Reported,
    /// A `fail_when` holds.
    FailWhen,
    /// It ran out of time.
    Timeout,
    /// Three runs made no progress.
    NoProgress,
    /// An `abort_when` holds.
    AbortWhen,
    /// A target is gone.
    TargetLost,
    /// A need would not be met.
    Unmet,
    /// A `when` no longer holds.
    When,
    /// A target would be out of range.
    OutOfRange,
    /// There is no path.
    NoPath,
    /// It was turned off.
    Disabled,
    /// A step is on cooldown.
    Cooldown,
    /// A step failed lately.
    FailedLately,
    /// A target is claimed.
    Claimed,
    /// A goal of higher rank has a plan.
    Outranked,
    /// Another plan is cheaper.
    Dearer,
    /// The graph no longer leads to the goal.
    Graph,
    /// The game asked.
    Game,
    /// A reload changed what the plan rests on.
    Reloaded,
    /// The agent was removed.
    Despawned,
    /// The team has lost a member.
    PartnerLost,
    /// The job that it supported is done.
    JobDone,
}

/// Something that an agent has begun, ended or said. Fields that its kind does not have are 0. It may grow.
#[repr(C)]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// How it ended.
    pub outcome: Outcome,
    /// Why it ended so.
    pub reason: Reason,
    /// Whether the action is a move, which has `within`, `beyond`, `by_path` and `destination`.
    pub moves: bool,
    /// The runtime's time, in seconds.
    pub time: f64,
    /// The agent.
    pub agent: Object,
    /// The game's own number for the agent.
    pub user_data: u64,
    /// What to report on.
    pub run: Run,
    /// The goal that it concerns. A forced step has none.
    pub goal: Id,
    /// The action.
    pub action: Id,
    /// The action's option.
    pub option: Id,
    /// The task that is under way.
    pub task: Id,
    /// What the step acts on or goes toward, or the goal's target.
    pub target: Target,
    /// The move is done once the agent is this near its target. It is infinite for a step with only a `beyond`.
    pub within: f64,
    /// The end that the game gave the path, or else the nearest point that is in range. Among walls it can lie inside
    /// one, so unless the move has a `beyond`, walk toward the target until it is in range.
    pub destination: Point,
    /// A new plan's score.
    pub score: f64,
    /// A message, or the condition that ended a step or a plan; or else empty. It lasts until events are next taken.
    pub text: *const c_char,
    /// `within` is measured along the path.
    pub by_path: bool,
    /// The agent must also be this far from its target. If it is above 0, go to `destination`, and not to the target.
    pub beyond: f64,
    /// What else the step acts on, or the goal's further targets. A move and a message have none.
    pub with: FurtherTargets,
    /// The id of the team that forms or ends.
    pub team: u64,
    /// That team's job.
    pub job: Id,
    /// The agent's role in it.
    pub role: Id,
}

growing!(Event, first ended with text: *const c_char);

/// Takes the oldest events, up to `capacity`, and says how many it took. Call it until that is fewer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_next_events(
    ai: *mut Runtime,
    out: *mut Event,
    event_size: usize,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(ai, |state| {
        answer(count, || {
            let room = Structs::new(out, event_size, capacity, "out")?;
            state.texts.used = 0;
            Ok(room
                .fill(std::iter::from_fn(|| Some(Event::flat(&state.ai.next_event()?, &state.ai, &mut state.texts)))))
        })
    })
}

/// What the agent is performing, as a `WILE_EVENT_STEP_STARTED` with no `goal`, or else `WILE_EVENT_NONE`. Ask after a load.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_current_run(
    ai: *mut Runtime,
    agent: Object,
    out: *mut Event,
    event_size: usize,
) -> Status {
    with(ai, |state| {
        let (room, ai) = (Structs::new(out, event_size, 1, "out")?, &state.ai);
        let run = ai.current_run(as_agent(agent))?;
        let idle = Event::blank(ai.time(), agent, ai.user_data(as_agent(agent))?);
        room.fill([run.iter().fold(idle, |idle, run| idle.of_run(EventKind::StepStarted, run, ai))]);
        Ok(())
    })
}

/// The texts of the events last taken. Each has a buffer of its own, so that none moves.
#[derive(Default)]
pub(crate) struct Texts {
    buffers: Vec<String>,
    used: usize,
}

impl Texts {
    fn keep(&mut self, text: &str) -> *const c_char {
        self.used += 1;
        self.buffers.resize_with(self.used.max(self.buffers.len()), String::new);
        let buffer = &mut self.buffers[self.used - 1];
        buffer.clear();
        buffer.extend([text, "\0"]);
        buffer.as_ptr().cast()
    }
}

impl Event {
    fn blank(time: f64, agent: Object, user_data: u64) -> Event {
        // Zero is a value of every field.
        Event { kind: EventKind::None, time, agent, user_data, text: c"".as_ptr(), ..unsafe { std::mem::zeroed() } }
    }

    fn of_run(self, kind: EventKind, run: &wile::Run, ai: &wile::Runtime) -> Event {
        Event {
            kind,
            run: run.id.into(),
            action: run.action.to_bits(),
            option: run.option.map_or(0, OptionId::to_bits),
            task: run.task.map_or(0, TaskId::to_bits),
            target: run.target.into(),
            with: FurtherTargets::flat(&run.with, ai),
            moves: run.approach.is_some(),
            within: run.approach.map_or(0.0, |it| it.within),
            beyond: run.approach.map_or(0.0, |it| it.beyond),
            by_path: run.approach.is_some_and(|it| it.by_path),
            destination: run.approach.map_or_else(Point::default, |it| it.destination.into()),
            ..self
        }
    }

    fn of_team(self, kind: EventKind, part: &wile::Membership) -> Event {
        let (team, job, role) = (part.team.to_bits(), part.job.to_bits(), part.role.to_bits());
        Event { kind, team, job, role, target: part.target.into(), ..self }
    }

    fn ended(self, outcome: wile::Outcome, reason: &Option<wile::Reason>, texts: &mut Texts) -> Event {
        let condition = reason.as_ref().and_then(|reason| reason.condition.as_deref());
        Event {
            outcome: outcome.into(),
            reason: reason.as_ref().map_or(Reason::None, |reason| reason.kind.into()),
            text: condition.map_or(self.text, |condition| texts.keep(condition)),
            ..self
        }
    }

    fn flat(event: &wile::Event, ai: &wile::Runtime, texts: &mut Texts) -> Event {
        let blank = Event::blank(event.time, event.agent.to_bits(), event.user_data);
        let flat = Event { goal: event.goal.map_or(0, GoalId::to_bits), ..blank };
        match event.kind {
            Kind::PlanStarted { target, ref with, score, .. } => {
                let with = FurtherTargets::flat(with, ai);
                Event { kind: EventKind::PlanStarted, target: target.into(), with, score, ..flat }
            }
            Kind::PlanEnded { target, ref with, outcome, ref reason, .. } => {
                let with = FurtherTargets::flat(with, ai);
                Event { kind: EventKind::PlanEnded, target: target.into(), with, ..flat }.ended(outcome, reason, texts)
            }
            Kind::StepStarted(ref run) => flat.of_run(EventKind::StepStarted, run, ai),
            Kind::StepRepeated(ref run) => flat.of_run(EventKind::StepRepeated, run, ai),
            Kind::TaskStarted(ref run) => flat.of_run(EventKind::TaskStarted, run, ai),
            Kind::StepRetargeted(ref run) => flat.of_run(EventKind::StepRetargeted, run, ai),
            Kind::StepEnded { ref run, outcome, ref reason, .. } => {
                flat.of_run(EventKind::StepEnded, run, ai).ended(outcome, reason, texts)
            }
            Kind::StepSkipped { action, target, ref with, .. } => {
                let with = FurtherTargets::flat(with, ai);
                Event { kind: EventKind::StepSkipped, action: action.to_bits(), target: target.into(), with, ..flat }
            }
            Kind::Message { ref text, action, target, .. } => {
                let (action, text) = (action.map_or(0, ActionId::to_bits), texts.keep(text));
                Event { kind: EventKind::Message, action, target: target.into(), text, ..flat }
            }
            Kind::GaveUp { .. } => Event { kind: EventKind::GaveUp, ..flat },
            Kind::HandedBack { outcome, ref reason, .. } => {
                Event { kind: EventKind::HandedBack, ..flat }.ended(outcome, reason, texts)
            }
            Kind::TeamFormed(ref membership) => flat.of_team(EventKind::TeamFormed, membership),
            Kind::TeamEnded { ref membership, outcome, ref reason, .. } => {
                flat.of_team(EventKind::TeamEnded, membership).ended(outcome, reason, texts)
            }
            _ => flat,
        }
    }
}

impl From<wile::Outcome> for Outcome {
    fn from(outcome: wile::Outcome) -> Outcome {
        match outcome {
            wile::Outcome::Completed => Outcome::Completed,
            wile::Outcome::CompletedEarly => Outcome::CompletedEarly,
            wile::Outcome::Failed => Outcome::Failed,
            wile::Outcome::Aborted => Outcome::Aborted,
            wile::Outcome::Cancelled => Outcome::Cancelled,
            _ => Outcome::None,
        }
    }
}

impl From<wile::ReasonKind> for Reason {
    fn from(reason: wile::ReasonKind) -> Reason {
        match reason {
            wile::ReasonKind::Arrived => Reason::Arrived,
            wile::ReasonKind::NotNeeded => Reason::NotNeeded,
            wile::ReasonKind::Satisfied => Reason::Satisfied,
            wile::ReasonKind::Reported => Reason::Reported,
            wile::ReasonKind::FailWhen => Reason::FailWhen,
            wile::ReasonKind::Timeout => Reason::Timeout,
            wile::ReasonKind::NoProgress => Reason::NoProgress,
            wile::ReasonKind::AbortWhen => Reason::AbortWhen,
            wile::ReasonKind::TargetLost => Reason::TargetLost,
            wile::ReasonKind::Unmet => Reason::Unmet,
            wile::ReasonKind::When => Reason::When,
            wile::ReasonKind::OutOfRange => Reason::OutOfRange,
            wile::ReasonKind::NoPath => Reason::NoPath,
            wile::ReasonKind::Disabled => Reason::Disabled,
            wile::ReasonKind::Cooldown => Reason::Cooldown,
            wile::ReasonKind::FailedLately => Reason::FailedLately,
            wile::ReasonKind::Claimed => Reason::Claimed,
            wile::ReasonKind::Outranked => Reason::Outranked,
            wile::ReasonKind::Dearer => Reason::Dearer,
            wile::ReasonKind::Graph => Reason::Graph,
            wile::ReasonKind::Game => Reason::Game,
            wile::ReasonKind::Reloaded => Reason::Reloaded,
            wile::ReasonKind::Despawned => Reason::Despawned,
            wile::ReasonKind::PartnerLost => Reason::PartnerLost,
            wile::ReasonKind::JobDone => Reason::JobDone,
            _ => Reason::None,
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_reason_has_its_namesake() {
        for (reason, number) in wile::ReasonKind::all().zip(1..) {
            let own = super::Reason::from(reason);
            assert_eq!((format!("{own:?}"), own as u32), (format!("{reason:?}"), number));
        }
    }
}
