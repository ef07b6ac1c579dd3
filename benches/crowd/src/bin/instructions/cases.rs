//! What is counted. Loading, warming up and the stand-in game are not.

use std::hint::black_box;

use wile::{AgentId, Decision, Error};
use wile_crowd::{Draft, Result};
use wile_sandbox::Sandbox;

/// All but the last two are scenes to plan.
pub const NAMES: [&str; 11] = [
    "shooter",
    "shooter_wide",
    "shooter_priced",
    "shooter_live",
    "crafting",
    "dinner",
    "dense",
    "colony",
    "errands",
    "tick",
    "tick_with_budget",
];

/// How valgrind finds [`count_instructions_of`].
pub const COUNTED_FUNCTION: &str = "*count_instructions_of*";

/// 200 villagers.
const VILLAGE_SCALE: f64 = 0.02;
const VILLAGE_SECONDS: f64 = 60.0;
/// Low enough that the start and the alarm make villagers wait.
const VILLAGE_BUDGET: u32 = 160;

pub fn perform(name: &str) -> Result<()> {
    match name {
        "tick" => tick(None),
        "tick_with_budget" => tick(Some(VILLAGE_BUDGET)),
        // All their agents would take minutes under valgrind.
        "colony" | "errands" => plan(name, 1),
        _ => plan(name, usize::MAX),
    }
}

/// One fresh decision for each agent, with warm buffers.
fn plan(scene: &str, most_agents: usize) -> Result<()> {
    let (mut runtime, mut decision) = (Draft::read(scene)?.scene()?.runtime(), Decision::default());
    let agents: Vec<AgentId> = runtime.agents().take(most_agents).collect();
    let mut round = || agents.iter().try_for_each(|agent| runtime.plan_into(*agent, None, &(), &mut decision));
    round()?;
    Ok(count_instructions_of(&mut round)?)
}

fn tick(budget: Option<u32>) -> Result<()> {
    let mut sandbox = Sandbox::new(&Draft::read("village")?.scaled(VILLAGE_SCALE).scene()?);
    sandbox.runtime_mut().set_budget(budget);
    for _ in 0..sandbox.ticks_for(VILLAGE_SECONDS) {
        sandbox.tick_with(|runtime, dt| count_instructions_of(&mut || runtime.tick(dt, &())));
    }
    Ok(())
}

/// The black boxes keep it a real call with a real return, in any build.
#[inline(never)]
fn count_instructions_of(work: &mut dyn FnMut() -> std::result::Result<(), Error>) -> std::result::Result<(), Error> {
    black_box(black_box(work)())
}
