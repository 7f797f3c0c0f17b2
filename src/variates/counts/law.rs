//! The parameters of counts, for a tile and for the lanes of a vector.

use crate::kernel::Param::{self, Each, Same};
use crate::kernel::{Column, Picked};
use crate::simd::{Mask, Simd, Vector};

/// Inversion takes time in proportion to the mean, and from here on rejection is faster.
pub const REJECTION_FROM: f64 = 32.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Law<'a> {
    Poisson(Param<'a, f64>),
    Binomial(Param<'a, u64>, Param<'a, f64>),
}

/// A law in each lane. A binomial is sampled as the count of its rarer outcome.
#[derive(Clone, Copy)]
pub(crate) struct LawLanes<S: Simd> {
    pub mean: Vector<S, f64>,
    pub binomial: Option<Trials<S>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Trials<S: Simd> {
    pub count: Vector<S, u64>,
    pub n: Vector<S, f64>,
    /// The probability of the rarer outcome.
    pub p: Vector<S, f64>,
    /// Where that outcome is failure.
    pub flipped: Mask<S, u64>,
}

/// A [`Law`], ready to be read in vectors.
#[derive(Clone, Copy)]
pub(crate) struct LawColumns<'a, S: Simd> {
    trials: Option<Column<'a, S, u64>>,
    mean_or_p: Column<'a, S, f64>,
}

impl<'a> Law<'a> {
    #[inline(always)]
    fn parts(self) -> (Option<Param<'a, u64>>, Param<'a, f64>) {
        match self {
            Self::Poisson(mean) => (None, mean),
            Self::Binomial(trials, p) => (Some(trials), p),
        }
    }

    #[inline(always)]
    pub fn columns<S: Simd>(self, simd: S) -> LawColumns<'a, S> {
        let (trials, mean_or_p) = self.parts();
        let trials = trials.map(
            #[inline(always)]
            |trials| Column::new(simd, trials),
        );
        LawColumns { trials, mean_or_p: Column::new(simd, mean_or_p) }
    }

    /// The first value's law, in every lane.
    #[inline(always)]
    pub fn first<S: Simd>(self, simd: S) -> LawLanes<S> {
        let (trials, mean_or_p) = self.parts();
        let trials = trials.map(
            #[inline(always)]
            |trials| Vector::splat(simd, trials.get(0)),
        );
        LawLanes::new(trials, Vector::splat(simd, mean_or_p.get(0)))
    }

    #[inline(always)]
    pub fn pick<S: Simd>(self, simd: S, picked: Picked) -> LawLanes<S> {
        let (trials, mean_or_p) = self.parts();
        let trials = trials.map(
            #[inline(always)]
            |trials| trials.pick(simd, picked),
        );
        LawLanes::new(trials, mean_or_p.pick(simd, picked))
    }

    /// Whether any of the `len` means is small, and whether any is large.
    #[inline(always)]
    pub fn sizes<S: Simd>(self, simd: S, len: usize) -> (bool, bool) {
        if let Self::Poisson(Each(means)) = self {
            let small = means.iter().filter(|&&mean| mean < REJECTION_FROM).count();
            return (small > 0, small < len);
        }
        let (mut some, mut all) = (Mask::splat(simd, false), Mask::splat(simd, true));
        let (columns, len) = (self.columns(simd), if self.constant().is_some() { 1 } else { len });
        for at in (0..len).step_by(simd.lanes::<u64>()) {
            let small = columns.at(at).is_small();
            (some, all) = (some | small, all & small);
        }
        (some.any(), !all.all())
    }

    /// The law, if it is the same for all values.
    #[inline(always)]
    pub fn constant(self) -> Option<Law<'static>> {
        match self {
            Self::Poisson(Same(mean)) => Some(Law::Poisson(Same(mean))),
            Self::Binomial(Same(trials), Same(p)) => Some(Law::Binomial(Same(trials), Same(p))),
            _ => None,
        }
    }
}

impl<S: Simd> LawColumns<'_, S> {
    #[inline(always)]
    pub fn at(&self, at: usize) -> LawLanes<S> {
        let trials = self.trials.as_ref().map(
            #[inline(always)]
            |trials| trials.at(at),
        );
        LawLanes::new(trials, self.mean_or_p.at(at))
    }
}

impl<S: Simd> LawLanes<S> {
    /// Poisson laws of these means, or, if there are trials, binomial ones of these probabilities.
    #[inline(always)]
    pub fn new(trials: Option<Vector<S, u64>>, mean_or_p: Vector<S, f64>) -> Self {
        let Some(count) = trials else { return Self { mean: mean_or_p, binomial: None } };
        let (n, flipped) = (count.to_float::<f64>(), mean_or_p.greater(0.5));
        let p = mean_or_p.min(n.constant(1.0) - mean_or_p);
        Self { mean: n * p, binomial: Some(Trials { count, n, p, flipped }) }
    }

    #[inline(always)]
    pub fn is_small(self) -> Mask<S, u64> {
        self.mean.less(REJECTION_FROM)
    }

    /// With 0 for each large mean.
    #[inline(always)]
    pub fn only_small(mut self) -> Self {
        let small = self.is_small();
        if let Some(trials) = &mut self.binomial {
            trials.n = trials.n.keep(small);
        }
        Self { mean: self.mean.keep(small), ..self }
    }

    /// The value for a count of the rarer outcome.
    #[inline(always)]
    pub fn value(self, rarer: Vector<S, u64>) -> Vector<S, u64> {
        match self.binomial {
            None => rarer,
            Some(trials) => rarer.replace(trials.flipped, trials.count - rarer),
        }
    }
}
