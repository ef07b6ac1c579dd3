//! The mean and percentiles of a number that each tick has.

use std::collections::BTreeMap;

/// How often each value came. It is exact and stays small: so many different values of work or of microseconds
/// take at least half their square to come by, so an hour's computing gives under 100,000.
#[derive(Default)]
pub struct Distribution(BTreeMap<u64, u64>);

impl Distribution {
    pub fn add(&mut self, value: u64) {
        *self.0.entry(value).or_default() += 1;
    }

    pub fn count(&self) -> u64 {
        self.0.values().sum()
    }

    /// The mean, the median, the 99th percentile and the worst. With no values, all are 0.
    pub fn figures(&self) -> [f64; 4] {
        let sum: f64 = self.0.iter().map(|(value, times)| *value as f64 * *times as f64).sum();
        let [median, p99, worst] = [50, 99, 100].map(|percent| self.percentile(percent) as f64);
        [sum / self.count().max(1) as f64, median, p99, worst]
    }

    /// The least value that so many percent do not exceed.
    fn percentile(&self, percent: u64) -> u64 {
        let (rank, mut seen) = ((self.count() * percent).div_ceil(100), 0);
        let reached = self.0.iter().find(|(_, times)| {
            seen += **times;
            seen >= rank
        });
        reached.map_or(0, |(value, _)| *value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figures(values: impl IntoIterator<Item = u64>) -> [f64; 4] {
        let mut distribution = Distribution::default();
        values.into_iter().for_each(|value| distribution.add(value));
        distribution.figures()
    }

    #[test]
    fn percentiles_are_by_nearest_rank() {
        assert_eq!(figures((1..=200).rev()), [100.5, 100.0, 198.0, 200.0]);
        assert_eq!(figures([0; 99].into_iter().chain([500])), [5.0, 0.0, 0.0, 500.0]);
        assert_eq!(figures([7]), [7.0; 4]);
        assert_eq!(figures([]), [0.0; 4]);
    }
}
