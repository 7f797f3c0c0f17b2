//! Small means: the value is the number of cumulative probabilities that a uniform reaches.

use super::{Count, Laws};
use crate::distr::kernel::Tile;
use crate::simd::{Simd, Vector, for_each_block, ones};
use core::ops::{Mul, Sub};

/// With a mean below 32, the chance of this many or more is below 2^-100.
const MAX_TERMS: usize = 120;
/// Sums from zero lose accuracy near 1, so uniforms from here on are placed from the other end.
const TAIL: f64 = 1.0 - 1.0 / (1 << 20) as f64;
const UNIT: f64 = 1.0 / (1_u64 << 63) as f64;

/// The probabilities of 0, 1, 2 and so on, in a scalar or in each lane of a vector.
#[derive(Clone, Copy)]
pub struct Terms<F> {
    first: F,
    /// The mean, for a Poisson law, and else n times `odds`.
    growth: F,
    odds: Option<F>,
}

impl<F: Copy + Mul<Output = F> + Sub<Output = F> + Mul<f64, Output = F>> Terms<F> {
    /// The probability of k + 1, from that of k. It is exactly zero past the last trial.
    #[inline(always)]
    fn next(self, term: F, k: usize) -> F {
        const RECIPROCALS: [f64; MAX_TERMS] = {
            let (mut reciprocals, mut i) = ([0.0; MAX_TERMS], 0);
            while i < MAX_TERMS {
                reciprocals[i] = 1.0 / (i + 1) as f64;
                i += 1;
            }
            reciprocals
        };
        let growth = match self.odds {
            None => self.growth,
            Some(odds) => self.growth - odds * k as f64,
        };
        term * (growth * RECIPROCALS[k])
    }
}

impl<S: Simd> Terms<Vector<S, f64>> {
    #[inline(always)]
    pub fn new(laws: Laws<S>) -> Self {
        let (ln_first, growth, odds) = match laws.binomial {
            None => (-laws.mean, laws.mean, None),
            Some(trials) => {
                let odds = trials.p / (trials.p.constant(1.0) - trials.p);
                (trials.n * (-trials.p).ln_1p(), trials.n * odds, Some(odds))
            }
        };
        // Only lanes that are left to rejection reach the bound, and it keeps them cheap.
        Self { first: ln_first.max(-64.0).exp(), growth, odds }
    }

    #[inline(always)]
    pub fn lane(self, lane: usize) -> Terms<f64> {
        let odds = self.odds.map(
            #[inline(always)]
            |odds| odds.to_array()[lane],
        );
        Terms { first: self.first.to_array()[lane], growth: self.growth.to_array()[lane], odds }
    }

    /// The values for the `wanted` lanes.
    #[inline(always)]
    pub fn invert(self, word: Vector<S, u64>, wanted: Vector<S, u64>) -> Vector<S, u64> {
        let u = (word >> 1).to_float::<f64>() * UNIT;
        let in_tail = wanted & !u.less(TAIL);
        let u = u.replace(in_tail | !wanted, -1.0);
        let (mut term, mut sum, mut value) = (self.first, self.first, word.constant(0));
        // A mispredicted exit costs more than a few steps too many.
        for steps in (0..MAX_TERMS).step_by(4) {
            for k in steps..steps + 4 {
                value = value - sum.less(u);
                term = self.next(term, k);
                sum = sum + term;
            }
            if !sum.less(u).any() {
                break;
            }
        }
        if !in_tail.any() {
            return value;
        }
        let mut values = value.to_array();
        for lane in ones(in_tail.bitmask().into()) {
            values[lane] = self.lane(lane).invert_tail(word.to_array()[lane]);
        }
        Vector::load(word.simd, &values)
    }
}

impl Terms<f64> {
    /// Sums from the far end, where 1 - u is resolved to 2^-64.
    #[cold]
    fn invert_tail(self, word: u64) -> u64 {
        let mut terms = [self.first; MAX_TERMS];
        for k in 1..MAX_TERMS {
            terms[k] = self.next(terms[k - 1], k - 1);
        }
        let (beyond, mut sum) = ((!word as f64 + 0.5) * (UNIT / 2.0), 0.0);
        let passes = |term: &f64| {
            sum += term;
            sum > beyond
        };
        terms.iter().rposition(passes).unwrap_or(0) as u64
    }
}

/// The same values as [`Terms::invert`], for one law: a word's top bits nearly always decide.
pub struct Table {
    terms: Terms<f64>,
    /// The number of trials, if the table counts failures.
    flip: Option<u64>,
    sums: [f64; MAX_TERMS],
    /// The least value for each cell of words, with [`Self::SPLIT`] if it holds others too.
    cells: [u8; Self::CELLS],
}

impl Table {
    const CELLS: usize = 1024;
    const SPLIT: u8 = 0x80;

    pub fn run<T: Count>(&self, tile: &Tile, out: &mut [T]) {
        // Eight at a time, so that one branch covers them all.
        let mut words = tile.bytes.as_chunks::<64>().0.iter();
        for_each_block(
            out,
            8,
            #[inline(always)]
            |_, out| {
                let (words, mut all) = (words.next().expect("a tile has slack").as_chunks().0, 0);
                for (out, &word) in out.iter_mut().zip(words) {
                    let cell = self.cell(u64::from_le_bytes(word));
                    (*out, all) = (T::truncate(cell.into()), all | cell);
                }
                if all >= Self::SPLIT {
                    let split = out.iter().rfold(0, |split, &cell| split << 1 | cell.into() >> 7);
                    for i in ones(split) {
                        out[i] = T::truncate(self.search(u64::from_le_bytes(words[i])));
                    }
                }
            },
        );
        if let Some(trials) = self.flip {
            out.iter_mut().for_each(|value| *value = T::truncate(trials - (*value).into()));
        }
    }

    #[inline]
    pub fn new(terms: Terms<f64>, flip: Option<u64>) -> Self {
        let mut table = Self { terms, flip, sums: [0.0; MAX_TERMS], cells: [0; Self::CELLS] };
        let (mut term, mut sum, mut filled) = (terms.first, terms.first, 0);
        for k in 0..MAX_TERMS {
            table.sums[k] = sum;
            let cell = ((sum * Self::CELLS as f64) as usize).min(Self::CELLS - 1);
            if cell >= filled {
                table.cells[filled..cell].fill(k as u8);
                table.cells[cell] = k as u8 | Self::SPLIT;
                filled = cell + 1;
            }
            if sum >= TAIL {
                break;
            }
            term = terms.next(term, k);
            sum += term;
        }
        table
    }

    #[inline(always)]
    fn cell(&self, word: u64) -> u8 {
        self.cells[(word >> (64 - Self::CELLS.ilog2())) as usize]
    }

    #[inline(never)]
    fn search(&self, word: u64) -> u64 {
        let u = (word >> 1) as f64 * UNIT;
        if u >= TAIL {
            return self.terms.invert_tail(word);
        }
        let least = usize::from(self.cell(word) - Self::SPLIT);
        (least + self.sums[least..].iter().take_while(|&&sum| sum < u).count()) as u64
    }
}
