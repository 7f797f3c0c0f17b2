//! A tile of some of another's words, for a variate that is only a part of each value.

use super::reader::SLACK_BYTES;
use super::{Mode, Retry, Tile};

impl Tile<'_> {
    /// The words of 64 bits that must follow a tile's own, to complete its last vectors.
    pub const SLACK_WORDS: usize = SLACK_BYTES / 8;
}

impl<'a, M: Mode> Tile<'a, M> {
    /// The `N` words of 64 bits from word `first` on, from word `first + step` on, and so on. Each
    /// group keeps its address, and so has its own retry bits.
    ///
    /// A fill copies them to `room`, which is as long as they are and the slack.
    #[inline(always)]
    pub fn select<const N: usize>(&self, first: usize, step: usize, room: &'a mut [u64]) -> Self {
        let retry = Retry { offset: self.retry.offset + 8 * first, stride: 8 * step, ..self.retry };
        if M::ONE {
            return Self { bytes: &self.bytes[8 * first..], retry, ..*self };
        }
        let (words, slack) = room.split_at_mut(room.len() - Tile::SLACK_WORDS);
        let sources = self.bytes[8 * first..].chunks(8 * step);
        for (group, bytes) in words.as_chunks_mut::<N>().0.iter_mut().zip(sources) {
            *group = bytemuck::pod_read_unaligned(&bytes[..8 * N]);
        }
        // These look ordinary, so that idle lanes take no slow path.
        slack.fill(0x5555_5555_5555_5555);
        Self { bytes: bytemuck::must_cast_slice(room), retry, ..*self }
    }
}
