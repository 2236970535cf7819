//! One offline web page that shows a scene.

use std::{fmt, path::Path};

use image::{ExtendedColorType, codecs::jpeg::JpegEncoder};
use turnery_core::{
    error::{Error, ErrorKind, Result},
    facade::FacadeMut,
    scene::{Background, Scene},
};
use turnery_format::pack::pack;
use turnery_web::{Document, PLAYERS, Still};

use crate::{Backend, Loader, Renderer};

const STILL_SIZE: [u32; 2] = [960, 540];
const STILL_QUALITY: u8 = 80;

/// A web page that holds a scene, its assets and the player, and needs no server. [`Loader::page`] makes one.
#[derive(Clone)]
pub struct Page {
    html: String,
    warnings: Vec<String>,
}

impl Loader {
    /// Packs what [`Self::load`] would open into a web page. It needs this crate's feature `player`.
    ///
    /// # Errors
    /// As for [`Self::load`], and if the player was not built in.
    pub fn page(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Page> {
        let (mut scene, mut parcel) = self.clone().warn_outside_folder(true).open(paths)?;
        let players = PLAYERS.ok_or_else(|| {
            Error::of(
                ErrorKind::Unsupported,
                "this build has no web player; get it with `rustup target add wasm32-unknown-unknown`, \
                 then install again with `--features player`",
            )
        })?;
        let program = if parcel.has_scene_file() { players.full } else { players.for_models };
        parcel.record_words(&scene);
        let package = pack(&parcel)?;
        let still = Some(still(&mut scene)?);
        let (title, description) = (scene.title(), scene.description());
        let document = Document { title, description, program, still, scene: &package.bytes, photos: &package.photos };
        Ok(Page {
            html: document.to_html().map_err(|cause| Error::of(ErrorKind::TooLarge, cause))?,
            warnings: scene.take_warnings(),
        })
    }
}

fn still(scene: &mut Scene) -> Result<Still> {
    // A page is opaque, as a window is.
    let background = &mut scene.data_mut().look.background;
    if *background == Background::Transparent {
        *background = Background::Studio;
    }
    scene.set_adaptive_layout(true);
    let [width, height] = STILL_SIZE;
    let picture = Renderer::new(Backend::Cpu)?.render(scene, width, height)?;
    let rgb = |[red, green, blue, _]: [u8; 4]| [red, green, blue];
    let pixels: Vec<u8> = picture.rgba().as_chunks().0.iter().copied().flat_map(rgb).collect();
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, STILL_QUALITY);
    encoder.encode(&pixels, width, height, ExtendedColorType::Rgb8).map_err(Error::new)?;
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
