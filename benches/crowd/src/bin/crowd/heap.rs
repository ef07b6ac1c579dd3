//! What the runtime keeps on the heap, and how often a tick allocates. Both repeat exactly.

use std::collections::VecDeque;

use allocation_counter::{AllocationInfo, measure};
use wile::{Event, Runtime};
use wile_crowd::{Draft, Result};
use wile_sandbox::{Sandbox, Scene, TICKS_PER_SECOND};

use crate::SECONDS;
use crate::report::{Row, Target};
use crate::timing::tick_numbers;

const MAX_BYTES: f64 = 1024.0;
const LATE_SECONDS: f64 = 300.0;
const STEADY_SECONDS: f64 = 10.0;

pub fn memory(village: &Draft) -> Result<Vec<Row>> {
    let scene = village.scene()?;
    let (full, empty) = (Footprint::of(&scene)?, Footprint::of(&village.clone().without_agents().scene()?)?);
    let agents = scene.runtime().agents().count() as f64;
    let each = |bytes: fn(&Footprint) -> i64| (bytes(&full) - bytes(&empty)) as f64 / agents;
    let peak = each(|it| it.peak);
    let queue = full.queue as f64 / agents;
    Ok(vec![
        Row {
            measure: "Memory for an unwatched agent, at the peak".into(),
            result: format!("{peak:.0} B"),
            target: Target::Aim(format!("at most {MAX_BYTES} B"), peak <= MAX_BYTES),
            detail: format!(
                "{} B of heap less {} B with no agents; {:.0} B each at the start",
                full.peak,
                empty.peak,
                each(|it| it.start),
            ),
        },
        Row {
            measure: "Besides, its share of the queue of events, with no budget".into(),
            result: format!("{queue:.0} B"),
            target: Target::None,
            detail: format!("{} B an event, with room for the busiest tick's", size_of::<Event>()),
        },
    ])
}

/// Live heap bytes of the runtime, without the sandbox's own.
struct Footprint {
    start: i64,
    /// Without the queue of events.
    peak: i64,
    queue: i64,
}

impl Footprint {
    fn of(scene: &Scene) -> Result<Footprint> {
        let mut sandbox = Sandbox::new(scene);
        let start = -freed_by_replacing(&mut sandbox, scene.runtime()).bytes_current;
        let (mut live, mut peak) = (start, start);
        // The sandbox's buffer of events is all of its own that grows. This one grows alike, to be taken off.
        let mut events: Vec<Event> = Vec::new();
        // And this one grows as the runtime's own queue does.
        let (mut like_queue, mut queue) = (VecDeque::new(), 0);
        for _ in tick_numbers(SECONDS) {
            live += measure(|| sandbox.tick()).bytes_current;
            live -= measure(|| events.reserve(sandbox.events().len())).bytes_current;
            like_queue.clear();
            sandbox.events().iter().for_each(|event| like_queue.push_back(event.clone()));
            queue = (like_queue.capacity() * size_of::<Event>()) as i64;
            peak = peak.max(live - queue);
        }
        let end = -freed_by_replacing(&mut sandbox, scene.runtime()).bytes_current;
        if (end - live).abs() > end / 100 {
            return Err(format!("the runtime was counted as {live} bytes, but dropping it freed {end}").into());
        }
        Ok(Footprint { start, peak, queue })
    }
}

fn freed_by_replacing(sandbox: &mut Sandbox, runtime: Runtime) -> AllocationInfo {
    measure(|| *sandbox.runtime_mut() = runtime)
}

pub fn allocations(village: &Draft) -> Result<Vec<Row>> {
    let mut sandbox = Sandbox::new(&village.scene()?);
    let counts: Vec<u64> = tick_numbers(LATE_SECONDS).map(|_| count_tick(&mut sandbox).count_total).collect();
    let ticks = STEADY_SECONDS as usize * TICKS_PER_SECOND as usize;
    let up_to = |seconds: f64| {
        let counts = &counts[tick_numbers(seconds).count() - ticks..][..ticks];
        let clean = counts.iter().filter(|count| **count == 0).count();
        let mean = counts.iter().sum::<u64>() as f64 / ticks as f64;
        (mean, format!("from {} s to {seconds} s, {clean} of {ticks} ticks have none", seconds - STEADY_SECONDS))
    };
    let ((mean, steady), (late_mean, late)) = (up_to(SECONDS), up_to(LATE_SECONDS));
    Ok(vec![
        Row {
            measure: "Allocations in a steady tick, on average".into(),
            result: format!("{mean:.3}"),
            target: Target::Aim("none".into(), mean == 0.0),
            detail: steady,
        },
        Row {
            measure: "The same later, as agents meet their longest plans yet".into(),
            result: format!("{late_mean:.3}"),
            target: Target::None,
            detail: late,
        },
    ])
}

/// Plays one tick, and counts inside `tick` alone.
fn count_tick(sandbox: &mut Sandbox) -> AllocationInfo {
    let mut counted = AllocationInfo::default();
    sandbox.tick_with(|runtime, dt| {
        let mut result = Ok(());
        counted = measure(|| result = runtime.tick(dt, &()));
        result
    });
    counted
}
