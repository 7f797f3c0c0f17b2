use super::each::moderate;
use super::kernel::{Buffered, Direct, Kernel, Layout, Pair, Tile};
use super::lanes::{Param, Site};
use super::retry::Retry;
use super::variates::{MAX_NORMAL, Words, Ziggurat, normals};
use super::{Each, Elementwise, finite, no_overflow, not_negative};
use crate::error::{Error, same_length};
use crate::math::Float;
use crate::simd::{Simd, update, vectorize};

/// The normal distribution. Values reach 9.4 deviations.
///
/// By a ziggurat in `f64`, and by Box and Muller's transform in `f32`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Normal<T> {
    pub(super) mean: T,
    pub(super) sd: T,
}

impl<T: Float> Normal<T> {
    /// From the mean and the standard deviation.
    ///
    /// # Errors
    ///
    /// Both must be finite, and `sd` neither negative nor so large that a value could overflow.
    #[inline]
    pub fn new(mean: T, sd: T) -> Result<Self, Error> {
        Self::named(["mean", "sd"], mean, sd)
    }

    /// With the names that errors use.
    #[inline]
    pub(super) fn named(names: [&'static str; 2], mean: T, sd: T) -> Result<Self, Error> {
        finite(names[0], mean)?;
        not_negative(names[1], sd)?;
        no_overflow(names[1], sd, mean.into().abs() + MAX_NORMAL * sd.into())?;
        Ok(Self { mean, sd })
    }

    /// A mean and a standard deviation for each value.
    ///
    /// # Errors
    ///
    /// The slices must be equally long, and each pair valid for [`new`](Self::new).
    pub fn each<'a>(means: &'a [T], sds: &'a [T]) -> Result<Each<'a, Self>, Error> {
        same_length("sds", sds.len(), means.len())?;
        Each::new(
            [means, sds],
            means.iter().zip(sds),
            |(&mean, &sd)| moderate(-1e18, mean) & moderate(0.0, sd),
            |(&mean, &sd)| Self::new(mean, sd),
        )
    }
}

#[inline(always)]
fn shift_and_scale<S: Simd, T: Float>(
    simd: S,
    [mean, sd]: [Param<T>; 2],
    tile: &Tile,
    out: &mut [T],
) {
    update(
        simd,
        out,
        #[inline(always)]
        |at, z| z * sd.at(simd, tile, Site::Run(at)) + mean.at(simd, tile, Site::Run(at)),
    );
}

impl<T: Float> Kernel for Normal<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(1).slower(3).rejecting().paired(Pair::Normal);

    fn run(&self, tile: &Tile, out: &mut [T]) {
        normals(tile, Words::All, out);
        if *self != self.source() {
            let Self { mean, sd } = *self;
            vectorize!(tile.cpu(), |simd| shift_and_scale(
                simd.wide(),
                [Param::Same(mean), Param::Same(sd)],
                tile,
                out
            ));
        }
    }
}

impl<T: Float> Elementwise for Normal<T> {
    type Slices<'a> = [&'a [T]; 2];

    fn run_each([means, sds]: [&[T]; 2], tile: &Tile, out: &mut [T]) {
        normals(tile, Words::All, out);
        vectorize!(tile.cpu(), |simd| shift_and_scale(
            simd.wide(),
            [Param::Each(means), Param::Each(sds)],
            tile,
            out
        ));
    }
}

/// In `f64`.
impl<T: Float> Direct for Normal<T> {
    type Word = u64;

    #[inline]
    fn value(&self, word: u64, retry: impl FnOnce() -> Retry) -> T {
        self.finish(bytemuck::cast(Ziggurat::Normal.variate(word, retry)))
    }
}

/// In `f32`.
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
