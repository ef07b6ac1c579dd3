//! Kinds, objects, facts and their present values.

use rand::RngExt;

use super::Generator;
use crate::model::{Fact, Kind, NO_OBJECT, ONE, Object, Owner, Point, Type, Value, distance};
use crate::reference::eval::Slots;

#[derive(Clone, Copy)]
pub(super) enum Sort {
    Flag,
    Enum,
    Number,
    Sizeless,
    Pointer,
    Spot,
}

impl Generator<'_> {
    pub(super) fn add_world(&mut self) {
        let profile = self.profile;
        self.add_objects();
        let sorts = [
            (Sort::Flag, &profile.flags),
            (Sort::Enum, &profile.enums),
            (Sort::Number, &profile.numbers),
            (Sort::Sizeless, &profile.sizeless_numbers),
            (Sort::Pointer, &profile.pointers),
        ];
        for (sort, count) in sorts {
            for _ in 0..self.count(count) {
                let owner = if self.chance(0.1) { Owner::Shared } else { Owner::Agent };
                self.add_fact(sort, owner);
            }
        }
        if profile.has_spots() {
            for _ in 0..self.count(&profile.spot_facts) {
                let owner = [Owner::Agent, Owner::Agent, Owner::Shared, Owner::Body][self.below(4)].clone();
                self.add_fact(Sort::Spot, owner);
            }
            if self.chance(0.2) {
                self.add_fact(Sort::Pointer, Owner::Body);
            }
            self.add_sensors();
        }
        for _ in 0..self.count(&profile.constants) {
            self.constants.push(self.scene.facts.len());
            self.add_fact(Sort::Number, Owner::Agent);
        }
        for _ in 0..self.count(&profile.object_facts) {
            let sort = if *profile.numbers.end() > 0 && self.chance(0.45) {
                self.pick(&[Sort::Enum, Sort::Number, Sort::Sizeless, Sort::Sizeless])
            } else if profile.has_spots() && self.chance(0.4) {
                Sort::Spot
            } else {
                Sort::Flag
            };
            let (kinds, personal) = (self.some_kinds(0.3), self.chance(0.15));
            self.add_fact(sort, Owner::Kinds { kinds, personal });
        }
        self.add_inventories();
        assert!(self.scene.present.len() <= Slots::BITS as usize);
    }

    /// One kind, or with the given chance all of them.
    pub(super) fn some_kinds(&mut self, chance_of_all: f64) -> Vec<usize> {
        let count = self.scene.kinds.len();
        if self.chance(chance_of_all) { (0..count).collect() } else { vec![self.below(count)] }
    }

    fn add_objects(&mut self) {
        let count = self.count(&self.profile.objects);
        if count == 0 {
            return;
        }
        let kinds = self.count(&(1..=count.min(3)));
        for kind in 0..kinds {
            self.scene.kinds.push(Kind { name: format!("kind{kind}"), use_table: None });
        }
        let axes = self.pick(self.profile.axes);
        self.scene.agent_at = self.point(axes);
        while self.scene.objects.len() < count {
            let index = self.scene.objects.len();
            let kind = if index < kinds { index } else { self.below(kinds) };
            self.try_to_add_object(kind, axes);
        }
        for count in self.profile.goods.iter().flat_map(|goods| [&goods.items, &goods.recipes]) {
            let (kind, count) = (self.scene.kinds.len(), self.count(count));
            self.scene.kinds.extend((count > 0).then(|| Kind { name: format!("kind{kind}"), use_table: None }));
            while self.scene.of_kind(kind).count() < count {
                self.try_to_add_object(kind, axes);
            }
        }
        if self.profile.has_spots() {
            self.add_spots(axes);
        }
    }

    /// No two of a kind are as near as each other.
    fn try_to_add_object(&mut self, kind: usize, axes: usize) {
        let (at, index) = (self.point(axes), self.scene.objects.len());
        let away = |point| distance(self.scene.agent_at, point);
        let ties = |other: &Object| other.kind == kind && (away(other.at) - away(at)).abs() < 0.01;
        if !self.scene.objects.iter().any(ties) {
            self.scene.objects.push(Object { name: format!("thing{index}"), kind, at });
        }
    }

    pub(super) fn point(&mut self, axes: usize) -> Point {
        let mut point = [0.0; 3];
        for coordinate in &mut point[..axes] {
            *coordinate = f64::from(self.rng.random_range(-8..=8));
        }
        point
    }

    pub(super) fn add_fact(&mut self, sort: Sort, owner: Owner) {
        let (stem, ty) = match sort {
            Sort::Flag => ("flag", Type::Flag),
            Sort::Enum => ("mode", Type::Enum { values: self.pick(&[2, 3, 3, 4]) }),
            Sort::Number => ("count", Type::Number),
            Sort::Sizeless => ("level", Type::Number),
            Sort::Pointer => ("held", Type::Object { kind: self.below(self.scene.kinds.len()) }),
            Sort::Spot => ("spot", Type::Spot),
        };
        let mut fact = Fact::new(format!("{stem}{}", self.scene.facts.len()), ty, owner, self.scene.present.len());
        fact.sizeless = matches!(sort, Sort::Sizeless);
        match ty {
            Type::Flag => fact.default = Value::from(self.chance(0.15)),
            Type::Enum { .. } => {}
            Type::Object { .. } | Type::Spot => fact.default = NO_OBJECT,
            Type::Number => self.add_limits(&mut fact),
        }
        let (slots, chance_to_differ) = match fact.owner {
            Owner::Kinds { personal: true, .. } => (self.scene.objects.len(), 0.0),
            Owner::Kinds { .. } if ty == Type::Spot => (self.scene.objects.len(), 0.75),
            Owner::Kinds { .. } => (self.scene.objects.len(), 0.4),
            _ if matches!(sort, Sort::Pointer) => (1, 0.55),
            _ if ty == Type::Spot => (1, 0.75),
            _ => (1, 0.25),
        };
        for _ in 0..slots {
            let differs = self.chance(chance_to_differ);
            let value = if differs { self.any_value(&fact) } else { fact.default };
            self.scene.present.push(value);
        }
        self.scene.facts.push(fact);
    }

    fn add_limits(&mut self, fact: &mut Fact) {
        if self.chance(0.94) {
            fact.min = self.pick(&[0, 0, 0, 0, 0, 1, -2]) * ONE;
        }
        if self.chance(0.92) {
            fact.max = self.pick(&[2, 3, 4, 5, 6, 8]) * ONE;
        }
        if !fact.sizeless && self.goods_chance(|goods| goods.formulas) {
            (fact.wraps, fact.min, fact.max) = (true, fact.min.max(-ONE), fact.max.min(6 * ONE));
        }
        let starts_anywhere = fact.sizeless || self.chance(0.3);
        fact.default = if starts_anywhere { self.any_value(fact) } else { fact.min.max(0) };
    }

    pub(super) fn any_value(&mut self, fact: &Fact) -> Value {
        match fact.ty {
            Type::Flag => self.rng.random_range(0..2),
            Type::Enum { values } => self.rng.random_range(0..values),
            Type::Number => {
                let (least, most) = ((fact.min / ONE).max(-2), (fact.max / ONE).min(8));
                let fraction = if self.chance(0.08) { ONE / 2 } else { 0 };
                let value = (self.rng.random_range(least..=most) * ONE + fraction).min(fact.max);
                if fact.wraps && value == fact.max { fact.min } else { value }
            }
            Type::Object { .. } | Type::Spot => self.any_target(fact.ty) as Value,
        }
    }

    pub(super) fn any_target(&mut self, ty: Type) -> usize {
        let (objects, spots) = (&self.scene.objects, self.scene.spots.len());
        match ty {
            Type::Object { kind } => {
                self.pick(&Vec::from_iter((0..objects.len()).filter(|&i| objects[i].kind == kind)))
            }
            _ => objects.len() + self.below(spots),
        }
    }
}
