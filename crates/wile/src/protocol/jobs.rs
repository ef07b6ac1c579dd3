//! How Wile borrows a game's threads.

/// A way to run work on several threads, for [`Runtime::tick_on`](crate::Runtime::tick_on).
///
/// ```
/// /// A game would use its own pool, and not start threads in each tick.
/// struct Threads(usize);
///
/// impl wile::Jobs for Threads {
///     fn threads(&self) -> usize {
///         self.0
///     }
///
///     fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
///         std::thread::scope(|scope| (0..count).for_each(|index| drop(scope.spawn(move || job(index)))));
///     }
/// }
///
/// let mut ai = wile::Runtime::new(wile::Domain::parse("")?);
/// ai.tick_on(&Threads(4), 0.016, &())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Jobs {
    /// How many jobs can run at once.
    fn threads(&self) -> usize;

    /// Calls `job` once with each index below `count`, in any order and on any threads, and returns when all are done.
    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync));
}

/// Runs jobs on rayon's current pool: the global one, or the one whose `install` the tick is called in.
#[cfg(feature = "rayon")]
#[derive(Clone, Copy, Debug, Default)]
pub struct Rayon;

#[cfg(feature = "rayon")]
impl Jobs for Rayon {
    fn threads(&self) -> usize {
        rayon::current_num_threads()
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        rayon::in_place_scope(|scope| {
            (1..count).for_each(|index| scope.spawn(move |_| job(index)));
            (0..count.min(1)).for_each(job);
        });
    }
}
