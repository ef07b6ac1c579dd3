//! A hash that is the same on every machine, as a library's need not be. Saves hold it, and plans depend on it.

use crate::ids::{Binding, NONE};
use crate::world::Present;

pub(in crate::plan) fn mix(digest: u64, value: i64) -> u64 {
    let product = (digest.rotate_left(23) ^ value as u64).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (product ^ product >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}

/// Mixes in a binding's further targets, if it has any. Its own `with` may be an id that is used again.
pub(in crate::plan) fn mix_further(digest: u64, present: &Present<'_>, binding: Binding) -> u64 {
    present.world.further(binding).into_iter().filter(|object| *object != NONE).fold(digest, mix)
}
