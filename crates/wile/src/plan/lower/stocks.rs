//! Works out what follows from the things that nothing gives back.

use super::ground_task::{ActionKind, Amount, GroundTask};
use crate::plan::step::MAX_STEPS;

/// Of a chain of values that are each used up in turn, so many links are followed.
const MAX_LINKS: usize = 3;

/// Buffers, by resource.
#[derive(Clone, Debug, Default)]
pub(super) struct Stocks {
    goal_floors: Vec<Option<i64>>,
    spenders: Vec<u32>,
}

impl Stocks {
    pub fn analyze(&mut self, ground: &mut GroundTask) {
        self.imply_floors(ground);
        self.find_scarcity(ground);
        (0..MAX_LINKS).for_each(|_| limit_runs(ground));
    }

    /// What the goal wants left of such a stock, every step must leave: `suspicion += 20` under `suspicion <= 40`.
    fn imply_floors(&mut self, ground: &mut GroundTask) {
        let endings = || ground.action_ids().rev().take_while(|action| ground.action(*action).kind == ActionKind::Goal);
        self.goal_floors.clear();
        self.goal_floors.resize(ground.resources.len(), None);
        for flow in endings()
            .take(1)
            .flat_map(|action| &ground.flows[action])
            .filter(|it| ground.producers[it.resource].is_empty())
        {
            let floor_of = |action: u32| ground.flows[action].iter().find(|it| it.resource == flow.resource)?.floor;
            self.goal_floors[flow.resource as usize] = endings().map(floor_of).min().flatten();
        }
        for action in ground.action_ids() {
            for flow in ground.flows.list_mut(action) {
                let (Some(floor), [(variable, sign)]) =
                    (self.goal_floors[flow.resource as usize], &ground.resources[flow.resource as usize][..])
                else {
                    continue;
                };
                let mut effects = ground.effects[action].iter().filter(|effect| effect.variable == *variable);
                // The floor is above the number's limit, so a run that the limit would soften is in no plan.
                if let (Some(effect), None) = (effects.next(), effects.next())
                    && let (false, Amount::Constant(amount)) = (effect.sets, effect.amount)
                    && sign * amount < 0
                {
                    (flow.gain, flow.floor) = (sign * amount, flow.floor.max(Some(floor - sign * amount)));
                }
            }
        }
    }

    fn find_scarcity(&mut self, ground: &mut GroundTask) {
        let spending = |ground: &GroundTask, action: u32| {
            ground.action(action).is_reachable && ground.action(action).cases.start == action
        };
        self.spenders.clear();
        self.spenders.resize(ground.resources.len(), 0);
        for flow in
            ground.action_ids().filter(|action| spending(ground, *action)).flat_map(|action| &ground.flows[action])
        {
            self.spenders[flow.resource as usize] += u32::from(flow.left().is_some());
        }
        for action in ground.action_ids() {
            let is_scarce =
                |resource: u32| ground.producers[resource].is_empty() && self.spenders[resource as usize] > 1;
            let shares = ground.flows[action].iter().filter(|flow| is_scarce(flow.resource)).filter_map(|flow| {
                let spare = ground.at(&ground.start).level(flow.resource) - flow.left()?;
                Some(-flow.gain as f64 / spare.max(-flow.gain) as f64)
            });
            ground.actions[action as usize].scarcity = shares.sum();
        }
    }
}

fn limit_runs(ground: &mut GroundTask) {
    for action in ground.action_ids() {
        let supply = |need: &u32| {
            let mut runs = ground.achievers[*need].iter().map(|achiever| ground.action(*achiever).most_runs);
            runs.try_fold(u32::from(ground.at(&ground.start).holds(*need)), |sum, runs| {
                Some((sum + runs?).min(MAX_STEPS))
            })
        };
        let of_needs =
            ground.needs[action].iter().filter(|need| ground.uses_up(action, **need)).filter_map(supply).min();
        ground.actions[action as usize].most_runs = if ground.action(action).kind == ActionKind::Goal {
            Some(1)
        } else {
            of_needs.filter(|runs| *runs < MAX_STEPS)
        };
    }
}
