//! Finding the CPU's backends, and running a kernel on one.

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

    /// Every backend that this CPU has. Each that it lacks is reported as skipped by `test`.
    #[cfg(test)]
    pub fn all(test: &str) -> impl Iterator<Item = Self> {
        use std::io::Write;
        Backend::ALL.iter().filter_map(move |&backend| {
            if !backend.is_available() {
                // The test harness would hide an `eprintln`.
                writeln!(std::io::stderr(), "SKIPPED {test} on {backend}: this CPU lacks it")
                    .unwrap();
            }
            Self::new(backend)
        })
    }

    /// The backend with the narrowest vectors that has this one's multiply-add.
    #[inline(always)]
    pub fn narrowest(self) -> Self {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(avx512) => Self::Avx2(avx512.0),
            other => other,
        }
    }

    /// Lets [`vectorize!`] name a closure that has an attribute, outside its `unsafe` block.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn kernel<R, F: FnOnce() -> R>(f: F) -> F {
        f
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
///
/// The entry points are items of the calling function, so a profile shows them under its name.
macro_rules! vectorize {
    ($cpu:expr, |$simd:ident| $body:expr) => {
        match $cpu {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Cpu::Avx512($simd) => {
                $crate::simd::vectorize!(@ avx512 "avx512f,avx512dq,avx512vl,avx512bw", $body)
            }
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Cpu::Avx2($simd) => $crate::simd::vectorize!(@ avx2 "avx2,fma", $body),
            $crate::simd::Cpu::Portable($simd) => $crate::simd::vectorize!(@ portable, $body),
        }
    };
    (@ $entry:ident $features:literal, $body:expr) => {{
        #[inline(never)]
        #[target_feature(enable = $features)]
        fn $entry<R>(f: impl FnOnce() -> R) -> R {
            f()
        }
        let f = $crate::simd::Cpu::kernel(#[inline(always)] move || $body);
        #[allow(unsafe_code)]
        // SAFETY: the token that was just matched proves that the CPU has these features.
        let result = unsafe { $entry(f) };
        result
    }};
    (@ portable, $body:expr) => {{
        // Out of line like the others, so that a dispatch stays a small function.
        #[inline(never)]
        fn portable<R>(f: impl FnOnce() -> R) -> R {
            f()
        }
        portable(#[inline(always)] move || $body)
    }};
}
pub(crate) use vectorize;

/// Like [`vectorize!`], but `simd` is a [`Scalar`](super::Scalar), with the CPU's multiply-add.
macro_rules! on_one_lane {
    ($cpu:expr, |$simd:ident| $body:expr) => {
        match $cpu.narrowest() {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Cpu::Avx2(avx2) => {
                let $simd = $crate::simd::Scalar(avx2);
                $crate::simd::vectorize!(@ fma "avx2,fma", $body)
            }
            _ => {
                let $simd = $crate::simd::Scalar($crate::simd::Portable);
                $crate::simd::vectorize!(@ portable, $body)
            }
        }
    };
}
pub(crate) use on_one_lane;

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
    vectorize!(Cpu::best(), |_simd| f())
}
