//! The constraints that every plan puts on how often each action runs.

use rustc_hash::FxHashMap;

use super::counted_landmarks::CountedLandmarks;
use crate::ids::FactId;
use crate::number::{LIMIT, to_f64};
use crate::plan::lower::{ActionKind, Amount, Exploration, GroundCondition, GroundEffect, GroundTask, Sum};

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub least: f64,
    /// The fact that it balances, and whether it is the room under a ceiling.
    pub of: Option<(FactId, bool)>,
    pub is_renewable: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct CountingRows {
    pub rows: Vec<Row>,
    /// Row, column and factor. The first columns are the actions.
    pub entries: Vec<(u32, u32, f64)>,
    pub columns: u32,
    /// By action and variable: the column for the sum of what it reads there. The next is its negative, if need be.
    passed: FxHashMap<(u32, u32), u32>,
    /// By resource: the least that it can be left at.
    lowest: Vec<i64>,
    exploration: Exploration,
}

impl CountingRows {
    fn add_row(&mut self, least: f64, entries: impl Iterator<Item = u32>) {
        self.entries.extend(entries.map(|action| (self.rows.len() as u32, action, 1.0)));
        self.rows.push(Row { least, of: None, is_renewable: true });
    }

    /// A row for each resource, for each value that an action uses up, and for ending the plan.
    pub fn add_balances(&mut self, ground: &GroundTask, goal: Option<u32>) {
        self.rows.clear();
        self.entries.clear();
        self.passed.clear();
        self.columns = ground.actions.len() as u32;
        let now = ground.at(&ground.start);
        self.lowest.clear();
        self.lowest.extend((0..ground.resources.len() as u32).map(|resource| now.level(resource)));
        let open = || ground.action_ids().filter(|action| ground.action(*action).is_reachable);
        for action in open().filter(|action| ground.action(*action).kind != ActionKind::Goal) {
            for flow in &ground.flows[action] {
                if self.add_transfer(ground, action, flow.resource).is_none()
                    && (flow.gain > 0 || flow.left().is_some())
                {
                    self.entries.push((flow.resource, action, to_f64(flow.gain)));
                    self.lowest[flow.resource as usize] =
                        self.lowest[flow.resource as usize].min(flow.left().unwrap_or(i64::MAX));
                }
            }
        }
        for (terms, resource) in ground.resources.iter().zip(0..) {
            let (variable, sign) = terms[0];
            let of = ground.variables[variable as usize].fact.map(|fact| (fact, sign < 0));
            let least = to_f64(self.lowest[resource as usize] - now.level(resource));
            self.rows.push(Row { least, of, is_renewable: !ground.producers[resource].is_empty() });
        }
        let goals = || {
            goal.as_ref()
                .map_or(&ground.goals[..], std::slice::from_ref)
                .iter()
                .flat_map(|it| &ground.achievers[*it])
                .copied()
        };
        for action in goals() {
            for flow in &ground.flows[action] {
                let over = flow.floor.map(|floor| floor - self.lowest[flow.resource as usize]).filter(|over| *over > 0);
                self.entries.extend(over.map(|over| (flow.resource, action, -to_f64(over))));
            }
        }
        self.add_row(1.0, goals());
        (0..ground.conditions.len() as u32).for_each(|condition| self.add_value_row(ground, condition));
        // A row that can gain without limit says nothing, and would spoil the arithmetic.
        for &(row, _, factor) in &self.entries {
            if factor.abs().max(self.rows[row as usize].least.abs()) > to_f64(LIMIT / 4) {
                self.rows[row as usize].least = f64::NEG_INFINITY;
            }
        }
    }

    /// Each time that the variable leaves the value, it must have had it.
    fn add_value_row(&mut self, ground: &GroundTask, condition: u32) {
        let GroundCondition::Is { variable, value } = ground.conditions[condition as usize] else { return };
        let Some(fact) = ground.variables[variable as usize].fact else { return };
        let uses_up =
            |action: &&u32| ground.uses_up(**action, condition) || ground.action(**action).kind == ActionKind::Goal;
        let (row, before) = (self.rows.len() as u32, self.entries.len());
        self.entries.extend(ground.users[condition].iter().filter(uses_up).map(|action| (row, *action, -1.0)));
        if self.entries.len() > before {
            let achievers = &ground.achievers[condition];
            self.add_row(-f64::from(ground.start[variable as usize] == value), achievers.iter().copied());
            self.rows[row as usize] =
                Row { of: Some((fact, false)), is_renewable: !achievers.is_empty(), ..self.rows[row as usize] };
        }
    }

    /// For an action that passes an amount on, as in `stored += carried` and `carried = 0`: its exact change to a resource.
    fn add_transfer(&mut self, ground: &GroundTask, action: u32, resource: u32) -> Option<()> {
        let ([(variable, sign)], effects) = (&ground.resources[resource as usize][..], &ground.effects[action]) else {
            return None;
        };
        let at = effects.iter().position(|effect| effect.variable == *variable)?;
        let is_written =
            |effects: &[GroundEffect], variable: u32| effects.iter().any(|effect| effect.variable == variable);
        let is_passed = |effect: &GroundEffect| matches!(effect.amount, Amount::Formula(it) if ground.formulas[it as usize].reads.iter().any(|(read, _)| read == variable));
        let (effect, mut change) = (&effects[at], Sum::default());
        let lowest = match effect.amount {
            _ if is_written(&effects[at + 1..], *variable) => return None,
            Amount::Constant(value) if effect.sets && effects[..at].iter().any(is_passed) => {
                change = Sum { terms: [(*variable, -1)].into_iter().collect(), constant: value };
                sign * value
            }
            Amount::Formula(formula) if !effect.sets && !ground.formulas[formula as usize].reads_range => {
                change.add(&ground.variables, &ground.formulas[formula as usize].expr, 1)?;
                let bounds = ground.bounds(effect.amount);
                // A loss would not be certain, as the number may be clamped.
                let least = if *sign > 0 { bounds.low } else { -bounds.high };
                let reads_own = change.terms.iter().any(|(read, _)| is_written(&effects[..at], *read));
                let is_stock = |(read, factor): &(u32, i64)| sign * factor > 0 && never_negative(ground, *read);
                let never_loses = least >= 0 || sign * change.constant >= 0 && change.terms.iter().all(is_stock);
                (!reads_own && never_loses).then_some(i64::MAX)?
            }
            _ => return None,
        };
        self.lowest[resource as usize] = self.lowest[resource as usize].min(lowest);
        self.entries.push((resource, action, to_f64(sign * change.constant)));
        for (read, factor) in change.terms {
            let column = *self.passed.entry((action, read)).or_insert_with(|| {
                self.columns += 2;
                self.columns - 2
            });
            self.entries.push((resource, column, (sign * factor) as f64));
            self.entries.extend((!never_negative(ground, read)).then_some((
                resource,
                column + 1,
                (-sign * factor) as f64,
            )));
        }
        Some(())
    }

    pub fn add_landmarks(&mut self, counted: &CountedLandmarks) {
        for landmark in counted.landmarks.iter().skip(1) {
            self.add_row(landmark.runs as f64, counted.sets.actions[landmark.set].iter().copied());
        }
    }

    /// An action that runs at most once, and is out of reach without a condition, needs that to be achieved first.
    ///
    /// `goal` counts as run. For the others, only achievers that spend something are worth a row.
    pub fn add_first_achievers(&mut self, ground: &GroundTask, shortfalls: &[i64], condition: u32, goal: u32) {
        let mut exploration = std::mem::take(&mut self.exploration);
        exploration.explore(ground, shortfalls, Some(condition));
        let is_first = |action: &u32| exploration.unmet[*action as usize] == 0;
        let first = || ground.achievers[condition].iter().copied().filter(is_first);
        if !exploration.is_reached[goal as usize] {
            self.add_row(1.0, first());
        } else if first().any(|action| ground.flows[action].iter().any(|flow| flow.left().is_some())) {
            let is_once =
                |action: &u32| ground.action(*action).most_runs == Some(1) && ground.action(*action).is_reachable;
            let gains = |action: &u32| ground.flows[*action].iter().any(|flow| flow.gain > 0);
            for action in ground.action_ids().filter(is_once).filter(gains).filter(|action| !is_first(action)) {
                let row = self.rows.len() as u32;
                match ground.conditions[condition as usize] {
                    GroundCondition::AtLeast { resource, .. } => {
                        let shortfall = shortfalls[condition as usize];
                        let share = |(producer, gain): &(u32, i64)| {
                            (row, *producer, shortfall.min(*gain) as f64 / shortfall as f64)
                        };
                        self.entries.extend(ground.producers[resource].iter().map(share));
                        self.add_row(0.0, [].into_iter());
                    }
                    _ => self.add_row(0.0, first()),
                }
                self.entries.push((row, action, -1.0));
            }
        }
        self.exploration = exploration;
    }
}

/// Stocks are seldom given a `min`, yet seldom can fall below zero.
fn never_negative(ground: &GroundTask, variable: u32) -> bool {
    let stays = |action: u32| {
        let mut effects = ground.effects[action].iter().filter(|effect| effect.variable == variable);
        let is_guarded = |resource: u32| ground.resources[resource as usize][..] == [(variable, 1)];
        let is_covered = || {
            ground.flows[action]
                .iter()
                .any(|flow| is_guarded(flow.resource) && flow.left().is_some_and(|left| left >= 0))
        };
        match (effects.next(), effects.next()) {
            (Some(effect), None) => {
                ground.bounds(effect.amount).low >= 0
                    || matches!(effect.amount, Amount::Constant(_)) && !effect.sets && is_covered()
            }
            (first, _) => first.is_none(),
        }
    };
    ground.variables[variable as usize].min >= 0
        || ground.start[variable as usize] >= 0 && ground.action_ids().all(stays)
}
