//! Asking what an agent would do, or is doing. None of this changes a plan.

use crate::agent::actor::request_in_role;
use crate::ids::Binding;
use crate::model::Way;
use crate::plan::{Choice, Request, Summary};
use crate::world::World;
use crate::{
    AgentDef, AgentId, Decision, Domain, Error, Game, GoalId, ObjectDef, Plan, PlanStatus, Runtime, Step, StepStatus,
    explain, model, number,
};

impl Domain {
    /// Plans once for an agent among some objects, with no runtime to keep.
    ///
    /// Give the objects `user_data` to tell which each step targets.
    ///
    /// ```
    /// # use wile::{AgentDef, Domain};
    /// let domain = Domain::parse(r#"
    ///     facts.gold = 0
    ///     actions.earn = { effects = "gold += 2" }
    ///     goals.save = { wants = "gold >= 7" }
    /// "#)?;
    /// let decision = domain.plan(AgentDef::new().fact("gold", 3.0), [])?;
    /// assert_eq!(decision.plan().map(|plan| plan.steps.len()), Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn plan(&self, agent: AgentDef, objects: impl IntoIterator<Item = ObjectDef>) -> Result<Decision, Error> {
        let mut runtime = Runtime::new(self.clone());
        for object in objects {
            runtime.add_object(object)?;
        }
        let agent = runtime.spawn(agent)?;
        runtime.plan(agent, None, &())
    }
}

impl Runtime {
    /// What the agent would choose now, if it had no plan. With a `goal`, it considers only that one.
    ///
    /// Nothing is started or claimed.
    pub fn plan(&mut self, agent: AgentId, goal: Option<GoalId>, game: &dyn Game) -> Result<Decision, Error> {
        let mut decision = Decision::default();
        self.plan_into(agent, goal, game, &mut decision)?;
        Ok(decision)
    }

    /// Like [`plan`](Self::plan), reusing the memory of an earlier `decision`.
    pub fn plan_into(
        &mut self,
        agent: AgentId,
        goal: Option<GoalId>,
        game: &dyn Game,
        decision: &mut Decision,
    ) -> Result<(), Error> {
        let goal = self.check_question(agent, goal)?;
        let request = request_in_role(&self.world, agent, Request { only: goal, ..Request::default() });
        let mut actor = self.actor(agent, game);
        let (present, planner, tasks) = (actor.access.present(), actor.planner, actor.tasks);
        let mut steps = std::mem::take(&mut decision.plan.steps);
        steps.clear();
        *decision = match planner.choose(&present, tasks, request) {
            Some(Choice::New(summary, found)) => {
                let task = tasks.get(summary.task);
                steps.extend(planner.steps_with_parents(&present, tasks, &summary, found, None).map(
                    |(step, parent)| {
                        public_step(
                            task.way(present.model, step.operator),
                            (present.world, step.target),
                            step.cost,
                            parent,
                        )
                    },
                ));
                let goal = &present.model.goal_ways[task.goal_way];
                Decision { status: PlanStatus::Found, plan: public_plan(goal, &summary, present.world, steps) }
            }
            _ => Decision {
                status: explain::status_without_plan(&present, &planner.findings.verdicts),
                plan: Plan { steps, ..Plan::default() },
            },
        };
        Ok(())
    }

    pub(super) fn check_question(&self, agent: AgentId, goal: Option<GoalId>) -> Result<Option<GoalId>, Error> {
        self.agent(agent)?;
        goal.map(|goal| self.domain.check_goal(goal)).transpose()
    }

    /// The plan that the agent is running, with each step's status.
    pub fn current_plan(&self, agent: AgentId) -> Result<Option<Plan>, Error> {
        let (course, model) = (&self.agent(agent)?.course, &self.domain.model);
        Ok(course.pursuit.map(|pursuit| {
            let steps = course.steps.iter().map(|step| Step {
                status: step.status,
                ..public_step(step.way(model), (&self.world, step.target), step.cost, step.parent.map(usize::from))
            });
            let goal = &model.goal_ways[self.domain.tasks.get(pursuit.summary.task).goal_way];
            Plan {
                remaining_cost: number::to_f64(pursuit.remaining_cost),
                ..public_plan(goal, &pursuit.summary, &self.world, steps.collect())
            }
        }))
    }
}

#[inline(always)]
fn public_step(way: &Way, (world, target): (&World, Binding), cost: i64, parent: Option<usize>) -> Step {
    Step {
        action: way.action,
        option: way.aim.option,
        target: world.last_seen(target.object),
        with: world.further_targets(&way.aim, target),
        cost: number::to_f64(cost),
        parent,
        status: StepStatus::Pending,
    }
}

#[inline(always)]
fn public_plan(goal: &model::GoalWay, summary: &Summary, world: &World, steps: Vec<Step>) -> Plan {
    let (cost, score) = (number::to_f64(summary.cost), number::to_f64(summary.score));
    Plan {
        goal: goal.goal,
        option: goal.aim.option,
        target: world.last_seen(summary.target.object),
        with: world.further_targets(&goal.aim, summary.target),
        cost,
        score,
        remaining_cost: cost,
        optimal: summary.optimal,
        steps,
    }
}
