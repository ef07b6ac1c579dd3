use crate::support::{DUEL, duel_with};

fn failures(fields: &str) -> String {
    duel_with(&format!("[[expect]]\n{fields}")).check_expectations().next().unwrap().failures.join("\n")
}

#[track_caller]
fn assert_check(right: &str, wrong: &str, words: &[&str]) {
    assert_eq!(failures(right), "", "{right}");
    let said = failures(wrong);
    assert!(words.iter().all(|word| said.contains(word)), "{wrong}: {said}");
}

#[test]
fn status_can_fail_and_says_why() {
    let words = ["expected the status found, but it is unavailable", "not flee: alarm is false"];
    assert_check("ask = 'flee'\nstatus = 'unavailable'", "ask = 'flee'\nstatus = 'found'", &words);
}

#[test]
fn raised_events_arrive_before_a_plan_or_a_run() {
    let flee = "ask = 'flee'\nstatus = 'unreachable'";
    assert_check(&format!("raise = 'shot'\n{flee}"), flee, &["it is unavailable"]);
    assert_check("raise = 'shot'\nalways = 'alarm'", "always = 'alarm'", &["alarm is false"]);
}

#[test]
fn goal_and_target_can_fail_and_show_the_plan() {
    let plan = "the plan for attack(raider) costs 6: load:fast, go(raider), shoot(raider)";
    assert_check("goal = 'attack'", "goal = 'flee'", &["expected the goal flee", plan]);
    assert_check("target = 'raider'", "target = 'none'", &["expected the target none", plan]);
}

#[test]
fn cost_and_score_can_fail() {
    assert_check("cost = '6'", "cost = 6.01", &["expected the cost 6.01, but it is 6"]);
    assert_check("score = 6.0", "score = 5", &["expected the score 5, but it is 6"]);
}

#[test]
fn steps_can_fail_by_order_length_option_or_target() {
    for wrong in ["'go', 'load', 'shoot'", "'load', 'go'", "'load:slow', 'go', 'shoot'", "'load', 'go', 'shoot(guard)'"]
    {
        assert_check(
            "steps = ['load:fast', 'go', 'shoot(raider)']",
            &format!("steps = [{wrong}]"),
            &["expected the steps"],
        );
    }
}

#[test]
fn what_is_said_of_a_plan_fails_when_there_is_none() {
    let with = |field: &str| format!("ask = 'attack'\nset.raider.dead = true\nstatus = 'satisfied'\n{field}");
    assert_check(&with("steps = []"), &with("steps = 'load'"), &["expected steps, but there is no plan"]);
    assert_check(&with("cost = 0"), &with("cost = 3"), &["expected a cost"]);
    assert_check(&with("goal = 'attack'"), &with("goal = 'flee'"), &["flee to be satisfied, but it is unavailable"]);
}

#[test]
fn set_changes_facts_for_its_own_table_only() {
    let scene = duel_with("expect = [{ set.ammo = 1, cost = 5 }, { set = 'guard.ammo = 1', cost = 5 }, { cost = 6 }]");
    assert_eq!(scene.check_expectations().map(|verdict| verdict.failures.len()).collect::<Vec<_>>(), [0, 0, 0]);
}

#[test]
fn happens_can_fail_by_order_time_or_length_of_run() {
    let [load, shoot] = ["load", "shoot"].map(|action| format!("{{ event = 'step_started', action = '{action}' }}"));
    let right = format!("happens = [{load}, {shoot}]");
    assert_check(&right, &format!("happens = [{shoot}, {load}]"), &["action = \"load\"", "to follow 5.00 s"]);
    assert_check(&right, &format!("seconds = 2\n{right}"), &["within 2 s"]);
    let timed = |time: &str| format!("happens = {{ event = 'plan_ended', {time} }}");
    assert_check(
        &timed("after = 5.9"),
        &timed("before = 5.9"),
        &["near miss at 6.00 s, guard: plan_ended attack(raider)"],
    );
}

#[test]
fn never_can_fail_and_shows_the_event() {
    let words = ["never expected", "but at 1.00 s, guard: step_ended load:fast, completed"];
    assert_check("never.outcome = 'failed'", "never.outcome = 'completed'", &words);
}

#[test]
fn finally_can_fail_and_shows_the_value() {
    assert_check(
        "finally = 'raider.dead'",
        "seconds = 9\nfinally = 'guard.ammo > 1'",
        &["after 9 s", "guard.ammo is 1"],
    );
}

#[track_caller]
fn assert_says(fields: &str, words: &[&str]) {
    let said = failures(fields);
    assert!(words.iter().all(|word| said.contains(word)), "{fields}: {said}");
}

#[test]
fn a_goal_that_did_not_start_gets_its_rejection_and_what_ran_instead() {
    let instead = "instead, at 0.00 s, guard planned attack(raider): load:fast, go(raider), shoot(raider)";
    assert_says("happens = { event = 'plan_started', goal = 'flee' }", &[instead, "not flee: alarm is false"]);
}

#[test]
fn an_action_that_did_not_run_gets_its_own_rejection_or_its_goals() {
    assert_says("happens = { action = 'load', option = 'slow' }", &["why, for guard", "not load:slow: "]);
    assert_says("set.raider.dead = true\nhappens.action = 'shoot'", &["no plan was started", "not attack"]);
}

#[test]
fn reasons_come_from_the_time_when_the_event_was_due() {
    let said = failures("seconds = 900\nhappens = { goal = 'attack', after = 30 }");
    assert!(said.contains("(first at 30.") && !said.contains("flee") && !said.contains("planned"), "{said}");
}

#[test]
fn a_forbidden_event_and_a_false_ending_get_their_causes() {
    assert_says("never.action = 'shoot'", &["because at 0.00 s, guard planned attack(raider)", "not flee"]);
    assert_says("set.raider.dead = true\nfinally = 'guard.ammo > 0'", &["guard.ammo is 0", "not attack"]);
}

#[test]
fn a_verdict_has_its_tables_line() {
    let scene = duel_with("[[expect]]\ncost = 6\n[[expect]]\ncost = 7");
    let places: Vec<_> = scene.check_expectations().map(|verdict| verdict.place).collect();
    assert_eq!(places, [1, 3].map(|line| format!("<text>:{}", DUEL.lines().count() + line)));
}

#[test]
fn a_pattern_matches_a_name_with_its_accent_in_the_other_form() {
    let scene = duel_with(
        "agents.'Zo\u{eb}' = {}
        expect = [{ agent = 'Zoe\u{308}', never = { agent = 'Zoe\u{308}' }, finally = 'Zoe\u{308}.ammo >= 0' }]",
    );
    let failures = scene.check_expectations().next().unwrap().failures;
    assert!(matches!(&failures[..], [only] if only.starts_with("never expected")), "{failures:?}");
}

#[test]
fn always_fails_at_the_first_tick_that_breaks_it() {
    let scene = duel_with("[[expect]]\nalways = ['guard.ammo < 2', 'not alarm']\nfinally = 'guard.ammo < 2'");
    let failures = scene.check_expectations().next().unwrap().failures;
    assert!(matches!(&failures[..], [only] if only.starts_with("after 1 s, guard.ammo < 2 is false")), "{failures:?}");
}

#[test]
fn a_pattern_that_can_match_nothing_is_a_mistake() {
    for pattern in ["event = 'step_started', outcome = 'failed'", "event = 'plan_started', action = 'go'", "after = 61"]
    {
        let error = wile_sandbox::Scene::parse(&format!("{}[[expect]]\nnever = {{ {pattern} }}", crate::support::DUEL));
        assert!(error.unwrap_err().to_string().contains("can match nothing"), "{pattern}");
    }
}
