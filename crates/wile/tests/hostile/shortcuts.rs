//! Sleeping, lazy drift, the spatial index and threads must change no event.

use wile::*;

use crate::coverage::Coverage;
use crate::dice::Dice;
use crate::session::{Backwards, Session};
use crate::{domain, replayable, seeds};

const TICKS: usize = 300;

/// The game is mostly calm, so that agents do fall asleep. Gives the events, and the work that they took.
fn play(seed: u64, set_up: impl FnOnce(&mut Session)) -> (Vec<Event>, u64) {
    let (mut dice, mut coverage) = (Dice::new(seed), Coverage::default());
    let text = domain::generate(&mut dice);
    replayable(seed, &text, || {
        let (mut session, mut work) = (Session::new(&text, dice, &mut coverage), 0);
        session.is_steady = true;
        set_up(&mut session);
        for _ in 0..TICKS {
            if session.dice.one_in(12) {
                session.meddle();
            }
            session.living_agents().into_iter().for_each(|agent| stroll(&mut session, agent));
            let dt = session.dice.pick(&[0.0, 0.016, 0.05, 0.05, 0.05, 0.1, 0.3, 0.5]);
            session.tick(dt);
            work += session.ai.work_done();
        }
        (session.events, work)
    })
}

/// Takes a short stride, not always toward the goal, and now and then finishes a run.
fn stroll(session: &mut Session, agent: AgentId) {
    let (run, at) = (session.ai.current_run(agent).unwrap(), session.ai.position(agent).unwrap());
    let toward = match run.and_then(|run| run.approach) {
        _ if session.dice.one_in(20) => Some(session.dice.point()).map(|point| point.to_point()),
        approach => approach.map(|approach| approach.destination),
    };
    if let Some(toward) = toward {
        session
            .ai
            .set_position(agent, [0, 1, 2].map(|axis| at[axis] + (toward[axis] - at[axis]).clamp(-0.2, 0.2)))
            .unwrap();
    }
    if let Some(run) = run.filter(|run| run.approach.is_none() && session.dice.one_in(25)) {
        session.report(run.id, Some(Report::Success));
    }
}

fn assert_same(seed: u64, (one, other): (&[Event], &[Event])) {
    one.iter().zip(other).for_each(|(one, other)| assert_eq!(one, other, "seed {seed}"));
    assert_eq!(one.len(), other.len(), "seed {seed}");
}

#[test]
fn the_shortcuts_change_no_event_and_save_work() {
    let (mut with, mut without) = (0, 0);
    for seed in seeds().step_by(2) {
        let (quick, plain) = (play(seed, |_| {}), play(seed, |session| inspect::take_no_shortcuts(&mut session.ai)));
        assert_same(seed, (&quick.0, &plain.0));
        (with, without) = (with + quick.1, without + plain.1);
    }
    assert!(with < without || seeds().count() == 1, "{with} against {without}");
}

#[test]
fn threads_change_no_event_with_a_budget_or_without() {
    for seed in seeds().step_by(3) {
        let on = |threads: usize| {
            play(seed, |session| {
                session.ai.set_budget([None, Some(30), Some(600)][seed as usize / 3 % 3]);
                session.threads = Some(Backwards(threads));
            })
        };
        let (alone, together) = (on(1), on(3));
        assert_same(seed, (&alone.0, &together.0));
        assert_eq!(alone.1, together.1, "seed {seed}");
    }
}
