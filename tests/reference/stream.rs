//! Keys, lanes, and the bytes at any address.

use rand_xoshiro::Xoshiro128StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use std::array::from_fn;
use std::collections::VecDeque;
use std::iter::successors;
use std::sync::LazyLock;

fn words(bits: u128) -> [u32; 4] {
    [0, 32, 64, 96].map(|shift| (bits >> shift) as u32)
}

fn join(words: [u32; 4]) -> u128 {
    words.iter().rfold(0, |bits, &word| bits << 32 | u128::from(word))
}

pub fn threefry(key: u128, counter: u128) -> u128 {
    const ROTATIONS: [[u32; 2]; 8] =
        [[10, 26], [11, 21], [13, 27], [23, 5], [6, 20], [17, 11], [25, 10], [18, 20]];
    let [a, b, c, d] = words(key);
    let key = [a, b, c, d, 0x1BD1_1BDA ^ a ^ b ^ c ^ d];
    let mut x = words(counter);
    for round in 0..=20 {
        if round % 4 == 0 {
            x = from_fn(|i| x[i].wrapping_add(key[(round / 4 + i) % 5]));
            x[3] = x[3].wrapping_add(round as u32 / 4);
        }
        if round < 20 {
            let partners = if round % 2 == 0 { [1, 3] } else { [3, 1] };
            for ((i, j), rotation) in [0, 2].into_iter().zip(partners).zip(ROTATIONS[round % 8]) {
                x[i] = x[i].wrapping_add(x[j]);
                x[j] = x[j].rotate_left(rotation) ^ x[i];
            }
        }
    }
    join(x)
}

#[derive(Clone, Copy)]
pub struct Key(pub u128);

impl Key {
    pub fn from_number(generator: u8, seed: u64) -> Self {
        Self(generator.into()).derive(1, seed.into())
    }

    pub fn absorb(mut self, bytes: &[u8]) -> Self {
        for chunk in bytes.chunks(8) {
            self =
                self.derive(2, chunk.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte)));
        }
        self.derive(3, bytes.len() as u128)
    }

    pub fn derive(self, domain: u128, index: u128) -> Self {
        Self(threefry(self.0, index | domain << 88))
    }

    pub fn retry(self, address: u128, slot: u128, attempt: u128) -> u128 {
        threefry(self.0, address | slot << 80 | 6 << 88 | attempt << 96)
    }

    fn lane_block(self, index: u128) -> u128 {
        self.derive(5, index).0
    }
}

pub fn sfc32([a, b, c, counter]: &mut [u32; 4]) -> u32 {
    let out = a.wrapping_add(*b).wrapping_add(*counter);
    *counter = counter.wrapping_add(1);
    (*a, *b, *c) = (*b ^ *b >> 9, c.wrapping_mul(9), c.rotate_left(21).wrapping_add(out));
    out
}

/// One step of an additive generator, whose long lag is the length of its history.
pub fn lagged(history: &mut VecDeque<u64>, short_lags: &[usize]) -> u64 {
    let new = short_lags
        .iter()
        .fold(history[0], |sum, lag| sum.wrapping_add(history[history.len() - lag]));
    history.pop_front();
    history.push_back(new);
    new
}

const LAGS: [usize; 3] = [58, 119, 179];

/// Moves each history by `steps`, as a combination of its next 256 shifts.
fn lagged_jump(histories: &mut [VecDeque<u64>], steps: u128) {
    /// The coefficients of t^0 to t^255, modulo the recurrence.
    type Polynomial = Vec<u64>;
    fn add_multiple(sum: &mut [u64], times: u64, terms: &[u64]) {
        if times != 0 {
            sum.iter_mut()
                .zip(terms)
                .for_each(|(sum, x)| *sum = sum.wrapping_add(x.wrapping_mul(times)));
        }
    }
    fn multiply(a: &[u64], b: &[u64]) -> Polynomial {
        let mut product = vec![0; 512];
        (0..a.len()).for_each(|i| add_multiple(&mut product[i..], a[i], b));
        while product.len() > 256 {
            let (top, degree) = (product.pop().unwrap(), product.len());
            for lag in [58, 119, 179, 256] {
                product[degree - lag] = product[degree - lag].wrapping_add(top);
            }
        }
        product
    }
    /// t^(digit 16^place), by place and digit.
    static POWERS: LazyLock<Vec<Vec<Polynomial>>> = LazyLock::new(|| {
        let digits = |unit: &[u64]| {
            Vec::from_iter(successors(Some(vec![1]), |power| Some(multiply(power, unit))).take(17))
        };
        successors(Some(digits(&[0, 1])), |lower| Some(digits(&lower[16]))).take(17).collect()
    });
    let factors =
        POWERS.iter().zip(0..).map(|(digits, place)| &digits[(steps >> (4 * place)) as usize % 16]);
    let power = factors.fold(vec![1], |power, factor| multiply(factor, &power));
    for history in histories {
        let (mut terms, mut sum) = (Vec::from(history.clone()), vec![0; 256]);
        terms.extend((0..256).map(|_| lagged(history, &LAGS)));
        (0..256).for_each(|i| add_multiple(&mut sum, power[i], &terms[i..]));
        *history = sum.into();
    }
}

/// Moves a xoshiro128 state by `steps`, with powers of its matrix.
fn xoshiro_jump(state: u128, steps: u128) -> u128 {
    fn times(matrix: &[u128; 128], vector: u128) -> u128 {
        (0..128).filter(|bit| vector >> bit & 1 == 1).fold(0, |sum, bit| sum ^ matrix[bit])
    }
    static POWERS: LazyLock<Vec<[u128; 128]>> = LazyLock::new(|| {
        let step = from_fn(|bit| {
            let [a, b, c, d] = words(1 << bit);
            join([a ^ d ^ b, b ^ c ^ a, c ^ a ^ b << 9, (d ^ b).rotate_left(11)])
        });
        successors(Some(step), |m| Some(m.map(|column| times(m, column)))).take(64).collect()
    });
    (0..64).filter(|bit| steps >> bit & 1 == 1).fold(state, |state, bit| times(&POWERS[bit], state))
}

#[derive(Clone)]
enum Lanes {
    Sfc32(Vec<[u32; 4]>),
    Xoshiro(Vec<Xoshiro128StarStar>),
    Lagged(Vec<VecDeque<u64>>),
}

#[derive(Clone)]
pub struct Stream {
    pub generator: u8,
    pub key: Key,
    lanes: Option<Lanes>,
    next_row: u128,
    /// The bytes of the last two rows.
    recent: Vec<u8>,
}

impl Stream {
    pub fn new(generator: u8, key: Key) -> Self {
        Self { generator, key, lanes: None, next_row: 0, recent: Vec::new() }
    }

    /// The little-endian number in `len` bytes.
    pub fn read(&mut self, address: u128, len: usize) -> u128 {
        let (row, oldest) = (address / 256, self.next_row - self.recent.len() as u128 / 256);
        if self.lanes.is_none() || row < oldest || row > self.next_row + 1024 {
            self.next_row = if self.generator == 1 { row - row % 1024 } else { row };
            self.lanes = Some(self.lanes_at(self.next_row));
            self.recent.clear();
        }
        while 256 * self.next_row < address + len as u128 {
            self.step();
        }
        let (start, mut bytes) =
            (self.recent.len() - (256 * self.next_row - address) as usize, [0; 16]);
        bytes[..len].copy_from_slice(&self.recent[start..][..len]);
        u128::from_le_bytes(bytes)
    }

    fn lanes_at(&self, row: u128) -> Lanes {
        let block = |index| self.key.lane_block(index);
        match self.generator {
            1 => {
                let first = row / 1024 * 64;
                let lane = |lane| words(block(first + lane) << 32 >> 32 | block(first) >> 96 << 96);
                Lanes::Sfc32((0..64).map(lane).collect())
            }
            2 => {
                let mut lane =
                    Xoshiro128StarStar::from_seed(xoshiro_jump(block(0).max(1), row).to_le_bytes());
                let next = |_| {
                    let this = lane.clone();
                    lane.jump();
                    this
                };
                Lanes::Xoshiro((0..64).map(next).collect())
            }
            _ => {
                let word = |i: u128| (block(i / 2) >> (i % 2 * 64)) as u64 | u64::from(i < 8);
                let mut lanes: Vec<_> =
                    (0..8).map(|lane| (0..256).map(|n| word(8 * n + lane)).collect()).collect();
                lagged_jump(&mut lanes, 8 * row);
                Lanes::Lagged(lanes)
            }
        }
    }

    fn step(&mut self) {
        if self.generator == 1 && self.next_row.is_multiple_of(1024) {
            self.lanes = Some(self.lanes_at(self.next_row));
        }
        self.recent.drain(..self.recent.len().saturating_sub(256));
        let row: [u32; 64] = match self.lanes.as_mut().unwrap() {
            Lanes::Sfc32(lanes) => from_fn(|i| sfc32(&mut lanes[i])),
            Lanes::Xoshiro(lanes) => from_fn(|i| lanes[i].next_u32()),
            Lanes::Lagged(lanes) => from_fn(|i| (lagged(&mut lanes[i % 8], &LAGS) >> 32) as u32),
        };
        self.recent.extend_from_slice(row.map(u32::to_le_bytes).as_flattened());
        self.next_row += 1;
    }
}
