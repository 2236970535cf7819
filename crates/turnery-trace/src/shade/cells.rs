//! What a draft works out once for a patch in a small square of pixels.

use crate::tiling::SPAN;

/// The side of a cell, in pixels.
const CELL: usize = 4;
/// How many patches a cell remembers.
const WAYS: usize = 4;
const COLUMNS: usize = SPAN.div_ceil(CELL);

#[derive(Clone, Copy)]
struct Entry<T> {
    patch: u32,
    row: usize,
    value: T,
}

/// It keeps one row of cells, since pixels are shaded row by row.
#[derive(Default)]
pub(super) struct Cells<T>([[Option<Entry<T>>; WAYS]; COLUMNS]);

impl<T: Copy> Cells<T> {
    pub fn clear(&mut self) {
        self.0 = [[None; WAYS]; COLUMNS];
    }

    /// The value of a patch in the cell that holds a pixel, which is made if it is not known.
    #[inline]
    pub fn get_or(&mut self, pixel: usize, patch: u32, make: impl FnOnce() -> T) -> T {
        let (row, column) = (pixel / SPAN / CELL, pixel % SPAN / CELL);
        let entry = &mut self.0[column][patch as usize % WAYS];
        entry.take_if(|entry| (entry.patch, entry.row) != (patch, row));
        entry.get_or_insert_with(|| Entry { patch, row, value: make() }).value
    }
}
