//! The game's orders to an agent. Each call takes effect in the next tick.

use crate::agent::state::{Agent, Order, OrderKind};
use crate::ids::{Binding, NONE, raw_object};
use crate::model::{Aim, Targets};
use crate::world::FurtherObjects;
use crate::{
    ActionId, AgentId, Error, GoalId, KindId, ObjectId, OptionId, Outcome, ReasonKind, Runtime, TypeId, explain, model,
    vocabulary,
};

impl Runtime {
    /// Has the agent check its plan and look for a better one, without waiting for `rethink_every`.
    pub fn rethink(&mut self, agent: AgentId) -> Result<(), Error> {
        self.agent_mut(agent)?.sleep.rethink_soon();
        Ok(())
    }

    /// Aborts the agent's plan or forced step, even one that cannot be interrupted. It then chooses afresh.
    pub fn abort(&mut self, agent: AgentId) -> Result<(), Error> {
        let course = &mut self.agent_mut(agent)?.course;
        course.must_abort = !course.is_idle();
        Ok(())
    }

    /// Turns the rest of the plan, its goal included, from one target to another of the same kind.
    ///
    /// The plan is checked as usual. From then on only a goal of higher rank replaces it.
    pub fn retarget(
        &mut self,
        agent: AgentId,
        from: impl Into<ObjectId>,
        to: impl Into<ObjectId>,
    ) -> Result<(), Error> {
        let (from, to) = (from.into(), to.into());
        let (kind, model, course) = (self.kind_of(to)?, &self.domain.model, &self.agent(agent)?.course);
        let goal = course.pursuit.map(|pursuit| {
            (&model.goal_ways[self.domain.tasks.get(pursuit.summary.task).goal_way].aim, pursuit.summary.target)
        });
        let steps = course.steps[course.current..].iter().map(|step| (&step.way(model).aim, step.target));
        let mut affected = steps.chain(goal).filter(|(_, target)| target.object == from.to_raw()).peekable();
        if affected.peek().is_none() {
            return Err(Error::Mismatch("the rest of the agent's plan does not use that target".into()));
        }
        if to.0 == agent.0 || !affected.all(|(aim, _)| aim.targets == Targets::None || self.accepts(aim, kind)) {
            return Err(Error::Mismatch("the plan's steps cannot be used on the new target".into()));
        }
        if !self.world.has_room_for(Some(agent), to) {
            return Err(Error::Full);
        }
        self.world.wake(agent);
        let (Agent { course, sleep, .. }, world) = (&mut *self.agents[agent.0], &mut self.world);
        // Records go by name, which a removed object no longer has.
        let is_gone = !world.objects.contains_key(from.0);
        let places = (course.current..course.steps.len()).map(Some).chain([None]).zip(course.targets_ahead());
        let places =
            places.filter(|(_, target)| is_gone && target.object == from.to_raw()).map(|(place, _)| place).collect();
        let steps = course.steps[course.current..].iter_mut().map(|step| &mut step.target);
        for target in steps
            .chain(course.pursuit.as_mut().map(|pursuit| &mut pursuit.summary.target))
            .filter(|target| target.object == from.to_raw())
        {
            world.claim(agent, to.to_raw());
            world.release(agent, from.to_raw());
            target.object = to.to_raw();
        }
        if let Some(pursuit) = &mut course.pursuit {
            pursuit.is_steered = true;
        }
        if let Some(order) = course
            .rare
            .if_any()
            .and_then(|rare| rare.order.as_mut())
            .filter(|order| order.has_begun && order.target.object == from.to_raw())
        {
            order.target.object = to.to_raw();
        }
        sleep.rethink_soon();
        if self.outbox.tracer.follows(course) {
            let [from, to] = [from, to].map(|object| world.label(object.to_raw()).unwrap_or_default());
            self.actor(agent, &()).record(explain::Update::Retargeted { from, to, places });
        }
        self.actor(agent, &()).hold_targets();
        Ok(())
    }

    fn accepts(&self, aim: &Aim, kind: Option<KindId>) -> bool {
        match aim.targets {
            Targets::None => false,
            Targets::Kind(wanted) => kind == Some(wanted),
            Targets::Given(index) => {
                let ty = &self.domain.model.target_exprs[index as usize].ty;
                [kind, None].into_iter().any(|kind| *ty == vocabulary::Type::Object(kind))
            }
        }
    }

    /// Makes the agent pursue one of its goals, whatever its `when`, its rank and `enabled`.
    ///
    /// With no `target`, the planner picks one. When the goal completes or fails, or has no plan,
    /// the game gets [`EventKind::HandedBack`]. A run that cannot be interrupted ends first.
    pub fn force_goal(&mut self, agent: AgentId, goal: GoalId, target: Option<ObjectId>) -> Result<(), Error> {
        let (ty, model) = (self.type_of(agent)?, &self.domain.model);
        let goal = self.domain.check_goal(goal)?;
        let kind = target.map(|target| self.kind_of(target)).transpose()?;
        if !model.goal_ways[model.goal_ways_of(ty, goal)]
            .iter()
            .any(|way| kind.is_none_or(|kind| self.accepts(&way.aim, kind)))
        {
            return Err(self.lacks(ty, "goal", self.domain.goal_name(goal)));
        }
        self.give_order(agent, OrderKind::Goal(goal), Binding::to(raw_object(target)))
    }

    /// Makes the agent perform one of its actions where it stands, with no plan and no conditions.
    ///
    /// Its hooks, tasks, repeats and effects work as usual. A move goes all the way to `target`.
    /// An action with options uses the first, unless `option` names another. When the step ends,
    /// the game gets [`EventKind::HandedBack`].
    pub fn force_step(
        &mut self,
        agent: AgentId,
        action: ActionId,
        option: Option<OptionId>,
        target: Option<ObjectId>,
    ) -> Result<(), Error> {
        self.force_step_with(agent, action, option, target, &[])
    }

    /// Like [`force_step`](Self::force_step), for an action that has `with`. Each of its names needs an object.
    pub fn force_step_with(
        &mut self,
        agent: AgentId,
        action: ActionId,
        option: Option<OptionId>,
        target: Option<ObjectId>,
        with: &[(&str, ObjectId)],
    ) -> Result<(), Error> {
        let (ty, model) = (self.type_of(agent)?, &self.domain.model);
        let action = model.names.actions.check("action", action)?;
        let kind = target.map(|target| self.kind_of(target)).transpose()?;
        let fits = |way: &model::Way| match kind {
            Some(kind) => way.moves || self.accepts(&way.aim, kind),
            None => !way.moves && way.aim.targets == Targets::None,
        };
        let way = model
            .ways_of(ty, action)
            .find(|way| fits(&model.ways[*way]) && (option.is_none() || model.ways[*way].aim.option == option));
        let way = way.ok_or_else(|| self.lacks(ty, "action", self.domain.action_name(action)))?;
        let target = self.world.bind(raw_object(target), self.further_for(&model.ways[way].aim, with)?);
        if !self.world.has_room_in(agent, target) {
            return Err(Error::Full);
        }
        self.give_order(agent, OrderKind::Step(way), target)
    }

    fn further_for(&self, aim: &Aim, given: &[(&str, ObjectId)]) -> Result<FurtherObjects, Error> {
        let names: Vec<_> = aim.further.iter().map(|further| self.domain.further_name(further.name)).collect();
        let mut objects = FurtherObjects::default();
        for (name, object) in given {
            let index = names.iter().position(|own| wile_source::composed(own) == wile_source::composed(name));
            let index = index.ok_or_else(|| Error::unknown("further target", name, names.iter().copied()))?;
            if self.kind_of(*object)? == Some(aim.further[index].kind) {
                objects[index] = object.to_raw();
            }
        }
        match aim.further.iter().zip(names).zip(objects).find(|(_, object)| *object == NONE) {
            Some(((further, name), _)) => Err(Error::Mismatch(format!(
                "the action also needs `{name}`, an object of the kind `{}`",
                self.domain.kind_name(further.kind)
            ))),
            None => Ok(objects),
        }
    }

    pub(super) fn lacks(&self, ty: TypeId, what: &str, name: &str) -> Error {
        Error::Mismatch(format!("the type `{}` has no {what} `{name}` for such a target", self.domain.type_name(ty)))
    }

    fn give_order(&mut self, agent: AgentId, kind: OrderKind, target: Binding) -> Result<(), Error> {
        self.hand_back(agent)?;
        let Agent { course, sleep, .. } = &mut *self.agents[agent.0];
        course.rare.change().order = Some(Order { kind, target, has_begun: false });
        sleep.rethink_soon();
        Ok(())
    }

    /// Cancels a forced goal or step, if there is one, and lets the agent choose for itself.
    pub fn hand_back(&mut self, agent: AgentId) -> Result<(), Error> {
        let course = &mut self.agent_mut(agent)?.course;
        course.must_cancel |= course.is_forced() && !course.is_idle();
        self.actor(agent, &()).hand_back(Outcome::Cancelled, Some(ReasonKind::Game.into()));
        Ok(())
    }
}
