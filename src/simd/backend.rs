//! Finding the CPU's backends, and running a kernel on one.

use super::Simd;
use super::portable::Portable;
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};
use crate::error::named;

/// A set of vector instructions. All backends give the same values; only their speed differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// AVX-512 F, DQ, VL and BW, on x86-64.
    Avx512,
    /// AVX2 and FMA, on x86-64.
    Avx2,
    /// Whatever the build's target has: SSE2, NEON, WebAssembly's SIMD, or nothing.
    Portable,
}

named!(Backend, "backend", Avx512 = "avx512", Avx2 = "avx2", Portable = "portable");

impl Backend {
    /// The fastest backend that this CPU has. New engines use it.
    pub fn best() -> Self {
        Cpu::best().backend()
    }

    /// Whether this CPU has the backend.
    pub fn is_available(self) -> bool {
        Cpu::new(self).is_some()
    }
}

/// A backend, with the proof that this CPU has it.
#[derive(Clone, Copy, Debug)]
pub enum Cpu {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    Portable(Portable),
}

impl Cpu {
    #[inline]
    pub fn new(backend: Backend) -> Option<Self> {
        match backend {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => Avx2::detect().map(Self::Avx2),
            #[cfg(not(target_arch = "x86_64"))]
            Backend::Avx512 | Backend::Avx2 => None,
            Backend::Portable => Some(Self::Portable(Portable)),
        }
    }

    #[inline]
    pub fn best() -> Self {
        Self::new(Backend::Avx512)
            .or_else(|| Self::new(Backend::Avx2))
            .unwrap_or(Self::Portable(Portable))
    }

    pub fn backend(self) -> Backend {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => Backend::Avx512,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Backend::Avx2,
            Self::Portable(_) => Backend::Portable,
        }
    }
}

/// `vectorize!(cpu, |simd| kernel(simd, ...))` compiles the expression once for each backend, and
/// runs the one that `cpu` names. Variables are captured by value.
macro_rules! vectorize {
    ($cpu:expr, |$simd:ident| $body:expr) => {
        match $cpu {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Cpu::Avx512($simd) => $crate::simd::vectorize!(@ $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Cpu::Avx2($simd) => $crate::simd::vectorize!(@ $simd, $body),
            $crate::simd::Cpu::Portable($simd) => $crate::simd::vectorize!(@ $simd, $body),
        }
    };
    (@ $simd:ident, $body:expr) => {
        $crate::simd::Simd::enter($simd, #[inline(always)] move || $body)
    };
}
pub(crate) use vectorize;

/// Runs `f` compiled for the best instructions that this CPU has, in a build for any CPU.
///
/// Only code that is inlined into `f` gains, so mark the closure, and any function of yours that
/// it calls, `#[inline(always)]`. Put whole loops inside, not single steps. Results do not change:
/// Rust neither reorders nor fuses floating-point arithmetic.
///
/// ```
/// let (mut prices, returns) = (vec![100.0_f64; 1024], vec![0.01; 1024]);
/// lanerand::dispatch(#[inline(always)] || {
///     for (price, r) in prices.iter_mut().zip(&returns) {
///         *price += *price * r;
///     }
/// });
/// assert_eq!(prices[0], 101.0);
/// ```
#[inline]
pub fn dispatch<R>(f: impl FnOnce() -> R) -> R {
    match Cpu::best() {
        #[cfg(target_arch = "x86_64")]
        Cpu::Avx512(simd) => simd.enter(f),
        #[cfg(target_arch = "x86_64")]
        Cpu::Avx2(simd) => simd.enter(f),
        Cpu::Portable(simd) => simd.enter(f),
    }
}
