//! A scene's clock.

/// How often a scene ticks.
pub const TICKS_PER_SECOND: u32 = 20;
/// The longest run that a file or a command may ask for: about 11 days. Not stable.
#[doc(hidden)]
pub const MAX_SECONDS: f64 = 1e6;

/// The first tick at or after so many seconds.
pub(crate) fn ticks_in(seconds: f64) -> u64 {
    (seconds * f64::from(TICKS_PER_SECOND) - 1e-6).ceil() as u64
}
