//! Finds which ground actions can help which conditions, and sets aside those that no plan can come to.

use super::ground_task::{Amount, Flow, GroundCondition, GroundEffect, GroundTask};
use super::jagged::Jagged;
use crate::expr::{Direction, Expr, Interval};
use crate::number::LIMIT;

/// Of a condition and an action that may make it true.
const MAX_PAIRS: usize = 400_000;

/// Buffers.
#[derive(Clone, Debug, Default)]
pub(super) struct Indexing {
    /// By variable: the resources with their factors, and the conditions that are neither floors nor `Is`.
    resources_of: Jagged<(u32, i64)>,
    readers: Jagged<u32>,
    /// By variable, the `Is` conditions in order of value; by resource, the floors.
    values_of: Jagged<(i64, u32)>,
    floors_of: Jagged<(i64, u32)>,
    sorted: Vec<(u32, (i64, u32))>,
    pairs: Vec<(u32, u32)>,
    flows: Vec<Flow>,
    adds: Vec<(u32, i64)>,
    shortfalls: Vec<i64>,
    exploration: Exploration,
}

/// Reachability with deletes relaxed.
#[derive(Clone, Debug, Default)]
pub(in crate::plan) struct Exploration {
    pub is_reached: Vec<bool>,
    /// By action: how many of its needs are not reached.
    pub unmet: Vec<u32>,
    open: Vec<u32>,
}

impl Exploration {
    /// From the conditions with no shortfall, and with nothing from the actions that add `barred`.
    pub fn explore(&mut self, ground: &GroundTask, shortfalls: &[i64], barred: Option<u32>) {
        self.unmet.clear();
        self.unmet.extend(ground.action_ids().map(|action| ground.needs[action].len() as u32));
        self.is_reached.clear();
        self.is_reached.extend(shortfalls.iter().map(|shortfall| *shortfall == 0));
        self.open.extend((0..shortfalls.len() as u32).filter(|condition| self.is_reached[*condition as usize]));
        while let Some(condition) = self.open.pop() {
            for &action in &ground.users[condition] {
                self.unmet[action as usize] -= 1;
                if self.unmet[action as usize] == 0 {
                    let adds = ground.adds[action].iter().map(|(added, _)| *added).filter(|it| Some(*it) != barred);
                    self.open.extend(adds.filter(|it| !std::mem::replace(&mut self.is_reached[*it as usize], true)));
                }
            }
        }
    }
}

impl Indexing {
    /// False if the index would be too large.
    pub fn index(&mut self, ground: &mut GroundTask, spent: &mut u64) -> bool {
        self.index_conditions(ground);
        ground.flows.clear();
        ground.adds.clear();
        for action in ground.action_ids() {
            self.find_flows(ground, action);
            self.find_adds(ground, action);
            ground.flows.push(self.flows.iter().copied());
            ground.adds.push(self.adds.iter().copied());
            if ground.adds.items().len() > MAX_PAIRS {
                return false;
            }
        }
        let GroundTask { users, needs, conditions, actions, .. } = ground;
        users.group(
            conditions.len(),
            (0..actions.len() as u32).flat_map(|it| needs[it].iter().map(move |need| (*need, it))),
        );
        ground.at(&ground.start).relaxed_shortfalls(&mut self.shortfalls);
        self.exploration.explore(ground, &self.shortfalls, None);
        ground
            .actions
            .iter_mut()
            .zip(&self.exploration.unmet)
            .for_each(|(action, unmet)| action.is_reachable = *unmet == 0);

        let GroundTask {
            users,
            achievers,
            watchers,
            producers,
            needs,
            adds,
            flows,
            conditions,
            resources,
            actions,
            ..
        } = ground;
        let open = || (0..actions.len() as u32).filter(|action| actions[*action as usize].is_reachable);
        users.group(conditions.len(), open().flat_map(|it| needs[it].iter().map(move |need| (*need, it))));
        achievers.group(conditions.len(), open().flat_map(|it| adds[it].iter().map(move |(added, _)| (*added, it))));
        let rarest = |action: u32| needs[action].iter().copied().min_by_key(|need| users[*need].len());
        watchers.group(conditions.len(), open().filter_map(|it| Some((rarest(it)?, it))));
        let gains = |action: u32| {
            flows[action].iter().filter(|flow| flow.gain > 0).map(move |flow| (flow.resource, (action, flow.gain)))
        };
        producers.group(resources.len(), open().flat_map(gains));
        *spent += 12 * ground.size() + 16 * ground.actions.len() as u64;
        true
    }

    fn index_conditions(&mut self, ground: &GroundTask) {
        let terms = ground
            .resources
            .iter()
            .zip(0..)
            .flat_map(|(terms, id)| terms.iter().map(move |(it, factor)| (*it, (id, *factor))));
        self.resources_of.group(ground.variables.len(), terms);
        let all = || ground.conditions.iter().zip(0..);
        self.sorted.clear();
        self.pairs.clear();
        for (condition, id) in all() {
            match *condition {
                GroundCondition::Is { variable, value } => self.sorted.push((variable, (value, id))),
                GroundCondition::AtLeast { .. } => {}
                _ => ground.for_each_read(id, |variable| self.pairs.push((variable, id))),
            }
        }
        self.sorted.sort_unstable();
        self.values_of.group(ground.variables.len(), self.sorted.iter().copied());
        self.readers.group(ground.variables.len(), self.pairs.iter().copied());
        let floors = all().filter_map(|(condition, id)| match *condition {
            GroundCondition::AtLeast { resource, floor } => Some((resource, (floor, id))),
            _ => None,
        });
        self.floors_of.group(ground.resources.len(), floors);
    }

    fn find_flows(&mut self, ground: &GroundTask, action: u32) {
        fn flow(flows: &mut Vec<Flow>, resource: u32) -> &mut Flow {
            match flows.iter().position(|flow| flow.resource == resource) {
                Some(at) => &mut flows[at],
                None => flows.push_mut(Flow { resource, floor: None, gain: 0 }),
            }
        }
        self.flows.clear();
        for need in &ground.needs[action] {
            if let GroundCondition::AtLeast { resource, floor } = ground.conditions[*need as usize] {
                let flow = flow(&mut self.flows, resource);
                flow.floor = flow.floor.max(Some(floor));
            }
        }
        for (at, effect) in ground.effects[action].iter().enumerate() {
            for &(resource, factor) in &self.resources_of[effect.variable] {
                let change = change_of(ground, action, at);
                let most = if factor > 0 { change.high } else { change.low };
                let flow = flow(&mut self.flows, resource);
                // A gain that has been cut down to the limit may be any size.
                if flow.gain < 4 * LIMIT {
                    flow.gain =
                        flow.gain.saturating_add(most.saturating_mul(factor).max(-LIMIT)).clamp(-LIMIT, 4 * LIMIT);
                }
            }
        }
    }

    fn find_adds(&mut self, ground: &GroundTask, action: u32) {
        self.adds.clear();
        let effects = &ground.effects[action];
        let value_after = |variable: u32| match effects.iter().rfind(|effect| effect.variable == variable) {
            Some(&GroundEffect { sets: true, amount: Amount::Constant(value), .. }) => Some(value),
            _ => None,
        };
        for flow in self.flows.iter().filter(|flow| flow.gain > 0) {
            let most = match ground.resources[flow.resource as usize][..] {
                [(variable, sign)] => {
                    let def = &ground.variables[variable as usize];
                    sign * value_after(variable).unwrap_or(if sign > 0 { def.max } else { def.min })
                }
                _ => i64::MAX,
            };
            let floors = self.floors_of[flow.resource].iter().filter(|(floor, _)| *floor <= most);
            self.adds.extend(floors.map(|(_, condition)| (*condition, flow.gain)));
        }
        for (at, effect) in effects.iter().enumerate() {
            let (values, after) = (&self.values_of[effect.variable], value_after(effect.variable));
            let possible = match after.map(|value| values.binary_search_by_key(&value, |(value, _)| *value)) {
                Some(found) => found.map_or(&[][..], |found| &values[found..=found]),
                None => values,
            };
            self.adds.extend(possible.iter().map(|(_, condition)| (*condition, 1)));
            let helps = |condition: &&u32| match ground.conditions[**condition as usize] {
                GroundCondition::IsNot { value, .. } => after != Some(value),
                GroundCondition::Holds { formula } => {
                    let (formula, def) =
                        (&ground.formulas[formula as usize], &ground.variables[effect.variable as usize]);
                    let change = if def.is_number { change_of(ground, action, at) } else { Interval::between(-1, 1) };
                    let moves = |direction| formula.reads.contains(&(effect.variable, direction));
                    let then = |leaf: &Expr| {
                        let value =
                            leaf.fact().filter(|_| !formula.reads_range).and_then(|it| value_after(it.index() as u32));
                        value.map_or_else(|| ground.declared(leaf), Interval::point)
                    };
                    let is_flag_undone = |direction| {
                        !def.is_number && def.max == 1 && after == Some((direction == Direction::Down).into())
                    };
                    [(Direction::Up, change.high > 0), (Direction::Down, change.low < 0)]
                        .into_iter()
                        .any(|(direction, may)| may && moves(direction) && !is_flag_undone(direction))
                        && formula.expr.bounds(&then).may_hold()
                }
                _ => false,
            };
            self.adds.extend(self.readers[effect.variable].iter().filter(helps).map(|condition| (*condition, 1)));
        }
        self.adds.sort_unstable();
        self.adds.dedup();
        // It is never the first to give what it needs.
        self.adds.retain(|(condition, _)| !ground.needs[action].contains(condition));
    }
}

/// By how much one of an action's effects can change a number. No number is taken to reach the limit of all numbers.
fn change_of(ground: &GroundTask, action: u32, at: usize) -> Interval {
    let effects = &ground.effects[action];
    let GroundEffect { variable, sets, amount } = effects[at];
    let (def, amount) = (&ground.variables[variable as usize], ground.bounds(amount));
    let (mut low, mut high) = (def.min, def.max);
    for need in ground.needs[action].iter().filter(|_| effects[..at].iter().all(|it| it.variable != variable)) {
        match ground.conditions[*need as usize] {
            GroundCondition::Is { variable: read, value } if read == variable => (low, high) = (value, value),
            GroundCondition::AtLeast { resource, floor } => match ground.resources[resource as usize][..] {
                [(read, 1)] if read == variable => low = low.max(floor),
                [(read, _)] if read == variable => high = high.min(-floor),
                _ => {}
            },
            _ => {}
        }
    }
    if sets {
        let new = amount.clamped(def.min, def.max);
        return Interval::between(new.low - high, new.high - low);
    }
    let clamped = |amount: i64, old: i64| {
        let least = if def.min == -LIMIT { -2 * LIMIT } else { def.min - old };
        amount.max(least).min(if def.max == LIMIT { 2 * LIMIT } else { def.max - old })
    };
    Interval::between(clamped(amount.low, high), clamped(amount.high, low))
}
