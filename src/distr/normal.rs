use super::kernel::{Buffered, Kernel, Layout, Pair, Param, Site, Tile};
use super::variates::{MAX_NORMAL, normals};
use super::{Each, Elementwise, finite, no_overflow, not_negative};
use crate::error::{Error, same_length};
use crate::math::Float;
use crate::simd::{Simd, Vector};

/// The normal distribution, by Box and Muller's transform. Values reach 9.4 deviations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Normal<T> {
    mean: T,
    sd: T,
}

impl<T: Float> Normal<T> {
    /// From the mean and the standard deviation.
    ///
    /// # Errors
    ///
    /// Both must be finite, and `sd` neither negative nor so large that a value could overflow.
    #[inline]
    pub fn new(mean: T, sd: T) -> Result<Self, Error> {
        check(["mean", "sd"], mean, sd)?;
        Ok(Self { mean, sd })
    }

    /// A mean and a standard deviation for each value.
    ///
    /// # Errors
    ///
    /// The slices must be equally long, and each pair valid for [`new`](Self::new).
    pub fn each<'a>(means: &'a [T], sds: &'a [T]) -> Result<Each<'a, Self>, Error> {
        same_length("sds", sds.len(), means.len())?;
        Each::new([means, sds], means.iter().zip(sds).map(|(&mean, &sd)| Self::new(mean, sd)))
    }
}

#[inline]
pub(super) fn check<T: Float>(names: [&'static str; 2], mean: T, sd: T) -> Result<(), Error> {
    finite(names[0], mean)?;
    not_negative(names[1], sd)?;
    no_overflow(names[1], sd, mean.into().abs() + MAX_NORMAL * sd.into())
}

/// Fills `out` with `finish` of normal values.
#[inline(always)]
pub(super) fn run<S: Simd, T: Float>(
    simd: S,
    [mean, sd]: [Param<T>; 2],
    tile: &Tile,
    out: &mut [T],
    finish: impl Fn(Vector<S, T>) -> Vector<S, T>,
) {
    tile.blocks::<S, T::Bits, T, 2, 2>(
        simd,
        out,
        #[inline(always)]
        |at, words, out| {
            for (half, &z) in normals::<S, T>(tile, at, words).iter().enumerate() {
                let offset = half * Vector::<S, T>::LANES;
                let site = Site::Run(at + offset);
                finish(z * sd.at(simd, tile, site) + mean.at(simd, tile, site))
                    .store(&mut out[offset..]);
            }
        },
    );
}

impl<T: Float> Kernel for Normal<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(1).slower(4).paired(if T::IS_SINGLE {
        Pair::Normal32
    } else {
        Pair::Normal64
    });

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, tile: &Tile, out: &mut [T]) {
        run(
            simd,
            [Param::Same(self.mean), Param::Same(self.sd)],
            tile,
            out,
            #[inline(always)]
            |x| x,
        );
    }
}

impl<T: Float> Elementwise for Normal<T> {
    type Slices<'a> = [&'a [T]; 2];

    #[inline(always)]
    fn run_each<S: Simd>(simd: S, [means, sds]: [&[T]; 2], tile: &Tile, out: &mut [T]) {
        run(
            simd,
            [Param::Each(means), Param::Each(sds)],
            tile,
            out,
            #[inline(always)]
            |x| x,
        );
    }
}

impl<T: Float> Buffered for Normal<T> {
    type Source = Self;

    fn source(&self) -> Self {
        Self { mean: T::round_from(0.0), sd: T::round_from(1.0) }
    }

    #[inline]
    fn identity(&self) -> [u64; 2] {
        [0; 2]
    }

    #[inline]
    fn finish(&self, z: T) -> T {
        z * self.sd + self.mean
    }
}
