//! The result of comparing vectors.

use super::{Simd, Unsigned, Vector};
use core::ops::{BitAnd, BitOr, Not};

/// A truth value for each lane of a vector whose lanes are as wide as `W`.
#[derive(Clone, Copy)]
pub struct Mask<S: Simd, W>(Vector<S, W>);

impl<S: Simd, W: Unsigned> Mask<S, W> {
    /// Each lane of `register` must be all ones or all zeros.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn new(simd: S, register: S::Register) -> Self {
        Self(Vector::new(simd, register))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn splat(simd: S, value: bool) -> Self {
        Self(Vector::splat(simd, W::truncate(u64::from(value).wrapping_neg())))
    }

    /// All ones, which is -1, where the mask is set, and zero elsewhere.
    #[cfg_attr(optimised, inline(always))]
    pub fn to_vector(self) -> Vector<S, W> {
        self.0
    }

    /// Bit `i` is lane `i`.
    #[cfg_attr(optimised, inline(always))]
    pub fn bitmask(self) -> u32 {
        self.0.simd.bitmask::<W>(self.0.register())
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn any(self) -> bool {
        self.0.simd.any::<W>(self.0.register())
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn all(self) -> bool {
        !(!self).any()
    }

    /// `other` where `mask` is set, and `self` elsewhere.
    #[cfg_attr(optimised, inline(always))]
    pub fn replace(self, mask: Self, other: Self) -> Self {
        Self(self.0.replace(mask, other.0))
    }
}

impl<S: Simd, W: Unsigned> BitAnd for Mask<S, W> {
    type Output = Self;

    #[cfg_attr(optimised, inline(always))]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<S: Simd, W: Unsigned> BitOr for Mask<S, W> {
    type Output = Self;

    #[cfg_attr(optimised, inline(always))]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl<S: Simd, W: Unsigned> Not for Mask<S, W> {
    type Output = Self;

    #[cfg_attr(optimised, inline(always))]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// The positions of the set bits, lowest first.
#[cfg_attr(optimised, inline(always))]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
