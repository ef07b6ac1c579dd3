//! Actions, moves, goals and their options.

use super::{Generator, Scope};
use crate::model::{Action, Behavior, Change, Expr, Goal, Layer, ONE, Operator, Place, Targets, Type};
use crate::reference::candidates::targets_of;

impl Generator<'_> {
    pub(super) fn gate(&mut self, scope: &Scope) -> Vec<Expr> {
        if !self.chance(self.profile.gated) {
            return Vec::new();
        }
        if scope.has_target() && self.chance(0.3) {
            return vec![self.distance_test()];
        }
        let condition = self.test(scope);
        let flip = !self.holds(scope, &condition, &self.present) && self.chance(0.6);
        vec![if flip { condition.negated() } else { condition }]
    }

    fn scope_of(&mut self, targets: &Targets) -> Scope {
        let kinds = match targets {
            Targets::None | Targets::Usable(_) => return Scope::default(),
            Targets::Kinds(kinds) => kinds.clone(),
            Targets::Given(_, Type::Object { kind }) => vec![*kind],
            Targets::Given(..) => {
                let given = targets_of(&self.scene, targets).pop().flatten();
                return Scope { is_spot: true, target: given.or(Some(self.scene.objects.len())), ..Scope::default() };
            }
        };
        // A pointer to nothing still needs an object for the witness to play with.
        let mut objects = targets_of(&self.scene, targets);
        if objects.is_empty() {
            objects = targets_of(&self.scene, &Targets::Kinds(kinds.clone()));
        }
        // Favouring the first makes actions build on each other's work on one object.
        let target = if self.chance(0.7) { objects[0] } else { self.pick(&objects) };
        Scope { kinds, target, ..Scope::default() }
    }

    fn aimed_behavior(&mut self, name: String) -> (Behavior, Scope) {
        let mut behavior = Behavior { name, ..Behavior::default() };
        if self.chance(self.profile.targeted) {
            let facts = &self.scene.facts;
            let is_pointer =
                |&fact: &usize| matches!(facts[fact].ty, Type::Object { .. }) && !facts[fact].is_of_a_kind();
            let pointers: Vec<_> = (0..facts.len()).filter(is_pointer).collect();
            match self.pick_any(&pointers) {
                _ if self.profile.has_spots() && self.chance(0.5) => behavior.targets = self.given_target(),
                Some(fact) if self.chance(0.15) => {
                    let read = Expr::Read(Place::own(fact));
                    behavior.targets = Targets::Given(read, self.scene.facts[fact].ty);
                }
                _ => {
                    behavior.targets = Targets::Kinds(self.some_kinds(0.15));
                    self.limit_search(&mut behavior);
                }
            }
        }
        let mut scope = self.scope_of(&behavior.targets);
        if self.goods_chance(|goods| goods.further) {
            self.add_further(&mut behavior, &mut scope);
        }
        (behavior, scope)
    }

    fn limit_search(&mut self, behavior: &mut Behavior) {
        behavior.nearest = self.chance(0.15).then(|| self.pick(&[1, 1, 2]));
        behavior.search_radius = self.chance(0.08).then(|| self.pick(&[7, 10, 14]) * ONE);
    }

    pub(super) fn add_within(&mut self, layer: &mut Layer, scope: &Scope, chance: f64) {
        // Without a way to move, a `within` is only a gate, so it is kept rare.
        let chance = if self.stays { chance / 12.0 } else { chance };
        if scope.has_target() && self.chance(chance) {
            layer.within = Some(self.within(scope));
            if self.chance(0.15) {
                layer.arrived_when.push(self.distance_test());
            }
            if self.chance(0.08) {
                layer.arrived_when.push(self.test(scope));
            }
        }
    }

    fn action_layer(&mut self, scope: &Scope, most_requirements: usize) -> Layer {
        let mut layer = Layer { when: self.gate(scope), ..Layer::default() };
        for _ in 0..self.pick(&[0, 1, 1, 1, 2, 2, 3]).min(most_requirements) {
            let stray = self.chance(0.1);
            let condition = if stray { self.condition(scope) } else { self.earned_condition(scope) };
            layer.conditions.push(condition);
        }
        if self.chance(0.4)
            && let Some((enough, spend)) = self.ingredient(scope)
            && self.holds(scope, &enough, &self.witness)
        {
            layer.conditions.push(enough);
            layer.effects.push(spend);
        }
        let main = self.advancing_effect(scope);
        if self.chance(0.15) {
            layer.advertises.push(main);
        } else {
            layer.effects.push(main);
        }
        for _ in 0..self.pick(&[0, 0, 0, 1, 1, 2]) {
            layer.effects.push(self.effect(scope));
        }
        layer.cost = self.chance(0.85).then(|| self.cost(scope));
        self.add_within(&mut layer, scope, 0.8);
        layer
    }

    /// What the options of actions and goals have in common.
    fn option(&mut self, behavior: &Behavior, scope: &Scope) -> Layer {
        // Whether `nearest` counts a target that only another option accepts is left open.
        let gate_scope = if behavior.nearest.is_some() { &Scope::default() } else { scope };
        let mut option = Layer { when: self.gate(gate_scope), ..Layer::default() };
        if self.chance(0.6) {
            option.conditions.push(self.earned_condition(scope));
        }
        option.cost = self.chance(0.7).then(|| self.cost(scope));
        self.add_within(&mut option, scope, 0.4);
        option
    }

    fn action(&mut self, index: usize) -> Behavior {
        let (mut action, scope) = self.aimed_behavior(format!("act{index}"));
        action.base = self.action_layer(&scope, index);
        if self.chance(self.profile.options) {
            for _ in 0..self.pick(&[1, 2, 2, 3]) {
                let mut option = self.option(&action, &scope);
                if self.chance(0.4) {
                    option.effects.push(self.effect(&scope));
                }
                action.options.push(option);
            }
        }
        for _ in 0..self.pick(&[1, 1, 2, 3]) {
            self.play(&scope, &action.base);
        }
        // What holds for all of a kind takes a step on each.
        if self.goods_chance(|goods| 2.0 * goods.formulas) {
            for target in targets_of(&self.scene, &action.targets) {
                self.play(&Scope { target, ..scope.clone() }, &action.base);
            }
        }
        action
    }

    fn use_action(&mut self) -> Behavior {
        let usable = self.some_kinds(0.7);
        for (index, &kind) in usable.iter().enumerate() {
            let scope = self.scope_of(&Targets::Kinds(vec![kind]));
            let mut table = self.action_layer(&scope, index + 1);
            if self.chance(0.7) {
                (table.within, table.arrived_when) = (None, Vec::new());
            }
            self.play(&scope, &table);
            self.scene.kinds[kind].use_table = Some(table);
        }
        let only = if self.chance(0.25) { vec![self.pick(&usable)] } else { Vec::new() };
        let mut action = Behavior { name: "use_thing".into(), targets: Targets::Usable(only), ..Behavior::default() };
        self.limit_search(&mut action);
        action.base.cost = self.chance(0.5).then(|| self.fixed_cost());
        if !self.stays {
            action.base.within = Some(self.within(&Scope::default()));
        }
        action
    }

    fn way_to_move(&mut self, index: usize) -> Behavior {
        let scope = Scope::default();
        let mut base = Layer { cost: Some(self.move_cost()), ..Layer::default() };
        // The first is mostly a plain walk, so that targets can be reached at all.
        if index > 0 || self.chance(0.15) {
            base.when = self.gate(&scope);
            if self.chance(0.55) {
                base.conditions.push(self.earned_condition(&scope));
                base.cost = base.cost.map(|cost| cost.with(Operator::Divide, Expr::number(4.0)));
            }
            if self.chance(0.25) {
                base.conditions.push(self.distance_test());
            }
            if self.chance(0.4) {
                base.effects.push(self.effect(&scope));
            }
            if self.chance(0.3)
                && let Some((enough, mut spend)) = self.ingredient(&scope)
            {
                if self.chance(0.3) && !self.scene.facts[spend.place.fact].sizeless {
                    let fuel = Expr::Distance.with(Operator::Divide, Expr::number(4.0));
                    spend.change = Change::Subtract(fuel);
                }
                base.conditions.push(enough);
                base.effects.push(spend);
            }
        }
        Behavior { name: format!("go{index}"), base, ..Behavior::default() }
    }

    pub(super) fn add_actions(&mut self) {
        let count = self.count(&self.profile.actions);
        // Losing an action that the witness relied on leaves a detour, or no plan at all.
        let loses_one = self.chance(0.2);
        let count = count + usize::from(loses_one);
        let use_at = self.chance(self.profile.targeted / 2.0).then(|| self.below(count));
        for index in 0..count {
            let behavior = if use_at == Some(index) { self.use_action() } else { self.action(index) };
            self.insert_anywhere(Action { behavior, moves: false });
        }
        if loses_one {
            let lost = self.below(self.scene.actions.len());
            self.scene.actions.remove(lost);
        }
        for index in 0..self.count(&self.profile.moves) * usize::from(!self.stays) {
            let behavior = self.way_to_move(index);
            self.insert_anywhere(Action { behavior, moves: true });
        }
    }

    /// The order of declaration must not give the plan away.
    pub(super) fn insert_anywhere(&mut self, action: Action) {
        let position = self.below(self.scene.actions.len() + 1);
        self.scene.actions.insert(position, action);
    }

    pub(super) fn add_goals(&mut self) {
        let count = self.pick(&[1, 1, 2]);
        for index in 0..count {
            let goal = self.goal(index, count > 1);
            self.scene.goals.push(goal);
        }
    }

    fn goal(&mut self, index: usize, has_rival: bool) -> Goal {
        let (mut behavior, scope) = self.aimed_behavior(format!("goal{index}"));
        let mut does = Vec::new();
        if self.chance(self.profile.does) {
            let actions = &self.scene.actions;
            let doable: Vec<_> = (0..actions.len()).filter(|&i| !actions[i].moves).collect();
            does = (0..self.pick(&[1, 1, 2])).map(|_| self.pick(&doable)).collect();
            does.dedup();
        }
        let base = &mut behavior.base;
        base.when = self.gate(&scope);
        let wants = if does.is_empty() { self.pick(&[1, 2, 3, 3, 4, 4, 5]) } else { self.below(3) };
        let order = self.order(&scope);
        let wants =
            if order.is_some() { wants / 3 } else { wants.min(if self.profile.goods.is_some() { 3 } else { 5 }) };
        base.conditions.extend(order);
        for _ in 0..wants {
            let stray = self.chance(0.1);
            let want = if stray { self.open_condition(&scope) } else { self.earned_condition(&scope) };
            base.conditions.push(want);
        }
        self.add_within(base, &scope, 0.4);
        let weighted = if has_rival || scope.has_target() { 0.4 } else { 0.1 };
        base.cost = self.chance(weighted).then(|| self.cost(&scope));
        base.score_multiplier = self.chance(weighted).then(|| self.score_multiplier(&scope));
        if self.chance(self.profile.options) {
            for _ in 0..2 {
                let mut option = self.option(&behavior, &scope);
                option.score_multiplier = self.chance(0.3).then(|| self.score_multiplier(&scope));
                behavior.options.push(option);
            }
        }
        Goal { behavior, priority: self.pick(&[0, 0, 0, 5, 10]), does }
    }
}
