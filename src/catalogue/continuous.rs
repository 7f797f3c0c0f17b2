//! The entries of the distributions of floats.

use super::entry::entries;
use crate::distr::*;
use crate::error::Error;
use crate::math::Float;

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
    "open-unit", "uniform, strictly between 0 and 1":
        OpenUnit<T> where T in floats by checked, ();
    "gumbel" as "gumbel", "maxima":
        Gumbel<T> where T in floats, (location: T = 0.0 as "loc", scale: T = 1.0);
    "logistic" as "logistic", "the log-odds of a uniform":
        Logistic<T> where T in floats, (location: T = 0.0 as "loc", scale: T = 1.0);
    "pareto", "a power law, from scale up":
        Pareto<T> where T in floats, (scale: T = 1.0, shape: T);
    "lomax" as "pareto", "a power law from 0, which is NumPy's pareto":
        Lomax<T> where T in floats, (scale: T = 1.0, shape: T as "a");
    "rayleigh" as "rayleigh", "lengths of pairs of normals":
        Rayleigh<T> where T in floats, (scale: T = 1.0);
    "triangular" as "triangular", "from min to max, with a peak at mode":
        Triangular<T> where T in floats, (min: T as "left", max: T as "right", mode: T);
    "inverse-gaussian" | "wald" as "wald", "times of first passage":
        InverseGaussian<T> where T in floats, (mean: T, shape: T as "scale");
    "von-mises" as "vonmises", "angles, from -pi to pi":
        VonMises<T> where T in floats, (mu: T = 0.0, kappa: T);
    "fisher-f" | "f" as "f", "ratios of variances":
        FisherF<T> where T in floats, (df1: T as "dfnum", df2: T as "dfden");
    "noncentral-chi-squared" | "noncentral-chisquare" | "ncx2" as "noncentral_chisquare",
        "sums of squared normals that have means":
        NoncentralChiSquared<T> where T in floats, (df: T, noncentrality: T as "nonc");
    "noncentral-f" | "ncf" as "noncentral_f", "ratios of variances, where the first has means":
        NoncentralF<T> where T in floats,
        (df1: T as "dfnum", df2: T as "dfden", noncentrality: T as "nonc");
    "truncated-normal" | "truncnorm", "a normal, from low to high":
        TruncatedNormal<T> where T in floats,
        (mean: T = 0.0 as "loc", sd: T = 1.0 as "scale", low: T, high: T);
    "histogram", "uniform within bins, which are in proportion to their weights":
        Tabulated<T> where T in floats by histogram, (edges: list, weights: list);
    "piecewise-linear", "a density that is linear between points":
        Tabulated<T> where T in floats by piecewise_linear, (points: list, densities: list);
}

impl<T: Float> OpenUnit<T> {
    /// In the form of the other constructors.
    fn checked() -> Result<Self, Error> {
        Ok(Self::new())
    }
}
