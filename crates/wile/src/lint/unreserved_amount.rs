//! A stock that several agents of the scene plan to take from, and that none of them books.

use rustc_hash::FxHashMap;

use super::analysis::{Purposes, asks_for_more, is_taken};
use super::{Context, Finding};
use crate::expr::{FactEffect, Op};
use crate::ids::FactId;
use crate::model::Way;
use crate::vocabulary::Home;

/// One of the actions that take from a fact, and how many agents have any.
struct Takers<'a> {
    way: &'a Way,
    agents: u64,
    /// The type that was counted last.
    counted: Option<usize>,
}

pub(super) fn check(context: &Context<'_>) -> Vec<Finding> {
    let (words, purposes) = (&context.model.words, Purposes::new(context.model));
    let mut by_fact = FxHashMap::<FactId, Takers<'_>>::default();
    for role in &context.roles {
        let Some(agents) = context.scene.headcounts.get(&role.index) else { continue };
        for (way, effect) in role.ways().flat_map(|way| way.planned_effects().map(move |effect| (way, effect))) {
            if is_open_to_all(context, effect)
                && is_taken(words, effect)
                && !purposes.has(way, effect.fact)
                && way.requires.iter().any(|clause| asks_for_more(words, clause, effect.fact))
            {
                let takers = by_fact.entry(effect.fact).or_insert(Takers { way, agents: 0, counted: None });
                takers.agents += if takers.counted.replace(role.index) == Some(role.index) { 0 } else { *agents };
            }
        }
    }
    let finding = |(fact, place): (FactId, _)| {
        let Takers { way, agents, .. } = by_fact.get(&fact).filter(|takers| takers.agents > 1)?;
        let (name, action) = (words.fact_names.name(fact.index()), context.name_of(way.aim.subject));
        Some(Finding {
            place,
            message: format!("{agents} agents can plan to take the same `{name}`, as with `{action}`"),
            help: "all may set off for the last of it; give it `reserves = true`, so that a plan books what it takes"
                .into(),
        })
    };
    context.declared_facts().filter_map(finding).collect()
}

fn is_open_to_all(context: &Context<'_>, effect: &FactEffect) -> bool {
    let (words, def) = (&context.model.words, context.model.words.fact(effect.fact));
    let owner = effect.place.entry().map(|[owner, _]| owner).or(effect.place.args.first());
    match (def.declared_home(), owner) {
        _ if def.reserves || def.shape.wraps => false,
        (Home::Shared, _) => true,
        (Home::Object(kind), Some(owner)) => {
            let is_claimed = matches!(owner.op, Op::Target | Op::With(_))
                || owner.fact().is_some_and(|fact| words.fact(fact).claims);
            owner.op != Op::Me && !(is_claimed && words.kinds[kind.index()].capacity.is_some_and(|most| most <= 1))
        }
        _ => false,
    }
}
