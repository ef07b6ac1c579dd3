//! What effects can make of a fact, summed up so that no need is compared with each effect in turn.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Test;
use crate::expr::{BOTH, Change, Direction, Directions, Expr, FactEffect, Op, declared_bounds};
use crate::ids::FactId;
use crate::vocabulary::Vocabulary;

/// Which ways an effect may move its fact, going by the declarations.
pub fn directions_given(words: &Vocabulary, effect: &FactEffect) -> Directions {
    let goes_round = words.fact(effect.fact).shape.wraps && matches!(effect.change, Change::Add(_));
    if goes_round { BOTH } else { effect.directions(&|read| declared_bounds(words, read)) }
}

/// Calls `visit` with each fact that a condition reads, and each way of moving it that may help.
pub fn directions_needed(words: &Vocabulary, condition: &Expr, visit: &mut impl FnMut(FactId, Direction)) {
    condition.directions_needed(&|read| declared_bounds(words, read), visit);
}

/// The values that one fact is given, and the ways in which it is moved on from them.
#[derive(Clone, Debug, Default)]
pub struct WrittenValues {
    pub points: BTreeSet<i64>,
    pub rises: bool,
    pub falls: bool,
}

impl WrittenValues {
    pub fn open_up(&mut self) {
        (self.rises, self.falls) = (true, true);
    }

    pub fn add(&mut self, words: &Vocabulary, effect: &FactEffect) {
        let shape = &words.fact(effect.fact).shape;
        if let Change::Set(Expr { op: Op::Const(value), .. }) = effect.change {
            self.points.insert(shape.bring_in(value));
        } else {
            let directions = directions_given(words, effect);
            self.rises |= directions.contains(&Direction::Up);
            self.falls |= directions.contains(&Direction::Down);
        }
    }

    pub fn has_point_for(&self, Test { comparison, value, .. }: Test<'_>) -> bool {
        let ends = [self.points.first(), self.points.last(), self.points.get(&value)];
        ends.into_iter().flatten().any(|point| comparison.holds(*point, value))
    }
}

/// What some effects do, by fact.
pub struct FactWrites(FxHashMap<FactId, WrittenValues>);

impl FactWrites {
    pub fn new<'a>(words: &Vocabulary, effects: impl IntoIterator<Item = &'a FactEffect>) -> FactWrites {
        let mut by_fact = FxHashMap::<FactId, WrittenValues>::default();
        effects.into_iter().for_each(|effect| by_fact.entry(effect.fact).or_default().add(words, effect));
        FactWrites(by_fact)
    }

    pub fn of(&self, fact: FactId) -> Option<&WrittenValues> {
        self.0.get(&fact)
    }
}
