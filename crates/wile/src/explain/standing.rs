//! Where each goal stood in a decision: tried, passed over for a higher one, or off the graph.

use super::branches::closed_branches;
use super::brevity::brief;
use super::inquiry::Winner;
use super::jobs::KEEPS_ROLE;
use crate::WhyNot;
use crate::ids::{Binding, GoalId};
use crate::model::{Child, Model};
use crate::plan::{Choice, Holding, Planner, Request, Verdict};
use crate::world::{Precedence, Present};

#[derive(Clone)]
pub(super) enum Standing {
    Tried(Verdict),
    /// It holds for a goal that nothing of its own rules out.
    Outranked(String),
    Excluded(WhyNot, String),
}

/// Its words come from [`closed_branches`].
const SHUT_OUT: Standing = Standing::Excluded(WhyNot::Graph, String::new());

/// For each goal that the decision was about.
pub(super) fn standings(
    present: &Present<'_>,
    planner: &Planner,
    request: Request,
    winner: Option<&Winner>,
) -> Vec<(GoalId, Standing)> {
    let (model, ty) = (present.model, present.blackboard.ty.index());
    let in_graph = model.types[ty].graph.map(|root| walk_graph(present, planner, request, root));
    let name = |goal: GoalId| model.names.goals.name(goal.index());
    let priority = |goal: GoalId| rank_in_words(present, request.holding, goal);
    let is_below_role = |goal: GoalId| {
        let Some(own) = request.role_goal().filter(|own| *own != goal) else { return false };
        let rank = present.goal_ways(own).first().map_or(0, |way| present.eval(&way.priority, Binding::NONE));
        let is_equal = matches!(present.precedence(goal, Some((own, rank))), Some((Precedence::Equal, _)));
        winner.map_or(present.precedence(goal, None).is_some(), |winner| winner.goal == own && is_equal)
    };
    let standing = |goal: GoalId| match (planner.findings.verdicts[goal.index()], request.only, &in_graph, winner) {
        _ if present.goal_ways(goal).is_empty() => {
            let text = format!("the type `{}` does not have it", model.names.types.name(ty));
            (request.only == Some(goal)).then_some(Standing::Excluded(WhyNot::Disabled, text))
        }
        (Verdict::NotTried, Some(only), ..) => {
            request.forced_on.map(|_| Standing::Outranked(format!("the game has forced {}", name(only))))
        }
        (Verdict::NotTried, ..) if is_below_role(goal) => Some(Standing::Outranked(KEEPS_ROLE.into())),
        (Verdict::NotTried, _, Some(standings), _) => Some(match &standings[goal.index()] {
            Standing::Excluded(..) => Standing::Excluded(WhyNot::Graph, closed_branches(present, goal)),
            standing => standing.clone(),
        }),
        (Verdict::NotTried, .., Some(winner)) => Some(Standing::Outranked(format!(
            "its priority is {} against {} for {}",
            priority(goal),
            priority(winner.goal),
            name(winner.goal)
        ))),
        (verdict, ..) => Some(Standing::Tried(verdict)),
    };
    model.names.goals.ids().filter_map(|goal| Some((goal, standing(goal)?))).collect()
}

pub(super) fn rank_in_words(present: &Present<'_>, holding: Option<Holding>, goal: GoalId) -> String {
    let Some(way) = present.goal_ways(goal).first() else { return String::new() };
    let now = present.eval(&way.priority, Binding::NONE);
    match holding.filter(|holding| holding.goal == goal).map(|holding| holding.rank(way, now)) {
        Some(rank) if let Some(commitment) = way.commitment => {
            format!("{} ({} plus a commitment of {})", brief(rank), brief(now), brief(commitment))
        }
        rank => brief(rank.unwrap_or(now)).to_string(),
    }
}

fn child_name(model: &Model, child: Child) -> &str {
    match child {
        Child::Node(node) => model.names.nodes.name(node),
        Child::Goal(goal) => model.names.goals.name(goal.index()),
    }
}

/// For each goal, what kept the graph from trying it. A route that is open says more than one that is shut.
fn walk_graph(present: &Present<'_>, planner: &Planner, request: Request, root: usize) -> Vec<Standing> {
    let model = present.model;
    let openness = |obstacle: &Option<Standing>| match obstacle {
        Some(Standing::Excluded(..)) => 0,
        Some(_) => 1,
        None => 2,
    };
    let yields = |child: Child| match child {
        Child::Node(node) => planner.findings.choice_at(node).is_some(),
        Child::Goal(goal) => {
            planner.findings.verdicts[goal.index()] == Verdict::Planned
                || request.holding.is_some_and(|holding| holding.goal == goal)
        }
    };
    let mut found: Vec<Option<Standing>> = vec![None; model.names.goals.len()];
    let mut seen = vec![[false; 3]; model.graph.len()];
    let mut rest = vec![(Child::Node(root), None)];
    while let Some((child, mut obstacle)) = rest.pop() {
        match child {
            Child::Goal(goal)
                if found[goal.index()].is_none() || openness(&obstacle) > openness(&found[goal.index()]) =>
            {
                found[goal.index()] = obstacle.or(found[goal.index()].take());
            }
            Child::Node(index) if !std::mem::replace(&mut seen[index][openness(&obstacle)], true) => {
                let (node, name) = (&model.graph[index], child_name(model, child));
                if openness(&obstacle) > 0 && !present.all_hold(&node.holds_while, Binding::NONE) {
                    obstacle = Some(SHUT_OUT);
                }
                let first = rest.len();
                for &child in &node.children {
                    rest.push((child, obstacle.clone()));
                    if node.ranked && obstacle.is_none() && yields(child) {
                        obstacle =
                            Some(Standing::Outranked(format!("at {name}, {} comes first", child_name(model, child))));
                    }
                }
                rest[first..].reverse();
            }
            _ => {}
        }
    }
    found.into_iter().map(|standing| standing.unwrap_or(SHUT_OUT)).collect()
}

/// The nodes that passed the choice up, from the root down, and then its goal.
pub(super) fn graph_path(present: &Present<'_>, planner: &Planner, choice: &Choice, goal: GoalId) -> Vec<String> {
    let model = present.model;
    let is_on_path = |child: &Child| match *child {
        Child::Node(node) => planner.findings.choice_at(node).is_some_and(|theirs| theirs.is_same_as(choice)),
        Child::Goal(other) => other == goal,
    };
    let next = |child: &Child| {
        if let Child::Node(node) = *child { model.graph[node].children.iter().copied().find(is_on_path) } else { None }
    };
    let root = model.types[present.blackboard.ty.index()].graph.map(Child::Node);
    std::iter::successors(root, next).map(|child| child_name(model, child).into()).collect()
}
