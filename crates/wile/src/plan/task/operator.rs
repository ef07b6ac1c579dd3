//! A way of an action, compiled against one task's state.
//!
//! The commonest conditions and effects become masks and word operations; the rest stay expressions.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::relevance::Selected;
use super::state::{Layout, Slot};
use crate::expr::{Change, Clause, Comparison, Expr, FactEffect, Op};
use crate::ids::{Binding, FactId};
use crate::model::{Model, Targets, Way};
use crate::world::Present;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Step,
    /// What the goal `does`. It is always the last step.
    Finish,
    Move,
}

#[derive(Debug)]
pub(in crate::plan) struct Operator {
    pub way: usize,
    pub role: Role,
    pub follows_goal: bool,
    pub has_further: bool,
    /// The further targets that it shares with the goal: each one's index here, and there.
    pub ties: Box<[(usize, usize)]>,
    pub has_range: bool,
    pub requires: Conditions,
    /// Where `nearest` asks: the parts of `requires` that read the target, and that no step can make true.
    pub lasting: Box<[Expr]>,
    pub flags_set: i64,
    pub flags_cleared: i64,
    pub updates: Vec<CompiledEffect>,
    pub cost: Expr,
    /// It is a step with no target, and only a switch, a cooldown or a failure can close it.
    pub is_plain: bool,
    /// The most that the table counts a step of it as.
    pub cost_in_table: i64,
    /// The cost is the same in every planned state, and cheap to find for each candidate.
    pub cost_is_fixed: bool,
    /// It leads to the same facts whichever candidate it is used on.
    pub ignores_target: bool,
    /// What it needs and does depends on its further targets alone, and its cost is fixed.
    pub goes_by_further: bool,
    /// Its candidates differ only in where they stand, and no sensor is asked to price them.
    pub is_alike_for_all: bool,
    pub reads_distance: bool,
    /// Something other than its cost reads `distance`.
    pub needs_its_length: bool,
    /// No fact ties it to a move, so the two leave the same facts in either order.
    pub commutes_with_moves: bool,
    /// The facts that it reads, as expressions.
    pub reads: Arc<[Expr]>,
}

#[derive(Debug, Default)]
pub(in crate::plan) struct Conditions {
    pub flags_on: i64,
    pub flags_off: i64,
    /// What no step can change, so that it is tested once for each candidate.
    pub fixed: Vec<Expr>,
    pub tests: Vec<CompiledTest>,
}

#[derive(Debug)]
pub(in crate::plan) enum CompiledTest {
    Word {
        at: usize,
        comparison: Comparison,
        value: i64,
    },
    Plain(Expr),
    /// It reads a range, and may narrow it.
    Narrowing(Expr),
}

#[derive(Debug)]
pub(in crate::plan) enum CompiledEffect {
    AddToWord { at: usize, amount: i64, min: i64, max: i64 },
    SetWord { at: usize, value: i64 },
    General(FactEffect),
}

impl Operator {
    /// Whether its one candidate is known without a look at the world: none, or the goal's target.
    pub fn has_one_candidate(&self, model: &Model) -> bool {
        let aim = &model.ways[self.way].aim;
        !self.has_further && (aim.targets == Targets::None || self.follows_goal && aim.nearest.is_none())
    }

    /// Whether each root has candidates of its own.
    pub fn is_per_root(&self) -> bool {
        self.follows_goal || !self.ties.is_empty()
    }

    /// Whether one candidate makes the same plans as any other.
    pub fn is_served_by_any(&self) -> bool {
        self.is_alike_for_all && self.ignores_target && !self.has_range && !self.follows_goal
    }

    pub fn may_use(&self, present: &Present<'_>, target: Binding) -> bool {
        self.lasting.iter().all(|condition| condition.holds(&present.on(target)))
    }

    /// Whether it does the same, at the same cost, before a move as after it.
    pub fn can_precede_moves(&self) -> bool {
        self.role == Role::Step && !self.has_range && self.commutes_with_moves && !self.reads_distance
    }

    pub(super) fn new(
        model: &Model,
        layout: &Layout,
        Selected { way: index, role, follows_goal }: Selected,
        reads: Arc<[Expr]>,
    ) -> Operator {
        let way = &model.ways[index];
        let effects: Vec<&FactEffect> = way.planned_effects().filter(|effect| layout.is_written(effect.fact)).collect();
        let is_flag = |fact: FactId| matches!(layout.slot(fact), Slot::Flag(_));
        let constant = |effect: &FactEffect| effect.operand().and_then(Expr::as_constant);
        // Masks apply all at once, which is the same as in order unless an effect reads a flag.
        let masks_suffice = effects.iter().all(|effect| {
            let reads_flag = |expr: &Expr| expr.any(&|read| read.fact().is_some_and(is_flag));
            let is_plain = !effect.operand().is_some_and(reads_flag) && !effect.place.args.iter().any(reads_flag);
            is_plain && (constant(effect).is_some() || !is_flag(effect.fact))
        });
        let (mut flags_set, mut flags_cleared, mut updates) = (0, 0, Vec::new());
        for &effect in &effects {
            let shape = &model.words.fact(effect.fact).shape;
            match (layout.slot(effect.fact), &effect.change, constant(effect)) {
                (Slot::Flag(bit), _, Some(value)) if masks_suffice => {
                    flags_set = flags_set & !(1 << bit) | value << bit;
                    flags_cleared = flags_cleared & !(1 << bit) | (1 - value) << bit;
                }
                (Slot::Word(at), Change::Add(_), Some(amount)) => {
                    updates.push(CompiledEffect::AddToWord { at: at.into(), amount, min: shape.min, max: shape.max });
                }
                (Slot::Word(at), Change::Set(_), Some(value)) if !shape.may_refuse(Some(value)) => {
                    updates.push(CompiledEffect::SetWord { at: at.into(), value: value.clamp(shape.min, shape.max) });
                }
                _ => updates.push(CompiledEffect::General(effect.clone())),
            }
        }

        updates.shrink_to_fit();

        let requires = Conditions::new(&way.requires, layout, role != Role::Move);
        let effect_parts = || effects.iter().flat_map(|effect| effect.operand().into_iter().chain([&effect.place]));
        let planned_tests = way.requires.iter().map(|clause| &clause.expr).filter(|test| layout.varies(test));
        let reads_distance = effect_parts().chain([&way.cost]).any(|expr| expr.any(&|part| part.op == Op::Distance));
        let has_further = !way.aim.further.is_empty();
        let asks_for_each =
            (way.aim.targets != Targets::None || has_further) && way.cost.any(&|part| matches!(part.op, Op::Sensor(_)));
        let reach =
            way.aim.within.iter().chain(&way.aim.beyond).chain(way.aim.arrived_when.iter().map(|clause| &clause.expr));
        let differs = |part: &Expr| matches!(part.op, Op::Target | Op::Distance | Op::Sensor(_));
        let is_alike_for_all =
            !has_further && !reach.chain(&requires.fixed).chain([&way.cost]).any(|expr| expr.any(&differs));
        let cost_is_fixed = !(layout.varies(&way.cost) || reads_distance || asks_for_each);
        let mut parts = effect_parts().chain(way.requires.iter().map(|clause| &clause.expr));
        let reads_own_target = parts.any(|expr| expr.any(&|part| matches!(part.op, Op::Target | Op::Distance)));
        Operator {
            way: index,
            goes_by_further: has_further && cost_is_fixed && !reads_own_target,
            is_alike_for_all,
            has_further,
            ties: Box::default(),
            is_plain: role != Role::Move
                && !has_further
                && (way.aim.enabled, way.aim.targets) == (true, Targets::None)
                && [&way.aim.when, &way.aim.when_target, &way.aim.abort_when].iter().all(|it| it.is_empty())
                && requires.fixed.is_empty(),
            needs_its_length: effect_parts()
                .chain(way.requires.iter().map(|clause| &clause.expr))
                .any(|expr| expr.any(&|part| part.op == Op::Distance)),
            role,
            follows_goal,
            has_range: way.aim.has_range(),
            requires,
            lasting: Box::default(),
            flags_set,
            flags_cleared,
            updates,
            cost: way.cost.clone(),
            cost_in_table: 0,
            cost_is_fixed,
            ignores_target: !effect_parts().chain(planned_tests).any(Expr::reads_target),
            reads_distance,
            commutes_with_moves: true,
            reads,
        }
    }
}

/// Clears `commutes_with_moves` where it does not hold, and says whether moves change no fact.
pub(super) fn compare_with_moves(model: &Model, layout: &Layout, operators: &mut [Operator]) -> bool {
    let reads = |operator: &Operator| operator.reads.iter().filter_map(Expr::fact).collect::<Vec<_>>();
    let writes = |operator: &Operator| {
        let effects = model.ways[operator.way].planned_effects().map(|effect| effect.fact);
        // A condition that narrows a range changes it too.
        let narrows = operator.requires.tests.iter().any(|test| matches!(test, CompiledTest::Narrowing(_)));
        effects
            .chain(reads(operator).into_iter().filter(|_| narrows))
            .filter(|fact| layout.is_written(*fact))
            .collect::<Vec<_>>()
    };
    if operators.iter().all(|operator| operator.role != Role::Move) {
        return true;
    }
    let moves = || operators.iter().filter(|operator| operator.role == Role::Move);
    let (moves_read, moves_write): (FxHashSet<_>, FxHashSet<_>) =
        (moves().flat_map(reads).collect(), moves().flat_map(writes).collect());
    for operator in operators {
        operator.commutes_with_moves = !reads(operator).iter().any(|fact| moves_write.contains(fact))
            && !writes(operator).iter().any(|fact| moves_read.contains(fact) || moves_write.contains(fact));
    }
    moves_write.is_empty()
}

impl Conditions {
    pub(super) fn new(clauses: &[Clause], layout: &Layout, set_fixed_apart: bool) -> Conditions {
        let mut conditions = Conditions::default();
        let slot = |expr: &Expr| expr.fact().map(|fact| layout.slot(fact));
        let is_range = |expr: &Expr| matches!(slot(expr), Some(Slot::Range(_) | Slot::Field { ranged: true }));
        let mut add = |expr: &Expr| match (expr.op, slot(expr), expr.args.first().and_then(slot)) {
            (_, Some(Slot::Flag(bit)), _) => conditions.flags_on |= 1 << bit,
            (Op::Not, _, Some(Slot::Flag(bit))) => conditions.flags_off |= 1 << bit,
            (Op::Compare(comparison), _, Some(Slot::Word(at))) if let Some(value) = expr.args[1].as_constant() => {
                conditions.tests.push(CompiledTest::Word { at: at.into(), comparison, value });
            }
            _ if set_fixed_apart && !layout.varies(expr) => conditions.fixed.push(expr.clone()),
            _ if expr.any(&is_range) => conditions.tests.push(CompiledTest::Narrowing(expr.clone())),
            _ => conditions.tests.push(CompiledTest::Plain(expr.clone())),
        };
        clauses.iter().for_each(|clause| clause.expr.conjuncts(&mut add));
        conditions.fixed.shrink_to_fit();
        conditions.tests.shrink_to_fit();
        conditions
    }

    pub fn flags_hold(&self, flags: i64) -> bool {
        (!flags & self.flags_on) | (flags & self.flags_off) == 0
    }
}

/// The facts that a step of this way reads in the planned state. `x += 1` is not a read of `x`.
pub(super) fn reads_of(way: &Way) -> Arc<[Expr]> {
    let mut reads = Vec::new();
    for expr in way.requires.iter().map(|clause| &clause.expr).chain([&way.cost]) {
        collect_reads(expr, None, &mut reads);
    }
    for effect in way.planned_effects() {
        for expr in effect.operand().into_iter().chain(&effect.place.args) {
            collect_reads(expr, Some(&effect.place), &mut reads);
        }
    }
    reads.into()
}

pub(super) fn collect_reads(expr: &Expr, except: Option<&Expr>, reads: &mut Vec<Expr>) {
    expr.walk(&mut |read| {
        if read.fact().is_some() && Some(read) != except {
            reads.push(read.clone());
        }
    });
}
