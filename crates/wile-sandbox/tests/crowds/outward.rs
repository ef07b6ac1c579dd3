//! Large kinds are searched from the agent outward, and their open objects are indexed. Neither may change a result.

use wile::inspect::{self, Technique};
use wile_sandbox::Sandbox;

use crate::{assert_same, play, random};

#[test]
fn a_plan_found_outward_scores_as_the_best_among_all() {
    let (mut compared, mut spared) = (0, 0);
    for seed in random::seeds(60) {
        let mut sandbox = Sandbox::new(&random::scene(seed));
        for seconds in [0.3, 1.0] {
            sandbox.run(seconds, |_, _| {});
            let [mut outward, mut plain] = [(); 2].map(|()| sandbox.runtime().clone());
            inspect::turn_off(&mut plain, Technique::NearestFirst);
            inspect::take_no_shortcuts(&mut plain);
            let agents: Vec<_> = plain.agents().collect();
            for &agent in agents.iter().rev().take(6) {
                let [found, best] = [&mut outward, &mut plain].map(|ai| ai.plan(agent, None, &()).unwrap());
                if best.plan().is_none_or(|plan| plan.optimal) {
                    let score = |decision: &wile::Decision| decision.plan().map(|plan| (plan.score, plan.optimal));
                    assert_eq!(score(&found), score(&best), "seed {seed}: {found:?} against {best:?}");
                    compared += 1;
                }
                let [few, all] = [&mut outward, &mut plain].map(|ai| {
                    inspect::profile(ai, [agent], None, &())
                        .unwrap()
                        .iter()
                        .map(|goal| goal.effort.candidates)
                        .sum::<u64>()
                });
                spared += u32::from(2 * few < all);
            }
        }
    }
    assert!(compared > 600 && spared > 200, "{compared} compared, {spared} with under half the candidates");
}

#[test]
fn the_indexes_change_no_event() {
    for seed in random::seeds(12) {
        let scene = random::scene(seed);
        assert_same(&play(&scene, 4.0, 1, |_| {}), &play(&scene, 4.0, 1, inspect::take_no_shortcuts));
    }
}

#[test]
fn threads_change_no_event_among_large_kinds() {
    for seed in random::seeds(12) {
        let (scene, budget) = (random::scene(seed), [None, Some(400), Some(3000)][seed as usize % 3]);
        let [alone, paired] = [1, 2].map(|threads| play(&scene, 4.0, threads, |ai| ai.set_budget(budget)));
        assert_same(&alone, &paired);
    }
}

#[test]
fn a_crowd_resumes_from_a_save_with_its_waits_scans_and_events() {
    for seed in random::seeds(12) {
        let scene = random::scene(seed);
        let mut unbroken = Sandbox::new(&scene);
        unbroken.runtime_mut().set_budget([None, Some(60), Some(500)][seed as usize % 3]);
        let mut broken = unbroken.clone();
        for tick in 0..70 {
            if tick % 3 == 0 {
                let bytes = broken.save();
                broken = Sandbox::new(&scene);
                broken.load(&bytes).unwrap();
            }
            [&mut unbroken, &mut broken].into_iter().for_each(Sandbox::tick);
            assert_eq!(broken.events(), unbroken.events(), "seed {seed}, tick {tick}");
            assert_eq!(broken.runtime().work_done(), unbroken.runtime().work_done(), "seed {seed}, tick {tick}");
        }
        assert_eq!(broken.runtime().state_hash(), unbroken.runtime().state_hash(), "seed {seed}");
    }
}
