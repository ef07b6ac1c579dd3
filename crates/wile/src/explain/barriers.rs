//! All that closes an action or goal, where a decision stops at the first.

use super::wording::{self, brief};
use crate::geometry::distance;
use crate::ids::Binding;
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
    let gates = aim.when[if waiver == Waiver::None { 0 } else { aim.own_when }..].iter();
    let gates = gates.filter(|gate| !gate.expr.holds(&present.on(Binding::NONE))).map(Barrier::When);
    let barriers = restraints.filter(|_| !matches!(waiver, Waiver::Forced(_))).chain(gates);
    barriers.map(|barrier| wording::barrier(present, barrier, Binding::NONE)).collect()
}

/// Those of one candidate, apart from `nearest`.
pub(super) fn of_target(present: &Present<'_>, aim: &Aim, target: Binding, skips_when: bool) -> Vec<Cause> {
    let (frame, radius) = (present.on(target), present.search_radius(aim));
    let too_far = present.world.locate(target.object).filter(|at| distance(present.at, *at) > radius).map(|_| {
        let far = brief(present.distance_from(present.at, target.object));
        (WhyNot::NoTarget, format!("too far: distance is {far}, search_radius {}", wording::rounded(radius)))
    });
    let gates = aim.when_target.iter().filter(|gate| !skips_when && !gate.expr.holds(&frame)).map(Barrier::When);
    let failed =
        if let Subject::Action(action) = aim.subject { present.back_off_left(action, target.object) } else { None };
    let barriers = gates
        .chain(failed.map(Barrier::FailedLately))
        .chain(aim.abort_when.iter().filter(|abort| abort.expr.holds(&frame)).map(Barrier::AbortWhen))
        .chain((!present.is_available(target.object)).then_some(Barrier::Claimed))
        // A radius is there to spare the game such questions.
        .chain((too_far.is_none() && !present.has_path(aim, target)).then(|| {
            let is_too_near = present.reach(aim, target).is_some_and(|reach| reach.is_too_near(present.at));
            if is_too_near { Barrier::NoPathAway } else { Barrier::NoPath }
        }));
    let failed_approach = present.failed_approach(aim, target).map(|(left, action)| {
        let name = present.model.names.actions.name(action.index());
        (WhyNot::FailedLately, format!("`{name}` failed to get there, and {}", wording::retry(left)))
    });
    let barriers: Vec<_> = barriers.map(|barrier| wording::barrier(present, barrier, target)).collect();
    too_far.into_iter().chain(barriers).chain(failed_approach).collect()
}

/// For a candidate that is open, but beyond `nearest`.
pub(super) fn not_nearest(present: &Present<'_>, aim: &Aim, target: Binding) -> Option<Cause> {
    let far = brief(present.distance_from(present.at, target.object));
    Some((WhyNot::NoTarget, format!("it is not among the {} nearest: distance is {far}", aim.nearest?)))
}
