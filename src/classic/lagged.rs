use super::seeding::split_mix;
use super::{Classic, Output, full_width};
use crate::error::{Error, named, require, same_length};
use crate::generators::lagged::{jump_coefficients, run};
use crate::simd::dispatch;
use alloc::vec;
use alloc::vec::Vec;

/// Lags whose polynomials are primitive, and so give the longest period.
///
/// R250's are (103, 250), and the four taps at the end are Ziff's.
#[rustfmt::skip]
pub const PRIMITIVE_LAGS: &[&[usize]] = &[
    &[7, 10], &[5, 17], &[6, 31], &[24, 55], &[31, 63], &[65, 71], &[38, 89], &[37, 100],
    &[30, 127], &[97, 127], &[128, 159], &[103, 250], &[83, 258], &[107, 378], &[168, 521],
    &[353, 521], &[273, 607], &[334, 607], &[418, 1279], &[1029, 2281], &[1252, 2281],
    &[576, 3217], &[2098, 4423], &[4187, 9689], &[5502, 9689], &[7083, 19937], &[9842, 19937],
    &[9739, 23209], &[13470, 23209], &[21034, 44497], &[471, 1586, 6988, 9689],
];

/// How a lagged Fibonacci generator combines its taps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// The history needs an odd word.
    Add,
    /// The longest lag, less the others. The history needs an odd word.
    Sub,
    /// Every word of the history must be odd, and one of them 3 or 5 modulo 8.
    Mul,
    /// The history needs a word that is not zero.
    Xor,
}

named!(Operation, "operation", Add = "add", Sub = "sub", Mul = "mul", Xor = "xor");

/// Evaluates `$body` with `$apply` bound to the operation, so that each gets its own loop.
macro_rules! with_operation {
    ($operation:expr, |$apply:ident| $body:expr) => {
        with_operation!($operation, $apply, $body, Add u64::wrapping_add, Sub u64::wrapping_sub,
            Mul u64::wrapping_mul, Xor <u64 as core::ops::BitXor>::bitxor)
    };
    ($operation:expr, $apply:ident, $body:expr, $($variant:ident $function:expr),*) => {
        match $operation {
            $(Operation::$variant => {
                let $apply = |a: W, b: W| W::truncate($function(a.into(), b.into()));
                $body
            })*
        }
    };
}

/// x\[n\] = x\[n-k\] op x\[n-j\], on `u32` or `u64`, with two, three or four taps.
///
/// The textbook C ring buffer is lags (273, 607), [`Operation::Add`] and `u64`, with its array
/// reversed as the history. [`advance`](Classic::advance) takes time in proportion to k^2 log n.
#[derive(Clone, Debug)]
pub struct LaggedFibonacci<W> {
    ring: Vec<W>,
    oldest: usize,
    short_lags: Vec<usize>,
    operation: Operation,
}

impl<W: Output> LaggedFibonacci<W> {
    /// The longest lag that is accepted.
    pub const MAX_LAG: usize = 1 << 16;

    /// From the last k words, oldest first, where k is the last of the increasing `lags`.
    ///
    /// # Errors
    ///
    /// If the lags are not two to four, increasing, from 1 to [`MAX_LAG`](Self::MAX_LAG), or the
    /// history has the wrong length or breaks its [`Operation`]'s rule.
    pub fn from_history(
        lags: &[usize],
        operation: Operation,
        history: &[W],
    ) -> Result<Self, Error> {
        let (long_lag, short_lags) = Self::check(lags)?;
        same_length("history", history.len(), long_lag)?;
        if let Some((rule, fault)) = broken_rule(operation, history) {
            return Err(Error::parameter("history", format_args!("{fault}"), rule));
        }
        Ok(Self { ring: history.to_vec(), oldest: 0, short_lags: short_lags.to_vec(), operation })
    }

    /// With a history of the low bits of SplitMix64's outputs, made odd for [`Operation::Mul`].
    ///
    /// If that breaks the operation's rule, as may happen with very short lags, the oldest word is 3.
    ///
    /// # Errors
    ///
    /// If the lags are not valid for [`from_history`](Self::from_history).
    pub fn from_seed(lags: &[usize], operation: Operation, seed: u64) -> Result<Self, Error> {
        let odd = u64::from(operation == Operation::Mul);
        let words = split_mix(seed).take(Self::check(lags)?.0);
        let mut history: Vec<W> = words.map(|word| W::truncate(word | odd)).collect();
        if broken_rule(operation, &history).is_some() {
            history[0] = W::truncate(3);
        }
        Self::from_history(lags, operation, &history)
    }

    /// The long lag, and the others.
    pub(super) fn check(lags: &[usize]) -> Result<(usize, &[usize]), Error> {
        require((2..=4).contains(&lags.len()), "lags", lags, "two, three or four numbers")?;
        require(lags.is_sorted_by(|a, b| a < b), "lags", lags, "in increasing order")?;
        let (short_lags, long_lag) = (&lags[..lags.len() - 1], lags[lags.len() - 1]);
        require(lags[0] > 0 && long_lag <= Self::MAX_LAG, "lags", lags, "from 1 to 65536")?;
        Ok((long_lag, short_lags))
    }

    #[inline(always)]
    fn fill_with<const N: usize>(
        &mut self,
        lags: [usize; N],
        out: &mut [W],
        apply: impl Fn(W, W) -> W + Copy,
    ) {
        let (size, len) = (self.ring.len(), out.len());
        let combine = move |oldest, taps: [W; N]| taps.into_iter().fold(oldest, apply);
        // If the ring allows only short runs, the outputs themselves serve better as the history.
        let short_runs = lags.iter().any(|&lag| lag.min(size - lag) < 32);
        let through_ring = if short_runs { size.min(len) } else { len };
        let (ring, oldest, head) = (&mut self.ring[..], &mut self.oldest, &mut out[..through_ring]);
        dispatch(
            #[inline(always)]
            move || run(ring, oldest, lags, head, combine, |word| word),
        );
        if through_ring < len {
            let cells = core::cell::Cell::from_mut(&mut *out).as_slice_of_cells();
            let (new, taps) = (&cells[size..], lags.map(|lag| &cells[size - lag..][..len - size]));
            for (i, (new, oldest)) in new.iter().zip(cells).enumerate() {
                new.set(combine(oldest.get(), taps.map(|tap| tap[i].get())));
            }
            self.ring.copy_from_slice(&out[len - size..]);
            self.oldest = 0;
        }
    }

    /// Each word of the new history is a combination of words of the present and the next one.
    fn jump(&mut self, n: u128) {
        let size = self.ring.len();
        self.ring.rotate_left(core::mem::take(&mut self.oldest));
        let mut known = self.ring.repeat(2);
        self.fill(&mut known[size..]);
        self.oldest = 0;

        let operation = self.operation;
        let sign = if operation == Operation::Sub { u64::MAX } else { 1 };
        let lags: Vec<_> = self.short_lags.iter().map(|&lag| (lag, sign)).collect();
        let ring = &mut self.ring[..];
        dispatch(
            #[inline(always)]
            || {
                let coefficients = match operation {
                    Operation::Xor => jump_coefficients(size, &lags, n, |a, b| a ^ b, |a, b| a & b),
                    _ => jump_coefficients(size, &lags, n, u64::wrapping_add, u64::wrapping_mul),
                };
                combine(operation, &coefficients, &known, ring);
            },
        );
    }
}

/// Sets word m of `ring` to the combination of each `known[m + i]`, taken `coefficients[i]` times.
#[inline(always)]
fn combine<W: Output>(operation: Operation, coefficients: &[u64], known: &[W], ring: &mut [W]) {
    #[inline(always)]
    fn fold<W: Output>(ring: &mut [W], words: &[W], f: impl Fn(u64, u64) -> u64) {
        for (total, &word) in ring.iter_mut().zip(words) {
            *total = W::truncate(f((*total).into(), word.into()));
        }
    }
    ring.fill(W::truncate((operation == Operation::Mul).into()));
    if operation != Operation::Mul {
        for (i, &times) in coefficients.iter().enumerate().filter(|(_, times)| **times != 0) {
            match operation {
                Operation::Xor => fold(ring, &known[i..], |total, word| total ^ word),
                _ => fold(ring, &known[i..], |total, word| {
                    total.wrapping_add(word.wrapping_mul(times))
                }),
            }
        }
        return;
    }
    // The coefficients are exponents, of which only the low bits matter to an odd word.
    for bit in (0..W::BITS - 2).rev() {
        fold(ring, known, |total, _| total.wrapping_mul(total));
        for (i, _) in coefficients.iter().enumerate().filter(|(_, times)| **times >> bit & 1 == 1) {
            fold(ring, &known[i..], u64::wrapping_mul);
        }
    }
}

/// What the history must be, and what it is.
fn broken_rule<W: Output>(
    operation: Operation,
    history: &[W],
) -> Option<(&'static str, &'static str)> {
    let all = |test: fn(u64) -> bool| history.iter().all(|&word| test(word.into()));
    Some(match operation {
        Operation::Add | Operation::Sub if all(|word| word % 2 == 0) => {
            ("a list with an odd word", "all even")
        }
        Operation::Xor if all(|word| word == 0) => {
            ("a list with a word that is not zero", "all zero")
        }
        Operation::Mul if !all(|word| word % 2 == 1) => ("a list of only odd words", "partly even"),
        Operation::Mul if all(|word| matches!(word % 8, 1 | 7)) => {
            ("a list with a word that is 3 or 5 modulo 8", "all 1 or 7")
        }
        _ => return None,
    })
}

impl<W: Output> Classic for LaggedFibonacci<W> {
    type Output = W;
    const BITS: u32 = W::BITS as u32;

    #[inline]
    fn next(&mut self) -> W {
        let (at, size) = (self.oldest, self.ring.len());
        let taps = self
            .short_lags
            .iter()
            .map(|&lag| self.ring[if lag <= at { at - lag } else { at + size - lag }]);
        let word = with_operation!(self.operation, |apply| taps.fold(self.ring[at], apply));
        self.ring[at] = word;
        self.oldest = if at + 1 == size { 0 } else { at + 1 };
        word
    }

    fn fill(&mut self, out: &mut [W]) {
        with_operation!(self.operation, |apply| match self.short_lags[..] {
            [a] => self.fill_with([a], out, apply),
            [a, b] => self.fill_with([a, b], out, apply),
            [a, b, c] => self.fill_with([a, b, c], out, apply),
            _ => unreachable!("the number of lags was checked"),
        });
    }

    fn advance(&mut self, mut n: u128) {
        if self.jump_cost().is_some_and(|cost| n > cost as u128) {
            return self.jump(n);
        }
        let mut sink = vec![W::zeroed(); n.min(4096) as usize];
        while n > 0 {
            self.fill(&mut sink[..n.min(4096) as usize]);
            n = n.saturating_sub(4096);
        }
    }

    fn jump_cost(&self) -> Option<usize> {
        let factor = if self.operation == Operation::Xor { 1 } else { 8 };
        Some(self.ring.len().saturating_pow(2).saturating_mul(factor).saturating_add(1000))
    }
}

full_width!(LaggedFibonacci<W> where W: Output);
