//! Normal and exponential variates in `f64`.

use super::math::{exp, ln, two_to};

static NORMAL: [f64; 1025] = include!("../../src/variates/normal_edges.in");
static EXPONENTIAL: [f64; 1025] = include!("../../src/variates/exponential_edges.in");

fn unit(word: u64) -> f64 {
    (word >> 12 | 1) as f64 * two_to(-52)
}

/// `more` gives the retry bits of a round.
pub fn variate(normal: bool, mut word: u64, more: impl Fn(u128) -> u128) -> f64 {
    let round = |round| {
        let (edges, layer) =
            (if normal { &NORMAL } else { &EXPONENTIAL }, (word >> 1) as usize % 1024);
        let (width, above) = (edges[layer], edges[layer + 1]);
        let x = width * if normal { 2.0 * unit(word) - 1.0 } else { unit(word) };
        if x.abs() <= above {
            return Some(x);
        }
        let (coin, next) = (unit(more(round) as u64), (more(round) >> 64) as u64);
        word = next;
        if layer > 0 {
            let density =
                |edge: f64| exp(if normal { (x - edge) * (x + edge) / 2.0 } else { x - edge });
            (coin.mul_add(density(above) - density(width), density(width)) < 1.0).then_some(x)
        } else if normal {
            let far = (above * above - 2.0 * ln(coin)).sqrt();
            ((x.abs() - above) * far < 1.0).then_some(far.copysign(x))
        } else {
            Some(above - ln(coin)).filter(|&far| far < 44.4)
        }
    };
    (0..).find_map(round).unwrap()
}
