//! Textures: photographs as their JPEG files, and others as texels that deflate well.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_with::{As, Bytes, DeserializeAs, SerializeAs};
use turnery_core::{
    facade::Facade,
    texture::{Texels, Texture},
};

use super::{
    Packed,
    sharing::{self, Photo},
};
use crate::jpeg;

#[derive(Serialize, Deserialize)]
enum Image<'a> {
    Photo(usize),
    Planes {
        size: [u32; 2],
        #[serde(borrow, with = "As::<Bytes>")]
        errors: Cow<'a, [u8]>,
    },
}

impl SerializeAs<Texture> for Packed {
    fn serialize_as<S: Serializer>(texture: &Texture, to: S) -> Result<S::Ok, S::Error> {
        let (data, texels) = (texture.data(), &texture.data().texels);
        let size = [texels.width, texels.height];
        let image = || match jpeg::of(texture) {
            Some(file) => Image::Photo(sharing::add_photo(Photo { size, file })),
            None => Image::Planes { size, errors: planes(texels).into() },
        };
        sharing::serialize(data, image, to)
    }
}

impl<'de> DeserializeAs<'de, Texture> for Packed {
    fn deserialize_as<D: Deserializer<'de>>(from: D) -> Result<Texture, D::Error> {
        sharing::deserialize(from, |image| match image {
            Image::Photo(number) => sharing::photo(number),
            Image::Planes { size, errors } => texels(size, &errors).map(Texture::from),
        })
    }
}

/// The guess that JPEG-LS makes for a sample, from those to its left and above it.
#[inline(always)]
fn guess(plane: &[u8], index: usize, width: usize) -> u8 {
    if index <= width {
        return if index == 0 { 0 } else { plane[index - 1] };
    }
    let (left, above, corner) = (plane[index - 1], plane[index - width], plane[index - width - 1]);
    let slope = i16::from(left) + i16::from(above) - i16::from(corner);
    slope.max(left.min(above).into()).min(left.max(above).into()) as u8
}

/// A plane for each channel, with green taken from red and blue, holding the errors of the guesses.
fn planes(texels: &Texels) -> Vec<u8> {
    let mut errors = Vec::with_capacity(4 * texels.rgba.len());
    for channel in 0..4 {
        let sample = |texel: &[u8; 4]| texel[channel].wrapping_sub(if channel % 2 == 0 { texel[1] } else { 0 });
        let plane: Vec<u8> = texels.rgba.iter().map(sample).collect();
        let error = |index: usize| plane[index].wrapping_sub(guess(&plane, index, texels.width as usize));
        errors.extend((0..plane.len()).map(error));
    }
    errors
}

fn texels([width, height]: [u32; 2], errors: &[u8]) -> Option<Texels> {
    let count =
        Some(errors.len() / 4).filter(|&count| count > 0 && count as u64 == u64::from(width) * u64::from(height))?;
    let [red, green, blue, alpha] = [0, 1, 2, 3].map(|channel| {
        let mut plane = errors[channel * count..][..count].to_vec();
        for index in 0..count {
            plane[index] = plane[index].wrapping_add(guess(&plane, index, width as usize));
        }
        plane
    });
    let texel = |at: usize| [red[at].wrapping_add(green[at]), green[at], blue[at].wrapping_add(green[at]), alpha[at]];
    Some(Texels { width, height, rgba: (0..count).map(texel).collect() })
}
