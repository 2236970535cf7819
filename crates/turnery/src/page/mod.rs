//! One offline web page that shows a scene or a lesson.

#[cfg(feature = "lessons")]
mod lesson;

use std::{fmt, path::Path};

use glam::Vec2;
use turnery_core::{
    draw::Composer,
    error::{Error, ErrorKind, Result},
    facade::{Facade, FacadeMut},
    scene::{Background, Scene},
};
use turnery_format::pack::pack;
use turnery_web::{Document, PLAYERS, Players, Still};

use crate::{Loader, Picture};

const STILL_SIZE: Vec2 = Vec2::new(960.0, 540.0);
const STILL_QUALITY: u8 = 80;

/// A web page that holds a scene, its assets and the player, and needs no server. [`Loader::page`] makes one.
///
/// ```no_run
/// turnery::Loader::new().set("hue", "120").page(["vase.toml"])?.save("vase.html")?;
/// # Ok::<(), turnery::Error>(())
/// ```
#[derive(Clone)]
pub struct Page {
    html: String,
    warnings: Vec<String>,
}

impl Loader {
    /// Packs a lesson, or what [`Self::load`] would open, into a web page.
    /// It needs this crate's feature `player`.
    ///
    /// # Errors
    /// As for [`Self::load`], and if the player was not built in.
    pub fn page(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Page> {
        let (paths, loader) = (Vec::from_iter(paths), self.clone().warn_outside_folder(true));
        #[cfg(feature = "lessons")]
        if let [path] = &paths[..]
            && crate::load::is_lesson(path.as_ref())
        {
            return lesson::page(loader.lesson(path)?);
        }
        let ((mut scene, mut payload), players) = (loader.open(paths)?, players()?);
        let program = if payload.has_scene_file() { players.full } else { players.for_models };
        payload.record_words(&scene);
        let package = pack(&payload)?;
        let still = Some(still(&mut scene, STILL_SIZE, 1.0)?);
        let (title, description) = (scene.title(), scene.description());
        let document = Document { title, description, program, still, scene: &package.bytes, photos: &package.photos };
        Ok(Page {
            html: document.to_html().map_err(|cause| Error::of(ErrorKind::TooLarge, cause))?,
            warnings: scene.take_warnings(),
        })
    }

    /// Packs what [`Self::load_document`] would open into a web page. It needs this crate's feature `player`.
    ///
    /// # Errors
    /// As for [`Self::load_document`], and if the player was not built in.
    pub fn document_page(&self, document: &turnery_lang::document::Document) -> Result<Page> {
        self.with_document(document).page([document.name()])
    }
}

fn players() -> Result<Players> {
    let cause = "this build has no web player; get it with `rustup target add wasm32-unknown-unknown`, \
                 then install again with `--features player`";
    PLAYERS.ok_or_else(|| Error::of(ErrorKind::Unsupported, cause))
}

/// `size` is in logical pixels, each of which has `ratio` physical ones.
fn still(scene: &mut Scene, size: Vec2, ratio: f32) -> Result<Still> {
    // A page is opaque, as a window is.
    let background = &mut scene.data_mut().look.background;
    if *background == Background::Transparent {
        *background = Background::Studio;
    }
    scene.set_adaptive_layout(true);
    scene.set_view_size(size.x, size.y);
    let [width, height] = (size * ratio).as_uvec2().into();
    let rgba = turnery_trace::render(&Composer::default().compose(scene.data(), [width, height].into()));
    let picture = Picture { width, height, rgba };
    let rgb = |[red, green, blue, _]: [u8; 4]| [red, green, blue];
    let jpeg = picture.to_jpeg(STILL_QUALITY)?;
    Ok(Still { jpeg, top: rgb(picture.pixel(0, 0)), bottom: rgb(picture.pixel(0, height - 1)) })
}

impl Page {
    /// The whole document.
    pub fn html(&self) -> &str {
        &self.html
    }

    /// What was wrong with the files, though the page could be made: a missing texture, say.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Writes an HTML file, whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        crate::Outputs::unguarded().write(path, |file| file.write_all(self.html.as_bytes()))
    }
}

impl fmt::Debug for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "page of {} bytes", self.html.len())
    }
}
