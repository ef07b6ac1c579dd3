//! What one agent is doing, in a save.

use std::num::NonZeroU64;
use std::ops::Range;

use super::{ENDINGS, PHASES, STATUSES};
use crate::agent::sleep::{RethinkPhase, Sleep};
use crate::agent::state::{Active, Agent, Course, LiveStep, Order, OrderKind, Pursuit, Told};
use crate::ids::{Binding, NONE};
use crate::number::{LIMIT, ONE};
use crate::plan::{MAX_STEPS, Role, Summary};
use crate::save::{Checked, Flaw, UserData, amount, count, ensure, format, point, within};
use crate::world::KeptAnswers;
use crate::{AgentId, Approach, Runtime, SensorId, Subject, TypeId};

fn place_in<T: PartialEq>(list: &[T], item: T) -> u8 {
    list.iter().position(|other| *other == item).expect("the list has every case") as u8
}

fn item_at<T: Copy>(list: &[T], place: u8) -> Checked<T> {
    list.get(usize::from(place)).copied().ok_or(Flaw("a step's status"))
}

pub(super) fn target(bits: format::SavedId) -> Checked<i64> {
    crate::save::optional_target(bits).map(|_| bits)
}

impl Runtime {
    /// The indices of an action's ways, or of a goal's tasks.
    fn ways(&self, ty: TypeId, subject: Subject) -> Range<usize> {
        match subject {
            Subject::Action(action) => self.domain.model.ways_of(ty, action),
            Subject::Goal(goal) => self.domain.tasks.of(&self.domain.model, ty, goal),
        }
    }

    pub(super) fn save_way(&self, own: TypeId, subject: Subject, index: usize) -> format::SavedWay<'_> {
        let types = &self.domain.model.names.types;
        let ty = [own].into_iter().chain(types.ids()).find(|ty| self.ways(*ty, subject).contains(&index));
        format::SavedWay {
            subject: self.domain.model.save_subject(subject),
            index: ty.map_or(0, |ty| index - self.ways(ty, subject).start) as u32,
            former_type: ty.filter(|ty| *ty != own).map(|ty| types.name_of(ty)),
        }
    }

    pub(super) fn restore_way(&self, own: TypeId, way: format::SavedWay<'_>, is_goal: bool) -> Checked<usize> {
        let model = &self.domain.model;
        let subject = model.restore_subject(way.subject)?;
        let ty = way.former_type.map_or(Ok(own), |name| model.names.types.restore(name))?;
        let found = self.ways(ty, subject).nth(way.index as usize);
        found.filter(|_| matches!(subject, Subject::Goal(_)) == is_goal).ok_or(Flaw("a plan"))
    }

    pub(super) fn save_course(&self, agent: AgentId, user_data: UserData) -> format::SavedCourse<'_> {
        let (model, ty, now) = (&*self.domain.model, self.world.blackboards[agent.0].ty, self.world.now);
        let Agent { course, sleep, answers } = &*self.agents[agent.0];
        let task = course.pursuit.map(|pursuit| self.domain.tasks.get(pursuit.summary.task));
        let action_way = |way: usize| self.save_way(ty, model.ways[way].action.into(), way);
        let pursuit = course.pursuit.zip(task).map(|(pursuit, task)| format::SavedPursuit {
            way: self.save_way(ty, model.goal_ways[task.goal_way].goal.into(), pursuit.summary.task),
            target: pursuit.summary.target.object,
            cost: pursuit.summary.cost,
            score: pursuit.summary.score,
            is_optimal: pursuit.summary.optimal,
            priority: pursuit.priority,
            started_at: pursuit.started_at,
            remaining_cost: pursuit.remaining_cost,
            remaining_score: pursuit.remaining_score,
            is_steered: pursuit.is_steered,
            has_announced_approach: pursuit.has_announced_approach,
        });
        let steps = course.steps.iter().map(|step| format::SavedStep {
            way: action_way(step.way as usize),
            is_finish: task.is_some_and(|task| task.role(step.operator) == Role::Finish),
            target: step.target.object,
            cost: step.cost,
            parent: step.parent,
            status: place_in(&STATUSES, step.status),
            is_needed: step.is_needed,
        });
        let order = course.rare.order.map(|order| {
            let way = match order.kind {
                OrderKind::Step(way) => action_way(way),
                OrderKind::Goal(goal) => {
                    format::SavedWay { subject: model.save_subject(goal.into()), index: 0, former_type: None }
                }
            };
            (way, order.target.object, order.has_begun)
        });
        let answers = answers.sensors.iter().filter(|(_, (_, lapses))| *lapses > now);
        let answers = answers.map(|((sensor, args), (answer, lapses))| {
            let def = &model.words.sensors[sensor.index()];
            (model.words.sensor_names.name_of(sensor), args[..def.args.len()].into(), def.shape.save(*answer), *lapses)
        });
        let every = course.rare.rethink_every.unwrap_or(model.types[ty.index()].rethink_every);
        let is_behind = sleep.sleeps_through_rethinks && (1..=now).contains(&sleep.next_rethink);
        format::SavedCourse {
            pursuit,
            steps: steps.collect(),
            current: course.current as u32,
            active: course.active.as_ref().map(|active| self.save_active(active, user_data)),
            runs_begun: course.runs_begun,
            next_rethink: if is_behind { sleep.phase.next_after(now, every) } else { sleep.next_rethink },
            beat: sleep.phase.offset,
            rethink_every: course.rare.rethink_every,
            paused_at: course.paused.then_some(course.rare.paused_at),
            // It means nothing without a budget, and is then set only on threads.
            waiting_since: self.budget.limit.and(sleep.waiting_since).map_or(0, NonZeroU64::get),
            must_abort: course.must_abort,
            must_cancel: course.must_cancel,
            order,
            given_up: course.rare.given_up.iter().map(|goal| model.names.goals.name_of(*goal)).collect(),
            answers: answers.collect(),
        }
    }

    fn save_active(&self, active: &Active, user_data: UserData) -> format::SavedActive<'_> {
        format::SavedActive {
            told_task: active.told.task.map(|task| self.domain.task_name(task)),
            told_target: active.told.target.map(|target| user_data.save(target)),
            told_approach: active.told.approach.map(|approach| (approach.within, approach.destination)),
            phase: place_in(&PHASES, active.phase),
            ending: place_in(&ENDINGS, active.ending),
            task: (active.task != usize::MAX).then_some(active.task as u32),
            runs_done: active.runs_done,
            is_told_to_repeat: active.is_told_to_repeat,
            started_at: active.started_at,
            share_left: active.share_left,
            is_interruptible: active.interruptible,
            bests: active.bests.to_vec(),
            runs_without_progress: active.runs_without_progress,
        }
    }

    pub(super) fn restore_agent(&self, agent: AgentId, saved: &format::SavedCourse<'_>) -> Checked<Agent> {
        let (model, ty) = (&*self.domain.model, self.world.blackboards[agent.0].ty);
        let pursuit = saved.pursuit.as_ref().map(|pursuit| self.restore_pursuit(ty, pursuit)).transpose()?;
        let (current, length) = (saved.current as usize, saved.steps.len());
        ensure(length <= 2 * MAX_STEPS as usize && current <= length, "a plan's length")?;
        ensure(saved.active.is_none() || current < length, "a running step")?;
        let steps = saved.steps.iter().enumerate().map(|(index, step)| {
            ensure(step.parent.is_none_or(|parent| (index + 1..length).contains(&parent.into())), "a step's parent")?;
            self.restore_step(ty, pursuit, step)
        });
        let mut course = Course {
            pursuit,
            steps: steps.collect::<Checked<_>>()?,
            current,
            active: saved.active.as_ref().map(|active| self.restore_active(active)).transpose()?,
            runs_begun: count(saved.runs_begun)?,
            must_abort: saved.must_abort,
            must_cancel: saved.must_cancel,
            paused: saved.paused_at.is_some(),
            ..Course::default()
        };
        // The first release could plan a step that only excused a move. Such a plan ends, and is made anew.
        let is_foreign = |step: &LiveStep| {
            pursuit
                .is_some_and(|it| self.domain.tasks.get(it.summary.task).way_index(step.operator) != step.way as usize)
        };
        course.must_abort |= course.steps.iter().any(is_foreign);
        // Version 1 does not say whether a forced step's conditions held, nor what a step has itself changed.
        if let Some(active) = &mut course.active {
            let way = course.steps[current].way(model);
            let has_own_changes = !(way.hooks.on_start.is_empty() && way.running.while_running.is_empty())
                || (1..usize::MAX).contains(&active.task);
            active.is_unconditional = pursuit.is_none() || has_own_changes && !way.guards.is_empty();
        }
        if let Some(time) = saved.paused_at {
            course.rare.change().paused_at = within(time, 0..=self.world.now, "a pause")?;
        }
        if let Some(every) = saved.rethink_every {
            course.rare.change().rethink_every = Some(within(every, 0..=LIMIT, "a rethink's time")?);
        }
        if let Some((way, on, has_begun)) = saved.order {
            let kind = match model.restore_subject(way.subject)? {
                Subject::Goal(goal) => OrderKind::Goal(goal),
                Subject::Action(_) => OrderKind::Step(self.restore_way(ty, way, false)?),
            };
            course.rare.change().order = Some(Order { kind, target: Binding::to(target(on)?), has_begun });
        }
        for goal in &saved.given_up {
            course.rare.change().given_up.push(model.names.goals.restore(goal)?);
        }
        let mut answers = KeptAnswers::default();
        for (sensor, args, answer, lapses) in &saved.answers {
            let sensor: SensorId = model.words.sensor_names.restore(sensor)?;
            let args = std::array::from_fn(|index| args.get(index).copied().unwrap_or(NONE));
            answers
                .sensors
                .insert((sensor, args), (model.words.sensors[sensor.index()].shape.restore(*answer)?, *lapses));
        }
        let sleep = Sleep {
            next_rethink: within(saved.next_rethink, 0..=LIMIT, "a rethink's time")?,
            phase: RethinkPhase { offset: saved.beat },
            waiting_since: NonZeroU64::new(count(saved.waiting_since)?),
            ..Sleep::default()
        };
        Ok(Agent { course, sleep, answers })
    }

    fn restore_pursuit(&self, ty: TypeId, saved: &format::SavedPursuit<'_>) -> Checked<Pursuit> {
        Ok(Pursuit {
            summary: Summary {
                task: self.restore_way(ty, saved.way, true)?,
                target: Binding::to(target(saved.target)?),
                cost: amount(saved.cost)?,
                score: amount(saved.score)?,
                optimal: saved.is_optimal,
            },
            priority: amount(saved.priority)?,
            started_at: amount(saved.started_at)?,
            shortfall: i64::MAX,
            remaining_cost: amount(saved.remaining_cost)?,
            remaining_score: amount(saved.remaining_score)?,
            is_steered: saved.is_steered,
            has_announced_approach: saved.has_announced_approach,
        })
    }

    fn restore_step(&self, ty: TypeId, pursuit: Option<Pursuit>, saved: &format::SavedStep<'_>) -> Checked<LiveStep> {
        let way = self.restore_way(ty, saved.way, false)?;
        let operator = pursuit.map_or(Some(0), |pursuit| {
            let task = self.domain.tasks.get(pursuit.summary.task);
            let is_it = |it: &u32| task.way_index(*it) == way && (task.role(*it) == Role::Finish) == saved.is_finish;
            task.operator_ids().find(is_it).or(task.operator_ids().next())
        });
        Ok(LiveStep {
            way: way as u32,
            operator: operator.ok_or(Flaw("a plan's step"))?,
            target: Binding::to(target(saved.target)?),
            cost: amount(saved.cost)?,
            parent: saved.parent,
            status: item_at(&STATUSES, saved.status)?,
            is_needed: saved.is_needed,
        })
    }

    fn restore_active(&self, saved: &format::SavedActive<'_>) -> Checked<Active> {
        let approach =
            |(within, at)| point(at).map(|destination| Approach { within, beyond: 0.0, by_path: false, destination });
        Ok(Active {
            told: Told {
                task: saved.told_task.map(|task| self.domain.model.names.tasks.restore(task)).transpose()?,
                target: saved.told_target.map(format::SavedTarget::restore).transpose()?,
                approach: saved.told_approach.map(approach).transpose()?,
            },
            phase: item_at(&PHASES, saved.phase)?,
            ending: item_at(&ENDINGS, saved.ending)?,
            task: saved.task.map_or(usize::MAX, |task| task as usize),
            runs_done: saved.runs_done,
            is_told_to_repeat: saved.is_told_to_repeat,
            started_at: within(saved.started_at, 0..=self.world.now, "a step's start")?,
            share_left: within(saved.share_left, 0..=ONE, "a step's progress")?,
            interruptible: saved.is_interruptible,
            bests: saved.bests.as_slice().into(),
            runs_without_progress: within(saved.runs_without_progress, ..u8::MAX, "a step's progress")?,
            is_unconditional: false,
            was_kept: true,
            tracking: None,
        })
    }
}
