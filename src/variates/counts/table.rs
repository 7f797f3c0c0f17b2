//! Inversion for one law, by a search among its cumulative probabilities.
//!
//! A word's top bits nearly always decide. Where they do not, the whole word is compared, and
//! where rounding could decide, inversion itself does. So the table changes no value.

use super::inversion::{DOUBT, MAX_TERMS, TAIL, Terms, UNIT, invert};
use super::{Count, Law};
use crate::kernel::Param::Same;
use crate::kernel::{Layout, MOST_PICKED, Reader, Room, Tile, Undecided};
use crate::simd::{Cpu, Scratch, Simd, Steps, Vector, on_one_lane, update, vectorize};
use alloc::boxed::Box;
use core::any::Any;

/// Nothing is retried, so a tile can fit the first-level cache.
const LAYOUT: Layout = super::LAYOUT.in_tiles_of(2048);
/// Where 0 is likelier than this, it is faster to seek out the other values.
const MOSTLY_ZERO: f64 = 0.95;
/// Inverting fewer values than this does not repay the building of a table.
const WORTH_BUILDING: usize = 64;

/// Fills `out` and returns true, if the law is constant and small and a table pays.
///
/// The reader keeps the table, so that a run of fills builds it once.
#[inline(never)]
pub fn fill_by_table<T: Count>(law: Law, reader: &mut Reader, out: &mut [T]) -> bool {
    let Some(law) = law.constant() else { return false };
    let (cpu, mut memo) = (reader.origin.cpu, reader.memo.0.take());
    let mut table =
        memo.as_deref_mut().and_then(|memo| (memo as &mut dyn Any).downcast_mut::<Table>());
    if table.as_ref().is_none_or(|table| table.law != law) {
        match (out.len() >= WORTH_BUILDING).then(|| small_terms(law, cpu)).flatten() {
            None => table = None,
            Some(terms) => {
                if table.is_none() {
                    table =
                        (&mut **memo.insert(Box::new(Table::EMPTY)) as &mut dyn Any).downcast_mut();
                }
                table.iter_mut().for_each(|table| table.build(law, terms));
            }
        }
    }
    let filled =
        table.map(|table| reader.for_each_tile(LAYOUT, out, |_, tile, out| table.run(tile, out)));
    reader.memo.0 = memo;
    filled.is_some()
}

/// The terms of a constant law, if its mean is small, and its trials if they count failures.
#[inline]
fn small_terms(law: Law<'static>, cpu: Cpu) -> Option<(Terms<f64>, Option<u64>)> {
    on_one_lane!(cpu, |lane| {
        let laws = law.first(lane);
        let flip = match laws.binomial {
            Some(trials) if trials.flipped.any() => Some(trials.count.first()),
            _ => None,
        };
        match laws.is_small().any() {
            true => Some((Terms::new(laws, Terms::start(laws)).lane(0), flip)),
            false => None,
        }
    })
}

struct Table {
    law: Law<'static>,
    /// The number of trials, if the table counts failures.
    flip: Option<u64>,
    /// The cumulative probabilities, up to the first that reaches [`TAIL`].
    sums: [f64; MAX_TERMS],
    steps: Steps,
}

impl Table {
    const EMPTY: Self =
        Self { law: Law::Poisson(Same(f64::NAN)), flip: None, sums: [0.0; _], steps: Steps::EMPTY };

    /// In place, since it is too large to move.
    fn build(&mut self, law: Law<'static>, (terms, flip): (Terms<f64>, Option<u64>)) {
        let (mut firsts, mut lasts, mut sum) = ([u16::MAX; _], [u16::MAX; _], 0.0);
        (self.law, self.flip, self.sums) = (law, flip, [1.0; _]);
        for (k, probability) in terms.probabilities().enumerate() {
            sum += probability;
            self.sums[k] = sum;
            // With a mean below 32, later steps are all among the very last words.
            if k < Steps::MOST {
                [firsts[k], lasts[k]] = [sum - DOUBT, sum + DOUBT].map(|u| (u * 65536.0) as u16);
            }
            if sum >= TAIL {
                break;
            }
        }
        self.steps.set(firsts, lasts);
    }

    fn run<T: Count>(&self, tile: &Tile, out: &mut [T]) {
        if self.sums[0] > MOSTLY_ZERO {
            self.search_few(tile, out)
        } else {
            self.rank_all(tile, out)
        }
    }

    /// Writes the value of a count of 0, and searches only for words that are too large for that.
    fn search_few<T: Count>(&self, tile: &Tile, out: &mut [T]) {
        let limit = ((self.sums[0].min(TAIL) - DOUBT) * (2.0 / UNIT)) as u64;
        let (len, room) = (out.len(), &mut Room::new());
        let others = vectorize!(tile.cpu(), |simd| {
            let (simd, mut others) = (simd.wide(), Undecided::new(room, len));
            let mut words = tile.blocks(8 * simd.lanes::<u64>());
            for at in (0..len).step_by(simd.lanes::<u64>()) {
                others.mark(at, words().vector::<_, u64>(simd, 0).greater(limit));
            }
            others
        });
        out.fill(T::truncate(self.flip.unwrap_or(0)));
        self.settle(tile, others, out);
    }

    fn rank_all<T: Count>(&self, tile: &Tile, out: &mut [T]) {
        let (mut rank_room, mut room) = (Scratch::<u8, { LAYOUT.tile() }>::new(), Room::new());
        let ranks = rank_room.take(out.len().next_multiple_of(Steps::BLOCK));
        self.rank(tile, ranks);
        let unsure = self.widen(tile.cpu(), ranks, out, &mut room);
        self.settle(tile, unsure, out);
    }

    #[inline(always)]
    fn settle<T: Count>(&self, tile: &Tile, mut unsure: Undecided, out: &mut [T]) {
        if unsure.any() {
            unsure.settle(MOST_PICKED, 0, |picked| {
                for &index in &picked.indices[..picked.count] {
                    let rarer = self.search(tile.cpu(), tile.word(index.into()));
                    out[usize::from(index)] =
                        T::truncate(self.flip.map_or(rarer, |trials| trials - rarer));
                }
                u64::MAX
            });
        }
    }

    fn rank(&self, tile: &Tile, ranks: &mut [u8]) {
        let blocks = tile.bytes.as_chunks().0.as_chunks().0;
        vectorize!(tile.cpu(), |simd| for (ranks, words) in
            ranks.as_chunks_mut().0.iter_mut().zip(blocks)
        {
            simd.rank(&self.steps, words, ranks);
        });
    }

    /// Turns ranks into values, and marks those that are unsure.
    fn widen<'a, T: Count>(
        &self,
        cpu: Cpu,
        ranks: &[u8],
        out: &mut [T],
        room: &'a mut Room,
    ) -> Undecided<'a> {
        let flip = self.flip;
        vectorize!(cpu, |simd| {
            let (simd, mut unsure) = (simd.wide(), Undecided::new(room, out.len()));
            let mut blocks = ranks.chunks_exact(simd.lanes::<T>());
            update(
                simd,
                out,
                #[inline(always)]
                |at, _| {
                    // The flag is the sign.
                    let rank = Vector::load_narrow(
                        simd,
                        blocks.next().expect("the ranks are whole vectors"),
                        #[inline(always)]
                        |rank| T::truncate(rank as i8 as u64),
                    );
                    unsure.mark(at, rank.top_bit());
                    if let Some(trials) = flip { rank.constant(trials) - rank } else { rank }
                },
            );
            unsure
        })
    }

    /// The count of the rarer outcome.
    #[inline]
    fn search(&self, cpu: Cpu, word: u64) -> u64 {
        let least = usize::from(self.steps.of(word) & !Steps::UNSURE);
        if self.steps.of(word) < Steps::UNSURE {
            return least as u64;
        }
        let u = (word >> 1) as i64 as f64 * UNIT;
        let k = least + self.sums[least..].iter().take_while(|&&sum| sum < u - DOUBT).count();
        if u < TAIL && self.sums[k] > u + DOUBT { k as u64 } else { self.invert(cpu, word) }
    }

    #[cold]
    fn invert(&self, cpu: Cpu, word: u64) -> u64 {
        on_one_lane!(cpu, |lane| invert(self.law.first(lane), Vector::splat(lane, word)).first())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::vec::Vec;

    /// Random words never fall near enough to a sum for rounding to decide.
    #[test]
    fn tables_and_searches_give_words_at_the_edges_the_values_of_inversion() {
        let poisson = [0.0, 0.01, 4.0, 31.999].map(|mean| Law::Poisson(Same(mean)));
        let binomial =
            [(4, 0.5), (10, 0.999), (60, 0.75)].map(|(n, p)| Law::Binomial(Same(n), Same(p)));
        for cpu in Cpu::all("the table of counts") {
            for law in poisson.into_iter().chain(binomial) {
                let mut table = Table::EMPTY;
                table.build(law, small_terms(law, cpu).unwrap());
                for sum in table.sums.iter().take_while(|&&sum| sum < 1.0).chain([&0.0, &TAIL]) {
                    let edge = (sum * (2.0 / UNIT)) as u64;
                    let near = |step: i64| edge.saturating_add_signed(step.pow(7)).to_le_bytes();
                    let bytes: Vec<u8> = (-200..200).flat_map(near).collect();
                    let mut reader = Reader::repeating(cpu, &bytes, 0);
                    let tile = reader.tile(LAYOUT, 400);
                    let (mut looked_up, mut inverted) = ([0_u64; 400], [0; 400]);
                    table.run(&tile, &mut looked_up);
                    super::super::run_wide(law, &tile, &mut inverted);
                    assert_eq!(looked_up, inverted);
                    for (word, expected) in tile.words().zip(inverted) {
                        let found = on_one_lane!(cpu, |lane| {
                            let laws = law.first(lane);
                            laws.value(super::super::invert_one(laws, Vector::splat(lane, word)))
                                .first()
                        });
                        assert_eq!(found, expected);
                    }
                }
            }
        }
    }
}
