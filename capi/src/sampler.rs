//! A distribution that is set up once, for many fills.

use crate::argument::{Argument, Request, entry, value_type};
use crate::engine::Engine;
use crate::fill::fill_from;
use crate::pointer::{input, present, text};
use crate::status::{Result, ensure, make, run};
use lanerand::catalogue::{self, AnySampler, Slice};
use std::ffi::{c_char, c_int, c_void};

/// A distribution with its parameters. Threads may share one.
pub struct Sampler {
    // These two may borrow from `lists`, so they come first and are dropped first.
    pub(crate) any: AnySampler<'static>,
    pub(crate) request: Request<'static>,
    _lists: Vec<Vec<f64>>,
}

impl Sampler {
    /// Copies the lists. The request, which may borrow from the caller, must not vary.
    #[inline]
    pub(crate) unsafe fn new(mut request: Request<'static>) -> Result<Self> {
        let mut lists = Vec::new();
        for argument in request.arguments_mut() {
            if let catalogue::Argument::Slice(Slice::F64(list)) = argument {
                lists.push(list.to_vec());
                // SAFETY: the copy's elements stay in place and unchanged until `self` is dropped.
                *list = unsafe { &*std::ptr::from_ref(&lists[lists.len() - 1][..]) };
            }
        }
        Ok(Self { any: request.sampler()?, request, _lists: lists })
    }

    /// Whether it was made for just this. Floats are compared as bits, since −0 is not 0.
    #[inline]
    pub(crate) fn answers(&self, request: &Request) -> bool {
        use catalogue::Argument::{Float, Slice as List};
        let same = |pair| match pair {
            (&Float(a), &Float(b)) => a.to_bits() == b.to_bits(),
            (&List(Slice::F64(a)), &List(Slice::F64(b))) => {
                bytemuck::cast_slice::<_, u8>(a) == bytemuck::cast_slice::<_, u8>(b)
            }
            (a, b) => a == b,
        };
        let (ours, theirs) = (self.request.arguments(), request.arguments());
        std::ptr::eq(self.request.entry, request.entry)
            && (self.request.value_type, ours.len()) == (request.value_type, theirs.len())
            && ours.iter().zip(theirs).all(same)
    }
}

/// Sets up a distribution as `lanerand_fill` would, from numbers and lists, which it copies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_sampler_new(
    name: *const c_char,
    value_type: c_int,
    arguments: *const Argument,
    len: usize,
) -> Option<Box<Sampler>> {
    make(|| {
        let arguments = input("arguments", arguments, len)?;
        let request = Request::new(entry(text("name", name)?)?, value_type, arguments)?;
        ensure!(!request.varies(), "a sampler takes one number for a parameter, not an array");
        Sampler::new(request)
    })
}

/// Fills `out`, whose type must be the sampler's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lanerand_sampler_fill(
    sampler: Option<&Sampler>,
    rng: Option<&mut Engine>,
    value_type: c_int,
    out: *mut c_void,
    count: usize,
) -> c_int {
    run(|| {
        let (sampler, rng) = (&present("sampler", sampler)?.any, present("rng", rng)?);
        let (wanted, found) = (sampler.value_type(), self::value_type(value_type)?);
        ensure!(found == wanted, "the type of out must be {wanted}, but is {found}");
        fill_from(sampler, &mut rng.stream, found, out, count)
    })
}

/// The number of values in a row, which is 1 where there are no rows. For NULL it is 0.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_sampler_row_len(sampler: Option<&Sampler>) -> usize {
    sampler.map_or(0, |sampler| sampler.any.row_len().unwrap_or(1))
}

/// Moves `rng` on as if `count` values, or rows, had been filled.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_sampler_skip(
    sampler: Option<&Sampler>,
    rng: Option<&mut Engine>,
    count: u64,
) -> c_int {
    run(|| {
        Ok(present("sampler", sampler)?
            .any
            .try_skip(&mut present("rng", rng)?.stream, count.into())?)
    })
}

/// Frees a sampler.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_sampler_free(sampler: Option<Box<Sampler>>) {
    drop(sampler);
}
