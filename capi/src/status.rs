//! The boundary: every call runs in the default floating-point mode, and a failure becomes a status.

use lanerand::{Error, with_default_float_mode};
use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char, c_int};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Success.
pub const LANERAND_OK: c_int = 0;
/// A pointer, a length, a name or a parameter is wrong.
pub const LANERAND_BAD_ARGUMENT: c_int = 1;
/// The bytes are no checkpoint that this release can read.
pub const LANERAND_BAD_CHECKPOINT: c_int = 2;
/// The call would pass the end of the stream.
pub const LANERAND_END_OF_STREAM: c_int = 3;
/// The system lacks a backend, threads or randomness.
pub const LANERAND_SYSTEM_ERROR: c_int = 4;
/// A fault in lanerand itself.
pub const LANERAND_INTERNAL_ERROR: c_int = 5;

/// A status and a message. Boxed, a result fits in a register.
pub(crate) struct Failure(Box<(c_int, CString)>);

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    #[cold]
    pub fn new(status: c_int, message: impl Display) -> Self {
        let message = CString::new(message.to_string().replace('\0', "")).unwrap_or_default();
        Self(Box::new((status, message)))
    }
}

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Checkpoint(_) => LANERAND_BAD_CHECKPOINT,
            Error::Position { .. } => LANERAND_END_OF_STREAM,
            Error::Backend(_) | Error::Entropy(_) => LANERAND_SYSTEM_ERROR,
            _ => LANERAND_BAD_ARGUMENT,
        };
        Self::new(status, error)
    }
}

/// Refuses an argument, with this message, unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($message:tt)*) => {
        if !$holds {
            let status = $crate::status::LANERAND_BAD_ARGUMENT;
            return Err($crate::status::Failure::new(status, format_args!($($message)*)));
        }
    };
}
pub(crate) use ensure;

thread_local! {
    static LAST: RefCell<Option<Failure>> = const { RefCell::new(None) };
}

#[inline]
fn guarded<T>(f: impl FnOnce() -> Result<T>) -> std::result::Result<T, c_int> {
    let result = catch_unwind(AssertUnwindSafe(|| with_default_float_mode(f)));
    result.unwrap_or_else(|panic| Err(caught(&*panic))).map_err(record)
}

#[cold]
fn caught(panic: &dyn Any) -> Failure {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
    Failure::new(LANERAND_INTERNAL_ERROR, text)
}

#[cold]
fn record(failure: Failure) -> c_int {
    let status = failure.0.0;
    // A handler at exit may call us after the thread's variables are gone.
    let _ = LAST.try_with(|last| last.replace(Some(failure)));
    status
}

/// The body of a function that returns a status.
#[inline]
pub(crate) fn run(f: impl FnOnce() -> Result) -> c_int {
    guarded(f).err().unwrap_or(LANERAND_OK)
}

/// The body of a function that returns a new object, or null.
#[inline]
pub(crate) fn make<T>(f: impl FnOnce() -> Result<T>) -> Option<Box<T>> {
    guarded(|| f().map(Box::new)).ok()
}

fn last<T>(f: impl FnOnce(&Failure) -> T) -> Option<T> {
    LAST.try_with(|last| last.borrow().as_ref().map(f)).ok()?
}

/// Why this thread's last failed call failed. The text lasts until its next failure.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_error_message() -> *const c_char {
    last(|failure| failure.0.1.as_ptr()).unwrap_or(c"".as_ptr())
}

/// The status of that call, which may be one that returned NULL.
#[unsafe(no_mangle)]
pub extern "C" fn lanerand_error_status() -> c_int {
    last(|failure| failure.0.0).unwrap_or(LANERAND_OK)
}
