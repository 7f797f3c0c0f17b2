//! Inversion for a law whose probabilities each follow from the last by a ratio.
//!
//! ```text
//! k, term, sum = 0, pmf(0), pmf(0)
//! while sum < u:
//!     term *= ratio(k)
//!     k, sum = k + 1, sum + term
//! ```
//!
//! A vector steps on until all its lanes have stopped. For many values of one law, the same sums
//! are listed once, with Chen and Asau's guide table (1974) to say where a search may start.

use super::inversion::{TAIL, UNIT};
use crate::kernel::Tile;
use crate::simd::{Mask, Portable, Scalar, Simd, Vector, for_each_block, vectorize};

/// Fewer values do not repay the building of a table.
const WORTH_LISTING: usize = 64;
/// Under any law that is inverted, the chance of this many or more is below 2^-90.
const MAX_TERMS: usize = 640;
/// And that of this many is below 1 - [`TAIL`].
const MAX_LISTED: usize = 256;
const CELL_BITS: u32 = 10;

/// The probabilities of 0, 1, 2 and so on, in each lane.
#[derive(Clone, Copy)]
pub struct Series<S: Simd> {
    pub first: Vector<S, f64>,
    /// The ratio is (a + k) b / (k + 1), or, if there is a c, (a - k) (b - k) / ((k + 1) (c + k)).
    pub a: Vector<S, f64>,
    pub b: Vector<S, f64>,
    pub c: Option<Vector<S, f64>>,
}

impl<S: Simd> Series<S> {
    /// With the law that is always 0 in the other lanes.
    #[inline(always)]
    pub fn only(self, wanted: Mask<S, u64>) -> Self {
        Self { first: self.first.replace(!wanted, 1.0), b: self.b.keep(wanted), ..self }
    }

    /// The probability of k + 1 over that of k.
    #[inline(always)]
    fn ratio(self, k: f64) -> Vector<S, f64> {
        match self.c {
            None => (self.a + k) * self.b * (1.0 / (k + 1.0)),
            Some(c) => (self.a - k) * (self.b - k) / ((c + k) * (k + 1.0)),
        }
    }

    #[inline(always)]
    pub fn lane(self, lane: usize) -> Series<Scalar<Portable>> {
        #[inline(always)]
        fn of<S: Simd>(vector: Vector<S, f64>, lane: usize) -> Vector<Scalar<Portable>, f64> {
            Vector::splat(Scalar(Portable), vector.to_array()[lane])
        }
        let c = self.c.map(
            #[inline(always)]
            |c| of(c, lane),
        );
        Series { first: of(self.first, lane), a: of(self.a, lane), b: of(self.b, lane), c }
    }

    /// The value for each word.
    #[inline(always)]
    pub fn invert(self, word: Vector<S, u64>) -> Vector<S, u64> {
        let u = ((word >> 1).to_float::<f64>() * UNIT).min(TAIL);
        let (mut term, mut sum, mut value, mut k) = (self.first, self.first, word.constant(0), 0.0);
        while sum.less(u).any() {
            // A mispredicted exit costs more than a step too many.
            for _ in 0..2 {
                value = value - sum.less(u).to_vector();
                term = term * self.ratio(k);
                (sum, k) = (sum + term, k + 1.0);
            }
        }
        let in_tail = !u.less(TAIL);
        value.replace_each(
            in_tail,
            #[inline(always)]
            |lane| self.lane(lane).invert_tail(word.to_array()[lane]),
        )
    }
}

impl Series<Scalar<Portable>> {
    /// The same law in every lane.
    #[inline(always)]
    fn splat<S: Simd>(self, simd: S) -> Series<S> {
        let c = self.c.map(
            #[inline(always)]
            |c| Vector::splat(simd, c.first()),
        );
        let (a, b) = (Vector::splat(simd, self.a.first()), Vector::splat(simd, self.b.first()));
        Series { first: Vector::splat(simd, self.first.first()), a, b, c }
    }

    fn terms(self) -> impl Iterator<Item = f64> {
        (0..).scan(self.first, move |term, k: i32| {
            Some(core::mem::replace(term, *term * self.ratio(k.into())).first())
        })
    }

    /// Sums from the far end, where 1 - u is resolved to 2^-64.
    #[cold]
    fn invert_tail(self, word: u64) -> u64 {
        let mut terms = [0.0; MAX_TERMS];
        terms.iter_mut().zip(self.terms()).for_each(|(place, term)| *place = term);
        let (mut k, mut above) = (MAX_TERMS - 1, terms[MAX_TERMS - 1]);
        while k > 0 && above <= (!word as f64 + 0.5) * (UNIT / 2.0) {
            k -= 1;
            above += terms[k];
        }
        k as u64
    }

    /// Inverts every `step`th word of the tile, from word `first` on.
    #[inline(never)]
    pub fn run(self, tile: &Tile, [first, step]: [usize; 2], out: &mut [u64]) {
        if out.len() >= WORTH_LISTING {
            return self.invert_by_table(tile, [first, step], out);
        }
        vectorize!(tile.cpu(), |simd| for_each_block(
            out,
            simd.lanes::<u64>(),
            #[inline(always)]
            |at, out| {
                let word = Vector::from_fn(
                    simd,
                    #[inline(always)]
                    |lane| tile.word(first + (at + lane) * step),
                );
                self.splat(simd).invert(word).store(out);
            },
        ));
    }

    #[inline(never)]
    fn invert_by_table(self, tile: &Tile, [first, step]: [usize; 2], out: &mut [u64]) {
        let (mut sums, mut guide) = ([1.0; MAX_LISTED], [0_u8; 1 << CELL_BITS]);
        let (mut sum, mut guided) = (0.0, 0);
        for (k, term) in self.terms().enumerate() {
            sum += term;
            sums[k] = sum;
            let reached = ((sum * f64::from(1 << CELL_BITS)) as usize + 1).min(guide.len());
            guide[guided..reached].fill(k as u8);
            guided = reached;
            if sum >= TAIL {
                break;
            }
        }
        for (index, out) in out.iter_mut().enumerate() {
            let word: u64 = tile.word(first + index * step);
            let (u, mut k) =
                ((word >> 1) as i64 as f64 * UNIT, guide[(word >> (64 - CELL_BITS)) as usize]);
            if u >= TAIL {
                *out = self.invert_tail(word);
                continue;
            }
            while sums[usize::from(k)] < u {
                k += 1;
            }
            *out = k.into();
        }
    }
}
