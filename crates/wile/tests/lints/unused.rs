use crate::support::{assert_silent, assert_warns};

const ACTION: &str = "unused_action";
const FACT: &str = "unused_fact";
const NODE: &str = "unreached_node";

#[test]
fn an_action_is_used_through_any_chain_of_needs() {
    let with = |more: &str| {
        format!(
            "facts = {{ n = 0, done = false }}\nactions.§raise.effects = 'n += 1'\ngoals.g.wants = 'done'\nactions.end.effects = 'done = true'\n{more}"
        )
    };
    for more in ["", "actions.end.when = 'n > 1'", "actions.end.requires = 'n < 1'"] {
        assert_warns(ACTION, &with(more), "no goal can use the action `raise`");
    }
    for more in [
        "actions.end.requires = 'n > 1'",
        "actions.end.cost = '9 - n'",
        "goals.h.does = 'raise'",
        "types.t.tune.goals.g.wants = ['done', 'n == 2']",
    ] {
        assert_silent(ACTION, &with(more));
    }
    assert_warns(ACTION, &with("goals.h.does = 'raise'\ntypes.t.actions = 'end'"), "no type has it");
}

#[test]
fn a_move_is_used_by_a_within() {
    let with = |more: &str| {
        format!("kinds.k = {{}}\nactions.§go.moves = true\ngoals.g.does = 'a'\nactions.a.target = 'k'\n{more}")
    };
    assert_warns(ACTION, &with(""), "a move serves only a `within`");
    assert_silent(ACTION, &with("actions.a.within = 1"));
}

#[test]
fn a_fact_is_used_by_any_mention() {
    let with = |more: &str| format!("facts.§n = 0\nactions.a.cooldown = 1\ngoals.g.does = 'a'\n{more}");
    assert_warns(FACT, &with(""), "the fact `n` is never used");
    for more in [
        "actions.a.cost = 'n'",
        "actions.a.on_end = 'n = 1'",
        "actions.a.tasks = { name = 't', when = 'n > 0' }",
        "actions.a.announce = { on = 'start', text = '{n}' }",
        "goals.g.priority = 'n'",
        "events.e.effects = 'n += 1'",
        "graph.r = { while = 'n > 0', first = 'g' }",
        "kinds.k.use.requires = 'n > 0'",
        "types.t.facts.n = 0",
        "types.t.tune.actions.a.when = 'n > 0'",
        "agents.x.facts.n = 1",
        "script = { time = 0, set = 'agent.n = 1' }",
        "stand_ins.a.effects = 'n += 1'",
        "expect.finally = 'agent.n == 0'",
    ] {
        assert_silent(FACT, &with(more));
    }
}

#[test]
fn facts_of_kinds_and_facts_that_are_targets() {
    assert_warns(FACT, "kinds.k.facts.§size = 0", "`k.size`");
    assert_silent(FACT, "kinds.k.facts.size = 0\nobjects.o = { kind = 'k', facts.size = 2 }");
    assert_silent(FACT, "kinds.k = {}\nfacts.home.kind = 'k'\nactions.a.target = 'home'");
}

#[test]
fn a_node_is_reached_from_some_types_root() {
    let base = "facts.x = false\nactions.a = {}\ngoals.g.does = 'a'\ngraph.§leaf = { while = 'x', first = 'g' }\n";
    assert_warns(NODE, base, "no type has a graph");
    let with = |root: &str| format!("{base}types.t.graph = 'root'\ngraph.root = {{ {root} }}\n");
    assert_warns(NODE, &with("first = 'g'"), "`leaf` is never reached");
    assert_warns(NODE, &with("while = 'not x', first = 'leaf'"), "contradicts that of its parent, `root`");
    assert_silent(NODE, &with("cheapest = ['g', 'leaf']"));
    assert_silent(NODE, &(with("first = 'g'") + "types.u.graph = 'leaf'"));
}

#[test]
fn a_goal_that_no_type_has() {
    let text = "actions.lie = {}\ngoals = { idle.does = 'lie', §nap.does = 'lie' }\ntypes.cat.goals = 'idle'\n";
    assert_warns("unused_goal", text, "add_goals");
    assert_silent("unused_goal", &format!("{text}types.kitten = {{ extends = 'cat', add_goals = 'nap' }}"));
}
