//! Carries out the page's commands to a live game.

use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use wile::inspect::{Assignment, labelled};
use wile::{Error, Raise};

use super::{Refusal, Site};
use crate::control::{Command, Job, PendingJob};
use crate::sync::lock;

/// How long an edit waits for the game's next frame.
const WAIT: Duration = Duration::from_secs(5);

impl Site {
    pub(super) fn command(&self, command: Command) -> Result<(), Refusal> {
        let mut control = lock(self.control.as_ref().ok_or_else(|| Refusal::bad("a recording cannot be changed"))?);
        let job: Job = match command {
            Command::Play | Command::Pause | Command::Step => {
                (control.pacing.paused, control.pacing.hit) = (!matches!(command, Command::Play), None);
                control.steps_owed = if let Command::Step = command { control.steps_owed.saturating_add(1) } else { 0 };
                return Ok(());
            }
            Command::Speed { speed: speed @ 0.01..=100.0 } => {
                control.pacing.speed = speed;
                return Ok(());
            }
            Command::Speed { .. } => return Err(Refusal::bad("the speed is from 0.01 to 100")),
            Command::Breakpoints { breakpoints } => {
                control.pacing.breakpoints = breakpoints;
                return Ok(());
            }
            Command::Set { owner, fact, value } => Box::new(move |runtime| {
                let owner = owner.map(|owner| labelled(runtime, &owner)).transpose()?;
                let fact = owner.map_or_else(|| runtime.domain().fact(&fact), |owner| runtime.fact_of(owner, &fact))?;
                Assignment::new(runtime, owner, fact, value.trim())?.apply(runtime)
            }),
            Command::Move { object, to } => {
                Box::new(move |runtime| runtime.set_position(labelled(runtime, &object)?, to))
            }
            Command::Raise { event, agent } => Box::new(move |runtime| {
                let raise = Raise::new(runtime.domain().event(&event)?);
                let Some(name) = agent else { return runtime.raise(raise) };
                let agent = runtime
                    .as_agent(labelled(runtime, &name)?)
                    .ok_or_else(|| Error::Mismatch(format!("`{name}` is an object, not an agent")))?;
                runtime.raise(raise.to(agent))
            }),
        };
        let (reply, replied) = channel();
        control.jobs.retain(|pending| Instant::now() < pending.deadline);
        control.jobs.push(PendingJob { job, reply, deadline: Instant::now() + WAIT });
        drop(control);
        let late = |_| {
            Refusal(
                StatusCode::SERVICE_UNAVAILABLE,
                "the game has not run a frame for 5 s, so nothing was changed".into(),
            )
        };
        Ok(replied.recv_timeout(WAIT + Duration::from_millis(100)).map_err(late)??)
    }
}
