//! Plays scenes that are built in, so that it runs where there are no files, and hashes what happens.
//!
//! `cargo test` compares the hashes with the pinned ones. `run` does the same in release and in WebAssembly.

use std::hash::Hasher;
use std::path::Path;

use wile::Jobs;
use wile_sandbox::{Sandbox, Scene};
use wile_source::{Document, File};

const FILES: [(&str, &str); 8] = [
    ("squad/scene.toml", include_str!("../../../examples/squad/scene.toml")),
    ("squad/domain.toml", include_str!("../../../examples/squad/domain.toml")),
    ("village.toml", include_str!("../../../benches/scenes/village.toml")),
    ("errands.toml", include_str!("../../../benches/scenes/errands.toml")),
    ("scene.toml", include_str!("../../../examples/ambush/scene.toml")),
    ("domain.toml", include_str!("../../../examples/ambush/domain.toml")),
    ("guards.toml", include_str!("../../../examples/ambush/guards.toml")),
    ("intruder.toml", include_str!("../../../examples/ambush/intruder.toml")),
];

pub struct Case {
    pub name: &'static str,
    file: &'static str,
    seconds: f64,
    budget: Option<u32>,
    /// Of every event, and then of the state. It changes only with what a scene means, or with the scene.
    pub pinned: u64,
}

pub const CASES: [Case; 4] = [
    // For teams, among walls.
    Case { name: "squad", file: "squad/scene.toml", seconds: 90.0, budget: Some(200), pinned: 0xe2b1_1e35_3826_dbbf },
    Case { name: "village", file: "village.toml", seconds: 45.0, budget: None, pinned: 0x82d6_391d_5f45_61a6 },
    Case { name: "ambush", file: "scene.toml", seconds: 600.0, budget: None, pinned: 0x33ef_f6e1_7f00_9fe0 },
    // For the satisficing search, and searches that pause.
    Case { name: "errands", file: "errands.toml", seconds: 10.0, budget: Some(3000), pinned: 0x8adb_c3a2_321b_62a6 },
];

impl Case {
    /// Halfway, it is saved and loaded.
    pub fn play(&self, jobs: &dyn Jobs) -> u64 {
        let read = &mut |path: &Path| {
            let (_, text) = FILES.iter().find(|(name, _)| path.ends_with(name)).ok_or(std::io::ErrorKind::NotFound)?;
            Ok(File::in_memory(path, text.to_string()))
        };
        let scene = Document::load(self.file.as_ref(), read).and_then(|document| Scene::from_document(&document));
        let scene = scene.unwrap_or_else(|error| panic!("{error}"));
        let (mut sandbox, mut hasher) = (Sandbox::new(&scene), fnv::FnvHasher::default());
        sandbox.runtime_mut().set_budget(self.budget);
        let ticks = sandbox.ticks_for(self.seconds);
        for tick in 0..ticks {
            if tick == ticks / 2 {
                sandbox.load(&sandbox.save()).expect("its own save loads");
            }
            sandbox.tick_as_game(|runtime, dt, game| runtime.tick_on(jobs, dt, game));
            for event in sandbox.events() {
                hasher.write(&serde_json::to_vec(&scene.entry(event)).expect("an entry is JSON"));
            }
        }
        hasher.write(&sandbox.runtime().state_hash().to_le_bytes());
        hasher.finish()
    }
}

/// So many threads.
pub struct Threads(pub usize);

impl Jobs for Threads {
    fn threads(&self) -> usize {
        self.0
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        std::thread::scope(|scope| (0..count).for_each(|index| drop(scope.spawn(move || job(index)))));
    }
}

#[cfg(target_family = "wasm")]
mod exports {
    use super::{CASES, Threads};

    #[unsafe(no_mangle)]
    extern "C" fn cases() -> usize {
        CASES.len()
    }

    #[unsafe(no_mangle)]
    extern "C" fn pinned(case: usize) -> u64 {
        CASES[case].pinned
    }

    #[unsafe(no_mangle)]
    extern "C" fn play(case: usize) -> u64 {
        CASES[case].play(&Threads(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_pinned(threads: usize) {
        let line = |case: &Case, hash: u64| format!("{}: {hash:#018x}", case.name);
        let played = CASES.each_ref().map(|case| line(case, case.play(&Threads(threads))));
        assert_eq!(played, CASES.each_ref().map(|case| line(case, case.pinned)));
    }

    #[test]
    fn one_thread_gives_the_pinned_hashes() {
        assert_pinned(1);
    }

    #[test]
    fn three_threads_give_the_pinned_hashes() {
        assert_pinned(3);
    }
}
