//! Marks that keep their size on screen, on what has no plate to bear them: arrows on what can be dragged, a ring on
//! what has the focus, and a tag with its label and its readout.

use std::sync::LazyLock;

use glam::{Quat, Vec2, Vec3};

use super::{
    Controls,
    body::{Outline, readout},
    constraint::Freedom,
    describe::loose_bounds,
    nudge::Way,
};
use crate::{
    camera::View,
    color::Color,
    facade::FacadeMut,
    graph::{Graph, Layer, Object},
    handle::ObjectId,
    material::Material,
    math::{Aabb, Glam},
    mesh::{Mesh, MeshData},
    pick::Picker,
    text::Label,
    theme::Theme,
    values::Values,
};

/// Arrows stand around an object of up to this many pixels' radius, and close together on a larger one.
const SMALL: f32 = 22.0;
const TAG_TEXT: f32 = 8.5;
const FOCUS_COLOR: u32 = 0xffb340;
const OUTLINE_COLOR: u32 = 0x14181f;

/// The marks on one object. Lengths are pixels from its middle, with y up.
#[derive(PartialEq)]
pub(crate) struct Cue {
    middle: Vec3,
    facing: Quat,
    pixel_size: f32,
    radius: f32,
    /// Unit vectors.
    arrows: Vec<Vec2>,
    has_ring: bool,
    tag: Option<(String, Vec2)>,
    theme: Theme,
}

/// The cues that are shown, and their objects.
#[derive(Default)]
pub(crate) struct Cues {
    shown: Vec<Cue>,
    /// Holds the arrows, which are for whoever is at the controls, and stay out of pictures.
    pub arrows: Option<ObjectId>,
    marks: Option<ObjectId>,
}

fn add_flat(graph: &mut Graph, parent: ObjectId, mesh: Mesh, color: u32) -> &mut Object {
    static PAINT: LazyLock<Material> = LazyLock::new(|| Material::unlit(Color::WHITE));
    graph.add_child(parent, Object::showing(mesh)).set_material(PAINT.clone()).set_color(Color::hex(color))
}

fn tag_label(text: &str) -> Label {
    Label::new(text.replace(['\n', '\r'], " ")).height(TAG_TEXT)
}

fn tag_half_size(text: &str) -> Vec2 {
    Vec2::new(tag_label(text).size()[0] / 2.0 + 7.0, 10.0)
}

impl Cue {
    /// Adds a group whose unit is a pixel, under a root that is made on first use.
    fn add_frame(&self, graph: &mut Graph, root: &mut Option<ObjectId>) -> ObjectId {
        let root = *root.get_or_insert_with(|| graph.add(Object::furniture(Layer::Front)).set_pickable(false).id());
        let frame = graph.add_child(root, Object::group());
        frame.set_position(self.middle).set_scaling(Vec3::splat(self.pixel_size)).data_mut().rotation = self.facing;
        frame.id()
    }

    /// Each is pale with a dark edge, so that it shows on anything.
    fn add_arrows(&self, graph: &mut Graph, frame: ObjectId) {
        static HEAD: LazyLock<Mesh> = LazyLock::new(|| {
            let positions = vec![Vec3::new(3.2, 0.0, 0.0), Vec3::new(-1.9, 4.0, 0.0), Vec3::new(-1.9, -4.0, 0.0)];
            MeshData { positions, triangles: vec![[0, 1, 2]], ..MeshData::default() }.into()
        });
        for &direction in &self.arrows {
            for (color, scale, height) in [(OUTLINE_COLOR, 1.55, 0.0), (0xffffff, 1.0, 1.0)] {
                let head = add_flat(graph, frame, HEAD.clone(), color).set_scaling(Vec3::splat(scale));
                head.set_position((direction * self.radius).extend(height));
                head.data_mut().rotation = Quat::from_rotation_z(direction.to_angle());
            }
        }
    }

    fn add_marks(&self, graph: &mut Graph, frame: ObjectId) {
        if self.has_ring {
            let ring = Outline::disc(self.radius + 12.0);
            add_flat(graph, frame, ring.grown(1.0).line(4.5, 0.0), OUTLINE_COLOR);
            add_flat(graph, frame, ring.line(2.5, 1.0), FOCUS_COLOR);
        }
        if let Some((text, place)) = &self.tag {
            let (plate, palette) = (Outline { half: tag_half_size(text), corner: 6.0 }, self.theme.palette());
            add_flat(graph, frame, plate.face(2.0), palette.card).set_position(place.extend(0.0));
            let words = tag_label(text).color(Color::hex(palette.text)).to_object();
            graph.add_child(frame, words).set_position(place.extend(3.0));
        }
    }
}

impl Cues {
    /// Shows these. If they are shown already, no object is touched.
    pub fn show(&mut self, graph: &mut Graph, cues: Vec<Cue>) {
        if cues == self.shown {
            return;
        }
        for root in [self.arrows.take(), self.marks.take()].into_iter().flatten() {
            graph.remove(root);
        }
        for cue in &cues {
            if !cue.arrows.is_empty() {
                let frame = cue.add_frame(graph, &mut self.arrows);
                cue.add_arrows(graph, frame);
            }
            if cue.has_ring || cue.tag.is_some() {
                let frame = cue.add_frame(graph, &mut self.marks);
                cue.add_marks(graph, frame);
            }
        }
        self.shown = cues;
    }
}

/// The directions on screen in which a point of an object can be dragged.
fn drag_directions(graph: &Graph, view: &View, object: ObjectId, freedom: Freedom, point: Vec3) -> Vec<Vec2> {
    let hub = graph.world_matrix(object).translation;
    let arm = view.view_from_world().transform_vector3(point - Vec3::from(hub));
    let directions = Way::all(graph, view, object, freedom).into_iter().map(|way| match freedom {
        Freedom::Hinge(_) => way.seen.cross(arm).truncate().try_normalize().unwrap_or(Vec2::X),
        _ => way.seen.truncate().try_normalize().unwrap_or(Vec2::Y),
    });
    directions.flat_map(|direction| [direction, -direction]).collect()
}

/// Whether something else stands in front of the middle of an object's box.
fn is_hidden(picker: &Picker, object: ObjectId, bounds: Aabb, pixel: Vec2) -> bool {
    let view = picker.viewport.view(Layer::World);
    let front = view.depth(bounds.center()) - bounds.size().length() / 2.0;
    picker
        .content_at(pixel)
        .is_some_and(|hit| !picker.graph.is_within(hit.object(), object) && view.depth(hit.point().glam()) < front)
}

impl Controls {
    /// The cues of every grip and movable object.
    pub(crate) fn wanted_cues(&self, picker: &Picker, values: &Values) -> Vec<Cue> {
        let graph = picker.graph;
        let is_hovered = |object| self.held.or(self.hover.map(|hover| hover.target)) == Some(object);
        let grips = self.widgets.iter().filter(|it| !it.behavior.has_body() && graph.is_shown(it.root));
        let grips = grips.filter_map(|grip| {
            let has_tag = self.is_adaptive || self.focus == Some(grip.root) || is_hovered(grip.root);
            let typed = self.typing.as_ref().and_then(|typing| typing.shown_on(grip.root));
            let readout = typed.unwrap_or_else(|| readout::text(&grip.settings, values.get(grip.value)));
            let tag = has_tag.then(|| format!("{}  {readout}", self.wording(grip.root).shown(grip.settings.label())));
            self.cue(picker, grip.root, grip.body.carrier, grip.behavior.travel().map(|travel| travel.freedom), tag)
        });
        let movables = if self.eased || self.focus.is_some() { self.movables(graph) } else { Vec::new() };
        let movables = movables.into_iter().filter_map(|object| {
            let tag = || format!("{}  {}", graph[object].name(), self.readout_of(graph, object));
            let freedom = self.draggable(object).map(|constraint| constraint.freedom);
            self.cue(picker, object, object, freedom, (self.focus == Some(object)).then(tag))
        });
        // A selected point shows the focus by itself.
        let list = self
            .focus
            .filter(|&root| self.points.at(root).is_some_and(|it| self.points[it].contents.selected.is_none()));
        let list = list.and_then(|root| self.cue(picker, root, root, None, Some(self.readout_of(graph, root))));
        grips.chain(movables).chain(list).collect()
    }

    /// `moving` is the part of the stop that moves.
    fn cue(
        &self,
        picker: &Picker,
        stop: ObjectId,
        moving: ObjectId,
        freedom: Option<Freedom>,
        tag: Option<String>,
    ) -> Option<Cue> {
        let (graph, view, has_ring) = (picker.graph, picker.viewport.view(Layer::World), self.focus == Some(stop));
        let freedom = freedom.filter(|_| self.eased && self.held != Some(stop));
        if graph.layer_of(stop) == Layer::Screen || (freedom.is_none() && tag.is_none()) {
            return None;
        }
        let bounds = loose_bounds(graph, moving);
        let (middle, pixel) = (bounds.center(), view.project(bounds.center())?);
        if !has_ring && is_hidden(picker, stop, bounds, pixel) {
            return None;
        }
        let pixel_size = view.pixel_size(middle);
        let size = bounds.size().max_element() / 2.0 / pixel_size;
        let radius = if size > SMALL { 12.0 } else { (size + 7.0).max(12.0) };
        let tag = tag.map(|text| {
            let (text, rise) = (text.trim().to_owned(), size.clamp(radius + 12.0, 60.0) + 14.0);
            let margin = tag_half_size(&text) + 2.0;
            let place = (pixel - Vec2::Y * rise).min(view.size - margin).max(margin);
            (text, (place - pixel) * Vec2::new(1.0, -1.0))
        });
        let arrows = freedom.map_or(Vec::new(), |freedom| drag_directions(graph, &view, moving, freedom, middle));
        let facing = Quat::from_mat3a(&view.world_from_view.matrix3);
        let cue = Cue { middle, facing, pixel_size, radius, arrows, has_ring, tag, theme: self.theme };
        (pixel_size.is_normal() && pixel.is_finite()).then_some(cue)
    }
}
