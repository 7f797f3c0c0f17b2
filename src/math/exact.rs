//! True values for [`accuracy`](super::accuracy), by series in twice the precision of `f64`.

use core::f64::consts::LN_2;
use core::ops::{Add, Div, Mul, Neg, Sub};
use num_bigint::BigInt;
use std::sync::LazyLock;

/// A number as the sum of two `f64`s (Dekker, 1971).
#[derive(Clone, Copy)]
pub struct Double(pub f64, pub f64);

impl From<f64> for Double {
    fn from(value: f64) -> Self {
        Self(value, 0.0)
    }
}

impl Neg for Double {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0, -self.1)
    }
}

impl<R: Into<Self>> Add<R> for Double {
    type Output = Self;

    fn add(self, other: R) -> Self {
        let other: Self = other.into();
        let sum = self.0 + other.0;
        let part = sum - self.0;
        let rest = (self.0 - (sum - part)) + (other.0 - part) + self.1 + other.1;
        Self(sum + rest, rest - (sum + rest - sum))
    }
}

impl<R: Into<Self>> Sub<R> for Double {
    type Output = Self;

    fn sub(self, other: R) -> Self {
        self.add(other.into().neg())
    }
}

impl<R: Into<Self>> Mul<R> for Double {
    type Output = Self;

    fn mul(self, other: R) -> Self {
        let other: Self = other.into();
        let product = self.0 * other.0;
        Self::from(product)
            + Self(self.0.mul_add(other.0, -product), self.0 * other.1 + self.1 * other.0)
    }
}

impl<R: Into<Self>> Div<R> for Double {
    type Output = Self;

    fn div(self, other: R) -> Self {
        let other: Self = other.into();
        let quotient = self.0 / other.0;
        Self::from(quotient) + (self - other * quotient).0 / other.0
    }
}

impl Double {
    pub const RIGHT_ANGLE: Self = Self(core::f64::consts::FRAC_PI_2, 6.123233995736766e-17);
    const SQRT_2_PI: Self = Self(2.5066282746310007, -1.8328579980459167e-16);

    /// 1 + x / d(1) (1 + x / d(2) (1 + ...)).
    fn series(self, terms: u32, divisor: impl Fn(f64) -> f64) -> Self {
        (1..=terms).rev().fold(1.0.into(), |sum, n| sum * (self / divisor(n.into())) + 1.0)
    }

    /// `self` times e^x, where e^x itself may be out of range.
    pub fn times_exp(self, x: Self) -> Self {
        let k = (x.0 / LN_2).round();
        let r = x - Self(LN_2, 2.3190468138462996e-17) * k;
        r.series(18, |n| n) * Self(libm::scalbn(self.0, k as i32), libm::scalbn(self.1, k as i32))
    }

    /// A step of Newton's method from the platform's logarithm.
    pub fn ln(x: f64) -> Self {
        Self::from(x).times_exp((-x.ln()).into()) - 1.0 + x.ln()
    }

    /// For an angle within an eighth of a turn.
    pub fn sin_cos(self) -> [Self; 2] {
        let series = |next: f64| (-self * self).series(12, |n| 2.0 * n * (2.0 * n + next));
        [self * series(1.0), series(-1.0)]
    }

    /// For any positive angle. It is reduced in integers, by a pi from Machin's formula.
    pub fn sin_cos_of_any(angle: f64) -> [Self; 2] {
        const POINT: i32 = 1280;
        static RIGHT_ANGLE: LazyLock<BigInt> = LazyLock::new(|| {
            let arccot = |x: i32| -> BigInt {
                let powers = std::iter::successors(Some((BigInt::from(1) << POINT) / x), |power| {
                    Some(power / (-x * x))
                });
                powers.zip((1..POINT).step_by(2)).map(|(power, n)| power / n).sum()
            };
            8 * arccot(5) - 2 * arccot(239)
        });
        if angle < 0.75 {
            return Self::from(angle).sin_cos();
        }
        let (significand, exponent, _) = num_traits::Float::integer_decode(angle);
        let fixed = BigInt::from(significand) << (POINT + i32::from(exponent));
        let k: BigInt = (&fixed + (&*RIGHT_ANGLE >> 1)) / &*RIGHT_ANGLE;
        let r = i128::try_from((fixed - &k * &*RIGHT_ANGLE) >> (POINT - 126)).unwrap();
        let [sin, cos] =
            (Self(r as f64, (r - r as f64 as i128) as f64) / 2_f64.powi(126)).sin_cos();
        let [sin, cos] = if k.bit(0) { [cos, -sin] } else { [sin, cos] };
        if k.bit(1) { [-sin, -cos] } else { [sin, cos] }
    }

    /// `self` over the standard normal density at a.
    pub fn over_density(self, a: f64) -> Self {
        self.times_exp(Self::from(a) * a * 0.5) * Self::SQRT_2_PI
    }

    /// The standard normal's mass above a, over its density there.
    pub fn mills_ratio(a: f64) -> Self {
        if a < 4.0 {
            let series = (Self::from(a) * a).series(60, |n| 2.0 * n + 1.0);
            return Self::from(0.5).over_density(a) - series * a;
        }
        // Laplace's continued fraction.
        let below =
            (1..=60).rev().fold(a.into(), |rest: Self, n| Self::from(f64::from(n)) / rest + a);
        Self::from(1.0) / below
    }
}
