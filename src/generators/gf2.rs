//! Jump-ahead for generators whose 128 bits of state change linearly over GF(2).
//!
//! If a step is the matrix T with characteristic polynomial P, then T^n = (x^n mod P)(T): a sum of
//! some of the next 128 states. A `u128` holds a polynomial, with x^i in bit i.

/// The polynomial x^128 plus these lower terms.
#[derive(Clone, Copy)]
pub struct Modulus(pub u128);

impl Modulus {
    const fn times_x(self, a: u128) -> u128 {
        a << 1 ^ self.0 & (a >> 127).wrapping_neg()
    }

    pub const fn multiply(self, a: u128, mut b: u128) -> u128 {
        let (mut product, mut bits) = (0, 128);
        while bits > 0 {
            product = self.times_x(product) ^ a & (b >> 127).wrapping_neg();
            (b, bits) = (b << 1, bits - 1);
        }
        product
    }

    /// x^n, the polynomial that jumps n steps.
    pub const fn jump(self, n: u128) -> u128 {
        let (mut power, mut bit) = (1, 128 - n.leading_zeros());
        while bit > 0 {
            bit -= 1;
            power = self.multiply(power, power);
            if n >> bit & 1 == 1 {
                power = self.times_x(power);
            }
        }
        power
    }
}

/// The state that a jump polynomial leads to.
pub fn apply(jump: u128, mut state: [u32; 4], step: impl Fn([u32; 4]) -> [u32; 4]) -> [u32; 4] {
    let mut sum = 0;
    for bit in 0..128 {
        sum ^= bytemuck::must_cast::<_, u128>(state) & (jump >> bit & 1).wrapping_neg();
        state = step(state);
    }
    bytemuck::must_cast(sum)
}
