//! The checkpoint reader: whatever it accepts, it must save again unchanged, and be able to use.
#![no_main]

use lanerand::prelude::*;
use lanerand_fuzz::reference::stream::Key;

fn use_up<D: Sampler>(sampler: D, rng: &Engine) {
    let (mut skipped, mut filled) = (rng.clone(), rng.clone());
    if sampler.try_skip(&mut skipped, 3).is_ok() {
        sampler.par_vec(&mut filled, 3);
        assert_eq!(filled, skipped);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // No fuzzer guesses a checksum, so each input is also tried with the right one.
    let signed = [bytes, &(Key(0).absorb(bytes).0 as u64).to_le_bytes()].concat();
    for bytes in [bytes, &signed] {
        let Ok(rng) = Engine::from_checkpoint(bytes) else { continue };
        assert_eq!(rng.checkpoint(), bytes);
        use_up(Bits::<u8>::new(), &rng);
        use_up(Normal::new(0.0_f32, 1.0).unwrap(), &rng);
        use_up(Normal::new(0.0_f64, 1.0).unwrap(), &rng);
        use_up(Gamma::new(0.7_f32, 1.0).unwrap(), &rng);
        use_up(Gamma::new(2.5_f64, 1.0).unwrap(), &rng);
    }
});
