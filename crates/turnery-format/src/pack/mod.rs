//! Decoded assets as bytes, so that a page needs no reader for any model or image format.
//!
//! The same build writes and reads them, with serde and postcard, so there is no version. The public types do not
//! implement serde's traits, which would be public too; fields of those types are marked `#[serde(with =
//! "As::<Packed>")]`. Arrays are laid out to deflate well, and the page does the deflating.

mod arrays;
mod glyphs;
mod images;
mod mirrors;
mod sharing;
#[cfg(test)]
mod tests;

use serde::{Serialize, de::DeserializeOwned};
pub use serde_with::As;
use turnery_core::{
    error::{Error, ErrorKind, Result},
    texture::Texture,
};

pub(crate) use self::sharing::Shared;

/// Says how each of the core's types is serialised.
pub struct Packed;

/// What goes into a page.
pub struct Package {
    /// All but the photographs.
    pub bytes: Vec<u8>,
    /// JPEG files, which are far smaller than their texels, and which the browser decodes.
    pub photos: Vec<Vec<u8>>,
}

/// Packs a thing, and once each whatever its parts share.
pub fn pack(thing: &impl Serialize) -> Result<Package> {
    let (body, photos) = sharing::packing(|| postcard::to_allocvec(thing));
    let sizes: Vec<_> = photos.iter().map(|photo| photo.size).collect();
    let mut bytes = postcard::to_allocvec(&sizes).map_err(Error::new)?;
    bytes.extend(body.map_err(Error::new)?);
    Ok(Package { bytes, photos: photos.into_iter().map(|photo| photo.file).collect() })
}

/// Reads a [`Package`]'s bytes, given the RGBA texels of each of its photographs.
pub fn unpack<T: DeserializeOwned>(bytes: &[u8], photos: &mut dyn Iterator<Item = Vec<u8>>) -> Result<T> {
    let (sizes, body): (Vec<[u32; 2]>, _) = postcard::take_from_bytes(bytes).map_err(|_| damaged())?;
    let texture = |[width, height]: [u32; 2]| Texture::from_rgba(width, height, &photos.next().ok_or_else(damaged)?);
    let photos = sizes.into_iter().map(texture).collect::<Result<_>>()?;
    sharing::unpacking(photos, || postcard::from_bytes(body)).map_err(|_| damaged())
}

pub(crate) fn damaged() -> Error {
    Error::of(ErrorKind::Invalid, "the scene in this page is damaged")
}
