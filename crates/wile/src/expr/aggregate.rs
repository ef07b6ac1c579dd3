//! Expressions that go through many objects: `all`, `any`, `count` and `sum`, and what goes entry by entry.

use smallvec::SmallVec;

use super::{Change, Expr, FactEffect, Op, Values};
use crate::geometry::Point;
use crate::ids::{FactId, KindId, ObjectId};
use crate::number::{self, ONE};
use crate::vocabulary::MAX_SENSOR_ARGS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Aggregate {
    All,
    Any,
    Count,
    Sum,
}

/// What stands for each object in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Iterated {
    It,
    /// It has no name. It is the index of both sides of a comparison or an effect that goes entry by entry.
    Item,
}

pub(crate) type Items = SmallVec<[i64; 8]>;

/// [`Values`] behind a pointer, as aggregates nest to any depth.
trait Outer {
    fn read(&self, op: Op, args: &[i64], limit: Option<i64>) -> i64;
    fn objects(&self, kind: KindId) -> &[(ObjectId, Point)];
    fn add_items(&self, fact: FactId, owner: i64, items: &mut Items);
}

impl<V: Values> Outer for V {
    fn read(&self, op: Op, args: &[i64], limit: Option<i64>) -> i64 {
        limit.map_or_else(|| Values::read(self, op, args), |limit| self.read_against(op, args, limit))
    }

    fn objects(&self, kind: KindId) -> &[(ObjectId, Point)] {
        Values::objects(self, kind)
    }

    fn add_items(&self, fact: FactId, owner: i64, items: &mut Items) {
        Values::add_items(self, fact, owner, items);
    }
}

/// Some values, and one variable's object.
struct Bound<'a> {
    outer: &'a dyn Outer,
    variable: Iterated,
    object: i64,
}

impl Values for Bound<'_> {
    fn read(&self, op: Op, args: &[i64]) -> i64 {
        if op == Op::Bound(self.variable) { self.object } else { self.outer.read(op, args, None) }
    }

    fn read_against(&self, op: Op, args: &[i64], limit: i64) -> i64 {
        self.outer.read(op, args, Some(limit))
    }

    fn against(&self, expr: &Expr, limit: i64) -> i64 {
        if expr.fact().is_none() && !matches!(expr.op, Op::Since(_)) {
            return expr.eval(self);
        }
        let args: SmallVec<[i64; MAX_SENSOR_ARGS]> = expr.args.iter().map(|arg| arg.eval(self)).collect();
        self.read_against(expr.op, &args, limit)
    }

    fn objects(&self, kind: KindId) -> &[(ObjectId, Point)] {
        self.outer.objects(kind)
    }

    fn add_items(&self, fact: FactId, owner: i64, items: &mut Items) {
        self.outer.add_items(fact, owner, items);
    }
}

/// In order, the items for which any of these has an entry.
fn items_of<'e>(reads: impl Iterator<Item = &'e Expr>, values: &impl Values) -> Items {
    let mut items = Items::new();
    for (fact, owner) in reads.filter_map(Expr::entries_of) {
        values.add_items(fact, owner.eval(values), &mut items);
    }
    items.sort_unstable();
    items.dedup();
    items
}

impl Aggregate {
    /// What it comes to for these values of its operand. The tree is balanced, as there may be thousands.
    pub fn of(self, mut parts: Vec<Expr>) -> Expr {
        if parts.len() > 1 {
            let right = parts.split_off(parts.len() / 2);
            let op = match self {
                Aggregate::All => Op::And,
                Aggregate::Any => Op::Or,
                Aggregate::Count | Aggregate::Sum => Op::Add,
            };
            return Expr::new(op, [self.of(parts), self.of(right)]);
        }
        match parts.pop() {
            Some(part) if self == Aggregate::Count => Expr::new(Op::If, [part, Expr::constant(ONE), Expr::constant(0)]),
            part => part.unwrap_or(Expr::constant((self == Aggregate::All).into())),
        }
    }
}

impl Expr {
    pub fn eval_with(&self, variable: Iterated, object: i64, values: &impl Values) -> i64 {
        self.eval(&Bound { outer: values, variable, object })
    }

    #[inline(never)]
    pub(super) fn aggregate(&self, aggregate: Aggregate, kind: KindId, values: &impl Values) -> i64 {
        let objects = values.objects(kind).iter();
        let mut each = objects.map(|(object, _)| self.args[0].eval_with(Iterated::It, object.to_raw(), values));
        match aggregate {
            Aggregate::All => each.all(|holds| holds != 0).into(),
            Aggregate::Any => each.any(|holds| holds != 0).into(),
            Aggregate::Count => each.sum::<i64>() * ONE,
            Aggregate::Sum => each.fold(0, number::add),
        }
    }

    /// For [`Op::Entrywise`]: the sides whose entries it must look at.
    pub fn compared_sides(&self) -> &[Expr] {
        &self.args[0].args[usize::from(self.op != Op::Entrywise { on_both: true })..]
    }

    #[inline(never)]
    pub(super) fn holds_entrywise(&self, values: &impl Values) -> bool {
        let items = items_of(self.compared_sides().iter(), values);
        items.into_iter().all(|item| self.args[0].eval_with(Iterated::Item, item, values) != 0)
    }

    /// The owner and the item, if this reads an entry.
    pub fn entry(&self) -> Option<[&Expr; 2]> {
        match &*self.args {
            [Expr { op: Op::Key(_), args }] if self.fact().is_some() => Some([&args[0], &args[1]]),
            _ => None,
        }
    }

    /// The fact and its owner, if this reads each entry in turn.
    pub fn entries_of(&self) -> Option<(FactId, &Expr)> {
        let [owner, item] = self.entry()?;
        Some((self.fact()?, owner)).filter(|_| item.op == Op::Bound(Iterated::Item))
    }

    fn binds(&self, variable: Iterated) -> bool {
        matches!((self.op, variable), (Op::Over(..), Iterated::It) | (Op::Entrywise { .. }, Iterated::Item))
    }

    /// Whether it has no value apart from the aggregate around it.
    pub fn has_free_variable(&self) -> bool {
        [Iterated::It, Iterated::Item].into_iter().any(|variable| self.reads_variable(variable))
    }

    pub fn reads_variable(&self, variable: Iterated) -> bool {
        self.op == Op::Bound(variable)
            || !self.binds(variable) && self.args.iter().any(|it| it.reads_variable(variable))
    }

    /// The same, with an object in the place of a variable.
    pub fn substituted(&self, variable: Iterated, object: i64) -> Expr {
        match self.op {
            op if op == Op::Bound(variable) => Expr::constant(object),
            _ if self.binds(variable) => self.clone(),
            op => Expr { op, args: self.args.iter().map(|arg| arg.substituted(variable, object)).collect() },
        }
    }

    /// The same with no aggregate left in it, for these objects and entries.
    pub fn unrolled(&self, values: &impl Values) -> Expr {
        let part = |variable, object| self.args[0].substituted(variable, object).unrolled(values);
        match self.op {
            Op::Over(aggregate, kind) => {
                aggregate.of(values.objects(kind).iter().map(|(it, _)| part(Iterated::It, it.to_raw())).collect())
            }
            Op::Entrywise { .. } => {
                let items = items_of(self.compared_sides().iter(), values);
                Aggregate::All.of(items.into_iter().map(|item| part(Iterated::Item, item)).collect())
            }
            op => Expr { op, args: self.args.iter().map(|arg| arg.unrolled(values)).collect() },
        }
    }
}

impl FactEffect {
    #[inline]
    pub fn is_entrywise(&self) -> bool {
        self.place.entries_of().is_some()
    }

    /// If it goes entry by entry: the reads whose entries say which it changes.
    pub fn sources(&self) -> impl Iterator<Item = &Expr> {
        let given = self.operand().map(|operand| if operand.op == Op::Negate { &operand.args[0] } else { operand });
        let replaced = matches!(self.change, Change::Set(_)).then_some(&self.place);
        given.into_iter().chain(replaced).filter(|read| read.entries_of().is_some())
    }

    /// If it goes entry by entry: the key of each that it writes, and the operand there.
    pub fn entry_operands(&self, values: &impl Values) -> SmallVec<[(i64, i64); 8]> {
        let at = |expr: &Expr, item| expr.eval_with(Iterated::Item, item, values);
        let entry = |item| (at(&self.place.args[0], item), self.operand().map_or(0, |operand| at(operand, item)));
        items_of(self.sources(), values).into_iter().map(entry).collect()
    }

    /// What it does to one item's entry.
    pub fn for_item(&self, item: i64) -> FactEffect {
        let of_item = |expr: &Expr| expr.substituted(Iterated::Item, item);
        let change = match &self.change {
            Change::Set(value) => Change::Set(of_item(value)),
            Change::Add(amount) => Change::Add(of_item(amount)),
            Change::Sizeless(direction) => Change::Sizeless(*direction),
        };
        FactEffect { place: of_item(&self.place), change, ..self.clone() }
    }

    /// One effect for each entry that it writes, or else itself.
    pub fn unrolled(&self, values: &impl Values) -> Vec<FactEffect> {
        match self.is_entrywise() {
            true => items_of(self.sources(), values).into_iter().map(|item| self.for_item(item)).collect(),
            false => vec![self.clone()],
        }
    }
}
