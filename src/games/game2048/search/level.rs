//! Tiles as their exponents, which fit in a byte.

/// A tile's exponent, or 0 for an empty cell. A merge adds one to it.
pub(super) type Level = u8;

/// The level of `u64::MAX`, which stands for every tile too large for a `u64`.
pub(super) const SATURATED: Level = 64;

pub(super) fn level_of(tile: u64) -> Level {
    (u64::BITS - tile.saturating_sub(1).leading_zeros()) as Level
}

pub(super) fn tile_of(level: Level) -> u64 {
    match level {
        0 => 0,
        SATURATED.. => u64::MAX,
        _ => 1 << level,
    }
}
