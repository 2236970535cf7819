//! What a page carries: the decoded files and the loader's options, from which it builds the scene as the loader did.

use turnery_format::{model::ModelData, pack::PackedAssets, pack_enum, pack_struct};

use super::{Loader, Up};

/// What was read from the files.
pub(crate) enum Content {
    SceneFile { name: String, source: Vec<u8>, assets: PackedAssets },
    Models(Vec<ModelData>),
}

/// All that makes a scene, with no file left to read.
pub(crate) struct Parcel {
    pub loader: Loader,
    /// The title, unless the scene has its own.
    pub file_names: String,
    pub content: Content,
}

pack_struct!(Parcel { loader, file_names, content });
pack_enum!(Content { SceneFile { name, source, assets }, Models(models) });
pack_struct!(Loader { up, texture, mapping, background, settings, time; on_progress, on_file, memory, warns_outside_folder });
pack_enum!(Up { Y, Z });

#[cfg(any(target_arch = "wasm32", test))]
impl Parcel {
    pub fn into_scene(self) -> turnery_core::error::Result<turnery_core::scene::Scene> {
        let scene = match &self.content {
            Content::SceneFile { name, source, assets } => turnery_lang::scene_file::load(name, source, assets)?,
            Content::Models(models) => self.loader.stage(models),
        };
        self.loader.finish(scene, &self.file_names)
    }
}

#[cfg(test)]
mod tests {
    use turnery_format::pack::{Pack, Packer, unpack};

    use super::*;
    use crate::{Backend, Color, Mapping, Renderer, Texture};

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
            let mut packer = Packer::default();
            parcel.pack(&mut packer);
            let rebuilt = unpack::<Parcel>(&packer.bytes, &mut std::iter::empty()).unwrap().into_scene().unwrap();
            let [before, after] = [original, rebuilt]
                .map(|mut scene| Renderer::new(Backend::Cpu).unwrap().render(&mut scene, 64, 48).unwrap());
            assert_eq!(before, after);
        }
    }
}
