//! An amount that an action takes, with nothing to require that it is there.

use super::analysis::{Purposes, amount_taken, asks_for_more, is_taken};
use super::{Context, Finding, Unanimous};
use crate::expr::{Clause, Comparison, Expr, FactEffect, Op};
use crate::model::Way;
use crate::number::LIMIT;
use crate::vocabulary::Home;

pub(super) fn check(context: &Context<'_>) -> Vec<Finding> {
    let (model, words) = (context.model, &context.model.words);
    let purposes = Purposes::new(model);
    let mut votes = Unanimous::new();
    for way in &model.ways {
        let tasks = way.running.tasks.iter().flat_map(|task| &task.effects);
        for effect in way.effects.iter().chain(&way.hooks.on_start).chain(&way.hooks.on_success).chain(tasks) {
            let def = words.fact(effect.fact);
            let is_goods = def.per_second == 0 && !def.shape.wraps && (def.shape.min >= 0 || def.shape.min == -LIMIT);
            if is_goods && is_taken(words, effect) && !purposes.has(way, effect.fact) {
                votes.vote(
                    (way.action, &*effect.text),
                    (!is_checked(context, way, effect)).then(|| finding(context, way, effect)),
                );
            }
        }
    }
    votes.findings()
}

fn is_checked(context: &Context<'_>, way: &Way, effect: &FactEffect) -> bool {
    let words = &context.model.words;
    // The amount may have been worked out by an earlier effect, as the least of what is there and what is wanted.
    let limits_amount = |amount: &Expr| {
        let is_from_it = |earlier: &FactEffect| earlier.operand().is_some_and(|operand| effect.is_read_by(operand));
        effect.is_read_by(amount) || way.all_effects().any(|earlier| is_from_it(earlier) && earlier.is_read_by(amount))
    };
    let asks_for_it = |clause: &Clause| {
        // `x >= 1` does not cover taking 5.
        let is_too_low = match &*clause.expr.args {
            [place, floor] if clause.expr.op == Op::Compare(Comparison::AtLeast) && *place == effect.place => {
                floor.as_constant().zip(amount_taken(effect)).is_some_and(|(floor, taken)| floor < taken)
            }
            _ => false,
        };
        asks_for_more(words, clause, effect.fact) && !is_too_low
    };
    // Only others can take it between the start of a step, when `when` is judged, and its end.
    let is_private = matches!(words.fact(effect.fact).declared_home(), Home::Agent | Home::Personal(_));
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
        help: match effect.is_entrywise() {
            true => format!("add `{fact} >= {amount}` to its `requires`"),
            false => format!(
                "add `{fact} >= {amount}` to its `requires`, or take only what is there: `min({amount}, {fact})`"
            ),
        },
    }
}
