//! Which of a scene's agents keep their exact rejections.

use wile::{AgentId, Runtime};
use wile_sandbox::Sandbox;

use crate::failure::Failure;

/// Each makes a run slower. The rejections of the rest are worked out when they are asked for.
const WATCHED_BY_DEFAULT: usize = 32;

#[derive(clap::Args)]
pub struct Watching {
    /// Keep this agent's exact rejections, at some cost in speed [default: the first 32 agents]
    #[arg(long, value_name = "AGENT")]
    watch: Vec<String>,
}

pub fn find_agent(runtime: &Runtime, flag: &str, name: &str) -> Result<AgentId, Failure> {
    let object = runtime.find(name).map_err(|error| Failure::in_flag(flag, error))?;
    runtime.as_agent(object).ok_or_else(|| Failure::in_flag(flag, format!("`{name}` is an object, not an agent")))
}

/// Like [`find_agent`], and it finds one that the script has yet to add.
pub fn find_in_scene(sandbox: &Sandbox, flag: &str, name: &str) -> Result<AgentId, Failure> {
    let is_here = sandbox.runtime().find(name).is_ok();
    find_agent(if is_here { sandbox.runtime() } else { sandbox.scene().cast() }, flag, name)
}

impl Watching {
    pub fn names_agents(&self) -> bool {
        !self.watch.is_empty()
    }

    /// Watches those that are there, and gives those that the script has yet to add.
    pub fn start(&self, sandbox: &mut Sandbox) -> Result<Awaited, Failure> {
        let (runtime, cast) = (sandbox.runtime(), sandbox.scene().cast());
        let is_to_come = |agent: &AgentId| wile::inspect::is_reserved(runtime, (*agent).into());
        let mut awaited = Awaited(match &self.watch[..] {
            [] => runtime.agents().chain(cast.agents().filter(is_to_come)).take(WATCHED_BY_DEFAULT).collect(),
            names => names.iter().map(|name| find_in_scene(sandbox, "--watch", name)).collect::<Result<_, _>>()?,
        });
        awaited.watch_arrivals(sandbox.runtime_mut());
        Ok(awaited)
    }
}

/// Agents to watch once they are there.
#[derive(Default)]
pub struct Awaited(Vec<AgentId>);

impl Awaited {
    /// Call it just before a tick, so that their first decision is watched too.
    pub fn watch_arrivals(&mut self, runtime: &mut Runtime) {
        self.0.retain(|agent| runtime.watch(*agent, true).is_err());
    }
}
