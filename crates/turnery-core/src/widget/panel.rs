//! Panels, which place their widgets in a row or a column on one plate.

use glam::{Vec2, Vec3};

use super::{Anchor, Controls, Style, body};
use crate::{
    facade::Facade,
    graph::{Graph, Layer, Object},
    handle::ObjectId,
    math::Rect,
    theme::Theme,
};

/// The rim of plate around a panel's contents.
pub(super) const PADDING: f32 = 0.04;
/// The height of the strip that holds a title.
pub(super) const TITLE_STRIP: f32 = 0.19;

/// A plate that places the widgets and panels that are its children, in the order of adding, and grows to fit them.
///
/// Add it with [`Scene::add`](crate::scene::Scene::add) or [`Scene::add_child`](crate::scene::Scene::add_child). It
/// faces +Z and is centred on its origin.
///
/// ```
/// # use turnery_core::{scene::Scene, widget::{Anchor, Button, Dial, Panel}};
/// let mut scene = Scene::new();
/// let motor = scene.add(Panel::column().label("Motor").anchor(Anchor::TopLeft)).id();
/// scene.add_widget(Dial::new(0..=3000).label("Speed")).set_parent(motor);
/// scene.add_widget(Button::new("Start")).set_parent(motor);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Panel {
    row: bool,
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

    /// Whether it runs from left to right, and not from top to bottom.
    pub fn is_row(&self) -> bool {
        self.row
    }

    /// Its heading, which may be empty.
    pub fn get_label(&self) -> &str {
        &self.title
    }

    /// Whether its corners are round or square.
    pub fn get_style(&self) -> Style {
        self.style
    }

    /// The edge or the corner of the view that it is pinned to, if any.
    pub fn get_anchor(&self) -> Option<Anchor> {
        self.anchor
    }
}

pub(super) struct PanelData {
    pub panel: Panel,
    pub root: ObjectId,
    /// Set for the panel that holds whatever is pinned to this anchor.
    pub dock: Option<Anchor>,
    /// The room that it takes, unless it is a dock.
    size: Vec2,
    plate: Option<Plate>,
}

/// The group that holds a panel's plate and title, and what it was built for.
#[derive(Clone, Copy)]
struct Plate {
    group: ObjectId,
    size: Vec2,
    is_nested: bool,
    theme: Theme,
}

impl PanelData {
    pub fn new(panel: Panel, root: ObjectId, dock: Option<Anchor>) -> Self {
        Self { panel, root, dock, size: Vec2::ZERO, plate: None }
    }

    /// Takes away its plate and its title, while a sheet shows what it holds.
    pub fn remove_plate(&mut self, graph: &mut Graph) {
        if let Some(plate) = self.plate.take() {
            graph.remove(plate.group);
        }
    }

    /// Has its plate and title built again, as if for another size.
    pub fn invalidate(&mut self) {
        if let Some(plate) = &mut self.plate {
            plate.size = Vec2::NEG_ONE;
        }
    }
}

/// Where a panel's children go, about its centre.
pub(super) struct Arrangement {
    places: Vec<(ObjectId, Vec2)>,
    pub size: Vec2,
}

impl Controls {
    /// Adds a panel at the top of the tree or at its anchor, and returns its root.
    pub(crate) fn add_panel(&mut self, graph: &mut Graph, panel: Panel) -> ObjectId {
        let root = graph.add(Object::group()).id();
        self.pin(graph, root, panel.anchor);
        self.panels.push(PanelData::new(panel, root, None));
        root
    }

    pub(super) fn panel(&self, root: ObjectId) -> Option<&PanelData> {
        self.panels.iter().find(|panel| panel.root == root)
    }

    /// The panel with this root, as it was described.
    pub(crate) fn panel_at(&self, root: ObjectId) -> Option<&Panel> {
        self.panel(root).map(|data| &data.panel)
    }

    pub(super) fn lay_out_panels(&mut self, graph: &mut Graph, view_size: Vec2) {
        self.panels.retain(|panel| graph.contains(panel.root));
        // A panel's size depends on those of the panels in it.
        self.panels.sort_by_cached_key(|panel| std::cmp::Reverse(graph.lineage(panel.root).count()));
        let mut arrangements = Vec::new();
        for index in 0..self.panels.len() {
            if self.panels[index].dock.is_none() {
                let arrangement = self.arrange(graph, &self.panels[index], Vec2::INFINITY);
                self.panels[index].size = arrangement.size;
                arrangements.push((index, arrangement));
            }
        }
        self.lay_out_docks(graph, view_size);
        for (index, arrangement) in arrangements {
            if !self.sheet.has_opened(self.panels[index].root) {
                self.apply_arrangement(graph, index, arrangement);
            }
        }
    }

    /// The room that a panel's child takes, about its own origin.
    pub(super) fn footprint(&self, graph: &Graph, child: ObjectId) -> Option<Rect> {
        let rect = match self.widget(child) {
            Some(widget) => widget.body.own_footprint,
            None => Rect::centred(self.panel(child)?.size / 2.0),
        };
        let object = graph[child].data();
        let corners = rect.corners().map(|corner| (object.rotation * (object.scale * corner.extend(0.0))).truncate());
        Some(Rect::around(corners)).filter(|rect| object.visible && rect.size().min_element() > 0.0)
    }

    fn is_nested(&self, graph: &Graph, panel: &PanelData) -> bool {
        graph[panel.root].parent().is_some_and(|parent| self.panel(parent).is_some())
    }

    /// Flows the children along the panel's direction, and starts another line rather than outgrow `room`.
    pub(super) fn arrange(&self, graph: &Graph, panel: &PanelData, room: Vec2) -> Arrangement {
        let (main, cross) = if panel.panel.row { (0, 1) } else { (1, 0) };
        let padding = if self.is_nested(graph, panel) { 0.0 } else { PADDING };
        // Pinned columns read as a list, from the left; a desk's look best centred.
        let is_pinned = graph.layer_of(panel.root) == Layer::Screen;
        let (centred, levelled) = (!panel.panel.row && !is_pinned, panel.panel.row && is_pinned);
        // Until the end, positions run rightward and downward from the top left of the contents.
        let (mut cursor, mut size, mut cells) = (Vec2::ZERO, Vec2::ZERO, Vec::new());
        for &child in graph[panel.root].children() {
            let Some(rect) = self.footprint(graph, child) else { continue };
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
        size = Vec2::new(size.x.max(body::title_width(title, &self.wording(panel.root))), size.y + strip);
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

    pub(super) fn apply_arrangement(&mut self, graph: &mut Graph, index: usize, arrangement: Arrangement) {
        let Arrangement { places, size } = arrangement;
        for (child, place) in places {
            put(graph, child, place);
        }
        let (is_nested, theme) = (self.is_nested(graph, &self.panels[index]), self.theme);
        let wording = self.wording(self.panels[index].root);
        let data = &mut self.panels[index];
        let is_right = |old: Plate| (old.size, old.is_nested, old.theme) == (size, is_nested, theme);
        if data.plate.is_some_and(|old| is_right(old) && graph.contains(old.group)) {
            return;
        }
        data.remove_plate(graph);
        let (group, whole) = (body::add_face(graph, data.root), Rect::centred(size / 2.0));
        if !is_nested && size != Vec2::ZERO {
            body::add_plate(graph, group, whole, data.panel.style, theme);
        }
        if !data.panel.title.is_empty() {
            let inner = if is_nested { whole } else { whole.grown(Vec2::splat(-PADDING)) };
            body::add_title(graph, group, inner, &data.panel.title, &wording, theme);
        }
        data.plate = Some(Plate { group, size, is_nested, theme });
    }
}

/// Puts an object at a place on its parent's face. One that is there already is not touched.
pub(super) fn put(graph: &mut Graph, object: ObjectId, place: Vec2) {
    if graph[object].data().position != place.extend(0.0) {
        graph[object].set_position(place.extend(0.0));
    }
}

/// Puts an object of the screen layer at a pixel, at so many pixels to its unit of length.
pub(super) fn pin_at(graph: &mut Graph, object: ObjectId, place: Vec2, scale: f32) {
    put(graph, object, place);
    if graph[object].data().scale != Vec3::splat(scale) {
        graph[object].set_scaling(Vec3::splat(scale));
    }
}
