use super::{Classic, Xmur3, full_width, step};
use crate::error::{Error, require};

/// Bob Jenkins's small fast generator, with two rotations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Jsf32([u32; 4]);

impl Jsf32 {
    /// From a, b, c and d.
    ///
    /// # Errors
    ///
    /// If the state steps to itself, as all zeros and five others do.
    pub fn from_state(state: [u32; 4]) -> Result<Self, Error> {
        let mut stepped = Self(state);
        stepped.next();
        require(stepped.0 != state, "state", state, "other than a fixed point, which is stuck")?;
        Ok(Self(state))
    }

    /// Jenkins's `raninit`.
    pub fn from_seed(seed: u32) -> Self {
        let mut generator = Self([0xF1EA_5EED, seed, seed, seed]);
        step(&mut generator, 20);
        generator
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

impl Classic for Jsf32 {
    type Output = u32;
    const BITS: u32 = 32;

    #[inline]
    fn next(&mut self) -> u32 {
        let [a, b, c, d] = self.0;
        let t = a.wrapping_sub(b.rotate_left(27));
        let a = b ^ c.rotate_left(17);
        self.0 = [a, c.wrapping_add(d), d.wrapping_add(t), a.wrapping_add(t)];
        self.0[3]
    }
}

full_width!(Jsf32);
