//! What cells show. Marks are packed, because every failure keeps its pictures until the run ends.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, LazyLock, Weak};

use parking_lot::Mutex;

use super::Cell;

/// What one cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Mark {
    Empty,
    /// `?` in an expected picture.
    Any,
    Number(u64),
    /// A negative number, by its absolute value.
    Negative(u64),
    Symbol(char),
    /// A symbol of several characters. Each is kept once, so that a mark stays small.
    Word(&'static String),
}

impl Mark {
    pub(crate) fn of_integer(number: i64) -> Self {
        match number {
            0 => Self::Empty,
            1.. => Self::Number(number.unsigned_abs()),
            _ => Self::Negative(number.unsigned_abs()),
        }
    }

    /// 0 for a mark that is no number.
    pub(crate) fn integer(self) -> i64 {
        match self {
            Self::Number(number) => 0_i64.saturating_add_unsigned(number),
            Self::Negative(number) => 0_i64.saturating_sub_unsigned(number),
            Self::Empty | Self::Any | Self::Symbol(_) | Self::Word(_) => 0,
        }
    }

    /// The columns that it takes to write this mark.
    pub(crate) fn width(self) -> usize {
        match self {
            Self::Number(number) => number.checked_ilog10().unwrap_or(0) as usize + 1,
            Self::Negative(number) => Self::Number(number).width() + 1,
            Self::Symbol(symbol) => crate::text::width(symbol.encode_utf8(&mut [0; 4])),
            Self::Word(word) => crate::text::width(word),
            Self::Empty | Self::Any => 1,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.pad("."),
            Self::Any => f.pad("?"),
            Self::Number(number) => number.fmt(f),
            Self::Negative(_) => self.integer().fmt(f),
            Self::Symbol(symbol) => symbol.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}

/// The marks of a picture in reading order. Copies share their memory, and so do equal large
/// pictures.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Marks {
    /// Boxed, so that a weak pointer does not hold on to them.
    packed: Arc<Box<[Packed]>>,
    /// The marks that no code can hold.
    wide: Box<[Mark]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Packed {
    row: u32,
    col: u32,
    /// One of the kinds below, and under it a value of [`VALUE_BITS`].
    code: u32,
}

const VALUE_BITS: u32 = 30;
const NUMBER: u32 = 0;
const NEGATIVE: u32 = 1;
const SYMBOL: u32 = 2;
/// The value is an index into [`Marks::wide`].
const WIDE: u32 = 3;

impl Packed {
    fn cell(self) -> Cell {
        Cell::new(self.row as usize, self.col as usize)
    }
}

impl Marks {
    pub(super) fn new(marks: &[(Cell, Mark)]) -> Self {
        let mut wide = Vec::new();
        let pack = |&(cell, mark): &(Cell, Mark)| {
            let (kind, value) = match mark {
                Mark::Number(number) if number >> VALUE_BITS == 0 => (NUMBER, number as u32),
                Mark::Negative(number) if number >> VALUE_BITS == 0 => (NEGATIVE, number as u32),
                Mark::Symbol(symbol) => (SYMBOL, symbol.into()),
                _ => {
                    // A run of `?` needs just one entry.
                    wide.extend((wide.last() != Some(&mark)).then_some(mark));
                    (WIDE, wide.len() as u32 - 1)
                }
            };
            Packed { row: cell.row as u32, col: cell.col as u32, code: kind << VALUE_BITS | value }
        };
        let packed = shared(marks.iter().map(pack).collect());
        Self { packed, wide: wide.into() }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&**self.packed) + size_of_val(&*self.wide)
    }

    /// The marks at `first` and after it.
    pub(super) fn starting_at(
        &self,
        first: Cell,
    ) -> impl ExactSizeIterator<Item = (Cell, Mark)> + Clone {
        let start = self.packed.partition_point(|it| it.cell() < first);
        self.packed[start..].iter().map(|it| (it.cell(), self.unpack(it.code)))
    }

    fn unpack(&self, code: u32) -> Mark {
        let value = code % (1 << VALUE_BITS);
        match code >> VALUE_BITS {
            NUMBER => Mark::Number(value.into()),
            NEGATIVE => Mark::Negative(value.into()),
            SYMBOL => Mark::Symbol(char::from_u32(value).expect("it was packed from a character")),
            _ => self.wide[value as usize],
        }
    }
}

/// Reuses the memory of an equal large picture. Without this, a shared set-up would be kept once
/// for each scenario that uses it.
fn shared(packed: Box<[Packed]>) -> Arc<Box<[Packed]>> {
    const LARGE: usize = 1024;
    type ByHash = HashMap<u64, Weak<Box<[Packed]>>>;
    static IN_USE: LazyLock<Mutex<ByHash>> = LazyLock::new(Mutex::default);
    if packed.len() < LARGE {
        return Arc::new(packed);
    }
    let hash = packed.iter().fold(0_u64, |hash, it| {
        let word = u64::from(it.row) << 48 ^ u64::from(it.col) << 32 ^ u64::from(it.code);
        (hash.rotate_left(5) ^ word).wrapping_mul(0x517c_c1b7_2722_0a95)
    });
    let mut in_use = IN_USE.lock();
    if in_use.len() == in_use.capacity() {
        in_use.retain(|_, it| it.strong_count() > 0);
    }
    let latest = in_use.entry(hash).or_default();
    let packed = latest.upgrade().filter(|it| **it == packed).unwrap_or_else(|| Arc::new(packed));
    *latest = Arc::downgrade(&packed);
    packed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mark_comes_back_as_it_went_in() {
        let numbers = [1, (1 << 30) - 1, 1 << 30, u64::MAX];
        let numbers = numbers.into_iter().flat_map(|it| [Mark::Number(it), Mark::Negative(it)]);
        let others = [Mark::Any, Mark::Any, Mark::Symbol('#'), Mark::Symbol(char::MAX), Mark::Any];
        let cells = (1..).map(|col| Cell::new(1 << 22, col));
        let marks: Vec<_> = cells.zip(numbers.chain(others)).collect();
        let packed = Marks::new(&marks);
        assert_eq!(packed.starting_at(Cell::new(1, 1)).collect::<Vec<_>>(), marks);
        assert_eq!(packed.starting_at(marks[5].0).collect::<Vec<_>>(), marks[5..]);
    }

    #[test]
    fn large_pictures_that_are_alike_share_their_memory() {
        let row = |symbol| {
            let marks = (1..=2000).map(|col| (Cell::new(1, col), Mark::Symbol(symbol)));
            Marks::new(&marks.collect::<Vec<_>>())
        };
        let [first, other, alike] = ['#', '@', '#'].map(row);
        assert!(Arc::ptr_eq(&first.packed, &alike.packed));
        assert_ne!(first, other);
    }
}
