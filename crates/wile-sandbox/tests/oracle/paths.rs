//! The profiles with moves, in a game that has its own path lengths.

use std::panic::catch_unwind;

use wile::{ActionId, Game, ObjectId, PathQuestion, Runtime};

use crate::compare::{self, Verdict};
use crate::engine::{self, Decision, Means, Plan};
use crate::generate::{self, profile, profile::Profile};
use crate::model::Scene;
use crate::reference::candidates::Problem;
use crate::reference::terrain::Terrain;
use crate::{DEFAULT_CASES, LEAST_SAMPLE, PROFILES, describe, nearest, print, setting};

const WITH_MOVES: [&Profile; 2] = [&profile::MOVEMENT, &profile::EVERYTHING];

/// Answers the engine from the scene's terrain.
struct Navigator<'a> {
    scene: &'a Scene,
    /// In the scene's order.
    actions: Vec<ActionId>,
    objects: Vec<ObjectId>,
}

impl<'a> Navigator<'a> {
    fn new(scene: &'a Scene, ai: &Runtime) -> Self {
        let action = |name: &str| ai.domain().action(name).expect("the action is declared");
        let object = |name: &str| ai.find(name).expect("the object is there");
        Self {
            scene,
            actions: scene.actions.iter().map(|it| action(&it.behavior.name)).collect(),
            objects: scene.objects.iter().map(|it| object(&it.name)).collect(),
        }
    }
}

impl Game for Navigator<'_> {
    fn path_length(&self, path: &PathQuestion) -> Option<f64> {
        let action = self.actions.iter().position(|&id| id == path.action).expect("the action is the scene's");
        let target = self.objects.iter().position(|&id| id == path.to.id).expect("the target is the scene's");
        assert!(self.scene.actions[action].moves, "only a move has a path");
        self.scene.path_length(action, path.from, target)
    }
}

/// `nearest` is left out, because the reference would count a candidate that has no path.
fn scene_with_paths(profile: &Profile, seed: u64) -> Scene {
    Scene { terrain: Some(Terrain { seed }), ..nearest::without_nearest(generate::scene(profile, seed)) }
}

fn check_scene(profile: &Profile, seed: u64, scene: &Scene, means: Means) -> (Verdict, Option<Plan>) {
    let (toml, problem) = (print::to_toml(scene), Problem::new(scene));
    let decide = || engine::decide_in(&toml, means, |ai| Navigator::new(scene, ai));
    let decision = catch_unwind(decide).unwrap_or_else(|_| Err("the engine panics".into()));
    let fail = |fault: &str, decision: Option<&Decision>| -> ! {
        let engine = decision.map_or("no decision".into(), describe);
        let reference = describe(&compare::reference_decision(&problem));
        panic!(
            "profile {} with paths, seed {seed}: {fault}\n\n{toml}\
             engine: {engine}\nreference: {reference}\n\n\
             To repeat: WILE_ORACLE_SEED={seed} WILE_ORACLE_CASES=1 \
             cargo test -p wile-sandbox --test oracle paths",
            profile.name
        )
    };
    let decision = decision.unwrap_or_else(|fault| fail(&fault, None));
    let verdict = compare::judge(&problem, &decision).unwrap_or_else(|fault| fail(&fault, Some(&decision)));
    (verdict, decision.plan)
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

struct Outcome {
    verdict: Verdict,
    difference: Difference,
    satisficing_missed: bool,
}

fn outcome(profile: &Profile, seed: u64) -> Outcome {
    let scene = scene_with_paths(profile, seed);
    let (verdict, plan) = check_scene(profile, seed, &scene, Means::Usual);
    check_scene(profile, seed, &scene, Means::GroundTask);
    let is_optimal = matches!(verdict, Verdict::Optimal { .. });
    let straight = || engine::decide(&print::to_toml(&scene), Means::Usual).expect("straight lines work").plan;
    Outcome {
        verdict,
        difference: match is_optimal || verdict == Verdict::Unreachable {
            true => difference(straight().as_ref(), plan.as_ref()),
            false => Difference::None,
        },
        satisficing_missed: is_optimal && check_scene(profile, seed, &scene, Means::Satisficing).0 == Verdict::GaveUp,
    }
}

#[test]
fn plans_are_the_cheapest_along_the_games_paths() {
    let cases = setting("WILE_ORACLE_CASES", DEFAULT_CASES).div_ceil(PROFILES * WITH_MOVES.len() as u64);
    let first_seed = setting("WILE_ORACLE_SEED", 0);
    let outcomes: Vec<_> =
        (0..cases).flat_map(|case| WITH_MOVES.map(|profile| outcome(profile, first_seed.wrapping_add(case)))).collect();

    let percent = |counts: fn(&Outcome) -> bool| {
        100.0 * outcomes.iter().filter(|outcome| counts(outcome)).count() as f64 / outcomes.len() as f64
    };
    let optimal = percent(|it| matches!(it.verdict, Verdict::Optimal { .. }));
    let long = percent(|it| matches!(it.verdict, Verdict::Optimal { steps: 3.. }));
    let unreachable = percent(|it| it.verdict == Verdict::Unreachable);
    let undecided = percent(|it| it.verdict == Verdict::Undecided);
    let gave_up = percent(|it| matches!(it.verdict, Verdict::GaveUp | Verdict::Unproved));
    let missed = percent(|it| it.satisficing_missed);
    let other_cost = percent(|it| it.difference == Difference::Cost);
    let other_steps = percent(|it| it.difference == Difference::Steps);
    let no_plan_left = percent(|it| it.difference == Difference::NoPlanLeft);
    println!(
        "paths: {} scenes, {optimal:.1}% optimal ({long:.1}% with 3+ steps), {unreachable:.1}% unreachable, \
         {undecided:.1}% undecided, {gave_up:.1}% gave up, {missed:.1}% missed by the satisficing search\n\
         paths: against straight lines, {other_cost:.1}% have another cost, {other_steps:.1}% other steps \
         and {no_plan_left:.1}% no plan left",
        outcomes.len()
    );
    if outcomes.len() >= LEAST_SAMPLE {
        assert!(optimal >= 50.0 && long >= 15.0, "too few plans were compared");
        assert!(unreachable >= 3.0, "too few scenes were proved to have no plan");
        assert!(undecided <= 10.0, "the reference left too many scenes undecided");
        assert!(gave_up <= 10.0, "the engine gave up too often");
        // Twice what the other profiles allow, since the satisficing search picks its targets by straight lines.
        assert!(missed * 20.0 <= optimal, "the satisficing search missed too many plans");
        assert!(other_cost >= 10.0 && other_steps >= 10.0, "the paths changed too few plans");
        assert!(no_plan_left >= 2.0, "too few scenes lost their plan for lack of a path");
    }
}
