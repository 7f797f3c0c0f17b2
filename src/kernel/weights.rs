//! Checking a list of weights.

use super::Rules;
use crate::error::Error;
use crate::simd::dispatch;

/// The largest, or 0 if there is none. An error has the index of the first that is no weight.
pub(crate) fn largest_weight(name: &'static str, weights: &[f64]) -> Result<f64, Error> {
    // The bits of all that is negative or not finite are above those of any weight. Adding 0 makes
    // -0 positive.
    let bits = |weight: &f64| (weight + 0.0).to_bits();
    let largest = dispatch(
        #[inline(always)]
        || weights.iter().map(bits).fold(0, u64::max),
    );
    if largest > f64::MAX.to_bits() {
        for (at, &weight) in weights.iter().enumerate() {
            let mut result = Ok(());
            result.not_negative(name, weight);
            result.map_err(|error| error.at(at))?;
        }
    }
    Ok(f64::from_bits(largest))
}
