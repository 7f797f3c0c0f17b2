//! The checkpoint reader: whatever it accepts, it must save again unchanged, and be able to use.
#![no_main]

use lanerand::prelude::*;
use lanerand_fuzz::reference::stream::Key;

fn use_up<D: Sampler>(sampler: D, rng: &mut Engine) {
    let mut skipped = rng.clone();
    if sampler.try_skip(&mut skipped, 3).is_ok() {
        sampler.par_vec(rng, 3);
        assert_eq!(*rng, skipped);
    }
}

const USES: [fn(&mut Engine); 5] = [
    |rng| use_up(Bits::<u8>::new(), rng),
    |rng| use_up(Normal::new(0.0_f32, 1.0).unwrap(), rng),
    |rng| use_up(Normal::new(0.0_f64, 1.0).unwrap(), rng),
    |rng| use_up(Gamma::new(0.7_f32, 1.0).unwrap(), rng),
    |rng| use_up(Gamma::new(2.5_f64, 1.0).unwrap(), rng),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // No fuzzer guesses a checksum, so each input is also tried with the right one.
    let checksum = Key(0).absorb(bytes).0 as u64;
    for bytes in [bytes, &[bytes, &checksum.to_le_bytes()].concat()] {
        let Ok(mut rng) = Engine::from_checkpoint(bytes) else { continue };
        assert_eq!(rng.checkpoint(), bytes);
        // They share one engine, and so one jump to its position. Any may meet a pending half.
        let first = checksum as usize % USES.len();
        USES[first..].iter().chain(&USES[..first]).for_each(|call| call(&mut rng));
    }
});
