//! The lanes on any processor.

use super::lanes::{Lanes, SQUARE, Vector, ZERO};

/// Plain loops without branches, which the compiler vectorises as far as the target allows.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Lanes for Portable {
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn equal(self, a: Vector, b: Vector) -> Vector {
        each_lane(a, b, |a, b| if a == b { 0xFF } else { 0 })
    }

    #[inline(always)]
    fn or(self, a: Vector, b: Vector) -> Vector {
        each_lane(a, b, |a, b| a | b)
    }

    #[inline(always)]
    fn clear(self, a: Vector, mask: Vector) -> Vector {
        each_lane(a, mask, |a, mask| a & !mask)
    }

    #[inline(always)]
    fn select(self, mask: Vector, yes: Vector, no: Vector) -> Vector {
        self.or(each_lane(yes, mask, |yes, mask| yes & mask), self.clear(no, mask))
    }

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

#[inline(always)]
fn each_lane(a: Vector, b: Vector, combine: impl Fn(u8, u8) -> u8) -> Vector {
    std::array::from_fn(|lane| combine(a[lane], b[lane]))
}
