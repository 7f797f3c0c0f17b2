//! The pieces around the samplers: batches, moments, slice maths, checkpoints, and `rand`.

use crate::reference::math::{self, Real};
use crate::reference::stream::Key;
use lanerand::prelude::*;
use rand::prelude::*;

fn job(
    rng: &mut Engine,
    batches: std::ops::Range<usize>,
) -> Vec<(std::ops::Range<usize>, Moments)> {
    rng.par_batches_in(batches, 100_001, 1000, Vec::new, |values, rng, range| {
        values.resize(range.len(), 0.0);
        Normal::new(3.0, 2.0).unwrap().fill(rng, values);
        (range, Moments::of(values))
    })
}

#[test]
fn batches_depend_on_neither_threads_nor_who_runs_them() {
    let mut rng = Engine::new(1);
    let whole = job(&mut rng, 0..101);
    assert!(whole.iter().flat_map(|(range, _)| range.clone()).eq(0..100_001));
    for threads in [1, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let [mut first, mut second] = [Engine::new(1), Engine::new(1)];
        assert_eq!(
            pool.install(|| [job(&mut first, 0..37), job(&mut second, 37..101)].concat()),
            whole
        );
        assert!(first == rng && second == rng);
    }
    assert!(job(&mut rng, 0..101).iter().zip(&whole).all(|(again, before)| again.1 != before.1));
    assert!(rng.par_batches(0, 5, || (), |(), _, _| ()).is_empty());
}

#[test]
#[should_panic = "batches must be a range within 0..101, but is 100..102"]
fn batches_beyond_the_job_are_refused() {
    job(&mut Engine::new(1), 100..102);
}

#[test]
fn moments_are_accurate_when_the_mean_dwarfs_the_deviation() {
    let steps = UniformInt::new(0..1000_u32).unwrap().par_vec(&mut Engine::new(1), 1_000_003);
    let n = steps.len() as u128;
    let sum = |power| steps.iter().map(|&step| u128::from(step).pow(power)).sum::<u128>();
    let variance = (n * sum(2) - sum(1).pow(2)) as f64 / (n * (n - 1)) as f64;
    let values: Vec<f64> = steps.iter().map(|&step| 4e15 + f64::from(step)).collect();
    for cut in [1, 77, 4096, usize::MAX] {
        let moments: Moments = values.chunks(cut).map(Moments::of).sum();
        assert_eq!(u128::from(moments.count()), n);
        assert!((moments.mean() - 4e15 - sum(1) as f64 / n as f64).abs() <= 0.5);
        assert!((moments.variance() / variance - 1.0).abs() < 1e-12, "{cut}");
        assert!((moments.standard_error().powi(2) * n as f64 / variance - 1.0).abs() < 1e-12);
    }
}

#[test]
fn moments_of_too_few_values_are_nan() {
    assert!(Moments::of::<f32>(&[]).mean().is_nan() && Moments::of(&[2.0]).variance().is_nan());
    assert_eq!(
        [Moments::new(), Moments::of(&[0.1_f32; 5000]), Moments::new()]
            .iter()
            .sum::<Moments>()
            .variance(),
        0.0
    );
}

fn slice_maths<T: Real + lanerand::math::Float>(random: Vec<T>) {
    let (zero, infinity) = (T::zero(), T::infinity());
    let mut inputs = vec![
        zero,
        -zero,
        T::one(),
        -T::one(),
        infinity,
        -infinity,
        T::nan(),
        -T::nan(),
        T::max_value(),
    ];
    inputs.extend([T::min_positive_value(), T::min_positive_value().below(), -zero.below()]);
    inputs.extend((-7600..7200).map(|tenths| T::of(f64::from(tenths) / 10.0)).chain(random));
    type Pair<T> = (fn(&mut [T]), fn(T) -> T, fn(T) -> T);
    let functions: [Pair<T>; 2] =
        [(lanerand::math::exp, math::exp, T::exp), (lanerand::math::ln, math::ln, T::ln)];
    for (ours, reference, platform) in functions {
        let mut outputs = inputs.clone();
        outputs.chunks_mut(77).for_each(ours);
        for (&x, &y) in inputs.iter().zip(&outputs) {
            assert_eq!(bytemuck::bytes_of(&y), bytemuck::bytes_of(&reference(x)), "{x:?}");
            let (near, ulp) = (platform(x), y.abs() - y.abs().below());
            assert!(
                y == near || y.is_nan() && near.is_nan() || (y - near).abs() <= ulp + ulp + ulp,
                "{x:?}"
            );
        }
    }
}

#[test]
fn exp_and_ln_are_right_for_every_kind_of_input() {
    let words = Bits::<u64>::new().par_vec(&mut Engine::new(1), 20_000);
    slice_maths::<f32>(bytemuck::cast_slice(&words).to_vec());
    slice_maths::<f64>(bytemuck::cast_slice(&words).to_vec());
}

#[test]
fn damaged_checkpoints_are_refused() {
    let reason = |bytes: &[u8]| Engine::from_checkpoint(bytes).unwrap_err().to_string();
    let good = Engine::new(1).checkpoint();
    for len in 0..good.len() {
        assert!(reason(&good[..len]).contains("truncated"));
    }
    assert!(reason(&[&good[..], &[0]].concat()).contains("too long"));
    for bit in 0..8 * good.len() {
        let mut bytes = good.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let expected = if bit < 40 {
            "does not start"
        } else if (41..48).contains(&bit) {
            "newer"
        } else {
            "altered"
        };
        assert!(reason(&bytes).contains(expected), "bit {bit}");
    }
    // Fields that are impossible, under a checksum that is right.
    for (at, byte, expected) in
        [(6, 9, "generator"), (7, 9, "pending"), (7, 1, "pending"), (33, 2, "past the end")]
    {
        let mut bytes = good[..40].to_vec();
        bytes[at] = byte;
        bytes.extend((Key(0).absorb(&bytes).0 as u64).to_le_bytes());
        assert!(reason(&bytes).contains(expected), "byte {at}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn serde_keeps_a_pending_half() {
    let (mut rng, normal) = (Engine::new(1), Normal::new(0.0_f32, 1.0).unwrap());
    let moments = Moments::of(&normal.par_vec(&mut rng, 7));
    let json = serde_json::to_string(&(&rng, moments)).unwrap();
    let (mut resumed, same): (Engine, Moments) = serde_json::from_str(&json).unwrap();
    assert_eq!((normal.draw(&mut resumed), same), (normal.draw(&mut rng), moments));
    assert!(
        serde_json::from_str::<Engine>("[76, 78]").unwrap_err().to_string().contains("truncated")
    );
}

/// This file also shows that both preludes can be in scope at once.
#[test]
fn rand_reads_the_same_stream() {
    let bytes = Bits::<u8>::new().par_vec(&mut Engine::new(42), 24);
    let (mut rng, mut three) = (Engine::seed_from_u64(42), [0; 3]);
    rng.fill_bytes(&mut three);
    assert_eq!(three, bytes[..3]);
    assert_eq!(rng.next_u32().to_le_bytes(), bytes[4..8]);
    assert_eq!(rng.random::<u32>().to_le_bytes(), bytes[8..12]);
    assert_eq!(rng.next_u64().to_le_bytes(), bytes[16..]);
    assert_eq!(Engine::from_seed([7; 32]), Engine::from_bytes(Generator::Sfc32, &[7; 32]));

    let theirs: Vec<f64> =
        rand_distr::Normal::new(5.0, 1.0).unwrap().sample_iter(&mut rng).take(10_000).collect();
    assert!((Moments::of(&theirs).mean() - 5.0).abs() < 0.05);
}

#[test]
fn streams_ignore_the_position_and_the_system_gives_new_seeds() {
    let mut rng = Engine::new(1);
    let before = rng.stream(3);
    rng.next_u64();
    assert_eq!(rng.stream(3), before);
    #[cfg(feature = "std")]
    assert_ne!(
        Engine::from_os(Generator::Sfc32).unwrap(),
        Engine::from_os(Generator::Sfc32).unwrap()
    );
}
