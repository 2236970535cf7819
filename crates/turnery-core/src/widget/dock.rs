//! Pinning widgets to the view. Each anchor in use has a panel of its own, its dock, in the screen layer.

use glam::{Vec2, Vec3};

use super::{Panel, body::Rect, panel::Arrangement};
use crate::{
    facade::{Facade, FacadeMut},
    scene::{Layer, ObjectId, Scene},
};

/// Logical pixels to a widget's unit of length, in a large view and in a small one. Docks shrink further only to fit.
const LARGE_SCALE: f32 = 160.0;
const SMALL_SCALE: f32 = 120.0;
/// In a view larger than this both ways, as a poster is, docks grow in proportion.
const LARGE_VIEW: Vec2 = Vec2::new(1920.0, 1080.0);
/// Pixels between a dock and the edge of the view.
const MARGIN: f32 = 12.0;

/// An edge or a corner of the view. Widgets form a row at the top or bottom, and a column anywhere else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Anchor {
    /// The top left corner.
    TopLeft,
    /// The middle of the top edge.
    Top,
    /// The top right corner.
    TopRight,
    /// The middle of the left edge.
    Left,
    /// The middle of the right edge.
    Right,
    /// The bottom left corner.
    BottomLeft,
    /// The middle of the bottom edge.
    Bottom,
    /// The bottom right corner.
    BottomRight,
}

impl Anchor {
    /// From the middle of the view, with y up.
    fn direction(self) -> Vec2 {
        Vec2::from(match self {
            Self::TopLeft => [-1.0, 1.0],
            Self::Top => [0.0, 1.0],
            Self::TopRight => [1.0, 1.0],
            Self::Left => [-1.0, 0.0],
            Self::Right => [1.0, 0.0],
            Self::BottomLeft => [-1.0, -1.0],
            Self::Bottom => [0.0, -1.0],
            Self::BottomRight => [1.0, -1.0],
        })
    }
}

/// One dock at one scale.
struct Berth {
    index: usize,
    arrangement: Arrangement,
    /// In the screen layer.
    rect: Rect,
}

impl Scene {
    /// Makes a widget or a panel a child of an anchor's dock.
    pub(super) fn pin(&mut self, root: ObjectId, anchor: Option<Anchor>) {
        let Some(anchor) = anchor else { return };
        let docks = self.data().widgets.panels.iter().filter(|panel| panel.dock == Some(anchor));
        let existing = docks.map(|panel| panel.root).find(|&dock| self.get(dock).is_some());
        let dock = existing.unwrap_or_else(|| {
            let dock = self.add(if anchor.direction().x == 0.0 { Panel::row() } else { Panel::column() });
            (dock.data_mut().layer, dock.data_mut().furniture) = (Layer::Screen, true);
            let dock = dock.id();
            self.data_mut().widgets.panels.last_mut().expect("just added").dock = Some(anchor);
            dock
        });
        self.reparent(root, Some(dock)).expect("both are in the scene, and the dock is at the top");
    }

    pub(super) fn lay_out_docks(&mut self) {
        let room = self.room();
        let fits = |berths: &[Berth]| {
            berths.iter().enumerate().all(|(index, berth)| {
                let clear_of = |other: &Berth| !berth.rect.overlaps(other.rect);
                berth.rect.size().cmple(room).all() && berths[..index].iter().all(clear_of)
            })
        };
        let growth = (self.data().session.view_size / LARGE_VIEW).min_element().max(1.0);
        let largest =
            (self.data().session.view_size.min_element() / 4.5).clamp(SMALL_SCALE, LARGE_SCALE).round() * growth;
        let scales =
            std::iter::successors(Some(largest), |&scale| Some(scale * if scale > 100.0 { 0.92 } else { 0.85 }));
        let mut tries = scales.take(22).map(|scale| (scale, self.berths(scale))).peekable();
        let (scale, berths) = loop {
            let (scale, berths) = tries.next().expect("the last try is taken");
            if fits(&berths) || tries.peek().is_none() {
                break (scale, berths);
            }
        };
        self.data_mut().widgets.dock_corners = berths.iter().map(|berth| [berth.rect.min, berth.rect.max]).collect();
        for Berth { index, arrangement, rect } in berths {
            self.apply_arrangement(index, arrangement);
            let dock = self.data().widgets.panels[index].root;
            let (position, scale) = (rect.middle().extend(0.0), Vec3::splat(scale));
            if (self[dock].data().position, self[dock].data().scale) != (position, scale) {
                self[dock].set_position(position).set_scaling(scale);
            }
        }
    }

    /// The view less its margins.
    fn room(&self) -> Vec2 {
        let size = self.data().session.view_size;
        size - 2.0 * MARGIN.min(size.min_element() / 20.0)
    }

    fn berths(&self, scale: f32) -> Vec<Berth> {
        let panels = self.data().widgets.panels.iter().enumerate();
        let berths = panels.filter_map(|(index, panel)| {
            let (direction, room) = (panel.dock?.direction(), self.room());
            let arrangement = self.arrange(panel, room / scale);
            let half = arrangement.size * scale / 2.0;
            let middle = direction * (room / 2.0 - half);
            Some(Berth { index, arrangement, rect: Rect { min: middle - half, max: middle + half } })
        });
        berths.collect()
    }
}
