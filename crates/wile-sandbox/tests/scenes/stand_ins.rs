use wile_sandbox::Scene;

use crate::support::{DUEL, duel_with, ends, holds, played};

#[test]
fn a_run_takes_a_second_or_as_long_as_given() {
    assert_eq!(ends(&duel_with(""), "load", 9.0), [(1.0, "completed")]);
    assert_eq!(ends(&duel_with("stand_ins.load.seconds = 2.5"), "load", 9.0), [(2.5, "completed")]);
}

#[test]
fn seconds_may_read_the_agent_and_its_target() {
    let scene = duel_with("stand_ins.shoot.seconds = 'if target.dead then 9 else ammo + distance'");
    assert_eq!(ends(&scene, "shoot", 20.0), [(8.0, "completed")]);
    assert_eq!(ends(&duel_with("stand_ins.load.seconds = 'ammo - 5'"), "load", 9.0), [(0.05, "completed")]);
    assert!(Scene::parse(&format!("{DUEL}stand_ins.load.seconds = 'amo'")).unwrap_err().to_string().contains("`ammo`"));
}

#[test]
fn a_move_takes_its_length_over_the_speed() {
    let fast = Scene::parse(&DUEL.replace("agents.guard = {}", "agents.guard.speed = 2")).unwrap();
    assert_eq!(ends(&duel_with(""), "go", 9.0), [(5.0, "completed")]);
    assert_eq!(ends(&fast, "go", 9.0), [(3.0, "completed")]);
}

#[test]
fn success_is_a_chance_that_the_seed_decides() {
    let outcomes = |seed: u32, success: f64| {
        let text =
            format!("seed = {seed}\nactions.a.retry_after = 0\ngoals.g.does = 'a'\nstand_ins.a.success = {success}");
        ends(&Scene::parse(&text).unwrap(), "a", 600.0).iter().map(|end| end.1 == "completed").collect::<Vec<_>>()
    };
    let share = |outcomes: Vec<bool>| outcomes.iter().filter(|done| **done).count() as f64 / outcomes.len() as f64;
    assert_eq!((share(outcomes(1, 0.0)), share(outcomes(1, 1.0))), (0.0, 1.0));
    assert!((0.7..0.9).contains(&share(outcomes(1, 0.8))));
    assert_eq!(outcomes(1, 0.5), outcomes(1, 0.5));
    assert_ne!(outcomes(1, 0.5), outcomes(2, 0.5));
}

#[test]
fn effects_come_besides_the_actions_own() {
    let sandbox = played(&duel_with("stand_ins.shoot.effects = ['alarm = true', 'foe = target']"), 9.0);
    assert!(holds(&sandbox, "alarm and guard.foe == raider and raider.dead"));
}

#[test]
fn effects_may_name_another_agent() {
    let scene = duel_with("agents.idler.speed = 0\nstand_ins.shoot.effects = 'idler.weapon = gun'");
    assert!(holds(&played(&scene, 9.0), "idler.weapon == gun and guard.weapon == bow"));
}

#[test]
fn a_sizeless_effect_moves_its_fact_by_one_unless_effects_are_given() {
    let saver = "facts.gold = 0\nactions.earn.effects = 'gold increases'\ngoals.save.wants = 'gold >= 9'\n";
    for (stand_in, gold) in [("", 2), ("stand_ins.earn.effects = 'gold += 3'", 6), ("stand_ins.earn.effects = []", 0)] {
        let sandbox = played(&Scene::parse(&format!("{saver}{stand_in}")).unwrap(), 2.5);
        assert!(holds(&sandbox, &format!("agent.gold == {gold}")), "{stand_in}");
    }
}
