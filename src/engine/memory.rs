//! What the operating system can do for, and tell about, a large buffer.
//!
//! Nothing here changes a mapping's flags or extent. `MADV_HUGEPAGE` would: it outlives the fill,
//! and splits the mapping, which `mremap` can then no longer grow.

use alloc::vec::Vec;
use bytemuck::Zeroable;
use core::ops::Range;

/// Smaller buffers need no care: they fit in a cache, and may hold no whole huge page.
pub const LARGE: usize = 4 << 20;

const HUGE_PAGE: usize = 2 << 20;

/// What to assume of a last-level cache whose size is unknown.
const USUAL_CACHE: usize = 32 << 20;

/// Large zeroed blocks come untouched from the system, so a fill is the first to write each page.
#[track_caller]
pub fn zeroed_vec<T: Zeroable>(len: usize) -> Vec<T> {
    let Ok(values) = bytemuck::try_zeroed_vec(len) else { out_of_memory::<T>(len) };
    values
}

/// An empty vector with room for `len` items.
#[track_caller]
pub fn vec_with_capacity<T>(len: usize) -> Vec<T> {
    let mut items = Vec::new();
    let Ok(()) = items.try_reserve_exact(len) else { out_of_memory::<T>(len) };
    items
}

#[track_caller]
fn out_of_memory<T>(len: usize) -> ! {
    panic!("there is no memory for {len} items of {} bytes", size_of::<T>())
}

/// How best to write a buffer. Threads that write parts of it share one plan.
pub struct Plan {
    /// Whether non-temporal stores would be faster. They are not on fresh pages, which the
    /// system's clearing has just put in the cache.
    pub non_temporal: bool,
    /// The addresses of the buffer's whole huge pages if it has yet to be touched, or else none.
    fresh: Range<usize>,
}

impl Plan {
    pub fn new<T>(out: &[T]) -> Self {
        let (start, len) = (out.as_ptr().addr(), size_of_val(out));
        if len < LARGE {
            return Self { non_temporal: false, fresh: 0..0 };
        }
        if system::is_resident(huge_page_of(start + len / 2)) {
            let non_temporal = cfg!(target_arch = "x86_64") && len > system::cache_size() / 4 * 3;
            return Self { non_temporal, fresh: 0..0 };
        }
        let fresh = start.next_multiple_of(HUGE_PAGE)..huge_page_of(start + len);
        Self { non_temporal: false, fresh }
    }

    /// Calls `write` with successive parts of `out`, which lies within the planned buffer, and
    /// the index of each one's first element.
    ///
    /// Fresh memory is faulted in a huge page at a time, and written while that is in the cache.
    pub fn for_each_part<T>(&self, out: &mut [T], write: &mut dyn FnMut(usize, &mut [T])) {
        if self.fresh.is_empty() {
            return write(0, out);
        }
        let mut first = 0;
        while first < out.len() {
            let start = out[first..].as_ptr().addr();
            let page = huge_page_of(start);
            if self.fresh.contains(&page) {
                system::fault_in(page);
            }
            let end = out.len().min(first + (page + HUGE_PAGE - start).div_ceil(size_of::<T>()));
            write(first, &mut out[first..end]);
            first = end;
        }
    }
}

fn huge_page_of(address: usize) -> usize {
    address / HUGE_PAGE * HUGE_PAGE
}

#[cfg(all(feature = "std", target_os = "linux"))]
#[allow(unsafe_code)]
mod system {
    use super::HUGE_PAGE;
    use std::fs::read_to_string;
    use std::ptr::without_provenance_mut;
    use std::sync::LazyLock;

    /// From Linux 6.1. The `libc` crate has it only for glibc.
    const MADV_COLLAPSE: libc::c_int = 25;

    /// A fault for every 4 KiB of fresh memory costs several times as much as filling it.
    ///
    /// Only memory that has a page can be collapsed into a huge one. Where that is refused, as
    /// under `MADV_NOHUGEPAGE`, one call for all the small pages is still cheaper than their faults.
    pub fn fault_in(page: usize) {
        /// `MADV_COLLAPSE` would override this setting of the machine's.
        static ALLOWED: LazyLock<bool> = LazyLock::new(|| {
            let setting = read_to_string("/sys/kernel/mm/transparent_hugepage/enabled");
            setting.is_ok_and(|setting| !setting.contains("[never]"))
        });
        let advise = |len, advice| {
            // SAFETY: neither advice changes a byte or a mapping, whatever the address.
            unsafe { libc::madvise(without_provenance_mut(page), len, advice) == 0 }
        };
        advise(1, libc::MADV_POPULATE_WRITE);
        let is_huge =
            is_resident(page + HUGE_PAGE / 2) || *ALLOWED && advise(HUGE_PAGE, MADV_COLLAPSE);
        if !is_huge {
            advise(HUGE_PAGE, libc::MADV_POPULATE_WRITE);
        }
    }

    /// Whether the page that starts at this address has been touched.
    pub fn is_resident(page: usize) -> bool {
        let mut resident = 1;
        // SAFETY: asked about one page, `mincore` writes at most the one byte that it is given.
        unsafe { libc::mincore(without_provenance_mut(page), 1, &raw mut resident) };
        resident & 1 == 1
    }

    /// The cache that one core shares. `sysconf` would give that of a whole socket.
    pub fn cache_size() -> usize {
        static SIZE: LazyLock<Option<usize>> = LazyLock::new(|| {
            let size = read_to_string("/sys/devices/system/cpu/cpu0/cache/index3/size");
            size.ok()?.trim().strip_suffix('K')?.parse::<usize>().ok()?.checked_mul(1024)
        });
        SIZE.unwrap_or(super::USUAL_CACHE)
    }
}

#[cfg(not(all(feature = "std", target_os = "linux")))]
mod system {
    pub fn fault_in(_: usize) {}

    pub fn is_resident(_: usize) -> bool {
        true
    }

    pub fn cache_size() -> usize {
        super::USUAL_CACHE
    }
}
