//! A rising step function of a word's top 16 bits, in the forms that the backends search.

const CELL_BITS: u32 = 12;

/// Up to 64 steps, each of which lies somewhere within a range of top bits.
///
/// [`Simd::rank`](super::Simd::rank) gives the number of steps that a word has passed. Where it
/// cannot tell, it gives a lower bound plus [`UNSURE`](Self::UNSURE). Backends differ only in how
/// often that is.
pub struct Steps {
    #[cfg(target_arch = "x86_64")]
    pub(super) firsts: [u16; Self::MOST],
    #[cfg(target_arch = "x86_64")]
    pub(super) lasts: [u16; Self::MOST],
    /// The rank for each value of the top `CELL_BITS` bits.
    cells: [u8; 1 << CELL_BITS],
}

impl Steps {
    pub const MOST: usize = 64;
    /// How many words are ranked at a time.
    pub const BLOCK: usize = 64;
    pub const UNSURE: u8 = 0x80;

    pub const EMPTY: Self = Self {
        #[cfg(target_arch = "x86_64")]
        firsts: [0; _],
        #[cfg(target_arch = "x86_64")]
        lasts: [u16::MAX; _],
        cells: [Self::UNSURE; _],
    };

    /// From each step's range, inclusive. Neither end may fall, and the last must reach `u16::MAX`.
    pub fn set(&mut self, firsts: [u16; Self::MOST], lasts: [u16; Self::MOST]) {
        assert_eq!(lasts[Self::MOST - 1], u16::MAX);
        let (cells, mut filled) = (&mut self.cells, 0);
        for (rank, range) in (0..).zip(firsts.into_iter().zip(lasts)) {
            let [first, last] = [range.0, range.1].map(|top| usize::from(top >> (16 - CELL_BITS)));
            if last >= filled {
                let first = first.max(filled);
                cells[filled..first].fill(rank);
                cells[first..=last].fill(rank | Self::UNSURE);
                filled = last + 1;
            }
        }
        #[cfg(target_arch = "x86_64")]
        {
            (self.firsts, self.lasts) = (firsts, lasts);
        }
    }

    /// The rank of one word.
    #[inline(always)]
    pub fn of(&self, word: u64) -> u8 {
        self.cells[(word >> (64 - CELL_BITS)) as usize]
    }

    #[inline(always)]
    pub(super) fn look_up(&self, words: &[[u8; 8]; Self::BLOCK], ranks: &mut [u8; Self::BLOCK]) {
        for (rank, &word) in ranks.iter_mut().zip(words) {
            *rank = self.of(u64::from_le_bytes(word));
        }
    }
}
