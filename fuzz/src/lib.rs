//! What the fuzz targets check of whatever a parser accepts.

mod in_memory;

pub use in_memory::InMemory;
use turnery_core::{facade::Facade, scene::Scene};
use turnery_format::{info::Info, model::Model};

/// Reads a model. It may be refused, but if it is not, it must be sound at rest and in motion.
pub fn read_model(name: &str, bytes: &[u8]) {
    if let Ok(model) = Model::from_bytes(name, bytes) {
        let mut scene = Scene::new();
        scene.add(&model);
        check_scene(scene);
    }
}

/// Runs the clock, and checks what every mesh promises to the back ends.
pub fn check_scene(mut scene: Scene) {
    for seconds in [0.0, 0.7] {
        scene.advance(seconds);
        Info::of(&scene);
        for mesh in scene.objects().filter_map(|object| object.mesh()) {
            let (arrays, count) = (&mesh.data().arrays, mesh.data().arrays.positions.len());
            let lengths = [
                arrays.normals.len(),
                arrays.tangents.len(),
                arrays.uvs.len(),
                arrays.second_uvs.len(),
                arrays.colors.len(),
            ];
            assert!(lengths.iter().all(|length| [0, count].contains(length)));
            assert!([0, arrays.triangles.len()].contains(&arrays.smoothing_groups.len()));
            let indices = [arrays.triangles.as_flattened(), arrays.lines.as_flattened(), &arrays.points];
            assert!(indices.into_iter().flatten().all(|&index| (index as usize) < count));
            assert!(arrays.positions.iter().chain(&arrays.normals).all(|vector| vector.is_finite()));
        }
    }
}
