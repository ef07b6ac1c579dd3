//! Carries out the page's commands to a live game.

use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use wile::inspect::{Assignment, labelled, parse_place};
use wile::{Error, Raise, Runtime};

use super::{Refusal, Site};
use crate::control::{Command, Host, Job, PendingJob};
use crate::sync::lock;

/// How long an edit waits for the game's next frame.
const WAIT: Duration = Duration::from_secs(5);

/// The event at a place as a person would type it: `[x, y]`, or the name of what stands there.
pub(super) fn raised_at(runtime: &Runtime, raise: Raise, at: Option<&str>) -> Result<Raise, Error> {
    let Some(text) = at.map(str::trim) else { return Ok(raise) };
    let at = parse_place(text).or_else(|| runtime.position(labelled(runtime, text).ok()?).ok());
    let refusal = || Error::Mismatch(format!("expected a place, such as `[3, 4]`, or an object's name, not `{text}`"));
    Ok(raise.at(at.ok_or_else(refusal)?))
}

fn on_runtime(job: impl FnOnce(&mut Runtime) -> Result<(), Error> + Send + 'static) -> Job {
    Box::new(move |host| job(host.runtime()))
}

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
            Command::Set { owner, fact, item, value } => on_runtime(move |runtime| {
                let owner = owner.map(|owner| labelled(runtime, &owner)).transpose()?;
                let fact = owner.map_or_else(|| runtime.domain().fact(&fact), |owner| runtime.fact_of(owner, &fact))?;
                let item = item.map(|item| labelled(runtime, &item)).transpose()?;
                Assignment::with_item(runtime, owner, (fact, item), value.trim())?.apply(runtime)
            }),
            Command::Move { object, to } => {
                on_runtime(move |runtime| runtime.set_position(labelled(runtime, &object)?, to))
            }
            Command::MoveWall { wall, to } => Box::new(move |host| match host {
                Host::Scene(sandbox) => sandbox.move_wall(&wall, &to),
                Host::Game(_) => Err(Error::Mismatch("only a scene's walls can be moved".into())),
            }),
            Command::Raise { event, agent, at } => on_runtime(move |runtime| {
                let raise = raised_at(runtime, Raise::new(runtime.domain().event(&event)?), at.as_deref())?;
                let Some(name) = agent else { return runtime.raise(raise) };
                let agent = runtime
                    .as_agent(labelled(runtime, &name)?)
                    .ok_or_else(|| Error::Mismatch(format!("`{name}` is an object, not an agent")))?;
                runtime.raise(raise.to(agent))
            }),
        };
        if control.is_closed {
            return Err(Refusal(StatusCode::SERVICE_UNAVAILABLE, "the debugger has stopped".into()));
        }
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
