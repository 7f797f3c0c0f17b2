//! The classic generators' `fill`, beside a loop over their `next`.
#![allow(missing_docs)]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use lanerand::classic::*;
use std::hint::black_box;

fn compare<G: Classic>(c: &mut Criterion, name: &str, mut generator: G) {
    let (mut group, mut out) = (c.benchmark_group(name), bytemuck::zeroed_vec(4096));
    group.throughput(Throughput::Elements(4096));
    group.bench_function("fill", |b| b.iter(|| generator.fill(black_box(&mut out))));
    // Hiding each output keeps the compiler from vectorising this loop too.
    group.bench_function("next", |b| {
        b.iter(|| (0..4096).for_each(|_| _ = black_box(generator.next())))
    });
}

fn classic(c: &mut Criterion) {
    compare(c, "mt19937", Mt19937::default());
    compare(c, "mt19937-64", Mt19937_64::default());
    compare(c, "xoshiro128ss", Xoshiro128StarStar::from_seed(1));
    compare(c, "sfc32", Sfc32::from_seed(1));
    compare(c, "jsf32", Jsf32::from_seed(1));
    compare(c, "xor128", Xor128::default());
    compare(c, "mulberry32", Mulberry32::from_seed(1));
    compare(c, "minstd", MinstdRand::from_seed(1));
    compare(c, "mcg741103597", Mcg741103597::from_seed(1).unwrap());
    compare(c, "msvc", Msvc::from_seed(1).unwrap());
    compare(c, "ranlux24-base", Ranlux24Base::from_seed(1));
    compare(c, "ranlux48-base", Ranlux48Base::from_seed(1));
    for lags in [[7, 10], [24, 55], [273, 607], [9739, 23209]] {
        compare(
            c,
            &format!("lfg {lags:?}"),
            LaggedFibonacci::<u32>::from_seed(&lags, Operation::Add, 1).unwrap(),
        );
    }
}

fn twister(c: &mut Criterion) {
    let (mut narrow, mut wide) = (Mt19937::default(), Mt19937_64::default());
    let mut floats = [0.0; 4096];
    c.bench_function("mt19937/fill_f64", |b| b.iter(|| narrow.fill_f64(black_box(&mut floats))));
    c.bench_function("mt19937/farthest jump", |b| b.iter(|| narrow.advance(u128::MAX)));
    c.bench_function("mt19937-64/farthest jump", |b| b.iter(|| wide.advance(u128::MAX)));
}

criterion_group!(benches, classic, twister);
criterion_main!(benches);
