//! Images in the device's memory, and the bind groups that hold a material's maps.

use half::f16;
use rustc_hash::{FxHashMap, FxHashSet};
use turnery_core::{
    environment::EnvironmentData,
    facade::Facade,
    material::{Map, MaterialParams, Wrap},
    texture::{Encoding, TextureData},
};

use crate::device::{Gpu, flat_texture};

type ImageKey = (u64, Encoding);

/// What a material's bind group depends on: for each slot, the image, the wrapping, and whether it is pixelated.
pub(crate) type MapsKey = [Option<(u64, [Wrap; 2], bool)>; MaterialParams::MAPS];

pub(crate) struct Textures {
    pub white: wgpu::TextureView,
    images: FxHashMap<ImageKey, wgpu::TextureView>,
    groups: FxHashMap<MapsKey, wgpu::BindGroup>,
    used: FxHashSet<MapsKey>,
}

/// Uploads a chain of mipmaps, each given with its width and height.
fn upload(gpu: &Gpu, format: wgpu::TextureFormat, levels: &[([u32; 2], &[u8])]) -> wgpu::TextureView {
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let descriptor =
        wgpu::TextureDescriptor { mip_level_count: levels.len() as u32, ..flat_texture(levels[0].0, format, usage) };
    let texture = gpu.device.create_texture(&descriptor);
    for (mip_level, &([width, height], bytes)) in (0..).zip(levels) {
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
            bytes,
            wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(bytes.len() as u32 / height),
                rows_per_image: None,
            },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }
    texture.create_view(&Default::default())
}

/// An image too large for the device starts at the first of its mipmaps that fits.
fn upload_image(gpu: &Gpu, image: &TextureData, encoding: Encoding) -> wgpu::TextureView {
    let levels = std::iter::once(&image.texels).chain(image.smaller_levels(encoding));
    let levels = levels.filter(|level| {
        level.width.max(level.height) <= gpu.largest_texture && 4 * level.rgba.len() <= gpu.largest_buffer
    });
    let format =
        if encoding == Encoding::Srgb { wgpu::TextureFormat::Rgba8UnormSrgb } else { wgpu::TextureFormat::Rgba8Unorm };
    upload(
        gpu,
        format,
        &levels.map(|level| ([level.width, level.height], level.rgba.as_flattened())).collect::<Vec<_>>(),
    )
}

pub(crate) fn upload_environment(gpu: &Gpu, environment: &EnvironmentData) -> wgpu::TextureView {
    let to_halves = |pixel: &glam::Vec3| pixel.extend(1.0).to_array().map(|channel| f16::from_f32(channel).to_bits());
    let halves: Vec<Vec<_>> =
        environment.levels.iter().map(|level| level.pixels.iter().map(to_halves).collect()).collect();
    let sizes = environment.levels.iter().map(|level| [level.width as u32, level.height() as u32]);
    upload(
        gpu,
        wgpu::TextureFormat::Rgba16Float,
        &sizes.zip(halves.iter().map(|level| bytemuck::cast_slice(level))).collect::<Vec<_>>(),
    )
}

pub(crate) fn smooth_sampler(wrap: [Wrap; 2]) -> wgpu::SamplerDescriptor<'static> {
    let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });
    wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    }
}

fn sampler(gpu: &Gpu, map: Option<&Map>) -> wgpu::Sampler {
    let smooth = smooth_sampler(map.map_or([Wrap::Repeat; 2], |map| map.wrap));
    gpu.device.create_sampler(&match map {
        Some(map) if map.nearest => wgpu::SamplerDescriptor { mag_filter: wgpu::FilterMode::Nearest, ..smooth },
        // The anisotropic filter of Mesa 22's software driver makes edges ragged.
        Some(_) if !gpu.is_software => wgpu::SamplerDescriptor { anisotropy_clamp: 8, ..smooth },
        _ => smooth,
    })
}

impl Textures {
    pub fn new(gpu: &Gpu) -> Self {
        let white = upload(gpu, wgpu::TextureFormat::Rgba8Unorm, &[([1, 1], &[u8::MAX; 4])]);
        Self { white, images: FxHashMap::default(), groups: FxHashMap::default(), used: FxHashSet::default() }
    }

    /// The bind group of a material's maps.
    pub fn maps(&mut self, gpu: &Gpu, layout: &wgpu::BindGroupLayout, params: &MaterialParams) -> wgpu::BindGroup {
        let key =
            params.maps.each_ref().map(|map| map.as_ref().map(|map| (map.texture.data().id, map.wrap, map.nearest)));
        self.used.insert(key);
        let create = || {
            let resources = params.maps.iter().zip(MaterialParams::ENCODINGS).map(|(map, encoding)| {
                let view = map.as_ref().map(|map| map.texture.data()).map_or(self.white.clone(), |image| {
                    self.images
                        .entry((image.id, encoding))
                        .or_insert_with(|| upload_image(gpu, image, encoding))
                        .clone()
                });
                (view, sampler(gpu, map.as_ref()))
            });
            let resources: Vec<_> = resources.collect();
            let pairs = resources.iter().map(|(view, sampler)| {
                [wgpu::BindingResource::TextureView(view), wgpu::BindingResource::Sampler(sampler)]
            });
            crate::layouts::bind_group(gpu, layout, pairs.flatten())
        };
        self.groups.entry(key).or_insert_with(create).clone()
    }

    /// Frees what no material has asked for since the last call.
    pub fn free_unused(&mut self) {
        if self.used.len() < self.groups.len() {
            self.groups.retain(|key, _| self.used.contains(key));
            let live: FxHashSet<u64> = self.used.iter().flatten().flatten().map(|map| map.0).collect();
            self.images.retain(|key, _| live.contains(&key.0));
        }
        self.used.clear();
    }
}
