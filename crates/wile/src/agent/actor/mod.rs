//! One agent's turn in a tick, with all that it may read and change.

mod announce;
mod bidding;
mod booking;
mod check;
mod decide;
mod end;
mod guard;
mod member;
mod odometer;
mod paths;
mod progress;
mod recording;
mod repair;
mod report;
mod sleeping;
mod start;
mod think;
mod untried;
mod watch;

pub(super) use bidding::{Bid, Occupation, PausedQuestion, RoleTerms};
pub(super) use check::Trials;
pub(super) use member::request_in_role;

use super::Outbox;
use super::budget::Budget;
use super::sleep::Sleep;
use super::speculation::SpeculativePlan;
use super::state::{Course, LiveStep};
use crate::expr::{Expr, FactEffect};
use crate::ids::Binding;
use crate::model::{GoalWay, Model, TypeDef, Way};
use crate::plan::{Planner, Task, Tasks};
use crate::world::{KeptAnswers, Memo, Present, Supposed, World, Writes};
use crate::{AgentId, Event, EventKind, Game, GoalId, number};

pub(super) struct Actor<'a> {
    pub id: AgentId,
    pub model: &'a Model,
    pub tasks: &'a Tasks,
    pub course: &'a mut Course,
    pub sleep: &'a mut Sleep,
    pub access: WorldAccess<'a>,
    pub planner: &'a mut Planner,
    pub trials: &'a mut Trials,
    pub outbox: &'a mut Outbox,
    pub budget: &'a mut Budget,
    pub speculative: &'a mut SpeculativePlan,
}

/// An agent's access to the world.
pub(super) struct WorldAccess<'a> {
    pub agent: Option<AgentId>,
    pub world: &'a mut World,
    pub answers: &'a mut KeptAnswers,
    pub memo: &'a mut Memo,
    pub game: &'a dyn Game,
}

impl WorldAccess<'_> {
    #[inline(always)]
    pub fn present(&mut self) -> Present<'_> {
        Present::new(self.world, self.agent, self.game, self.answers, self.memo)
    }

    pub fn suppose(&mut self, target: Binding, suppose: impl FnOnce(&mut Supposed<'_, '_>)) -> Writes {
        let present = self.present();
        let mut supposed = Supposed::new(&present, target);
        suppose(&mut supposed);
        let (writes, draws) = (supposed.writes, supposed.draws.get());
        if draws > 0 {
            self.world.count_draws(self.agent, draws);
        }
        writes
    }

    /// A number that may be random.
    pub fn draw(&mut self, expr: &Expr, target: Binding) -> i64 {
        let mut value = 0;
        self.suppose(target, |supposed| value = expr.eval(supposed));
        value
    }

    /// Makes real whatever `suppose` supposes, and tells what was written.
    pub fn change(&mut self, target: Binding, suppose: impl FnOnce(&mut Supposed<'_, '_>)) -> Writes {
        let writes = self.suppose(target, suppose);
        self.write(&writes);
        writes
    }

    pub fn write(&mut self, writes: &Writes) {
        let booker = self.agent.filter(|_| !self.world.model.reserved.is_empty());
        for write in writes {
            booker.into_iter().for_each(|it| {
                self.world.use_booking(it, write.cell, self.world.read(write.cell).saturating_sub(write.value))
            });
            self.world.write(write.cell, write.value);
        }
    }

    pub fn apply<'e>(&mut self, effects: impl IntoIterator<Item = &'e FactEffect>, target: Binding) {
        let mut effects = effects.into_iter().peekable();
        if effects.peek().is_some() {
            self.change(target, |supposed| supposed.apply(effects));
        }
    }
}

impl<'a> Actor<'a> {
    fn task(&self) -> Option<&'a Task> {
        self.course.pursuit.map(|pursuit| self.tasks.get(pursuit.summary.task))
    }

    fn goal(&self) -> Option<&'a GoalWay> {
        self.task().map(|task| &self.model.goal_ways[task.goal_way])
    }

    fn agent_type(&self) -> &'a TypeDef {
        &self.model.types[self.access.world.blackboards[self.id.0].ty.index()]
    }

    fn way(&self, step: &LiveStep) -> &'a Way {
        step.way(self.model)
    }

    /// The current step's way and target. There must be one.
    fn step(&self) -> (&'a Way, Binding) {
        let step = &self.course.steps[self.course.current];
        (self.way(step), step.target)
    }

    /// The running step's target as the game was last told it, which a retarget changes only when it is told again.
    fn performed_on(&self) -> Binding {
        self.course.active.as_ref().map_or(Binding::NONE, |active| self.course.binding_of(active.told))
    }

    fn emit(&mut self, kind: EventKind) {
        self.emit_about(self.goal().map(|way| way.goal), kind);
    }

    fn emit_about(&mut self, goal: Option<GoalId>, kind: EventKind) {
        if self.outbox.tracer.follows(self.course) {
            self.record_event(&kind);
        }
        self.access.world.wake(self.id);
        let world = &self.access.world;
        let (time, user_data) = (number::to_f64(world.now), world.objects[self.id.0].user_data);
        self.outbox.events.push_back(Event { time, agent: self.id, user_data, goal, kind });
    }

    /// Tells the claims whether others should wait behind this agent.
    pub fn publish_busy(&mut self) {
        self.access.world.set_busy(self.id, self.course.cannot_rethink());
    }

    /// Applies `while_running` for the time since `from`.
    pub fn pass_time(&mut self, from: i64) {
        let Some(started_at) = self.course.active.as_ref().map(|active| active.started_at) else { return };
        let (before, after) = (from - started_at, self.access.world.now - started_at);
        let (way, target) = (self.step().0, self.performed_on());
        if !way.running.while_running.is_empty() {
            let effects = way.running.while_running.iter();
            let over_the_time = |rate: i64| number::accrued(rate, before, after);
            self.change_as_step(target, |supposed| {
                effects.for_each(|effect| supposed.apply_scaled(effect, over_the_time))
            });
        }
    }
}
