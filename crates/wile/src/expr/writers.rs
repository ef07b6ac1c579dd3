//! Many effects by the fact that they write, so that no condition is compared with each in turn.

use rustc_hash::FxHashMap;

use super::{Expr, FactEffect, declared_bounds};
use crate::ids::FactId;
use crate::vocabulary::Vocabulary;

/// A fact with more distinct effects is taken to be free to change, which keeps loading linear.
const MAX_WRITERS: usize = 64;

pub(crate) struct Writers<'m> {
    words: &'m Vocabulary,
    by_fact: FxHashMap<FactId, Vec<&'m FactEffect>>,
}

impl<'m> Writers<'m> {
    pub fn new(words: &'m Vocabulary, effects: impl IntoIterator<Item = &'m FactEffect>) -> Self {
        let mut by_fact = FxHashMap::<_, Vec<&FactEffect>>::default();
        for effect in effects {
            let known = by_fact.entry(effect.fact).or_default();
            if known.len() <= MAX_WRITERS && known.iter().all(|other| other.change != effect.change) {
                known.push(effect);
            }
        }
        Writers { words, by_fact }
    }

    pub fn touches(&self, expr: &Expr) -> bool {
        expr.any(&|read| read.fact().is_some_and(|fact| self.by_fact.contains_key(&fact)))
    }

    /// Whether one of the effects may help the condition, going by the declarations alone.
    pub fn may_help(&self, condition: &Expr) -> bool {
        let declared = |read: &Expr| declared_bounds(self.words, read);
        let helps = |effect: &&FactEffect| effect.may_help(self.words, &declared, condition, &declared);
        let writers = |read: &Expr| self.by_fact.get(&read.fact()?);
        condition.any(&|read| writers(read).is_some_and(|all| all.len() > MAX_WRITERS || all.iter().any(helps)))
    }
}
