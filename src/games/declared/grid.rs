//! A board or a layer as a Rust engine gives it.

use serde_json::json;

use crate::model::EngineValue;

/// The rows of a board or a layer from the top. There is at least one, and all have the same number
/// of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grid {
    /// Under `symbols "…"`: a declared character for each cell.
    Symbols(Vec<String>),
    /// Under `symbols numbers`: 0 is an empty cell.
    Numbers(Vec<Vec<i64>>),
    /// Under `symbols words`: a word for each cell.
    Words(Vec<Vec<String>>),
}

/// The value of a layer.
impl From<Grid> for EngineValue {
    fn from(grid: Grid) -> Self {
        Self(match grid {
            Grid::Symbols(rows) => json!(rows),
            Grid::Numbers(rows) => json!(rows),
            Grid::Words(rows) => json!(rows),
        })
    }
}

impl EngineValue {
    /// A layer.
    pub fn as_grid(&self) -> Option<Grid> {
        let rows = || self.0.clone();
        (serde_json::from_value(rows()).map(Grid::Symbols))
            .or_else(|_| serde_json::from_value(rows()).map(Grid::Numbers))
            .or_else(|_| serde_json::from_value(rows()).map(Grid::Words))
            .ok()
    }
}
