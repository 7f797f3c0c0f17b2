//! The words for some values, and passes over those values.

use super::{MAX_TILE, Retries, Retry};
use crate::simd::{Cpu, Portable, Scalar, Scratch, Simd, Unsigned, Vector};
use crate::simd::{for_each_block, vectorize};
use bytemuck::Pod;

/// How a tile's passes run. Code that is generic over it must be `#[inline(always)]`.
pub(crate) trait Mode: Copy {
    /// Whether they are inlined, on [`lane`](Self::lane). If not, each is a call to vector code.
    const ONE: bool;
    type Lane: Simd;

    fn lane(self) -> Self::Lane;
    /// The index of the first value to make: 1 for a draw that is the second of its pair.
    fn first(self) -> usize;
}

/// The mode of a fill.
#[derive(Clone, Copy)]
pub struct Many;

/// The mode of a draw.
#[derive(Clone, Copy)]
pub(crate) struct One<S> {
    pub lane: Scalar<S>,
    pub is_second: bool,
}

impl Mode for Many {
    const ONE: bool = false;
    type Lane = Scalar<Portable>;

    #[inline(always)]
    fn lane(self) -> Self::Lane {
        Scalar(Portable)
    }

    #[inline(always)]
    fn first(self) -> usize {
        0
    }
}

impl<S: Simd> Mode for One<S> {
    const ONE: bool = true;
    type Lane = Scalar<S>;

    #[inline(always)]
    fn lane(self) -> Self::Lane {
        self.lane
    }

    #[inline(always)]
    fn first(self) -> usize {
        self.is_second.into()
    }
}

/// The words for some values. Pairs are whole.
#[derive(Clone, Copy)]
pub struct Tile<'a, M = Many> {
    pub mode: M,
    /// The words. In a fill, enough slack follows to complete the last vector.
    pub bytes: &'a [u8],
    pub retry: Retry<'a>,
}

impl<'a, M: Mode> Tile<'a, M> {
    #[inline(always)]
    pub fn cpu(&self) -> Cpu {
        self.retry.origin.cpu
    }

    /// The tile of a fill, for code that is not generic. `M` must be [`Many`].
    #[inline(always)]
    pub fn many(&self) -> Tile<'a> {
        debug_assert!(!M::ONE);
        Tile { mode: Many, bytes: self.bytes, retry: self.retry }
    }

    /// The retry bits of the values from `at` on.
    #[inline(always)]
    pub fn retries(&self, at: usize) -> Retries<'a> {
        self.retry.run(at)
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

    /// A vector of the words from `index` on.
    #[inline(always)]
    pub fn vector<S: Simd, W: Unsigned>(&self, simd: S, index: usize) -> Vector<S, W> {
        Vector::from_bytes(simd, &self.bytes[index * size_of::<W>()..])
    }

    /// The first and the second words of the values from `at` on, when each value has two.
    #[inline(always)]
    pub fn even_and_odd<S: Simd, W: Unsigned>(&self, simd: S, at: usize) -> [Vector<S, W>; 2] {
        self.vector(simd, 2 * at).unzip(self.vector(simd, 2 * at + simd.lanes::<W>()))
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
        let mut words = self.blocks(Vector::<S, W>::BYTES);
        for_each_block(
            out,
            simd.lanes::<W>(),
            #[inline(always)]
            |at, out| f(at, words().vector(simd, 0), out),
        );
    }

    /// Gives each `len` bytes in turn, as a tile, with fewer checks than indexing would need.
    #[inline(always)]
    pub fn blocks(&self, len: usize) -> impl FnMut() -> Self {
        let mut blocks = self.bytes.chunks_exact(len);
        #[inline(always)]
        move || Self { bytes: blocks.next().expect("a tile has slack"), ..*self }
    }
}

/// `on_lanes!(M, tile, |simd| ...)` evaluates an expression with the CPU's wide vectors, or, in a
/// draw, on the spot with one lane.
macro_rules! on_lanes {
    ($mode:ident, $tile:ident, |$simd:ident| $body:expr) => {
        if $mode::ONE {
            let $simd = $tile.mode.lane();
            $body
        } else {
            $crate::simd::vectorize!($tile.cpu(), |simd| {
                // A copy is known not to change when values are stored.
                #[allow(unused_variables)]
                let ($tile, $simd) = (&{ *$tile }, $crate::simd::Simd::wide(simd));
                $body
            })
        }
    };
}
pub(crate) use on_lanes;

/// `pass!(M, tile, out, [a, b], |at, value| ...)` replaces each vector of `out` by an expression.
///
/// In that, `at` is the vector's index in the tile, and the [`Param`](super::Param)s `a` and `b`
/// are vectors too.
macro_rules! pass {
    ($mode:ident, $tile:ident, $out:expr, [$($param:ident),*], |$at:pat_param, $value:pat_param| $body:expr) => {{
        let out = &mut *$out;
        $crate::kernel::on_lanes!($mode, $tile, |simd| {
            $(let $param = $crate::kernel::Column::new(simd, $param);)*
            $crate::simd::update(simd, out, #[inline(always)] |at, $value| {
                $(let $param = $param.at(at);)*
                let $at = at + $tile.mode.first();
                $body
            })
        })
    }};
}
pub(crate) use pass;

/// Fills `out` with the low parts of the `W`s that `f` makes.
#[inline(always)]
pub fn narrowed<W: Pod, T: Pod>(
    cpu: Cpu,
    out: &mut [T],
    narrow: impl Fn(W) -> T,
    f: impl FnOnce(&mut [W]),
) {
    #[inline(never)]
    fn through_scratch<W: Pod, T>(
        cpu: Cpu,
        out: &mut [T],
        narrow: impl Fn(W) -> T,
        f: impl FnOnce(&mut [W]),
    ) {
        let mut room = Scratch::<W, MAX_TILE>::new();
        let wide = room.take(out.len());
        f(wide);
        vectorize!(cpu, |_simd| {
            for (out, &wide) in out.iter_mut().zip(wide.iter()) {
                *out = narrow(wide);
            }
        });
    }
    if const { size_of::<T>() == size_of::<W>() } {
        f(bytemuck::cast_slice_mut(out));
    } else {
        through_scratch(cpu, out, narrow, f);
    }
}
