//! Looks for cliffs: over parameters, over lengths, and over threads and fresh memory.
//!
//! `cargo bench --bench sweep -- parameters` runs one table. The others are `each`, `short`,
//! `lengths` and `memory`.

use lanerand::prelude::*;
use rand::distr::StandardUniform;
use rand::prelude::*;
use rand_distr as theirs;
use std::hint::black_box;
use std::time::Instant;

/// The best time for each of `len` values, in nanoseconds.
fn time(len: usize, mut f: impl FnMut()) -> f64 {
    let (calls, started) = (30_000_usize.div_ceil(len), Instant::now());
    let rounds =
        (0..).take_while(|&round| round < 4 || started.elapsed().as_millis() < 20).map(|_| {
            let round = Instant::now();
            (0..calls).for_each(|_| f());
            round.elapsed().as_secs_f64() * 1e9 / (calls * len) as f64
        });
    rounds.fold(f64::INFINITY, f64::min)
}

#[inline(never)]
fn sample_into<T>(law: &impl Distribution<T>, rng: &mut SmallRng, out: &mut [T]) {
    out.iter_mut().for_each(|out| *out = law.sample(rng));
}

#[inline(never)]
fn draw_into<D: Sampler>(sampler: &D, rng: &mut Engine, out: &mut [D::Output]) {
    out.iter_mut().for_each(|out| *out = sampler.draw(rng));
}

/// How many times as fast as rand a fill of `len` is, or a loop of draws if `len` is 1.
fn gain<D: Sampler, T: bytemuck::Zeroable>(
    ours: &D,
    theirs: &impl Distribution<T>,
    len: usize,
) -> f64 {
    let (mut rng, mut small, count) =
        (Engine::new(1), SmallRng::seed_from_u64(1), if len == 1 { 4096 } else { len });
    let (mut out, mut their_out) = (bytemuck::zeroed_vec(count), bytemuck::zeroed_vec(count));
    let our_time = match len {
        1 => time(count, || draw_into(ours, &mut rng, black_box(&mut out))),
        _ => time(count, || ours.fill(&mut rng, black_box(&mut out))),
    };
    time(count, || sample_into(theirs, &mut small, black_box(&mut their_out))) / our_time
}

fn parameters() {
    println!(
        "| distribution | parameters | least gain over rand_distr | at | median |\n| --- | --- | --- | --- | --- |"
    );
    /// Tries the powers of 2^(1/2) between two powers of two.
    macro_rules! sweep {
        ($name:literal, $low:literal..=$high:literal, |$x:ident| $ours:expr, $theirs:expr) => {
            let at = |halves: i32| {
                let $x = (f64::from(halves) / 2.0).exp2();
                (gain(&$ours.unwrap(), &$theirs.unwrap(), 4096), $x)
            };
            let mut gains: Vec<_> = ($low + $low..=$high + $high).map(at).collect();
            gains.sort_by(|a, b| a.0.total_cmp(&b.0));
            let ((least, x), (median, _)) = (gains[0], gains[gains.len() / 2]);
            println!(
                "| {} | 2^{} to 2^{} | {least:.2} | {x:.2e} | {median:.1} |",
                $name, $low, $high
            );
        };
    }
    sweep!(
        "u32 below n",
        0..=31,
        |n| UniformInt::new(0..=n as u32),
        theirs::Uniform::new_inclusive(0, n as u32)
    );
    sweep!(
        "u64 below n",
        24..=63,
        |n| UniformInt::new(0..=n as u64),
        theirs::Uniform::new_inclusive(0, n as u64)
    );
    // These reject one word in k, which is the most that a span of their size can.
    let worst = |k: f64| u64::MAX / k.round() as u64 + (1 << 33);
    sweep!(
        "u64 below 2^64 / k",
        1..=10,
        |k| UniformInt::new(0..worst(k)),
        theirs::Uniform::new(0, worst(k))
    );
    sweep!("gamma f32", -14..=20, |k| Gamma::new(k as f32, 1.0), theirs::Gamma::new(k as f32, 1.0));
    sweep!("gamma f64", -14..=20, |k| Gamma::new(k, 1.0), theirs::Gamma::new(k, 1.0));
    sweep!("beta(a, a)", -14..=14, |a| Beta::new(a, a), theirs::Beta::new(a, a));
    sweep!("beta(a, 1)", -14..=14, |a| Beta::new(a, 1.0), theirs::Beta::new(a, 1.0));
    sweep!("chi-squared", -6..=10, |df| ChiSquared::new(df), theirs::ChiSquared::new(df));
    sweep!("Student's t", -8..=20, |df| StudentT::new(df), theirs::StudentT::new(df));
    sweep!("Weibull", -8..=8, |k| Weibull::new(k, 1.0), theirs::Weibull::new(1.0, k));
    sweep!(
        "lognormal",
        -4..=9,
        |sigma| LogNormal::new(0.0, sigma),
        theirs::LogNormal::new(0.0, sigma)
    );
    sweep!("Gumbel", 0..=1, |s| Gumbel::new(0.0, s), theirs::Gumbel::new(0.0, s));
    sweep!("Pareto", -8..=8, |k| Pareto::new(1.0, k), theirs::Pareto::new(1.0, k));
    sweep!(
        "triangular(0, 1, mode)",
        -8..=0,
        |m| Triangular::new(0.0, 1.0, m),
        theirs::Triangular::new(0.0, 1.0, m)
    );
    sweep!(
        "inverse Gaussian(1, k)",
        -14..=14,
        |k| InverseGaussian::new(1.0, k),
        theirs::InverseGaussian::new(1.0, k)
    );
    sweep!("F(df, 10)", -6..=10, |df| FisherF::new(df, 10.0), theirs::FisherF::new(df, 10.0));
    sweep!("F(df, df)", -6..=10, |df| FisherF::new(df, df), theirs::FisherF::new(df, df));
    sweep!("Poisson", -14..=40, |mean| Poisson::<u64>::new(mean), theirs::Poisson::new(mean));
    sweep!(
        "binomial(n, 0.3)",
        0..=40,
        |n| Binomial::new(n as u64, 0.3),
        theirs::Binomial::new(n as u64, 0.3)
    );
    sweep!(
        "binomial(1e6, p)",
        -34..=-1,
        |p| Binomial::new(1_000_000_u64, p),
        theirs::Binomial::new(1_000_000, p)
    );
    sweep!("geometric(p)", -30..=-1, |p| Geometric::<u64>::new(p), theirs::Geometric::new(p));
    sweep!(
        "geometric(1 - q)",
        -10..=-1,
        |q| Geometric::<u64>::new(1.0 - q),
        theirs::Geometric::new(1.0 - q)
    );
    sweep!("Bernoulli", -20..=-1, |p| Bernoulli::new(p), theirs::Bernoulli::new(p));
    let weights = |n: f64| (1..=n as u32).map(f64::from).collect::<Vec<_>>();
    sweep!(
        "choice of n",
        1..=20,
        |n| Choice::<u64>::new(&weights(n)),
        theirs::weighted::WeightedAliasIndex::new(weights(n))
    );
}

/// Parameters for each value, beside a law of rand_distr's that is built for each.
fn each() {
    const LEN: usize = 4096;
    println!(
        "| `each` | parameters | ns a value | gain over rand_distr |\n| --- | --- | --- | --- |"
    );
    let (mut rng, mut small) = (Engine::new(1), SmallRng::seed_from_u64(1));
    let (ones, trials) = (vec![1.0; LEN], vec![200_u64; LEN]);
    macro_rules! row {
        ($name:literal, $low:literal..$high:literal, |$all:ident| $ours:expr, |$x:ident| $theirs:expr) => {
            let $all = Uniform::new($low, $high).unwrap().par_vec(&mut rng, LEN);
            let (mut out, mut their_out) = (bytemuck::zeroed_vec(LEN), bytemuck::zeroed_vec(LEN));
            let ours = time(LEN, || $ours.unwrap().fill(&mut rng, black_box(&mut out)).unwrap());
            let theirs = time(LEN, || {
                for (out, &$x) in black_box(&mut their_out).iter_mut().zip(&$all) {
                    *out = $theirs.unwrap().sample(&mut small);
                }
            });
            println!("| {} | {} to {} | {ours:.1} | {:.1} |", $name, $low, $high, theirs / ours);
        };
    }
    row!("normal", 0.0..9.0, |sds| Normal::each(&ones, &sds), |sd| theirs::Normal::new(1.0, sd));
    row!("exponential", 1.0..9.0, |rates| Exponential::each(&rates), |rate| theirs::Exp::new(rate));
    row!("gamma", 0.01..1.0, |ks| Gamma::each(&ks, &ones), |k| theirs::Gamma::new(k, 1.0));
    row!("gamma", 1.0..9.0, |ks| Gamma::each(&ks, &ones), |k| theirs::Gamma::new(k, 1.0));
    row!("Poisson", 0.01..5.0, |means| Poisson::<u32>::each(&means), |m| theirs::Poisson::new(m));
    row!("Poisson", 1.0..99.0, |means| Poisson::<u32>::each(&means), |m| theirs::Poisson::new(m));
    row!("Poisson", 99.0..9999.0, |means| Poisson::<u32>::each(&means), |m| theirs::Poisson::new(
        m
    ));
    row!("binomial(200, p)", 0.0..1.0, |ps| Binomial::each(&trials, &ps), |p| {
        theirs::Binomial::new(200, p)
    });
    row!("Bernoulli", 0.0..1.0, |ps| Bernoulli::each(&ps), |p| theirs::Bernoulli::new(p));
}

fn short() {
    println!(
        "| gain over rand | `draw` | 16 | 64 | 100 | 4,096 |\n| --- | --- | --- | --- | --- | --- |"
    );
    fn row<D: Sampler, T: bytemuck::Zeroable>(
        name: &str,
        ours: Result<D, lanerand::Error>,
        theirs: impl Distribution<T>,
    ) {
        let ours = ours.unwrap();
        println!(
            "| {name} | {} |",
            [1, 16, 64, 100, 4096]
                .map(|len| format!("{:.1}", gain(&ours, &theirs, len)))
                .join(" | ")
        );
    }
    row::<_, u32>("u32 bits", Ok(Bits::<u32>::new()), StandardUniform);
    row::<_, u64>("u64 bits", Ok(Bits::<u64>::new()), StandardUniform);
    row::<_, f32>("uniform f32", Uniform::new(0.0_f32, 1.0), StandardUniform);
    row::<_, f64>("uniform f64", Uniform::new(0.0_f64, 1.0), StandardUniform);
    row(
        "integer below 10,000",
        UniformInt::new(0..10_000_u32),
        theirs::Uniform::new(0, 10_000_u32).unwrap(),
    );
    row("normal f32", Normal::new(0.0_f32, 1.0), theirs::Normal::new(0.0_f32, 1.0).unwrap());
    row("normal f64", Normal::new(0.0_f64, 1.0), theirs::Normal::new(0.0, 1.0).unwrap());
    row("exponential f64", Exponential::new(1.0_f64), theirs::Exp::new(1.0).unwrap());
    row("lognormal f64", LogNormal::new(0.0_f64, 1.0), theirs::LogNormal::new(0.0, 1.0).unwrap());
    row("gamma(2.5) f64", Gamma::new(2.5_f64, 1.0), theirs::Gamma::new(2.5, 1.0).unwrap());
    row("beta(2, 5) f64", Beta::new(2.0_f64, 5.0), theirs::Beta::new(2.0, 5.0).unwrap());
    row("Student's t(5) f64", StudentT::new(5.0_f64), theirs::StudentT::new(5.0).unwrap());
    row("Weibull(1.5) f64", Weibull::new(1.5_f64, 1.0), theirs::Weibull::new(1.0, 1.5).unwrap());
    row("Cauchy f64", Cauchy::new(0.0_f64, 1.0), theirs::Cauchy::new(0.0, 1.0).unwrap());
    row("Bernoulli(0.3)", Bernoulli::new(0.3), theirs::Bernoulli::new(0.3).unwrap());
    row("geometric(0.3)", Geometric::<u64>::new(0.3), theirs::Geometric::new(0.3).unwrap());
    let weights = vec![1.0, 2.0, 3.0];
    row(
        "choice of 3",
        Choice::<u64>::new(&weights),
        theirs::weighted::WeightedAliasIndex::new(weights).unwrap(),
    );
    row("Poisson(4)", Poisson::<u32>::new(4.0), theirs::Poisson::new(4.0).unwrap());
    row("Poisson(1000)", Poisson::<u32>::new(1000.0), theirs::Poisson::new(1000.0).unwrap());
    row(
        "binomial(100, 0.3)",
        Binomial::new(100_u64, 0.3),
        theirs::Binomial::new(100, 0.3).unwrap(),
    );
}

/// GB/s of `fill` and `par_fill`, at an odd length and an odd alignment.
fn speeds<D: Sampler<Output: bytemuck::Pod>>(
    sampler: D,
    generator: Generator,
    memory: &mut [u64],
) -> String {
    let (out, mut rng) =
        (&mut bytemuck::cast_slice_mut(memory)[1..], Engine::with_generator(generator, 1));
    let bytes = size_of_val(out);
    let serial = time(bytes, || sampler.fill(&mut rng, black_box(out)));
    format!(
        "{:.1} / {:.1}",
        1.0 / serial,
        1.0 / time(bytes, || sampler.par_fill(&mut rng, black_box(out)))
    )
}

fn lengths() {
    println!(
        "| bytes | sfc32 | xoshiro128** | lfg | uniform f64 | normal f64 |\n| --- | --- | --- | --- | --- | --- |"
    );
    let mut memory = Bits::new().par_vec(&mut Engine::new(1), 1 << 29);
    for power in [10, 14, 17, 19, 20, 21, 22, 23, 25, 26, 28, 32] {
        let memory = &mut memory[..1 << (power - 3)];
        let mut cells: Vec<_> = Generator::ALL
            .iter()
            .map(|&generator| speeds(Bits::<u32>::new(), generator, memory))
            .collect();
        cells.push(speeds(Uniform::new(0.0_f64, 1.0).unwrap(), Generator::Sfc32, memory));
        cells.push(speeds(Normal::new(0.0_f64, 1.0).unwrap(), Generator::Sfc32, memory));
        println!("| 2^{power} | {} |", cells.join(" | "));
    }
}

fn memory() {
    const LEN: usize = 1 << 27;
    let (bits, mut rng, mut small) =
        (Bits::<u64>::new(), Engine::new(1), SmallRng::seed_from_u64(1));
    println!("| a fresh GiB | GB/s |\n| --- | --- |");
    let row =
        |name: &str, f: &mut dyn FnMut()| println!("| {name} | {:.1} |", 1.0 / time(8 * LEN, f));
    row("`par_vec`", &mut || drop(black_box(bits.par_vec(&mut rng, LEN))));
    row("`vec![0; n]`, then `par_fill`", &mut || {
        bits.par_fill(&mut rng, black_box(&mut vec![0; LEN]))
    });
    row("`vec![0; n]`, then `fill`", &mut || bits.fill(&mut rng, black_box(&mut vec![0; LEN])));
    row("SmallRng into a new `Vec`", &mut || {
        drop(black_box(Vec::from_iter((0..LEN).map(|_| small.next_u64()))))
    });
}

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let tables = [
        ("parameters", parameters as fn()),
        ("each", each),
        ("short", short),
        ("lengths", lengths),
        ("memory", memory),
    ];
    for (_, table) in tables
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        table();
        println!();
    }
}
