//! Finds the motives whose drift cannot change a plan until it passes a limit.

use rustc_hash::FxHashMap;

use super::relevance::Relevance;
use crate::expr::{Change, Expr, Op};
use crate::ids::FactId;
use crate::model::{GoalWay, Model};

/// The motives that are still in question, each with its constants so far.
struct MotiveLimits(FxHashMap<FactId, Vec<i64>>);

/// Each motive that is only ever set to constants and compared with constants, and those constants.
pub(super) fn limits_of_motives(model: &Model, goal: &GoalWay, relevance: &Relevance) -> Vec<(FactId, Vec<i64>)> {
    let motives =
        || relevance.facts.iter().map(|(fact, _)| *fact).filter(|fact| model.words.fact(*fact).per_second != 0);
    let mut limits = MotiveLimits(motives().map(|motive| (motive, Vec::new())).collect());
    if limits.0.is_empty() {
        return Vec::new();
    }
    let ways = || relevance.selected.iter().map(|selected| &model.ways[selected.way]);
    for effect in ways().flat_map(|way| way.planned_effects()) {
        limits.note(effect.fact, if let Change::Set(value) = &effect.change { value.as_constant() } else { None });
        effect.operand().into_iter().chain(&effect.place.args).for_each(|expr| limits.gather(expr));
    }
    let conditions = ways().flat_map(|way| &way.requires).chain(&goal.wants).map(|clause| &clause.expr);
    conditions.chain(ways().map(|way| &way.cost)).for_each(|expr| limits.gather(expr));
    motives().filter_map(|motive| limits.0.remove_entry(&motive)).collect()
}

impl MotiveLimits {
    /// With no constant, the fact is used in some other way, and drops out.
    fn note(&mut self, fact: FactId, constant: Option<i64>) {
        match constant {
            Some(constant) => self.0.get_mut(&fact).into_iter().for_each(|limits| limits.push(constant)),
            None => drop(self.0.remove(&fact)),
        }
    }

    fn gather(&mut self, expr: &Expr) {
        let (read, constant) = match (expr.op, &*expr.args) {
            (Op::Compare(_), [side, limit]) if side.fact().is_some() && limit.as_constant().is_some() => {
                (side, limit.as_constant())
            }
            _ => (expr, None),
        };
        read.fact().into_iter().for_each(|fact| self.note(fact, constant));
        read.args.iter().for_each(|part| self.gather(part));
    }
}
