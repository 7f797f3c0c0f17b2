use crate::engine::{Each, Sampler};
use crate::error::Error;
use crate::kernel::{Draw, Kernel, Layout, Mode, One, Param, Parametric, Params, Part};
use crate::kernel::{Reader, Retry, Rules, Slot, Tile, check};
use crate::simd::{Simd, vectorize};

/// `true` with probability `p`, which is resolved to 2^-80.
///
/// Sixteen bits decide all but one value in 65,536, and that one takes 64 more.
///
/// ```
/// use lanerand::prelude::*;
///
/// let defaults = Bernoulli::new(0.02)?.par_vec(&mut Engine::new(1), 100_000);
/// assert!((1800..2200).contains(&defaults.iter().filter(|&&default| default).count()));
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bernoulli {
    p: f64,
    /// Smaller words give `true`, and larger ones `false`.
    tie: u16,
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
        check::<Self>((p,)).map(|()| Self::unchecked(p))
    }

    #[inline(always)]
    fn unchecked(p: f64) -> Self {
        Self { p, tie: (p * WORDS) as u16 }
    }

    /// A probability for each value.
    ///
    /// # Errors
    ///
    /// Each must be between 0 and 1.
    pub fn each(ps: &[f64]) -> Result<Each<'_, Self>, Error> {
        Each::new(&["p"], (Param::Each(ps),))
    }

    /// The probability of `true`.
    pub fn p(&self) -> f64 {
        self.p
    }

    #[inline(always)]
    fn value(self, word: u16, retry: Retry) -> bool {
        if word == self.tie { self.break_tie(retry) } else { word < self.tie }
    }

    #[cold]
    fn break_tie(self, retry: Retry) -> bool {
        let rest = self.p * WORDS - f64::from(self.tie);
        u128::from(retry.bits(Slot::Coin, 0) as u64) < (rest * (1_u128 << 64) as f64) as u128
    }
}

impl Kernel for Bernoulli {
    type Value = bool;
    const LAYOUT: Layout = <Self as Parametric>::LAYOUT;

    #[inline]
    fn fill_from(&self, reader: &mut Reader, _: Part, out: &mut [bool]) {
        Self::fill_with((Param::Same(self.p),), reader, out);
    }
}

impl Draw for Bernoulli {
    #[inline(always)]
    fn one<S: Simd>(&self, tile: &Tile<One<S>>) -> bool {
        self.value(tile.word(0), tile.retry)
    }
}

impl Sampler for Bernoulli {
    type Output = bool;
}

impl Parametric for Bernoulli {
    type Parameters = (f64,);
    type Value = bool;
    const LAYOUT: Layout = Layout::of::<u16>(1);

    #[inline(always)]
    fn check(rules: &mut impl Rules, (p,): (f64,)) {
        rules.probability("p", p);
    }

    #[inline(always)]
    fn run<M: Mode>((p,): Params<Self>, tile: &Tile<M>, out: &mut [bool]) {
        match p {
            Param::Same(p) => same(p, &tile.many(), out),
            Param::Each(ps) => each(ps, &tile.many(), out),
        }
    }
}

fn same(p: f64, tile: &Tile, out: &mut [bool]) {
    let tie = Bernoulli::unchecked(p).tie;
    let quick = move |_, word| (word < tie, word == tie);
    // A few values would not fill the wider vectors.
    if out.len() < 32 {
        return run_span(0..SPAN, 0, tile, out, quick, |_| p);
    }
    vectorize!(tile.cpu(), |_simd| {
        for (span, out) in out.chunks_mut(SPAN).enumerate() {
            run_span(0..SPAN, span * SPAN, tile, out, quick, |_| p);
        }
    });
}

fn each(ps: &[f64], tile: &Tile, out: &mut [bool]) {
    let quick = |&p: &f64, word| {
        let rest = p * WORDS - f64::from(word);
        (rest > 0.0, (rest > 0.0) & (rest < 1.0))
    };
    vectorize!(tile.cpu(), |_simd| {
        for (span, out) in out.chunks_mut(SPAN).enumerate() {
            run_span(ps[span * SPAN..].iter(), span * SPAN, tile, out, quick, |&p| p);
        }
    });
}

/// `quick` gives a value and whether it is a tie, in a form that the compiler vectorises.
#[inline(always)]
fn run_span<P: Copy>(
    params: impl Iterator<Item = P> + Clone,
    first: usize,
    tile: &Tile,
    out: &mut [bool],
    quick: impl Fn(P, u16) -> (bool, bool),
    p_of: impl Fn(P) -> f64,
) {
    let words =
        tile.bytes[2 * first..].as_chunks().0.iter().map(|&bytes| u16::from_le_bytes(bytes));
    let mut ties = 0;
    for ((out, word), param) in out.iter_mut().zip(words.clone()).zip(params.clone()) {
        let (value, tie) = quick(param, word);
        (*out, ties) = (value, u16::wrapping_add(ties, tie.into()));
    }
    if ties != 0 {
        for (i, ((out, word), param)) in out.iter_mut().zip(words).zip(params).enumerate() {
            *out = Bernoulli::unchecked(p_of(param)).value(word, tile.retry.skip(first + i));
        }
    }
}
