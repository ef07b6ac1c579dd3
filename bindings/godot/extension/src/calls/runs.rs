//! Reports on a run. A late one gives false, and is no mistake.

use godot::prelude::*;
use wile::{Error, Report, RunId, Runtime};

use super::WileCore;
use crate::answers::Asked;
use crate::event::WileEvent;

/// The numbers are those of `WileAction.Status`, less `RUNNING`.
#[derive(GodotConvert, Clone, Copy, Debug)]
#[godot(via = i64)]
enum Status {
    Failure,
    Success,
    SuccessAndStop,
    SuccessAndRepeat,
}

impl From<Status> for Report {
    fn from(status: Status) -> Report {
        match status {
            Status::Failure => Report::Failure,
            Status::Success => Report::Success,
            Status::SuccessAndStop => Report::SuccessAndStop,
            Status::SuccessAndRepeat => Report::SuccessAndRepeat,
        }
    }
}

impl WileCore {
    fn ask_run(
        &self,
        step: &Gd<WileEvent>,
        call: impl FnOnce(&mut Runtime, RunId, &Asked<'_>) -> Result<bool, Error>,
    ) -> bool {
        self.ask(|state| {
            let ((ai, game), run) = (state.with_game(), step.bind().run.ok_or("the event is not of a step")?);
            match call(ai, run, &game) {
                Err(Error::RunOver | Error::Gone) => Ok(false),
                result => Ok(result?),
            }
        })
    }

    fn tell_run(&self, step: &Gd<WileEvent>, call: impl FnOnce(&mut Runtime, RunId) -> Result<(), Error>) -> bool {
        self.ask_run(step, |ai, run, _| call(ai, run).map(|()| true))
    }
}

#[godot_api(secondary)]
impl WileCore {
    #[func]
    fn finish(&self, step: Gd<WileEvent>, status: Status) -> bool {
        self.tell_run(&step, |ai, run| ai.finish(run, status.into()))
    }

    #[func]
    fn try_finish(&self, step: Gd<WileEvent>, status: Status) -> bool {
        self.ask_run(&step, |ai, run, game| ai.try_finish(run, status.into(), game))
    }

    #[func]
    fn end_early(&self, step: Gd<WileEvent>) -> bool {
        self.tell_run(&step, Runtime::end_early)
    }

    #[func]
    fn is_last_task(&self, step: Gd<WileEvent>) -> bool {
        self.ask_run(&step, |ai, run, game| ai.is_last_task(run, game))
    }

    #[func]
    fn set_progress(&self, step: Gd<WileEvent>, share: f64) -> bool {
        self.tell_run(&step, |ai, run| ai.set_progress(run, share))
    }

    #[func]
    fn set_interruptible(&self, step: Gd<WileEvent>, interruptible: bool) -> bool {
        self.tell_run(&step, |ai, run| ai.set_interruptible(run, interruptible))
    }

    #[func]
    fn apply_sizeless(&self, step: Gd<WileEvent>, amount: f64) -> bool {
        self.tell_run(&step, |ai, run| ai.apply_sizeless(run, amount))
    }

    #[func]
    fn set_note(&self, step: Gd<WileEvent>, text: String) -> bool {
        self.tell_run(&step, |ai, run| ai.set_note(run, text))
    }

    #[func]
    fn current_step(&self, agent: Variant) -> Option<Gd<WileEvent>> {
        self.ask(|state| {
            Ok(state.ai.current_run(state.agent(&agent)?)?.map(|run| WileEvent::of_run(run, &state.ai, &state.roster)))
        })
    }
}
