//! A run of operations on a classic generator, which bytes describe.

use super::SHORTER;
use super::laws::magnitude;
use arbitrary::{Result, Unstructured};
use lanerand::classic::*;

/// `fill`, `par_fill` and `advance` must agree with `next`, and two jumps with one.
fn check<G: Classic>(mut fast: G, input: &mut Unstructured) -> Result<()> {
    let mut slow = fast.clone();
    for _ in 0..4 {
        let bits = (20 - SHORTER).min(*input.choose(&[4, 8, 12, 16, 20])?);
        let len = magnitude(input, bits)? as usize;
        let expected: Vec<_> = (0..len).map(|_| slow.next()).collect();
        assert!(expected.iter().all(|&output| u128::from(output.into()) >> G::BITS == 0));
        let mut out = bytemuck::zeroed_vec(len);
        match input.int_in_range(0..=2)? {
            0 => fast.fill(&mut out),
            1 => fast.par_fill(&mut out),
            _ => {
                fast.advance(len as u128);
                out.clone_from(&expected);
            }
        }
        assert!(out == expected, "{} in {len} outputs", std::any::type_name::<G>());
        assert_eq!(fast.next(), slow.next(), "{} after {len} outputs", std::any::type_name::<G>());
    }
    if fast.jump_cost().is_some() {
        let (first, second) = (magnitude(input, 127)?, magnitude(input, 127)?);
        slow.advance(first);
        slow.advance(second);
        fast.advance(first + second);
        assert!((0..100).all(|_| fast.next() == slow.next()), "{}", std::any::type_name::<G>());
    }
    Ok(())
}

pub fn against_next(input: &mut Unstructured) -> Result<()> {
    /// Checks the generator, unless its state was refused.
    fn valid<G: Classic>(
        built: std::result::Result<G, lanerand::Error>,
        input: &mut Unstructured,
    ) -> Result<()> {
        built.map_or(Ok(()), |generator| check(generator, input))
    }
    let mut lags = (0..input.int_in_range(2..=4)?)
        .map(|_| input.int_in_range(1..=200))
        .collect::<Result<Vec<_>>>()?;
    lags.sort_unstable();
    let (operation, state): (_, [u32; 4]) = (*input.choose(Operation::ALL)?, input.arbitrary()?);
    let (seed, carry) = (state[0], state[1] % 2 == 1);
    match input.int_in_range(0..=21)? {
        0 => valid(Xoshiro128StarStar::from_state(state), input),
        1 => valid(Xoshiro128StarStarV1_0::from_state(state), input),
        2 => check(Sfc32::from_state(state), input),
        3 => valid(Jsf32::from_state(state), input),
        4 => check(Mulberry32::from_seed(seed), input),
        5 => valid(Xor128::from_state(state), input),
        6 => check(MinstdRand::from_seed(seed.into()), input),
        7 => check(MinstdRand0::from_seed(seed.into()), input),
        8 => valid(Lcg48271Masked::from_state(seed), input),
        9 => valid(Mcg741103597::from_state(seed), input),
        10 => valid(Mcg1597334677::from_state(seed), input),
        11 => valid(Msvc::from_state(seed), input),
        12 => check(Ranlux24Base::from_seed(seed), input),
        13 => check(Ranlux48Base::from_seed(seed), input),
        // Runs of zeros and ones are the hard cases for a carry.
        14 => {
            let term = |i: usize| {
                [0, 0xFF_FFFF][(state[2] & state[3]) as usize >> i & 1 ^ usize::from(carry)]
            };
            valid(Ranlux24Base::from_state(std::array::from_fn(term), seed % 2 == 1), input)
        }
        15 => valid(BoostLaggedFibonacci::from_seed([lags[0], lags[1]], seed), input),
        16 | 17 => valid(LaggedFibonacci::<u32>::from_seed(&lags, operation, seed.into()), input),
        18 => check(Mt19937::from_seed_seq(&state), input),
        19 => {
            let mut terms = Mt19937_64::from_seed(seed.into()).state().0.to_vec();
            terms[..state[2] as usize % 313].fill(0);
            valid(Mt19937_64::from_state(&terms, state[3] as usize % 313), input)
        }
        _ => valid(LaggedFibonacci::<u64>::from_seed(&lags, operation, seed.into()), input),
    }
}
