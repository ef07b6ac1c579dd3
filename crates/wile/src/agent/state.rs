//! What an agent is doing. It is all plain data.

use std::num::NonZeroU64;
use std::ops::{Deref, Range};

use smallvec::SmallVec;

use super::sleep::Sleep;
use crate::explain::Journal;
use crate::expr::FactEffect;
use crate::geometry::Point;
use crate::ids::{Binding, FactId, GoalId, raw_object};
use crate::model::{Model, Way};
use crate::plan::{Failures, Holding, PlanStep, PlanToReplay, Planner, Progress, Replay, Summary, Tasks, UnderWay};
use crate::world::{KeptAnswers, OwnChanges, Present, World};
use crate::{AgentId, Approach, Outcome, Reason, Report, Run, RunId, StepStatus, Target, TaskId, number};

#[derive(Clone, Debug, Default)]
pub(super) struct Agent {
    pub course: Course,
    pub sleep: Sleep,
    pub answers: KeptAnswers,
}

/// The plan that an agent is running.
#[derive(Clone, Debug, Default)]
pub(super) struct Course {
    /// `None` while the agent is idle, or on a forced step.
    pub pursuit: Option<Pursuit>,
    pub steps: Vec<LiveStep>,
    /// The first step that is not over.
    pub current: usize,
    /// The current step, if it has started.
    pub active: Option<Active>,
    /// The target of a move that completed in this tick, or `NONE`.
    pub arrived_at: Binding,
    /// The world's count of writes when the rest of the plan was last found to work, in this tick.
    pub checked_at: Option<NonZeroU64>,
    pub runs_begun: u64,
    pub paused: bool,
    /// The game has asked for the plan to be aborted.
    pub must_abort: bool,
    /// The game has changed what the plan rests on, or its team has ended, so it is stopped as soon as it can be.
    pub must_cancel: bool,
    pub rare: BoxedRare,
}

/// What most agents never have.
#[derive(Clone, Debug)]
pub(super) struct Rare {
    pub paused_at: i64,
    /// In place of its type's.
    pub rethink_every: Option<i64>,
    pub order: Option<Order>,
    /// With `must_cancel`: its team has ended, and this is how its plan is to end.
    pub dismissal: Option<(Outcome, Reason)>,
    /// Of a decision that goes on over several ticks.
    pub progress: Option<Progress>,
    pub failures: Failures,
    /// The goals whose latest search gave up.
    pub given_up: Vec<GoalId>,
    /// The goals, with their targets, that it has got through since its latest failure, while that is deferred.
    pub tried: Vec<(GoalId, Binding)>,
    pub stalls: Vec<Stall>,
    /// Only a watched agent has one.
    pub journal: Option<Box<Journal>>,
}

/// Plans in a row for one goal and target that ended no nearer to what it wants.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stall {
    pub task: usize,
    pub target: Binding,
    /// How far the goal was when the last of them ended.
    pub shortfall: i64,
    pub plans: u8,
}

/// It takes no room until it is first changed.
#[derive(Clone, Debug, Default)]
pub(super) struct BoxedRare(Option<Box<Rare>>);

static NOTHING_RARE: Rare = Rare {
    paused_at: 0,
    rethink_every: None,
    order: None,
    dismissal: None,
    progress: None,
    failures: Failures::NONE,
    given_up: Vec::new(),
    tried: Vec::new(),
    stalls: Vec::new(),
    journal: None,
};

impl Deref for BoxedRare {
    type Target = Rare;

    fn deref(&self) -> &Rare {
        self.0.as_deref().unwrap_or(&NOTHING_RARE)
    }
}

impl BoxedRare {
    pub fn change(&mut self) -> &mut Rare {
        self.0.get_or_insert_with(|| Box::new(NOTHING_RARE.clone()))
    }

    /// For a change that would leave an untouched one as it is.
    pub fn if_any(&mut self) -> Option<&mut Rare> {
        self.0.as_deref_mut()
    }

    pub fn take_progress(&mut self) -> Option<Progress> {
        self.if_any()?.progress.take()
    }
}

/// The goal of the running plan.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pursuit {
    pub summary: Summary,
    /// The priority that the goal started with.
    pub priority: i64,
    pub started_at: i64,
    /// How far the goal was from what it wants, then.
    pub shortfall: i64,
    pub remaining_cost: i64,
    pub remaining_score: i64,
    /// The game chose its targets, so a cheaper plan does not replace it.
    pub is_steered: bool,
    pub has_announced_approach: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct LiveStep {
    /// Its index among the model's ways, and among the task's operators.
    pub way: u32,
    pub operator: u32,
    pub target: Binding,
    pub cost: i64,
    pub parent: Option<u16>,
    pub status: StepStatus,
    /// False if the latest check found that the plan works without it.
    pub is_needed: bool,
}

/// A step that has started.
#[derive(Clone, Debug)]
pub(super) struct Active {
    pub told: Told,
    pub phase: Phase,
    pub ending: Option<Ending>,
    /// The index of the task that is under way, or is next.
    pub task: usize,
    pub runs_done: u32,
    /// The game asked for the next run, whatever `repeat_while` says.
    pub is_told_to_repeat: bool,
    /// Moved on by the time for which the agent was paused.
    pub started_at: i64,
    pub share_left: i64,
    pub interruptible: bool,
    /// For each effect without a size, the best that its fact has been.
    pub bests: SmallVec<[i64; 2]>,
    pub runs_without_progress: u8,
    /// The game forced it although its conditions did not hold, so they are not watched.
    pub is_unconditional: bool,
    /// Its `keeps` held at the latest look. Only a protected run outlasts a look at which they did not.
    pub was_kept: bool,
    pub tracking: Option<Box<Tracking>>,
}

/// What only some running steps must remember.
#[derive(Clone, Debug, Default)]
pub(super) struct Tracking {
    /// In this run, if it has guards or is a move that pays as it goes.
    pub own: OwnChanges,
    pub odometer: Option<Odometer>,
    /// The time on its present target is the step's time less this.
    pub time_elsewhere: i64,
    /// If it has a `timeout`: its earlier targets, and how long it spent on each.
    pub earlier_targets: Vec<(Binding, i64)>,
    /// For each effect without a size, its fact at the latest look, if others can undo its work.
    pub seen: Vec<i64>,
    /// How far later steps were from the numbers that it advertises, when it started.
    pub shortfall_ahead: Option<i64>,
    /// If its `timeout` is an expression: what that gave when it started.
    pub timeout: Option<i64>,
}

/// The ground that a move has covered, going by the positions that the game gave.
#[derive(Clone, Copy, Debug)]
pub(super) struct Odometer {
    pub at: Point,
    pub covered: f64,
    /// Where it set off, until the game has moved it twice. Only then is anything known of its route.
    pub start: Option<Point>,
}

impl Active {
    pub fn track(&mut self) -> &mut Tracking {
        self.tracking.get_or_insert_default()
    }

    pub fn odometer(&self) -> Option<Odometer> {
        self.tracking.as_ref()?.odometer
    }

    pub fn timeout(&self, way: &Way) -> Option<i64> {
        way.running.timeout.as_ref()?.as_constant().or_else(|| self.tracking.as_ref()?.timeout)
    }

    /// When it would have started, had it been on its present target all along.
    pub fn on_target_since(&self) -> i64 {
        self.started_at + self.tracking.as_ref().map_or(0, |tracking| tracking.time_elsewhere)
    }

    /// The game has reported a success, whose effects have yet to be applied.
    pub fn uncounted_success(&self) -> Option<Report> {
        match self.ending {
            Some(Ending::Reported(report)) if report != Report::Failure && self.phase == Phase::Performing => {
                Some(report)
            }
            _ => None,
        }
    }

    /// See [`PlanToReplay::paid`].
    pub fn paid(&self) -> Option<(i64, &OwnChanges)> {
        Some((number::from_length(self.odometer()?.covered), &self.tracking.as_ref()?.own))
    }
}

/// What the game was last told of a run, apart from what the step itself says.
#[derive(Clone, Copy, Debug)]
pub(super) struct Told {
    pub task: Option<TaskId>,
    pub target: Option<Target>,
    pub approach: Option<Approach>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Performing,
    BetweenTasks,
    BetweenRuns,
}

/// What the game has said about a run since the last tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Reported(Report),
    Early,
}

/// What the game has forced.
#[derive(Clone, Copy, Debug)]
pub(super) struct Order {
    pub kind: OrderKind,
    pub target: Binding,
    pub has_begun: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum OrderKind {
    Goal(GoalId),
    /// With the index of its way.
    Step(usize),
}

pub(super) fn bound_to(target: Option<Target>) -> Binding {
    Binding::to(raw_object(target.map(|target| target.id)))
}

impl Told {
    /// The game may have given the target another number since it was told.
    pub fn renumbered(self, world: &World) -> Told {
        let user_data = |told: Target| world.target(told.id.to_raw()).unwrap_or(told).user_data;
        Told { target: self.target.map(|told| Target { user_data: user_data(told), ..told }), ..self }
    }
}

impl LiveStep {
    pub fn way<'m>(&self, model: &'m Model) -> &'m Way {
        &model.ways[self.way as usize]
    }

    pub fn as_planned(&self) -> PlanStep {
        PlanStep { operator: self.operator, target: self.target, cost: self.cost }
    }
}

impl Pursuit {
    /// For a plan of the latest decision, whose steps are added to `steps`. The first may be `under_way`.
    pub fn begin(
        present: &Present<'_>,
        tasks: &Tasks,
        planner: &mut Planner,
        (summary, found): (Summary, Range<usize>),
        under_way: Option<UnderWay>,
        steps: &mut Vec<LiveStep>,
    ) -> Pursuit {
        let task = tasks.get(summary.task);
        let planned = planner.steps_with_parents(present, tasks, &summary, found, under_way);
        steps.extend(planned.map(|(step, parent)| LiveStep {
            way: task.way_index(step.operator) as u32,
            operator: step.operator,
            target: step.target,
            cost: step.cost,
            parent: parent.map(|parent| parent as u16),
            status: StepStatus::Pending,
            is_needed: true,
        }));
        Pursuit {
            summary,
            priority: present.eval(&present.model.goal_ways[task.goal_way].priority, Binding::NONE),
            started_at: present.world.now,
            shortfall: i64::MAX,
            remaining_cost: summary.cost,
            remaining_score: summary.score,
            is_steered: false,
            has_announced_approach: false,
        }
    }
}

impl Course {
    /// The current step's latest run.
    pub fn run(&self, world: &World, agent: AgentId, Told { task, target, approach }: Told) -> Run {
        let (step, id) = (&self.steps[self.current], RunId { agent, serial: self.runs_begun });
        let way = step.way(&world.model);
        Run {
            id,
            action: way.action,
            option: way.aim.option,
            task,
            target,
            with: world.further_targets(&way.aim, step.target),
            approach,
        }
    }

    /// The current step's binding, with the target that the game was told.
    pub fn binding_of(&self, told: Told) -> Binding {
        Binding { with: self.steps[self.current].target.with, ..bound_to(told.target) }
    }

    pub fn awaits_report_on(&self, run: RunId) -> bool {
        let is_open = |active: &Active| active.phase == Phase::Performing && active.ending.is_none();
        run.serial == self.runs_begun && self.active.as_ref().is_some_and(is_open)
    }

    /// The run's success has counted, and what follows it is not yet decided.
    pub fn has_counted(&self, run: RunId) -> bool {
        let has_counted = |active: &Active| active.phase != Phase::Performing && active.ending.is_some();
        run.serial == self.runs_begun && self.active.as_ref().is_some_and(has_counted)
    }

    pub fn is_idle(&self) -> bool {
        self.pursuit.is_none() && self.current == self.steps.len()
    }

    /// A run is under way that only its own end can stop.
    pub fn is_locked(&self) -> bool {
        self.active.as_ref().is_some_and(|active| !active.interruptible && active.phase != Phase::BetweenRuns)
    }

    pub fn is_forced_step(&self) -> bool {
        self.pursuit.is_none() && !self.is_idle()
    }

    /// The running plan or step is the game's order.
    pub fn is_forced(&self) -> bool {
        self.rare.order.is_some_and(|order| order.has_begun)
    }

    pub fn cannot_rethink(&self) -> bool {
        self.paused || self.is_locked() || self.is_forced_step()
    }

    /// A report or an abort, or perhaps a position that a move must pay for.
    pub fn has_word_from_game(&self) -> bool {
        self.must_abort
            || self.active.as_ref().is_some_and(|active| active.ending.is_some() || active.odometer().is_some())
    }

    /// Whether the running step has outlived its target, which leaves nothing to check the plan against.
    #[inline(always)]
    pub fn outlives_its_target(&self, model: &Model, world: &World) -> bool {
        self.active.is_some() && {
            let (step, target) = (&self.steps[self.current], self.steps[self.current].target);
            step.way(model).running.outlives_target && !world.still_has(target)
        }
    }

    /// Whether the goal's start, or a step that is over or has started, writes this fact.
    pub fn has_written(&self, model: &Model, tasks: &Tasks, fact: FactId) -> bool {
        let goal = self.pursuit.map(|pursuit| &model.goal_ways[tasks.get(pursuit.summary.task).goal_way]);
        let writes = |effects: &[FactEffect]| effects.iter().any(|effect| effect.fact == fact);
        goal.is_some_and(|goal| writes(&goal.hooks.on_start))
            || self.steps.iter().any(|step| match (step.status, step.way(model)) {
                (StepStatus::Ended(_), way) => way.all_effects().any(|effect| effect.fact == fact),
                (StepStatus::Running, way) => writes(&way.hooks.on_start) || way.moves && writes(&way.effects),
                _ => false,
            })
    }

    /// The remaining score of the steps that the latest check found needed. Their costs are left in `replay`.
    pub fn price_rest(
        &self,
        present: &Present<'_>,
        tasks: &Tasks,
        replay: &mut Replay,
        rest: &mut Vec<PlanStep>,
    ) -> Option<i64> {
        let pursuit = self.pursuit?;
        rest.clear();
        rest.extend(self.steps[self.current..].iter().filter(|step| step.is_needed).map(LiveStep::as_planned));
        let under_way = self.active.as_ref().map(|active| UnderWay { share_left: active.share_left, without: 0 });
        let script = PlanToReplay {
            under_way,
            paid: self.active.as_ref().and_then(Active::paid),
            arrived_at: self.arrived_at,
            has_written: &|fact| self.has_written(present.model, tasks, fact),
            ..PlanToReplay::new(tasks.get(pursuit.summary.task), pursuit.summary.target, rest)
        };
        replay.check(present, &script).ok().map(|cost| script.score(present, cost))
    }

    /// What a rival must do to replace the running plan.
    pub fn holding(
        &self,
        model: &Model,
        tasks: &Tasks,
        world: &World,
        agent: AgentId,
        remaining_score: i64,
    ) -> Option<Holding> {
        let pursuit = self.pursuit?;
        let margin =
            number::mul(remaining_score.abs(), model.types[world.blackboards[agent.0].ty.index()].switch_margin);
        Some(Holding {
            goal: model.goal_ways[tasks.get(pursuit.summary.task).goal_way].goal,
            target: pursuit.summary.target,
            priority: pursuit.priority,
            is_optimal: pursuit.summary.optimal,
            score_to_beat: if pursuit.is_steered || self.outlives_its_target(model, world) {
                i64::MIN
            } else {
                remaining_score - margin
            },
        })
    }

    /// The targets of its goal and of all its steps, over or not.
    pub fn targets(&self) -> impl Iterator<Item = Binding> {
        self.steps.iter().map(|step| step.target).chain(self.pursuit.map(|pursuit| pursuit.summary.target))
    }

    /// All that it holds, in the order of a save.
    pub fn bindings_mut(&mut self) -> impl Iterator<Item = &mut Binding> {
        let of_plan = self.steps.iter_mut().map(|step| &mut step.target);
        let of_rare = self.rare.if_any().into_iter().flat_map(|Rare { order, tried, stalls, .. }| {
            let of_order = order.iter_mut().map(|order| &mut order.target);
            of_order.chain(tried.iter_mut().map(|it| &mut it.1)).chain(stalls.iter_mut().map(|it| &mut it.target))
        });
        let earlier = self.active.iter_mut().flat_map(|it| &mut it.tracking).flat_map(|it| &mut it.earlier_targets);
        let of_goal = self.pursuit.iter_mut().map(|pursuit| &mut pursuit.summary.target);
        of_plan.chain(of_goal).chain(of_rare).chain(earlier.map(|(target, _)| target))
    }

    /// The targets that the rest of its plan needs.
    pub fn targets_ahead(&self) -> impl Iterator<Item = Binding> {
        self.targets().skip(self.current)
    }

    pub fn begin_tick(&mut self) {
        (self.arrived_at, self.checked_at) = (Binding::NONE, None);
    }
}
