//! Whether a role's goal would take over from what an agent is doing, by priority or by the graph.

use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

use super::Present;
use crate::expr::Clause;
use crate::ids::{Binding, GoalId, NONE};
use crate::model::{Child, GoalWay, JobRole, JobWay};
use crate::number;

/// How a role's goal ranks against what an agent is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Precedence {
    Equal,
    Higher,
}

/// Where the graph comes to two goals, below some node.
#[derive(Clone, Copy, Default)]
struct Meeting {
    /// How far through the order of preference the first is, from 0 up to 1.
    position: Option<f64>,
    has_other: bool,
}

impl Present<'_> {
    /// How `goal` ranks against `other`, which has this priority, and a rank by which to order it among goals.
    ///
    /// `None` if it ranks lower, or the graph does not lead to it.
    pub fn precedence(&self, goal: GoalId, other: Option<(GoalId, i64)>) -> Option<(Precedence, i64)> {
        let way = self.goal_ways(goal).first()?;
        let Some(root) = self.model.types[self.blackboard.ty.index()].graph else {
            let priority = self.eval(&way.priority, Binding::NONE);
            return match other.map_or(std::cmp::Ordering::Greater, |(_, theirs)| priority.cmp(&theirs)) {
                std::cmp::Ordering::Greater => Some((Precedence::Higher, priority)),
                std::cmp::Ordering::Equal => Some((Precedence::Equal, priority)),
                std::cmp::Ordering::Less => None,
            };
        };
        let mut met = smallvec![None; self.model.graph.len()];
        let Meeting { position, has_other } = self.meet(Child::Node(root), (goal, other.map(|it| it.0)), &mut met);
        Some((if has_other { Precedence::Equal } else { Precedence::Higher }, -number::from_f64(position? * 1e6)))
    }

    fn meet(
        &self,
        child: Child,
        goals: (GoalId, Option<GoalId>),
        met: &mut SmallVec<[Option<Meeting>; 16]>,
    ) -> Meeting {
        let index = match child {
            Child::Goal(it) => {
                return Meeting { position: (it == goals.0).then_some(0.0), has_other: Some(it) == goals.1 };
            }
            Child::Node(index) if let Some(known) = met[index] => return known,
            Child::Node(index) => index,
        };
        let (node, mut found) = (&self.model.graph[index], Meeting::default());
        let children = if self.all_hold(&node.holds_while, Binding::NONE) { &node.children[..] } else { &[] };
        for (place, child) in children.iter().enumerate() {
            let Meeting { position, has_other } = self.meet(*child, goals, met);
            if !node.ranked {
                found.position = position.into_iter().chain(found.position).reduce(f64::min);
                found.has_other |= has_other;
            } else if position.is_some() || has_other {
                found = Meeting { position: position.map(|it| (place as f64 + it) / children.len() as f64), has_other };
                break;
            }
        }
        *met[index].insert(found)
    }

    /// Whether the agent could take the role in some team, going by its own state.
    pub fn suits(&self, role: &JobRole) -> bool {
        let may_hold = |clause: &Clause| clause.expr.reads_team() || clause.expr.holds(&self.on(Binding::NONE));
        let is_open = |way: &GoalWay| self.restraint(&way.aim).is_none() && way.aim.when.iter().all(may_hold);
        self.goal_ways(role.goal).iter().any(is_open) && self.all_hold(&role.when, Binding::NONE)
    }

    /// What the role gives its goal as a target, which is `NONE` if that picks its own. `None` if there is nothing to give.
    pub fn target_of_role(&self, job: &JobWay, role: &JobRole, job_target: i64) -> Option<i64> {
        match &role.target {
            Some(expr) => Some(self.eval(expr, Binding::to(job_target))).filter(|target| *target != NONE),
            None => Some(if self.model.gives_target(job, role, self.blackboard.ty) { job_target } else { NONE }),
        }
    }

    /// The index of a way of the goal that has what it wants already, with no target to pick.
    pub fn way_satisfied_on(&self, goal: GoalId, target: i64) -> Option<usize> {
        let target = Binding::to(target);
        self.goal_ways(goal).iter().position(|way| {
            way.does.is_empty()
                && way.aim.further.is_empty()
                && self.is_still_aimed_at(&way.aim, target)
                && self.has_what_it_wants(way, target)
        })
    }
}
