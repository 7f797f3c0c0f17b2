//! An entry of the catalogue, as one of NumPy's methods takes its arguments.

use crate::call::Call;
use crate::convention::{Convention, Run, is_narrow};
use crate::dtype::{Dtypes, is_float, limits, typed};
use crate::errors::{RangeError, value_error};
use crate::given;
use crate::kept::Kept;
use crate::number::{Parameter, Rule, named};
use lanerand::Error;
use lanerand::catalogue::{self, AnySampler, Argument, Entry, Kind, ValueType};
use numpy::PyArrayDescr;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// `Law(name, convention=None)` is the catalogue's entry of this name. Calls give its parameters in
/// order, and may leave the last to their defaults.
#[pyclass(frozen, module = "lanerand._native")]
pub struct Law {
    pub entry: &'static Entry,
    pub dtypes: Dtypes,
    pub convention: Option<Convention>,
    pub kept: Kept,
}

#[pymethods]
impl Law {
    #[new]
    #[pyo3(signature = (name, convention = None))]
    fn new(py: Python, name: &str, convention: Option<&str>) -> PyResult<Self> {
        let entry = catalogue::find(name).map_err(value_error)?;
        let find = |name| {
            let found = Convention::NAMED.iter().find(|known| known.0 == name);
            found.ok_or_else(|| PyValueError::new_err(format!("there is no convention {name}")))
        };
        let convention = convention.map(find).transpose()?.map(|found| found.1);
        let mut types = entry.value_types.to_vec();
        match types[0] {
            ValueType::U64 => types.insert(0, ValueType::I64),
            ValueType::I64 => types.push(ValueType::Bool),
            _ => {}
        }
        Ok(Self { entry, dtypes: Dtypes::new(py, &types)?, convention, kept: Kept::default() })
    }

    fn __getnewargs__(&self) -> (&str, Option<&str>) {
        let found = Convention::NAMED.iter().find(|known| Some(known.1) == self.convention);
        (self.entry.name, found.map(|found| found.0))
    }

    /// Whether each draw is a row of values, along the last axis.
    #[getter]
    fn has_rows(&self) -> bool {
        self.entry.has_rows
    }

    /// How many axes one draw's parameter has: 0 for a number, 1 for a list, or 2 for a matrix.
    #[inline]
    pub fn axes(&self, at: usize) -> usize {
        match self.entry.parameters[at].kind {
            Kind::List => 1,
            Kind::Matrix => 2,
            _ => 0,
        }
    }

    /// The dtype that was asked for, or that of `out`, or the default.
    fn dtype(
        &self,
        py: Python,
        dtype: Option<&Bound<PyAny>>,
        out: Option<&Bound<numpy::PyUntypedArray>>,
    ) -> PyResult<Py<PyArrayDescr>> {
        Ok(self.dtypes.choose(dtype, out)?.1.clone_ref(py))
    }

    /// The shape of what a call would give. It does not look at any element.
    fn shape<'py>(
        &self,
        parameters: &Bound<'py, PyTuple>,
        size: Option<&Bound<'py, PyAny>>,
        dtype: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(parameters.py(), Call::new(self, parameters, dtype, None)?.shape(size, None)?)
    }

    /// Copies of the parameters, as numbers and arrays. With `check`, they must be valid.
    fn snapshot<'py>(
        &self,
        parameters: &Bound<'py, PyTuple>,
        dtype: Option<&Bound<'py, PyAny>>,
        check: bool,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        lanerand::with_default_float_mode(|| {
            let call = Call::new(self, parameters, dtype, None)?;
            if check {
                call.check()?;
            }
            call.given.iter().map(|given| given.snapshot(parameters.py())).collect()
        })
    }
}

impl Law {
    /// NumPy's name for a parameter.
    #[inline]
    pub fn name(&self, at: usize) -> &'static str {
        let names = self.convention.and_then(Convention::names);
        names.map_or(self.entry.parameters[at].numpy_name, |[given, _]| given[at])
    }

    /// Whether a parameter may have more axes than one draw needs.
    pub fn broadcasts(&self, at: usize) -> bool {
        self.convention == Some(Convention::Remainder) || !self.entry.has_rows && self.axes(at) == 0
    }

    #[inline]
    pub fn has_bounds(&self) -> bool {
        self.convention.is_some_and(Convention::is_bounds)
    }

    /// The type in which the library makes values that NumPy will see as `shown`. No count
    /// reaches 2^63, and an integer that is 0 or 1 is a bool.
    #[inline]
    pub fn made_as(&self, shown: ValueType) -> ValueType {
        match (shown, self.entry.value_types[0]) {
            (ValueType::I64, ValueType::U64) => ValueType::U64,
            (ValueType::Bool, ValueType::I64) => ValueType::U8,
            _ => shown,
        }
    }

    /// The type in which the library takes a parameter, and what it must be to get there.
    #[inline(always)]
    pub fn rule(&self, at: usize, shown: ValueType) -> (ValueType, Rule<'static>) {
        let taken = self.entry.parameters[at].kind.element_type(self.made_as(shown));
        let mut rule = Rule::for_floats(self.name(at));
        if !is_float(taken) {
            rule.excess = i128::from(at == 1 && self.convention == Some(Convention::HalfOpen));
            let (least, most) = limits(taken);
            (rule.least, rule.most) =
                (least + rule.excess, most.min(limits(shown).1) + rule.excess);
        }
        (taken, rule)
    }

    /// The sampler, if the parameters are valid numbers that need no second look. This is only a
    /// quicker way for most small calls: a [`Call`] takes those that it declines.
    #[inline]
    pub fn quick_sampler(
        &self,
        parameters: &Bound<PyTuple>,
        shown: ValueType,
    ) -> Option<AnySampler<'static>> {
        if self.entry.has_rows || self.convention.is_some() && !self.has_bounds() {
            return None;
        }
        let mut arguments = [Argument::Float(0.0); 4];
        let arguments = arguments.get_mut(..parameters.len())?;
        for (at, value) in parameters.iter_borrowed().enumerate() {
            arguments[at] = self.quick_number(at, &value, shown)?;
        }
        if let (Some(_), [Argument::Float(low), Argument::Float(high)]) =
            (self.convention, &*arguments)
            && is_narrow(*low, *high, shown)
        {
            return None;
        }
        self.entry.sampler(self.made_as(shown), arguments).ok()
    }

    /// The same for a law of rows that takes a number and a short list, which goes in `list`.
    /// Such a sampler is quicker to build again than to keep.
    #[inline(never)]
    pub fn quick_rows<'a>(
        &self,
        parameters: &Bound<PyTuple>,
        shown: ValueType,
        list: &'a mut Vec<f64>,
    ) -> Option<AnySampler<'a>> {
        const SHORT: usize = 128;
        if self.convention != Some(Convention::Remainder) {
            return None;
        }
        let number = self.quick_number(0, &*parameters.get_borrowed_item(0).ok()?, shown)?;
        *list = given::short_list(&*parameters.get_borrowed_item(1).ok()?, SHORT)?;
        Run { sources: &[], first: None, width: list.len().max(1), shown }.remainders(list).ok()?;
        self.entry.sampler(self.made_as(shown), &[number, list[..].into()]).ok()
    }

    /// A parameter as the library takes it, if it is one number that converts.
    #[inline(always)]
    fn quick_number(
        &self,
        at: usize,
        value: &Bound<PyAny>,
        shown: ValueType,
    ) -> Option<Argument<'static>> {
        let (taken, rule) = self.rule(at, shown);
        let number = given::scalar(rule.name, value, !is_float(taken))?.ok()?;
        Some(typed!(taken, T => T::convert(number, &rule)?.into()))
    }

    /// Gives a parameter NumPy's name for it, and counts its index from `first`.
    #[cold]
    pub fn error(&self, error: Error, first: usize) -> PyErr {
        let Error::Parameter { name, index, value, rule } = error else {
            return value_error(error);
        };
        let parameters = self.entry.parameters;
        let at = parameters.iter().position(|parameter| parameter.name == name);
        let names = self.convention.and_then(Convention::names);
        let rename = |at: usize| names.map_or(parameters[at].numpy_name, |[_, taken]| taken[at]);
        let name = at.or((parameters.len() == 1).then_some(0)).map_or(name, rename);
        let name = named(name, index.map(|index| first + index));
        let message = format!("{name} must be {rule}, but is {value}");
        match value.parse::<f64>().is_ok_and(|value| !value.is_finite()) {
            true => RangeError::new_err(message),
            false => PyValueError::new_err(message),
        }
    }
}
