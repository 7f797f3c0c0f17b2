//! The published ways from a text or a number to a generator's state.

use super::Classic;
use crate::error::Error;

/// The hash with which the JavaScript listings turn a text into seed words.
///
/// Its state has only 32 bits, so texts collide, and "mchtytal" gives only zeros.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Xmur3(u32);

impl Xmur3 {
    /// Hashes the UTF-16 code units of `text`, as JavaScript sees them.
    pub fn from_text(text: &str) -> Self {
        let start = 1_779_033_703 ^ text.encode_utf16().count() as u32;
        let mix =
            |hash: u32, unit| (hash ^ u32::from(unit)).wrapping_mul(3_432_918_353).rotate_left(13);
        Self(text.encode_utf16().fold(start, mix))
    }

    pub(super) fn four_words(text: &str) -> [u32; 4] {
        let mut hash = Self::from_text(text);
        core::array::from_fn(|_| hash.next())
    }

    /// The error for a text whose words leave a generator stuck.
    pub(super) fn stuck(text: &str) -> Error {
        Error::parameter("text", text, "one that xmur3 does not hash to all zero, which is stuck")
    }
}

impl Classic for Xmur3 {
    type Output = u32;
    const BITS: u32 = 32;

    #[inline]
    fn next(&mut self) -> u32 {
        let hash = (self.0 ^ self.0 >> 16).wrapping_mul(2_246_822_507);
        let hash = (hash ^ hash >> 13).wrapping_mul(3_266_489_909);
        self.0 = hash ^ hash >> 16;
        self.0
    }
}

/// The outputs of Steele, Lea and Flood's SplitMix64.
pub(super) fn split_mix(mut state: u64) -> impl Iterator<Item = u64> {
    core::iter::repeat_with(move || {
        state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (state ^ state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ z >> 31
    })
}
