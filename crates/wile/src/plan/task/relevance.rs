//! Finds the actions and facts that can matter to a goal, working back from what it wants.
//!
//! Relevance goes by direction: an action that only lowers a number does not serve a floor on it.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::operator::Role;
use super::state::Usage;
use crate::expr::{BOTH, Direction, Directions, Expr, FactEffect, Op, declared_bounds};
use crate::ids::FactId;
use crate::model::{GoalWay, Model, Targets, TypeDef, Way};

/// A type's ways, by what they are good for.
pub(super) struct WayIndex<'a> {
    ty: &'a TypeDef,
    /// By way of the model.
    reads: &'a [Arc<[Expr]>],
    writers: FxHashMap<FactId, Vec<FactWriter<'a>>>,
    moves: Vec<usize>,
}

struct FactWriter<'a> {
    way: usize,
    effect: &'a FactEffect,
    /// None for a move, which is never made for its effects.
    gives: Directions,
}

impl<'a> WayIndex<'a> {
    pub fn new(model: &'a Model, ty: &'a TypeDef, reads: &'a [Arc<[Expr]>]) -> Self {
        let mut index = WayIndex { ty, reads, writers: FxHashMap::default(), moves: Vec::new() };
        for way in ty.actions.iter().cloned().flatten() {
            let moves = model.ways[way].moves;
            index.moves.extend(moves.then_some(way));
            for effect in model.ways[way].planned_effects() {
                let gives = if moves { &[] } else { effect.directions(&|read| declared_bounds(&model.words, read)) };
                index.writers.entry(effect.fact).or_default().push(FactWriter { way, effect, gives });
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
    /// The changes that a plan can gain from, and those of them whose writers have yet to be looked at.
    pub helpful: FxHashSet<(FactId, Direction)>,
    waiting: VecDeque<(FactId, Direction)>,
    needs_moves: bool,
    /// A longer move may be cheaper, be allowed where a shorter is not, or have effects that help.
    pub may_gain_from_length: bool,
}

impl Relevance {
    pub fn new(model: &Model, index: &WayIndex<'_>, goal: &GoalWay) -> Relevance {
        let mut found = Relevance { needs_moves: goal.aim.has_range(), ..Relevance::default() };
        goal.wants.iter().for_each(|clause| found.add_condition(model, &clause.expr));
        for way in goal.does.iter().flat_map(|action| index.ty.actions[action.index()].clone()) {
            found.add_way(model, index, way, Role::Finish);
        }
        let mut moves = &index.moves[..];
        loop {
            if found.needs_moves {
                std::mem::take(&mut moves).iter().for_each(|way| found.add_way(model, index, *way, Role::Move));
            }
            let Some((fact, direction)) = found.waiting.pop_front() else { break };
            for &FactWriter { way, effect, gives } in index.writers.get(&fact).into_iter().flatten() {
                if gives.contains(&direction) {
                    found.add_way(model, index, way, Role::Step);
                }
                if [Role::Step, Role::Finish, Role::Move].iter().any(|role| found.chosen.contains(&(way, *role))) {
                    found.add_inputs(model, effect, direction);
                }
            }
        }
        // A plan books what it takes, whether or not it tests that.
        let effects = found.selected.iter().flat_map(|selected| model.ways[selected.way].planned_effects());
        let falls = |effect: &FactEffect| {
            effect.directions(&|read| declared_bounds(&model.words, read)).contains(&Direction::Down)
        };
        let taken: Vec<_> = effects.filter(|it| model.words.fact(it.fact).reserves && falls(it)).collect();
        taken.into_iter().for_each(|effect| _ = found.add_fact(effect.fact));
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
        let mut moves = found.selected.iter().filter(|selected| selected.role == Role::Move);
        found.may_gain_from_length = moves.any(|selected| found.gains_from_length(model, &model.ways[selected.way]));
        // All are kept until the tasks are built.
        (found.position, found.chosen, found.waiting) = Default::default();
        if model.inventories.is_empty() {
            found.helpful = Default::default();
        }
        found
    }

    fn gains_from_length(&self, model: &Model, way: &Way) -> bool {
        let mut gains = false;
        let mut try_for = |value: &Expr, wanted: Direction| {
            value.pass_to_reads(wanted.alone(), &|read| declared_bounds(&model.words, read), &mut |read, direction| {
                gains |= (read.op, direction) == (Op::Distance, Direction::Up);
            })
        };
        try_for(&way.cost, Direction::Down);
        way.requires.iter().for_each(|clause| try_for(&clause.expr, Direction::Up));
        for effect in way.planned_effects() {
            let helpful = BOTH.iter().filter(|direction| self.helpful.contains(&(effect.fact, **direction)));
            helpful.for_each(|direction| effect.operand().into_iter().for_each(|value| try_for(value, *direction)));
        }
        gains
    }

    fn add_fact(&mut self, fact: FactId) -> &mut Usage {
        let position = *self.position.entry(fact).or_insert_with(|| {
            self.facts.push((fact, Usage::default()));
            self.facts.len() - 1
        });
        &mut self.facts[position].1
    }

    fn gain_from(&mut self, model: &Model, value: &Expr, wanted: Directions) {
        value.pass_down(wanted, &|read| declared_bounds(&model.words, read), &mut |fact, direction| {
            self.waiting.extend(self.helpful.insert((fact, direction)).then_some((fact, direction)));
        });
    }

    /// What decides how far `effect` moves its fact in a helpful direction.
    fn add_inputs(&mut self, model: &Model, effect: &FactEffect, direction: Direction) {
        effect.operand().into_iter().for_each(|operand| self.gain_from(model, operand, direction.alone()));
        effect.place.args.iter().for_each(|owner| self.gain_from(model, owner, BOTH));
    }

    fn add_condition(&mut self, model: &Model, condition: &Expr) {
        self.gain_from(model, condition, Direction::Up.alone());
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
        self.needs_moves |= way.aim.has_range();
        way.requires.iter().for_each(|clause| self.add_condition(model, &clause.expr));
        self.gain_from(model, &way.cost, Direction::Down.alone());
        for (effect, direction) in way.planned_effects().flat_map(|effect| BOTH.iter().map(move |it| (effect, *it))) {
            if self.helpful.contains(&(effect.fact, direction)) {
                self.add_inputs(model, effect, direction);
            }
        }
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
