//! A fact that nothing but its declaration names.

use super::{Context, Finding};

pub(super) fn check(context: &Context<'_>) -> Vec<Finding> {
    let (model, words, document) = (context.model, &context.model.words, context.document);
    // The game can hold a claim through a fact that the domain never reads.
    let mut is_used: Vec<bool> = words.facts.iter().map(|fact| fact.claims).collect();
    let conditions = model.present_conditions().chain(model.needs()).map(|clause| &clause.expr);
    let effects = model.all_effects().flat_map(|effect| effect.operand().into_iter().chain([&effect.place]));
    for expr in conditions.chain(effects).chain(model.measures()) {
        expr.walk(&mut |read| read.fact().into_iter().for_each(|fact| is_used[fact.index()] = true));
    }
    context.scene.named.iter().for_each(|fact| is_used[fact.index()] = true);

    let plain = document.section("facts").iter().map(|entry| (words.plain_fact(&entry.key), entry.span));
    let of_kinds = document.section("kinds").iter().enumerate().flat_map(|(index, kind)| {
        let entries = kind.node.get("facts").into_iter().flat_map(|facts| facts.entries());
        entries.map(move |entry| (words.kind_fact(words.kind_names.id(index), &entry.key), entry.span))
    });
    let unused =
        plain.chain(of_kinds).filter_map(|(fact, place)| Some((fact.filter(|fact| !is_used[fact.index()])?, place)));
    unused
        .map(|(fact, place)| Finding {
            place,
            message: format!("the fact `{}` is never used", words.fact_names.name(fact.index())),
            help: "nothing reads or changes it; use it in a condition or an effect, or remove it".into(),
        })
        .collect()
}
