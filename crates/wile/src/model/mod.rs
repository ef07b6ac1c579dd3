//! A domain as compiled: what designers declared, checked and with every name resolved.

mod behavior;
mod derived;
mod facts;
mod further;
mod graph;
mod guards;
mod jobs;
mod layers;
mod pools;
mod size;
mod targets;
mod types;
mod unfolding;
mod visit;
mod ways;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ops::Range;

use wile_source::{Document, Meaning, Node, Report};

pub(crate) use behavior::{DEFAULT_RETRY_AFTER, Hooks, Moment, Running};
pub(crate) use further::Further;
pub(crate) use graph::{Child, GraphNode};
pub(crate) use jobs::{JobRole, JobWay};
pub(crate) use pools::{PoolDef, PoolDefs};
pub(crate) use targets::{TargetExpr, Targets};
pub(crate) use types::TypeDef;
pub(crate) use ways::{Aim, GoalWay, Way};

use crate::Error;
use crate::expr::{Aggregate, Change, Clause, Derived, Expr, FactEffect, Op, Scope, TargetName};
use crate::ids::{ActionId, FactId, GoalId, KindId, Subject, TypeId};
use crate::vocabulary::{Home, Names, Vocabulary};
use layers::Reader;

const MAX_COPIES: usize = 500_000;

#[derive(Debug, Default)]
pub(crate) struct Model {
    pub words: Vocabulary,
    pub names: Declared,
    /// `None` for one that has a mistake.
    pub derived: Vec<Option<Derived>>,
    /// The facts that have `per`, and those that have `reserves`.
    pub inventories: Vec<FactId>,
    pub reserved: Vec<FactId>,
    /// One of the latter falls with time.
    pub has_dwindling_reserves: bool,
    /// Conditions test motives through `sum`, `%`, `floor` or derived facts, so their crossings are worked out.
    pub foresees_trends: bool,
    /// Every way of every action, those that types tune included.
    pub ways: Vec<Way>,
    pub goal_ways: Vec<GoalWay>,
    pub job_ways: Vec<JobWay>,
    /// By goal, if there are jobs: whether a role names it.
    role_goals: Vec<bool>,
    pub target_exprs: Vec<TargetExpr>,
    pub event_effects: Vec<Vec<FactEffect>>,
    pub graph: Vec<GraphNode>,
    pub types: Vec<TypeDef>,
    /// The facts that have `per_second`.
    pub motives: Vec<FactId>,
    /// For each fact, whether the passing of time can change it.
    pub changes_with_time: Vec<bool>,
    /// See [`Way::is_timed`].
    pub has_timed_steps: bool,
    pub has_guarded_drift: bool,
    /// See [`TargetExpr::is_held`].
    pub has_held_targets: bool,
    /// Some move pays as it goes, from what others can take too.
    pub has_contested_moves: bool,
    pub pools: PoolDefs,
    /// All that it was compiled from, as one text.
    pub source: String,
}

/// The names that expressions do not use.
#[derive(Debug, Default)]
pub(crate) struct Declared {
    pub actions: Names,
    pub goals: Names,
    pub jobs: Names,
    pub options: Names,
    pub tasks: Names,
    pub further: Names,
    pub nodes: Names,
    pub types: Names,
}

impl Declared {
    /// `actions.NAME` or `goals.NAME`.
    pub fn path_of(&self, subject: Subject) -> String {
        match subject {
            Subject::Action(action) => format!("actions.{}", self.actions.name(action.index())),
            Subject::Goal(goal) => format!("goals.{}", self.goals.name(goal.index())),
        }
    }

    /// The same action or goal among these, for one that may be from another version of the domain.
    pub fn resolve(&self, subject: Subject) -> Result<Subject, Error> {
        match subject {
            Subject::Action(action) => self.actions.check("action", action).map(Subject::Action),
            Subject::Goal(goal) => self.goals.check("goal", goal).map(Subject::Goal),
        }
    }

    pub fn subject_at(&self, path: &str) -> Option<Subject> {
        match path.split_once('.')? {
            ("actions", name) => self.actions.id_of(name).map(Subject::Action),
            ("goals", name) => self.goals.id_of(name).map(Subject::Goal),
            _ => None,
        }
    }
}

/// The state of a compilation.
struct Compiler<'a> {
    document: &'a Document,
    report: &'a Report,
    words: &'a Vocabulary,
    derived: &'a [Option<Derived>],
    names: Declared,
    ways: Vec<Way>,
    goal_ways: Vec<GoalWay>,
    target_exprs: RefCell<targets::TargetExprs>,
    /// See [`Checker::copies_left`](crate::expr::Checker::copies_left).
    copies_left: &'a Cell<usize>,
    /// The kinds with a `use` table.
    usable: Vec<KindId>,
    /// Those whose table no action has read yet.
    unread_uses: BTreeSet<KindId>,
}

impl Model {
    /// If there are mistakes, no type has a goal or an action: the model serves only to look up names.
    pub fn compile(document: &Document, report: &Report) -> Model {
        let words = facts::read_vocabulary(document, report);
        let mut names = Declared::default();
        for (section, names) in [
            ("actions", &mut names.actions),
            ("goals", &mut names.goals),
            ("jobs", &mut names.jobs),
            ("graph", &mut names.nodes),
            ("types", &mut names.types),
        ] {
            document.section(section).iter().for_each(|entry| _ = names.intern(&entry.key));
        }
        let (ways, goal_ways, target_exprs, usable, unread_uses) = Default::default();
        let copies_left = &Cell::new(MAX_COPIES);
        let derived = derived::compile(document.section("derived"), &words, report, copies_left);
        let mut compiler = Compiler {
            derived: &derived,
            document,
            report,
            words: &words,
            names,
            ways,
            goal_ways,
            target_exprs,
            copies_left,
            usable,
            unread_uses,
        };
        let event_effects = compiler.event_effects();
        let graph = compiler.graph();
        let types = compiler.types();
        let job_ways = compiler.jobs();

        let Compiler { names, ways, goal_ways, target_exprs, .. } = compiler;
        let motives = words.fact_ids().filter(|fact| words.fact(*fact).per_second != 0).collect();
        let mut changes_with_time: Vec<bool> = words.facts.iter().map(|fact| fact.per_second != 0).collect();
        for effect in ways.iter().flat_map(|way| &way.running.while_running) {
            changes_with_time[effect.fact.index()] = true;
        }
        let reserved: Vec<_> = words.fact_ids().filter(|fact| words.fact(*fact).reserves).collect();
        let mut role_goals = vec![false; if job_ways.is_empty() { 0 } else { names.goals.len() }];
        job_ways.iter().flat_map(|job| &job.roles).for_each(|role| role_goals[role.goal.index()] = true);
        let mut model = Model {
            job_ways,
            role_goals,
            derived,
            inventories: words.facts_of(Home::Entries).collect(),
            has_dwindling_reserves: reserved.iter().any(|fact| words.fact(*fact).per_second < 0),
            reserved,
            foresees_trends: false,
            has_timed_steps: false,
            has_guarded_drift: false,
            has_held_targets: false,
            has_contested_moves: false,
            pools: PoolDefs::default(),
            words,
            names,
            ways,
            goal_ways,
            target_exprs: target_exprs.into_inner().all,
            event_effects,
            graph,
            types,
            motives,
            changes_with_time,
            source: document.domain_text(),
        };
        let is_stepped = |part: &Expr| matches!(part.op, Op::Floor | Op::Modulo | Op::Over(Aggregate::Sum, _));
        let has_steps = model.present_conditions().chain(model.needs()).any(|it| it.expr.any(&is_stepped));
        model.foresees_trends = !model.motives.is_empty() && (has_steps || !model.derived.is_empty());
        model.find_guards();
        model.find_pools();
        model.find_target_sensors();
        if report.has_errors() {
            model.strip();
        }
        model
    }

    /// Whether some announcement carries only so far.
    pub fn has_local_events(&self) -> bool {
        self.hooks().flat_map(|hooks| &hooks.announce).any(|announcement| announcement.radius.is_some())
    }

    /// Leaves no type anything to plan with.
    pub fn strip(&mut self) {
        self.types.iter_mut().for_each(TypeDef::strip);
        self.job_ways.clear();
    }

    /// Indices into `ways`; empty if the type lacks the action.
    pub fn ways_of(&self, ty: TypeId, action: ActionId) -> Range<usize> {
        self.types[ty.index()].actions[action.index()].clone()
    }

    /// Indices into `goal_ways`; empty if the type lacks the goal.
    pub fn goal_ways_of(&self, ty: TypeId, goal: GoalId) -> Range<usize> {
        self.types[ty.index()].goals[goal.index()].clone()
    }
}

impl Way {
    /// What the planner counts on, in order.
    pub fn planned_effects(&self) -> impl Iterator<Item = &FactEffect> + Clone {
        self.effects.iter().chain(&self.advertises)
    }

    pub fn keeps(&self) -> &[Clause] {
        &self.requires[self.requires.len() - self.kept..]
    }

    pub fn has_sizeless_effect(&self) -> bool {
        self.planned_effects().any(|effect| matches!(effect.change, Change::Sizeless(_)))
    }
}

impl Compiler<'_> {
    fn event_effects(&self) -> Vec<Vec<FactEffect>> {
        let scope = Scope {
            target: TargetName::Source,
            has_random: true,
            ..Scope::untargeted("write `distance(self, source)`")
        };
        let effects = |node: &Node| {
            self.report.check_fields(node, &["effects"]);
            Reader::new(self, &[node], scope).sized_effects("effects")
        };
        self.document.section("events").iter().map(|entry| effects(&entry.node)).collect()
    }
}

/// The index of the name that `node` gives.
fn find_name(report: &Report, node: &Node, what: Meaning, names: &Names) -> Option<usize> {
    let name = report.text(node)?;
    let found = names.find(name);
    match found {
        Some(_) => report.mention(node, what),
        None => report.unknown(node.span, &what.to_string(), name, names.iter()),
    }
    found
}
