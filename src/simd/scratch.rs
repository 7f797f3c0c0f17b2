//! Memory that is about to be overwritten, without the cost of clearing it first.
#![allow(unsafe_code)]

use bytemuck::Pod;
use core::mem::MaybeUninit;

/// Gives `memory` arbitrary values, at no cost where the target has inline assembly.
#[inline(always)]
pub fn freeze<T: Pod>(memory: &mut [MaybeUninit<T>]) -> &mut [T] {
    // A value or two that are cleared can stay in registers.
    if memory.len() <= 2
        || cfg!(any(miri, not(any(target_arch = "x86_64", target_arch = "aarch64"))))
    {
        memory.fill(MaybeUninit::zeroed());
    } else {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        // SAFETY: this is a comment, and no instruction. It stands for code that writes some byte
        // to each place of the slice, which it is entitled to: the bytes that are there will do.
        unsafe {
            core::arch::asm!("/* {} */", in(reg) memory.as_mut_ptr(), options(nostack, preserves_flags));
        }
    }
    // SAFETY: either branch has initialised every byte, and any bytes make a valid `T`.
    unsafe { memory.assume_init_mut() }
}

/// Room on the stack for up to `MOST` values.
#[repr(align(64))]
pub struct Scratch<T, const MOST: usize>([MaybeUninit<T>; MOST]);

impl<T: Pod, const MOST: usize> Scratch<T, MOST> {
    #[cfg_attr(optimised, inline(always))]
    pub const fn new() -> Self {
        Self([const { MaybeUninit::uninit() }; MOST])
    }

    /// `len` arbitrary values.
    #[inline(always)]
    pub fn take(&mut self, len: usize) -> &mut [T] {
        freeze(&mut self.0[..len])
    }

    /// The same, and then zeros up to a multiple of `block`, for a pass that reads whole vectors.
    #[inline(always)]
    pub fn take_padded(&mut self, len: usize, block: usize) -> &mut [T] {
        let values = self.take(len.next_multiple_of(block));
        if values.len() > len {
            values[len..].fill(T::zeroed());
        }
        values
    }
}
