//! Which entries each operator gives and needs, in terms of its targets.
//!
//! Relevance goes by fact, and one inventory ties every recipe to every goal. `ground/wanted` follows these through the
//! present's objects, and so finds the few recipes that matter.

use super::relevance::Relevance;
use super::state::Layout;
use super::{Operator, Role};
use crate::expr::{BOTH, Change, Direction, Expr, FactEffect, Interval, Iterated, Op, declared_bounds};
use crate::ids::{FactId, KindId};
use crate::model::{GoalWay, Model, Way};
use crate::number::LIMIT;
use crate::vocabulary::FactDef;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::plan) enum Parameter {
    Target,
    Further(u8),
}

/// In an operator's, `target` stands for the [`EntryUse::parameter`].
#[derive(Clone, Debug)]
pub(in crate::plan) enum ItemSet {
    All,
    One(Expr),
    /// What this gives for each `it`.
    Each(KindId, Expr),
    /// Those whose entries in this owner's fact have this sign.
    Entries(FactId, Expr, i64),
}

/// A change to some entries, which an operator may make or gain from.
#[derive(Clone, Debug)]
pub(in crate::plan) struct EntryUse {
    pub fact: FactId,
    pub direction: Direction,
    pub items: ItemSet,
    pub parameter: Option<Parameter>,
    /// For a change that passes on another fact's entry: how that one must change first.
    pub source: Option<(FactId, Direction)>,
}

#[derive(Debug, Default)]
pub(in crate::plan) struct OperatorSupply {
    pub gives: Vec<EntryUse>,
    pub needs: Vec<EntryUse>,
    /// It is of use only for what it `gives`.
    pub is_filtered: bool,
    /// The conditions on the present that read just one parameter, for which `target` stands in them.
    pub gates: Vec<(Parameter, Expr)>,
    /// The one parameter that decides what it gives.
    pub key: Option<Parameter>,
}

#[derive(Debug)]
pub(in crate::plan) struct Supply {
    pub goal: Vec<EntryUse>,
    pub operators: Vec<OperatorSupply>,
}

struct SupplyAnalysis<'m> {
    model: &'m Model,
    layout: &'m Layout,
    relevance: &'m Relevance,
    ways: Vec<&'m Way>,
}

fn sign_of(direction: Direction) -> i64 {
    if direction == Direction::Up { 1 } else { -1 }
}

/// The innermost node of `whole` that passes `test` and has `part` below it.
fn around<'e>(whole: &'e Expr, part: &Expr, test: impl Fn(Op) -> bool) -> Option<&'e Expr> {
    let mut found = None;
    whole.walk(&mut |node| {
        found = Some(node).filter(|it| test(it.op) && it.any(&|it| std::ptr::eq(it, part))).or(found)
    });
    found
}

fn as_target(expr: &Expr) -> Expr {
    match expr.op {
        Op::With(_) => Expr::leaf(Op::Target),
        op => Expr { op, args: expr.args.iter().map(as_target).collect() },
    }
}

fn parameters_of(expr: &Expr) -> Vec<Parameter> {
    let mut all = Vec::new();
    expr.walk(&mut |part| match part.op {
        Op::Target => all.push(Parameter::Target),
        Op::With(index) => all.push(Parameter::Further(index)),
        _ => {}
    });
    all.dedup();
    all
}

impl EntryUse {
    fn new(fact: FactId, direction: Direction, items: ItemSet) -> EntryUse {
        EntryUse { fact, direction, items, parameter: None, source: None }
    }

    /// Finds its parameter. If it reads two, it may be any item.
    fn of_operator(mut self) -> EntryUse {
        let (ItemSet::One(expr) | ItemSet::Each(_, expr) | ItemSet::Entries(_, expr, _)) = &mut self.items else {
            return self;
        };
        let mut all = parameters_of(expr);
        *expr = as_target(expr);
        if all.len() > 1 { EntryUse { items: ItemSet::All, ..self } } else { EntryUse { parameter: all.pop(), ..self } }
    }
}

impl Supply {
    /// `None` if it would rule nothing out.
    pub(super) fn new(
        model: &Model,
        goal: &GoalWay,
        relevance: &Relevance,
        layout: &Layout,
        operators: &[Operator],
    ) -> Option<Supply> {
        model.inventories.iter().any(|fact| layout.is_written(*fact)).then_some(())?;
        let ways = operators.iter().map(|operator| &model.ways[operator.way]).collect();
        let analysis = SupplyAnalysis { model, layout, relevance, ways };
        let (mut of_goal, mut may_owe) = (Vec::new(), Vec::new());
        goal.wants.iter().for_each(|want| analysis.add_needs(&want.expr, Direction::Up, &mut of_goal));
        let conditions = analysis.ways.iter().flat_map(|way| &way.requires).chain(&goal.wants).map(|it| &it.expr);
        let effects = analysis.ways.iter().flat_map(|way| way.planned_effects());
        let inputs = effects.flat_map(|effect| effect.operand().into_iter().chain(&effect.place.args));
        for expr in conditions.chain(inputs).chain(analysis.ways.iter().map(|way| &way.cost)) {
            expr.walk(&mut |part| {
                may_owe
                    .extend((part.op == Op::Entrywise { on_both: true }).then(|| part.args[0].args[0].fact()).flatten())
            });
        }
        let all = operators.iter().zip(&analysis.ways).map(|(it, way)| analysis.of_operator(it, way, &may_owe));
        let operators: Vec<_> = all.collect();
        operators.iter().any(|it| it.is_filtered).then_some(Supply { goal: of_goal, operators })
    }
}

impl SupplyAnalysis<'_> {
    fn bounds(&self) -> impl Fn(&Expr) -> Interval {
        |read| declared_bounds(&self.model.words, read)
    }

    fn is_planned_entry(&self, fact: FactId) -> bool {
        self.model.words.fact(fact).per.is_some() && self.layout.is_written(fact)
    }

    /// Whether the present says what it gives, with no question to the game.
    fn is_known(&self, expr: &Expr) -> bool {
        !self.layout.varies(expr) && !expr.any(&|part| matches!(part.op, Op::Distance | Op::Sensor(_)))
    }

    fn entries(&self, read: &Expr, sign: i64) -> ItemSet {
        // Bookings can turn the sign of an entry that has a negative `min`.
        let keeps_signs = |def: &FactDef| !def.reserves || def.shape.min == 0 || def.shape.min == -LIMIT;
        let is_listed = |(fact, owner): &(FactId, &Expr)| {
            self.is_known(owner) && !owner.has_free_variable() && keeps_signs(self.model.words.fact(*fact))
        };
        match read.entries_of().filter(is_listed) {
            Some((fact, owner)) => ItemSet::Entries(fact, owner.clone(), sign),
            None => ItemSet::All,
        }
    }

    fn may_rise(&self, fact: Option<FactId>) -> bool {
        let mut effects = self.ways.iter().flat_map(|way| way.planned_effects()).filter(|it| Some(it.fact) == fact);
        effects.any(|effect| effect.directions(&self.bounds()).contains(&Direction::Up))
    }

    /// For a read of one entry, somewhere in `whole`.
    fn one(&self, whole: &Expr, read: &Expr) -> ItemSet {
        let Some([_, item]) = read.entry().filter(|[_, item]| self.is_known(item)) else { return ItemSet::All };
        match around(whole, read, |op| matches!(op, Op::Over(..))).map(|over| over.op) {
            Some(Op::Over(_, kind)) if item.reads_variable(Iterated::It) => ItemSet::Each(kind, item.clone()),
            _ => ItemSet::One(item.clone()),
        }
    }

    /// Adds the changes to entries that may move `value` in this direction.
    fn add_needs(&self, value: &Expr, wanted: Direction, needs: &mut Vec<EntryUse>) {
        value.pass_to_reads(wanted.alone(), &self.bounds(), &mut |read, direction| {
            let Some(fact) = read.fact().filter(|fact| self.is_planned_entry(*fact)) else { return };
            let mut need = |items| needs.push(EntryUse::new(fact, direction, items));
            if read.entries_of().is_none() {
                return need(self.one(value, read));
            }
            // The source of an effect that goes entry by entry has none around it.
            let Some(all) = around(value, read, |op| matches!(op, Op::Entrywise { .. })) else { return };
            let ([greater, lesser], on_both) =
                ([0, 1].map(|side| &all.args[0].args[side]), all.compared_sides().len() > 1);
            let helps = if std::ptr::eq(read, greater) {
                direction == Direction::Up
            } else {
                direction == Direction::Down && !on_both
            };
            need(if helps && !self.may_rise(lesser.fact()) { self.entries(lesser, 1) } else { ItemSet::All });
            if on_both {
                need(self.entries(greater, -1));
            }
        });
    }

    fn change(&self, effect: &FactEffect, direction: Direction) -> EntryUse {
        if !effect.is_entrywise() {
            return EntryUse::new(effect.fact, direction, self.one(&effect.place, &effect.place));
        }
        let given = effect.sources().find(|source| !std::ptr::eq(*source, &effect.place));
        let is_negated = effect.operand().is_some_and(|operand| operand.op == Op::Negate);
        let of_source = BOTH[usize::from((direction == Direction::Up) == is_negated)];
        let source =
            given.and_then(Expr::fact).filter(|fact| self.layout.is_written(*fact)).map(|fact| (fact, of_source));
        let items = match (given, source, &effect.change) {
            (Some(given), None, Change::Add(_)) => self.entries(given, sign_of(of_source)),
            _ => ItemSet::All,
        };
        EntryUse { source, ..EntryUse::new(effect.fact, direction, items) }
    }

    /// `may_owe` are the facts whose entries some condition needs not to be negative.
    fn of_operator(&self, operator: &Operator, way: &Way, may_owe: &[FactId]) -> OperatorSupply {
        let (mut needs, mut gives, mut is_filtered) = (Vec::new(), Vec::new(), operator.role == Role::Step);
        way.requires.iter().for_each(|clause| self.add_needs(&clause.expr, Direction::Up, &mut needs));
        self.add_needs(&way.cost, Direction::Down, &mut needs);
        for effect in way.planned_effects().filter(|effect| self.layout.is_written(effect.fact)) {
            let possible = effect.directions(&self.bounds());
            for &direction in BOTH.iter().filter(|it| self.relevance.helpful.contains(&(effect.fact, **it))) {
                effect.operand().into_iter().for_each(|operand| self.add_needs(operand, direction, &mut needs));
                for (owner, either) in effect.place.args.iter().flat_map(|it| BOTH.iter().map(move |way| (it, *way))) {
                    self.add_needs(owner, either, &mut needs);
                }
                match self.is_planned_entry(effect.fact) {
                    // A loss that an earlier step makes smaller helps too.
                    true => gives.push((self.change(effect, direction).of_operator(), possible.contains(&direction))),
                    false => is_filtered &= !possible.contains(&direction),
                }
            }
            if may_owe.contains(&effect.fact) && possible.contains(&Direction::Down) {
                needs.push(EntryUse { direction: Direction::Up, source: None, ..self.change(effect, Direction::Down) });
            }
        }
        let passed_on = gives.iter().filter(|(_, is_possible)| !is_possible).filter_map(|(it, _)| it.source);
        needs.extend(passed_on.map(|(fact, direction)| EntryUse::new(fact, direction, ItemSet::All)));
        let gives: Vec<_> = gives.into_iter().filter(|(_, is_possible)| *is_possible).map(|(gift, _)| gift).collect();
        let mut keys = gives.iter().filter_map(|gift| gift.parameter);
        let key = keys.next().filter(|first| is_filtered && keys.all(|other| other == *first));
        let conditions = way.aim.when_target.iter().map(|clause| &clause.expr).chain(&operator.requires.fixed);
        let asks = |part: &Expr| matches!(part.op, Op::Distance | Op::Sensor(_));
        let gate = |it: &Expr| if let [only] = parameters_of(it)[..] { Some((only, as_target(it))) } else { None };
        let gates = conditions.filter(|it| !it.any(&asks)).filter_map(gate).collect();
        OperatorSupply { gives, gates, needs: needs.into_iter().map(EntryUse::of_operator).collect(), is_filtered, key }
    }
}
