//! An amount that an action takes, with nothing to require that it is there.

use rustc_hash::{FxHashMap, FxHashSet};

use super::analysis::{directions_given, directions_needed};
use super::{Context, Finding, Unanimous};
use crate::expr::{Change, Clause, Comparison, Direction, Expr, FactEffect, Op};
use crate::ids::{ActionId, FactId};
use crate::model::Way;
use crate::number::LIMIT;
use crate::vocabulary::Home;

pub(super) fn check(context: &Context<'_>) -> Vec<Finding> {
    let (model, words) = (context.model, &context.model.words);
    // Lowering a thirst or an enemy's health is the point, and no payment.
    let mut wanted_lower = FxHashSet::<FactId>::default();
    for want in model.goal_ways.iter().flat_map(|goal| &goal.wants) {
        directions_needed(words, &want.expr, &mut |fact, to| {
            wanted_lower.extend((to == Direction::Down).then_some(fact))
        });
    }
    let mut purposes = FxHashMap::<ActionId, FxHashSet<FactId>>::default();
    for goal in &model.goal_ways {
        for action in &goal.does {
            let facts = purposes.entry(*action).or_default();
            let conditions = goal.aim.gates().chain(&goal.aim.abort_when);
            conditions.for_each(|clause| clause.expr.walk(&mut |read| facts.extend(read.fact())));
        }
    }
    let mut votes = Unanimous::new();
    for way in &model.ways {
        let tasks = way.running.tasks.iter().flat_map(|task| &task.effects);
        for effect in way.effects.iter().chain(&way.hooks.on_start).chain(&way.hooks.on_success).chain(tasks) {
            let def = words.fact(effect.fact);
            let is_goods = def.per_second == 0 && (def.shape.min >= 0 || def.shape.min == -LIMIT);
            let is_its_purpose = wanted_lower.contains(&effect.fact)
                || purposes.get(&way.action).is_some_and(|facts| facts.contains(&effect.fact));
            let is_taken = amount_taken(effect).is_some()
                || matches!(effect.change, Change::Add(_)) && directions_given(words, effect) == [Direction::Down];
            if is_goods && is_taken && !is_its_purpose {
                votes.vote(
                    (way.action, &*effect.text),
                    (!is_checked(context, way, effect)).then(|| finding(context, way, effect)),
                );
            }
        }
    }
    votes.findings()
}

/// Of `x -= 5` or `x = x - 5`.
fn amount_taken(effect: &FactEffect) -> Option<i64> {
    let taken = match &effect.change {
        Change::Add(amount) => -amount.as_constant()?,
        Change::Set(value) if value.op == Op::Subtract && value.args[0] == effect.place => {
            value.args[1].as_constant()?
        }
        _ => return None,
    };
    (taken > 0).then_some(taken)
}

fn is_checked(context: &Context<'_>, way: &Way, effect: &FactEffect) -> bool {
    let words = &context.model.words;
    // The amount may have been worked out by an earlier effect, as the least of what is there and what is wanted.
    let limits_amount = |amount: &Expr| {
        let is_from_it = |earlier: &FactEffect| earlier.operand().is_some_and(|operand| effect.is_read_by(operand));
        effect.is_read_by(amount) || way.all_effects().any(|earlier| is_from_it(earlier) && earlier.is_read_by(amount))
    };
    let asks_for_it = |clause: &Clause| {
        let mut is_floor = false;
        directions_needed(words, &clause.expr, &mut |fact, to| is_floor |= fact == effect.fact && to == Direction::Up);
        // `x >= 1` does not cover taking 5.
        let is_too_low = match &*clause.expr.args {
            [place, floor] if clause.expr.op == Op::Compare(Comparison::AtLeast) && *place == effect.place => {
                floor.as_constant().zip(amount_taken(effect)).is_some_and(|(floor, taken)| floor < taken)
            }
            _ => false,
        };
        is_floor && !is_too_low
    };
    // Only others can take it between the start of a step, when `when` is judged, and its end.
    let is_private = matches!(words.fact(effect.fact).home, Home::Agent | Home::Personal(_));
    let of_tasks = way.running.tasks.iter().flat_map(|task| &task.when);
    let mut stoppers =
        way.aim.abort_when.iter().chain(&way.running.fail_when).chain(&way.running.repeat_while).chain(of_tasks);
    effect.operand().is_some_and(limits_amount) && amount_taken(effect).is_none()
        || way.requires.iter().chain(way.aim.gates().filter(|_| is_private)).any(asks_for_it)
        || stoppers.any(|clause| effect.is_read_by(&clause.expr))
}

fn finding(context: &Context<'_>, way: &Way, effect: &FactEffect) -> Finding {
    let (fact, amount) =
        effect.text.rsplit_once("-=").or(effect.text.rsplit_once('-')).unwrap_or((&effect.text, "..."));
    let (fact, amount) = (fact.split(['+', '=']).next().unwrap_or(fact).trim(), amount.trim());
    Finding {
        place: effect.span,
        message: format!(
            "`{}` takes from `{fact}`, and nothing requires that it is there",
            context.name_of(way.aim.subject)
        ),
        help: format!(
            "add `{fact} >= {amount}` to its `requires`, or take only what is there: `min({amount}, {fact})`"
        ),
    }
}
