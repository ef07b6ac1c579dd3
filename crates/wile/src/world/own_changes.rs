//! What a running step has itself changed, so that the world can be read as if it had not.

use super::supposed::Write;
use super::{Cell, Present, Supposed, World, Writes};
use crate::expr::FactEffect;
use crate::ids::Binding;
use crate::number;
use crate::vocabulary::Type;

#[derive(Clone, Debug, Default)]
pub(crate) struct OwnChanges(pub Vec<OwnChange>);

/// For a number, what counts is the difference, as others may add to it too.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OwnChange {
    pub cell: Cell,
    pub before: i64,
    /// `None` if the game makes the change, so that whatever is there is taken to be the step's doing.
    pub after: Option<i64>,
}

impl OwnChange {
    fn undone(&self, world: &World) -> i64 {
        let now = world.read(self.cell);
        match self.after {
            Some(after) if world.model.words.fact(self.cell.fact).shape.ty == Type::Number => {
                number::add(now, number::add(self.before, -after))
            }
            Some(after) if after != now => now,
            _ => self.before,
        }
    }
}

impl OwnChanges {
    /// Notes writes that are about to be made.
    pub fn note(&mut self, world: &World, writes: &Writes) {
        let is_last = |(index, write): &(usize, &Write)| writes[index + 1..].iter().all(|it| it.cell != write.cell);
        for (_, &Write { cell, value, .. }) in writes.iter().enumerate().filter(is_last) {
            match self.0.iter_mut().find(|change| change.cell == cell) {
                Some(change) => (change.before, change.after) = (change.undone(world), change.after.and(Some(value))),
                None => self.0.push(OwnChange { cell, before: world.read(cell), after: Some(value) }),
            }
        }
    }

    pub fn leave_to_game(&mut self, world: &World, cell: Cell) {
        if self.0.iter().all(|change| change.cell != cell) {
            self.0.push(OwnChange { cell, before: world.read(cell), after: None });
        }
    }

    /// The present without them.
    pub fn undone<'a, 'w>(&self, present: &'a Present<'w>, target: Binding) -> Supposed<'a, 'w> {
        let mut supposed = Supposed::new(present, target);
        let undo =
            |change: &OwnChange| Write { cell: change.cell, value: change.undone(present.world), replaces: true };
        supposed.writes.extend(self.0.iter().map(undo));
        supposed
    }

    /// The writes that take a move's effects from one length to another.
    ///
    /// Both are worked out from the state in which it set off, so the total is right for any expression.
    pub fn further(&self, present: &Present<'_>, effects: &[FactEffect], target: Binding, lengths: [i64; 2]) -> Writes {
        let [so_far, then] = lengths.map(|length| {
            let mut supposed = self.undone(present, target);
            supposed.length = Some(length);
            supposed.apply(effects);
            supposed
        });
        let (world, mut writes) = (present.world, Writes::new());
        for &Write { cell, .. } in &then.writes[self.0.len()..] {
            let (shape, old, new) = (&world.model.words.fact(cell.fact).shape, so_far.value(cell), then.value(cell));
            if old != new && writes.iter().all(|write| write.cell != cell) {
                let is_number = shape.ty == Type::Number;
                let value = if is_number { number::add(world.read(cell), number::add(new, -old)) } else { new };
                writes.push(Write { cell, value: world.fit(shape, value), replaces: !is_number });
            }
        }
        writes
    }
}
