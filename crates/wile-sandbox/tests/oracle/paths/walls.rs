//! Real walls, with the oracle's own shortest routes.

use std::rc::Rc;

use super::{Channel, Outcome, Trial, percent, seeds, sum_up};
use crate::compare::TOLERANCE;
use crate::generate::{self, profile, profile::Profile};
use crate::model::{Scene, to_float, to_value};
use crate::nearest;
use crate::reference::candidates::Problem;
use crate::reference::ground::Ground;
use crate::reference::search::solve;
use crate::reference::steps::replay;

const FLAT: [&Profile; 2] = [&Profile { axes: &[2], ..profile::MOVEMENT }, &Profile { axes: &[2], ..profile::PLACES }];
const ERRANDS: Profile = Profile { name: "errands", ..profile::PLACES };

fn among_walls(scene: Scene, seed: u64, gives_ends: bool) -> Scene {
    Scene { ground: Ground::Walls { walls: Rc::new(generate::walls::loose(seed)), gives_ends }, ..scene }
}

fn outcomes(profiles: &[&Profile], one_in: u64, channel: Channel, gives_ends: bool) -> Vec<Outcome> {
    let run = |profile, seed| {
        let scene = among_walls(nearest::without_nearest(generate::scene(profile, seed)), seed, gives_ends);
        Trial::new(profile, seed, &scene, channel).run()
    };
    seeds(one_in).flat_map(|seed| profiles.iter().map(move |profile| run(profile, seed))).collect()
}

#[test]
fn plans_are_the_cheapest_by_lengths() {
    let outcomes = outcomes(&FLAT, 75, Channel::PathLength, false);
    sum_up("walls", &outcomes);
    assert!(
        outcomes.len() < 100 || percent(&outcomes, |it| it.asked.detours > 0) >= 30.0,
        "too few walls were in the way"
    );
}

#[test]
fn plans_are_the_cheapest_with_the_games_ends() {
    sum_up("walls with ends", &outcomes(&FLAT, 75, Channel::Kept, true));
}

#[test]
fn plans_for_goods_are_the_cheapest() {
    let flat = profile::GOODS.map(|profile| {
        let goods = profile.goods.clone().map(|goods| profile::Goods { stays: 0.0, ..goods });
        Profile { axes: &[2], goods, ..profile.clone() }
    });
    sum_up("walls and goods", &outcomes(&flat.each_ref(), 300, Channel::PathLength, false));
    sum_up("walls with ends, and goods", &outcomes(&flat.each_ref(), 300, Channel::Kept, true));
}

#[test]
fn plans_are_the_cheapest_once_late_answers_settle() {
    sum_up("walls with ends, later", &outcomes(&FLAT, 75, Channel::Later, true));
}

/// The most that the engine can make of the best plan, if a move costs its length and nothing else reads `distance`.
///
/// Both of them stand in range of each stop. So the engine's next move starts at most the range's width from the true one.
fn score_with_unlucky_ends(problem: &Problem) -> Option<f64> {
    let best = solve(problem, None).best?;
    let stops = best.steps.iter().map(|step| step.action).chain([&best.pursuit.goal]).filter_map(|it| it.destination);
    let (mut apart, mut slack) = (0.0_f64, 0.0);
    for stop in stops {
        slack += apart + 0.003;
        // A flight ends anywhere on the rim, and the straight one goes no farther than its radius.
        apart = stop.within.map_or(apart + 3.0 * to_float(stop.beyond), |within| 2.0 * to_float(within));
    }
    let cost: i64 = replay(problem, best.pursuit, &best.steps).expect("the reference's plan is legal").iter().sum();
    Some(best.pursuit.score(cost + to_value(slack)))
}

#[test]
fn a_lucky_end_is_found_once_a_wall_is_met_and_else_gains_no_more_than_the_ranges() {
    let run = |seed| {
        let scene = among_walls(generate::errands::scene(seed), seed, true);
        let trial = Trial::new(&ERRANDS, seed, &scene, Channel::Kept);
        let outcome = trial.run();
        if outcome.excess > 0.0 && outcome.plan.as_ref().is_none_or(|plan| plan.optimal) {
            let most = score_with_unlucky_ends(&Problem::new(&scene)).expect("there is a better plan");
            if outcome.excess.is_infinite() || outcome.plan.as_ref().is_none_or(|plan| plan.score > most + TOLERANCE) {
                trial.fail(&format!("the score should be at most {most}"), outcome.plan.as_ref());
            }
        }
        outcome
    };
    let outcomes: Vec<_> = seeds(15).map(run).collect();
    sum_up("errands", &outcomes);
    let turned = percent(&outcomes, |it| it.asked.has_turned_aside);
    assert!(outcomes.len() < 100 || turned >= 20.0, "only {turned:.1}% of the decisions met a wall");
}

#[test]
fn what_is_walled_off_does_not_count_toward_nearest() {
    let run = |seed| {
        let mut scene = among_walls(generate::scene(&NEAREST, seed), seed, false);
        nearest::limit_to_one(&mut scene);
        let scene = nearest::made_plain(scene);
        let is_limited = scene.clone().behaviors().any(|it| it.nearest.is_some());
        is_limited.then(|| Trial::new(&NEAREST, seed, &scene, Channel::Kept).run())
    };
    sum_up("walls and nearest", &Vec::from_iter(seeds(30).filter_map(run)));
}

const NEAREST: Profile = Profile { name: "nearest", objects: 4..=6, actions: 2..=4, axes: &[2], ..profile::MOVEMENT };
