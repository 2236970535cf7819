//! Images that materials wrap around meshes.

mod builtin;
mod mipmap;

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use crate::{
    error::{Error, ErrorKind, Result},
    facade::{Facade, unique_id},
};

/// An image for a material. Clones share their memory.
#[derive(Clone)]
pub struct Texture(Arc<TextureData>);

/// One level of a texture: rows of RGBA texels from the top, with straight alpha.
#[derive(Clone, Debug, PartialEq)]
pub struct Texels {
    /// At least 1.
    pub width: u32,
    /// At least 1.
    pub height: u32,
    /// `width * height` texels.
    pub rgba: Vec<[u8; 4]>,
}

/// What the red, green and blue bytes mean, which depends on the map that uses the texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    /// A colour.
    Srgb,
    /// Numbers, such as a normal or a roughness.
    Linear,
}

/// A texture's texels, with its smaller levels made on first use.
pub struct TextureData {
    /// Unique in this process.
    pub id: u64,
    /// The full-size level.
    pub texels: Texels,
    /// Whether any texel lets light through.
    pub has_alpha: bool,
    /// The JPEG file that it was decoded from, if any, which pages and exports carry in place of the texels. It is empty
    /// if the texels have been turned since.
    pub jpeg: OnceLock<Vec<u8>>,
    smaller_levels: [OnceLock<Vec<Texels>>; 2],
}

impl TextureData {
    /// The levels after the first, each half the size of the last, down to one texel.
    pub fn smaller_levels(&self, encoding: Encoding) -> &[Texels] {
        self.smaller_levels[encoding as usize].get_or_init(|| mipmap::smaller_levels(&self.texels, encoding))
    }
}

#[doc(hidden)]
impl From<Texels> for Texture {
    fn from(texels: Texels) -> Self {
        let has_alpha = texels.rgba.iter().any(|texel| texel[3] < u8::MAX);
        Self::from_data(TextureData {
            id: unique_id(),
            texels,
            has_alpha,
            jpeg: OnceLock::new(),
            smaller_levels: Default::default(),
        })
    }
}

impl Texture {
    /// From rows of RGBA bytes, top row first.
    ///
    /// # Errors
    /// If a side is 0, or there are not four bytes for each texel.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Result<Self> {
        let (texels, rest) = rgba.as_chunks();
        if texels.is_empty() || !rest.is_empty() || texels.len() as u64 != u64::from(width) * u64::from(height) {
            return Err(Error::of(
                ErrorKind::Invalid,
                format_args!("{} bytes do not make a {width}x{height} RGBA texture", rgba.len()),
            ));
        }
        Ok(Texels { width, height, rgba: texels.to_vec() }.into())
    }

    /// Its width in texels.
    pub fn width(&self) -> u32 {
        self.0.texels.width
    }

    /// Its height in texels.
    pub fn height(&self) -> u32 {
        self.0.texels.height
    }

    /// Its rows of RGBA bytes, top row first.
    pub fn rgba(&self) -> &[u8] {
        self.0.texels.rgba.as_flattened()
    }
}

impl Facade for Texture {
    type Data = TextureData;
    fn from_data(data: TextureData) -> Self {
        Self(Arc::new(data))
    }
    #[inline]
    fn data(&self) -> &TextureData {
        &self.0
    }
}

/// Textures are equal when one is a clone of the other.
impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture({}x{})", self.0.texels.width, self.0.texels.height)
    }
}
