//! Paths and sensors that the game answers between ticks.

use wile::*;

use crate::fence::{Fence, Style};
use crate::paths::{WELLS, wells};
use crate::stage::{NOTHING, Stage};

/// Says how many there were.
fn answer_paths(stage: &mut Stage, fence: &Fence) -> usize {
    let paths = stage.ai.take_questions().paths;
    paths.iter().for_each(|(id, path)| stage.ai.answer_path(*id, fence.answer(path)).unwrap());
    paths.len()
}

fn answer_sensors(stage: &mut Stage, answer: impl Into<Value> + Copy) -> usize {
    let sensors = stage.ai.take_questions().sensors;
    sensors.iter().for_each(|(id, _)| stage.ai.answer_sensor(*id, Some(answer.into())).unwrap());
    sensors.len()
}

fn frame(stage: &mut Stage) -> Vec<String> {
    stage.tick_with(0.02, &Later)
}

#[test]
fn an_agent_sets_off_by_the_straight_line_and_turns_when_the_answer_comes() {
    let (mut stage, fence) = (wells(WELLS), Fence::new(20.0, Style::Kept));
    assert_eq!(frame(&mut stage), ["plan quench", "start walk(near)"]);
    fence.perform(&mut stage.ai, stage.npc, 0.1);
    assert_eq!(answer_paths(&mut stage, &fence), 1);
    assert_eq!(frame(&mut stage), ["plan cancelled: dearer", "plan quench", "retarget walk(far)"]);
    let mut later = 0;
    for _ in 0..100 {
        fence.perform(&mut stage.ai, stage.npc, 0.1);
        later += answer_paths(&mut stage, &fence);
        assert_eq!(frame(&mut stage), NOTHING);
    }
    assert_eq!(later, 1);
}

#[test]
fn a_move_that_would_win_by_being_longer_is_asked_about() {
    let text = WELLS.replace("cost = \"distance\"", "cost = 'if distance > 30 then 1 else distance'");
    let (mut stage, fence) = (wells(&text), Fence::new(20.0, Style::Kept));
    stage.place(stage.ai.find("far").unwrap(), -3.0);
    assert_eq!(frame(&mut stage), ["plan quench", "start walk(far)"]);
    assert_eq!(answer_paths(&mut stage, &fence), 2);
    assert_eq!(stage.ai.plan(stage.npc, None, &Later).unwrap().plan().unwrap().cost, 2.0);
}

#[test]
fn a_question_is_given_once_however_long_its_answer_takes() {
    let (mut stage, fence) = (wells(WELLS), Fence::new(20.0, Style::Kept));
    frame(&mut stage);
    let [(id, _)] = stage.ai.take_questions().paths[..] else { panic!("one question") };
    for _ in 0..5 {
        fence.perform(&mut stage.ai, stage.npc, 0.1);
        stage.tick_with(0.5, &Later);
        assert!(stage.ai.take_questions().paths.is_empty());
    }
    stage.ai.answer_path(id, PathAnswer::NotYet).unwrap();
    assert_eq!(stage.ai.take_questions().paths[0].0, id);
    stage.ai.answer_path(id, PathAnswer::NoWay).unwrap();
    assert_eq!(frame(&mut stage), ["walk aborted: no_path", "plan aborted: no_path", "plan quench", "start walk(far)"]);
}

#[test]
fn the_end_that_an_answer_gives_becomes_the_destination() {
    let (mut stage, fence) = (wells(WELLS), Fence::new(2.0, Style::KeptWithEnds));
    frame(&mut stage);
    answer_paths(&mut stage, &fence);
    assert_eq!(frame(&mut stage), ["retarget walk(near)"]);
    assert!(stage.run().approach.unwrap().destination[1] > 0.7);
}

#[test]
fn after_a_change_to_the_map_an_agent_goes_by_the_old_answers_until_it_has_new_ones() {
    let (mut stage, fence) = (wells(WELLS), Fence::new(20.0, Style::Kept));
    (0..3).for_each(|_| _ = (frame(&mut stage), answer_paths(&mut stage, &fence)));
    fence.length.set(0.0);
    stage.ai.map_changed();
    assert_eq!(stage.tick_with(0.5, &Later), NOTHING);
    answer_paths(&mut stage, &fence);
    assert_eq!(frame(&mut stage), ["plan cancelled: dearer", "plan quench", "retarget walk(near)"]);
}

#[test]
fn an_answer_from_before_the_map_changed_is_asked_for_again() {
    let (mut stage, fence) = (wells(WELLS), Fence::new(20.0, Style::Kept));
    frame(&mut stage);
    let [(id, old)] = stage.ai.take_questions().paths[..] else { panic!("one question") };
    stage.ai.map_changed();
    stage.ai.answer_path(id, fence.answer(&old)).unwrap();
    frame(&mut stage);
    assert!(stage.ai.take_questions().paths.iter().any(|(_, new)| new.to == old.to));
}

#[test]
fn a_chase_asks_once_a_rethink_and_not_once_a_frame() {
    let (mut stage, fence, mut asked) = (Stage::new(WELLS), Fence::new(0.0, Style::KeptWithEnds), 0);
    let prey = stage.object("prey", "well", 3.0);
    for tick in 0..200 {
        frame(&mut stage);
        asked += answer_paths(&mut stage, &fence);
        fence.perform(&mut stage.ai, stage.npc, 0.1);
        stage.place(prey, 3.0 + f64::from(tick + 1) * 0.1);
    }
    assert!(asked <= 10, "{asked}");
}

#[test]
fn nothing_is_used_by_path_until_the_game_has_answered() {
    for (length, then) in [(0.0, "start drink(well)"), (f64::INFINITY, "plan aborted: no_path")] {
        let mut stage = Stage::new(&WELLS.replace("within = 1", "within = 3, by_path = true"));
        stage.object("well", "well", 2.5);
        assert_eq!(frame(&mut stage), ["plan quench", "start walk(well)"]);
        answer_paths(&mut stage, &Fence::new(length, Style::Kept));
        assert_eq!(frame(&mut stage).last().unwrap(), then);
    }
}

#[test]
fn a_save_gives_its_open_questions_again_and_takes_their_answers() {
    let mut stage = wells(WELLS);
    frame(&mut stage);
    let ([(id, _)], bytes) = (&stage.ai.take_questions().paths[..], stage.ai.save()) else { panic!("one question") };
    stage.ai = Runtime::new(stage.domain.clone());
    stage.ai.load(&bytes).unwrap();
    assert_eq!(stage.ai.take_questions().paths[0].0, *id);
    stage.ai.answer_path(*id, PathAnswer::NoWay).unwrap();
    assert_eq!(frame(&mut stage).last().unwrap(), "start walk(far)");
}

#[test]
fn an_answer_that_is_no_longer_wanted_is_passed_over_and_a_bad_one_is_refused() {
    let mut stage = wells(WELLS);
    frame(&mut stage);
    let [(id, _)] = stage.ai.take_questions().paths[..] else { panic!("one question") };
    for bad in [PathAnswer::Length(f64::NAN), PathAnswer::EndsAt { end: [1e13; 3], length: 1.0 }] {
        assert!(matches!(stage.ai.answer_path(id, bad), Err(Error::BadNumber { .. })));
    }
    stage.ai.reload(Domain::parse(&format!("{WELLS}facts.new = 0")).unwrap());
    frame(&mut stage);
    stage.ai.answer_path(id, PathAnswer::NoWay).unwrap();
    assert_eq!(frame(&mut stage), NOTHING);
    stage.ai.remove(stage.npc).unwrap();
    assert_eq!((stage.ai.answer_path(id, PathAnswer::NoWay), stage.ai.take_questions().paths.len()), (Ok(()), 0));
}

const WATCH: &str = r#"
kinds.foe = {}
sensors.sees = { args = "foe", default = false, every = 1 }
actions.point = { target = "foe", when = "sees(target)", abort_when = "not sees(target)" }
goals.spot = { does = "point" }
"#;

#[test]
fn a_sensor_gives_its_default_and_then_its_last_answer_while_a_question_is_open() {
    let mut stage = Stage::new(WATCH);
    let orc = stage.object("orc", "foe", 1.0);
    assert_eq!(frame(&mut stage), NOTHING);
    let [(id, ref question)] = stage.ai.take_questions().sensors[..] else { panic!("one question") };
    assert_eq!((question.agent, question.args[0].id), (stage.npc, orc));
    assert!(matches!(stage.ai.answer_sensor(id, Some(1.5.into())), Err(Error::Mismatch(_))));
    stage.ai.answer_sensor(id, Some(true.into())).unwrap();
    assert_eq!(frame(&mut stage), ["plan spot", "start point(orc)"]);
    assert_eq!((stage.tick_with(0.9, &Later), answer_sensors(&mut stage, false)), (vec![], 0));
    assert_eq!((stage.tick_with(0.2, &Later), answer_sensors(&mut stage, false)), (vec![], 1));
    assert_eq!(frame(&mut stage), ["point aborted: abort_when", "plan aborted: abort_when"]);
}

#[test]
fn each_plan_waits_for_a_target_of_its_own() {
    let mut stage = Stage::new(
        "sensors.spot.place = true
        actions.walk = { moves = true, cost = 'distance' }
        goals.wander = { target = 'spot()', within = 1 }",
    );
    for x in [5.0, 9.0] {
        assert!(frame(&mut stage).iter().all(|event| event.contains("completed")));
        let why = stage.ai.why_not(stage.npc, None, &Later).unwrap();
        assert_eq!(why.rejected[0].text, "the game has yet to answer spot()");
        assert_eq!(answer_sensors(&mut stage, [x, 0.0]), 1);
        assert_eq!(frame(&mut stage), [format!("plan wander({x}, 0)"), format!("start walk({x}, 0)")]);
        assert_eq!((stage.tick_with(2.0, &Later), answer_sensors(&mut stage, [0.0; 2])), (vec![], 0));
        stage.place(stage.npc, x);
    }
}

#[test]
fn an_idle_agent_asks_for_another_target_if_the_last_was_of_no_use() {
    let mut stage = Stage::new("sensors.spot.place = true\ngoals.wander = { target = 'spot()', within = 1 }");
    for _ in 0..3 {
        assert_eq!(stage.tick_with(1.0, &Later), NOTHING);
        assert_eq!(answer_sensors(&mut stage, [0.0, 0.0]), 1);
        assert_eq!(frame(&mut stage), NOTHING);
    }
}
