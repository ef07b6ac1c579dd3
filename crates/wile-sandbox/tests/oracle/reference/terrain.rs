//! Path lengths for a scene: a pure function of the move, the start and the target.

use crate::model::Point;

/// Where the regions meet. No move ends on so odd a number, so rounding cannot decide a region.
const BORDER: f64 = std::f64::consts::FRAC_1_PI;

/// Without portals no path is shorter than the straight line, which is all that a game must keep to.
/// So a way round by another object may well be shorter than the path, or be the only way.
#[derive(Clone, Copy)]
pub struct Terrain {
    pub seed: u64,
    pub has_portals: bool,
}

impl Terrain {
    pub fn length(self, action: usize, from: Point, target: usize, straight: f64) -> Option<f64> {
        let region = usize::from(from[0] > BORDER) + 2 * usize::from(from[1] > BORDER);
        let is_cut_off = self.roll(&[0, target], 16) == 0
            || self.roll(&[1, target, action], 10) == 0
            || self.roll(&[2, target, action, region], 10) == 0;
        let stretch = [1.0, 1.0, 1.25, 2.0][self.roll(&[3, target], 4)];
        let winding = [1.0, 1.0, 1.0, 1.5, 3.0][self.roll(&[4, target, action], 5)];
        let way_round = [0.0, 0.0, 0.0, 0.5, 3.0, 12.0][self.roll(&[5, target, action, region], 6)];
        let shortcut =
            if self.has_portals { [1.0, 0.5, 0.125][self.roll(&[6, target, action, region], 3)] } else { 1.0 };
        (!is_cut_off).then_some((straight * stretch * winding + way_round) * shortcut)
    }

    /// A number below `sides` that depends only on the seed and the key.
    fn roll(self, key: &[usize], sides: u64) -> usize {
        let mix = |hash: u64, part: &usize| {
            let hash = hash.wrapping_add(*part as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            let hash = (hash ^ hash >> 32).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            hash ^ hash >> 32
        };
        (key.iter().fold(self.seed.wrapping_mul(0x94D0_49BB_1331_11EB), mix) % sides) as usize
    }
}
