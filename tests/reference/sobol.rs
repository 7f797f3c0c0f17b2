//! Scrambled Sobol points, from plain ones, and the Brownian bridge.

use super::math::{Real, two_to};

/// The 52 digits of a coordinate, scrambled by its dimension's 52 words.
pub fn scramble(digits: u64, words: &[u64]) -> u64 {
    let mut scrambled = words[51] % (1 << 52);
    for (i, word) in words.iter().enumerate() {
        let digit = 1 << (51 - i);
        if digits & digit != 0 {
            scrambled ^= digit + word % digit;
        }
    }
    scrambled
}

/// The middle of the cell that the leading digits give.
pub fn centred<T: Real>(digits: u64) -> T {
    T::of(((digits >> (52 - T::FRACTION)) as f64 + 0.5) * two_to(-(T::FRACTION as i32)))
}

/// The path that one row of normals gives.
pub fn bridge<T: Real>(times: &[T], normals: &[T]) -> Vec<T> {
    let times: Vec<f64> = [0.0].into_iter().chain(times.iter().map(|&time| time.into())).collect();
    let (last, mut normals) = (normals.len(), normals.iter().copied());
    let mut path = vec![T::zero(); last + 1];
    path[last] = T::zero() + normals.next().unwrap() * T::of(times[last].sqrt());
    let mut known = vec![0, last];
    while known.len() <= last {
        for (l, r) in known.clone().windows(2).map(|pair| (pair[0], pair[1])) {
            if r - l > 1 {
                let m = (l + r) / 2;
                let (before, after) = (times[m] - times[l], times[r] - times[m]);
                let (a, b) = (after / (times[r] - times[l]), before / (times[r] - times[l]));
                let noise = normals.next().unwrap() * T::of((a * before).sqrt());
                path[m] = path[l] * T::of(a) + path[r] * T::of(b) + noise;
                known.push(m);
            }
        }
        known.sort_unstable();
    }
    path.split_off(1)
}
