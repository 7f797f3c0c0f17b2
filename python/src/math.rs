//! The library's `math`, on arrays of any layout.

use crate::dtype::writeable;
use crate::errors::type_error;
use crate::fill::{CHUNK, chunks};
use crate::given::{Element, Given, Source};
use crate::number::{Number, Parameter, Rule};
use crate::shape::{check_out, new_array};
use crate::target::Target;
use crate::threads;
use lanerand::math::{self, Float};
use numpy::{PyArrayDescr, PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use std::ops::Range;

type Array<'py> = Bound<'py, PyUntypedArray>;

/// Applies the function of this name to `x`. Each of its results goes to an `out`, or else to a
/// new array. They are float32 if `x` is, and else float64.
#[pyfunction]
pub fn apply<'py>(
    name: &str,
    x: &Bound<'py, PyAny>,
    exponent: &Bound<'py, PyAny>,
    outs: Vec<Option<Bound<'py, PyAny>>>,
) -> PyResult<Vec<Array<'py>>> {
    lanerand::with_default_float_mode(|| {
        let single = PyArrayDescr::of::<f32>(x.py());
        let given = Given::new("x", x, false)?;
        let is_single = match given {
            Given::Scalar(_) => {
                x.getattr_opt("dtype")?.is_some_and(|own| single.eq(own).unwrap_or(false))
            }
            _ => matches!(given, Given::Array(_, Element::F32)),
        };
        let Given::Scalar(exponent) = Given::new("exponent", exponent, false)? else {
            return Err(type_error("exponent", "a single number", exponent));
        };
        match is_single {
            true => typed::<f32>(x.py(), name, given, exponent, &outs),
            false => typed::<f64>(x.py(), name, given, exponent, &outs),
        }
    })
}

fn typed<'py, T: Float + Parameter + numpy::Element>(
    py: Python<'py>,
    name: &str,
    mut given: Given<'py>,
    exponent: Number,
    outs: &[Option<Bound<'py, PyAny>>],
) -> PyResult<Vec<Array<'py>>> {
    let function: fn(&mut [T], &mut [T], T) = match name {
        "exp" => |x, _, _| math::exp(x),
        "ln" => |x, _, _| math::ln(x),
        "sin_cos" => |x, cos, _| math::sin_cos(x, cos).expect("the lengths are equal"),
        "pow" => |x, _, exponent| math::pow(x, exponent),
        "normal_cdf" => |x, _, _| math::normal_cdf(x),
        "normal_quantile" => |x, _, _| math::normal_quantile(x),
        _ => return Err(PyValueError::new_err(format!("there is no function {name}"))),
    };
    let mut power = [T::zeroed()];
    Source::Scalar(exponent).read(0, &Rule::for_floats("exponent"), &mut power)?;
    let arrays = results(&PyArrayDescr::of::<T>(py), &mut given, outs)?;
    let targets: Vec<_> = arrays.iter().map(Target::of).collect();
    let (source, len) = (given.source(given.shape()), targets[0].len);
    let work = |range: Range<usize>| {
        let most = range.len().min(CHUNK);
        let mut buffer = bytemuck::zeroed_vec::<T>(most * targets.len());
        chunks(range, CHUNK).try_for_each(|chunk| {
            let buffer = &mut buffer[..chunk.len() * targets.len()];
            let (first, second) = buffer.split_at_mut(chunk.len());
            source.read(chunk.start, &Rule::for_floats("x"), first)?;
            function(first, second, power[0]);
            for (target, values) in targets.iter().zip(buffer.chunks(chunk.len())) {
                target.scatter(chunk.clone(), values);
            }
            Ok(())
        })
    };
    threads::for_pieces(py, len, 1, work)?;
    drop(targets);
    Ok(arrays)
}

/// An array for each result, apart from each other and from `x`, unless one is `x` itself.
fn results<'py>(
    dtype: &Bound<'py, PyArrayDescr>,
    x: &mut Given<'py>,
    outs: &[Option<Bound<'py, PyAny>>],
) -> PyResult<Vec<Array<'py>>> {
    let mut arrays: Vec<Array> = Vec::new();
    for out in outs {
        let Some(out) = out else {
            arrays.push(new_array(x.shape(), dtype)?);
            continue;
        };
        let out = writeable(out)?;
        if !out.dtype().is_equiv_to(dtype) {
            let has = out.dtype();
            return Err(PyTypeError::new_err(format!(
                "out must have dtype {dtype}, but has {has}"
            )));
        }
        check_out(out, x.shape())?;
        for other in &arrays {
            if out.py().import("numpy")?.call_method1("shares_memory", (out, other))?.is_truthy()? {
                return Err(PyValueError::new_err("the arrays of out must not overlap"));
            }
        }
        x.keep_apart(out)?;
        arrays.push(out.clone());
    }
    Ok(arrays)
}
