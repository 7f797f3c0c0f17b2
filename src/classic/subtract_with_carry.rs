use super::{Classic, Output, step};
use crate::error::{Error, require};
use num_bigint::BigUint;

/// Marsaglia and Zaman's x\[n\] = x\[n-`S`\] - x\[n-`R`\] - carry mod 2^`BITS`: C++'s
/// `subtract_with_carry_engine`.
#[derive(Clone, Debug)]
pub struct SubtractWithCarry<W, const BITS: u32, const S: usize, const R: usize> {
    /// `R` consecutive terms, oldest first, of which the first `used` have been given out.
    terms: [W; R],
    used: usize,
    /// The carry after the last of `terms`.
    carry: u64,
}

/// C++'s `std::ranlux24_base`.
pub type Ranlux24Base = SubtractWithCarry<u32, 24, 10, 24>;
/// C++'s `std::ranlux48_base`.
pub type Ranlux48Base = SubtractWithCarry<u64, 48, 5, 12>;

impl<W: Output, const BITS: u32, const S: usize, const R: usize> SubtractWithCarry<W, BITS, S, R> {
    const MASK: u64 = {
        assert!(0 < S && S < R, "the lags must be increasing, from 1");
        assert!(0 < BITS && BITS < 64 && BITS as usize <= 8 * size_of::<W>(), "BITS must fit");
        (1 << BITS) - 1
    };

    /// As in C++, where 0 stands for the default seed, 19780503.
    pub fn from_seed(seed: u32) -> Self {
        Self::from_wide_seed(seed.into())
    }

    /// The same for a seed of 64 bits, which C++ reduces and does not truncate.
    pub fn from_wide_seed(seed: u64) -> Self {
        const MODULUS: u64 = 2_147_483_563;
        let mut state = (if seed == 0 { 19_780_503 } else { seed } % MODULUS).max(1);
        let mut word = |shift| {
            state = state * 40_014 % MODULUS;
            state << shift
        };
        let terms = core::array::from_fn(|_| {
            W::truncate((0..BITS).step_by(32).map(&mut word).sum::<u64>() & Self::MASK)
        });
        Self { terms, used: R, carry: (terms[R - 1].into() == 0).into() }
    }

    /// From the last `R` terms, oldest first, and the carry.
    ///
    /// # Errors
    ///
    /// If a term has more than `BITS` bits, or the state is stuck: all zeros without a carry, or
    /// all ones with one.
    pub fn from_state(history: [W; R], carry: bool) -> Result<Self, Error> {
        if let Some(at) = history.iter().position(|&term| term.into() > Self::MASK) {
            return Err(
                Error::parameter("history", history[at], alloc::format!("below 2^{BITS}")).at(at)
            );
        }
        let stuck = history.iter().all(|&term| term.into() == if carry { Self::MASK } else { 0 });
        require(!stuck, "state", (history, carry), "other than a fixed point, which is stuck")?;
        Ok(Self { terms: history, used: R, carry: carry.into() })
    }

    /// Replaces all the terms by the next `R`, so that no index needs wrapping at run time.
    #[inline]
    fn refill(&mut self) {
        let mut carry = self.carry;
        let mut subtract = |short: W, long: W| {
            let difference = short.into().wrapping_sub(long.into()).wrapping_sub(carry);
            carry = difference >> 63;
            W::truncate(difference & Self::MASK)
        };
        for i in 0..S {
            self.terms[i] = subtract(self.terms[i + R - S], self.terms[i]);
        }
        for i in S..R {
            self.terms[i] = subtract(self.terms[i - S], self.terms[i]);
        }
        (self.carry, self.used) = (carry, 0);
    }

    /// Moves `terms` by `n` steps.
    ///
    /// With b = 2^`BITS`, the generator is a multiplication by 1/b modulo b^R - b^S + 1 (Tezuka,
    /// L'Ecuyer and Couture, 1993). Read as digits, the terms make a number h, and the residue is
    /// h less its top `S` digits, plus the carry.
    fn jump(&mut self, n: u128) {
        let digits = |count: usize| count * BITS as usize;
        let one = BigUint::from(1_u8);
        let modulus = (&one << digits(R)) - (&one << digits(S)) + 1_u8;
        let inverse = &modulus - (&modulus >> BITS);
        let without_top = |h: &BigUint| h - (h >> digits(R - S));

        let history = self.terms.iter().rfold(BigUint::ZERO, |h, &term| (h << BITS) + term.into());
        let residue =
            (without_top(&history) + self.carry) * inverse.modpow(&n.into(), &modulus) % &modulus;
        let history = (&residue << digits(R)) / &modulus;
        self.carry = (residue > without_top(&history)).into();
        for (i, term) in self.terms.iter_mut().enumerate() {
            *term = W::truncate(
                (&history >> digits(i)).iter_u64_digits().next().unwrap_or(0) & Self::MASK,
            );
        }
    }
}

impl<W: Output, const BITS: u32, const S: usize, const R: usize> Classic
    for SubtractWithCarry<W, BITS, S, R>
{
    type Output = W;
    const BITS: u32 = BITS;

    #[inline]
    fn next(&mut self) -> W {
        if self.used >= R {
            self.refill();
        }
        self.used += 1;
        self.terms[self.used - 1]
    }

    fn fill(&mut self, out: &mut [W]) {
        let (head, rest) = out.split_at_mut(out.len().min(R - self.used));
        let (blocks, tail) = rest.as_chunks_mut();
        head.iter_mut().for_each(|out| *out = self.next());
        for block in blocks {
            self.refill();
            (*block, self.used) = (self.terms, R);
        }
        tail.iter_mut().for_each(|out| *out = self.next());
    }

    fn advance(&mut self, n: u128) {
        // A jump gives terms with the right future, which the last `R` steps then use up.
        let stepped = if n < 20_000 { n } else { R as u128 };
        if stepped < n {
            self.jump(n - stepped);
        }
        step(self, stepped);
    }

    fn jump_cost(&self) -> Option<usize> {
        Some(50_000)
    }
}
