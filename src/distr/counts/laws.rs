//! The parameters of counts, for a tile and for the lanes of a vector.

use crate::distr::kernel::Tile;
use crate::distr::lanes::Param::{self, Each, Same};
use crate::distr::lanes::Site;
use crate::simd::{Simd, Vector};

/// Inversion takes time in proportion to the mean, and from here on rejection is faster.
pub const REJECTION_FROM: f64 = 32.0;

#[derive(Clone, Copy)]
pub enum Law<'a> {
    Poisson(Param<'a, f64>),
    Binomial(Param<'a, u64>, Param<'a, f64>),
}

/// A law in each lane. A binomial is sampled as the count of its rarer outcome.
#[derive(Clone, Copy)]
pub struct Laws<S: Simd> {
    pub mean: Vector<S, f64>,
    pub binomial: Option<Trials<S>>,
}

#[derive(Clone, Copy)]
pub struct Trials<S: Simd> {
    pub count: Vector<S, u64>,
    pub n: Vector<S, f64>,
    /// The probability of the rarer outcome.
    pub p: Vector<S, f64>,
    /// Where that outcome is failure.
    pub flipped: Vector<S, u64>,
}

impl Law<'_> {
    #[inline(always)]
    pub fn at<S: Simd>(self, simd: S, tile: &Tile, site: Site) -> Laws<S> {
        let (count, p) = match self {
            Self::Poisson(mean) => return Laws { mean: mean.at(simd, tile, site), binomial: None },
            Self::Binomial(trials, p) => (trials.at(simd, tile, site), p.at(simd, tile, site)),
        };
        let (n, flipped) = (count.to_float::<f64>(), p.greater(0.5));
        let p = p.replace(flipped, p.constant(1.0) - p);
        Laws { mean: n * p, binomial: Some(Trials { count, n, p, flipped }) }
    }

    /// Whether any of the first `len` means is small, and whether any is large.
    #[inline(always)]
    pub fn sizes<S: Simd>(self, simd: S, tile: &Tile, len: usize) -> (bool, bool) {
        if let Self::Poisson(Each(means)) = self {
            let small =
                means[tile.first..][..len].iter().filter(|&&mean| mean < REJECTION_FROM).count();
            return (small > 0, small < len);
        }
        let (mut some, mut all) = (Vector::splat(simd, 0), Vector::splat(simd, u64::MAX));
        for at in (0..if self.is_constant() { 1 } else { len }).step_by(Vector::<S, u64>::LANES) {
            let small = self.at(simd, tile, Site::Run(at)).is_small();
            (some, all) = (some | small, all & small);
        }
        (some.any(), !all.all())
    }

    #[inline(always)]
    pub fn is_constant(self) -> bool {
        matches!(self, Self::Poisson(Same(_)) | Self::Binomial(Same(_), _))
    }
}

impl<S: Simd> Laws<S> {
    #[inline(always)]
    pub fn is_small(self) -> Vector<S, u64> {
        self.mean.less(REJECTION_FROM)
    }

    /// With 0 for each large mean.
    #[inline(always)]
    pub fn only_small(mut self) -> Self {
        let small = self.is_small();
        if let Some(trials) = &mut self.binomial {
            trials.n = (trials.n.bits() & small).cast();
        }
        Self { mean: (self.mean.bits() & small).cast(), ..self }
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
