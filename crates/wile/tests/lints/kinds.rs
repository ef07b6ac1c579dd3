use crate::support::{assert_silent, assert_warns};

const CHAT: &str =
    "kinds.person.facts.calm = 0\nactions.chat.effects = 'self.calm += 1'\ngoals.g.wants = 'self.calm > 3'\n";

#[test]
fn an_agent_that_needs_a_kind_and_has_none() {
    assert_warns("missing_kind", &format!("{CHAT}agents.§ann = {{}}"), "kind = \"person\"");
    assert_silent("missing_kind", &format!("{CHAT}agents.ann.kind = 'person'"));
    assert_silent("missing_kind", &format!("{CHAT}types.sim.kind = 'person'\nagents.ann = {{}}"));
    assert_silent("missing_kind", CHAT);
}

#[test]
fn one_name_for_two_facts_of_an_agent() {
    let text = "facts.calm = 0\nkinds.person.facts.§calm = 0\n";
    assert_warns("shadowed_fact", &format!("{text}types.sim.kind = 'person'"), "`self.calm`");
    assert_silent("shadowed_fact", &format!("{text}objects.dummy.kind = 'person'"));
}
