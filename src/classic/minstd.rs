use super::Classic;
use super::lcg::{LEAP, leapfrog};
use crate::error::{Error, require};

/// Park and Miller's "minimal standard": x = `A` x mod (2^31 - 1).
///
/// A multiple of the modulus would be stuck at zero, and does not compile:
///
/// ```compile_fail,E0080
/// use lanerand::classic::{Classic, Minstd};
/// Minstd::<2_147_483_647>::from_seed(1).next();
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Minstd<const A: u32>(u32);

/// C++'s `std::minstd_rand`.
pub type MinstdRand = Minstd<48_271>;
/// C++'s `std::minstd_rand0`.
pub type MinstdRand0 = Minstd<16_807>;

const MODULUS: u32 = (1 << 31) - 1;

/// The product of two numbers below the modulus. Since 2^31 is 1, the high bits add to the low.
#[inline(always)]
const fn multiply(a: u32, b: u32) -> u32 {
    let product = a as u64 * b as u64;
    let sum = (product as u32 & MODULUS) + (product >> 31) as u32;
    if sum >= MODULUS { sum - MODULUS } else { sum }
}

const fn power(base: u32, exponent: u32) -> u32 {
    if exponent == 0 {
        return 1;
    }
    let even = power(multiply(base, base), exponent / 2);
    if exponent % 2 == 1 { multiply(even, base) } else { even }
}

impl<const A: u32> Minstd<A> {
    const MULTIPLIER: u32 = {
        assert!(!A.is_multiple_of(MODULUS), "the multiplier must not be 0 modulo 2^31 - 1");
        A % MODULUS
    };

    /// As in C++: the seed is reduced by the modulus, and 0 becomes 1.
    pub fn from_seed(seed: u64) -> Self {
        Self(((seed % u64::from(MODULUS)) as u32).max(1))
    }

    /// # Errors
    ///
    /// The state must be from 1 to 2^31 - 2.
    pub fn from_state(state: u32) -> Result<Self, Error> {
        require(
            (1..MODULUS).contains(&state),
            "state",
            state,
            "from 1 to 2^31 - 2, since 0 is stuck",
        )?;
        Ok(Self(state))
    }
}

impl<const A: u32> Classic for Minstd<A> {
    type Output = u32;
    const BITS: u32 = 31;

    #[inline]
    fn next(&mut self) -> u32 {
        self.0 = multiply(self.0, Self::MULTIPLIER);
        self.0
    }

    fn fill(&mut self, out: &mut [u32]) {
        let leap = |x| multiply(x, const { power(Self::MULTIPLIER, LEAP as u32) });
        leapfrog(&mut self.0, out, |x| multiply(x, Self::MULTIPLIER), leap, |x| x);
    }

    fn advance(&mut self, n: u128) {
        self.0 = multiply(self.0, power(Self::MULTIPLIER, (n % u128::from(MODULUS - 1)) as u32));
    }

    fn jump_cost(&self) -> Option<usize> {
        Some(200)
    }
}
