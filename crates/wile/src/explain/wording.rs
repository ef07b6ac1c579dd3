//! Puts reasons into words.

use crate::WhyNot;
use crate::expr::{Clause, Expr, Op, Term};
use crate::geometry::distance;
use crate::ids::Binding;
use crate::model::{Aim, Targets, Way};
use crate::number;
use crate::vocabulary::Type;
use crate::world::{Barrier, Present, Reach};

/// A condition, whether it holds now, and the values that make it so: `fear > 70 is false: fear is 12`.
pub(crate) fn verdict_on(present: &Present<'_>, clause: &Clause, target: Binding) -> String {
    let verdict = format!("{} is {}", clause.text, present.eval(&clause.expr, target) != 0);
    let values = values_in(present, clause, target);
    match &clause.terms[..] {
        [] => verdict,
        [only] if clause.expr == only.expr => verdict,
        [only] if clause.expr.op == Op::Not && clause.expr.args[0] == only.expr => values,
        _ => format!("{verdict}: {values}"),
    }
}

/// Like [`verdict_on`]. What is read of an object that is not there is only a stand-in, so the absence is told instead.
pub(super) fn gate(present: &Present<'_>, clause: &Clause, target: Binding) -> String {
    let absent = |read: &Expr| {
        let objects = read.args.iter().filter(|_| matches!(read.op, Op::Field(_) | Op::DistanceBetween | Op::Position));
        let mut none = objects.filter(|object| present.eval(object, target) == 0);
        none.find_map(|object| if object.op == Op::Living { &object.args[0] } else { object }.fact())
    };
    let facts: Option<Vec<_>> = clause.terms.iter().map(|term| absent(&term.expr)).collect();
    match facts.as_deref() {
        Some([fact, ..]) => {
            let holds = present.eval(&clause.expr, target) != 0;
            format!("{} is {holds}, as {} is none", clause.text, present.model.words.short_name(*fact))
        }
        _ => verdict_on(present, clause, target),
    }
}

/// Leaves out the causes that only follow from an absence that has been told already.
pub(super) fn without_echoes(causes: Vec<String>) -> Vec<String> {
    let mut kept: Vec<String> = Vec::new();
    for cause in causes {
        let absence = cause.rsplit(", as ").next().filter(|end| end.ends_with(" is none"));
        let tells = |earlier: &String, absence: &str| format!(" {earlier}").contains(&format!(" {absence}"));
        if !absence.is_some_and(|absence| kept.iter().any(|earlier| tells(earlier, absence))) {
            kept.push(cause);
        }
    }
    kept
}

/// For a cause in a row of another kind, where a condition that is true would not be seen to stand in the way.
pub(super) fn among_others((kind, text): (WhyNot, String)) -> String {
    if kind == WhyNot::AbortWhen { format!("its `abort_when` holds: {text}") } else { text }
}

/// `crack`, or `crack:blast` for an option.
pub(super) fn way_name(present: &Present<'_>, way: &Way) -> String {
    let names = &present.model.names;
    let action = names.actions.name(way.action.index());
    way.aim.option.map_or(action.into(), |option| format!("{action}:{}", names.options.name(option.index())))
}

/// A need and whose it is: the goal's, an action's, or an option's if the other options do without it.
pub(super) fn need(present: &Present<'_>, clause: &Clause, asker: Option<&Way>) -> String {
    let Some(way) = asker else { return format!("`{}`, which the goal wants", clause.text) };
    let model = present.model;
    let ways = &model.ways[model.ways_of(present.blackboard.ty, way.action)];
    let name = match ways.iter().all(|way| way.requires.iter().any(|other| other.text == clause.text)) {
        true => model.names.actions.name(way.action.index()).into(),
        false => way_name(present, way),
    };
    format!("`{}`, which `{name}` needs", clause.text)
}

pub(super) const NO_ORDER: &str = "no order of steps gives all that it needs";

pub(crate) fn values_in(present: &Present<'_>, clause: &Clause, target: Binding) -> String {
    let values = clause.terms.iter().map(|term| term_is(present, clause, term, present.eval(&term.expr, target)));
    values.collect::<Vec<_>>().join(", ")
}

/// What follows a need: the `values` of its terms, and whose facts those are.
pub(super) fn behind_need(
    present: &Present<'_>,
    clause: &Clause,
    values: &[i64],
    target: Binding,
    names_target: bool,
) -> String {
    let is_bare = matches!(&clause.terms[..], [only] if only.expr == clause.expr);
    let values = clause.terms.iter().zip(values).map(|(term, value)| term_is(present, clause, term, *value));
    let mut parts: Vec<_> = values.filter(|_| !is_bare).collect();
    for term in clause.terms.iter().filter(|term| matches!(term.expr.op, Op::Field(_))) {
        let (owner, name) = (&term.expr.args[0], term.text.rsplit_once('.').map_or("", |(owner, _)| owner.trim()));
        let whose = format!("{name} is {}", label(present, present.eval(owner, target)));
        let is_plain = owner.op == Op::Me || owner.op == Op::Target && !names_target;
        parts.extend((!is_plain && !parts.contains(&whose)).then_some(whose));
    }
    if parts.is_empty() { String::new() } else { format!(": {}", parts.join(", ")) }
}

fn term_is(present: &Present<'_>, clause: &Clause, term: &Term, value: i64) -> String {
    match (term.expr.op, value) {
        (Op::Since(_), number::VERY_LARGE) => format!("{} is never", term.text),
        (_, value) if matches!(term.ty, Type::Object(_)) => format!("{} is {}", term.text, label(present, value)),
        (Op::Distance | Op::DistanceBetween, value) if brief(value) != 0.0 && !is_close_call(clause, value) => {
            format!("{} is {}", term.text, brief(value))
        }
        (_, value) => format!("{} is {}", term.text, present.show(value, &term.ty)),
    }
}

/// Rounded to two decimals, which is as fine as people read a score or a time.
pub(super) fn brief(value: i64) -> f64 {
    rounded(number::to_f64(value))
}

pub(super) fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

/// Whether rounding `value` could make it look as if it were on the other side of a limit.
fn is_close_call(clause: &Clause, value: i64) -> bool {
    clause.terms.len() > 1
        || clause.expr.any(&|part| part.as_constant().is_some_and(|limit| limit.abs_diff(value) < 10_000))
}

fn label(present: &Present<'_>, object: i64) -> String {
    present.world.label(object).unwrap_or_else(|| "none".into())
}

pub(super) fn gave_up() -> (WhyNot, String) {
    (WhyNot::GaveUp, "the search reached its work limit".into())
}

/// For an agent that has no way to move.
pub(super) fn too_far(present: &Present<'_>, reach: &Reach) -> String {
    let (far, within) = (rounded(distance(present.at, reach.at)), rounded(reach.within));
    match () {
        () if reach.is_too_near(present.at) => {
            format!("too near: distance is {far}, beyond {}, and the agent cannot move", rounded(reach.beyond))
        }
        () if reach.is_met(present.at, false) => format!("too far by path: within {within}, and the agent cannot move"),
        () => format!("too far: distance is {far}, within {within}, and the agent cannot move"),
    }
}

/// When something that failed gets another try, with so many microseconds of its wait left.
pub(super) fn retry(left: i64) -> String {
    match left {
        0 => "what has not been tried comes first".into(),
        _ => format!("may be tried again in {} s", brief(left)),
    }
}

pub(super) fn barrier(present: &Present<'_>, barrier: Barrier<'_>, target: Binding) -> (WhyNot, String) {
    match barrier {
        Barrier::Disabled => (WhyNot::Disabled, "it is turned off".into()),
        Barrier::Cooldown(left) => (WhyNot::Cooldown, format!("its cooldown has {} s left", brief(left))),
        Barrier::FailedLately(left) => (WhyNot::FailedLately, format!("it failed, and {}", retry(left))),
        Barrier::When(clause) => (WhyNot::When, gate(present, clause, target)),
        Barrier::AbortWhen(clause) => (WhyNot::AbortWhen, gate(present, clause, target)),
        Barrier::Satisfied => (WhyNot::Satisfied, "it already has what it wants".into()),
        Barrier::NoPath => (WhyNot::NoPath, format!("there is no path to {}", label(present, target.object))),
        Barrier::NoPathAway => {
            (WhyNot::NoPath, format!("there is no way to get clear of {}", label(present, target.object)))
        }
        Barrier::Claimed => {
            let holders =
                crate::ObjectId::from_raw(target.object).into_iter().flat_map(|object| present.world.claimants(object));
            let names: Vec<_> =
                holders.take(5).map(|agent| label(present, crate::ObjectId::from(agent).to_raw())).collect();
            let by = if names.is_empty() {
                "kept for an agent that has waited longer".into()
            } else {
                format!("claimed by {}", names.join(", "))
            };
            (WhyNot::Claimed, format!("{} is {by}", label(present, target.object)))
        }
    }
}

/// Why `aim` has no object to act on.
pub(super) fn no_target(present: &Present<'_>, aim: &Aim) -> String {
    let words = &present.model.words;
    let what = match aim.targets {
        Targets::Given(index) => match &*present.model.target_exprs[index as usize].text {
            text if present.given(index) != 0 => text,
            text if present.awaits_answer(index) => return format!("the game has yet to answer {text}"),
            text => return format!("{text} is none"),
        },
        Targets::Kind(kind) => words.kind_names.name(kind.index()),
        Targets::None => "target",
    };
    let mut has_any = false;
    present.for_each_target(aim, |_, _| has_any = true);
    if has_any && aim.search_radius.is_some() {
        format!("there is no {what} within {}", rounded(present.search_radius(aim)))
    } else if matches!(aim.targets, Targets::Kind(kind) if present.body(present.me()).is_some_and(|me| me.kind == Some(kind)))
    {
        format!("there is no other {what}")
    } else {
        format!("there is no {what}")
    }
}
