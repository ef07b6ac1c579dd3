//! What makes one draft differ from the next. It follows from the draft's number, so it repeats exactly.

/// The first draft has no whims: it goes by the estimates alone.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Whim {
    draft: u64,
    draws: u64,
}

/// What a whim is about, so that like numbers get unlike whims.
#[derive(Clone, Copy)]
pub(super) enum About {
    Operator,
    Candidate,
    Fact,
    Alternative,
    Draw,
}

impl Whim {
    pub fn of_draft(draft: u32) -> Whim {
        Whim { draft: draft.into(), draws: 0 }
    }

    /// SplitMix64's mixer.
    fn hash(self, about: About, key: u64) -> u64 {
        let seed = (self.draft << 40 ^ (about as u64) << 36 ^ key).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (seed ^ seed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// `cost` times one to three, the same for a key throughout the draft.
    pub fn skew(self, about: About, key: u32, cost: i64) -> i64 {
        if self.draft == 0 {
            return cost;
        }
        cost.saturating_add((cost / 128).saturating_mul((self.hash(about, key.into()) % 256) as i64))
    }

    /// True for about one key in three.
    pub fn picks(self, about: About, key: u32) -> bool {
        self.draft != 0 && self.hash(about, key.into()).is_multiple_of(3)
    }

    /// A number under `count`, or zero.
    pub fn draw(&mut self, count: usize) -> usize {
        self.draws += 1;
        (self.hash(About::Draw, self.draws) % count.max(1) as u64) as usize
    }
}
