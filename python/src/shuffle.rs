//! Shuffling in place, by the library's own swaps, so that stopping early loses no item.

use crate::errors::too_large;
use crate::interrupt::{DETACH_FROM, in_slabs};
use crate::shared::Shared;
use crate::strided::{Axis, Strided, axes_of, is_writeable, may_overlap_itself, start_of};
use lanerand::Engine;
use numpy::{PyArrayDescr, PyArrayDescrMethods};
use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use smallvec::{SmallVec, smallvec};
use std::mem::MaybeUninit;
use std::ops::Range;
use std::ptr;

/// What to shuffle in one array.
struct Deck<'a> {
    /// Each is shuffled by itself.
    lanes: Strided<'a>,
    axis: Axis,
    /// The items that move together, as addresses from 0.
    items: Strided<'a>,
    /// The bytes of an item that belong to the array. A view of some fields has gaps.
    fields: SmallVec<[Range<usize>; 1]>,
}

impl<'a> Deck<'a> {
    fn new(array: &'a Bound<PyUntypedArray>, axis: usize, apart: bool) -> PyResult<Self> {
        if !is_writeable(array) {
            return Err(PyValueError::new_err("x must be writeable, but is read-only"));
        }
        if may_overlap_itself(array) {
            return Err(PyValueError::new_err("x must not overlap itself"));
        }
        let others = |wanted: bool| {
            let others = axes_of(array).enumerate().filter(move |&(at, _)| wanted && at != axis);
            others.map(|(_, axis)| axis)
        };
        let mut deck = Self {
            lanes: Strided::new(start_of(array), others(apart)),
            axis: axes_of(array).nth(axis).ok_or_else(|| PyValueError::new_err("no such axis"))?,
            items: Strided::new(ptr::null_mut(), others(!apart)),
            fields: fields(&array.dtype())?,
        };
        let size = array.dtype().itemsize();
        if deck.fields.first() == Some(&(0..size)) && deck.items.is_contiguous(size) {
            deck.fields[0].end *= deck.items.len();
            deck.items = Strided::new(ptr::null_mut(), others(false));
        }
        Ok(deck)
    }

    /// Makes the steps from `first` on, which are numbered lane after lane.
    fn swap(&self, first: usize, others: &[u64]) {
        for field in &self.fields {
            macro_rules! swap_by {
                ($swap:expr) => {
                    // SAFETY: the places are within the axis, and the fields within the items, of a
                    // writeable array whose items do not overlap. Any bytes may be moved, and the
                    // types need no alignment or initialisation.
                    self.for_each_pair(first, others, field.start, |a, b| unsafe {
                        $swap(a.cast(), b.cast())
                    })
                };
            }
            match field.len() {
                1 => swap_by!(ptr::swap::<MaybeUninit<[u8; 1]>>),
                2 => swap_by!(ptr::swap::<MaybeUninit<[u8; 2]>>),
                4 => swap_by!(ptr::swap::<MaybeUninit<[u8; 4]>>),
                8 => swap_by!(ptr::swap::<MaybeUninit<[u8; 8]>>),
                16 => swap_by!(ptr::swap::<MaybeUninit<[u8; 16]>>),
                len => swap_by!(|a: *mut MaybeUninit<u8>, b| if a != b {
                    ptr::swap_nonoverlapping(a, b, len);
                }),
            }
        }
    }

    /// Calls `f` with the addresses, `offset` bytes on, of the two items of each swap.
    #[inline(always)]
    fn for_each_pair(
        &self,
        first: usize,
        others: &[u64],
        offset: usize,
        f: impl Fn(*mut u8, *mut u8),
    ) {
        let Axis { len, stride } = self.axis;
        let (first_lane, first_place) = (first / len, first % len);
        self.items.for_each(|item| {
            let (mut lane, mut place, mut others) = (first_lane, first_place, others);
            while !others.is_empty() {
                let (own, later) = others.split_at(others.len().min(len - place));
                let start = self.lanes.address(lane).wrapping_add(item.addr().wrapping_add(offset));
                let address = |place: usize| start.wrapping_offset(place as isize * stride);
                // The last place can only be swapped with itself.
                for (place, &other) in (place..len - 1).zip(own) {
                    f(address(place), address(other as usize));
                }
                (lane, place, others) = (lane + 1, 0, later);
            }
        });
    }

    /// About how many values could be made in the time of one swap.
    fn weight(&self) -> usize {
        self.items.len() * self.fields.iter().map(|field| field.len().div_ceil(32)).sum::<usize>()
    }
}

/// The bytes of an item that its dtype names, in order, and merged where they meet.
fn fields(dtype: &Bound<PyArrayDescr>) -> PyResult<SmallVec<[Range<usize>; 1]>> {
    let base = dtype.base();
    if !base.has_fields() {
        return Ok(smallvec![0..dtype.itemsize(); 1]);
    }
    let mut all = Vec::new();
    for name in base.names().unwrap_or_default() {
        let (field, offset) = base.get_field(&name)?;
        for bytes in fields(&field)? {
            let starts = (offset..offset + dtype.itemsize()).step_by(base.itemsize().max(1));
            all.extend(starts.map(|start| start + bytes.start..start + bytes.end));
        }
    }
    all.sort_unstable_by_key(|bytes| bytes.start);
    let mut merged = SmallVec::<[Range<usize>; 1]>::new();
    for bytes in all {
        match merged.last_mut() {
            Some(last) if bytes.start <= last.end => last.end = last.end.max(bytes.end),
            _ => merged.push(bytes),
        }
    }
    Ok(merged)
}

/// Gives arrays of one shape the same new order along `axis`. With `apart`, each lane along that
/// axis gets an order of its own.
pub fn arrays(
    py: Python,
    shared: &Shared,
    arrays: &[Bound<PyUntypedArray>],
    axis: usize,
    apart: bool,
) -> PyResult<()> {
    let [first, ..] = arrays else { return Ok(()) };
    if arrays.iter().any(|array| array.shape() != first.shape()) {
        return Err(PyValueError::new_err("x must have the shape of its mask"));
    }
    let decks = arrays.iter().map(|array| Deck::new(array, axis, apart));
    let decks: SmallVec<[Deck; 1]> = decks.collect::<PyResult<_>>()?;
    let (len, weight) = (decks[0].axis.len, decks[0].weight().max(1));
    let steps = len * decks[0].lanes.len();
    let run = |engine: &mut Engine, steps: Range<usize>| {
        engine.shuffle_steps(len as u64, steps, &mut |first, others| {
            decks.iter().for_each(|deck| deck.swap(first, others));
        });
    };
    let skip = |engine: &mut Engine| engine.skip_shuffle(len as u64, steps as u128);
    if steps.saturating_mul(weight) < DETACH_FROM {
        run(&mut *shared.with_room(py, skip)?, 0..steps);
        return Ok(());
    }
    // No other thread may see a reference to an object in mid-swap.
    let attached = arrays.iter().any(|array| array.dtype().has_object());
    shared.lend(py, skip, |engine| {
        in_slabs(py, steps, weight, |steps| {
            if attached {
                run(engine, steps)
            } else {
                py.detach(|| run(engine, steps))
            };
            Ok(())
        })
    })
}

pub fn list(shared: &Shared, list: &Bound<PyList>) -> PyResult<()> {
    let (py, len) = (list.py(), list.len());
    let skip = |engine: &mut Engine| engine.skip_shuffle(len as u64, len as u128);
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| too_large(&[len]))?;
    items.extend(list);
    if len < DETACH_FROM {
        shared.with_room(py, skip)?.shuffle(&mut items);
    } else {
        shared.lend(py, skip, |engine| {
            in_slabs(py, len, 1, |steps| {
                engine.shuffle_steps(len as u64, steps, &mut |first, others| {
                    (first..)
                        .zip(others)
                        .for_each(|(place, &other)| items.swap(place, other as usize));
                });
                Ok(())
            })
        })?;
    }
    items.into_iter().enumerate().try_for_each(|(place, item)| list.set_item(place, item))
}
