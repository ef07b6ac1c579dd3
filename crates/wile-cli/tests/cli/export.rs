use crate::support::Folder;

const DOMAIN: &str = "facts = { armed = false, alarm = false }
actions = { arm.effects = 'armed = true', shoot.requires = 'armed', nap = {}, spare = {} }
goals = { fight.does = 'shoot', rest.does = 'nap' }
graph = { root.first = ['alert', 'rest'], alert = { while = 'alarm', cheapest = 'fight' } }
types.guard.graph = 'root'
types.sleeper = { goals = 'rest', tune.actions.nap.when = 'not alarm' }";

/// Each arrow as `from -> to`, by the names in the labels.
fn arrows(dot: &str) -> Vec<String> {
    let name = |id: &str| dot.split_once(&format!("    {id} [label=\"")).unwrap().1.split(' ').next().unwrap();
    let ends = dot.lines().filter_map(|line| line.trim().split_once(" -> "));
    ends.map(|(from, rest)| format!("{} -> {}", name(from), name(rest.split([' ', ';']).next().unwrap()))).collect()
}

#[test]
fn both_graphs_are_drawn_with_all_that_is_declared() {
    let dot = Folder::new().with("d.toml", DOMAIN).wile("export dot d.toml").out;
    assert_eq!(
        arrows(&dot),
        ["fight -> shoot", "rest -> nap", "shoot -> arm", "root -> alert", "root -> rest", "alert -> fight"]
    );
    assert!(dot.contains("spare") && dot.contains("while: alarm") && !dot.contains("not alarm"), "{dot}");
}

#[test]
fn a_type_is_drawn_as_it_is_tuned() {
    let folder = Folder::new().with("d.toml", DOMAIN);
    let dot = folder.wile("export dot d.toml --type sleeper").out;
    assert!(arrows(&dot) == ["rest -> nap"] && dot.contains("when: not alarm"), "{dot}");
    folder.wile("export dot d.toml --type gaurd").assert_bad_input(&["--type", "did you mean `guard`?"]);
}

#[test]
fn names_stay_text() {
    let dot = Folder::new().with("d.toml", r#"actions.'a"]; \N &lt;' = {}"#).wile("export dot d.toml").out;
    assert!(dot.contains(r#"[label="a\"]; \\N &amp;lt;  [action]\n","#), "{dot}");
}

#[test]
fn within_leads_to_the_moves_and_a_need_that_nothing_serves_says_so() {
    let domain = "facts.key = false\nkinds.door = {}\nactions.walk.moves = true
        actions.open = { target = 'door', within = 1, requires = 'key' }";
    let dot = Folder::new().with("d.toml", domain).wile("export dot d.toml").out;
    assert!(arrows(&dot) == ["open -> walk"] && dot.contains("requires: key  (no action serves it)"), "{dot}");
}
