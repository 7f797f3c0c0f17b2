//! Typed vectors, over any backend.

use super::operators::Operand;
use super::{Lane, MAX_LANES, Mask, Real, Simd, Unsigned, ones};
use bytemuck::Zeroable;
use core::marker::PhantomData;

/// As many `T` as the backend `S` handles at once.
#[derive(Clone, Copy)]
pub struct Vector<S: Simd, T> {
    pub simd: S,
    register: S::Register,
    lane: PhantomData<T>,
}

impl<S: Simd, T: Lane> Vector<S, T> {
    pub const LANES: usize =
        if S::IS_SCALAR { 1 } else { size_of::<S::Register>() / size_of::<T>() };
    pub const BYTES: usize = Self::LANES * size_of::<T>();

    #[cfg_attr(optimised, inline(always))]
    pub fn new(simd: S, register: S::Register) -> Self {
        Self { simd, register, lane: PhantomData }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn register(self) -> S::Register {
        self.register
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn splat(simd: S, value: T) -> Self {
        Self::new(simd, simd.splat(value))
    }

    /// A constant, on the backend of `self`.
    #[cfg_attr(optimised, inline(always))]
    pub fn constant(self, value: impl Operand<S, T>) -> Self {
        Self::new(self.simd, value.spread(self.simd))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn from_fn(simd: S, mut f: impl FnMut(usize) -> T) -> Self {
        let mut vector = Self::new(simd, S::Register::zeroed());
        for (index, lane) in vector.lanes_mut().iter_mut().enumerate() {
            *lane = f(index);
        }
        vector
    }

    /// Reads the start of `bytes`, at any alignment.
    #[cfg_attr(optimised, inline(always))]
    pub fn from_bytes(simd: S, bytes: &[u8]) -> Self {
        let bytes = &bytes[..Self::BYTES];
        if S::IS_SCALAR {
            Self::splat(simd, bytemuck::pod_read_unaligned(bytes))
        } else {
            Self::new(simd, bytemuck::pod_read_unaligned(bytes))
        }
    }

    /// Reads the start of `values`.
    #[cfg_attr(optimised, inline(always))]
    pub fn load(simd: S, values: &[T]) -> Self {
        Self::from_bytes(simd, bytemuck::must_cast_slice(&values[..Self::LANES]))
    }

    /// Writes to the start of `bytes`, at any alignment.
    #[cfg_attr(optimised, inline(always))]
    pub fn store_bytes(self, bytes: &mut [u8]) {
        bytes[..Self::BYTES].copy_from_slice(bytemuck::must_cast_slice(self.lanes()));
    }

    /// Writes to the start of `values`.
    #[cfg_attr(optimised, inline(always))]
    pub fn store(self, values: &mut [T]) {
        self.store_bytes(bytemuck::must_cast_slice_mut(&mut values[..Self::LANES]));
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn lanes(&self) -> &[T] {
        &bytemuck::must_cast_slice(core::slice::from_ref(&self.register))[..Self::LANES]
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn first(self) -> T {
        self.lanes()[0]
    }

    /// A copy of the lanes, and then zeros. Rare paths use it, since borrowing a vector's own
    /// lanes keeps that vector in memory on the common path too.
    #[cfg_attr(optimised, inline(always))]
    pub fn to_array(self) -> [T; MAX_LANES] {
        let mut lanes = [T::zeroed(); MAX_LANES];
        self.store(&mut lanes);
        lanes
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn lanes_mut(&mut self) -> &mut [T] {
        &mut bytemuck::must_cast_slice_mut(core::slice::from_mut(&mut self.register))[..Self::LANES]
    }

    /// The same bits, read as another type.
    #[cfg_attr(optimised, inline(always))]
    pub fn cast<U: Lane>(self) -> Vector<S, U> {
        Vector::new(self.simd, self.register)
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn bits(self) -> Vector<S, T::Bits> {
        self.cast()
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn less(self, other: impl Operand<S, T>) -> Mask<S, T::Bits> {
        Mask::new(self.simd, self.simd.less::<T>(self.register, other.spread(self.simd)))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn greater(self, other: impl Operand<S, T>) -> Mask<S, T::Bits> {
        self.constant(other).less(self)
    }

    /// Where the bits are those of `other`. So -0 does not equal 0.
    #[cfg_attr(optimised, inline(always))]
    pub fn equals(self, other: impl Operand<S, T>) -> Mask<S, T::Bits> {
        Mask::new(self.simd, self.simd.equal::<T::Bits>(self.register, other.spread(self.simd)))
    }

    /// Where the top bit is set, which for a float is its sign.
    #[cfg_attr(optimised, inline(always))]
    pub fn top_bit(self) -> Mask<S, T::Bits> {
        Mask::new(self.simd, self.simd.top_bit::<T::Bits>(self.register))
    }

    /// `self` where the mask is set, and zero elsewhere.
    #[cfg_attr(optimised, inline(always))]
    pub fn keep(self, mask: Mask<S, T::Bits>) -> Self {
        (self.bits() & mask.to_vector()).cast()
    }

    /// `other` where the mask is set, and `self` elsewhere.
    #[cfg_attr(optimised, inline(always))]
    pub fn replace(self, mask: Mask<S, T::Bits>, other: impl Operand<S, T>) -> Self {
        let (mask, other) = (mask.to_vector().register, other.spread(self.simd));
        Self::new(self.simd, self.simd.select::<T::Bits>(mask, other, self.register))
    }

    /// `f` of the lane's index where the mask is set, and `self` elsewhere. It is for rare lanes.
    #[cfg_attr(optimised, inline(always))]
    pub fn replace_each(self, mask: Mask<S, T::Bits>, f: impl Fn(usize) -> T) -> Self {
        if !mask.any() {
            return self;
        }
        let mut lanes = self.to_array();
        for lane in ones(mask.bitmask().into()) {
            lanes[lane] = f(lane);
        }
        Self::load(self.simd, &lanes)
    }

    /// The same lanes. Between the steps of a long chain, this keeps its registers in step.
    #[cfg_attr(optimised, inline(always))]
    pub fn in_step(self) -> Self {
        Self::new(self.simd, self.simd.in_step(self.register))
    }

    /// The even and the odd lanes of `self` followed by `next`.
    #[cfg_attr(optimised, inline(always))]
    pub fn unzip(self, next: Self) -> [Self; 2] {
        let [first, second] = self.pair(self.simd.regroup(self.register, next.register));
        first.unzip_unordered(second)
    }

    /// The lanes of `self` and `odd` in turn.
    #[cfg_attr(optimised, inline(always))]
    pub fn zip(self, odd: Self) -> [Self; 2] {
        let [first, second] = self.zip_unordered(odd);
        self.pair(self.simd.regroup(first.register, second.register))
    }

    /// Like [`unzip`](Self::unzip), but the backend may put the pairs in any order.
    #[cfg_attr(optimised, inline(always))]
    pub fn unzip_unordered(self, next: Self) -> [Self; 2] {
        self.pair(self.simd.unzip::<T::Bits>(self.register, next.register))
    }

    /// The inverse of [`unzip_unordered`](Self::unzip_unordered).
    #[cfg_attr(optimised, inline(always))]
    pub fn zip_unordered(self, odd: Self) -> [Self; 2] {
        self.pair(self.simd.zip::<T::Bits>(self.register, odd.register))
    }

    #[cfg_attr(optimised, inline(always))]
    fn pair(self, [a, b]: [S::Register; 2]) -> [Self; 2] {
        [Self::new(self.simd, a), Self::new(self.simd, b)]
    }
}

impl<S: Simd, T: Unsigned> Vector<S, T> {
    /// Reads the start of `values`, each of which `widen` makes a lane of.
    #[cfg_attr(optimised, inline(always))]
    pub fn load_narrow<N: Copy>(simd: S, values: &[N], widen: impl Fn(N) -> T) -> Self {
        let values = &values[..Self::LANES];
        Self::from_fn(
            simd,
            #[inline(always)]
            |lane| widen(values[lane]),
        )
    }

    /// Writes the low bits of each lane to the start of `values`.
    #[cfg_attr(optimised, inline(always))]
    pub fn store_low<N: Unsigned>(self, values: &mut [N]) {
        const { assert!(N::BITS <= T::BITS) };
        let mut low = self.cast::<N>();
        if N::BITS < T::BITS {
            low = low.unzip(low)[0];
        }
        values[..Self::LANES].copy_from_slice(&low.lanes()[..Self::LANES]);
    }

    /// 0, 1, 2 and so on.
    #[cfg_attr(optimised, inline(always))]
    pub fn indices(simd: S) -> Self {
        Self::from_fn(
            simd,
            #[inline(always)]
            |lane| T::truncate(lane as u64),
        )
    }

    /// The top 24 or 53 bits, exactly, as a whole number.
    #[cfg_attr(optimised, inline(always))]
    pub fn top_to_float<F: Real<Bits = T>>(self) -> Vector<S, F> {
        Vector::new(self.simd, self.simd.top_to_float::<F>(self.register))
    }

    /// Converts signed integers that are 0 in all the bits of `F`'s fraction.
    #[cfg_attr(optimised, inline(always))]
    pub fn exponent_to_float<F: Real<Bits = T>>(self) -> Vector<S, F> {
        Vector::new(self.simd, self.simd.exponent_to_float::<F>(self.register))
    }

    /// Rounds to the nearest float. The top bit must be clear.
    #[cfg_attr(optimised, inline(always))]
    pub fn to_float<F: Real<Bits = T>>(self) -> Vector<S, F> {
        Vector::new(self.simd, self.simd.to_float::<F>(self.register))
    }
}

impl<S: Simd> Vector<S, u64> {
    /// The full product of each lane's low half with that of `other`.
    #[cfg_attr(optimised, inline(always))]
    pub fn widening_mul(self, other: Self) -> Self {
        Self::new(self.simd, self.simd.widening_mul(self.register, other.register))
    }

    /// The same with one factor for all.
    #[cfg_attr(optimised, inline(always))]
    pub fn widening_mul_by(self, factor: u32) -> Self {
        // Spread as halves, or the compiler forgets that only the low half of a lane is multiplied.
        self.widening_mul(Vector::splat(self.simd, factor).cast())
    }
}

impl<S: Simd> Vector<S, u32> {
    /// The high half of the full product with `factor`.
    #[cfg_attr(optimised, inline(always))]
    pub fn mul_high(self, factor: u32) -> Self {
        let words = self.cast::<u64>();
        let (even, odd) = (words.widening_mul_by(factor), (words >> 32).widening_mul_by(factor));
        ((even >> 32) | (odd & !0xFFFF_FFFF)).cast()
    }
}

impl<S: Simd, T: Real> Vector<S, T> {
    /// `self * factor + term`, rounded once.
    #[cfg_attr(optimised, inline(always))]
    pub fn mul_add(self, factor: impl Operand<S, T>, term: impl Operand<S, T>) -> Self {
        let simd = self.simd;
        Self::new(simd, simd.mul_add::<T>(self.register, factor.spread(simd), term.spread(simd)))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn sqrt(self) -> Self {
        Self::new(self.simd, self.simd.sqrt::<T>(self.register))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn recip(self) -> Self {
        self.constant(1.0) / self
    }

    /// `self` where it is less than `other`, and `other` elsewhere.
    #[cfg_attr(optimised, inline(always))]
    pub fn min(self, other: impl Operand<S, T>) -> Self {
        Self::new(self.simd, self.simd.min::<T>(self.register, other.spread(self.simd)))
    }

    /// `self` where it is greater than `other`, and `other` elsewhere.
    #[cfg_attr(optimised, inline(always))]
    pub fn max(self, other: impl Operand<S, T>) -> Self {
        Self::new(self.simd, self.simd.max::<T>(self.register, other.spread(self.simd)))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn abs(self) -> Self {
        (self.bits() & !T::SIGN_MASK).cast()
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn is_nan(self) -> Mask<S, T::Bits> {
        self.abs().bits().greater(T::bits_of(f64::INFINITY))
    }

    /// Negates the lanes in which `word` is odd.
    #[cfg_attr(optimised, inline(always))]
    pub fn negate_if_odd(self, word: Vector<S, T::Bits>) -> Self {
        (self.bits() ^ (word << (T::BITS - 1))).cast()
    }

    /// The whole part of numbers from zero to below [`Real::INTEGRAL`].
    #[cfg_attr(optimised, inline(always))]
    pub fn floor_to_integer(self) -> Vector<S, T::Bits> {
        let nearest = self + T::INTEGRAL;
        nearest.bits() + (nearest - T::INTEGRAL).greater(self).to_vector() - T::bits_of(T::INTEGRAL)
    }

    /// The largest float below each finite one.
    #[cfg_attr(optimised, inline(always))]
    pub fn next_down(self) -> Self {
        let positive = self.greater(0.0);
        ((self.bits() | T::SIGN_MASK) + 1).replace(positive, self.bits() - 1).cast()
    }

    /// Converts whole numbers from zero to below [`Real::INTEGRAL`].
    #[cfg_attr(optimised, inline(always))]
    pub fn to_integer(self) -> Vector<S, T::Bits> {
        (self + T::INTEGRAL).bits() & T::FRACTION_MASK
    }
}
