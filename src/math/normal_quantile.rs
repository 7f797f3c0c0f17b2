//! The inverse of the standard normal law's CDF.
//!
//! ```text
//! t = sqrt(p (1 - p))
//! if t > 0.02:  x = (p - 1/2) (sqrt(2 pi) + (1/2 - t) (4 + CENTRE(t)))
//! else:         |x| = r - TAIL(r),  for r = sqrt(-2 ln(min(p, 1 - p)))
//! ```
//!
//! The centre needs no logarithm, and serves all but one uniform value in 1,250, so most vectors
//! never branch. Both rational functions are only corrections, which damps their rounding errors.
//!
//! Worst errors: 2.93 ulp at 0.00017068154 over every `f32`, and 2.65 ulp at 0.00045098935883670016
//! among 7.5 million `f64`s.
//! `scripts/fit_rationals.py` refits the coefficients.

use super::normal_cdf::SQRT_2_PI;
use super::rarely;
use super::rational::Rational;
use crate::simd::{Real, Simd, Vector};

const CENTRE_F32: Rational<6, 6> = (
    [
        1.0283659321430605e-05,
        0.002217520261183381,
        0.06708862632513046,
        0.23887313902378082,
        -1.6571602821350098,
        -3.97111439704895,
    ],
    [
        9.615303042664891e-07,
        0.0003390419005881995,
        0.018724748864769936,
        0.258567750453949,
        0.9987501502037048,
        1.0,
    ],
);
const CENTRE_F64: Rational<12, 12> = (
    [
        2.99547221366558e-12,
        3.6294096511874935e-09,
        9.484656070343716e-07,
        8.606952414924783e-05,
        0.0032191769403497675,
        0.05173506193820993,
        0.31420847543016267,
        -0.036540682024815786,
        -6.4992420288350985,
        -19.232166891449303,
        -17.25188748434652,
        -3.998238702148972,
    ],
    [
        2.344034464664508e-13,
        3.858652358854575e-10,
        1.3004503677503628e-07,
        1.5371932343667916e-05,
        0.0007858812632479408,
        0.019246137784137002,
        0.23743656015328146,
        1.5015110841117214,
        4.813630620977819,
        7.454545859036523,
        4.930478208644955,
        1.0,
    ],
);

const TAIL_F32: Rational<3, 4> = (
    [510.5506591796875, 192.7367401123047, 6.385299205780029],
    [211.44505310058594, 298.05706787109375, 52.68899154663086, 1.0],
);
const TAIL_F64: Rational<10, 10> = (
    [
        534588035.61586857,
        1466487353.818504,
        520288844.37859404,
        134564205.50533456,
        40441508.99103835,
        4689347.84309533,
        187283.07001627507,
        2449.9780198719914,
        7.915627317786497,
        0.0009275972437123207,
    ],
    [
        169124020.93810618,
        894117638.9128599,
        774999361.8241644,
        210248445.31816685,
        62802240.81037598,
        13999075.27524903,
        1211779.1881460117,
        38235.271168496554,
        401.5909947737716,
        1.0,
    ],
);

/// Where t is no greater, p is in a tail.
const TAIL_EDGE: f64 = 0.02;

impl<S: Simd, T: Real> Vector<S, T> {
    /// The x whose [`normal_cdf`](Self::normal_cdf) is p, for any p.
    #[inline(always)]
    pub fn normal_quantile(self) -> Self {
        let t = self.quantile_variable();
        self.finish_quantile(t, t.quantile_correction())
    }

    /// t.
    #[inline(always)]
    pub(super) fn quantile_variable(self) -> Self {
        self.mul_add(-self, self).sqrt()
    }

    #[inline(always)]
    pub(super) fn quantile_correction(self) -> Self {
        if T::IS_SINGLE { self.rational(&CENTRE_F32) } else { self.rational(&CENTRE_F64) }
    }

    #[inline(always)]
    pub(super) fn finish_quantile(self, t: Self, correction: Self) -> Self {
        let ratio = (correction + 4.0).mul_add(t.constant(0.5) - t, SQRT_2_PI);
        // p - 1/2 would round.
        let x = self.mul_add(ratio, ratio * -0.5);
        if t.greater(TAIL_EDGE).all() {
            return x;
        }
        rarely(
            self.simd,
            #[inline(always)]
            move || self.tail_quantile().replace(t.greater(TAIL_EDGE), x),
        )
    }

    /// The quantile of any p outside the centre.
    #[inline(always)]
    fn tail_quantile(self) -> Self {
        let tail = self.min(self.constant(1.0) - self);
        let r = (tail.ln_of_any() * -2.0).sqrt();
        let correction = if T::IS_SINGLE { r.rational(&TAIL_F32) } else { r.rational(&TAIL_F64) };
        let size = (r - correction).replace(!tail.greater(0.0), f64::INFINITY);
        size.replace(self.less(0.5), -size).replace(tail.less(0.0) | self.is_nan(), f64::NAN)
    }
}
