//! A recording. If it opens, it is asked about the agents of the seeds.

#![no_main]

use std::hint::black_box;

use wile_debug::Recording;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(recording) = Recording::read(input) else { return };
    let (start, end) = recording.span().into_inner();
    for agent in ["agent", "ann", "guard"] {
        for time in [start.midpoint(end), end] {
            _ = black_box(recording.explain(agent, time).map(|answer| format!("{answer:#}")));
        }
        _ = black_box(recording.why_not(agent, end, "dine").map(|answer| answer.to_string()));
    }
});
