//! What a Rust programmer expects of the types.

use std::collections::HashSet;

use wile::*;

use crate::stage::Stage;

const GUARD: &str = "facts = { ammo = 0, mood.values = ['calm', 'wary'], foe.kind = 'guard' }
    kinds.guard.facts.health = 10
    types.sentry = { kind = 'guard', facts.health = 7 }";

#[test]
fn runtimes_and_errors_can_cross_threads() {
    let mut ai = Stage::new(GUARD).ai;
    let error = std::thread::spawn(move || ai.tick(-1.0, &())).join().unwrap().unwrap_err();
    let errors: [Box<dyn std::error::Error + Send + Sync>; 3] =
        [error.into(), Domain::parse("x").unwrap_err().into(), Stage::new("").ai.load(b"x").unwrap_err().into()];
    assert!(errors.iter().all(|error| !error.to_string().is_empty()));
}

#[test]
fn a_number_can_be_read_as_the_games_own_type() {
    let Stage { mut ai, domain, npc } = Stage::new(GUARD);
    ai.set(npc, domain.fact::<f32>("ammo").unwrap(), 2.5).unwrap();
    assert_eq!(ai.get(npc, domain.fact::<i32>("ammo").unwrap()), Ok(3));
    let any = ai.get(npc, domain.fact::<Value>("ammo").unwrap()).unwrap();
    assert_eq!((any.get::<f64>(), any.get::<bool>()), (Some(2.5), None));
    assert_eq!(HashSet::from([(); 2].map(|()| domain.fact::<f64>("ammo").unwrap())).len(), 1);
}

#[test]
fn an_agent_starts_with_names_and_ids_as_values() {
    let mut stage = Stage::new(GUARD);
    let def =
        AgentDef::new().name("rival").at((1, 2)).fact("mood", "wary").fact("foe", stage.npc).fact("guard.health", 3);
    let rival = stage.ai.spawn(def).unwrap();
    stage.assert("rival.mood == wary and rival.foe == npc and rival.health == 3 and npc.health == 7");
    assert!(stage.ai.find("rival").unwrap() == rival && stage.ai.position(rival) == Ok([1.0, 2.0, 0.0]));
    assert!(matches!(stage.ai.spawn(AgentDef::new().fact("mood", "weary")), Err(Error::Mismatch(_))));
    stage.ai.remove(rival).unwrap();
    assert!(stage.ai.contains(stage.npc) && !stage.ai.contains(rival));
}

#[test]
fn a_kinds_fact_is_suggested_in_full() {
    let error = Domain::parse(GUARD).unwrap().fact::<f64>("health").unwrap_err();
    assert_eq!(error.to_string(), "unknown fact `health`; did you mean `guard.health`?");
}

#[test]
fn a_decision_can_be_printed() {
    let stage = Stage::new("actions.nap = {}\ngoals.rest = { does = 'nap', enabled = false }");
    assert!(stage.ai.why_not(stage.npc, None, &()).unwrap().to_string().starts_with("rest: disabled"));
    assert_eq!(Outcome::CompletedEarly.to_string(), "completed_early");
}

#[test]
fn parsed_text_puts_its_sensors_to_the_game() {
    struct Seven;
    impl Game for Seven {
        fn sense(&self, _: &SensorQuestion<'_>) -> Option<Value> {
            Some(7.0.into())
        }
    }
    let mut stage = Stage::new("facts.ammo = 0\nsensors.found.default = 1");
    let effect = stage.ai.parse_step_effect("ammo = found").unwrap();
    stage.ai.apply_as(&effect, stage.npc, &Seven).unwrap();
    stage.assert("npc.ammo == 7");
}
