//! What plans book, and what others see of it.

use wile::*;

use crate::stage::{NOTHING, Stage};

const PLANKS: &str = r#"
facts = { stock = { default = 6, min = 0, shared = true, reserves = true }, held = 0, needs = 4 }
types.crafter.rethink_every = 1000
actions.take = { requires = "stock >= 1", effects = ["stock -= 1", "held += 1"] }
goals.make = { wants = "held >= needs" }
"#;

fn booked(stage: &Stage) -> Vec<(&str, f64)> {
    let all = stage.ai.bookings(Owner::SHARED, stage.domain.fact::<f64>("stock").unwrap(), None).unwrap();
    all.into_iter().map(|(agent, amount)| (stage.ai.name(agent).unwrap(), amount)).collect()
}

/// `npc` and some others, each of whom needs so many.
fn crafters(text: &str, needs: &[u32]) -> (Stage, Vec<AgentId>) {
    let mut stage = Stage::new(text);
    let others = ["bo", "cy", "di"].into_iter().take(needs.len() - 1).map(|name| stage.agent(name, 0.0)).collect();
    ["npc", "bo", "cy", "di"].iter().zip(needs).for_each(|(name, needs)| stage.set(&format!("{name}.needs = {needs}")));
    stage.tick(0.0);
    (stage, others)
}

#[test]
fn a_booking_shrinks_as_steps_finish_and_goes_with_its_plan() {
    let (mut stage, _) = crafters(PLANKS, &[4, 4]);
    assert_eq!(booked(&stage), [("npc", 4.0)]);
    stage.succeed();
    assert_eq!(booked(&stage), [("npc", 3.0)]);
    stage.set("npc.needs = 0");
    assert!(stage.tick(0.0).contains(&"bo: start take".into()));
    assert_eq!(booked(&stage), [("bo", 4.0)]);
}

#[test]
fn the_deepest_fall_is_booked_and_a_rise_counts_only_once_it_is_made() {
    let text = r#"
        facts = { stock = { default = 5, min = 0, shared = true, reserves = true }, stage = 0, needs = 0 }
        actions.borrow = { requires = ["stage == 0", "stock >= 3"], effects = ["stock -= 3", "stage = 1"] }
        actions.repay = { requires = "stage == 1", effects = ["stock += 9", "stage = 2"] }
        actions.buy = { requires = "stage == 2", effects = ["stock -= 7", "stage = 3"] }
        goals.trade.wants = "stage == 3"
    "#;
    let (mut stage, _) = crafters(text, &[0, 0]);
    assert_eq!(booked(&stage), [("npc", 3.0)]);
    stage.succeed();
    assert_eq!(booked(&stage), []);
    stage.succeed();
    assert_eq!(booked(&stage), [("npc", 7.0), ("bo", 3.0)]);
}

#[test]
fn effects_take_only_what_is_free_and_hooks_read_the_whole() {
    let grab = "actions.grab = { when = 'needs == 0', effects = ['held = min(75, stock)', 'stock = 0'], on_start = 'seen = stock' }
                goals.rob = { priority = 9, when = 'needs == 0 and stock == 6', does = 'grab' }";
    let (mut stage, others) = crafters(&format!("{}{grab}", PLANKS.replace("held = 0", "held = 0, seen = 0")), &[4, 0]);
    assert_eq!(booked(&stage), [("npc", 4.0), ("bo", 2.0)]);
    stage.finish(others[0]);
    stage.tick(0.0);
    stage.assert("bo.held == 2 and bo.seen == 6 and stock == 4");
}

#[test]
fn when_the_game_lowers_the_number_the_newest_bookings_are_aborted() {
    let (mut stage, _) = crafters(PLANKS, &[2, 2, 2]);
    stage.set("stock = 3");
    let lines = [
        "bo: take aborted: claimed",
        "bo: plan aborted: claimed",
        "cy: take aborted: claimed",
        "cy: plan aborted: claimed",
    ];
    assert_eq!(stage.tick(0.0), lines);
    assert_eq!(booked(&stage), [("npc", 2.0)]);
}

#[test]
fn a_stock_that_rots_aborts_the_newest_booking() {
    let (mut stage, _) = crafters(&PLANKS.replace("reserves", "per_second = -1, reserves"), &[2, 2]);
    assert_eq!(stage.tick(2.0), NOTHING);
    assert_eq!(stage.tick(0.5), ["bo: take aborted: claimed", "bo: plan aborted: claimed"]);
}

#[test]
fn the_game_may_take_the_goods_for_a_step_and_report_it_in_one_frame() {
    let text =
        PLANKS.replace("effects = [\"stock -= 1\", \"held += 1\"]", "advertises = 'stock -= 1', effects = 'held += 1'");
    let (mut stage, others) = crafters(&text, &[3, 3]);
    stage.set("stock -= 1");
    assert_eq!(stage.succeed(), ["take completed", "start take"]);
    for agent in [stage.npc, others[0]] {
        let run = stage.ai.current_run(agent).unwrap().unwrap();
        assert_eq!(stage.ai.try_finish(run.id, Report::Success, &()), Ok(true));
        stage.set("stock -= 1");
    }
    stage.tick(0.0);
    assert_eq!(booked(&stage), [("npc", 1.0), ("bo", 2.0)]);
}

#[test]
fn those_who_were_short_are_served_longest_first() {
    let (mut stage, others) = crafters(&PLANKS.replace("default = 6", "default = 0"), &[0, 0, 0]);
    for (name, agent) in [("cy", others[1]), ("npc", stage.npc), ("bo", others[0])] {
        stage.set(&format!("{name}.needs = 1"));
        stage.ai.rethink(agent).unwrap();
        stage.tick(0.0);
    }
    for name in ["cy: ", "", "bo: "] {
        stage.set("stock += 1");
        assert_eq!(stage.tick(0.0), [format!("{name}plan make"), format!("{name}start take")]);
    }
}

#[test]
fn a_repeat_books_each_further_run_or_stops() {
    let text = format!("{PLANKS}goals.hoard = {{ when = 'needs == 0', does = 'take' }}")
        .replace("effects", "repeat_while = 'needs == 0', effects");
    let (mut stage, _) = crafters(&text, &[0, 4]);
    assert_eq!(stage.succeed(), ["repeat take"]);
    assert_eq!(booked(&stage), [("bo", 4.0), ("npc", 1.0)]);
    assert_eq!(stage.succeed(), ["take completed", "plan completed"]);
}

#[test]
fn vans_that_share_a_tank_book_their_fuel() {
    let mut stage = Stage::new(
        "facts.stock = { default = 50, min = 0, shared = true, reserves = true }
         actions.drive = { moves = true, requires = 'stock >= distance', effects = 'stock -= distance' }
         goals.go = { target = '[30, 0]', within = 0 }",
    );
    stage.agent("bo", 0.0);
    assert_eq!(stage.tick(0.0), ["plan go(30, 0)", "start drive(30, 0)"]);
    stage.place(stage.npc, 10.0);
    stage.tick(1.0);
    stage.assert("stock == 40");
    assert!(matches!(booked(&stage)[..], [("npc", left)] if (left - 20.0).abs() < 1e-3), "{:?}", booked(&stage));
}

#[test]
fn bookings_outlast_a_save_and_a_reload_that_keeps_reserves() {
    let (mut stage, _) = crafters(PLANKS, &[2, 3]);
    stage.ai.load(&stage.ai.save()).unwrap();
    stage.ai.reload(
        Domain::parse(&format!(
            "facts.new = 1\n{}",
            PLANKS
                .replace("facts = { stock =", "facts.stock =")
                .replace(", held = 0, needs = 4 }", "\nfacts.held = 0\nfacts.needs = 4")
        ))
        .unwrap(),
    );
    assert_eq!(booked(&stage), [("npc", 2.0), ("bo", 3.0)]);
    stage.ai.reload(Domain::parse(&PLANKS.replace(", reserves = true", "")).unwrap());
    assert_eq!(booked(&stage), []);
}
