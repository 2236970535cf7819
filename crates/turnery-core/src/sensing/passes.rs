//! Depth, normals and objects at the centre of each pixel.

use std::fmt;

use glam::{DMat3, DMat4, DVec3, DVec4, UVec2};
use rayon::prelude::*;

use super::{
    Calibration,
    raster::{Corner, DepthBuffer, edges},
    segmentation::Segmentation,
};
use crate::{
    error::{Error, ErrorKind, Result},
    facade::Facade,
    material::Alpha,
    mesh::Mesh,
    scene::{Layer, Scene, SceneData},
};

/// The longest side, in pixels.
const MAX_SIDE: u32 = 16_384;
/// Fewer vertices or elements are not worth another core.
const GRAIN: usize = 4096;

/// What the camera sees at the centre of each pixel, in the coordinates and units of the scene's file.
///
/// Each pass is in rows from the top. The floor, widgets, labels and lines are left out. [`Scene::passes`] makes it.
///
/// ```
/// # use turnery_core::{mesh::Mesh, scene::Scene};
/// let mut scene = Scene::new();
/// scene.add(Mesh::cuboid([2.0; 3]));
/// scene.camera_mut().set_position([0.0, 0.0, 5.0]);
/// let depth = scene.passes(64, 48)?.depth();
/// assert!((depth[24 * 64 + 32] - 4.0).abs() < 1e-5);
/// # Ok::<(), turnery_core::error::Error>(())
/// ```
pub struct Passes {
    width: u32,
    calibration: Calibration,
    buffer: DepthBuffer,
    bodies: Vec<Body>,
    names: Vec<String>,
}

/// A placed mesh. Its triangles and then its points are numbered on from those of the one before.
struct Body {
    mesh: Mesh,
    first_element: u32,
    id: u32,
    corner_from_mesh: DMat4,
    normal_matrix: DMat3,
    point_radius: f64,
}

impl Body {
    fn corner(&self, position: glam::Vec3) -> Corner {
        self.corner_from_mesh * position.as_dvec3().extend(1.0)
    }

    fn draw(&self, buffer: &DepthBuffer) {
        let mesh = &self.mesh.data().arrays;
        let corners: Vec<_> = mesh.positions.par_iter().with_min_len(GRAIN).map(|&it| self.corner(it)).collect();
        mesh.triangles.par_iter().with_min_len(GRAIN).enumerate().for_each(|(index, triangle)| {
            buffer.add_triangle(triangle.map(|vertex| corners[vertex as usize]), self.first_element + index as u32);
        });
        let first_point = self.first_element + mesh.triangles.len() as u32;
        mesh.points.par_iter().with_min_len(GRAIN).enumerate().for_each(|(index, &vertex)| {
            buffer.add_point(corners[vertex as usize], self.point_radius, first_point + index as u32);
        });
    }

    /// `pixel` is `(x, y, 1)`.
    fn normal(&self, element: u32, pixel: DVec3) -> DVec3 {
        let (mesh, index) = (self.mesh.data(), (element - self.first_element) as usize);
        let normal = match index.checked_sub(mesh.arrays.triangles.len()) {
            Some(point) => {
                mesh.point_normals().get(mesh.arrays.points[point] as usize).map_or(DVec3::ZERO, |it| it.as_dvec3())
            }
            None => {
                let shaded = mesh.shaded();
                let vertices = shaded.triangles[index].map(|vertex| vertex as usize);
                let shares = edges(vertices.map(|it| self.corner(shaded.positions[it]))).map(|edge| edge.dot(pixel));
                let blend: DVec3 = (0..3).map(|it| shaded.normals[vertices[it]].as_dvec3() * shares[it]).sum();
                blend / shares.iter().sum::<f64>()
            }
        };
        (self.normal_matrix * normal).normalize_or_zero()
    }
}

/// From the file's coordinates, less the eye's, to a [`Corner`].
fn corner_from_offset(calibration: &Calibration) -> DMat4 {
    let [[fx, _, cx], [_, fy, cy], _] = calibration.intrinsics;
    let w = if calibration.is_orthographic { DVec4::W } else { DVec4::Z };
    let rows = DMat4::from_cols(DVec4::X * fx + w * cx, DVec4::Y * fy + w * cy, w, DVec4::Z);
    rows.transpose() * DMat4::from_mat3(calibration.file_from_camera().matrix3.inverse())
}

fn bodies(scene: &SceneData, calibration: &Calibration, segmentation: &Segmentation) -> Result<Vec<Body>> {
    let (corner_from_offset, eye) = (corner_from_offset(calibration), scene.view(Layer::World).eye().as_dvec3());
    let (mut bodies, mut elements, turn) = (Vec::new(), 0, scene.file_from_world.matrix3);
    scene.graph.for_each_object(|placement| {
        let (material, id) = (placement.object.material().data(), segmentation.number(placement.object.id()));
        let shows = material.opacity > 0.0 && material.params().alpha != Alpha::DistanceField;
        let Some(mesh) = scene.graph.solid_of(placement.object).filter(|_| id > 0 && shows) else { return };
        let world = placement.world.as_daffine3();
        let axes = turn * world.matrix3;
        let (x, y, z) = (axes.x_axis, axes.y_axis, axes.z_axis);
        bodies.push(Body {
            mesh: mesh.clone(),
            first_element: elements as u32,
            id,
            corner_from_mesh: corner_from_offset * DMat4::from_mat3_translation(axes, turn * (world.translation - eye)),
            // The inverse transpose, up to a positive factor.
            normal_matrix: DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * axes.determinant().signum(),
            point_radius: f64::from(material.params().point_size) / 2.0,
        });
        elements += (mesh.data().arrays.triangles.len() + mesh.data().arrays.points.len()) as u64;
    });
    if elements >= u32::MAX.into() {
        return Err(Error::of(ErrorKind::TooLarge, "passes are limited to 4 billion triangles and points"));
    }
    Ok(bodies)
}

impl Scene {
    /// Fits the view to this size, as drawing a picture does, and finds what is at the centre of each pixel.
    ///
    /// # Errors
    /// If a side is 0 or over 16,384.
    pub fn passes(&mut self, width: u32, height: u32) -> Result<Passes> {
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            let cause = format!("a picture's sides are 1 to {MAX_SIDE} pixels, not {width}x{height}");
            return Err(Error::of(ErrorKind::Invalid, cause));
        }
        self.set_view_size(width as f32, height as f32);
        let (scene, calibration) = (self.data(), self.calibration());
        let segmentation = Segmentation::of(&scene.graph);
        let bodies = bodies(scene, &calibration, &segmentation)?;
        let in_file = |depth: f32| (depth > 0.0).then(|| f64::from(depth) * scene.file_from_world.x_axis.length());
        let [near, far] = scene.viewport().depth_range.map(|depth| depth.and_then(in_file));
        let buffer = DepthBuffer::new(UVec2::new(width, height), near.unwrap_or(0.0)..far.unwrap_or(f64::INFINITY));
        bodies.par_iter().for_each(|body| body.draw(&buffer));
        Ok(Passes { width, calibration, buffer, bodies, names: segmentation.names })
    }
}

impl Passes {
    /// The camera that saw it.
    pub fn calibration(&self) -> Calibration {
        self.calibration
    }

    /// How far each point is along the view's axis, or infinity where there is nothing.
    pub fn depth(&self) -> Vec<f32> {
        self.buffer.samples().map(|sample| sample.map_or(f32::INFINITY, |(depth, _)| depth)).collect()
    }

    /// The unit normal of the surface's front, as smooth as it is shaded, or zeros where there is nothing.
    pub fn normal(&self) -> Vec<[f32; 3]> {
        let normal = |(pixel, sample): (usize, Option<(f32, u32)>)| {
            let (column, row) = (pixel % self.width as usize, pixel / self.width as usize);
            let pixel = DVec3::new(column as f64 + 0.5, row as f64 + 0.5, 1.0);
            sample.map_or([0.0; 3], |(_, element)| self.body_of(element).normal(element, pixel).as_vec3().into())
        };
        self.buffer.samples().enumerate().map(normal).collect()
    }

    /// An index into [`Self::names`], or 0 where there is nothing.
    pub fn id(&self) -> Vec<u32> {
        self.buffer.samples().map(|sample| sample.map_or(0, |(_, element)| self.body_of(element).id)).collect()
    }

    /// An empty name, and then one for each object, whether it is in view or not. A model that was opened by itself has
    /// one for each part, and a model inside a named object counts as that object.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    fn body_of(&self, element: u32) -> &Body {
        &self.bodies[self.bodies.partition_point(|body| body.first_element <= element) - 1]
    }
}

impl fmt::Debug for Passes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Passes").field("calibration", &self.calibration).finish_non_exhaustive()
    }
}
