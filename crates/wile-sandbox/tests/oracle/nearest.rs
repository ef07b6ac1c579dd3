//! `nearest`, where a candidate may be of no use and so not count.
//!
//! The reference counts every candidate. So the engine must do at least as well as that, have a plan whenever there
//! is one among all candidates, and go beyond the count only with cause.

use wile::PlanStatus;

use crate::compare::{goal_choice, resolve_steps};
use crate::engine::Means;
use crate::generate::{self, profile};
use crate::model::{Scene, Targets};
use crate::reference::candidates::{Candidate, Problem, Pursuit};
use crate::reference::eval::present_facts;
use crate::reference::search::{cheapest_legal, solve};
use crate::reference::steps::replay;
use crate::{DEFAULT_CASES, engine, print, setting};

pub fn without_nearest(mut scene: Scene) -> Scene {
    for behavior in scene.behaviors() {
        behavior.nearest = None;
        behavior.further.iter_mut().for_each(|further| further.nearest = None);
    }
    scene
}

pub fn limit_to_one(scene: &mut Scene) {
    scene.behaviors().filter(|it| matches!(it.targets, Targets::Kinds(_))).for_each(|it| it.nearest = Some(1));
    scene.behaviors().flat_map(|it| &mut it.further).for_each(|it| it.nearest = Some(1));
}

fn has_plan(problem: &Problem, pursuit: &Pursuit) -> bool {
    matches!(cheapest_legal(problem, pursuit, f64::INFINITY), Ok(Some(_)))
}

fn is_ready(scene: &Scene, candidate: &Candidate) -> bool {
    candidate.context(scene).all_hold(&candidate.fields.conditions, &present_facts(scene))
}

fn is_same(one: &Candidate, other: &Candidate) -> bool {
    (one.index, one.option, one.target) == (other.index, other.option, other.target) && one.with == other.with
}

/// Whether `nearest` leaves nothing out, or all that it keeps is sure to count.
fn is_plain(scene: &Scene) -> bool {
    let all = without_nearest(scene.clone());
    let (near, all) = (Problem::new(scene), Problem::new(&all));
    let counts = |action: &Candidate| !scene.actions[action.index].behavior.has_nearest() || is_ready(scene, action);
    (near.actions.len(), near.pursuits().count()) == (all.actions.len(), all.pursuits().count())
        && near.pursuits().filter(|it| scene.goals[it.goal.index].behavior.has_nearest()).all(|it| has_plan(&near, it))
        || near.actions.iter().all(counts) && near.pursuits().all(|pursuit| has_plan(&near, pursuit))
}

/// For the checks that need to know just which candidates the engine has.
pub fn made_plain(scene: Scene) -> Scene {
    if is_plain(&scene) { scene } else { without_nearest(scene) }
}

/// Whether the plan went beyond the count.
fn check(scene: &Scene) -> Result<bool, String> {
    let all = without_nearest(scene.clone());
    let (near, all) = (Problem::new(scene), Problem::new(&all));
    let decision = engine::decide(&print::to_toml(scene), Means::Usual)?;
    let Some(plan) = decision.plan else {
        let is_missed = decision.status != PlanStatus::GaveUp && solve(&all, None).best.is_some();
        return if is_missed { Err("farther candidates have a plan".into()) } else { Ok(false) };
    };
    let pursuit = all.pursuits().find(|it| goal_choice(all.scene, it) == plan.goal).ok_or("its goal is not open")?;
    let steps = resolve_steps(&all, pursuit, &plan)?;
    replay(&all, pursuit, &steps)?;
    let rank = all.priority(pursuit);
    if plan.optimal && solve(&all, None).best.is_some_and(|best| all.priority(best.pursuit) > rank) {
        return Err("a goal of higher priority has a plan among farther candidates".into());
    }
    let best = solve(&near, None).best.filter(|best| near.priority(best.pursuit) == rank);
    if plan.optimal && best.is_some_and(|best| best.score < plan.score - 1e-4) {
        return Err("the nearest candidates have a cheaper plan".into());
    }

    let mut rivals =
        near.pursuits().filter(|it| (it.goal.index, it.goal.option) == (pursuit.goal.index, pursuit.goal.option));
    let lacks_plan = rivals.any(|it| !has_plan(&near, it));
    let far: Vec<_> = steps.iter().filter(|step| !near.actions.iter().any(|it| is_same(it, step.action))).collect();
    let has_cause = |index: usize| near.actions.iter().any(|it| it.index == index && !is_ready(scene, it));
    let is_far_goal = !near.pursuits().any(|it| is_same(&it.goal, &pursuit.goal));
    match lacks_plan || !is_far_goal && far.iter().all(|step| has_cause(step.action.index)) {
        true => Ok(is_far_goal || !far.is_empty()),
        false => Err("it goes beyond `nearest` with no cause".into()),
    }
}

#[test]
fn candidates_that_no_plan_can_use_do_not_count() {
    let (cases, first_seed) =
        (setting("WILE_ORACLE_CASES", DEFAULT_CASES).div_ceil(15), setting("WILE_ORACLE_SEED", 0));
    let mut went_beyond = 0;
    for profile in [&profile::OBJECTS, &profile::EVERYTHING, &profile::FURTHER] {
        for seed in (0..cases).map(|case| first_seed.wrapping_add(case)) {
            let mut scene = generate::scene(profile, seed);
            limit_to_one(&mut scene);
            let fail = |fault| panic!("profile {}, seed {seed}: {fault}\n\n{}", profile.name, print::to_toml(&scene));
            went_beyond += u64::from(check(&scene).unwrap_or_else(fail));
        }
    }
    println!("{went_beyond} plans went beyond `nearest`");
    assert!(went_beyond >= cases / 20, "too few plans went beyond `nearest`");
}
