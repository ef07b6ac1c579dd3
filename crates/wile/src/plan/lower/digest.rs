//! A hash that is the same on every machine, as a library's need not be. Saves hold it, and plans depend on it.

pub(in crate::plan) fn mix(digest: u64, value: i64) -> u64 {
    let product = (digest.rotate_left(23) ^ value as u64).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (product ^ product >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}
