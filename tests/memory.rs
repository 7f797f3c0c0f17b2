//! What large fills do to the caller's memory, as the system sees it.
#![cfg(all(target_os = "linux", feature = "std"))]

use lanerand::prelude::*;
use memmap2::{Advice, MmapMut};
use std::panic::{AssertUnwindSafe, catch_unwind};

const MIB: usize = 1 << 20;

/// For each mapping that overlaps `bytes`, its value of a field of `/proc/self/smaps`.
fn mappings(bytes: &[u8], field: &str) -> Vec<String> {
    let (first, end) = (bytes.as_ptr().addr(), bytes.as_ptr_range().end.addr());
    let address = |hex| usize::from_str_radix(hex, 16).ok();
    let (mut overlaps, mut values) = (false, Vec::new());
    let smaps = std::fs::read_to_string("/proc/self/smaps").unwrap();
    for (key, value) in smaps.lines().filter_map(|line| line.split_once(' ')) {
        if let Some((from, to)) = key.split_once('-') {
            overlaps = address(from) < Some(end) && Some(first) < address(to);
        } else if overlaps && key == field {
            values.push(value.trim().to_owned());
        }
    }
    values
}

#[test]
fn a_fill_leaves_its_mapping_whole_and_unmarked() {
    let mut map = MmapMut::map_anon(40 * MIB).unwrap();
    let before = mappings(&map, "VmFlags:");
    Bits::new().fill(&mut Engine::new(1), &mut map[MIB..12 * MIB]);
    Bits::new().par_fill(&mut Engine::new(1), &mut map[20 * MIB..39 * MIB]);
    assert_eq!(mappings(&map, "VmFlags:"), before);

    // One mapping is what lets `realloc` grow a vector without copying it.
    let values: Vec<u8> = Bits::new().par_vec(&mut Engine::new(1), 40 * MIB);
    assert_eq!(mappings(&values, "VmFlags:"), before);
}

#[test]
fn a_refusal_of_huge_pages_is_respected() {
    let mut map = MmapMut::map_anon(16 * MIB).unwrap();
    map.advise(Advice::NoHugePage).unwrap();
    Bits::new().fill(&mut Engine::new(1), &mut map);
    assert_eq!(mappings(&map, "AnonHugePages:"), ["0 kB"]);
}

#[test]
fn fresh_memory_gets_the_same_values_and_no_others() {
    let (normal, len) = (Normal::new(0.0_f32, 1.0).unwrap(), 3 * MIB + 1);
    let (mut expected, mut end) = (vec![0.0; len], Engine::new(1));
    expected.chunks_mut(1001).for_each(|chunk| normal.fill(&mut end, chunk));
    for fill in [Normal::fill, Normal::par_fill] {
        let (mut map, mut rng) = (MmapMut::map_anon(16 * MIB).unwrap(), Engine::new(1));
        let values: &mut [f32] = bytemuck::cast_slice_mut(&mut map);
        // From an odd place, so that the huge pages' edges cut pairs of normals.
        fill(&normal, &mut rng, &mut values[1..=len]);
        assert!(values[1..=len] == expected && rng == end);
        assert!(values[0] == 0.0 && values[len + 1..].iter().all(|&value| value == 0.0));
    }
}

#[test]
fn results_too_large_for_memory_panic_and_leave_the_engine() {
    let calls: [fn(&mut Engine, usize); 2] = [
        |rng, len| drop(Bits::<u64>::new().par_vec(rng, len)),
        |rng, len| drop(rng.par_batches(len, 1, || (), |(), _, _| 0_u64)),
    ];
    for (call, len) in calls.into_iter().flat_map(|call| [(call, usize::MAX >> 5), (call, !0)]) {
        let mut rng = Engine::new(1);
        let panic = catch_unwind(AssertUnwindSafe(|| call(&mut rng, len))).unwrap_err();
        let message = format!("there is no memory for {len} items of 8 bytes");
        assert_eq!((panic.downcast_ref(), rng), (Some(&message), Engine::new(1)));
    }
}
