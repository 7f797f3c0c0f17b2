//! Engines: seeds, streams, skips and checkpoints.

use crate::argument::{entry, value_type};
use crate::numbers::Call;
use crate::pointer::{input, output, present, text};
use crate::sampler::Sampler;
use crate::status::{Result, ensure, make, run};
use lanerand::Generator;
use std::ffi::{c_char, c_int};

/// The bytes of a checkpoint.
pub const LANERAND_CHECKPOINT_SIZE: usize = 48;

/// A stream of random bytes, and a position in it.
pub struct Engine {
    pub(crate) stream: lanerand::Engine,
    pub(crate) last_call: Option<Call>,
    /// That of the last fill by name or from lists, which are compared faster than set up.
    pub(crate) last_sampler: Option<Box<Sampler>>,
}

impl From<lanerand::Engine> for Engine {
    fn from(stream: lanerand::Engine) -> Self {
        Self { stream, last_call: None, last_sampler: None }
    }
}

/// Fails as `skip` would, but moves nothing. No array can reach the end from the stream's first half.
#[inline]
pub(crate) fn check_room(
    rng: &lanerand::Engine,
    skip: impl FnOnce(&mut lanerand::Engine) -> std::result::Result<(), lanerand::Error>,
) -> Result {
    if rng.position() < 1 << 71 { Ok(()) } else { Ok(skip(&mut rng.clone())?) }
}

unsafe fn named(generator: *const c_char) -> Result<Generator> {
    Ok(if generator.is_null() {
        Generator::default()
    } else {
        text("generator", generator)?.parse()?
    })
}

/// An engine of the default generator. Any seed is as good as any other.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_new(seed: u64) -> Option<Box<Engine>> {
    make(|| Ok(lanerand::Engine::new(seed).into()))
}

/// An engine of "sfc32", "xoshiro128ss" or "lfg". Here and below, NULL names the default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_with_generator(
    generator: *const c_char,
    seed: u64,
) -> Option<Box<Engine>> {
    make(|| Ok(lanerand::Engine::with_generator(named(generator)?, seed).into()))
}

/// An engine seeded with a text, or with any bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_from_bytes(
    generator: *const c_char,
    seed: *const c_char,
    len: usize,
) -> Option<Box<Engine>> {
    make(|| {
        Ok(lanerand::Engine::from_bytes(named(generator)?, input("seed", seed.cast(), len)?).into())
    })
}

/// An engine seeded by the operating system.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_from_os(generator: *const c_char) -> Option<Box<Engine>> {
    make(|| Ok(lanerand::Engine::from_os(named(generator)?)?.into()))
}

/// An independent engine, which depends on the seed of `rng` and on `id`, but not on its position.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_stream(rng: Option<&Engine>, id: u64) -> Option<Box<Engine>> {
    make(|| Ok(present("rng", rng)?.stream.stream(id).into()))
}

/// An engine that will give the same values.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_clone(rng: Option<&Engine>) -> Option<Box<Engine>> {
    make(|| Ok(present("rng", rng)?.stream.clone().into()))
}

/// Frees an engine.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_free(rng: Option<Box<Engine>>) {
    drop(rng);
}

/// Uses "avx512", "avx2" or "portable", and not the fastest that the CPU has. No value changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_set_backend(
    rng: Option<&mut Engine>,
    backend: *const c_char,
) -> c_int {
    run(|| Ok(present("rng", rng)?.stream.set_backend(text("backend", backend)?.parse()?)?))
}

/// Moves on as if `count` values of a distribution, such as "normal", had been filled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_skip(
    rng: Option<&mut Engine>,
    name: *const c_char,
    value_type: c_int,
    count: u64,
) -> c_int {
    run(|| {
        let (rng, entry) = (&mut present("rng", rng)?.stream, entry(text("name", name)?)?);
        Ok(entry.try_skip(self::value_type(value_type)?, rng, count.into())?)
    })
}

/// The same for `count` rows of `row_len` values, of a distribution such as "dirichlet".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_skip_rows(
    rng: Option<&mut Engine>,
    name: *const c_char,
    value_type: c_int,
    row_len: usize,
    count: u64,
) -> c_int {
    run(|| {
        let (rng, entry) = (&mut present("rng", rng)?.stream, entry(text("name", name)?)?);
        Ok(entry.try_skip_rows(self::value_type(value_type)?, rng, row_len, count.into())?)
    })
}

/// Writes the engine's state, which any machine and any later release can read. `len` must be at
/// least LANERAND_CHECKPOINT_SIZE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_checkpoint(
    rng: Option<&Engine>,
    out: *mut u8,
    len: usize,
) -> c_int {
    run(|| {
        const SIZE: usize = LANERAND_CHECKPOINT_SIZE;
        ensure!(len >= SIZE, "len must be at least {SIZE}, but is {len}");
        output("out", out, SIZE)?.copy_from_slice(&present("rng", rng)?.stream.checkpoint());
        Ok(())
    })
}

/// Makes `rng` the engine that a checkpoint holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_restore(
    rng: Option<&mut Engine>,
    checkpoint: *const u8,
    len: usize,
) -> c_int {
    run(|| {
        let rng = &mut present("rng", rng)?.stream;
        let mut saved = lanerand::Engine::from_checkpoint(input("checkpoint", checkpoint, len)?)?;
        saved.set_backend(rng.backend())?;
        *rng = saved;
        Ok(())
    })
}
