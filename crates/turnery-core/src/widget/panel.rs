//! Panels, which place their widgets in a row or a column on one plate.

use glam::Vec2;

use super::{
    Anchor, Style, Widgets,
    body::{self, Rect},
};
use crate::{
    facade::{Facade, FacadeMut},
    scene::{Layer, Object, ObjectId, Part, Scene},
};

/// The rim of plate around a panel's contents.
const PADDING: f32 = 0.04;
/// The height of the strip that holds a title.
const TITLE_STRIP: f32 = 0.19;

/// A plate that places the widgets and panels that are its children, in the order of adding, and grows to fit them.
///
/// Add it with [`Scene::add`] or [`Scene::add_child`]. It faces +Z and is centred on its origin.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Panel {
    pub(super) row: bool,
    title: String,
    style: Style,
    anchor: Option<Anchor>,
}

impl Panel {
    /// From top to bottom.
    pub fn column() -> Self {
        Self::default()
    }

    /// From left to right.
    pub fn row() -> Self {
        Self { row: true, ..Self::default() }
    }

    /// A heading.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.title = label.into();
        self
    }

    /// Round (the default) or square corners.
    pub fn style(mut self, style: Style) -> Self {
        self.style = style;
        self
    }

    /// Pins it to an edge or a corner of the view, beside any others there.
    pub fn anchor(mut self, anchor: Anchor) -> Self {
        self.anchor = Some(anchor);
        self
    }
}

impl Part for Panel {
    fn add_to(self, scene: &mut Scene) -> ObjectId {
        let root = scene.add(Object::group()).id();
        scene.pin(root, self.anchor);
        let panel = PanelData { panel: self, root, dock: None, size: Vec2::ZERO, plate: None };
        scene.data_mut().widgets.panels.push(panel);
        root
    }
}

pub(super) struct PanelData {
    panel: Panel,
    pub root: ObjectId,
    /// Set for the panel that holds whatever is pinned to this anchor.
    pub dock: Option<Anchor>,
    size: Vec2,
    /// The group that holds the plate and title, with the size and nesting that it was built for.
    plate: Option<(ObjectId, Vec2, bool)>,
}

/// Where a panel's children go, about its centre.
pub(super) struct Arrangement {
    places: Vec<(ObjectId, Vec2)>,
    pub size: Vec2,
}

impl Widgets {
    pub(super) fn panel(&self, root: ObjectId) -> Option<&PanelData> {
        self.panels.iter().find(|panel| panel.root == root)
    }
}

impl Scene {
    pub(super) fn lay_out_panels(&mut self) {
        let mut panels = std::mem::take(&mut self.data_mut().widgets.panels);
        panels.retain(|panel| self.get(panel.root).is_some());
        // A panel's size depends on those of the panels in it.
        panels.sort_by_cached_key(|panel| std::cmp::Reverse(self.data().lineage(panel.root).count()));
        self.data_mut().widgets.panels = panels;
        for index in 0..self.data().widgets.panels.len() {
            let panel = &self.data().widgets.panels[index];
            if panel.dock.is_none() {
                self.apply_arrangement(index, self.arrange(panel, Vec2::INFINITY));
            }
        }
        self.lay_out_docks();
    }

    /// The room that a panel's child takes, about its own origin.
    fn footprint(&self, child: ObjectId) -> Option<Rect> {
        let widgets = &self.data().widgets;
        let rect = match widgets.get(child) {
            Some(widget) => widget.body.footprint,
            None => Rect::centred(widgets.panel(child)?.size / 2.0),
        };
        let object = self[child].data();
        let corners = rect.corners().map(|corner| (object.rotation * (object.scale * corner.extend(0.0))).truncate());
        Some(Rect::around(corners)).filter(|rect| object.visible && rect.size().min_element() > 0.0)
    }

    fn is_nested(&self, panel: &PanelData) -> bool {
        self[panel.root].parent().is_some_and(|parent| self.data().widgets.panel(parent).is_some())
    }

    /// Flows the children along the panel's direction, and starts another line rather than outgrow `room`.
    pub(super) fn arrange(&self, panel: &PanelData, room: Vec2) -> Arrangement {
        let (main, cross) = if panel.panel.row { (0, 1) } else { (1, 0) };
        let padding = if self.is_nested(panel) { 0.0 } else { PADDING };
        // Pinned columns read as a list, from the left; a desk's look best centred.
        let is_pinned = self.data().layer_of(panel.root) == Layer::Screen;
        let (centred, levelled) = (!panel.panel.row && !is_pinned, panel.panel.row && is_pinned);
        // Until the end, positions run rightward and downward from the top left of the contents.
        let (mut cursor, mut size, mut cells) = (Vec2::ZERO, Vec2::ZERO, Vec::new());
        for &child in self[panel.root].children() {
            let Some(rect) = self.footprint(child) else { continue };
            if cursor[main] > 0.0 && cursor[main] + rect.size()[main] > room[main] - 2.0 * padding {
                (cursor[main], cursor[cross]) = (0.0, size[cross]);
            }
            cells.push((child, rect, cursor));
            size = size.max(cursor + rect.size());
            cursor[main] += rect.size()[main];
        }
        let title = &panel.panel.title;
        let strip = if title.is_empty() { 0.0 } else { TITLE_STRIP };
        if cells.is_empty() && title.is_empty() {
            return Arrangement { places: Vec::new(), size };
        }
        size = Vec2::new(size.x.max(body::title_width(title)), size.y + strip);
        let line_height = |top: f32| {
            cells.iter().filter(|(.., corner)| corner.y == top).map(|(_, rect, _)| rect.size().y).fold(0.0, f32::max)
        };
        let places = cells.iter().map(|&(child, rect, corner)| {
            let left = if centred { -rect.size().x / 2.0 } else { corner.x - size.x / 2.0 };
            // A pinned row mixes tall and short widgets, so each goes in the middle of its line.
            let drop = if levelled { (line_height(corner.y) - rect.size().y) / 2.0 } else { 0.0 };
            (child, Vec2::new(left - rect.min.x, size.y / 2.0 - strip - corner.y - drop - rect.max.y))
        });
        Arrangement { places: places.collect(), size: size + 2.0 * padding }
    }

    pub(super) fn apply_arrangement(&mut self, index: usize, Arrangement { places, size }: Arrangement) {
        for (child, place) in places {
            if self[child].data().position != place.extend(0.0) {
                self[child].set_position(place.extend(0.0));
            }
        }
        let data = &self.data().widgets.panels[index];
        let (root, old, nested) = (data.root, data.plate, self.is_nested(data));
        if old.is_some_and(|(group, was, was_nested)| (was, was_nested) == (size, nested) && self.get(group).is_some())
        {
            return;
        }
        let Panel { title, style, .. } = data.panel.clone();
        old.into_iter().for_each(|(group, ..)| self.remove(group));
        let group = body::build_panel(self, root, size, (!nested).then_some(PADDING), &title, style);
        let data = &mut self.data_mut().widgets.panels[index];
        (data.size, data.plate) = (size, Some((group, size, nested)));
    }
}
