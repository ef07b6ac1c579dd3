//! `WileCore`: the runtime's calls by name and by node. The add-on's scripts wrap each, and document it.

mod control;
mod explaining;
mod facts;
mod frame;
mod members;
mod runs;
mod saves;
mod teams;

use std::cell::RefCell;
use std::io;

use godot::prelude::*;
use wile::{AgentId, Domain, Error, Runtime};
use wile_debug::{Debugger, Recorder};

use crate::answers::{Answers, Asked};
use crate::domain::WileDomain;
use crate::roster::Roster;
use crate::values::texts;
use crate::{Fallible, complain};

/// What a `WileRuntime` runs on. Use that, and not this.
#[derive(GodotClass)]
#[class(init)]
pub struct WileCore {
    /// Not `&mut self`, which would panic when a sensor's script calls back.
    state: RefCell<State>,
}

struct State {
    ai: Runtime,
    roster: Roster,
    answers: Answers,
    debugger: Option<Debugger>,
    recorder: Option<io::Result<Recorder>>,
}

impl Default for State {
    fn default() -> State {
        let ai = Runtime::new(Domain::parse("").expect("an empty domain has no mistakes"));
        State { ai, roster: Roster::default(), answers: Answers::default(), debugger: None, recorder: None }
    }
}

impl State {
    fn with_game(&mut self) -> (&mut Runtime, Asked<'_>) {
        let game = Asked { answers: &self.answers, roster: &self.roster, domain: self.ai.domain().clone() };
        (&mut self.ai, game)
    }

    fn agent(&self, node: &Variant) -> Fallible<AgentId> {
        self.roster.agent(&self.ai, node)
    }
}

impl WileCore {
    /// A call that fails reports why, and gives false, null or nothing.
    fn ask<T: Default>(&self, call: impl FnOnce(&mut State) -> Fallible<T>) -> T {
        let busy = "a sensor or a path finder may not call the runtime that asks it; answer it later to do that";
        let result = self.state.try_borrow_mut().map_err(|_| busy.into()).and_then(|mut state| call(&mut state));
        result.map_err(complain).unwrap_or_default()
    }

    fn tell(&self, call: impl FnOnce(&mut State) -> Fallible) -> bool {
        self.ask(|state| call(state).map(|()| true))
    }

    fn tell_agent(&self, node: &Variant, call: impl FnOnce(&mut Runtime, AgentId) -> Result<(), Error>) -> bool {
        self.tell(|state| {
            let agent = state.agent(node)?;
            Ok(call(&mut state.ai, agent)?)
        })
    }
}

#[godot_api]
impl WileCore {
    #[func]
    fn get_version() -> String {
        env!("CARGO_PKG_VERSION").into()
    }

    #[func]
    fn is_busy(&self) -> bool {
        self.state.try_borrow().is_err()
    }

    #[func]
    fn reload(&self, domain: Gd<WileDomain>) -> PackedStringArray {
        self.ask(|state| {
            let domain = domain.bind().domain().map_err(ToString::to_string)?.clone();
            Ok(texts(state.ai.reload(domain).dropped))
        })
    }

    #[func]
    fn set_unit(&self, unit: f64) -> bool {
        self.tell(|state| {
            state.roster.space.unit =
                Some(unit).filter(|it| it.is_normal() && *it > 0.0).ok_or("`unit` must be above 0")?;
            Ok(())
        })
    }
}
