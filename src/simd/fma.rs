//! The fused multiply-add, for targets that have no such instruction.

use wide::{f64x4, u32x4, u64x4};

/// The product is exact in `f64`. Rounding the sum there, and then again to `f32`, errs only where
/// the first rounding lands half-way between two `f32`s.
#[cfg_attr(optimised, inline(always))]
pub fn singles(a: [f32; 4], b: [f32; 4], c: [f32; 4]) -> [f32; 4] {
    let widen =
        |x: [f32; 4]| f64x4::from_array([x[0].into(), x[1].into(), x[2].into(), x[3].into()]);
    let sums = widen(a) * widen(b) + widen(c);
    let (x, bits) = (sums.to_array(), bytemuck::must_cast::<_, u64x4>(sums).to_array());
    let rounded = [x[0] as f32, x[1] as f32, x[2] as f32, x[3] as f32];

    let low = u32x4::from_array([bits[0] as u32, bits[1] as u32, bits[2] as u32, bits[3] as u32]);
    let half_way = (low << 3_u32).simd_eq(u32x4::splat(1 << 31));
    // Among the subnormals the half-way points lie elsewhere. A result of zero was exact in `f64`.
    let magnitude = bytemuck::must_cast::<_, u32x4>(rounded) << 1_u32;
    let tiny = (magnitude - u32x4::ONE).simd_lt(u32x4::splat(f32::MIN_POSITIVE.to_bits() << 1));
    if (half_way | tiny).any() { rounded_to_odd(a, b, c) } else { rounded }
}

/// Boldo and Melquiond (2008): if an inexact sum is made odd, a second rounding is right.
#[cold]
#[inline(never)]
fn rounded_to_odd(a: [f32; 4], b: [f32; 4], c: [f32; 4]) -> [f32; 4] {
    core::array::from_fn(|i| {
        let (product, term) = (f64::from(a[i]) * f64::from(b[i]), f64::from(c[i]));
        let sum = product + term;
        let part = sum - product;
        let error = (product - (sum - part)) + (term - part);
        if error.abs() > 0.0 {
            let toward_zero = sum.to_bits() - u64::from((error < 0.0) != (sum < 0.0));
            f64::from_bits(toward_zero | 1) as f32
        } else {
            sum as f32
        }
    })
}

#[inline(never)]
pub fn doubles(a: [f64; 2], b: [f64; 2], c: [f64; 2]) -> [f64; 2] {
    core::array::from_fn(|i| libm::fma(a[i], b[i], c[i]))
}
