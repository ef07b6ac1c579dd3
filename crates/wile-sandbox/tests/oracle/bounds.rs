//! The heuristics: each is admissible at every state, and none is needed for the cheapest plan.

use crate::engine::{self, Means};
use crate::generate::{self, profile};
use crate::{DEFAULT_CASES, PROFILES, nearest, print, setting};
use wile::inspect::{StateBounds, Technique, bounds_at_every_state, turn_off};

const MOST_STATES: usize = 300;
/// A walk's bound is in floating point, and each of its moves is rounded to a millionth.
const ROUNDING: i64 = 20;

/// Each with its name, for a failure.
fn scenes(one_in: u64) -> impl Iterator<Item = (String, String)> {
    let (cases, first_seed) = (setting("WILE_ORACLE_CASES", DEFAULT_CASES), setting("WILE_ORACLE_SEED", 0));
    (0..cases.div_ceil(one_in * PROFILES)).flat_map(move |case| {
        profile::ALL.map(|profile| {
            let seed = first_seed.wrapping_add(case);
            let toml = print::to_toml(&nearest::without_nearest(generate::scene(profile, seed)));
            let name = format!("profile {}, seed {seed}\n\n{toml}", profile.name);
            (toml, name)
        })
    })
}

#[test]
fn no_heuristic_is_above_the_true_cost_at_any_state() {
    let (mut states, mut informed) = (0, Technique::ALL.map(|_| None::<u64>));
    for (toml, name) in scenes(4) {
        let (_, mut ai, agent) = engine::load(&toml, Means::Usual).unwrap();
        for StateBounds { cost, bounds } in bounds_at_every_state(&mut ai, agent, MOST_STATES).unwrap() {
            states += u64::from(cost.is_some());
            for (technique, bound) in bounds {
                assert!(
                    cost.is_none_or(|cost| bound <= cost + ROUNDING),
                    "{technique:?} gives {bound} for {cost:?}: {name}"
                );
                *informed[technique as usize].get_or_insert(0) += u64::from(bound > 0);
            }
        }
    }
    println!("{states} states with a plan; above 0: {:?}", Vec::from_iter(Technique::ALL.iter().zip(informed)));
    if setting("WILE_ORACLE_CASES", DEFAULT_CASES) >= DEFAULT_CASES {
        assert_eq!(informed.iter().flatten().filter(|count| **count >= 20).count(), 10, "a heuristic was hardly tried");
    }
}

#[test]
fn turning_a_technique_off_changes_no_proved_score() {
    let mut compared = 0;
    for (toml, name) in scenes(16) {
        let best = |without: Option<Technique>| {
            let is_ground = without.is_some_and(|it| it as usize > Technique::LiftedSearch as usize);
            let means = if is_ground { Means::GroundTask } else { Means::Usual };
            let (scene, mut ai, agent) = engine::load(&toml, means).unwrap();
            without.into_iter().for_each(|technique| turn_off(&mut ai, technique));
            ai.plan(agent, None, scene.game()).unwrap().plan().filter(|plan| plan.optimal).map(|plan| plan.score)
        };
        let Some(usual) = best(None) else { continue };
        for (technique, score) in Technique::ALL.into_iter().filter_map(|it| Some((it, best(Some(it))?))) {
            assert!((score - usual).abs() < 1e-3, "without {technique:?}, {score} for {usual}: {name}");
            compared += 1;
        }
    }
    assert!(compared >= setting("WILE_ORACLE_CASES", DEFAULT_CASES) / 4, "too few plans were compared");
}
