//! What a page carries: the decoded files and the loader's options, from which it builds the scene as the loader did.

use serde::{Deserialize, Serialize};
use turnery_format::{model::ModelData, recorded_assets::PackedAssets};

use super::options::Options;

/// What was read from the files.
#[derive(Serialize, Deserialize)]
pub(crate) enum Content {
    SceneFile { name: String, source: String, assets: PackedAssets },
    Models(Vec<ModelData>),
}

/// All that makes a scene, with no file left to read.
#[derive(Serialize, Deserialize)]
pub(crate) struct Parcel {
    pub options: Options,
    /// The title, unless the scene has its own.
    pub file_names: String,
    pub content: Content,
}

#[cfg(not(target_arch = "wasm32"))]
impl Parcel {
    pub fn has_scene_file(&self) -> bool {
        matches!(self.content, Content::SceneFile { .. })
    }
}

#[cfg(any(target_arch = "wasm32", test))]
impl Parcel {
    pub fn into_scene(self) -> turnery_core::error::Result<turnery_core::scene::Scene> {
        let scene = match &self.content {
            Content::SceneFile { name, source, assets } => turnery_lang::scene_file::load_text(name, source, assets)?,
            Content::Models(models) => self.options.stage(models),
        };
        self.options.finish(scene, &self.file_names)
    }

    /// As [`Self::into_scene`], for a program that has no scene language.
    #[cfg(target_arch = "wasm32")]
    pub fn into_model_scene(self) -> turnery_core::error::Result<turnery_core::scene::Scene> {
        use turnery_core::error::{Error, ErrorKind};

        let Content::Models(models) = &self.content else {
            return Err(Error::of(
                ErrorKind::Unsupported,
                "this page shows only models; load it again for a scene file",
            ));
        };
        self.options.finish(self.options.stage(models), &self.file_names)
    }
}

#[cfg(test)]
mod tests {
    use turnery_format::pack::{pack, unpack};

    use super::*;
    use crate::{Backend, Color, Loader, Mapping, Renderer, Texture, Up};

    #[test]
    fn a_parcel_gives_the_picture_that_its_files_gave() {
        let folder = tempfile::tempdir().unwrap();
        let [model, scene] = ["wedge.obj", "scene.toml"].map(|name| folder.path().join(name));
        std::fs::write(&model, "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 2 3\nf 2 4 3\n").unwrap();
        let text = "[object.a]\nmodel = 'wedge.obj'\nrotation = '[0, turn + 20 * time, 0]'\n[widget.turn]\nkind = 'dial'\nrange = [0, 90]";
        std::fs::write(&scene, text).unwrap();
        let texture = Texture::from_rgba(2, 1, &[255, 0, 0, 255, 0, 0, 255, 255]).unwrap();
        let for_model = Loader::new().up(Up::Z).texture(texture).mapping(Mapping::View).background(Color::BLACK);

        for (loader, path) in [(for_model, model), (Loader::new().set("turn", "40").time(1.5), scene)] {
            let (original, parcel) = loader.open([path]).unwrap();
            let bytes = pack(&parcel).unwrap().bytes;
            let rebuilt = unpack::<Parcel>(&bytes, &mut std::iter::empty()).unwrap().into_scene().unwrap();
            let [before, after] = [original, rebuilt]
                .map(|mut scene| Renderer::new(Backend::Cpu).unwrap().render(&mut scene, 64, 48).unwrap());
            assert_eq!(before, after);
        }
    }
}
