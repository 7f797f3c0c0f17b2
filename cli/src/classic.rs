//! `lanerand classic`.

use crate::number::{integer, list, word};
use crate::source::{Consumer, Source};
use crate::value::Value;
use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{ArgGroup, Args, ValueEnum};
use lanerand::classic::*;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Name {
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
    /// Seed from xmur3, as the JavaScript listings do
    #[arg(long, group = "start", value_name = "T", allow_hyphen_values = true)]
    seed_text: Option<String>,
    /// Start after this many outputs
    #[arg(long, value_name = "N", default_value = "0", value_parser = integer::<u128>, allow_hyphen_values = true)]
    skip: u128,
    /// Write each output as a float in [0, 1)
    #[arg(long)]
    float: bool,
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

        /// Builds from whichever of the listed starts was given.
        macro_rules! start {
            ($($flag:ident => $build:expr),*) => {{
                $(if self.$flag.is_some() {
                    return self.write($build, consumer);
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
        macro_rules! minstd {
            ($type:ty) => {
                start!(state => <$type>::from_state(self.word()?)?, seed => <$type>::from_seed(self.seed()?),
                    seed_text => <$type>::from_seed(hashed().into()))
            };
        }
        match self.name {
            Name::Xoshiro128ss => four_words!(Xoshiro128StarStar),
            Name::Xoshiro128ssV1_0 => four_words!(Xoshiro128StarStarV1_0),
            Name::Jsf32 => four_words!(Jsf32),
            Name::Xor128 => four_words!(Xor128),
            Name::Sfc32 => {
                start!(state => Sfc32::from_state(self.state()?), seed => Sfc32::from_seed(self.seed()?),
                seed_text => Sfc32::from_text(text))
            }
            Name::Sfc32Js => start!(state => Sfc32::from_js_state(self.state()?),
                seed => Sfc32::from_js_seed(self.js_seed()?), seed_text => Sfc32::from_text(text)),
            Name::Mulberry32 => start!(state => Mulberry32::from_seed(self.word()?),
                seed => Mulberry32::from_seed(self.js_seed()?), seed_text => Mulberry32::from_text(text)),
            Name::Xmur3 => start!(seed_text => Xmur3::from_text(text)),
            Name::Minstd => minstd!(MinstdRand),
            Name::Minstd0 => minstd!(MinstdRand0),
            Name::Lcg48271Masked => lcg!(Lcg48271Masked, js_seed),
            Name::Mcg741103597 => lcg!(Mcg741103597, js_seed),
            Name::Mcg1597334677 => lcg!(Mcg1597334677, js_seed),
            Name::Msvc => lcg!(Msvc, seed),
            Name::Lfg => match self.bits.unwrap_or(32) {
                32 => self.write(self.lagged::<u32>()?, consumer),
                64 => self.write(self.lagged::<u64>()?, consumer),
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

    fn seed<T: Word>(&self) -> Result<T> {
        word(self.seed.as_deref().unwrap_or_default()).context("--seed")
    }

    /// JavaScript's operators take the low 32 bits of any whole number, such as `Date.now()`.
    fn js_seed(&self) -> Result<u32> {
        self.seed::<u64>().map(|seed| seed as u32)
    }

    fn words<T: Word>(&self) -> Result<Vec<T>> {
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

    fn with_carry<W: Word + Output, G, const R: usize>(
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

    fn lagged<W: Word + Output>(&self) -> Result<LaggedFibonacci<W>> {
        let (lags, operation) = (self.lags()?, self.op.unwrap_or(Operation::Add));
        Ok(match (&self.state, &self.seed_text) {
            (Some(_), _) => LaggedFibonacci::from_history(&lags, operation, &self.words()?)?,
            (_, Some(text)) => {
                LaggedFibonacci::from_seed(&lags, operation, Xmur3::from_text(text).next().into())?
            }
            _ => LaggedFibonacci::from_seed(&lags, operation, self.seed()?)?,
        })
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

trait Word: TryFrom<u128> + TryFrom<i128> {}
impl Word for u32 {}
impl Word for u64 {}

struct Outputs<G> {
    generator: G,
    skip: u128,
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

struct Floats<G: Classic>(Outputs<G>, Vec<G::Output>);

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
