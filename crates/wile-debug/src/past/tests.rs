//! Where the past is kept, and how much of it, changes no answer.

use wile_sandbox::{Sandbox, Scene};

use super::Past;
use crate::observe::Observer;

/// Two pasts of the same two minutes, with every agent watched. `tend` is given the second after each tick.
fn twins(example: &str, mut second: Past, tend: impl Fn(&mut Past)) -> [Past; 2] {
    let path = format!("{}/../../examples/{example}/scene.toml", env!("CARGO_MANIFEST_DIR"));
    let (mut sandbox, mut first) = (Sandbox::new(&Scene::load(path).unwrap()), Past::default());
    let mut observers: [Observer; 2] = Default::default();
    for agent in sandbox.runtime().agents().collect::<Vec<_>>() {
        sandbox.runtime_mut().watch(agent, true).unwrap();
    }
    for _ in 0..2400 {
        sandbox.tick();
        for (past, observer) in [&mut first, &mut second].into_iter().zip(&mut observers) {
            past.add(observer.observe(sandbox.runtime_mut()).0).unwrap();
        }
        tend(&mut second);
    }
    [first, second]
}

/// At every seventh tick that `other` has. Its earlier plans may be fewer.
fn assert_agree(whole: &Past, other: &Past) {
    let agents = whole.members.iter().zip(0..).filter(|(member, _)| member.identity.agent_type.is_some());
    for (member, id) in agents {
        let lives = [&member.life, &other.member(id).unwrap().life];
        for (time, _) in other.frames.until(other.end()).step_by(7) {
            let [mut expected, found] = [whole, other].map(|past| past.explain(id, *time).unwrap());
            let kept = expected.before.iter().filter(|plan| plan.ended_at > Some(other.start())).count();
            expected.before.truncate(kept.max(found.before.len()));
            assert_eq!(found, expected);
            let [expected, found] = lives.map(|life| {
                (life.position(*time), life.facts.at(*time).collect::<Vec<_>>(), life.plans.activity.at(*time))
            });
            assert_eq!(found, expected);
            assert_eq!(other.work.shares_of(*time), whole.work.shares_of(*time));
        }
    }
}

#[test]
fn a_past_in_a_temporary_file_answers_as_one_in_memory() {
    let [held, spilled] = twins("tavern", Past::with_room(0), |_| {});
    assert_agree(&held, &spilled);
}

#[test]
fn forgetting_the_oldest_changes_no_answer_about_the_rest() {
    for example in ["tavern", "workshop"] {
        let [whole, trimmed] = twins(example, Past::default(), |past| past.keep_within(20.0, usize::MAX));
        assert!(trimmed.start() >= 99.0);
        assert_agree(&whole, &trimmed);
    }
}
