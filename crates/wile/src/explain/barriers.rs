//! All that closes an action or goal, where a decision stops at the first.

use super::brevity::{brief, label, rounded};
use super::wording;
use crate::expr::Expr;
use crate::geometry::distance;
use crate::ids::{Binding, NONE};
use crate::model::Aim;
use crate::world::{Barrier, Present, Waiver};
use crate::{Subject, WhyNot};

/// A kind of reason, and its words.
pub(super) type Cause = (WhyNot, String);

/// One row for several causes. It is of the first one's kind.
pub(super) fn joined(causes: impl IntoIterator<Item = Cause>) -> Option<Cause> {
    let (mut kind, mut texts) = (None, Vec::new());
    for (why_not, text) in causes {
        let is_of_its_kind = *kind.get_or_insert(why_not) == why_not;
        let text = if is_of_its_kind { text } else { wording::among_others((why_not, text)) };
        texts.extend((!texts.contains(&text)).then_some(text));
    }
    Some((kind?, wording::without_echoes(texts).join("; ")))
}

/// Those that hold whatever the target.
pub(super) fn of_aim(present: &Present<'_>, aim: &Aim, waiver: Waiver) -> Vec<Cause> {
    let disabled = (!present.world.is_enabled(present.blackboard, aim)).then_some(Barrier::Disabled);
    let restraints = disabled.into_iter().chain(present.cooldown_left(aim.subject).map(Barrier::Cooldown));
    let gates = aim.when[if matches!(waiver, Waiver::None | Waiver::Offered(_)) { 0 } else { aim.own_when }..].iter();
    let gates = gates.filter(|gate| !gate.expr.holds(&present.on(Binding::NONE))).map(Barrier::When);
    let barriers = restraints.filter(|_| !matches!(waiver, Waiver::Forced(_))).chain(gates);
    barriers.map(|barrier| wording::barrier(present, barrier, Binding::NONE)).collect()
}

/// One for its target and for each further target that is too far to be a candidate.
pub(super) fn beyond_radius(present: &Present<'_>, aim: &Aim, target: Binding) -> Vec<Cause> {
    let too_far = |object: i64, radius: f64, subject: &dyn Fn() -> String| {
        present.world.locate(object).filter(|at| distance(present.at, *at) > radius)?;
        let (far, radius) = (brief(present.distance_from(present.at, object)), rounded(radius));
        Some((WhyNot::NoTarget, format!("{}too far: distance is {far}, search_radius {radius}", subject())))
    };
    let further = aim.further.iter().zip(present.world.further(target)).filter_map(|(further, object)| {
        too_far(object, present.radius_of(further), &|| format!("{} is ", label(present, object)))
    });
    too_far(target.object, present.search_radius(aim), &String::new).into_iter().chain(further).collect()
}

/// Those of one candidate, apart from `nearest`. If it lacks its further targets, those that hold whichever they are.
pub(super) fn of_target(present: &Present<'_>, aim: &Aim, target: Binding, skips_when: bool) -> Vec<Cause> {
    let (frame, too_far, is_partial) =
        (present.on(target), beyond_radius(present, aim, target), aim.is_partial(target));
    let is_known = |expr: &Expr| !is_partial || expr.further_needed() == 0;
    let mut range = aim.within.iter().chain(&aim.beyond).chain(aim.arrived_when.iter().map(|clause| &clause.expr));
    let has_known_range = range.all(is_known);
    let gates = aim.when_for(target).iter().filter(|gate| !skips_when && !gate.expr.holds(&frame)).map(Barrier::When);
    let failed =
        if let Subject::Action(action) = aim.subject { present.back_off_left(action, target.object) } else { None };
    let aborts = aim.abort_when.iter().filter(|abort| is_known(&abort.expr) && abort.expr.holds(&frame));
    let claimed = present.world.objects_in(target).filter(|object| !present.is_available(*object));
    // A radius is there to spare the game such questions.
    let no_path = (too_far.is_empty() && has_known_range && !present.has_path(aim, target)).then(|| {
        let is_too_near = present.reach(aim, target).is_some_and(|reach| reach.is_too_near(present.at));
        (if is_too_near { Barrier::NoPathAway } else { Barrier::NoPath }, target)
    });
    let barriers = (gates.chain(failed.map(Barrier::FailedLately)).chain(aborts.map(Barrier::AbortWhen)))
        .map(|barrier| (barrier, target))
        .chain(claimed.map(|object| (Barrier::Claimed, Binding::to(object))))
        .chain(no_path);
    let failed_approach = present.failed_approach(aim, target).filter(|_| has_known_range).map(|(left, action)| {
        let name = present.model.names.actions.name(action.index());
        (WhyNot::FailedLately, format!("`{name}` failed to get there, and {}", wording::retry(left)))
    });
    let barriers: Vec<_> = barriers.map(|(barrier, on)| wording::barrier(present, barrier, on)).collect();
    too_far.into_iter().chain(barriers).chain(failed_approach).collect()
}

/// For a candidate that seems open, and yet is not among those `kept`.
pub(super) fn left_out(present: &Present<'_>, aim: &Aim, target: Binding, kept: &[Binding]) -> Option<Cause> {
    let (world, mut alike): (_, Vec<_>) =
        (present.world, kept.iter().filter(|it| it.object == target.object).collect());
    if alike.is_empty() && aim.nearest.is_some() || target.with == NONE {
        return not_nearest(present, aim, target);
    }
    for (index, (further, object)) in aim.further.iter().zip(world.further(target)).enumerate() {
        // To force a goal waives its `when`, but not that of its further targets.
        if let Some(gate) = present.first_false(aim.when_of_further(index), target) {
            return Some(wording::barrier(present, Barrier::When(gate), target));
        }
        alike.retain(|other| world.further(**other)[index] == object);
        if let Some(nearest) = further.nearest.filter(|_| alike.is_empty()) {
            let (name, far) = (label(present, object), brief(present.distance_from(present.at, object)));
            return Some((WhyNot::NoTarget, format!("{name} is not among the {nearest} nearest: distance is {far}")));
        }
    }
    None
}

/// For a target that is open, but beyond `nearest`.
pub(super) fn not_nearest(present: &Present<'_>, aim: &Aim, target: Binding) -> Option<Cause> {
    let far = brief(present.distance_from(present.at, target.object));
    Some((WhyNot::NoTarget, format!("it is not among the {} nearest: distance is {far}", aim.nearest?)))
}
