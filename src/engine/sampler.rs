//! The public face of every distribution.

use super::fill::{Compiled, or_panic, produce};
use super::tape::Tape;
use super::{Engine, Values, memory};
use crate::distr::*;
use crate::error::{Error, same_length};
use crate::math::Float;
use alloc::vec::Vec;
use core::any::Any;

/// A distribution that can take values from an [`Engine`].
///
/// Every method walks the same sequence: a fill of ten, two fills of five, a parallel fill and ten
/// draws all give the same values, and leave the engine in the same place.
///
/// This trait is sealed.
///
/// # Panics
///
/// Each method but [`try_skip`](Self::try_skip) panics, and leaves the engine as it was, if it
/// would pass the end of the stream at 2^70 words. Only skipping can get an engine that far.
pub trait Sampler: Compiled<Value = <Self as Sampler>::Output> + Sized {
    /// The type of the values.
    type Output: Copy + Send + Sync + bytemuck::NoUninit + bytemuck::Zeroable;

    /// Fills `out`, on this thread.
    #[inline]
    #[track_caller]
    fn fill(&self, rng: &mut Engine, out: &mut [Self::Output]) {
        rng.fill_with(self, out);
    }

    /// Fills `out` on rayon's current pool, if it is long enough for threads to pay.
    #[track_caller]
    fn par_fill(&self, rng: &mut Engine, out: &mut [Self::Output]) {
        rng.par_fill_with(self, out);
    }

    /// A new vector of `len` values, filled as by [`par_fill`](Self::par_fill).
    ///
    /// # Panics
    ///
    /// If there is no memory for the vector. The engine is then as it was.
    #[track_caller]
    fn par_vec(&self, rng: &mut Engine, len: usize) -> Vec<Self::Output> {
        let mut values = memory::zeroed_vec(len);
        self.par_fill(rng, &mut values);
        values
    }

    /// One value.
    ///
    /// A run of draws from one distribution is computed ahead, in vectors. Drawing from two in
    /// turn is much slower, so give each its own [`stream`](Engine::stream).
    #[track_caller]
    fn draw(&self, rng: &mut Engine) -> Self::Output;

    /// The values of successive draws, for code that cannot tell how many it will need.
    ///
    /// The engine moves only past those that are taken.
    fn iter<'a>(&'a self, rng: &'a mut Engine) -> Values<'a, Self> {
        Values { sampler: self, rng }
    }

    /// Moves the engine as if `count` values had been filled, in at most logarithmic time.
    #[track_caller]
    fn skip(&self, rng: &mut Engine, count: u128) {
        or_panic(self.try_skip(rng, count));
    }

    /// Like [`skip`](Self::skip), for a count that comes from outside the program.
    ///
    /// # Errors
    ///
    /// If that would pass the end of the stream.
    fn try_skip(&self, rng: &mut Engine, count: u128) -> Result<(), Error> {
        rng.skip(Self::LAYOUT, count)
    }
}

impl<D: Elementwise + Sampler> Each<'_, D>
where
    Self: Compiled<Value = D::Output>,
{
    /// Fills `out`, on this thread.
    ///
    /// # Errors
    ///
    /// If `out` is not as long as the parameters, or the stream would end.
    pub fn fill(&self, rng: &mut Engine, out: &mut [D::Output]) -> Result<(), Error> {
        self.check(rng, out.len()).map(|()| rng.fill_with(self, out))
    }

    /// Fills `out` on rayon's current pool, with the same values.
    ///
    /// # Errors
    ///
    /// As for [`fill`](Self::fill).
    pub fn par_fill(&self, rng: &mut Engine, out: &mut [D::Output]) -> Result<(), Error> {
        self.check(rng, out.len()).map(|()| rng.par_fill_with(self, out))
    }

    /// A new vector, filled as by [`par_fill`](Self::par_fill).
    ///
    /// # Errors
    ///
    /// If the stream would end.
    ///
    /// # Panics
    ///
    /// If there is no memory for the vector.
    #[track_caller]
    pub fn par_vec(&self, rng: &mut Engine) -> Result<Vec<D::Output>, Error> {
        let mut values = memory::zeroed_vec(self.len());
        self.par_fill(rng, &mut values).map(|()| values)
    }

    fn check(&self, rng: &Engine, len: usize) -> Result<(), Error> {
        same_length("out", len, self.len())?;
        if len == 0 { Ok(()) } else { rng.span(D::LAYOUT, len as u128).map(drop) }
    }
}

/// One line for each distribution: how it draws, its types, and whether it has an `each`.
macro_rules! samplers {
    ($($draw:ident $name:ident<T: $bound:ident> $types:tt $($each:ident)?;)*) => {
        $(samplers!(@ $draw $name $bound $types $($each)?);)*
    };
    (@ $draw:ident $name:ident $bound:ident [$($type:ty),*]) => {
        impl<T: $bound> Sampler for $name<T> {
            type Output = T;

            #[inline]
            fn draw(&self, rng: &mut Engine) -> T {
                rng.$draw(self)
            }
        }

        // Generic, so that types are inferred, but it only picks a function that is not.
        impl<T: $bound> Compiled for $name<T> {
            #[inline]
            fn produce(&self, tape: &mut Tape, first: usize, out: &mut [T]) {
                $(if let Some(kernel) = (self as &dyn Any).downcast_ref() {
                    #[inline(never)]
                    fn compiled(kernel: &$name<$type>, tape: &mut Tape, first: usize, out: &mut [$type]) {
                        produce(kernel, tape, first, out);
                    }
                    return compiled(kernel, tape, first, bytemuck::cast_slice_mut(out));
                })*
                unreachable!("every type is listed");
            }
        }
    };
    (@ $draw:ident $name:ident $bound:ident [$($type:ty),*] each) => {
        samplers!(@ $draw $name $bound [$($type),*]);
        $(compiled!(Each<'_, $name<$type>>);)*
    };
}

macro_rules! compiled {
    ($type:ty) => {
        impl Compiled for $type {
            fn produce(&self, tape: &mut Tape, first: usize, out: &mut [Self::Value]) {
                produce(self, tape, first, out);
            }
        }
    };
}

samplers! {
    draw_direct Uniform<T: Float> [f32, f64];
    draw_direct UniformInt<T: Integer> [u8, i8, u16, i16, u32, i32, u64, i64, u128, i128];
    draw_direct Choice<T: Count> [u32, u64];
    draw_by_type Normal<T: Float> [f32, f64] each;
    draw_buffered LogNormal<T: Float> [f32, f64];
    draw_by_type Exponential<T: Float> [f32, f64] each;
    draw_buffered Gamma<T: Float> [f32, f64] each;
    draw_buffered Beta<T: Float> [f32, f64];
    draw_buffered ChiSquared<T: Float> [f32, f64];
    draw_buffered StudentT<T: Float> [f32, f64];
    draw_buffered Weibull<T: Float> [f32, f64];
    draw_buffered Laplace<T: Float> [f32, f64];
    draw_buffered Cauchy<T: Float> [f32, f64];
    draw_buffered Poisson<T: Count> [u32, u64] each;
    draw_buffered Binomial<T: Count> [u32, u64] each;
    draw_buffered Geometric<T: Count> [u32, u64];
}

compiled!(Bernoulli);
compiled!(Each<'_, Bernoulli>);

impl Sampler for Bernoulli {
    type Output = bool;

    #[inline]
    fn draw(&self, rng: &mut Engine) -> bool {
        rng.draw_direct(self)
    }
}

impl<T: Integer> Compiled for Bits<T> {
    /// Bits need no kernel, so the generator writes them in place.
    #[inline]
    fn produce(&self, tape: &mut Tape, _: usize, out: &mut [T]) {
        tape.read(bytemuck::must_cast_slice_mut(out));
    }
}

impl<T: Integer> Sampler for Bits<T> {
    type Output = T;

    #[inline]
    fn draw(&self, rng: &mut Engine) -> T {
        rng.draw_direct(self)
    }
}
