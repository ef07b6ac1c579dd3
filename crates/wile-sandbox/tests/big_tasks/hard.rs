//! The scenes of `benches/hard`: locked doors, shortages, recipes and hauling.

use wile::{PlanStatus, WhyNot};
use wile_sandbox::Scene;

use crate::{LITTLE_WORK, QUICK_NO, benchmark, decide};

#[test]
fn each_plan_is_near_the_best_known_for_little_work() {
    let best_known = [
        ("four_doors", 71.4),
        ("five_doors", 119.9),
        ("eight_doors", 195.1),
        ("five_goods", 207.7),
        ("iron_sword", 154.9),
        ("stone_pick", 96.3),
        ("small_bag", 88.6),
        ("thousand_piles", 69.3),
        ("whole_delivery", 232.1),
    ];
    for (name, best) in best_known {
        let (decision, work) = decide(benchmark(&format!("hard/{name}")).runtime(), None);
        let cost = decision.plan().unwrap_or_else(|| panic!("{name}: {decision:?}")).cost;
        assert!((best - 0.05..best * 1.02).contains(&cost) && work <= LITTLE_WORK, "{name}: {cost} for {work} units");
    }
}

#[test]
fn each_shortage_is_proved_quickly_and_named() {
    let shortages = [
        ("lost_key", "`picks >= 1`, which `pick` needs"),
        ("short_of_an_ingredient", "src1.left has 3 to spend in all, and a plan needs at least 4"),
        ("short_of_logs", "pile.logs has 50 to spend in all, and a plan needs at least 51"),
        ("short_of_stone", "rock.left has 8 to spend in all, and a plan needs at least 11"),
    ];
    for (name, expected) in shortages {
        let ai = benchmark(&format!("hard/{name}")).runtime();
        let (decision, work) = decide(ai.clone(), None);
        assert!(decision.status() == PlanStatus::Unreachable && work <= QUICK_NO, "{name}: {decision:?}, {work} units");
        let rows = ai.why_not(ai.agents().next().unwrap(), None, &()).unwrap().rejected;
        let row = rows.iter().find(|row| row.action.is_none() && row.reason == WhyNot::Unmet).unwrap();
        assert!(row.to_string().contains(expected), "{name}: {row}");
    }
}

#[test]
fn recipes_are_proved_for_little_work() {
    let recipes = benchmark("hard/recipes");
    for (scene, goal, most) in
        [(&recipes, "get_plank", 100), (&recipes, "get_lamp", 1_500), (&benchmark("hard/stone_pick"), "equip", 600)]
    {
        let (decision, work) = decide(scene.runtime(), Some(goal));
        assert!(decision.plan().unwrap().optimal && work <= most, "{goal}: {work} units");
    }
}

#[test]
fn a_number_that_every_action_spends_does_not_tie_them_to_every_goal() {
    let work = |spending: &str| {
        let chain = |at: usize| {
            format!(
                "facts.begun_{at} = false
                facts.done_{at} = false
                actions.begin_{at} = {{ requires = 'energy >= 10', effects = ['begun_{at} = true', {spending}] }}
                actions.end_{at} = {{ requires = ['energy >= 10', 'begun_{at}'], effects = ['done_{at} = true', {spending}] }}
                goals.goal_{at}.wants = 'done_{at}'
                "
            )
        };
        let head = "facts.energy = { default = 15, min = 0 }\nactions.rest.effects = 'energy += 20'\nagents.npc = {}\n";
        decide(Scene::parse(&(head.to_owned() + &(0..100).map(chain).collect::<String>())).unwrap().runtime(), None).1
    };
    assert!(work("'energy -= 10'") < 2 * work(""));
}
