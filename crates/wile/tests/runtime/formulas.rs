//! Aggregates, derived facts, clocks and chance.

use wile::*;

use crate::stage::{NOTHING, Stage};

#[test]
fn remainders_floors_and_aggregates_have_their_values() {
    let mut stage = Stage::new("kinds = { hut.facts.logs = 2, barn = {} }\nfacts.own = 3\nderived.twice = 'own * 2'");
    ["a", "b"].into_iter().for_each(|name| _ = stage.object(name, "hut", 0.0));
    stage.set("b.logs = -7.5");
    stage.assert("b.logs % 2 == 0.5 and a.logs % -3 == -1 and a.logs % 0 == 0 and floor(b.logs) == -8");
    stage.assert(
        "sum(hut, it.logs) == -5.5 and count(hut, it.logs > 0) == 1 and all(barn, false) and not any(barn, true)",
    );
    stage.assert("count(hut, it.logs < sum(hut, it.logs)) == 1 and npc.twice == 6");
    assert_eq!(stage.ai.derived(Some(stage.npc), "twice", &()), Ok(Value::Number(6.0)));
    assert!(stage.ai.derived(None, "twice", &()).is_err());
}

#[test]
fn a_derived_fact_is_read_in_the_planned_state() {
    let stage = Stage::started(
        "facts.gold = 0
         derived = { is_rich = 'worth >= 6', worth = 'gold * 2' }
         actions.earn.effects = 'gold += 1'
         goals.prosper.wants = 'is_rich'",
    );
    assert_eq!(stage.plan().steps.len(), 3);
}

#[test]
fn a_plan_can_turn_a_dial_past_its_end() {
    let mut stage = Stage::started(
        "facts.dial = { default = 10, min = 0, max = 12, wraps = true }
         actions.turn.effects = 'dial += 5'
         goals.open.wants = 'dial == 1'",
    );
    assert_eq!(stage.plan().steps.len(), 3);
    stage.set("npc.dial = -13");
    stage.assert("npc.dial == 11");
}

#[test]
fn an_agent_sleeps_until_the_very_tick_in_which_a_value_crosses() {
    let cases = [
        ("night", 4.0),
        ("hour < 1", 6.0),
        ("floor(hour) == 21", 3.0),
        ("hour % 5 > 4.49", 1.5),
        ("sum(hut, it.fuel) <= 10", 5.0),
        ("count(hut, it.fuel <= 7.5) >= 2", 2.5),
        ("any(hut, it.fuel <= 3)", 7.0),
        ("late >= 10", 3.0),
    ];
    for (condition, seconds) in cases {
        let mut stage = Stage::new(&format!(
            "facts.hour = {{ default = 18, min = 0, max = 24, wraps = true, shared = true, per_second = 1 }}
             derived = {{ night = 'hour >= 22 or hour < 6', late = '(hour - 16) * 2' }}
             kinds.hut.facts.fuel = {{ default = 10, per_second = -1 }}
             types.npc.rethink_every = 0.1
             actions.wait = {{}}
             goals.react = {{ when = '{condition}', does = 'wait' }}"
        ));
        ["a", "b"].into_iter().for_each(|name| _ = stage.object(name, "hut", 0.0));
        stage.tick(0.0);
        let (mut ticks, mut thoughts) = (1, 0);
        while stage.tick(0.125) == NOTHING && ticks < 100 {
            (ticks, thoughts) = (ticks + 1, thoughts + u32::from(stage.ai.work_done() > 0));
        }
        assert_eq!(f64::from(ticks) * 0.125, seconds, "{condition}");
        assert!(thoughts <= 6, "{condition}: {thoughts} rethinks");
    }
}

const DICE: &str = r#"
facts = { roll = 0, patience = 2 }
actions.throw = { on_start = "roll = random(1, 7)", timeout = "patience + roll / 100", retry_after = 0 }
goals.play = { does = "throw" }
"#;

fn rolls(stage: &mut Stage) -> Vec<f64> {
    let roll = stage.domain.fact("roll").unwrap();
    let mut next = |_| {
        stage.succeed();
        stage.ai.get(stage.npc, roll).unwrap()
    };
    (0..300).map(&mut next).collect()
}

#[test]
fn random_follows_from_the_seed_and_goes_on_after_a_load() {
    let mut stage = Stage::started(DICE);
    let (save, first) = (stage.ai.save(), rolls(&mut stage));
    assert!((1..7).all(|face| (30..70).contains(&first.iter().filter(|it| **it as i32 == face).count())));
    assert!(first.iter().all(|roll| (1.0..7.0).contains(roll)));
    stage.ai.load(&save).unwrap();
    assert_eq!(rolls(&mut stage), first);
    stage.ai.load(&save).unwrap();
    stage.ai.set_seed(1);
    assert_ne!(rolls(&mut stage), first);
}

#[test]
fn a_timeout_is_worked_out_as_its_step_starts_and_a_cooldown_as_it_ends() {
    let mut stage = Stage::started(&DICE.replace("retry_after", "cooldown = 'patience', retry_after"));
    stage.set("npc.patience = 10");
    stage.ai.load(&stage.ai.save()).unwrap();
    assert_eq!(stage.tick(1.9), NOTHING);
    assert_eq!(stage.tick(0.2), ["throw failed: timeout", "plan failed: timeout"]);
    assert_eq!(stage.tick(9.5), NOTHING);
    assert_eq!(stage.tick(1.0), ["plan play", "start throw"]);
}
