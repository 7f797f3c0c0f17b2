//! How a distribution reads the stream, whatever its parameters.

/// The most values in a tile.
pub const MAX_TILE: usize = 4096;

/// The ways of making two `f32` values from shared words. The numbers are those in checkpoints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pair {
    Normal = 1,
    Gamma = 3,
}

impl Pair {
    pub const ALL: [Self; 2] = [Self::Normal, Self::Gamma];

    /// The layout of such values of type `T`, which come in pairs only if that is `f32`.
    pub const fn layout<T>(self) -> Layout {
        let words = match self {
            Self::Normal => 1,
            Self::Gamma => 2,
        };
        Layout {
            pair: if size_of::<T>() == 4 { Some(self) } else { None },
            ..Layout::of::<T>(words)
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The size of a word in bytes. A fill starts at a multiple of it.
    pub word: usize,
    /// The bytes for each value: half of the pair's, if values come in pairs.
    pub stride: usize,
    pub pair: Option<Pair>,
    /// How many values to make at a time. This and `cost` affect only speed.
    tile: usize,
    /// Roughly how long a value takes, in units of the time to generate one byte.
    pub cost: usize,
}

impl Layout {
    /// `words` words of type `W` for each value, in tiles that stay in the first-level cache.
    pub const fn of<W>(words: usize) -> Self {
        let stride = words * size_of::<W>();
        Self { word: size_of::<W>(), stride, pair: None, tile: 0, cost: stride }
            .in_tiles_of(8192 / stride.next_power_of_two())
    }

    /// For a kernel that takes `factor` times as long as generating its words.
    pub const fn slower(self, factor: usize) -> Self {
        Self { cost: self.cost * factor, ..self }
    }

    /// That of a row of this many values, which must not split a pair. It is not cut into tiles.
    pub const fn times(self, values: usize) -> Self {
        let (stride, cost) = (self.stride * values, self.cost.saturating_mul(values));
        Self { stride, cost, pair: None, ..self }
    }

    /// Large tiles, so that enough values are rejected in each to fill vectors. That gains more
    /// than outgrowing the first-level cache loses.
    pub const fn rejecting(self) -> Self {
        self.in_tiles_of(MAX_TILE)
    }

    /// A layout is a constant, so these checks are made at compile time.
    pub const fn in_tiles_of(self, tile: usize) -> Self {
        assert!(tile > 0 && tile.is_multiple_of(2), "a tile must hold whole pairs");
        assert!(self.stride * tile <= 1 << 16, "Threefry's offsets go no higher");
        Self { tile: if tile < MAX_TILE { tile } else { MAX_TILE }, ..self }
    }

    #[inline(always)]
    pub const fn tile(self) -> usize {
        self.tile
    }

    /// The bytes that `count` values read.
    #[inline(always)]
    pub const fn bytes(self, count: usize) -> usize {
        self.stride * if self.pair.is_some() { count.next_multiple_of(2) } else { count }
    }
}
