//! What an open recording takes of the heap.

use wile::{AgentDef, Runtime};
use wile_debug::Recording;

use crate::support::*;

const WALKERS: &str = "
    kinds.post.facts.stale = { default = 60, min = 0, max = 60, per_second = 1 }
    actions.walk = { moves = true, cost = 'distance' }
    actions.look = { target = 'post', within = 0, on_success = 'target.stale = 0' }
    goals.roam = { target = 'post', nearest = 3, when = 'target.stale > 9', does = 'look' }
    agents.deer = { count = 8, spread = 15, speed = 3 }
    objects.post = { kind = 'post', count = 24, spread = 15 }";

const FIDGETERS: &str = "
    facts.itch = { default = 0, min = 0, max = 100, per_second = 13 }
    actions = { scratch.effects = 'itch = 0', fidget = {} }
    goals.relief = { priority = 1, when = 'itch > 30', wants = 'itch <= 15' }
    goals.idle.does = 'fidget'
    agents.child.count = 8";

/// The most bytes that opening it takes at once, with the number of its changes.
fn cost(bytes: &[u8]) -> [u64; 2] {
    let changes =
        |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap()["changes"].as_array().map(Vec::len);
    let changes: usize = str::from_utf8(bytes).unwrap().lines().filter_map(changes).sum();
    [allocation_counter::measure(|| drop(Recording::read(bytes).unwrap())).bytes_max, changes as u64]
}

/// How many bytes more each change of the second half takes.
fn growth(bytes: &[u8]) -> u64 {
    let lines: Vec<_> = bytes.split_inclusive(|byte| *byte == b'\n').collect();
    let ([half, some], [whole, all]) = (cost(&lines[..lines.len() / 2].concat()), cost(bytes));
    assert!(all - some > 5000, "{some} and {all} changes");
    whole.saturating_sub(half) / (all - some)
}

#[test]
fn a_change_takes_a_few_dozen_bytes() {
    for (text, is_watched, most) in [(WALKERS, false, 45), (FIDGETERS, false, 45), (WALKERS, true, 60)] {
        let (mut sandbox, mut recorder) = (scene(text), recorder());
        if is_watched {
            watch_all(sandbox.runtime_mut());
        }
        play(&mut sandbox, &mut recorder, 10_000);
        let bytes = growth(&recorder.into_inner());
        assert!(bytes <= most, "{bytes} bytes a change, watched: {is_watched}, in {text}");
    }
}

#[test]
fn agents_that_have_left_are_packed_too() {
    let (mut ai, mut recorder) = (Runtime::new(scene(FIDGETERS).runtime().domain().clone()), recorder());
    for visitor in 0..400 {
        let agent = ai.spawn(AgentDef::new().name(format!("visitor {visitor}"))).unwrap();
        for _ in 0..10 {
            ai.tick(1.0, &()).unwrap();
            recorder.record(&mut ai).unwrap();
            ai.current_run(agent)
                .unwrap()
                .into_iter()
                .for_each(|run| ai.finish(run.id, wile::Report::Success).unwrap());
        }
        ai.remove(agent).unwrap();
    }
    let bytes = growth(&recorder.into_inner());
    assert!(bytes <= 60, "{bytes} bytes a change");
}
