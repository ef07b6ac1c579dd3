//! The body of a save. It gets a true checksum, as a forger would give it.

#![no_main]

use std::hash::Hasher;
use std::hint::black_box;
use std::sync::LazyLock;

use wile::{Domain, EventKind, Report, Runtime, inspect};
use wile_sandbox::{Sandbox, Scene};

static QUARRY: LazyLock<Scene> =
    LazyLock::new(|| Scene::parse(include_str!("../../crates/wile-sandbox/tests/samples/quarry-v1.toml")).unwrap());
static EMPTY: LazyLock<Domain> = LazyLock::new(|| Domain::parse("").unwrap());

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let mut checksum = fnv::FnvHasher::default();
    checksum.write(body);
    let head = [1, checksum.finish(), body.len() as u64].map(u64::to_le_bytes);
    let save = [b"WILESAVE", head.as_flattened(), body].concat();

    let mut ai = QUARRY.runtime();
    ai.remove(ai.find("ann").unwrap()).unwrap();
    if ai.put_agent(&save).is_ok() {
        return play(ai);
    }
    // A patch that takes all away, then none, then one that keeps some.
    let Ok(restored) = inspect::restore(&wile::Runtime::new(EMPTY.clone()), &save) else { return };
    let mut ai = Runtime::new(restored.domain);
    if ai.load(&save).is_ok() {
        play(ai);
    }
    let mut sandbox = Sandbox::new(&QUARRY);
    if sandbox.load(&save).is_ok() {
        sandbox.runtime_mut().set_work_limit(wile_fuzz::WORK_LIMIT);
        (0..3).for_each(|_| sandbox.tick());
    }
});

fn play(mut ai: Runtime) {
    ai.set_work_limit(wile_fuzz::WORK_LIMIT);
    for dt in [0.0, 0.05, 1.0, 0.05] {
        ai.tick(dt, &()).unwrap();
        while let Some(event) = ai.next_event() {
            if let EventKind::StepStarted(step) = event.kind {
                _ = ai.finish(step.id, Report::Success);
            }
        }
        black_box(ai.agents().next().map(|agent| ai.overlay(agent)));
    }
    ai.load(&ai.save()).expect("what a runtime saves, it loads");
}
