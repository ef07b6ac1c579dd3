use crate::support::{assert_silent, assert_warns, warnings};

const SHOP: &str = "facts.fed = false
kinds.shelf.facts.§loaves = { min = 0 }
actions.take = { target = 'shelf', requires = 'target.loaves >= 1', effects = ['target.loaves -= 1', 'fed = true'] }
goals.eat.wants = 'fed'
agents.guest.count = 2
";

#[test]
fn a_stock_that_several_agents_take_from_without_booking() {
    let warns = |text: &str, words| assert_warns("unreserved_amount", text, words);
    warns(SHOP, "2 agents can plan to take the same `shelf.loaves`");
    warns(&format!("{SHOP}kinds.shelf.capacity = 2"), "`reserves = true`");
    let shared = SHOP.replace("kinds.shelf.facts.§loaves = {", "kinds.shelf = {}\nfacts.§loaves = { shared = true,");
    warns(&shared.replace("target.loaves", "loaves"), "as with `take`");
    let entries = SHOP.replace("min = 0", "per = 'shelf'").replace(">= 1", ">= order").replace("-= 1", "-= order");
    warns(&format!("{entries}facts.order.per = 'shelf'"), "`shelf.loaves`");
    for text in [
        SHOP.replace("min = 0", "min = 0, reserves = true"),
        SHOP.replace("count = 2", "count = 1"),
        SHOP.replace("agents.guest.count = 2", ""),
        SHOP.replace("target.loaves", "self.loaves"),
        SHOP.replace("requires = 'target.loaves >= 1', ", ""),
        format!("{SHOP}kinds.shelf.capacity = 1"),
        format!("{SHOP}goals.clear = {{ target = 'shelf', wants = 'target.loaves <= 0' }}"),
        format!(
            "{SHOP}agents.guest.type = 'idler'\nagents.cook.type = 'eater'\ntypes = {{ idler.actions = [], eater = {{}} }}"
        ),
    ] {
        assert_silent("unreserved_amount", &text);
    }
}

#[test]
fn a_derived_fact_that_nothing_reads() {
    let base = "facts = { hour = 0, done = false }\nactions.a.effects = 'done = true'\ngoals.g.wants = 'done'\n";
    let text = format!("{base}derived.§night = 'hour > 20'\n");
    assert_warns("unused_fact", &text, "the derived fact `night`");
    for reader in [
        "goals.g.when = 'not night'",
        "derived.day = 'not night'\nactions.a.cost = 'if day then 1 else 2'",
        "actions.a.announce = { on = 'start', text = 'Dark: {night}' }",
        "expect.finally = 'agent.night'",
    ] {
        assert_silent("unused_fact", &format!("{text}{reader}"));
    }
}

#[test]
fn a_domain_with_every_form_has_no_warning() {
    let text = "facts.bag = { per = 'item', min = 0 }
        facts.wanted.kind = 'item'
        facts.rest = 5
        facts.skill = 1
        facts.hour = { default = 8, min = 0, max = 24, wraps = true, shared = true, per_second = 1 }
        facts.turn = { default = 2, min = 0, max = 4, wraps = true }
        derived.early = 'floor(hour) % 24 < 6'
        kinds.item = {}
        kinds.hut.facts = { asked = { min = 0 }, size = 1 }
        kinds.pile.facts.stock = { per = 'item', min = 0, reserves = true }
        kinds.recipe.facts = { needs.per = 'item', makes.per = 'item', level = 0 }
        actions.take = { target = 'pile', with.i = 'item', requires = 'target.stock[i] >= 1', effects = ['target.stock[i] -= 1', 'bag[i] += 1'] }
        actions.spin = { effects = 'turn += 1', on_success = 'turn -= 1', cooldown = 'random(1, rest)' }
        actions.serve = { target = 'hut', requires = ['bag[wanted] >= 1', 'hour < 6', 'turn < 1'], effects = ['bag[wanted] -= 1', 'target.asked = 0'] }
        goals.supply = { when = ['early', 'sum(hut, it.size) > 0'], wants = 'all(hut, it.asked == 0)' }
        agents.folk.count = 3
        [actions.craft]
        with.r = { target = 'recipe', when = 'r.level <= skill' }
        requires = 'bag >= r.needs'
        effects = ['bag -= r.needs', 'bag += r.makes']";
    assert_eq!(warnings(text).iter().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
    let unchecked = text.replace("requires = 'bag >= r.needs'", "").replace("'bag -= r", "§'bag -= r");
    assert_warns("unchecked_amount", &unchecked, "add `bag >= r.needs` to its `requires`");
}

#[test]
fn a_clock_comes_round_to_what_lies_below_its_start() {
    let text = "facts = { hour = { default = 8, min = 0, max = 24, wraps = true, per_second = 1 }, slept = false }
        actions.sleep = { requires = §'hour < 6', effects = 'slept = true' }
        goals.rest.wants = 'slept'";
    assert_silent("unprovided_requirement", text);
    assert_warns("unprovided_requirement", &text.replace("wraps = true, ", "").replace("§'", "'§"), "`hour < 6`");
}

#[test]
fn an_action_beats_another_only_with_further_targets_that_are_as_easy_to_find() {
    let text = |quick: &str| {
        format!(
            "facts.done = false\nkinds = {{ tool = {{}}, book = {{}} }}\ngoals.g.wants = 'done'
             actions.quick = {{ with.t = {quick}, effects = 'done = true' }}
             actions.§slow = {{ with.t = 'tool', effects = 'done = true', cost = 5 }}"
        )
    };
    assert_warns("dominated_action", &text("'tool'"), "`quick` always beats `slow`");
    for quick in ["'book'", "{ target = 'tool', search_radius = 3 }", "{ target = 'tool', when = 't != self' }"] {
        assert_silent("dominated_action", &text(quick));
    }
}

#[test]
fn an_inventory_or_a_reserved_number_of_self_needs_a_kind() {
    for (fact, read) in [("per = 'item'", "self.store[wanted]"), ("reserves = true", "self.store")] {
        let text = format!(
            "facts.wanted.kind = 'item'\nkinds = {{ item = {{}}, trader.facts.store = {{ {fact} }} }}
             actions.sell = {{}}\ngoals.g = {{ when = '{read} > 0', does = 'sell' }}\nagents.§ada = {{}}"
        );
        assert_warns("missing_kind", &text, "`kind = \"trader\"`");
    }
}
