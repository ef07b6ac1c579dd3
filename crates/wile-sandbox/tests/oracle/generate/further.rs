//! Further targets.

use super::{Generator, Scope};
use crate::model::{Behavior, Comparison, Expr, Further, Name, ONE};

/// The reference tries every choice in every state.
const MOST_CHOICES: usize = 18;

impl Generator<'_> {
    pub(super) fn add_further(&mut self, behavior: &mut Behavior, scope: &mut Scope) {
        let mut choices = scope.kinds.iter().flat_map(|kind| self.scene.of_kind(*kind)).count().max(1);
        for _ in 0..self.pick(&[1, 1, 1, 2, 2, 3]) {
            // With few names, a goal often shares one with the action that it `does`.
            let name = Name { kind: self.below(self.scene.kinds.len()), letter: self.pick(&['p', 'p', 'p', 'q', 'r']) };
            let objects: Vec<_> = self.scene.of_kind(name.kind).collect();
            if choices * objects.len() > MOST_CHOICES || scope.with.iter().any(|(other, _)| *other == name) {
                continue;
            }
            choices *= objects.len();
            let rivals = scope.with.iter().filter(|(other, _)| other.kind == name.kind).map(|it| Expr::With(it.0));
            let rival = rivals.chain((scope.kinds == [name.kind]).then_some(Expr::Target)).next();
            scope.with.push((name, if self.chance(0.6) { objects[0] } else { self.pick(&objects) }));
            let mut when = [self.gate(scope), self.gate(scope)].concat();
            let rival = rival.filter(|_| objects.len() > 1 && self.chance(0.3));
            when.extend(rival.map(|rival| Expr::With(name).compared(Comparison::Unequal, rival)));
            let nearest = self.chance(0.2).then(|| self.pick(&[1, 1, 2]));
            let search_radius = self.chance(0.1).then(|| self.pick(&[7, 10, 14]) * ONE);
            behavior.further.push(Further { name, when, search_radius, nearest });
        }
    }
}
