//! The published ways from a seed to the Mersenne Twister's terms.

use super::Output;
use super::recurrence::{Block, Constants, LOWER_MASK};
use alloc::vec::Vec;
use bytemuck::Zeroable;

/// Whether every bit of the terms that has an effect is zero.
pub fn is_stuck<W: Output>(terms: &[W]) -> bool {
    terms[0].into() & !LOWER_MASK == 0 && terms[1..].iter().all(|&term| term.into() == 0)
}

fn top_bit<W: Output>() -> W {
    W::truncate(1 << (W::BITS - 1))
}

/// How the authors' seedings carry one term into the next.
fn mix<W: Output>(term: W, multiplier: u64) -> u64 {
    (term.into() ^ term.into() >> (W::BITS - 2)).wrapping_mul(multiplier)
}

/// The authors' `init_genrand`.
pub fn from_number<W: Output>(seed: u64) -> Block {
    let multiplier = Constants::<W>::by_width(1_812_433_253, 6_364_136_223_846_793_005);
    let (mut terms, mut next) = (Block::zeroed(), W::truncate(seed));
    for (term, i) in terms.words_mut().iter_mut().zip(1..) {
        (*term, next) = (next, W::truncate(mix(next, multiplier).wrapping_add(i)));
    }
    terms
}

/// The authors' `init_by_array`. The key must not be empty.
pub fn from_key<W: Output>(key: &[W]) -> Block {
    let [first, second] = Constants::<W>::by_width(
        [1_664_525, 1_566_083_941],
        [3_935_559_000_370_003_845, 2_862_933_555_777_941_757],
    );
    let mut terms = from_number::<W>(19_650_218);
    let (x, n) = (terms.words_mut::<W>(), Constants::<W>::N);
    let (mut places, mut last) = ((1..n).cycle(), x[0]);
    let mut stir = |i: usize, multiplier, addend| {
        last = W::truncate((x[i].into() ^ mix(last, multiplier)).wrapping_add(addend));
        x[i] = last;
    };
    let words = key.iter().zip(0..).cycle().take(n.max(key.len()));
    for ((&word, j), i) in words.zip(&mut places) {
        stir(i, first, word.into().wrapping_add(j));
    }
    for i in places.take(n - 1) {
        stir(i, second, (i as u64).wrapping_neg());
    }
    x[0] = top_bit();
    terms
}

/// The key that CPython makes of an integer, given as bytes from the lowest up.
pub fn python_key(integer: &[u8]) -> Vec<u32> {
    let len = integer.iter().rposition(|&byte| byte != 0).map_or(1, |last| last + 1);
    let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
    integer[..len].chunks(4).map(word).collect()
}

/// C++'s `seed_seq::generate`, and then the engine's `seed`.
pub fn from_seed_seq<W: Output>(seeds: &[u32]) -> Block {
    const N: usize = Constants::<u32>::N;
    /// The standard's two offsets, for this many words.
    const P: usize = (N - 11) / 2;
    const Q: usize = P + 11;
    let fold = |word: u32| word ^ word >> 27;

    let mut x = [0x8B8B_8B8B_u32; N];
    let rounds = N.max(seeds.len() + 1);
    let addends = [seeds.len() as u32].into_iter().chain(seeds.iter().copied());
    for (k, addend) in (0..rounds).zip(addends.chain(core::iter::repeat(0))) {
        let [at, p, q, before] = [0, P, Q, N - 1].map(|offset| (k + offset) % N);
        let r1 = fold(x[at] ^ x[p] ^ x[before]).wrapping_mul(1_664_525);
        let r2 = r1.wrapping_add(at as u32).wrapping_add(addend);
        (x[p], x[q], x[at]) = (x[p].wrapping_add(r1), x[q].wrapping_add(r2), r2);
    }
    for k in rounds..rounds + N {
        let [at, p, q, before] = [0, P, Q, N - 1].map(|offset| (k + offset) % N);
        let r3 = fold(x[at].wrapping_add(x[p]).wrapping_add(x[before])).wrapping_mul(1_566_083_941);
        let r4 = r3.wrapping_sub(at as u32);
        (x[p], x[q], x[at]) = (x[p] ^ r3, x[q] ^ r4, r4);
    }

    let mut terms = Block::zeroed();
    terms.words_mut().copy_from_slice(&x);
    if is_stuck::<W>(terms.words()) {
        terms.words_mut::<W>()[0] = top_bit();
    }
    terms
}
