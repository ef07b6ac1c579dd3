//! Aggregates, derived facts, `%` and `floor`. Only an `all` that must hold by itself reads a range.

use super::expressions::is_plain_number;
use super::{Generator, Scope};
use crate::model::Comparison::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
use crate::model::Operator::{Add, Divide, Modulo, Subtract};
use crate::model::{Aggregate, Expr, Holder};

const MOST_DEPTH: usize = 2;

impl Generator<'_> {
    /// The later ones may read the earlier.
    pub(super) fn add_derived_facts(&mut self) {
        while self.scene.derived.len() < 3 && self.goods_chance(|goods| 2.0 * goods.formulas) {
            let (scope, index) = (Scope::default(), self.scene.derived.len());
            let is_flag = self.chance(0.6);
            let meaning = if is_flag { self.test(&scope) } else { self.formula(&scope) };
            self.scene.derived.push(meaning);
            if is_flag { &mut self.derived_flags } else { &mut self.derived_numbers }.push(index);
        }
    }

    fn derived(&mut self, scope: &Scope, among: Vec<usize>) -> Option<Expr> {
        let index = self.pick_any(&among).filter(|_| scope.depth == 0 && self.chance(0.3))?;
        Some(Expr::Derived(index, Box::new(self.scene.derived[index].clone())))
    }

    /// Preferably over a kind of whose objects something can be read.
    fn over(&mut self, aggregate: Aggregate, scope: &Scope, operand: impl Fn(&mut Self, &Scope) -> Expr) -> Expr {
        let inside = |kind| Scope { it: Some(kind), depth: scope.depth + 1, ..scope.clone() };
        let is_read = |kind: &usize| {
            self.places(&inside(*kind), |_, _| true).iter().any(|it| it.holders().any(|holder| holder == Holder::It))
        };
        let kinds: Vec<_> = (0..self.scene.kinds.len()).filter(is_read).collect();
        let kind = self.pick_any(&kinds).unwrap_or(0);
        Expr::Over(aggregate, kind, Box::new(operand(self, &inside(kind))))
    }

    pub(super) fn for_all(&mut self, scope: &Scope) -> Expr {
        self.over(Aggregate::All, scope, |this, scope| this.condition_on_a_fact(scope, |_, _| true))
    }

    pub(super) fn formula_condition(&mut self, scope: &Scope) -> Option<Expr> {
        (scope.depth < MOST_DEPTH).then_some(())?;
        if let Some(derived) = self.derived(scope, self.derived_flags.clone()) {
            return Some(if self.chance(0.3) { derived.negated() } else { derived });
        }
        let aggregate = self.pick(&[Aggregate::All, Aggregate::Any]);
        Some(match self.below(6) {
            0 => self.over(aggregate, scope, Self::test).negated(),
            1 | 2 => self.over(aggregate, scope, Self::test),
            _ => {
                let comparison = self.pick(&[AtLeast, AtLeast, AtMost, Equal, Equal, Greater, Less, Unequal]);
                self.formula(scope).compared(comparison, self.one_of(&[0.0, 1.0, 1.0, 2.0, 2.0, 3.0, 5.0]))
            }
        })
    }

    fn plain_number(&mut self, scope: &Scope) -> Expr {
        self.read(scope, |_, fact| is_plain_number(fact)).unwrap_or(Expr::number(1.5))
    }

    /// A number.
    pub(super) fn formula(&mut self, scope: &Scope) -> Expr {
        if let Some(derived) = self.derived(scope, self.derived_numbers.clone()) {
            return derived;
        }
        let number = self.plain_number(scope);
        match self.below(if scope.depth < MOST_DEPTH { 9 } else { 4 }) {
            0 => number.with(Modulo, self.one_of(&[2.0, 2.0, 3.0, 1.5, -2.0, 0.0])),
            1 => number.with(self.pick(&[Add, Subtract]), self.one_of(&[1.0, 3.0])).with(Modulo, Expr::number(3.0)),
            2 => self.one_of(&[5.0, -4.0]).with(Modulo, number),
            3 => Expr::Floor(Box::new(number.with(Divide, self.one_of(&[2.0, 2.0, -2.0, 0.7])))),
            4..=6 => self.over(Aggregate::Count, scope, Self::test),
            _ => self.over(Aggregate::Sum, scope, Self::plain_number),
        }
    }
}
