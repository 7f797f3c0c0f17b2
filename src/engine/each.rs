//! Parameters for each value, for any distribution whose parameters are numbers.

use super::span::or_panic;
use super::{Engine, Sampler, memory};
use crate::error::{Error, same_length};
use crate::kernel::{Kernel, Layout, Parameters, Parametric, Params, Part, Reader, check_each};
use crate::threads::Threads;
use alloc::vec::Vec;

/// The distribution `D` with its own parameters for each value, from `D::each` or `D::mixed`.
///
/// `each` takes slices, and `mixed` any mix of slices and numbers. Value `i` is the one that `D`
/// with the parameters at index `i` would give in that place. The parameters are checked once,
/// however often they are filled.
///
/// ```
/// use lanerand::prelude::*;
///
/// let mut claims = [0_u32; 3];
/// Binomial::mixed(1000, &[0.0, 0.01, 0.9])?.fill(&mut Engine::new(1), &mut claims)?;
/// assert!(claims[0] == 0 && claims[2] > 800);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[expect(private_bounds, reason = "only this crate's distributions have an `each`")]
pub struct Each<'a, D: Parametric> {
    params: Params<'a, D>,
    /// That of the slices, if there is one.
    len: Option<usize>,
}

#[expect(private_bounds, reason = "only this crate's distributions have an `each`")]
impl<'a, D: Sampler + Parametric<Value = D::Output>> Each<'a, D> {
    pub(crate) fn new(names: &[&'static str], params: Params<'a, D>) -> Result<Self, Error> {
        let mut len = None;
        for (name, found) in names.iter().zip(D::Parameters::lens(params)) {
            if let Some(found) = found {
                same_length(name, found, *len.get_or_insert(found))?;
            }
        }
        check_each::<D>(params, len).map(|()| Self { params, len })
    }

    /// The length of the slices. With none it is 1, though a fill may then have any length.
    pub fn len(&self) -> usize {
        self.len.unwrap_or(1)
    }

    /// Whether the slices are empty.
    pub fn is_empty(&self) -> bool {
        self.len == Some(0)
    }

    /// Fills `out`, on this thread.
    ///
    /// # Errors
    ///
    /// If `out` is not as long as the slices, or the stream would end.
    pub fn fill(&self, rng: &mut Engine, out: &mut [D::Output]) -> Result<(), Error> {
        self.fill_on(rng, Threads::One, out)
    }

    /// Fills `out` on rayon's current pool, with the same values.
    ///
    /// # Errors
    ///
    /// As for [`fill`](Self::fill).
    pub fn par_fill(&self, rng: &mut Engine, out: &mut [D::Output]) -> Result<(), Error> {
        self.fill_on(rng, Threads::Pool, out)
    }

    pub(crate) fn fill_on(
        &self,
        rng: &mut Engine,
        threads: Threads,
        out: &mut [D::Output],
    ) -> Result<(), Error> {
        same_length("out", out.len(), self.len.unwrap_or(out.len()))?;
        rng.try_fill_with(self, threads, out)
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

    /// Moves the engine as if `count` values had been filled, whatever their parameters.
    ///
    /// # Panics
    ///
    /// If that would pass the end of the stream.
    #[track_caller]
    pub fn skip(&self, rng: &mut Engine, count: u128) {
        or_panic(self.try_skip(rng, count));
    }

    /// Like [`skip`](Self::skip), for a count that comes from outside the program.
    ///
    /// # Errors
    ///
    /// If that would pass the end of the stream.
    pub fn try_skip(&self, rng: &mut Engine, count: u128) -> Result<(), Error> {
        rng.skip(<Self as Kernel>::LAYOUT, count)
    }
}

impl<D: Parametric> Kernel for Each<'_, D> {
    type Value = D::Value;
    const LAYOUT: Layout = D::LAYOUT;

    fn fill_from(&self, reader: &mut Reader, part: Part, out: &mut [D::Value]) {
        let params = match part.first {
            // The first half of this pair belongs to an earlier call, and is dropped.
            usize::MAX => D::Parameters::get(self.params, 0).same(),
            first => D::Parameters::window(self.params, first, out.len()),
        };
        D::fill_with(params, reader, out);
    }
}

/// Makes a [`Sampler`] of a [`Parametric`] struct whose fields are its parameters, in order.
///
/// It gets a getter for each, `each`, `mixed`, and a private `checked` for its constructor to end with.
macro_rules! parametric {
    ($name:ident <$t:ident: $bound:ident> { $($field:ident: $type:ty),* }) => {
        impl<$t: $bound> $name<$t> {
            $(
                #[doc = concat!("The parameter `", stringify!($field), "`.")]
                #[inline]
                pub fn $field(&self) -> $type {
                    self.$field
                }
            )*

            /// Like [`new`](Self::new), with parameters for each value.
            ///
            /// # Errors
            ///
            /// The slices must be equally long, and the parameters at each index valid for `new`.
            pub fn each<'a>(
                $($field: &'a [$type]),*
            ) -> Result<$crate::engine::Each<'a, Self>, $crate::Error> {
                Self::mixed($($field),*)
            }

            /// Like [`each`](Self::each), but any argument may be one number for all values.
            ///
            /// # Errors
            ///
            /// As for `each`.
            pub fn mixed<'a>(
                $($field: impl $crate::kernel::IntoParam<'a, $type>),*
            ) -> Result<$crate::engine::Each<'a, Self>, $crate::Error> {
                $crate::engine::Each::new(&[$(stringify!($field)),*], ($($field.into_param(),)*))
            }

            #[inline(always)]
            fn checked(self) -> Result<Self, $crate::Error> {
                $crate::kernel::check::<Self>(($(self.$field,)*)).map(|()| self)
            }
        }

        impl<$t: $bound> $crate::kernel::Kernel for $name<$t> {
            type Value = $t;
            const LAYOUT: $crate::kernel::Layout = <Self as $crate::kernel::Parametric>::LAYOUT;

            #[inline]
            fn fill_from(
                &self,
                reader: &mut $crate::kernel::Reader,
                _: $crate::kernel::Part,
                out: &mut [$t],
            ) {
                let params = ($($crate::kernel::Param::Same(self.$field),)*);
                <Self as $crate::kernel::Parametric>::fill_with(params, reader, out);
            }
        }

        impl<$t: $bound> $crate::kernel::Draw for $name<$t> {
            #[inline(always)]
            fn one<S: $crate::simd::Simd>(
                &self,
                tile: &$crate::kernel::Tile<$crate::kernel::One<S>>,
            ) -> $t {
                let params = ($($crate::kernel::Param::Same(self.$field),)*);
                let mut out = [bytemuck::Zeroable::zeroed()];
                <Self as $crate::kernel::Parametric>::run(params, tile, &mut out);
                out[0]
            }
        }

        impl<$t: $bound> $crate::Sampler for $name<$t> {
            type Output = $t;

            #[inline]
            fn draw(&self, rng: &mut $crate::Engine) -> $t {
                if <Self as $crate::kernel::Parametric>::INLINE {
                    return rng.draw_inline(self);
                }
                rng.draw_in_run(self, [$($crate::simd::Lane::widened_bits(self.$field)),*])
            }
        }
    };
}
pub(crate) use parametric;
