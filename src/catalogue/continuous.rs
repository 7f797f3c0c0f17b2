//! The entries of the distributions of floats.

use super::entry::entries;
use crate::distr::*;

entries! {
    "uniform" as "uniform", "from low to below high":
        Uniform<T> where T in floats, (low: T = 0.0, high: T = 1.0);
    "normal" as "normal", "Gaussian":
        Normal<T> where T in floats, (mean: T = 0.0 as "loc", sd: T = 1.0 as "scale");
    "lognormal" as "lognormal", "the exponential of a normal":
        LogNormal<T> where T in floats, (mu: T = 0.0 as "mean", sigma: T = 1.0);
    "exponential", "waiting times, from their rate":
        Exponential<T> where T in floats by new and each, (rate: T = 1.0);
    "exponential-by-mean" as "exponential", "waiting times, from their mean":
        Exponential<T> where T in floats by with_mean and each_with_mean, (mean: T = 1.0 as "scale");
    "gamma" as "gamma", "of mean shape times scale":
        Gamma<T> where T in floats, (shape: T, scale: T = 1.0);
    "beta" as "beta", "shares, between 0 and 1":
        Beta<T> where T in floats, (alpha: T as "a", beta: T as "b");
    "chi-squared" | "chisquare" | "chi2" as "chisquare", "sums of squared normals":
        ChiSquared<T> where T in floats, (df: T);
    "student-t" | "t" as "standard_t", "Student's t":
        StudentT<T> where T in floats, (df: T);
    "weibull" as "weibull", "a power of an exponential":
        Weibull<T> where T in floats, (shape: T as "a", scale: T = 1.0);
    "laplace" as "laplace", "an exponential with a random sign":
        Laplace<T> where T in floats, (location: T = 0.0 as "loc", scale: T = 1.0);
    "cauchy" as "standard_cauchy", "Lorentzian":
        Cauchy<T> where T in floats, (location: T = 0.0 as "loc", scale: T = 1.0);
}
