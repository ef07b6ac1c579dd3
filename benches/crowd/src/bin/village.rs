//! The village as a Rust game would drive it, with bulk writes. `benches/bindings` has the same game in C and C#.
//!
//! It prints the seconds that the frames took, and the final state's hash.

use std::time::Instant;

use wile::{AgentDef, AgentId, Domain, EventKind, ObjectDef, Report, RunId, Runtime};

const OBJECTS: [(&str, usize); 5] = [("field", 500), ("stall", 500), ("table", 2000), ("bed", 5000), ("shelter", 200)];
/// How many, with what hunger, fatigue and coins.
const AGENTS: [(usize, [f64; 3]); 4] =
    [(3000, [65., 0., 0.]), (3000, [45., 0., 2.]), (2000, [0., 68., 0.]), (2000, [0.; 3])];
const FRAMES: u32 = 1200;
const TICK: f64 = 0.05;
const STRIDE: f64 = 0.15;
const FRAMES_A_STEP: u32 = 60;

struct Villager {
    id: AgentId,
    at: [f64; 3],
    run: Option<RunId>,
    to: Option<[f64; 3]>,
    last_frame: u32,
}

fn main() -> wile_crowd::Result<()> {
    let domain = Domain::load("benches/scenes/village.toml")?;
    let (alarm, mut ai) = (domain.fact::<bool>("alarm")?, Runtime::new(domain));
    let mut seed = 1_u32;
    let mut place = || {
        let [x, y] = [(); 2].map(|()| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            f64::from(seed >> 16) / 65.536 - 500.0
        });
        [x, y, 0.0]
    };
    for kind in OBJECTS.into_iter().flat_map(|(kind, count)| std::iter::repeat_n(kind, count)) {
        ai.add_object(ObjectDef::of(kind).at(place()))?;
    }
    let mut villagers = Vec::new();
    for [hunger, fatigue, coins] in AGENTS.into_iter().flat_map(|(count, facts)| std::iter::repeat_n(facts, count)) {
        let (at, def) = (place(), AgentDef::new().fact("hunger", hunger).fact("fatigue", fatigue).fact("coins", coins));
        let id = ai.spawn(def.at(at).user_data(villagers.len() as u64))?;
        villagers.push(Villager { id, at, run: None, to: None, last_frame: 0 });
    }

    let (start, mut moves) = (Instant::now(), Vec::new());
    for frame in 0..FRAMES {
        moves.clear();
        for villager in &mut villagers {
            let Some(run) = villager.run else { continue };
            let mut is_done = frame >= villager.last_frame;
            if let Some(to) = villager.to {
                let [x, y, _] = villager.at;
                let length = ((to[0] - x) * (to[0] - x) + (to[1] - y) * (to[1] - y)).sqrt();
                is_done = length <= STRIDE;
                villager.at = if is_done {
                    to
                } else {
                    [x + (to[0] - x) * STRIDE / length, y + (to[1] - y) * STRIDE / length, 0.0]
                };
                moves.push((villager.id, villager.at));
            }
            if is_done {
                ai.finish(run, Report::Success)?;
                villager.run = None;
            }
        }
        ai.set_positions(&moves)?;
        if frame == 600 || frame == 840 {
            ai.set_shared(alarm, frame == 600)?;
        }
        ai.tick(TICK, &())?;
        for event in ai.drain_events() {
            let villager = &mut villagers[event.user_data as usize];
            match event.kind {
                EventKind::StepStarted(step) | EventKind::StepRepeated(step) | EventKind::StepRetargeted(step) => {
                    (villager.run, villager.to) = (Some(step.id), step.approach.map(|it| it.destination));
                    villager.last_frame = frame + FRAMES_A_STEP;
                }
                EventKind::StepEnded { .. } => villager.run = None,
                _ => {}
            }
        }
    }
    println!("{:.4} {:016x}", start.elapsed().as_secs_f64(), ai.state_hash());
    Ok(())
}
