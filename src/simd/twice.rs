//! Two registers of any backend, used as one.
//!
//! A logarithm is a long chain of dependent operations. Interleaving the chains of several
//! registers keeps the CPU busy while each waits.

use super::{Factor, Lane, Real, Simd, Steps, Unsigned};

/// The backend `S`, twice as wide.
#[derive(Clone, Copy)]
pub struct Twice<S>(pub S);

/// Defines operations that apply to each half on its own.
macro_rules! by_halves {
    ($($name:ident $(<$t:ident: $bound:ident>)? ($($register:ident),* $(; $count:ident)?);)*) => {$(
        #[cfg_attr(optimised, inline(always))]
        fn $name $(<$t: $bound>)? (
            self, $($register: Self::Register,)* $($count: u32)?
        ) -> Self::Register {
            [
                self.0.$name $(::<$t>)? ($($register[0],)* $($count)?),
                self.0.$name $(::<$t>)? ($($register[1],)* $($count)?),
            ]
        }
    )*};
}

impl<S: Simd> Simd for Twice<S> {
    type Register = [S::Register; 2];
    type Wide = S::Wide;
    type Columns = S::Columns;
    type Batch = S::Batch;
    const HAS_FMA: bool = S::HAS_FMA;

    #[cfg_attr(optimised, inline(always))]
    fn wide(self) -> S::Wide {
        self.0.wide()
    }

    #[cfg_attr(optimised, inline(always))]
    fn columns(self) -> Self::Columns {
        self.0.columns()
    }

    #[cfg_attr(optimised, inline(always))]
    fn batch(self) -> Self::Batch {
        self.0.batch()
    }

    #[cfg_attr(optimised, inline(always))]
    fn out_of_line(self, f: impl FnOnce()) {
        self.0.out_of_line(f);
    }

    #[cfg_attr(optimised, inline(always))]
    fn splat<T: Lane>(self, value: T) -> Self::Register {
        const { assert!(!S::IS_SCALAR, "a scalar's lane may not fill its register") };
        let half = self.0.splat(value);
        [half, half]
    }

    by_halves! {
        add<T: Lane>(a, b);
        sub<T: Lane>(a, b);
        mul<T: Factor>(a, b);
        widening_mul(a, b);
        div<T: Real>(a, b);
        sqrt<T: Real>(a);
        mul_add<T: Real>(a, b, c);
        min<T: Real>(a, b);
        max<T: Real>(a, b);
        to_float<T: Real>(a);
        top_to_float<T: Real>(a);
        exponent_to_float<T: Real>(a);
        add_shifted(a; count);
        and(a, b);
        or(a, b);
        xor(a, b);
        shl<T: Unsigned>(a; count);
        shr<T: Unsigned>(a; count);
        less<T: Lane>(a, b);
        equal<T: Unsigned>(a, b);
        top_bit<T: Unsigned>(a);
        select<T: Unsigned>(mask, yes, no);
    }

    #[cfg_attr(optimised, inline(always))]
    fn bitmask<T: Unsigned>(self, [low, high]: Self::Register) -> u32 {
        const { assert!(size_of::<Self::Register>() / size_of::<T>() <= 32, "too many lanes") };
        let lanes = size_of::<S::Register>() / size_of::<T>();
        self.0.bitmask::<T>(low) | self.0.bitmask::<T>(high) << lanes
    }

    #[cfg_attr(optimised, inline(always))]
    fn any<T: Unsigned>(self, [low, high]: Self::Register) -> bool {
        self.0.any::<T>(self.0.or(low, high))
    }

    #[cfg_attr(optimised, inline(always))]
    fn unzip<T: Unsigned>(self, a: Self::Register, b: Self::Register) -> [Self::Register; 2] {
        let (a, b) = (self.0.unzip::<T>(a[0], a[1]), self.0.unzip::<T>(b[0], b[1]));
        [[a[0], b[0]], [a[1], b[1]]]
    }

    #[cfg_attr(optimised, inline(always))]
    fn zip<T: Unsigned>(self, even: Self::Register, odd: Self::Register) -> [Self::Register; 2] {
        [self.0.zip::<T>(even[0], odd[0]), self.0.zip::<T>(even[1], odd[1])]
    }

    #[cfg_attr(optimised, inline(always))]
    fn regroup(self, a: Self::Register, b: Self::Register) -> [Self::Register; 2] {
        [self.0.regroup(a[0], a[1]), self.0.regroup(b[0], b[1])]
    }

    #[cfg_attr(optimised, inline(always))]
    fn tie(self, a: Self::Register, b: Self::Register) -> [Self::Register; 2] {
        let (low, high) = (self.0.tie(a[0], b[0]), self.0.tie(a[1], b[1]));
        [[low[0], high[0]], [low[1], high[1]]]
    }

    #[cfg_attr(optimised, inline(always))]
    fn in_step(self, [low, high]: Self::Register) -> Self::Register {
        self.0.tie(self.0.in_step(low), self.0.in_step(high))
    }

    #[cfg_attr(optimised, inline(always))]
    fn scalar_index(self, index: u32) -> u32 {
        self.0.scalar_index(index)
    }

    #[cfg_attr(optimised, inline(always))]
    fn rank(self, steps: &Steps, words: &[[u8; 8]; Steps::BLOCK], ranks: &mut [u8; Steps::BLOCK]) {
        self.0.rank(steps, words, ranks);
    }

    #[allow(unsafe_code)]
    #[cfg_attr(optimised, inline(always))]
    unsafe fn store_non_temporal(self, to: *mut Self::Register, [low, high]: Self::Register) {
        // SAFETY: both halves of an aligned, writable array are aligned and writable.
        unsafe {
            self.0.store_non_temporal(to.cast(), low);
            self.0.store_non_temporal(to.cast::<S::Register>().add(1), high);
        }
    }
}
