//! Telling what a click hit, and measuring between two clicks.

use glam::{DAffine3, DVec3, Vec3};

use crate::{
    color::Color,
    facade::Facade,
    graph::{Graph, Layer, Object},
    handle::ObjectId,
    material::Material,
    math::Glam,
    mesh::{Mesh, MeshData},
    pick::{FileHit, Hit},
};

#[derive(Default)]
pub(super) struct Probe {
    pub is_measuring: bool,
    pub report: String,
    /// The clicked points: in the world, and in the file's coordinates.
    points: Vec<(Vec3, DVec3)>,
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
        self.report = if is_measuring { "Click two points" } else { "" }.to_owned();
    }

    /// Whether it has both ends of a measurement.
    pub fn has_measured(&self) -> bool {
        self.points.len() == 2
    }

    pub fn click(&mut self, graph: &Graph, file_from_world: &DAffine3, hit: Option<&Hit>, inspects: bool) {
        if !self.is_measuring || self.has_measured() {
            self.reset(self.is_measuring);
        }
        let Some(hit) = hit.filter(|_| inspects || self.is_measuring) else { return };
        let point = DVec3::from(FileHit::new(hit, file_from_world).point());
        self.points.push((hit.point().glam(), point));
        let size = graph.content_bounds().non_empty().map_or(Vec3::ONE, |bounds| bounds.size().glam());
        let scale = file_from_world.transform_vector3(size.into()).length();
        self.report = match self.points[..] {
            [(_, from), (_, to)] => {
                format!(
                    "Distance {}\nx, y, z: {}",
                    rounded(&[from.distance(to)], scale),
                    rounded(&(to - from).to_array(), scale)
                )
            }
            _ if self.is_measuring => format!("From {}\nClick the second point", rounded(&point.to_array(), scale)),
            _ => {
                let name =
                    graph.lineage(hit.object()).map(Object::name).find(|name| !name.is_empty()).unwrap_or("Unnamed");
                let triangle = hit.triangle().map_or(String::new(), |triangle| format!("\ntriangle {triangle}"));
                format!("{name}{triangle}\nat {}", rounded(&point.to_array(), scale))
            }
        };
    }

    /// Keeps a dot on each clicked point, and a line between two.
    pub fn place_markers(&mut self, graph: &mut Graph) {
        let positions: Vec<Vec3> = self.points.iter().map(|point| point.0).collect();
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
