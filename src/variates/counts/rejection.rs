//! Large means: candidates from a [hat](super::hat), of which a squeeze accepts nearly all.

use super::hat::{Covered, Quantile};
use super::law::Law;
use crate::kernel::Param::Same;
use crate::kernel::{Picked, Retries, Room, Slot, Tile, Undecided};
use crate::simd::{Simd, Vector, vectorize};

/// The laws of a tile's values.
pub trait Laws: Copy {
    fn of_picked<S: Simd>(self, simd: S, picked: Picked) -> impl Covered<S>;
}

impl Laws for Law<'_> {
    #[inline(always)]
    fn of_picked<S: Simd>(self, simd: S, picked: Picked) -> impl Covered<S> {
        self.pick(simd, picked)
    }
}

/// The accepted count, on one lane.
#[inline(always)]
pub fn one<S: Simd>(
    laws: impl Covered<S>,
    mut word: Vector<S, u64>,
    mut retries: Retries,
) -> Vector<S, u64> {
    let hat = laws.hat();
    loop {
        let quantile = Quantile::new(word);
        let candidate = hat.candidate(word, quantile.z());
        if candidate.squeeze().all() || candidate.test(laws, quantile, retries) != 0 {
            return candidate.count();
        }
        retries.attempt += 1;
        word = retries.words(word.simd, Slot::Words)[0];
    }
}

/// Writes the values of the large means, and anything at all for the others.
pub fn run(law: Law, tile: &Tile, out: &mut [u64]) {
    let room = &mut Room::new();
    // Spelling out a law lets the compiler drop the others' code, and hoist what is constant.
    macro_rules! first_attempt {
        ($law:expr) => {{
            let out = &mut *out;
            vectorize!(tile.cpu(), |simd| first_attempt(simd.wide(), $law, tile, out, room))
        }};
    }
    let mut undecided = match law {
        Law::Poisson(Same(mean)) => first_attempt!(Law::Poisson(Same(mean))),
        Law::Binomial(Same(n), Same(p)) => first_attempt!(Law::Binomial(Same(n), Same(p))),
        _ => first_attempt!(law),
    };
    if undecided.any() {
        settle(law, tile, out, &mut undecided);
    }
}

/// Writes the bits of each word's z: a pass of its own, since a CPU cannot look past a chain as long
/// as a whole attempt.
#[inline(always)]
pub fn quantiles<S: Simd>(simd: S, tile: &Tile, out: &mut [u64]) {
    tile.map(
        simd,
        out,
        #[inline(always)]
        |_, word, out| Quantile::new(word).z().bits().store(out),
    );
}

/// Writes the first candidates, and marks those of large means that the squeeze leaves undecided.
#[inline(always)]
fn first_attempt<'a, S: Simd>(
    simd: S,
    law: Law,
    tile: &Tile,
    out: &mut [u64],
    room: &'a mut Room,
) -> Undecided<'a> {
    quantiles(simd, tile, out);
    let (columns, mut undecided) = (law.columns(simd), Undecided::new(room, out.len()));
    tile.map(
        simd,
        out,
        #[inline(always)]
        |at, word, out| {
            let laws = if law.constant().is_some() { law.first(simd) } else { columns.at(at) };
            let candidate = laws.hat().candidate(word, Vector::load(simd, out).cast());
            let sure = match law.constant() {
                Some(_) => candidate.squeeze(),
                None => candidate.squeeze() | laws.is_small(),
            };
            undecided.mark(at, !sure);
            laws.value(candidate.count()).store(out);
        },
    );
    undecided
}

/// Gives the marked values the full test, and then new candidates until they pass it.
pub fn settle(law: impl Laws, tile: &Tile, out: &mut [u64], undecided: &mut Undecided) {
    vectorize!(tile.cpu(), |simd| undecided.settle(
        simd.wide().lanes::<u64>(),
        0,
        #[inline(always)]
        |picked| {
            let (simd, retries) = (simd.wide(), tile.retry.picked(picked));
            let word = match picked.attempt {
                0 => picked.gather(simd, tile.bytes, 1),
                _ => retries.words(simd, Slot::Words)[0],
            };
            let (laws, quantile) = (law.of_picked(simd, picked), Quantile::new(word));
            let candidate = laws.hat().candidate(word, quantile.z());
            picked.scatter(laws.finish(candidate.count()).lanes(), out);
            candidate.test(laws, quantile, retries).into()
        },
    ));
}
