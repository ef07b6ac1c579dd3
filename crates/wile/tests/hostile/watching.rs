//! The hostile game again, with its agents watched.

use std::collections::BTreeSet;

use wile::*;

use crate::coverage::Coverage;
use crate::dice::Dice;
use crate::records::Diary;
use crate::session::Session;
use crate::steady::Steady;
use crate::{HOSTILE_TICKS, domain, reasons, replayable, seeds};

/// A watched rethink is slow, so these tests play fewer cases.
const SHARE_OF_CASES: usize = 6;

/// Calls `look` before each tick, and gives all the events.
fn play(seed: u64, mut look: impl FnMut(&mut Session, &str)) -> Vec<Event> {
    let (mut dice, mut coverage) = (Dice::new(seed), Coverage::default());
    let text = domain::generate(&mut dice);
    replayable(seed, &text, || {
        let mut session = Session::new(&text, dice, &mut coverage);
        session.is_steady = true;
        for _ in 0..HOSTILE_TICKS {
            look(&mut session, &text);
            session.meddle_and_tick();
        }
        session.events
    })
}

fn some_seeds() -> impl Iterator<Item = u64> {
    seeds().step_by(SHARE_OF_CASES)
}

#[test]
fn watching_never_changes_a_decision() {
    for seed in some_seeds() {
        let (mut dice, mut tap) = (Dice::new(!seed), None);
        let watched = play(seed, |Session { ai, .. }, _| {
            tap.get_or_insert_with(|| inspect::tap(ai));
            for agent in ai.agents().collect::<Vec<_>>() {
                ai.watch(agent, !dice.one_in(10)).unwrap();
                if let Some(run) = ai.current_run(agent).unwrap() {
                    _ = ai.set_note(run.id, dice.below(3));
                }
                if dice.one_in(30) {
                    ai.why_not(agent, None, &Steady(dice.below(1000), dice.one_in(2))).unwrap();
                    ai.overlay(agent).unwrap();
                }
            }
        });
        let unwatched = play(seed, |_, _| {});
        assert!(!unwatched.is_empty());
        watched.iter().zip(&unwatched).for_each(|(one, other)| assert_eq!(one, other, "seed {seed}"));
        assert_eq!(watched.len(), unwatched.len(), "seed {seed}");
    }
}

#[test]
fn the_records_agree_with_the_events() {
    for seed in some_seeds() {
        let (mut diaries, mut read) = (Vec::<Diary>::new(), 0);
        play(seed, |Session { ai, events, .. }, _| {
            diaries.retain(|diary| ai.is_watched(diary.agent).is_ok());
            for diary in &mut diaries {
                events[read..].iter().for_each(|event| diary.follow(ai.domain(), event));
                diary.check(ai);
            }
            read = events.len();
            for agent in ai.agents().collect::<Vec<_>>() {
                let is_idle = ai.current_run(agent).unwrap().is_none() && ai.current_plan(agent).unwrap().is_none();
                if is_idle && !ai.is_watched(agent).unwrap() {
                    ai.watch(agent, true).unwrap();
                    diaries.push(Diary::new(agent));
                }
            }
        });
    }
}

#[test]
fn each_reason_of_a_running_agent_is_true() {
    let mut confirmed = BTreeSet::new();
    for seed in some_seeds() {
        let (mut dice, mut file) = (Dice::new(!seed), None);
        play(seed, |session, text| {
            let (agent, game) = (dice.pick(&session.living_agents()), Steady(dice.below(1000), dice.one_in(2)));
            confirmed.extend(reasons::check(
                &session.ai,
                agent,
                &game,
                file.get_or_insert_with(|| text.parse().unwrap()),
            ));
        });
    }
    let all = "abort_when claimed cooldown dearer disabled failed_lately forced graph no_path no_target outranked \
               satisfied unmet when";
    if seeds().count() > 1 {
        confirmed.remove("gave_up");
        assert_eq!(confirmed, all.split(' ').collect());
    }
}
