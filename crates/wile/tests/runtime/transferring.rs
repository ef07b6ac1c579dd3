//! Taking an agent out of one runtime and putting it into another.

use wile::*;

use crate::stage::Stage;

const TOWN: &str = r#"
    facts = { gold = 0, breaks = 0, home = { kind = "house", claims = true } }
    kinds.house = { capacity = 1, facts = { known = { default = false, personal = true } } }
    events.bell = {}
    actions.earn = { effects = "gold += 1", on_end = "breaks += 1", when = "since(bell) > 10" }
    goals.save = { wants = "gold >= 9" }
"#;

fn town() -> Stage {
    let mut stage = Stage::new(TOWN);
    let (hut, known) = (stage.object("hut", "house", 3.0), stage.domain.fact("house.known").unwrap());
    stage.ai.set_personal(stage.npc, hut, known, true).unwrap();
    stage.set("npc.gold = 4");
    stage.set("npc.home = hut");
    stage
}

/// Another runtime with no agent, at another time.
fn elsewhere(text: &str) -> Stage {
    let mut stage = Stage::new(text);
    stage.ai.remove(stage.npc).unwrap();
    stage.tick(500.0);
    stage
}

#[test]
fn it_ends_its_plan_here_and_goes_on_there_with_what_it_knows() {
    let (mut here, mut there) = (town(), elsewhere(TOWN));
    here.tick(0.0);
    let bytes = here.ai.take_agent(here.npc).unwrap();
    assert_eq!(here.events(), ["earn aborted: despawned", "plan aborted: despawned"]);
    assert_eq!(here.ai.take_agent(here.npc), Err(Error::Gone));

    there.object("barn", "house", 0.0);
    let (hut, report) = (there.object("hut", "house", 7.0), there.ai.put_agent(&bytes).unwrap());
    there.npc = report.0;
    assert_eq!(report.1, Reloaded::default());
    there.assert("npc.gold == 4 and npc.breaks == 1 and npc.home == hut");
    assert_eq!(there.ai.get_personal(there.npc, hut, there.domain.fact("house.known").unwrap()), Ok(true));
    assert_eq!(there.claimants(hut), ["npc"]);
    assert_eq!(there.tick(0.0), ["plan save", "start earn"]);
}

#[test]
fn times_go_by_the_new_clock() {
    let (mut here, mut there) = (town(), elsewhere(TOWN));
    here.ai.raise(here.domain.event("bell").unwrap()).unwrap();
    here.tick(0.0);
    here.tick(6.0);
    there.npc = there.ai.put_agent(&here.ai.take_agent(here.npc).unwrap()).unwrap().0;
    assert!(there.tick(3.0).is_empty());
    assert_eq!(there.tick(2.0), ["plan save", "start earn"]);
}

#[test]
fn what_has_no_counterpart_is_reported() {
    let (mut here, mut there) = (town(), elsewhere(&TOWN.replace("breaks", "rests")));
    let dropped = there.ai.put_agent(&here.ai.take_agent(here.npc).unwrap()).unwrap().1.dropped.join("\n");
    assert!(["`breaks`", "`home`", "`house.known`"].iter().all(|name| dropped.contains(name)), "{dropped}");
    there.assert("npc.gold == 4 and npc.home == none");
}

#[test]
fn an_object_with_no_name_is_found_by_its_user_data() {
    let (mut here, mut there) = (town(), elsewhere(TOWN));
    let (house, home) = (|number| ObjectDef::of("house").user_data(number), here.domain.fact("home").unwrap());
    let old = here.ai.add_object(house(7)).unwrap();
    here.ai.set(here.npc, home, Some(old)).unwrap();
    let [_, new] = [6, 7].map(|number| there.ai.add_object(house(number)).unwrap());
    let (npc, _) = there.ai.put_agent(&here.ai.take_agent(here.npc).unwrap()).unwrap();
    assert_eq!(there.ai.get(npc, home), Ok(Some(new)));
}

#[test]
fn a_name_that_is_taken_is_refused_and_changes_nothing() {
    let (mut here, mut there) = (town(), town());
    let error = there.ai.put_agent(&here.ai.take_agent(here.npc).unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "there is already an agent or object named `npc`");
    assert_eq!(there.ai.save(), town().ai.save());
}
