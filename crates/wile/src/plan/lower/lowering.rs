//! Turns each operator on each candidate into ground actions.
//!
//! A step that ties facts together, as `floor = target.floor` does for a lift that moves, becomes one action for each
//! value. Relaxations would otherwise take it to give anything.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::digest::{mix, mix_further};
use super::folding::{Folder, Stuck, variable_of};
use super::ground_task::{
    ANY_ROOT, ActionKind, Amount, FINISHED, Formula, GroundAction, GroundCondition, GroundEffect, GroundVariable,
    REACHED,
};
use super::sums::{Sum, Terms};
use crate::expr::{Change, Clause, Comparison, Expr, FactEffect, Op};
use crate::geometry::Point;
use crate::ids::{Binding, NONE};
use crate::model::Model;
use crate::plan::ground::{Candidate, Grounding, Root};
use crate::plan::step::{IMPOSSIBLE, MIN_COST};
use crate::plan::task::{Role, Task};

pub(super) const MAX_ACTIONS: usize = 20_000;
/// Where a split only sharpens the heuristics, a step gets at most so many cases, and the task about so many.
const MAX_CASES: usize = 128;
const MAX_CASES_IN_ALL: usize = 4096;
const OPERATIONS_A_PART: u64 = 24;
/// Aggregates over large kinds can make even a few actions too many. This is a million units.
const MAX_OPERATIONS: u64 = 192_000_000;

/// What is lowered.
#[derive(Clone, Copy)]
pub(in crate::plan) struct Lifted<'a> {
    pub model: &'a Model,
    pub task: &'a Task,
    pub grounding: &'a Grounding,
    pub roots: &'a [Root],
    pub start: &'a [i64],
    pub from: Point,
}

/// The actions of the first such candidate, each with its digest but for the target.
type FirstCases = SmallVec<[(u32, u64); 1]>;

#[derive(Clone, Debug, Default)]
pub(super) struct Interned {
    conditions: FxHashMap<GroundCondition, u32>,
    resources: FxHashMap<Terms, u32>,
    formulas: FxHashMap<Expr, u32>,
    /// By operator and further targets, where `target` only says where the step is done. A recipe is the same at every bench.
    copied: FxHashMap<(usize, i64), FirstCases>,
    /// Of the action that is being made.
    assumed: Vec<(u32, i64)>,
    needs: Vec<u32>,
    effects: Vec<GroundEffect>,
}

pub(super) struct Lowerer<'f, 'l, 'a, 'w> {
    pub folder: Folder<'f, 'l, 'a, 'w>,
    pub tables: &'f mut Interned,
    /// How many cases the action may still be split into, where it need not be.
    pub spare_cases: usize,
    pub spent: &'f mut u64,
}

impl<'a> Lifted<'a> {
    /// Each with the root that it is for, and its index.
    pub(super) fn candidates(self, operator: usize) -> impl Iterator<Item = (u32, u32, &'a Candidate)> {
        let def = &self.task.operators[operator];
        let is_for_one = def.follows_goal || def.role == Role::Finish;
        (0..if is_for_one { self.roots.len() } else { 1 }).flat_map(move |root| {
            let of_root = if is_for_one { root as u32 } else { ANY_ROOT };
            let indices = self.grounding.instances(root)[operator].indices();
            indices.map(move |at| (of_root, at as u32, &self.grounding.candidates[at]))
        })
    }
}

impl Lowerer<'_, '_, '_, '_> {
    pub(super) fn begin(&mut self, is_partial: bool) {
        let (ground, roots) = (&mut *self.folder.ground, self.folder.lifted.roots.len() as i64);
        let marker = GroundVariable {
            fact: None,
            owner: NONE,
            min: 0,
            max: roots,
            is_number: false,
            is_ever_set: false,
            is_range: false,
        };
        [marker; 2][..].clone_into(&mut ground.variables);
        [0; 2][..].clone_into(&mut ground.start);
        (ground.is_partial, ground.is_exact, ground.move_cost) =
            (is_partial, true, self.folder.lifted.grounding.move_cost);
        ground.moves = 0;
        ground.conditions.clear();
        ground.resources.clear();
        ground.formulas.clear();
        ground.actions.clear();
        ground.goals.clear();
        ground.needs.clear();
        ground.effects.clear();
        ground.variable_of.clear();
        ground.plain.clear();
        self.tables.conditions.clear();
        self.tables.resources.clear();
        self.tables.formulas.clear();
        self.tables.copied.clear();
        self.tables.assumed.clear();
        self.folder.begin();
        self.condition(GroundCondition::Is { variable: REACHED, value: 0 });
    }

    pub(super) fn add_step(
        &mut self,
        kind: ActionKind,
        operator: usize,
        (root, index, candidate): (u32, u32, &Candidate),
        has_range: bool,
    ) -> Result<(), Stuck> {
        let (Lifted { grounding, from, .. }, first) = (self.folder.lifted, self.folder.ground.actions.len() as u32);
        if has_range && grounding.move_cost.cost(candidate.reach.shortfall(from, false)) == IMPOSSIBLE {
            return Ok(());
        }
        let mut blank = GroundAction {
            kind,
            operator: operator as u32,
            candidate: index,
            target: candidate.target,
            reach: has_range.then_some(candidate.reach),
            root,
            cost: Amount::Constant(candidate.least_cost),
            least_cost: 0,
            cases: 0..0,
            assumed: 0,
            is_linear: false,
            is_reachable: true,
            digest: mix(mix(0, kind as i64), operator as i64),
            most_runs: None,
            scarcity: 0.0,
        };
        if kind == ActionKind::Step && self.folder.lifted.task.operators[operator].goes_by_further {
            self.add_or_copy(blank)?;
        } else {
            blank.digest = mix(blank.digest, candidate.target.object);
            self.add_all_cases(blank)?;
        }
        let actions = &mut self.folder.ground.actions;
        let cases = first..actions.len() as u32;
        actions[first as usize..].iter_mut().for_each(|action| action.cases = cases.clone());
        Ok(())
    }

    fn add_or_copy(&mut self, blank: GroundAction) -> Result<(), Stuck> {
        let (key, first) = ((blank.operator as usize, blank.target.with), self.folder.ground.actions.len());
        let Some(cases) = self.tables.copied.get(&key) else {
            self.add_all_cases(blank)?;
            let mut cases = SmallVec::new();
            for (index, action) in self.folder.ground.actions.iter_mut().enumerate().skip(first) {
                cases.push((index as u32, action.digest));
                action.digest = mix(action.digest, action.target.object);
            }
            self.tables.copied.insert(key, cases);
            return Ok(());
        };
        let ground = &mut *self.folder.ground;
        for &(case, digest) in cases {
            let (digest, least_cost) = (mix(digest, blank.target.object), ground.bounds(blank.cost).low.max(MIN_COST));
            let GroundAction { assumed, is_linear, .. } = *ground.action(case);
            ground.actions.push(GroundAction { digest, least_cost, assumed, is_linear, ..blank.clone() });
            ground.needs.push_copy(case);
            ground.effects.push_copy(case);
            *self.spent += 2 * OPERATIONS_A_PART;
        }
        if ground.actions.len() > MAX_ACTIONS { Err(Stuck::Unsupported) } else { Ok(()) }
    }

    fn add_all_cases(&mut self, mut blank: GroundAction) -> Result<(), Stuck> {
        let (digest, target, grounding) = (blank.digest, blank.target, self.folder.lifted.grounding);
        if target.with != NONE {
            blank.digest = self.folder.asker.ask(|sim| mix_further(digest, sim.present, target) as i64) as u64;
        }
        self.add_cases(&blank, (MAX_CASES_IN_ALL / grounding.candidates.len().max(1)).clamp(2, MAX_CASES))
    }

    fn add_cases(&mut self, blank: &GroundAction, spare_cases: usize) -> Result<(), Stuck> {
        if self.folder.ground.actions.len() > MAX_ACTIONS {
            return Err(Stuck::Unsupported);
        }
        self.spare_cases = spare_cases;
        let added = self.add_action(blank.clone());
        *self.spent += 2 * OPERATIONS_A_PART * std::mem::take(&mut self.folder.knowledge.unrolled);
        let variable = match added {
            _ if *self.spent > MAX_OPERATIONS => return Err(Stuck::Unsupported),
            Err(Stuck::Split(variable)) => variable,
            result => return result,
        };
        let values = self.folder.values_of(variable).ok_or(Stuck::Unsupported)?;
        // Cases that come to nothing take time too.
        if *self.spent > MAX_ACTIONS as u64 * OPERATIONS_A_PART * if self.folder.ground.is_partial { 16 } else { 8 } {
            return Err(Stuck::Unsupported);
        }
        values.iter().try_for_each(|value| {
            self.tables.assumed.push((variable, *value));
            let result = self.add_cases(blank, spare_cases / values.len());
            self.tables.assumed.pop();
            result
        })
    }

    /// Adds nothing if its needs cannot hold.
    fn add_action(&mut self, mut action: GroundAction) -> Result<(), Stuck> {
        let Lifted { model, task, .. } = self.folder.lifted;
        self.tables.needs.clear();
        self.tables.effects.clear();
        self.folder.knowledge.known.clear();
        self.folder.knowledge.digest = self.tables.assumed.iter().map(|(_, value)| *value).fold(action.digest, mix);
        action.assumed = self.tables.assumed.len();
        for at in 0..action.assumed {
            let (variable, value) = self.tables.assumed[at];
            self.need(GroundCondition::Is { variable, value });
        }
        let mark =
            |variable| GroundEffect { variable, sets: true, amount: Amount::Constant(i64::from(action.root) + 1) };
        if action.kind == ActionKind::Goal {
            if !self.require(&model.goal_ways[task.goal_way].wants, &[], action.target)? {
                return Ok(());
            }
            if task.needs_finish {
                self.need(GroundCondition::Is { variable: FINISHED, value: i64::from(action.root) + 1 });
            }
            self.tables.effects.push(mark(REACHED));
        } else {
            let operator = &task.operators[action.operator as usize];
            let way = &model.ways[operator.way];
            if !self.require(&way.requires, &operator.requires.fixed, action.target)? {
                return Ok(());
            }
            if !operator.cost_is_fixed || action.kind == ActionKind::Move {
                let without_cost = self.folder.knowledge.digest;
                action.cost = self.amount(&operator.cost, action.target)?;
                self.folder.knowledge.digest = without_cost;
            }
            if action.kind != ActionKind::Move {
                action.least_cost = self.folder.ground.bounds(action.cost).low.max(MIN_COST);
            }
            way.planned_effects().try_for_each(|effect| self.add_effect(effect, action.target))?;
            self.tables.effects.extend((action.kind == ActionKind::Finish).then(|| mark(FINISHED)));
        }
        let (Interned { needs, effects, .. }, ground) = (&*self.tables, &mut *self.folder.ground);
        let is_convex = |need: &u32| {
            matches!(ground.conditions[*need as usize], GroundCondition::Is { .. } | GroundCondition::AtLeast { .. })
        };
        action.is_linear = needs.iter().all(is_convex)
            && effects.iter().map(|it| it.amount).chain([action.cost]).all(|it| matches!(it, Amount::Constant(_)))
            && (0..effects.len()).all(|at| effects[..at].iter().all(|it| it.variable != effects[at].variable));
        action.digest = self.folder.knowledge.digest;
        ground.needs.push(needs.iter().copied().chain(needs.is_empty().then_some(0)));
        effects.iter().for_each(|effect| ground.variables[effect.variable as usize].is_ever_set |= effect.sets);
        ground.effects.push(effects.iter().copied());
        ground.actions.push(action);
        Ok(())
    }

    /// False if they cannot hold. Those that are `settled` were tested when the candidate was found.
    fn require(&mut self, clauses: &[Clause], settled: &[Expr], target: Binding) -> Result<bool, Stuck> {
        let mut result = Ok(true);
        for clause in clauses {
            clause.expr.conjuncts(&mut |part| {
                *self.spent += OPERATIONS_A_PART;
                if matches!(result, Ok(true)) && !settled.contains(part) {
                    let (digest, needs) = (self.folder.knowledge.digest, self.tables.needs.len());
                    result = self.require_part(part, target);
                    // Of a part that simply holds, the values make no difference.
                    if self.tables.needs.len() == needs {
                        self.folder.knowledge.digest = digest;
                    }
                }
            });
        }
        result
    }

    /// The commonest forms are folded in parts, which allocates nothing.
    fn require_part(&mut self, part: &Expr, target: Binding) -> Result<bool, Stuck> {
        let (first, second) = match (part.op, &*part.args) {
            (Op::Compare(_), [left, right]) => (self.folder.fold(left, target)?, self.folder.fold(right, target)?),
            (Op::Not, [inner]) => (self.folder.fold(inner, target)?, Expr::constant(0)),
            _ => (self.folder.fold(part, target)?, Expr::constant(1)),
        };
        match part.op {
            Op::Compare(comparison) => self.require_comparison(first, comparison, second),
            _ if first.args.is_empty() => self.require_comparison(first, Comparison::Equal, second),
            Op::Not => self.require_folded(&first.negated()),
            _ => self.require_folded(&first),
        }
    }

    fn require_folded(&mut self, folded: &Expr) -> Result<bool, Stuck> {
        match (folded.op, &*folded.args) {
            (Op::And, [left, right]) => Ok(self.require_folded(left)? && self.require_folded(right)?),
            (Op::Compare(comparison), [left, right]) => {
                self.require_comparison(left.clone(), comparison, right.clone())
            }
            (Op::Not, [flag]) if flag.args.is_empty() => {
                self.require_comparison(flag.clone(), Comparison::Equal, Expr::constant(0))
            }
            (_, []) => self.require_comparison(folded.clone(), Comparison::Equal, Expr::constant(1)),
            _ => {
                let formula = self.formula(folded.clone());
                self.need(GroundCondition::Holds { formula });
                Ok(true)
            }
        }
    }

    fn require_comparison(&mut self, left: Expr, comparison: Comparison, right: Expr) -> Result<bool, Stuck> {
        let bare = variable_of(&left).zip(right.as_constant()).or(variable_of(&right).zip(left.as_constant()));
        match (left.as_constant().zip(right.as_constant()), bare, comparison) {
            (Some((left, right)), ..) => return Ok(comparison.holds(left, right)),
            (_, Some((variable, value)), Comparison::Equal) if !self.folder.is_numeric(variable) => {
                self.need(GroundCondition::Is { variable, value })
            }
            (_, Some((variable, value)), Comparison::Unequal) if !self.folder.is_numeric(variable) => {
                self.need(GroundCondition::IsNot { variable, value })
            }
            _ => {
                if bare.is_none() {
                    [&left, &right].into_iter().try_for_each(|side| self.split_if_cheap(side))?;
                }
                if self.require_floors(&left, comparison, &right).is_none() {
                    let formula = self.formula(Expr::new(Op::Compare(comparison), [left, right]));
                    self.need(GroundCondition::Holds { formula });
                }
            }
        }
        Ok(true)
    }

    fn require_floors(&mut self, left: &Expr, comparison: Comparison, right: &Expr) -> Option<()> {
        let (mut sum, variables) = (Sum::default(), &self.folder.ground.variables);
        sum.add(variables, left, 1)?;
        sum.add(variables, right, -1).filter(|()| !sum.terms.is_empty())?;
        let floors: &[(i64, i64)] = match comparison {
            Comparison::Greater => &[(1, 1)],
            Comparison::AtLeast => &[(1, 0)],
            Comparison::Less => &[(-1, 1)],
            Comparison::AtMost => &[(-1, 0)],
            Comparison::Equal => &[(1, 0), (-1, 0)],
            Comparison::Unequal => return None,
        };
        for (sign, least) in floors {
            let variables = &self.folder.ground.variables;
            // Of a range, the end that suits the condition.
            let end =
                |variable: u32, factor: i64| variable + u32::from(factor > 0 && variables[variable as usize].is_range);
            let mut terms: Terms =
                sum.terms.iter().map(|(it, factor)| (end(*it, sign * factor), sign * factor)).collect();
            let mut floor = least - sign * sum.constant;
            if let [(variable, factor)] = &mut terms[..] {
                (floor, *factor) = (-(-floor).div_euclid(factor.abs()), factor.signum());
                let GroundVariable { min, max, .. } = variables[*variable as usize];
                if floor <= if *factor > 0 { min } else { -max } {
                    continue;
                }
            }
            let resource = self.resource(terms);
            self.need(GroundCondition::AtLeast { resource, floor });
        }
        Some(())
    }

    fn add_effect(&mut self, effect: &FactEffect, target: Binding) -> Result<(), Stuck> {
        if !self.folder.lifted.task.layout.is_written(effect.fact) {
            return Ok(());
        }
        if effect.is_entrywise() {
            let items = self.folder.items_of(&mut effect.sources(), target)?;
            self.folder.knowledge.unrolled += items.len() as u64 / 2;
            return items.into_iter().try_for_each(|item| self.add_effect(&effect.for_item(item), target));
        }
        *self.spent += OPERATIONS_A_PART;
        let owner = self.folder.owner(&effect.place, target)?;
        let Some(variable) = self.folder.variable(effect.fact, owner) else { return Ok(()) };
        let GroundVariable { min, max, is_range, .. } = self.folder.ground.variables[variable as usize];
        let (ends, sets, amount) = match &effect.change {
            Change::Sizeless(1) => (variable + 1..variable + 2, true, Amount::Constant(max)),
            Change::Sizeless(_) => (variable..variable + 1, true, Amount::Constant(min)),
            Change::Add(amount) => (variable..variable + 1 + u32::from(is_range), false, self.amount(amount, target)?),
            Change::Set(value) => {
                let value = match self.amount(value, target)? {
                    Amount::Constant(value) => Amount::Constant(self.folder.fit(effect.fact, value)),
                    formula => {
                        self.folder.ground.is_exact &=
                            !self.folder.lifted.model.words.fact(effect.fact).shape.may_refuse(None);
                        formula
                    }
                };
                (variable..variable + 1 + u32::from(is_range), true, value)
            }
        };
        self.tables.effects.extend(ends.map(|variable| GroundEffect { variable, sets, amount }));
        let known =
            if let (Change::Set(_), Amount::Constant(value)) = (&effect.change, amount) { Some(value) } else { None };
        self.folder.knowledge.known.push((variable, known));
        Ok(())
    }

    fn amount(&mut self, expr: &Expr, target: Binding) -> Result<Amount, Stuck> {
        let folded = self.folder.fold(expr, target)?;
        if let Some(value) = folded.as_constant() {
            return Ok(Amount::Constant(value));
        }
        self.split_if_cheap(&folded)?;
        // What one fact passes to another is then accounted for at both ends.
        folded.walk(&mut |read| {
            if let Some(variable) = variable_of(read).filter(|variable| self.folder.is_numeric(*variable)) {
                self.resource(Terms::from_slice(&[(variable, 1)]));
            }
        });
        Ok(Amount::Formula(self.formula(folded)))
    }

    fn split_if_cheap(&mut self, folded: &Expr) -> Result<(), Stuck> {
        self.folder.variable_to_split(folded, self.spare_cases).map_or(Ok(()), |variable| Err(Stuck::Split(variable)))
    }

    fn need(&mut self, condition: GroundCondition) {
        if let GroundCondition::Is { variable, value } = condition {
            self.folder.knowledge.known.push((variable, Some(value)));
        }
        let id = self.condition(condition);
        self.tables.needs.extend((!self.tables.needs.contains(&id)).then_some(id));
    }

    pub(super) fn condition(&mut self, condition: GroundCondition) -> u32 {
        let all = &mut self.folder.ground.conditions;
        *self.tables.conditions.entry(condition).or_insert_with(|| push(all, condition))
    }

    fn resource(&mut self, terms: Terms) -> u32 {
        let all = &mut self.folder.ground.resources;
        *self.tables.resources.entry(terms).or_insert_with_key(|terms| push(all, terms.clone()))
    }

    fn formula(&mut self, expr: Expr) -> u32 {
        let ground = &mut *self.folder.ground;
        *self.spent += 2 * OPERATIONS_A_PART;
        *self.tables.formulas.entry(expr).or_insert_with_key(|expr| {
            let reads_length = expr.any(&|read| read.op == Op::Distance);
            let mut formula =
                Formula { expr: expr.clone(), reads: Default::default(), reads_length, reads_range: false };
            expr.directions_needed(&|leaf| ground.declared(leaf), &mut |variable, direction| {
                let (at, is_range) = (variable.index() as u32, ground.variables[variable.index()].is_range);
                formula.reads.extend((at..=at + u32::from(is_range)).map(|end| (end, direction)));
            });
            formula.reads_range = expr.any(&|read| read.fact().is_some_and(|it| ground.variables[it.index()].is_range));
            push(&mut ground.formulas, formula)
        })
    }
}

fn push<T>(all: &mut Vec<T>, item: T) -> u32 {
    all.push(item);
    all.len() as u32 - 1
}
