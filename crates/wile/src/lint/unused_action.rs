//! An action that can be in no plan, as it leads to nothing that a goal needs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::analysis::{AgentRole, directions_given, directions_needed};
use super::{Context, Finding};
use crate::expr::Direction;
use crate::ids::{ActionId, FactId};
use crate::model::Way;
use crate::vocabulary::Vocabulary;

pub(super) fn check(context: &Context<'_>) -> Vec<Finding> {
    let mut used = FxHashSet::default();
    context.roles.iter().for_each(|role| add_used(&context.model.words, role, &mut used));
    let finding = |action: ActionId| {
        let way = context.roles.iter().find_map(|role| role.ways_of_action(action).first());
        let help = match way {
            None if context.document.section("actions")[action.index()].node.get("uses").is_some() => {
                "no type has it, or no kind has a `use` table"
            }
            None => "no type has it; add it to a type's `actions`",
            Some(way) if way.moves => "a move serves only a `within`, and nothing that a goal uses has one",
            Some(way) if way.planned_effects().next().is_none() => {
                "the planner sees only `effects` and `advertises`; give it some, or name it in a goal's `does`"
            }
            Some(_) => "no goal of its types needs its effects; add one that `wants` them, or that `does` this",
        };
        let message = format!("no goal can use the action `{}`", context.name_of(action.into()));
        Finding { place: context.place_of(action.into()), message, help: help.into() }
    };
    context.model.names.actions.ids::<ActionId>().filter(|action| !used.contains(action)).map(finding).collect()
}

/// Works back from all of a type's goals at once. The game can force one that the graph does not lead to.
fn add_used(words: &Vocabulary, role: &AgentRole<'_>, used: &mut FxHashSet<ActionId>) {
    let mut givers = FxHashMap::<(FactId, Direction), Vec<&Way>>::default();
    let (mut moves, steps): (Vec<&Way>, Vec<&Way>) = role.ways().partition(|way| way.moves);
    for way in steps {
        for effect in way.planned_effects() {
            for direction in directions_given(words, effect) {
                givers.entry((effect.fact, *direction)).or_default().push(way);
            }
        }
    }
    let (mut needed, mut rest) = (Vec::new(), Vec::<&Way>::new());
    for goal in role.goal_ways() {
        for want in &goal.wants {
            directions_needed(words, &want.expr, &mut |fact, direction| needed.push((fact, direction)));
        }
        rest.extend(goal.does.iter().flat_map(|action| role.ways_of_action(*action)));
        if goal.aim.has_range() {
            rest.append(&mut moves);
        }
    }
    let mut seen = FxHashSet::default();
    loop {
        rest.extend(needed.drain(..).filter_map(|need| givers.remove(&need)).flatten());
        let Some(way) = rest.pop() else { return };
        if !seen.insert(std::ptr::from_ref(way)) {
            continue;
        }
        used.insert(way.action);
        if way.aim.has_range() {
            rest.append(&mut moves);
        }
        for need in &way.requires {
            directions_needed(words, &need.expr, &mut |fact, direction| needed.push((fact, direction)));
        }
        let operands = way.planned_effects().flat_map(|effect| effect.operand().into_iter().chain(&effect.place.args));
        for expr in operands.chain([&way.cost]) {
            expr.walk(&mut |read| {
                needed
                    .extend(read.fact().into_iter().flat_map(|fact| [(fact, Direction::Up), (fact, Direction::Down)]));
            });
        }
    }
}
