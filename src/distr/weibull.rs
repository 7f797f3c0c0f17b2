use super::kernel::{Kernel, Layout, Tile, bits_of, buffered};
use super::positive;
use super::variates::{Words, exponentials};
use crate::error::Error;
use crate::math::Float;
use crate::simd::{Cpu, vectorize};

/// The Weibull distribution: `scale` times an exponential value to the power 1 / `shape`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weibull<T> {
    shape: T,
    scale: T,
}

impl<T: Float> Weibull<T> {
    /// The shape comes first, as in [`Gamma`](super::Gamma).
    ///
    /// # Errors
    ///
    /// Both must be positive and finite.
    #[inline]
    pub fn new(shape: T, scale: T) -> Result<Self, Error> {
        positive("shape", shape)?;
        positive("scale", scale)?;
        Ok(Self { shape, scale })
    }
}

impl<T: Float> Kernel for Weibull<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(1).slower(8).rejecting();

    fn run(&self, tile: &Tile, out: &mut [T]) {
        // In two factors, so that the power cannot overflow or underflow before it is scaled.
        let (cpu, half_power, scale) = (tile.cpu(), T::round_from(0.5) / self.shape, self.scale);
        exponentials(tile, Words::All, T::round_from(1.0), out);
        T::ln_in_place(cpu, out);
        map(cpu, out, |logarithm| logarithm * half_power);
        T::exp_in_place(cpu, out);
        map(cpu, out, |root| scale * root * root);
    }
}

fn map<T: Copy>(cpu: Cpu, values: &mut [T], f: impl Fn(T) -> T) {
    vectorize!(cpu, |_simd| {
        for value in values {
            *value = f(*value);
        }
    });
}

buffered!(Weibull<T: Float>, |this| bits_of(this.shape, this.scale));
