//! A parameter that is the same for all values, or has an element for each.

use super::Picked;
use crate::simd::{Lane, Scratch, Simd, Unsigned, Vector};

/// An argument of a distribution's `mixed`, which also takes a number or a slice as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Param<'a, T> {
    /// For every value.
    Same(T),
    /// One for each value.
    Each(&'a [T]),
}

/// A number, a reference to a slice, an array or a vector of them, or a [`Param`].
pub trait IntoParam<'a, T> {
    /// Makes the conversion.
    fn into_param(self) -> Param<'a, T>;
}

impl<'a, T> IntoParam<'a, T> for Param<'a, T> {
    fn into_param(self) -> Self {
        self
    }
}

impl<'a, T, S: AsRef<[T]> + ?Sized> IntoParam<'a, T> for &'a S {
    fn into_param(self) -> Param<'a, T> {
        Param::Each(self.as_ref())
    }
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl<'a> IntoParam<'a, $type> for $type {
            fn into_param(self) -> Param<'a, $type> {
                Param::Same(self)
            }
        }
    )*};
}
numbers!(f32, f64, u8, i8, u16, i16, u32, i32, u64, i64, u128, i128);

impl<'a, T: Copy> Param<'a, T> {
    /// The number of elements, if there is one for each value.
    #[inline(always)]
    pub(crate) fn len(self) -> Option<usize> {
        if let Self::Each(values) = self { Some(values.len()) } else { None }
    }

    #[inline(always)]
    pub(crate) fn get(self, index: usize) -> T {
        match self {
            Self::Same(value) => value,
            Self::Each(values) => values[index],
        }
    }

    /// The parameter of `len` values from `first` on.
    #[inline(always)]
    pub(crate) fn window(self, first: usize, len: usize) -> Self {
        if let Self::Each(values) = self { Self::Each(&values[first..][..len]) } else { self }
    }

    /// The same counts in 64 bits.
    #[inline(always)]
    pub(crate) fn widen<const MOST: usize>(self, room: &'a mut Scratch<u64, MOST>) -> Param<'a, u64>
    where
        T: Unsigned,
    {
        match self {
            Self::Same(count) => Param::Same(count.into()),
            Self::Each(counts) if T::BITS == 64 => Param::Each(bytemuck::cast_slice(counts)),
            Self::Each(counts) => {
                let wide = room.take(counts.len());
                wide.iter_mut().zip(counts).for_each(|(wide, &count)| *wide = count.into());
                Param::Each(wide)
            }
        }
    }

    /// The parameters of the picked values.
    #[inline(always)]
    pub(crate) fn pick<S: Simd>(self, simd: S, picked: Picked) -> Vector<S, T>
    where
        T: Lane,
    {
        match self {
            Self::Same(value) => Vector::splat(simd, value),
            Self::Each(values) => picked.gather(simd, bytemuck::must_cast_slice(values), 1),
        }
    }
}

/// A [`Param`], ready to be read in vectors.
///
/// Both kinds are read by one load, so one loop serves them. Where inlining reveals a constant,
/// whatever is computed from it moves out of the loop.
#[derive(Clone, Copy)]
pub(crate) struct Column<'a, S: Simd, T> {
    /// The elements that make whole vectors.
    whole: &'a [T],
    /// What follows those: the rest, padded with valid elements, or the constant.
    last: Vector<S, T>,
}

impl<'a, S: Simd, T: Lane> Column<'a, S, T> {
    #[inline(always)]
    pub fn new(simd: S, param: Param<'a, T>) -> Self {
        match param {
            Param::Same(value) => Self::repeating(Vector::splat(simd, value)),
            Param::Each(values) => {
                let (whole, rest) =
                    values.split_at(values.len() - values.len() % simd.lanes::<T>());
                let mut last = Vector::splat(simd, values[0]);
                last.lanes_mut()[..rest.len()].copy_from_slice(rest);
                Self { whole, last }
            }
        }
    }

    /// The same vector at every index.
    #[inline(always)]
    pub fn repeating(last: Vector<S, T>) -> Self {
        Self { whole: &[], last }
    }

    /// The vector from `at` on, which is a multiple of its lanes.
    #[inline(always)]
    pub fn at(&self, at: usize) -> Vector<S, T> {
        let lanes = if at < self.whole.len() { &self.whole[at..] } else { self.last.lanes() };
        Vector::load(self.last.simd, lanes)
    }
}

/// `derived!(M, tile, room, [a, b], expression)` is the [`Param`] that an expression in vectors
/// makes of the `Param`s `a` and `b`. It is evaluated once if they are constant, and else into the
/// [`Scratch`](crate::simd::Scratch) `room`.
macro_rules! derived {
    ($mode:ident, $tile:ident, $room:ident, [$($param:ident),*], $body:expr) => {{
        use $crate::kernel::Param;
        use $crate::simd::Vector;
        if $mode::ONE {
            $(let $param = Vector::splat($tile.mode.lane(), $param.get(0));)*
            Param::Same($body.first())
        } else if let Some(len) = None$(.or($param.len()))* {
            let values = $room.take(len);
            $crate::kernel::pass!($mode, $tile, values, [$($param),*], |_, _| $body);
            Param::Each(&*values)
        } else {
            $(let $param = $param.get(0);)*
            Param::Same($crate::simd::on_one_lane!($tile.cpu(), |lane| {
                $(let $param = Vector::splat(lane, $param);)*
                $body.first()
            }))
        }
    }};
}
pub(crate) use derived;
