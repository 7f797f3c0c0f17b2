//! The distributions of floats.

mod doubles;
mod transforms;

use super::math::{Real, exp, exp_m1, horner, ln, sin_cos, two_to};
use super::stream::{Key, Stream};
use super::{COIN, Law, MAGNITUDE, Recipe, ziggurat};

/// Uniform in (0, 1). `more` gives the bits that refine a small `f32`.
fn open_unit<T: Real>(word: u64, more: impl FnOnce() -> u128) -> T {
    let (whole, step) = (word >> 1, two_to(1 - T::BITS as i32));
    if T::BYTES == 4 && whole < 2048 {
        return T::of((whole as f64 + (f64::from(more() as u32) + 0.5) * two_to(-32)) * step);
    }
    T::whole(whole).mul_add(T::one().below() * T::of(step), T::of(step / 2.0))
}

pub fn exponential_of<T: Real>(word: u64, key: Key, address: u128, slot: u128) -> T {
    let more = |round| key.retry(address, slot, round << 16);
    if T::BYTES == 4 {
        -ln(open_unit::<T>(word, || more(0)))
    } else {
        T::of(ziggurat::variate(false, word, more))
    }
}

/// An exponential variate from the word at `address`.
pub fn exponential<T: Real>(stream: &mut Stream, address: u128) -> T {
    exponential_of(stream.read(address, T::BYTES) as u64, stream.key, address, MAGNITUDE)
}

fn negate_if_odd<T: Real>(value: T, word: u64) -> T {
    if word % 2 == 1 { -value } else { value }
}

pub fn on_circle<T: Real>(radius: T, word: u64) -> [T; 2] {
    let fraction = (word >> (T::BITS - T::FRACTION - 1) | 1) % (1 << T::FRACTION);
    let (sin, cos) = sin_cos(T::whole(fraction) * T::epsilon() - T::of(0.5));
    let point = if word >> (T::BITS - 1) == 1 { [sin, cos] } else { [cos, sin] };
    point.map(|coordinate| negate_if_odd(radius, word) * coordinate)
}

/// A pair of normals in `f32`. One `f64` is made of the first word alone.
fn normals<T: Real>(words: [u64; 2], key: Key, address: u128, attempt: u128) -> [T; 2] {
    let more = |round: u128| key.retry(address, MAGNITUDE, round << 16 | attempt);
    if T::BYTES == 8 {
        return [T::of(ziggurat::variate(true, words[0], more)); 2];
    }
    on_circle((ln(open_unit::<T>(words[0], || more(0))) * T::of(-2.0)).sqrt(), words[1])
}

/// The normal at `at`. The two words of a pair lie `stride` apart.
pub fn normal<T: Real>(stream: &mut Stream, at: u128, second: bool, stride: u128) -> T {
    let (paired, key) = (T::BYTES == 4, stream.key);
    let first = if paired && second { at - stride } else { at };
    let mut word = |address| stream.read(address, T::BYTES) as u64;
    let words = [word(first), if paired { word(first + stride) } else { 0 }];
    normals(words, key, first, 0)[usize::from(second)]
}

/// A gamma variate, as v and e in v exp(-e / shape).
pub fn gamma<T: Real>(stream: &mut Stream, at: u128, second: bool, shape: T) -> (T, T) {
    let (key, size, one) = (stream.key, T::BYTES as u128, T::one());
    let d = shape + T::of(if shape < one { 2.0 / 3.0 } else { -1.0 / 3.0 });
    let mut z = normal::<T>(stream, at, second, 2 * size);
    let mut coin = stream.read(at + size, T::BYTES) as u64;
    for attempt in 0.. {
        if attempt > 0 {
            let word = |i: u32| {
                (key.retry(at, 0, attempt).rotate_right(i * T::BITS) % (1 << T::BITS)) as u64
            };
            (coin, z) = (word(0), normals([word(1), word(2)], key, at, attempt)[0]);
        }
        let w = z.mul_add(one / (d.sqrt() * T::of(3.0)), one);
        let t = w - one;
        let remainder = if d > T::of(16.0) && t.abs() < T::of(1.0 / 16.0) {
            let series: Vec<f64> =
                (4..14).map(|n| f64::from(n % 2 * 2 - 1) / f64::from(n)).collect();
            (t * t) * (t * t) * horner(t, &series)
        } else {
            t.mul_add(horner(t, &[-1.0, 0.5, -1.0 / 3.0]), ln(w))
        };
        let margin = (remainder * T::of(3.0))
            .mul_add(d, -ln(open_unit::<T>(coin, || key.retry(at, COIN, attempt))));
        if w > T::zero() && margin > T::zero() {
            return (w * w * (w * d), if shape < one { margin } else { T::zero() });
        }
    }
    unreachable!()
}

pub fn scaled_gamma<T: Real>(stream: &mut Stream, at: u128, second: bool, shape: T, scale: T) -> T {
    let size = T::BYTES as u128;
    if shape == T::one() {
        let coin = stream.read(at + size, T::BYTES) as u64;
        return exponential_of::<T>(coin, stream.key, at, COIN) * scale;
    } else if shape == T::of(0.5) {
        let z = normal::<T>(stream, at, second, 2 * size);
        return z * z * T::of(0.5) * scale;
    }
    let (value, boost) = gamma(stream, at, second, shape);
    let root = exp(boost / shape.abs() * T::of(-0.5));
    value * scale * root * root
}

fn beta<T: Real>(stream: &mut Stream, at: u128, alpha: T, beta: T) -> T {
    let (mut x, x_boost) = gamma(stream, at, false, alpha);
    let (mut y, y_boost) = gamma(stream, at + 2 * T::BYTES as u128, true, beta);
    let (least, one) = (alpha.min(beta), T::one());
    if least < one {
        let ln_x = ln(x) * least - x_boost * (least / alpha);
        let ln_y = ln(y) * least - y_boost * (least / beta);
        let smaller = exp(-(ln_x - ln_y).abs() / least);
        (x, y) = if ln_x < ln_y { (smaller, one) } else { (one, smaller) };
    }
    if y < x { one - y / (x + y) } else { x / (x + y) }
}

fn uniform<T: Real>(word: u64, low: T, high: T) -> T {
    let (precision, width) = (T::FRACTION as i32 + 1, high - low);
    let scale = match width {
        _ if width.is_infinite() => two_to(-1),
        _ if width < T::min_positive_value() * T::of(two_to(precision)) => two_to(2 * precision),
        _ => 1.0,
    };
    let step = (high * T::of(scale) - low * T::of(scale)) * T::of(two_to(-precision));
    let value = (T::whole(word >> (T::BITS as i32 - precision)) * step + low * T::of(scale))
        * T::of(1.0 / scale);
    if value < high.below() { value } else { high.below() }
}

fn student_t<T: Real>(stream: &mut Stream, at: u128, df: T) -> T {
    let (df, far) = (df.min(T::of(1e20)), T::of(40.0));
    let exponent = exponential::<T>(stream, at) * (T::one() / df);
    let excess = exp_m1(exponent.min(far));
    let root = exp((exponent.max(far) - far) * T::of(0.5));
    let radius = (excess * (excess + T::of(2.0))).sqrt() * df.sqrt();
    on_circle(radius, word::<T>(stream, at + T::BYTES as u128))[0] * root * root
}

fn cauchy<T: Real>(stream: &mut Stream, at: u128) -> T {
    let (word, half) = (word::<T>(stream, at), T::of(0.5));
    let u = open_unit::<T>(word, || stream.key.retry(at, MAGNITUDE, 0));
    let (sin, cos) = sin_cos(if u > half { T::one() - u } else { u });
    negate_if_odd(if u > half { sin / cos } else { cos / sin }, word)
}

fn word<T: Real>(stream: &mut Stream, at: u128) -> u64 {
    stream.read(at, T::BYTES) as u64
}

fn bits<T: Real>(value: T) -> u128 {
    let value: f64 = value.into();
    if T::BYTES == 4 { (value as f32).to_bits().into() } else { value.to_bits().into() }
}

/// The middle of one of 2^23 or 2^52 steps.
pub fn midpoint<T: Real>(word: u64) -> T {
    (T::whole(word >> (T::BITS - T::FRACTION)) + T::of(0.5)) * T::epsilon()
}

/// `words` words of the type for each value. Only `f32` has pairs.
fn of<'a, T: Real>(
    words: u128,
    pair: u8,
    value: impl Fn(&mut Stream, u128, bool) -> T + 'a,
) -> Recipe<'a> {
    let value = Box::new(move |stream: &mut _, at, second| bits(value(stream, at, second)));
    Recipe { word: T::BYTES as u128, words, pair: if T::BYTES == 4 { pair } else { 0 }, value }
}

pub fn recipe<T: Real + 'static>(law: &Law) -> Option<Recipe<'_>> {
    let (size, one, half) = (T::BYTES as u128, T::one(), T::of(0.5));
    let arg = move |index: usize| T::of(law.args[index].float());
    Some(match law.name {
        "uniform" => of(1, 0, move |s, at, _| uniform(word::<T>(s, at), arg(0), arg(1))),
        "normal" => {
            of(1, 1, move |s, at, second| normal::<T>(s, at, second, size) * arg(1) + arg(0))
        }
        "lognormal" => {
            of(1, 1, move |s, at, second| exp(normal::<T>(s, at, second, size) * arg(1) + arg(0)))
        }
        "exponential" => of(1, 0, move |s, at, _| exponential::<T>(s, at) * (one / arg(0))),
        "exponential-by-mean" => of(1, 0, move |s, at, _| exponential::<T>(s, at) * arg(0)),
        "gamma" => of(2, 3, move |s, at, second| scaled_gamma(s, at, second, arg(0), arg(1))),
        "chi-squared" => {
            of(2, 3, move |s, at, second| scaled_gamma(s, at, second, arg(0) * half, one + one))
        }
        "beta" => of(4, 0, move |s, at, _| beta(s, at, arg(0), arg(1))),
        "student-t" => of(2, 0, move |s, at, _| student_t(s, at, arg(0))),
        "weibull" => of(1, 0, move |s, at, _| {
            let root = exp(ln(exponential::<T>(s, at)) * (half / arg(0)));
            arg(1) * root * root
        }),
        "laplace" => of(1, 0, move |s, at, _| {
            arg(0) - negate_if_odd(exponential::<T>(s, at) * arg(1), word::<T>(s, at))
        }),
        "cauchy" => of(1, 0, move |s, at, _| cauchy::<T>(s, at) * arg(1) + arg(0)),
        _ => return transforms::recipe::<T>(law).or_else(|| doubles::recipe::<T>(law)),
    })
}
