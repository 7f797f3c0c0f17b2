//! From the parameters of a run of values to the library's sampler for that run.

use crate::dtype::typed;
use crate::errors::too_large;
use crate::given::Source;
use crate::law::{Bounds, Law};
use crate::number::{Number, Rule, named};
use bytemuck::Pod;
use lanerand::catalogue::{AnySampler, Argument, ValueType};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use smallvec::SmallVec;
use std::ops::Range;

/// Our own copy of a parameter, in the type that the library takes.
#[derive(Default)]
pub struct Column {
    words: SmallVec<[u64; 2]>,
    len: usize,
}

pub type Columns = SmallVec<[Column; 3]>;

impl Column {
    fn resize<T: Pod>(&mut self, len: usize) -> PyResult<&mut [T]> {
        let words = len.saturating_mul(size_of::<T>()).div_ceil(8);
        if words > self.words.len() {
            let zeros = bytemuck::try_zeroed_vec(words).map_err(|()| too_large(&[len]))?;
            self.words = SmallVec::from_vec(zeros);
        }
        self.len = len;
        Ok(self.values_mut())
    }

    fn values<T: Pod>(&self) -> &[T] {
        &bytemuck::cast_slice(&self.words)[..self.len]
    }

    fn values_mut<T: Pod>(&mut self) -> &mut [T] {
        &mut bytemuck::cast_slice_mut(&mut self.words)[..self.len]
    }
}

pub struct Job<'a> {
    law: &'a Law,
    shown: ValueType,
    sources: Vec<Source<'a>>,
    /// Whether values have parameters of their own, so that each run needs its own sampler.
    pub varies: bool,
}

/// Whether rounding to the type might have left no float between two bounds.
#[inline(always)]
pub fn is_narrow(low: f64, high: f64, value_type: ValueType) -> bool {
    let (epsilon, least) = match value_type {
        ValueType::F32 => (f32::EPSILON.into(), f32::MIN_POSITIVE.into()),
        _ => (f64::EPSILON, f64::MIN_POSITIVE),
    };
    (high - low).abs() <= low.abs() * epsilon + least
}

impl<'a> Job<'a> {
    pub fn new(law: &'a Law, shown: ValueType, sources: Vec<Source<'a>>) -> Self {
        let mut job = Self { law, shown, sources, varies: false };
        job.varies = (0..job.sources.len()).any(|at| job.is_each(at));
        job
    }

    fn is_each(&self, at: usize) -> bool {
        !self.law.is_list(at) && matches!(self.sources[at], Source::Array(..))
            // Bounds are compared, and mended, in pairs.
            || self.varies && self.law.bounds.is_some()
    }

    /// Checks the parameters of the values in `range`, and gives a sampler for those values.
    pub fn sampler<'c>(
        &self,
        range: Range<usize>,
        columns: &'c mut Columns,
    ) -> PyResult<AnySampler<'c>> {
        let law = self.law;
        columns.resize_with(self.sources.len(), Column::default);
        for (at, (source, column)) in self.sources.iter().zip(&mut *columns).enumerate() {
            let part = match source {
                _ if self.is_each(at) => range.clone(),
                Source::Array(items, _) => 0..items.len(),
                Source::Scalar(_) => 0..1,
            };
            let (taken, rule) = law.rule(at, self.shown);
            typed!(taken, T => source.read::<T>(part.start, &rule, column.resize(part.len())?)?);
        }
        if let (Some(bounds), [low, high]) = (law.bounds, &mut columns[..]) {
            self.settle_bounds(bounds, range.start, low, high)?;
        }
        let mut arguments = SmallVec::<[Argument; 3]>::new();
        for (at, column) in columns.iter().enumerate() {
            let is_slice = self.is_each(at) || law.is_list(at);
            arguments.push(typed!(law.rule(at, self.shown).0, T => match column.values::<T>() {
                values if is_slice => values.into(),
                values => values[0].into(),
            }));
        }
        let first = if self.varies { range.start } else { 0 };
        law.entry
            .sampler(law.made_as(self.shown), &arguments)
            .map_err(|error| law.error(error, first))
    }

    /// Refuses a range that holds no value of the type, and makes equal floats mean their point.
    fn settle_bounds(
        &self,
        bounds: Bounds,
        first: usize,
        low: &mut Column,
        high: &mut Column,
    ) -> PyResult<()> {
        let error = |at: usize, rule: &str, high: Number| {
            let name = named("high", self.varies.then_some(first + at));
            Err(PyValueError::new_err(format!("{name} must be {rule}, but is {high}")))
        };
        macro_rules! floats {
            ($type:ty) => {{
                let pairs = low.values_mut::<$type>().iter_mut().zip(high.values_mut::<$type>());
                for (at, (low, high)) in pairs.enumerate() {
                    if !is_narrow((*low).into(), (*high).into(), self.shown) || !low.is_finite() {
                        continue;
                    }
                    let [from, to] = self.exact_bounds(first + at)?;
                    if from != to && f64::from(*low) < from {
                        *low = low.next_up();
                    }
                    if from != to && f64::from(*low) >= to {
                        let rule = "above low, with a float of the dtype between them";
                        return error(at, rule, Number::Real(to));
                    }
                    *high = high.max(low.next_up());
                }
            }};
        }
        match self.shown {
            ValueType::F64 => floats!(f64),
            ValueType::F32 => floats!(f32),
            shown => typed!(shown, T => {
                let (lows, highs) = (low.values::<T>(), high.values::<T>());
                if let Some(at) = lows.iter().zip(highs).position(|(low, high)| low > high) {
                    let (rule, excess) =
                        if bounds == Bounds::HalfOpen { ("above low", 1) } else { ("at least low", 0) };
                    return error(at, rule, Number::Whole(highs[at] as i128 + excess));
                }
            }),
        }
        Ok(())
    }

    #[cold]
    fn exact_bounds(&self, index: usize) -> PyResult<[f64; 2]> {
        let mut ends = [0.0; 2];
        for (source, end) in self.sources.iter().zip(ends.chunks_mut(1)) {
            source.read(index, &Rule::for_floats("a bound"), end)?;
        }
        Ok(ends)
    }
}
