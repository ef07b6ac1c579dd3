//! Fact landmark heuristic with uniform cost partitioning, or h-max if that is more. Admissible.
//!
//! It relaxes the abstraction's deletes and counters. An atom's landmarks are the atoms that must change before it can.
//! Each operator's cost is shared out among the atoms that it changes, so the landmarks' shares can be added up.

use crate::number::LIMIT;
use crate::plan::step::IMPOSSIBLE;
use crate::plan::task::{AbstractState, Literals};

/// Literals as seen from the present: the atoms that differ from it, and those that do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::plan) struct Relative {
    pub changed: u64,
    pub kept: u64,
}

/// A case of the abstraction, at its present cost.
#[derive(Clone, Copy, Debug)]
pub(in crate::plan) struct RelativeOperator {
    pub needs: Relative,
    pub adds: Relative,
    pub deletes: Relative,
    pub cost: i64,
    pub operator: u32,
}

#[derive(Clone, Debug)]
pub(in crate::plan) struct FactLandmarks {
    atoms: [Atom; 64],
}

#[derive(Clone, Copy, Debug, Default)]
struct Atom {
    /// Itself included.
    landmarks: u64,
    /// The least cost of changing it, counting only each step's dearest need.
    h_max: i64,
    share: i64,
}

impl Default for FactLandmarks {
    fn default() -> Self {
        FactLandmarks { atoms: [Atom::default(); 64] }
    }
}

impl AbstractState {
    pub fn relative(&self, literals: Literals) -> Relative {
        let fold = |literals: Literals| literals as u64 | (literals >> 64) as u64;
        Relative { changed: fold(literals & !self.literals), kept: fold(literals & self.literals) }
    }
}

impl Relative {
    pub fn overlaps(self, other: Relative) -> bool {
        self.changed & other.changed | self.kept & other.kept != 0
    }

    pub fn with(self, other: Relative) -> Relative {
        Relative { changed: self.changed | other.changed, kept: self.kept | other.kept }
    }

    pub fn without(self, other: Relative) -> Relative {
        Relative { changed: self.changed & !other.changed, kept: self.kept & !other.kept }
    }
}

pub(in crate::plan) fn bits(mut atoms: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (atoms != 0).then(|| atoms.trailing_zeros() as usize % 64)?;
        atoms &= atoms - 1;
        Some(bit)
    })
}

impl FactLandmarks {
    /// Drops the operators that can never be used, and says which atoms can change.
    pub fn fill(&mut self, operators: &mut Vec<RelativeOperator>, goal: Relative) -> u64 {
        let mut changeable = 0;
        while let more @ 1.. =
            usable(operators, changeable).fold(0, |all, operator| all | operator.adds.changed) & !changeable
        {
            changeable |= more;
        }
        operators.retain(|operator| operator.needs.changed & !changeable == 0);
        let wanted = operators.iter().fold(goal.changed, |all, operator| all | operator.needs.changed) & changeable;
        bits(wanted)
            .for_each(|bit| self.atoms[bit] = Atom { landmarks: u64::MAX, h_max: IMPOSSIBLE, share: IMPOSSIBLE });
        self.propagate(operators, wanted);
        for operator in operators.iter().filter(|operator| operator.adds.changed & wanted != 0) {
            let adds = operator.adds.changed & wanted;
            let share =
                if adds.is_power_of_two() { operator.cost } else { operator.cost / i64::from(adds.count_ones()) };
            bits(adds).for_each(|bit| self.atoms[bit].share = self.atoms[bit].share.min(share));
        }
        changeable
    }

    fn propagate(&mut self, operators: &[RelativeOperator], wanted: u64) {
        let (mut reached, mut improved, mut is_first_pass) = (0, 0, true);
        while improved != 0 || is_first_pass {
            let last = std::mem::take(&mut improved);
            for operator in operators {
                let (needs, adds) = (operator.needs.changed, operator.adds.changed & wanted);
                if needs & !reached != 0 || adds == 0 || !is_first_pass && needs & (last | improved) == 0 {
                    continue;
                }
                let (landmarks, h_max) = self.gather(needs);
                for bit in bits(adds) {
                    let atom = &mut self.atoms[bit];
                    let better =
                        (atom.landmarks & (landmarks | 1 << bit), atom.h_max.min(h_max + operator.cost).min(LIMIT));
                    improved |= u64::from(better != (atom.landmarks, atom.h_max)) << bit;
                    (atom.landmarks, atom.h_max) = better;
                }
                reached |= adds;
            }
            is_first_pass = false;
        }
    }

    fn gather(&self, atoms: u64) -> (u64, i64) {
        bits(atoms)
            .map(|bit| &self.atoms[bit])
            .fold((0, 0), |(all, h_max), atom| (all | atom.landmarks, h_max.max(atom.h_max)))
    }

    /// For atoms that the goal or an operator needs changed, and that can change.
    pub fn bound(&self, atoms: u64) -> i64 {
        let (landmarks, h_max) = self.gather(atoms);
        bits(landmarks).fold(0, |sum: i64, bit| (sum + self.atoms[bit].share).min(LIMIT)).max(h_max)
    }
}

fn usable(operators: &[RelativeOperator], changeable: u64) -> impl Iterator<Item = &RelativeOperator> {
    operators.iter().filter(move |operator| operator.needs.changed & !changeable == 0)
}
