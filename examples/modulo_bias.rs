//! Numbers below 10,000 from a 15-bit `rand()`, by five methods, beside `UniformInt`.
//!
//! `cargo run --release --example modulo_bias`

use lanerand::Error;
use lanerand::classic::{Classic, Msvc, Range15, RangeMethod};
use lanerand::prelude::*;

const SIZE: u32 = 10_000;

/// Counts 100,000 numbers in ten bins.
fn bins(numbers: impl Iterator<Item = u32>) -> [usize; 10] {
    let mut bins = [0; 10];
    numbers.take(100_000).for_each(|number| bins[number as usize / 1000] += 1);
    bins
}

/// As in the published table: seed 1, with one output dropped.
fn classic_bins(range: Range15) -> Result<[usize; 10], Error> {
    let mut rng = Msvc::from_seed(1)?;
    rng.advance(1);
    Ok(bins(std::iter::repeat_with(|| range.draw(&mut rng))))
}

fn draw(title: &str, bins: [usize; 10]) {
    println!("{title}");
    for (bin, count) in bins.into_iter().enumerate() {
        println!("  {:4} {count:5} {}", bin * 1000, "█".repeat(count / 250));
    }
}

fn main() -> Result<(), Error> {
    for &method in RangeMethod::ALL {
        let range = Range15::new(method, SIZE)?;
        let [many, one] = [3000, 1].map(|x| 100.0 * range.probability_below(x));
        draw(
            &format!("{method}: P(x < 3000) = {many:.3}%, P(x = 0) = {one:.4}%"),
            classic_bins(range)?,
        );
    }
    draw(
        "UniformInt: exactly 30% and 0.01%",
        bins(UniformInt::new(0..SIZE)?.iter(&mut Engine::new(1))),
    );
    Ok(())
}

#[test]
fn the_published_table_is_reproduced() {
    let bins = classic_bins(Range15::new(RangeMethod::Modulo, SIZE).unwrap()).unwrap();
    assert_eq!(bins, [12401, 12176, 11618, 9079, 9088, 9107, 9150, 9048, 9316, 9017]);
}
