use super::{Norm, fill_normals, normalise, width};
use crate::engine::RowSampler;
use crate::error::Error;
use crate::kernel::{Layout, MAX_TILE, Reader, RowKernel, Tile, check_row_len, with_room};
use crate::math::Float;
use crate::simd::{Real, Scratch, Simd, Twice, Vector, for_each_block, vectorize};
use crate::variates::on_circle;
use core::marker::PhantomData;

/// The points in a tile, in two or three dimensions.
const POINTS: usize = 512;

/// Directions: points that are uniform on the sphere of radius 1.
///
/// In one dimension they are -1 and 1, and in two they lie on a circle. In three, the last coordinate
/// is uniform, by Archimedes' theorem. In more, a point is a row of normals over its length. Its own
/// length is 1 to within a few roundings.
///
/// ```
/// use lanerand::prelude::*;
///
/// let mut direction = [0.0_f64; 3];
/// UnitSphere::new(3)?.fill(&mut Engine::new(1), &mut direction)?;
/// assert!((direction.iter().map(|x| x * x).sum::<f64>() - 1.0).abs() < 1e-15);
/// # Ok::<(), lanerand::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UnitSphere<T> {
    dimensions: usize,
    output: PhantomData<T>,
}

impl<T: Float> UnitSphere<T> {
    /// From the number of coordinates.
    ///
    /// # Errors
    ///
    /// That must be from 1 to 1e8.
    pub fn new(dimensions: usize) -> Result<Self, Error> {
        check_row_len("dimensions", dimensions).map(|()| Self { dimensions, output: PhantomData })
    }

    /// The number of coordinates.
    pub fn dimensions(&self) -> usize {
        self.dimensions
    }
}

#[inline(always)]
fn circle<S: Simd, T: Real>(simd: S, tile: &Tile, out: &mut [T]) {
    let lanes = simd.lanes::<T>();
    for_each_block(
        out,
        2 * lanes,
        #[inline(always)]
        |at, out| {
            let radius = Vector::splat(simd, T::round_from(1.0));
            let [x, y] = on_circle(radius, tile.vector(simd, at / 2));
            let [first, second] = x.zip(y);
            first.store(out);
            second.store(&mut out[lanes..]);
        },
    );
}

#[inline(always)]
fn sphere<S: Simd, T: Real>(simd: S, tile: &Tile, out: &mut [T]) {
    let (lanes, points) = (simd.lanes::<T>(), out.as_chunks_mut::<3>().0);
    let (mut flat_room, mut height_room) =
        (Scratch::<T, { 2 * POINTS }>::new(), Scratch::<T, POINTS>::new());
    let (flat, heights) = (flat_room.take(2 * POINTS), height_room.take(POINTS));
    for at in (0..points.len()).step_by(lanes) {
        let [height, angle] = tile.even_and_odd::<S, T::Bits>(simd, at);
        // Odd multiples of a step: symmetric, and at neither pole.
        let z = (height.top_to_float::<T>() - (T::INTEGRAL - 0.5)) * T::EPSILON;
        let [x, y] = on_circle(z.mul_add(-z, 1.0).sqrt(), angle);
        let [first, second] = x.zip(y);
        first.store(&mut flat[2 * at..]);
        second.store(&mut flat[2 * at + lanes..]);
        z.store(&mut heights[at..]);
    }
    for ((point, &[x, y]), &z) in points.iter_mut().zip(flat.as_chunks().0).zip(&*heights) {
        *point = [x, y, z];
    }
}

impl<T: Float> RowKernel for UnitSphere<T> {
    type Value = T;

    fn layout(len: usize) -> Layout {
        let words = if let 2 | 3 = len { len - 1 } else { width::<T>(len) };
        Layout::of::<T>(1).slower(5).times(words)
    }

    fn len(&self) -> usize {
        self.dimensions
    }

    #[inline(never)]
    fn fill_from(&self, reader: &mut Reader, out: &mut [T]) {
        let (len, width, cpu) = (self.dimensions, width::<T>(self.dimensions), reader.origin.cpu);
        if let 2 | 3 = len {
            for out in out.chunks_mut(POINTS * len) {
                let (layout, rows) = (Self::layout(len), out.len() / len);
                let tile = &reader.tile(layout, rows);
                match len {
                    2 => vectorize!(cpu, |simd| circle(Twice(simd), tile, out)),
                    _ => vectorize!(cpu, |simd| sphere(Twice(simd), tile, out)),
                }
                reader.advance(layout.bytes(rows));
            }
            return;
        }
        let run = (MAX_TILE / width).max(1);
        with_room(run * width, |room| {
            for out in out.chunks_mut(run * len) {
                let normals = &mut room[..out.len() / len * width];
                fill_normals(reader, normals);
                normalise(cpu, Norm::Euclidean, len, normals, out);
            }
        });
    }
}

impl<T: Float> RowSampler for UnitSphere<T> {
    type Output = T;
}
