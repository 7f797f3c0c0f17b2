//! Looks for cliffs: over parameters, over lengths, and over threads and fresh memory.
//!
//! `cargo bench --bench sweep -- parameters` runs one table. The others are `rows`, `each`, `short`,
//! `lengths` and `memory`. A further word names a backend, or keeps those rows of the first two
//! tables whose names contain it. A gain is over rand or rand_distr, where they have the job.

use lanerand::Error;
use lanerand::prelude::*;
use rand::distr::StandardUniform;
use rand::prelude::*;
use rand_distr as theirs;
use rand_distr::multi::MultiDistribution;
use std::hint::black_box;
use std::ops::RangeInclusive;
use std::time::Instant;

/// The values in a fill, unless a table says otherwise.
const LEN: usize = 4096;

const TABLES: [(&str, fn()); 6] = [
    ("parameters", parameters),
    ("rows", rows),
    ("each", each),
    ("short", short),
    ("lengths", lengths),
    ("memory", memory),
];

fn words() -> impl Iterator<Item = String> {
    std::env::args().skip(1).filter(|word| !word.starts_with('-'))
}

fn is_table(word: &str) -> bool {
    TABLES.iter().any(|(name, _)| *name == word)
}

fn is_wanted(row: &str) -> bool {
    let is_part = |word: &String| !is_table(word) && word.parse::<lanerand::Backend>().is_err();
    words().filter(is_part).map(|part| row.contains(&part)).max().unwrap_or(true)
}

fn engine_of(generator: Generator) -> Engine {
    let mut rng = Engine::with_generator(generator, 1);
    if let Some(backend) = words().find_map(|word| word.parse().ok()) {
        rng.set_backend(backend).unwrap();
    }
    rng
}

fn engine() -> Engine {
    engine_of(Generator::Sfc32)
}

/// The best time for each of `len` values, in nanoseconds.
fn time(len: usize, mut f: impl FnMut()) -> f64 {
    let (calls, started) = (30_000_usize.div_ceil(len), Instant::now());
    let rounds =
        (0..).take_while(|&round| round < 4 || started.elapsed().as_millis() < 5).map(|_| {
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

/// The time for each value of a fill of `len`, or of a loop of draws if `len` is 1.
fn our_time<D: Sampler>(ours: &D, len: usize) -> f64 {
    let (mut rng, mut out) = (engine(), bytemuck::zeroed_vec(if len == 1 { LEN } else { len }));
    match len {
        1 => time(LEN, || draw_into(ours, &mut rng, black_box(&mut out))),
        _ => time(len, || ours.fill(&mut rng, black_box(&mut out))),
    }
}

fn their_time<T: bytemuck::Zeroable>(theirs: &impl Distribution<T>, len: usize) -> f64 {
    let mut out = bytemuck::zeroed_vec(if len == 1 { LEN } else { len });
    let mut rng = SmallRng::seed_from_u64(1);
    time(out.len(), || sample_into(theirs, &mut rng, black_box(&mut out)))
}

/// The time for each value of a fill of rows.
fn row_time<D: RowSampler>(ours: Result<D, Error>) -> f64 {
    let (ours, mut rng) = (ours.unwrap(), engine());
    let mut out = bytemuck::zeroed_vec(LEN / ours.row_len() * ours.row_len());
    time(out.len(), || ours.fill(&mut rng, black_box(&mut out)).unwrap())
}

fn heading(first: &str) {
    println!("| {first} | x | median ns | most ns | at | median gain | least gain | at |");
    println!("{}|", "| --- ".repeat(8));
}

/// Prints a row for the powers of 2^(1/2) between two powers of two. `times` gives our time, and
/// rand's if it has the job.
fn sweep(name: &str, powers: RangeInclusive<i32>, times: impl Fn(f64) -> (f64, Option<f64>)) {
    if !is_wanted(name) {
        return;
    }
    let (mut costs, mut gains, (low, high)) = (Vec::new(), Vec::new(), powers.into_inner());
    for x in (2 * low..=2 * high).map(|halves| (f64::from(halves) / 2.0).exp2()) {
        let (ours, theirs) = times(x);
        costs.push((ours, x));
        gains.extend(theirs.map(|theirs| (theirs / ours, x)));
    }
    costs.sort_by(|a, b| b.0.total_cmp(&a.0));
    gains.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [costs, gains] = [costs, gains].map(|list| match list.first() {
        Some((worst, x)) => format!("{:.2} | {worst:.2} | {x:.2e}", list[list.len() / 2].0),
        None => "| |".to_owned(),
    });
    println!("| {name} | 2^{low} to 2^{high} | {costs} | {gains} |");
}

/// The weights from 1 to `n`.
fn weights(n: f64) -> Vec<f64> {
    (1..=n as u32).map(f64::from).collect()
}

fn parameters() {
    heading("distribution");
    macro_rules! sweep {
        ($name:literal, $powers:expr, |$x:ident| $ours:expr $(, $theirs:expr)?) => {
            sweep($name, $powers, |$x| {
                let ours = our_time(&$ours.unwrap(), LEN);
                (ours, None$(.or(Some(their_time(&$theirs.unwrap(), LEN))))?)
            })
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
    sweep!(
        "open unit",
        0..=0,
        |_x| Some(OpenUnit::<f64>::new()),
        Some(Distribution::<f64>::map(theirs::Open01, |u| u))
    );
    sweep!("Rayleigh", 0..=1, |s| Rayleigh::new(s));
    sweep!("logistic", 0..=1, |s| Logistic::new(0.0, s));
    sweep!("Lomax", -8..=8, |k| Lomax::new(1.0, k));
    sweep!("von Mises", -6..=12, |kappa| VonMises::new(0.0, kappa));
    sweep!("non-central chi-squared(df, 3)", -6..=10, |df| NoncentralChiSquared::new(df, 3.0));
    sweep!("non-central chi-squared(0.5, x)", -6..=10, |x| NoncentralChiSquared::new(0.5, x));
    sweep!("non-central F(3, 9, x)", -6..=20, |x| NoncentralF::new(3.0, 9.0, x));
    sweep!("non-central F(df, df, 2)", -6..=10, |df| NoncentralF::new(df, df, 2.0));
    sweep!("truncated normal from x", -4..=8, |x| TruncatedNormal::new(0.0, 1.0, x, f64::INFINITY));
    sweep!("truncated normal within x", -8..=4, |x| TruncatedNormal::new(0.0, 1.0, -x, x));
    sweep!("histogram of n", 1..=20, |n| Tabulated::<f64>::histogram(
        &weights(n + 1.0),
        &weights(n)
    ));
    sweep!("piecewise linear of n", 1..=20, |n| Tabulated::<f64>::piecewise_linear(
        &weights(n),
        &weights(n)
    ));
    sweep!("negative binomial(n, 0.3)", -8..=20, |n| NegativeBinomial::<u64>::new(n, 0.3));
    sweep!("negative binomial(5, p)", -20..=-1, |p| NegativeBinomial::<u64>::new(5.0, p));
    sweep!(
        "hypergeometric(10 n, n, 3 n)",
        0..=20,
        |n| Hypergeometric::new(10 * n as u64, n as u64, 3 * n as u64),
        theirs::Hypergeometric::new(10 * n as u64, n as u64, 3 * n as u64)
    );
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
    sweep!("log-series(1 - q)", -30..=-1, |q| LogSeries::<u64>::new(1.0 - q));
    sweep!("zeta(1 + x)", -10..=5, |x| Zeta::<u64>::new(1.0 + x), theirs::Zeta::new(1.0 + x));
    sweep!("Bernoulli", -20..=-1, |p| Bernoulli::new(p), theirs::Bernoulli::new(p));
    sweep!(
        "choice of n",
        1..=20,
        |n| Choice::<u64>::new(&weights(n)),
        theirs::weighted::WeightedAliasIndex::new(weights(n))
    );
}

/// Times are for each coordinate, cell or weight.
fn rows() {
    heading("rows");
    sweep("multivariate normal in d", 1..=8, |d| {
        let d = d as usize;
        let covariance =
            Vec::from_iter((0..d * d).map(|at| if at % (d + 1) == 0 { 1.0 } else { 0.5 }));
        (row_time(MultivariateNormal::<f64>::new(&vec![0.0; d], &covariance)), None)
    });
    let dirichlet = |alpha: &[f64]| {
        let (theirs, mut rng) =
            (theirs::multi::Dirichlet::new(alpha).unwrap(), SmallRng::seed_from_u64(1));
        let mut row = alpha.to_vec();
        let theirs = time(row.len(), || theirs.sample_to_slice(&mut rng, black_box(&mut row)));
        (row_time(Dirichlet::<f64>::new(alpha)), Some(theirs))
    };
    sweep("Dirichlet of 4 times a", -8..=8, |a| dirichlet(&[a; 4]));
    sweep("Dirichlet of 1 to d", 1..=10, |d| dirichlet(&weights(d)));
    let multinomial = |n: f64, d| (row_time(Multinomial::new(n as u64, &weights(d))), None);
    sweep("multinomial(n, 8 cells)", 0..=20, |n| multinomial(n, 8.0));
    sweep("multinomial(100, d cells)", 1..=12, |d| multinomial(100.0, d));
    sweep("unit sphere in d", 1..=10, |d| {
        let theirs = match d.round() as usize {
            2 => Some(their_time::<[f64; 2]>(&theirs::UnitCircle, LEN) / 2.0),
            3 => Some(their_time::<[f64; 3]>(&theirs::UnitSphere, LEN) / 3.0),
            _ => None,
        };
        (row_time(UnitSphere::<f64>::new(d.round() as usize)), theirs)
    });
    sweep("weighted sample of k in 4,096", 0..=12, |k| {
        let (weights, k) = (weights(LEN as f64), k as usize);
        let (mut rng, mut small) = (engine(), SmallRng::seed_from_u64(1));
        let ours = time(LEN, || drop(black_box(rng.sample_weighted(&weights, k))));
        let mut theirs = || rand::seq::index::sample_weighted(&mut small, LEN, |i| weights[i], k);
        (ours, Some(time(LEN, || drop(black_box(theirs())))))
    });
}

/// Parameters for each value, beside a law of rand_distr's that is built for each.
fn each() {
    println!(
        "| `each` | parameters | ns a value | gain over rand_distr |\n| --- | --- | --- | --- |"
    );
    let (mut rng, mut small) = (engine(), SmallRng::seed_from_u64(1));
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
    row!("inverse Gaussian", 0.1..9.0, |ks| InverseGaussian::each(&ones, &ks), |k| {
        theirs::InverseGaussian::new(1.0, k)
    });
    row!("F(df, 10)", 1.0..9.0, |dfs| FisherF::mixed(&dfs, 10.0), |df| theirs::FisherF::new(
        df, 10.0
    ));
    row!("Bernoulli", 0.0..1.0, |ps| Bernoulli::each(&ps), |p| theirs::Bernoulli::new(p));
}

fn short() {
    println!(
        "| gain over rand | `draw` | 16 | 64 | 100 | 4,096 |\n| --- | --- | --- | --- | --- | --- |"
    );
    fn row<D: Sampler, T: bytemuck::Zeroable>(
        name: &str,
        ours: Result<D, Error>,
        theirs: impl Distribution<T>,
    ) {
        let ours = ours.unwrap();
        println!(
            "| {name} | {} |",
            [1, 16, 64, 100, 4096]
                .map(|len| format!("{:.1}", their_time(&theirs, len) / our_time(&ours, len)))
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
    let (out, mut rng) = (&mut bytemuck::cast_slice_mut(memory)[1..], engine_of(generator));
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
    let (bits, mut rng, mut small) = (Bits::<u64>::new(), engine(), SmallRng::seed_from_u64(1));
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
    let named = Vec::from_iter(words().filter(|word| is_table(word)));
    for (name, table) in TABLES {
        if named.is_empty() || named.iter().any(|word| word == name) {
            table();
            println!();
        }
    }
}
