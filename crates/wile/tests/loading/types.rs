use wile::{AgentDef, Domain};

use crate::support::{assert_mistake, plan};

const WORLD: &str = "facts = { gold = 0, fed = false, alarm = { default = false, shared = true } }
actions.work = { effects = 'gold += 1', cost = 3 }
actions.steal = { effects = 'gold += 2', cost = 7 }
actions.eat = { effects = 'fed = true' }
goals.save = { wants = 'gold >= 2', priority = 2 }
goals.dine = { wants = 'fed', priority = 1 }
graph.root.first = ['dine', 'save']
";

fn plan_of_last(types: &str) -> (String, f64) {
    let domain = Domain::parse(&format!("{WORLD}[types]\n{types}")).unwrap();
    let last = domain.type_name(domain.agent_types().last().unwrap());
    plan(&domain, AgentDef::of(last), &[]).unwrap()
}

#[test]
fn a_type_has_everything_unless_it_lists_some() {
    assert_eq!(plan_of_last(""), ("work work".into(), 6.0));
    assert_eq!(plan_of_last("t.actions = 'steal'").0, "steal");
    assert_eq!(plan_of_last("t.goals = 'dine'").0, "eat");
}

#[test]
fn a_type_has_its_own_defaults_and_graph() {
    assert_eq!(plan_of_last("t.facts.gold = 1").0, "work");
    assert_eq!(plan_of_last("t.graph = 'root'").0, "eat");
}

#[test]
fn tuning_is_inherited_field_by_field() {
    let parent = "a.tune.actions.work = { cost = 2, effects = 'gold += 2' }\n";
    assert_eq!(
        plan_of_last(&format!("{parent}b = {{ extends = 'a', tune.actions.work.cost = 5 }}")),
        ("work".into(), 5.0)
    );
    assert_eq!(plan_of_last(&format!("{parent}b = {{}}")), ("work work".into(), 6.0));
    assert_eq!(plan_of_last("a.tune.goals.dine.priority = 9\nb.extends = 'a'").0, "eat");
}

#[test]
fn a_mistake_in_a_type_is_placed_there() {
    for (marked, words) in [
        ("t.tune.actions.§wrok.cost = 1", "did you mean `work`?"),
        ("t.tune.actions.work.§cots = 1", "did you mean `cost`?"),
        ("t.tune.goals.save.wants = '§gld > 1'", "did you mean `gold`?"),
        ("t.facts.§alarm = true", "shared"),
        ("t.switch_margin = §5", "from 0 to 1"),
    ] {
        assert_mistake(&format!("{WORLD}[types]\n{marked}"), words);
    }
}

#[test]
fn a_type_can_add_to_and_take_from_what_it_inherits() {
    assert_eq!(plan_of_last("t.remove_goals = 'save'").0, "eat");
    assert_eq!(plan_of_last("t.remove_actions = 'work'").0, "steal");
    let base = "base = { goals = 'dine', actions = ['eat', 'steal'] }\n";
    assert_eq!(plan_of_last(&format!("{base}t = {{ extends = 'base', add_goals = 'save' }}")).0, "steal");
    let both = "t = { extends = 'base', add_goals = 'save', add_actions = 'work' }\n";
    assert_eq!(plan_of_last(&format!("{base}{both}")).0, "work work");
    assert_eq!(plan_of_last(&format!("{base}{both}u = {{ extends = 't', goals = 'dine' }}")).0, "eat");
    assert_mistake(&format!("{WORLD}types.t.add_goals = §'sav'"), "`save`");
}

#[test]
fn a_type_needs_the_kind_whose_fact_it_sets() {
    assert_mistake("kinds.person.facts.calm = 0\ntypes.shy.facts.§calm = 2", "kind = \"person\"");
}
