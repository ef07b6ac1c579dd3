//! A `when` that is the only thing meant to stop a repeat. It is not looked at once the step runs.

use rustc_hash::FxHashSet;

use super::analysis::{AgentRole, Assumptions};
use super::{Context, Finding, Unanimous};
use crate::expr::{Clause, Expr, Op, Writers};
use crate::ids::GoalId;
use crate::model::{Child, JobWay, Way};

/// A `max_runs` from here on stands for "no end".
const ENDLESS_RUNS: u32 = 10_000;

pub(super) fn check(context: &Context<'_>) -> Vec<Finding> {
    let mut votes = Unanimous::new();
    for role in &context.roles {
        let watched = goals_under_a_while(context, role);
        // Any other step stops once the plan has no more use for it.
        for goal in role.goal_ways().filter(|goal| !is_ended_by_jobs(context, goal.goal)) {
            for way in goal.does.iter().flat_map(|action| role.ways_of_action(*action)) {
                let is_endless =
                    goal.aim.abort_when.is_empty() && !watched.contains(&goal.goal) && never_stops(context, way);
                let own = Writers::new(&context.model.words, way.all_effects());
                let gates: Vec<_> =
                    way.aim.gates().chain(goal.aim.gates()).filter(|gate| can_change(&gate.expr)).collect();
                // One that the step itself wears down is surely meant so.
                let meant = gates.iter().find(|gate| own.may_help(&gate.expr.clone().negated())).or(gates.first());
                if let Some(gate) = meant {
                    votes.vote((gate.place, way.action), is_endless.then(|| finding(context, way, gate)));
                }
            }
        }
    }
    votes.findings()
}

/// Whether it is pursued only in roles that end with their job.
fn is_ended_by_jobs(context: &Context<'_>, goal: GoalId) -> bool {
    let ends_it = |job: &JobWay| {
        let can_stop = job.timeout.is_some() || !job.abort_when.is_empty();
        job.roles.iter().filter(|role| role.goal == goal).all(|role| can_stop || role.supports && job.can_complete())
    };
    context.model.is_for_jobs(goal) && context.model.job_ways.iter().all(ends_it)
}

fn can_change(condition: &Expr) -> bool {
    condition.any(&|part| !part.op.is_pure())
}

fn never_stops(context: &Context<'_>, way: &Way) -> bool {
    let (running, words) = (&way.running, &context.model.words);
    let own = Writers::new(words, way.all_effects());
    let can_run_out = |need: &Clause| {
        let changes_by_itself = |read: &Expr| match read.fact() {
            Some(fact) => context.model.changes_with_time[fact.index()],
            None => matches!(read.op, Op::Sensor(_) | Op::Since(_) | Op::DistanceBetween),
        };
        own.may_help(&need.expr.clone().negated()) || need.expr.any(&changes_by_itself)
    };
    running.max_runs.map_or(!running.repeat_while.is_empty(), |most| most >= ENDLESS_RUNS)
        && running.repeat_while.iter().all(|clause| Assumptions::new(words).implies(&clause.expr))
        && running.timeout.is_none()
        && running.fail_when.is_empty()
        && way.aim.abort_when.is_empty()
        && way.keeps().is_empty()
        && !way.requires.iter().any(can_run_out)
}

/// Those that the type's graph can cancel.
fn goals_under_a_while(context: &Context<'_>, role: &AgentRole<'_>) -> FxHashSet<GoalId> {
    let (mut goals, mut seen) = (FxHashSet::default(), FxHashSet::default());
    let mut rest = Vec::from_iter(role.def.graph.map(|root| (root, false)));
    while let Some((node, is_under)) = rest.pop() {
        let node = &context.model.graph[node];
        let is_under = is_under || !node.holds_while.is_empty();
        for child in &node.children {
            match *child {
                Child::Goal(goal) => goals.extend(is_under.then_some(goal)),
                Child::Node(node) => rest.extend(seen.insert((node, is_under)).then_some((node, is_under))),
            }
        }
    }
    goals
}

fn finding(context: &Context<'_>, way: &Way, gate: &Clause) -> Finding {
    let action = context.name_of(way.aim.subject);
    Finding {
        place: gate.place,
        message: format!("`{}` cannot stop `{action}`, which repeats without end", gate.text),
        help: format!(
            "`when` is judged only before the start; put the condition in the `repeat_while` of `{action}` too"
        ),
    }
}
