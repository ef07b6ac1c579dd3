//! The noise that makes one restart differ from the next. It follows from the restart's number, so it repeats exactly.

/// The first construction has no noise: it goes by the estimates alone.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Noise {
    restart: u64,
    draws: u64,
}

/// What is perturbed, so that equal indices get different noise.
#[derive(Clone, Copy)]
pub(super) enum NoiseKey {
    Operator,
    Candidate,
    Fact,
    Alternative,
    Draw,
}

impl Noise {
    pub fn of_restart(restart: u32) -> Noise {
        Noise { restart: restart.into(), draws: 0 }
    }

    /// SplitMix64's mixer.
    fn hash(self, about: NoiseKey, key: u64) -> u64 {
        let seed =
            (self.restart << 40 ^ (about as u64) << 36 ^ key).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (seed ^ seed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// `cost` times one to three, the same for a key throughout the construction.
    pub fn skew(self, about: NoiseKey, key: u32, cost: i64) -> i64 {
        if self.restart == 0 {
            return cost;
        }
        cost.saturating_add((cost / 128).saturating_mul((self.hash(about, key.into()) % 256) as i64))
    }

    /// True for about one key in three.
    pub fn picks(self, about: NoiseKey, key: u32) -> bool {
        self.restart != 0 && self.hash(about, key.into()).is_multiple_of(3)
    }

    /// A number under `count`, or zero.
    pub fn draw(&mut self, count: usize) -> usize {
        self.draws += 1;
        (self.hash(NoiseKey::Draw, self.draws) % count.max(1) as u64) as usize
    }
}
