//! Running mean and variance.

use crate::math::Float;
use crate::simd::{Cpu, Simd, Vector, vectorize, with_scratch};

/// The count, mean and variance of the values seen so far.
///
/// Sums run in a fixed order, so the same calls give the same bits on every CPU. Cutting the
/// values into other slices may change the last bits. Results stay accurate when the mean dwarfs
/// the deviation, since only differences between values are ever summed.
///
/// ```
/// let mut moments = lanerand::Moments::new();
/// moments.add(&[1e15 + 1.0, 1e15 + 2.0]);
/// moments.add(&[1e15 + 3.0]);
/// assert_eq!((moments.mean(), moments.variance()), (1e15 + 2.0, 1.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
                self.merge(&Self::of_block(bytemuck::cast_slice(block)));
                continue;
            }
            with_scratch::<f64, BLOCK>(block.len(), |doubles| {
                doubles.iter_mut().zip(block).for_each(|(double, &value)| *double = value.into());
                self.merge(&Self::of_block(doubles));
            });
        }
    }

    /// The corrected two-pass algorithm of Chan, Golub and LeVeque (1983).
    fn of_block(block: &[f64]) -> Self {
        let count = block.len() as f64;
        let (origin, [distances, squares]) = vectorize!(Cpu::best(), |simd| {
            let origin = block[0] + sums(simd.wide(), block, block[0])[0] / count;
            (origin, sums(simd.wide(), block, origin))
        });
        let offset = distances / count;
        let squares = squares - offset * distances;
        Self {
            count: block.len() as u64,
            origin,
            offset,
            squares: if squares < 0.0 { 0.0 } else { squares },
        }
    }

    /// Takes in all the values that `other` has seen.
    pub fn merge(&mut self, other: &Self) {
        if self.count == 0 {
            *self = *other;
        } else if other.count > 0 {
            let share = other.count as f64 / (self.count + other.count) as f64;
            let distance = (other.origin - self.origin) + (other.offset - self.offset);
            self.squares += other.squares + distance * distance * share * self.count as f64;
            self.offset += distance * share;
            self.count += other.count;
        }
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
