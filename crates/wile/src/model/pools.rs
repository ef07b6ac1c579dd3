//! Finds which candidates can be ruled out for all agents at once, so that the world can keep the rest in an index.

use super::{Aim, GoalWay, Model, Targets};
use crate::expr::{Clause, Expr, Op};
use crate::ids::KindId;
use crate::vocabulary::{Home, Type, Vocabulary};

/// Each costs something whenever an object of the kind moves. Further filters are tested object by object.
const MAX_POOLS_A_KIND: usize = 8;

/// The objects of a kind that have room for a claim, and of which these conditions hold.
#[derive(Debug, PartialEq)]
pub(crate) struct PoolDef {
    pub kind: KindId,
    /// They read nothing but the target's own facts.
    pub conditions: Vec<Expr>,
}

#[derive(Debug, Default)]
pub(crate) struct PoolDefs {
    pub all: Vec<PoolDef>,
    by_kind: Vec<Vec<u32>>,
    /// By fact: whether some condition reads it.
    pub is_read: Vec<bool>,
}

impl PoolDefs {
    pub fn of_kind(&self, kind: KindId) -> &[u32] {
        &self.by_kind[kind.index()]
    }

    fn assign(&mut self, words: &Vocabulary, aim: &mut Aim, more: Option<Expr>) {
        let Targets::Kind(kind) = aim.targets else { return };
        let mut conditions = Vec::from_iter(more);
        for clause in &aim.when_target {
            clause.expr.conjuncts(&mut |part| conditions.extend(is_objective(words, part).then(|| part.clone())));
        }
        let filtered = PoolDef { kind, conditions };
        let has_space = self.of_kind(kind).len() < MAX_POOLS_A_KIND || self.find(&filtered).is_some();
        let def = if has_space { filtered } else { PoolDef { kind, conditions: Vec::new() } };
        if !def.conditions.is_empty() || words.kinds[kind.index()].capacity.is_some() {
            aim.pool = Some(self.find(&def).unwrap_or_else(|| self.add(def)));
        }
    }

    fn find(&self, def: &PoolDef) -> Option<u32> {
        self.of_kind(def.kind).iter().copied().find(|pool| self.all[*pool as usize] == *def)
    }

    fn add(&mut self, def: PoolDef) -> u32 {
        for condition in &def.conditions {
            condition.walk(&mut |read| read.fact().into_iter().for_each(|fact| self.is_read[fact.index()] = true));
        }
        self.by_kind[def.kind.index()].push(self.all.len() as u32);
        self.all.push(def);
        self.all.len() as u32 - 1
    }
}

/// Whether all agents would agree on it, and it changes only by a write or at a time that can be foreseen.
fn is_objective(words: &Vocabulary, expr: &Expr) -> bool {
    let own_fact = |read: &Expr| match (read.op, &*read.args) {
        (Op::Field(fact) | Op::Whole(fact), [owner]) if owner.op == Op::Target => Some(words.fact(fact))
            .filter(|def| !def.reserves || read.op == Op::Whole(fact))
            .filter(|def| matches!(def.home, Home::Object(_)) && !matches!(def.shape.ty, Type::Object(_))),
        _ => None,
    };
    match (expr.op, &*expr.args) {
        (Op::Compare(_), [read, limit]) if limit.as_constant().is_some() && own_fact(read).is_some() => true,
        (op, args) if op.is_pure() => args.iter().all(|arg| is_objective(words, arg)),
        _ => own_fact(expr).is_some_and(|def| def.per_second == 0),
    }
}

/// That a candidate lacks what the goal wants, if all agents would agree on that.
fn unsatisfied(words: &Vocabulary, goal: &GoalWay) -> Option<Expr> {
    let is_plain = |want: &Clause| is_objective(words, &want.expr);
    (goal.does.is_empty() && !goal.aim.has_range() && goal.wants.iter().all(is_plain)).then_some(())?;
    goal.wants.iter().map(|want| want.expr.clone().negated()).reduce(|a, b| Expr::new(Op::Or, [a, b]))
}

impl Model {
    pub(super) fn find_pools(&mut self) {
        let Model { words, ways, goal_ways, pools, .. } = self;
        (pools.by_kind, pools.is_read) = (vec![Vec::new(); words.kinds.len()], vec![false; words.facts.len()]);
        for goal in goal_ways {
            let more = unsatisfied(words, goal);
            pools.assign(words, &mut goal.aim, more);
        }
        ways.iter_mut().for_each(|way| pools.assign(words, &mut way.aim, None));
    }
}
