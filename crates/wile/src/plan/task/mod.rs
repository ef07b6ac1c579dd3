//! What can be worked out at load about planning for one goal.

mod abstraction;
mod abstraction_builder;
mod demand;
mod limits;
mod list;
mod operator;
mod range;
mod relevance;
mod state;
mod supply;
mod table;

pub(super) use abstraction::{AbstractConditions, AbstractState, Abstraction, Literals, MAX_COUNTERS, NO_FLOOR, Shift};
pub(crate) use operator::Role;
pub(super) use operator::{CompiledEffect, CompiledTest, Conditions, Operator};
pub(super) use range::PlannedRange;
pub(super) use state::{Layout, Planned, Slot, State, StepArgs, Travel};

pub(super) use supply::{EntryUse, ItemSet, Parameter, Supply};

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::expr::{Clause, Expr, FactEffect, Op, Writers};
use crate::ids::{Binding, FactId, GoalId, KindId, TypeId};
use crate::model::{GoalWay, Model, Targets, Way};
use crate::plan::step::PlanStep;
use crate::world::Present;
use demand::Sufficiency;
use list::{TaskList, TooLarge};
use relevance::Relevance;
use table::RegressionTable;

/// One way of a goal, with just the actions and facts that can matter to it.
#[derive(Debug)]
pub(crate) struct Task {
    pub goal_way: usize,
    /// Moves come last.
    pub(super) operators: Vec<Operator>,
    pub(super) moves: Range<usize>,
    pub(super) layout: Layout,
    pub(super) wants: Conditions,
    /// The facts that `wants` reads.
    pub(super) goal_reads: Vec<Expr>,
    pub(super) needs_finish: bool,
    /// The goal or an operator has a `nearest`.
    pub(super) has_nearest: bool,
    /// The kinds of which the goal or an operator has all objects as candidates.
    pub(super) unbounded_kinds: Box<[KindId]>,
    /// Every plan uses one of these operators on the goal's target. It is empty if that is not known.
    pub(super) visitors: Box<[u32]>,
    /// If the goal has a `nearest`: the parts of `wants` that read the target, and that no step can make true.
    lasting_wants: Vec<Expr>,
    /// No step gains by coming between a move and the step that it serves, so the two can be one edge.
    pub(super) fuses_moves: bool,
    pub(super) moves_change_no_fact: bool,
    /// See [`Relevance::may_gain_from_length`].
    pub(super) may_gain_from_length: bool,
    /// No fact ties any step to a move.
    pub(super) moves_commute: bool,
    /// Steps lead to the same exact facts wherever the agent stands, and however it got there.
    pub(super) facts_ignore_places: bool,
    /// Nothing moves, and each operator has at most one candidate under a root.
    pub(super) is_placeless: bool,
    pub(super) abstraction: Abstraction,
    pub(super) table: RegressionTable,
    /// The numbers with `reserves` that it reads or takes.
    pub reserved: Box<[FactId]>,
    pub(super) supply: Option<Box<Supply>>,
    /// Only a search among walls needs it.
    demand: OnceLock<Sufficiency>,
}

/// The tasks of all goals and types. Types that agree on all that matters to a goal share its task.
#[derive(Debug)]
pub(crate) struct Tasks {
    all: Vec<Task>,
    /// By type and goal: the task of the goal's first way. Its other ways follow.
    first: Vec<Vec<usize>>,
}

impl Tasks {
    pub fn new(model: &Model) -> Result<Tasks, TooLarge> {
        let reads: Vec<_> = model.ways.iter().map(operator::reads_of).collect();
        let TaskList { needed, first } = TaskList::new(model, &reads)?;
        let count = needed.len();
        let all = needed.into_iter().map(|(way, relevance)| Task::new(model, way, &relevance, &reads, count));
        Ok(Tasks { all: all.collect(), first })
    }

    pub fn get(&self, task: usize) -> &Task {
        &self.all[task]
    }

    pub(super) fn find(&self, task: usize) -> Option<&Task> {
        self.all.get(task)
    }

    /// One task for each of the goal's ways, in their order.
    pub fn of(&self, model: &Model, ty: TypeId, goal: GoalId) -> Range<usize> {
        let first = self.first[ty.index()][goal.index()];
        first..first + model.goal_ways_of(ty, goal).len()
    }

    /// The ways of the actions that can serve the goal, for any type.
    pub fn ways_for(&self, model: &Model, goal: GoalId) -> Vec<usize> {
        let tasks = self.all.iter().filter(|task| model.goal_ways[task.goal_way].goal == goal);
        Vec::from_iter(tasks.flat_map(|task| &task.operators).map(|operator| operator.way).collect::<BTreeSet<_>>())
    }

    /// Whether a save's plan could be one of theirs.
    pub fn could_plan(&self, task: usize, steps: &[PlanStep]) -> bool {
        let is_step = |task: &Task, step: &PlanStep| {
            task.operator_ids().contains(&step.operator) && (0..=crate::number::LIMIT).contains(&step.cost)
        };
        self.find(task).is_some_and(|task| steps.iter().all(|it| is_step(task, it)))
    }

    /// The memory that a goal's tables take, over all types.
    pub fn table_bytes(&self, model: &Model, goal: GoalId) -> usize {
        self.all.iter().filter(|task| model.goal_ways[task.goal_way].goal == goal).map(|task| task.table.bytes()).sum()
    }
}

/// See [`Task::visitors`]. A root lacks what the goal wants, so some step must change that, or else be what the goal `does`.
fn visitors(model: &Model, goal: &GoalWay, operators: &[Operator]) -> Box<[u32]> {
    let is_wanted = |effect: &FactEffect| goal.wants.iter().any(|want| effect.is_read_by(&want.expr));
    let is_last = |operator: &Operator| match goal.does.is_empty() {
        true => model.ways[operator.way].planned_effects().any(is_wanted),
        false => operator.role == Role::Finish,
    };
    let may_only_walk =
        goal.aim.has_range() || goal.wants.iter().any(|it| it.expr.any(&|part| part.op == Op::Distance));
    let last = || (0..).zip(operators).filter(|(_, operator)| is_last(operator));
    let is_known = goal.aim.targets != Targets::None && (!goal.does.is_empty() || !may_only_walk);
    match is_known && last().all(|(_, operator)| operator.follows_goal) {
        true => last().map(|(index, _)| index).collect(),
        false => Box::default(),
    }
}

impl Task {
    fn new(model: &Model, goal_way: usize, relevance: &Relevance, reads: &[Arc<[Expr]>], tasks: usize) -> Task {
        let goal = &model.goal_ways[goal_way];
        let first_move = relevance.selected.partition_point(|selected| selected.role != Role::Move);
        let moves = first_move..relevance.selected.len();
        let mut layout = Layout::new(&model.words, &relevance.facts, !moves.is_empty());
        layout.limits = limits::limits_of_motives(model, goal, relevance);
        let mut operators: Vec<_> = relevance
            .selected
            .iter()
            .map(|selected| Operator::new(model, &layout, *selected, reads[selected.way].clone()))
            .collect();
        for operator in operators.iter_mut().filter(|operator| operator.role == Role::Finish) {
            operator.ties = model.ways[operator.way].aim.ties_to(&goal.aim).collect();
        }
        let moves_change_no_fact = operator::compare_with_moves(model, &layout, &mut operators);
        let is_placeless = moves.is_empty() && operators.iter().all(|operator| operator.has_one_candidate(model));
        let abstraction = Abstraction::new(model, goal, &operators, &layout);
        for case in &abstraction.cases {
            let most = &mut operators[case.operator as usize].cost_in_table;
            *most = case.least_cost.max(*most);
        }
        let aims = operators.iter().filter(|it| !it.follows_goal).map(|it| &model.ways[it.way].aim).chain([&goal.aim]);
        let kind = |targets| if let Targets::Kind(kind) = targets { Some(kind) } else { None };
        let unbounded_kinds: BTreeSet<_> =
            aims.filter(|aim| aim.nearest.is_none()).filter_map(|aim| kind(aim.targets)).collect();
        let has_own_nearest = |operator: &Operator| model.ways[operator.way].aim.has_any_nearest();
        let has_nearest = goal.aim.has_any_nearest() || operators.iter().any(has_own_nearest);
        let mut lasting_wants = Vec::new();
        if has_nearest {
            let effects = operators.iter().flat_map(|operator| model.ways[operator.way].planned_effects());
            let writers = Writers::new(&model.words, effects);
            let lasting = |clauses: &[Clause]| -> Vec<Expr> {
                let conditions = clauses.iter().map(|clause| &clause.expr);
                conditions
                    .filter(|it| it.reads_target() && it.further_needed() == 0 && !writers.may_help(it))
                    .cloned()
                    .collect()
            };
            lasting_wants = lasting(&goal.wants);
            for operator in operators.iter_mut().filter(|it| it.role == Role::Finish || has_own_nearest(it)) {
                operator.lasting = lasting(&model.ways[operator.way].requires).into();
            }
        }
        let mut goal_reads = Vec::new();
        goal.wants.iter().for_each(|clause| operator::collect_reads(&clause.expr, None, &mut goal_reads));
        Task {
            goal_way,
            wants: Conditions::new(&goal.wants, &layout, false),
            goal_reads,
            has_nearest,
            lasting_wants,
            unbounded_kinds: unbounded_kinds.into_iter().collect(),
            visitors: visitors(model, goal, &operators),
            needs_finish: !goal.does.is_empty(),
            fuses_moves: operators
                .iter()
                .all(|operator| operator.role != Role::Step || operator.has_range || operator.can_precede_moves()),
            moves_change_no_fact,
            may_gain_from_length: relevance.may_gain_from_length,
            moves_commute: operators.iter().all(|operator| operator.role == Role::Move || operator.commutes_with_moves),
            facts_ignore_places: moves_change_no_fact
                && !layout.has_ranges
                && !operators.iter().any(|operator| operator.needs_its_length),
            is_placeless,
            reserved: relevance
                .facts
                .iter()
                .map(|(fact, _)| *fact)
                .filter(|it| model.words.fact(*it).reserves)
                .collect(),
            supply: Supply::new(model, goal, relevance, &layout, &operators).map(Box::new),
            demand: OnceLock::new(),
            table: RegressionTable::new(&abstraction, tasks),
            operators,
            moves,
            layout,
            abstraction,
        }
    }

    /// The index in the model of the way that an operator stands for.
    pub fn way_index(&self, operator: u32) -> usize {
        self.operators[operator as usize].way
    }

    pub fn way<'m>(&self, model: &'m Model, operator: u32) -> &'m Way {
        &model.ways[self.way_index(operator)]
    }

    pub fn role(&self, operator: u32) -> Role {
        self.operators[operator as usize].role
    }

    /// Whether only the goal's own target is of use to the operator.
    pub fn follows_goal(&self, operator: u32) -> bool {
        self.operators[operator as usize].follows_goal
    }

    /// Whether the value can differ between planned states.
    pub fn can_change(&self, expr: &Expr) -> bool {
        self.layout.varies(expr) || expr.any(&|part| part.op == Op::Distance)
    }

    /// False if the operator plainly cannot be used on this candidate, whatever steps come first.
    pub fn may_use(&self, present: &Present<'_>, operator: u32, target: Binding) -> bool {
        self.operators[operator as usize].may_use(present, target)
    }

    /// False if no plan can reach the goal on this candidate, going by that alone.
    pub fn may_reach(&self, present: &Present<'_>, target: Binding) -> bool {
        let may_finish = |operator: &Operator| {
            let is_aimed = || present.is_aimed_at(&present.model.ways[operator.way].aim, target);
            operator.role == Role::Finish && (!operator.follows_goal || is_aimed() && operator.may_use(present, target))
        };
        self.lasting_wants.iter().all(|want| want.holds(&present.on(target)))
            && (!self.needs_finish || self.operators.iter().any(may_finish))
    }

    /// Whether it can matter to a plan where in its range a move ends.
    pub(super) fn minds_ends(&self, model: &Model) -> bool {
        let goal = &model.goal_ways[self.goal_way];
        let minds = |it: &Operator| {
            it.reads_distance || it.needs_its_length || it.has_range && (it.role == Role::Step || goal.aim.has_range())
        };
        self.operators[..self.moves.start].iter().any(minds)
            || goal.wants.iter().any(|it| it.expr.any(&|part| part.op == Op::Distance))
    }

    /// Whether the operator could only make more of what the state has enough of.
    pub(super) fn is_surplus(&self, model: &Model, operator: u32, state: &[i64]) -> bool {
        self.demand.get_or_init(|| Sufficiency::new(model, self)).is_met(operator, state)
    }

    /// Whether the abstraction knows all that matters but the present's costs.
    pub(super) fn suits_regression_search(&self) -> bool {
        self.is_placeless && self.abstraction.counters.is_empty()
    }

    pub fn operator_ids(&self) -> Range<u32> {
        0..self.operators.len() as u32
    }
}
