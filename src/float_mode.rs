//! The thread's floating-point mode, which code in other languages may have changed.

#![allow(unsafe_code)]

use core::hint::black_box;

/// Calls `f` in the default floating-point mode, and then restores this thread's own, even if `f`
/// panics.
///
/// The default mode rounds to nearest, keeps subnormals and traps nothing. Rust assumes it, and so
/// do the promised values. A host program need not: loading a library that was built with
/// `-ffast-math` can turn on flush-to-zero. So a binding wraps each entry in this, which costs one
/// read of a register if the mode is the default already.
///
/// A new thread inherits the mode of the one that starts it, so start thread pools inside `f`.
/// On CPUs other than x86-64 and AArch64 this only calls `f`.
///
/// ```
/// use lanerand::prelude::*;
///
/// let mut tiny = [0.0_f32; 100];
/// lanerand::with_default_float_mode(|| {
///     Gamma::new(0.01, 1.0).map(|gamma| gamma.fill(&mut Engine::new(1), &mut tiny))
/// })?;
/// assert!(tiny.iter().any(|value| value.is_subnormal()));
/// # Ok::<(), lanerand::Error>(())
/// ```
#[inline]
pub fn with_default_float_mode<R>(f: impl FnOnce() -> R) -> R {
    if register::read() & register::MODE == register::DEFAULT {
        f()
    } else {
        with_mode(register::DEFAULT, f)
    }
}

#[cold]
#[inline(never)]
fn with_mode<R, F: FnOnce() -> R>(mode: register::Bits, f: F) -> R {
    struct Restore(register::Bits);

    impl Drop for Restore {
        fn drop(&mut self) {
            register::write(self.0);
        }
    }

    let _restore = Restore(register::read());
    register::write(register::read() & !register::MODE | mode);
    // The compiler may move arithmetic across a change of mode, but not out of an unknown function.
    black_box((|f| f()) as fn(F) -> R)(f)
}

/// MXCSR.
#[cfg(all(target_arch = "x86_64", target_feature = "sse", not(miri)))]
mod register {
    use core::arch::asm;

    pub type Bits = u32;
    /// Denormals-are-zero, the exception masks, rounding and flush-to-zero.
    pub const MODE: Bits = 0xFFC0;
    pub const DEFAULT: Bits = 0x1F80;

    #[inline]
    pub fn read() -> Bits {
        let mut bits = 0;
        // SAFETY: this only stores the register in `bits`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut bits, options(nostack, preserves_flags)) };
        bits
    }

    pub fn write(bits: Bits) {
        // SAFETY: this sets the mode that Rust assumes, or puts back the one that the host had.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const bits, options(nostack)) };
    }
}

/// FPCR.
#[cfg(all(target_arch = "aarch64", target_feature = "neon", not(miri)))]
mod register {
    use core::arch::asm;

    pub type Bits = u64;
    /// The status flags have a register of their own.
    pub const MODE: Bits = !0;
    pub const DEFAULT: Bits = 0;

    #[inline]
    pub fn read() -> Bits {
        let bits;
        // SAFETY: this only copies the register, which every program may read.
        unsafe { asm!("mrs {}, fpcr", out(reg) bits, options(nostack, preserves_flags)) };
        bits
    }

    pub fn write(bits: Bits) {
        // SAFETY: this sets the mode that Rust assumes, or puts back the one that the host had.
        unsafe { asm!("msr fpcr, {}", in(reg) bits, options(nostack)) };
    }
}

#[cfg(any(
    miri,
    not(any(
        all(target_arch = "x86_64", target_feature = "sse"),
        all(target_arch = "aarch64", target_feature = "neon"),
    ))
))]
mod register {
    pub type Bits = u32;
    pub const MODE: Bits = !0;
    pub const DEFAULT: Bits = 0;

    pub fn read() -> Bits {
        DEFAULT
    }

    pub fn write(_: Bits) {}
}

#[cfg(all(test, not(miri), any(target_arch = "x86_64", target_arch = "aarch64")))]
mod tests {
    use super::*;

    /// Flush-to-zero, and rounding towards zero.
    const FOREIGN: register::Bits = if cfg!(target_arch = "x86_64") { 0xFFC0 } else { 0x1C0_0000 };

    /// The bits of a subnormal result, and of one that rounds up.
    fn probe() -> [u32; 2] {
        [black_box(f32::MIN_POSITIVE) / 2.0, black_box(1.0_f32) / 3.0].map(f32::to_bits)
    }

    #[test]
    fn the_default_holds_inside_and_the_hosts_mode_returns() {
        with_mode(FOREIGN, || {
            assert_eq!(probe(), [0, 0x3EAA_AAAA]);
            assert_eq!(with_default_float_mode(probe), [0x40_0000, 0x3EAA_AAAB]);
            assert_eq!(register::read() & register::MODE, FOREIGN);
            assert!(std::panic::catch_unwind(|| with_default_float_mode(|| panic!())).is_err());
            assert_eq!(register::read() & register::MODE, FOREIGN);
        });
    }
}
