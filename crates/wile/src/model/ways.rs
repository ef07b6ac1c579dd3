//! Compiles each action and goal into its *ways*: one for each option and each kind of target.
//!
//! A way is flat, so nothing after this has to know about options or smart objects.

use std::ops::Range;

use wile_source::{Data, Meaning, Node, Span};

use super::further::DeclaredFurther;
use super::guards::Guard;
use super::layers::{Reader, top};
use super::unfolding::{Stack, action_fields};
use super::{Compiler, Further, Hooks, Running, Targets, find_name};
use crate::expr::{Clause, Expr, FactEffect, Scope, TargetName};
use crate::ids::{ActionId, GoalId, OptionId, Subject};
use crate::number::ONE;
use crate::vocabulary::Type;

const NO_TARGET: &str = "give this a `target`";
const PLANNED_DISTANCE: &str = "to make the agent go near, give a `target` and `within`, as in `within = 5`";

/// Whether, on what and from how far an action or goal can be used.
#[derive(Debug)]
pub(crate) struct Aim {
    pub subject: Subject,
    pub option: Option<OptionId>,
    pub enabled: bool,
    pub targets: Targets,
    /// The parts of `when` that are the same for every candidate.
    pub when: Vec<Clause>,
    /// How many of `when` are the action's or goal's own; the rest are its option's.
    pub own_when: usize,
    /// The rest, and those of the further targets. Each comes as early as it can be judged.
    pub when_target: Vec<Clause>,
    pub further: Box<[Further]>,
    pub abort_when: Vec<Clause>,
    pub search_radius: Option<Expr>,
    pub nearest: Option<u32>,
    pub within: Option<Expr>,
    pub beyond: Option<Expr>,
    pub by_path: bool,
    pub arrived_when: Vec<Clause>,
    /// Among the model's. No object outside it is a candidate, unless the agent holds it.
    pub pool: Option<u32>,
    /// Of `within`, or else of `beyond`.
    pub range_place: Option<Span>,
    pub option_place: Option<Span>,
}

impl Aim {
    /// Whether it matters where the agent stands.
    #[inline]
    pub fn has_range(&self) -> bool {
        self.within.is_some() || self.beyond.is_some()
    }
}

/// One way to do an action.
#[derive(Debug)]
pub(crate) struct Way {
    pub action: ActionId,
    pub aim: Aim,
    pub moves: bool,
    /// All that the planner must bring about. The clauses of `keeps` come last.
    pub requires: Vec<Clause>,
    /// How many of `requires` are from `keeps`.
    pub kept: usize,
    pub guards: Box<[Guard]>,
    /// It is a move with effects that read `distance`.
    pub is_metered: bool,
    /// A guard reads a motive.
    pub guards_drift: bool,
    pub effects: Vec<FactEffect>,
    pub advertises: Vec<FactEffect>,
    pub cost: Expr,
    pub hooks: Hooks,
    pub running: Running,
}

/// One way to reach a goal.
#[derive(Debug)]
pub(crate) struct GoalWay {
    pub goal: GoalId,
    pub aim: Aim,
    pub wants: Vec<Clause>,
    pub does: Vec<ActionId>,
    pub priority: Expr,
    pub commitment: Option<i64>,
    pub cost: Expr,
    pub score_multiplier: Expr,
    pub hooks: Hooks,
}

impl Compiler<'_> {
    /// Adds the ways of an action, and gives their indices.
    pub(super) fn add_action(&mut self, action: ActionId, node: &Node) -> Range<usize> {
        let (start, mut stacks) = (self.ways.len(), Vec::new());
        self.unfold_action(node, &mut |stack, targets| {
            stacks.push((stack.clone(), targets));
            Some(())
        });
        for (stack, targets) in stacks {
            if let Some(targets) = targets
                && self.use_table(targets).is_some_and(|table| stack.layers.iter().any(|it| std::ptr::eq(*it, table)))
            {
                self.unread_uses.remove(&self.kind_of(targets).unwrap_or_default());
            }
            let way = self.way(action, &stack, targets.unwrap_or(Targets::None));
            self.ways.extend(targets.map(|_| way));
        }
        start..self.ways.len()
    }

    /// Adds the ways of a goal, and gives their indices.
    pub(super) fn add_goal(&mut self, goal: GoalId, node: &Node) -> Range<usize> {
        let (start, mut stacks) = (self.goal_ways.len(), Vec::new());
        self.unfold_goal(node, &mut |stack, targets| {
            stacks.push((stack.clone(), targets));
            Some(())
        });
        for (stack, targets) in stacks {
            let way = self.goal_way(goal, &stack, targets.unwrap_or(Targets::None));
            self.goal_ways.extend(targets.map(|_| way));
        }
        start..self.goal_ways.len()
    }

    /// Checks the fields of each kind's `use`, whether or not an action uses it.
    pub(super) fn check_use_tables(&mut self) {
        for (index, kind) in self.document.section("kinds").iter().enumerate() {
            let Some(table) = kind.node.get("use") else { continue };
            self.report.check_fields(table, &action_fields(&["options"]));
            self.usable.push(self.words.kind_names.id(index));
        }
        self.unread_uses.extend(&self.usable);
    }

    /// Checks the expressions of the `use` tables that no action has read.
    pub(super) fn check_unread_uses(&mut self) {
        for kind in std::mem::take(&mut self.unread_uses) {
            for stack in self.unfold_use(kind) {
                self.way(ActionId::default(), &stack, Targets::Kind(kind));
            }
        }
    }

    /// Whether a target was meant, even if a mistake leaves its kind unknown.
    fn is_aimed(&self, stack: &Stack<'_>) -> bool {
        let uses = top(&stack.layers, "uses").is_some_and(|uses| self.report.flag(uses) != Some(false));
        let misnames_uses = |layer: &Node| layer.get("uses").is_none() && self.report.attempts(layer, "uses");
        uses || stack.layers.iter().any(|layer| self.report.attempts(layer, "target") || misnames_uses(layer))
    }

    fn scope<'s>(
        &self,
        subject: Subject,
        stack: &Stack<'_>,
        targets: Targets,
        with: &'s DeclaredFurther<'_>,
    ) -> Scope<'s> {
        let untargeted = Scope { subject: Some(subject), further: &with.names, ..Scope::untargeted(NO_TARGET) };
        let target = match self.type_of(targets) {
            None if !self.is_aimed(stack) => return untargeted,
            Some(Type::Place) => TargetName::Place,
            _ => TargetName::Target(self.kind_of(targets)),
        };
        Scope { target, no_distance: None, ..untargeted }
    }

    fn aim(
        &mut self,
        reader: &Reader<'_>,
        stack: &Stack<'_>,
        subject: Subject,
        (targets, with): (Targets, &DeclaredFurther<'_>),
    ) -> Aim {
        if targets == Targets::None && !self.is_aimed(stack) {
            for field in ["within", "beyond", "by_path", "arrived_when", "search_radius", "nearest"] {
                let Some(node) = reader.top(field) else { continue };
                self.report.error(node.span, format!("`{field}` needs a `target`"));
            }
        } else if !reader.attempts("within") {
            if let Some(node) = reader.top("arrived_when").filter(|_| !reader.attempts("beyond")) {
                self.report.error(node.span, "`arrived_when` stands in for a `within`, and there is none");
            }
            if let Some(node) = reader.top("by_path").filter(|_| reader.flag("by_path", false)) {
                self.report.error(node.span, "`by_path` says how `within` is measured, and there is none");
            }
        }
        let (when_target, when) = reader.all_of("when").into_iter().partition(|clause| clause.expr.reads_target());
        let own = Reader { layers: &reader.layers[..1], ..*reader }.all_of("when");
        let same_for_all = Scope { subject: Some(subject), ..Scope::untargeted("it is the same for every candidate") };
        let negative = "a distance cannot be negative";
        let [within, beyond] = ["within", "beyond"].map(|field| reader.number_from(field, 0, negative));
        if let [Some(most), Some(least)] = [&within, &beyond].map(|it| it.as_ref().and_then(Expr::as_constant))
            && let Some(node) = reader.top("beyond").filter(|_| least > most)
        {
            let help = "the agent stands at least `beyond` and at most `within` from its target";
            self.report.error_with_help(node.span, "`beyond` is above `within`, so no spot fits", help);
        }
        let mut aim = Aim {
            further: Box::default(),
            pool: None,
            subject,
            option: (!stack.options.is_empty()).then(|| self.names.options.intern_id(&stack.options.join("/"))),
            enabled: reader.flag("enabled", true),
            targets,
            when,
            own_when: own.iter().filter(|clause| !clause.expr.reads_target()).count(),
            when_target,
            abort_when: reader.any_of("abort_when"),
            search_radius: reader.with_scope(same_for_all).number_from("search_radius", 0, negative),
            nearest: reader.count("nearest"),
            within,
            beyond,
            by_path: reader.flag("by_path", false),
            arrived_when: reader.all_of("arrived_when"),
            range_place: reader.top("within").or(reader.top("beyond")).map(|node| node.span),
            option_place: reader.top("name").map(|node| node.span),
        };
        self.add_further(&mut aim, reader, with);
        aim
    }

    fn way(&mut self, action: ActionId, stack: &Stack<'_>, targets: Targets) -> Way {
        let with = self.declare_further(stack);
        let scope = self.scope(action.into(), stack, targets, &with);
        let mut reader = Reader::new(self, &stack.layers, scope);
        let moves = reader.flag("moves", false);
        let mut planned = reader.with_scope(Scope { no_distance: Some(PLANNED_DISTANCE), ..scope });
        let (mut priced, mut running) = (reader, reader);
        if moves {
            for field in ["target", "with", "uses", "within", "beyond", "by_path", "repeat_while", "max_runs"] {
                let Some(node) = reader.top(field) else { continue };
                let help = "a move serves the `within` of another step, and goes once toward that step's target";
                self.report.error_with_help(node.span, format!("a move has no `{field}`"), help);
            }
            let target = TargetName::Absent("a move can serve any step, so the planner does not know its target");
            reader = reader.with_scope(Scope { target, no_distance: Some("put it in the move's `requires`"), ..scope });
            planned = reader.with_scope(Scope { target, no_distance: None, ..scope });
            priced = planned;
            running = reader.with_scope(Scope { target: TargetName::Target(None), no_distance: None, ..scope });
        }
        (planned, priced) = (planned.minding_bookings(), priced.minding_bookings());
        let (mut requires, keeps) = (planned.all_of("requires"), planned.all_of("keeps"));
        let kept = keeps.len();
        requires.extend(keeps);
        Way {
            action,
            aim: self.aim(&reader, stack, action.into(), (targets, &with)),
            moves,
            requires,
            kept,
            guards: Box::default(),
            is_metered: false,
            guards_drift: false,
            effects: priced.effects("effects"),
            advertises: priced.effects("advertises"),
            cost: priced.cost(ONE),
            hooks: running.hooks(),
            running: running.running(&mut self.names.tasks),
        }
    }

    fn goal_way(&mut self, goal: GoalId, stack: &Stack<'_>, targets: Targets) -> GoalWay {
        let with = self.declare_further(stack);
        let scope = self.scope(goal.into(), stack, targets, &with);
        let reader = Reader::new(self, &stack.layers, scope);
        let asks_for =
            |field| reader.items(field).next().is_some() || reader.top(field).is_none() && reader.attempts(field);
        if !["wants", "does", "within", "beyond"].into_iter().any(asks_for)
            && matches!(stack.layers[0].data, Data::Table(_))
        {
            let place = self.document.section("goals")[goal.index()].span;
            self.report.error(place, "a goal needs `wants`, `does`, `within` or `beyond`");
        }
        let planned = Scope { no_distance: Some(PLANNED_DISTANCE), minds_bookings: true, ..scope };
        let ranked = Scope {
            subject: scope.subject,
            ..Scope::untargeted("a goal has one priority; `cost` can differ by candidate")
        };
        let does: Vec<_> = reader.items("does").filter_map(|name| self.does(name)).collect();
        does.iter().for_each(|it| self.check_ties(stack, &with, &self.document.section("actions")[it.index()].node));
        GoalWay {
            goal,
            aim: self.aim(&reader, stack, goal.into(), (targets, &with)),
            wants: reader.with_scope(planned).all_of("wants"),
            does,
            priority: reader.with_scope(ranked).number("priority").unwrap_or(Expr::constant(0)),
            commitment: reader.amount("commitment"),
            cost: reader.cost(0),
            score_multiplier: reader
                .number_from("score_multiplier", 1, "this must be above 0")
                .unwrap_or(Expr::constant(ONE)),
            hooks: reader.hooks(),
        }
    }

    fn does(&self, name: &Node) -> Option<ActionId> {
        let action = find_name(self.report, name, Meaning::Action, &self.names.actions)?;
        if self.report.flag_or(&self.document.section("actions")[action].node, "moves", false) {
            let help = "to go somewhere, give the goal a `target` and `within`";
            self.report.error_with_help(name.span, "a move cannot be what a goal does", help);
        }
        Some(self.names.actions.id(action))
    }
}
