//! From a tile of normals to gamma variates.

use super::candidate::{Finish, Shape};
use super::{Shapes, attempt, redraw};
use crate::kernel::{Column, MAX_TILE, Param, Picked, Room, Slot, Tile, Undecided};
use crate::simd::{Real, Scratch, Simd, Twice, Vector, update, vectorize};
use crate::variates::{exponential, open_unit};

#[inline(never)]
pub(super) fn run<T: Real>(
    tile: &Tile,
    shapes: Shapes<T>,
    finish: Finish,
    factor: Param<T>,
    out: &mut [T],
) {
    let (room, squeezes) =
        (&mut Room::new(), finish == Finish::Scaled && squeeze_pays(tile, shapes));
    let mut undecided = match squeezes {
        true => squeeze(tile, shapes, factor, out, room),
        false => test_all(tile, shapes, finish, factor, out, room),
    };
    if undecided.any() {
        settle(tile, shapes, finish, factor, u32::from(!squeezes), out, &mut undecided);
    }
}

/// The squeeze leaves every shape below 1 to be retried, but only its pass has the closed forms.
fn squeeze_pays<T: Real>(tile: &Tile, shapes: Shapes<T>) -> bool {
    let [zero, half, one] = [0.0, 0.5, 1.0].map(T::round_from);
    let (each, has_closed_forms) = match shapes {
        Shapes::Alternating(shapes) => return shapes[0] >= one && shapes[1] >= one,
        Shapes::Each(each) => (each, false),
        Shapes::WithClosedForms(each) => (each, true),
    };
    let sample = each.iter().step_by(16).filter(|&&shape| zero < shape && shape < one);
    sample.count() * 16 * 3 <= each.len()
        || has_closed_forms
            && vectorize!(tile.cpu(), |_simd| each
                .iter()
                .fold(false, |any, &shape| any | (shape == half) | (shape == one)))
}

#[inline(always)]
fn alternating<S: Simd, T: Real>(simd: S, [even, odd]: [T; 2]) -> Shape<S, T> {
    Shape::new(Vector::splat(simd, even).zip(Vector::splat(simd, odd))[0])
}

/// Turns each normal into its value where that is sure to be accepted, and marks the others.
fn squeeze<'a, T: Real>(
    tile: &Tile,
    shapes: Shapes<T>,
    scale: Param<T>,
    out: &mut [T],
    room: &'a mut Room,
) -> Undecided<'a> {
    match shapes {
        Shapes::Alternating(shapes) => squeeze_alternating(tile, shapes, scale, out, room),
        Shapes::Each(each) => squeeze_each(tile, each, false, scale, out, room),
        Shapes::WithClosedForms(each) => squeeze_each(tile, each, true, scale, out, room),
    }
}

fn squeeze_alternating<'a, T: Real>(
    tile: &Tile,
    shapes: [T; 2],
    scale: Param<T>,
    out: &mut [T],
    room: &'a mut Room,
) -> Undecided<'a> {
    vectorize!(tile.cpu(), |simd| {
        let (simd, mut undecided) = (Twice(simd), Undecided::new(room, out.len()));
        let (shape, scale) = (alternating(simd, shapes), Column::new(simd, scale));
        let mut words = tile.blocks(2 * size_of::<T>() * simd.lanes::<T>());
        update(
            simd,
            out,
            #[inline(always)]
            |at, z| {
                let candidate = shape.candidate(z);
                let sure = candidate.squeeze(words().even_and_odd(simd, 0)[1]);
                undecided.mark(at, !sure);
                z.replace(sure, candidate.value() * scale.at(at))
            },
        );
        undecided
    })
}

fn squeeze_each<'a, T: Real>(
    tile: &Tile,
    shapes: &[T],
    has_closed_forms: bool,
    scale: Param<T>,
    out: &mut [T],
    room: &'a mut Room,
) -> Undecided<'a> {
    vectorize!(tile.cpu(), |simd| {
        let (simd, mut undecided) = (Twice(simd), Undecided::new(room, out.len()));
        let (shapes, scale) = (Column::new(simd, Param::Each(shapes)), Column::new(simd, scale));
        let mut words = tile.blocks(2 * size_of::<T>() * simd.lanes::<T>());
        // Each root and reciprocal is begun a step early, since they are slow.
        let mut next = Shape::new(shapes.at(0));
        update(
            simd,
            out,
            #[inline(always)]
            |at, z| {
                let (candidate, shape) = (next.candidate(z), next.shape);
                next = Shape::new(shapes.at(at + simd.lanes::<T>()));
                let (coin, positive) = (words().even_and_odd(simd, 0)[1], shape.greater(0.0));
                let mut value = candidate.value().keep(positive);
                let mut sure = (candidate.squeeze(coin) & !shape.less(1.0)) | !positive;
                let (half, one) = (shape.equals(0.5), shape.equals(1.0));
                if has_closed_forms && (half | one).any() {
                    (value, sure) = (value.replace(half, z * z * 0.5), sure | half | one);
                    if one.any() {
                        value = value.replace(one, exponential::<_, T>(tile.retries(at), coin));
                    }
                }
                undecided.mark(at, !sure);
                z.replace(sure, value * scale.at(at))
            },
        );
        undecided
    })
}

/// Gives every normal the full test, whose margin a shape below 1 needs, and marks the rejected.
#[inline(never)]
fn test_all<'a, T: Real>(
    tile: &Tile,
    shapes: Shapes<T>,
    finish: Finish,
    factor: Param<T>,
    out: &mut [T],
    room: &'a mut Room,
) -> Undecided<'a> {
    vectorize!(tile.cpu(), |simd| {
        let (simd, tile, mut scratch) = (simd.wide(), &{ *tile }, Scratch::<T, MAX_TILE>::new());
        let mut undecided = Undecided::new(room, out.len());
        let (constant, column) = match shapes {
            Shapes::Alternating(shapes) => {
                let shape = alternating(simd, shapes);
                (Some(shape), Column::repeating(shape.shape))
            }
            Shapes::Each(each) | Shapes::WithClosedForms(each) => {
                (None, Column::new(simd, Param::Each(each)))
            }
        };
        let margins = scratch.take(out.len().next_multiple_of(simd.lanes::<T>()));
        update(
            simd,
            out,
            #[inline(always)]
            |at, z| {
                let shape =
                    if let Some(shape) = constant { shape } else { Shape::new(column.at(at)) };
                let (candidate, coin) = (shape.candidate(z), tile.even_and_odd(simd, at)[1]);
                let margin = candidate.margin(open_unit(tile.retries(at), Slot::Coin, coin));
                margin.store(&mut margins[at..]);
                undecided.mark(at, !candidate.is_accepted(margin));
                candidate.value()
            },
        );
        let factor = Column::new(simd, factor);
        update(
            simd,
            out,
            #[inline(always)]
            |at, value| {
                finish.of(value, column.at(at), Vector::load(simd, &margins[at..]), factor.at(at))
            },
        );
        undecided
    })
}

/// Gives the marked values the full test, with new candidates after attempt 0, until they pass it.
#[inline(never)]
fn settle<T: Real>(
    tile: &Tile,
    shapes: Shapes<T>,
    finish: Finish,
    factor: Param<T>,
    first_attempt: u32,
    out: &mut [T],
    undecided: &mut Undecided,
) {
    vectorize!(tile.cpu(), |simd| undecided.settle(
        simd.wide().lanes::<T>(),
        first_attempt,
        #[inline(always)]
        |picked| {
            let (simd, retries) = (simd.wide(), tile.retry.picked(picked));
            let draws = if picked.attempt == 0 {
                let (normals, coins) =
                    (bytemuck::must_cast_slice(out), &tile.bytes[size_of::<T>()..]);
                (picked.gather(simd, normals, 1), picked.gather(simd, coins, 2))
            } else {
                redraw(simd, retries)
            };
            let (shape, factor) = (pick(simd, shapes, picked), factor.pick(simd, picked));
            let (value, accepted) = attempt(retries, draws, shape, finish, factor);
            picked.scatter(value.lanes(), out);
            accepted.bitmask().into()
        }
    ));
}

#[inline(always)]
fn pick<S: Simd, T: Real>(simd: S, shapes: Shapes<T>, picked: Picked) -> Vector<S, T> {
    match shapes {
        Shapes::Alternating([even, odd]) => {
            let indices = Vector::<S, T::Bits>::load_narrow(
                simd,
                picked.indices,
                #[inline(always)]
                |index| crate::simd::Unsigned::truncate(index.into()),
            );
            Vector::splat(simd, even).replace((indices & 1).equals(1), Vector::splat(simd, odd))
        }
        Shapes::Each(each) | Shapes::WithClosedForms(each) => Param::Each(each).pick(simd, picked),
    }
}
