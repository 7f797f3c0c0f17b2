//! The entries of the distributions of integers.

use super::entry::entries;
#[cfg(feature = "std")]
use super::lazy_choice::LazyChoice as Choice;
use crate::distr::*;
use crate::error::Error;

entries! {
    "bits", "every bit random":
        Bits<T> where T in [u32, u8, u16, u64, u128, i8, i16, i32, i64, i128] by checked, ();
    "int" | "integer", "integers from min to max, inclusive":
        UniformInt<T> where T in [i64, i8, i16, i32, i128, u8, u16, u32, u64, u128]
        by between and mixed, (min: T = 0.0, max: T);
    "poisson" as "poisson", "counts of events":
        Poisson<T> where T in counts, (mean: f64 as "lam");
    "binomial" as "binomial", "successes in some trials":
        Binomial<T> where T in counts, (trials: T as "n", p: f64);
    "geometric" as "geometric", "trials until a success, from 1":
        Geometric<T> where T in counts, (p: f64);
    "negative-binomial" as "negative_binomial", "failures before some successes":
        NegativeBinomial<T> where T in counts, (successes: f64 as "n", p: f64);
    "hypergeometric", "good items among some drawn without replacement":
        Hypergeometric<T> where T in counts, (total: T, good: T, draws: T);
    "log-series" as "logseries", "counts from 1, in proportion to p^k / k":
        LogSeries<T> where T in counts, (p: f64);
    "zeta" | "zipf" as "zipf", "ranks from 1, in proportion to k^-s":
        Zeta<T> where T in counts, (s: f64 as "a");
    "choice" as "choice", "indices from 0, in proportion to their weights":
        Choice<T> where T in counts by new, (weights: list as "p");
    "bernoulli", "1 with probability p, and else 0":
        Bernoulli where T in [bool] by new and each, (p: f64);
}

impl<T: Integer> Bits<T> {
    /// In the form of the other constructors.
    fn checked() -> Result<Self, Error> {
        Ok(Self::new())
    }
}
