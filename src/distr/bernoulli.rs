use super::kernel::{Direct, Kernel, Layout, Tile};
use super::retry::{Retry, Slot};
use super::{Each, Elementwise, probability};
use crate::error::Error;
use crate::simd::vectorize;

/// `true` with probability `p`, which is resolved to 2^-80.
///
/// Sixteen bits decide all but one value in 65,536, and that one takes 64 more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bernoulli {
    /// Smaller words give `true`, and larger ones `false`.
    tie: u16,
    /// The chance of `true` on a tie.
    rest: f64,
}

const WORDS: f64 = 65536.0;
/// How many values are searched for the one tie that some of them are known to hold.
const SPAN: usize = 256;

impl Bernoulli {
    /// # Errors
    ///
    /// `p` must be between 0 and 1.
    #[inline]
    pub fn new(p: f64) -> Result<Self, Error> {
        probability(p)?;
        Ok(Self::split(p))
    }

    /// A probability for each value.
    ///
    /// # Errors
    ///
    /// Each must be between 0 and 1.
    pub fn each(ps: &[f64]) -> Result<Each<'_, Self>, Error> {
        Each::new(ps, ps.iter().copied(), |p| (0.0..=1.0).contains(&p), Self::new)
    }

    #[inline]
    fn split(p: f64) -> Self {
        let tie = (p * WORDS) as u16;
        Self { tie, rest: p * WORDS - f64::from(tie) }
    }
}

/// `quick` gives a value and whether it is a tie, in a form that the compiler vectorises.
#[inline(always)]
fn run<P: Copy>(
    params: impl Iterator<Item = P> + Clone,
    first: usize,
    tile: &Tile,
    out: &mut [bool],
    quick: impl Fn(P, u16) -> (bool, bool),
    exact: impl Fn(P) -> Bernoulli,
) {
    let words =
        tile.bytes[2 * first..].as_chunks().0.iter().map(|&bytes| u16::from_le_bytes(bytes));
    let mut ties = 0;
    for ((out, word), param) in out.iter_mut().zip(words.clone()).zip(params.clone()) {
        let (value, tie) = quick(param, word);
        (*out, ties) = (value, ties | u16::from(tie).wrapping_neg());
    }
    if ties != 0 {
        for (i, ((out, word), param)) in out.iter_mut().zip(words).zip(params).enumerate() {
            *out = exact(param).value(word, || tile.retry.skip(first + i));
        }
    }
}

impl Kernel for Bernoulli {
    type Value = bool;
    const LAYOUT: Layout = Layout::of::<u16>(1);

    fn run(&self, tile: &Tile, out: &mut [bool]) {
        let this = *self;
        let quick = move |_, word| (word < this.tie, word == this.tie);
        // A few values would not fill the wider vectors.
        if out.len() < 32 {
            return run(0..SPAN, 0, tile, out, quick, |_| this);
        }
        vectorize!(tile.cpu(), |_simd| {
            for (span, out) in out.chunks_mut(SPAN).enumerate() {
                run(0..SPAN, span * SPAN, tile, out, quick, |_| this);
            }
        });
    }
}

impl Elementwise for Bernoulli {
    type Slices<'a> = &'a [f64];

    fn run_each(ps: &[f64], tile: &Tile, out: &mut [bool]) {
        let quick = |&p: &f64, word| {
            let rest = p * WORDS - f64::from(word);
            (rest > 0.0, rest > 0.0 && rest < 1.0)
        };
        vectorize!(tile.cpu(), |_simd| {
            for (span, out) in out.chunks_mut(SPAN).enumerate() {
                let ps = ps[tile.first + span * SPAN..].iter();
                run(ps, span * SPAN, tile, out, quick, |&p| Self::split(p));
            }
        });
    }
}

impl Direct for Bernoulli {
    type Word = u16;

    #[inline]
    fn value(&self, word: u16, retry: impl FnOnce() -> Retry) -> bool {
        #[cold]
        fn break_tie(rest: f64, retry: &Retry) -> bool {
            u128::from(retry.bits(0, Slot::Coin, 0) as u64) < (rest * (1_u128 << 64) as f64) as u128
        }
        if word == self.tie { break_tie(self.rest, &retry()) } else { word < self.tie }
    }
}
