//! From a tile of normals to gamma variates.

use super::candidate::{Finish, Shape};
use super::{Shapes, attempt, redraw};
use crate::kernel::{Column, MAX_TILE, Param, Picked, Slot, Tile, Undecided};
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
    let mut room = Scratch::new();
    let undecided = &mut Undecided::new(&mut room, out.len());
    let squeezes = finish == Finish::Scaled && squeeze_pays(tile, shapes);
    if squeezes {
        squeeze(tile, shapes, factor, out, undecided);
    } else {
        test_all(tile, shapes, finish, factor, out, undecided);
    }
    if undecided.any() {
        settle(tile, shapes, finish, factor, u32::from(!squeezes), out, undecided);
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

/// [`Shapes`], ready to be read in vectors.
#[derive(Clone, Copy)]
enum ShapeColumn<'a, S: Simd, T: Real> {
    Constant(Shape<S, T>),
    Each(Column<'a, S, T>),
}

impl<'a, S: Simd, T: Real> ShapeColumn<'a, S, T> {
    #[inline(always)]
    fn alternating(simd: S, [even, odd]: [T; 2]) -> Self {
        Self::Constant(Shape::new(Vector::splat(simd, even).zip(Vector::splat(simd, odd))[0]))
    }

    #[inline(always)]
    fn each(simd: S, shapes: &'a [T]) -> Self {
        Self::Each(Column::new(simd, Param::Each(shapes)))
    }

    #[inline(always)]
    fn at(&self, at: usize) -> Shape<S, T> {
        match self {
            Self::Constant(shape) => *shape,
            Self::Each(column) => Shape::new(column.at(at)),
        }
    }
}

/// Turns each normal into its value where that is sure to be accepted, and marks the others.
fn squeeze<T: Real>(
    tile: &Tile,
    shapes: Shapes<T>,
    scale: Param<T>,
    out: &mut [T],
    undecided: &mut Undecided,
) {
    #[inline(always)]
    fn pass<S: Simd, T: Real>(
        tile: &Tile,
        shapes: ShapeColumn<S, T>,
        has_closed_forms: bool,
        scale: Param<T>,
        out: &mut [T],
        undecided: &mut Undecided,
    ) {
        // Each root and reciprocal is begun a step early, since they are slow.
        let mut next = shapes.at(0);
        let simd = next.shape.simd;
        let (scale, mut words) = (Column::new(simd, scale), tile.blocks(2 * Vector::<S, T>::BYTES));
        update(
            simd,
            out,
            #[inline(always)]
            |at, z| {
                let (candidate, shape) = (next.candidate(z), next.shape);
                let coin = words().even_and_odd(simd, 0)[1];
                let (mut value, mut sure) = (candidate.value(), candidate.squeeze(coin));
                if let ShapeColumn::Each(_) = shapes {
                    next = shapes.at(at + simd.lanes::<T>());
                    let positive = shape.greater(0.0);
                    (value, sure) = (value.keep(positive), (sure & !shape.less(1.0)) | !positive);
                    let (half, one) = (shape.equals(0.5), shape.equals(1.0));
                    if has_closed_forms && (half | one).any() {
                        (value, sure) = (value.replace(half, z * z * 0.5), sure | half | one);
                        if one.any() {
                            value = value.replace(one, exponential::<S, T>(tile.retries(at), coin));
                        }
                    }
                }
                undecided.mark(at, !sure);
                z.replace(sure, value * scale.at(at))
            },
        );
    }
    match shapes {
        Shapes::Alternating(shapes) => vectorize!(tile.cpu(), |simd| {
            pass(tile, ShapeColumn::alternating(Twice(simd), shapes), false, scale, out, undecided)
        }),
        Shapes::Each(each) | Shapes::WithClosedForms(each) => vectorize!(tile.cpu(), |simd| {
            let has_closed_forms = matches!(shapes, Shapes::WithClosedForms(_));
            pass(
                tile,
                ShapeColumn::each(Twice(simd), each),
                has_closed_forms,
                scale,
                out,
                undecided,
            )
        }),
    }
}

/// Gives every normal the full test, whose margin a shape below 1 needs, and marks the rejected.
#[inline(never)]
fn test_all<T: Real>(
    tile: &Tile,
    shapes: Shapes<T>,
    finish: Finish,
    factor: Param<T>,
    out: &mut [T],
    undecided: &mut Undecided,
) {
    vectorize!(tile.cpu(), |simd| {
        let (simd, tile, mut room) = (simd.wide(), &{ *tile }, Scratch::<T, MAX_TILE>::new());
        let shapes = match shapes {
            Shapes::Alternating(shapes) => ShapeColumn::alternating(simd, shapes),
            Shapes::Each(each) | Shapes::WithClosedForms(each) => ShapeColumn::each(simd, each),
        };
        let margins = room.take(out.len().next_multiple_of(simd.lanes::<T>()));
        update(
            simd,
            out,
            #[inline(always)]
            |at, z| {
                let (candidate, coin) =
                    (shapes.at(at).candidate(z), tile.even_and_odd(simd, at)[1]);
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
                let margin = Vector::load(simd, &margins[at..]);
                finish.of(value, shapes.at(at).shape, margin, factor.at(at))
            },
        );
    });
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
