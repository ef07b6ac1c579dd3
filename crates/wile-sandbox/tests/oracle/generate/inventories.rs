//! Facts that have `per`, what goes entry by entry, and recipes as data.

use super::expressions::is_plain_number;
use super::world::Sort;
use super::{Generator, Scope};
use crate::model::Comparison::{AtLeast, AtMost};
use crate::model::{
    Action, Aggregate, Behavior, Change, Effect, Expr, Fact, Further, Holder, Index, Layer, NO_OBJECT, Name, ONE,
    Operator, Owner, Place, Targets, Type, UNDECLARED_LIMIT, Value,
};

/// The kinds and facts of a scene with recipes. The objects of the first kind are its piles and benches.
#[derive(Clone, Copy)]
pub(super) struct Workshop {
    item: usize,
    recipe: usize,
    bag: usize,
    wanted: usize,
    holds: usize,
    needs: usize,
    makes: usize,
}

fn of_kind(kind: usize) -> Owner {
    Owner::Kinds { kinds: vec![kind], personal: false }
}

fn whole(holder: Holder, fact: usize) -> Place {
    Place { holder, fact, index: Index::Each }
}

impl Generator<'_> {
    pub(super) fn add_inventories(&mut self) {
        let Some(goods) = self.profile.goods.as_ref().filter(|goods| *goods.items.end() > 0) else { return };
        let has_recipes = *goods.recipes.end() > 0;
        let item = self.scene.kinds.len() - 1 - usize::from(has_recipes);
        let wanted = self.add_pointer(item, Owner::Agent);
        let holds = self.add_pointer(item, of_kind(0));
        self.constants.extend([wanted, holds]);
        if self.chance(0.5) {
            self.add_pointer(item, Owner::Agent);
        }
        let owner = if self.chance(0.2) { Owner::Shared } else { Owner::Agent };
        let bag = self.add_inventory(item, owner, 0.2);
        if self.chance(if has_recipes { 0.25 } else { 0.9 }) {
            let owner = [Owner::Agent, Owner::Shared, of_kind(0), of_kind(0)][self.below(4)].clone();
            let second = self.add_inventory(item, owner, 0.5);
            match self.below(6) {
                0 | 1 => self.constants.push(second),
                2 => self.scene.facts[second].sizeless = true,
                _ => {}
            }
        }
        if has_recipes {
            let recipe = item + 1;
            self.add_fact(Sort::Number, of_kind(0));
            let [needs, makes] = [(); 2].map(|()| self.add_inventory(item, of_kind(recipe), 0.0));
            let workshop = Workshop { item, recipe, bag, wanted, holds, needs, makes };
            self.write_recipes(workshop);
            self.workshop = Some(workshop);
        }
    }

    fn add_pointer(&mut self, kind: usize, owner: Owner) -> usize {
        let (index, ty) = (self.scene.facts.len(), Type::Object { kind });
        let fact =
            Fact { default: NO_OBJECT, ..Fact::new(format!("held{index}"), ty, owner, self.scene.present.len()) };
        for _ in 0..if fact.is_of_a_kind() { self.scene.objects.len() } else { 1 } {
            let value = if self.chance(0.92) { self.any_value(&fact) } else { NO_OBJECT };
            self.scene.present.push(value);
        }
        self.scene.facts.push(fact);
        index
    }

    /// `filled` is the chance that an entry is drawn, and not left at 0.
    fn add_inventory(&mut self, item: usize, owner: Owner, filled: f64) -> usize {
        let index = self.scene.facts.len();
        let mut fact = Fact::new(format!("bag{index}"), Type::Number, owner, self.scene.present.len());
        fact.per = Some(item);
        fact.min = self.pick(&[0, 0, 0, 0, 0, 0, -ONE, -UNDECLARED_LIMIT]);
        fact.max = if self.chance(0.93) { self.pick(&[2, 2, 3, 4]) * ONE } else { UNDECLARED_LIMIT };
        let owners =
            if let Owner::Kinds { kinds, .. } = &fact.owner { self.scene.of_kind(kinds[0]).count() } else { 1 };
        for _ in 0..owners * self.scene.of_kind(item).count() {
            let value = if self.chance(filled) { self.any_value(&fact) } else { 0 };
            self.scene.present.push(value);
        }
        self.scene.facts.push(fact);
        index
    }

    /// Each mostly makes an item from earlier ones. Some go round in a circle, or have a by-product.
    fn write_recipes(&mut self, Workshop { item, recipe, wanted, holds, needs, makes, .. }: Workshop) {
        let items: Vec<_> = self.scene.of_kind(item).collect();
        for (rank, recipe) in Vec::from_iter(self.scene.of_kind(recipe)).into_iter().enumerate() {
            let product = 1 + rank % (items.len() - 1);
            let mut entries = vec![(makes, items[product])];
            for _ in 0..self.pick(&[1, 1, 1, 2]) {
                entries.push((needs, if self.chance(0.15) { self.pick(&items) } else { self.pick(&items[..product]) }));
            }
            entries.extend(self.chance(0.25).then(|| (makes, self.pick(&items))));
            for (fact, item) in entries {
                let slot = self.scene.slot(fact, Some(recipe), Some(item));
                let amount = self.pick(&[1, 1, 1, 1, 1, 2, 2, -1]) * ONE;
                self.scene.present[slot] = if amount < self.scene.facts[fact].min { ONE } else { amount };
            }
        }
        // The first pile is of the raw material.
        for (fact, item) in [(holds, items[0]), (wanted, self.pick(&items[items.len() - 2..]))] {
            let slot = self.scene.facts[fact].slot;
            self.scene.present[slot] = item as Value;
        }
        if self.chance(0.85) {
            self.constants.extend([needs, makes]);
        }
    }

    fn whole_fact(&mut self, scope: &Scope, accepts: impl Fn(&Self, Place) -> bool) -> Option<Place> {
        let facts = self.scene.facts.iter().enumerate().filter(|(_, fact)| fact.per.is_some() && !fact.sizeless);
        let places =
            facts.flat_map(|(index, fact)| self.owners(scope, fact).into_iter().map(move |it| whole(it, index)));
        let places: Vec<_> = places.filter(|place| accepts(self, *place)).collect();
        self.pick_any(&places)
    }

    fn covers(&mut self, greater: Place, lesser: Place) -> Expr {
        let kind = self.scene.facts[greater.fact].per.expect("it has entries");
        let [greater, lesser] = [greater, lesser].map(Expr::Read);
        let each = if self.chance(0.75) { greater.compared(AtLeast, lesser) } else { lesser.compared(AtMost, greater) };
        Expr::Over(Aggregate::Entrywise, kind, Box::new(each))
    }

    pub(super) fn entrywise_condition(&mut self, scope: &Scope) -> Option<Expr> {
        let greater = self.whole_fact(scope, |_, _| true)?;
        let lesser = self.whole_fact(scope, |_, place| place != greater)?;
        let condition = self.covers(greater, lesser);
        Some(if self.chance(0.15) { condition.negated() } else { condition })
    }

    pub(super) fn entrywise_effect(&mut self, scope: &Scope) -> Option<Effect> {
        let place = self.whole_fact(scope, |this, place| !this.constants.contains(&place.fact))?;
        let source = Expr::Read(self.whole_fact(scope, |_, other| other != place)?);
        let change = match self.below(8) {
            0 => Change::Set(Expr::number(0.0)),
            1 => Change::Set(source),
            2 | 3 => Change::Subtract(source),
            _ => Change::Add(source),
        };
        Some(Effect { place, change })
    }

    /// What a goal may want of the workshop.
    pub(super) fn order(&mut self, scope: &Scope) -> Option<Expr> {
        let Workshop { item, bag, wanted, .. } = self.workshop?;
        let holder = if scope.kinds == [item] { Holder::Target } else { Holder::Pointer(wanted) };
        let holder = scope.with.iter().find(|(name, _)| name.kind == item).map_or(holder, |it| Holder::With(it.0));
        let (entry, now) = (Place { index: Index::Is(holder), ..Place::own(bag) }, self.present.clone());
        let more = scope.context(&self.scene).value(&Expr::Read(entry), &now) + self.pick(&[ONE, ONE, ONE, 2 * ONE]);
        self.chance(0.85).then(|| Expr::Read(entry).compared(AtLeast, Expr::Number(more)))
    }

    pub(super) fn add_workshop_actions(&mut self) {
        let Some(workshop) = self.workshop else { return };
        let ((gather, at_pile), (craft, by_recipe)) = (self.gathering(workshop), self.crafting(workshop));
        for scope in by_recipe.iter().cycle().take(2 * by_recipe.len()) {
            self.play(&at_pile, &gather.base);
            self.play(scope, &craft.base);
        }
        [gather, craft].into_iter().for_each(|behavior| self.insert_anywhere(Action { behavior, moves: false }));
    }

    fn gathering(&mut self, Workshop { bag, holds, .. }: Workshop) -> (Behavior, Scope) {
        let scope = Scope { kinds: vec![0], target: Some(0), ..Scope::default() };
        let place = Place { index: Index::In(Holder::Target, holds), ..Place::own(bag) };
        let gain = Effect { place, change: Change::Add(self.one_of(&[1.0, 1.0, 2.0])) };
        let mut base = Layer { effects: vec![gain], cost: Some(self.fixed_cost()), ..Layer::default() };
        let stocks = self.places(&scope, |_, fact| is_plain_number(fact) && fact.per.is_none());
        if let Some(place) = self.pick_any(&stocks).filter(|_| self.chance(0.25)) {
            base.conditions.push(Expr::Read(place).compared(AtLeast, Expr::number(0.5)));
            base.effects.push(Effect { place, change: Change::Subtract(Expr::number(0.5)) });
        }
        self.add_within(&mut base, &scope, 0.8);
        (Behavior { name: "gather".into(), targets: Targets::Kinds(vec![0]), base, ..Behavior::default() }, scope)
    }

    /// With a scope for each recipe.
    fn crafting(&mut self, Workshop { recipe, bag, needs, makes, .. }: Workshop) -> (Behavior, Vec<Scope>) {
        let (name, form) = (Name { kind: recipe, letter: 'p' }, self.below(3));
        let scope_for = |object| match form {
            0 => Scope { kinds: vec![recipe], target: Some(object), ..Scope::default() },
            1 => Scope { with: vec![(name, object)], ..Scope::default() },
            _ => Scope { kinds: vec![0], target: Some(0), with: vec![(name, object)], ..Scope::default() },
        };
        let scopes: Vec<_> = self.scene.of_kind(recipe).map(scope_for).collect();
        let (scope, holder) = (&scopes[0], if form == 0 { Holder::Target } else { Holder::With(name) });
        let (bag, needs, makes) = (whole(Holder::Own, bag), whole(holder, needs), whole(holder, makes));
        let effects = [Change::Subtract(Expr::Read(needs)), Change::Add(Expr::Read(makes))];
        let mut base =
            Layer { effects: effects.map(|change| Effect { place: bag, change }).into(), ..Layer::default() };
        let (has_enough, cost) = (self.covers(bag, needs), self.cost(scope));
        // What is lacking may instead be bought in.
        base.cost = Some(match self.chance(0.12) {
            true => has_enough.choosing(Expr::number(0.0), Expr::number(12.0)).with(Operator::Add, cost),
            false => {
                base.conditions.push(has_enough);
                cost
            }
        });
        base.effects.extend(self.chance(0.15).then(|| self.effect(scope)));
        self.add_within(&mut base, scope, 0.7);
        let mut craft = Behavior { name: "craft".into(), base, ..Behavior::default() };
        if scope.has_target() {
            craft.targets = Targets::Kinds(scope.kinds.clone());
        }
        if form > 0 {
            craft.further.push(Further { name, when: self.gate(scope), search_radius: None, nearest: None });
        }
        (craft, scopes)
    }
}
