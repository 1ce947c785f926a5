//! Comparing numbers.

/// Asserts a relative error of at most `tolerance`.
#[track_caller]
pub fn assert_close(actual: f64, expected: f64, tolerance: f64) {
    let close = expected.is_finite() && (actual - expected).abs() <= tolerance * expected.abs();
    assert!(close || actual == expected, "{actual:e} is not within {tolerance:e} of {expected:e}");
}
