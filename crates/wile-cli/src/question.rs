//! Who is asked for a plan, and in what state. `plan` and `export pddl` take the same flags.

use std::path::PathBuf;

use wile::{AgentId, GoalId, Runtime};
use wile_sandbox::Scene;

use crate::failure::Failure;
use crate::watching::find_agent;

#[derive(clap::Args)]
pub struct Question {
    /// A domain or a scene
    pub file: PathBuf,
    /// Who decides [default: the first agent]
    #[arg(long)]
    agent: Option<String>,
    /// Change a fact first: the agent's, a shared one, or OBJECT.FACT; an entry is FACT[ITEM]
    #[arg(long, value_name = "FACT=VALUE")]
    set: Vec<String>,
    /// Then let this event reach all agents
    #[arg(long, value_name = "EVENT")]
    raise: Vec<String>,
}

impl Question {
    /// The scene, its world with the facts changed, and the agent.
    pub fn pose(&self) -> Result<(Scene, Runtime, AgentId), Failure> {
        let scene = Scene::load(&self.file)?;
        let mut runtime = scene.runtime();
        let agent = match &self.agent {
            Some(name) => find_agent(&runtime, "--agent", name)?,
            None => runtime.agents().next().ok_or_else(|| Failure::Usage("the scene has no agent".into()))?,
        };
        for set in &self.set {
            let flag = format!("--set {set}");
            let (fact, value) = set.split_once('=').ok_or_else(|| Failure::in_flag(&flag, "write FACT=VALUE"))?;
            wile::inspect::assign(&mut runtime, agent, fact, value).map_err(|error| Failure::in_flag(&flag, error))?;
        }
        for name in &self.raise {
            runtime.raise(scene.domain().event(name).map_err(|error| Failure::in_flag("--raise", error))?)?;
            runtime.advance(0.0, scene.game())?;
        }
        Ok((scene, runtime, agent))
    }
}

pub fn find_goal(scene: &Scene, name: &str) -> Result<GoalId, Failure> {
    scene.domain().goal(name).map_err(|error| Failure::in_flag("--goal", error))
}
