//! Regression through a plan: by how much each variable could differ, at some point, with the rest still working.
//!
//! It takes each variable on its own, so it only suggests changes. Running the changed plan decides.

use super::execution::Execution;
use crate::expr::Direction;
use crate::number::LIMIT;
use crate::plan::lower::{Amount, GroundCondition, GroundTask, GroundValues};

const ANY: i64 = 3 * LIMIT;

/// What to make of a formula, whose limits are not known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Doubt {
    /// Whatever it reads must get no worse.
    #[default]
    Forbids,
    Allows,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tolerance {
    /// By variable: how far it may fall and rise.
    limits: Vec<[i64; 2]>,
    limited: Vec<u32>,
    doubt: Doubt,
}

impl Tolerance {
    pub fn begin(&mut self, ground: &GroundTask, doubt: Doubt) {
        self.limited.drain(..).for_each(|variable| self.limits[variable as usize] = [ANY; 2]);
        self.limits.resize(self.limits.len().max(ground.variables.len()), [ANY; 2]);
        self.doubt = doubt;
    }

    #[inline]
    fn limit(&mut self, variable: u32, fall: i64, rise: i64) {
        let limits = &mut self.limits[variable as usize];
        self.limited.extend((*limits == [ANY; 2]).then_some(variable));
        *limits = [limits[0].min(fall), limits[1].min(rise)];
    }

    /// How many times the variable may change by as much as it does from `old` to `new`.
    #[inline]
    pub fn times(&self, ground: &GroundTask, variable: u32, old: i64, new: i64) -> i64 {
        match self.limits[variable as usize][usize::from(new > old)] {
            limit if limit >= ANY || old == new => i64::MAX,
            limit if ground.variables[variable as usize].is_number => limit / (new - old).abs(),
            _ => 0,
        }
    }

    /// A number will be so much higher than it was.
    pub fn shift(&mut self, variable: u32, by: i64) {
        for (limit, by) in self.limits[variable as usize].iter_mut().zip([by, -by]).filter(|(limit, _)| **limit < ANY) {
            *limit = limit.saturating_add(by).clamp(0, ANY);
        }
    }

    /// Those needs of so many runs of `action` that hold now must go on holding.
    pub fn require(&mut self, now: GroundValues<'_>, action: u32, runs: u32) {
        let ground = now.ground;
        let skipped = if self.doubt == Doubt::Allows { ground.action(action).assumed } else { 0 };
        for &need in &ground.needs[action][skipped..] {
            match ground.conditions[need as usize] {
                GroundCondition::Is { variable, value } if now.values[variable as usize] == value => {
                    self.limit(variable, 0, 0)
                }
                GroundCondition::AtLeast { resource, floor } if let slack @ 0.. = now.level(resource) - floor => {
                    let flow = ground.flows[action].iter().find(|flow| runs > 1 && flow.resource == resource);
                    let slack = slack
                        .saturating_add(flow.map_or(0, |flow| flow.gain.min(0).saturating_mul((runs - 1).into())))
                        .max(0);
                    for &(variable, factor) in &ground.resources[resource as usize] {
                        match factor {
                            1 => self.limit(variable, slack, ANY),
                            2.. => self.limit(variable, slack / factor, ANY),
                            _ => self.limit(variable, ANY, slack / -factor),
                        }
                    }
                }
                _ if self.doubt == Doubt::Allows || !now.holds(need) => {}
                GroundCondition::Holds { formula } => {
                    self.keep_from_changing(ground, Amount::Formula(formula), [true, false])
                }
                _ => ground.for_each_read(need, |variable| self.limit(variable, 0, 0)),
            }
        }
        self.keep_from_changing(ground, ground.action(action).cost, [false, true]);
    }

    /// Keeps an amount from falling, or rising.
    fn keep_from_changing(&mut self, ground: &GroundTask, amount: Amount, [falls, rises]: [bool; 2]) {
        let (Amount::Formula(formula), Doubt::Forbids) = (amount, self.doubt) else { return };
        for &(variable, direction) in &ground.formulas[formula as usize].reads {
            let [fall, rise] = if direction == Direction::Up { [falls, rises] } else { [rises, falls] }
                .map(|is_kept| if is_kept { 0 } else { ANY });
            self.limit(variable, fall, rise);
        }
    }

    /// Goes back over one leg of the execution, of which so many runs stay.
    pub fn regress(&mut self, ground: &GroundTask, execution: &mut Execution, leg: usize, runs: u32) {
        let leg = execution.legs[leg];
        let step = (leg.stop.action, 0, runs, leg.after_move);
        let travel = leg.travel.map(|(action, length)| (action, length, 1, leg.trail));
        for (action, length, runs, before) in [step].into_iter().chain(travel).filter(|(_, _, runs, _)| *runs > 0) {
            for effect in ground.effects[action].iter().rev() {
                let (at, def) = (effect.variable as usize, &ground.variables[effect.variable as usize]);
                self.keep_from_changing(ground, effect.amount, self.limits[at].map(|limit| limit < ANY));
                let may_be_clamped = self.doubt == Doubt::Allows && [def.min, def.max].contains(&execution.values[at]);
                if effect.sets || may_be_clamped {
                    let reads_itself = matches!(effect.amount, Amount::Formula(it) if ground.formulas[it as usize].reads.iter().any(|(read, _)| *read == effect.variable));
                    if !reads_itself || self.doubt == Doubt::Allows {
                        self.limits[at] = [ANY; 2];
                    }
                }
            }
            execution.seek(before);
            execution.spent += 8 + 4 * (ground.needs[action].len() + ground.effects[action].len()) as u64;
            self.require(GroundValues { ground, values: &execution.values, length }, action, runs);
        }
        execution.seek(leg.trail);
    }
}
