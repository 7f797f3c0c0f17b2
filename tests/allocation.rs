//! Fills must not allocate. This is a program of its own, since it counts every allocation.
#![allow(unsafe_code)]

use lanerand::prelude::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static ALLOCATED: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.fetch_add(layout.size(), Relaxed);
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block came from `System`, with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn bytes_allocated(f: impl FnOnce()) -> usize {
    let before = ALLOCATED.load(Relaxed);
    f();
    ALLOCATED.load(Relaxed) - before
}

#[test]
fn memory_does_not_grow_with_the_calls_or_the_buffer() {
    let (gamma, uniform) = (Gamma::new(2.5, 1.0).unwrap(), Uniform::new(0.0, 1.0).unwrap());
    let mut buffer = vec![0.0; 1 << 25];
    for &generator in Generator::ALL {
        let mut rng = Engine::with_generator(generator, 1);
        let mut fills = |rng: &mut Engine| {
            for len in [1, 77, 100_000, 1 << 20] {
                gamma.fill(rng, &mut buffer[..len]);
                uniform.fill(rng, &mut buffer[..len]);
            }
        };
        assert!(
            (1..1 << 18).contains(&bytes_allocated(|| fills(&mut rng))),
            "the first builds the lanes"
        );
        assert_eq!(bytes_allocated(|| fills(&mut rng)), 0);
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    assert!(
        bytes_allocated(|| pool.install(|| uniform.par_fill(&mut Engine::new(1), &mut buffer)))
            < 1 << 18
    );
}
