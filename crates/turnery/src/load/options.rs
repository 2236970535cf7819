//! A loader's options, and what they do to a scene. A page carries them, and applies them again.

use serde::{Deserialize, Serialize};
use turnery_core::{
    color::Color,
    error::Result,
    facade::{Facade, FacadeMut},
    material::Mapping,
    math::{Extent, Up, Upright},
    scene::{Background, Object, Scene, Setting},
    studio,
    texture::Texture,
};
use turnery_format::{
    model::ModelData,
    pack::{As, Packed},
};
use turnery_lang::expr::{parse_list, parse_value};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Options {
    #[serde(with = "As::<Packed>")]
    pub up: Up,
    #[serde(with = "As::<Option<Packed>>")]
    pub texture: Option<Texture>,
    #[serde(with = "As::<Option<Packed>>")]
    pub mapping: Option<Mapping>,
    #[serde(with = "As::<Option<Packed>>")]
    pub background: Option<Background>,
    /// Names, each with its value as text.
    pub settings: Vec<(String, String)>,
    pub time: f64,
}

impl Options {
    /// Stands models in the studio.
    pub fn stage(&self, models: &[ModelData]) -> Scene {
        let bounds = models.iter().map(|model| model.bounds);
        let turn = Upright(self.up).matrix().transpose().as_dmat3();
        let world_from_file = studio::world_from_file(bounds.fold(Extent::default(), Extent::union), turn);
        let mut scene = Scene::new();
        for model in models {
            model.stage(&mut scene, world_from_file);
            scene.data_mut().session.warnings.extend_from_slice(&model.warnings);
        }
        self.dress(&mut scene);
        let data = scene.data_mut();
        (data.file_from_world, data.viewer.inspects) = (world_from_file.inverse(), true);
        let sweep = models.iter().flat_map(|model| {
            model
                .sweep()
                .into_iter()
                .map(|point| world_from_file.transform_point3(point.as_dvec3() + model.origin).as_vec3())
        });
        data.studio = studio::present(&mut data.graph, sweep.collect(), &mut data.camera, &mut data.look);
        scene
    }

    /// Puts an image, a mapping or both on every surface.
    fn dress(&self, scene: &mut Scene) {
        let (texture, mapping) = (self.texture.as_ref(), self.mapping);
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

    /// What models and scene files have in common.
    pub fn finish(&self, mut scene: Scene, file_names: &str) -> Result<Scene> {
        if scene.data().title.is_empty() {
            scene.data_mut().title = file_names.to_owned();
        }
        if let Some(background) = self.background {
            scene.set_background(background);
        }
        scene.set_viewer_tools(true);
        for (name, text) in &self.settings {
            let setting = match scene.data().takes_list(name) {
                true => parse_list(text).map(Setting::List),
                false => parse_value(text).map(Setting::Value),
            };
            let set = setting.and_then(|setting| scene.data_mut().set_state(name, &setting));
            set.map_err(|error| error.at(format_args!("cannot set {name}={text}")))?;
        }
        scene.data_mut().take_as_authored();
        scene.advance(self.time);
        Ok(scene)
    }
}
