//! Reading and writing model files.

mod archives;
mod collada;
mod damage;
mod fbx;
mod files;
mod gltf;
mod gltf_extensions;
mod gltf_motion;
mod images;
mod materials;
mod obj;
mod off;
mod ply;
mod slips;
mod solidity;
mod stl;
mod threemf;
mod upright;
mod urdf;
mod vtk;
mod writing;

use std::{fs, path::PathBuf};

use turnery_core::{facade::Facade, mesh::MeshData, scene::Scene};
use turnery_format::{info::Info, model::Model, solidity::Solidity};

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Model {
    Model::from_bytes(name, bytes.as_ref()).unwrap()
}

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, words: &[&str]) {
    let message = Model::from_bytes(name, bytes.as_ref()).unwrap_err().to_string();
    assert!(message.starts_with(name) && words.iter().all(|word| message.contains(word)), "{words:?} in: {message}");
}

#[track_caller]
fn assert_warned(model: &Model, words: &[&str]) {
    let warnings = model.warnings();
    assert!(warnings.iter().any(|it| words.iter().all(|word| it.contains(word))), "{words:?} in: {warnings:?}");
}

fn materials_of(model: &Model) -> Vec<&turnery_core::material::Material> {
    model.data().nodes.iter().filter(|node| node.mesh.is_some()).map(|node| &node.material).collect()
}

fn scene_of(model: &Model) -> Scene {
    let mut scene = Scene::new();
    scene.add(model);
    scene
}

fn info(model: &Model) -> Info {
    Info::of(&scene_of(model))
}

/// The lowest corner of a scene's box, and then the highest.
fn corners(scene: &Scene) -> [f64; 6] {
    Info::of(scene).bounds.unwrap().as_flattened().try_into().unwrap()
}

fn solidity(model: &Model) -> Solidity {
    Solidity::of(&scene_of(model)).unwrap()
}

fn colors_of(model: &Model) -> Vec<String> {
    materials_of(model).iter().map(|material| material.color().to_string()).collect()
}

/// Each vertex's x, with its number in a property, in order and with no repeats.
fn property(model: &Model, name: &str) -> Vec<(f32, f32)> {
    let mesh = meshes(model)[0];
    let values = &mesh.scalars.iter().find(|scalars| scalars.name == name).unwrap().values;
    let mut pairs: Vec<_> = mesh.positions.iter().map(|position| position.x).zip(values.iter().copied()).collect();
    pairs.sort_by(|a, b| a.partial_cmp(b).unwrap());
    pairs.dedup();
    pairs
}

fn areas_along(mesh: &MeshData, direction: glam::Vec3) -> Vec<f32> {
    let corners = mesh.triangles.iter().map(|triangle| triangle.map(|vertex| mesh.positions[vertex as usize]));
    corners.map(|[a, b, c]| (b - a).cross(c - a).dot(direction) / 2.0).collect()
}

fn meshes(model: &Model) -> Vec<&MeshData> {
    model.data().nodes.iter().filter_map(|node| Some(&node.mesh.as_ref()?.data().arrays)).collect()
}

#[track_caller]
fn assert_near<const N: usize>(found: [impl Into<f64>; N], expected: [f64; N]) {
    let found = found.map(Into::into);
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4), "{found:?} is not {expected:?}");
}

/// A temporary folder of files.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, bytes) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), bytes).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn load(&self, name: &str) -> Model {
        Model::load(self.path(name)).unwrap()
    }
}

fn png(width: u32, texels: &[[u8; 4]]) -> Vec<u8> {
    let image = image::RgbaImage::from_raw(width, texels.len() as u32 / width, texels.concat()).unwrap();
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}
