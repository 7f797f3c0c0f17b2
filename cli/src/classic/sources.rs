//! The values that a classic generator can be read as.

use crate::source::Source;
use anyhow::Result;
use lanerand::classic::{Classic, Mt19937};

pub struct Outputs<G> {
    pub generator: G,
    pub skip: u128,
}

impl<G: Classic> Source<G::Output> for Outputs<G> {
    fn start(&mut self, count: Option<u128>) -> Result<u128> {
        self.generator.advance(self.skip);
        Ok(count.unwrap_or(u128::MAX))
    }

    fn fill(&mut self, out: &mut [G::Output]) {
        self.generator.par_fill(out);
    }
}

/// Each output over its range, by way of a buffer.
pub struct Floats<G: Classic>(pub Outputs<G>, pub Vec<G::Output>);

impl<G: Classic> Source<f64> for Floats<G> {
    fn start(&mut self, count: Option<u128>) -> Result<u128> {
        self.0.start(count)
    }

    fn fill(&mut self, out: &mut [f64]) {
        self.1.resize(out.len(), bytemuck::Zeroable::zeroed());
        self.0.fill(&mut self.1);
        out.iter_mut().zip(&self.1).for_each(|(out, &output)| *out = G::to_float(output));
    }
}

/// The floats of Python and NumPy, which take two outputs each.
pub struct Floats53(pub Outputs<Mt19937>);

impl Source<f64> for Floats53 {
    fn start(&mut self, count: Option<u128>) -> Result<u128> {
        self.0.generator.advance(self.0.skip);
        self.0.start(count)
    }

    fn fill(&mut self, out: &mut [f64]) {
        self.0.generator.par_fill_f64(out);
    }
}
