//! Holds each reason that `why_not` states against the reference, and looks for those that it leaves out.

mod completeness;
mod sufficiency;
mod truth;

use std::collections::BTreeMap;

use wile::Rejection;

use crate::compare::goal_choice;
use crate::engine::{self, Means, Plan};
use crate::generate::{self, profile};
use crate::model::{Behavior, Goal, option_name};
use crate::reference::candidates::{Candidate, Problem, Pursuit};
use crate::{DEFAULT_CASES, nearest, print, setting};

/// Each reason takes a search of its own, so this test takes fewer scenes.
const SHARE_OF_CASES: u64 = 90;

/// One decision, with the engine's reasons.
struct Case<'a> {
    problem: &'a Problem<'a>,
    winner: Option<(&'a Plan, &'a Pursuit)>,
    rows: &'a [Rejection],
}

impl Case<'_> {
    /// Whether the row is about this option and target. One with no target is about all.
    fn covers(&self, row: &Rejection, option: Option<usize>, target: Option<usize>) -> bool {
        let name = target.map(|target| self.problem.scene.label(target));
        row.option == option.map(option_name) && (row.target.is_none() || row.target == name)
    }

    /// Whether the further targets that the row names are the candidate's.
    fn has_further_of(&self, row: &Rejection, candidate: &Candidate) -> bool {
        let own = || candidate.with.iter().map(|(name, it)| (print::name_text(*name), self.problem.scene.label(*it)));
        row.with.iter().all(|(name, label)| own().any(|own| own.0 == *name && own.1 == *label))
    }

    fn goal(&self, candidate: &Candidate) -> &Behavior {
        &self.problem.scene.goals[candidate.index].behavior
    }
}

/// The generator's goals are hardly ever satisfied, so the opposite of one mostly is.
fn contrary_to(goal: &Goal) -> Option<Goal> {
    let mut behavior = Behavior { name: "contrary".into(), ..goal.behavior.clone() };
    behavior.base.conditions = vec![behavior.base.conditions.first()?.clone().negated()];
    Some(Goal { behavior, priority: goal.priority, does: Vec::new() })
}

/// The kinds of reason that were confirmed.
fn check_scene(profile: &profile::Profile, seed: u64) -> Vec<String> {
    let mut scene = generate::scene(profile, seed);
    // The reference has no `!=` for ranges.
    if seed.is_multiple_of(4) && !scene.facts.iter().any(|fact| fact.sizeless) {
        scene.goals.extend(contrary_to(&scene.goals[0]));
    }
    let scene = nearest::made_plain(scene);
    let (toml, problem) = (print::to_toml(&scene), Problem::new(&scene));
    let (plan, rows) = (engine::decide(&toml, Means::Usual).unwrap().plan, engine::why_not(&toml).rejected);
    let pursuit = |plan: &Plan| problem.pursuits().find(|pursuit| goal_choice(&scene, pursuit) == plan.goal).unwrap();
    let case = Case { problem: &problem, winner: plan.as_ref().map(|plan| (plan, pursuit(plan))), rows: &rows };
    let fail = |fault: String| -> ! {
        let plan = plan.as_ref().map_or("no plan".into(), Plan::to_string);
        let rows: String = rows.iter().map(|row| format!("{row}\n")).collect();
        panic!(
            "profile {}, seed {seed}: {fault}\n\n{toml}{plan}\n{rows}\n\
             To repeat: WILE_ORACLE_SEED={seed} WILE_ORACLE_CASES=1 cargo test -p wile-sandbox --test oracle reasons",
            profile.name
        )
    };
    case.check_completeness().unwrap_or_else(|missing| fail(format!("there is no reason for {missing}")));
    let is_confirmed = |row: &&Rejection| case.judge(row).unwrap_or_else(|fault| fail(format!("`{row}`, but {fault}")));
    let kind = |row: &Rejection| format!("{} {}", row.action.as_ref().map_or("goal", |_| "action"), row.reason.name());
    rows.iter().filter(is_confirmed).map(kind).collect()
}

/// How often each kind of reason was confirmed.
fn check_profiles(profiles: impl Iterator<Item = &'static profile::Profile>, cases: u64) -> BTreeMap<String, usize> {
    let (first_seed, mut confirmed) = (setting("WILE_ORACLE_SEED", 0), BTreeMap::<String, usize>::new());
    for profile in profiles {
        for kind in (0..cases).flat_map(|case| check_scene(profile, first_seed.wrapping_add(case))) {
            *confirmed.entry(kind).or_default() += 1;
        }
    }
    println!("confirmed: {confirmed:?}");
    confirmed
}

#[test]
fn each_stated_reason_is_true_with_goods() {
    let cases = setting("WILE_ORACLE_CASES", DEFAULT_CASES).div_ceil(6 * SHARE_OF_CASES);
    let confirmed = check_profiles(profile::GOODS.into_iter(), cases);
    assert!(confirmed.values().sum::<usize>() as u64 >= cases, "too few reasons were confirmed");
}

#[test]
fn each_stated_reason_is_true_and_none_is_missing() {
    let cases = setting("WILE_ORACLE_CASES", DEFAULT_CASES).div_ceil(SHARE_OF_CASES);
    let confirmed = check_profiles(profile::ALL.into_iter().filter(|profile| profile.goods.is_none()), cases);
    let of_both = ["when", "no_target", "unmet", "dearer"].map(|it| [format!("goal {it}"), format!("action {it}")]);
    for kind in of_both.into_iter().flatten().chain(["goal satisfied".into(), "goal outranked".into()]) {
        assert!(cases < 50 || confirmed.get(&kind).is_some_and(|count| *count >= 3), "too few of `{kind}`");
    }
}
