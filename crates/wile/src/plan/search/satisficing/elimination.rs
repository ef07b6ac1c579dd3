//! Takes out of a plan what it can do without.

use super::execution::{Execution, Setting, Stop};
use super::tolerance::{Doubt, Tolerance};
use crate::number::LIMIT;
use crate::plan::lower::{ActionKind, Amount, GroundTask};

/// Longer stretches are not looked for, which keeps the work linear in a very long plan.
const MAX_STRETCH: usize = 256;
/// Of those that look as if they could be cut, so many are tried in one round.
const MAX_TRIES: usize = 128;

#[derive(Clone, Debug, Default)]
pub(super) struct Elimination {
    tolerance: Tolerance,
    changed: Vec<Stop>,
    stretches: Vec<(usize, usize)>,
    /// By variable: its value at the start of the stretch would not be tolerated at the end.
    is_violated: Vec<bool>,
}

/// What polishing a plan does next.
#[derive(Clone, Copy, Debug)]
pub(super) enum Polish {
    DropBefore(usize),
    FindStretches,
    Cut(usize),
}

impl Polish {
    pub const FIRST: Polish = Polish::DropBefore(usize::MAX);
}

/// Makes one stop of neighbours that do the same.
pub(super) fn join(stops: &mut Vec<Stop>) {
    stops.iter_mut().for_each(|stop| stop.is_pinned = false);
    stops.dedup_by(|next, stop| {
        let is_same = stop.action == next.action;
        stop.runs += if is_same { next.runs } else { 0 };
        is_same
    });
}

fn is_step(ground: &GroundTask, stop: &Stop) -> bool {
    ground.action(stop.action).kind == ActionKind::Step
}

impl Elimination {
    /// Keeps `self.changed` if it works and costs less.
    fn try_changed(
        &mut self,
        setting: &mut Setting<'_, '_, '_, '_>,
        execution: &mut Execution,
        stops: &mut Vec<Stop>,
        cost: &mut i64,
    ) -> bool {
        let Some(less) = execution.run(setting, &mut self.changed).ok().filter(|new| new < cost) else { return false };
        *cost = less;
        std::mem::swap(stops, &mut self.changed);
        true
    }

    /// In one pass, drops the runs that give only what nothing later needs. `execution` must have just run `stops`.
    pub fn trim(
        &mut self,
        setting: &mut Setting<'_, '_, '_, '_>,
        execution: &mut Execution,
        stops: &mut Vec<Stop>,
        cost: &mut i64,
    ) {
        let ground = setting.ground;
        self.tolerance.begin(ground, Doubt::Forbids);
        self.changed.clone_from(stops);
        for (at, stop) in stops.iter().enumerate().rev() {
            let cut = if is_step(ground, stop) && stop.runs > 0 { self.spare_runs(ground, execution, at) } else { 0 };
            self.tolerance.regress(ground, execution, at, stop.runs - cut);
            match stop.runs - cut {
                0 if cut > 0 => drop(self.changed.remove(at)),
                runs => self.changed[at].runs = runs,
            }
        }
        if self.changed != *stops {
            self.try_changed(setting, execution, stops, cost);
        }
    }

    /// How many runs of a leg can go, with the tolerance brought up to date. The execution must stand just after it.
    fn spare_runs(&mut self, ground: &GroundTask, execution: &mut Execution, at: usize) -> u32 {
        let (leg, values) = (&execution.legs[at], &execution.values);
        let written = &execution.trail
            [leg.after_move..execution.legs.get(at + 1).map_or(execution.trail.len(), |next| next.trail)];
        let (effects, runs) = (&ground.effects[leg.stop.action], leg.stop.runs);
        let before = |variable: u32| {
            written.iter().find(|(it, _)| *it == variable).map_or(values[variable as usize], |(_, old)| *old)
        };
        // What a variable would be after fewer runs.
        let after = |runs: u32| {
            effects.iter().map(move |effect| {
                let (def, old) = (&ground.variables[effect.variable as usize], before(effect.variable));
                let value = match effect.amount {
                    _ if runs == 0 => old,
                    Amount::Constant(amount) if !effect.sets => {
                        (old + amount.saturating_mul(runs.into()).clamp(-2 * LIMIT, 2 * LIMIT)).clamp(def.min, def.max)
                    }
                    _ => values[effect.variable as usize],
                };
                (effect.variable, values[effect.variable as usize], value)
            })
        };
        let is_enough =
            |runs: u32| after(runs).all(|(variable, old, new)| self.tolerance.times(ground, variable, old, new) > 0);
        let mut kept = if is_enough(0) { 0 } else { runs };
        while kept > 1 && ground.action(leg.stop.action).is_linear && is_enough(kept - 1) {
            kept -= 1;
        }
        let is_number =
            |(variable, ..): &(u32, i64, i64)| kept < runs && ground.variables[*variable as usize].is_number;
        after(kept).filter(is_number).for_each(|(variable, old, new)| self.tolerance.shift(variable, new - old));
        execution.spent += 8 * effects.len() as u64 * u64::from(1 + (runs - kept).min(runs - 1));
        runs - kept
    }

    /// One small step of cutting steps with all that depends on them, and then stretches. `None` once none can be.
    pub fn polish(
        &mut self,
        setting: &mut Setting<'_, '_, '_, '_>,
        execution: &mut Execution,
        (stops, cost): (&mut Vec<Stop>, &mut i64),
        next: Polish,
    ) -> Option<Polish> {
        match next {
            Polish::DropBefore(0) => {
                let once = |stop: &Stop| {
                    std::iter::repeat_n(Stop { runs: stop.runs.min(1), ..*stop }, stop.runs.max(1) as usize)
                };
                self.changed.clear();
                self.changed.extend(stops.iter().flat_map(once));
                std::mem::swap(stops, &mut self.changed);
                return Some(Polish::FindStretches);
            }
            Polish::DropBefore(end) => {
                let at = end.min(stops.len()).min(MAX_STRETCH).saturating_sub(1);
                if stops.get(at).is_some_and(|stop| is_step(setting.ground, stop)) {
                    self.drop_with_dependents(setting, execution, stops, at, cost);
                }
                return Some(Polish::DropBefore(at));
            }
            Polish::FindStretches if execution.run(setting, stops).is_ok() => {
                self.find_stretches(setting.ground, execution);
                return Some(Polish::Cut(0));
            }
            Polish::Cut(at) if let Some(&(first, end)) = self.stretches.get(at) => {
                self.changed.clear();
                self.changed.extend(stops[..first].iter().chain(&stops[end..]));
                let has_cut = self.try_changed(setting, execution, stops, cost)
                    || self.try_going_ahead(setting, execution, stops, (first, end), cost);
                return Some(if has_cut { Polish::FindStretches } else { Polish::Cut(at + 1) });
            }
            _ => join(stops),
        }
        None
    }

    /// Cuts a stretch but keeps its move, for the next step with a place. Those with none then come between.
    fn try_going_ahead(
        &mut self,
        setting: &mut Setting<'_, '_, '_, '_>,
        execution: &mut Execution,
        stops: &mut Vec<Stop>,
        (first, end): (usize, usize),
        cost: &mut i64,
    ) -> bool {
        let next = stops[end..].iter().find(|stop| setting.ground.action(stop.action).reach.is_some());
        let Some(&next) = next.filter(|_| !setting.lifted.task.fuses_moves) else { return false };
        self.changed.insert(first, Stop { runs: 0, mover: stops[first].mover, ..next });
        self.try_changed(setting, execution, stops, cost)
    }

    /// Action elimination.
    fn drop_with_dependents(
        &mut self,
        setting: &mut Setting<'_, '_, '_, '_>,
        execution: &mut Execution,
        stops: &mut Vec<Stop>,
        at: usize,
        cost: &mut i64,
    ) {
        self.changed.clone_from(stops);
        self.changed.remove(at);
        while let Err((at, blocked)) = execution.run(setting, &mut self.changed) {
            match blocked.runs_made {
                _ if !is_step(setting.ground, &self.changed[at]) => return,
                0 => drop(self.changed.remove(at)),
                runs => self.changed[at].runs = runs,
            }
        }
        self.try_changed(setting, execution, stops, cost);
    }

    /// Those whose net change the rest of the plan seems to do without, shortest first.
    fn find_stretches(&mut self, ground: &GroundTask, execution: &mut Execution) {
        self.tolerance.begin(ground, Doubt::Allows);
        self.stretches.clear();
        self.is_violated.clear();
        self.is_violated.resize(ground.variables.len(), false);
        for end in (1..execution.legs.len()).rev() {
            self.tolerance.regress(ground, execution, end, execution.legs[end].stop.runs);
            let (Execution { legs, trail, values, .. }, mut violations) = (&*execution, 0);
            let earliest = end.saturating_sub(MAX_STRETCH);
            for first in (earliest..end).rev() {
                for &(variable, old) in trail[legs[first].trail..legs[first + 1].trail].iter().rev() {
                    let is_violated = self.tolerance.times(ground, variable, values[variable as usize], old) == 0;
                    violations += i32::from(is_violated)
                        - i32::from(std::mem::replace(&mut self.is_violated[variable as usize], is_violated));
                }
                self.stretches.extend((violations == 0).then_some((first, end)));
            }
            let passed = &trail[legs[earliest].trail..legs[end].trail];
            passed.iter().for_each(|(variable, _)| self.is_violated[*variable as usize] = false);
            execution.spent += 3 * passed.len() as u64;
        }
        self.stretches.sort_unstable_by_key(|(first, end)| (end - first, *first));
        self.stretches.truncate(MAX_TRIES);
    }
}
