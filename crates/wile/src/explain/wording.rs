//! Puts reasons into words.

use super::FurtherLabels;
use super::brevity::{brief, label, rounded};
use super::readings::Readings;
use crate::WhyNot;
use crate::expr::{Clause, Expr, Op};
use crate::geometry::distance;
use crate::ids::{Binding, NONE};
use crate::model::{Aim, Targets, Way};

use crate::world::{Barrier, Present, Reach};

/// A condition, whether it holds now, and the values that make it so: `fear > 70 is false: fear is 12`.
pub(crate) fn verdict_on(present: &Present<'_>, clause: &Clause, target: Binding) -> String {
    let verdict = format!("{} is {}", clause.text, present.eval(&clause.expr, target) != 0);
    let values = Readings::now(present, target).of(clause, false).join(", ");
    match &clause.terms[..] {
        _ if values.is_empty() => verdict,
        [only] if clause.expr.op == Op::Not && clause.expr.args[0] == only.expr => values,
        _ => format!("{verdict}: {values}"),
    }
}

/// Like [`verdict_on`]. What is read of an object that is not there is only a stand-in, so the absence is told instead.
pub(super) fn gate(present: &Present<'_>, clause: &Clause, target: Binding) -> String {
    let absent = |read: &Expr| {
        let operands = if read.entry().is_some() { &read.args[0].args } else { &read.args };
        let needs_objects = matches!(read.op, Op::Field(_) | Op::Whole(_) | Op::DistanceBetween | Op::Position);
        let objects = operands.iter().filter(|_| needs_objects);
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

/// `craft(anvil, sword)`.
pub(super) fn step_name(present: &Present<'_>, way: &Way, target: Binding) -> String {
    let (name, on) = (way_name(present, way), present.world.label(target.object));
    let targets = FurtherLabels::of(present.world, &way.aim, target).after(on.as_deref());
    targets.map_or(name.clone(), |targets| format!("{name}({targets})"))
}

/// Whose need it is: the goal's, an action's, an option's if the other options do without it, or a recipe's.
pub(super) fn asking(present: &Present<'_>, clause: &Clause, asker: Option<&Way>, target: Binding) -> String {
    let Some(way) = asker else { return "the goal wants".into() };
    let model = present.model;
    let ways = &model.ways[model.ways_of(present.blackboard.ty, way.action)];
    let goes_by_data =
        |part: &Expr| matches!(part.op, Op::With(_)) || matches!(part.op, Op::Key(_)) && part.reads_target();
    let name = match ways.iter().all(|way| way.requires.iter().any(|other| other.text == clause.text)) {
        _ if clause.expr.any(&goes_by_data) => step_name(present, way, target),
        true => model.names.actions.name(way.action.index()).into(),
        false => way_name(present, way),
    };
    format!("`{name}` needs")
}

/// A need, and whose it is.
pub(super) fn need(present: &Present<'_>, clause: &Clause, asker: Option<&Way>, target: Binding) -> String {
    format!("`{}`, which {}", clause.text, asking(present, clause, asker, target))
}

pub(super) const NO_ORDER: &str = "no order of steps gives all that it needs";

pub(crate) fn values_in(present: &Present<'_>, clause: &Clause, target: Binding) -> String {
    Readings::now(present, target).of(clause, true).join(", ")
}

/// What follows a need: the values of its terms, and whose facts those are.
pub(super) fn behind_need(readings: Readings<'_, '_>, clause: &Clause, names_target: bool) -> String {
    let parts = [readings.of(clause, false), readings.referents(clause, names_target)].concat();
    if parts.is_empty() { String::new() } else { format!(": {}", parts.join(", ")) }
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

/// If there is nothing that one of its further targets could be.
pub(super) fn no_further(present: &Present<'_>, aim: &Aim) -> Option<String> {
    let is_me = |(object, _): &(crate::ObjectId, _)| present.me() != NONE && object.to_raw() == present.me();
    let further = aim.further.iter().find(|further| present.objects_of(further.kind).iter().all(is_me))?;
    let other = if present.objects_of(further.kind).is_empty() { "" } else { "other " };
    let (kinds, names) = (&present.model.words.kind_names, &present.model.names.further);
    Some(format!("there is no {other}{} for `{}`", kinds.name(further.kind.index()), names.name(further.name.index())))
}

/// Why `aim` has no object to act on.
pub(super) fn no_target(present: &Present<'_>, aim: &Aim) -> String {
    let (words, mut has_any) = (&present.model.words, false);
    present.for_each_target(aim, |_, _| has_any = true);
    if let Some(text) = no_further(present, aim).filter(|_| has_any) {
        return text;
    }
    let what = match aim.targets {
        Targets::Given(index) => match &*present.model.target_exprs[index as usize].text {
            text if present.given(index) != 0 => text,
            text if present.awaits_answer(index) => return format!("the game has yet to answer {text}"),
            text => return format!("{text} is none"),
        },
        Targets::Kind(kind) => words.kind_names.name(kind.index()),
        Targets::None => "target",
    };
    if has_any && aim.search_radius.is_some() {
        format!("there is no {what} within {}", rounded(present.search_radius(aim)))
    } else if matches!(aim.targets, Targets::Kind(kind) if present.body(present.me()).is_some_and(|me| me.kind == Some(kind)))
    {
        format!("there is no other {what}")
    } else {
        format!("there is no {what}")
    }
}
