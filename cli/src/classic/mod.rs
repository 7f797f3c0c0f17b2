//! `lanerand classic`.

mod sources;

use crate::number::{integer, list, word};
use crate::source::Consumer;
use crate::value::Value;
use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{ArgGroup, Args, ValueEnum};
use lanerand::classic::*;
use sources::{Floats, Floats53, Outputs};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Name {
    /// std::mt19937, Python's random and NumPy's RandomState; --seed is as in C++ and NumPy
    Mt19937,
    /// std::mt19937_64
    #[value(name = "mt19937-64", alias = "mt19937_64")]
    Mt19937_64,
    /// xoshiro128** 1.1; --seed is SplitMix64
    Xoshiro128ss,
    /// The withdrawn 1.0, as in the JavaScript listing
    #[value(name = "xoshiro128ss-1.0")]
    Xoshiro128ssV1_0,
    /// PractRand's order and seeding; --seed-text is the JavaScript listing's
    Sfc32,
    /// The JavaScript listing, and its seeding recipe
    Sfc32Js,
    Jsf32,
    Mulberry32,
    /// --seed is rotate seeding
    Xor128,
    /// The hash behind --seed-text
    Xmur3,
    /// std::minstd_rand
    Minstd,
    /// std::minstd_rand0
    Minstd0,
    Lcg48271Masked,
    Mcg741103597,
    Mcg1597334677,
    /// Microsoft's rand()
    Msvc,
    /// Lagged Fibonacci, with --lags, --op and --bits; --state is the history, oldest first
    Lfg,
    /// Boost's lagged_fibonacci607, or a sibling with --lags
    BoostLfg,
    /// The words behind Freeciv's fc_rand
    Freeciv,
    /// --state is the history, oldest first, and then the carry
    Ranlux24Base,
    Ranlux48Base,
}

#[derive(Args)]
#[command(group(ArgGroup::new("start").required(true)))]
pub struct Sequence {
    #[arg(ignore_case = true)]
    name: Name,
    /// The state's words
    #[arg(long, group = "start", value_name = "A,B,...", allow_hyphen_values = true)]
    state: Option<String>,
    /// Use the generator's published seeding
    #[arg(long, group = "start", value_name = "N", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Seed from xmur3, as the JavaScript listings do; for mt19937, as Python does
    #[arg(long, group = "start", value_name = "T", allow_hyphen_values = true)]
    seed_text: Option<String>,
    /// Seed a Mersenne Twister as C++ does from a std::seed_seq
    #[arg(long, group = "start", value_name = "A,B,...", allow_hyphen_values = true)]
    seed_seq: Option<String>,
    /// Seed a Mersenne Twister by init_by_array, as NumPy's RandomState does from a list
    #[arg(long, group = "start", value_name = "A,B,...", allow_hyphen_values = true)]
    key: Option<String>,
    /// Seed mt19937 as Python's random.seed does from an integer
    #[arg(long, group = "start", value_name = "N", allow_hyphen_values = true)]
    python_seed: Option<String>,
    /// Start after this many values
    #[arg(long, value_name = "N", default_value = "0", value_parser = integer::<u128>, allow_hyphen_values = true)]
    skip: u128,
    /// Write each output as a float in [0, 1)
    #[arg(long)]
    float: bool,
    /// Write mt19937's floats of 53 bits from two outputs, which are random() in Python and NumPy
    #[arg(long, conflicts_with = "float")]
    float53: bool,
    /// Two to four increasing lags [default: 273,607]
    #[arg(long, value_name = "J,K[,...]", allow_hyphen_values = true)]
    lags: Option<String>,
    /// add, sub, mul or xor [default: add]
    #[arg(long)]
    op: Option<Operation>,
    /// 32 or 64 [default: 32]
    #[arg(long, value_parser = integer::<u32>, allow_hyphen_values = true)]
    bits: Option<u32>,
}

/// A generator that cannot jump takes about a minute to step this far.
const MOST_STEPS: u128 = 1 << 36;

impl Sequence {
    pub fn feed(self, consumer: impl Consumer) -> Result<()> {
        let is_lagged = matches!(self.name, Name::Lfg | Name::BoostLfg);
        ensure!(is_lagged || self.lags.is_none(), "only lfg and boost-lfg take --lags");
        ensure!(
            self.name == Name::Lfg || self.op.is_none() && self.bits.is_none(),
            "only lfg takes --op and --bits"
        );
        ensure!(self.name == Name::Mt19937 || !self.float53, "only mt19937 takes --float53");

        /// Builds from whichever of the listed starts was given.
        macro_rules! start {
            ($($flag:ident => $build:expr),*) => { start!(write: $($flag => $build),*) };
            ($write:ident: $($flag:ident => $build:expr),*) => {{
                $(if self.$flag.is_some() {
                    return self.$write($build, consumer);
                })*
                let flags = [$(concat!("--", stringify!($flag))),*].join(" or ").replace('_', "-");
                bail!("this generator starts only from {flags}")
            }};
        }
        let text = self.seed_text.as_deref().unwrap_or_default();
        let hashed = || Xmur3::from_text(text).next();
        macro_rules! four_words {
            ($type:ty) => {
                start!(state => <$type>::from_state(self.state()?)?, seed => <$type>::from_seed(self.seed()?),
                    seed_text => <$type>::from_text(text)?)
            };
        }
        macro_rules! lcg {
            ($type:ty, $seed:ident) => {
                start!(state => <$type>::from_state(self.word()?)?, seed => <$type>::from_seed(self.$seed()?)?,
                    seed_text => <$type>::from_state(hashed())?)
            };
        }
        macro_rules! lagged {
            ($word:ty) => {{
                let (lags, operation) = (self.lags()?, self.op.unwrap_or(Operation::Add));
                let seeded = |seed| LaggedFibonacci::<$word>::from_seed(&lags, operation, seed);
                start!(state => LaggedFibonacci::<$word>::from_history(&lags, operation, &self.words()?)?,
                    seed => seeded(self.seed()?)?, seed_text => seeded(hashed().into())?)
            }};
        }
        macro_rules! minstd {
            ($type:ty) => {
                start!(state => <$type>::from_state(self.word()?)?, seed => <$type>::from_seed(self.seed()?),
                    seed_text => <$type>::from_seed(hashed().into()))
            };
        }
        match self.name {
            Name::Mt19937 => start!(write_mt19937: state => self.twister()?,
                seed => Mt19937::from_seed(self.low_seed()?), seed_text => Mt19937::from_python_text(text),
                seed_seq => Mt19937::from_seed_seq(&self.seed_seq()?), key => Mt19937::from_key(&self.key()?)?,
                python_seed => Mt19937::from_python_seed(self.python_seed()?)),
            Name::Mt19937_64 => {
                start!(state => self.twister::<u64>()?, seed => Mt19937_64::from_seed(self.seed()?),
                seed_seq => Mt19937_64::from_seed_seq(&self.seed_seq()?), key => Mt19937_64::from_key(&self.key()?)?)
            }
            Name::Xoshiro128ss => four_words!(Xoshiro128StarStar),
            Name::Xoshiro128ssV1_0 => four_words!(Xoshiro128StarStarV1_0),
            Name::Jsf32 => four_words!(Jsf32),
            Name::Xor128 => four_words!(Xor128),
            Name::Sfc32 => {
                start!(state => Sfc32::from_state(self.state()?), seed => Sfc32::from_seed(self.seed()?),
                seed_text => Sfc32::from_text(text))
            }
            Name::Sfc32Js => start!(state => Sfc32::from_js_state(self.state()?),
                seed => Sfc32::from_js_seed(self.low_seed()?), seed_text => Sfc32::from_text(text)),
            Name::Mulberry32 => start!(state => Mulberry32::from_seed(self.word()?),
                seed => Mulberry32::from_seed(self.low_seed()?), seed_text => Mulberry32::from_text(text)),
            Name::Xmur3 => start!(seed_text => Xmur3::from_text(text)),
            Name::Minstd => minstd!(MinstdRand),
            Name::Minstd0 => minstd!(MinstdRand0),
            Name::Lcg48271Masked => lcg!(Lcg48271Masked, low_seed),
            Name::Mcg741103597 => lcg!(Mcg741103597, low_seed),
            Name::Mcg1597334677 => lcg!(Mcg1597334677, low_seed),
            Name::Msvc => lcg!(Msvc, seed),
            Name::Lfg => match self.bits.unwrap_or(32) {
                32 => lagged!(u32),
                64 => lagged!(u64),
                bits => bail!("bits must be 32 or 64, but is {bits}"),
            },
            Name::BoostLfg => {
                let lags =
                    self.lags()?.try_into().map_err(|_| anyhow!("boost-lfg takes two --lags"))?;
                start!(seed => BoostLaggedFibonacci::from_seed(lags, self.seed()?)?)
            }
            Name::Freeciv => start!(seed => Freeciv::from_seed(self.seed()?).into_words()),
            Name::Ranlux24Base => start!(state => self.with_carry(Ranlux24Base::from_state)?,
                seed => Ranlux24Base::from_wide_seed(self.seed()?), seed_text => Ranlux24Base::from_seed(hashed())),
            Name::Ranlux48Base => start!(state => self.with_carry(Ranlux48Base::from_state)?,
                seed => Ranlux48Base::from_wide_seed(self.seed()?), seed_text => Ranlux48Base::from_seed(hashed())),
        }
    }

    fn seed<T: SeedWord>(&self) -> Result<T> {
        word(self.seed.as_deref().unwrap_or_default()).context("--seed")
    }

    /// `std::mt19937` and JavaScript's operators take the low 32 bits of a seed, such as a time.
    fn low_seed(&self) -> Result<u32> {
        self.seed::<u64>().map(|seed| seed as u32)
    }

    /// Python drops the sign.
    fn python_seed(&self) -> Result<u128> {
        let text = self.python_seed.as_deref().unwrap_or_default();
        integer(text.strip_prefix('-').unwrap_or(text)).context("--python-seed")
    }

    /// `std::seed_seq` keeps the low 32 bits of each.
    fn seed_seq(&self) -> Result<Vec<u32>> {
        let low = |text: &str| word::<u64>(text).map(|seed| seed as u32);
        list(self.seed_seq.as_deref().unwrap_or_default(), low).context("--seed-seq")
    }

    fn key<T: SeedWord>(&self) -> Result<Vec<T>> {
        list(self.key.as_deref().unwrap_or_default(), word).context("--key")
    }

    fn words<T: SeedWord>(&self) -> Result<Vec<T>> {
        list(self.state.as_deref().unwrap_or_default(), word).context("--state")
    }

    fn state<const N: usize>(&self) -> Result<[u32; N]> {
        self.words()?.try_into().map_err(|words: Vec<_>| {
            anyhow!("--state must have {N} words, but has {}", words.len())
        })
    }

    fn word(&self) -> Result<u32> {
        self.state().map(|[word]| word)
    }

    fn with_carry<W: SeedWord + Output, G, const R: usize>(
        &self,
        build: impl Fn([W; R], bool) -> Result<G, lanerand::Error>,
    ) -> Result<G> {
        let words = self.words::<W>()?;
        match words.split_first_chunk() {
            Some((&history, &[carry])) if carry.into() < 2 => {
                Ok(build(history, carry.into() == 1)?)
            }
            _ => bail!("--state must be {R} words and then a carry of 0 or 1"),
        }
    }

    fn lags(&self) -> Result<Vec<usize>> {
        list(self.lags.as_deref().unwrap_or("273,607"), integer).context("--lags")
    }

    fn twister<W: SeedWord + Output>(&self) -> Result<MersenneTwister<W>> {
        let (words, n) = (self.words::<W>()?, MersenneTwister::<W>::TERMS);
        let position = match words.get(n..) {
            Some([]) => n,
            Some(&[position]) => position.into().try_into()?,
            _ => bail!("--state must be {n} words and perhaps a position, but has {}", words.len()),
        };
        Ok(MersenneTwister::from_state(&words[..n], position)?)
    }

    fn write_mt19937(&self, generator: Mt19937, consumer: impl Consumer) -> Result<()> {
        match self.float53 {
            true => consumer.consume(&mut Floats53(Outputs { generator, skip: self.skip })),
            false => self.write(generator, consumer),
        }
    }

    fn write<G: Classic<Output: Value>>(
        &self,
        generator: G,
        consumer: impl Consumer,
    ) -> Result<()> {
        let skip = self.skip;
        ensure!(
            skip <= MOST_STEPS || generator.jump_cost().is_some(),
            "skip must be at most 2^36 for a generator that cannot jump, but is {skip}"
        );
        let mut outputs = Outputs { generator, skip };
        match self.float {
            true => consumer.consume(&mut Floats(outputs, Vec::new())),
            false => consumer.consume(&mut outputs),
        }
    }
}

trait SeedWord: TryFrom<u128> + TryFrom<i128> {}
impl SeedWord for u32 {}
impl SeedWord for u64 {}
