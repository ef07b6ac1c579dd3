//! Why not says "nothing gives" only if nothing does.

use crate::blaming::rows;
use crate::stage::Stage;

fn reason(domain: &str) -> String {
    rows(&Stage::new(domain))[0].replace("heist: unmet: ", "")
}

const CIRCLE: &str = "
    facts = { key = false, door = false, cash = false }
    goals.heist.wants = 'door'
    actions.open = { requires = 'key', effects = 'door = true' }
    actions.fetch = { requires = 'door', effects = 'key = true' }";

#[test]
fn steps_that_need_each_other_are_said_to() {
    assert_eq!(reason(CIRCLE), "`door`, which `fetch` needs, comes from `open`, and the two need each other");
}

#[test]
fn a_way_into_a_circle_is_blamed_before_the_circle() {
    let domain = format!("{CIRCLE}\nactions.buy = {{ requires = 'cash', effects = 'key = true' }}");
    assert_eq!(reason(&domain), "nothing gives `cash`, which `buy` needs");
}

#[test]
fn an_action_that_the_type_lacks_is_named() {
    let domain = "
        facts.key = false
        actions = { get_key.effects = 'key = true', rob.requires = 'key' }
        goals.heist.does = 'rob'
        types.thief.remove_actions = 'get_key'";
    assert_eq!(reason(domain), "the type `thief` lacks `get_key`, which could give `key`, which `rob` needs");
}

#[test]
fn a_limit_that_rules_a_need_out_is_named() {
    let domain = "
        facts = { skill.max = 5, fee = false }
        actions = { train = { requires = 'fee', effects = 'skill += 1' }, crack.requires = 'skill >= 8' }
        goals.heist.does = 'crack'";
    let limit = "`skill >= 8`, which `crack` needs, can never hold: skill has `max = 5`";
    assert_eq!(reason(domain), format!("{limit}; nothing gives `fee`, which `train` needs"));
    assert_eq!(reason(&domain.replace("fee = false", "fee = true")), limit);
}

#[test]
fn a_step_that_is_not_enough_is_named() {
    let domain = "
        facts = { height = 0, pile = 0 }
        actions = { heap.effects = 'pile = 2', perch.effects = 'height = pile' }
        goals.heist.wants = 'height >= 5'";
    assert_eq!(reason(domain), "`height >= 5`, which the goal wants, is out of reach even with `perch`: height is 0");
}

#[test]
fn what_only_an_event_gives_is_said_to_be_beyond_plans() {
    let domain = "facts.dark = false\nevents.dusk.effects = 'dark = true'\ngoals.heist.wants = 'dark'";
    let expected = "no step gives `dark`, which the goal wants (plans do not count on events, hooks or tasks)";
    assert_eq!(reason(domain), expected);
}
