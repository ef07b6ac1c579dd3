//! What is counted. Loading, warming up and the stand-in game are not.

use wile::inspect::{Technique, turn_off};
use wile::{AgentId, Decision};
use wile_crowd::valgrind::count_instructions_of;
use wile_crowd::{Draft, Result};
use wile_sandbox::Sandbox;

/// All but the last two are scenes to plan.
pub const NAMES: [&str; 14] = [
    "shooter",
    "shooter_wide",
    "shooter_priced",
    "shooter_live",
    "crafting",
    "dinner",
    "dense",
    "forced_plans",
    "firefight",
    "sawmill",
    "colony",
    "errands",
    "tick",
    "tick_with_budget",
];

/// 200 villagers.
const VILLAGE_SCALE: f64 = 0.02;
const VILLAGE_SECONDS: f64 = 60.0;
/// Low enough that the start and the alarm make villagers wait.
const VILLAGE_BUDGET: u32 = 160;

/// Gives the total cost of the plans, or 0 for a tick.
pub fn perform(name: &str, without: Option<Technique>) -> Result<f64> {
    match name {
        "tick" => tick(None, without),
        "tick_with_budget" => tick(Some(VILLAGE_BUDGET), without),
        // All their agents would take minutes under valgrind.
        "colony" | "errands" => plan(name, 1, without),
        _ => plan(name, usize::MAX, without),
    }
}

/// One fresh decision for each agent, with warm buffers.
fn plan(scene: &str, most_agents: usize, without: Option<Technique>) -> Result<f64> {
    let (mut runtime, mut decision) = (Draft::read(scene)?.scene()?.runtime(), Decision::default());
    without.into_iter().for_each(|technique| turn_off(&mut runtime, technique));
    let (agents, mut cost): (Vec<AgentId>, _) = (runtime.agents().take(most_agents).collect(), 0.0);
    for agent in &agents {
        runtime.plan_into(*agent, None, &(), &mut decision)?;
        cost += decision.plan().map_or(0.0, |plan| plan.cost);
    }
    count_instructions_of(&mut || agents.iter().try_for_each(|it| runtime.plan_into(*it, None, &(), &mut decision)))?;
    Ok(cost)
}

fn tick(budget: Option<u32>, without: Option<Technique>) -> Result<f64> {
    let mut sandbox = Sandbox::new(&Draft::read("village")?.scaled(VILLAGE_SCALE).scene()?);
    sandbox.runtime_mut().set_budget(budget);
    without.into_iter().for_each(|technique| turn_off(sandbox.runtime_mut(), technique));
    for _ in 0..sandbox.ticks_for(VILLAGE_SECONDS) {
        sandbox.tick_with(|runtime, dt| count_instructions_of(&mut || runtime.tick(dt, &())));
    }
    Ok(0.0)
}
