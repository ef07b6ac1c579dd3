//! Prices the rest of a recorded plan, for recordings that do not hold its remaining costs.

use super::rebinding::binding_of;
use crate::ids::Binding;
use crate::model::Aim;
use crate::plan::{PlanStep, PlanToReplay, Replay, UnderWay};
use crate::{AgentId, Game, PlanRecord, Runtime, StepRecord, StepStatus, number};

/// What each step of a running plan has left to cost in this world. `None` if the plan does not work there.
pub fn remaining_costs(runtime: &Runtime, agent: AgentId, game: &dyn Game, plan: &PlanRecord) -> Option<Vec<f64>> {
    let (domain, model) = (runtime.domain(), &*runtime.domain().model);
    let current =
        plan.steps.iter().position(|step| matches!(step.status, StepStatus::Pending | StepStatus::Running))?;
    let goal = domain.goal(plan.goal.as_ref()?).ok()?;
    let mut tasks = domain.tasks.of(model, runtime.type_of(agent).ok()?, goal).map(|task| domain.tasks.get(task));
    runtime.look_as(agent, game, |present| {
        let fits = |aim: &Aim, option: &Option<String>, target: Binding| {
            aim.option.map(|option| domain.option_name(option)) == option.as_deref()
                && present.is_still_aimed_at(aim, target)
        };
        let (task, target) = tasks.find_map(|task| {
            let aim = &model.goal_ways[task.goal_way].aim;
            let target = binding_of(runtime, present, aim, plan.target.as_deref(), &plan.with)?;
            fits(aim, &plan.option, target).then_some((task, target))
        })?;
        let planned = |step: &StepRecord| {
            task.operator_ids().find_map(|operator| {
                let way =
                    Some(task.way(model, operator)).filter(|way| domain.action_name(way.action) == step.action)?;
                let target = binding_of(runtime, present, &way.aim, step.target.as_deref(), &step.with)?;
                fits(&way.aim, &step.option, if way.moves { Binding::NONE } else { target }).then_some(PlanStep {
                    operator,
                    target,
                    cost: 0,
                })
            })
        };
        let steps = plan.steps[current..].iter().map(planned).collect::<Option<Vec<_>>>()?;
        let is_under_way = plan.steps[current].status == StepStatus::Running;
        let under_way = is_under_way.then_some(UnderWay { share_left: number::ONE, without: 0 });
        let mut replay = Replay::default();
        replay.check(present, &PlanToReplay { under_way, ..PlanToReplay::new(task, target, &steps) }).ok()?;
        Some(std::iter::repeat_n(0.0, current).chain(replay.costs.into_iter().map(number::to_f64)).collect())
    })
}
