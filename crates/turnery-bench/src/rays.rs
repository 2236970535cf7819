//! What rays cost.

use std::{hint::black_box, path::Path};

use glam::{Vec2, Vec3};
use serde_json::json;
use turnery::{Mesh, Scene};
use turnery_core::{facade::Facade, mesh::MeshData, ray::PreciseRay};

use crate::{
    Measured,
    timing::{median, seconds},
};

fn read_array<T: bytemuck::Pod>(path: &Path) -> Result<Vec<T>, String> {
    let bytes = std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
}

/// The least of three runs, as in `bench/embree_peer.py`.
fn fastest<T>(mut work: impl FnMut() -> T) -> f64 {
    (0..3).map(|_| seconds(&mut work).0).fold(f64::INFINITY, f64::min)
}

/// Builds a tree for the raw arrays in a folder, on all cores, and finds its rays' closest hits, on one.
pub fn closest_hits(folder: &Path) -> Measured {
    let (positions, triangles) =
        (read_array(&folder.join("positions.f32"))?, read_array(&folder.join("triangles.u32"))?);
    let rays: Vec<[Vec3; 2]> = read_array(&folder.join("rays.f32"))?;
    let arrays = MeshData { positions, triangles, ..MeshData::default() };
    let is_hit = |mesh: &Mesh, [origin, direction]: [Vec3; 2]| {
        let (ray, mut nearest) = (PreciseRay { origin: origin.as_dvec3(), direction: direction.as_dvec3() }, None);
        mesh.data().cast(&ray, f64::INFINITY, |triangle, crossing| nearest.insert((triangle, crossing)).1.distance);
        black_box(nearest).is_some()
    };
    // As on Embree's side, the arrays are copied, and the first ray builds the tree.
    let build = fastest(|| is_hit(&Mesh::from(arrays.clone()), rays[0]));
    let mesh = Mesh::from(arrays);
    let mut hits = 0;
    let cast = fastest(|| hits = rays.iter().filter(|&&ray| is_hit(&mesh, ray)).count());
    Ok(json!({ "build_s": build, "hits": hits, "rays_per_s": rays.len() as f64 / cast }))
}

/// Evenly spread in the cube from -1 to 1, and far from the last.
fn scattered(index: usize, steps: [f64; 3]) -> Vec3 {
    Vec3::from(steps.map(|step| (index as f64 * step.sqrt()).fract() as f32)) * 2.0 - 1.0
}

/// The first pick after every one of `count` objects has moved.
pub fn hover(count: usize) -> Measured {
    let (mut scene, mesh) = (Scene::new(), Mesh::torus(1.0, 0.4));
    let reach = 4.0 * (count as f32).cbrt();
    scene.camera_mut().set_position([0.0, 0.0, 4.0 * reach]);
    let objects: Vec<_> = (0..count).map(|_| scene.add(&mesh).id()).collect();
    let frame = |frame: usize| {
        for (index, &object) in objects.iter().enumerate() {
            let sway = scattered(index, [7.0, 11.0, 13.0]) * 5.0 * (frame as f32 / 30.0).sin();
            let position = scattered(index, [2.0, 3.0, 5.0]) * reach + sway;
            scene[object].set_position(position).set_rotation([frame as f32, index as f32, 0.0]);
        }
        seconds(|| scene.data().pick_pixel(Vec2::new(540.0 + frame as f32, 360.0))).0
    };
    Ok(json!({ "seconds": median((0..200).map(frame).collect()) }))
}
