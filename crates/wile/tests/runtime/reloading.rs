//! Changing the domain under running agents.

use wile::*;

use crate::stage::Stage;

const CAMP: &str = r#"
    [facts]
    logs = 0
    warm = false
    mood = { values = ["calm", "cross"] }
    seat = { kind = "stump", claims = true }

    [kinds]
    stump = { capacity = 2, facts = { wet = false, known = { default = false, personal = true } } }

    [events.thunder]

    [actions]
    chop = { effects = "logs += 1", on_end = "mood = cross" }
    light = { requires = "logs >= 2", effects = "warm = true" }

    [goals.get_warm]
    wants = "warm"
"#;

/// The same, with everything moved to another index.
fn shuffled(text: &str) -> String {
    let text = text.replace("[facts]", "[facts]\nhat = { values = ['cross', 'fur'] }\nfear = 7");
    let text = text.replace("[kinds]", "[kinds]\nrock = {}").replace("{ wet =", "{ age = 1, wet =");
    let text =
        text.replace("[actions]", "[actions]\nnap = {}").replace("[events.thunder]", "[events.rain]\n[events.thunder]");
    text.replace("[goals.get_warm]", "[goals.rest]\ndoes = 'nap'\npriority = -1\n[goals.get_warm]")
}

fn reload(stage: &mut Stage, text: &str) -> Vec<String> {
    stage.ai.reload(Domain::parse(text).unwrap()).dropped
}

#[test]
fn a_plan_goes_on_in_mid_step_and_old_handles_keep_their_meaning() {
    let mut stage = Stage::started(CAMP);
    let (logs, mood) = (stage.domain.fact::<f64>("logs").unwrap(), stage.domain.fact::<Symbol>("mood").unwrap());
    stage.succeed();
    let run = stage.run();

    assert_eq!(reload(&mut stage, &shuffled(CAMP)), [""; 0]);
    assert_eq!(stage.tick(0.1), [""; 0]);
    assert_eq!((stage.run(), stage.ai.get(stage.npc, logs)), (run, Ok(1.0)));
    assert_eq!(stage.ai.get(stage.npc, mood), stage.domain.symbol("cross"));
    stage.ai.set(stage.npc, mood, stage.domain.symbol("calm").unwrap()).unwrap();
    stage.assert("npc.mood == calm and npc.fear == 7");

    stage.succeed();
    assert_eq!(stage.run().action, stage.action("light"));
    assert_eq!(stage.ai.domain().action_name(stage.action("light")), "light");
    stage.succeed();
    stage.assert("npc.warm and npc.logs == 2");
}

#[test]
fn claims_beliefs_events_and_success_rates_are_kept_by_name() {
    let mut stage = Stage::started(CAMP);
    let stump = stage.object("stump_1", "stump", 0.0);
    let known = stage.domain.fact::<bool>("stump.known").unwrap();
    stage.set("npc.seat = stump_1");
    stage.set("stump_1.wet = true");
    stage.ai.set_personal(stage.npc, stump, known, true).unwrap();
    stage.ai.raise(stage.domain.event("thunder").unwrap()).unwrap();
    stage.report(Report::Failure);

    reload(&mut stage, &shuffled(CAMP).replace("priority = -1", "when = 'happened(thunder) and not happened(rain)'"));
    assert_eq!(stage.claimants(stump), ["npc"]);
    stage.assert("stump_1.wet and stump_1.age == 1 and npc.seat == stump_1");
    assert_eq!((stage.ai.get_personal(stage.npc, stump, known), stage.ai.get(stump, known)), (Ok(true), Ok(false)));
    assert_eq!(stage.ai.success_rate(stage.ty(), stage.action("chop")), Ok(0.5));
    // `chop` still waits after its failure, so the new goal has its turn.
    stage.tick(0.1);
    assert_eq!(stage.ai.domain().goal_name(stage.plan().goal), "rest");

    stage.set("npc.seat = none");
    assert_eq!(stage.claimants(stump), [""; 0]);
}

#[test]
fn a_plan_whose_action_is_gone_aborts_with_its_old_hooks() {
    let mut stage = Stage::started(CAMP);
    let run = stage.run();
    reload(
        &mut stage,
        &CAMP.replace(r#"chop = { effects = "logs += 1", on_end = "mood = cross" }"#, "buy.effects = 'logs += 2'"),
    );

    let events: Vec<_> = stage.ai.drain_events().map(|event| event.kind).collect();
    let [
        EventKind::StepEnded { run: ended, outcome: Outcome::Aborted, .. },
        EventKind::PlanEnded { reason: Some(reason), .. },
    ] = &events[..]
    else {
        panic!("{events:?}")
    };
    assert_eq!((*ended, reason.kind), (run, ReasonKind::Reloaded));
    stage.assert("npc.mood == cross");
    assert_eq!(stage.ai.finish(run.id, Report::Success), Err(Error::RunOver));
    assert_eq!(stage.ai.set_enabled(stage.npc, stage.action("chop"), false), Err(Error::Undeclared("action")));
    stage.ai.tick(0.0, &()).unwrap();
    assert_eq!(stage.ai.domain().action_name(stage.run().action), "buy");
}

#[test]
fn a_plan_that_no_longer_works_is_replaced_in_the_next_tick() {
    let mut stage = Stage::started(CAMP);
    reload(&mut stage, &CAMP.replace("logs >= 2", "logs >= 3"));
    assert!(stage.tick(0.0).iter().any(|event| event.contains("aborted")));
    assert_eq!(stage.plan().steps.len(), 4);
}

#[test]
fn a_plan_outlives_the_action_of_a_step_that_is_over() {
    let mut stage = Stage::started(CAMP);
    stage.ai.watch(stage.npc, true).unwrap();
    stage.succeed();
    stage.succeed();
    reload(&mut stage, &CAMP.replace("chop =", "saw ="));
    assert_eq!(stage.tick(0.0), [""; 0]);
    assert_eq!(stage.ai.explain(stage.npc).unwrap().now.unwrap().steps[0].action, "light");
    stage.succeed();
    stage.assert("npc.warm");
}

#[test]
fn what_cannot_be_kept_is_reported_and_its_handles_fail_clearly() {
    let mut stage = Stage::started(CAMP);
    let (logs, warm) = (stage.domain.fact::<f64>("logs").unwrap(), stage.domain.fact::<bool>("warm").unwrap());
    let stump = stage.object("stump_1", "stump", 0.0);
    let condition = stage.ai.parse_condition("npc.warm").unwrap();
    stage.set("npc.mood = cross");

    let dropped = reload(&mut stage, "facts = { warm = 3, mood = { values = ['calm'] } }\n[types.guard]").join("\n");
    for loss in [
        "`logs` is gone",
        "`warm` has another type",
        "`cross` is no longer",
        "kind `stump` is gone",
        "type `default` is gone",
    ] {
        assert!(dropped.contains(loss), "{loss} in {dropped}");
    }
    assert_eq!(stage.ai.get(stage.npc, logs), Err(Error::Undeclared("fact")));
    assert_eq!(stage.ai.get(stage.npc, warm), Err(Error::Mismatch("`warm` is now a number".into())));
    assert!(stage.ai.set(stage.npc, warm, true).is_err() && stage.ai.why_false(&condition).is_err());
    assert_eq!(stage.ai.kind_of(stump), Ok(None));
    stage.assert("npc.warm == 3 and npc.mood == calm");
}

#[test]
fn a_smaller_capacity_keeps_the_earliest_claim() {
    let mut stage = Stage::new(CAMP);
    let stump = stage.object("stump_1", "stump", 0.0);
    stage.agent("early", 0.0);
    stage.set("early.seat = stump_1");
    stage.set("npc.seat = stump_1");
    assert_eq!(reload(&mut stage, &CAMP.replace("capacity = 2", "capacity = 1")).len(), 1);
    assert_eq!(stage.claimants(stump), ["early"]);
    stage.assert("npc.seat == none and early.seat == stump_1");
}

#[test]
fn every_value_that_changes_is_reported() {
    let domain = |gold: &str, pet: &str, is_personal: bool| {
        format!(
            "facts = {{ gold = {gold}, debt = {{ shared = true, default = 0, min = {} }}, pet = {{ kind = '{pet}' }} }}
             kinds.dog = {{}}
             kinds.cat.facts = {{ lives = {gold}, liked = {{ default = false, personal = {is_personal} }} }}",
            if is_personal { -9 } else { 0 }
        )
    };
    let mut stage = Stage::started(&domain("500", "cat", true));
    let tom = stage.object("tom", "cat", 0.0);
    stage.set("npc.pet = tom");
    stage.set("debt = -3");
    stage.ai.set_personal(stage.npc, tom, stage.domain.fact("cat.liked").unwrap(), true).unwrap();
    let (save, patched) = (stage.ai.save(), Domain::parse(&domain("{ max = 100 }", "dog", false)).unwrap());
    let expected = [
        "`cat.liked` is no longer personal, so agents lose their own values: it was true for tom in the eyes of npc",
        "`cat.lives` falls to its new `max` of 100: it was 500 for tom",
        "`debt` rises to its new `min` of 0: it was -3",
        "`gold` falls to its new `max` of 100: it was 500 for npc",
        "`pet` is cleared, as it now asks for another kind: it was tom for npc",
    ];
    assert_eq!(Runtime::new(patched.clone()).load(&save).unwrap().dropped, expected);
    assert_eq!(stage.ai.reload(patched).dropped, expected);
}
