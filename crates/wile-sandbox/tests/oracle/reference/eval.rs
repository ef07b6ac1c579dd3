//! What expressions, conditions and effects mean.

use super::range::Range;
use crate::model::{
    Aggregate, Bound, Change, Comparison, Effect, Expr, Holder, Index, NO_OBJECT, ONE, Operator, Place, Point, Scene,
    UNDECLARED_LIMIT, Value, distance, to_value,
};

/// One bit for each slot of a state.
pub type Slots = u128;

pub fn present_facts(scene: &Scene) -> Vec<Range> {
    scene.present.iter().copied().map(Range::point).collect()
}

/// What all but conditions, effects and the costs of actions read.
pub fn true_facts(scene: &Scene) -> Vec<Range> {
    scene.true_values().into_iter().map(Range::point).collect()
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub scene: &'a Scene,
    pub target: Option<usize>,
    pub distance: Value,
    with: &'a [Bound],
    it: Option<usize>,
    /// Whose turn it is, in what goes entry by entry.
    item: Option<usize>,
}

impl<'a> Context<'a> {
    /// `distance` is measured from where the agent stands now.
    pub fn at_present(scene: &'a Scene, target: Option<usize>) -> Self {
        let away = |target: usize| to_value(distance(scene.agent_at, scene.at(target)));
        Self::new(scene, target, target.map_or(0, away))
    }

    pub fn new(scene: &'a Scene, target: Option<usize>, distance: Value) -> Self {
        Self { scene, target, distance, with: &[], it: None, item: None }
    }

    pub fn with(self, with: &'a [Bound]) -> Self {
        Self { with, ..self }
    }

    /// `None` for a pointer to nothing.
    fn object(&self, holder: Holder, facts: &[Range]) -> Option<usize> {
        Some(match holder {
            Holder::Own => unreachable!("the agent is no object"),
            Holder::Target => self.target.expect("`target` is read without a target"),
            Holder::With(name) => self.with.iter().find(|(other, _)| *other == name).expect("the name is declared").1,
            Holder::It => self.it.expect("`it` is read outside an aggregate"),
            Holder::Pointer(pointer) => pointee(facts[self.scene.facts[pointer].slot])?,
        })
    }

    /// `None` for a place behind a pointer to nothing.
    fn slot(&self, place: Place, facts: &[Range]) -> Option<usize> {
        let owner = if place.holder == Holder::Own { None } else { Some(self.object(place.holder, facts)?) };
        let item = match place.index {
            Index::None => None,
            Index::Each => self.item,
            Index::Is(holder) => Some(self.object(holder, facts)?),
            Index::In(holder, fact) => Some(pointee(facts[self.slot(Place { holder, ..Place::own(fact) }, facts)?])?),
        };
        Some(self.scene.slot(place.fact, owner, item))
    }

    /// One for each object that an aggregate goes through.
    fn turns(self, aggregate: Aggregate, kind: usize) -> impl Iterator<Item = Self> {
        self.scene.of_kind(kind).map(move |object| match aggregate {
            Aggregate::Entrywise => Self { item: Some(object), ..self },
            _ => Self { it: Some(object), ..self },
        })
    }

    pub fn value(&self, expr: &Expr, facts: &[Range]) -> Value {
        match expr {
            Expr::Number(value) | Expr::Literal { value, .. } => *value,
            Expr::Read(place) => match self.slot(*place, facts) {
                Some(slot) => facts[slot].nearest_to(self.scene.present[slot]),
                None => self.scene.facts[place.fact].default,
            },
            Expr::Target => self.target.map_or(NO_OBJECT, |object| object as Value),
            Expr::Distance => self.distance,
            Expr::Spot(spot) => *spot as Value,
            Expr::Sensor(sensor) => self.scene.sensors[*sensor].answer,
            // Only a bare `distance` follows the planned moves.
            Expr::Me => self.scene.spot_at(self.scene.agent_at) as Value,
            Expr::Position(inner) => self.locate(inner, facts).map_or(NO_OBJECT, |at| self.scene.spot_at(at) as Value),
            Expr::Binary(left, Operator::Between, right) => {
                let ends = self.locate(left, facts).zip(self.locate(right, facts));
                ends.map_or(UNDECLARED_LIMIT, |(from, to)| to_value(distance(from, to)))
            }
            Expr::Not(inner) => 1 - self.value(inner, facts),
            Expr::Abs(inner) => self.value(inner, facts).saturating_abs(),
            Expr::Floor(inner) => self.value(inner, facts).div_euclid(ONE) * ONE,
            Expr::With(name) => self.object(Holder::With(*name), facts).map_or(NO_OBJECT, |object| object as Value),
            Expr::Derived(_, meaning) => self.value(meaning, facts),
            Expr::Over(aggregate, kind, inner) => {
                let values = self.turns(*aggregate, *kind).map(|turn| turn.value(inner, facts));
                match aggregate {
                    Aggregate::All | Aggregate::Entrywise => values.min().unwrap_or(1),
                    Aggregate::Any => values.max().unwrap_or(0),
                    Aggregate::Count => values.sum::<Value>() * ONE,
                    Aggregate::Sum => values.fold(0, Value::saturating_add),
                }
            }
            Expr::Binary(left, operator, right) => {
                operate(self.value(left, facts), *operator, self.value(right, facts))
            }
            Expr::If(test, then, otherwise) => {
                let holds = self.value(test, facts) != 0;
                self.value(if holds { then } else { otherwise }, facts)
            }
        }
    }

    fn locate(&self, expr: &Expr, facts: &[Range]) -> Option<Point> {
        usize::try_from(self.value(expr, facts)).ok().map(|target| self.scene.at(target))
    }

    pub fn all_hold(&self, conditions: &[Expr], facts: &[Range]) -> bool {
        self.meet_all(conditions, &mut facts.to_vec())
    }

    /// Whether the conditions hold. They narrow ranges in the order written.
    pub fn meet_all(&self, conditions: &[Expr], facts: &mut [Range]) -> bool {
        conditions.iter().all(|condition| self.meet(condition, true, facts))
    }

    fn meet(&self, condition: &Expr, wanted: bool, facts: &mut [Range]) -> bool {
        match condition {
            Expr::Not(inner) => return self.meet(inner, !wanted, facts),
            Expr::Over(Aggregate::All, kind, inner) if wanted => {
                return self.turns(Aggregate::All, *kind).all(|turn| turn.meet(inner, true, facts));
            }
            Expr::Binary(left, Operator::And, right) if wanted => {
                return self.meet(left, true, facts) && self.meet(right, true, facts);
            }
            Expr::Binary(left, Operator::Compare(written), right) => {
                let comparison = if wanted { *written } else { written.negated() };
                if let Some(slot) = self.range_slot(left, facts) {
                    return self.narrow(slot, comparison, right, facts);
                }
                if let Some(slot) = self.range_slot(right, facts) {
                    return self.narrow(slot, comparison.mirrored(), left, facts);
                }
            }
            _ => {}
        }
        (self.value(condition, facts) != 0) == wanted
    }

    fn range_slot(&self, expr: &Expr, facts: &[Range]) -> Option<usize> {
        match expr {
            Expr::Read(place) if self.scene.facts[place.fact].sizeless => self.slot(*place, facts),
            _ => None,
        }
    }

    fn narrow(&self, slot: usize, by: Comparison, other: &Expr, facts: &mut [Range]) -> bool {
        let narrowed = facts[slot].narrowed(by, self.value(other, facts));
        facts[slot] = narrowed.unwrap_or(facts[slot]);
        narrowed.is_some()
    }

    pub fn apply(&self, effect: &Effect, facts: &mut [Range]) {
        let fact = &self.scene.facts[effect.place.fact];
        if let (Index::Each, None, Some(kind)) = (effect.place.index, self.item, fact.per) {
            return self.turns(Aggregate::Entrywise, kind).for_each(|turn| turn.apply(effect, facts));
        }
        let Some(slot) = self.slot(effect.place, facts) else {
            return;
        };
        let (old, min, max) = (facts[slot], fact.min, fact.max);
        let wrapped = |value: Value| Range::point(min + (value - min).rem_euclid(max - min));
        facts[slot] = match &effect.change {
            Change::Set(to) if fact.wraps => wrapped(self.value(to, facts)),
            Change::Add(by) if fact.wraps => wrapped(old.nearest_to(0) + self.value(by, facts)),
            Change::Subtract(by) if fact.wraps => wrapped(old.nearest_to(0) - self.value(by, facts)),
            Change::Set(to) => Range::point(self.value(to, facts).clamp(min, max)),
            Change::Add(by) => old.shifted(self.value(by, facts), min, max),
            Change::Subtract(by) => old.shifted(self.value(by, facts).saturating_neg(), min, max),
            Change::Increase => old.increased(max),
            Change::Decrease => old.decreased(min),
        };
    }

    pub fn reads_of_all(&self, exprs: &[Expr], facts: &[Range]) -> Slots {
        exprs.iter().fold(0, |slots, expr| slots | self.reads(expr, None, facts))
    }

    pub fn reads_of_effect(&self, effect: &Effect, facts: &[Range]) -> Slots {
        let operand = match &effect.change {
            Change::Set(expr) | Change::Add(expr) | Change::Subtract(expr) => {
                self.reads(expr, Some(effect.place), facts)
            }
            Change::Increase | Change::Decrease => 0,
        };
        operand | self.pointer_of(effect.place)
    }

    pub fn reads(&self, expr: &Expr, except: Option<Place>, facts: &[Range]) -> Slots {
        let mut slots = 0;
        expr.visit_places(&mut |place| {
            if Some(place) != except {
                slots |= self.pointer_of(place);
                // What goes through many objects counts as reading the whole fact.
                slots |= match place.index == Index::Each || place.holders().any(|holder| holder == Holder::It) {
                    true => self.scene.slots_of(place.fact).fold(0, |all: Slots, slot| all | 1 << slot),
                    false => self.slot(place, facts).map_or(0, |slot| 1 << slot),
                };
            }
        });
        slots
    }

    fn pointer_of(&self, place: Place) -> Slots {
        place.holders().fold(0, |slots, holder| match holder {
            Holder::Pointer(pointer) => slots | 1 << self.scene.facts[pointer].slot,
            _ => slots,
        })
    }
}

fn pointee(pointer: Range) -> Option<usize> {
    usize::try_from(pointer.nearest_to(NO_OBJECT)).ok()
}

fn operate(left: Value, operator: Operator, right: Value) -> Value {
    match operator {
        Operator::Add => left.saturating_add(right),
        Operator::Subtract => left.saturating_sub(right),
        Operator::Multiply => rounded_ratio(left, right, ONE),
        Operator::Divide => rounded_ratio(left, ONE, right),
        Operator::Modulo => match left.checked_rem(right).unwrap_or(0) {
            rest if rest.signum() == -right.signum() => rest + right,
            rest => rest,
        },
        Operator::Min | Operator::And => left.min(right),
        Operator::Max | Operator::Or => left.max(right),
        Operator::Between => unreachable!("it takes no numbers"),
        Operator::Compare(comparison) => Value::from(match comparison {
            Comparison::Less => left < right,
            Comparison::AtMost => left <= right,
            Comparison::Greater => left > right,
            Comparison::AtLeast => left >= right,
            Comparison::Equal => left == right,
            Comparison::Unequal => left != right,
        }),
    }
}

/// `a * b / divisor`, with halves rounded away from zero. Division by zero gives 0.
fn rounded_ratio(a: Value, b: Value, divisor: Value) -> Value {
    if divisor == 0 {
        return 0;
    }
    let (product, divisor) = (i128::from(a) * i128::from(b), i128::from(divisor));
    let size = (product.abs() + divisor.abs() / 2) / divisor.abs();
    let sign = product.signum() * divisor.signum();
    Value::try_from(size).unwrap_or(Value::MAX) * sign as Value
}
