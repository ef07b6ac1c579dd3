//! Wile, through its public API.

use std::path::Path;
use std::time::Instant;

use crate::Result;
use crate::benchmarks::GOAL;
use crate::contestant::Contestant;
use crate::timing::{ROUNDS, median};

/// Plans for the agents at these positions in the file.
pub fn contestant(path: &Path, positions: &[usize]) -> Result<Contestant> {
    let scene = wile_sandbox::Scene::load(path)?;
    let mut ai = scene.runtime();
    let everyone: Vec<wile::AgentId> = ai.agents().collect();
    let agents = positions
        .iter()
        .map(|&position| everyone.get(position).copied())
        .collect::<Option<Vec<_>>>()
        .ok_or("Wile loaded fewer agents than the scene has")?;
    let mut decision = wile::Decision::default();
    Ok(Contestant::new(agents, move |&agent| {
        ai.plan_into(agent, None, &(), &mut decision)?;
        Ok(decision.plan().map(|plan| plan.cost))
    }))
}

/// Plans for every agent of a scene, which the peers need not be able to read.
pub fn contestant_for_all(path: &Path) -> Result<Contestant> {
    let agents = wile_sandbox::Scene::load(path)?.runtime().agents().count();
    contestant(path, &Vec::from_iter(0..agents))
}

pub struct Load {
    /// Includes parsing, so it is an upper bound on the time to build the goal's table.
    pub seconds: f64,
    pub table_bytes: usize,
}

pub fn measure_load(scene_text: &str) -> Result<Load> {
    let text: String =
        scene_text.split_inclusive('\n').take_while(|line| !matches!(line.trim(), "[agents]" | "[objects]")).collect();
    let mut seconds = Vec::new();
    let mut table_bytes = 0;
    for _ in 0..ROUNDS {
        let start = Instant::now();
        let domain = wile::Domain::parse(&text)?;
        seconds.push(start.elapsed().as_secs_f64());
        table_bytes = wile::inspect::table_bytes(&domain, domain.goal(GOAL)?);
    }
    Ok(Load { seconds: median(seconds), table_bytes })
}
