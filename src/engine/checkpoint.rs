//! Saving and restoring an engine.
//!
//! A checkpoint holds no lanes, only what they are rebuilt from, so no bad state can be loaded.

use super::Engine;
use crate::error::Error;
use crate::generators::Generator;
use crate::kernel::{END, Pair};
use crate::key::Key;
use crate::simd::Cpu;
use alloc::format;
use alloc::vec::Vec;
use bytemuck::{Pod, Zeroable};

const MAGIC: [u8; 5] = *b"LNRND";
const FORMAT: u8 = 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Record {
    magic: [u8; 5],
    format: u8,
    generator: u8,
    pending: u8,
    key: [u32; 4],
    position: [u8; 16],
    checksum: [u32; 2],
}

impl Record {
    fn expected_checksum(&self) -> [u32; 2] {
        let covered = &bytemuck::bytes_of(self)[..core::mem::offset_of!(Self, checksum)];
        let Key([first, second, ..]) = Key([0; 4]).absorb(covered);
        [first, second]
    }
}

impl Engine {
    /// The engine's state in 48 bytes, which [`from_checkpoint`](Self::from_checkpoint) reads on
    /// any machine and in any later release.
    ///
    /// ```
    /// use lanerand::prelude::*;
    ///
    /// let (mut rng, normal) = (Engine::new(7), Normal::new(0.0_f64, 1.0)?);
    /// normal.skip(&mut rng, 3);
    /// let mut resumed = Engine::from_checkpoint(&rng.checkpoint())?;
    /// assert_eq!(normal.draw(&mut resumed), normal.draw(&mut rng));
    /// # Ok::<(), lanerand::Error>(())
    /// ```
    pub fn checkpoint(&self) -> Vec<u8> {
        let record = Record {
            magic: MAGIC,
            format: FORMAT,
            generator: self.generator() as u8,
            pending: self.pending().map_or(0, |pair| pair as u8),
            key: self.reader.origin.key.0,
            position: self.position().to_le_bytes(),
            checksum: [0; 2],
        };
        bytemuck::bytes_of(&Record { checksum: record.expected_checksum(), ..record }).to_vec()
    }

    /// The engine that [`checkpoint`](Self::checkpoint) saved, on this CPU's best backend.
    ///
    /// # Errors
    ///
    /// If the bytes are truncated, altered, or from a newer release.
    pub fn from_checkpoint(bytes: &[u8]) -> Result<Self, Error> {
        let invalid = |reason: &str| Error::Checkpoint(reason.into());
        if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
            return Err(invalid("it does not start with \"LNRND\""));
        }
        if let Some(format) = bytes.get(MAGIC.len()).filter(|&&format| format > FORMAT) {
            return Err(invalid(&format!(
                "its format is {format}, newer than this release's {FORMAT}"
            )));
        }
        let record: Record = bytemuck::try_pod_read_unaligned(bytes).map_err(|_| {
            let fault = if bytes.len() < size_of::<Record>() { "truncated" } else { "too long" };
            invalid(&format!(
                "it is {fault}, at {} bytes and not {}",
                bytes.len(),
                size_of::<Record>()
            ))
        })?;
        if record.format != FORMAT || record.checksum != record.expected_checksum() {
            return Err(invalid("it was altered: the checksum does not match"));
        }

        let generator = Generator::ALL.iter().find(|&&known| known as u8 == record.generator);
        let generator =
            *generator.ok_or_else(|| invalid("its generator is newer than this release"))?;
        let position = u128::from_le_bytes(record.position);
        if position > END {
            return Err(invalid("its position is past the end of the stream"));
        }
        let mut engine = Self::from_key(generator, Key(record.key), Cpu::best());
        engine.reader.seek(position);
        if record.pending != 0 {
            let pair = pair_ending_at(position, record.pending);
            engine.set_pending(Some(
                pair.ok_or_else(|| invalid("its pending value is not one of a known pair"))?,
            ));
        }
        Ok(engine)
    }
}

fn pair_ending_at(position: u128, number: u8) -> Option<Pair> {
    let layout = Pair::ALL.into_iter().find(|&pair| pair as u8 == number)?.layout::<f32>();
    let fits = position >= layout.bytes(2) as u128 && position.is_multiple_of(layout.word as u128);
    layout.pair.filter(|_| fits)
}

/// As the bytes of [`Engine::checkpoint`].
#[cfg(feature = "serde")]
impl serde::Serialize for Engine {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.checkpoint().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Engine {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_checkpoint(&Vec::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
