//! What the operating system can do for, and tell about, a large buffer.

/// Smaller buffers need no care: they fit in a cache, and may hold no whole huge page.
pub const LARGE: usize = 4 << 20;

/// What to assume of a last-level cache whose size is unknown.
const USUAL_CACHE: usize = 32 << 20;

/// Readies `out` to be written, and says whether stores that bypass the cache would be faster.
///
/// They are not on fresh pages, which the system's clearing has just put in the cache.
pub fn prepare<T>(out: &mut [T]) -> bool {
    let (start, len) = (out.as_mut_ptr().cast(), size_of_val(out));
    if len < LARGE {
        return false;
    }
    system::ask_for_huge_pages(start, len);
    cfg!(target_arch = "x86_64")
        && len > system::cache_size() / 4 * 3
        && !system::is_fresh(start, len)
}

#[cfg(all(feature = "std", target_os = "linux"))]
#[allow(unsafe_code)]
mod system {
    use std::sync::LazyLock;

    const HUGE_PAGE: usize = 2 << 20;

    fn next_huge_page(address: *mut u8) -> *mut libc::c_void {
        address.map_addr(|address| address.next_multiple_of(HUGE_PAGE)).cast()
    }

    /// A fault for every 4 KiB of fresh memory costs several times as much as filling it.
    pub fn ask_for_huge_pages(start: *mut u8, len: usize) {
        let first = next_huge_page(start);
        let len = len.saturating_sub(first.addr() - start.addr()) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: this advice changes no byte, and covers only pages within the caller's buffer.
        // A refusal merely leaves the pages small.
        unsafe { libc::madvise(first, len, libc::MADV_HUGEPAGE) };
    }

    /// Whether a page near the middle has yet to be touched.
    pub fn is_fresh(start: *mut u8, len: usize) -> bool {
        let mut resident = 1;
        // SAFETY: asked about one page, `mincore` writes at most the one byte that it is given.
        unsafe {
            libc::mincore(next_huge_page(start.wrapping_add(len / 2 - 1)), 1, &raw mut resident)
        };
        resident & 1 == 0
    }

    /// The cache that one core shares. `sysconf` would give that of a whole socket.
    pub fn cache_size() -> usize {
        static SIZE: LazyLock<Option<usize>> = LazyLock::new(|| {
            let size = std::fs::read_to_string("/sys/devices/system/cpu/cpu0/cache/index3/size");
            size.ok()?.trim().strip_suffix('K')?.parse::<usize>().ok()?.checked_mul(1024)
        });
        SIZE.unwrap_or(super::USUAL_CACHE)
    }
}

#[cfg(not(all(feature = "std", target_os = "linux")))]
mod system {
    pub fn ask_for_huge_pages(_: *mut u8, _: usize) {}

    pub fn is_fresh(_: *mut u8, _: usize) -> bool {
        false
    }

    pub fn cache_size() -> usize {
        super::USUAL_CACHE
    }
}
