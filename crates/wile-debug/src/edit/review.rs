//! Runs the lints and the expectations on a draft, as `wile check` and `wile test` would.
//!
//! An expectation may play for hours of a scene's time, so this has a thread, which stops once the draft has moved on.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use serde::Serialize;
use wile_sandbox::{Scene, Verdict};
use wile_source::Warning;

use super::draft::Draft;
use super::files::Files;
use super::finding::{Finding, Locator};
use crate::log::{LogLevel, tell};
use crate::sync::{Worker, lock};

/// No draft has this revision.
const NONE: u64 = u64::MAX;

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Review {
    /// Until then, the rest may be about an earlier draft.
    is_done: bool,
    warnings: Vec<Finding>,
    failures: Vec<Finding>,
    /// How many expectations hold.
    passed: usize,
}

pub struct Reviewer {
    shared: Arc<Shared>,
    workers: Mutex<Vec<Worker>>,
}

struct Shared {
    /// The revision that is being reviewed.
    wanted: AtomicU64,
    /// Rises with each result.
    updates: AtomicU64,
    review: Mutex<Review>,
}

impl Reviewer {
    pub fn new() -> Reviewer {
        let shared = Arc::new(Shared { wanted: NONE.into(), updates: 0.into(), review: Mutex::default() });
        Reviewer { shared, workers: Mutex::default() }
    }

    pub fn updates(&self) -> u64 {
        self.shared.updates.load(Ordering::Relaxed)
    }

    /// What is known so far. A draft is reviewed only once it is asked about, so an idle server does no work.
    pub fn review(&self, draft: &Draft) -> Review {
        let (review, revision) = (&mut *lock(&self.shared.review), draft.compiled_at);
        if self.shared.wanted.swap(revision, Ordering::Relaxed) != revision {
            review.is_done = false;
            if draft.mistakes.is_some() {
                *review = Review { is_done: true, ..Review::default() };
            } else {
                let (shared, files) = (self.shared.clone(), draft.files.clone());
                let workers = &mut *lock(&self.workers);
                workers.retain(|worker| !worker.is_finished());
                match Worker::spawn("review", move || shared.run(files, revision)) {
                    Ok(worker) => workers.push(worker),
                    Err(cause) => {
                        tell(LogLevel::Warning, format_args!("lints and expectations are not checked: {cause}"))
                    }
                }
            }
        }
        review.clone()
    }
}

impl Drop for Reviewer {
    fn drop(&mut self) {
        self.shared.wanted.store(NONE, Ordering::Relaxed);
    }
}

impl Shared {
    fn run(&self, mut files: Files, revision: u64) {
        let is_wanted = || self.wanted.load(Ordering::Relaxed) == revision;
        let publish = |update: &dyn Fn(&mut Review)| {
            let review = &mut *lock(&self.review);
            if is_wanted() {
                update(review);
                self.updates.fetch_add(1, Ordering::Relaxed);
            }
        };
        let loaded = files.load().and_then(|document| Ok((Scene::from_document(&document)?, document)));
        let locator = Locator::new(&files);
        let (scene, document) = match loaded {
            Ok(loaded) => loaded,
            // A game runs on with mistakes in a scene's tables, which it does not read.
            Err(mistakes) => {
                let warnings = locator.mistakes(Some(&mistakes));
                return publish(&|review| {
                    *review = Review { is_done: true, warnings: warnings.clone(), ..Review::default() }
                });
            }
        };
        let warning = |Warning { name, problem }: &Warning| Finding { lint: Some(name), ..locator.problem(problem) };
        let warnings: Vec<_> = wile::inspect::lint(scene.domain(), &document).iter().map(warning).collect();
        publish(&|review| review.warnings = warnings.clone());

        let verdicts = scene.check_expectations_while(is_wanted).take_while(|_| is_wanted());
        let (passed, failed): (Vec<Verdict>, _) = verdicts.partition(|verdict| verdict.failures.is_empty());
        publish(&|review| {
            review.failures = failed.iter().map(|verdict| locator.failure(verdict)).collect();
            (review.passed, review.is_done) = (passed.len(), true);
        });
    }
}
