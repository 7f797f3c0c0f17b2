use super::gamma::{self, Variate};
use super::kernel::{Kernel, Layout, Param, Tile, bits_of, buffered};
use super::retry::Retry;
use super::{no_overflow, positive};
use crate::error::Error;
use crate::math::Float;
use crate::simd::{Simd, Vector};

/// The beta distribution: x / (x + y), for gamma values x and y of the two shapes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beta<T> {
    alpha: T,
    beta: T,
}

impl<T: Float> Beta<T> {
    /// The mean is `alpha / (alpha + beta)`.
    ///
    /// # Errors
    ///
    /// Both must be positive, and below a quarter of the largest float.
    #[inline]
    pub fn new(alpha: T, beta: T) -> Result<Self, Error> {
        for (name, shape) in [("alpha", alpha), ("beta", beta)] {
            positive(name, shape)?;
            no_overflow(name, shape, 4.0 * shape.into())?;
        }
        Ok(Self { alpha, beta })
    }
}

const TILE: usize = 512;

impl<T: Float> Kernel for Beta<T> {
    type Value = T;
    const LAYOUT: Layout = Layout { tile: TILE, ..Layout::of::<T>(4).slower(5) };

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, tile: &Tile, out: &mut [T]) {
        // Both gamma values may underflow if a shape is small. Their logarithms are used instead,
        // times that shape, which keeps them finite.
        let least = if self.alpha < self.beta { self.alpha } else { self.beta };
        let (in_logs, least) = (least.into() < 1.0, Vector::splat(simd, least));

        // A value's words are those of a pair of gamma values, each with its own retry words.
        let (mut few, mut many);
        let gammas: &mut [T] = if out.len() <= 32 {
            few = [T::zeroed(); 64];
            &mut few
        } else {
            many = [T::zeroed(); 2 * TILE];
            &mut many
        };
        let halves = Tile { retry: Retry { stride: tile.retry.stride / 2, ..tile.retry }, ..*tile };
        let shapes = Param::Alternating([self.alpha, self.beta]);
        gamma::run(
            simd,
            shapes,
            &halves,
            &mut gammas[..2 * out.len()],
            #[inline(always)]
            |_, variate| {
                let Variate { shape, value, boost } = variate;
                if !in_logs {
                    return value;
                }
                let boost = boost.unwrap_or(value.constant(0.0));
                value.ln_of_normal() * least - boost * (least / shape)
            },
        );

        let gammas = Tile { bytes: bytemuck::must_cast_slice(gammas), ..*tile };
        gammas.blocks::<S, T::Bits, T, 2, 1>(
            simd,
            out,
            #[inline(always)]
            |_, [first, second], out| {
                let [mut x, mut y] = first.cast::<T>().unzip(second.cast());
                if in_logs {
                    let (smaller, one) = ((-(x - y).abs() / least).exp(), x.constant(1.0));
                    (x, y) = (one.replace(x.less(y), smaller), smaller.replace(x.less(y), one));
                }
                // Dividing the smaller part keeps every float near 1 reachable.
                let share = x.min(y) / (x + y);
                share.replace(y.less(x), share.constant(1.0) - share).store(out);
            },
        );
    }
}

buffered!(Beta<T: Float>, |this| bits_of(this.alpha, this.beta));
