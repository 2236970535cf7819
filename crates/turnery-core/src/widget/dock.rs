//! Pinning widgets to the view. Each anchor in use has a panel of its own, its dock, in the screen layer.

use glam::Vec2;

use super::{
    Controls, Panel,
    body::TOUCH_SCALE,
    panel::{Arrangement, PanelData, pin_at},
};
use crate::{
    graph::{Graph, Layer, Object},
    handle::ObjectId,
    math::Rect,
};

/// Logical pixels to a widget's unit of length, in a large view and in a small one. Docks shrink further only to fit.
const LARGE_SCALE: f32 = 160.0;
const SMALL_SCALE: f32 = 120.0;
/// In a view larger than this both ways, as a poster is, docks grow in proportion.
const LARGE_VIEW: Vec2 = Vec2::new(1920.0, 1080.0);
/// Pixels between a dock and the edge of the view.
const MARGIN: f32 = 12.0;
/// How many times docks shrink to fit before they are left to overlap.
const MOST_SHRINKS: usize = 21;
/// An adaptive layout has no docks in a narrower view, nor if they would leave less than this share of it in one piece.
const NARROW: f32 = 520.0;
const LEAST_ROOM: f32 = 0.5;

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
    pub(crate) fn direction(self) -> Vec2 {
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

/// Where one dock would go at one scale.
struct DockLayout {
    /// Its place among the panels.
    index: usize,
    arrangement: Arrangement,
    /// In the screen layer.
    rect: Rect,
}

/// Whether each dock fits the room, and none covers another.
fn all_fit(layouts: &[DockLayout], room: Vec2) -> bool {
    layouts.iter().enumerate().all(|(index, layout)| {
        layout.rect.size().cmple(room).all() && layouts[..index].iter().all(|other| !layout.rect.overlaps(other.rect))
    })
}

/// Whether the scene has enough of the view beside the docks.
fn leave_room(layouts: &[DockLayout], view_size: Vec2) -> bool {
    let docks: Vec<_> = layouts.iter().map(|layout| layout.rect).filter(|rect| rect.size() != Vec2::ZERO).collect();
    let is_roomy = |room: &Rect| (room.size() / view_size).element_product() >= LEAST_ROOM;
    docks.is_empty() || view_size.x >= NARROW && Rect::centred(view_size / 2.0).clear_of(&docks).iter().any(is_roomy)
}

impl Controls {
    /// Makes a widget or a panel a child of an anchor's dock.
    pub(super) fn pin(&mut self, graph: &mut Graph, root: ObjectId, anchor: Option<Anchor>) {
        let Some(anchor) = anchor else { return };
        let existing = self.panels.iter().find(|panel| panel.dock == Some(anchor) && graph.contains(panel.root));
        let dock = existing.map(|panel| panel.root).unwrap_or_else(|| {
            let dock = graph.add(Object::furniture(Layer::Screen)).id();
            let panel = if anchor.direction().x == 0.0 { Panel::row() } else { Panel::column() };
            self.panels.push(PanelData::new(panel, dock, Some(anchor)));
            dock
        });
        graph.reparent(root, Some(dock)).expect("both are in the scene, and the dock is at the top");
    }

    pub(super) fn lay_out_docks(&mut self, graph: &mut Graph, view_size: Vec2) {
        let room = view_size - 2.0 * MARGIN.min(view_size.min_element() / 20.0);
        let growth = (view_size / LARGE_VIEW).min_element().max(1.0);
        let least_scale = if self.is_adaptive { TOUCH_SCALE } else { SMALL_SCALE };
        let scale = (view_size.min_element() / 4.5).clamp(least_scale, LARGE_SCALE).round() * growth;
        let docks = if self.is_adaptive {
            let mut attempts = [scale, least_scale].into_iter().map(|it| (it, self.dock_layouts(graph, room, it)));
            attempts.find(|(_, layouts)| all_fit(layouts, room) && leave_room(layouts, view_size))
        } else {
            Some(self.shrunk_to_fit(graph, room, scale))
        };
        let Some((scale, layouts)) = docks else {
            self.dock_rects = vec![self.lay_out_sheet(graph, view_size)];
            return;
        };
        self.close_sheet(graph);
        self.dock_rects = layouts.iter().map(|layout| layout.rect).collect();
        for DockLayout { index, arrangement, rect } in layouts {
            self.apply_arrangement(graph, index, arrangement);
            pin_at(graph, self.panels[index].root, rect.middle(), scale);
        }
    }

    fn shrunk_to_fit(&self, graph: &Graph, room: Vec2, mut scale: f32) -> (f32, Vec<DockLayout>) {
        let mut layouts = self.dock_layouts(graph, room, scale);
        for _ in 0..MOST_SHRINKS {
            if all_fit(&layouts, room) {
                break;
            }
            scale *= if scale > 100.0 { 0.92 } else { 0.85 };
            layouts = self.dock_layouts(graph, room, scale);
        }
        (scale, layouts)
    }

    /// `room` is the view less its margins.
    fn dock_layouts(&self, graph: &Graph, room: Vec2, scale: f32) -> Vec<DockLayout> {
        let layouts = self.panels.iter().enumerate().filter_map(|(index, panel)| {
            let direction = panel.dock?.direction();
            let arrangement = self.arrange(graph, panel, room / scale);
            let half = arrangement.size * scale / 2.0;
            let middle = direction * (room / 2.0 - half);
            Some(DockLayout { index, arrangement, rect: Rect { min: middle - half, max: middle + half } })
        });
        layouts.collect()
    }
}
