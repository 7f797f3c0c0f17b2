//! The distributions of rows.

use super::Law;
use super::continuous::{gamma, normal, on_circle, scaled_gamma};
use super::discrete::binomial;
use super::math::{Real, exp, ln};
use super::stream::Stream;

/// The bits of the values in the row at an address.
type Row<'a> = dyn Fn(&mut Stream, u128) -> Vec<u128> + 'a;

/// How a law of rows reads the stream, and what it makes of it.
pub struct Recipe<'a> {
    /// The size of a word.
    pub word: u128,
    /// The words for each row.
    pub words: u128,
    pub row: Box<Row<'a>>,
}

pub fn recipe(law: &Law) -> Option<Recipe<'_>> {
    match law.value_type {
        "f32" => of_floats::<f32>(law),
        "f64" => of_floats::<f64>(law),
        _ if law.name == "multinomial" => {
            Some(multinomial(law.args[0].int() as u64, law.args[1].list()))
        }
        _ => None,
    }
}

fn of<'a, T: Real>(words: usize, row: impl Fn(&mut Stream, u128) -> Vec<T> + 'a) -> Recipe<'a> {
    let bits = |x: T| match T::BYTES {
        4 => (x.into() as f32).to_bits().into(),
        _ => x.into().to_bits().into(),
    };
    let row = Box::new(move |stream: &mut _, at| row(stream, at).into_iter().map(bits).collect());
    Recipe { word: T::BYTES as u128, words: words as u128, row }
}

fn of_floats<T: Real + 'static>(law: &Law) -> Option<Recipe<'_>> {
    let (args, whole_pairs) = (&law.args, |len: usize| len.next_multiple_of(8 / T::BYTES));
    Some(match law.name {
        "multivariate-normal" | "multivariate-normal-by-factor" => {
            let (mean, matrix) = (args[0].list(), args[1].list());
            let matrix = matrix.chunks(mean.len()).map(<[f64]>::to_vec).collect();
            let factor = if law.name.ends_with("factor") { matrix } else { cholesky(matrix) };
            of(whole_pairs(mean.len()), move |s, at| {
                correlate::<T>(normals(s, at, mean.len()), mean, &factor)
            })
        }
        "dirichlet" => {
            of(2 * whole_pairs(args[0].list().len()), |s, at| dirichlet::<T>(s, at, args[0].list()))
        }
        "unit-sphere" => match args[0].int() as usize {
            2 => of(1, |s, at| on_circle(T::one(), s.read(at, T::BYTES) as u64).to_vec()),
            3 => of(2, sphere::<T>),
            len => of(whole_pairs(len), move |s, at| {
                let row = normals::<T>(s, at, len);
                let length = T::of(sum(row.iter().map(|&x| x.into() * x.into())).sqrt());
                row.into_iter().map(|x| x / length).collect()
            }),
        },
        _ => return None,
    })
}

fn normals<T: Real>(stream: &mut Stream, at: u128, len: usize) -> Vec<T> {
    let size = T::BYTES as u128;
    (0..len as u128).map(|i| normal(stream, at + i * size, i % 2 == 1, size)).collect()
}

/// Whole groups of four go to four sums, and the rest are added to their total.
fn sum(terms: impl Iterator<Item = f64>) -> f64 {
    let (terms, mut sums) = (terms.collect::<Vec<_>>(), [0.0; 4]);
    let (grouped, rest) = terms.split_at(terms.len() / 4 * 4);
    grouped.iter().enumerate().for_each(|(i, term)| sums[i % 4] += term);
    rest.iter().fold((sums[0] + sums[2]) + (sums[1] + sums[3]), |sum, term| sum + term)
}

fn correlate<T: Real>(normals: Vec<T>, mean: &[f64], factor: &[Vec<f64>]) -> Vec<T> {
    let value = |(&mean, row): (&f64, &Vec<f64>)| {
        let sum =
            row.iter().zip(&normals).fold(T::zero(), |sum, (&a, &z)| T::of(a).mul_add(z, sum));
        sum + (T::of(mean) + T::zero())
    };
    mean.iter().zip(factor).map(value).collect()
}

/// The rows of the factor, which may lack their last zeros.
fn cholesky(given: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    let len = given.len();
    let largest = (0..len).map(|i| given[i][i]).fold(0.0, f64::max);
    let slack = |i: usize| (1e-8 * given[i][i].max(0.0) + 1e-12 * largest).sqrt();
    let attempt = |in_order: bool| {
        let symmetric = |i: usize| (0..len).map(|j| given[i.max(j)][i.min(j)]).collect();
        let mut rest: Vec<Vec<f64>> = (0..len).map(symmetric).collect();
        let (mut factor, mut open) = (vec![Vec::new(); len], Vec::from_iter(0..len));
        let least = if in_order { 1e-8 } else { 4.0 * f64::EPSILON * len as f64 };
        loop {
            let mut usable =
                open.iter().copied().filter(|&i| rest[i][i] > least * given[i][i].abs());
            let next = match in_order {
                true => usable.next(),
                false => usable.min_by(|&i, &j| rest[j][j].total_cmp(&rest[i][i])),
            };
            let Some(p) = next else { break };
            open.retain(|&i| i != p);
            let column: Vec<f64> = rest[p].iter().map(|x| x / rest[p][p].sqrt()).collect();
            if (0..len).all(|i| column[i] * column[i] - rest[i][i] <= slack(i) * slack(i)) {
                for (i, j) in (0..len * len).map(|at| (at / len, at % len)) {
                    rest[i][j] =
                        if i == p || j == p { 0.0 } else { rest[i][j] - column[i] * column[j] };
                }
                factor.iter_mut().zip(column).for_each(|(row, x)| row.push(x));
            }
        }
        factor
    };
    Some(attempt(true)).filter(|factor| factor[0].len() == len).unwrap_or_else(|| attempt(false))
}

fn sphere<T: Real>(stream: &mut Stream, at: u128) -> Vec<T> {
    let [height, angle] = [0, T::BYTES as u128].map(|i| stream.read(at + i, T::BYTES) as u64);
    let step = T::whole(height >> (T::BITS - T::FRACTION - 1));
    let z = (step - (T::whole(1 << T::FRACTION) - T::of(0.5))) * T::epsilon();
    let [x, y] = on_circle(z.mul_add(-z, T::one()).sqrt(), angle);
    vec![x, y, z]
}

fn dirichlet<T: Real>(stream: &mut Stream, at: u128, alpha: &[f64]) -> Vec<T> {
    let largest = T::of(alpha.iter().copied().fold(0.0, f64::max));
    let variate = |(i, alpha): (usize, &f64)| {
        let (at, second, shape) = (at + (2 * i * T::BYTES) as u128, i % 2 == 1, T::of(alpha.abs()));
        if largest >= T::of(0.5) {
            return scaled_gamma(stream, at, second, shape, T::one());
        }
        let (value, boost) = gamma(stream, at, second, shape);
        ln(value) * largest - boost * (largest / shape)
    };
    let mut row: Vec<T> = alpha.iter().enumerate().map(variate).collect();
    if largest < T::of(0.5) {
        let most = row.iter().fold(row[0], |most, &x| most.max(x));
        row = row.into_iter().map(|x| exp((x - most) / largest)).collect();
    }
    let total = T::of(sum(row.iter().map(|&x| x.into())));
    row.into_iter().map(|x| x / total).collect()
}

fn multinomial(trials: u64, weights: &[f64]) -> Recipe<'_> {
    fn weight(cells: &[f64]) -> f64 {
        let (left, right) = cells.split_at(cells.len() / 2);
        if left.is_empty() { right[0] } else { weight(left) + weight(right) }
    }
    /// The left side's count.
    fn divide(stream: &mut Stream, at: u128, count: u64, left: f64, right: f64) -> u64 {
        let chance = left.min(right) / (left + right).max(f64::MIN_POSITIVE);
        let lighter = binomial(stream, at, count, chance);
        if left > right { count - lighter } else { lighter }
    }
    fn halve(stream: &mut Stream, at: u128, count: u64, cells: &[f64]) -> Vec<u128> {
        let (left, right) = cells.split_at(cells.len() / 2);
        if left.is_empty() {
            return vec![count.into()];
        }
        let middle = at + 8 * left.len() as u128;
        let first = divide(stream, middle, count, weight(left), weight(right));
        [halve(stream, at, first, left), halve(stream, middle, count - first, right)].concat()
    }
    let largest = weights.iter().copied().fold(0.0, f64::max);
    let block = weights.len().next_power_of_two().min(1024);
    let mut cells: Vec<f64> = weights.iter().map(|weight| weight.abs() / largest).collect();
    cells.resize(cells.len().next_multiple_of(block), 0.0);
    let words = cells.len() as u128;
    let row = move |stream: &mut Stream, at: u128| {
        let (mut row, mut left) = (Vec::new(), trials);
        for first in (0..cells.len()).step_by(block) {
            let ((own, later), at) = (cells[first..].split_at(block), at + 8 * first as u128);
            let later = later.chunks(block).rfold(0.0, |sum, cells| sum + weight(cells));
            let count = divide(stream, at, left, weight(own), later);
            row.extend(halve(stream, at, count, own));
            left -= count;
        }
        row[..weights.len()].to_vec()
    };
    Recipe { word: 8, words, row: Box::new(row) }
}
