//! Tracks the rule that every step changes a fact which the goal or a later step reads.
//!
//! The cheapest plan nearly always keeps it unasked. It is broken only where a pointless step
//! excuses a cheaper route or narrows a range, so the search enforces it only after such a plan.

use serde::{Deserialize, Serialize};

use crate::expr::Expr;
use crate::ids::NONE;
use crate::plan::task::{Slot, StepArgs};
use crate::plan::transition::Simulator;

/// A set of facts, each with its owner. Past 63 of them bits are shared, which only forgives.
type FactSet = i64;

/// For each step whose changes nothing has read yet, those changes. Sorted, and none covers another.
pub(in crate::plan) type UnusedChanges = Vec<FactSet>;

/// The unused change of a plan that must use some step, and has not yet.
pub(in crate::plan) const MUST_USE: FactSet = 1 << 63;

/// Gives each fact met in one search a bit.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::plan) struct UseTracker {
    cells: Vec<(i64, i64)>,
}

impl UseTracker {
    pub fn clear(&mut self) {
        self.cells.clear();
    }

    fn bit(&mut self, fact: i64, owner: i64) -> FactSet {
        let index = self.cells.iter().position(|cell| *cell == (fact, owner)).unwrap_or_else(|| {
            self.cells.push((fact, owner));
            self.cells.len() - 1
        });
        1 << (index % 63)
    }

    /// Clears the unused changes that these reads use.
    pub fn read(
        &mut self,
        sim: Simulator<'_, '_>,
        reads: &[Expr],
        state: &[i64],
        step_args: StepArgs,
        unused: &mut UnusedChanges,
    ) {
        for read in reads {
            if let Some(fact) = read.fact().filter(|fact| sim.task.layout.is_written(*fact)) {
                let fact = fact.index() as i64;
                let bits = match !read.args.is_empty() && read.has_free_variable() {
                    // An aggregate is taken to read the fact of every owner.
                    true => (0..)
                        .zip(&self.cells)
                        .filter(|(_, cell)| cell.0 == fact)
                        .fold(0, |bits, (at, _)| bits | 1 << (at % 63)),
                    false => self.bit(fact, sim.view(state, step_args).owner(read)),
                };
                unused.retain(|changes| changes & bits == 0);
            }
        }
    }

    /// Adds the unused change of a step that led from `before` to `after`.
    pub fn note_changes(&mut self, sim: Simulator<'_, '_>, before: &[i64], after: &[i64], unused: &mut UnusedChanges) {
        let layout = &sim.task.layout;
        let mut changes = 0;
        for fact in layout.flags.iter().map(|(fact, _)| *fact).chain(layout.words.iter().copied()) {
            let differs = match layout.slot(fact) {
                Slot::Flag(bit) => (before[0] ^ after[0]) >> bit & 1 != 0,
                _ => layout.get(sim.present, before, fact, NONE) != layout.get(sim.present, after, fact, NONE),
            };
            if differs {
                changes |= self.bit(fact.index() as i64, NONE);
            }
        }
        for (one, other) in [(before, after), (after, before)] {
            for [owner, fact, ..] in layout.fields(one).iter().filter(|field| !layout.fields(other).contains(field)) {
                changes |= self.bit(*fact, *owner);
            }
        }
        // Reading one set clears any that covers it.
        if unused.iter().all(|change| change & !changes != 0) {
            unused.retain(|change| changes & !change != 0);
            unused.insert(unused.partition_point(|change| *change < changes), changes);
        }
    }
}
