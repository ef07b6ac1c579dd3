use std::path::Path;

use wile::{AgentDef, Domain, PlanStatus};

use crate::support::{plan, problems, repeated};

#[track_caller]
fn assert_refused(text: &str, words: &str) {
    let found = problems(text);
    assert!(found.iter().any(|problem| problem.message.contains(words)), "{:?}", found[0].message);
}

#[test]
fn deep_and_long_expressions_are_refused() {
    let cost = |text: String| format!("facts.x = 1\nactions.a.cost = '{text}'");
    for prefix in ["(", "-", "not ", "abs(", "x + ", "x.", "if true then 1 else "] {
        assert_refused(&cost(prefix.repeat(300) + "x"), "nests at most 100");
    }
    assert_refused(&cost("(".repeat(100_000)), "at most 8192 bytes");
    assert_eq!(Domain::parse(&cost("x + ".repeat(100) + "x")).unwrap().actions().len(), 1);
}

#[test]
fn deep_toml_is_refused() {
    assert_refused(&format!("x = {}", "[".repeat(100_000)), "recurs");
    assert_refused(&format!("{}x = 1", "a.".repeat(100_000)), "recurs");
    let level = format!("{{ {}a = ", "a.".repeat(70));
    assert_refused(&format!("facts.x = {}1{}", level.repeat(70), "}".repeat(70)), "unknown field");
}

#[test]
fn long_chains_of_nodes_and_types_are_refused() {
    let nodes = repeated(5000, |n| format!("graph.n{n}.first = 'n{}'", n + 1));
    assert_refused(&(nodes + "graph.n5000.first = []"), "more than 64 nodes deep");
    let types = repeated(100, |n| format!("types.t{n}.extends = 't{}'", n + 1));
    assert_refused(&(types + "types.t100 = {}"), "at most 64 ancestors");
}

#[test]
fn too_many_declarations_are_refused() {
    assert_refused(&repeated(20_001, |n| format!("facts.f{n} = 0")), "at most 20000 facts");
    assert_refused(&repeated(1001, |n| format!("types.t{n} = {{}}")), "at most 1000 types");
    assert_refused(&format!("facts.x.values = [{}]", repeated(1001, |n| format!("'v{n}',"))), "1 to 1000 values");
    let kinds = repeated(201, |n| format!("kinds.k{n}.facts.x = true"));
    assert_refused(&(kinds + "goals.g.wants = 'self.x'"), "more than 200 kinds");
}

#[test]
fn options_times_kinds_are_bounded() {
    let kinds = repeated(400, |n| format!("kinds.k{n}.use = {{}}"));
    let options = repeated(400, |n| format!("{{ name = 'o{n}' }},"));
    assert_refused(&format!("{kinds}actions.a = {{ uses = true, options = [{options}] }}"), "more than 100000");
}

#[test]
fn a_huge_file_is_refused() {
    let error = Domain::parse(&"\n".repeat((16 << 20) + 1)).unwrap_err();
    assert_eq!(error.problems()[0].message, "the file is larger than 16 MiB");
}

#[test]
fn a_file_of_too_many_tokens_is_refused_unparsed() {
    assert_refused(&format!("x = {}", "[".repeat(2_000_000)), "the file has more than 2000000 keys");
}

#[test]
fn a_file_and_its_includes_share_the_limit_on_size() {
    let read = |path: &Path| Ok(if path == "a" { "include = ['b', 'c', 'd']".into() } else { "#".repeat(9 << 20) });
    let error = Domain::load_with("a", read).unwrap_err();
    let [problem] = error.problems() else { panic!("{error}") };
    assert!(problem.file == Path::new("c") && problem.message.ends_with("is larger than 16 MiB"), "{error}");
}

#[test]
fn includes_are_counted() {
    let load = |count| {
        let root = format!("include = [{}]", repeated(count, |n| format!("'f{n}',")));
        Domain::load_with("a", |path| Ok(if path == "a" { root.clone() } else { String::new() }))
    };
    assert!(load(10_000).is_ok());
    assert_eq!(load(10_001).unwrap_err().problems()[0].message, "more than 10000 files are included");
}

#[test]
fn a_file_that_many_include_is_read_once() {
    let mut reads = 0;
    let domain = Domain::load_with("root", |path| {
        reads += usize::from(path == "common");
        Ok(if path == "common" { "actions.a = {}" } else { "include = ['b', 'c', 'common']" }.into())
    });
    assert_eq!((domain.unwrap().actions().len(), reads), (1, 1));
}

#[test]
fn a_long_name_is_refused() {
    let action = |length| format!("actions.{} = {{}}", "a".repeat(length));
    assert!(Domain::parse(&action(256)).is_ok());
    assert_refused(&action(257), "at most 256 bytes");
}

#[test]
fn a_refusal_is_short_whatever_it_quotes() {
    let (long, values) = ("x".repeat(100_000), repeated(1000, |n| format!("'v{n}',")));
    for text in [
        format!("{long} = 1"),
        format!("include = '{long}'"),
        format!("actions.a.target = '{long}'"),
        format!("facts.e.values = [{values}]\ngoals.g.wants = 'e == other'"),
        repeated(60, |n| format!("types.t{n}.extends = 't{}'", (n + 1) % 60)),
    ] {
        let said = Domain::parse(&text).unwrap_err().to_string();
        assert!(said.len() < 1500, "{said}");
    }
}

#[test]
fn a_slip_is_found_among_thousands_of_names() {
    let facts = repeated(5000, |n| format!("facts.stock_of_{n} = false"));
    let found = problems(&(facts + "goals.g.wants = 'stcok_of_4321'"));
    assert_eq!(found[0].help.as_deref(), Some("did you mean `stock_of_4321`?"));
}

#[test]
fn text_that_is_copied_for_each_option_or_type_is_bounded() {
    let needs = repeated(100, |_| format!("'min({}x) > 1',", "x, ".repeat(1000)));
    let action = format!("facts.x = 0\nactions.a.requires = [{needs}]\n");
    let options = format!("actions.a.options = [{}]", repeated(50, |n| format!("{{ name = 'o{n}' }},")));
    for copies in [options, repeated(50, |n| format!("types.t{n}.tune.actions.a.cost = 2"))] {
        assert_refused(&format!("{action}{copies}"), "more than 8 MiB");
    }
}

#[test]
fn dots_that_are_copied_for_each_kind_are_bounded() {
    let kinds = repeated(200, |n| format!("kinds.k{n}.facts.x = 0"));
    let effect = format!("actions.a.effects = 'self.x = min({}1)'", "self.x, ".repeat(100));
    assert_refused(&(kinds + &effect), "used too often");
}

#[test]
fn types_times_actions_are_bounded() {
    let (actions, types) =
        (repeated(2001, |n| format!("actions.a{n} = {{}}")), repeated(1000, |n| format!("types.t{n} = {{}}")));
    assert_refused(&(actions + &types), "types, times actions and goals");
}

#[test]
fn goals_times_their_actions_are_bounded() {
    let actions = repeated(1000, |n| format!("actions.a{n}.effects = 'x += 1'"));
    let goals = repeated(1000, |n| format!("goals.g{n}.wants = 'x > {n}'"));
    assert_refused(&format!("facts.x = 0\n{actions}{goals}"), "goals, times the actions");
}

#[test]
fn a_great_many_goals_share_the_room_for_tables_and_still_get_the_cheapest_plan() {
    let domain = |goals| {
        let goals = repeated(goals, |n| format!("goals.g{n} = {{ wants = 'x >= 1001', priority = -{n} }}"));
        let actions = "actions.one.effects = 'x += 1'\nactions.two = { effects = 'x += 2', cost = 1.5 }";
        Domain::parse(&format!("facts.x = 0\n{actions}\n{goals}")).unwrap()
    };
    let (few, many) = (domain(1), domain(2000));
    let bytes = |domain: &Domain| wile::inspect::table_bytes(domain, domain.goal("g0").unwrap());
    assert!(bytes(&many) < bytes(&few) / 4);
    assert_eq!(plan(&many, AgentDef::new(), &[]).map(|(_, cost)| cost), Some(751.0));
}

#[test]
fn a_plan_has_at_most_4096_steps() {
    let decide = |steps: u64| {
        let text = format!("facts.x = 0\nactions.a.effects = 'x += 1'\ngoals.g.wants = 'x >= {steps}'");
        let decision = Domain::parse(&text).unwrap().plan(AgentDef::new(), []).unwrap();
        (decision.status(), decision.plan().map(|plan| plan.steps.len()))
    };
    assert_eq!(decide(4096), (PlanStatus::Found, Some(4096)));
    assert_eq!([decide(4097), decide(1_000_000_000_000)], [(PlanStatus::GaveUp, None); 2]);
}
