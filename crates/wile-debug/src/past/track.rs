//! A value over time, for those that are small or seldom change. The rest are each a [`Series`](super::Series).

use std::collections::VecDeque;

/// Samples in order of time. Each holds until the next.
#[derive(Debug)]
pub struct Track<T>(VecDeque<(f64, T)>);

impl<T> Default for Track<T> {
    fn default() -> Self {
        Track(VecDeque::new())
    }
}

impl<T> Track<T> {
    pub fn push(&mut self, time: f64, value: T) {
        // Most tracks never get a second sample.
        self.0.reserve_exact(self.0.is_empty().into());
        self.0.push_back((time, value));
    }

    fn count_until(&self, time: f64) -> usize {
        self.0.partition_point(|(start, _)| *start <= time)
    }

    /// The samples up to `time`.
    pub fn until(&self, time: f64) -> impl DoubleEndedIterator<Item = &(f64, T)> + ExactSizeIterator {
        self.0.range(..self.count_until(time))
    }

    pub fn at(&self, time: f64) -> Option<&T> {
        self.until(time).next_back().map(|(_, value)| value)
    }

    /// The samples that hold at some time from `from` to `to`.
    pub fn during(&self, from: f64, to: f64) -> impl DoubleEndedIterator<Item = &(f64, T)> + ExactSizeIterator {
        let end = self.count_until(to);
        self.0.range(self.count_until(from).saturating_sub(1).min(end)..end)
    }

    /// When the first sample later than `time` starts.
    pub fn time_after(&self, time: f64) -> Option<f64> {
        self.0.get(self.count_until(time)).map(|(start, _)| *start)
    }

    pub fn first_time(&self) -> Option<f64> {
        self.0.front().map(|(time, _)| *time)
    }

    pub fn last(&self) -> Option<&(f64, T)> {
        self.0.back()
    }

    pub fn last_mut(&mut self) -> Option<&mut T> {
        self.0.back_mut().map(|(_, value)| value)
    }

    /// Keeps the sample that holds at `time`, and all later ones.
    pub fn forget_before(&mut self, time: f64) {
        self.0.drain(..self.count_until(time).saturating_sub(1));
    }
}
