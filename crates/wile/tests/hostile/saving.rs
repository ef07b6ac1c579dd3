//! Saving must change nothing, whatever the game has done, and a save must load under any other domain.

use wile::*;

use crate::coverage::Coverage;
use crate::dice::Dice;
use crate::session::{Backwards, Session};
use crate::{domain, replayable, seeds};

const TICKS: usize = 80;

/// The events, and the state hash after each tick.
fn play(seed: u64, set_up: impl FnOnce(&mut Session)) -> (Vec<Event>, Vec<u64>) {
    let (mut dice, mut coverage) = (Dice::new(seed), Coverage::default());
    let text = domain::generate(&mut dice);
    replayable(seed, &text, || {
        let mut session = Session::new(&text, dice, &mut coverage);
        session.threads = Some(Backwards(1));
        session.is_steady = true;
        session.ai.set_budget([None, Some(10), Some(200)][seed as usize % 3]);
        set_up(&mut session);
        let tick = |_| {
            session.meddle_and_tick();
            session.ai.state_hash()
        };
        let hashes = (0..TICKS).map(tick).collect();
        (session.events, hashes)
    })
}

fn assert_changes_nothing(set_up: impl Fn(&mut Session)) {
    for seed in seeds().step_by(2) {
        let ((events, hashes), other) = (play(seed, |_| {}), play(seed, &set_up));
        events.iter().zip(&other.0).for_each(|(one, other)| assert_eq!(one, other, "seed {seed}"));
        assert_eq!((events.len(), hashes), (other.0.len(), other.1), "seed {seed}");
    }
}

#[test]
fn a_save_and_load_before_every_tick_changes_nothing() {
    assert_changes_nothing(|session| session.is_saved_each_tick = true);
}

#[test]
fn the_state_hash_is_the_same_on_any_threads() {
    assert_changes_nothing(|session| session.threads = Some(Backwards(3)));
}

#[test]
fn a_load_under_another_domain_is_the_same_as_a_reload() {
    for seed in seeds().step_by(2) {
        let (mut dice, mut coverage) = (Dice::new(seed), Coverage::default());
        let (text, patch) = (domain::generate(&mut dice), Domain::parse(&domain::generate(&mut dice)).unwrap());
        replayable(seed, &text, || {
            let mut session = Session::new(&text, dice, &mut coverage);
            (0..20).for_each(|_| session.meddle_and_tick());
            session.meddle();
            let (mut loaded, mut host) = (Runtime::new(patch.clone()), Runtime::new(patch.clone()));
            let mut leaving = session.ai.clone();
            assert_eq!(loaded.load(&session.ai.save()).unwrap(), session.ai.reload(patch));
            for agent in leaving.agents().collect::<Vec<_>>() {
                host.put_agent(&leaving.take_agent(agent).unwrap()).unwrap();
            }
            for ai in [&mut loaded, &mut session.ai, &mut host] {
                ai.tick(0.5, &()).unwrap();
                ai.clone().load(&ai.save()).unwrap();
            }
            assert_eq!(loaded.state_hash(), session.ai.state_hash());
            assert!(loaded.drain_events().eq(session.ai.drain_events()));
            assert_eq!(host.agents().count(), loaded.agents().count());
        });
    }
}
