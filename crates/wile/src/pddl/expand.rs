//! Writes out what goes through many objects, with one part for each. It skips no entry, as the planner does.

use super::case::{Case, Evaluated, NoAction};
use crate::expr::{Aggregate, Expr, Iterated, Op};
use crate::ids::{FactId, KindId};
use crate::number::ONE;

const MAX_PARTS: usize = 100_000;
/// In the units of `Trail::work`.
const WORK_PER_PART: usize = 20;

impl Case<'_, '_> {
    /// An aggregate or a comparison of whole inventories, as `and`, `or` and `+`.
    pub fn expanded(&mut self, expr: &Expr) -> Evaluated<Expr> {
        self.make_room_for(self.size(expr))?;
        Ok(self.expand(expr))
    }

    /// All that a fact with `per` holds a number for.
    pub fn items(&mut self, fact: FactId) -> Evaluated<Vec<i64>> {
        let items = Vec::from_iter(self.objects(self.item_kind(fact)));
        self.make_room_for(items.len()).map(|()| items)
    }

    fn make_room_for(&mut self, parts: usize) -> Evaluated {
        self.charge(WORK_PER_PART * parts.min(MAX_PARTS));
        match parts <= MAX_PARTS {
            true => Ok(()),
            false => Err(NoAction::Inexpressible(format!("more than {MAX_PARTS} parts, written out for each object"))),
        }
    }

    fn item_kind(&self, fact: FactId) -> Option<KindId> {
        self.statics.present.model.words.fact(fact).per.map(|per| per.kind)
    }

    fn objects(&self, kind: Option<KindId>) -> impl ExactSizeIterator<Item = i64> {
        let objects = kind.map_or(&[][..], |kind| self.statics.present.objects_of(kind));
        objects.iter().map(|(object, _)| object.to_raw())
    }

    /// What it goes through, if it is such a node.
    fn turns(&self, expr: &Expr) -> Option<(Aggregate, Iterated, Option<KindId>)> {
        match expr.op {
            Op::Over(aggregate, kind) => Some((aggregate, Iterated::It, Some(kind))),
            Op::Entrywise { .. } => {
                Some((Aggregate::All, Iterated::Item, self.item_kind(expr.args[0].args[0].fact()?)))
            }
            _ => None,
        }
    }

    fn size(&self, expr: &Expr) -> usize {
        let copies = self.turns(expr).map_or(1, |(_, _, kind)| self.objects(kind).len());
        expr.args.iter().map(|arg| self.size(arg).saturating_mul(copies)).fold(1, usize::saturating_add)
    }

    fn expand(&self, expr: &Expr) -> Expr {
        let Some((aggregate, variable, kind)) = self.turns(expr) else {
            return Expr { op: expr.op, args: expr.args.iter().map(|arg| self.expand(arg)).collect() };
        };
        let part = |object| match (aggregate, self.expand(&expr.args[0].substituted(variable, object))) {
            (Aggregate::Count, test) => Expr::new(Op::If, [test, Expr::constant(ONE), Expr::constant(0)]),
            (_, part) => part,
        };
        let (op, of_none) = match aggregate {
            Aggregate::All => (Op::And, 1),
            Aggregate::Any => (Op::Or, 0),
            Aggregate::Count | Aggregate::Sum => (Op::Add, 0),
        };
        joined(op, self.objects(kind).map(part).collect()).unwrap_or(Expr::constant(of_none))
    }
}

/// In halves, so that it is shallow.
fn joined(op: Op, mut parts: Vec<Expr>) -> Option<Expr> {
    if parts.len() <= 1 {
        return parts.pop();
    }
    let later = parts.split_off(parts.len() / 2);
    Some(Expr::new(op, [joined(op, parts)?, joined(op, later)?]))
}
