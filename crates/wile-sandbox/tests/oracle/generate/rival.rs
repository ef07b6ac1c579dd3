//! What another agent's running plan has claimed and booked.

use super::Generator;
use crate::model::{Booking, ONE, Owner, Type, UNDECLARED_LIMIT};

impl Generator<'_> {
    pub(super) fn add_rival(&mut self) {
        self.scene.claimed = self.chance(0.2).then(|| self.below(self.scene.objects.len()));
        for fact in 0..self.scene.facts.len() {
            let def = &self.scene.facts[fact];
            let owners = match &def.owner {
                Owner::Shared => vec![None],
                Owner::Kinds { kinds, personal: false } => {
                    kinds.iter().flat_map(|kind| self.scene.of_kind(*kind)).map(Some).collect()
                }
                _ => continue,
            };
            let items = def.per.map_or(vec![None], |kind| self.scene.of_kind(kind).map(Some).collect());
            if def.ty != Type::Number || def.sizeless || def.wraps || self.chance(0.4) {
                continue;
            }
            self.scene.facts[fact].reserves = true;
            for (owner, item) in owners.iter().flat_map(|owner| items.iter().map(move |item| (*owner, *item))) {
                let (amount, is_booked) = (self.pick(&[ONE, ONE, 2 * ONE, ONE / 2]), self.chance(0.4));
                let (def, left) = (&self.scene.facts[fact], self.scene.present[self.scene.slot(fact, owner, item)]);
                let can_be_left = left + amount <= def.max && (def.min > -UNDECLARED_LIMIT || left >= 0);
                self.scene.bookings.extend((is_booked && can_be_left).then_some(Booking { fact, owner, item, amount }));
            }
        }
    }
}
