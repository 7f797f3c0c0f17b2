//! Runs of operations that bytes describe. The property tests give them seeded bytes, and the
//! fuzzers their own.

use super::subject::{Call, each, subject};
use super::{SHORTER, laws};
use crate::reference::stream::Key;
use crate::reference::{END, Law, Reference};
use arbitrary::{Result, Unstructured};
use lanerand::Backend;
use lanerand::prelude::*;

/// Lengths on both sides of every vector, row and tile.
fn length(input: &mut Unstructured) -> Result<usize> {
    Ok(match input.int_in_range(0..=3)? {
        0 => input.int_in_range(0..=5)?,
        1 => input.int_in_range(0..=150)?,
        2 => (1 << input.int_in_range(3..=11)?) + input.int_in_range(0..=2)? - 1,
        _ => input.int_in_range(0..=2500)?,
    })
}

#[track_caller]
fn assert_same(ours: &[u128], expected: &[u128], what: impl std::fmt::Debug) {
    assert_eq!(ours.len(), expected.len(), "{what:?}");
    if let Some(at) = ours.iter().zip(expected).position(|(a, b)| a != b) {
        panic!(
            "value {at} of {} is {:#x}, not {:#x}: {what:?}",
            ours.len(),
            ours[at],
            expected[at]
        );
    }
}

fn assert_no_nan(law: &Law, bits: u128) {
    assert!(!law.number(bits).is_nan(), "{law:?}");
}

/// Valid laws of the kind of `law`, in a cycle.
fn mixed_laws(law: &Law, len: usize, input: &mut Unstructured) -> Result<Vec<Law>> {
    let (mut cycle, shared) = (vec![law.clone()], input.int_in_range(0..=3)?);
    for _ in 0..input.int_in_range(0..=6)? {
        let mut next = laws::varied(law, input)?;
        if let Some(arg) = next.args.get_mut(shared) {
            arg.clone_from(&law.args[shared]);
        }
        cycle.extend(Some(next).filter(|law| subject(law).is_ok()));
    }
    Ok(cycle.into_iter().cycle().take(len).collect())
}

/// Does the same to an engine and to the reference. The engine hops among `backends`.
pub fn against_reference(input: &mut Unstructured, backends: &[Backend]) -> Result<()> {
    let generator = *input.choose(Generator::ALL)?;
    let (mut rng, key) = if input.arbitrary()? {
        let seed = input.arbitrary()?;
        (Engine::with_generator(generator, seed), Key::from_number(generator as u8, seed))
    } else {
        let len = input.int_in_range(0..=20)?;
        let seed = input.bytes(len)?;
        (Engine::from_bytes(generator, seed), Key(generator as u128).absorb(seed))
    };
    let (mut reference, mut law) = (
        Reference::new(generator as u8, key),
        Law { name: "bits", value_type: "u32", args: Vec::new() },
    );

    for _ in 0..16 {
        if input.is_empty() {
            break;
        }
        rng.set_backend(*input.choose(backends)?).unwrap();
        // Staying with one kind exercises pending halves.
        let next = match input.int_in_range(0..=3)? {
            0 => law.clone(),
            1 => laws::varied(&law, input)?,
            _ => laws::any(input)?,
        };
        if subject(&next).is_err() {
            continue;
        }
        law = next;
        let sampler = subject(&law).unwrap();
        let len = length(input)?.div_ceil(sampler.row_len());
        let mut values = |law: &Law, count| {
            let values = reference.values(law, count);
            values.iter().for_each(|&bits| assert_no_nan(law, bits));
            values
        };
        let has_room = rng.position() + 256 * ((len + 2) * sampler.row_len()) as u128 <= END;
        match input.int_in_range(0..=11)? {
            0..=4 if has_room => {
                let call = *input.choose(&[Call::Fill, Call::ParFill, Call::Draw])?;
                let ours = sampler.values(&mut rng, call, len, input.int_in_range(0..=17)?);
                assert_same(&ours, &values(&law, len), (&law, call, &rng));
            }
            5..=6 if has_room => {
                let laws = mixed_laws(&law, len, input)?;
                let call = *input.choose(&[Call::Fill, Call::ParFill])?;
                if let Some(ours) = each(&laws, &mut rng, call, input.arbitrary()?) {
                    let expected: Vec<_> = laws.iter().flat_map(|law| values(law, 1)).collect();
                    assert_same(&ours, &expected, (&laws[..len.min(7)], &rng));
                }
            }
            7 if has_room && input.arbitrary()? => {
                let weights: Vec<f64> = laws::list(input)?.into_iter().cycle().take(len).collect();
                if weights.iter().all(|weight| weight.is_finite()) {
                    let positive = weights.iter().filter(|&&weight| weight > 0.0).count();
                    let count = positive >> input.int_in_range(0..=8)?;
                    let ours = rng.sample_weighted(&weights, count).unwrap();
                    assert_eq!(ours, reference.weighted(&weights, count), "{weights:?}");
                }
            }
            7 if has_room => {
                let population = (laws::magnitude(input, 64)? as u64).max(len as u64);
                assert_eq!(
                    rng.sample_distinct(population, len).unwrap(),
                    reference.sample(population, len as u64)
                );
                let mut order: Vec<u64> = (0..len as u64 / 2).collect();
                rng.shuffle(&mut order);
                assert_eq!(order, reference.sample(len as u64 / 2, len as u64 / 2));
            }
            8 if has_room && input.arbitrary()? => {
                let number = input.int_in_range(0..=999)?;
                let batch = rng.par_batches_in(
                    number..number + 1,
                    1000,
                    1,
                    || (),
                    |(), rng, _| rng.checkpoint(),
                );
                assert_eq!(batch, [reference.batch(number as u64).checkpoint()]);
            }
            8 => {
                let id = input.arbitrary()?;
                (rng, reference) = (rng.stream(id), reference.child(id));
            }
            9 => rng = Engine::from_checkpoint(&rng.checkpoint()).unwrap(),
            _ => {
                // Landing just before a power of two makes the next call cross it.
                let count = match input.int_in_range(0..=2)? {
                    0 => len as u128,
                    1 => laws::magnitude(input, 73)?,
                    _ => (1_u128 << input.int_in_range(10..=72)?)
                        .saturating_sub(rng.position() + len as u128),
                };
                assert_eq!(
                    sampler.try_skip(&mut rng, count).is_ok(),
                    reference.skip(&law, count).is_some()
                );
            }
        }
        assert_eq!(rng.checkpoint(), reference.checkpoint(), "after {law:?}");
    }
    Ok(())
}

/// Fills enough for threads to be used, from an arbitrary position, and compares with one thread.
pub fn parallel_against_serial(input: &mut Unstructured, pool: &rayon::ThreadPool) -> Result<()> {
    let law = laws::any(input)?;
    let Ok(sampler) = subject(&law) else { return Ok(()) };
    let generator = *input.choose(Generator::ALL)?;
    let mut rng = Engine::with_generator(generator, input.arbitrary()?);
    Bits::<u8>::new().skip(&mut rng, laws::magnitude(input, 70)?);
    sampler.try_skip(&mut rng, input.int_in_range(0..=3)?).unwrap();

    // Measured in bytes of the stream, so that cheap values come in greater numbers.
    let mut probe = rng.clone();
    sampler.try_skip(&mut probe, 1024).unwrap();
    let stride = ((probe.position() - rng.position()) / 1024) as usize;
    let mib = 1 << (20 - SHORTER);
    let len = (input.int_in_range(0..=20 * mib)? / stride).min(3 * mib / sampler.row_len());

    let (mut serial, offset) = (rng.clone(), input.int_in_range(0..=17)?);
    let laws = if input.ratio(1, 4)? { mixed_laws(&law, len / 8, input)? } else { Vec::new() };
    let expected = each(&laws, &mut serial, Call::Fill, true)
        .unwrap_or_else(|| sampler.values(&mut serial, Call::Fill, len, 0));
    let ours = pool.install(|| {
        each(&laws, &mut rng, Call::ParFill, false)
            .unwrap_or_else(|| sampler.values(&mut rng, Call::ParFill, len, offset))
    });
    assert_same(&ours, &expected, &law);
    assert_eq!(rng, serial);
    assert_same(
        &sampler.values(&mut rng, Call::Draw, 3, 0),
        &sampler.values(&mut serial, Call::Fill, 3, 0),
        &law,
    );
    Ok(())
}
