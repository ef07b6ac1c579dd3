//! A `requires`, or one of a goal's `wants`, that starts false and that nothing can make true.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use wile_source::Span;

use super::analysis::{AgentRole, GoalProgress, Outlook, Trust, directions_given, directions_needed};
use super::{Context, Finding, Unanimous};
use crate::expr::Clause;
use crate::ids::Subject;

pub(super) fn check(context: &Context<'_>) -> Vec<Finding> {
    let (mut for_all, mut for_listers) = (Unanimous::new(), Unanimous::new());
    for role in &context.roles {
        let outlook = context.sources.outlook(context.model, role);
        let unhindered = GoalProgress::unhindered(context, role);
        let blocking = blocking_needs(context, role, &outlook);
        // A goal that nothing serves at all has a lint of its own.
        let goals =
            role.pursued.iter().flat_map(|goal| role.ways_of_goal(*goal)).filter(|goal| unhindered.serves(goal));
        let needs = role.ways().map(|way| (way.aim.subject, &way.requires));
        for (subject, needs) in needs.chain(goals.map(|goal| (goal.aim.subject, &goal.wants))) {
            for need in needs {
                let trust = if blocking.contains(&need.place) { Trust::StaysAsItStarts } else { Trust::GameSetsIt };
                let is_unmet = need.expr.as_constant().is_none() && !outlook.may_hold(&need.expr, trust);
                for_all.vote(need.place, is_unmet.then(|| finding(context, subject, need, None)));
                if role.listed.contains_key(&subject) && !role.is_base {
                    let fault = is_unmet.then(|| finding(context, subject, need, role.name));
                    for_listers.vote((need.place, role.index), fault);
                }
            }
        }
    }
    for_all.findings().into_iter().chain(for_listers.findings()).collect()
}

/// The needs that stand between a goal and its every plan, unless the game steps in.
fn blocking_needs<'a>(context: &Context<'a>, role: &AgentRole<'a>, outlook: &Outlook<'_>) -> BTreeSet<Span> {
    let (words, progress) = (&context.model.words, GoalProgress::new(context, role, false));
    let (mut givers, mut by_action) = (FxHashMap::<_, Vec<usize>>::default(), FxHashMap::<_, Vec<usize>>::default());
    for (index, (way, _)) in progress.stuck.iter().enumerate() {
        by_action.entry(way.action).or_default().push(index);
        for effect in way.planned_effects() {
            for direction in directions_given(words, effect) {
                givers.entry((effect.fact, *direction)).or_default().push(index);
            }
        }
    }
    let running = progress.running.iter().copied();
    let so_far = context.sources.outlook_with(context.model, role, running);
    let is_open = |want: &&Clause| !so_far.may_hold(&want.expr, Trust::StaysAsItStarts);

    let (mut needs, mut ways) = (Vec::<&Clause>::new(), Vec::new());
    for goal in role.pursued.iter().map(|goal| role.ways_of_goal(*goal)) {
        if goal.iter().any(|way| progress.serves(way) && !way.wants.iter().any(|want| is_open(&want))) {
            continue;
        }
        for way in goal {
            let is_served = progress.serves(way);
            needs.extend(way.wants.iter().filter(|want| !is_served || is_open(want)));
            ways.extend(way.does.iter().filter(|_| !is_served).filter_map(|action| by_action.remove(action)).flatten());
        }
    }
    let (mut blocking, mut is_seen) = (BTreeSet::new(), vec![false; progress.stuck.len()]);
    loop {
        for way in ways.drain(..).filter(|way| !std::mem::replace(&mut is_seen[*way], true)) {
            needs.extend(&progress.stuck[way].1);
        }
        let Some(need) = needs.pop() else { return blocking };
        if !outlook.may_hold(&need.expr, Trust::StaysAsItStarts) {
            blocking.insert(need.place);
        }
        directions_needed(words, &need.expr, &mut |fact, direction| {
            ways.extend(givers.remove(&(fact, direction)).into_iter().flatten());
        });
    }
}

fn finding(context: &Context<'_>, subject: Subject, need: &Clause, ty: Option<&str>) -> Finding {
    let verb = if matches!(subject, Subject::Goal(_)) { "wants" } else { "requires" };
    let whose = ty.map(|ty| format!(" for the type `{ty}`")).unwrap_or_default();
    let is_written = need.expr.any(&|read| read.fact().is_some_and(|fact| context.sources.is_written[fact.index()]));
    let cause = match is_written {
        true => "it starts false, and no change that applies can make it true",
        false => "it starts false, nothing changes it, and so a goal can have no plan",
    };
    Finding {
        place: need.place,
        message: format!("nothing provides `{}`{whose}, which `{}` {verb}", need.text, context.name_of(subject)),
        help: format!("{cause}; add an action with that effect or, if the game sees to it, test it in `when` too"),
    }
}
