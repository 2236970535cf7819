//! What a page carries: the decoded files and the loader's options, from which it builds the scene as the loader did.

use serde::{Deserialize, Serialize};
use turnery_core::{facade::Facade, scene::Scene};
use turnery_font::Repertoire;
use turnery_format::{
    model::ModelData,
    pack::{As, Packed},
    recorded_assets::PackedAssets,
};

use super::options::Options;

/// What was read from the files.
#[derive(Serialize, Deserialize)]
pub(crate) enum Content {
    SceneFile { name: String, source: String, assets: PackedAssets },
    Models(Vec<ModelData>),
}

/// All that makes a scene, with no file left to read.
#[derive(Serialize, Deserialize)]
pub(crate) struct Payload {
    pub options: Options,
    /// The title, unless the scene has its own.
    pub file_names: String,
    pub content: Content,
    /// The words that are not in the built-in fonts, and the formulas, ready shaped.
    #[serde(with = "As::<Packed>")]
    pub words: Repertoire,
}

#[cfg(not(target_arch = "wasm32"))]
impl Payload {
    pub fn has_scene_file(&self) -> bool {
        matches!(self.content, Content::SceneFile { .. })
    }

    /// Shapes what its scene may show: the texts of its file, and the names that a click or the inspector shows.
    pub fn record_words(&mut self, scene: &Scene) {
        use turnery_core::text::{Ink, words};

        let info = turnery_format::info::Info::of(scene);
        let others =
            info.animations.iter().map(|it| &it.name).chain(info.joints.iter().map(|it| &it.name)).chain(&info.scalars);
        let names = scene.objects().map(|object| object.name()).chain(others.map(String::as_str));
        let names: Vec<_> = names.flat_map(|name| [name.to_owned(), crate::inspector::shortened(name)]).collect();
        let names = names.iter().flat_map(|name| words(name, Ink::Color));
        let (needs, shaper) = (turnery_lang::scene_file::needs_of(scene), scene.font().data());
        self.words =
            Repertoire::record(shaper, needs.words.into_iter().chain(names)).with_formulas(shaper, needs.formulas);
    }
}

#[cfg(any(target_arch = "wasm32", test))]
impl Payload {
    fn take_font(&mut self) -> turnery_core::text::Font {
        use turnery_core::text::FontData;

        // The figures of a lesson share one program, and so its default font.
        thread_local!(static ALL: std::cell::RefCell<Repertoire> = Default::default());
        if cfg!(target_arch = "wasm32") {
            ALL.with_borrow_mut(|all| {
                all.absorb(&self.words);
                FontData::new(all.clone()).install();
            });
        }
        Facade::from_data(FontData::new(std::mem::take(&mut self.words)))
    }

    pub fn into_scene(mut self) -> turnery_core::error::Result<Scene> {
        let font = self.take_font();
        let scene = match &mut self.content {
            Content::SceneFile { name, source, assets } => {
                assets.font = font;
                turnery_lang::scene_file::load_text(name, source, assets)?
            }
            Content::Models(models) => self.options.staging.stage(models)?,
        };
        self.options.finish(scene, &self.file_names)
    }

    /// As [`Self::into_scene`], for a program that has no scene language.
    #[cfg(target_arch = "wasm32")]
    pub fn into_model_scene(mut self) -> turnery_core::error::Result<Scene> {
        use turnery_core::error::{Error, ErrorKind};

        self.take_font();
        let Content::Models(models) = &self.content else {
            return Err(Error::of(
                ErrorKind::Unsupported,
                "this page shows only models; load it again for a scene file",
            ));
        };
        self.options.finish(self.options.staging.stage(models)?, &self.file_names)
    }
}

#[cfg(test)]
mod tests {
    use turnery_format::pack::{pack, unpack};

    use super::*;
    use crate::{Backend, Color, Loader, Mapping, Renderer, Texture, Up};

    #[test]
    fn a_payload_gives_the_picture_that_its_files_gave() {
        let folder = tempfile::tempdir().unwrap();
        let [model, scene] = ["wedge.obj", "scene.toml"].map(|name| folder.path().join(name));
        std::fs::write(&model, "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 2 3\nf 2 4 3\n").unwrap();
        let text = "[object.a]\nmodel = 'wedge.obj'\nrotation = '[0, turn + 20 * time, 0]'\n[widget.turn]\nkind = 'dial'\nrange = [0, 90]";
        std::fs::write(&scene, text).unwrap();
        let texture = Texture::from_rgba(2, 1, &[255, 0, 0, 255, 0, 0, 255, 255]).unwrap();
        let for_model = Loader::new().up(Up::Z).texture(texture).mapping(Mapping::View).background(Color::BLACK);

        for (loader, path) in [(for_model, model), (Loader::new().set("turn", "40").time(1.5), scene)] {
            let (original, payload) = loader.open([path]).unwrap();
            let bytes = pack(&payload).unwrap().bytes;
            let rebuilt = unpack::<Payload>(&bytes, &mut std::iter::empty()).unwrap().into_scene().unwrap();
            let [before, after] = [original, rebuilt]
                .map(|mut scene| Renderer::new(Backend::Cpu).unwrap().render(&mut scene, 64, 48).unwrap());
            assert_eq!(before, after);
        }
    }

    #[test]
    fn a_payload_has_each_glyph_that_its_texts_may_need_and_no_other() {
        let text = include_str!("../../../../compat/files/scripts.toml");
        let loader = Loader::new().file("signs.ttf", include_bytes!("../../../../compat/files/signs.ttf"));
        let (original, mut payload) = loader.file("scene.toml", text).open(["scene.toml"]).unwrap();
        payload.record_words(&original);
        let payload = unpack::<Payload>(&pack(&payload).unwrap().bytes, &mut std::iter::empty()).unwrap();
        let words: Vec<_> = payload.words.words.iter().map(|(word, _)| word.text.as_str()).collect();
        assert_eq!(words, ["n\u{302}", "ệ", "ℂ", "ℝ", "⌀", "十", "十", "\u{e000}"]);

        let [before, after] = [original, payload.into_scene().unwrap()].map(|mut scene| {
            scene.set_named_value("size", crate::Value::Number(1.0)).unwrap();
            scene.advance(0.0);
            assert_eq!(scene.take_warnings(), [""; 0]);
            Renderer::new(Backend::Cpu).unwrap().render(&mut scene, 320, 240).unwrap()
        });
        assert_eq!(before, after);
    }
}
