//! Uniform integers: their types, and the words that they are made from.

mod halves;
mod span;
mod spare;

pub(crate) use span::below;

use crate::kernel::{Retry, Tile};
use bytemuck::Pod;
use core::fmt::Debug;
use halves::Halves;
use span::Span;

/// An integer type of fixed width, from `u8` and `i8` to `u128` and `i128`.
///
/// `usize` is not one, since its values would depend on the platform.
#[expect(private_bounds, reason = "that seals the trait, and hides what lies under it")]
pub trait Integer: FromWord {}

pub(crate) trait FromWord: Pod + Ord + Debug + Send + Sync {
    /// What one value reads: at least 32 bits.
    type Word: Word;
    const MIN: Self;
    const MAX: Self;

    fn to_word(self) -> Self::Word;
    fn from_word(word: Self::Word) -> Self;
}

/// `u32`, `u64` or `u128`, with wrapping arithmetic.
pub(crate) trait Word: Pod + Ord + Debug + Send + Sync {
    type Interval: Interval<Self>;
    const ZERO: Self;
    const ONE: Self;

    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// The high and the low half of the full product.
    fn times(self, other: Self) -> [Self; 2];
    /// 2^bits modulo `self`, or zero for zero.
    fn excess(self) -> Self;
}

/// A range of words, and the way to pick among them without bias.
pub(crate) trait Interval<W>: Copy + Debug + Eq + Send + Sync {
    /// A `len` of 0 stands for every word.
    fn new(low: W, len: W) -> Self;
    fn value(&self, word: W, retry: Retry) -> W;
    fn run(self, tile: &Tile, out: &mut [W]);

    /// The same as `new` and then `value`, for a range that is used once.
    #[inline(always)]
    fn once(low: W, len: W, word: W, retry: Retry) -> W {
        Self::new(low, len).value(word, retry)
    }
}

macro_rules! integers {
    ($($word:ty, by $interval:ty: $($type:ty),*;)*) => {$(
        impl Word for $word {
            type Interval = $interval;
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn times(self, other: Self) -> [Self; 2] {
                let (low, high) = self.carrying_mul(other, 0);
                [high, low]
            }

            #[inline(always)]
            fn excess(self) -> Self {
                self.wrapping_neg().checked_rem(self).unwrap_or(0)
            }
        }

        $(impl Integer for $type {}

        impl FromWord for $type {
            type Word = $word;
            const MIN: Self = Self::MIN;
            const MAX: Self = Self::MAX;

            #[inline(always)]
            fn to_word(self) -> $word {
                self as $word
            }

            #[inline(always)]
            fn from_word(word: $word) -> Self {
                word as Self
            }
        })*
    )*};
}

integers! {
    u32, by Span<u32>: u8, i8, u16, i16, u32, i32;
    u64, by Halves: u64, i64;
    u128, by Span<u128>: u128, i128;
}
