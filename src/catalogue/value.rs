//! The types that values can have, and slices whose type is known only at run time.
#![allow(unsafe_code)]

use crate::error::{Error, named, require};
use crate::simd::freeze;
use core::fmt::Debug;
use core::mem::MaybeUninit;

/// A type that a [`ValueType`] names.
#[expect(private_bounds, reason = "that seals the trait")]
pub trait Value: Sealed + Copy + Debug + Send + Sync + 'static {
    /// Its name.
    const TYPE: ValueType;
}

pub(super) trait Sealed: Sized {
    fn erase(values: &[Self]) -> Slice<'_>;
    fn erase_mut(values: &mut [Self]) -> SliceMut<'_>;
    fn recover(slice: Slice<'_>) -> Option<&[Self]>;
    fn recover_mut(slice: SliceMut<'_>) -> Option<&mut [Self]>;
}

macro_rules! value_types {
    ($($variant:ident $type:ident $name:literal,)*) => {
        /// The type of a distribution's values.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum ValueType {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        named!(ValueType, "type", $($variant = $name),*);

        impl ValueType {
            /// The size of a value in bytes.
            #[inline]
            pub fn size(self) -> usize {
                match self {
                    $(Self::$variant => size_of::<$type>(),)*
                }
            }
        }

        /// A slice of any such type. `From` makes one.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[expect(missing_docs)]
        pub enum Slice<'a> {
            $($variant(&'a [$type]),)*
        }

        /// A slice to fill, of any such type. `From` makes one.
        #[derive(Debug)]
        #[expect(missing_docs)]
        pub enum SliceMut<'a> {
            $($variant(&'a mut [$type]),)*
        }

        impl Slice<'_> {
            /// The type of its elements.
            pub fn value_type(&self) -> ValueType {
                match self {
                    $(Self::$variant(_) => ValueType::$variant,)*
                }
            }
        }

        impl<'a> SliceMut<'a> {
            /// The type of its elements.
            pub fn value_type(&self) -> ValueType {
                match self {
                    $(Self::$variant(_) => ValueType::$variant,)*
                }
            }

            /// Memory that need not be initialised, as a slice of arbitrary values.
            ///
            /// On x86-64 and AArch64 that costs nothing, except for `bool`s, which are cleared.
            ///
            /// # Errors
            ///
            /// If it is not a whole number of aligned values.
            #[inline(always)]
            pub fn from_uninit(
                value_type: ValueType,
                bytes: &'a mut [MaybeUninit<u8>],
            ) -> Result<Self, Error> {
                Ok(match value_type {
                    $(ValueType::$variant => Self::$variant(from_uninit(bytes)?),)*
                })
            }
        }

        $(
            impl Value for $type {
                const TYPE: ValueType = ValueType::$variant;
            }

            impl Sealed for $type {
                #[inline]
                fn erase(values: &[Self]) -> Slice<'_> {
                    Slice::$variant(values)
                }

                #[inline]
                fn erase_mut(values: &mut [Self]) -> SliceMut<'_> {
                    SliceMut::$variant(values)
                }

                #[inline]
                fn recover(slice: Slice<'_>) -> Option<&[Self]> {
                    if let Slice::$variant(values) = slice { Some(values) } else { None }
                }

                #[inline]
                fn recover_mut(slice: SliceMut<'_>) -> Option<&mut [Self]> {
                    if let SliceMut::$variant(values) = slice { Some(values) } else { None }
                }
            }
        )*
    };
}

value_types! {
    F32 f32 "f32",
    F64 f64 "f64",
    U8 u8 "u8",
    U16 u16 "u16",
    U32 u32 "u32",
    U64 u64 "u64",
    U128 u128 "u128",
    I8 i8 "i8",
    I16 i16 "i16",
    I32 i32 "i32",
    I64 i64 "i64",
    I128 i128 "i128",
    Bool bool "bool",
}

impl<'a, T: Value> From<&'a [T]> for Slice<'a> {
    fn from(values: &'a [T]) -> Self {
        T::erase(values)
    }
}

impl<'a, T: Value> From<&'a mut [T]> for SliceMut<'a> {
    fn from(values: &'a mut [T]) -> Self {
        T::erase_mut(values)
    }
}

#[inline]
fn from_uninit<T: Value>(bytes: &mut [MaybeUninit<u8>]) -> Result<&mut [T], Error> {
    if bytes.is_empty() {
        return Ok(&mut []);
    }
    let (start, len) = (bytes.as_ptr().cast::<T>(), bytes.len());
    require(start.is_aligned(), "the address of out", start, "aligned for its type")?;
    require(len.is_multiple_of(size_of::<T>()), "the size of out", len, "whole values")?;
    let bytes = freeze(bytes);
    if T::TYPE == ValueType::Bool {
        bytes.fill(0);
    }
    // SAFETY: the bytes are initialised, aligned, and whole values. Any bytes make a number, and
    // zeros make `bool`s.
    Ok(unsafe { core::slice::from_raw_parts_mut(bytes.as_mut_ptr().cast(), len / size_of::<T>()) })
}
