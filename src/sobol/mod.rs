//! Quasi-random points, and the Brownian bridge that makes the most of them.

mod aligned;
mod bridge;
mod cursor;
mod directions;
mod fill;

pub use bridge::BrownianBridge;

use crate::distr::Bits;
use crate::engine::{Engine, Sampler};
use crate::error::{Error, require};
use crate::math::Float;
use crate::simd::{Backend, Cpu, Real};
use crate::threads::Threads;
use alloc::format;
use alloc::vec::Vec;
use core::fmt;
use cursor::Cursor;
use directions::{DIGITS, Dimension};
use fill::{Job, Law};

/// A Sobol sequence, and a position in it.
///
/// Its points cover the unit cube more evenly than random ones, so the mean of a smooth function
/// over n of them errs by nearly 1/n, not 1/√n. Take a power of two of points, from the start.
///
/// Each fill writes whole points, one after another. As with an [`Engine`], the values do not
/// depend on the CPU, the threads, or the cut into calls and skips. Fills of either type, uniform
/// or normal, all move along the same points. A clone shares the tables, and has its own position.
///
/// ```
/// use lanerand::{Engine, Sobol};
///
/// let mut sobol = Sobol::scrambled(2, &mut Engine::new(42))?;
/// let mut points = vec![0.0; 2 * 4096];
/// sobol.fill(&mut points)?;
/// let mean = points.chunks(2).map(|point| point[0] * point[1]).sum::<f64>() / 4096.0;
/// assert!((mean - 0.25).abs() < 1e-4);
/// # Ok::<(), lanerand::Error>(())
/// ```
///
/// The direction numbers are Joe and Kuo's (2008). A program that uses them must carry their
/// notice, which is in `src/sobol/LICENSE`.
#[derive(Clone)]
pub struct Sobol {
    dimensions: usize,
    position: u64,
    cpu: Cpu,
    singles: Cursor<f32>,
    doubles: Cursor<f64>,
}

impl Sobol {
    /// The most dimensions that there are direction numbers for.
    pub const MAX_DIMENSIONS: usize = 21_201;
    /// How many points a sequence has.
    pub const POINTS: u64 = 1 << DIGITS;

    /// A random replicate of the sequence, by a linear matrix scramble and a digital shift.
    ///
    /// Each point is uniform, and strictly inside the cube. Replicates from one engine, or from its
    /// streams, are independent, so the spread of their estimates gives an error bar. This takes
    /// 52 `u64`s from the engine for each dimension, and adopts its backend.
    ///
    /// # Errors
    ///
    /// Unless `dimensions` is from 1 to 21,201, or if the engine's stream would end.
    pub fn scrambled(dimensions: usize, rng: &mut Engine) -> Result<Self, Error> {
        let (mut dimensions, bits) = (first_dimensions(dimensions)?, Bits::<u64>::new());
        bits.try_skip(&mut rng.clone(), (DIGITS * dimensions.len()) as u128)?;
        let cpu = Cpu::new(rng.backend()).expect("the engine runs on it");
        let mut words = [0; DIGITS];
        for dimension in &mut dimensions {
            bits.fill(rng, &mut words);
            dimension.scramble(cpu, &words);
        }
        Ok(Self::of(&dimensions, true, cpu))
    }

    /// The plain sequence, which is that of SciPy's `qmc.Sobol(d, scramble=False)`.
    ///
    /// Its first point is the origin, whose normals are −∞.
    ///
    /// # Errors
    ///
    /// Unless `dimensions` is from 1 to 21,201.
    pub fn unscrambled(dimensions: usize) -> Result<Self, Error> {
        Ok(Self::of(&first_dimensions(dimensions)?, false, Cpu::best()))
    }

    fn of(dimensions: &[Dimension], centred: bool, cpu: Cpu) -> Self {
        let (singles, doubles) =
            (Cursor::new(dimensions, centred), Cursor::new(dimensions, centred));
        Self { dimensions: dimensions.len(), position: 0, cpu, singles, doubles }
    }

    /// How many coordinates a point has.
    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    /// How many points lie behind.
    pub fn position(&self) -> u64 {
        self.position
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

    /// Moves past `count` points at once.
    ///
    /// # Errors
    ///
    /// If that would pass the last point.
    pub fn skip(&mut self, count: u64) -> Result<(), Error> {
        let left = Self::POINTS - self.position;
        if count > left {
            let rule = format!("at most the {left} that are left of 2^52");
            return Err(Error::parameter("the number of points", count, rule));
        }
        self.position += count;
        Ok(())
    }

    /// Goes back to the first point.
    pub fn reset(&mut self) {
        self.position = 0;
    }

    /// Fills `out` with the next points, on this thread.
    ///
    /// # Errors
    ///
    /// If `out` is not whole points, or would pass the last one.
    pub fn fill<T: Float>(&mut self, out: &mut [T]) -> Result<(), Error> {
        self.fill_with(Law::Uniform, Threads::One, out)
    }

    /// Like [`fill`](Self::fill), on rayon's current pool if `out` is long enough to repay that.
    ///
    /// # Errors
    ///
    /// As for [`fill`](Self::fill).
    pub fn par_fill<T: Float>(&mut self, out: &mut [T]) -> Result<(), Error> {
        self.fill_with(Law::Uniform, Threads::Pool, out)
    }

    /// Fills `out` with standard normals: the [`normal_quantile`](crate::math::normal_quantile) of
    /// each value that [`fill`](Self::fill) would give.
    ///
    /// # Errors
    ///
    /// As for [`fill`](Self::fill).
    pub fn fill_normal<T: Float>(&mut self, out: &mut [T]) -> Result<(), Error> {
        self.fill_with(Law::Normal, Threads::One, out)
    }

    /// Like [`fill_normal`](Self::fill_normal), on rayon's current pool.
    ///
    /// # Errors
    ///
    /// As for [`fill`](Self::fill).
    pub fn par_fill_normal<T: Float>(&mut self, out: &mut [T]) -> Result<(), Error> {
        self.fill_with(Law::Normal, Threads::Pool, out)
    }

    fn fill_with<T: Real>(
        &mut self,
        law: Law,
        threads: Threads,
        out: &mut [T],
    ) -> Result<(), Error> {
        let job = Job { cpu: self.cpu, point: self.position, law, threads };
        self.skip(count_rows("the length of out", out.len(), self.dimensions)? as u64)?;
        if T::IS_SINGLE {
            job.run_singles(&mut self.singles, bytemuck::cast_slice_mut(out));
        } else {
            job.run_doubles(&mut self.doubles, bytemuck::cast_slice_mut(out));
        }
        Ok(())
    }
}

impl fmt::Debug for Sobol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sobol")
            .field("dimensions", &self.dimensions)
            .field("position", &self.position)
            .field("backend", &self.cpu.backend())
            .finish_non_exhaustive()
    }
}

fn first_dimensions(count: usize) -> Result<Vec<Dimension>, Error> {
    let holds = (1..=Sobol::MAX_DIMENSIONS).contains(&count);
    require(holds, "dimensions", count, "from 1 to 21201").map(|()| Dimension::first(count))
}

/// How many rows of `dimensions` values make up `len`.
fn count_rows(name: &'static str, len: usize, dimensions: usize) -> Result<usize, Error> {
    if len.is_multiple_of(dimensions) {
        return Ok(len / dimensions);
    }
    Err(Error::parameter(name, len, format!("a multiple of the {dimensions} dimensions")))
}
