use super::{Classic, full_width};
use crate::error::{Error, require};
use crate::simd::dispatch;

/// The generator x = `A` x + `C` mod 2^32, whose output is `BITS` bits of x from bit `SHIFT` up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lcg<const A: u32, const C: u32, const SHIFT: u32, const BITS: u32>(u32);

/// `rand()` in Microsoft's C library, and so HSP's `rnd` on Windows.
pub type Msvc = Lcg<214_013, 2_531_011, 16, 15>;
/// A JavaScript one-liner that claims to be [`MinstdRand`](super::MinstdRand), and is not.
pub type Lcg48271Masked = Lcg<48_271, 0, 0, 31>;
/// One of L'Ecuyer's multipliers for the modulus 2^32.
pub type Mcg741103597 = Lcg<741_103_597, 0, 0, 32>;
/// One of L'Ecuyer's multipliers for the modulus 2^32.
pub type Mcg1597334677 = Lcg<1_597_334_677, 0, 0, 32>;

impl<const A: u32, const C: u32, const SHIFT: u32, const BITS: u32> Lcg<A, C, SHIFT, BITS> {
    /// The seed is the state.
    ///
    /// # Errors
    ///
    /// If it is stuck. L'Ecuyer's generators also refuse an even seed, whose period is short and
    /// whose low bits are always zero; [`from_state`](Self::from_state) takes one.
    pub fn from_seed(seed: u32) -> Result<Self, Error> {
        let rule =
            "odd, since an even one has a short period (give it as the state to use it anyway)";
        require(C != 0 || BITS < 32 || seed % 2 == 1, "seed", seed, rule)?;
        Self::from_state(seed)
    }

    /// # Errors
    ///
    /// If every output would be the same, as from 0 when `C` is 0.
    pub fn from_state(state: u32) -> Result<Self, Error> {
        const { assert!(BITS > 0 && SHIFT + BITS <= 32, "the output must lie within the state") };
        let change = (Affine(A, C).apply(state) ^ state) << (32 - SHIFT - BITS);
        require(change != 0, "state", state, "other than a fixed point, which is stuck")?;
        Ok(Self(state))
    }

    #[inline(always)]
    fn output(state: u32) -> u32 {
        state >> SHIFT & u32::MAX >> (32 - BITS)
    }
}

/// The map from x to `.0` x + `.1`.
#[derive(Clone, Copy)]
struct Affine(u32, u32);

impl Affine {
    #[inline(always)]
    const fn apply(self, x: u32) -> u32 {
        self.0.wrapping_mul(x).wrapping_add(self.1)
    }

    const fn repeated(mut self, mut times: u32) -> Self {
        let mut total = Self(1, 0);
        while times > 0 {
            if times % 2 == 1 {
                total = Self(self.0.wrapping_mul(total.0), self.apply(total.1));
            }
            (self, times) = (Self(self.0.wrapping_mul(self.0), self.apply(self.1)), times / 2);
        }
        total
    }
}

impl<const A: u32, const C: u32, const SHIFT: u32, const BITS: u32> Classic
    for Lcg<A, C, SHIFT, BITS>
{
    type Output = u32;
    const BITS: u32 = BITS;

    #[inline]
    fn next(&mut self) -> u32 {
        self.0 = Affine(A, C).apply(self.0);
        Self::output(self.0)
    }

    fn fill(&mut self, out: &mut [u32]) {
        let leap = const { Affine(A, C).repeated(LEAP as u32) };
        leapfrog(&mut self.0, out, |x| Affine(A, C).apply(x), move |x| leap.apply(x), Self::output);
    }

    fn advance(&mut self, n: u128) {
        // With an odd multiplier, the period divides 2^32.
        const { assert!(A % 2 == 1) };
        self.0 = Affine(A, C).repeated(n as u32).apply(self.0);
    }

    fn jump_cost(&self) -> Option<usize> {
        Some(100)
    }
}

full_width!(Lcg<A, C, 0, 32> where const A: u32, const C: u32);

/// How many states [`leapfrog`] moves at once.
pub(super) const LEAP: usize = 64;

/// Fills `out` by moving [`LEAP`] consecutive states by `LEAP` steps each, which vectorises.
#[inline(always)]
pub(super) fn leapfrog(
    state: &mut u32,
    out: &mut [u32],
    step: impl Fn(u32) -> u32,
    leap: impl Fn(u32) -> u32,
    output: impl Fn(u32) -> u32,
) {
    let (rows, rest) = out.as_chunks_mut::<LEAP>();
    let mut last = *state;
    if let Some((first, later)) = rows.split_first_mut() {
        let mut lanes = core::array::from_fn(|_| {
            last = step(last);
            last
        });
        *first = lanes.map(&output);
        let output = &output;
        last = dispatch(
            #[inline(always)]
            move || {
                for row in later {
                    for (out, lane) in row.iter_mut().zip(&mut lanes) {
                        *lane = leap(*lane);
                        *out = output(*lane);
                    }
                }
                lanes[LEAP - 1]
            },
        );
    }
    for out in rest {
        last = step(last);
        *out = output(last);
    }
    *state = last;
}
