//! Normal and exponential variates in `f64`, after Marsaglia and Tsang, "The ziggurat method for
//! generating random variables" (2000).
//!
//! Layers of equal area are stacked to cover the density. A word picks a layer and, with other
//! bits, a place along it:
//!
//! ```text
//! loop:
//!     x = place(word) * width[layer(word)]
//!     if |x| <= width[layer(word) + 1]: return x       # under the layer above: 99.4% or more
//!     coin, word = retry bits
//!     if layer is 0: try a value from the tail
//!     else if the point (x, coin) is under the density: return x
//! ```
//!
//! A fill does the first two lines for all its words, and then the rest for those left exposed.

use super::{Affine, MAX_EXPONENTIAL, Words};
use crate::kernel::{Mode, Retries, Retry, Room, Slot, Tile, Undecided};
use crate::simd::{Mask, Simd, Vector, for_each_block, on_one_lane, ones, vectorize};

const LAYERS: usize = 1024;
/// The bits of a word that pick its layer. The lowest is left for the sign of a Laplace value.
const LAYER_BITS: u64 = 2 * (LAYERS as u64 - 1);
/// Rounds are counted in the top half of an attempt's number, since a caller may make attempts too.
const NEXT_ROUND: u32 = 1 << 16;
/// The width of each layer from the lowest up, and then 0.
static NORMAL_EDGES: [f64; LAYERS + 1] = include!("normal_edges.in");
static EXPONENTIAL_EDGES: [f64; LAYERS + 1] = include!("exponential_edges.in");

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ziggurat {
    Normal,
    Exponential,
}

impl Ziggurat {
    /// Fills `out` with variates.
    #[inline(always)]
    pub fn run<M: Mode>(self, tile: &Tile<M>, words: Words, affine: Affine<f64>, out: &mut [f64]) {
        if !M::ONE {
            return self.fill(&tile.many(), words, affine, out);
        }
        for (at, out) in (tile.mode.first()..).zip(out) {
            let word = words.at(tile.mode.lane(), tile, at);
            *out = affine.apply(self.variates(tile.retries(at), words.slot(), word)).first();
        }
    }

    #[inline(never)]
    fn fill(self, tile: &Tile, words: Words, affine: Affine<f64>, out: &mut [f64]) {
        let room = &mut Room::new();
        // Spelling out a case makes constants of it, and gives its code a name.
        macro_rules! first_round {
            ($name:ident: $law:ident, $words:ident, |$given:pat_param| $affine:expr) => {{
                fn $name<'a>(
                    tile: &Tile,
                    $given: Affine<f64>,
                    out: &mut [f64],
                    room: &'a mut Room,
                ) -> Undecided<'a> {
                    vectorize!(tile.cpu(), |simd| Ziggurat::$law.first_round(
                        simd.wide(),
                        tile,
                        Words::$words,
                        $affine,
                        out,
                        room
                    ))
                }
                $name(tile, affine, out, room)
            }};
        }
        let mut exposed = match (self, words) {
            (Self::Normal, Words::All) if affine.scale.is_some() => {
                first_round!(normal: Normal, All, |given| Affine {
                    shift: given.shift.or(Some(-0.0)),
                    ..given.scaled()
                })
            }
            (Self::Normal, Words::All) => first_round!(standard: Normal, All, |_| Affine::NONE),
            (Self::Normal, _) => first_round!(standard_even: Normal, Even, |_| Affine::NONE),
            _ if affine.of_radius => {
                first_round!(radius: Exponential, All, |given| Affine {
                    of_radius: true,
                    ..given.scaled()
                })
            }
            (_, Words::All) => first_round!(exponential: Exponential, All, |given| given.scaled()),
            (_, Words::Even) => first_round!(even: Exponential, Even, |given| given.scaled()),
            (_, Words::Odd) => first_round!(odd: Exponential, Odd, |given| given.scaled()),
        };
        if exposed.any() {
            self.settle(tile, words, affine, out, &mut exposed);
        }
    }

    /// Writes each word's place, and marks those that are not under the layer above.
    #[inline(always)]
    fn first_round<'a, S: Simd>(
        self,
        simd: S,
        tile: &Tile,
        words: Words,
        affine: Affine<f64>,
        out: &mut [f64],
        room: &'a mut Room,
    ) -> Undecided<'a> {
        let mut exposed = Undecided::new(room, out.len());
        let mut blocks = tile.blocks(words.stride() * Vector::<S, u64>::BYTES);
        for_each_block(
            out,
            simd.lanes::<f64>(),
            #[inline(always)]
            |at, out| {
                let block = blocks();
                // Loading the layers' bits from memory is faster than moving them out of a vector.
                let [width, above] = self.edges(
                    simd,
                    #[inline(always)]
                    |lane| simd.scalar_index(block.word::<u32>(2 * words.index(lane))).into(),
                );
                let x = self.place(words.at(simd, &block, 0)) * width;
                exposed.mark(at, self.is_beyond(x, above));
                affine.apply(x).store(out);
            },
        );
        exposed
    }

    /// Finishes the values that the first round marked.
    fn settle(
        self,
        tile: &Tile,
        words: Words,
        affine: Affine<f64>,
        out: &mut [f64],
        exposed: &mut Undecided,
    ) {
        let (bytes, slot) = (&tile.bytes[8 * words.index(0)..], words.slot());
        vectorize!(tile.cpu(), |simd| exposed.settle(
            simd.batch().lanes::<f64>(),
            0,
            #[inline(always)]
            |picked| {
                if picked.count == 1 {
                    let at = usize::from(picked.indices[0]);
                    let word = tile.word(words.index(at));
                    let x = self.exposed_variate(tile.retry.skip(at), 0, slot, word);
                    out[at] = affine.apply(Vector::splat(simd, x)).first();
                } else {
                    let word = picked.gather(simd.batch(), bytes, words.stride());
                    let x = self.rounds(tile.retry.picked(picked), slot, word);
                    picked.scatter(affine.apply(x).lanes(), out);
                }
                u64::MAX
            }
        ));
    }

    /// The standard variate for each word. The rare exposed ones are finished one by one.
    #[inline(always)]
    pub fn variates<S: Simd>(
        self,
        retries: Retries,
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
            let retry = retries.lane::<S, u64>(x.simd, lane);
            values[lane] = self.exposed_variate(retry, retries.attempt, slot, words[lane]);
        }
        Vector::load(x.simd, &values)
    }

    #[cold]
    fn exposed_variate(self, retry: Retry, attempt: u32, slot: Slot, word: u64) -> f64 {
        on_one_lane!(retry.origin.cpu, |lane| {
            let mut retries = retry.run(0);
            retries.attempt = attempt;
            self.rounds(retries, slot, Vector::splat(lane, word)).first()
        })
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

    /// Each round that does not accept gives the word for the next.
    #[inline(always)]
    fn rounds<S: Simd>(
        self,
        mut retries: Retries,
        slot: Slot,
        mut word: Vector<S, u64>,
    ) -> Vector<S, f64> {
        let (simd, mut value) = (word.simd, Vector::splat(word.simd, 0.0));
        let mut pending =
            Vector::<S, u64>::indices(simd).less(retries.count::<S, u64>(simd) as u64);
        loop {
            let (x, [width, above]) = self.candidate(word);
            (value, pending) = (value.replace(pending, x), pending & self.is_beyond(x, above));
            if !pending.any() {
                return value;
            }
            let [coin, next, ..] = retries.words::<S, u64>(simd, slot);
            let coin = Self::Exponential.place(coin);
            let mut accepted = self.in_wedge(x, [width, above], coin);
            let lowest = pending & (word & LAYER_BITS).equals(0);
            if lowest.any() {
                let (far, kept) = self.in_tail(x, above, coin);
                (value, accepted) = (value.replace(lowest, far), accepted.replace(lowest, kept));
            }
            (word, pending) = (next, pending & !accepted);
            retries.attempt += NEXT_ROUND;
        }
    }

    /// Whether the point that `coin` picks in the layer's height is under the density.
    #[inline(always)]
    fn in_wedge<S: Simd>(
        self,
        x: Vector<S, f64>,
        [width, above]: [Vector<S, f64>; 2],
        coin: Vector<S, f64>,
    ) -> Mask<S, u64> {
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
    ) -> (Vector<S, f64>, Mask<S, u64>) {
        let ln = coin.ln_unchecked();
        match self {
            Self::Normal => {
                let far = (start * start - ln * 2.0).sqrt();
                (far.replace(x.top_bit(), -far), ((x.abs() - start) * far).less(1.0))
            }
            Self::Exponential => (start - ln, (start - ln).less(MAX_EXPONENTIAL)),
        }
    }

    #[inline(always)]
    fn is_beyond<S: Simd>(self, x: Vector<S, f64>, edge: Vector<S, f64>) -> Mask<S, u64> {
        if self == Self::Normal { x.abs() } else { x }.greater(edge)
    }

    /// A word's top 51 bits as a share of a layer's width: within (-1, 1) or (0, 1), and never 0.
    #[inline(always)]
    fn place<S: Simd>(self, word: Vector<S, u64>) -> Vector<S, f64> {
        let (exponent, offset) = if self == Self::Normal { (2_f64, 3.0) } else { (1.0, 1.0) };
        ((word >> 12) | (exponent.to_bits() | 1)).cast::<f64>() - offset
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
        if S::IS_SCALAR {
            return self.layer(word(0)).map(
                #[inline(always)]
                |edge| Vector::splat(simd, edge),
            );
        }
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
