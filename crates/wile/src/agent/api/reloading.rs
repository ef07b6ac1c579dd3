//! Hot reload: changing the domain under running agents.

use std::collections::BTreeSet;
use std::mem::discriminant;

use crate::agent::state::{Course, LiveStep, Order, OrderKind, Pursuit};
use crate::explain::Update;
use crate::model::Aim;
use crate::plan::{Summary, Tasks};
use crate::world::Migration;
use crate::{AgentId, Domain, Outcome, ReasonKind, Runtime, TypeId};

/// What a reload came to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reloaded {
    /// What the world had and could not keep, in words: facts, values, kinds, types, success rates, claims and plans.
    pub dropped: Vec<String>,
}

/// Finds a plan's parts in the new domain.
struct Translator<'a> {
    migration: &'a Migration,
    old_tasks: &'a Tasks,
    new_tasks: &'a Tasks,
    ty: TypeId,
}

impl Runtime {
    /// Changes to another version of the domain, keeping all that still has the same name.
    ///
    /// The reports of agents that are not paused are taken in first. Agents keep their facts, claims, cooldowns and
    /// success rates. A plan whose goal or steps are gone
    /// aborts now, with its events and the old domain's hooks. The others go on, and every agent
    /// checks its plan and rethinks in the next tick.
    ///
    /// The game's ids and [`Fact`]s stay valid, whichever version they came from. One whose name is gone
    /// gives [`Error::Undeclared`]. A [`Condition`] or an [`Effect`] must be parsed again.
    pub fn reload(&mut self, domain: Domain) -> Reloaded {
        let mut migration = Migration::new(self.domain.model.clone(), domain.model.clone());
        let old_tasks = self.domain.tasks.clone();
        let agents: Vec<AgentId> = self.agents().collect();
        self.count_reports(&());
        for &agent in &agents {
            // A run that is over counts as what it was.
            let course = &self.agents[agent.0].course;
            if !course.paused && course.active.as_ref().is_some_and(|active| active.ending.is_some()) {
                let mut actor = self.actor(agent, &());
                actor.course.begin_tick();
                actor.take_reports();
            }
        }
        let mut lost_plans = BTreeSet::new();
        for &agent in &agents {
            let ty = migration.agent_type(self.world.blackboards[agent.0].ty);
            let translator = Translator { migration: &migration, old_tasks: &old_tasks, new_tasks: &domain.tasks, ty };
            if translator.course(&mut self.agents[agent.0].course.clone()).is_none() {
                let loss = translator.loss(&self.agents[agent.0].course);
                lost_plans.insert(format!("the plans that used {loss} are aborted: it is gone, or has another shape"));
                self.actor(agent, &()).stop(Outcome::Aborted, ReasonKind::Reloaded);
            }
            if self.agents[agent.0].course.rare.order.is_some_and(|order| translator.order(order.kind).is_none()) {
                self.actor(agent, &()).hand_back(Outcome::Aborted, Some(ReasonKind::Reloaded.into()));
            }
        }
        migration.dropped.append(&mut lost_plans);
        self.give_up_excess_claims(&mut migration);

        self.end_teams_that_cannot_migrate(&mut migration);
        self.migrate_teams(&migration);
        self.world.migrate(&mut migration);
        self.domain = domain.clone();
        self.pinned = self.pinned.drain().filter_map(|(cell, value)| Some((migration.cell(cell)?, value))).collect();
        self.pinned.retain(|cell, _| domain.model.changes_with_time[cell.fact.index()]);
        self.outbox.deliveries.migrate(&domain.model);
        for agent in agents {
            let translator = Translator {
                migration: &migration,
                old_tasks: &old_tasks,
                new_tasks: &domain.tasks,
                ty: self.world.blackboards[agent.0].ty,
            };
            let state = &mut self.agents[agent.0];
            state.answers.forget();
            let has_shed_steps = translator.course(&mut state.course) == Some(true);
            if let Some(rare) = state.course.rare.if_any() {
                rare.order = rare.order.and_then(|order| Some(Order { kind: translator.order(order.kind)?, ..order }));
                rare.given_up.clear();
                rare.tried.clear();
                rare.stalls.clear();
                (rare.progress, rare.failures) = Default::default();
            }
            state.sleep.rethink_soon();
            let mut actor = self.actor(agent, &());
            actor.hold_targets();
            actor.measure_progress_afresh();
            actor.publish_busy();
            if has_shed_steps {
                actor.record(Update::PlanEnded(
                    Outcome::Cancelled,
                    Some((ReasonKind::Reloaded, "a reload removed steps that were over".into())),
                ));
                actor.record_plan();
            }
        }
        Reloaded { dropped: migration.dropped.into_iter().collect() }
    }

    /// The hooks of a plan that ends may claim again, so this goes on until nothing is in excess.
    fn give_up_excess_claims(&mut self, migration: &mut Migration) {
        while let excess @ [_, ..] = &self.world.excess_claims(migration)[..] {
            for &(agent, object) in excess {
                if self.agents[agent.0]
                    .course
                    .targets_ahead()
                    .flat_map(|it| self.world.objects_in(it))
                    .any(|it| it == object.to_raw())
                {
                    self.actor(agent, &()).stop(Outcome::Aborted, ReasonKind::Reloaded);
                }
                self.world.evict(agent, object);
                let kind = self.world.objects[object.0].kind.map_or("", |kind| self.domain.kind_name(kind));
                migration
                    .dropped
                    .insert(format!("the latest claims on objects of the kind `{kind}` are beyond its new capacity"));
            }
        }
    }
}

impl Translator<'_> {
    fn is_same(&self, old: &Aim, new: &Aim) -> bool {
        let has_same_targets =
            match (self.migration.old.target_expr(old.targets), self.migration.new.target_expr(new.targets)) {
                (Some(old), Some(new)) => old.text == new.text && discriminant(&old.ty) == discriminant(&new.ty),
                _ => old.targets == new.targets,
            };
        old.option == new.option && has_same_targets && old.has_same_further(new)
    }

    fn way(&self, way: usize) -> Option<usize> {
        let (old, model) = (&self.migration.old.ways[way], &self.migration.new);
        let mut ways = model.ways_of(self.ty, model.names.actions.resolve(old.action)?);
        ways.find(|way| model.ways[*way].moves == old.moves && self.is_same(&old.aim, &model.ways[*way].aim))
    }

    fn task(&self, task: usize) -> Option<usize> {
        let (old, model) = (&self.migration.old.goal_ways[self.old_tasks.get(task).goal_way], &self.migration.new);
        self.new_tasks.of(model, self.ty, model.names.goals.resolve(old.goal)?).find(|task| {
            let new = &model.goal_ways[self.new_tasks.get(*task).goal_way];
            self.is_same(&old.aim, &new.aim) && old.does.is_empty() == new.does.is_empty()
        })
    }

    fn order(&self, order: OrderKind) -> Option<OrderKind> {
        let model = &self.migration.new;
        match order {
            OrderKind::Goal(goal) => model
                .names
                .goals
                .resolve(goal)
                .filter(|goal| !model.goal_ways_of(self.ty, *goal).is_empty())
                .map(OrderKind::Goal),
            OrderKind::Step(way) => self.way(way).map(OrderKind::Step),
        }
    }

    /// `tasks` are the plan's, old and new, unless the step is forced.
    fn step(&self, step: &LiveStep, tasks: Option<(usize, usize)>) -> Option<LiveStep> {
        let way = self.way(step.way as usize)?;
        let Some((old, new)) = tasks.map(|(old, new)| (self.old_tasks.get(old), self.new_tasks.get(new))) else {
            return Some(LiveStep { way: way as u32, ..*step });
        };
        let role = old.role(step.operator);
        let operator =
            new.operator_ids().find(|operator| new.way_index(*operator) == way && new.role(*operator) == role)?;
        Some(LiveStep { way: way as u32, operator, ..*step })
    }

    /// What keeps a plan from being rewritten, in words.
    fn loss(&self, course: &Course) -> String {
        let (old, task) = (&*self.migration.old, course.pursuit.map(|pursuit| pursuit.summary.task));
        let (tasks, ahead) = (task.and_then(|task| Some((task, self.task(task)?))), &course.steps[course.current..]);
        match (task, ahead.iter().find(|step| self.step(step, tasks).is_none()).or(ahead.first())) {
            (Some(task), _) if tasks.is_none() => {
                format!("the goal `{}`", old.names.goals.name_of(old.goal_ways[self.old_tasks.get(task).goal_way].goal))
            }
            (_, step) => {
                format!("the action `{}`", step.map_or("", |step| old.names.actions.name_of(step.way(old).action)))
            }
        }
    }

    /// Rewrites a plan for the new domain, and says whether it lost its finished steps. `None` leaves it spoilt.
    fn course(&self, course: &mut Course) -> Option<bool> {
        let mut tasks = None;
        if let Some(Pursuit { summary: Summary { task, .. }, .. }) = &mut course.pursuit {
            tasks = Some((*task, self.task(*task)?));
            *task = tasks?.1;
        }
        if let Some(active) = &mut course.active {
            let step = &course.steps[course.current];
            let (old, new) =
                (&self.migration.old.ways[step.way as usize], &self.migration.new.ways[self.way(step.way as usize)?]);
            if old.running.tasks.is_empty() != new.running.tasks.is_empty() {
                return None;
            }
            if let Some(task) = old.running.tasks.get(active.task) {
                let is_in_place = new.running.tasks.get(active.task).is_some_and(|other| other.name == task.name);
                active.task = if is_in_place {
                    active.task
                } else {
                    new.running.tasks.iter().position(|other| other.name == task.name)?
                };
            }
            if active.interruptible == old.running.interruptible {
                active.interruptible = new.running.interruptible;
            }
            active.tracking.iter_mut().for_each(|tracking| self.migration.own_changes(&mut tracking.own));
            active.told.task = active.told.task.and_then(|task| self.migration.new.names.tasks.resolve(task));
        }
        let has_lost_past = course.steps[..course.current].iter().any(|step| self.step(step, tasks).is_none());
        let shed = if has_lost_past { course.current } else { 0 };
        let steps = course.steps[shed..].iter().map(|step| {
            Some(LiveStep { parent: step.parent.map(|parent| parent - shed as u16), ..self.step(step, tasks)? })
        });
        (course.steps, course.current) = (steps.collect::<Option<_>>()?, course.current - shed);
        Some(has_lost_past)
    }
}
