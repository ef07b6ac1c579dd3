//! A fact that nothing but its declaration names.

use wile_source::{Data, Entry, Node, SCENE_SECTIONS, composed};

use super::analysis::words_in;
use super::{Context, Finding};

/// The sections of a domain that hold expressions.
const READERS: &[&str] = &["derived", "kinds", "events", "actions", "goals", "jobs", "graph", "types"];

pub(super) fn check(context: &Context<'_>) -> Vec<Finding> {
    let (model, words) = (context.model, &context.model.words);
    // The game can hold a claim through a fact that the domain never reads.
    let mut is_used: Vec<bool> = words.facts.iter().map(|fact| fact.claims).collect();
    let conditions = model.present_conditions().chain(model.needs()).map(|clause| &clause.expr);
    let effects = model.all_effects().flat_map(|effect| effect.operand().into_iter().chain([&effect.place]));
    let derived = model.derived.iter().flatten().map(|derived| &derived.expr);
    for expr in conditions.chain(effects).chain(model.measures()).chain(derived) {
        expr.walk(&mut |read| read.fact().into_iter().for_each(|fact| is_used[fact.index()] = true));
    }
    context.scene.named.iter().for_each(|fact| is_used[fact.index()] = true);

    let unused = context.declared_facts().filter(|(fact, _)| !is_used[fact.index()]).map(|(fact, place)| Finding {
        place,
        message: format!("the fact `{}` is never used", words.fact_names.name(fact.index())),
        help: "nothing reads or changes it; use it in a condition or an effect, or remove it".into(),
    });
    unused.chain(unused_derived(context)).collect()
}

/// A derived fact leaves no trace where it is read, so this goes by words.
fn unused_derived(context: &Context<'_>) -> Vec<Finding> {
    let (document, names) = (context.document, &context.model.words.derived_names);
    let mut is_named = vec![false; names.len()];
    let sections = READERS.iter().chain(SCENE_SECTIONS).filter(|_| !names.is_empty());
    let mut rest: Vec<&Node> =
        sections.flat_map(|name| document.section(name).iter().map(|it| &it.node).chain(document.list(name))).collect();
    while let Some(node) = rest.pop() {
        match &node.data {
            Data::Text(text) => {
                words_in(text).filter_map(|word| names.find(&composed(word))).for_each(|index| is_named[index] = true)
            }
            Data::List(items) => rest.extend(items),
            _ => rest.extend(node.entries().iter().map(|entry| &entry.node)),
        }
    }
    let finding = |(entry, _): (&Entry, _)| Finding {
        place: entry.span,
        message: format!("the derived fact `{}` is never used", entry.key),
        help: "no expression reads it; use it in one, or remove it".into(),
    };
    document.section("derived").iter().zip(is_named).filter(|(_, is_named)| !is_named).map(finding).collect()
}
