//! Telling what a click hit, and measuring between two clicks.

use glam::{DVec3, Vec3};

use super::{Parts, snap::snapped};
use crate::{
    color::Color,
    event::Pointer,
    facade::Facade,
    graph::{Graph, Layer, Object},
    handle::ObjectId,
    material::Material,
    math::Glam,
    mesh::{Mesh, MeshData},
    pick::Picker,
};

/// How near to a corner or an edge a mouse and a finger must come, in pixels.
const REACH: [f32; 2] = [10.0, 20.0];

#[derive(Default)]
pub(super) struct Probe {
    pub is_measuring: bool,
    pub report: String,
    /// The clicked points: in the world, and in the file's coordinates.
    points: Vec<(DVec3, DVec3)>,
    pub markers: Option<ObjectId>,
}

/// A triple to a hundred-thousandth of `scale`.
fn rounded(numbers: &[f64], scale: f64) -> String {
    let decimals = (4.0 - scale.log10().floor()).clamp(0.0, 30.0) as usize;
    let round = |number: &f64| (format!("{number:.decimals$}").parse().unwrap_or(*number) + 0.0).to_string();
    numbers.iter().map(round).collect::<Vec<_>>().join(", ")
}

impl Probe {
    pub fn reset(&mut self, is_measuring: bool) {
        self.is_measuring = is_measuring;
        self.points.clear();
        self.report = if is_measuring { "Choose two points" } else { "" }.to_owned();
    }

    /// Whether it has both ends of a measurement.
    pub fn has_measured(&self) -> bool {
        self.points.len() == 2
    }

    pub fn click(&mut self, parts: &Parts, pointer: &Pointer, inspects: bool) {
        if !self.is_measuring || self.has_measured() {
            self.reset(self.is_measuring);
        }
        let (graph, file_from_world, hit) = (&*parts.graph, parts.file_from_world, pointer.hit());
        let in_world = if self.is_measuring {
            let picker = Picker { graph, picking: parts.picking, viewport: parts.viewport };
            let (reach, start) = (REACH[usize::from(parts.session.uses_finger)], self.points.first());
            snapped(&picker, pointer.pixel, reach, start.map(|point| point.0))
        } else {
            hit.filter(|_| inspects).map(|hit| hit.precise_point())
        };
        let Some(in_world) = in_world else { return };
        let point = file_from_world.transform_point3(in_world);
        self.points.push((in_world, point));
        let size = graph.content_bounds().non_empty().map_or(Vec3::ONE, |bounds| bounds.size().glam());
        let scale = file_from_world.transform_vector3(size.into()).length();
        self.report = match (&self.points[..], hit) {
            (&[(_, from), (_, to)], _) => {
                format!(
                    "Distance {}\nx, y, z: {}",
                    rounded(&[from.distance(to)], scale),
                    rounded(&(to - from).to_array(), scale)
                )
            }
            (_, Some(hit)) if !self.is_measuring => {
                let name =
                    graph.lineage(hit.object()).map(Object::name).find(|name| !name.is_empty()).unwrap_or("Unnamed");
                let triangle = hit.triangle().map_or(String::new(), |triangle| format!("\ntriangle {triangle}"));
                format!("{name}{triangle}\nat {}", rounded(&point.to_array(), scale))
            }
            _ => format!("From {}\nChoose the second point", rounded(&point.to_array(), scale)),
        };
    }

    /// Keeps a dot on each clicked point, and a line between two.
    pub fn place_markers(&mut self, graph: &mut Graph) {
        let positions: Vec<Vec3> = self.points.iter().map(|point| point.0.as_vec3()).collect();
        let shown = self.markers.and_then(|markers| graph.get(markers)?.mesh());
        if shown.map_or(&[][..], |mesh| &mesh.data().arrays.positions) == positions {
            return;
        }
        if let Some(markers) = self.markers.take() {
            graph.remove(markers);
        }
        if !positions.is_empty() {
            let lines = if positions.len() == 2 { vec![[0, 1]] } else { Vec::new() };
            let mesh = Mesh::from(MeshData {
                points: (0..positions.len() as u32).collect(),
                lines,
                positions,
                ..MeshData::default()
            });
            let material = Material::unlit(Color::hex(0xff6a00)).point_size(10.0).line_width(2.5);
            self.markers = Some(graph.add(Object::furniture(Layer::Front)).set_mesh(mesh).set_material(material).id());
        }
    }
}
