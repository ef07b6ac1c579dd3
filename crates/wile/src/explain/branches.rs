//! The false `while`s between the root of a graph and a goal.

use super::wording;
use crate::ids::{Binding, GoalId};
use crate::model::Child;
use crate::world::Present;

pub(super) const NEVER_LED_TO: &str = "the graph never leads to it";
/// A graph whose nodes are shared can have very many, so only the least closed are kept.
const MAX_BRANCHES: usize = 8;

/// All that is false on one way down to the goal.
type ClosedBranch = Vec<String>;

/// What closes every branch, and then the alternatives, of which one has to open.
pub(super) fn closed_branches(present: &Present<'_>, goal: GoalId) -> String {
    let model = present.model;
    let root = model.types[present.blackboard.ty.index()].graph;
    let all = root.map(|root| below(present, root, goal, &mut vec![None; model.graph.len()])).unwrap_or_default();
    let closed = all.into_iter().filter(|branch| !branch.is_empty());
    let mut branches = least_closed(closed.map(wording::without_echoes).collect());
    let Some(mut causes) = branches.first().cloned() else { return NEVER_LED_TO.into() };
    causes.retain(|cause| branches.iter().all(|branch| branch.contains(cause)));
    if branches.len() > 1 {
        branches.iter_mut().for_each(|branch| branch.retain(|cause| !causes.contains(cause)));
        let alternatives: Vec<_> = branches.iter().map(|branch| format!("({})", branch.join(", and "))).collect();
        causes.push(format!("one branch must open: {}", alternatives.join(" or ")));
    }
    causes.join("; ")
}

fn below(
    present: &Present<'_>,
    node: usize,
    goal: GoalId,
    known: &mut [Option<Vec<ClosedBranch>>],
) -> Vec<ClosedBranch> {
    if let Some(branches) = &known[node] {
        return branches.clone();
    }
    let (model, mut branches) = (present.model, Vec::new());
    for child in &model.graph[node].children {
        match *child {
            Child::Goal(other) => branches.extend((other == goal).then(Vec::new)),
            Child::Node(lower) => branches.extend(below(present, lower, goal, known)),
        }
    }
    let gates = model.graph[node].holds_while.iter().filter(|_| !branches.is_empty());
    let own: ClosedBranch = gates
        .filter(|gate| !gate.expr.holds(&present.on(Binding::NONE)))
        .map(|gate| format!("at {}, {}", model.names.nodes.name(node), wording::gate(present, gate, Binding::NONE)))
        .collect();
    let branches = least_closed(branches.into_iter().map(|branch| [own.clone(), branch].concat()).collect());
    known[node].insert(branches).clone()
}

/// A closed branch is no alternative to one that asks for only a part of the same.
fn least_closed(mut branches: Vec<ClosedBranch>) -> Vec<ClosedBranch> {
    branches.sort_by_key(Vec::len);
    let mut kept: Vec<ClosedBranch> = Vec::new();
    for branch in branches {
        let is_part = |other: &ClosedBranch| !other.is_empty() && other.iter().all(|cause| branch.contains(cause));
        if kept.len() < MAX_BRANCHES && !kept.contains(&branch) && !kept.iter().any(is_part) {
            kept.push(branch);
        }
    }
    kept
}
