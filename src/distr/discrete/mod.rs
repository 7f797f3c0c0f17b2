//! The distributions of integers.

mod bernoulli;
mod binomial;
mod bits;
mod choice;
mod geometric;
mod hypergeometric;
mod log_series;
mod negative_binomial;
mod poisson;
mod uniform_int;
mod zeta;

pub use bernoulli::Bernoulli;
pub use binomial::Binomial;
pub use bits::Bits;
pub use choice::Choice;
pub use geometric::Geometric;
pub use hypergeometric::Hypergeometric;
pub use log_series::LogSeries;
pub use negative_binomial::NegativeBinomial;
pub use poisson::Poisson;
pub use uniform_int::UniformInt;
pub use zeta::Zeta;
