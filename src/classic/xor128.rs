use super::{Classic, Xmur3, full_width};
use crate::error::{Error, require};
use crate::generators::gf2::{self, Modulus};

/// Marsaglia's xor128, from "Xorshift RNGs" (2003). The default is the state in that paper.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Xor128([u32; 4]);

/// The characteristic polynomial of [`advance`].
const MODULUS: Modulus = Modulus(0x00000001_0046d8b3_f985d65f_fd3c8001);

#[inline]
fn advance([x, y, z, w]: [u32; 4]) -> [u32; 4] {
    let t = x ^ x << 11;
    [y, z, w, w ^ w >> 19 ^ t ^ t >> 8]
}

impl Default for Xor128 {
    fn default() -> Self {
        Self([123_456_789, 362_436_069, 521_288_629, 88_675_123])
    }
}

impl Xor128 {
    /// From x, y, z and w.
    ///
    /// # Errors
    ///
    /// If all are zero.
    pub fn from_state(state: [u32; 4]) -> Result<Self, Error> {
        require(state != [0; 4], "state", state, "other than all zero, which is stuck")?;
        Ok(Self(state))
    }

    /// "Rotate seeding": the default state, XORed with rotations of the seed.
    ///
    /// This is affine, so the streams of nearby seeds are related.
    pub fn from_seed(seed: u32) -> Self {
        let Self(state) = Self::default();
        Self(core::array::from_fn(|i| state[i] ^ seed.rotate_left([0, 8, 24, 16][i])))
    }

    /// Four outputs of [`Xmur3`].
    ///
    /// # Errors
    ///
    /// If they are all zero.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        Self::from_state(Xmur3::four_words(text)).map_err(|_| Xmur3::stuck(text))
    }
}

impl Classic for Xor128 {
    type Output = u32;
    const BITS: u32 = 32;

    #[inline]
    fn next(&mut self) -> u32 {
        self.0 = advance(self.0);
        self.0[3]
    }

    fn advance(&mut self, n: u128) {
        self.0 = gf2::apply(MODULUS.jump(n), self.0, advance);
    }

    fn jump_cost(&self) -> Option<usize> {
        Some(10_000)
    }
}

full_width!(Xor128);
