//! Finds the actions and facts that can matter to a goal, working back from what it wants.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::operator::Role;
use super::state::Usage;
use crate::expr::{Expr, Op};
use crate::ids::FactId;
use crate::model::{GoalWay, Model, Targets, TypeDef};

/// A type's ways, by what they are good for.
pub(super) struct WayIndex<'a> {
    ty: &'a TypeDef,
    /// By way of the model.
    reads: &'a [Arc<[Expr]>],
    writers: FxHashMap<FactId, Vec<usize>>,
    moves: Vec<usize>,
}

impl<'a> WayIndex<'a> {
    pub fn new(model: &Model, ty: &'a TypeDef, reads: &'a [Arc<[Expr]>]) -> Self {
        let mut index = WayIndex { ty, reads, writers: FxHashMap::default(), moves: Vec::new() };
        for way in ty.actions.iter().cloned().flatten() {
            if model.ways[way].moves {
                index.moves.push(way);
            } else {
                model.ways[way]
                    .planned_effects()
                    .for_each(|effect| index.writers.entry(effect.fact).or_default().push(way));
            }
        }
        index
    }
}

/// A way that a task keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Selected {
    pub way: usize,
    pub role: Role,
    pub follows_goal: bool,
}

#[derive(Default)]
pub(super) struct Relevance {
    /// In the order declared, with moves last.
    pub selected: Vec<Selected>,
    /// Nearest to the goal first.
    pub facts: Vec<(FactId, Usage)>,
    position: FxHashMap<FactId, usize>,
    chosen: FxHashSet<(usize, Role)>,
    needs_moves: bool,
}

impl Relevance {
    pub fn new(model: &Model, index: &WayIndex<'_>, goal: &GoalWay) -> Relevance {
        let mut found = Relevance { needs_moves: goal.aim.within.is_some(), ..Relevance::default() };
        goal.wants.iter().for_each(|clause| found.add_condition(&clause.expr));
        for way in goal.does.iter().flat_map(|action| index.ty.actions[action.index()].clone()) {
            found.add_way(model, index, way, Role::Finish);
        }
        let (mut next, mut moves) = (0, &index.moves[..]);
        loop {
            if found.needs_moves {
                std::mem::take(&mut moves).iter().for_each(|way| found.add_way(model, index, *way, Role::Move));
            }
            let Some((fact, _)) = found.facts.get(next) else { break };
            index.writers.get(fact).into_iter().flatten().for_each(|way| found.add_way(model, index, *way, Role::Step));
            next += 1;
        }
        for effect in found.selected.iter().flat_map(|selected| model.ways[selected.way].planned_effects()) {
            if let Some(position) = found.position.get(&effect.fact) {
                let usage = &mut found.facts[*position].1;
                usage.written = true;
                usage.ranged |= effect.sizeless().is_some();
            }
        }
        found.selected.sort_by_key(|selected| {
            (selected.role == Role::Move, model.ways[selected.way].action.index(), selected.way)
        });
        if goal.aim.targets != Targets::None {
            found.tie_to_goal_target(model, index, goal);
        }
        // All are kept until the tasks are built.
        (found.position, found.chosen) = Default::default();
        found
    }

    fn add_fact(&mut self, fact: FactId) -> &mut Usage {
        let position = *self.position.entry(fact).or_insert_with(|| {
            self.facts.push((fact, Usage::default()));
            self.facts.len() - 1
        });
        &mut self.facts[position].1
    }

    fn add_condition(&mut self, condition: &Expr) {
        condition.conjuncts(&mut |part| {
            let bare = if part.op == Op::Not { &part.args[0] } else { part };
            part.walk(&mut |read| {
                if let Some(fact) = read.fact() {
                    self.add_fact(fact).tested |= read == bare;
                }
            });
        });
    }

    fn add_way(&mut self, model: &Model, ways: &WayIndex<'_>, index: usize, role: Role) {
        if !self.chosen.insert((index, role)) {
            return;
        }
        let way = &model.ways[index];
        self.selected.push(Selected { way: index, role, follows_goal: false });
        self.needs_moves |= way.aim.within.is_some();
        way.requires.iter().for_each(|clause| self.add_condition(&clause.expr));
        ways.reads[index].iter().filter_map(Expr::fact).for_each(|fact| _ = self.add_fact(fact));
    }

    /// Marks the ways that can be of use only on the goal's own target.
    ///
    /// Those are what the goal `does`, and steps that write only facts of their target which
    /// nothing reads but the goal and other such ways, each on its own target.
    fn tie_to_goal_target(&mut self, model: &Model, index: &WayIndex<'_>, goal: &GoalWay) {
        let of_target = |place: &Expr| place.args.first().is_some_and(|owner| owner.op == Op::Target);
        let mut read_elsewhere = Vec::new();
        for clause in &goal.wants {
            clause.expr.walk(&mut |read| read_elsewhere.extend(read.fact().filter(|_| !of_target(read))));
        }
        let mut tied_writers = FxHashMap::<FactId, Vec<usize>>::default();
        for (at, selected) in self.selected.iter_mut().enumerate() {
            let way = &model.ways[selected.way];
            let effects = way.planned_effects().filter(|effect| self.position.contains_key(&effect.fact));
            let is_step = selected.role == Role::Step;
            selected.follows_goal = way.aim.targets != Targets::None
                && (!is_step || effects.clone().all(|effect| of_target(&effect.place)));
            if is_step && selected.follows_goal {
                effects.for_each(|effect| tied_writers.entry(effect.fact).or_default().push(at));
            }
            let elsewhere = index.reads[selected.way].iter().filter(|read| !(selected.follows_goal && of_target(read)));
            read_elsewhere.extend(elsewhere.filter_map(Expr::fact));
        }
        while let Some(fact) = read_elsewhere.pop() {
            for at in tied_writers.remove(&fact).into_iter().flatten() {
                let selected = &mut self.selected[at];
                if std::mem::take(&mut selected.follows_goal) {
                    read_elsewhere.extend(index.reads[selected.way].iter().filter_map(Expr::fact));
                }
            }
        }
    }
}
