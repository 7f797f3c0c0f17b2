//! Every backend gives the bits that one lane gives, whatever its other lanes hold.

use super::*;
use crate::simd::{Portable, Scalar, Unsigned};
use rand::prelude::*;
use std::vec::Vec;

/// Runs of ordinary values, so that whole vectors take the common path, and then all kinds mixed.
fn inputs<T: Real>() -> Vec<T> {
    let (mut rng, mut values) = (SmallRng::seed_from_u64(1), Vec::new());
    for range in [0.0..1.0, -8.0..8.0, -40.0..40.0, 0.0..800.0, -800.0..0.0, 0.0..1e12] {
        values.extend((0..1000).map(|_| T::round_from(rng.random_range(range.clone()))));
    }
    let mut mixed = values.clone();
    let special =
        [0.0, 0.5, 1.0, T::MIN_POSITIVE, T::MIN_POSITIVE / 8.0, T::MAX, f64::INFINITY, f64::NAN];
    mixed.extend(special.iter().flat_map(|&x| [x, -x]).map(T::round_from));
    mixed.extend((0..2001).map(|_| bytemuck::cast::<_, T>(T::Bits::truncate(rng.random()))));
    mixed.shuffle(&mut rng);
    [values, mixed].concat()
}

type Lane<T> = Vector<Scalar<Portable>, T>;

fn compare<T: Real>(name: &str, on: impl Fn(Cpu, &mut [T]), one: impl Fn(Lane<T>) -> Lane<T>) {
    let inputs = inputs::<T>();
    for cpu in Cpu::all(name) {
        let mut outputs = inputs.clone();
        outputs.chunks_mut(333).for_each(|values| on(cpu, values));
        for (&x, y) in inputs.iter().zip(&outputs) {
            let expected = one(Vector::splat(Scalar(Portable), x)).first();
            let same = bytemuck::bytes_of(y) == bytemuck::bytes_of(&expected);
            assert!(same, "{name}({x:?}) is {y:?} on {cpu:?}, but {expected:?} on one lane");
        }
    }
}

fn compare_all<T: Real>() {
    compare::<T>("exp", exp_on, Vector::exp);
    compare::<T>("ln", ln_on, Vector::ln);
    compare::<T>("normal_cdf", normal_cdf_on, Vector::normal_cdf);
    compare::<T>("normal_quantile", normal_quantile_on, Vector::normal_quantile);
    let sin = |cpu, x: &mut [T]| {
        let mut cosines = x.to_vec();
        sin_cos_on(cpu, x, &mut cosines);
    };
    compare::<T>("sin", sin, |x| x.sin_cos()[0]);
    compare::<T>("cos", |cpu, x| sin_cos_on(cpu, &mut x.to_vec(), x), |x| x.sin_cos()[1]);
    for y in [1.7, -3.0, 100.0, f64::INFINITY] {
        compare::<T>("pow", |cpu, x| pow_on(cpu, x, T::round_from(y)), |x| x.pow(x.constant(y)));
    }
}

#[test]
fn every_backend_gives_the_same_bits() {
    compare_all::<f32>();
    compare_all::<f64>();
}
