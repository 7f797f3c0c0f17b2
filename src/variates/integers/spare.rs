//! A spare byte for each 64-bit word of the stream, from Threefry.
//!
//! Sixteen words share a block, so these cost far less than a block for each rejected word would.
//! The bytes of a group of 512 words lie as vectors make them, in [`Blocks`].

use crate::kernel::{MAX_TILE, Retry};
use crate::key::{Blocks, Counter, Domain};
use crate::simd::{MAX_LANES, Scratch};

const GROUP: usize = size_of::<Blocks>();
const _: () = assert!(GROUP == 512, "the size of a group is part of the format");

/// The index of the first block of the first word's group, and the word's place in that.
fn locate(retry: Retry) -> (u128, usize) {
    let word = retry.position() / 8;
    (word / GROUP as u128 * MAX_LANES as u128, word as usize % GROUP)
}

/// The byte of the first word.
pub fn byte(retry: Retry) -> u8 {
    let (first, place) = locate(retry);
    let block = retry
        .origin
        .key
        .block(Counter::new(Domain::Spare, first + (place / 4 % MAX_LANES) as u128));
    block[place / 4 / MAX_LANES].to_le_bytes()[place % 4]
}

/// Calls `f` with the bytes of `len` words, and then slack.
#[inline(always)]
pub fn with_bytes(retry: Retry, len: usize, f: impl FnOnce(&[u8])) {
    let (first, place) = locate(retry);
    let groups = (place + len).div_ceil(GROUP);
    let mut room = Scratch::<Blocks, { MAX_TILE / GROUP + 2 }>::new();
    let (room, origin) = (room.take(groups + 1), retry.origin);
    for (group, first) in room[..groups].iter_mut().zip((first..).step_by(MAX_LANES)) {
        origin.key.consecutive_blocks(origin.cpu, Domain::Spare, first, MAX_LANES, group);
    }
    f(&bytemuck::must_cast_slice(room)[place..]);
}
