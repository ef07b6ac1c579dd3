//! A type's behavior graph, and its goals and actions linked by needs, with what holds now.

use rustc_hash::FxHashSet;

use super::rebinding::binding_of;
use crate::explain::{Wiring, values_in};
use crate::expr::{Clause, Expr, FactEffect};
use crate::geometry::distance;
use crate::ids::{Binding, NONE};
use crate::model::{Aim, Child, Model, Targets};
use crate::world::{Present, Reach};
use crate::{
    ActionId, AgentDef, AgentId, Domain, Error, FurtherLabels, Game, GoalId, PlanRecord, Runtime, StepRecord,
    StepStatus, TypeId, model, number,
};

/// Further targets multiply, so they are tried for only so many of the likeliest targets.
const MAX_COMPLETED: usize = 16;

/// A graph to draw.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs)]
pub struct Outline {
    pub parts: Vec<Part>,
    pub links: Vec<Link>,
}

/// A graph node, or one way of a goal or action.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[allow(missing_docs)]
pub struct Part {
    pub sort: Sort,
    /// The node, goal or action.
    pub subject: String,
    /// That with its option and kind.
    pub name: String,
    /// It is on the path through the graph, or in the plan.
    pub active: bool,
    pub lines: Vec<Line>,
}

/// What a part is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[allow(missing_docs)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub enum Sort {
    First,
    Cheapest,
    Goal,
    Action,
}

/// A condition or an effect.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[allow(missing_docs)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub struct Line {
    pub field: &'static str,
    pub text: String,
    pub holds: Option<bool>,
    /// The values that it read.
    pub detail: Option<String>,
    /// It is a need, and no action serves it.
    pub unserved: bool,
}

impl Line {
    fn new(field: &'static str, text: &str) -> Line {
        Line { field, text: text.into(), holds: None, detail: None, unserved: false }
    }
}

/// From a node to its child, or from what has a need to an action that serves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[allow(missing_docs)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    /// The line of `from` that is served.
    pub line: Option<usize>,
    /// A child's place under a `first` node, from 1.
    pub rank: Option<usize>,
}

/// The goals of a type for which an action can matter.
pub fn goals_that_use(domain: &Domain, ty: TypeId, action: ActionId) -> Vec<GoalId> {
    let (model, tasks) = (&*domain.model, &domain.tasks);
    let uses = |task: usize| {
        tasks.get(task).operator_ids().any(|operator| tasks.get(task).way(model, operator).action == action)
    };
    domain.goals().filter(|goal| tasks.of(model, ty, *goal).any(uses)).collect()
}

/// Empty if the agent's type has no graph. `path` is the names to mark as active.
pub fn behavior_outline(runtime: &Runtime, agent: AgentId, game: &dyn Game, path: &[String]) -> Result<Outline, Error> {
    let (model, ty) = (&*runtime.domain().model, runtime.type_of(agent)?);
    let root = model.types[ty.index()].graph;
    Ok(runtime.look_as(agent, game, |present| {
        graph_outline(present, root, &|goal| model.goal_ways_of(ty, goal).next(), path)
    }))
}

/// The behavior graph and the graph of plans: one type's, or else all that is declared, untuned.
///
/// The objects of `runtime` say which sorts of thing there are to act on.
pub fn domain_outlines(mut runtime: Runtime, ty: Option<TypeId>) -> Result<[Outline; 2], Error> {
    let model = &*runtime.domain().model.clone();
    let agent = runtime.spawn(AgentDef::of(model.names.types.name(ty.map_or(0, TypeId::index))))?;
    if ty.is_some() {
        return Ok([behavior_outline(&runtime, agent, &(), &[])?, plan_outline(&runtime, agent, &(), None, None)?]);
    }
    // Tuned ways follow the declared ones.
    let mut seen = FxHashSet::default();
    let mut is_declared = |aim: &Aim| seen.insert((aim.subject, aim.option, aim.targets));
    let goals: Vec<_> = (0..model.goal_ways.len()).filter(|way| is_declared(&model.goal_ways[*way].aim)).collect();
    let ways: Vec<_> = (0..model.ways.len()).filter(|way| is_declared(&model.ways[*way].aim)).collect();
    let first_way = |goal: GoalId| goals.iter().copied().find(|way| model.goal_ways[*way].goal == goal);
    Ok(runtime.look_as(agent, &(), |present| {
        [
            graph_outline(present, 0..model.graph.len(), &first_way, &[]),
            ways_outline(&runtime, present, &goals, &ways, None),
        ]
    }))
}

/// All that lies below `roots`. A goal with no `first_way` is left out.
fn graph_outline(
    present: &Present<'_>,
    roots: impl IntoIterator<Item = usize>,
    first_way: &dyn Fn(GoalId) -> Option<usize>,
    path: &[String],
) -> Outline {
    let model = present.model;
    let mut children: Vec<Child> = roots.into_iter().map(Child::Node).collect();
    let mut outline = Outline::default();
    while let Some(&child) = children.get(outline.parts.len()) {
        let (sort, name, lines) = match child {
            Child::Goal(goal) => {
                let lines = first_way(goal)
                    .map(|way| &model.goal_ways[way])
                    .map(|way| conditions(present, "when", &way.aim.when[..way.aim.own_when], None));
                (Sort::Goal, model.names.goals.name(goal.index()), lines.unwrap_or_default())
            }
            Child::Node(index) => {
                let node = &model.graph[index];
                let is_had = |child: &&Child| !matches!(child, Child::Goal(goal) if first_way(*goal).is_none());
                for (child, rank) in node.children.iter().filter(is_had).zip(1..) {
                    let to = children.iter().position(|seen| seen == child).unwrap_or(children.len());
                    children.extend((to == children.len()).then_some(*child));
                    outline.links.push(Link {
                        from: outline.parts.len(),
                        to,
                        line: None,
                        rank: node.ranked.then_some(rank),
                    });
                }
                let sort = if node.ranked { Sort::First } else { Sort::Cheapest };
                (sort, model.names.nodes.name(index), conditions(present, "while", &node.holds_while, None))
            }
        };
        let active = path.iter().any(|step| step == name);
        outline.parts.push(Part { sort, subject: name.into(), name: name.into(), active, lines });
    }
    outline
}

/// The type's goals, or just one, and the actions that can serve them.
///
/// Conditions are tested on the target that `plan` has for them, or else on the likeliest candidate.
pub fn plan_outline(
    runtime: &Runtime,
    agent: AgentId,
    game: &dyn Game,
    only: Option<GoalId>,
    plan: Option<&PlanRecord>,
) -> Result<Outline, Error> {
    let (domain, ty) = (runtime.domain(), runtime.type_of(agent)?);
    let model = &*domain.model;
    let goals = only.map_or_else(|| goals_of(domain, ty), |goal| vec![goal]);
    let tasks = goals.into_iter().flat_map(|goal| domain.tasks.of(model, ty, goal));
    let tasks: Vec<_> = tasks.map(|task| domain.tasks.get(task)).collect();
    let mut ways: Vec<usize> =
        tasks.iter().flat_map(|task| task.operator_ids().map(|operator| task.way_index(operator))).collect();
    ways.sort_unstable();
    ways.dedup();
    let goals: Vec<usize> = tasks.iter().map(|task| task.goal_way).collect();
    Ok(runtime.look_as(agent, game, |present| ways_outline(runtime, present, &goals, &ways, plan)))
}

/// The goals among which a type's agents choose.
pub fn goals_of(domain: &Domain, ty: TypeId) -> Vec<GoalId> {
    let in_graph = domain.model.types[ty.index()].graph.map(|root| goals_under(&domain.model, root));
    let is_reached = |goal: &GoalId| in_graph.as_ref().is_none_or(|goals| goals.contains(goal));
    domain.goals().filter(|goal| super::has_goal(domain, ty, *goal)).filter(is_reached).collect()
}

fn goals_under(model: &Model, root: usize) -> Vec<GoalId> {
    let (mut goals, mut rest, mut is_seen) = (Vec::new(), vec![Child::Node(root)], vec![false; model.graph.len()]);
    while let Some(child) = rest.pop() {
        match child {
            Child::Goal(goal) => goals.push(goal),
            Child::Node(node) if !std::mem::replace(&mut is_seen[node], true) => {
                rest.extend(&model.graph[node].children)
            }
            Child::Node(_) => {}
        }
    }
    goals
}

/// `goals` and `ways` are indices into the model's.
fn ways_outline(
    runtime: &Runtime,
    present: &Present<'_>,
    goals: &[usize],
    ways: &[usize],
    plan: Option<&PlanRecord>,
) -> Outline {
    let (domain, model, ty) = (runtime.domain(), present.model, present.blackboard.ty);
    let mut outline = Outline::default();
    // The targets that the plan has for this way, if it uses the way.
    let planned = |aim: &Aim, option: &Option<String>, target: Option<&str>, with: &FurtherLabels| {
        let target = binding_of(runtime, present, aim, target, with).unwrap_or(Binding::NONE);
        (aim.option.map(|option| domain.option_name(option)) == option.as_deref()
            && present.is_still_aimed_at(aim, target))
        .then_some(target)
    };
    // Adds a need to the lines of the next part, and links it to the actions that serve it.
    let add_need = |outline: &mut Outline, lines: &mut Vec<Line>, need: Line, serves: &dyn Fn(&model::Way) -> bool| {
        let (from, line, earlier) = (outline.parts.len(), Some(lines.len()), outline.links.len());
        let givers = ways.iter().zip(goals.len()..).filter(|(way, to)| *to != from && serves(&model.ways[**way]));
        outline.links.extend(givers.map(|(_, to)| Link { from, to, line, rank: None }));
        lines.push(Line { unserved: outline.links.len() == earlier, ..need });
    };
    let wiring = Wiring::new(present);
    let needs = |outline: &mut Outline, aim: &Aim, fields: &[(&'static str, &[Clause])], target| {
        let mut lines = further_targets(domain, present, aim, target);
        lines.extend(conditions(present, "when", aim.when.iter().chain(&aim.when_target), target));
        for range in ranges(present, aim, target) {
            add_need(outline, &mut lines, range, &|way| way.moves);
        }
        for &(field, clauses) in fields {
            for (clause, need) in clauses.iter().zip(conditions(present, field, clauses, target)) {
                add_need(outline, &mut lines, need, &|way| wiring.may_help(way, &clause.expr));
            }
        }
        lines
    };
    for goal in goals.iter().map(|way| &model.goal_ways[*way]) {
        let name = domain.goal_name(goal.goal);
        let chosen = plan
            .filter(|plan| plan.goal.as_deref() == Some(name))
            .and_then(|plan| planned(&goal.aim, &plan.option, plan.target.as_deref(), &plan.with));
        let target = chosen.or_else(|| likeliest(present, &goal.aim));
        let mut lines = needs(&mut outline, &goal.aim, &[("wants", &goal.wants)], target);
        for action in &goal.does {
            let need = Line::new("does", domain.action_name(*action));
            add_need(&mut outline, &mut lines, need, &|way| way.action == *action);
        }
        let is_split = goals.iter().any(|other| is_other_kind(&goal.aim, &model.goal_ways[*other].aim));
        outline.parts.push(Part {
            sort: Sort::Goal,
            subject: name.into(),
            name: title(model, name, &goal.aim, is_split),
            active: chosen.is_some(),
            lines,
        });
    }
    for way in ways.iter().map(|way| &model.ways[*way]) {
        let name = domain.action_name(way.action);
        // Of several steps with one action, the next says the most.
        let is_over = |step: &&StepRecord| !matches!(step.status, StepStatus::Pending | StepStatus::Running);
        let all = plan.iter().flat_map(|plan| &plan.steps).filter(|step| step.action == name);
        let mut steps = all.clone().skip_while(is_over).chain(all);
        let chosen = steps.find_map(|step| {
            planned(&way.aim, &step.option, step.target.as_deref().filter(|_| !way.moves), &step.with)
        });
        let target = chosen.or_else(|| likeliest(present, &way.aim));
        let (requires, keeps) = way.requires.split_at(way.requires.len() - way.kept);
        let mut lines = needs(&mut outline, &way.aim, &[("requires", requires), ("keeps", keeps)], target);
        lines.extend(changes("effects", &way.effects).chain(changes("advertises", &way.advertises)));
        let is_split = ways
            .iter()
            .copied()
            .chain(model.ways_of(ty, way.action))
            .any(|other| is_other_kind(&way.aim, &model.ways[other].aim));
        outline.parts.push(Part {
            sort: Sort::Action,
            subject: name.into(),
            name: title(model, name, &way.aim, is_split),
            active: chosen.is_some(),
            lines,
        });
    }
    outline
}

fn is_other_kind(aim: &Aim, other: &Aim) -> bool {
    aim.subject == other.subject && aim.targets != other.targets
}

/// `is_split` says that other ways have the same name and another kind.
fn title(model: &Model, name: &str, aim: &Aim, is_split: bool) -> String {
    let option = aim.option.map(|option| format!(":{}", model.names.options.name(option.index()))).unwrap_or_default();
    match aim.targets {
        Targets::Kind(kind) if is_split => format!("{name}{option} ({})", model.words.kind_names.name(kind.index())),
        _ => format!("{name}{option}"),
    }
}

/// The nearest candidate that passes `when`, or else the nearest.
fn likeliest(present: &Present<'_>, aim: &Aim) -> Option<Binding> {
    let mut candidates = Vec::new();
    present.for_each_target(aim, |target, at| {
        candidates.push((!present.all_hold(aim.when_for(target), target), distance(present.at, at).to_bits(), target))
    });
    candidates.sort_unstable();
    let likeliest = candidates.iter().take(MAX_COMPLETED).map(|(.., target)| *target);
    let bindings = || likeliest.clone().flat_map(|target| present.completions(aim, target));
    let passing = bindings().find(|binding| present.all_hold(&aim.when_target, *binding));
    passing.or_else(|| bindings().next()).or_else(|| likeliest.clone().next())
}

/// Each one's name and kind, and the object on which the other lines are tested.
fn further_targets(domain: &Domain, present: &Present<'_>, aim: &Aim, target: Option<Binding>) -> Vec<Line> {
    let line = |(further, object): (&model::Further, i64)| {
        let (name, label) = (domain.further_name(further.name), present.world.label(object));
        Line {
            holds: target.map(|_| label.is_some()),
            detail: label.map(|label| format!("{name} is {label}")),
            ..Line::new("with", &format!("{name}: {}", domain.kind_name(further.kind)))
        }
    };
    aim.further.iter().zip(present.world.further(target.unwrap_or(Binding::NONE))).map(line).collect()
}

fn ranges(present: &Present<'_>, aim: &Aim, target: Option<Binding>) -> Vec<Line> {
    let reach = target.and_then(|target| Some((target, present.reach(aim, target)?)));
    let line = |field: &'static str, limit: &Expr, part: fn(Reach) -> Reach| {
        let text = limit.as_constant().map_or("(computed)".into(), |it| number::to_f64(it).to_string());
        let by_path = if aim.by_path && field == "within" { " by path" } else { "" };
        Line {
            holds: reach.map(|(target, reach)| present.is_in_range(present.at, false, target, &part(reach))),
            detail: reach.and_then(|(target, reach)| {
                Some(format!("{} is {:.2} away", present.world.label(target.object)?, distance(present.at, reach.at)))
            }),
            ..Line::new(field, &(text + by_path))
        }
    };
    let within = aim.within.iter().map(|it| line("within", it, |reach| Reach { beyond: 0.0, ..reach }));
    let only_beyond = |reach| Reach { within: f64::INFINITY, by_path: false, ..reach };
    within.chain(aim.beyond.iter().map(|it| line("beyond", it, only_beyond))).collect()
}

fn conditions<'c>(
    present: &Present<'_>,
    field: &'static str,
    clauses: impl IntoIterator<Item = &'c Clause>,
    target: Option<Binding>,
) -> Vec<Line> {
    let line = |clause: &Clause| {
        let is_known =
            |it: &Binding| if clause.expr.further_needed() > 0 { it.with != NONE } else { it.object != NONE };
        let target = if clause.expr.reads_target() { target.filter(is_known) } else { Some(Binding::NONE) };
        let detail = target.filter(|_| !clause.terms.is_empty()).map(|target| values_in(present, clause, target));
        let holds = target.map(|target| present.eval(&clause.expr, target) != 0);
        Line { holds, detail, ..Line::new(field, &clause.text) }
    };
    clauses.into_iter().map(line).collect()
}

fn changes(field: &'static str, effects: &[FactEffect]) -> impl Iterator<Item = Line> {
    effects.chunk_by(|a, b| a.text == b.text).map(move |same| Line::new(field, &same[0].text))
}
