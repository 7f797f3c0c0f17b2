//! From NumPy's name for a distribution, a dtype and two parameters to the library's samplers.

use crate::shared::Shared;
use crate::{Core, value_error};
use lanerand::Error;
use lanerand::prelude::*;
use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

pub struct Law<'a, 'py> {
    pub name: &'a str,
    /// A kind and a size in bytes, such as "f8".
    pub dtype: &'a str,
    pub a: &'a Bound<'py, PyAny>,
    pub b: &'a Bound<'py, PyAny>,
}

pub enum Action<'a, 'py> {
    Draw,
    /// A contiguous array of one dimension.
    Fill(&'a Bound<'py, PyAny>),
    Reserve(u128),
}

/// Evaluates `$body` with `$t` as the type of the law's dtype.
macro_rules! typed {
    ($law:ident, $t:ident in [$($dtype:literal $type:ty),*], $body:expr) => {
        match $law.dtype {
            $($dtype => {
                type $t = $type;
                $body
            })*
            dtype => Err(PyTypeError::new_err(format!("{} has no dtype {dtype}", $law.name))),
        }
    };
    ($law:ident, $t:ident: Float, $body:expr) => { typed!($law, $t in ["f8" f64, "f4" f32], $body) };
    // No count reaches 2^63, so int64 is made as uint64, and an array of it is viewed so.
    ($law:ident, $t:ident: Count, $body:expr) => { typed!($law, $t in ["i8" u64, "u8" u64, "u4" u32], $body) };
    ($law:ident, $t:ident: Integer, $body:expr) => {
        typed!($law, $t in ["i8" i64, "u8" u64, "i4" i32, "u4" u32, "i2" i16, "u2" u16, "i1" i8, "u1" u8], $body)
    };
}

impl<'py> Law<'_, 'py> {
    pub fn apply(&self, engine: &Shared, action: Action<'_, 'py>) -> PyResult<Bound<'py, PyAny>> {
        let Self { name, a, b, .. } = *self;
        macro_rules! act {
            ($built:expr) => {
                self.act(engine, $built.map_err(|error| self.error(error, 0))?, action)
            };
        }
        match name {
            "bits" => typed!(self, T: Integer, act!(Ok(Bits::<T>::new()))),
            "integers" => {
                typed!(self, T: Integer, act!(UniformInt::<T>::new(a.extract::<T>()?..=b.extract()?)))
            }
            "bernoulli" => act!(Bernoulli::new(a.extract()?)),
            "poisson" => typed!(self, T: Count, act!(Poisson::<T>::new(a.extract()?))),
            "binomial" => {
                typed!(self, T: Count, act!(Binomial::<T>::new(a.extract()?, b.extract()?)))
            }
            "geometric" => typed!(self, T: Count, act!(Geometric::<T>::new(a.extract()?))),
            "choice" => act!(Choice::<u64>::new(a.extract::<PyReadonlyArray1<f64>>()?.as_slice()?)),
            _ => typed!(self, T: Float, {
                let (a, b): (T, T) = (a.extract()?, b.extract()?);
                match name {
                    // NumPy takes an empty range to mean its one point.
                    "uniform" => act!(Uniform::new(a, if a == b { b.next_up() } else { b })),
                    "normal" => act!(Normal::new(a, b)),
                    "lognormal" => act!(LogNormal::new(a, b)),
                    "exponential" => act!(Exponential::with_mean(a)),
                    "gamma" => act!(Gamma::new(a, b)),
                    "beta" => act!(Beta::new(a, b)),
                    "chisquare" => act!(ChiSquared::new(a)),
                    "standard_t" => act!(StudentT::new(a)),
                    "weibull" => act!(Weibull::new(a, b)),
                    "laplace" => act!(Laplace::new(a, b)),
                    "cauchy" => act!(Cauchy::new(a, b)),
                    _ => Err(PyTypeError::new_err(format!("there is no distribution {name}"))),
                }
            }),
        }
    }

    fn act<D>(
        &self,
        engine: &Shared,
        sampler: D,
        action: Action<'_, 'py>,
    ) -> PyResult<Bound<'py, PyAny>>
    where
        D: Sampler<Output: Element + IntoPyObject<'py>>,
    {
        let py = self.a.py();
        match action {
            Action::Draw => {
                sampler.draw(&mut *engine.with_room(&sampler, 1)?).into_bound_py_any(py)
            }
            Action::Reserve(count) => {
                Core::from(engine.reserve(&sampler, count).map_err(value_error)?)
                    .into_bound_py_any(py)
            }
            Action::Fill(out) => {
                let mut out = writable(out)?;
                let out = out.as_slice_mut()?;
                engine.fill(
                    py,
                    &sampler,
                    out.len(),
                    self.is_slow(),
                    |rng, parallel| match parallel {
                        true => sampler.par_fill(rng, out),
                        false => sampler.fill(rng, out),
                    },
                )?;
                ().into_bound_py_any(py)
            }
        }
    }

    pub fn fill_each(
        &self,
        engine: &Shared,
        first: usize,
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<()> {
        /// `$like` is any sampler of the same kind, with which to move the engine.
        macro_rules! fill {
            ($like:expr, $each:path, $($parameter:ident),*) => {{
                $(let $parameter = self.$parameter.extract::<PyReadonlyArray1<_>>()?;)*
                let each = $each($($parameter.as_slice()?),*).map_err(|error| self.error(error, first))?;
                let Some(out) = out else { return Ok(()) };
                let (like, mut out) = ($like.map_err(value_error)?, writable(out)?);
                let (out, mut result) = (out.as_slice_mut()?, Ok(()));
                engine.fill(self.a.py(), &like, out.len(), true, |rng, parallel| {
                    result = if parallel { each.par_fill(rng, out) } else { each.fill(rng, out) };
                })?;
                result.map_err(value_error)
            }};
        }
        match self.name {
            "normal" => {
                typed!(self, T: Float, fill!(Normal::<T>::new(0.0, 1.0), Normal::<T>::each, a, b))
            }
            "gamma" => {
                typed!(self, T: Float, fill!(Gamma::<T>::new(1.0, 1.0), Gamma::<T>::each, a, b))
            }
            "exponential" => {
                typed!(self, T: Float, fill!(Exponential::<T>::new(1.0), Exponential::<T>::each_with_mean, a))
            }
            "poisson" => {
                typed!(self, T: Count, fill!(Poisson::<T>::new(1.0), Poisson::<T>::each, a))
            }
            "binomial" => {
                typed!(self, T: Count, fill!(Binomial::<T>::new(1, 1.0), Binomial::<T>::each, a, b))
            }
            "bernoulli" => fill!(Bernoulli::new(1.0), Bernoulli::each, a),
            name => Err(PyTypeError::new_err(format!("{name} takes no arrays of parameters"))),
        }
    }

    fn is_slow(&self) -> bool {
        !matches!(self.name, "bits" | "uniform" | "integers" | "bernoulli")
    }

    /// Gives a parameter NumPy's name for it, and counts its index from `first`.
    fn error(&self, mut error: Error, first: usize) -> PyErr {
        if let Error::Parameter { name, index, .. } = &mut error {
            *index = index.map(|index| first + index);
            *name = match (self.name, *name) {
                ("normal", "mean") | (_, "location") => "loc",
                ("normal", "sd") | ("exponential", _) => "scale",
                (_, "mu") => "mean",
                (_, "alpha") | ("weibull", _) => "a",
                (_, "beta") => "b",
                ("poisson", _) => "lam",
                (_, "trials") => "n",
                ("choice", "weight") => "p",
                (_, same) => same,
            };
        }
        value_error(error)
    }
}

fn writable<'py, T: Element>(out: &Bound<'py, PyAny>) -> PyResult<PyReadwriteArray1<'py, T>> {
    let busy = |error| PyValueError::new_err(format!("out cannot be written: {error}"));
    out.cast::<PyArray1<T>>()?.try_readwrite().map_err(busy)
}
