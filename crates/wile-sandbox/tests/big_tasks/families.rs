//! The generated families of `benches/families`, at their three sizes.

use wile::inspect::{Technique, turn_off};
use wile::{Plan, PlanStatus};
use wile_families::{FAMILIES, Family, Supply};
use wile_sandbox::Scene;

use crate::{LITTLE_WORK, QUICK_NO, decide};

/// These have a cliff: see docs/performance.md.
const HARD_AT_SIZE: [(&str, usize); 2] = [("disguises", 2), ("puzzle", 1)];
/// No stock is short in these, so only trying every state shows that there is no plan.
const LOCKED_BY_LOGIC: [&str; 3] = ["disguises", "levers_and_lifts", "puzzle"];

pub fn scene(name: &str, size: u32, supply: Supply) -> Scene {
    Scene::parse(&FAMILIES.iter().find(|family| family.name == name).unwrap().scene(size, 0, supply)).unwrap()
}

fn all() -> impl Iterator<Item = (&'static Family, usize, u32)> {
    FAMILIES
        .iter()
        .flat_map(|family| family.sizes.into_iter().enumerate().map(move |(rank, size)| (family, rank, size)))
}

#[test]
fn every_family_gets_a_plan_at_every_size() {
    for (family, _, size) in
        all().filter(|(it, rank, _)| !HARD_AT_SIZE.iter().any(|(name, from)| *name == it.name && rank >= from))
    {
        let (decision, work) = decide(scene(family.name, size, Supply::Enough).runtime(), None);
        let has_walks = !["puzzle", "tech_tree"].contains(&family.name);
        assert!(
            decision.plan().is_some() && (work <= LITTLE_WORK || !has_walks),
            "{} {size}: {work} units",
            family.name
        );
    }
}

#[test]
fn every_shortage_is_proved_quickly() {
    for (family, rank, size) in all().filter(|(family, ..)| family.can_be_short) {
        let is_logic = LOCKED_BY_LOGIC.contains(&family.name);
        if rank == 0 || !is_logic {
            let (decision, work) = decide(scene(family.name, size, Supply::Short).runtime(), None);
            assert_eq!(decision.status(), PlanStatus::Unreachable, "{} {size}", family.name);
            assert!(is_logic || work <= QUICK_NO, "{} {size}: {work} units", family.name);
        }
    }
}

/// Each part may only save work. The scenes are large enough for all of them to come into play.
#[test]
fn no_part_of_the_ground_search_changes_a_proved_cost() {
    use Technique::*;
    let mut compared = 0;
    for family in FAMILIES {
        let proved = |without: &[Technique]| {
            let mut ai = scene(family.name, family.sizes[0], Supply::Enough).runtime();
            without.iter().for_each(|technique| turn_off(&mut ai, *technique));
            ai.set_work_limit(260_000);
            decide(ai, None).0.plan().filter(|plan| plan.optimal).map(|plan| plan.cost)
        };
        let plain = proved(&[LmCut, CountedLandmarks, TourBound, StubbornSets, SurplusPruning]);
        if let Some((plain, usual)) = plain.zip(proved(&[])) {
            assert!((plain - usual).abs() < 1e-4, "{}: {usual} for {plain}", family.name);
            compared += 1;
        }
    }
    assert!(compared >= 8, "{compared}");
}

/// Greedy search wanders among switches, and pressing the same ones again undoes them.
#[test]
fn no_stretch_of_an_unproved_plan_undoes_itself() {
    let mut ai = scene("puzzle", 6, Supply::Enough).runtime();
    [Technique::ExactSearch, Technique::NeighborhoodSearch, Technique::WeightedSearch]
        .into_iter()
        .for_each(|it| turn_off(&mut ai, it));
    let actions: Vec<_> = ai.domain().actions().collect();
    let Plan { steps, .. } = decide(ai, None).0.plan().unwrap().clone();
    let mut pressed = vec![0_u64];
    for step in &steps {
        let now = pressed[pressed.len() - 1] ^ 1 << actions.iter().position(|action| *action == step.action).unwrap();
        assert!(!pressed.contains(&now), "{steps:?}");
        pressed.push(now);
    }
    assert!(steps.len() > 5);
}
