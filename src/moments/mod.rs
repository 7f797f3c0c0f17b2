//! Running mean and variance.

#[cfg(feature = "serde")]
mod stored;

use crate::math::Float;
use crate::simd::{Cpu, Scratch, Simd, Vector, vectorize};

/// The count, mean and variance of the values seen so far.
///
/// Sums run in a fixed order, so the same calls give the same bits on every CPU. Cutting the
/// values into other slices may change the last bits. Results stay accurate when the mean dwarfs
/// the deviation, since only differences between values are ever summed. Finite values have a
/// finite mean. Their variance is infinite if their squared distances from it sum past `f64::MAX`.
///
/// With the `serde` feature, it comes back exactly from any format. Text formats hold its floats as
/// strings, since JSON has no infinity and its parsers may round numbers wrongly.
///
/// ```
/// let mut moments = lanerand::Moments::new();
/// moments.add(&[1e15 + 1.0, 1e15 + 2.0]);
/// moments.add(&[1e15 + 3.0]);
/// assert_eq!((moments.mean(), moments.variance()), (1e15 + 2.0, 1.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moments {
    count: u64,
    /// The mean is `origin + offset`, which holds more digits than one float.
    origin: f64,
    offset: f64,
    /// The sum of the squared distances from the mean.
    squares: f64,
}

/// Each block is read twice, so it must fit in the first-level cache.
const BLOCK: usize = 1024;
/// The number of running sums. It fixes their order, so it does not follow the CPU.
const SUMS: usize = 16;

impl Moments {
    /// No values yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The moments of one slice.
    pub fn of<T: Float>(values: &[T]) -> Self {
        let mut moments = Self::new();
        moments.add(values);
        moments
    }

    /// Takes in more values.
    pub fn add<T: Float>(&mut self, values: &[T]) {
        for block in values.chunks(BLOCK) {
            if !T::IS_SINGLE {
                self.merge(&Self::of_block(Cpu::best(), bytemuck::cast_slice(block)));
                continue;
            }
            let mut room = Scratch::<f64, BLOCK>::new();
            let doubles = room.take(block.len());
            doubles.iter_mut().zip(block).for_each(|(double, &value)| *double = value.into());
            self.merge(&Self::of_block(Cpu::best(), doubles));
        }
    }

    /// The corrected two-pass algorithm of Chan, Golub and LeVeque (1983).
    fn of_block(cpu: Cpu, block: &[f64]) -> Self {
        let count = block.len() as f64;
        let (origin, [distances, squares]) = vectorize!(cpu, |simd| {
            let origin = block[0] + sums(simd.wide(), block, block[0])[0] / count;
            (origin, sums(simd.wide(), block, origin))
        });
        let offset = distances / count;
        let squares = squares - offset * distances;
        let squares = if squares < 0.0 { 0.0 } else { squares };
        let moments = Self { count: block.len() as u64, origin, offset, squares };
        if !moments.has_overflowed() || !block.iter().all(|value| value.is_finite()) {
            return moments;
        }
        moments.mended(block.iter().map(|value| value / count).sum())
    }

    /// Takes in all the values that `other` has seen.
    pub fn merge(&mut self, other: &Self) {
        if self.count == 0 {
            *self = *other;
        } else if other.count > 0 {
            let means = [self.mean(), other.mean()];
            let share = other.count as f64 / (self.count + other.count) as f64;
            let distance = (other.origin - self.origin) + (other.offset - self.offset);
            self.squares += other.squares + distance * distance * share * self.count as f64;
            self.offset += distance * share;
            self.count += other.count;
            if self.has_overflowed() && means.iter().all(|mean| mean.is_finite()) {
                *self = self.mended(means[0] * (1.0 - share) + means[1] * share);
            }
        }
    }

    /// Whether a sum has overflowed and spoilt a result, given that the values were finite.
    fn has_overflowed(&self) -> bool {
        !self.mean().is_finite() || self.squares.is_nan()
    }

    /// After an overflow, with a mean from terms that were scaled before they were summed.
    /// Distances that overflow have squares that do too.
    fn mended(self, mean: f64) -> Self {
        let squares = f64::INFINITY;
        if self.mean().is_finite() {
            return Self { squares, ..self };
        }
        Self { origin: mean.clamp(f64::MIN, f64::MAX), offset: 0.0, squares, ..self }
    }

    /// The number of values.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The mean, or NaN if there are no values or one was not finite.
    pub fn mean(&self) -> f64 {
        if self.count == 0 { f64::NAN } else { self.origin + self.offset }
    }

    /// The sample variance, which divides by one less than the count. NaN below two values.
    pub fn variance(&self) -> f64 {
        if self.count < 2 { f64::NAN } else { self.squares / (self.count - 1) as f64 }
    }

    /// The square root of the [`variance`](Self::variance).
    pub fn standard_deviation(&self) -> f64 {
        libm::sqrt(self.variance())
    }

    /// The standard deviation of the mean, if the values are independent.
    pub fn standard_error(&self) -> f64 {
        libm::sqrt(self.variance() / self.count as f64)
    }
}

/// Merges in order.
impl core::iter::Sum for Moments {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut total = Self::new();
        parts.for_each(|part| total.merge(&part));
        total
    }
}

impl<'a> core::iter::Sum<&'a Self> for Moments {
    fn sum<I: Iterator<Item = &'a Self>>(parts: I) -> Self {
        parts.copied().sum()
    }
}

/// The sums of the distances from `origin`, and of their squares.
#[inline(always)]
fn sums<S: Simd>(simd: S, values: &[f64], origin: f64) -> [f64; 2] {
    let (rows, rest) = values.as_chunks::<SUMS>();
    let (mut distances, mut squares) = ([0.0; SUMS], [0.0; SUMS]);
    for column in (0..SUMS).step_by(Vector::<S, f64>::LANES) {
        let mut totals = [Vector::splat(simd, 0.0); 2];
        for row in rows {
            let distance = Vector::load(simd, &row[column..]) - origin;
            totals = [totals[0] + distance, totals[1] + distance * distance];
        }
        totals[0].store(&mut distances[column..]);
        totals[1].store(&mut squares[column..]);
    }
    for (i, value) in rest.iter().enumerate() {
        distances[i] += value - origin;
        squares[i] += (value - origin) * (value - origin);
    }
    [distances.iter().sum(), squares.iter().sum()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::vec::Vec;

    #[test]
    fn every_backend_sums_in_the_order_of_plain_code() {
        let values: Vec<f64> = (0..BLOCK).map(|i| libm::exp(9.0 * libm::sin(i as f64))).collect();
        let plain = |block: &[f64], term: &dyn Fn(f64) -> f64| -> f64 {
            let column = |first| block.iter().skip(first).step_by(SUMS).map(|&x| term(x));
            (0..SUMS).map(|first| column(first).sum::<f64>()).sum()
        };
        for cpu in Cpu::all("Moments") {
            for block in (1..70).chain([BLOCK - 1, BLOCK]).map(|len| &values[..len]) {
                let count = block.len() as f64;
                let origin = block[0] + plain(block, &|x| x - block[0]) / count;
                let distances = plain(block, &|x| x - origin);
                let offset = distances / count;
                let squares = plain(block, &|x| (x - origin) * (x - origin)) - offset * distances;
                let expected = Moments { count: block.len() as u64, origin, offset, squares };
                assert_eq!(Moments::of_block(cpu, block), expected, "{cpu:?}");
            }
        }
    }
}
