//! Prints, as one line of JSON, how fast a mesh's tree is built, how fast rays are cast, and what a hover costs.
//!
//! The argument is the number of triangles of a bumpy torus to make, or a folder that holds `positions.f32`,
//! `triangles.u32` and `rays.f32` (an origin and a direction each) as raw arrays, which a peer can read too.

use std::{error::Error, f32::consts::TAU, hint::black_box, path::Path, time::Instant};

use glam::{Vec2, Vec3};
use turnery_core::{
    facade::Facade,
    mesh::{Mesh, MeshData},
    ray::{PreciseRay, Ray, TriangleTree},
    scene::Scene,
};

fn bumpy_torus(triangle_count: u32) -> MeshData {
    let across = (triangle_count / 4).isqrt().max(3);
    let around = 2 * across;
    let mut mesh = MeshData::default();
    for (i, j) in (0..around).flat_map(|i| (0..across).map(move |j| (i, j))) {
        let (u, v) = (TAU * i as f32 / around as f32, TAU * j as f32 / across as f32);
        let radius = 0.4 + 0.04 * (12.0 * u).sin() * (9.0 * v).sin();
        let ring = Vec2::from_angle(u) * (1.0 + radius * v.cos());
        mesh.positions.push(Vec3::new(ring.x, radius * v.sin(), ring.y));
        let [a, b, c, d] =
            [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(di, dj)| (i + di) % around * across + (j + dj) % across);
        mesh.triangles.extend([[a, b, c], [a, c, d]]);
    }
    mesh
}

/// Evenly spread in the cube from -1 to 1, and far from the last.
fn scattered(index: usize, steps: [f64; 3]) -> Vec3 {
    Vec3::from(steps.map(|step| (index as f64 * step.sqrt()).fract() as f32)) * 2.0 - 1.0
}

/// From a sphere around the torus toward points of its box.
fn incoherent_rays() -> Vec<[Vec3; 2]> {
    let ray = |index| {
        let origin = scattered(index, [2.0, 3.0, 5.0]).normalize() * 4.0;
        [origin, scattered(index, [7.0, 11.0, 13.0]) * Vec3::new(1.44, 0.44, 1.44) - origin]
    };
    (0..1_000_000).map(ray).collect()
}

fn read_array<T: bytemuck::Pod>(path: &Path) -> Result<Vec<T>, String> {
    let bytes = std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
}

/// The least of several runs, in seconds: other work on the machine only ever adds time.
fn fastest<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    let timed = |_| {
        let start = Instant::now();
        let _kept_until_timed = black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..runs).map(timed).fold(f64::INFINITY, f64::min)
}

fn median(times: impl Iterator<Item = f64>) -> f64 {
    let mut times: Vec<_> = times.collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// The median rate over batches so short that most are not interrupted, and the number of hits.
fn rays_per_second(rays: &[[Vec3; 2]], hits: impl Fn(&&[Vec3; 2]) -> bool) -> (f64, usize) {
    let mut count = 0;
    let rate = |batch: &[[Vec3; 2]]| batch.len() as f64 / fastest(1, || count += batch.iter().filter(&hits).count());
    (median(rays.chunks(1000).map(rate)), count)
}

/// The median time of the first pick after every one of `count` objects has moved.
fn hover_seconds(count: usize) -> f64 {
    let (mut scene, mesh) = (Scene::new(), Mesh::from(bumpy_torus(400)));
    let reach = 4.0 * (count as f32).cbrt();
    scene.camera_mut().set_position([0.0, 0.0, 4.0 * reach]);
    let objects: Vec<_> = (0..count).map(|_| scene.add(&mesh).id()).collect();
    let frame = |frame: usize| {
        for (index, &object) in objects.iter().enumerate() {
            let sway = scattered(index, [7.0, 11.0, 13.0]) * 5.0 * (frame as f32 / 30.0).sin();
            let position = scattered(index, [2.0, 3.0, 5.0]) * reach + sway;
            scene[object].set_position(position).set_rotation([frame as f32, index as f32, 0.0]);
        }
        fastest(1, || scene.data().pick_pixel(Vec2::new(540.0 + frame as f32, 360.0)))
    };
    median((0..200).map(frame))
}

fn main() -> Result<(), Box<dyn Error>> {
    let argument = std::env::args().nth(1).unwrap_or("2000000".into());
    let (arrays, rays) = match argument.parse() {
        Ok(triangle_count) => (bumpy_torus(triangle_count), incoherent_rays()),
        Err(_) => {
            let folder = Path::new(&argument);
            let (positions, triangles) =
                (read_array(&folder.join("positions.f32"))?, read_array(&folder.join("triangles.u32"))?);
            (MeshData { positions, triangles, ..MeshData::default() }, read_array(&folder.join("rays.f32"))?)
        }
    };
    let build = fastest(5, || TriangleTree::new(&arrays));
    let (mesh, mut scene) = (Mesh::from(arrays), Scene::new());
    scene.add(&mesh);
    let (triangles, tree_bytes) = (mesh.triangle_count(), mesh.data().tree().memory());

    let hits_mesh = |[origin, direction]: &&[Vec3; 2]| {
        let (ray, mut nearest) = (PreciseRay { origin: origin.as_dvec3(), direction: direction.as_dvec3() }, None);
        mesh.data().cast(&ray, f64::INFINITY, |triangle, crossing| nearest.insert((triangle, crossing)).1.distance);
        black_box(nearest).is_some()
    };
    let hits_scene = |[origin, direction]: &&[Vec3; 2]| black_box(scene.pick(Ray::new(*origin, *direction))).is_some();
    let ((mesh_rate, hits), (scene_rate, _)) = (rays_per_second(&rays, hits_mesh), rays_per_second(&rays, hits_scene));
    let [hover, crowded_hover] = [10_000, 100_000].map(|count| hover_seconds(count) * 1e3);
    println!(
        "{{\"triangles\": {triangles}, \"build_s\": {build:.4}, \"tree_bytes\": {tree_bytes}, \"hits\": {hits}, \
         \"rays_per_s\": {mesh_rate:.0}, \"scene_picks_per_s\": {scene_rate:.0}, \
         \"hover_10k_ms\": {hover:.3}, \"hover_100k_ms\": {crowded_hover:.3}}}"
    );
    Ok(())
}
