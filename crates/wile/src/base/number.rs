//! Decimal numbers as whole millionths, so that sums are exact and the same on every machine.
//!
//! Every value in the engine is one `i64`: a number in millionths, a bool as 0 or 1, an enum
//! value as its symbol, an object as its id's bits with 0 for `none`. Time is in microseconds.

pub(crate) const ONE: i64 = 1_000_000;
/// Results are held within this, so that the sum of two cannot wrap.
pub(crate) const LIMIT: i64 = 1_000_000_000_000 * ONE;
/// What `since` and `distance` give where there is nothing to measure.
pub(crate) const VERY_LARGE: i64 = 1_000_000_000 * ONE;

pub(crate) fn from_f64(value: f64) -> i64 {
    // Scaling the whole part on its own keeps large values exact.
    let whole = value as i64;
    let fraction = ((value - whole as f64) * ONE as f64).round() as i64;
    whole.saturating_mul(ONE).saturating_add(fraction).clamp(-LIMIT, LIMIT)
}

/// A quicker [`from_f64`] for a length, which is never negative.
pub(crate) fn from_length(length: f64) -> i64 {
    ((length * ONE as f64 + 0.5) as i64).min(LIMIT)
}

pub(crate) fn to_f64(number: i64) -> f64 {
    number as f64 / ONE as f64
}

pub(crate) fn add(a: i64, b: i64) -> i64 {
    (a + b).clamp(-LIMIT, LIMIT)
}

pub(crate) fn mul(a: i64, b: i64) -> i64 {
    if b == ONE {
        return a;
    }
    match a.checked_mul(b).and_then(|product| product.checked_add(product.signum() * (ONE / 2))) {
        Some(product) => product / ONE,
        None => rounded_ratio(i128::from(a) * i128::from(b), ONE.into()),
    }
}

/// Division by zero gives 0.
pub(crate) fn div(a: i64, b: i64) -> i64 {
    if b == 0 { 0 } else { rounded_ratio(i128::from(a) * i128::from(ONE), b.into()) }
}

/// It has the sign of the divisor. By zero it is 0.
pub(crate) fn modulo(a: i64, b: i64) -> i64 {
    if b == 0 { 0 } else { (a * b.signum()).rem_euclid(b.abs()) * b.signum() }
}

pub(crate) fn floor(a: i64) -> i64 {
    a - a.rem_euclid(ONE)
}

/// How much `rate` a second adds between two times. Over many ticks no rounding builds up.
pub(crate) fn accrued(rate: i64, from: i64, to: i64) -> i64 {
    let total = |time: i64| i128::from(rate) * i128::from(time) / i128::from(ONE);
    (total(to) - total(from)).clamp((-LIMIT).into(), LIMIT.into()) as i64
}

fn rounded_ratio(top: i128, bottom: i128) -> i64 {
    let size = (top.abs() + bottom.abs() / 2) / bottom.abs();
    (size.min(LIMIT.into()) * top.signum() * bottom.signum()) as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_tenths_are_one() {
        assert_eq!((0..10).fold(0, |sum, _| add(sum, from_f64(0.1))), ONE);
    }

    #[test]
    fn results_saturate() {
        assert_eq!(mul(LIMIT, -LIMIT), -LIMIT);
        assert_eq!(div(LIMIT, 1), LIMIT);
        assert_eq!(add(LIMIT, LIMIT), LIMIT);
    }

    #[test]
    fn halves_round_away_from_zero() {
        assert_eq!((mul(1, ONE / 2), mul(-1, ONE / 2)), (1, -1));
        assert_eq!(div(-2 * ONE, 3 * ONE), -666_667);
    }

    #[test]
    fn a_slow_rate_is_not_lost_to_short_ticks() {
        let total: i64 = (0..1000).map(|tick| accrued(7, tick * 1000, (tick + 1) * 1000)).sum();
        assert_eq!(total, 7);
    }
}
