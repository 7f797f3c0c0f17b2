//! Checking a list of weights.

use super::Rules;
use crate::error::Error;

/// The largest, or 0 if there is none. An error has the index of the first that is no weight.
pub(crate) fn largest_weight(name: &'static str, weights: &[f64]) -> Result<f64, Error> {
    let mut largest = 0.0;
    for (at, &weight) in weights.iter().enumerate() {
        if !(0.0..=largest).contains(&weight) {
            let mut result = Ok(());
            result.not_negative(name, weight);
            result.map_err(|error| error.at(at))?;
            largest = weight;
        }
    }
    Ok(largest)
}
