//! A quicker way to invert one word.
//!
//! Inversion is one long chain with an unpredictable end, which only a vector's other lanes can
//! hide. This sums the probabilities four at a time, for as long as the mean calls for, and then
//! finds the word's place among the sums without a branch. It rounds differently, so it gives way
//! to inversion wherever that could matter.

use super::inversion::{DOUBT, INVERSE_FACTORIALS, TAIL, Terms, UNIT};

/// Enough blocks for nearly all words, under a mean below 32.
const MOST_BLOCKS: usize = 16;

/// Under a smaller mean, inversion ends too soon for this to pay.
pub const SEARCH_FROM: f64 = 6.0;

/// The value that inversion gives the word, if that is plain.
#[inline(always)]
pub fn search(terms: Terms<f64>, mean: f64, word: u64) -> Option<u64> {
    // Everything is in units of the probability of 0.
    let (u, unit) = ((word >> 1) as i64 as f64 * UNIT, terms.inverse_of_first());
    let blocks = ((mean * 0.32 + 2.8) as u32 as usize).min(MOST_BLOCKS);
    let (target, mut starts, mut passed) = (u * unit, [(0.0, 0.0); MOST_BLOCKS], 0);
    let (mut sum, mut product) = (0.0, 1.0);
    for (block, start) in starts[..blocks].iter_mut().enumerate() {
        (*start, passed) = ((sum, product), passed + usize::from(sum <= target));
        let ([a, b, c, d], growth) = terms_of(terms, block);
        (sum, product) = (sum + product * ((a + b) + (c + d)), product * growth);
    }

    let block = (passed - 1) % MOST_BLOCKS;
    let ((mut sum, product), mut value) = (starts[block], 4 * block as u64);
    let mut nearest = target - sum;
    for term in terms_of(terms, block).0 {
        sum += product * term;
        let distance = (target - sum).abs();
        value += u64::from(sum <= target);
        nearest = if distance < nearest { distance } else { nearest };
    }
    ((target < sum) & (nearest > DOUBT * unit) & (u < TAIL)).then_some(value)
}

/// A block's four terms, and the factor that leads to the next, if the product so far were 1.
#[inline(always)]
fn terms_of(terms: Terms<f64>, block: usize) -> ([f64; 4], f64) {
    let [a, b, c, d] = terms.factors(f64::from(4 * block as i32));
    let inverses = INVERSE_FACTORIALS.as_chunks::<4>().0[block];
    ([inverses[0], a * inverses[1], a * b * inverses[2], a * b * c * inverses[3]], a * b * (c * d))
}
