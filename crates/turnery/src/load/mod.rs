//! Opening model files, scene files and demos as scenes.

#[cfg(all(feature = "lessons", not(target_arch = "wasm32")))]
mod lesson;
mod options;
mod payload;
mod row;
mod staging;
mod viewing;

use std::{path::Path, sync::Arc};

use turnery_core::{
    error::{Error, ErrorKind, Result},
    facade::FacadeMut,
    material::Mapping,
    scene::{Background, Scene},
    texture::Texture,
};
use turnery_format::{
    assets::{FileAssets, read_scene_file},
    files::{FileCallback, Files, MemoryFiles},
    model::ModelData,
    recorded_assets::Recorder,
    text::decode,
};
use turnery_lang::{demo::Demo, document::Document, scene_file};

#[cfg(all(feature = "lessons", not(target_arch = "wasm32")))]
pub use self::lesson::Lesson;
pub(crate) use self::payload::Payload;
use self::{options::Options, payload::Content};
pub use turnery_core::math::Up;

/// Opens a model file, a scene file or `demo:NAME`, as the `turnery` command does. [`Loader`] has options.
///
/// # Errors
/// If the file is missing or broken. Lesser faults are in [`Scene::take_warnings`].
pub fn load(path: impl AsRef<Path>) -> Result<Scene> {
    Loader::new().load([path])
}

/// Opens files as scenes. Models get a floor, studio lights and a framed view.
#[derive(Clone, Default)]
pub struct Loader {
    options: Options,
    on_progress: Option<Arc<dyn Fn(f32) + Send + Sync>>,
    on_file: Option<Arc<FileCallback>>,
    memory: MemoryFiles,
    warns_outside_folder: bool,
    camera: Option<String>,
    animation: Option<String>,
    /// The scene file to open, whatever its name.
    document: Option<Vec<u8>>,
}

impl Loader {
    /// A loader with no options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Which axis of a model points up. It does not turn scene files. The default is the axis that the file
    /// declares, else Z where its format's custom and its shape say so, else Y.
    #[must_use]
    pub fn up(mut self, up: Up) -> Self {
        self.options.staging.up = Some(up);
        self
    }

    /// Covers every surface of a model with this image.
    #[must_use]
    pub fn texture(mut self, texture: Texture) -> Self {
        self.options.staging.texture = Some(texture);
        self
    }

    /// Where a model's texture coordinates come from.
    #[must_use]
    pub fn mapping(mut self, mapping: Mapping) -> Self {
        self.options.staging.mapping = Some(mapping);
        self
    }

    /// Replaces the background.
    #[must_use]
    pub fn background(mut self, background: impl Into<Background>) -> Self {
        self.options.background = Some(background.into());
        self
    }

    /// Sets a widget, a value, a point list, a draggable object's `NAME.position` or a member of `camera`, before the clock starts.
    /// `value` is text such as `0.5`, `true` or `[1, 2]`.
    #[must_use]
    pub fn set(mut self, name: &str, value: &str) -> Self {
        self.options.settings.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Runs the scene's clock to this many seconds.
    #[must_use]
    pub fn time(mut self, time: f64) -> Self {
        self.options.time = time;
        self
    }

    /// Reports the share read so far, from 0 to 1, from any thread.
    #[must_use]
    pub fn on_progress(self, report: impl Fn(f32) + Send + Sync + 'static) -> Self {
        Self { on_progress: Some(Arc::new(report)), ..self }
    }

    /// Reports each file that is read or looked for, from any thread and even if loading fails.
    ///
    /// A file is reported before it is read, so a watch that starts then misses no change.
    #[must_use]
    pub fn on_file(self, report: impl Fn(&Path) + Send + Sync + 'static) -> Self {
        Self { on_file: Some(Arc::new(report)), ..self }
    }

    /// Adds a file that exists only in memory: a scene file, a model, or anything that either names. It is found as
    /// one on disk would be, and hides one of the same path.
    ///
    /// ```
    /// let scene = turnery::Loader::new()
    ///     .file("scene.toml", "object.wedge.model = 'parts/wedge.obj'")
    ///     .file("parts/wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")
    ///     .load(["scene.toml"])?;
    /// assert_eq!(turnery::Info::of(&scene).triangles, 1);
    /// # Ok::<(), turnery::Error>(())
    /// ```
    #[must_use]
    pub fn file(mut self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Self {
        self.memory.insert(path.as_ref(), bytes.as_ref().into());
        self
    }

    /// Warns of each file that a model or a scene file takes from outside its own folder. Ask for this when the scene
    /// will be exported, since a stranger's model may name your private files. Making a page always does.
    #[must_use]
    pub fn warn_outside_folder(self, warns: bool) -> Self {
        Self { warns_outside_folder: warns, ..self }
    }

    /// Opens one scene file or `demo:NAME`, or any number of models, which keep their places relative to one another.
    ///
    /// # Errors
    /// If a file is missing or broken, or a setting does not fit the scene.
    pub fn load(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Scene> {
        self.open(paths).map(|(scene, _)| scene)
    }

    /// Builds the scene of a document, as if it were a file of its name: its assets are found beside that.
    ///
    /// # Errors
    /// With every problem in it, each at its place in [`Document::to_toml`].
    pub fn load_document(&self, document: &Document) -> Result<Scene> {
        self.with_document(document).load([document.name()])
    }

    pub(crate) fn with_document(&self, document: &Document) -> Self {
        Self { document: Some(document.to_bytes()), ..self.clone() }
    }

    /// The scene, and what a page needs to build it again.
    pub(crate) fn open(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(Scene, Payload)> {
        let paths: Vec<_> = paths.into_iter().collect();
        let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        if let Some(path) = paths.iter().find(|path| self.document.is_none() && is_lesson(path)) {
            let cause = "a lesson is read in a browser: `turnery serve` it, or `turnery export` it to a page";
            return Err(Error::of(ErrorKind::Unsupported, cause).in_file(path));
        }
        let files = Files::new(self.memory.clone(), self.on_file.clone());
        let (mut scene, content) = match paths.iter().find(|path| self.document.is_some() || is_scene(path)) {
            Some(path) if paths.len() > 1 => {
                return Err(Error::of(ErrorKind::Invalid, "a scene file opens alone; name the other models inside it")
                    .in_file(path));
            }
            Some(path) => {
                load_scene(&files, path, &self.document.clone().map_or_else(|| read_scene(&files, path), Ok)?)?
            }
            None => self.load_models(&files, &paths)?,
        };
        if self.warns_outside_folder {
            files.taken_from_outside().into_iter().for_each(|warning| scene.data_mut().session.warn(warning));
        }
        let file_names = paths.iter().map(|path| file_name(path)).collect::<Vec<_>>().join(", ");
        let scene = self.options.finish(scene, &file_names)?;
        Ok((scene, Payload { options: self.options.clone(), file_names, content, words: Default::default() }))
    }

    fn load_models(&self, files: &Files, paths: &[&Path]) -> Result<(Scene, Content)> {
        let load = |(index, path): (usize, &&Path)| {
            let progress = |share: f32| {
                self.on_progress.iter().for_each(|report| report((index as f32 + share) / paths.len() as f32))
            };
            ModelData::load(files, path, &progress)
        };
        let mut models = paths.iter().enumerate().map(load).collect::<Result<Vec<_>>>()?;
        let in_file = |error: Error| if let [path] = paths { error.in_file(path) } else { error };
        let warnings = self.choose(&mut models).map_err(in_file)?;
        let mut scene = self.options.staging.stage(&models).map_err(in_file)?;
        warnings.into_iter().for_each(|warning| scene.data_mut().session.warn(in_file(warning)));
        Ok((scene, Content::Models(models)))
    }

    /// Leaves the models with the camera, the animation and the parts that were asked for, and gives any warnings.
    fn choose(&self, models: &mut Vec<ModelData>) -> Result<Vec<Error>> {
        /// It is enough that one of the models has it.
        fn in_any(models: &mut [ModelData], mut choose: impl FnMut(&mut ModelData) -> Result<()>) -> Result<()> {
            models.iter_mut().map(&mut choose).reduce(Result::or).unwrap_or(Ok(()))
        }
        self.camera.iter().try_for_each(|name| in_any(models, |model| model.choose_camera(name)))?;
        self.animation.iter().try_for_each(|name| in_any(models, |model| model.choose_animation(name)))?;
        if self.options.selection.is_empty() {
            return Ok(Vec::new());
        }
        // Which way is up must not depend on which parts are left.
        models.iter_mut().for_each(|model| model.guessed_up = Some(model.likely_up()));
        let mut warnings = self.options.selection.apply(models);
        models.retain(|model| !model.bounds.is_empty());
        if models.is_empty() {
            return Err(warnings.pop().unwrap_or_else(|| Error::of(ErrorKind::Invalid, "every part is left out")));
        }
        Ok(warnings)
    }
}

fn read_scene(files: &Files, path: &Path) -> Result<Vec<u8>> {
    match demo_name(path) {
        Some(demo) => Ok(Demo::named(demo)?.source().into()),
        None => read_scene_file(files, path),
    }
}

fn load_scene(files: &Files, path: &Path, source: &[u8]) -> Result<(Scene, Content)> {
    let assets = FileAssets { files, scene_file: path };
    let recorder = Recorder::new(&assets);
    let scene = scene_file::load(&path.display().to_string(), source, &recorder)?;
    let source = decode(source).text.into_owned();
    Ok((scene, Content::SceneFile { name: file_name(path), source, assets: recorder.into_assets() }))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_scene(path: &Path) -> bool {
    demo_name(path).is_some() || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

pub(crate) fn is_lesson(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md"))
}

fn demo_name(path: &Path) -> Option<&str> {
    path.to_str()?.strip_prefix("demo:")
}
