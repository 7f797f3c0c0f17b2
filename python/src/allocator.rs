//! The system's allocator, with the advice that NumPy gives for its own large arrays.
//!
//! A call copies its parameters, and builds tables from them. In small pages, the faults on that new
//! memory take longer than all the rest.

use std::alloc::{GlobalAlloc, Layout, System};

const HUGE_PAGE: usize = 1 << 21;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

#[inline]
fn advised(start: *mut u8, len: usize) -> *mut u8 {
    if len >= 2 * HUGE_PAGE && !start.is_null() {
        let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
        let (pages, len) = (start.wrapping_add(skipped), (len - skipped) / HUGE_PAGE * HUGE_PAGE);
        // SAFETY: the pages are within the allocation, and this advice changes none of their bytes.
        unsafe { libc::madvise(pages.cast(), len, libc::MADV_HUGEPAGE) };
    }
    start
}

// SAFETY: each method passes its arguments to `System`, and returns what that does.
unsafe impl GlobalAlloc for HugePages {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, start: *mut u8, layout: Layout, len: usize) -> *mut u8 {
        // SAFETY: the caller's promise.
        advised(unsafe { System.realloc(start, layout, len) }, len)
    }

    #[inline]
    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(start, layout) }
    }
}
