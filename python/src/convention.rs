//! The few places where NumPy means other things by its parameters than the library does.

use crate::dtype::typed;
use crate::given::Source;
use crate::job::Column;
use crate::number::{Number, Rule, named};
use lanerand::catalogue::ValueType;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Convention {
    /// `low` and an excluded `high`. Equal floats mean their one point.
    HalfOpen,
    /// `low` and an included `high`.
    Closed,
    /// The good and the bad items, where the library takes all and the good.
    Urn,
    /// Lists of probabilities, which broadcast, and whose last takes what the others leave.
    Remainder,
}

/// A run of parameters, for a convention to mend.
pub struct Run<'a, 'b> {
    pub sources: &'a [Source<'b>],
    /// The index of the first value, if values have parameters of their own.
    pub first: Option<usize>,
    /// The length of a list.
    pub width: usize,
    pub shown: ValueType,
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

impl Convention {
    pub const NAMED: [(&str, Self); 4] = [
        ("half-open", Self::HalfOpen),
        ("closed", Self::Closed),
        ("urn", Self::Urn),
        ("remainder", Self::Remainder),
    ];

    #[inline]
    pub fn is_bounds(self) -> bool {
        matches!(self, Self::HalfOpen | Self::Closed)
    }

    /// The parameters' names, if they are not those of the catalogue: as they are given, and as
    /// the library takes them.
    #[inline]
    pub fn names(self) -> Option<[&'static [&'static str]; 2]> {
        match self {
            Self::HalfOpen | Self::Closed => Some([&["low", "high"]; 2]),
            Self::Urn => {
                Some([&["ngood", "nbad", "nsample"], &["ngood + nbad", "ngood", "nsample"]])
            }
            Self::Remainder => None,
        }
    }

    /// Turns NumPy's parameters into the library's.
    pub fn apply(self, run: &Run, columns: &mut [Column]) -> PyResult<()> {
        match (self, columns) {
            (Self::HalfOpen | Self::Closed, [low, high]) => {
                run.bounds(self == Self::HalfOpen, low, high)
            }
            (Self::Urn, [good, bad, _]) if run.shown.size() == 4 => {
                run.urn(good, bad, u32::checked_add)
            }
            (Self::Urn, [good, bad, _]) => run.urn(good, bad, u64::checked_add),
            (Self::Remainder, [_, chances]) => run.remainders(chances.values_mut()),
            _ => Ok(()),
        }
    }
}

impl Run<'_, '_> {
    #[cold]
    fn error(&self, name: &str, at: usize, complaint: String) -> PyErr {
        let name = named(name, self.first.map(|first| first + at));
        PyValueError::new_err(format!("{name} must {complaint}"))
    }

    /// Refuses a range that holds no value of the type, and makes equal floats mean their point.
    fn bounds(&self, excluded: bool, low: &mut Column, high: &mut Column) -> PyResult<()> {
        let error = |at, rule: &str, high: Number| {
            Err(self.error("high", at, format!("be {rule}, but is {high}")))
        };
        macro_rules! floats {
            ($type:ty) => {{
                let pairs = low.values_mut::<$type>().iter_mut().zip(high.values_mut::<$type>());
                for (at, (low, high)) in pairs.enumerate() {
                    if !is_narrow((*low).into(), (*high).into(), self.shown) || !low.is_finite() {
                        continue;
                    }
                    let [from, to] = self.exact_bounds(at)?;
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
                    let rule = if excluded { "above low" } else { "at least low" };
                    return error(at, rule, Number::Whole(highs[at] as i128 + i128::from(excluded)));
                }
            }),
        }
        Ok(())
    }

    #[cold]
    fn exact_bounds(&self, at: usize) -> PyResult<[f64; 2]> {
        let mut ends = [0.0; 2];
        for (source, end) in self.sources.iter().zip(ends.chunks_mut(1)) {
            source.read(self.first.unwrap_or(0) + at, &Rule::for_floats("a bound"), end)?;
        }
        Ok(ends)
    }

    fn urn<T: bytemuck::Pod>(
        &self,
        good: &mut Column,
        bad: &mut Column,
        add: impl Fn(T, T) -> Option<T>,
    ) -> PyResult<()> {
        for (at, (&good, total)) in good.values().iter().zip(bad.values_mut()).enumerate() {
            let overflow = || self.error("ngood + nbad", at, "fit in the dtype".into());
            *total = add(good, *total).ok_or_else(overflow)?;
        }
        std::mem::swap(good, bad);
        Ok(())
    }

    /// A list that sums to 1 but for rounding is left as it is, so that a last cell of 0 stays empty.
    pub fn remainders(&self, chances: &mut [f64]) -> PyResult<()> {
        const SLACK: f64 = 1e-12;
        let is_chance = |chance: &f64| (0.0..=1.0).contains(chance);
        if !chances.iter().fold(true, |all, chance| all & is_chance(chance))
            && let Some(at) = chances.iter().position(|chance| !is_chance(chance))
        {
            let name = named("pvals", Some(self.first.unwrap_or(0) * self.width + at));
            let message = format!("{name} must be from 0 to 1, but is {}", chances[at]);
            return Err(PyValueError::new_err(message));
        }
        for (at, list) in chances.chunks_exact_mut(self.width).enumerate() {
            let (last, others) = list.split_last_mut().expect("a chunk is not empty");
            // A plain sum of so few is off by less than a quarter of the slack.
            if others.len() < 8000 && (plain_sum(others) + *last - 1.0).abs() < SLACK / 2.0 {
                continue;
            }
            let sum = kahan_sum(others);
            if sum > 1.0 + SLACK {
                return Err(self.error("pvals[:-1]", at, format!("sum to at most 1, not {sum}")));
            }
            if (sum + *last - 1.0).abs() > SLACK {
                *last = (1.0 - sum).max(0.0);
            }
        }
        Ok(())
    }
}

#[inline]
fn plain_sum(terms: &[f64]) -> f64 {
    let (fours, rest) = terms.as_chunks::<4>();
    let add = |sums: [f64; 4], four: &[f64; 4]| std::array::from_fn(|i| sums[i] + four[i]);
    fours.iter().fold([0.0; 4], add).iter().chain(rest).sum()
}

/// Its error does not grow with the length.
fn kahan_sum(terms: &[f64]) -> f64 {
    let add = |(sum, lost): (f64, f64), term: &f64| {
        let next = sum + (term - lost);
        (next, (next - sum) - (term - lost))
    };
    terms.iter().fold((0.0, 0.0), add).0
}
