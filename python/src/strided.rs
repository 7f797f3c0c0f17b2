//! The memory of a NumPy array, in any layout.
//!
//! It is reached through raw pointers, since it may be uninitialised, and other threads may write
//! it at any time.

use numpy::npyffi::NPY_ARRAY_WRITEABLE;
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use smallvec::SmallVec;
use std::marker::PhantomData;
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Axis {
    pub len: usize,
    /// In bytes.
    pub stride: isize,
}

/// The addresses of an array's items, in C order.
#[derive(Clone)]
pub struct Strided<'a> {
    pub start: *mut u8,
    /// Innermost first, never none, and merged wherever one continues another.
    axes: SmallVec<[Axis; 4]>,
    array: PhantomData<&'a ()>,
}

// SAFETY: these are only addresses, and whoever follows one says why that is sound.
unsafe impl Send for Strided<'_> {}
// SAFETY: as above.
unsafe impl Sync for Strided<'_> {}

pub fn axes_of<'a>(
    array: &'a Bound<PyUntypedArray>,
) -> impl DoubleEndedIterator<Item = Axis> + ExactSizeIterator + Clone + 'a {
    array.shape().iter().zip(array.strides()).map(|(&len, &stride)| Axis { len, stride })
}

pub fn start_of(array: &Bound<PyUntypedArray>) -> *mut u8 {
    // SAFETY: the pointer is to a live array.
    unsafe { (*array.as_array_ptr()).fields.data.cast() }
}

pub fn is_writeable(array: &Bound<PyUntypedArray>) -> bool {
    // SAFETY: the pointer is to a live array.
    unsafe { (*array.as_array_ptr()).fields.flags & NPY_ARRAY_WRITEABLE != 0 }
}

/// The addresses from an array's lowest byte to its highest.
pub fn extent(array: &Bound<PyUntypedArray>) -> Range<usize> {
    let start = start_of(array).addr();
    axes_of(array).fold(start..start + array.dtype().itemsize(), |extent, axis| {
        let reach = axis.len.saturating_sub(1) as isize * axis.stride;
        extent.start.wrapping_add_signed(reach.min(0))..extent.end.wrapping_add_signed(reach.max(0))
    })
}

/// Whether two items might share a byte, as they can after `as_strided`.
pub fn may_overlap_itself(array: &Bound<PyUntypedArray>) -> bool {
    if array.is_contiguous() {
        return false;
    }
    let mut axes: SmallVec<[Axis; 4]> = axes_of(array).filter(|axis| axis.len > 1).collect();
    axes.sort_unstable_by_key(|axis| axis.stride.unsigned_abs());
    let nested = axes.iter().try_fold(array.dtype().itemsize(), |inner, axis| {
        let stride = axis.stride.unsigned_abs();
        (stride >= inner).then(|| inner + (axis.len - 1) * stride)
    });
    nested.is_none()
}

impl<'a> Strided<'a> {
    /// From axes that are listed outermost first.
    pub fn new(start: *mut u8, outermost_first: impl DoubleEndedIterator<Item = Axis>) -> Self {
        let mut axes = SmallVec::<[Axis; 4]>::new();
        for axis in outermost_first.rev().filter(|axis| axis.len != 1) {
            match axes.last_mut() {
                Some(inner)
                    if inner.stride.checked_mul(inner.len as isize) == Some(axis.stride) =>
                {
                    inner.len *= axis.len;
                }
                _ => axes.push(axis),
            }
        }
        if axes.is_empty() {
            axes.push(Axis { len: 1, stride: 0 });
        }
        Self { start, axes, array: PhantomData }
    }

    pub fn of(array: &'a Bound<PyUntypedArray>) -> Self {
        Self::new(start_of(array), axes_of(array))
    }

    /// Items along the `own` axes, repeated to fill `shape`, to which they must broadcast.
    pub fn broadcast(start: *mut u8, own: &[Axis], shape: &[usize]) -> Self {
        let missing = shape.len() - own.len();
        let axes = shape.iter().enumerate().map(|(at, &len)| {
            let own = at.checked_sub(missing).map(|at| own[at]).filter(|own| own.len != 1);
            assert!(own.is_none_or(|own| own.len == len));
            Axis { len, stride: own.map_or(0, |own| own.stride) }
        });
        Self::new(start, axes)
    }

    pub fn len(&self) -> usize {
        self.axes.iter().map(|axis| axis.len).product()
    }

    /// Whether items of this size follow one another in memory.
    pub fn is_contiguous(&self, size: usize) -> bool {
        matches!(self.axes[..], [Axis { len, stride }] if len <= 1 || stride == size as isize)
    }

    /// Cuts the items in `range` into evenly spaced runs. Calls `f` with the places of each within
    /// the range, its first address, and its stride.
    #[inline]
    pub fn for_each_run(
        &self,
        range: Range<usize>,
        mut f: impl FnMut(Range<usize>, *mut u8, isize),
    ) {
        if range.is_empty() {
            return;
        }
        assert!(range.end <= self.len());
        let (inner, outer) = (self.axes[0], &self.axes[1..]);
        if outer.is_empty() {
            let first = self.start.wrapping_offset(range.start as isize * inner.stride);
            return f(0..range.len(), first, inner.stride);
        }
        let (mut column, mut rest) = (range.start % inner.len, range.start / inner.len);
        let (mut row, mut indices) = (self.start, SmallVec::<[usize; 4]>::new());
        for axis in outer {
            indices.push(rest % axis.len);
            row = row.wrapping_offset((rest % axis.len) as isize * axis.stride);
            rest /= axis.len;
        }
        let mut done = 0;
        while done < range.len() {
            let len = (inner.len - column).min(range.len() - done);
            f(done..done + len, row.wrapping_offset(column as isize * inner.stride), inner.stride);
            (done, column) = (done + len, 0);
            for (index, axis) in indices.iter_mut().zip(outer) {
                (*index, row) = (*index + 1, row.wrapping_offset(axis.stride));
                if *index < axis.len {
                    break;
                }
                (*index, row) = (0, row.wrapping_offset(-(axis.len as isize) * axis.stride));
            }
        }
    }

    /// Calls `f` with the address of each item.
    #[inline]
    pub fn for_each(&self, mut f: impl FnMut(*mut u8)) {
        let Axis { len, stride } = self.axes[0];
        for run in 0..self.axes[1..].iter().map(|axis| axis.len).product::<usize>() {
            let first = self.address(run * len);
            (0..len).for_each(|at| f(first.wrapping_offset(at as isize * stride)));
        }
    }

    /// The address of an item.
    #[inline]
    pub fn address(&self, mut place: usize) -> *mut u8 {
        let mut address = self.start;
        for axis in &self.axes {
            if place < axis.len.max(1) {
                return address.wrapping_offset(place as isize * axis.stride);
            }
            address = address.wrapping_offset((place % axis.len) as isize * axis.stride);
            place /= axis.len;
        }
        unreachable!("the place is that of an item")
    }
}
