use super::kernel::{Kernel, Layout, Tile, bits_of, buffered};
use super::positive;
use super::variates::{Words, even_and_odd, exponentials, on_circle};
use crate::error::Error;
use crate::math::Float;
use crate::simd::{Simd, Vector, update, vectorize};

/// Student's t distribution.
///
/// A value is one coordinate of a point at radius sqrt(df (u^(-2/df) - 1)), as in Bailey, "Polar
/// generation of random variates with the t-distribution" (1994). Nothing is rejected.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StudentT<T> {
    df: T,
}

impl<T: Float> StudentT<T> {
    /// From the degrees of freedom, which need not be whole.
    ///
    /// # Errors
    ///
    /// They must be positive and finite.
    #[inline]
    pub fn new(df: T) -> Result<Self, Error> {
        positive("df", df)?;
        Ok(Self { df })
    }
}

impl<T: Float> Kernel for StudentT<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<T>(2).slower(4).rejecting();

    fn run(&self, tile: &Tile, out: &mut [T]) {
        // From here on the law is normal to the last bit, and smaller exponents would underflow.
        let df = if self.df.into() < 1e20 { self.df } else { T::round_from(1e20) };
        exponentials(tile, Words::Even, T::round_from(1.0) / df, out);
        vectorize!(tile.cpu(), |simd| from_exponents(simd.wide(), df, tile, out));
    }
}

/// Turns each e = -ln(u) / df into a value.
#[inline(always)]
fn from_exponents<S: Simd, T: Float>(simd: S, df: T, tile: &Tile, out: &mut [T]) {
    let root_df = Vector::splat(simd, df).sqrt();
    update(
        simd,
        out,
        #[inline(always)]
        |at, exponent| {
            let excess = exponent.min(40.0).exp_m1();
            let radius = (excess * (excess + 2.0)).sqrt() * root_df;
            let [value, _] = on_circle(radius, even_and_odd::<S, T>(simd, tile, at)[1]);
            let far = exponent.greater(40.0);
            if !far.any() {
                return value;
            }
            // The rest of the radius comes last, in factors that overflow only if the value does.
            let root = ((exponent - 40.0) * 0.5).exp();
            value.replace(far, value * root * root)
        },
    );
}

buffered!(StudentT<T: Float>, |this| bits_of(this.df, this.df));
