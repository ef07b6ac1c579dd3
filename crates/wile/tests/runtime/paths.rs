//! How few paths are asked for, and which answers are kept.

use wile::*;

use crate::fence::{Fence, STYLES, Style, distance};
use crate::stage::{NOTHING, Stage};

pub const WELLS: &str = r#"
facts.drinks = 0
kinds.well = {}
actions = { walk = { moves = true, cost = "distance" }, drink = { target = "well", within = 1, effects = "drinks += 1" } }
goals.quench = { wants = "drinks >= 1" }
"#;

/// `near` is behind the fence.
pub fn wells(text: &str) -> Stage {
    let mut stage = Stage::new(text);
    stage.object("near", "well", 4.0);
    stage.object("far", "well", -12.0);
    stage
}

fn spot(index: usize) -> [f64; 2] {
    [(index * 37 % 23) as f64 - 11.5, (index * 53 % 19) as f64 - 9.0]
}

/// One errand at each of so many spots.
fn tour(stops: usize, within: f64) -> Stage {
    let mut text = String::from("actions.walk = { moves = true, cost = 'distance' }\n");
    for stop in 0..stops {
        text += &format!("facts.done{stop} = false\nkinds.shop{stop} = {{}}\n");
        text += &format!(
            "actions.buy{stop} = {{ target = 'shop{stop}', within = {within}, effects = 'done{stop} = true' }}\n"
        );
    }
    let wants: Vec<_> = (0..stops).map(|stop| format!("done{stop}")).collect();
    let mut stage = Stage::new(&format!("{text}goals.shop.wants = {wants:?}"));
    (0..stops)
        .for_each(|stop| _ = stage.ai.add_object(ObjectDef::of(&format!("shop{stop}")).at(spot(stop + 1))).unwrap());
    stage
}

fn planned(stage: &mut Stage, game: &dyn Game) -> Plan {
    stage.ai.plan(stage.npc, None, game).unwrap().plan().expect("a plan").clone()
}

fn moves(plan: &Plan, stage: &Stage) -> usize {
    plan.steps.iter().filter(|step| step.action == stage.action("walk")).count()
}

#[test]
fn on_open_ground_only_the_winners_moves_are_asked_about() {
    for style in STYLES {
        let (mut stage, open) = (tour(11, 1.0), Fence::new(0.0, style));
        let plan = planned(&mut stage, &open);
        assert_eq!((open.questions(), plan.cost), (moves(&plan, &stage), planned(&mut stage, &()).cost), "{style:?}");
    }
}

#[test]
fn goals_that_lose_are_not_asked_about() {
    let goals: String =
        (0..20).map(|goal| format!("goals.g{goal} = {{ does = 'drink', cost = {} }}\n", 40 - goal)).collect();
    let (mut stage, open) =
        (wells(&format!("{WELLS}{goals}").replace("goals.quench", "#")), Fence::new(0.0, Style::Passing));
    assert_eq!((planned(&mut stage, &open).goal, open.questions()), (stage.goal("g19"), 1));
}

#[test]
fn a_goal_that_is_unreachable_for_other_reasons_asks_nothing() {
    for more in ["", "nearest = 1, "] {
        let text = WELLS.replace("drinks = 0", "drinks = { max = 5 }").replace(">= 1", ">= 6");
        let (mut stage, fence) =
            (wells(&text.replace("within", &format!("{more}within"))), Fence::new(5.0, Style::Passing));
        assert_eq!(stage.ai.plan(stage.npc, None, &fence).unwrap().status(), PlanStatus::Unreachable);
        assert_eq!(fence.questions(), 0);
    }
}

/// By Held and Karp's method.
fn shortest_tour(stops: usize, fence: &Fence) -> f64 {
    let at = |stop: usize| spot(stop + 1).to_point();
    let mut best = vec![vec![f64::INFINITY; stops]; 1 << stops];
    (0..stops).for_each(|stop| best[1 << stop][stop] = fence.length([0.0; 3], at(stop)).unwrap());
    for seen in 1..1 << stops {
        for (last, next) in (0..stops).flat_map(|last| (0..stops).map(move |next| (last, next))) {
            let through = best[seen][last] + fence.length(at(last), at(next)).unwrap();
            if seen >> next & 1 == 0 && through < best[seen | 1 << next][next] {
                best[seen | 1 << next][next] = through;
            }
        }
    }
    best[(1 << stops) - 1].iter().copied().fold(f64::INFINITY, f64::min)
}

#[test]
fn a_tour_among_walls_is_the_shortest() {
    for (stops, style) in [(6, Style::Passing), (8, Style::Kept), (11, Style::KeptWithEnds)] {
        let (mut stage, fence) = (tour(stops, 0.0), Fence::new(20.0, style));
        let (plan, best) = (planned(&mut stage, &fence), shortest_tour(stops, &fence) + stops as f64);
        assert!((plan.cost - best).abs() < 1e-4, "{stops} stops cost {}, not {best}", plan.cost);
        assert!(fence.questions() <= stops * stops);
    }
}

#[test]
fn a_tour_whose_moves_end_anywhere_in_range_crosses_the_wall_once() {
    for style in STYLES {
        let (mut stage, fence) = (tour(11, 0.4), Fence::new(20.0, style));
        let (plan, questions) = (planned(&mut stage, &fence), fence.questions());
        assert!(plan.cost < shortest_tour(11, &fence) + 11.0 && questions < 600, "{} after {questions}", plan.cost);
    }
}

#[test]
fn a_rival_wins_if_its_way_round_the_wall_ends_nearer_to_the_next_stop() {
    let text = WELLS.replace("within = 1", "within = 8").replace("{ wants", "{ target = '[4, 14]', within = 0, wants");
    let (mut stage, fence) = (Stage::new(&text), Fence::new(6.0, Style::KeptWithEnds));
    let [lucky, other] = [10.0, 13.0].map(|y| stage.ai.add_object(ObjectDef::of("well").at([9.0, y])).unwrap());
    assert_eq!(planned(&mut stage, &()).steps[0].target.unwrap().id, other);
    let plan = planned(&mut stage, &fence);
    assert_eq!((plan.steps[0].target.unwrap().id, plan.cost, plan.optimal), (lucky, 15.590071, true));
}

#[test]
fn where_a_plan_has_one_move_the_ends_of_its_rivals_are_not_asked_about() {
    let text = WELLS.replace("within = 1", "within = 8").replace("wants = \"drinks >= 1\"", "does = 'drink'");
    let (mut stage, fence) = (Stage::new(&text), Fence::new(6.0, Style::KeptWithEnds));
    stage.object("near", "well", 9.0);
    (0..10).for_each(|copy| _ = stage.object(&format!("far{copy}"), "well", -16.0 - f64::from(copy)));
    assert!(planned(&mut stage, &fence).optimal);
    assert_eq!(fence.questions(), 1);
}

#[test]
fn earning_more_than_is_needed_does_not_pass_for_a_way_round_the_wall() {
    for (coins, jobs) in [(0, 2), (1, 1), (2, 0)] {
        let text = WELLS
            .replace("effects = \"drinks += 1\"", "requires = 'coins >= 2', effects = ['coins -= 2', 'drinks = 1']")
            .replace("actions = {", "actions = { work = { target = 'bench', within = 0, effects = 'coins += 1' },");
        let mut stage =
            Stage::new(&format!("{text}kinds.bench = {{}}\nfacts.coins = {{ default = {coins}, min = 0 }}"));
        stage.object("well", "well", 30.0);
        (0..20).for_each(|copy| _ = stage.object(&format!("bench{copy}"), "bench", -1.0 - f64::from(copy) / 10.0));
        let fence = Fence::new(40.0, Style::Kept);
        let plan = planned(&mut stage, &fence);
        let worked = plan.steps.iter().filter(|step| step.action == stage.action("work")).count();
        assert_eq!((worked, plan.optimal), (jobs, true));
        // Where a job is needed, each bench may lie on a shorter way.
        let (questions, most) = (fence.questions(), if jobs == 0 { 1 } else { 100 });
        assert!(questions <= most, "{questions} with {coins} coins");
    }
}

#[test]
fn the_one_target_with_a_way_is_found_behind_many_without() {
    for style in STYLES {
        let (mut stage, fence) = (wells(WELLS), Fence::new(f64::INFINITY, style));
        (0..300).for_each(|copy| _ = stage.object(&format!("well{copy}"), "well", 3.0 + f64::from(copy) / 100.0));
        let plan = planned(&mut stage, &fence);
        assert_eq!((plan.cost, plan.optimal), (12.0, true), "{style:?}");
    }
}

#[test]
fn a_target_with_no_way_does_not_use_up_nearest_though_it_would_not_win() {
    let text = WELLS
        .replace("well = {}", "well.facts.toll = 0")
        .replace("within", "nearest = 2, cost = 'target.toll', within");
    let (mut stage, fence) = (wells(&text), Fence::new(f64::INFINITY, Style::Passing));
    stage.object("dear", "well", -5.0);
    stage.set("near.toll = 90");
    stage.set("dear.toll = 50");
    assert_eq!(stage.tick_with(0.0, &fence), ["plan quench", "start walk(far)"]);
}

#[test]
fn a_move_that_is_better_for_being_longer_is_priced_by_its_real_length() {
    let text = WELLS.replace("cost = \"distance\"", "cost = 'if distance > 30 then 1 else distance'");
    let mut stage = wells(&text);
    stage.place(stage.ai.find("far").unwrap(), -3.0);
    assert_eq!(stage.tick_with(0.0, &Fence::new(20.0, Style::Kept)), ["plan quench", "start walk(near)"]);
}

struct Portal(ObjectId, bool);

impl Game for Portal {
    fn path_length(&self, path: &PathQuestion) -> Option<f64> {
        Some(if path.to.id == self.0 { 2.0 } else { path.straight_length() })
    }

    fn has_portals(&self) -> bool {
        self.1
    }
}

#[test]
fn a_game_that_says_it_has_portals_gets_the_plan_through_one() {
    let mut stage = wells(WELLS);
    let moon = stage.object("moon", "well", 5000.0);
    assert_eq!([false, true].map(|says_so| planned(&mut stage, &Portal(moon, says_so)).cost), [4.0, 2.0]);
}

#[test]
fn a_later_question_starts_where_the_game_said_that_the_move_ends() {
    let text = WELLS.replace("well = {}", "well.facts.full = true").replace(">= 1", ">= 2");
    let text = text.replace(
        "effects = \"drinks += 1\"",
        "requires = 'target.full', effects = ['drinks += 1', 'target.full = false']",
    );
    let (mut stage, fence) = (wells(&text), Fence::new(2.0, Style::KeptWithEnds));
    planned(&mut stage, &fence);
    let end = [4.0 - 0.5_f64.sqrt(), 0.5_f64.sqrt(), 0.0];
    assert!(fence.asked.borrow().iter().any(|path| distance(path.from, end) < 1e-9 && path.to.at[0] == -12.0));
}

#[test]
fn an_agent_that_stands_still_asks_nothing_and_sleeps_until_the_map_changes() {
    let (mut stage, fence) = (Stage::new(WELLS), Fence::new(f64::INFINITY, Style::Kept));
    stage.object("near", "well", 4.0);
    assert_eq!((stage.tick_with(0.0, &fence), fence.questions()), (vec![], 1));
    fence.length.set(0.0);
    for _ in 0..10 {
        assert_eq!(stage.tick_with(0.4, &fence), NOTHING);
        assert_eq!((fence.questions(), stage.ai.work_done(), inspect::awake(&stage.ai)), (0, 0, 0));
    }
    assert_eq!((stage.ai.rethink(stage.npc), stage.tick_with(0.0, &fence), fence.questions()), (Ok(()), vec![], 0));
    stage.ai.map_changed();
    assert_eq!(stage.tick_with(0.5, &fence), ["plan quench", "start walk(near)"]);
}

#[test]
fn a_game_with_only_path_length_never_gets_a_stale_answer() {
    let (mut stage, fence) = (Stage::new(WELLS), Fence::new(f64::INFINITY, Style::Passing));
    stage.object("near", "well", 4.0);
    assert_eq!(stage.tick_with(0.0, &fence), NOTHING);
    fence.length.set(0.0);
    assert_eq!(stage.tick_with(0.5, &fence), ["plan quench", "start walk(near)"]);
}

#[test]
fn a_walk_asks_nothing_more_about_itself_or_the_rivals_that_it_beat() {
    for style in [Style::Kept, Style::KeptWithEnds] {
        let (mut stage, fence, mut events) = (wells(WELLS), Fence::new(20.0, style), Vec::new());
        for _ in 0..50 {
            events.extend(stage.tick_with(0.25, &fence));
            fence.perform(&mut stage.ai, stage.npc, 0.25);
        }
        assert_eq!(events[..3], ["plan quench", "start walk(far)", "walk completed_early: arrived"]);
        assert_eq!(fence.questions(), 2);
    }
}

#[test]
fn what_is_left_of_a_walk_round_a_wall_shrinks_by_the_ground_covered() {
    let (mut stage, fence) = (Stage::new(WELLS), Fence::new(20.0, Style::KeptWithEnds));
    stage.object("near", "well", 4.0);
    stage.tick_with(0.0, &fence);
    for _ in 0..30 {
        fence.perform(&mut stage.ai, stage.npc, 1.0);
        stage.tick_with(0.5, &fence);
    }
    let left = fence.length(stage.ai.position(stage.npc).unwrap(), [4.0, 0.0, 0.0]).unwrap();
    assert!((stage.plan().remaining_cost - left).abs() < 1e-4 && fence.questions() == 1);
}

#[test]
fn an_agent_or_a_target_that_is_put_across_the_wall_is_asked_about_again() {
    for moved in ["npc", "near"] {
        let (mut stage, fence) = (Stage::new(WELLS), Fence::new(f64::INFINITY, Style::Kept));
        stage.object("near", "well", 2.1);
        stage.place(stage.npc, 0.9);
        assert_eq!(stage.tick_with(0.0, &fence), NOTHING);
        stage.place(stage.ai.find(moved).unwrap(), if moved == "npc" { 3.2 } else { 1.95 });
        assert_eq!(stage.tick_with(0.5, &fence), ["plan quench", "start walk(near)"]);
    }
}

#[test]
fn under_a_small_budget_the_rounds_go_on_over_several_ticks() {
    for style in STYLES {
        let (mut stage, fence) = (tour(5, 0.0), Fence::new(20.0, style));
        let best = planned(&mut tour(5, 0.0), &fence).cost;
        stage.ai.set_budget(Some(40));
        let plans = (0..300).flat_map(|_| stage.tick_with(0.02, &fence)).filter(|event| event == "plan shop").count();
        // It starts on the first plan that it finds, and changes only for a gain of a twentieth.
        assert!(plans <= 4 && stage.plan().cost * 0.95 <= best, "{style:?}: {plans}, {} for {best}", stage.plan().cost);
    }
}

#[test]
fn under_a_small_budget_an_agent_that_walks_still_comes_to_a_decision() {
    let urgent = "facts.alarm = false\nkinds.bell = {}\ngoals.ring = { priority = 1, when = 'alarm', target = 'bell', within = 1 }";
    for style in STYLES {
        let (mut stage, fence) = (wells(&format!("{WELLS}{urgent}")), Fence::new(50.0, style));
        stage.tick_with(0.0, &fence);
        (0..40).for_each(|copy| _ = stage.object(&format!("bell{copy}"), "bell", 3.0 + f64::from(copy) / 10.0));
        stage.object("own", "bell", -30.0);
        stage.set("npc.alarm = true");
        stage.ai.set_budget(Some(40));
        let mut step = |_| {
            fence.perform(&mut stage.ai, stage.npc, 0.02);
            stage.tick_with(0.02, &fence)
        };
        let first = (0..400).flat_map(&mut step).find(|event| event.starts_with("plan ring"));
        assert_eq!(first.as_deref(), Some("plan ring(own)"), "{style:?}");
    }
}
