//! The catalogue's own rules: names, defaults, conversions and refusals.

use crate::cases;
use crate::support::subject::subject;
use lanerand::catalogue::{self, Argument, SliceMut, ValueType};
use lanerand::prelude::*;
use std::mem::MaybeUninit;

#[test]
fn every_name_finds_its_own_entry() {
    for entry in catalogue::entries() {
        for name in [entry.name].iter().chain(entry.aliases) {
            for spelling in
                [name.to_string(), name.to_uppercase().replace('-', "_"), name.replace('-', "")]
            {
                assert_eq!(catalogue::find(&spelling).unwrap().name, entry.name);
            }
        }
    }
    assert!(catalogue::find("gauss").unwrap_err().to_string().contains("lognormal"));
}

#[test]
fn defaults_and_conversions_give_the_typed_values() {
    let (mut found, rng) = ([0.0_f32; 50], || Engine::new(1));
    let gamma = catalogue::find("gamma").unwrap().sampler(ValueType::F32, &[3.into()]).unwrap();
    gamma.fill(&mut rng(), &mut found[..]).unwrap();
    assert_eq!(found[..], Gamma::new(3.0_f32, 1.0).unwrap().par_vec(&mut rng(), 50));
}

/// The catalogue's sampler searches at first, and builds its table in mid-run.
#[test]
fn a_choice_is_the_same_before_and_after_its_table() {
    let weights = Exponential::new(1.0).unwrap().par_vec(&mut Engine::new(2), 40_000);
    let expected = Choice::<u32>::new(&weights).unwrap().par_vec(&mut Engine::new(1), 1 << 20);
    for cut in [2, 5000, 1 << 20] {
        let choice = catalogue::find("choice").unwrap();
        let sampler = choice.sampler(ValueType::U32, &[weights[..].into()]).unwrap();
        let (mut rng, mut found) = (Engine::new(1), vec![0_u32; 1 << 20]);
        found.chunks_mut(cut).for_each(|out| sampler.par_fill(&mut rng, out).unwrap());
        assert!(found == expected, "{cut}");
    }
}

#[test]
fn refusals_name_their_cause() {
    let refused = |name, value_type, arguments: &[Argument], message: &str| {
        let error = catalogue::find(name).unwrap().sampler(value_type, arguments).unwrap_err();
        assert_eq!(error.to_string(), message);
    };
    use ValueType::*;
    refused("gamma", U8, &[], "type must be one of f64, f32 for gamma, but is u8");
    refused("gamma", F64, &[], "shape must be given, but is missing");
    refused("chi2", F64, &[1.into(); 2], "the number of arguments must be at most 1, but is 2");
    refused("int", U8, &[0.into(), 256.into()], "max must be of type u8, but is 256");
    refused("int", I8, &[2.into(), 1.into()], "max must be at least min, but is 1");
    refused("binomial", U32, &[2.5.into(), 0.5.into()], "trials must be of type u32, but is 2.5");
    refused("t", F32, &[[1.0_f64][..].into()], "df must be of type f32, but is a slice of f64");
    refused("sphere", F32, &[2.5.into()], "dimensions must be one u64, but is 2.5");
    let (trials, weights) = ([1_u32, 2][..].into(), [1.0; 3][..].into());
    refused("multinomial", U32, &[trials, weights], "weights must have length 4, but has length 3");
    refused("choice", U32, &[1.0.into()], "weights must be a slice of f64, but is 1.0");
}

#[test]
fn a_refused_fill_changes_nothing() {
    let (means, mut rng, mut out) = ([1.0, 2.0], Engine::new(1), [7_u32; 3]);
    let poisson = catalogue::find("poisson").unwrap();
    let each = poisson.sampler(ValueType::U32, &[means[..].into()]).unwrap();
    let wide = poisson.sampler(ValueType::U64, &[1.0.into()]).unwrap();
    let plain = poisson.sampler(ValueType::U32, &[1.0.into()]).unwrap();
    plain.try_skip(&mut rng, (1 << 69) - 2).unwrap();
    let before = rng.clone();
    for (sampler, cause) in [(&each, "length 2"), (&wide, "must be u64"), (&plain, "2^70")] {
        assert!(sampler.fill(&mut rng, &mut out[..]).unwrap_err().to_string().contains(cause));
        assert_eq!((&rng, out), (&before, [7; 3]));
    }
    plain.fill(&mut rng, &mut out[..2]).unwrap();
}

#[test]
fn an_entry_skips_as_its_samplers_do() {
    for law in cases::standard() {
        let (mut by_entry, mut by_sampler) = (Engine::new(1), Engine::new(1));
        let entry = catalogue::find(law.name).unwrap();
        let (sampler, value_type) = (subject(&law).unwrap(), law.value_type.parse().unwrap());
        let values = entry.try_skip(value_type, &mut by_entry, 1001);
        let rows = entry.try_skip_rows(value_type, &mut by_entry, sampler.row_len(), 1001);
        assert_eq!((values.is_ok(), rows.is_ok()), (!entry.has_rows, entry.has_rows));
        sampler.try_skip(&mut by_sampler, 1001).unwrap();
        assert_eq!(by_entry, by_sampler);
    }
}

#[test]
fn uninitialised_memory_must_be_whole_aligned_values() {
    #[repr(align(8))]
    struct Aligned([MaybeUninit<u8>; 24]);
    let Aligned(bytes) = &mut Aligned([MaybeUninit::new(9); 24]);
    assert!(SliceMut::from_uninit(ValueType::U32, &mut bytes[1..9]).is_err());
    assert!(SliceMut::from_uninit(ValueType::U32, &mut bytes[..9]).is_err());
    assert!(matches!(SliceMut::from_uninit(ValueType::F64, bytes), Ok(SliceMut::F64([_, _, _]))));
    let flags = SliceMut::from_uninit(ValueType::Bool, bytes);
    assert!(matches!(flags, Ok(SliceMut::Bool(flags)) if flags == [false; 24]));
}
