//! Work on 32 bytes at once: what the search needs of a processor.

pub(super) const LANES: usize = 32;

/// One byte a lane. In a mask, each lane is 0 or 0xFF.
pub(super) type Vector = [u8; LANES];

pub(super) const ZERO: Vector = [0; LANES];

/// The side of the squares that [`Lanes::transpose`] turns. Two fit side by side in a vector.
pub(super) const SQUARE: usize = LANES / 2;

/// An instruction set. To hold a value of it proves that the processor has it.
pub(super) trait Lanes: Copy {
    /// Runs `work`, compiled for this instruction set. That reaches only inlined code, which is why
    /// the closure and all that it calls on the way to these methods are `#[inline(always)]`.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    /// The mask of the lanes that are equal.
    fn equal(self, a: Vector, b: Vector) -> Vector;

    fn or(self, a: Vector, b: Vector) -> Vector;

    /// `a`, with zero in the lanes of `mask`.
    fn clear(self, a: Vector, mask: Vector) -> Vector;

    /// `yes` in the lanes of `mask`, and `no` in the others.
    fn select(self, mask: Vector, yes: Vector, no: Vector) -> Vector;

    /// `a`, plus one in the lanes of `mask`.
    fn increment(self, a: Vector, mask: Vector) -> Vector;

    fn is_zero(self, a: Vector) -> bool;

    fn sum(self, a: Vector) -> u32;

    /// Transposes the left and the right square of `rows`, each in its place.
    fn transpose(self, rows: [Vector; SQUARE]) -> [Vector; SQUARE];
}
