//! Large neighbourhood search: ruin a plan, repair it, trim it, shorten its route, and keep it if it is not much worse.
//!
//! A first plan is the repair of one that has only the goal.

use super::descent::Descent;
use super::elimination::{Elimination, Polish, join};
use super::execution::{Execution, Setting, Stop};
use super::repair::{PlanRepair, Temper};
use super::route::{Route, estimate};
use super::ruin::Ruin;
use crate::plan::step::IMPOSSIBLE;

// In what one stop costs on average: a plan is kept if it is dearer by less than a random part of the first, is given to
// local search if by less than the second, and is repaired no further once by more than the third.
const TEMPERATURE: f64 = 1.0;
const MARGIN_FOR_DESCENT: f64 = 4.0;
const MARGIN_FOR_REPAIR: f64 = 4.0;
/// With nothing better after so many operations for each pair of stops, it goes back to the best plan, and then ends.
const PATIENCE_TO_RETURN: u64 = 800;
const PATIENCE: u64 = 8_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Tour {
    pub stops: Vec<Stop>,
    pub cost: i64,
    pub score: i64,
}

/// What is being done to the draft.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Treatment {
    #[default]
    None,
    /// With how many more repairs it may have, and the estimate at which it is given up.
    Repair(usize, i64),
    /// With its cost.
    Descent(i64),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Neighborhood {
    pub execution: Execution,
    pub repair: PlanRepair,
    pub best: Tour,
    elimination: Elimination,
    descent: Descent,
    current: Tour,
    route: Route,
    draft: Vec<Stop>,
    treatment: Treatment,
    /// What had been spent when the best plan was found, and when the search last went back to it.
    best_at: u64,
    returned_at: u64,
}

impl Tour {
    fn set(&mut self, stops: &[Stop], cost: i64, score: i64) {
        stops.clone_into(&mut self.stops);
        (self.cost, self.score) = (cost, score);
    }

    fn cost_of_stops(&self, stops: f64) -> i64 {
        ((stops * self.cost as f64 / self.stops.len() as f64) as i64).min(IMPOSSIBLE)
    }
}

impl Neighborhood {
    pub fn begin(&mut self, setting: &mut Setting<'_, '_, '_, '_>) {
        self.execution.begin(setting);
        (self.repair.random, self.repair.relaxed.spent, self.treatment, self.best_at, self.returned_at) =
            Default::default();
        self.descent.restart();
        self.forget_best();
    }

    pub fn forget_best(&mut self) {
        self.best.set(&[], IMPOSSIBLE, IMPOSSIBLE);
        self.current.set(&[], IMPOSSIBLE, IMPOSSIBLE);
        self.treatment = Treatment::None;
    }

    pub fn is_busy(&self) -> bool {
        self.treatment != Treatment::None
    }

    pub fn has_converged(&self) -> bool {
        self.spent() - self.best_at > PATIENCE * self.pairs()
    }

    fn pairs(&self) -> u64 {
        (self.best.stops.len() as u64 + 4).pow(2)
    }

    pub fn spent(&self) -> u64 {
        self.execution.spent + self.repair.relaxed.spent
    }

    /// Starts on a plan from elsewhere.
    pub fn take_up(&mut self, stops: impl IntoIterator<Item = Stop>, temper: Temper, repairs: usize) {
        self.draft.clear();
        self.draft.extend(stops);
        (self.repair.temper, self.treatment) = (temper, Treatment::Repair(repairs, IMPOSSIBLE));
    }

    /// Starts on a neighbour of the current plan.
    pub fn ruin(&mut self, setting: &Setting<'_, '_, '_, '_>, endings: &[u32]) {
        let (ground, from, spent) = (setting.ground, setting.lifted.from, self.spent());
        if spent - self.best_at.max(self.returned_at) > PATIENCE_TO_RETURN * self.pairs() {
            self.current.set(&self.best.stops, self.best.cost, self.best.score);
            self.returned_at = spent;
        }
        let (Tour { stops, .. }, root) =
            (&self.current, |stops: &[Stop]| ground.action(stops[stops.len() - 1].action).root);
        self.draft.clone_from(stops);
        self.route.fill(ground, from, stops);
        self.repair.temper =
            Ruin { ground, stops: &mut self.draft, route: &self.route, endings, random: &mut self.repair.random }
                .change();
        self.execution.spent += 50 + 24 * stops.len() as u64;
        let repairs = 8 + 3 * stops.len().saturating_sub(self.draft.len());
        self.treatment = match root(stops) == root(&self.draft) {
            _ if self.draft == *stops => Treatment::None,
            true => Treatment::Repair(
                repairs,
                estimate(ground, from, stops) + self.current.cost_of_stops(MARGIN_FOR_REPAIR),
            ),
            false => Treatment::Repair(repairs, IMPOSSIBLE),
        };
    }

    /// Takes one small step with the draft. True if that has made it the best plan so far.
    pub fn advance(&mut self, setting: &mut Setting<'_, '_, '_, '_>) -> bool {
        let (cost, is_final) = match std::mem::take(&mut self.treatment) {
            Treatment::None => return false,
            Treatment::Repair(repairs, too_dear) => match self.mend(setting, repairs, too_dear) {
                Some(cost) => (cost, !self.begin_descent(setting, cost)),
                None => return false,
            },
            Treatment::Descent(mut cost) => {
                let goes_on = self.descent.advance(
                    setting,
                    &mut self.execution,
                    (&mut self.draft, &mut cost),
                    &mut self.repair.random,
                );
                (cost, !goes_on)
            }
        };
        let root = self.draft.last().map_or(0, |goal| setting.ground.action(goal.action).root);
        let root = &setting.lifted.roots[root as usize];
        if is_final {
            join(&mut self.draft);
            let allowed = self.current.cost_of_stops(TEMPERATURE * self.repair.random.share());
            if root.score((cost - allowed).max(0)) <= self.current.score {
                self.current.set(&self.draft, cost, root.score(cost));
            }
        } else {
            self.treatment = Treatment::Descent(cost);
        }
        let is_best = root.score(cost) < self.best.score;
        if is_best {
            self.best.set(&self.draft, cost, root.score(cost));
            self.best_at = self.spent();
        }
        is_best
    }

    /// Makes one repair. If none is needed, it trims the draft and gives its cost.
    fn mend(&mut self, setting: &mut Setting<'_, '_, '_, '_>, repairs: usize, too_dear: i64) -> Option<i64> {
        let flaw = match self.execution.run(setting, &mut self.draft) {
            Ok(mut cost) => {
                self.elimination.trim(setting, &mut self.execution, &mut self.draft, &mut cost);
                return Some(cost);
            }
            Err(flaw) => flaw,
        };
        let repairs = repairs.checked_sub(usize::from(flaw.1.runs_made == 0))?;
        self.repair.mend(setting, &mut self.execution, &mut self.draft, flaw)?;
        self.execution.spent += if too_dear < IMPOSSIBLE { 6 * self.draft.len() as u64 } else { 0 };
        if too_dear == IMPOSSIBLE || estimate(setting.ground, setting.lifted.from, &self.draft) <= too_dear {
            self.treatment = Treatment::Repair(repairs, too_dear);
        }
        None
    }

    /// False if the draft has no route, or is too dear for a shorter one to save it.
    fn begin_descent(&mut self, setting: &mut Setting<'_, '_, '_, '_>, cost: i64) -> bool {
        join(&mut self.draft);
        let is_new = !self.draft.iter().map(|stop| (stop.action, stop.runs)).eq(self
            .current
            .stops
            .iter()
            .map(|stop| (stop.action, stop.runs)));
        let is_worth_it = is_new
            && setting.ground.moves > 0
            && cost - self.current.cost < self.current.cost_of_stops(MARGIN_FOR_DESCENT);
        is_worth_it
            && self
                .execution
                .run(setting, &mut self.draft)
                .map(|_| self.descent.begin(setting, &mut self.execution, &self.draft))
                .is_ok()
    }

    /// One small step of taking all that it can out of the best plan.
    pub fn polish(&mut self, setting: &mut Setting<'_, '_, '_, '_>, next: Polish) -> Option<Polish> {
        self.elimination.polish(setting, &mut self.execution, (&mut self.best.stops, &mut self.best.cost), next)
    }

    /// Scores the polished plan, and leaves the execution at its end. False if it does not work.
    pub fn run_best(&mut self, setting: &mut Setting<'_, '_, '_, '_>) -> bool {
        let Tour { stops, cost, score } = &mut self.best;
        let root = stops.last().map_or(0, |goal| setting.ground.action(goal.action).root);
        *score = setting.lifted.roots[root as usize].score(*cost);
        self.execution.run(setting, stops).is_ok()
    }
}
