//! What a distribution is to the engine: a pure function from a tile of words to values.

use super::retry::{Picked, Retry};
use crate::simd::{Lane, MAX_LANES, Simd, Unsigned, Vector, vectorize};
use bytemuck::{NoUninit, Pod, Zeroable};

/// The most values in a tile.
pub const MAX_TILE: usize = 2048;

/// The ways of making two values from shared words. The numbers are those in checkpoints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pair {
    Normal32 = 1,
    Normal64 = 2,
    Gamma32 = 3,
    Gamma64 = 4,
}

/// How a distribution reads the stream, whatever its parameters.
#[derive(Clone, Copy)]
pub struct Layout {
    /// The size of a word in bytes. A fill starts at a multiple of it.
    pub word: usize,
    /// The bytes for each value: half of the pair's, if values come in pairs.
    pub stride: usize,
    pub pair: Option<Pair>,
    /// How many values to make at a time. This and `cost` affect only speed.
    pub tile: usize,
    /// Roughly how long a value takes, in units of the time to generate one byte.
    pub cost: usize,
}

impl Layout {
    /// `words` words of type `W` for each value, in tiles that stay in the first-level cache.
    pub const fn of<W>(words: usize) -> Self {
        let stride = words * size_of::<W>();
        Self { word: size_of::<W>(), stride, pair: None, tile: 4096 / stride, cost: stride }
    }

    /// For a kernel that takes `factor` times as long as generating its words.
    pub const fn slower(self, factor: usize) -> Self {
        Self { cost: self.cost * factor, ..self }
    }

    /// Larger tiles, so that enough values are rejected in each to fill vectors.
    pub const fn rejecting(self) -> Self {
        let tile = if 4 * self.tile < MAX_TILE { 4 * self.tile } else { MAX_TILE };
        Self { tile, ..self }
    }

    pub const fn paired(self, pair: Pair) -> Self {
        Self { pair: Some(pair), ..self }
    }

    /// The bytes that `count` values read.
    #[inline]
    pub const fn bytes(self, count: usize) -> usize {
        self.stride * if self.pair.is_some() { count.next_multiple_of(2) } else { count }
    }
}

/// The words for some values. Pairs are whole.
#[derive(Clone, Copy)]
pub struct Tile<'a> {
    /// The words, and then enough slack to complete the last block.
    pub bytes: &'a [u8],
    pub retry: Retry,
    /// The index of the first value within the fill. It wraps to -1 if the fill starts mid-pair.
    pub first: usize,
}

/// A distribution's algorithm.
pub trait Kernel: Sync {
    type Value: NoUninit + Zeroable + Send + Sync;
    const LAYOUT: Layout;

    fn run<S: Simd>(&self, simd: S, tile: &Tile, out: &mut [Self::Value]);

    /// Runs on the tile's backend.
    fn transform(&self, tile: &Tile, out: &mut [Self::Value]) {
        vectorize!(tile.retry.cpu, |simd| self.run(simd.wide(), tile, out));
    }
}

/// A distribution cheap enough to make single values without vectors.
pub trait Direct: Kernel {
    type Word: Pod;

    fn value(&self, word: Self::Word, retry: impl FnOnce() -> Retry) -> Self::Value;
}

/// A distribution whose single values are made ahead of time, in vectors.
pub trait Buffered: Kernel<Value: Lane> {
    /// What is made ahead. If that has no parameters, the buffer survives a change in ours.
    type Source: Kernel<Value = Self::Value>;

    fn source(&self) -> Self::Source;
    /// Tells apart the values of `source`.
    fn identity(&self) -> [u64; 2];
    #[inline]
    fn finish(&self, value: Self::Value) -> Self::Value {
        value
    }
}

/// Implements [`Buffered`] for a distribution that is its own source.
macro_rules! buffered {
    ($name:ident<$t:ident: $bound:ident>, |$this:ident| $identity:expr) => {
        impl<$t: $bound> $crate::distr::kernel::Buffered for $name<$t> {
            type Source = Self;

            fn source(&self) -> Self {
                *self
            }

            #[inline]
            fn identity(&self) -> [u64; 2] {
                let $this = self;
                $identity
            }
        }
    };
}
pub(super) use buffered;

/// The bits of two parameters, as an identity.
#[inline]
pub fn bits_of<T: Lane>(a: T, b: T) -> [u64; 2] {
    [bytemuck::cast::<T, T::Bits>(a).into(), bytemuck::cast::<T, T::Bits>(b).into()]
}

impl Tile<'_> {
    /// Word `index` of the tile.
    #[inline(always)]
    pub fn word<W: Pod>(&self, index: usize) -> W {
        bytemuck::pod_read_unaligned(&self.bytes[index * size_of::<W>()..][..size_of::<W>()])
    }

    /// For each lane, the word `offset` after the first of its value, when each has `words`.
    #[inline(always)]
    pub fn gather<S: Simd, W: Unsigned>(
        &self,
        simd: S,
        site: Site,
        words: usize,
        offset: usize,
    ) -> Vector<S, W> {
        Vector::from_fn(
            simd,
            #[inline(always)]
            |lane| self.word(words * site.index(lane) + offset),
        )
    }

    /// Calls `f` with the index of a block's first value, its `WORDS` vectors of words, and room
    /// for `VALUES` vectors of values. What the last block makes beyond `out` is dropped.
    #[inline(always)]
    pub fn blocks<
        S: Simd,
        W: Unsigned,
        O: Copy + Zeroable,
        const WORDS: usize,
        const VALUES: usize,
    >(
        &self,
        simd: S,
        out: &mut [O],
        mut f: impl FnMut(usize, [Vector<S, W>; WORDS], &mut [O]),
    ) {
        let (size, values) = (size_of::<S::Register>(), VALUES * Vector::<S, W>::LANES);
        let mut spare = [[O::zeroed(); MAX_LANES]; VALUES];
        let spare = &mut spare.as_flattened_mut()[..values];
        let bytes = &self.bytes[..out.len().div_ceil(values) * WORDS * size];
        let mut blocks = out.chunks_exact_mut(values);
        for (block, bytes) in bytes.chunks_exact(WORDS * size).enumerate() {
            let mut words = [Vector::from_bytes(simd, bytes); WORDS];
            for (i, word) in words.iter_mut().enumerate() {
                *word = Vector::from_bytes(simd, &bytes[i * size..]);
            }
            f(block * values, words, blocks.next().unwrap_or(&mut *spare));
        }
        let rest = blocks.into_remainder();
        if !rest.is_empty() {
            rest.copy_from_slice(&spare[..rest.len()]);
        }
    }

    /// Makes each vector of values from one vector of words.
    #[inline(always)]
    pub fn map<S: Simd, T: Lane>(
        &self,
        simd: S,
        out: &mut [T],
        f: impl Fn(Site, Vector<S, T::Bits>) -> Vector<S, T>,
    ) {
        self.blocks::<S, T::Bits, T, 1, 1>(
            simd,
            out,
            #[inline(always)]
            |at, [word], out| {
                f(Site::Run(at), word).store(out);
            },
        );
    }
}

/// Which of a tile's values the lanes of a vector are working on.
#[derive(Clone, Copy)]
pub enum Site<'a> {
    /// Consecutive values, from this index.
    Run(usize),
    /// Consecutive pairs, from the value of this index.
    Pairs(usize),
    Picked(Picked<'a>),
    /// The pairs that the picked values belong to.
    PickedPairs(Picked<'a>),
}

impl Site<'_> {
    #[inline(always)]
    pub fn index(self, lane: usize) -> usize {
        match self {
            Self::Run(at) => at + lane,
            Self::Pairs(at) => at + 2 * lane,
            Self::Picked(picked) => picked.indices[lane] as usize,
            Self::PickedPairs(picked) => picked.indices[lane] as usize & !1,
        }
    }

    #[inline(always)]
    pub fn attempt(self) -> u32 {
        match self {
            Self::Run(_) | Self::Pairs(_) => 0,
            Self::Picked(picked) | Self::PickedPairs(picked) => picked.attempt,
        }
    }
}

/// A parameter of a kernel. Inlining resolves the variant, and moves whatever is computed from a
/// constant one out of the loop, so one kernel serves both a distribution and its `each`.
#[derive(Clone, Copy)]
pub enum Param<'a, T> {
    Same(T),
    /// For the values of even and of odd index.
    Alternating([T; 2]),
    /// One for each value of the fill.
    Each(&'a [T]),
}

impl<T: Copy> Param<'_, T> {
    /// The parameter of value `index` of the tile. Values beyond the fill borrow a valid one.
    #[inline(always)]
    pub fn one(self, tile: &Tile, index: usize) -> T {
        match self {
            Self::Same(value) => value,
            Self::Alternating(values) => values[index % 2],
            Self::Each(values) => values[tile.first.wrapping_add(index).min(values.len() - 1)],
        }
    }
}

impl<T: Lane> Param<'_, T> {
    #[inline(always)]
    pub fn at<S: Simd>(self, simd: S, tile: &Tile, site: Site) -> Vector<S, T> {
        match (self, site) {
            (Self::Same(value), _) => return Vector::splat(simd, value),
            (Self::Alternating([even, odd]), Site::Run(_)) => {
                return Vector::splat(simd, even).zip(Vector::splat(simd, odd))[0];
            }
            (Self::Each(values), Site::Run(at)) => {
                let rest = values.get(tile.first.wrapping_add(at)..).unwrap_or_default();
                if rest.len() >= Vector::<S, T>::LANES {
                    return Vector::load(simd, rest);
                }
            }
            _ => {}
        }
        Vector::from_fn(
            simd,
            #[inline(always)]
            |lane| self.one(tile, site.index(lane)),
        )
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
