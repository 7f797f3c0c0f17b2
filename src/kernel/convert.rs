//! Filling with values so cheap that a copy of their words would double the time.

use super::{Layout, Part, Reader};
use crate::generators::{Convert, ROW_BYTES};
use crate::simd::{NonTemporal, Simd, Twice, aligned_part, vectorize};

const BYTES: Layout = Layout::of::<u8>(1);

/// Fills `out` with the conversion of as many bytes of the stream.
#[inline]
pub fn fill_by_conversion(convert: impl Convert, reader: &mut Reader, part: Part, out: &mut [u8]) {
    if out.len() < 4 * ROW_BYTES {
        through_buffer(convert, reader, out);
    } else if part.non_temporal {
        non_temporally(convert, reader, out);
    } else {
        in_generator(convert, reader, out);
    }
}

/// Whole rows skip the reader's buffer: the generator converts them, and writes them in place.
#[inline(never)]
fn in_generator(convert: impl Convert, reader: &mut Reader, out: &mut [u8]) {
    let (head, rest) = out.split_at_mut(reader.buffered().min(out.len()));
    let (rows, tail) = rest.as_chunks_mut();
    through_buffer(convert, reader, head);
    reader.generate(convert, rows);
    through_buffer(convert, reader, tail);
}

#[inline(never)]
fn non_temporally(convert: impl Convert, reader: &mut Reader, out: &mut [u8]) {
    let aligned = aligned_part(out);
    through_buffer(convert, reader, &mut out[..aligned.start]);
    NonTemporal::for_each_part(&mut out[aligned.clone()], BYTES.tile(), |out| {
        let (len, tile) = (out.len(), reader.tile(BYTES, out.len()));
        vectorize!(tile.cpu(), |simd| out.map(
            simd.wide(),
            tile.bytes,
            #[inline(always)]
            |words| convert.apply(words)
        ));
        reader.advance(len);
    });
    through_buffer(convert, reader, &mut out[aligned.end..]);
}

#[inline]
fn through_buffer<C: Convert>(convert: C, reader: &mut Reader, out: &mut [u8]) {
    if out.is_empty() {
        return;
    }
    let (len, tile) = (out.len(), reader.tile(BYTES, out.len()));
    let (cpu, bytes) = (tile.cpu(), tile.bytes);
    if C::IS_IDENTITY {
        out.copy_from_slice(&bytes[..len]);
    } else {
        vectorize!(cpu, |simd| convert.copy(Twice(simd), bytes, out));
    }
    reader.advance(len);
}
