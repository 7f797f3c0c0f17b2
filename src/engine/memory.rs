//! Writing buffers that are larger than the caches: huge pages, and stores that bypass the cache.
#![allow(unsafe_code)]

use crate::simd::{Cpu, Simd, Vector, vectorize};
use bytemuck::{NoUninit, Zeroable};

/// Smaller buffers need no care: they fit in a cache, and may hold no whole huge page.
pub const LARGE: usize = 4 << 20;

const LINE: usize = 64;
/// Values are made in a scratch of this many bytes, and streamed out from there.
const SCRATCH: usize = 2048;

/// Readies `out` for values that cost `cost` each, and says whether to [`stream`] them.
pub fn prepare<T>(out: &mut [T], cost: usize) -> bool {
    let bytes = size_of_val(out);
    if bytes < LARGE {
        return false;
    }
    system::ask_for_huge_pages(out.as_mut_ptr().cast(), bytes);
    // A slower kernel leaves time to fetch each line, and would only pay for the extra copy.
    cfg!(target_arch = "x86_64") && cost <= 2 * size_of::<T>() && bytes > system::cache_size()
}

/// Fills `out` in order, by calling `make` with the index of a part and room for it.
///
/// An ordinary store first reads its line from memory. A streaming store does not.
pub fn stream<T: NoUninit + Zeroable>(
    cpu: Cpu,
    out: &mut [T],
    mut make: impl FnMut(usize, &mut [T]),
) {
    #[repr(align(64))]
    struct Scratch<T>([T; SCRATCH]);

    /// Orders the streaming stores before whatever follows, even if `make` unwinds.
    struct Fence;
    impl Drop for Fence {
        fn drop(&mut self) {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: every x86-64 CPU has SSE.
            unsafe {
                core::arch::x86_64::_mm_sfence()
            };
        }
    }

    let start = out.as_ptr().align_offset(LINE).min(out.len());
    let (head, rest) = out.split_at_mut(start);
    let per_part = SCRATCH / size_of::<T>();
    let (middle, tail) = rest.split_at_mut(rest.len() / per_part * per_part);
    let end = start + middle.len();

    make(0, head);
    let mut scratch = Scratch([T::zeroed(); SCRATCH]);
    let (scratch, fence) = (&mut scratch.0[..per_part], Fence);
    for (index, part) in middle.chunks_exact_mut(per_part).enumerate() {
        make(start + index * per_part, scratch);
        // SAFETY: `part` is `SCRATCH` writable bytes that start on a line, and the bytes that it
        // gets are those of valid `T`s. Nothing else touches it until `fence` has been dropped.
        unsafe {
            copy_past_cache(cpu, bytemuck::must_cast_slice(scratch), part.as_mut_ptr().cast())
        };
    }
    drop(fence);
    make(end, tail);
}

/// # Safety
///
/// `to` must be aligned to a line and valid for writing `SCRATCH` bytes, and a fence must follow.
unsafe fn copy_past_cache(cpu: Cpu, from: &[u8], to: *mut u8) {
    #[inline(always)]
    unsafe fn copy<S: Simd>(simd: S, from: &[u8], to: *mut S::Register) {
        for (i, bytes) in from[..SCRATCH].chunks_exact(size_of::<S::Register>()).enumerate() {
            // SAFETY: register `i` lies within `SCRATCH` bytes, and is no larger than a line.
            unsafe { simd.stream(to.add(i), Vector::<S, u32>::from_bytes(simd, bytes).register()) };
        }
    }
    // SAFETY: the caller's promises are those that `copy` needs.
    vectorize!(cpu, |simd| unsafe { copy(simd, from, to.cast()) });
}

/// What to assume of a last-level cache whose size is unknown.
const USUAL_CACHE: usize = 32 << 20;

#[cfg(all(feature = "std", target_os = "linux"))]
mod system {
    /// A fault for every 4 KiB of fresh memory costs several times as much as filling it.
    pub fn ask_for_huge_pages(start: *mut u8, len: usize) {
        const HUGE_PAGE: usize = 2 << 20;
        let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
        let len = len.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: this advice changes no byte, and covers only pages within the caller's buffer.
        // A refusal merely leaves the pages small.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), len, libc::MADV_HUGEPAGE) };
    }

    pub fn cache_size() -> usize {
        #[cfg(target_env = "gnu")]
        // SAFETY: `sysconf` has no preconditions.
        if let size @ 1.. = unsafe { libc::sysconf(libc::_SC_LEVEL3_CACHE_SIZE) } {
            return size as usize;
        }
        super::USUAL_CACHE
    }
}

#[cfg(not(all(feature = "std", target_os = "linux")))]
mod system {
    pub fn ask_for_huge_pages(_: *mut u8, _: usize) {}

    pub fn cache_size() -> usize {
        super::USUAL_CACHE
    }
}
