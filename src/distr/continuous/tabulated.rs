use crate::engine::Sampler;
use crate::error::{Error, require, same_length};
use crate::kernel::{Draw, Kernel, Layout, Mode, One, Part, Reader, Rules, Tile};
use crate::kernel::{largest_weight, pass};
use crate::math::Float;
use crate::simd::{MAX_LANES, Portable, Scalar, Scratch, Simd, Vector};
use crate::variates::doubles::{self, in_doubles};
use crate::variates::{AliasTable, midpoint};
use alloc::vec::Vec;

/// A law of your own, from a histogram or from a density that is linear between given points.
///
/// A value costs two words and two look-ups, however long the table is. The first word picks a bin
/// by Walker's alias method, as in [`Choice`](crate::distr::Choice), and the second a place in it.
/// A linear piece is two such bins, each a triangle. Edges and points are rounded to the values' type.
///
/// ```
/// use lanerand::prelude::*;
///
/// let rng = &mut Engine::new(1);
/// let ages = Tabulated::<f64>::histogram(&[0.0, 20.0, 60.0], &[1.0, 3.0])?.par_vec(rng, 100_000);
/// assert!((Moments::of(&ages).mean() - 32.5).abs() < 0.2);
///
/// let ramp = Tabulated::<f32>::piecewise_linear(&[0.0, 3.0], &[0.0, 1.0])?.par_vec(rng, 100_000);
/// assert!((Moments::of(&ramp).mean() - 2.0).abs() < 0.01);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Tabulated<T> {
    table: Table,
    edges: Vec<T>,
}

#[derive(Clone, Debug, PartialEq)]
struct Table {
    alias: AliasTable,
    /// The ends of each bin. A triangle rises from the first to the second.
    bins: Vec<[f64; 2]>,
    has_triangles: bool,
}

impl<T: Float> Tabulated<T> {
    /// Bin `i` is from `edges[i]` to below `edges[i + 1]`, and is uniform within. Its probability,
    /// not its height, is in proportion to `weights[i]`. A bin of no width gives its edge.
    ///
    /// # Errors
    ///
    /// The edges must be finite and never fall. There must be one weight fewer, each finite and not
    /// negative, and at least one above 0.
    pub fn histogram(edges: &[f64], weights: &[f64]) -> Result<Self, Error> {
        let edges = rounded::<T>(["the number of edges", "edge"], edges)?;
        same_length("weights", weights.len(), edges.len() - 1)?;
        let bin = |ends: &[T]| {
            let last = Vector::splat(Scalar(Portable), ends[1]).next_down().first();
            [ends[0], if last > ends[0] { last } else { ends[0] }].map(T::into)
        };
        let bins = edges.windows(2).map(bin).collect();
        Self::new(edges, weights, bins, false)
    }

    /// The density is in proportion to `densities[i]` at `points[i]`, and linear in between. Give a
    /// point twice for a jump.
    ///
    /// # Errors
    ///
    /// The points must be finite and never fall. There must be as many densities, each finite and
    /// not negative, with some area under them.
    pub fn piecewise_linear(points: &[f64], densities: &[f64]) -> Result<Self, Error> {
        let ends = rounded::<T>(["the number of points", "point"], points)?;
        same_length("densities", densities.len(), points.len())?;
        // These factors keep every area in range.
        let highest = largest_weight("density", densities)?;
        let factor = if (points[points.len() - 1] - points[0]).is_finite() { 1.0 } else { 0.5 };
        let (mut areas, mut bins) = (Vec::new(), Vec::new());
        for left in 0..points.len() - 1 {
            let width = points[left + 1] * factor - points[left] * factor;
            for [foot, peak] in [[left + 1, left], [left, left + 1]] {
                areas.push(densities[peak] / highest * width);
                bins.push([ends[foot].into(), ends[peak].into()]);
            }
        }
        require(areas.iter().any(|&area| area > 0.0), "the area under densities", 0.0, "above 0")?;
        Self::new(ends, &areas, bins, true)
    }

    /// The edges or the points, as they were rounded.
    pub fn edges(&self) -> &[T] {
        &self.edges
    }

    /// The probability of the piece between each of those and the next.
    pub fn probabilities(&self) -> Vec<f64> {
        let Table { alias, bins, has_triangles } = &self.table;
        let of_bins = alias.probabilities(bins.len());
        of_bins.chunks(1 + usize::from(*has_triangles)).map(|piece| piece.iter().sum()).collect()
    }

    fn new(
        edges: Vec<T>,
        weights: &[f64],
        bins: Vec<[f64; 2]>,
        has_triangles: bool,
    ) -> Result<Self, Error> {
        let table = Table { alias: AliasTable::new(weights)?, bins, has_triangles };
        Ok(Self { table, edges })
    }

    #[inline(always)]
    fn run<M: Mode>(&self, tile: &Tile<M>, out: &mut [T]) {
        in_doubles(
            [],
            out,
            #[inline(always)]
            |[], out| self.table.run(tile, out),
        );
    }
}

/// Checks places along the axis, and rounds them. Errors name their number, or one of them.
fn rounded<T: Float>([number, name]: [&'static str; 2], places: &[f64]) -> Result<Vec<T>, Error> {
    require(places.len() >= 2, number, places.len(), "at least 2")?;
    let round = |(at, &place): (usize, &f64)| {
        let (mut result, rounded) = (Ok(()), T::round_from(place));
        result.require(rounded.into().is_finite(), name, place, "finite in the values' type");
        result.require(
            place >= places[at.saturating_sub(1)],
            name,
            place,
            "at least the one before",
        );
        result.map(|()| rounded).map_err(|error| error.at(at))
    };
    places.iter().enumerate().map(round).collect()
}

impl Table {
    #[inline(always)]
    fn run<M: Mode>(&self, tile: &Tile<M>, out: &mut [f64]) {
        let (mut room, look_up) = (Scratch::<_, { doubles::TILE }>::new(), self.alias.look_up());
        let picked = room.take_padded(out.len(), if M::ONE { 1 } else { MAX_LANES });
        let (bins, has_triangles) = (&self.bins[..], self.has_triangles);
        for (bin, [word, _]) in picked[..out.len()].iter_mut().zip(tile.words::<[u64; 2]>()) {
            *bin = bins[look_up(word) as usize];
        }
        let ends = picked.as_flattened();
        pass!(M, tile, out, [], |at, old| {
            let (simd, ends) = (old.simd, &ends[2 * at..]);
            let [from, to] =
                Vector::load(simd, ends).unzip(Vector::load(simd, &ends[simd.lanes::<f64>()..]));
            let u = midpoint::<_, f64>(tile.even_and_odd(simd, at)[1]);
            let share = if has_triangles { u.sqrt() } else { u };
            // The width itself may overflow.
            let value = from * (u.constant(1.0) - share) + to * share;
            value.max(from.min(to)).min(from.max(to))
        });
    }
}

impl<T: Float> Kernel for Tabulated<T> {
    type Value = T;
    const LAYOUT: Layout = Layout::of::<u64>(2).slower(3);

    #[inline(never)]
    fn fill_from(&self, reader: &mut Reader, _: Part, out: &mut [T]) {
        reader.for_each_tile(Self::LAYOUT, out, |_, tile, out| self.run(tile, out));
    }
}

impl<T: Float> Draw for Tabulated<T> {
    #[inline(always)]
    fn one<S: Simd>(&self, tile: &Tile<One<S>>) -> T {
        let mut out = [T::zeroed()];
        self.run(tile, &mut out);
        out[0]
    }
}

impl<T: Float> Sampler for Tabulated<T> {
    type Output = T;
}
