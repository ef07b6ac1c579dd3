//! How much of a number all the steps of a plan could use. A step that only makes more than that is of no use.
//!
//! It is `search/surplus` for a task that has not been lowered. Where a wall makes a walk long, such steps would
//! otherwise pass for a way round it, as their own walks are still taken to be straight.

use super::state::Slot;
use super::{Role, Task};
use crate::expr::{Change, Comparison, Expr, FactEffect, Op, declared_bounds};
use crate::model::Model;
use crate::number::LIMIT;

/// Each effect is held against each condition.
const MAX_OPERATORS: usize = 64;
/// Demand is passed down so many levels of recipes.
const PASSES: usize = 6;

#[derive(Debug, Default)]
pub(super) struct Sufficiency {
    /// By operator that does nothing else of use: each word of the state that it adds to, and how much is enough.
    enough: Vec<Option<Vec<(usize, i64)>>>,
    /// The counts hold while none of these words is negative.
    stocks: Vec<usize>,
}

/// `None` is no limit.
type Runs = Option<i64>;

struct Analysis<'m> {
    model: &'m Model,
    task: &'m Task,
    /// With the operator that each is of. The goal comes after the last.
    conditions: Vec<(usize, &'m Expr)>,
    effects: Vec<(usize, &'m FactEffect)>,
    /// By operator, and then the goal: the most runs in a plan that has no needless step.
    runs: Vec<Runs>,
}

/// What one effect can be good for.
enum Usefulness {
    None,
    /// It sets a value, which is read so often.
    Reads(i64),
    Stock {
        word: usize,
        enough: i64,
        runs: Runs,
    },
}

impl Sufficiency {
    pub fn new(model: &Model, task: &Task) -> Sufficiency {
        if task.operators.len() > MAX_OPERATORS {
            return Sufficiency::default();
        }
        let ways = || task.operators.iter().map(|operator| &model.ways[operator.way]).enumerate();
        let wants = model.goal_ways[task.goal_way].wants.iter().map(|want| (task.operators.len(), &want.expr));
        let requires = ways().flat_map(|(index, way)| way.requires.iter().map(move |it| (index, &it.expr)));
        let effects = ways().flat_map(|(index, way)| way.planned_effects().map(move |effect| (index, effect)));
        let runs = task.operators.iter().map(|operator| (operator.role == Role::Finish).then_some(1));
        let mut analysis = Analysis {
            model,
            task,
            conditions: requires.chain(wants).collect(),
            effects: effects.filter(|(_, effect)| task.layout.is_written(effect.fact)).collect(),
            runs: runs.chain([Some(1)]).collect(),
        };
        let mut demand = Sufficiency { enough: vec![None; task.operators.len()], stocks: Vec::new() };
        let steps = || (0..task.operators.len()).filter(|index| task.operators[*index].role == Role::Step);
        for index in (0..PASSES).flat_map(|_| steps()) {
            let own = analysis.effects.iter().filter(|(operator, _)| *operator == index);
            let Some(uses) = own.map(|(_, effect)| analysis.usefulness(effect)).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let (mut in_all, mut stocks, mut sets) = (Some(0), Vec::new(), false);
            for usefulness in uses {
                let runs = match usefulness {
                    Usefulness::None => Some(0),
                    Usefulness::Reads(reads) => {
                        sets = true;
                        Some(reads)
                    }
                    Usefulness::Stock { word, enough, runs } => {
                        stocks.push((word, enough));
                        runs
                    }
                };
                in_all = in_all.zip(runs).map(|(sum, runs): (i64, i64)| sum.saturating_add(runs));
            }
            demand.stocks.extend(stocks.iter().map(|(word, _)| *word));
            (analysis.runs[index], demand.enough[index]) = (in_all, (!sets && !stocks.is_empty()).then_some(stocks));
        }
        demand.stocks.sort_unstable();
        demand.stocks.dedup();
        demand
    }

    pub fn is_met(&self, operator: u32, state: &[i64]) -> bool {
        let enough = self.enough.get(operator as usize).and_then(Option::as_ref);
        enough.is_some_and(|enough| enough.iter().all(|(word, enough)| state[*word] >= *enough))
            && self.stocks.iter().all(|word| state[*word] >= 0)
    }
}

impl Analysis<'_> {
    /// `None` if it is not known.
    fn usefulness(&self, effect: &FactEffect) -> Option<Usefulness> {
        let (words, reads) = (&self.model.words, |expr: &Expr| expr.any(&|part| part.fact() == Some(effect.fact)));
        let bounds = |read: &Expr| declared_bounds(words, read);
        let feeds = |other: &FactEffect| other.operand().into_iter().chain(&other.place.args).any(reads);
        if self.task.operators.iter().any(|it| reads(&it.cost)) || self.effects.iter().any(|(_, it)| feeds(it)) {
            return None;
        }
        let writers = || self.effects.iter().filter(|(_, other)| other.fact == effect.fact);
        let helped = || self.conditions.iter().filter(|(_, it)| effect.may_help(words, &bounds, it, &bounds));
        if writers().all(|(_, other)| matches!(other.change, Change::Set(_))) {
            // A condition that reads several facts, or several owners of one, may need the value as a part.
            let is_simple = |condition: &Expr| {
                let mut count = 0;
                let owners = |read: &Expr| if read.has_free_variable() { 2 } else { 1 };
                condition.walk(&mut |part| count += if part.fact() == Some(effect.fact) { owners(part) } else { 0 });
                count <= 1
            };
            self.conditions.iter().all(|(_, it)| is_simple(it)).then_some(())?;
            let count = helped().try_fold(0, |sum: i64, (user, _)| Some(sum.saturating_add(self.runs[*user]?)))?;
            return Some(if helped().next().is_none() { Usefulness::None } else { Usefulness::Reads(count) });
        }
        let change = |effect: &FactEffect| match &effect.change {
            Change::Add(amount) => Some(amount.bounds(&bounds)),
            _ => None,
        };
        let gain = change(effect)?.low;
        if helped().next().is_none() {
            return Some(Usefulness::None);
        }
        let (Op::Fact(_), Slot::Word(word), 1..) = (effect.place.op, self.task.layout.slot(effect.fact), gain) else {
            return None;
        };
        let mut spent_by = vec![0_i64; self.runs.len()];
        for (user, other) in writers() {
            spent_by[*user] = spent_by[*user].saturating_add((-change(other)?.low).max(0));
        }
        let mut left = -LIMIT;
        for (user, condition) in helped() {
            let (Op::Compare(comparison @ (Comparison::AtLeast | Comparison::Greater)), [stock, floor]) =
                (condition.op, &*condition.args)
            else {
                return None;
            };
            (*stock == effect.place && !reads(floor)).then_some(())?;
            let floor = floor.bounds(&bounds).high.saturating_add((comparison == Comparison::Greater).into());
            left = left.max(floor.saturating_sub(spent_by[*user]));
        }
        let mut spenders = spent_by.iter().zip(&self.runs).filter(|(spent, _)| **spent > 0);
        let enough =
            spenders.try_fold(left, |sum, (spent, runs)| Some(sum.saturating_add(spent.saturating_mul((*runs)?))))?;
        // Near the number's limit, part of a gain may be lost.
        let fits = enough.saturating_add(change(effect)?.high) <= words.fact(effect.fact).shape.max;
        let runs = fits.then(|| (enough.max(0) + gain - 1) / gain);
        Some(Usefulness::Stock { word: word.into(), enough, runs })
    }
}
