//! From the parameters of a run of draws to the library's sampler for that run.

use crate::convention::Run;
use crate::dtype::typed;
use crate::errors::too_large;
use crate::fill::CHUNK;
use crate::given::Source;
use crate::law::Law;
use bytemuck::Pod;
use lanerand::catalogue::{AnySampler, Argument, ValueType};
use pyo3::prelude::*;
use smallvec::SmallVec;
use std::ops::Range;

/// Our own copy of a parameter, in the type that the library takes.
#[derive(Default, PartialEq)]
pub struct Column {
    words: SmallVec<[u64; 2]>,
    pub len: usize,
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

    pub fn values<T: Pod>(&self) -> &[T] {
        &bytemuck::cast_slice(&self.words)[..self.len]
    }

    pub fn values_mut<T: Pod>(&mut self) -> &mut [T] {
        &mut bytemuck::cast_slice_mut(&mut self.words)[..self.len]
    }
}

pub struct Job<'a> {
    law: &'a Law,
    shown: ValueType,
    sources: Vec<Source<'a>>,
    /// For each source, how many of its elements a draw takes, and whether each takes its own.
    shares: SmallVec<[(usize, bool); 4]>,
    /// Whether any draw has parameters of its own, so that each run needs its own sampler.
    pub varies: bool,
}

impl<'a> Job<'a> {
    pub fn new(law: &'a Law, shown: ValueType, varies: bool) -> Self {
        Self { law, shown, sources: Vec::with_capacity(4), shares: SmallVec::new(), varies }
    }

    /// Adds the next parameter.
    pub fn push(&mut self, source: Source<'a>, share: usize, varies: bool) {
        self.sources.push(source);
        self.shares.push((share, varies));
    }

    /// About how many values a draw has: as many as it takes of any parameter.
    pub fn weight(&self) -> usize {
        self.shares.iter().fold(1, |most, &(share, _)| most.max(share))
    }

    /// How many draws' parameters to read at a time, if the job varies.
    pub fn reach(&self) -> usize {
        CHUNK.div_ceil(self.weight())
    }

    /// Checks the parameters of the draws in `range`, and gives a sampler for those draws.
    pub fn sampler<'c>(
        &self,
        range: Range<usize>,
        columns: &'c mut Columns,
    ) -> PyResult<AnySampler<'c>> {
        self.read(range.clone(), columns)?;
        self.build(range.start, columns)
    }

    /// Calls `f` with a sampler for the first `len` draws, which may be one that the law has kept.
    pub fn with_sampler<T>(
        &self,
        py: Python,
        len: usize,
        f: impl FnOnce(&AnySampler) -> PyResult<T>,
    ) -> PyResult<T> {
        let mut columns = Columns::new();
        self.read(0..len, &mut columns)?;
        if self.varies || (0..columns.len()).all(|at| self.law.axes(at) == 0) {
            return f(&self.build(0, &columns)?);
        }
        f(self.law.kept.get_or_build(py, self.shown, columns, |all| self.build(0, all))?.sampler())
    }

    /// Whether a parameter is read for each draw. A convention reads a draw's numbers side by side.
    fn is_each(&self, at: usize) -> bool {
        self.shares[at].1 || self.varies && self.law.convention.is_some()
    }

    /// Copies the parameters of the draws in `range`, as the library takes them.
    fn read(&self, range: Range<usize>, columns: &mut Columns) -> PyResult<()> {
        let law = self.law;
        columns.resize_with(self.sources.len(), Column::default);
        for (at, (source, column)) in self.sources.iter().zip(&mut *columns).enumerate() {
            let (draws, share) =
                (if self.is_each(at) { range.clone() } else { 0..1 }, self.shares[at].0);
            let (taken, rule) = law.rule(at, self.shown);
            let (first, len) = (draws.start * share, draws.len() * share);
            typed!(taken, T => source.read::<T>(first, &rule, column.resize(len)?)?);
        }
        if let Some(convention) = law.convention {
            let (first, width) = (Some(range.start).filter(|_| self.varies), self.weight());
            let run = Run { sources: &self.sources, first, width, shown: self.shown };
            convention.apply(&run, columns)?;
        }
        Ok(())
    }

    /// The sampler of the draws from `first` on.
    fn build<'c>(&self, first: usize, columns: &'c [Column]) -> PyResult<AnySampler<'c>> {
        let law = self.law;
        let mut arguments = SmallVec::<[Argument; 4]>::new();
        for (at, column) in columns.iter().enumerate() {
            let is_slice = self.is_each(at) || law.axes(at) > 0;
            arguments.push(typed!(law.rule(at, self.shown).0, T => match column.values::<T>() {
                values if is_slice => values.into(),
                values => values[0].into(),
            }));
        }
        let sampler = law.entry.sampler(law.made_as(self.shown), &arguments);
        sampler.map_err(|error| law.error(error, first))
    }
}
