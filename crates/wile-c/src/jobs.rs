//! Plans on threads: Wile's own, or the game's.

use std::any::Any;
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, PoisonError};
use std::thread::JoinHandle;

use crate::game::Answerer;
use crate::pointers::{growing, read_struct};
use crate::runtime::{Runtime, with};
use crate::status::{Checked, Status, fail};

const MAX_THREADS: u32 = 256;

/// One piece of a tick's work.
pub type JobFn = unsafe extern "C" fn(data: *mut c_void, index: u32);

/// The game's own job system. It may grow.
#[repr(C)]
pub struct Jobs {
    /// It is passed to `run`.
    pub context: *mut c_void,
    /// How many jobs can run at once, from 1 to 256.
    pub threads: u32,
    /// Calls `job(data, index)` once for each index below `count`, on any threads, and returns when all are done.
    pub run: Option<unsafe extern "C" fn(context: *mut c_void, count: u32, job: JobFn, data: *mut c_void)>,
}

growing!(Jobs, first ended with run: *const c_void);

pub(crate) enum Threads {
    One,
    Pool(Pool),
    Borrowed(Jobs),
}

/// Rayon does not wait for its threads to end, and a game may unload the library as soon as it has freed the runtime.
pub(crate) struct Pool {
    // It is dropped first, which tells them to end.
    rayon: rayon::ThreadPool,
    _threads: JoinedOnDrop,
}

#[derive(Default)]
struct JoinedOnDrop(Vec<JoinHandle<()>>);

impl Drop for JoinedOnDrop {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| _ = thread.join());
    }
}

impl Pool {
    fn new(count: usize) -> Checked<Pool> {
        let mut threads = JoinedOnDrop::default();
        let builder = rayon::ThreadPoolBuilder::new().num_threads(count).spawn_handler(|worker| {
            let named = std::thread::Builder::new().name(format!("wile {}", worker.index()));
            named.spawn(|| worker.run()).map(|thread| threads.0.push(thread))
        });
        let rayon = builder.build().map_err(|why| fail(Status::Io, why))?;
        Ok(Pool { rayon, _threads: threads })
    }
}

/// Plans on so many threads of Wile's own, from 1 to 256. The default is 1: the caller's. Events are the same for any number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_threads(ai: *mut Runtime, threads: u32) -> Status {
    with(ai, |state| {
        state.threads = match checked(threads)? {
            1 => Threads::One,
            count => Threads::Pool(Pool::new(count)?),
        };
        Ok(())
    })
}

/// Plans on the game's job system, in place of any threads of Wile's own. The struct is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_jobs(ai: *mut Runtime, jobs: *const Jobs, jobs_size: usize) -> Status {
    with(ai, |state| {
        let jobs = read_struct(jobs, jobs_size, "jobs")?;
        checked(jobs.threads)?;
        jobs.run.ok_or_else(|| fail(Status::NullPointer, "`run` is null"))?;
        state.threads = Threads::Borrowed(jobs);
        Ok(())
    })
}

fn checked(threads: u32) -> Checked<usize> {
    match threads {
        1..=MAX_THREADS => Ok(threads as usize),
        _ => Err(fail(Status::BadNumber, format_args!("expected 1 to {MAX_THREADS} threads, found {threads}"))),
    }
}

impl Threads {
    pub fn tick(&self, ai: &mut wile::Runtime, dt: f64, game: &Answerer) -> Result<(), wile::Error> {
        match self {
            Threads::One => ai.tick(dt, game),
            Threads::Pool(pool) => pool.rayon.install(|| ai.tick_on(&wile::Rayon, dt, game)),
            Threads::Borrowed(jobs) => ai.tick_on(jobs, dt, game),
        }
    }
}

struct Batch<'a> {
    job: &'a (dyn Fn(usize) + Sync),
    /// It is carried round the game's frames, through which it must not unwind.
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

unsafe extern "C" fn run_job(data: *mut c_void, index: u32) {
    let batch = &*data.cast::<Batch<'_>>();
    if let Err(panic) = catch_unwind(AssertUnwindSafe(|| (batch.job)(index as usize))) {
        *batch.panic.lock().unwrap_or_else(PoisonError::into_inner) = Some(panic);
    }
}

impl wile::Jobs for Jobs {
    fn threads(&self) -> usize {
        self.threads as usize
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        let (run, batch) = (self.run.expect("it was checked when set"), Batch { job, panic: Mutex::new(None) });
        unsafe { run(self.context, count as u32, run_job, (&raw const batch).cast_mut().cast()) };
        if let Some(panic) = batch.panic.into_inner().unwrap_or_else(PoisonError::into_inner) {
            resume_unwind(panic);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::sync::Arc;

    use super::*;

    #[test]
    fn a_pool_that_is_dropped_has_no_thread_left() {
        thread_local!(static HELD: RefCell<Option<Arc<()>>> = const { RefCell::new(None) });
        let token = Arc::new(());
        for _ in 0..20 {
            let Ok(pool) = Pool::new(4) else { panic!("no threads") };
            pool.rayon.broadcast(|_| HELD.set(Some(token.clone())));
            assert_eq!(Arc::strong_count(&token), 5);
            drop(pool);
            assert_eq!(Arc::strong_count(&token), 1);
        }
    }
}
