//! Large means: candidates from a [`Hat`], of which a squeeze accepts nearly all.

use super::hat::{Hat, Quantile};
use super::laws::Law;
use crate::distr::kernel::Tile;
use crate::distr::lanes::Param::Same;
use crate::distr::lanes::Site;
use crate::distr::retry::Slot;
use crate::distr::undecided::Undecided;
use crate::simd::{Simd, Vector, vectorize};

/// Writes the values of the large means, and anything at all for the others.
pub fn run(law: Law, tile: &Tile, out: &mut [u64]) {
    let undecided = &mut Undecided::new(out.len());
    // Spelling out a law lets the compiler drop the others' code, and hoist what is constant.
    macro_rules! first_attempt {
        ($law:expr) => {{
            let (out, undecided) = (&mut *out, &mut *undecided);
            vectorize!(tile.cpu(), |simd| first_attempt(simd.wide(), $law, tile, out, undecided))
        }};
    }
    match law {
        Law::Poisson(Same(mean)) => first_attempt!(Law::Poisson(Same(mean))),
        Law::Binomial(Same(n), Same(p)) => first_attempt!(Law::Binomial(Same(n), Same(p))),
        _ => first_attempt!(law),
    }
    if undecided.any() {
        vectorize!(tile.cpu(), |simd| settle(simd.wide(), law, tile, out, undecided));
    }
}

/// Writes the first candidates, and marks those of large means that the squeeze leaves undecided.
#[inline(always)]
fn first_attempt<S: Simd>(
    simd: S,
    law: Law,
    tile: &Tile,
    out: &mut [u64],
    undecided: &mut Undecided,
) {
    // In two passes, since a CPU cannot look past a chain as long as the whole.
    tile.map(
        simd,
        out,
        #[inline(always)]
        |_, word, out| Quantile::new(word).z().bits().store(out),
    );
    tile.map(
        simd,
        out,
        #[inline(always)]
        |at, word, out| {
            let laws = law.at(simd, tile, Site::Run(at));
            let candidate = Hat::new(laws).candidate(word, Vector::load(simd, out).cast());
            let sure = if law.is_constant() {
                candidate.squeeze()
            } else {
                candidate.squeeze() | laws.is_small()
            };
            undecided.mark(at, !sure);
            laws.value(candidate.count()).store(out);
        },
    );
}

/// Gives the marked values the full test, and then new candidates until they pass it.
#[inline(always)]
fn settle<S: Simd>(simd: S, law: Law, tile: &Tile, out: &mut [u64], undecided: &mut Undecided) {
    undecided.settle(
        Vector::<S, u64>::LANES,
        0,
        #[inline(always)]
        |picked| {
            let site = Site::Picked(picked);
            let word = if picked.attempt == 0 {
                picked.gather(simd, tile.bytes, 1)
            } else {
                tile.retry.words::<S, u64>(simd, Slot::Words, picked)[0]
            };
            let laws = law.at(simd, tile, site);
            let quantile = Quantile::new(word);
            let candidate = Hat::new(laws).candidate(word, quantile.z());
            picked.scatter(laws.value(candidate.count()).lanes(), out);
            candidate.test(laws, quantile, tile, site).into()
        },
    );
}
