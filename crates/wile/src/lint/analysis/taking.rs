//! Tells an effect that takes some of a stock from one that lowers a number as an end in itself.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{directions_given, directions_needed};
use crate::expr::{Change, Clause, Direction, FactEffect, Op};
use crate::ids::{ActionId, FactId};
use crate::model::{Model, Way};
use crate::vocabulary::Vocabulary;

/// Lowering a thirst or an enemy's health is the point, and no payment.
pub struct Purposes {
    wanted_lower: FxHashSet<FactId>,
    /// What calls for the goals that each action finishes.
    by_action: FxHashMap<ActionId, FxHashSet<FactId>>,
}

impl Purposes {
    pub fn new(model: &Model) -> Purposes {
        let (mut wanted_lower, mut by_action) = (FxHashSet::default(), FxHashMap::<_, FxHashSet<_>>::default());
        for goal in &model.goal_ways {
            for want in &goal.wants {
                directions_needed(&model.words, &want.expr, &mut |fact, to| {
                    wanted_lower.extend((to == Direction::Down).then_some(fact))
                });
            }
            for action in &goal.does {
                let facts = by_action.entry(*action).or_default();
                let conditions = goal.aim.gates().chain(&goal.aim.abort_when);
                conditions.for_each(|clause| clause.expr.walk(&mut |read| facts.extend(read.fact())));
            }
        }
        Purposes { wanted_lower, by_action }
    }

    pub fn has(&self, way: &Way, fact: FactId) -> bool {
        self.wanted_lower.contains(&fact) || self.by_action.get(&way.action).is_some_and(|facts| facts.contains(&fact))
    }
}

/// Of `x -= 5` or `x = x - 5`.
pub fn amount_taken(effect: &FactEffect) -> Option<i64> {
    let taken = match &effect.change {
        Change::Add(amount) => -amount.as_constant()?,
        Change::Set(value) if value.op == Op::Subtract && value.args[0] == effect.place => {
            value.args[1].as_constant()?
        }
        _ => return None,
    };
    (taken > 0).then_some(taken)
}

/// A recipe's inputs count, whether or not they are declared to be never negative.
pub fn is_taken(words: &Vocabulary, effect: &FactEffect) -> bool {
    let Change::Add(amount) = &effect.change else { return amount_taken(effect).is_some() };
    directions_given(words, effect) == [Direction::Down] || effect.is_entrywise() && amount.op == Op::Negate
}

/// Whether the condition sets the fact a floor.
pub fn asks_for_more(words: &Vocabulary, clause: &Clause, fact: FactId) -> bool {
    let mut is_floor = false;
    directions_needed(words, &clause.expr, &mut |read, to| is_floor |= read == fact && to == Direction::Up);
    is_floor
}
