//! Memory for results, in any layout.

use crate::errors::value_error;
use crate::strided::Strided;
use lanerand::catalogue::{AnySampler, SliceMut, ValueType};
use lanerand::{Engine, Error};
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use rayon::ThreadPool;
use std::mem::MaybeUninit;
use std::ops::Range;
use std::ptr;

/// Writeable items, of which no two overlap. Threads may write different ones at once.
pub struct Target<'a> {
    items: Strided<'a>,
    pub len: usize,
    /// Of an item, in bytes: 1, 2, 4 or 8.
    pub size: usize,
    /// Whether the library can write it in place.
    pub direct: bool,
}

impl<'a> Target<'a> {
    /// # Safety
    ///
    /// The items must be writeable, and apart from each other and from any memory that Rust uses.
    #[inline]
    pub unsafe fn new(items: Strided<'a>, size: usize) -> Self {
        assert!(matches!(size, 1 | 2 | 4 | 8));
        let direct = items.is_contiguous(size) && items.start.addr() & (size - 1) == 0;
        Self { len: items.len(), items, size, direct }
    }

    /// For an array of numbers that is new, or has passed [`writeable`](crate::dtype::writeable).
    #[inline]
    pub fn of(array: &'a Bound<PyUntypedArray>) -> Self {
        // SAFETY: such an array is neither read-only nor overlaps itself.
        unsafe { Self::new(Strided::of(array), array.dtype().itemsize()) }
    }

    /// Fills the places in `range`. Unless the target is direct, they pass through `scratch`.
    #[inline]
    pub fn write(
        &self,
        sampler: &AnySampler,
        rng: &mut Engine,
        range: Range<usize>,
        scratch: &mut Scratch,
        pool: Option<&ThreadPool>,
    ) -> PyResult<()> {
        if !self.direct {
            self.scatter(range.clone(), scratch.fill(sampler, rng, range.len())?);
            return Ok(());
        }
        self.in_place(range, sampler.value_type(), |out| match pool {
            Some(pool) => pool.install(|| sampler.par_fill(rng, out)),
            None => sampler.fill(rng, out),
        })
    }

    /// Lends some items of a direct target.
    #[inline]
    pub fn in_place(
        &self,
        range: Range<usize>,
        value_type: ValueType,
        f: impl FnOnce(SliceMut) -> Result<(), Error>,
    ) -> PyResult<()> {
        assert!(self.direct && range.end <= self.len);
        let start = self.items.start.wrapping_add(range.start * self.size);
        // SAFETY: these bytes are within the target, and need not be initialised.
        let bytes =
            unsafe { std::slice::from_raw_parts_mut(start.cast(), range.len() * self.size) };
        SliceMut::from_uninit(value_type, bytes).and_then(f).map_err(value_error)
    }

    /// Copies items from the front of `bytes` to the places in `range`.
    #[inline]
    pub fn scatter<T: Copy>(&self, range: Range<usize>, bytes: &[T]) {
        #[inline]
        fn items<const N: usize>(
            to: &Strided,
            range: Range<usize>,
            from: *const MaybeUninit<[u8; N]>,
        ) {
            // SAFETY: each run is of items of the target, which have `N` bytes, and `from` has one
            // for each place.
            to.for_each_run(range, |places, mut item, stride| unsafe {
                if stride == N as isize && places.len() > 8 {
                    return ptr::copy_nonoverlapping(
                        from.add(places.start),
                        item.cast(),
                        places.len(),
                    );
                }
                for at in places {
                    ptr::copy_nonoverlapping(from.add(at), item.cast(), 1);
                    item = item.wrapping_offset(stride);
                }
            });
        }
        assert!(size_of_val(bytes) >= range.len() * self.size);
        match self.size {
            8 => items::<8>(&self.items, range, bytes.as_ptr().cast()),
            4 => items::<4>(&self.items, range, bytes.as_ptr().cast()),
            2 => items::<2>(&self.items, range, bytes.as_ptr().cast()),
            _ => items::<1>(&self.items, range, bytes.as_ptr().cast()),
        }
    }
}

/// Aligned memory for values on their way to a target.
#[derive(Default)]
pub struct Scratch(Vec<u64>);

impl Scratch {
    /// The bytes of the next `count` values.
    pub fn fill(
        &mut self,
        sampler: &AnySampler,
        rng: &mut Engine,
        count: usize,
    ) -> PyResult<&mut [MaybeUninit<u8>]> {
        let len = count * sampler.value_type().size();
        self.0.reserve(len.div_ceil(8));
        // SAFETY: the empty vector has room for `len` bytes, which need not be initialised.
        let bytes = unsafe { std::slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), len) };
        let out = SliceMut::from_uninit(sampler.value_type(), bytes).map_err(value_error)?;
        sampler.fill(rng, out).map_err(value_error)?;
        Ok(bytes)
    }
}
