//! SplitMix64. Every search starts it afresh, so the same state gives the same plan.

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SplitMix(u64);

impl SplitMix {
    /// Zero if `count` is.
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        (((mixed >> 32) * count as u64) >> 32) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f64 {
        self.below(1 << 16) as f64 / f64::from(1 << 16)
    }
}
