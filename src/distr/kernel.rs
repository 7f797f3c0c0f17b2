//! What a distribution is to the engine: a pure function from a tile of words to values.

use super::retry::Retry;
use super::undecided::MAX_TILE;
use crate::simd::{Cpu, Lane, Lines, Simd, Unsigned, Vector, for_each_block};
use bytemuck::{NoUninit, Pod, Zeroable};

/// The ways of making two `f32` values from shared words. The numbers are those in checkpoints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pair {
    Normal = 1,
    Gamma = 3,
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

    /// Large tiles, so that enough values are rejected in each to fill vectors. That gains more
    /// than outgrowing the first-level cache loses.
    pub const fn rejecting(self) -> Self {
        assert!(self.stride * MAX_TILE <= 1 << 16, "the keyed function takes no larger offsets");
        Self { tile: MAX_TILE, ..self }
    }

    /// In pairs, if the words are those of `f32`.
    pub const fn paired(self, pair: Pair) -> Self {
        Self { pair: if self.word == 4 { Some(pair) } else { None }, ..self }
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

    fn run(&self, tile: &Tile, out: &mut [Self::Value]);

    /// Whether the kernel is faster than memory, and so has [`stream`](Self::stream).
    const STREAMS: bool = false;

    /// Like `run`, but past the cache.
    fn stream(&self, _: &Tile, _: Lines<Self::Value>) {
        unreachable!("only a kernel that streams is asked to")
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
    #[inline(always)]
    pub fn cpu(&self) -> Cpu {
        self.retry.cpu
    }

    /// The words, one by one.
    #[inline(always)]
    pub fn words<W: Pod>(&self) -> impl Iterator<Item = W> + Clone {
        self.bytes.chunks_exact(size_of::<W>()).map(bytemuck::pod_read_unaligned)
    }

    /// Word `index`.
    #[inline(always)]
    pub fn word<W: Pod>(&self, index: usize) -> W {
        bytemuck::pod_read_unaligned(&self.bytes[index * size_of::<W>()..][..size_of::<W>()])
    }

    /// Calls `f` with the index, the words and the place in `out` of each vector of values, when
    /// each value has one word.
    #[inline(always)]
    pub fn map<S: Simd, W: Unsigned, O: Copy>(
        &self,
        simd: S,
        out: &mut [O],
        mut f: impl FnMut(usize, Vector<S, W>, &mut [O]),
    ) {
        let mut words = self.blocks::<S>(1);
        for_each_block(
            out,
            Vector::<S, W>::LANES,
            #[inline(always)]
            |at, out| {
                f(at, words().vector(simd, 0), out);
            },
        );
    }

    /// Gives in turn the words of each vector of values, when each value has `words` of them.
    #[inline(always)]
    pub fn blocks<S: Simd>(&self, words: usize) -> impl FnMut() -> Self {
        let mut blocks = self.bytes.chunks_exact(words * size_of::<S::Register>());
        #[inline(always)]
        move || Self { bytes: blocks.next().expect("a tile has slack"), ..*self }
    }

    /// A vector of the words from `index` on.
    #[inline(always)]
    pub fn vector<S: Simd, W: Unsigned>(&self, simd: S, index: usize) -> Vector<S, W> {
        Vector::from_bytes(simd, &self.bytes[index * size_of::<W>()..])
    }
}

#[cfg(test)]
impl<'a> Tile<'a> {
    /// Words of a test's choosing.
    pub fn of(bytes: &'a [u8]) -> Self {
        let retry =
            Retry { key: crate::key::Key([1, 2, 3, 4]), cpu: Cpu::best(), position: 0, stride: 16 };
        Self { bytes, retry, first: 0 }
    }
}
