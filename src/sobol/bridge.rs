//! The Brownian bridge.

use crate::error::{Error, require};
use crate::math::Float;
use crate::simd::{Backend, Cpu, Portable, Real, Scalar, Simd, Vector, vectorize};
use alloc::collections::VecDeque;
use alloc::vec::Vec;

/// Turns standard normals into paths of Brownian motion, with the first normals setting the
/// broadest features.
///
/// The first normal of a row gives the path's end, the second its middle, the next two its
/// quarters, and so on. The paths have the same law as sums of steps. But most of their variance
/// now comes from the first few dimensions, in which [`Sobol`](crate::Sobol) points are most even.
///
/// ```
/// let bridge = lanerand::BrownianBridge::new(&[1.0, 2.0, 3.0, 4.0])?;
/// let mut path = [2.0, 0.0, 0.0, 0.0];
/// bridge.transform(&mut path)?;
/// assert_eq!(path, [1.0, 2.0, 3.0, 4.0]);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct BrownianBridge<T> {
    /// One for each normal of a row.
    steps: Vec<Step<T>>,
    cpu: Cpu,
}

/// Sets the path at one place from two that are known. Place 0 is time 0.
#[derive(Clone, Copy, Debug)]
struct Step<T> {
    place: usize,
    ends: [usize; 2],
    weights: [T; 2],
    deviation: T,
}

impl<T: Float> BrownianBridge<T> {
    /// For a motion that is 0 at time 0, has variance t at time t, and is wanted at these times.
    ///
    /// # Errors
    ///
    /// Unless there is a time, none is negative or infinite, and each is above the one before.
    pub fn new(times: &[T]) -> Result<Self, Error> {
        require(!times.is_empty(), "the number of times", 0, "at least 1")?;
        for (index, &time) in times.iter().enumerate() {
            let check =
                |holds, rule| require(holds, "times", time, rule).map_err(|error| error.at(index));
            check((0.0..f64::INFINITY).contains(&time.into()), "finite and not negative")?;
            check(index == 0 || time > times[index - 1], "above the one before")?;
        }
        let time = |place: usize| place.checked_sub(1).map_or(0.0, |index| times[index].into());
        let step = |place, ends, weights: [f64; 2], variance| Step {
            place,
            ends,
            weights: weights.map(T::round_from),
            deviation: T::round_from(libm::sqrt(variance)),
        };
        let mut steps = Vec::from([step(times.len(), [0; 2], [0.0; 2], time(times.len()))]);
        let mut gaps = VecDeque::from([[0, times.len()]]);
        while let Some([left, right]) = gaps.pop_front() {
            let middle = left.midpoint(right);
            if middle > left {
                let (before, after) = (time(middle) - time(left), time(right) - time(middle));
                let weights = [after, before].map(|part| part / (time(right) - time(left)));
                steps.push(step(middle, [left, right], weights, weights[0] * before));
                gaps.extend([[left, middle], [middle, right]]);
            }
        }
        Ok(Self { steps, cpu: Cpu::best() })
    }

    /// The number of times, and so the length of a row.
    pub fn dimensions(&self) -> usize {
        self.steps.len()
    }

    /// Uses another backend. No value changes.
    ///
    /// # Errors
    ///
    /// If this CPU lacks the backend.
    pub fn set_backend(&mut self, backend: Backend) -> Result<(), Error> {
        self.cpu = Cpu::new(backend).ok_or(Error::Backend(backend.name()))?;
        Ok(())
    }

    /// Replaces each row of standard normals by a path's values at the times, in their order.
    ///
    /// Paths are built side by side, so give it dozens of rows or more at a time.
    ///
    /// # Errors
    ///
    /// If `rows` is not whole rows.
    pub fn transform(&self, rows: &mut [T]) -> Result<(), Error> {
        super::count_rows("the length of rows", rows.len(), self.dimensions())?;
        let steps = &self.steps[..];
        let rest = vectorize!(self.cpu, |simd| build_paths(simd, steps, rows));
        build_paths(Scalar(Portable), steps, rest);
        Ok(())
    }
}

/// Builds one path in each lane, and returns the rows that are too few for that.
#[inline(always)]
fn build_paths<'a, S: Simd, T: Real>(simd: S, steps: &[Step<T>], rows: &'a mut [T]) -> &'a mut [T] {
    let group_len = steps.len() * simd.lanes::<T>();
    if rows.len() < group_len {
        return rows;
    }
    let mut path = alloc::vec![Vector::splat(simd, T::zeroed()); steps.len() + 1];
    let mut groups = rows.chunks_exact_mut(group_len);
    for group in &mut groups {
        for (column, &Step { place, ends: [left, right], weights, deviation }) in
            steps.iter().enumerate()
        {
            let normal = Vector::from_fn(
                simd,
                #[inline(always)]
                |lane| group[lane * steps.len() + column],
            );
            let mean = path[left] * Vector::splat(simd, weights[0])
                + path[right] * Vector::splat(simd, weights[1]);
            path[place] = mean + normal * Vector::splat(simd, deviation);
        }
        for (lane, row) in (0..simd.lanes::<T>()).zip(group.chunks_exact_mut(steps.len())) {
            for (value, place) in row.iter_mut().zip(&path[1..]) {
                *value = place.lanes()[lane];
            }
        }
    }
    groups.into_remainder()
}
