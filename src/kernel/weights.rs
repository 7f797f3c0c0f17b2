//! Checking a list of weights.

use super::Rules;
use crate::error::Error;
use crate::simd::dispatch;

/// The largest, or 0 if there is none. An error has the index of the first that is no weight.
pub(crate) fn largest_weight(name: &'static str, weights: &[f64]) -> Result<f64, Error> {
    let largest = dispatch(
        #[inline(always)]
        || largest_unchecked(weights),
    );
    if largest.to_bits() > f64::MAX.to_bits() {
        for (at, &weight) in weights.iter().enumerate() {
            let mut result = Ok(());
            result.not_negative(name, weight);
            result.map_err(|error| error.at(at))?;
        }
    }
    Ok(largest)
}

/// The same by their bits, in which all that is negative or not finite is above any weight.
#[inline(always)]
pub(crate) fn largest_unchecked(weights: &[f64]) -> f64 {
    // Adding 0 makes -0 positive.
    f64::from_bits(weights.iter().map(|weight| (weight + 0.0).to_bits()).fold(0, u64::max))
}
