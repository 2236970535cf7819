//! Opening model files, scene files and demos as scenes.

mod parcel;
mod staging;

use std::{path::Path, sync::Arc};

use turnery_core::{
    error::{Error, Result},
    facade::{Facade, FacadeMut},
    material::Mapping,
    scene::{Background, Scene},
    texture::Texture,
};
use turnery_format::{assets::DiskAssets, model::ModelData, pack::Recorder};
use turnery_lang::{demo::Demo, expr::parse_value, scene_file};

use self::parcel::Content;
pub(crate) use self::parcel::Parcel;

/// Opens a model file, a scene file or `demo:NAME`, as the `turnery` command does. [`Loader`] has options.
///
/// # Errors
/// If the file is missing or broken. Lesser faults are in [`Scene::take_warnings`].
pub fn load(path: impl AsRef<Path>) -> Result<Scene> {
    Loader::new().load([path])
}

/// Which of a model's axes points up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Up {
    /// As in glTF and most OBJ files.
    #[default]
    Y,
    /// As in most CAD, printing and survey files.
    Z,
}

/// Opens files as scenes. Models get a floor, studio lights and a framed view.
#[derive(Clone, Default)]
pub struct Loader {
    up: Up,
    texture: Option<Texture>,
    mapping: Option<Mapping>,
    background: Option<Background>,
    settings: Vec<(String, String)>,
    time: f64,
    on_progress: Option<Arc<dyn Fn(f32) + Send + Sync>>,
    on_file: Option<Arc<FileCallback>>,
}

type FileCallback = dyn Fn(&Path) + Send + Sync;

impl Loader {
    /// A loader with no options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Which axis of a model points up. It does not turn scene files.
    #[must_use]
    pub fn up(self, up: Up) -> Self {
        Self { up, ..self }
    }

    /// Covers every surface of a model with this image.
    #[must_use]
    pub fn texture(self, texture: Texture) -> Self {
        Self { texture: Some(texture), ..self }
    }

    /// Where a model's texture coordinates come from.
    #[must_use]
    pub fn mapping(self, mapping: Mapping) -> Self {
        Self { mapping: Some(mapping), ..self }
    }

    /// Replaces the background.
    #[must_use]
    pub fn background(self, background: impl Into<Background>) -> Self {
        Self { background: Some(background.into()), ..self }
    }

    /// Sets a widget or a value before the clock starts. `value` is text such as `0.5`, `true` or `[1, 2]`.
    #[must_use]
    pub fn set(mut self, name: &str, value: &str) -> Self {
        self.settings.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Runs the scene's clock to this many seconds.
    #[must_use]
    pub fn time(self, time: f64) -> Self {
        Self { time, ..self }
    }

    /// Reports the share read so far, from 0 to 1, from any thread.
    #[must_use]
    pub fn on_progress(self, report: impl Fn(f32) + Send + Sync + 'static) -> Self {
        Self { on_progress: Some(Arc::new(report)), ..self }
    }

    /// Reports each file that is read or looked for, so that it can be watched, even if loading fails.
    #[must_use]
    pub fn on_file(self, report: impl Fn(&Path) + Send + Sync + 'static) -> Self {
        Self { on_file: Some(Arc::new(report)), ..self }
    }

    /// Opens one scene file or `demo:NAME`, or any number of models, which keep their places relative to one another.
    ///
    /// # Errors
    /// If a file is missing or broken, or a setting does not fit the scene.
    pub fn load(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Scene> {
        self.open(paths).map(|(scene, _)| scene)
    }

    /// The scene, and what a page needs to build it again.
    pub(crate) fn open(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(Scene, Parcel)> {
        let paths: Vec<_> = paths.into_iter().collect();
        let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        let (scene, content) = match paths.iter().find(|path| is_scene(path)) {
            Some(path) if paths.len() > 1 => {
                return Err(Error::new("a scene file opens alone; name the other models inside it").in_file(path));
            }
            Some(path) => self.load_scene(path)?,
            None => self.load_models(&paths)?,
        };
        let file_names = paths.iter().map(|path| file_name(path)).collect::<Vec<_>>().join(", ");
        Ok((self.finish(scene, &file_names)?, Parcel { loader: self.clone(), file_names, content }))
    }

    fn finish(&self, mut scene: Scene, file_names: &str) -> Result<Scene> {
        if scene.data().title.is_empty() {
            scene.data_mut().title = file_names.to_owned();
        }
        if let Some(background) = self.background {
            scene.set_background(background);
        }
        scene.set_viewer_tools(true);
        for (name, text) in &self.settings {
            let set = parse_value(text).and_then(|value| scene.data_mut().values.set_by_name(name, value));
            set.map_err(|error| error.at(format_args!("cannot set {name}={text}")))?;
        }
        scene.advance(self.time);
        Ok(scene)
    }

    fn note_file(&self, path: &Path) {
        self.on_file.iter().for_each(|report| report(path));
    }

    fn load_scene(&self, path: &Path) -> Result<(Scene, Content)> {
        let source = match demo_name(path) {
            Some(demo) => Demo::named(demo)?.source().as_bytes().to_vec(),
            None => {
                self.note_file(path);
                std::fs::read(path).map_err(|cause| Error::io(cause).at("cannot read it").in_file(path))?
            }
        };
        let disk = DiskAssets::beside(path);
        let recorder = Recorder::new(&disk);
        let scene = scene_file::load(&path.display().to_string(), &source, &recorder);
        let content = Content::SceneFile { name: file_name(path), source, assets: recorder.into_assets() };
        disk.into_paths().iter().for_each(|path| self.note_file(path));
        Ok((scene?, content))
    }

    fn load_models(&self, paths: &[&Path]) -> Result<(Scene, Content)> {
        let load = |(index, path): (usize, &&Path)| {
            self.note_file(path);
            let progress = |share: f32| {
                self.on_progress.iter().for_each(|report| report((index as f32 + share) / paths.len() as f32))
            };
            let model = ModelData::load(path, &progress)?;
            model.files.iter().skip(1).for_each(|file| self.note_file(file));
            Ok(model)
        };
        let models = paths.iter().enumerate().map(load).collect::<Result<Vec<_>>>()?;
        Ok((self.stage(&models), Content::Models(models)))
    }

    fn stage(&self, models: &[ModelData]) -> Scene {
        let mut scene = staging::stage(models, self.up);
        staging::dress(&mut scene, self.texture.as_ref(), self.mapping);
        scene
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_scene(path: &Path) -> bool {
    demo_name(path).is_some() || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

fn demo_name(path: &Path) -> Option<&str> {
    path.to_str()?.strip_prefix("demo:")
}
