//! The 16 x 16 Ising model at its critical temperature, by Wolff's cluster algorithm.
//!
//! `cargo run --release --example ising` agrees with the exact solution. With `-- r250` it runs on
//! the one-lane R250 generator, and gets the wrong answer that Ferrenberg, Landau and Wong
//! reported in 1992.

use lanerand::classic::{Classic, LaggedFibonacci, Operation};
use lanerand::prelude::*;

const SIDE: usize = 16;
const SITES: usize = SIDE * SIDE;
/// ln(1 + sqrt(2)) / 2, and 1 - exp(-2 times that).
const COUPLING: f64 = 0.440_686_793_509_771_5;
const BOND: f64 = 2.0 - std::f64::consts::SQRT_2;

fn neighbours(site: usize) -> [usize; 4] {
    let row = site - site % SIDE;
    [
        row + (site + 1) % SIDE,
        (site + SIDE) % SITES,
        row + (site + SIDE - 1) % SIDE,
        (site + SITES - SIDE) % SITES,
    ]
}

/// The energy per spin and the specific heat of one chain. A cluster uses a number of words that
/// depends on their values, so they come from an iterator.
fn chain(clusters: usize, mut words: impl Iterator<Item = u32>) -> [f64; 2] {
    const WARM_UP: usize = 1000;
    let mut word = || words.next().expect("the words never end");
    let (mut spins, mut edge, mut energies) = ([1_i32; SITES], Vec::new(), Vec::new());
    for _ in 0..WARM_UP + clusters {
        let start = (word() >> 24) as usize;
        let old = spins[start];
        spins[start] = -old;
        edge.push(start);
        while let Some(site) = edge.pop() {
            for next in neighbours(site) {
                if spins[next] == old && word() < (BOND * 4_294_967_296.0) as u32 {
                    spins[next] = -old;
                    edge.push(next);
                }
            }
        }
        let bonds = (0..SITES)
            .map(|site| spins[site] * (spins[neighbours(site)[0]] + spins[neighbours(site)[1]]));
        energies.push(f64::from(-bonds.sum::<i32>()) / SITES as f64);
    }
    let energy = Moments::of(&energies[WARM_UP..]);
    [energy.mean(), energy.variance() * COUPLING * COUPLING * SITES as f64]
}

/// Successive clusters are correlated, so the errors come from the spread of independent chains.
fn estimates(clusters: usize, r250: bool) -> [(&'static str, Moments, f64); 2] {
    let bits = Bits::<u32>::new();
    let chains = Engine::new(42).par_batches(
        clusters,
        clusters / 50,
        || (),
        |(), rng, range| {
            if !r250 {
                return chain(range.len(), bits.iter(rng));
            }
            let history = bits.par_vec(rng, 250);
            let mut lagged = LaggedFibonacci::from_history(&[103, 250], Operation::Xor, &history)
                .expect("not all zero");
            chain(range.len(), std::iter::repeat_with(|| lagged.next()))
        },
    );
    let over_chains = |i: usize| chains.iter().map(|chain| Moments::of(&[chain[i]])).sum();
    [("energy", over_chains(0), -1.45306485), ("specific heat", over_chains(1), 1.49870496)]
}

fn main() {
    let r250 = std::env::args().any(|argument| argument.eq_ignore_ascii_case("r250"));
    for (name, estimate, exact) in estimates(5_000_000, r250) {
        let (mean, error) = (estimate.mean(), estimate.standard_error());
        println!(
            "{name:<14}{mean:8.5} ± {error:.5}, exactly {exact:8.5}: {:+.1} errors out",
            (mean - exact) / error
        );
    }
}

#[test]
fn the_engine_is_right_and_r250_is_famously_wrong() {
    let both = estimates(1_000_000, false).into_iter().zip(estimates(1_000_000, true));
    for (((name, engine, exact), (_, r250, _)), famous) in both.zip([-1.4555, 1.443]) {
        let errors = |estimate: Moments, value: f64| {
            (estimate.mean() - value).abs() / estimate.standard_error()
        };
        assert!(errors(engine, exact) < 3.0, "{name}: {}", engine.mean());
        assert!(errors(r250, exact) > 5.0 && errors(r250, famous) < 3.0, "{name}: {}", r250.mean());
    }
}
