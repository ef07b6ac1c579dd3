//! Compares the planner with a plain uniform-cost search on seeded random scenes.
//!
//! `WILE_ORACLE_CASES` sets the number of scenes over all profiles, and `WILE_ORACLE_SEED` the
//! first seed of each. `--nocapture` shows how the scenes came out.

mod bounds;
mod compare;
mod engine;
mod generate;
mod geometry;
mod model;
mod nearest;
mod paths;
mod print;
mod reasons;
mod reference;

use std::panic::catch_unwind;

use compare::Verdict;
use engine::{Decision, Means};
use generate::profile::{self, Profile};
use reference::candidates::Problem;

const PROFILES: u64 = profile::ALL.len() as u64;
const DEFAULT_CASES: u64 = 4_500;
/// In fewer scenes than this, a share says little.
const LEAST_SAMPLE: usize = 300;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name)
        .map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number, not {text:?}")))
}

fn describe(decision: &Decision) -> String {
    match &decision.plan {
        Some(plan) => plan.to_string(),
        None => format!("{:?}", decision.status),
    }
}

fn check_scene(profile: &Profile, seed: u64, means: Means) -> Verdict {
    let scene = nearest::made_plain(generate::scene(profile, seed));
    let toml = print::to_toml(&scene);
    let problem = Problem::new(&scene);
    let decision = catch_unwind(|| engine::decide(&toml, means)).unwrap_or_else(|_| Err("the engine panics".into()));
    let verdict = match &decision {
        Ok(decision) => compare::judge(&problem, decision),
        Err(error) => Err(error.clone()),
    };
    verdict.unwrap_or_else(|fault| {
        let name = profile.name;
        let engine = decision.as_ref().map_or("no decision".into(), describe);
        let reference = describe(&compare::reference_decision(&problem));
        panic!(
            "profile {name}, seed {seed}, by {means:?}: {fault}\n\n{toml}\
             engine: {engine}\nreference: {reference}\n\n\
             To repeat: WILE_ORACLE_SEED={seed} WILE_ORACLE_CASES=1 \
             cargo test -p wile-sandbox --test oracle {name}"
        )
    })
}

/// Plans the scenes again by other means, which must decide most of those that were decided before.
fn check_again(profile: &Profile, first_seed: u64, verdicts: &[Verdict], means: Means) {
    let has_plan = |verdict: &Verdict| matches!(verdict, Verdict::Optimal { .. });
    let is_decided = |verdict: &Verdict| has_plan(verdict) || *verdict == Verdict::Unreachable;
    let decided = verdicts.iter().zip(0..).filter(|(verdict, _)| is_decided(verdict));
    let again: Vec<_> =
        decided.map(|(was, case)| (was, check_scene(profile, first_seed.wrapping_add(case), means))).collect();
    let solvable = again.iter().filter(|(was, _)| has_plan(was)).count();
    let missed = again.iter().filter(|(was, now)| has_plan(was) && *now == Verdict::GaveUp).count();
    let open = again.iter().filter(|(_, now)| matches!(now, Verdict::GaveUp | Verdict::Unproved)).count();
    println!(
        "{} by {means:?}: of {solvable} scenes with a plan, {missed} got none; {open} of all are not proved",
        profile.name
    );
    if verdicts.len() >= LEAST_SAMPLE {
        assert!(missed * 20 <= solvable, "too many plans were missed by {means:?}");
        assert!(means == Means::Satisficing || open * 20 <= again.len(), "too little was proved by {means:?}");
    }
}

fn check_profile(profile: &Profile) {
    let cases = setting("WILE_ORACLE_CASES", DEFAULT_CASES).div_ceil(PROFILES);
    let first_seed = setting("WILE_ORACLE_SEED", 0);
    let verdicts: Vec<_> =
        (0..cases).map(|case| check_scene(profile, first_seed.wrapping_add(case), Means::Usual)).collect();

    let percent = |counts: fn(Verdict) -> bool| {
        let count = verdicts.iter().filter(|&&verdict| counts(verdict)).count();
        100.0 * count as f64 / verdicts.len() as f64
    };
    let optimal = percent(|verdict| matches!(verdict, Verdict::Optimal { .. }));
    let long = percent(|verdict| matches!(verdict, Verdict::Optimal { steps: 3.. }));
    let unreachable = percent(|verdict| verdict == Verdict::Unreachable);
    let nothing_to_plan = percent(|verdict| verdict == Verdict::NothingToPlan);
    let undecided = percent(|verdict| verdict == Verdict::Undecided);
    let gave_up = percent(|verdict| matches!(verdict, Verdict::GaveUp | Verdict::Unproved));
    println!(
        "{}: {cases} scenes, {optimal:.1}% optimal ({long:.1}% with 3+ steps), \
         {unreachable:.1}% unreachable, {nothing_to_plan:.1}% satisfied or unavailable, \
         {undecided:.1}% undecided, {gave_up:.1}% gave up",
        profile.name
    );
    if verdicts.len() >= LEAST_SAMPLE {
        assert!(optimal >= 50.0 && long >= 15.0, "too few plans were compared");
        assert!(unreachable >= 3.0, "too few scenes were proved to have no plan");
        assert!(undecided <= 10.0, "the reference left too many scenes undecided");
        assert!(gave_up <= 10.0, "the engine gave up too often");
    }
    check_again(profile, first_seed, &verdicts, Means::GroundTask);
    check_again(profile, first_seed, &verdicts, Means::Satisficing);
}

#[test]
fn pure_flags() {
    check_profile(&profile::PURE_FLAGS);
}

#[test]
fn gated_flags() {
    check_profile(&profile::GATED_FLAGS);
}

#[test]
fn logic() {
    check_profile(&profile::LOGIC);
}

#[test]
fn crafting() {
    check_profile(&profile::CRAFTING);
}

#[test]
fn arithmetic() {
    check_profile(&profile::ARITHMETIC);
}

#[test]
fn objects() {
    check_profile(&profile::OBJECTS);
}

#[test]
fn movement() {
    check_profile(&profile::MOVEMENT);
}

#[test]
fn everything() {
    check_profile(&profile::EVERYTHING);
}

#[test]
fn further_targets() {
    check_profile(&profile::FURTHER);
}

#[test]
fn aggregates() {
    check_profile(&profile::AGGREGATES);
}

#[test]
fn inventories() {
    check_profile(&profile::INVENTORIES);
}

#[test]
fn recipes() {
    check_profile(&profile::RECIPES);
}

#[test]
fn places() {
    check_profile(&profile::PLACES);
}
