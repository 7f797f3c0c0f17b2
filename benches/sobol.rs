//! Sobol points and the Brownian bridge, over the number of dimensions, in values a second.
#![allow(missing_docs)]

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use lanerand::math::Float;
use lanerand::{BrownianBridge, Engine, Sobol};
use std::hint::black_box;

const DIMENSIONS: [usize; 12] = [1, 2, 3, 7, 16, 17, 32, 100, 255, 365, 1000, 21_201];

fn points<T: Float + From<u16>>(c: &mut Criterion) {
    let mut group = c.benchmark_group(std::any::type_name::<T>());
    for dimensions in DIMENSIONS {
        let id = |name| BenchmarkId::new(name, dimensions);
        let mut sobol = Sobol::scrambled(dimensions, &mut Engine::new(1)).unwrap();
        let mut out = vec![T::from(0); (4096 / dimensions).max(1) * dimensions];
        group.throughput(Throughput::Elements(out.len() as u64));
        group.bench_function(id("uniform"), |b| b.iter(|| sobol.fill(black_box(&mut out))));
        group.bench_function(id("normal"), |b| b.iter(|| sobol.fill_normal(black_box(&mut out))));

        let times: Vec<T> = (1..=dimensions as u16).map(T::from).collect();
        let bridge = BrownianBridge::new(&times).unwrap();
        let mut rows =
            vec![T::from(0); (4096 / dimensions).next_multiple_of(32).max(32) * dimensions];
        group.throughput(Throughput::Elements(rows.len() as u64));
        group.bench_function(id("bridge"), |b| b.iter(|| bridge.transform(black_box(&mut rows))));
    }
}

fn scrambling(c: &mut Criterion) {
    let (mut group, mut rng) = (c.benchmark_group("scrambled"), Engine::new(1));
    for dimensions in [1, 16, 1000, 21_201] {
        let id = BenchmarkId::from_parameter(dimensions);
        group.bench_function(id, |b| b.iter(|| Sobol::scrambled(dimensions, &mut rng)));
    }
}

criterion_group!(benches, points::<f32>, points::<f64>, scrambling);
criterion_main!(benches);
