//! Each operation, on each backend, against plain arithmetic.

use super::*;
use rand::prelude::*;
use std::vec::Vec;

/// Runs a function that is generic over the backend on each that this CPU has, at each width.
macro_rules! on_every_backend {
    ($check:ident) => {
        for cpu in Cpu::all(stringify!($check)) {
            vectorize!(cpu, |simd| {
                $check(simd);
                $check(simd.wide());
            });
            on_one_lane!(cpu, |simd| $check(simd));
        }
    };
}

/// Every triple of awkward values, and then random ones.
fn operands<T: Lane>(awkward: &[T], mut random: impl FnMut(&mut SmallRng) -> T) -> [Vec<T>; 3] {
    let (mut rng, n) = (SmallRng::seed_from_u64(1), awkward.len());
    [1, n, n * n].map(|period| {
        let mut values: Vec<T> = (0..n * n * n).map(|i| awkward[i / period % n]).collect();
        values.resize_with(1 << 13, || random(&mut rng));
        values
    })
}

/// Holds an operation on vectors to one on their lanes. Any two NaNs count as equal.
#[inline(always)]
fn agree<S: Simd, T: Lane, R: Lane>(
    simd: S,
    name: &str,
    [a, b, c]: &[Vec<T>; 3],
    ours: impl Fn([Vector<S, T>; 3]) -> Vector<S, R>,
    plain: fn([T; 3]) -> R,
) {
    let mut found = bytemuck::zeroed_vec(a.len());
    for at in (0..a.len()).step_by(simd.lanes::<T>()) {
        let [a, b, c] = [&a[at..], &b[at..], &c[at..]];
        ours([Vector::load(simd, a), Vector::load(simd, b), Vector::load(simd, c)])
            .store(&mut found[at..]);
    }
    compare(&std::format!("{name} on {}", core::any::type_name::<S>()), [a, b, c], &found, plain);
}

#[inline(never)]
fn compare<T: Lane, R: Lane>(what: &str, all: [&Vec<T>; 3], found: &[R], plain: fn([T; 3]) -> R) {
    let is_nan = |value: R| value.partial_cmp(&value).is_none();
    for (at, &found) in found.iter().enumerate() {
        let operands = all.map(|values| values[at]);
        let expected = plain(operands);
        let same =
            found.widened_bits() == expected.widened_bits() || is_nan(found) && is_nan(expected);
        assert!(same, "{what}: {operands:?} gives {found:?}, not {expected:?}");
    }
}

macro_rules! agree {
    ($simd:ident, $operands:ident, $names:pat_param, $($ours:expr => $plain:expr,)*) => {$(
        #[allow(unused_variables)]
        agree($simd, stringify!($ours), &$operands, #[inline(always)] |$names| $ours, |$names| $plain);
    )*};
}

macro_rules! integers {
    ($name:ident, $type:ident, $float:ident, $spare:literal, $($extra:tt)*) => {
        #[test]
        fn $name() {
            #[inline(always)]
            fn $name<S: Simd>(simd: S) {
                const TOP: $type = 1 << ($type::BITS - 1);
                const WIDTH: usize = $type::BITS as usize;
                let awkward = [0, 1, 0xFFFF_FFFF, TOP - 1, TOP, TOP + 1, $type::MAX];
                let all = operands(&awkward, |rng| rng.random::<$type>() >> rng.random_range(0..9));
                let full = |set: bool| if set { $type::MAX } else { 0 };
                assert_eq!(Mask::<S, $type>::splat(simd, true).to_vector().first(), full(true));
                agree!(simd, all, [a, b, c],
                    a + b => a.wrapping_add(b),
                    a - b => a.wrapping_sub(b),
                    a.in_step() => a,
                    (a & b) | (b ^ !c) => (a & b) | (b ^ !c),
                    a << 7 => a << 7,
                    a >> (WIDTH - 1) => a >> (WIDTH - 1),
                    a << WIDTH => a,
                    a >> (WIDTH + 3) => a >> 3,
                    a.less(b).to_vector() => $type::from(a < b).wrapping_neg(),
                    a.equals(b).to_vector() => $type::from(a == b).wrapping_neg(),
                    a.top_bit().to_vector() => $type::from(a >= TOP).wrapping_neg(),
                    a.replace(c.top_bit(), b) => if c >= TOP { b } else { a },
                    a.keep(!a.greater(b) | b.less(c) & c.top_bit())
                        => if a <= b || b < c && c >= TOP { a } else { 0 },
                    (a >> 1).to_float::<$float>() => (a >> 1) as $float,
                    a.top_to_float::<$float>() => (a >> $spare) as $float,
                    (a & !<$float>::FRACTION_MASK).exponent_to_float::<$float>()
                        => (a & !(<$float>::FRACTION_MASK as $type)).cast_signed() as $float,
                );
                agree!(simd, all, $($extra)*);
                across_lanes(simd, &all[0], &all[1]);
            }
            on_every_backend!($name);
        }
    };
}

integers!(words_of_32_bits, u32, f32, 8, [a, b, c],
    a * b => a.wrapping_mul(b),
    a.mul_high(0xDEAD_BEEF) => ((u64::from(a) * 0xDEAD_BEEF) >> 32) as u32,
    a.add_shifted(2) ^ b.add_shifted(3) => a.wrapping_mul(5) ^ b.wrapping_mul(9),
    a.rotl(21) => a.rotate_left(21),
);

integers!(words_of_64_bits, u64, f64, 11, [a, b, c],
    a.widening_mul(b) => u64::from(a as u32) * u64::from(b as u32),
    a.widening_mul_by(0xDEAD_BEEF) => u64::from(a as u32) * 0xDEAD_BEEF,
);

/// A bit for each place where `a` is less. Out of line, it uses none of the instructions on trial.
#[inline(never)]
fn lesser<W: Unsigned>(a: &[W], b: &[W]) -> u32 {
    (0..a.len()).fold(0, |set, lane| set | u32::from(a[lane] < b[lane]) << lane)
}

#[inline(always)]
fn across_lanes<S: Simd, W: Unsigned>(simd: S, a: &[W], b: &[W]) {
    let lanes = simd.lanes::<W>();
    for (a, b) in a.chunks(lanes).zip(b.chunks(lanes)) {
        let (x, y) = (Vector::load(simd, a), Vector::load(simd, b));
        let (mask, set) = (x.less(y), lesser(a, b));
        assert_eq!(mask.bitmask(), set);
        assert_eq!((mask.any(), mask.all()), (set != 0, set.count_ones() as usize == lanes));

        let ([even, odd], both) = (x.unzip(y), [a, b].concat());
        assert!(even.lanes().iter().eq(both.iter().step_by(2)));
        assert!(odd.lanes().iter().eq(both[1..].iter().step_by(2)));
        let [first, second] = even.zip(odd);
        assert_eq!([first.lanes(), second.lanes()], [a, b]);
        let [even, odd] = x.unzip_unordered(y);
        let [first, second] = even.zip_unordered(odd);
        assert_eq!([first.lanes(), second.lanes()], [a, b]);
    }
    let [even, odd] = Vector::<S, W>::indices(simd).unzip_unordered(Vector::indices(simd));
    assert!(lanes == 1 || (odd - even).equals(1).all(), "pairs stay together");
}

macro_rules! floats {
    ($name:ident, $type:ident, $bits:ident) => {
        #[test]
        fn $name() {
            #[inline(always)]
            fn $name<S: Simd>(simd: S) {
                let (tiny, huge) = ($type::from_bits(1), $type::MAX);
                let awkward = [0.0, -0.0, 1.0, -1.5, tiny, $type::MIN_POSITIVE, huge, -huge];
                let awkward = [&awkward[..], &[$type::INFINITY, $type::NAN]].concat();
                let all = operands(&awkward, |rng| match rng.random() {
                    // The product quiets a signalling NaN, which the trait leaves open.
                    true => $type::from_bits(rng.random()) * core::hint::black_box(1.0),
                    false => rng.random_range(-2.0..2.0),
                });
                agree!(simd, all, [a, b, c],
                    a + b => a + b,
                    a - b => a - b,
                    a * b => a * b,
                    a / b => a / b,
                    -a => -a,
                    a.abs() => a.abs(),
                    a.sqrt() => a.sqrt(),
                    a.mul_add(b, c) => a.mul_add(b, c),
                    a.min(b) => if a < b { a } else { b },
                    a.max(b) => if a > b { a } else { b },
                    a.less(b).to_vector() => $bits::from(a < b).wrapping_neg(),
                    a.is_nan().to_vector() => $bits::from(a.is_nan()).wrapping_neg(),
                    a.min(1e30).max(-1e30).next_down() => a.min(1e30).max(-1e30).next_down(),
                    (a * 1e5).abs().min(1e6).floor_to_integer() => (a * 1e5).abs().min(1e6) as $bits,
                    a.negate_if_odd(b.bits()) => if b.to_bits() % 2 == 1 { -a } else { a },
                    (a.bits() & 0xF_FFFF).to_float::<$type>().to_integer() => a.to_bits() & 0xF_FFFF,
                );
            }
            on_every_backend!($name);
        }
    };
}

floats!(floats_of_32_bits, f32, u32);
floats!(floats_of_64_bits, f64, u64);

/// Sums that an `f64` rounds onto a point half-way between two `f32`s, normal and subnormal.
#[test]
fn the_software_multiply_add_rounds_once() {
    let of = |[a, b, c]: [u32; 3]| {
        let [a, b, c] = [a, b, c].map(|bits| [f32::from_bits(bits); 4]);
        fma::singles(a, b, c)[0].to_bits()
    };
    assert_eq!(of([0x9700_0800, 0x1CFF_F001, 0x0001_0002]), 0x10001);
    // The factors' product is 1 + 2^-36 times a power of two, which is half of `c`'s last place.
    let mut twice_rounded_errs = 0;
    for (exponent, fraction) in (0..100).flat_map(|e: u32| [(e, 0x10001), (e, 0x10002)]) {
        for sign in [0, 1 << 31] {
            let c = exponent << 23 | fraction;
            let operands =
                [0x1700_0800 | sign, 0x1CFF_F001 + (exponent.saturating_sub(1) << 23), c];
            let [a, b, c] = operands.map(f32::from_bits);
            // Just beyond half-way, the sum goes to the next float.
            let expected = if sign == 0 { c.next_up() } else { c.next_down() };
            assert_eq!(of(operands), expected.to_bits(), "{operands:x?}");
            let naive = (f64::from(a) * f64::from(b) + f64::from(c)) as f32;
            twice_rounded_errs += usize::from(naive != expected);
        }
    }
    assert_eq!(twice_rounded_errs, 200);
}

#[test]
fn ranks_count_the_steps_below_or_say_that_they_are_unsure() {
    #[inline(always)]
    fn ranks<S: Simd>(simd: S) {
        let lasts = core::array::from_fn(|k| (k.pow(3) / 3).min(0xFFFF) as u16);
        let firsts = core::array::from_fn(|k| lasts[k].saturating_sub(k as u16 / 32));
        let (mut steps, mut unsure) = (Steps::EMPTY, 0);
        steps.set(firsts, lasts);
        for block in 0..1 << 10 {
            let tops: [u16; Steps::BLOCK] = core::array::from_fn(|i| block + ((i as u16) << 10));
            let (words, mut ranks) =
                (tops.map(|top| (u64::from(top) << 48 | 0xABCD_0123_4567).to_le_bytes()), [0; _]);
            simd.rank(&steps, &words, &mut ranks);
            for (top, rank) in tops.into_iter().zip(ranks) {
                let passed = lasts.iter().filter(|&&last| last < top).count();
                if rank < Steps::UNSURE {
                    assert!(usize::from(rank) == passed && top < firsts[passed]);
                } else {
                    assert!(usize::from(rank - Steps::UNSURE) <= passed);
                    unsure += 1;
                }
            }
        }
        assert!(unsure < 2000);
    }
    on_every_backend!(ranks);
}
