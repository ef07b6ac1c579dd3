use toml::{Table, Value};
use wile::Domain;

use crate::builder::EVERY_FIELD;
use crate::support::assert_mistake;

#[test]
fn another_librarys_word_gets_ours() {
    assert_mistake("actions.a.§preconditions = []", "did you mean `requires`?");
    assert_mistake("actions.a.§Conditions = []", "did you mean `requires`?");
    assert_mistake("actions.a.§post_conditions = []", "did you mean `effects`?");
    assert_mistake("goals.g.§conditions = []", "did you mean `wants`?");
    assert_mistake("goals.g = { wants = 'true', §preconditions = [] }", "did you mean `when`?");
    assert_mistake("actions.a.requires = §{ armed = true }", "write each as text");
}

#[test]
fn an_unknown_field_or_name_gets_the_nearest() {
    assert_mistake("actions.a.§Cost = 1", "did you mean `cost`?");
    assert_mistake("[§action.a]", "did you mean `actions`?");
    assert_mistake("actions.shoot = {}\ngoals.g.does = §'shot'", "did you mean `shoot`?");
    assert_mistake("kinds.k = {}\nfacts.home.kind = 'k'\nactions.a.target = §'hom'", "did you mean `home`?");
}

#[test]
fn a_literal_cost_is_finite_and_not_negative() {
    for cost in ["-1", "-0.5", "'-1'", "'1 - 2'"] {
        assert_mistake(&format!("actions.a.cost = §{cost}"), "cannot be negative");
    }
    for cost in ["inf", "-inf", "nan", "1e13", "99999999999999999999"] {
        assert_mistake(&format!("goals.g = {{ wants = 'true', cost = §{cost} }}"), "finite");
    }
}

#[test]
fn mistakes_in_places_and_ranges() {
    for (marked, words) in [
        ("facts.a = §[1, 2]", "`{ place = true }`"),
        ("facts.a = { place = true, default = §[1, 2] }", "starts as `none`"),
        ("facts.a = { place = true, kind = §'k' }", "no `values` or `kind`"),
        ("actions.a.target = §'spto'", "did you mean `spot`?"),
        ("facts.n = 0\nactions.a.target = '§n'", "an object or a place"),
        ("actions.a.when = '§spot'", "`!= none`"),
        ("actions.a.effects = 'spot = §[1]'", "`[x, y]`"),
        ("facts.n = 0\nactions.a.effects = 'spot = [1, §n]'", "plain number"),
        ("actions.a.beyond = §1", "target"),
        ("actions.a = { target = 'k', within = 1, beyond = §2 }", "no spot fits"),
        ("actions.a = { target = 'k', beyond = §-2 }", "negative"),
        ("actions.a = { target = 'k', beyond = 2, by_path = §true }", "there is none"),
        ("actions.a = { moves = true, beyond = §2 }", "move"),
        ("actions.a.announce = { on = 'start', text = 'Hi', at = §'spot' }", "`raise`"),
    ] {
        assert_mistake(&format!("kinds.k = {{}}\nfacts.spot.place = true\n{marked}"), words);
    }
}

#[test]
fn fields_that_cannot_go_together_are_refused() {
    for (marked, words) in [
        ("facts.a = { default = §5, max = 3 }", "outside"),
        ("facts.a = { min = §5, max = 3 }", "above `max`"),
        ("facts.a = { default = true, max = §3 }", "only a number"),
        ("facts.a.values = ['x', §'x']", "twice"),
        ("facts.§not = 1", "could not name"),
        ("facts.§a = 1\nkinds.a = {}", "both a fact and a kind"),
        ("goals.g.wants = 'true'\ngraph.§g.first = []", "both a goal and a graph node"),
        ("goals.§g.priority = 1", "needs `wants`"),
        ("actions.a.within = §1", "needs a `target`"),
        ("actions.a.announce = { on = 'start', text = 'hi', radius = §3 }", "`raise`"),
        ("format = §2", "only `format = 1`"),
    ] {
        assert_mistake(marked, words);
    }
}

#[test]
fn what_no_plan_would_read_is_checked_too() {
    assert_mistake("kinds.bed.use.effects = '§rested = true'", "unknown name");
    assert_mistake("actions.a = { uses = true, effects = '§rested = true' }", "unknown name");
    assert_mistake("actions.a = { timeout = '§soon', options = [{ name = 'b', timeout = 1 }] }", "unknown name");
}

#[test]
fn cycles_are_named() {
    assert_mistake("graph.§a.first = 'b'\ngraph.b.cheapest = 'a'", "a -> b -> a");
    assert_mistake("types.a.extends = §'a'", "a -> a");
}

/// Copies of `value` with one value inside it, at any depth, replaced.
fn with_one_replaced(value: &Value, other: &Value) -> Vec<Value> {
    let mut copies = Vec::new();
    let changed = |inner: &Value| with_one_replaced(inner, other).into_iter().chain([other.clone()]);
    let mut add = |change: &dyn Fn(&mut Value)| {
        copies.push(value.clone());
        change(copies.last_mut().unwrap());
    };
    for (key, inner) in value.as_table().into_iter().flatten() {
        changed(inner).for_each(|new| add(&|copy| copy[key] = new.clone()));
    }
    for (index, inner) in value.as_array().into_iter().flatten().enumerate() {
        changed(inner).for_each(|new| add(&|copy| copy[index] = new.clone()));
    }
    copies
}

#[test]
fn no_field_takes_a_value_of_no_use() {
    let whole = Value::Table(EVERY_FIELD.parse().unwrap());
    for wrong in ["1979-05-27", "nan", "[[1]]", "{ 'no such' = 1979-05-27 }"] {
        let wrong = &format!("it = {wrong}").parse::<Table>().unwrap()["it"];
        let copies = with_one_replaced(&whole, wrong);
        assert!(copies.len() > 150);
        for text in copies.iter().map(|copy| copy.as_table().unwrap().to_string()) {
            assert!(Domain::parse(&text).is_err(), "{text}");
        }
    }
}

#[test]
fn a_multiplier_is_above_zero_and_a_priority_has_no_target() {
    let goal = "kinds.k.facts.n = 0\nactions.a = {}\ngoals.g = { target = 'k', does = 'a', ";
    assert_mistake(&format!("{goal}score_multiplier = §0 }}"), "above 0");
    assert_mistake(&format!("{goal}priority = '§target.n' }}"), "one priority");
}

#[test]
fn an_event_for_the_target_needs_both() {
    assert_mistake("events.e = {}\nactions.a.announce = { on = 'start', raise = 'e', to = §'target' }", "no target");
    assert_mistake(
        "kinds.k = {}\nactions.a = { target = 'k', announce = { on = 'start', text = 'x', to = §'target' } }",
        "`raise`",
    );
}

#[test]
fn a_fact_in_the_wrong_place_is_pointed_to_the_right_one() {
    assert_mistake(
        "facts.calm = 0\nkinds.person = {}\nactions.a = { target = 'person', when = '§target.calm > 0' }",
        "[kinds.person.facts]",
    );
    assert_mistake("kinds.person.facts.calm = 0\ngoals.g.wants = '§calm > 0'", "`self.calm`");
}
