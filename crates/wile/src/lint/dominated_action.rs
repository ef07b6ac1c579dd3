//! An action or option that another can always replace for less.

use rustc_hash::FxHashMap;

use super::analysis::{AgentRole, Assumptions};
use super::{Context, Finding, Unanimous};
use crate::expr::{Change, Clause, Expr, FactEffect, Interval, Op, declared_bounds};
use crate::ids::ActionId;
use crate::model::{DEFAULT_RETRY_AFTER, Way};
use crate::number::{self, ONE};

/// Each way is compared with only so many of its cheapest peers, which keeps this linear.
const MAX_RIVALS: usize = 16;
/// No step is cheaper, so costs up to this tie.
const LEAST_COST: i64 = ONE / 1000;

pub(super) fn check(context: &Context<'_>) -> Vec<Finding> {
    let (mut actions, mut options) = (Unanimous::new(), Unanimous::new());
    for role in &context.roles {
        let finishes = goals_finished(role);
        for peers in peer_groups(role) {
            let mut rivals: Vec<&Way> = peers.iter().copied().filter(|way| is_dependable(context, way)).collect();
            rivals.sort_by_cached_key(|way| bounds(context, &way.cost).low);
            rivals.truncate(MAX_RIVALS);
            for way in peers {
                let goals = |way: &Way| finishes.get(&way.action).map_or(&[][..], Vec::as_slice);
                // An action that is good for nothing has a lint of its own.
                let is_idle = !way.moves && way.planned_effects().next().is_none() && goals(way).is_empty();
                let winner = rivals.iter().find(|rival| {
                    !is_idle
                        && is_cheaper(context, rival, way)
                        && is_as_available(context, rival, way)
                        && goals(way).iter().all(|goal| goals(rival).binary_search(goal).is_ok())
                });
                let fault = |place, loser: String| {
                    winner.map(|winner| Finding {
                        place,
                        message: format!("`{}` always beats `{loser}`", title(context, winner)),
                        help: "it has the same effects, needs no more and costs less, so this is chosen only once it \
                               fails or is turned off; change a cost, or give it a condition"
                            .into(),
                    })
                };
                let subject = way.aim.subject;
                actions.vote(subject, fault(context.place_of(subject), context.name_of(subject).into()));
                if let Some(place) = way.aim.option_place {
                    options.vote(place, fault(place, title(context, way)));
                }
            }
        }
    }
    // An action that loses as a whole stands for its options.
    for way in context.model.ways.iter().filter(|way| matches!(actions.0.get(&way.aim.subject), Some(Some(_)))) {
        way.aim.option_place.into_iter().for_each(|place| options.vote(place, None));
    }
    actions.findings().into_iter().chain(options.findings()).collect()
}

fn title(context: &Context<'_>, way: &Way) -> String {
    let option = way.aim.option.map(|option| format!(":{}", context.model.names.options.name(option.index())));
    format!("{}{}", context.name_of(way.aim.subject), option.unwrap_or_default())
}

/// For each action, the goal ways that it can be the last step of, in order.
fn goals_finished(role: &AgentRole<'_>) -> FxHashMap<ActionId, Vec<usize>> {
    let mut finishes = FxHashMap::<_, Vec<_>>::default();
    for (index, goal) in role.goal_ways().enumerate() {
        goal.does.iter().for_each(|action| finishes.entry(*action).or_default().push(index));
    }
    finishes
}

/// Ways that leave the same planned state, from the same place.
fn peer_groups<'a>(role: &AgentRole<'a>) -> impl Iterator<Item = Vec<&'a Way>> {
    let mut groups = FxHashMap::<_, Vec<&Way>>::default();
    for way in role.ways() {
        let arrivals: Vec<&Expr> = way.aim.arrived_when.iter().map(|clause| &clause.expr).collect();
        let results = [changes(&way.effects), changes(&way.advertises)];
        let range = (&way.aim.within, &way.aim.beyond, way.aim.by_path);
        groups.entry((way.moves, way.aim.targets, range, arrivals, results)).or_default().push(way);
    }
    groups.into_values()
}

fn changes(effects: &[FactEffect]) -> Vec<(&Expr, &Change)> {
    let mut effects: Vec<&FactEffect> = effects.iter().collect();
    let reads_fact = |expr: &Expr| expr.any(&|read| read.fact().is_some());
    // Effects on different facts commute, unless one reads a fact.
    if !effects.iter().any(|effect| effect.operand().into_iter().chain(&effect.place.args).any(reads_fact)) {
        effects.sort_by_key(|effect| effect.fact);
    }
    effects.into_iter().map(|effect| (&effect.place, &effect.change)).collect()
}

/// False at any sign that it is sometimes out of play, when a dearer action is a fallback.
fn is_dependable(context: &Context<'_>, way: &Way) -> bool {
    let Way { aim, hooks, running, .. } = way;
    let may_fail = !running.fail_when.is_empty()
        || !way.keeps().is_empty()
        || running.timeout.is_some()
        || running.retry_after != DEFAULT_RETRY_AFTER
        || !hooks.on_failure.is_empty()
        || way.cost.any(&|part| matches!(part.op, Op::SuccessRate(_)))
        || context.scene.fallible.contains(&way.action.index());
    aim.enabled && !aim.has_any_nearest() && hooks.cooldown.is_none() && !may_fail
}

fn is_as_available(context: &Context<'_>, rival: &Way, way: &Way) -> bool {
    let words = &context.model.words;
    let follows = |assumed: &Assumptions<'_>, clause: &Clause| assumed.implies(&clause.expr);
    let gates = Assumptions::of(words, way.aim.gates().map(|clause| &clause.expr));
    let needs = Assumptions::of(words, way.requires.iter().map(|clause| &clause.expr));
    let is_among = |clause: &Clause, others: &[Clause]| others.iter().any(|other| other.expr == clause.expr);
    let (aim, own) = (&rival.aim, &way.aim);
    aim.gates().all(|gate| follows(&gates, gate) || is_among(gate, &own.when) || is_among(gate, &own.when_target))
        && rival.requires.iter().all(|need| follows(&needs, need) || is_among(need, &way.requires))
        && aim.abort_when.iter().all(|abort| is_among(abort, &own.abort_when))
        && (aim.search_radius.is_none() || aim.search_radius == own.search_radius)
        && (aim.further.is_empty() || aim.has_same_further(own))
        && (aim.further.iter().zip(&own.further))
            .all(|(theirs, ours)| theirs.search_radius.is_none() || theirs.search_radius == ours.search_radius)
}

fn bounds(context: &Context<'_>, expr: &Expr) -> Interval {
    expr.bounds(&|read| declared_bounds(&context.model.words, read))
}

fn is_cheaper(context: &Context<'_>, rival: &Way, way: &Way) -> bool {
    let least = bounds(context, &way.cost).low;
    if bounds(context, &rival.cost).high.max(LEAST_COST) < least {
        return true;
    }
    let (theirs, ours) = (LinearSum::of(&rival.cost), LinearSum::of(&way.cost));
    let is_no_steeper =
        theirs.factor == ours.factor || theirs.factor < ours.factor && bounds(context, ours.term).low >= 0;
    // A move always has some length.
    let is_quicker = way.moves && ours.term.op == Op::Distance && theirs.factor < ours.factor;
    theirs.term == ours.term
        && is_no_steeper
        && (theirs.offset < ours.offset && least > LEAST_COST || theirs.offset == ours.offset && is_quicker)
}

/// A cost as `factor * term + offset`.
struct LinearSum<'a> {
    term: &'a Expr,
    factor: i64,
    offset: i64,
}

impl LinearSum<'_> {
    fn of(cost: &Expr) -> LinearSum<'_> {
        let whole = LinearSum { term: cost, factor: ONE, offset: 0 };
        let [left, right] = &*cost.args else { return whole };
        let (rest, constant) = match (left.as_constant(), right.as_constant()) {
            (_, Some(constant)) => (LinearSum::of(left), constant),
            (Some(constant), _) if cost.op != Op::Divide => (LinearSum::of(right), constant),
            _ => return whole,
        };
        let scaled = |by: fn(i64, i64) -> i64| LinearSum {
            factor: by(rest.factor, constant),
            offset: by(rest.offset, constant),
            ..rest
        };
        match cost.op {
            Op::Add => LinearSum { offset: number::add(rest.offset, constant), ..rest },
            Op::Multiply => scaled(number::mul),
            Op::Divide => scaled(number::div),
            _ => whole,
        }
    }
}
