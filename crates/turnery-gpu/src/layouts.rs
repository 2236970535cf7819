//! The four bind groups of `shaders/bindings.wgsl`.

use turnery_core::material::MaterialParams;
use wgpu::{BindingType, SamplerBindingType, TextureSampleType, TextureViewDimension};

use crate::{
    device::Gpu,
    uniforms::{CameraUniform, DrawUniform, LightingUniform, PaintUniform},
};

const UNIFORM_SIZES: [usize; 4] =
    [size_of::<CameraUniform>(), size_of::<LightingUniform>(), size_of::<DrawUniform>(), size_of::<PaintUniform>()];

pub(crate) struct Layouts {
    pub uniforms: wgpu::BindGroupLayout,
    pub maps: wgpu::BindGroupLayout,
    pub surroundings: wgpu::BindGroupLayout,
    pub last_pass: wgpu::BindGroupLayout,
    pub for_color: wgpu::PipelineLayout,
    /// For shadow maps and the pre-pass: without the groups that hold the texture being drawn to.
    pub for_shadows: wgpu::PipelineLayout,
}

fn group_layout(gpu: &Gpu, visibility: wgpu::ShaderStages, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let entries: Vec<_> = (0..)
        .zip(types)
        .map(|(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

/// Binds resources to consecutive slots.
pub(crate) fn bind_group<'a>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

impl Layouts {
    pub fn new(gpu: &Gpu) -> Self {
        let texture =
            |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let image = [
            texture(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2),
            BindingType::Sampler(SamplerBindingType::Filtering),
        ];
        let shadows = [
            texture(TextureSampleType::Depth, TextureViewDimension::D2Array),
            BindingType::Sampler(SamplerBindingType::Comparison),
            texture(TextureSampleType::Float { filterable: false }, TextureViewDimension::D2Array),
            BindingType::Sampler(SamplerBindingType::NonFiltering),
        ];
        let uniform = |size| BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: wgpu::BufferSize::new(size as u64),
        };

        let uniforms = group_layout(gpu, wgpu::ShaderStages::VERTEX_FRAGMENT, &UNIFORM_SIZES.map(uniform));
        let maps = group_layout(gpu, wgpu::ShaderStages::FRAGMENT, &image.repeat(MaterialParams::MAPS));
        let surroundings = group_layout(gpu, wgpu::ShaderStages::FRAGMENT, &[&shadows[..], &image].concat());
        let texels = texture(TextureSampleType::Uint, TextureViewDimension::D2);
        let last_pass = group_layout(gpu, wgpu::ShaderStages::FRAGMENT, &[texels]);
        let groups = [Some(&uniforms), Some(&maps), Some(&surroundings), Some(&last_pass)];
        let [for_shadows, for_color] = [2, 4].map(|count| {
            gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: &groups[..count],
                immediate_size: 0,
            })
        });
        Self { uniforms, maps, surroundings, last_pass, for_color, for_shadows }
    }

    /// All uniforms come from one buffer, at offsets given with each draw.
    pub fn bind_uniforms(&self, gpu: &Gpu, buffer: &wgpu::Buffer) -> wgpu::BindGroup {
        let window = |size| {
            wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                buffer,
                offset: 0,
                size: wgpu::BufferSize::new(size as u64),
            })
        };
        bind_group(gpu, &self.uniforms, UNIFORM_SIZES.map(window))
    }
}
