//! Chooses the step that moves a fact toward what is needed, and says how often it must run.

use super::needs::Need;
use super::scene::Scene;
use super::survey::{Asker, Survey};
use super::tour::{MAX_STEPS, Stop};
use super::whim::About;
use crate::expr::{Change, Comparison, Effect, Expr};
use crate::ids::{FactId, NONE};
use crate::number;
use crate::plan::state::Focus;
use crate::vocabulary::{Shape, Type};

/// What one fact lacks.
struct Lack<'e> {
    need: Need<'e>,
    owner: i64,
    shape: &'e Shape,
    now: i64,
    direction: i64,
    /// With what the steps chosen so far will spend and give.
    gap: i64,
}

/// A stop that helps.
#[derive(Clone, Copy)]
pub(super) struct Gift<'e> {
    pub stop: Stop,
    /// More runs in a row than this would be lost to the fact's `min` or `max`.
    pub room: u32,
    /// What the effect's own operand should become first, and whether it gives nothing until then.
    pub feed: Option<(Need<'e>, bool)>,
    /// The runs add up with those that other needs ask for.
    pub adds_up: bool,
}

impl Gift<'_> {
    pub fn of(stop: Stop) -> Self {
        Gift { stop, room: MAX_STEPS, feed: None, adds_up: false }
    }
}

impl Survey {
    /// Like `meet`, for a bare fact.
    pub fn supply(
        &mut self,
        scene: &Scene<'_, '_>,
        fact: FactId,
        need: Need<'_>,
        asker: Asker,
        is_met: bool,
    ) -> Option<i64> {
        let (sim, view) = (scene.job.sim, scene.view(asker.focus));
        let first = self.writers.partition_point(|writer| writer.fact < fact.index());
        let count = self.writers[first..].iter().take_while(|writer| writer.fact == fact.index()).count();
        let (owner, shape) = (view.owner(need.expr), &sim.present.model.words.fact(fact).shape);
        let now = view.range(need.expr).nearest(need.value);
        let direction = need.direction(now);
        let is_strict = matches!(need.comparison, Comparison::Greater | Comparison::Less | Comparison::Unequal);
        let mut gap = (need.value - now).abs() + i64::from(is_strict);
        if shape.ty == Type::Number {
            if direction > 0 && owner == NONE && need.comparison != Comparison::Equal {
                let now = view.range(need.expr).high;
                gap = need.value - now + i64::from(is_strict) + self.still_to_spend(scene, fact, asker);
            }
            if gap <= 0 {
                return Some(0);
            }
            let is_at_end = direction != 0 && now == if direction > 0 { shape.max } else { shape.min };
            if is_at_end || direction != 0 && self.pursued.contains(&(fact, owner, -direction)) {
                return None;
            }
        }
        let lack = Lack { need, owner, shape, now, direction, gap };
        self.pursued.push((fact, owner, direction));
        let mut best: Option<(i64, Gift<'_>)> = None;
        for index in first..first + count {
            let writer = self.writers[index];
            let effect = sim.way(&sim.task.operators[writer.operator as usize]).planned_effects().nth(writer.effect);
            let Some(gift) = effect.and_then(|effect| self.best_candidate(scene, writer.operator, effect, &lack))
            else {
                continue;
            };
            let cost = if count == 1 { Some(0) } else { self.run(scene, gift, false) };
            let rank = cost.map(|cost| self.whim.skew(About::Operator, writer.operator, cost));
            if let Some(rank) = rank.filter(|rank| best.is_none_or(|(least, _)| *rank < least)) {
                best = Some((rank, gift));
            }
        }
        let cost = best.and_then(|(_, gift)| self.run(scene, gift, asker.commits));
        self.pursued.pop();
        cost.or(is_met.then_some(0))
    }

    /// How much more of a stock is needed than for one run: for the asker's other runs, and for the steps chosen so far.
    fn still_to_spend(&self, scene: &Scene<'_, '_>, fact: FactId, asker: Asker) -> i64 {
        let promised = self.promised.iter().find(|(other, _)| *other == fact).map_or(0, |(_, amount)| *amount);
        // Stocking up is not always best: what is refilled may be wasted.
        if self.whim.picks(About::Fact, fact.index() as u32) && self.is_thrifty {
            return -promised.max(0);
        }
        let spent = asker.stop.filter(|stop| stop.times > 1).map_or(0, |stop| {
            let each = scene.additions(stop).find(|(other, _)| *other == fact).map_or(0, |(_, amount)| -amount);
            each.max(0).saturating_mul(i64::from(stop.times - 1)).min(number::LIMIT)
        });
        spent - promised
    }

    fn best_candidate<'e>(
        &mut self,
        scene: &Scene<'_, '_>,
        operator: u32,
        effect: &'e Effect,
        lack: &Lack<'_>,
    ) -> Option<Gift<'e>> {
        let mut stops = scene.job.stops(operator).peekable();
        let first = *stops.peek()?;
        if stops.len() == 1 {
            return gift(scene, first, effect, lack);
        }
        let is_alike = scene.job.operator(first).ignores_target
            || !effect.place.reads_target() && !effect.operand().is_some_and(Expr::reads_target);
        if is_alike {
            let alike = gift(scene, first, effect, lack)?;
            return self
                .cheapest(scene, stops.map(|stop| Gift { stop: Stop { times: alike.stop.times, ..stop }, ..alike }));
        }
        self.spent += 2 * stops.len() as u64;
        self.cheapest(scene, stops.filter_map(|stop| gift(scene, stop, effect, lack)))
    }
}

/// What an effect does for a lack, on one candidate.
fn gift<'e>(scene: &Scene<'_, '_>, stop: Stop, effect: &'e Effect, lack: &Lack<'_>) -> Option<Gift<'e>> {
    let (sim, view) = (scene.job.sim, scene.view(Focus::on(scene.job.candidate(stop).target)));
    let Lack { need, shape, now, direction, gap, .. } = *lack;
    if view.owner(&effect.place) != lack.owner {
        return None;
    }
    let along = |change: i64| if direction == 0 { change.abs() } else { change * direction };
    let (operand, gain, enough) = match &effect.change {
        Change::Sizeless(way) => return (along(*way) > 0).then_some(Gift::of(stop)),
        Change::Add(amount) => {
            let comparison = if direction < 0 { Comparison::AtMost } else { Comparison::AtLeast };
            (amount, along(amount.eval(&view)), Need { expr: amount, comparison, value: gap * direction })
        }
        Change::Set(expr) => {
            let value = expr.eval(&view);
            if value != now && need.comparison.holds(value, need.value) {
                return Some(Gift::of(stop));
            }
            let creeps = shape.ty == Type::Number && expr.as_constant().is_none();
            (expr, if creeps { along(value - now) } else { 0 }, Need { expr, ..need })
        }
    };
    let is_fed = |part: &Expr| part.fact().is_some_and(|fact| fact != effect.fact && sim.task.layout.is_written(fact));
    if operand.any(&is_fed) {
        // A step that empties what it reads, such as unloading, is best taken once with all there is.
        let effects = || sim.way(scene.job.operator(stop)).planned_effects();
        let empties = operand.any(&|part| is_fed(part) && effects().any(|other| Some(other.fact) == part.fact()));
        if empties || gain <= 0 && matches!(effect.change, Change::Set(_)) {
            return Some(Gift { feed: Some((enough, gain <= 0)), ..Gift::of(stop) });
        } else if gain <= 0 {
            return Some(Gift { feed: Some((Need { value: direction, ..enough }, true)), ..Gift::of(stop) });
        }
    }
    if gain <= 0 {
        return None;
    }
    let runs = |amount: i64| ((amount - 1) / gain + 1).clamp(1, MAX_STEPS.into()) as u32;
    let times = if need.comparison == Comparison::Equal { runs(gap - gain + 1) } else { runs(gap) };
    let room = runs(if direction < 0 { now - shape.min } else { shape.max - now });
    Some(Gift { stop: Stop { times, ..stop }, room, feed: None, adds_up: true })
}
