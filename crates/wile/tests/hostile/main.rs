//! Random domains, played by a game that does everything late, twice or not at all.
//!
//! `WILE_HOSTILE_CASES=N` plays more cases, and `WILE_HOSTILE_SEED=S` plays just that one.

mod assignment;
mod audit;
mod bookings;
mod calm;
mod conservation;
mod coverage;
mod dice;
mod domain;
mod friendly;
mod maps;
mod meddling;
mod reasons;
mod records;
mod refusals;
mod saving;
mod session;
mod shortcuts;
mod steady;
mod teams;
mod watching;

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use coverage::Coverage;
use dice::Dice;
use session::Session;

const DEFAULT_CASES: u64 = 400;
const HOSTILE_TICKS: usize = 120;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().expect("a whole number"))
}

fn seeds() -> Range<u64> {
    match setting("WILE_HOSTILE_SEED") {
        Some(seed) => seed..seed + 1,
        None => 0..setting("WILE_HOSTILE_CASES").unwrap_or(0).max(DEFAULT_CASES),
    }
}

/// Shows the domain and the seed of a case that fails.
fn replayable<T>(seed: u64, text: &str, case: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(case)).unwrap_or_else(|panic| {
        eprintln!("{text}\nreplay with WILE_HOSTILE_SEED={seed}");
        resume_unwind(panic)
    })
}

fn play(seed: u64, coverage: &mut Coverage) {
    let mut dice = Dice::new(seed);
    let text = domain::generate(&mut dice);
    coverage.note_domain(&text);
    replayable(seed, &text, || {
        let mut session = Session::new(&text, dice, coverage);
        (0..HOSTILE_TICKS).for_each(|_| session.meddle_and_tick());
        session.check_refusals();
        session.check_that_everyone_gets_home();
        session.check_that_nothing_outlasts_the_agents();
    });
}

#[test]
fn the_runtime_keeps_its_promises_to_a_hostile_game() {
    let mut coverage = Coverage::default();
    seeds().for_each(|seed| play(seed, &mut coverage));
    if seeds().count() > 1 {
        coverage.assert_complete();
    }
}

#[test]
fn the_promises_outlast_reloads_to_other_domains() {
    let mut coverage = Coverage::default();
    for seed in seeds() {
        let mut dice = Dice::new(seed);
        let first = domain::generate(&mut dice);
        replayable(seed, &first, || {
            let mut session = Session::new(&first, dice, &mut coverage);
            for _ in 0..HOSTILE_TICKS / 2 {
                session.meddle();
                if session.dice.one_in(8) {
                    let text = domain::generate(&mut session.dice);
                    std::mem::take(&mut session.paused)
                        .into_iter()
                        .for_each(|agent| _ = session.ai.set_paused(agent, false));
                    session.take_events();
                    session.audit.settle_reports(&session.ai, &Default::default());
                    session.ai.reload(wile::Domain::parse(&text).unwrap());
                    let kept = session.ai.agents().filter(|agent| session.ai.current_run(*agent).unwrap().is_some());
                    kept.for_each(|_| session.coverage.note("a step outlived a reload"));
                }
                session.tick(0.3);
            }
            session.check_that_nothing_outlasts_the_agents();
        });
    }
    let enough = seeds().count() as u32 / 10;
    assert!(coverage.count("because reloaded") >= enough && coverage.count("a step outlived a reload") >= enough);
}

#[test]
fn a_plan_that_nothing_disturbs_is_carried_out() {
    let long_plans = seeds().map(|seed| {
        let mut dice = Dice::new(seed);
        let text = calm::without_surprises(&domain::generate(&mut dice));
        replayable(seed, &text, || calm::play(&text, &mut dice))
    });
    assert!(long_plans.sum::<usize>() >= seeds().count() / 4, "too few plans have several steps");
}
