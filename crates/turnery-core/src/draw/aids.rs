//! Aids that show how a picture is made, as ordinary lines and quads.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::{DrawLight, Frustum, batching::Item, floor::SQUARE};
use crate::{
    camera::{View, arcball_radius},
    color::Color,
    facade::Facade,
    graph::ObjectAids,
    material::{Alpha, MaterialData, MaterialParams, Shading},
    math::Glam,
    mesh::{Mesh, MeshData},
    scene::SceneData,
    studio::mean_color,
};

const AXIS_COLORS: [u32; 3] = [0xe0453a, 0x3aa845, 0x3a6fe0];
const BOUNDS_COLOR: u32 = 0x8a5cf0;
const FRUSTUM_COLOR: u32 = 0xf08c00;
const RAY_COLOR: u32 = 0xe0308c;
const NORMAL_COLOR: u32 = 0xf0a818;
/// On a light surface, and on a dark one.
const WIRE_COLORS: [u32; 2] = [0x14181f, 0xdde2ea];
/// A surface is dark if its luminance is under this.
const DARK: f32 = 0.09;
/// More normals than this on one mesh would only hide it.
const MOST_NORMALS: usize = 20_000;

/// Coloured lines and dots, gathered into one mesh.
#[derive(Default)]
struct Sketch(MeshData);

impl Sketch {
    fn vertex(&mut self, position: Vec3, color: u32) -> u32 {
        self.0.positions.push(if position.is_finite() { position } else { Vec3::ZERO });
        self.0.colors.push(Color::hex(color).glam().extend(1.0).to_array());
        self.0.positions.len() as u32 - 1
    }

    fn line(&mut self, from: Vec3, to: Vec3, color: u32) {
        let ends = [from, to].map(|end| self.vertex(end, color));
        self.0.lines.push(ends);
    }

    fn dot(&mut self, at: Vec3, color: u32) {
        let vertex = self.vertex(at, color);
        self.0.points.push(vertex);
    }

    /// Joins the corners whose indices differ in one bit.
    fn wire_box(&mut self, corners: [Vec3; 8], color: u32) {
        let first = corners.map(|corner| self.vertex(corner, color))[0];
        let edges = (0..8).flat_map(|from| [1, 2, 4].map(|bit| [from, from | bit])).filter(|[from, to]| from != to);
        self.0.lines.extend(edges.map(|edge| edge.map(|corner| first + corner)));
    }

    fn circle(&mut self, center: Vec3, [across, up]: [Vec3; 2], color: u32) {
        let point = |step: u32| {
            let Vec2 { x, y } = Vec2::from_angle(step as f32 / 96.0 * TAU);
            center + across * x + up * y
        };
        (0..96).for_each(|step| self.line(point(step), point(step + 1), color));
    }
}

/// The corners of clip space, whose depth runs from 0 to 1, taken back through the projection and the view.
fn corners(frustum: &Frustum) -> [Vec3; 8] {
    let view_from_clip = frustum.view.clip_from_view(frustum.near, frustum.far).as_dmat4().inverse();
    let clip_space = crate::math::Aabb { min: Vec3::new(-1.0, -1.0, 0.0), max: Vec3::ONE };
    let in_view = clip_space.corners().map(|corner| view_from_clip.project_point3(corner.as_dvec3()).as_vec3());
    in_view.map(|corner| frustum.view.world_from_view.transform_point3(corner))
}

fn unlit(color: Color, line_width: f32) -> MaterialData {
    MaterialData::new(
        color,
        MaterialParams { shading: Shading::Unlit, line_width, point_size: 9.0, ..MaterialParams::default() },
    )
}

fn wireframe(mesh: &Mesh) -> Mesh {
    let arrays = &mesh.data().arrays;
    let (mut lines, mut polygon) = (Vec::new(), Vec::new());
    for (index, &[a, b, c]) in arrays.triangles.iter().enumerate() {
        polygon.extend([[a, b], [b, c], [c, a]].map(|[a, b]| [a.min(b), a.max(b)]));
        if arrays.continues_polygon.get(index + 1) != Some(&true) {
            // An edge that two triangles of one polygon share is a diagonal.
            polygon.sort_unstable();
            lines.extend(polygon.chunk_by(PartialEq::eq).filter(|alike| alike.len() != 2).map(|alike| alike[0]));
            polygon.clear();
        }
    }
    lines.sort_unstable();
    lines.dedup();
    MeshData { positions: arrays.positions.clone(), lines, ..MeshData::default() }.into()
}

/// The aids of the frame being composed. It keeps meshes from frame to frame, so that they are uploaded once.
#[derive(Default)]
pub(super) struct Aids {
    parts: Vec<(Mesh, MaterialData, Affine3A)>,
    sketch: Option<Mesh>,
    wireframes: FxHashMap<u64, Mesh>,
}

impl Aids {
    /// The aids that the scene asks for. `content` is what they describe.
    pub fn items(
        &mut self,
        scene: &SceneData,
        view: &View,
        lights: &[DrawLight],
        content: &[Item],
    ) -> impl Iterator<Item = Item<'_>> {
        self.parts.clear();
        let mut sketch = Sketch::default();
        self.describe_meshes(scene, content, &mut sketch);
        for (index, light) in lights.iter().enumerate() {
            self.describe_light(scene, index, light, &mut sketch);
        }
        if scene.look.inspection.arcball {
            sketch_arcball(scene, view, &mut sketch);
        }
        if let Some((ray, distance)) = scene.session.last_pick.filter(|_| scene.look.inspection.pick_ray) {
            let end = ray.at(distance.unwrap_or(3.0 * scene.camera.data().distance())).glam();
            sketch.line(ray.origin().glam(), end, RAY_COLOR);
            if distance.is_some() {
                sketch.dot(end, RAY_COLOR);
            }
        }
        if !sketch.0.positions.is_empty() {
            self.sketch.take_if(|last| last.data().arrays != sketch.0);
            let mesh = self.sketch.get_or_insert_with(|| sketch.0.into());
            self.parts.push((mesh.clone(), unlit(Color::WHITE, 1.5), Affine3A::IDENTITY));
        }
        self.parts.iter().map(|(mesh, material, world)| Item::new(mesh, material, *world))
    }

    fn describe_meshes(&mut self, scene: &SceneData, content: &[Item], sketch: &mut Sketch) {
        let inspection = scene.look.inspection;
        let mut last_wireframes = std::mem::take(&mut self.wireframes);
        let is_for_all = inspection.wireframe || inspection.bounds || inspection.normals;
        let is_described = |item: &&Item| is_for_all || item.aids != ObjectAids::default();
        let described: Vec<_> = content.iter().filter(is_described).collect();
        if described.is_empty() {
            return;
        }
        let wires = WIRE_COLORS.map(|color| unlit(Color::hex(color), 0.75));
        for item in described.iter().filter(|item| item.material.params().alpha != Alpha::DistanceField) {
            let mesh = item.mesh.data();
            if inspection.wireframe || item.aids.wireframe {
                let make = || last_wireframes.remove(&mesh.id).unwrap_or_else(|| wireframe(item.mesh));
                let is_dark = mean_color(&mesh.arrays, item.material).dot(Vec3::new(0.2126, 0.7152, 0.0722)) < DARK;
                self.parts.push((
                    self.wireframes.entry(mesh.id).or_insert_with(make).clone(),
                    wires[usize::from(is_dark)].clone(),
                    item.world,
                ));
            }
            if inspection.bounds {
                sketch.wire_box(mesh.bounds.corners().map(|corner| item.world.transform_point3(corner)), BOUNDS_COLOR);
            }
            if inspection.normals || item.aids.normals {
                let (shaded, normal_matrix) = (mesh.shaded(), item.world.matrix3.inverse().transpose());
                let stride = (shaded.positions.len() * described.len().div_ceil(20)).div_ceil(MOST_NORMALS).max(1);
                for (position, normal) in shaded.positions.iter().zip(&shaded.normals).step_by(stride) {
                    let foot = item.world.transform_point3(*position);
                    let tip = foot + (normal_matrix * *normal).normalize_or_zero() * 0.05 * item.half_size.length();
                    sketch.line(foot, tip, NORMAL_COLOR);
                }
            }
        }
    }

    fn describe_light(&mut self, scene: &SceneData, index: usize, light: &DrawLight, sketch: &mut Sketch) {
        let own = light.source.and_then(|id| scene.graph.light(id)).map(Facade::data);
        let all = scene.look.inspection;
        let maps = light.shadow.as_ref().map_or(&[][..], |shadow| &shadow.maps);
        // Seen from the light itself, its aids would fill the view.
        if all.view_from_light == Some(index) {
            return;
        }
        if (all.light_axes || own.is_some_and(|own| own.show_axes)) && (own.is_some() || !maps.is_empty()) {
            let origin = if own.is_some() { light.position } else { maps[0].frustum.view.eye() };
            let rotation = super::shadow_fit::orientation(light.direction, scene.look.upright);
            let length = 0.1 * scene.camera.data().distance();
            for (axis, color) in Vec3::AXES.into_iter().zip(AXIS_COLORS) {
                sketch.line(origin, origin + rotation * axis * length, color);
            }
            sketch.dot(origin, FRUSTUM_COLOR);
        }
        if all.light_frusta || own.is_some_and(|own| own.show_frustum) {
            maps.iter().for_each(|map| sketch.wire_box(corners(&map.frustum), FRUSTUM_COLOR));
        }
        if all.depth_maps || own.is_some_and(|own| own.show_depth) {
            for (face, Frustum { view, near, .. }) in maps.iter().map(|map| map.frustum).enumerate() {
                let half = view.half_extent * if view.perspective { near } else { 1.0 };
                let on_near_plane =
                    Affine3A::from_scale_rotation_translation(half.extend(half.x), Quat::IDENTITY, Vec3::NEG_Z * near);
                let params = MaterialParams {
                    shading: Shading::DepthMap { light: index as u8, face: face as u8 },
                    ..MaterialParams::default()
                };
                self.parts.push((
                    SQUARE.clone(),
                    MaterialData::new(Color::WHITE, params),
                    view.world_from_view * on_near_plane,
                ));
            }
        }
    }
}

/// The ball's outline, and a great circle about each of the world's axes.
fn sketch_arcball(scene: &SceneData, view: &View, sketch: &mut Sketch) {
    let camera = scene.camera.data();
    let across = arcball_radius(view.size, camera.fit) * view.pixel_size(camera.look_at);
    let facing = [view.world_from_view.x_axis, view.world_from_view.y_axis].map(|axis| Vec3::from(axis) * across);
    sketch.circle(camera.look_at, facing, 0x808894);
    // In perspective, a ball with that outline is a little smaller than the outline's circle.
    let radius = if view.perspective { across * camera.distance() / across.hypot(camera.distance()) } else { across };
    for (axis, color) in AXIS_COLORS.into_iter().enumerate() {
        sketch.circle(camera.look_at, [1, 2].map(|next| Vec3::AXES[(axis + next) % 3] * radius), color);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camera::{CameraData, Projection};

    #[test]
    fn the_frustum_box_spans_the_near_and_far_planes() {
        let projection = Projection::Perspective { fov: 90.0 };
        let view = View::new(&CameraData { position: Vec3::Z * 5.0, projection, ..CameraData::default() }, Vec2::ONE);
        let corners = corners(&Frustum { view, near: 1.0, far: 3.0 });
        assert!(corners[0].abs_diff_eq(Vec3::new(-1.0, -1.0, 4.0), 1e-5), "{}", corners[0]);
        assert!(corners[7].abs_diff_eq(Vec3::new(3.0, 3.0, 2.0), 1e-5), "{}", corners[7]);
    }
}
