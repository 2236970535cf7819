//! A cut across one of the file's axes, with a slider and a handle in the scene.

use glam::{DVec3, Quat, Vec3};
use serde::{Deserialize, Serialize};
use turnery_core::{
    color::Color,
    facade::{Facade, FacadeMut},
    graph::Cut,
    material::Material,
    math::{Extent, Glam, Rotation},
    mesh::Mesh,
    scene::{Layer, Scene, Value},
    widget::{Choice, Constraint, Grip, Slider, Toggle, WidgetId},
};
use turnery_format::model::ModelData;

use super::{Exhibit, Page, RAIL, Tab, mirror, show};

const AXES: [&str; 3] = ["x", "y", "z"];
const CAP_COLOR: u32 = 0xd9704f;
const HANDLE_COLOR: u32 = 0xf59a2c;

/// Takes away what lies beyond a coordinate of the file, or with `is_flipped`, what lies before it.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Section {
    pub axis: usize,
    pub at: f64,
    pub is_flipped: bool,
}

/// Cuts models, or makes them whole. Caps keep the colours that tell parts apart, and else have one of their own.
pub(crate) fn cut(scene: &mut Scene, exhibits: &[Exhibit], section: Option<Section>) {
    for &Exhibit { root, root_from_file } in exhibits {
        let cut = section.map(|Section { axis, at, is_flipped }| {
            let normal =
                root_from_file.transform_vector3(DVec3::AXES[axis]).normalize() * if is_flipped { -1.0 } else { 1.0 };
            let cut =
                Cut::new(normal.as_vec3(), normal.dot(root_from_file.transform_point3(DVec3::AXES[axis] * at)) as f32);
            let graph = &scene.data().graph;
            let mut colors =
                graph.family(root).into_iter().filter(|&id| graph[id].mesh().is_some()).map(|id| graph[id].color());
            let first = colors.next();
            if colors.all(|color| Some(color) == first) { cut.color(Color::hex(CAP_COLOR)) } else { cut }
        });
        scene.set_cut(root, cut);
    }
}

/// The two widgets that hold the cut's place on one axis.
struct Place {
    slider: WidgetId<f32>,
    /// With the value that it was last left at.
    handle: Option<(WidgetId<f32>, f64)>,
}

pub(super) struct Cutting {
    exhibits: Vec<Exhibit>,
    axis: WidgetId<usize>,
    flip: WidgetId<bool>,
    places: [Place; 3],
    made: Option<Section>,
}

/// A frame around the cut, with a knob at two of its corners.
fn add_handle(scene: &mut Scene, exhibit: Exhibit, bounds: Extent, axis: usize) -> WidgetId<f32> {
    let [low, high] = [bounds.min, bounds.max].map(|corner| exhibit.root_from_file.transform_point3(corner).as_vec3());
    let along = exhibit.root_from_file.transform_vector3(DVec3::AXES[axis]).normalize().as_vec3();
    let (size, reach) = ((high - low).length().max(f32::MIN_POSITIVE), (high - low).dot(along) / 2.0);
    let constraint = Constraint::axis(along).limits(-reach / size..=reach / size);
    let grip =
        Grip::new(bounds.min[axis]..=bounds.max[axis], constraint).name(format!("inspector.{}.handle", AXES[axis]));
    let mut handle = scene.add_widget(grip.label(format!("Cut at {}", AXES[axis])));
    handle.set_position(low.midpoint(high)).set_scaling([size; 3]);

    let half = (high - low).abs() / size / 2.0 + 0.04;
    let [u, v] = [1, 2].map(|step| Vec3::AXES[(along.abs().max_position() + step) % 3] * half);
    let pen = Material::unlit(Color::hex(HANDLE_COLOR)).line_width(2.0);
    let frame = Mesh::polyline([u + v, u - v, -u - v, v - u, u + v]).expect("a model's box is finite");
    handle.add_part(frame).set_material(pen).set_casts_shadow(false);
    let top = if u.y > 0.0 { u } else { v };
    for corner in [u + v, if top.y > 0.0 { 2.0 * top - u - v } else { -u - v }] {
        for direction in [along, -along] {
            let arrow = handle.add_part(Mesh::cone(0.022, 0.055)).set_position(corner + direction * 0.035);
            arrow.set_rotation(Rotation::from_glam(Quat::from_rotation_arc(Vec3::Y, direction)));
            arrow.set_material(Material::phong(Color::hex(HANDLE_COLOR))).set_casts_shadow(false).data_mut().layer =
                Layer::Front;
        }
    }
    let handle = handle.id();
    scene[handle.object()].data_mut().furniture = true;
    mirror(scene, handle)
}

/// A widget's value with all its digits, which map coordinates need.
fn exact(scene: &Scene, widget: WidgetId<f32>) -> f64 {
    match scene.widget(widget.object()).map(|widget| widget.value()) {
        Some(Value::Number(number)) => number,
        _ => 0.0,
    }
}

fn set_exact(scene: &mut Scene, widget: WidgetId<f32>, number: f64) {
    let name = scene.widget(widget.object()).map(|widget| widget.name().to_owned()).unwrap_or_default();
    _ = scene.set_named_value(&name, Value::Number(number));
}

impl Cutting {
    pub fn new(
        scene: &mut Scene,
        page: Page,
        models: &[ModelData],
        exhibits: &[Exhibit],
        start: Option<Section>,
    ) -> Self {
        let mut bounds = models.iter().map(|model| model.bounds).fold(Extent::default(), Extent::union);
        let axis = Choice::new(["Off", "X", "Y", "Z"]).value(start.map_or(0, |section| section.axis + 1));
        let axis = page.add(scene, axis.name("inspector.cut").label("Cut across"));
        let mut middle = bounds.center();
        if let Some(Section { axis, at, .. }) = start {
            (bounds.min[axis], bounds.max[axis], middle[axis]) =
                (bounds.min[axis].min(at), bounds.max[axis].max(at), at);
        }
        let shared =
            exhibits.first().filter(|first| exhibits.iter().all(|it| it.root_from_file == first.root_from_file));
        let places = [0, 1, 2].map(|axis| {
            let slider = Slider::new(bounds.min[axis]..=bounds.max[axis]).value(middle[axis]).length(RAIL);
            let slider = page.add(scene, slider.name(format!("inspector.{}", AXES[axis])).label(AXES[axis]));
            let handle = shared.map(|&exhibit| add_handle(scene, exhibit, bounds, axis));
            Place { slider, handle: handle.map(|handle| (handle, exact(scene, handle))) }
        });
        let flip = Toggle::new("Keep the other side").value(start.is_some_and(|section| section.is_flipped));
        let flip = page.add(scene, flip.name("inspector.flip"));
        Self { exhibits: exhibits.into(), axis, flip, places, made: None }
    }
}

impl Tab for Cutting {
    fn update(&mut self, scene: &mut Scene, is_shown: bool) {
        let axis = scene.value(self.axis).checked_sub(1);
        for (index, Place { slider, handle }) in self.places.iter_mut().enumerate() {
            show(scene, slider.object(), axis == Some(index));
            let Some((handle, last)) = handle else { continue };
            show(scene, handle.object(), is_shown && axis == Some(index));
            if exact(scene, *handle) != *last {
                set_exact(scene, *slider, exact(scene, *handle));
            }
            set_exact(scene, *handle, exact(scene, *slider));
            *last = exact(scene, *handle);
        }
        show(scene, self.flip.object(), axis.is_some());
        let section = axis.map(|axis| Section {
            axis,
            at: exact(scene, self.places[axis].slider),
            is_flipped: scene.value(self.flip),
        });
        if std::mem::replace(&mut self.made, section) != section {
            cut(scene, &self.exhibits, section);
        }
    }
}
