//! Reports on runs.

use wile::RunId;

use crate::pointers::answer;
use crate::runtime::{Runtime, tell, with};
use crate::status::{Checked, Status};
use crate::values::{Object, pick};

/// One run of a step, or one task of a run: what the game reports on.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Run {
    /// The agent that performs it.
    pub agent: Object,
    /// Which of that agent's runs it is.
    pub serial: u64,
}

impl Run {
    pub(crate) fn id(self) -> RunId {
        RunId::from_bits([self.agent, self.serial])
    }
}

impl From<RunId> for Run {
    fn from(run: RunId) -> Run {
        let [agent, serial] = run.to_bits();
        Run { agent, serial }
    }
}

/// How a run ended.
#[repr(u32)]
#[allow(dead_code, reason = "only the header names these")]
pub enum Report {
    /// It worked. The domain decides whether another task or run follows.
    Success,
    /// It did not work, so the step and its plan fail.
    Failure,
    /// The whole run worked, and the step is over, whatever `repeat_while` says.
    SuccessAndStop,
    /// The whole run worked, and the step should run again if its `requires` and `within` still hold.
    SuccessAndRepeat,
}

fn report_from(report: u32) -> Checked<wile::Report> {
    use wile::Report::*;
    pick([Success, Failure, SuccessAndStop, SuccessAndRepeat], report, "WileReport")
}

/// Says how a run ended, with a `WileReport`. It takes effect in the next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_finish(ai: *mut Runtime, run: Run, report: u32) -> Status {
    with(ai, |state| Ok(state.ai.finish(run.id(), report_from(report)?)?))
}

/// Like `wile_finish`, but says at once whether a success counts. If so its effects are applied now, and the game can
/// hand out the item. If another was first, or its `keeps` no longer hold, the step is aborted now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_try_finish(ai: *mut Runtime, run: Run, report: u32, out: *mut bool) -> Status {
    with(ai, |state| answer(out, || Ok(state.ai.try_finish(run.id(), report_from(report)?, &state.game)?)))
}

/// Ends a step as completed early in the next tick, without its effects. A move counts as having arrived.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_end_early(ai: *mut Runtime, run: Run) -> Status {
    tell(ai, |ai| ai.end_early(run.id()))
}

/// Says what share of a run is done, from 0 to 1, so that a rival plan must beat only what is left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_progress(ai: *mut Runtime, run: Run, share: f64) -> Status {
    tell(ai, |ai| ai.set_progress(run.id(), share))
}

/// Overrides the action's `interruptible` for the rest of this step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_interruptible(ai: *mut Runtime, run: Run, interruptible: bool) -> Status {
    tell(ai, |ai| ai.set_interruptible(run.id(), interruptible))
}

/// Whether success would end the whole run: false if another of its tasks would follow.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_is_last_task(ai: *mut Runtime, run: Run, out: *mut bool) -> Status {
    with(ai, |state| answer(out, || Ok(state.ai.is_last_task(run.id(), &state.game)?)))
}

/// Gives a size to the run's `increases` and `decreases` effects: moves each of their facts by `amount`, now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_apply_sizeless(ai: *mut Runtime, run: Run, amount: f64) -> Status {
    tell(ai, |ai| ai.apply_sizeless(run.id(), amount))
}
