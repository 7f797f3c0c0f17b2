//! Runs of calls to the C interface, good and bad, beside the same calls in Rust.
//!
//! Both must succeed with the same values, or else fail and change nothing. Each array has an
//! allocation of its own, so the sanitizer sees a step beyond it.
#![no_main]

use arbitrary::{Result, Unstructured};
use lanerand::catalogue::{self, Argument, Kind, ValueType};
use lanerand::classic::{Classic, Mt19937};
use lanerand::{BrownianBridge, Engine, Sobol, math};
use lanerand_c::generated::*;
use lanerand_c::status::*;
use lanerand_c::{
    argument, engine::*, fill::*, math::*, sampler::*, shuffle::*, sobol::*, twister::*,
};
use lanerand_fuzz::reference::{Arg, Law};
use lanerand_fuzz::support::laws;
use lanerand_fuzz::typed;
use std::ffi::{CStr, CString, c_int};
use std::ptr::null_mut;

/// The same engine, on each side.
struct Pair(Box<lanerand_c::engine::Engine>, Engine);

/// Compares what C has done to `out` with what Rust does to a copy. `None` is Rust's refusal.
///
/// C gets the array, or sometimes a null pointer or an impossible count, which it must refuse.
fn compare<T: bytemuck::NoUninit>(
    input: &mut Unstructured,
    mut out: Vec<T>,
    c: impl FnOnce(*mut T, usize) -> c_int,
    rust: impl FnOnce(&mut [T]) -> Option<()>,
) -> Result<()> {
    let mut expected = out.clone();
    let (status, succeeds) = match input.int_in_range(0..=15)? {
        14 => (c(null_mut(), out.len() + 1), false),
        15 => (c(out.as_mut_ptr(), usize::MAX / size_of::<T>() - out.len()), false),
        _ => (c(out.as_mut_ptr(), out.len()), rust(&mut expected).is_some()),
    };
    // SAFETY: the message ends in a zero byte, and lasts until the next failure.
    let message = unsafe { CStr::from_ptr(lanerand_error_message()) };
    assert_eq!(status == LANERAND_OK, succeeds, "{message:?}");
    assert!(succeeds || status != LANERAND_INTERNAL_ERROR && !message.is_empty(), "{message:?}");
    assert!(bytemuck::cast_slice::<T, u8>(&out) == bytemuck::cast_slice::<T, u8>(&expected));
    Ok(())
}

fn code(of: ValueType) -> c_int {
    ValueType::ALL.iter().position(|&known| known == of).unwrap() as c_int + LANERAND_F32
}

/// The elements of an argument.
enum Array {
    Floats(Vec<f64>),
    Signed(Vec<i128>),
    Unsigned(Vec<u128>),
}

impl Array {
    /// Some numbers are repeated, as if for each of `count` values.
    fn new(law: &Law, arg: &Arg, count: usize, input: &mut Unstructured) -> Result<Self> {
        let len = *input.choose(&[1, 1, 1, 1, 1, count, count, 2])?;
        Ok(match *arg {
            Arg::Float(number) => Self::Floats(vec![number; len]),
            Arg::Int(number) if law.is_signed() => Self::Signed(vec![number as i128]),
            Arg::Int(number) => Self::Unsigned(vec![number]),
            Arg::List(ref list) => Self::Floats(list.clone()),
        })
    }

    fn for_c(&self) -> argument::Argument {
        let (value_type, values, len) = match self {
            Self::Floats(all) => (LANERAND_F64, all.as_ptr().cast(), all.len()),
            Self::Signed(all) => (LANERAND_I128, all.as_ptr().cast(), all.len()),
            Self::Unsigned(all) => (LANERAND_U128, all.as_ptr().cast(), all.len()),
        };
        argument::Argument { value_type, values, len }
    }

    fn for_rust(&self, kind: Kind) -> Argument<'_> {
        match self {
            Self::Floats(all) if all.len() != 1 || matches!(kind, Kind::List | Kind::Matrix) => {
                all[..].into()
            }
            Self::Floats(all) => all[0].into(),
            Self::Signed(all) => all[0].into(),
            Self::Unsigned(all) => all[0].into(),
        }
    }
}

/// Any entry of the catalogue: by name, or through a sampler that outlives its arguments.
fn fill(Pair(ours, rng): &mut Pair, law: &Law, input: &mut Unstructured) -> Result<()> {
    let (entry, name) = (catalogue::find(law.name).unwrap(), CString::new(law.name).unwrap());
    let of = if input.ratio(1, 16)? {
        *input.choose(ValueType::ALL)?
    } else {
        law.value_type.parse().unwrap()
    };
    let count = input.int_in_range(0..=40)? * input.int_in_range(1..=9)?;
    let arrays = law.args.iter().map(|arg| Array::new(law, arg, count, input));
    let mut arrays = arrays.collect::<Result<Vec<_>>>()?;
    arrays.truncate(arrays.len().saturating_sub(input.ratio(1, 16)?.into()));
    let given = Vec::from_iter(arrays.iter().map(Array::for_c));
    let arguments = arrays.iter().zip(entry.parameters).map(|(array, p)| array.for_rust(p.kind));
    let sampler = entry.sampler(of, &Vec::from_iter(arguments)).ok();
    let by_sampler = input.arbitrary()?;

    // SAFETY: `compare` gives a valid array or one that can be refused, and `given` is of live arrays.
    let mut c = |out, count| unsafe {
        let (name, start, len) = (name.as_ptr(), given.as_ptr(), given.len());
        match lanerand_sampler_new(name, code(of), start, len).filter(|_| by_sampler) {
            Some(sampler) => {
                lanerand_sampler_fill(Some(&sampler), Some(ours), code(of), out, count)
            }
            None => lanerand_fill(Some(ours), name, start, len, code(of), out, count),
        }
    };
    typed!(of, T, {
        let poison: T = bytemuck::checked::pod_read_unaligned(&[1; 16][..size_of::<T>()]);
        compare(
            input,
            vec![poison; count],
            |out, count| c(out.cast(), count),
            |out| sampler?.fill(rng, out).ok(),
        )
    })
}

fn step(pair: &mut Pair, law: &mut Law, input: &mut Unstructured) -> Result<()> {
    let (Pair(ours, rng), count) = (&mut *pair, input.int_in_range(0..=60)?);
    /// Calls a function with these first arguments, and an array like this one.
    macro_rules! same {
        ($function:ident($($argument:expr),* $(; $last:expr)?), $out:expr, $rust:expr) => {
            // SAFETY: `compare` gives a valid array or one that can be refused. The rest are valid.
            compare(input, $out, |out, count| unsafe { $function($($argument,)* out.cast(), count $(, $last)?) }, $rust)
        };
    }
    match input.int_in_range(0..=15)? {
        0..=3 => laws::any(input).map(|new| *law = new).and_then(|()| fill(pair, law, input)),
        // These meet the sampler that the engine keeps.
        4 => laws::varied(law, input).map(|new| *law = new).and_then(|()| fill(pair, law, input)),
        5 => fill(pair, law, input),
        6 => {
            let [a, b] =
                [*input.choose(&[0.0, -0.0, 0.3, 2.0])?, *input.choose(&[1.0, 1e-40, f32::NAN])?];
            let by_name = |name| {
                catalogue::find(name).unwrap().sampler(ValueType::F32, &[a.into(), b.into()]).ok()
            };
            match input.arbitrary()? {
                true => {
                    same!(lanerand_normal_f32(Some(ours), a, b), vec![7_f32; count], |out| by_name(
                        "normal"
                    )?
                    .fill(rng, out)
                    .ok())
                }
                false => {
                    same!(lanerand_gamma_f32(Some(ours), a, b), vec![7_f32; count], |out| by_name(
                        "gamma"
                    )?
                    .fill(rng, out)
                    .ok())
                }
            }
        }
        // Each of these may reach the end of the stream.
        7 => {
            let words = (((1 << 72) - rng.position()) / 16).saturating_sub(count as u128);
            lanerand::catalogue::find("bits")
                .unwrap()
                .try_skip(ValueType::U128, rng, words)
                .unwrap();
            let saved = rng.checkpoint();
            // SAFETY: that is the checkpoint's length.
            assert_eq!(
                unsafe { lanerand_restore(Some(ours), saved.as_ptr(), saved.len()) },
                LANERAND_OK
            );
            Ok(())
        }
        8 => {
            let mut saved = rng.stream(count as u64).checkpoint().to_vec();
            saved[count % LANERAND_CHECKPOINT_SIZE] ^= input.arbitrary::<u8>()? >> 6;
            saved.resize(saved.len() + input.int_in_range(0..=8)? / 4 - 1, 0);
            same!(lanerand_restore(Some(ours)), saved, |saved| Engine::from_checkpoint(saved)
                .map(|new| *rng = new)
                .ok())
        }
        9 => {
            same!(lanerand_shuffle(Some(ours); 3), Vec::from_iter((0..count as u8).map(|i| [i; 3])), |out| {
                rng.clone().skip_shuffle(count as u64, count as u128).map(|()| rng.shuffle(out)).ok()
            })
        }
        10 => {
            let population = laws::magnitude(input, 64)? as u64;
            same!(lanerand_sample_distinct(Some(ours), population), vec![7; count], |out| {
                rng.clone().skip_shuffle(population, count as u128).ok()?;
                rng.sample_distinct(population, count)
                    .map(|chosen| out.copy_from_slice(&chosen))
                    .ok()
            })
        }
        11 => {
            let weights = laws::list(input)?;
            same!(
                lanerand_sample_weighted(Some(ours), weights.as_ptr(), weights.len()),
                vec![7; count % 8],
                |out| {
                    rng.sample_weighted(&weights, out.len())
                        .map(|chosen| out.copy_from_slice(&chosen))
                        .ok()
                }
            )
        }
        12 => {
            let (dimensions, skip) =
                (input.int_in_range(0..=5)?, laws::magnitude(input, 53)? as u64);
            let mut c = lanerand_sobol_scrambled(dimensions, Some(ours));
            let mut sobol = Sobol::scrambled(dimensions, rng).ok();
            let skipped = sobol.as_mut().is_some_and(|sobol| sobol.skip(skip).is_ok());
            assert_eq!(lanerand_sobol_skip(c.as_deref_mut(), skip) == LANERAND_OK, skipped);
            same!(lanerand_sobol_normal_f32(c.as_deref_mut()), vec![7_f32; count], |out| sobol?
                .fill_normal(out)
                .ok())
        }
        13 => {
            let (times, rows) = (laws::list(input)?, laws::list(input)?);
            same!(lanerand_brownian_bridge_f64(times.as_ptr(), times.len()), rows, |rows| {
                BrownianBridge::new(&times).ok()?.transform(rows).ok()
            })
        }
        14 => {
            type Both = (unsafe extern "C" fn(*mut f64, usize) -> c_int, fn(&mut [f64]));
            let (c, rust) = *input.choose::<Both>(&[
                (lanerand_exp_f64, math::exp),
                (lanerand_ln_f64, math::ln),
                (lanerand_normal_cdf_f64, math::normal_cdf),
                (lanerand_normal_quantile_f64, math::normal_quantile),
            ])?;
            let values = laws::list(input)?;
            same!(c(), values, |values| {
                rust(values);
                Some(())
            })
        }
        _ => {
            let (terms, position) = (
                vec![input.arbitrary()?; input.int_in_range(623..=625)?],
                input.int_in_range(0..=630)?,
            );
            // SAFETY: that is the length of `terms`.
            let mut c =
                unsafe { lanerand_mt19937_from_state(terms.as_ptr(), terms.len(), position) };
            same!(lanerand_mt19937_fill(c.as_deref_mut()), vec![7; 20 * count], |out| {
                Mt19937::from_state(&terms, position).map(|mut twister| twister.fill(out)).ok()
            })
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (input, seed) = (&mut Unstructured::new(bytes), bytes.len() as u64);
    let mut pair = Pair(lanerand_new(seed).unwrap(), Engine::new(seed));
    let mut law = Law { name: "bits", value_type: "u8", args: Vec::new() };
    for _ in 0..16 {
        if input.is_empty() || step(&mut pair, &mut law, input).is_err() {
            break;
        }
        let mut saved = [0; LANERAND_CHECKPOINT_SIZE];
        // SAFETY: that is the length of `saved`.
        unsafe { lanerand_checkpoint(Some(&pair.0), saved.as_mut_ptr(), saved.len()) };
        assert_eq!(saved[..], pair.1.checkpoint(), "after {law:?}");
    }
});
