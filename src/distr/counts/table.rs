//! Inversion for one law, by look-up: a word's top bits nearly always decide.

use super::inversion::{MAX_TERMS, TAIL, Terms, UNIT};
use super::{Count, Law, run_wide};
use crate::distr::kernel::Tile;
use crate::distr::lanes::Site;
use crate::distr::retry::MOST_PICKED;
use crate::distr::undecided::Undecided;
use crate::simd::{Simd, Vector, for_each_block, ones, vectorize};

const CELLS: usize = 1024;
/// Marks a cell whose words do not all have one value.
const SPLIT: u8 = 0x80;
/// Far more than the sums here can differ from those of inversion by rounding.
const DOUBT: f64 = 1e-12;
/// Where 0 is likelier than this, and a tile this long, it is faster to seek out the other values.
const MOSTLY_ZERO: f64 = 0.93;
const SPARSE_FROM: usize = 256;

pub struct Table {
    /// The number of trials, if the table counts failures.
    flip: Option<u64>,
    sums: [f64; MAX_TERMS],
    /// The least value for each cell of words, with [`SPLIT`] if it holds others too.
    cells: [u8; CELLS],
}

impl Table {
    /// The table of a constant law, if its mean is small.
    #[inline(never)]
    pub fn new(law: Law, tile: &Tile) -> Option<Self> {
        let (terms, flip) = vectorize!(tile.cpu(), |simd| {
            let laws = law.at(simd, tile, Site::Run(0));
            let flip = match laws.binomial {
                Some(trials) if trials.flipped.any() => Some(trials.count.lanes()[0]),
                _ => None,
            };
            if laws.is_small().any() {
                Some((Terms::new(laws, Terms::start(laws)).lane(0), flip))
            } else {
                None
            }
        })?;
        let mut table = Self { flip, sums: [1.0; MAX_TERMS], cells: [0; CELLS] };
        let (mut sum, mut filled) = (0.0, 0);
        for (k, probability) in terms.probabilities().enumerate() {
            sum += probability;
            table.sums[k] = sum;
            let cell = |u: f64| (((u * CELLS as f64) as u32) as usize).min(CELLS - 1);
            let (first, last) = (cell(sum - DOUBT), cell(sum + DOUBT));
            if last >= filled {
                table.cells[filled..last].fill(k as u8);
                table.cells[first.max(filled)] = k as u8 | SPLIT;
                table.cells[last] = k as u8 | SPLIT;
                filled = last + 1;
            }
            if sum >= TAIL {
                break;
            }
        }
        Some(table)
    }

    pub fn run<T: Count>(&self, law: Law, tile: &Tile, out: &mut [T]) {
        if self.sums[0] > MOSTLY_ZERO && out.len() >= SPARSE_FROM {
            self.look_up_few(law, tile, out);
        } else {
            self.look_up_all(law, tile, out);
        }
        if let Some(trials) = self.flip {
            out.iter_mut().for_each(|value| *value = T::truncate(trials - (*value).into()));
        }
    }

    fn look_up_all<T: Count>(&self, law: Law, tile: &Tile, out: &mut [T]) {
        // Eight at a time, so that one branch covers them all.
        let mut words = tile.bytes.as_chunks::<64>().0.iter();
        for_each_block(
            out,
            8,
            #[inline(always)]
            |at, out| {
                let (words, mut all) = (words.next().expect("a tile has slack").as_chunks().0, 0);
                for (out, &word) in out.iter_mut().zip(words) {
                    let cell = self.cell(u64::from_le_bytes(word));
                    (*out, all) = (T::truncate(cell.into()), all | cell);
                }
                if all >= SPLIT {
                    let split = out.iter().rfold(0, |split, &cell| split << 1 | cell.into() >> 7);
                    for i in ones(split) {
                        out[i] = T::truncate(self.search(law, tile, at + i));
                    }
                }
            },
        );
    }

    /// Writes zeros, and looks up only the words that vectors find too large for that.
    fn look_up_few<T: Count>(&self, law: Law, tile: &Tile, out: &mut [T]) {
        let (limit, mut others) =
            (((self.sums[0].min(TAIL) - DOUBT) * (2.0 / UNIT)) as u64, Undecided::new(out.len()));
        let (len, marks) = (out.len(), &mut others);
        vectorize!(tile.cpu(), |simd| mark_above(simd.wide(), limit, tile, len, marks));
        out.fill(T::zeroed());
        others.settle(MOST_PICKED, 0, |picked| {
            for index in picked.indices[..picked.count].iter().map(|&index| index as usize) {
                let cell = self.cell(tile.word(index));
                out[index] = T::truncate(if cell < SPLIT {
                    cell.into()
                } else {
                    self.search(law, tile, index)
                });
            }
            u64::MAX
        });
    }

    #[inline(always)]
    fn cell(&self, word: u64) -> u8 {
        self.cells[(word >> (64 - CELLS.ilog2())) as usize]
    }

    /// The count for a word in a split cell. Where rounding could decide, inversion itself does.
    #[inline(never)]
    fn search(&self, law: Law, tile: &Tile, index: usize) -> u64 {
        let word = tile.word::<u64>(index);
        let (u, least) = ((word >> 1) as f64 * UNIT, usize::from(self.cell(word) - SPLIT));
        let k = least + self.sums[least..].iter().take_while(|&&sum| sum < u - DOUBT).count();
        if u < TAIL && self.sums[k] > u + DOUBT {
            return k as u64;
        }
        let mut value = [0];
        run_wide(law, &Tile { bytes: &tile.bytes[8 * index..], ..*tile }, &mut value);
        self.flip.map_or(value[0], |trials| trials - value[0])
    }
}

#[inline(always)]
fn mark_above<S: Simd>(simd: S, limit: u64, tile: &Tile, len: usize, marks: &mut Undecided) {
    let mut words = tile.blocks::<S>(1);
    for at in (0..len).step_by(Vector::<S, u64>::LANES) {
        marks.mark(at, words().vector::<S, u64>(simd, 0).greater(limit));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::distr::lanes::Param::Same;
    use std::vec::Vec;

    /// Random words never fall near enough to a sum for rounding to decide.
    #[test]
    fn words_at_the_edges_get_the_values_of_inversion() {
        let poisson = [0.01, 4.0, 31.9].map(|mean| Law::Poisson(Same(mean)));
        let binomial =
            [(4, 0.5), (10, 0.999), (60, 0.75)].map(|(n, p)| Law::Binomial(Same(n), Same(p)));
        for law in poisson.into_iter().chain(binomial) {
            let table = Table::new(law, &Tile::of(&[])).unwrap();
            for sum in table.sums.iter().take_while(|&&sum| sum < 1.0).chain([&TAIL]) {
                let edge = (sum * (2.0 / UNIT)) as u64;
                let near = |step: i64| edge.saturating_add_signed(step.pow(3) * 8).to_le_bytes();
                let bytes: Vec<u8> = (-200..400).flat_map(near).collect();
                let (mut looked_up, mut inverted) = ([0_u64; 400], [0; 400]);
                table.run(law, &Tile::of(&bytes), &mut looked_up);
                run_wide(law, &Tile::of(&bytes), &mut inverted);
                assert_eq!(looked_up, inverted);
            }
        }
    }
}
