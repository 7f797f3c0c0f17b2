//! From C's pointers to references, with every check that can be made.

use crate::status::{Failure, LANERAND_BAD_ARGUMENT, Result, ensure};
use lanerand::catalogue::{SliceMut, Value};
use std::ffi::{CStr, c_char, c_void};
use std::mem::MaybeUninit;
use std::ops::Range;
use std::slice;

#[inline]
pub fn present<T>(name: &str, reference: Option<T>) -> Result<T> {
    reference.ok_or_else(|| Failure::new(LANERAND_BAD_ARGUMENT, format_args!("{name} is null")))
}

pub unsafe fn text<'a>(name: &str, start: *const c_char) -> Result<&'a str> {
    ensure!(!start.is_null(), "{name} is null");
    let text = CStr::from_ptr(start).to_str();
    text.map_err(|_| Failure::new(LANERAND_BAD_ARGUMENT, format_args!("{name} is not UTF-8")))
}

/// The addresses of `len` elements of `size` bytes, if an array could have them.
#[inline]
pub fn extent<T>(name: &str, start: *const T, len: usize, size: usize) -> Result<Range<usize>> {
    ensure!(!start.is_null() || len == 0, "{name} is null");
    let bytes = len.saturating_mul(size);
    let fits = bytes <= isize::MAX as usize && start.addr().checked_add(bytes).is_some();
    ensure!(fits, "the length of {name} is {len}, which no array can have");
    ensure!(start.is_aligned() || len == 0, "{name} is not aligned for its type");
    Ok(start.addr()..start.addr() + bytes)
}

#[inline]
pub fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start.max(b.start) < a.end.min(b.end)
}

#[inline]
pub unsafe fn input<'a, T>(name: &str, start: *const T, len: usize) -> Result<&'a [T]> {
    let is_empty = extent(name, start, len, size_of::<T>())?.is_empty();
    Ok(if is_empty { &[] } else { slice::from_raw_parts(start, len) })
}

#[inline]
pub unsafe fn in_place<'a, T>(name: &str, start: *mut T, len: usize) -> Result<&'a mut [T]> {
    let is_empty = extent(name, start, len, size_of::<T>())?.is_empty();
    Ok(if is_empty { &mut [] } else { slice::from_raw_parts_mut(start, len) })
}

#[inline(always)]
pub unsafe fn bytes<'a>(
    name: &str,
    start: *mut c_void,
    len: usize,
    size: usize,
) -> Result<&'a mut [MaybeUninit<u8>]> {
    in_place(name, start.cast(), extent(name, start, len, size)?.len())
}

/// An array of numbers that need not be initialised.
pub unsafe fn output<'a, T: Value>(name: &str, out: *mut T, len: usize) -> Result<&'a mut [T]> {
    SliceMut::from_uninit(T::TYPE, bytes(name, out.cast(), len, size_of::<T>())?)?;
    in_place(name, out, len)
}
