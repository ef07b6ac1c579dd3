//! The reasons for what was not chosen, in words.

use wile::*;

use crate::stage::Stage;

fn watched(text: &str) -> Stage {
    let mut stage = Stage::new(text);
    stage.ai.watch(stage.npc, true).unwrap();
    stage
}

fn lines(decision: &DecisionRecord) -> Vec<String> {
    decision.rejected.iter().map(Rejection::to_string).collect()
}

fn reasons(stage: &mut Stage) -> Vec<String> {
    stage.rethink();
    lines(&stage.ai.explain(stage.npc).unwrap().rethink.unwrap())
}

const FIGHT: &str = r#"
    kinds.foe.facts.dead = false
    goals.kill = { target = "foe", wants = "target.dead" }
    [actions]
    melee = { target = "foe", within = 1.8, effects = "target.dead = true" }
    shoot = { target = "foe", cost = 11, effects = "target.dead = true" }
    bomb = { target = "foe", cost = 21, effects = "target.dead = true" }
"#;

#[test]
fn too_far_and_dearer_give_both_numbers() {
    let mut stage = watched(FIGHT);
    stage.object("orc", "foe", 5.9612);
    let expected = [
        "kill > melee orc: unmet: too far: distance is 5.96, within 1.8, and the agent cannot move",
        "kill > bomb orc: dearer: with it, the score is 21 against 11",
    ];
    assert_eq!(reasons(&mut stage), expected);
}

#[test]
fn an_unmet_need_is_followed_to_its_root() {
    let mut stage = watched(
        r#"
        facts = { key = false, open = false, inside = false }
        actions.unlock = { requires = "key", effects = "open = true" }
        actions.enter = { requires = "open", effects = "inside = true" }
        goals.get_in.wants = "inside"
        "#,
    );
    assert_eq!(reasons(&mut stage)[0], "get_in: unmet: nothing gives `key`, which `unlock` needs");
}

#[test]
fn the_game_adds_words_of_its_own() {
    struct Armoury(ActionId);
    impl Game for Armoury {
        fn why_not(&self, question: &WhyNotQuestion) -> Option<String> {
            (question.subject == self.0.into() && question.reason == WhyNot::Disabled).then(|| "the fuse is wet".into())
        }
    }
    let mut stage = watched(FIGHT);
    let game = Armoury(stage.action("bomb"));
    stage.object("orc", "foe", 1.0);
    stage.ai.set_enabled(stage.npc, game.0, false).unwrap();
    stage.tick_with(0.0, &game);
    let expected = [
        "kill > shoot orc: dearer: with it, the score is 11 against 1",
        "kill > bomb: disabled: it is turned off: the fuse is wet",
    ];
    assert_eq!(lines(&stage.ai.explain(stage.npc).unwrap().rethink.unwrap()), expected);
    assert_eq!(lines(&stage.ai.why_not(stage.npc, None, &game).unwrap()), expected);
}

#[test]
fn the_path_through_the_graph_is_given() {
    let mut stage = watched(
        r#"
        facts.fear = 12
        actions.act = {}
        goals = { flee.does = "act", work.does = "act", rest = { does = "act", cost = 2 }, idle.does = "act", lost.does = "act" }
        types.npc.graph = "root"
        [graph]
        root.first = ["danger", "calm", "idle"]
        danger = { while = "fear > 70", first = "flee" }
        calm.cheapest = ["rest", "work"]
        "#,
    );
    let expected = [
        "flee: graph: at danger, fear > 70 is false: fear is 12",
        "rest: dearer: its score is 3 against 1",
        "idle: outranked: at root, calm comes first",
        "lost: graph: the graph never leads to it",
    ];
    assert_eq!(reasons(&mut stage), expected);
    stage.rethink();
    let explanation = stage.ai.explain(stage.npc).unwrap();
    assert_eq!(explanation.now.unwrap().decision.unwrap().graph_path, ["root", "calm", "work"]);
    assert_eq!(explanation.rethink.unwrap().graph_path, ["root", "calm", "work"]);
}

#[test]
fn a_goal_that_is_closed_to_new_plans_says_so() {
    let mut stage = watched(FIGHT);
    let orc = stage.object("orc", "foe", 9.0);
    stage.tick(0.0);
    stage.ai.set_cooldown(stage.npc, stage.goal("kill"), 5.0).unwrap();
    stage.place(orc, 1.0);
    stage.object("imp", "foe", 1.5);
    let expected = [
        "kill imp: cooldown: its cooldown has 5 s left",
        "kill > melee orc: outranked: the running plan goes on, and its goal can get no other: its cooldown has 5 s left",
    ];
    assert_eq!(reasons(&mut stage)[..2], expected);
}

#[test]
fn the_when_of_one_kind_does_not_reject_the_whole_action() {
    let mut stage = watched(
        r#"
        facts = { fed = false, lit = false }
        kinds.stove.use = { when = "lit", effects = "fed = true" }
        kinds.bush.use = { effects = "fed = true" }
        actions.use_it.uses = true
        goals.eat.wants = "fed"
        "#,
    );
    stage.object("range", "stove", 1.0);
    stage.object("bramble", "bush", 2.0);
    assert_eq!(reasons(&mut stage), ["eat > use_it range: when: lit is false"]);
}

#[test]
fn a_move_that_failed_is_the_reason_for_its_target() {
    let mut stage = watched(
        r#"
        kinds.post = {}
        actions.walk = { moves = true, cost = "distance" }
        goals.stand_guard = { target = "post", within = 1 }
        "#,
    );
    stage.object("gate", "post", 5.0);
    stage.object("tower", "post", -9.0);
    stage.tick(0.0);
    assert!(stage.report(Report::Failure).contains(&"start walk(tower)".into()));
    let expected = "stand_guard gate: failed_lately: `walk` failed to get there, and may be tried again in 2 s";
    assert_eq!(reasons(&mut stage), [expected]);
}

#[test]
fn a_needed_action_that_does_not_fit_the_target_says_so() {
    let mut stage = watched(
        r#"
        kinds = { door = {}, chest = {} }
        actions.knock.target = "door"
        goals.visit = { target = ["door", "chest"], does = "knock" }
        "#,
    );
    stage.object("front", "door", 1.0);
    stage.object("trunk", "chest", 2.0);
    assert_eq!(reasons(&mut stage), ["visit trunk: unmet: `knock` is needed, but cannot be used on trunk"]);
}

#[test]
fn only_the_nearest_candidates_are_listed() {
    let mut stage = watched(FIGHT);
    (0..20).for_each(|index| _ = stage.object(&format!("orc{index}"), "foe", f64::from(index) * 2.0));
    let decision = stage.ai.why_not(stage.npc, None, &()).unwrap();
    let rivals: Vec<_> = decision.rejected.iter().filter(|row| row.action.is_none()).collect();
    assert_eq!((rivals.len(), rivals[14].target.as_deref(), decision.unlisted), (15, Some("orc15"), 4));
}
