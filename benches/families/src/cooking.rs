//! Cook `size` dishes from sources that run out, with a small bag. Short of one ingredient.

use crate::draft::{Draft, WALK, put, shares};

const INGREDIENTS: [&str; 5] = ["onion", "barley", "fish", "herb", "egg"];
const DISHES: [&str; 4] = ["soup", "pie", "stew", "omelette"];

pub fn write(draft: &mut Draft, size: u32) {
    let ingredients = &INGREDIENTS[..INGREDIENTS.len().min(3 + size as usize / 6)];
    let dishes = &DISHES[..DISHES.len().min(2 + size as usize / 6)];
    draft.add(WALK);
    draft.add("kinds.stove = {}");

    let mut needed = vec![0; ingredients.len()];
    let mut wants = Vec::new();
    for (index, (dish, servings)) in dishes.iter().zip(shares(size, dishes.len() as u32)).enumerate() {
        let other = (index + draft.roll(1..=ingredients.len() as u32 - 1) as usize) % ingredients.len();
        let (base, extra, amount) = (ingredients[index], ingredients[other], draft.roll(1..=2));
        needed[index] += 2 * servings;
        needed[other] += amount * servings;
        put!(draft, "facts.{dish} = {{ min = 0, max = {servings} }}");
        put!(
            draft,
            "actions.cook_{dish} = {{ target = 'stove', within = 1, cost = 4, \
             requires = ['{base} >= 2', '{extra} >= {amount}'], \
             effects = ['{base} -= 2', '{extra} -= {amount}', '{dish} += 1'] }}"
        );
        wants.push(format!("{dish} >= {servings}"));
    }
    put!(draft, "goals.serve.wants = {wants:?}");

    let used: Vec<_> = ingredients.iter().copied().zip(needed).filter(|&(_, needed)| needed > 0).collect();
    let bag = used.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(" + ");
    for (index, (name, needed)) in used.into_iter().enumerate() {
        put!(draft, "facts.{name} = {{ min = 0, max = 5 }}");
        put!(draft, "kinds.{name}_source.facts.left = {{ min = 0 }}");
        put!(
            draft,
            "actions.gather_{name} = {{ target = '{name}_source', within = 1, \
             requires = ['target.left >= 1', '{bag} < 5'], effects = ['target.left -= 1', '{name} += 1'] }}"
        );
        let stock = if index == 0 { draft.provide(needed, 2) } else { needed + 2 };
        for (source, left) in shares(stock, 2 + needed / 6).enumerate() {
            draft.scatter(&format!("{name}_source_{source}"), &format!("{name}_source"), &format!("left = {left}"));
        }
    }
    for stove in 0..=size / 6 {
        draft.scatter(&format!("stove_{stove}"), "stove", "");
    }
}
