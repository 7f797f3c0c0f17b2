use super::counts::{self, Count, Law};
use super::kernel::{Kernel, Layout, Tile, buffered};
use super::lanes::Param;
use super::undecided::MAX_TILE;
use super::{Each, Elementwise, probability};
use crate::error::{Error, require, same_length};
use crate::simd::with_scratch;

/// The number of successes in some trials, exactly: by inversion if the rarer outcome is expected
/// fewer than 32 times, and else by rejection.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binomial<T> {
    trials: T,
    p: f64,
}

impl<T: Count> Binomial<T> {
    /// From the number of trials, and the probability of success in each.
    ///
    /// # Errors
    ///
    /// `p` must be between 0 and 1, and `trials` below 2^63. The rarer outcome may be expected
    /// 1e15 times at most.
    #[inline]
    pub fn new(trials: T, p: f64) -> Result<Self, Error> {
        probability(p)?;
        require(trials.into() < 1 << 63, "trials", trials, "below 2^63")?;
        let rarer = trials.into() as i64 as f64 * if p > 0.5 { 1.0 - p } else { p };
        let rule = "few enough that the rarer outcome is expected at most 1e15 times";
        require(rarer <= u64::MAX_MEAN, "trials", trials, rule)?;
        Ok(Self { trials, p })
    }

    /// A number of trials and a probability for each value.
    ///
    /// # Errors
    ///
    /// The slices must be equally long, and each pair valid for [`new`](Self::new).
    pub fn each<'a>(trials: &'a [T], ps: &'a [f64]) -> Result<Each<'a, Self>, Error> {
        same_length("ps", ps.len(), trials.len())?;
        Each::new(
            (trials, ps),
            trials.iter().zip(ps),
            |(&trials, p)| (trials.into() < 1 << 48) & (0.0..=1.0).contains(p),
            |(&trials, &p)| Self::new(trials, p),
        )
    }
}

impl<T: Count> Kernel for Binomial<T> {
    type Value = T;
    const LAYOUT: Layout = counts::LAYOUT;

    fn run(&self, tile: &Tile, out: &mut [T]) {
        counts::run(Law::Binomial(Param::Same(self.trials.into()), Param::Same(self.p)), tile, out);
    }
}

impl<T: Count> Elementwise for Binomial<T> {
    type Slices<'a> = (&'a [T], &'a [f64]);

    fn run_each((trials, ps): (&[T], &[f64]), tile: &Tile, out: &mut [T]) {
        let (trials, ps) = (&trials[tile.first..][..out.len()], &ps[tile.first..]);
        with_scratch::<u64, MAX_TILE>(out.len(), |wide| {
            wide.iter_mut().zip(trials).for_each(|(wide, &trials)| *wide = trials.into());
            let law = Law::Binomial(Param::Each(wide), Param::Each(&ps[..trials.len()]));
            counts::run(law, &Tile { first: 0, ..*tile }, out);
        });
    }
}

buffered!(Binomial<T: Count>, |this| [this.trials.into(), this.p.to_bits()]);
