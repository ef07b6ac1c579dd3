//! Chooses the step that moves a fact toward what is needed, and says how often it must run.

use super::estimator::Estimator;
use super::means_ends::{Consumer, MeansEnds};
use super::noise::NoiseKey;
use super::subgoals::Subgoal;
use super::tour::Stop;
use crate::expr::{Change, Comparison, Expr, FactEffect};
use crate::ids::{FactId, NONE};
use crate::number;
use crate::plan::step::MAX_STEPS;
use crate::plan::task::StepArgs;
use crate::vocabulary::{Shape, Type};

/// What one fact lacks.
struct Difference<'e> {
    subgoal: Subgoal<'e>,
    owner: i64,
    shape: &'e Shape,
    now: i64,
    direction: i64,
    /// With what the steps chosen so far will spend and give.
    gap: i64,
}

/// A stop that helps.
#[derive(Clone, Copy)]
pub(super) struct Achiever<'e> {
    pub stop: Stop,
    /// More runs in a row than this would be lost to the fact's `min` or `max`.
    pub room: u32,
    /// What the effect's own operand should become first, and whether it gives nothing until then.
    pub feed: Option<(Subgoal<'e>, bool)>,
    /// The runs add up with those that other needs ask for.
    pub adds_up: bool,
}

impl Achiever<'_> {
    pub fn of(stop: Stop) -> Self {
        Achiever { stop, room: MAX_STEPS, feed: None, adds_up: false }
    }
}

impl MeansEnds {
    /// Like `meet`, for a bare fact.
    pub fn supply(
        &mut self,
        estimator: &Estimator<'_, '_>,
        fact: FactId,
        subgoal: Subgoal<'_>,
        consumer: Consumer,
        is_met: bool,
    ) -> Option<i64> {
        let (sim, view) = (estimator.subproblem.sim, estimator.view(consumer.step_args));
        let first = self.writers.partition_point(|writer| writer.fact < fact.index());
        let count = self.writers[first..].iter().take_while(|writer| writer.fact == fact.index()).count();
        let (owner, shape) = (view.owner(subgoal.expr), &sim.present.model.words.fact(fact).shape);
        let now = view.range(subgoal.expr).nearest(subgoal.value);
        let direction = subgoal.direction(now);
        let is_strict = matches!(subgoal.comparison, Comparison::Greater | Comparison::Less | Comparison::Unequal);
        let mut gap = (subgoal.value - now).abs() + i64::from(is_strict);
        if shape.ty == Type::Number {
            if direction > 0 && owner == NONE && subgoal.comparison != Comparison::Equal {
                let now = view.range(subgoal.expr).high;
                gap = subgoal.value - now + i64::from(is_strict) + self.still_to_spend(estimator, fact, consumer);
            }
            if gap <= 0 {
                return Some(0);
            }
            let is_at_end = direction != 0 && now == if direction > 0 { shape.max } else { shape.min };
            if is_at_end || direction != 0 && self.pursued.contains(&(fact, owner, -direction)) {
                return None;
            }
        }
        let difference = Difference { subgoal, owner, shape, now, direction, gap };
        self.pursued.push((fact, owner, direction));
        let mut best: Option<(i64, Achiever<'_>)> = None;
        for index in first..first + count {
            let writer = self.writers[index];
            let effect = sim.way(&sim.task.operators[writer.operator as usize]).planned_effects().nth(writer.effect);
            let Some(achiever) =
                effect.and_then(|effect| self.best_candidate(estimator, writer.operator, effect, &difference))
            else {
                continue;
            };
            let cost = if count == 1 { Some(0) } else { self.run(estimator, achiever, false) };
            let rank = cost.map(|cost| self.noise.skew(NoiseKey::Operator, writer.operator, cost));
            if let Some(rank) = rank.filter(|rank| best.is_none_or(|(least, _)| *rank < least)) {
                best = Some((rank, achiever));
            }
        }
        let cost = best.and_then(|(_, achiever)| self.run(estimator, achiever, consumer.commits));
        self.pursued.pop();
        cost.or(is_met.then_some(0))
    }

    /// How much more of a stock is needed than for one run: for the asker's other runs, and for the steps chosen so far.
    fn still_to_spend(&self, estimator: &Estimator<'_, '_>, fact: FactId, consumer: Consumer) -> i64 {
        let promised = self.promised.iter().find(|(other, _)| *other == fact).map_or(0, |(_, amount)| *amount);
        // Stocking up is not always best: what is refilled may be wasted.
        if self.noise.picks(NoiseKey::Fact, fact.index() as u32) && self.is_lazy {
            return -promised.max(0);
        }
        let spent = consumer.stop.filter(|stop| stop.times > 1).map_or(0, |stop| {
            let each = estimator.additions(stop).find(|(other, _)| *other == fact).map_or(0, |(_, amount)| -amount);
            each.max(0).saturating_mul(i64::from(stop.times - 1)).min(number::LIMIT)
        });
        spent - promised
    }

    fn best_candidate<'e>(
        &mut self,
        estimator: &Estimator<'_, '_>,
        operator: u32,
        effect: &'e FactEffect,
        difference: &Difference<'_>,
    ) -> Option<Achiever<'e>> {
        let mut stops = estimator.subproblem.stops(operator).peekable();
        let first = *stops.peek()?;
        if stops.len() == 1 {
            return achiever(estimator, first, effect, difference);
        }
        let is_alike = estimator.subproblem.operator(first).ignores_target
            || !effect.place.reads_target() && !effect.operand().is_some_and(Expr::reads_target);
        if is_alike {
            let alike = achiever(estimator, first, effect, difference)?;
            return self.cheapest(
                estimator,
                stops.map(|stop| Achiever { stop: Stop { times: alike.stop.times, ..stop }, ..alike }),
            );
        }
        self.spent += 2 * stops.len() as u64;
        self.cheapest(estimator, stops.filter_map(|stop| achiever(estimator, stop, effect, difference)))
    }
}

/// What an effect does for a difference, on one candidate.
fn achiever<'e>(
    estimator: &Estimator<'_, '_>,
    stop: Stop,
    effect: &'e FactEffect,
    difference: &Difference<'_>,
) -> Option<Achiever<'e>> {
    let (sim, view) =
        (estimator.subproblem.sim, estimator.view(StepArgs::on(estimator.subproblem.candidate(stop).target)));
    let Difference { subgoal, shape, now, direction, gap, .. } = *difference;
    if view.owner(&effect.place) != difference.owner {
        return None;
    }
    let along = |change: i64| if direction == 0 { change.abs() } else { change * direction };
    let (operand, gain, enough) = match &effect.change {
        Change::Sizeless(way) => return (along(*way) > 0).then_some(Achiever::of(stop)),
        Change::Add(amount) => {
            let comparison = if direction < 0 { Comparison::AtMost } else { Comparison::AtLeast };
            (amount, along(amount.eval(&view)), Subgoal { expr: amount, comparison, value: gap * direction })
        }
        Change::Set(expr) => {
            let value = expr.eval(&view);
            if value != now && subgoal.comparison.holds(value, subgoal.value) {
                return Some(Achiever::of(stop));
            }
            let creeps = shape.ty == Type::Number && expr.as_constant().is_none();
            (expr, if creeps { along(value - now) } else { 0 }, Subgoal { expr, ..subgoal })
        }
    };
    let is_fed = |part: &Expr| part.fact().is_some_and(|fact| fact != effect.fact && sim.task.layout.is_written(fact));
    if operand.any(&is_fed) {
        // A step that empties what it reads, such as unloading, is best taken once with all there is.
        let effects = || sim.way(estimator.subproblem.operator(stop)).planned_effects();
        let empties = operand.any(&|part| is_fed(part) && effects().any(|other| Some(other.fact) == part.fact()));
        if empties || gain <= 0 && matches!(effect.change, Change::Set(_)) {
            return Some(Achiever { feed: Some((enough, gain <= 0)), ..Achiever::of(stop) });
        } else if gain <= 0 {
            return Some(Achiever { feed: Some((Subgoal { value: direction, ..enough }, true)), ..Achiever::of(stop) });
        }
    }
    if gain <= 0 {
        return None;
    }
    let runs = |amount: i64| ((amount - 1) / gain + 1).clamp(1, MAX_STEPS.into()) as u32;
    let times = if subgoal.comparison == Comparison::Equal { runs(gap - gain + 1) } else { runs(gap) };
    let room = runs(if direction < 0 { now - shape.min } else { shape.max - now });
    Some(Achiever { stop: Stop { times, ..stop }, room, feed: None, adds_up: true })
}
