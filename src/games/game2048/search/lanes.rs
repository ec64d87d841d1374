//! Work on 32 bytes at once: what the search needs of a processor.

pub(super) const LANES: usize = 32;

/// One byte a lane. In a mask, each lane is 0 or 0xFF.
pub(super) type Vector = [u8; LANES];

pub(super) const ZERO: Vector = [0; LANES];

/// The side of the squares that [`Lanes::transpose`] turns. Two fit side by side in a vector.
pub(super) const SQUARE: usize = LANES / 2;

/// An instruction set. A value of such a type proves that the processor has it.
///
/// The provided methods run on any processor. They are plain loops without branches, which the
/// compiler vectorises as far as the target allows.
pub(super) trait Lanes: Copy {
    /// Runs `work`, compiled for this instruction set. That applies only to inlined code, so the
    /// closure and all that it calls on the way to these methods are `#[inline(always)]`.
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    /// The mask of the lanes that are equal.
    #[inline(always)]
    fn equal(self, a: Vector, b: Vector) -> Vector {
        each_lane(a, b, |a, b| if a == b { 0xFF } else { 0 })
    }

    #[inline(always)]
    fn or(self, a: Vector, b: Vector) -> Vector {
        each_lane(a, b, |a, b| a | b)
    }

    /// `a`, with zero in the lanes of `mask`.
    #[inline(always)]
    fn clear(self, a: Vector, mask: Vector) -> Vector {
        each_lane(a, mask, |a, mask| a & !mask)
    }

    /// `yes` in the lanes of `mask`, and `no` in the others.
    #[inline(always)]
    fn select(self, mask: Vector, yes: Vector, no: Vector) -> Vector {
        self.or(each_lane(yes, mask, |yes, mask| yes & mask), self.clear(no, mask))
    }

    /// `a`, plus one in the lanes of `mask`.
    #[inline(always)]
    fn increment(self, a: Vector, mask: Vector) -> Vector {
        each_lane(a, mask, u8::wrapping_sub)
    }

    #[inline(always)]
    fn is_zero(self, a: Vector) -> bool {
        a == ZERO
    }

    #[inline(always)]
    fn sum(self, a: Vector) -> u32 {
        a.into_iter().map(u32::from).sum()
    }

    /// Transposes the left and the right square of `rows`, each in its place.
    fn transpose(self, rows: [Vector; SQUARE]) -> [Vector; SQUARE] {
        let mut turned = [ZERO; SQUARE];
        for (i, row) in rows.iter().enumerate() {
            for (j, column) in turned.iter_mut().enumerate() {
                column[i] = row[j];
                column[SQUARE + i] = row[SQUARE + j];
            }
        }
        turned
    }
}

/// The instructions that every processor has.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Lanes for Portable {}

#[inline(always)]
fn each_lane(a: Vector, b: Vector, combine: impl Fn(u8, u8) -> u8) -> Vector {
    std::array::from_fn(|lane| combine(a[lane], b[lane]))
}
