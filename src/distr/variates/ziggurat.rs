//! Normal and exponential variates in `f64`, after Marsaglia and Tsang, "The ziggurat method for
//! generating random variables" (2000).
//!
//! Boxes of equal area are stacked to cover the density. A word picks a box and, with other bits,
//! a place along it. Nearly always that place is under the box above, and is the value.

use super::{MAX_EXPONENTIAL, Words};
use crate::distr::kernel::Tile;
use crate::distr::lanes::Site;
use crate::distr::retry::{Picked, Retry, Slot};
use crate::distr::undecided::Undecided;
use crate::simd::{MAX_LANES, Simd, Vector, for_each_block, ones, vectorize};

const LAYERS: usize = 1024;
/// The bits of a word that pick its layer. The lowest is left for the sign of a Laplace value.
const LAYER_BITS: u64 = 2 * (LAYERS as u64 - 1);
/// Rounds are counted in the top half of an attempt's number, since a caller may make attempts too.
const NEXT_ROUND: u32 = 1 << 16;
/// The width of each layer from the lowest up, and then 0.
static NORMAL_EDGES: [f64; LAYERS + 1] = include!("normal_edges.in");
static EXPONENTIAL_EDGES: [f64; LAYERS + 1] = include!("exponential_edges.in");

#[derive(Clone, Copy, PartialEq)]
pub enum Ziggurat {
    Normal,
    Exponential,
}

impl Ziggurat {
    /// Fills `out` with variates. Exponential ones are multiplied by `mean`.
    #[inline(never)]
    pub fn fill(self, tile: &Tile, words: Words, mean: f64, out: &mut [f64]) {
        let exposed = &mut Undecided::new(out.len());
        // Spelling out a case makes constants of it.
        macro_rules! first_round {
            ($law:ident, $words:ident) => {{
                let (out, exposed) = (&mut *out, &mut *exposed);
                vectorize!(tile.cpu(), |simd| {
                    Self::$law.first_round(simd.wide(), tile, Words::$words, mean, out, exposed)
                })
            }};
        }
        match (self, words) {
            (Self::Normal, Words::All) => first_round!(Normal, All),
            (Self::Normal, _) => first_round!(Normal, Even),
            (Self::Exponential, Words::All) => first_round!(Exponential, All),
            (Self::Exponential, Words::Even) => first_round!(Exponential, Even),
            (Self::Exponential, Words::Odd) => first_round!(Exponential, Odd),
        }
        if exposed.any() {
            self.settle(tile, words, mean, out, exposed);
        }
    }

    /// Writes each word's place, and marks those that are not under the layer above.
    #[inline(always)]
    fn first_round<S: Simd>(
        self,
        simd: S,
        tile: &Tile,
        words: Words,
        mean: f64,
        out: &mut [f64],
        exposed: &mut Undecided,
    ) {
        let lanes = Vector::<S, f64>::LANES;
        let mut blocks = tile.blocks::<S>(words.stride());
        for_each_block(
            out,
            lanes,
            #[inline(always)]
            |at, out| {
                let block = blocks();
                // Loading the layers' bits from memory is faster than moving them out of a vector.
                let [width, above] = self.edges(
                    simd,
                    #[inline(always)]
                    |lane| block.word::<u16>(4 * words.index(lane)).into(),
                );
                let x = self.place(words.at::<S, f64>(simd, &block, 0)) * width;
                exposed.mark(at, self.is_beyond(x, above));
                if self == Self::Normal { x } else { x * mean }.store(out);
            },
        );
    }

    /// Finishes the values that the first round marked.
    fn settle(
        self,
        tile: &Tile,
        words: Words,
        mean: f64,
        out: &mut [f64],
        exposed: &mut Undecided,
    ) {
        let lanes = vectorize!(tile.cpu(), |simd| Vector::splat(simd.wide(), mean).lanes().len());
        exposed.settle(lanes, 0, |picked| {
            let mut bits = [0; MAX_LANES];
            picked.pick(&mut bits[..lanes], |index| tile.word(words.index(index)));
            self.replace_words(&tile.retry, picked, words.slot(), &mut bits);
            picked.scatter(&bits.map(|bits| f64::from_bits(bits) * mean), out);
            u64::MAX
        });
    }

    /// The standard variate for one word, without vectors if it can be.
    #[inline]
    pub fn variate(self, word: u64, retry: impl FnOnce() -> Retry) -> f64 {
        let ([width, above], (exponent, offset)) = (self.layer(word), self.placing());
        let x = (f64::from_bits(word >> 12 | exponent) - offset) * width;
        if x.abs() <= above { x } else { self.exposed_variate(word, &retry(), Slot::Magnitude, 0) }
    }

    #[cold]
    fn exposed_variate(self, word: u64, retry: &Retry, slot: Slot, attempt: u32) -> f64 {
        let (picked, mut lanes) = (Picked { indices: &[0; _], count: 1, attempt }, [word; _]);
        self.replace_words(retry, picked, slot, &mut lanes);
        f64::from_bits(lanes[0])
    }

    /// The standard variate for each word.
    #[inline(always)]
    pub fn variates<S: Simd>(
        self,
        tile: &Tile,
        site: Site,
        slot: Slot,
        word: Vector<S, u64>,
    ) -> Vector<S, f64> {
        let (x, [_, above]) = self.candidate(word);
        let exposed = self.is_beyond(x, above);
        if !exposed.any() {
            return x;
        }
        let (mut values, words) = (x.to_array(), word.to_array());
        for lane in ones(exposed.bitmask().into()) {
            let retry = tile.retry.skip(site.index::<S, u64>(x.simd, lane));
            values[lane] = self.exposed_variate(words[lane], &retry, slot, site.attempt());
        }
        Vector::load(x.simd, &values)
    }

    /// Each word's place, and the edges of its layer.
    #[inline(always)]
    fn candidate<S: Simd>(self, word: Vector<S, u64>) -> (Vector<S, f64>, [Vector<S, f64>; 2]) {
        let edges = self.edges(
            word.simd,
            #[inline(always)]
            |lane| word.lanes()[lane],
        );
        (self.place(word) * edges[0], edges)
    }

    /// Replaces the words of up to a wide vector by the bits of their variates.
    #[inline(never)]
    fn replace_words(
        self,
        retry: &Retry,
        picked: Picked,
        slot: Slot,
        lanes: &mut [u64; MAX_LANES],
    ) {
        vectorize!(retry.cpu, |simd| self
            .rounds(simd.wide(), retry, picked, slot, lanes)
            .bits()
            .store(lanes));
    }

    /// Each round that does not accept gives the word for the next.
    #[inline(always)]
    fn rounds<S: Simd>(
        self,
        simd: S,
        retry: &Retry,
        mut picked: Picked,
        slot: Slot,
        words: &[u64; MAX_LANES],
    ) -> Vector<S, f64> {
        let (mut word, mut value) = (Vector::load(simd, words), Vector::splat(simd, 0.0));
        let mut pending = Vector::<S, u64>::indices(simd).less(picked.count as u64);
        loop {
            let (x, [width, above]) = self.candidate(word);
            (value, pending) = (value.replace(pending, x), pending & self.is_beyond(x, above));
            if !pending.any() {
                return value;
            }
            let [coin, next, ..] = retry.words::<S, u64>(simd, slot, picked);
            let coin = Self::Exponential.place(coin);
            let mut accepted = self.in_wedge(x, [width, above], coin);
            let lowest = pending & (word & LAYER_BITS).less(1);
            if lowest.any() {
                let (far, kept) = self.in_tail(x, above, coin);
                (value, accepted) = (value.replace(lowest, far), accepted.replace(lowest, kept));
            }
            (word, pending) = (next, pending & !accepted);
            picked.attempt += NEXT_ROUND;
        }
    }

    /// Whether the point that `coin` picks in the layer's height is under the density.
    #[inline(always)]
    fn in_wedge<S: Simd>(
        self,
        x: Vector<S, f64>,
        [width, above]: [Vector<S, f64>; 2],
        coin: Vector<S, f64>,
    ) -> Vector<S, u64> {
        let bottom = self.relative_density(width, x);
        coin.mul_add(self.relative_density(above, x) - bottom, bottom).less(1.0)
    }

    /// The density at `edge`, over that at `x`.
    #[inline(always)]
    fn relative_density<S: Simd>(self, edge: Vector<S, f64>, x: Vector<S, f64>) -> Vector<S, f64> {
        match self {
            Self::Normal => (x - edge) * (x + edge) * 0.5,
            Self::Exponential => x - edge,
        }
        .exp_of_moderate()
    }

    /// A candidate beyond `start`, and whether it is accepted.
    ///
    /// A normal's is from Marsaglia, "Generating a variable from the tail of the normal
    /// distribution" (1964). How far `x` lies beyond `start` is the uniform that judges it.
    #[inline(always)]
    fn in_tail<S: Simd>(
        self,
        x: Vector<S, f64>,
        start: Vector<S, f64>,
        coin: Vector<S, f64>,
    ) -> (Vector<S, f64>, Vector<S, u64>) {
        let ln = coin.ln_of_normal();
        match self {
            Self::Normal => {
                let far = (start * start - ln * 2.0).sqrt();
                (far.replace(x.bits(), -far), ((x.abs() - start) * far).less(1.0))
            }
            Self::Exponential => (start - ln, (start - ln).less(MAX_EXPONENTIAL)),
        }
    }

    #[inline(always)]
    fn is_beyond<S: Simd>(self, x: Vector<S, f64>, edge: Vector<S, f64>) -> Vector<S, u64> {
        if self == Self::Normal { x.abs() } else { x }.greater(edge)
    }

    /// A word's top 51 bits as a share of a layer's width: within (-1, 1) or (0, 1), and never 0.
    #[inline(always)]
    fn place<S: Simd>(self, word: Vector<S, u64>) -> Vector<S, f64> {
        let (exponent, offset) = self.placing();
        ((word >> 12) | exponent).cast::<f64>() - offset
    }

    /// The bits that complete a place's float, and what to take from that.
    #[inline(always)]
    fn placing(self) -> (u64, f64) {
        if self == Self::Normal { (2_f64.to_bits() | 1, 3.0) } else { (1_f64.to_bits() | 1, 1.0) }
    }

    /// The widths of a word's layer and of the layer above.
    #[inline(always)]
    fn layer(self, word: u64) -> [f64; 2] {
        let edges = if self == Self::Normal { &NORMAL_EDGES } else { &EXPONENTIAL_EDGES };
        let layer = (word & LAYER_BITS) as usize / 2;
        [edges[layer], edges[layer + 1]]
    }

    /// The [`layer`](Self::layer) of each lane's word, from one load a lane.
    #[inline(always)]
    fn edges<S: Simd>(self, simd: S, word: impl Fn(usize) -> u64) -> [Vector<S, f64>; 2] {
        let (mut halves, half) = ([Vector::splat(simd, 0.0); 2], Vector::<S, f64>::LANES / 2);
        for lane in 0..2 * half {
            halves[lane / half].lanes_mut().as_chunks_mut().0[lane % half] = self.layer(word(lane));
        }
        halves[0].unzip(halves[1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `tail` is the area of the tail's hat, over the density where it starts.
    fn check(edges: &[f64], density: fn(f64) -> f64, tail: f64) {
        let area = (edges[1] + tail) * density(edges[1]);
        let lowest = edges[0] * density(edges[1]);
        let others = edges[1..].windows(2).map(|x| x[0] * (density(x[1]) - density(x[0])));
        for (layer, found) in core::iter::once(lowest).chain(others).enumerate() {
            assert!((found / area - 1.0).abs() < 1e-12, "layer {layer}");
        }
        assert_eq!(edges[LAYERS], 0.0);
    }

    #[test]
    fn layers_have_equal_areas() {
        check(&NORMAL_EDGES, |x| (-x * x / 2.0).exp(), 1.0 / NORMAL_EDGES[1]);
        check(&EXPONENTIAL_EDGES, |x| (-x).exp(), 1.0);
    }
}
