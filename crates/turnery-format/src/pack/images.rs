//! Textures and panoramas.

use glam::Vec3;
use turnery_core::{
    environment::{Environment, EnvironmentData, Irradiance, Panorama},
    error::Result,
    facade::{Facade, unique_id},
    texture::{Texels, Texture},
};

use super::{Pack, Packer, Unpacker, damaged, jpeg};

impl Pack for Texture {
    fn pack(&self, to: &mut Packer) {
        let data = self.data();
        to.share(data, |to| {
            let photo = data.jpeg.get().and_then(|file| jpeg::for_browsers(file, &data.texels));
            ([data.texels.width, data.texels.height], photo.is_some()).pack(to);
            match photo {
                Some(photo) => to.photos.push(photo),
                None => pack_texels(&data.texels, to),
            }
        });
    }

    fn unpack(from: &mut Unpacker) -> Result<Self> {
        from.share(|from| match <([u32; 2], bool)>::unpack(from)? {
            ([width, height], true) => Texture::from_rgba(width, height, &from.photos.next().ok_or_else(damaged)?),
            ([width, height], false) => Ok(Texels { width, height, rgba: unpack_texels(width, height, from)? }.into()),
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
fn pack_texels(texels: &Texels, to: &mut Packer) {
    for channel in 0..4 {
        let sample = |texel: &[u8; 4]| texel[channel].wrapping_sub(if channel % 2 == 0 { texel[1] } else { 0 });
        let plane: Vec<u8> = texels.rgba.iter().map(sample).collect();
        let error = |index: usize| plane[index].wrapping_sub(guess(&plane, index, texels.width as usize));
        to.bytes.extend((0..plane.len()).map(error));
    }
}

fn unpack_texels(width: u32, height: u32, from: &mut Unpacker) -> Result<Vec<[u8; 4]>> {
    let mut next_plane = || {
        let mut plane = from.take((width as usize).saturating_mul(height as usize))?.to_vec();
        for index in 0..plane.len() {
            plane[index] = plane[index].wrapping_add(guess(&plane, index, width as usize));
        }
        Result::Ok(plane)
    };
    let [red, green, blue, alpha]: [Vec<u8>; 4] = [next_plane()?, next_plane()?, next_plane()?, next_plane()?];
    let texel = |at: usize| [red[at].wrapping_add(green[at]), green[at], blue[at].wrapping_add(green[at]), alpha[at]];
    Ok((0..green.len()).map(texel).collect())
}

impl Pack for Panorama {
    fn pack(&self, to: &mut Packer) {
        // The GPU keeps ten bits of each mantissa, and the rest would not deflate.
        let rounded = |channel: f32| f32::from_bits((channel.to_bits() + (1 << 12)) >> 13 << 13);
        self.width.pack(to);
        to.array(&self.pixels.iter().map(|pixel| pixel.map(rounded)).collect::<Vec<Vec3>>());
    }

    fn unpack(from: &mut Unpacker) -> Result<Self> {
        Ok(Self { width: usize::unpack(from)?, pixels: from.array()? })
    }
}

impl Pack for Environment {
    fn pack(&self, to: &mut Packer) {
        self.data().irradiance.0.pack(to);
        self.data().levels.pack(to);
    }

    fn unpack(from: &mut Unpacker) -> Result<Self> {
        let (irradiance, levels) = Pack::unpack(from)?;
        Ok(Self::from_data(EnvironmentData { id: unique_id(), irradiance: Irradiance(irradiance), levels }))
    }
}
