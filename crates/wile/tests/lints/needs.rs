use crate::support::{assert_silent, assert_warns, warnings};

const GOAL: &str = "unservable_goal";
const NEED: &str = "unprovided_requirement";
const WITHIN: &str = "within_without_move";

#[test]
fn a_goal_needs_an_effect_that_leads_its_way() {
    for (fact, wants, wrong, right) in [
        ("false", "x", "effects = []", "advertises = 'x = true'"),
        ("false", "x", "effects = 'x = false'", "effects = 'x = not x'"),
        ("false", "x", "on_success = 'x = true'", "effects = 'x = true'"),
        ("0", "x >= 5", "effects = 'x -= 1'", "effects = 'x += 1'"),
        ("9", "5 > x", "effects = 'x increases'", "effects = 'x decreases'"),
        ("0", "x >= 5", "effects = 'x = 4'", "effects = 'x = 5'"),
        ("{ values = ['a', 'b', 'c'] }", "x == c", "effects = 'x = b'", "effects = 'x = c'"),
    ] {
        let with = |field: &str| format!("facts.x = {fact}\nactions.act.{field}\ngoals.§g.wants = '{wants}'");
        assert_warns(GOAL, &with(wrong), "no action can serve the goal `g`");
        assert_silent(NEED, &with(wrong));
        assert_silent(GOAL, &with(right));
    }
}

#[test]
fn a_goal_that_only_a_hook_meets_is_told_so() {
    assert_warns(GOAL, "facts.x = false\nactions.a.on_end = 'x = true'\ngoals.§g.wants = 'x'", "planner does not see");
}

#[test]
fn a_type_answers_for_the_goals_that_it_lists() {
    let base = "actions = { a = {}, b = {} }\ngoals.g.does = 'a'\ntypes.able = {}\n";
    let listed = format!("{base}types.t = {{ actions = 'b', goals = §'g' }}\n");
    assert_warns(GOAL, &listed, "add `a` to the `actions` of `t`");
    assert_silent(GOAL, &format!("{base}types.t.actions = 'b'"));
    assert_silent(GOAL, &format!("{listed}types.u = {{ extends = 't', actions = 'a' }}"));
}

#[test]
fn actions_that_wait_on_each_other_serve_nothing() {
    let circle = "facts = { hen = false, egg = false }
        actions.lay = { requires = 'hen', effects = 'egg = true' }
        actions.hatch = { requires = 'egg', effects = 'hen = true' }
        goals.§g.wants = 'egg'\n";
    assert_warns(GOAL, circle, "in a circle");
    assert_silent(GOAL, &format!("{circle}actions.buy.effects = 'hen = true'"));
    assert_silent(GOAL, &format!("{circle}agents.a.facts.hen = true"));
}

fn door(key: &str, need: &str, more: &str) -> String {
    format!(
        "facts.key = {key}\nfacts.open = false\nactions.unlock = {{ requires = '§{need}', effects = 'open = true' }}
        goals.g.wants = 'open'\n{more}"
    )
}

#[test]
fn a_fact_that_nothing_writes_is_reported_where_it_blocks_a_goal() {
    assert_warns(NEED, &door("false", "key", ""), "nothing provides `key`, which `unlock` requires");
    assert_silent(GOAL, &door("false", "key", ""));
    assert_warns(NEED, &door("false", "key", "actions.enter.requires = 'open'\ngoals.h.does = 'enter'"), "`key`");
    let wanted = "facts = { a = false, b = false }\nactions.act.effects = 'a = true'\ngoals.g.wants = ['a', '§b']";
    assert_warns(NEED, wanted, "which `g` wants");
    assert_silent(NEED, &door("false", "key", "actions.kick.effects = 'open = true'"));
    assert_silent(NEED, &door("true", "key", ""));
}

#[test]
fn any_source_or_sign_of_the_game_provides_a_fact() {
    for more in [
        "actions.find.effects = 'key = true'",
        "actions.find.on_success = 'key = true'",
        "actions.find.tasks = { name = 't', effects = 'key = true' }",
        "goals.g.on_start = 'key = true'",
        "events.gift.effects = 'key = true'",
        "types.t.facts.key = true",
        "agents.a.facts.key = true",
        "script = { time = 1, set = 'agent.key = true' }",
        "stand_ins.unlock.effects = 'key = true'",
        "expect = { set.key = true, cost = 1 }",
        "goals.g.when = 'key'",
        "goals.g.when = 'key'\nactions.lose.effects = 'key = false'",
    ] {
        assert_silent(NEED, &door("false", "key", more));
    }
    assert_silent(NEED, &door("{ default = false, shared = true }", "key", ""));
    assert_silent(NEED, &door("{ kind = 'k' }", "key != none", "kinds.k = {}"));
    assert_silent(NEED, &door("{ kind = 'k' }", "key.fits", "kinds.k.facts.fits = false"));
    assert_silent(NEED, &door("{ per_second = 1 }", "key > 5", ""));
    assert_silent(NEED, &door("false", "key or asked", "sensors.asked.default = false"));
}

#[test]
fn writers_that_never_give_the_value_are_reported_even_if_no_goal_is_blocked() {
    for (key, need, wrong, right) in [
        ("0", "key >= 1", "key -= 1", "key += 1"),
        ("0", "key >= 5", "key = 3", "key = 7"),
        ("0", "2 * key >= 9", "key = 4", "key = 5"),
        ("{ values = ['a', 'b', 'c'] }", "key == b", "key = c", "key = b"),
    ] {
        let with = |effect: &str| door(key, need, &format!("actions.kick.effects = ['open = true', '{effect}']"));
        assert_warns(NEED, &with(wrong), "no change that applies");
        assert_silent(NEED, &with(right));
    }
    assert_silent(NEED, &door("3", "key >= 1", "actions.spend.effects = 'key -= 1'"));
}

#[test]
fn another_type_provides_only_what_is_shared() {
    let types = "actions.find.effects = 'key = true'\ntypes.finder = {}\ntypes.t.actions = 'unlock'";
    assert_warns(NEED, &door("false", "key", types), "for the type `t`");
    assert_silent(NEED, &door("{ default = false, shared = true }", "key", types));
}

#[test]
fn within_needs_a_move_in_each_type_that_is_used() {
    let sit = "kinds.seat = {}\nactions.sit = { target = 'seat', within = §1 }\ngoals.g.does = 'sit'\n";
    assert_warns(WITHIN, sit, "moves = true");
    assert_warns(WITHIN, "kinds.seat = {}\ngoals.g = { target = 'seat', within = §1 }", "`g` has a `within`");
    assert_warns(WITHIN, "kinds.fire = {}\ngoals.g = { target = 'fire', beyond = §9 }", "distance >= ...");
    let walk = format!("{sit}actions.walk.moves = true\n");
    assert_silent(WITHIN, &walk);
    assert_warns(WITHIN, &format!("{walk}types.statue.actions = 'sit'"), "the type `statue` cannot move");
    assert_silent(
        WITHIN,
        &format!("{walk}types.base.actions = 'sit'\ntypes.t = {{ extends = 'base', actions = ['sit', 'walk'] }}"),
    );
}

#[test]
fn a_long_chain_is_traced_to_its_one_root() {
    let link = |at: usize| {
        format!("facts.f{at} = false\nactions.a{at} = {{ requires = 'f{}', effects = 'f{at} = true' }}\n", at - 1)
    };
    let found =
        warnings(&format!("facts.f0 = false\ngoals.g.wants = 'f2000'\n{}", (1..=2000).map(link).collect::<String>()));
    let messages: Vec<_> = found.iter().map(|warning| &warning.problem.message).collect();
    assert_eq!(messages, ["nothing provides `f0`, which `a1` requires"]);
}
