//! The entries of the distributions of rows.

use super::entry::entries;
use crate::distr::*;

entries! {
    "multivariate-normal" as "multivariate_normal", "correlated normals, from their covariance":
        MultivariateNormal<T> where T in floats by new for rows,
        (mean: list, covariance: matrix as "cov");
    "multivariate-normal-by-factor", "correlated normals, from a factor of their covariance":
        MultivariateNormal<T> where T in floats by from_factor for rows,
        (mean: list, factor: matrix);
    "dirichlet" as "dirichlet", "shares that sum to 1":
        Dirichlet<T> where T in floats by new for rows, (alpha: list);
    "multinomial" as "multinomial", "how many of some trials fall in each cell":
        Multinomial<T> where T in counts by new and each for rows,
        (trials: T as "n", weights: list as "pvals");
    "unit-sphere" | "sphere", "directions: points on the sphere of radius 1":
        UnitSphere<T> where T in floats by new for rows, (dimensions: length);
}
