//! Long searches in a running game: the limit, failures that are remembered, and plans that start early.

use wile::inspect::{assign, take_no_shortcuts};
use wile::{EventKind, PlanStatus};
use wile_families::Supply;
use wile_sandbox::{Sandbox, Scene};

use crate::{benchmark, count, decide, families, play, text_of};

/// No sum of twos is odd, and no bound sees it. Each goal has its own numbers.
fn hopeless(goals: usize) -> String {
    let goal = |at: usize| {
        format!(
            "facts.a{at} = 0
            facts.b{at} = 0
            actions.up{at}.effects = ['a{at} += 2', 'b{at} += 2']
            actions.down{at} = {{ requires = 'strength >= 1', effects = 'a{at} -= 2' }}
            goals.odd{at} = {{ priority = {at}, wants = 'a{at} + b{at} == 7' }}
            "
        )
    };
    let rest = "facts.strength = 1
        facts.rested = false
        facts.naps = 0
        actions.lie_down = { effects = 'rested = true', on_success = ['naps += 1', 'rested = false'], requires = 'not rested' }
        goals.rest = { priority = -1, does = 'lie_down' }
        agents.npc = {}
        ";
    (0..goals).map(goal).collect::<String>() + rest
}

fn work_of(sandbox: &mut Sandbox, seconds: f64) -> u64 {
    (0..sandbox.ticks_for(seconds)).map(|_| (sandbox.tick(), sandbox.runtime().work_done()).1).sum()
}

#[test]
fn the_limit_bounds_a_whole_decision_and_leaves_a_turn_for_the_last_goal() {
    for goals in [1, 12] {
        let mut ai = Scene::parse(&hopeless(goals)).unwrap().runtime();
        ai.set_work_limit(40_000);
        let rest = ai.domain().goal("rest").unwrap();
        let (decision, work) = decide(ai, None);
        assert!((30_000..=40_400).contains(&work), "{goals} goals: {work}");
        assert_eq!(decision.plan().map(|plan| (plan.goal, plan.optimal)), Some((rest, false)));
    }
}

#[test]
fn a_goal_that_gave_up_is_searched_again_only_once_it_may_be_easier() {
    let mut sandbox = Sandbox::new(&Scene::parse(&hopeless(1)).unwrap());
    sandbox.runtime_mut().set_work_limit(20_000);
    assert!(work_of(&mut sandbox, 0.1) > 15_000);
    let mut after = |name: &str, value: &str| {
        let ai = sandbox.runtime_mut();
        let npc = ai.agents().next().unwrap();
        assign(ai, npc, name, value).unwrap();
        work_of(&mut sandbox, 20.0)
    };
    assert!(after("naps", "0") < 1_000);
    assert!(after("strength", "5") < 1_000, "the action was open already");
    assert!((15_000..22_000).contains(&after("a0", "4")));
}

#[test]
fn a_cook_who_is_short_costs_no_more_than_one_who_cooks_and_notices_new_stock() {
    let text = text_of("hard/cook_on_patrol");
    let mut short = Sandbox::new(&Scene::parse(&text).unwrap());
    let mut stocked = Sandbox::new(&Scene::parse(&text.replace("default = 1,", "default = 2,")).unwrap());
    let work = work_of(&mut short, 30.0);
    assert!(work < 2 * work_of(&mut stocked, 30.0));
    let mut alone = Sandbox::new(&Scene::parse(&text.replace("goals.feast", "# ")).unwrap());
    assert!(work < work_of(&mut alone, 30.0) + 1_500, "{work}");

    let mut goal_after = |name: &str, value: &str| {
        let ai = short.runtime_mut();
        let cook = ai.agents().next().unwrap();
        assign(ai, cook, name, value).unwrap();
        let work = work_of(&mut short, 1.0);
        let ai = short.runtime();
        (ai.domain().goal_name(ai.current_plan(cook).unwrap().unwrap().goal).to_owned(), work < 200)
    };
    assert_eq!(goal_after("s0_1.left", "0"), ("patrol".into(), true));
    assert_eq!(goal_after("s1_1.left", "2"), ("feast".into(), false));
}

#[test]
fn ten_cooks_who_are_short_all_patrol_within_a_second_of_a_small_budget() {
    let text = text_of("hard/cook_on_patrol").replace("agents.a = {", "agents.a = { count = 10, spread = 10,");
    let (events, _) = play(&Scene::parse(&text).unwrap(), 1.0, Some(2_000));
    let starts = events.iter().filter(|event| matches!(event.kind, EventKind::PlanStarted { .. }));
    assert_eq!(starts.map(|event| event.agent).collect::<std::collections::HashSet<_>>().len(), 10);
}

#[test]
fn under_a_budget_an_idle_agent_starts_on_the_first_plan_and_changes_to_a_better_one() {
    let scene = families::scene("trade_routes", 16, Supply::Enough);
    let (events, work) = play(&scene, 2.0, Some(1_000));
    let starts = events.iter().filter_map(|event| {
        if let EventKind::PlanStarted { score, .. } = event.kind { Some((event.time, score)) } else { None }
    });
    let starts: Vec<_> = starts.collect();
    let searched_until = work.iter().rposition(|work| *work > 500).unwrap() as f64 * 2.0 / work.len() as f64;
    assert!(
        starts.len() > 1 && starts[0].0 < searched_until / 3.0 && starts[1].1 < 0.9 * starts[0].1,
        "{starts:?}, {work:?}"
    );
}

#[test]
fn under_a_budget_an_idle_agent_takes_a_lower_goal_while_a_long_search_goes_on() {
    let (events, work) = play(&Scene::parse(&hopeless(1)).unwrap(), 2.0, Some(1_000));
    assert!(count(&events, |kind| matches!(kind, EventKind::PlanStarted { .. })) > 0);
    assert!(work[work.len() - 5..].iter().all(|work| (500..2_000).contains(work)), "{work:?}");
}

#[test]
fn remembered_failures_and_paused_searches_survive_saves_and_need_no_shortcuts() {
    let sizes = [("doors", 7), ("fuel_routes", 6), ("tech_tree", 12), ("levers_and_lifts", 4)];
    let scenes = sizes
        .into_iter()
        .flat_map(|(name, size)| [Supply::Enough, Supply::Short].map(|it| families::scene(name, size, it)));
    for scene in scenes.chain([benchmark("hard/cook_on_patrol")]) {
        let mut unbroken = Sandbox::new(&scene);
        unbroken.runtime_mut().set_budget(Some(600));
        let mut broken = unbroken.clone();
        for tick in 0..60 {
            let bytes = broken.save();
            broken.load(&bytes).unwrap();
            assert_eq!(
                (work_of(&mut broken, 0.05), broken.events()),
                (work_of(&mut unbroken, 0.05), unbroken.events()),
                "tick {tick}"
            );
        }
        let [mut usual, mut plain] = [(); 2].map(|()| Sandbox::new(&scene));
        take_no_shortcuts(plain.runtime_mut());
        for _ in 0..60 {
            assert_eq!((usual.tick(), usual.events()), (plain.tick(), plain.events()));
        }
    }
}

#[test]
fn a_question_is_answered_afresh_whatever_the_agent_remembers() {
    let mut sandbox = Sandbox::new(&benchmark("hard/short_of_logs"));
    work_of(&mut sandbox, 1.0);
    let (decision, work) = decide(sandbox.runtime().clone(), None);
    assert!(decision.status() == PlanStatus::Unreachable && work > 100);
}

#[test]
fn searches_with_and_without_walks_can_follow_each_other() {
    let text =
        text_of("hard/iron_sword") + "facts.a = 0\nactions.up.effects = 'a += 2'\ngoals.odd.wants = 'a * a == 7'";
    let mut ai = Scene::parse(&text).unwrap().runtime();
    ai.set_work_limit(9_000);
    let npc = ai.agents().next().unwrap();
    for (goal, status) in [("equip", PlanStatus::Found), ("odd", PlanStatus::GaveUp), ("equip", PlanStatus::Found)] {
        assert_eq!(ai.plan(npc, ai.domain().goal(goal).ok(), &()).unwrap().status(), status);
    }
}

#[test]
fn drift_that_stays_on_one_side_of_a_condition_does_not_bring_a_failed_search_back() {
    let drifting = hopeless(1).replace("== 7'", "== 7 and hunger < 900'") + "facts.hunger = { per_second = 1 }";
    let mut sandbox = Sandbox::new(&Scene::parse(&drifting).unwrap());
    sandbox.runtime_mut().set_work_limit(20_000);
    assert!((15_000..22_000).contains(&work_of(&mut sandbox, 20.0)));
}

#[test]
fn rivals_that_all_need_long_searches_do_not_keep_each_other_from_a_plan() {
    let rivals =
        "goals.pick.wants = 'iron_pick >= 1'\ngoals.mail.wants = 'armor >= 1'\ngoals.two.wants = 'iron_sword >= 2'";
    let (events, _) = play(&Scene::parse(&(text_of("hard/iron_sword") + rivals)).unwrap(), 3.0, Some(500));
    assert!(count(&events, |kind| matches!(kind, EventKind::PlanStarted { .. })) > 0);
}
