//! Opening a lesson, with its figures and its pictures.

use std::{
    fmt,
    io::Cursor,
    path::{Path, PathBuf},
};

use image::{DynamicImage, ImageDecoder, ImageFormat, codecs::jpeg::JpegDecoder, codecs::jpeg::JpegEncoder};
use turnery_core::{
    error::{Diagnostic, Error, ErrorExt, ErrorKind, Result},
    scene::Scene,
};
use turnery_format::{
    assets::{MAX_SCENE_BYTES, read_scene_file},
    files::Files,
    text::decode,
};
use turnery_lang::report::Report;
use turnery_lesson::{Article, COURSE, Figure, Origin, Rendered, Request, STARTER};
use turnery_web::data_address;

use super::{Content, Loader, Payload, demo_name};

/// What the pages of the built-in course are called, before their file names.
const COURSE_FOLDER: &str = "demo:course/";
/// A photograph is made no larger than this, either way.
const LARGEST_PHOTO: u32 = 2000;
const PHOTO_QUALITY: u8 = 88;

/// A Markdown file whose figures have been loaded, and whose formulas, live numbers and links have been checked.
/// [`Loader::lesson`] makes one. It needs this crate's feature `lessons`.
pub struct Lesson {
    pub(crate) rendered: Rendered,
    pub(crate) figures: Vec<(String, Scene, Payload)>,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Lesson {
    /// The text of a short lesson to start from.
    pub fn starter() -> &'static str {
        STARTER
    }

    /// The pages of the built-in course in computer graphics, as paths that [`Loader::lesson`] opens.
    pub fn course() -> impl Iterator<Item = PathBuf> {
        COURSE.iter().map(|(name, _)| format!("{COURSE_FOLDER}{name}").into())
    }

    /// The title in its front matter, or else its first heading, or else its file's name.
    pub fn title(&self) -> &str {
        &self.rendered.title
    }

    /// The condition of each task that ticks itself, as it is written.
    pub fn tasks(&self) -> &[String] {
        &self.rendered.tasks
    }

    /// What is wrong with it or its figures, though it can be read.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Each figure's name and scene, to test with a [`Harness`](crate::Harness).
    pub fn into_figures(self) -> impl Iterator<Item = (String, Scene)> {
        self.figures.into_iter().map(|(name, scene, _)| (name, scene))
    }
}

impl fmt::Debug for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lesson").field("title", &self.title()).finish_non_exhaustive()
    }
}

fn read_lesson(files: &Files, path: &Path) -> Result<String> {
    let built_in = path.to_str().and_then(|path| path.strip_prefix(COURSE_FOLDER));
    let bytes = match COURSE.iter().find(|(name, _)| Some(*name) == built_in) {
        Some((_, text)) => text.as_bytes().to_vec(),
        None => read_scene_file(files, path)?,
    };
    let (decoded, refusal) = (decode(&bytes), |kind, cause: &str| Err(Error::of(kind, cause).in_file(path)));
    match bytes.len() {
        length if length > MAX_SCENE_BYTES => refusal(ErrorKind::TooLarge, "a lesson may be at most 16 MiB"),
        _ if decoded.is_malformed => refusal(ErrorKind::Invalid, "this is not UTF-8; save it as that"),
        _ => Ok(decoded.text.replace("\r\n", "\n").replace('\r', "\n")),
    }
}

/// The file that a lesson names.
fn find(files: &Files, name: &str, lesson: &Path) -> PathBuf {
    let (Ok(path) | Err(path)) = files.find(name, &[lesson]);
    files.note_taken(&path, lesson);
    path
}

/// A photograph is encoded anew, upright, so that the page has none of its place, its date or its video.
fn bare_photo(file: &[u8]) -> image::ImageResult<Vec<u8>> {
    let mut decoder = JpegDecoder::new(Cursor::new(file))?;
    decoder.set_limits(image::Limits::default())?;
    let orientation = decoder.orientation()?;
    let mut photo = DynamicImage::from_decoder(decoder)?;
    if photo.width().max(photo.height()) > LARGEST_PHOTO {
        photo = photo.thumbnail(LARGEST_PHOTO, LARGEST_PHOTO);
    }
    photo.apply_orientation(orientation);
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, PHOTO_QUALITY).encode_image(&photo.into_rgb8()).map(|()| jpeg)
}

/// An address that holds a picture.
fn picture(files: &Files, path: &Path) -> Result<String> {
    let (file, refusal) =
        (files.read(path)?, |cause: &dyn fmt::Display| Error::of(ErrorKind::Invalid, cause).in_file(path));
    match image::guess_format(&file) {
        Ok(ImageFormat::Jpeg) => Ok(data_address("image/jpeg", &bare_photo(&file).map_err(|cause| refusal(&cause))?)),
        Ok(format @ (ImageFormat::Png | ImageFormat::Gif | ImageFormat::WebP)) => {
            Ok(data_address(format.to_mime_type(), &file))
        }
        // In an `img`, it runs no script and loads nothing.
        _ if decode(&file).text.contains("<svg") => Ok(data_address("image/svg+xml", &file)),
        _ => Err(refusal(&"this is no PNG, JPEG, GIF, WebP or SVG picture")),
    }
}

impl Loader {
    /// Opens a lesson. A name in [`Self::set`] is then `FIGURE.NAME`.
    ///
    /// # Errors
    /// With every problem in it and in its figures. Those of a block are at the lesson's own lines.
    pub fn lesson(&self, path: impl AsRef<Path>) -> Result<Lesson> {
        let (path, files) = (path.as_ref(), Files::new(self.memory.clone(), self.on_file.clone()));
        let text = read_lesson(&files, path)?;
        let mut report = Report::new(&path.display().to_string(), &text);
        let article = Article::parse(&text, &mut report);
        let is_for_figure = |name: &str| article.requests.iter().any(|it| name.split('.').next() == Some(&it.name));
        if let Some((name, _)) = self.options.settings.iter().find(|(name, _)| !is_for_figure(name)) {
            return Err(Error::of(
                ErrorKind::NotFound,
                format_args!("cannot set {name}: in a lesson, a name is `FIGURE.NAME`"),
            ));
        }

        let (mut figures, mut payloads) = (Vec::new(), Vec::new());
        for request in &article.requests {
            let opened = self
                .open_figure(&files, path, request)
                .map_err(|error| report.refuse_for(request.span.clone(), &error));
            let (mut scene, payload) = opened.ok().unzip();
            report.warnings.extend(scene.iter_mut().flat_map(Scene::take_diagnostics));
            let source = match (&request.origin, payload.as_ref().map(|payload| &payload.content)) {
                (Origin::Block { source, .. }, _) | (_, Some(Content::SceneFile { source, .. })) => {
                    Some(source.clone())
                }
                _ => None,
            };
            figures.push(Figure { name: request.name.clone(), scene, source });
            payloads.extend(payload);
        }
        let mut rendered = article.render(&figures, &|name| picture(&files, &find(&files, name, path)), &mut report);
        if rendered.title.is_empty() {
            rendered.title = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        }
        let outside = files.taken_from_outside().into_iter().filter(|_| self.warns_outside_folder);
        report.warnings.extend(outside.flat_map(Error::into_warnings));
        let figures = figures.into_iter().zip(payloads).filter_map(|(it, payload)| Some((it.name, it.scene?, payload)));
        Ok(Lesson { warnings: report.finish()?, rendered, figures: figures.collect() })
    }

    fn open_figure(&self, files: &Files, lesson: &Path, request: &Request) -> Result<(Scene, Payload)> {
        let (mut loader, prefix) = (self.clone(), format!("{}.", request.name));
        let own = |(name, value): &(String, String)| Some((name.strip_prefix(&prefix)?.to_owned(), value.clone()));
        loader.options.settings = self.options.settings.iter().filter_map(own).collect();
        match &request.origin {
            Origin::File(name) if demo_name(Path::new(name)).is_some() => loader.open([name]),
            Origin::File(name) => loader.open([find(files, name, lesson)]),
            Origin::Block { aligned, .. } => {
                let (scene, mut payload) =
                    Self { document: Some(aligned.clone().into_bytes()), ..loader }.open([lesson])?;
                // A scene with no title is called after its file.
                if let Content::SceneFile { name, .. } = &mut payload.content {
                    name.clone_from(&request.name);
                }
                Ok((scene, payload))
            }
        }
    }
}
