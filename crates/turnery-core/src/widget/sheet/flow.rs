//! Flowing a sheet's cells into rows, and its rows into pages.

use glam::Vec2;

use crate::{
    handle::ObjectId,
    math::Rect,
    widget::{body::TOUCH_TARGET, panel::PADDING},
};

/// The height of the strip that turns the pages.
pub(super) const PAGER: f32 = TOUCH_TARGET;

/// One thing on a sheet.
pub(super) struct Cell {
    /// A widget, or a panel: either whole, or else standing for its title.
    pub object: ObjectId,
    pub is_title: bool,
    /// The room that it takes, about its object. One that stretches is as narrow as it can be.
    pub footprint: Rect,
    pub stretches: bool,
}

/// Where a cell goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    pub page: usize,
    /// From the sheet's top left corner, with y up.
    pub rect: Rect,
}

pub(super) struct Flow {
    /// One for each cell.
    pub places: Vec<Place>,
    pub pages: usize,
    /// Of the whole plate, which is the same for every page.
    pub size: Vec2,
}

fn width_of(row: &[Cell]) -> f32 {
    row.iter().map(|cell| cell.footprint.size().x).sum()
}

fn height_of(row: &[Cell]) -> f32 {
    row.iter().map(|cell| cell.footprint.size().y).fold(0.0, f32::max)
}

/// Each row has as many cells as fit, and at least one. A title has a row to itself.
fn rows(mut cells: &[Cell], width: f32) -> Vec<&[Cell]> {
    let mut rows = Vec::new();
    while !cells.is_empty() {
        let fits = |count: &usize| width_of(&cells[..*count]) <= width && !cells[..*count].iter().any(|it| it.is_title);
        let row;
        (row, cells) = cells.split_at((2..=cells.len()).take_while(fits).last().unwrap_or(1));
        rows.push(row);
    }
    rows
}

impl Flow {
    /// The plate is as wide as `room`, and no higher unless one row is.
    pub fn new(cells: &[Cell], room: Vec2) -> Self {
        let inner = room - 2.0 * PADDING;
        let rows = rows(cells, inner.x);
        let is_paged = rows.iter().map(|row| height_of(row)).sum::<f32>() > inner.y;
        let page_height = if is_paged { inner.y - PAGER } else { inner.y };
        let (mut places, mut page, mut top, mut tallest) = (Vec::new(), 0, 0.0, 0.0f32);
        for (index, row) in rows.iter().enumerate() {
            // A title stays with the row under it.
            let under = rows.get(index + 1).filter(|_| row[0].is_title).map_or(0.0, |next| height_of(next));
            let follows_title = index > 0 && rows[index - 1][0].is_title;
            if top > 0.0 && !follows_title && top + height_of(row) + under > page_height {
                (page, top) = (page + 1, 0.0);
            }
            places.extend(spread(row, inner.x, top).map(|rect| Place { page, rect }));
            top += height_of(row);
            tallest = tallest.max(top);
        }
        let pager = if page > 0 { PAGER } else { 0.0 };
        Self { places, pages: page + 1, size: Vec2::new(room.x, tallest + pager + 2.0 * PADDING) }
    }
}

/// A row's spare width goes to the cells that stretch, or else into equal gaps.
fn spread(row: &[Cell], width: f32, top: f32) -> impl Iterator<Item = Rect> {
    let (spare, middle) = ((width - width_of(row)).max(0.0), -PADDING - top - height_of(row) / 2.0);
    let stretchers = row.iter().filter(|cell| cell.stretches).count() as f32;
    let gap = if stretchers == 0.0 { spare / row.len() as f32 } else { 0.0 };
    row.iter().scan(PADDING, move |left, cell| {
        let size = cell.footprint.size() + if cell.stretches { Vec2::X * spare / stretchers } else { Vec2::ZERO };
        let min = Vec2::new(*left, middle - size.y / 2.0);
        *left += size.x + gap;
        Some(Rect { min, max: min + size })
    })
}
