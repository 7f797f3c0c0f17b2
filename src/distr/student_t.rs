use super::kernel::{Kernel, Layout, Site, Tile, bits_of, buffered};
use super::positive;
use super::variates::{ln_of_unit, on_circle};
use crate::error::Error;
use crate::math::Float;
use crate::simd::{Simd, Vector};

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
    const LAYOUT: Layout = Layout::of::<T>(2).slower(4);

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, tile: &Tile, out: &mut [T]) {
        // From here on the law is normal to the last bit, and smaller exponents would underflow.
        let df = Vector::splat(simd, self.df).min(1e20);
        let (minus_inverse, root_df) = (-df.recip(), df.sqrt());
        tile.blocks::<S, T::Bits, T, 2, 1>(
            simd,
            out,
            #[inline(always)]
            |at, [first, second], out| {
                let [magnitude, angle] = first.unzip(second);
                let exponent = ln_of_unit::<S, T>(tile, Site::Run(at), magnitude) * minus_inverse;
                let excess = exponent.min(40.0).exp_m1();
                let radius = (excess * (excess + 2.0)).sqrt() * root_df;
                let mut value = on_circle(radius, angle)[0];
                let far = exponent.greater(40.0);
                if far.any() {
                    // The rest of the radius, in factors that overflow only if the value does.
                    let root = ((exponent - 40.0) * 0.5).exp();
                    value = value.replace(far, value * root * root);
                }
                value.store(out);
            },
        );
    }
}

buffered!(StudentT<T: Float>, |this| bits_of(this.df, this.df));
