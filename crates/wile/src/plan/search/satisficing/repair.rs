//! Plan repair by cheapest insertion.
//!
//! The first unmet need of a plan gets an achiever, at the place in the plan where that adds least and breaks nothing.
//! If there is no such place, it gets the one with the best h-add, just before it, whose own needs are then repaired.

use smallvec::SmallVec;

use super::execution::{Blocked, Execution, Setting, Stop, UndoLog, run_action};
use super::random::SplitMix;
use super::tolerance::{Doubt, Tolerance};
use crate::geometry::Point;
use crate::number::LIMIT;
use crate::plan::heuristic::RelaxedPlan;
use crate::plan::lower::{ActionKind, FINISHED, GroundCondition, GroundTask, GroundValues};
use crate::plan::step::MAX_STEPS;

/// Of an unmet need's achievers, only so many near ones are tried at each place.
const MAX_OFFERS: usize = 8;

/// How one round of repairs departs from the greedy choice.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Temper {
    /// Prices are raised at random by up to this share.
    pub noise: f64,
    /// Of the stops that cannot be made, one in so many is dropped and not repaired. Zero is none.
    pub drops_one_in: usize,
    /// An action to use only if no other will do.
    pub shunned: Option<u32>,
    /// Where to look for achievers, if not near the stop that needs one.
    pub focus: Option<Point>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct PlanRepair {
    pub temper: Temper,
    pub random: SplitMix,
    pub relaxed: RelaxedPlan,
    pub tolerance: Tolerance,
    offers: Vec<AchieverOffer>,
    trial: UndoLog,
    /// The first place from which a change would last until the flaw.
    earliest: usize,
}

#[derive(Clone, Copy, Debug)]
struct AchieverOffer {
    action: u32,
    /// What its price is multiplied by.
    bias: f64,
    /// The least detour at which it has fitted; at zero it is done with. Before the sweep, its rank.
    detour: i64,
}

#[derive(Clone, Copy, Debug)]
struct Insertion {
    /// For all of the shortfall.
    price: f64,
    at: usize,
    stop: Stop,
}

struct PlanFlaw {
    condition: u32,
    length: i64,
    /// What the stop's later runs spend of it.
    extra: i64,
    shortfall: i64,
    /// The variables that it reads, with their values.
    reads: SmallVec<[(u32, i64); 4]>,
}

impl PlanFlaw {
    fn shortfall(&self, ground: &GroundTask, values: &[i64]) -> i64 {
        let now = GroundValues { ground, values, length: self.length };
        match ground.conditions[self.condition as usize] {
            GroundCondition::AtLeast { resource, floor } => (floor + self.extra - now.level(resource)).max(0),
            _ => now.shortfall(self.condition),
        }
    }

    /// By how much it would be less, had the trial's changes come before it.
    fn gain(&self, ground: &GroundTask, values: &mut [i64], trial: &UndoLog) -> i64 {
        let mut then = self.reads.clone();
        for (variable, value) in &mut then {
            let (def, new) = (&ground.variables[*variable as usize], values[*variable as usize]);
            if let Some((_, old)) = trial.iter().find(|(written, _)| written == variable) {
                *value = if def.is_number { (*value + (new - old)).clamp(def.min, def.max) } else { new };
            }
        }
        let mut swap = |values: &mut [i64]| {
            then.iter_mut().for_each(|(at, value)| std::mem::swap(&mut values[*at as usize], value))
        };
        swap(values);
        let left = self.shortfall(ground, values);
        swap(values);
        self.shortfall - left
    }
}

impl PlanRepair {
    /// Changes `stops` where they are blocked. `None` if nothing can be done.
    pub fn mend(
        &mut self,
        setting: &Setting<'_, '_, '_, '_>,
        execution: &mut Execution,
        stops: &mut Vec<Stop>,
        (at, blocked): (usize, Blocked),
    ) -> Option<()> {
        let (ground, stop) = (setting.ground, stops[at]);
        if blocked.runs_made > 0 {
            stops[at].runs = blocked.runs_made;
            stops.insert(at + 1, Stop { runs: stop.runs - blocked.runs_made, ..stop });
            return Some(());
        }
        let is_needed = ground.action(stop.action).kind == ActionKind::Goal;
        let is_dropped = !is_needed
            && !stop.is_pinned
            && self.temper.drops_one_in > 0
            && self.random.one_in(self.temper.drops_one_in);
        let flaw =
            blocked.action.filter(|_| !is_dropped).and_then(|action| self.find_flaw(ground, execution, stop, action));
        match flaw.and_then(|(flaw, action)| self.best_insertion(ground, execution, stops, (at, action), &flaw)) {
            Some(Insertion { at, stop, .. }) => stops.insert(at, stop),
            None if is_needed => return None,
            None => drop(stops.remove(at)),
        }
        Some(())
    }

    /// One unmet need, and the action that has it.
    fn find_flaw(
        &mut self,
        ground: &GroundTask,
        execution: &Execution,
        stop: Stop,
        (action, length): (u32, i64),
    ) -> Option<(PlanFlaw, u32)> {
        let now = GroundValues { ground, values: &execution.values, length };
        let is_the_case =
            |case: &u32| ground.needs[*case][..ground.action(*case).assumed].iter().all(|need| now.holds(*need));
        let action =
            ground.action(action).cases.clone().filter(|_| !stop.is_pinned).find(is_the_case).unwrap_or(action);
        let unmet = || ground.needs[action].iter().copied().filter(|need| !now.holds(*need));
        let condition = unmet().nth(self.random.below(unmet().count()))?;
        let is_its_flow = |resource: u32| matches!(ground.conditions[condition as usize], GroundCondition::AtLeast { resource: it, .. } if it == resource);
        let spends =
            ground.flows[action].iter().find(|flow| is_its_flow(flow.resource)).map_or(0, |flow| (-flow.gain).max(0));
        let later_runs = if ground.action(action).kind == ActionKind::Move { 0 } else { stop.runs.saturating_sub(1) };
        let extra = spends.saturating_mul(later_runs.into()).min(LIMIT);
        let mut flaw = PlanFlaw { condition, length, extra, shortfall: 0, reads: SmallVec::new() };
        ground.for_each_read(condition, |variable| flaw.reads.push((variable, now.values[variable as usize])));
        flaw.reads.sort_unstable();
        flaw.reads.dedup();
        flaw.shortfall = flaw.shortfall(ground, now.values);
        Some((flaw, action))
    }

    fn best_insertion(
        &mut self,
        ground: &GroundTask,
        execution: &mut Execution,
        stops: &[Stop],
        (at, action): (usize, u32),
        flaw: &PlanFlaw,
    ) -> Option<Insertion> {
        let root = ground.action(stops.last()?.action).root;
        self.gather_offers(ground, execution, root, flaw.condition);
        self.offers.first()?;
        let end = execution.trail.len();
        self.tolerance.begin(ground, Doubt::Forbids);
        self.tolerance.require(GroundValues { ground, values: &execution.values, length: flaw.length }, action, 1);
        let fitting = self.best_that_fits(ground, execution, stops, at, flaw);
        let operator = |action: u32| ground.action(action).operator;
        let chosen = fitting.map(|best| operator(best.stop.action));
        let has_rival = ground.achievers[flaw.condition].iter().any(|action| Some(operator(*action)) != chosen);
        if fitting.is_some() && !(has_rival && (self.temper.noise == 0.0 || self.random.one_in(4))) {
            return fitting;
        }
        // Nothing can come between what the goal `does` and the end.
        let at = at - usize::from(at > 0 && ground.action(stops[at - 1].action).kind == ActionKind::Finish);
        execution.seek(execution.legs.get(at + 1).map_or(end, |_| execution.legs[at].trail));
        let estimated = self.best_by_estimate(ground, execution, (root, at), flaw, chosen);
        match estimated.filter(|estimated| fitting.is_none_or(|fitting| estimated.price < fitting.price)) {
            Some(estimated) if self.temper.noise > 0.0 && self.random.one_in(2) => {
                Some(self.moved_earlier(ground, execution, stops, estimated))
            }
            estimated => estimated.or(fitting),
        }
    }

    /// At the place, back to where the sweep stopped, at which the fewest of its needs are unmet.
    fn moved_earlier(
        &mut self,
        ground: &GroundTask,
        execution: &mut Execution,
        stops: &[Stop],
        insertion: Insertion,
    ) -> Insertion {
        let (action, mut best) = (insertion.stop.action, (usize::MAX, 0, insertion.at));
        if ground.action(action).kind == ActionKind::Finish {
            return insertion;
        }
        let (reach, mut next) = (ground.action(action).reach.as_ref(), None);
        for at in (self.earliest.min(insertion.at)..=insertion.at).rev() {
            execution.seek(execution.legs[at].trail);
            execution.spent += 16;
            let before = execution.legs[at].before;
            next = ground.action(stops[at].action).reach.as_ref().or(next);
            let unmet = ground.needs[action].iter().filter(|need| !ground.at(&execution.values).holds(**need)).count();
            let detour = before.via(ground, reach, next).map_or(0, |via| via - before.walk(ground, next))
                + self.random.below(1 << 10) as i64;
            best = best.min((unmet, detour, at));
        }
        Insertion { at: best.2, ..insertion }
    }

    fn bias(&mut self, action: u32) -> f64 {
        (1.0 + self.temper.noise * self.random.share()) * if self.temper.shunned == Some(action) { 1e6 } else { 1.0 }
    }

    fn gather_offers(&mut self, ground: &GroundTask, execution: &mut Execution, root: u32, condition: u32) {
        let achievers =
            ground.achievers[condition].iter().filter(|it| ground.action(**it).serves(root) && **it >= ground.moves);
        self.offers.clear();
        self.offers.extend(achievers.map(|action| AchieverOffer { action: *action, bias: 1.0, detour: 0 }));
        execution.spent += 30 + 2 * self.offers.len() as u64;
        if self.offers.len() > MAX_OFFERS {
            let (now, from) = (ground.at(&execution.values), self.temper.focus.unwrap_or(execution.now.at));
            for offer in &mut self.offers {
                let (action, needs) = (ground.action(offer.action), &ground.needs[offer.action]);
                let walk = action.reach.map_or(0.0, |reach| reach.shortfall(from, true).max(0.0));
                let unmet = needs.iter().filter(|need| !now.holds(**need)).count() as i64;
                offer.detour = (unmet << 48)
                    + ((walk * 1e3 * (1.0 + self.temper.noise * self.random.share())) as i64).min(1 << 47);
            }
            execution.spent += 12 * self.offers.len() as u64;
            self.offers.select_nth_unstable_by_key(MAX_OFFERS, |offer| (offer.detour, offer.action));
            self.offers.truncate(MAX_OFFERS);
            self.offers.sort_unstable_by_key(|offer| (offer.detour, offer.action));
        }
        for at in 0..self.offers.len() {
            self.offers[at] =
                AchieverOffer { bias: self.bias(self.offers[at].action), detour: i64::MAX, ..self.offers[at] };
        }
    }

    /// Goes back from the flaw for as long as a change would last until it.
    fn best_that_fits(
        &mut self,
        ground: &GroundTask,
        execution: &mut Execution,
        stops: &[Stop],
        flawed: usize,
        flaw: &PlanFlaw,
    ) -> Option<Insertion> {
        let reach_of = |stop: &Stop| ground.action(stop.action).reach.as_ref();
        let (mut best, mut next): (Option<Insertion>, _) = (None, stops[flawed..].iter().find_map(reach_of));
        execution.seek(execution.legs[flawed].trail);
        for at in (0..=flawed).rev() {
            if self.offers.is_empty() && best.is_some() {
                break;
            }
            if at < flawed {
                if overwrites(ground, &execution.values, stops[at].action, flaw) {
                    break;
                }
                self.tolerance.regress(ground, execution, at, stops[at].runs);
                next = reach_of(&stops[at]).or(next);
            }
            let before = execution.legs[at].before;
            self.earliest = at;
            let direct = before.walk(ground, next);
            self.offers.retain(|offer| offer.detour > 0);
            execution.spent += 4 + 7 * self.offers.len() as u64;
            for offer in 0..if execution.values[FINISHED as usize] == 0 { self.offers.len() } else { 0 } {
                let (AchieverOffer { bias, detour: least, .. }, def) =
                    (self.offers[offer], ground.action(self.offers[offer].action));
                let detour = before.via(ground, def.reach.as_ref(), next).map_or(0, |via| (via - direct).max(0));
                let is_promising =
                    detour < least && best.is_none_or(|best| (detour + def.least_cost) as f64 * bias < best.price);
                if is_promising
                    && (def.kind != ActionKind::Finish || at + 1 == stops.len())
                    && !(self.temper.noise > 0.0 && self.random.one_in(16))
                    && let Some((stop, cost, share)) = self.try_here(ground, execution, offer, flaw)
                {
                    let price = ((detour + cost) as f64 + def.scarcity * self.relaxed.thrift) * bias / share;
                    self.offers[offer].detour = if share < 1.0 { detour + 1 } else { detour };
                    best = best.filter(|best| best.price <= price).or(Some(Insertion { price, at, stop }));
                }
            }
        }
        best
    }

    /// The runs that help most and break nothing, their cost, and the share of the shortfall that they make up.
    fn try_here(
        &mut self,
        ground: &GroundTask,
        execution: &mut Execution,
        offer: usize,
        flaw: &PlanFlaw,
    ) -> Option<(Stop, i64, f64)> {
        let action = self.offers[offer].action;
        let (Execution { values, spent, .. }, mut stop) = (execution, Stop { is_pinned: true, ..Stop::new(action, 1) });
        self.trial.clear();
        let (mut runs, mut cost) = run_action(ground, values, &mut self.trial, &mut stop, 0, spent);
        let times =
            |(variable, old): &(u32, i64)| self.tolerance.times(ground, *variable, *old, values[*variable as usize]);
        let allowed = self.trial.iter().map(times).fold(MAX_STEPS.into(), i64::min);
        // The limits on a number that is never set only tighten, so no earlier place will do either.
        let is_over_for_good =
            |entry: &(u32, i64)| times(entry) == 0 && !ground.variables[entry.0 as usize].is_ever_set;
        if allowed == 0 && self.trial.iter().any(is_over_for_good) {
            self.offers[offer].detour = 0;
        }
        let mut gain = if runs == 0 || allowed == 0 { 0 } else { flaw.gain(ground, values, &self.trial) };
        if gain > 0 && gain < flaw.shortfall && allowed > 1 {
            stop.runs = ((flaw.shortfall - 1) / gain).min(allowed - 1) as u32;
            let (more, dearer) = run_action(ground, values, &mut self.trial, &mut stop, 0, spent);
            // Runs past a clamp gain nothing.
            let total = flaw.gain(ground, values, &self.trial);
            let useful = (runs + more).min((total.max(1) as u64).div_ceil(gain as u64).min(MAX_STEPS.into()) as u32);
            (cost, runs, gain) =
                ((cost + dearer) / i64::from(runs + more) * i64::from(useful), useful, total.max(gain));
        }
        *spent += 8 + 8 * self.trial.len() as u64;
        self.trial.iter().rev().for_each(|(variable, old)| values[*variable as usize] = *old);
        (gain > 0).then(|| (Stop { runs, ..stop }, cost, gain as f64 / flaw.shortfall as f64))
    }

    /// Among the operators other than `passed_over`.
    fn best_by_estimate(
        &mut self,
        ground: &GroundTask,
        execution: &mut Execution,
        (root, at): (u32, usize),
        flaw: &PlanFlaw,
        passed_over: Option<u32>,
    ) -> Option<Insertion> {
        self.relaxed.explore(ground.at(&execution.values), execution.legs[at].before.at);
        let mut best: Option<Insertion> = None;
        for &action in ground.achievers[flaw.condition].iter().filter(|action| **action >= ground.moves) {
            let def = ground.action(action);
            let Some(before) =
                self.relaxed.before(action).filter(|_| def.serves(root) && Some(def.operator) != passed_over)
            else {
                continue;
            };
            let gain =
                ground.adds[action].iter().find(|(added, _)| *added == flaw.condition).map_or(1, |(_, gain)| *gain);
            let is_floor = matches!(ground.conditions[flaw.condition as usize], GroundCondition::AtLeast { .. });
            let runs = if is_floor { ((flaw.shortfall - 1) / gain + 1).min((MAX_STEPS / 4).into()) } else { 1 };
            // What its needs cost is partly spent again by each run.
            let price =
                (before as f64 * (runs as f64).sqrt() + def.least_cost as f64 * runs as f64) * self.bias(action);
            let runs = runs.min(def.most_runs.map_or(i64::MAX, |most| most.max(1).into()));
            let stop = Stop { is_pinned: true, ..Stop::new(action, runs as u32) };
            best = best.filter(|best| best.price <= price).or(Some(Insertion { price, at, stop }));
            execution.spent += 10;
        }
        best
    }
}

/// Whether what comes before `action` makes no difference to the flaw. `values` are those after it.
fn overwrites(ground: &GroundTask, values: &[i64], action: u32, flaw: &PlanFlaw) -> bool {
    ground.effects[action].iter().any(|effect| {
        let is_full = || {
            let (def, value) = (&ground.variables[effect.variable as usize], values[effect.variable as usize]);
            let GroundCondition::AtLeast { resource, .. } = ground.conditions[flaw.condition as usize] else {
                return false;
            };
            value == if ground.resources[resource as usize][0].1 > 0 { def.max } else { def.min }
        };
        flaw.reads.iter().any(|(variable, _)| *variable == effect.variable)
            && (effect.sets || flaw.reads.len() == 1 && is_full())
    })
}
