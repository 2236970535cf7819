//! Standing models in the studio.

use glam::{DMat3, DVec3};
use turnery_core::{
    color::Color,
    facade::FacadeMut,
    material::Mapping,
    math::Extent,
    scene::{Object, Scene},
    studio,
    texture::Texture,
};
use turnery_format::model::ModelData;

use super::Up;

pub(super) fn stage(models: &[ModelData], up: Up) -> Scene {
    let bounds = models.iter().map(|model| Extent { min: model.bounds.min, max: model.bounds.max });
    let turn = match up {
        Up::Y => DMat3::IDENTITY,
        Up::Z => DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y),
    };
    let world_from_file = studio::world_from_file(bounds.fold(Extent::default(), Extent::union), turn);
    let mut scene = Scene::new();
    for model in models {
        model.stage(&mut scene, world_from_file);
        scene.data_mut().session.warnings.extend_from_slice(&model.warnings);
    }
    let data = scene.data_mut();
    (data.file_from_world, data.viewer.inspects) = (world_from_file.inverse(), true);
    data.studio = studio::present(&data.graph, &mut data.camera, &mut data.look);
    scene
}

/// Puts an image, a mapping or both on every surface.
pub(super) fn dress(scene: &mut Scene, texture: Option<&Texture>, mapping: Option<Mapping>) {
    if texture.is_none() && mapping.is_none() {
        return;
    }
    let has_surface = |object: &&Object| object.mesh().is_some_and(|mesh| mesh.triangle_count() > 0);
    for id in scene.objects().filter(has_surface).map(Object::id).collect::<Vec<_>>() {
        let material = scene[id].data_mut().material.data_mut();
        material.color = texture.map_or(material.color, |_| Color::WHITE);
        material.edit_params(|params| {
            if let Some(texture) = texture {
                params.set_color_texture(texture.clone());
            }
            params.mapping = mapping.unwrap_or(params.mapping);
        });
    }
}
