//! The runtime's handle, and its ticks.

use std::ffi::c_char;
use std::sync::{Mutex, MutexGuard, TryLockError};

use crate::debugger::Tools;
use crate::domain::Domain;
use crate::events::Texts;
use crate::game::Answerer;
use crate::jobs::Threads;
use crate::pointers::{answer, free, handle, write_text};
use crate::questions::Untaken;
use crate::status::{Checked, Status, fail, guard};
use crate::values::{Object, as_agent};

/// A world of agents and objects that share a domain. Any thread may use it, one call at a time.
pub struct Runtime {
    /// Outside the lock, so that callbacks can look up names.
    domain: Domain,
    state: Mutex<State>,
}

pub(crate) struct State {
    pub ai: wile::Runtime,
    pub domain: Domain,
    pub game: Answerer,
    pub untaken: Untaken,
    pub threads: Threads,
    pub texts: Texts,
    pub dropped: String,
    pub tools: Tools,
    // Kept so that a frame allocates nothing.
    pub moves: Vec<(wile::ObjectId, [f64; 3])>,
    pub writes: Vec<(wile::ObjectId, wile::Value)>,
}

impl State {
    /// Agents ask afresh, and an old question may name what is gone.
    pub fn note_reload(&mut self) {
        self.domain.set(self.ai.domain());
        self.untaken = Untaken::default();
    }
}

unsafe fn lock<'a>(ai: *mut Runtime) -> Checked<MutexGuard<'a, State>> {
    handle(ai, "ai")?.state.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => fail(Status::Busy, "the runtime is in another call; a callback may not use it"),
        TryLockError::Poisoned(_) => fail(Status::Panic, "an earlier call met a bug in Wile; free this runtime"),
    })
}

pub(crate) unsafe fn with(ai: *mut Runtime, call: impl FnOnce(&mut State) -> Checked) -> Status {
    guard(|| call(&mut *lock(ai)?))
}

/// For a call that only passes its arguments on.
pub(crate) unsafe fn tell(
    ai: *mut Runtime,
    call: impl FnOnce(&mut wile::Runtime) -> Result<(), wile::Error>,
) -> Status {
    with(ai, |state| Ok(call(&mut state.ai)?))
}

pub(crate) unsafe fn ask<T>(
    ai: *mut Runtime,
    out: *mut T,
    call: impl FnOnce(&mut wile::Runtime) -> Checked<T>,
) -> Status {
    with(ai, |state| answer(out, || call(&mut state.ai)))
}

/// Makes an empty world, at time 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_runtime_new(domain: *const Domain, out: *mut *mut Runtime) -> Status {
    guard(|| {
        answer(out, || {
            let ai = wile::Runtime::new(handle(domain, "domain")?.get());
            let domain = Domain::new(ai.domain().clone());
            let state = State {
                ai,
                domain: domain.clone(),
                game: Answerer::default(),
                untaken: Untaken::default(),
                threads: Threads::One,
                texts: Texts::default(),
                dropped: String::new(),
                tools: Tools::default(),
                moves: Vec::new(),
                writes: Vec::new(),
            };
            Ok(Box::into_raw(Box::new(Runtime { domain, state: Mutex::new(state) })))
        })
    })
}

/// Frees a runtime and waits for its threads and its debugger's, or does nothing with null. In a callback it gives `WILE_BUSY`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_runtime_free(ai: *mut Runtime) -> Status {
    guard(|| {
        if ai.as_ref().is_some_and(|ai| matches!(ai.state.try_lock(), Err(TryLockError::WouldBlock))) {
            return Err(fail(Status::Busy, "the runtime is in another call, and cannot be freed"));
        }
        free(ai);
        Ok(())
    })
}

/// Gives a handle that is always of the runtime's latest domain. Free it as any other. A callback may call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_runtime_domain(ai: *const Runtime, out: *mut *mut Domain) -> Status {
    guard(|| answer(out, || Ok(Box::into_raw(Box::new(handle(ai, "ai")?.domain.clone())))))
}

/// Advances by `dt` seconds, which may be 0. Take the events after it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_tick(ai: *mut Runtime, dt: f64) -> Status {
    with(ai, |state| {
        state.threads.tick(&mut state.ai, dt, &state.game)?;
        state.tools.record(&mut state.ai);
        Ok(())
    })
}

/// A turn for all agents at once: each rethinks, and starts what is next. It counts as one second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_turn(ai: *mut Runtime) -> Status {
    with(ai, |state| {
        state.ai.turn(&state.game)?;
        state.tools.record(&mut state.ai);
        Ok(())
    })
}

/// A turn for one agent, in no time. No other plans or starts a step. `wile_current_run` then says what it should perform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_turn_for(ai: *mut Runtime, agent: Object) -> Status {
    with(ai, |state| {
        state.ai.turn_for(as_agent(agent), &state.game)?;
        state.tools.record(&mut state.ai);
        Ok(())
    })
}

/// A tick of `dt` seconds in which no agent plans or starts a step. Reports take effect, and events arrive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_advance(ai: *mut Runtime, dt: f64) -> Status {
    with(ai, |state| {
        state.ai.advance(dt, &state.game)?;
        state.tools.record(&mut state.ai);
        Ok(())
    })
}

/// The seconds that have been ticked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_time(ai: *mut Runtime, out: *mut f64) -> Status {
    ask(ai, out, |ai| Ok(ai.time()))
}

/// Sets how much work one search may do. A unit is about one planned state. The default is 250,000;
/// the most is 20,000,000.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_work_limit(ai: *mut Runtime, units: u32) -> Status {
    with(ai, |state| {
        state.ai.set_work_limit(units);
        Ok(())
    })
}

/// Sets how much work one tick may do on rethinks and raised events. The default is 0, which is no limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_budget(ai: *mut Runtime, units: u32) -> Status {
    with(ai, |state| {
        state.ai.set_budget((units > 0).then_some(units));
        Ok(())
    })
}

/// Sets what the numbers of `random` follow from. It starts as 0, and is saved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_seed(ai: *mut Runtime, seed: u64) -> Status {
    with(ai, |state| {
        state.ai.set_seed(seed);
        Ok(())
    })
}

/// The work that the latest tick did, to choose a budget by.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_work_done(ai: *mut Runtime, out: *mut u64) -> Status {
    ask(ai, out, |ai| Ok(ai.work_done()))
}

/// Sets the seconds between an agent's routine rethinks, as a level of detail. Null goes back to its type's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_rethink_every(ai: *mut Runtime, agent: Object, seconds: *const f64) -> Status {
    tell(ai, |ai| ai.set_rethink_every(as_agent(agent), seconds.as_ref().copied()))
}

/// Changes to another version of the domain, keeping all that still has the same name. Ids stay valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_reload(ai: *mut Runtime, domain: *const Domain) -> Status {
    with(ai, |state| {
        state.dropped = state.ai.reload(handle(domain, "domain")?.get()).dropped.join("\n");
        state.note_reload();
        Ok(())
    })
}

/// What the latest reload, load, `wile_put_agent` or import could not keep, a line for each loss.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_dropped(
    ai: *mut Runtime,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> Status {
    with(ai, |state| write_text(&state.dropped, buffer, capacity, length))
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;
    use std::ptr::null_mut;

    use super::*;
    use crate::status::wile_last_error;

    #[test]
    fn a_panic_becomes_a_status_and_spoils_only_its_runtime() {
        let domain = Domain::new(wile::Domain::parse("").unwrap());
        let [mut spoilt, mut other] = [null_mut(); 2];
        unsafe {
            assert_eq!([&mut spoilt, &mut other].map(|out| wile_runtime_new(&domain, out)), [Status::Ok; 2]);
            assert_eq!(with(spoilt, |_| panic!("out of range")), Status::Panic);
            assert_eq!(CStr::from_ptr(wile_last_error()), c"a bug in Wile: out of range");
            assert_eq!([spoilt, other].map(|ai| wile_tick(ai, 0.0)), [Status::Panic, Status::Ok]);
            assert_eq!([spoilt, other].map(|ai| wile_runtime_free(ai)), [Status::Ok; 2]);
        }
    }
}
