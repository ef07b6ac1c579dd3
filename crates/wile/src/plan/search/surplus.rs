//! Prunes the steps that only make more of something than all later steps could use.
//!
//! Demand is passed from the goal down through the recipes, counting every alternative in full. Where recipes form a
//! circle, or an amount is not known, there is no limit.

use crate::number::LIMIT;
use crate::plan::lower::{ActionKind, Amount, Flow, GroundCondition, GroundTask, GroundValues, Jagged};

const UNLIMITED: i64 = LIMIT;

#[derive(Clone, Debug, Default)]
pub(super) struct Surplus {
    /// The actions that have a limit, each after all that use what it makes.
    order: Vec<u32>,
    /// By action: how many more runs could be of use in the latest state. Then the same before any is known.
    useful_runs: Vec<i64>,
    at_first: Vec<i64>,
    /// By resource.
    needs_at_first: Vec<Need>,
    needs: Vec<Need>,
    unsettled_users: Vec<u32>,
    /// By variable: something other than a floor on it alone reads it; something other than a known sum writes it.
    is_opaque: Vec<bool>,
    is_changed_freely: Vec<bool>,
    settled: Vec<u32>,
    /// By action.
    unsettled_gains: Vec<u32>,
    /// By variable: the constants that it is set to.
    values_set: Jagged<i64>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Need {
    /// The most that must be left after a run, and what all runs spend.
    left: Option<i64>,
    spent: i64,
    /// The least and the most that a producer gives.
    gains: [i64; 2],
}

impl Need {
    fn add(&mut self, flow: &Flow, runs: i64) {
        if let Some(floor) = flow.floor.filter(|_| runs > 0) {
            let spends = (-flow.gain).max(0);
            self.left = self.left.max(Some(floor - spends));
            self.spent = self.spent.saturating_add(spends.saturating_mul(runs)).min(UNLIMITED);
        }
    }
}

impl Surplus {
    pub fn prepare(&mut self, ground: &GroundTask, is_on: bool) {
        self.order.clear();
        self.at_first.clear();
        self.at_first.extend(ground.actions.iter().map(|action| action.most_runs.map_or(UNLIMITED, i64::from)));
        self.useful_runs.clone_from(&self.at_first);
        if is_on && !ground.resources.is_empty() {
            self.find_opaque(ground);
            self.sort(ground);
        }
    }

    fn find_opaque(&mut self, ground: &GroundTask) {
        for flags in [&mut self.is_opaque, &mut self.is_changed_freely] {
            flags.clear();
            flags.resize(ground.variables.len(), false);
        }
        let in_sums = ground.resources.iter().filter(|terms| terms.len() > 1).flatten().map(|(variable, _)| *variable);
        let in_formulas = ground.formulas.iter().flat_map(|formula| &formula.reads).map(|(variable, _)| *variable);
        let ranges = (0..ground.variables.len() as u32)
            .filter(|at| ground.variables[*at as usize].is_range)
            .flat_map(|at| [at, at + 1]);
        in_sums.chain(in_formulas).chain(ranges).for_each(|variable| self.is_opaque[variable as usize] = true);
        for action in ground.action_ids() {
            for effect in &ground.effects[action] {
                let is_exact = |amount: i64| {
                    let mut flows = ground.flows[action]
                        .iter()
                        .filter(|flow| ground.resources[flow.resource as usize][0].0 == effect.variable);
                    flows.all(|flow| match ground.resources[flow.resource as usize][0].1 * amount {
                        // A loss that nothing guards would have to be made good unasked.
                        gain @ ..0 => flow.gain == gain && flow.floor.is_some(),
                        gain => flow.gain == gain,
                    })
                };
                self.is_changed_freely[effect.variable as usize] |=
                    effect.sets || !matches!(effect.amount, Amount::Constant(amount) if is_exact(amount));
            }
        }
    }

    /// Whether all that the action can be good for is counted here.
    fn is_counted(&self, ground: &GroundTask, action: u32) -> bool {
        let is_floor =
            |condition: u32| matches!(ground.conditions[condition as usize], GroundCondition::AtLeast { .. });
        let is_plain = |flow: &Flow| !self.is_changed_freely[ground.resources[flow.resource as usize][0].0 as usize];
        ground.action(action).kind == ActionKind::Step
            && ground.effects[action].iter().all(|effect| !self.is_opaque[effect.variable as usize])
            && ground.flows[action].iter().filter(|flow| flow.gain > 0).all(is_plain)
            && ground.adds[action]
                .iter()
                .all(|(condition, _)| is_floor(*condition) || self.is_for_good(ground, *condition))
    }

    /// Once it holds, it always does.
    fn is_for_good(&self, ground: &GroundTask, condition: u32) -> bool {
        let GroundCondition::Is { variable, value } = ground.conditions[condition as usize] else { return false };
        self.values_set[variable].iter().all(|set| *set == value)
    }

    /// Topologically. What is left over is in a circle, or feeds one, and has no limit.
    fn sort(&mut self, ground: &GroundTask) {
        let sets = ground
            .effects
            .items()
            .iter()
            .map(|it| (it.variable, if let Amount::Constant(value) = it.amount { value } else { i64::MIN }));
        self.values_set.group(ground.variables.len(), sets);
        self.unsettled_users.clear();
        self.unsettled_users.resize(ground.resources.len(), 0);
        self.unsettled_gains.clear();
        for action in ground.action_ids() {
            let is_counted = ground.action(action).is_reachable && self.is_counted(ground, action);
            let gains = ground.flows[action].iter().filter(|flow| flow.gain > 0).count() as u32;
            self.unsettled_gains.push(if is_counted { gains } else { u32::MAX });
            self.order.extend((is_counted && gains == 0).then_some(action));
            ground.flows[action]
                .iter()
                .filter(|flow| is_counted && flow.floor.is_some())
                .for_each(|flow| self.unsettled_users[flow.resource as usize] += 1);
        }
        self.settled.extend(
            (0..ground.resources.len() as u32).filter(|resource| self.unsettled_users[*resource as usize] == 0),
        );
        let mut next = 0;
        loop {
            if let Some(resource) = self.settled.pop() {
                for (producer, _) in &ground.producers[resource] {
                    self.unsettled_gains[*producer as usize] -= 1;
                    self.order.extend((self.unsettled_gains[*producer as usize] == 0).then_some(*producer));
                }
            } else if let Some(&action) = self.order.get(next) {
                next += 1;
                for flow in ground.flows[action].iter().filter(|flow| flow.floor.is_some()) {
                    self.unsettled_users[flow.resource as usize] -= 1;
                    self.settled.extend((self.unsettled_users[flow.resource as usize] == 0).then_some(flow.resource));
                }
            } else {
                break;
            }
        }
        self.needs_at_first.clear();
        self.needs_at_first.extend((0..ground.resources.len() as u32).map(|resource| {
            let gains = ground.producers[resource]
                .iter()
                .fold([LIMIT, 0], |[least, most], (_, gain)| [least.min(*gain), most.max(*gain)]);
            Need { gains, ..Need::default() }
        }));
        for action in
            ground.action_ids().filter(|it| self.unsettled_gains[*it as usize] > 0 && ground.action(*it).is_reachable)
        {
            ground.flows[action]
                .iter()
                .for_each(|flow| self.needs_at_first[flow.resource as usize].add(flow, self.at_first[action as usize]));
        }
    }

    /// Drops those of which no further run could be of use, and gives the operations that it took.
    pub fn prune(&mut self, now: GroundValues<'_>, shortfalls: &[i64], applicable: &mut Vec<u32>) -> u64 {
        let ground = now.ground;
        self.needs.clone_from(&self.needs_at_first);
        for &action in &self.order {
            let for_number = |flow: &Flow| {
                let (need, (variable, sign)) =
                    (self.needs[flow.resource as usize], ground.resources[flow.resource as usize][0]);
                let (level, def) = (now.level(flow.resource), &ground.variables[variable as usize]);
                let lacking = Some(need.left? + need.spent - level).filter(|lacking| *lacking > 0)?;
                let runs = (lacking - 1) / flow.gain + 1;
                let made = if need.gains == [flow.gain; 2] { runs * flow.gain } else { lacking + need.gains[1] };
                // Near the number's limit, part of a gain may be lost.
                Some(if level + made > if sign > 0 { def.max } else { -def.min } { UNLIMITED } else { runs })
            };
            let is_flag =
                |condition: u32| !matches!(ground.conditions[condition as usize], GroundCondition::AtLeast { .. });
            let for_flags = ground.adds[action]
                .iter()
                .any(|(condition, _)| is_flag(*condition) && shortfalls[*condition as usize] > 0);
            let runs = ground.flows[action]
                .iter()
                .filter(|flow| flow.gain > 0)
                .filter_map(for_number)
                .fold(for_flags.into(), i64::max);
            self.useful_runs[action as usize] = runs.min(self.at_first[action as usize]);
            ground.flows[action]
                .iter()
                .for_each(|flow| self.needs[flow.resource as usize].add(flow, self.useful_runs[action as usize]));
        }
        applicable.retain(|action| self.useful_runs[*action as usize] > 0);
        10 * self.order.len() as u64
    }
}
