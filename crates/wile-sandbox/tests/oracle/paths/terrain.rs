//! Made-up lengths, which differ by move, target and start.

use super::{Channel, Outcome, Trial, WITH_MOVES, percent, seeds, sum_up};
use crate::compare::{self, Verdict};
use crate::engine::{self, Means, Plan};
use crate::generate::{self, profile::Profile};
use crate::model::Scene;
use crate::reference::ground::Ground;
use crate::reference::terrain::Terrain;
use crate::{LEAST_SAMPLE, nearest, print};

fn on_terrain(profile: &Profile, seed: u64, has_portals: bool) -> Scene {
    let ground = Ground::Terrain(Terrain { seed, has_portals });
    Scene { ground, ..nearest::without_nearest(generate::scene(profile, seed)) }
}

/// What the paths did to the best plan along straight lines.
#[derive(Clone, Copy, PartialEq)]
enum Difference {
    None,
    Cost,
    Steps,
    NoPlanLeft,
}

fn difference(straight: Option<&Plan>, with_paths: Option<&Plan>) -> Difference {
    match (straight, with_paths) {
        (None, None) => Difference::None,
        (Some(_), None) => Difference::NoPlanLeft,
        (None, Some(_)) => Difference::Steps,
        (Some(one), Some(other)) => {
            let has_same_steps = one.steps.iter().map(|it| &it.action).eq(other.steps.iter().map(|it| &it.action));
            // With equal scores, other steps may be no more than a tie.
            match (one.score - other.score).abs() > compare::TOLERANCE {
                false => Difference::None,
                true if one.goal == other.goal && has_same_steps => Difference::Cost,
                true => Difference::Steps,
            }
        }
    }
}

/// Also says what the paths changed, and whether the satisficing search missed the plan.
fn by_every_means(profile: &Profile, seed: u64) -> (Outcome, (Difference, bool)) {
    let scene = on_terrain(profile, seed, false);
    let trial = Trial::new(profile, seed, &scene, Channel::PathLength);
    let outcome = trial.run();
    Trial { means: Means::GroundTask, ..trial }.run();
    let is_optimal = matches!(outcome.verdict, Verdict::Optimal { .. });
    let straight = || engine::decide(&print::to_toml(&scene), Means::Usual).expect("straight lines work").plan;
    let difference = match is_optimal || outcome.verdict == Verdict::Unreachable {
        true => difference(straight().as_ref(), outcome.plan.as_ref()),
        false => Difference::None,
    };
    let is_missed = is_optimal && Trial { means: Means::Satisficing, ..trial }.run().verdict == Verdict::GaveUp;
    (outcome, (difference, is_missed))
}

#[test]
fn plans_are_the_cheapest_by_path_length() {
    let (outcomes, more): (Vec<_>, Vec<_>) =
        seeds(30).flat_map(|seed| WITH_MOVES.map(|profile| by_every_means(profile, seed))).unzip();
    sum_up("terrain", &outcomes);
    let missed = percent(&more, |(_, is_missed)| *is_missed);
    let [other_cost, other_steps, no_plan_left] = [Difference::Cost, Difference::Steps, Difference::NoPlanLeft]
        .map(|wanted| percent(&more, |(difference, _)| *difference == wanted));
    println!(
        "terrain: {missed:.1}% missed by the satisficing search; against straight lines, {other_cost:.1}% have \
         another cost, {other_steps:.1}% other steps and {no_plan_left:.1}% no plan left"
    );
    if outcomes.len() >= LEAST_SAMPLE {
        assert!(missed * 20.0 <= percent(&outcomes, |it| it.plan.is_some()), "the satisficing search missed too many");
        assert!(other_cost >= 10.0 && other_steps >= 10.0, "the paths changed too few plans");
        assert!(no_plan_left >= 2.0, "too few scenes lost their plan for lack of a path");
    }
}

fn check(name: &str, channel: Channel, has_portals: bool) {
    let run = |profile, seed| Trial::new(profile, seed, &on_terrain(profile, seed, has_portals), channel).run();
    sum_up(name, &Vec::from_iter(seeds(90).flat_map(|seed| WITH_MOVES.map(|profile| run(profile, seed)))));
}

#[test]
fn plans_are_the_cheapest_by_kept_answers() {
    check("terrain, kept", Channel::Kept, false);
}

#[test]
fn plans_are_the_cheapest_once_late_answers_settle() {
    check("terrain, later", Channel::Later, false);
}

#[test]
fn plans_are_the_cheapest_through_portals() {
    check("portals", Channel::PathLength, true);
    check("portals, kept", Channel::Kept, true);
}
