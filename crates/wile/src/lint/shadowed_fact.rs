//! A name that is both an agent's own fact and one of its kind's, so that `x` and `self.x` are two values.

use rustc_hash::FxHashSet;

use super::{Context, Finding};
use crate::ids::KindId;
use crate::vocabulary::Home;

pub(super) fn check(context: &Context<'_>) -> Vec<Finding> {
    let words = &context.model.words;
    let of_types = context.roles.iter().filter_map(|role| role.def.kind);
    let of_agents: FxHashSet<KindId> =
        context.scene.agents.iter().filter_map(|(.., kind)| *kind).chain(of_types).collect();
    let is_own =
        |name: &str| words.plain_fact(name).is_some_and(|fact| words.fact(fact).declared_home() == Home::Agent);
    let kinds = context.document.section("kinds").iter().zip(words.kind_names.ids());
    kinds
        .filter(|(_, kind)| of_agents.contains(kind))
        .flat_map(|(kind, _)| kind.node.get("facts").into_iter().flat_map(|facts| facts.entries()))
        .filter(|fact| is_own(&fact.key))
        .map(|fact| Finding {
            place: fact.span,
            message: format!("agents of this kind have two facts named `{}`", fact.key),
            help: format!(
                "`{0}` reads the one in `[facts]`, and `self.{0}` this one; keep one, or rename one",
                fact.key
            ),
        })
        .collect()
}
