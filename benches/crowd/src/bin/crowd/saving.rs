//! The size and time of a save in the middle of the village's run.

use std::hint::black_box;
use std::time::Instant;

use wile_crowd::{Draft, Result};
use wile_sandbox::Sandbox;

use crate::report::{Row, Target, duration};
use crate::timing::median;

const SECONDS: f64 = 20.0;

pub fn measure(village: &Draft, repeats: u32) -> Result<Vec<Row>> {
    let mut sandbox = Sandbox::new(&village.scene()?);
    sandbox.run(SECONDS, |_, _| {});
    let (runtime, mut copy) = (sandbox.runtime(), sandbox.runtime().clone());
    let bytes = runtime.save();
    copy.load(&bytes)?;
    let time = |work: &mut dyn FnMut()| {
        let once = |_| {
            let start = Instant::now();
            work();
            start.elapsed().as_secs_f64()
        };
        duration(median(&(0..repeats).map(once).collect::<Vec<_>>()))
    };
    let save = time(&mut || _ = black_box(runtime.save()));
    let load = time(&mut || _ = black_box(copy.load(&bytes)));
    let hash = time(&mut || _ = black_box(runtime.state_hash()));
    Ok(vec![Row {
        measure: format!("A save after {SECONDS} s"),
        result: format!("{} KB", bytes.len() / 1000),
        target: Target::None,
        detail: format!("{save} to save, {load} to load, {hash} for the state hash"),
    }])
}
