//! Random conditions, effects and costs that type-check.

use super::{Generator, Scope};
use crate::model::Comparison::{self, AtLeast, AtMost, Equal, Greater, Less, Unequal};
use crate::model::Operator::{Add, And, Between, Divide, Max, Min, Multiply, Or, Subtract};
use crate::model::{Change, Effect, Expr, Fact, Holder, Index, NO_OBJECT, Owner, Place, Type};

const COMPARISONS: [Comparison; 9] = [Unequal, Less, AtMost, AtMost, Greater, AtLeast, AtLeast, AtLeast, Equal];

pub(super) fn is_plain_number(fact: &Fact) -> bool {
    fact.ty == Type::Number && !fact.sizeless
}

impl Generator<'_> {
    /// The ways to name an object of one of these kinds.
    fn holders(&self, scope: &Scope, kinds: &[usize]) -> Vec<Holder> {
        let is_target = !scope.kinds.is_empty() && scope.kinds.iter().all(|kind| kinds.contains(kind));
        let further = scope.with.iter().filter(|(name, _)| kinds.contains(&name.kind)).map(|it| Holder::With(it.0));
        let it = scope.it.filter(|kind| kinds.contains(kind)).map(|_| Holder::It);
        // Twice, because an action with a target is mostly about that target.
        let named = is_target.then_some(Holder::Target).into_iter().chain(further).chain(it).flat_map(|it| [it; 2]);
        let is_pointer =
            |fact: &Fact| !fact.is_of_a_kind() && matches!(fact.ty, Type::Object { kind } if kinds.contains(&kind));
        let pointers = self.scene.facts.iter().enumerate().filter(|(_, fact)| is_pointer(fact));
        named.chain(pointers.map(|(pointer, _)| Holder::Pointer(pointer))).collect()
    }

    pub(super) fn owners(&self, scope: &Scope, fact: &Fact) -> Vec<Holder> {
        if let Owner::Kinds { kinds, .. } = &fact.owner { self.holders(scope, kinds) } else { vec![Holder::Own] }
    }

    fn indices(&self, scope: &Scope, kind: usize) -> Vec<Index> {
        let mut indices = Vec::from_iter(self.holders(scope, &[kind]).into_iter().map(Index::Is));
        for (pointer, fact) in self.scene.facts.iter().enumerate() {
            if fact.is_of_a_kind() && fact.ty == (Type::Object { kind }) {
                indices.extend(self.owners(scope, fact).into_iter().map(|holder| Index::In(holder, pointer)));
            }
        }
        indices
    }

    pub(super) fn places(&self, scope: &Scope, accepts: impl Fn(usize, &Fact) -> bool) -> Vec<Place> {
        let mut places = Vec::new();
        for (fact, def) in self.scene.facts.iter().enumerate().filter(|(index, fact)| accepts(*index, fact)) {
            let indices = def.per.map_or(vec![Index::None], |kind| self.indices(scope, kind));
            for holder in self.owners(scope, def) {
                places.extend(indices.iter().map(|index| Place { holder, fact, index: *index }));
            }
        }
        // An aggregate is about its objects, if anything can be read of them.
        let reads_it = |place: &Place| place.holders().any(|holder| holder == Holder::It);
        if places.iter().any(reads_it) {
            places.retain(reads_it);
        }
        places
    }

    pub(super) fn read(&mut self, scope: &Scope, accepts: impl Fn(usize, &Fact) -> bool) -> Option<Expr> {
        self.pick_any(&self.places(scope, accepts)).map(Expr::Read)
    }

    fn intricate(&mut self) -> bool {
        self.chance(self.profile.intricate)
    }

    pub(super) fn one_of(&mut self, numbers: &[f64]) -> Expr {
        Expr::number(self.pick(numbers))
    }

    pub(super) fn literal(&mut self, fact: usize) -> Expr {
        let value = self.any_value(&self.scene.facts[fact].clone());
        Expr::Literal { fact, value }
    }

    /// `target` if the pointer could hold it, or else `none`.
    fn object_for(&mut self, scope: &Scope, fact: usize, kind: usize) -> Expr {
        if let Some((name, _)) = scope.with.iter().find(|(name, _)| name.kind == kind)
            && self.chance(0.7)
        {
            return Expr::With(*name);
        }
        if scope.kinds == [kind] && self.chance(0.8) {
            return Expr::Target;
        }
        Expr::Literal { fact, value: NO_OBJECT }
    }

    pub(super) fn condition(&mut self, scope: &Scope) -> Expr {
        if self.goods_chance(|goods| goods.formulas / 2.0) {
            return self.for_all(scope);
        }
        if !self.intricate() {
            return self.simple_condition(scope, |_, _| true);
        }
        let form = self.below(5);
        // A range has a meaning only in a comparison that must hold by itself.
        let allowed = |_, fact: &Fact| form == 0 || !fact.sizeless;
        let left = self.simple_condition(scope, allowed);
        let right = self.simple_condition(scope, allowed);
        match form {
            0 => left.with(And, right),
            1 => left.with(And, right).negated(),
            2 => left.with(Or, right).negated(),
            _ => left.with(Or, right),
        }
    }

    /// A test for an `if`.
    pub(super) fn test(&mut self, scope: &Scope) -> Expr {
        self.simple_condition(scope, |_, fact| !fact.sizeless)
    }

    fn simple_condition(&mut self, scope: &Scope, accepts: impl Fn(usize, &Fact) -> bool) -> Expr {
        let special = match self.goods_chance(|goods| goods.formulas) {
            true => self.formula_condition(scope),
            false => self.goods_chance(|_| 0.2).then(|| self.entrywise_condition(scope)).flatten(),
        };
        special.unwrap_or_else(|| self.condition_on_a_fact(scope, accepts))
    }

    pub(super) fn condition_on_a_fact(&mut self, scope: &Scope, accepts: impl Fn(usize, &Fact) -> bool) -> Expr {
        let place = self.pick(&self.places(scope, accepts));
        let read = Expr::Read(place);
        let ty = self.scene.facts[place.fact].ty;
        match ty {
            Type::Flag if self.chance(0.65) => read,
            Type::Flag => read.negated(),
            Type::Enum { .. } => read.compared(self.pick(&[Equal, Equal, Unequal]), self.literal(place.fact)),
            Type::Object { kind } => {
                read.compared(self.pick(&[Equal, Unequal]), self.object_for(scope, place.fact, kind))
            }
            Type::Spot => self.spot_condition(scope, place),
            Type::Number => self.comparison(scope, place),
        }
    }

    fn comparison(&mut self, scope: &Scope, place: Place) -> Expr {
        let sizeless = self.scene.facts[place.fact].sizeless;
        let comparison = self.pick(&COMPARISONS[usize::from(sizeless)..]);
        let may_read_numbers = !(sizeless && self.ranges_feed_numbers);
        let mut left = Expr::Read(place);
        let mut right = self.literal(place.fact);
        if may_read_numbers
            && self.intricate()
            && let Some(other) = self.read(scope, |i, f| i != place.fact && is_plain_number(f))
        {
            match self.below(4) {
                0 => left = left.with(self.pick(&[Add, Subtract]), other),
                1 => right = other.with(Add, self.one_of(&[1.0, 2.0])),
                _ => right = other,
            }
        }
        match self.below(12) {
            0 => right.compared(comparison.mirrored(), left),
            1 if comparison != Equal => left.compared(comparison.negated(), right).negated(),
            _ => left.compared(comparison, right),
        }
    }

    pub(super) fn effect(&mut self, scope: &Scope) -> Effect {
        if let Some(effect) = self.goods_chance(|_| 0.3).then(|| self.entrywise_effect(scope)).flatten() {
            return effect;
        }
        let place = self.pick(&self.places(scope, |fact, _| !self.constants.contains(&fact)));
        let ty = self.scene.facts[place.fact].ty;
        let change = match ty {
            Type::Number => self.number_change(scope, place),
            Type::Object { kind } => Change::Set(self.object_for(scope, place.fact, kind)),
            Type::Spot => Change::Set(self.spot_or_none(scope, place.fact)),
            Type::Enum { .. } => Change::Set(self.literal(place.fact)),
            Type::Flag if self.intricate() && self.chance(0.5) => {
                let other = self.read(scope, |i, fact| i != place.fact && fact.ty == Type::Flag);
                let source = other.filter(|_| self.chance(0.6));
                Change::Set(source.unwrap_or(Expr::Read(place).negated()))
            }
            Type::Flag => {
                let value = self.chance(0.7).into();
                Change::Set(Expr::Literal { fact: place.fact, value })
            }
        };
        Effect { place, change }
    }

    fn number_change(&mut self, scope: &Scope, place: Place) -> Change {
        let sizeless = self.scene.facts[place.fact].sizeless;
        if sizeless && self.chance(0.65) {
            return if self.chance(0.55) { Change::Increase } else { Change::Decrease };
        }
        if !sizeless && self.goods_chance(|goods| goods.formulas / 2.0) {
            let formula = self.formula(scope);
            return if self.chance(0.6) { Change::Set(formula) } else { Change::Add(formula) };
        }
        if self.intricate() {
            return self.computed_change(scope, place, sizeless);
        }
        let amount = if self.chance(0.1) {
            self.one_of(&[0.5, 0.5, 1.5, 2.5, 0.7])
        } else {
            self.one_of(&[1.0, 1.0, 1.0, 2.0, 2.0, 3.0])
        };
        match self.below(10) {
            0 => Change::Set(self.literal(place.fact)),
            1..=3 => Change::Subtract(amount),
            _ => Change::Add(amount),
        }
    }

    fn computed_change(&mut self, scope: &Scope, place: Place, sizeless: bool) -> Change {
        let ranges_feed = self.ranges_feed_numbers;
        let is_source = |index, fact: &Fact| {
            let fits = if ranges_feed { !sizeless } else { !fact.sizeless };
            index != place.fact && fact.ty == Type::Number && fits
        };
        let other = self.read(scope, is_source).unwrap_or(Expr::number(2.0));
        match self.below(9) {
            0 | 1 => Change::Add(other),
            2 => Change::Subtract(other),
            3 => Change::Set(other),
            4 => Change::Set(other.with(self.pick(&[Add, Subtract, Multiply]), Expr::number(2.0))),
            5 if !sizeless => Change::Set(Expr::Read(place).with(Multiply, Expr::number(2.0))),
            6 if !sizeless => Change::Set(Expr::Read(place).with(self.pick(&[Add, Min, Max]), other)),
            7 if !sizeless => Change::Set(other.with(Divide, self.one_of(&[2.0, 3.0]))),
            _ => {
                let test = self.read(scope, |_, fact| fact.ty == Type::Flag);
                let amount = test.map(|test| test.choosing(Expr::number(2.0), Expr::number(1.0)));
                Change::Add(amount.unwrap_or(other))
            }
        }
    }

    /// An effect that uses up a number, with the requirement that there is enough of it.
    pub(super) fn ingredient(&mut self, scope: &Scope) -> Option<(Expr, Effect)> {
        let writable = |index, fact: &Fact| fact.ty == Type::Number && !self.constants.contains(&index);
        let place = self.pick_any(&self.places(scope, writable))?;
        let amount = self.one_of(&[1.0, 1.0, 2.0, 3.0]);
        let enough = Expr::Read(place).compared(AtLeast, amount.clone());
        Some((enough, Effect { place, change: Change::Subtract(amount) }))
    }

    pub(super) fn fixed_cost(&mut self) -> Expr {
        if self.chance(0.15) {
            return self.one_of(&[0.0, 0.1, 0.5, 1.25, 2.5, 20.0]);
        }
        self.one_of(&[1.0, 1.0, 2.0, 2.0, 3.0, 4.0, 5.0, 7.0, 9.0])
    }

    pub(super) fn cost(&mut self, scope: &Scope) -> Expr {
        let fixed = self.fixed_cost();
        if !self.chance(self.profile.computed_cost) {
            return fixed;
        }
        if scope.has_target() && self.chance(0.35) {
            return Expr::Distance.with(Multiply, self.one_of(&[0.3, 1.0, 2.0])).with(Add, fixed);
        }
        if self.profile.has_spots() && self.chance(0.4) {
            return self.spot(scope).with(Between, self.located(scope)).with(Min, Expr::number(9.0));
        }
        if self.goods_chance(|goods| goods.formulas) {
            return Expr::Abs(Box::new(self.formula(scope))).with(Add, fixed);
        }
        let number = self.read(scope, |_, fact| fact.ty == Type::Number);
        match (number, self.below(11)) {
            (Some(number), 0) => number,
            (Some(number), 1) => fixed.with(Add, number),
            (Some(number), 2) => self.one_of(&[4.0, 10.0]).with(Subtract, number),
            (Some(number), 3) => number.with(Multiply, self.one_of(&[0.5, 1.5])).with(Max, fixed),
            (Some(number), 4) => self.one_of(&[1.0, 7.0]).with(Divide, number).with(Add, fixed),
            (Some(number), 5) => Expr::Abs(Box::new(number.with(Subtract, fixed))),
            _ => self.test(scope).choosing(fixed, self.one_of(&[1.0, 3.0, 8.0, 15.0])),
        }
    }

    pub(super) fn move_cost(&mut self) -> Expr {
        let length = Expr::Distance;
        match self.below(12) {
            0..=3 => length,
            4 | 5 => length.with(Multiply, self.one_of(&[0.2, 0.5, 2.0])),
            6 => length.with(Divide, self.one_of(&[3.0, 4.0])).with(Add, self.fixed_cost()),
            7 => length.with(Multiply, Expr::Distance).with(Divide, self.one_of(&[4.0, 10.0])),
            8 => length.with(self.pick(&[Min, Max]), self.one_of(&[3.0, 6.0])),
            9 => self.distance_test().choosing(length, self.fixed_cost()),
            10 => self.fixed_cost(),
            _ => {
                let rate = self.test(&Scope::default());
                length.with(Multiply, rate.choosing(Expr::number(0.25), Expr::number(1.5)))
            }
        }
    }

    pub(super) fn distance_test(&mut self) -> Expr {
        let comparison = self.pick(&[AtMost, AtMost, Less, Greater]);
        Expr::Distance.compared(comparison, self.one_of(&[4.0, 6.0, 9.0, 12.0]))
    }

    pub(super) fn within(&mut self, scope: &Scope) -> Expr {
        if self.every_within_is_zero {
            return Expr::number(0.0);
        }
        let within = self.one_of(&[0.0, 0.0, 0.0, 1.0, 2.0, 2.0, 3.5, 6.0]);
        if self.chance(0.08) {
            return self.test(scope).choosing(within, Expr::number(1.0));
        }
        within
    }

    pub(super) fn score_multiplier(&mut self, scope: &Scope) -> Expr {
        let factor = self.one_of(&[0.25, 0.5, 1.5, 3.0]);
        match self.below(3) {
            0 if scope.has_target() => Expr::Distance.with(Divide, Expr::number(8.0)).with(Add, factor),
            1 => self.test(scope).choosing(factor, Expr::number(1.0)),
            _ => factor,
        }
    }
}
