//! The array texture that holds every shadow map, and what each of its layers last showed.

use turnery_core::{draw::ShadowMap, environment::Environment, facade::Facade, material::Wrap};
use wgpu::BindingResource::{Sampler, TextureView};

use crate::{
    device::{Gpu, flat_texture},
    layouts::{Layouts, bind_group},
    pipelines::DEPTH_FORMAT,
    textures::{smooth_sampler, upload_environment},
};

pub(crate) struct ShadowMaps {
    pub side: u32,
    whole: wgpu::TextureView,
    layers: Vec<(wgpu::TextureView, Option<ShadowMap>)>,
    /// The bind groups in use, by the environment that each holds.
    groups: Vec<(Option<Environment>, wgpu::BindGroup)>,
}

impl ShadowMaps {
    pub fn new(gpu: &Gpu, side: u32, count: usize) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let mut descriptor = flat_texture([side; 2], DEPTH_FORMAT, usage);
        descriptor.size.depth_or_array_layers = count as u32;
        descriptor.texture_binding_view_dimension = Some(wgpu::TextureViewDimension::D2Array);
        let texture = gpu.device.create_texture(&descriptor);
        let view = |dimension, base_array_layer, array_layer_count| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(dimension),
                base_array_layer,
                array_layer_count,
                ..Default::default()
            })
        };
        let layers =
            (0..count as u32).map(|layer| (view(wgpu::TextureViewDimension::D2, layer, Some(1)), None)).collect();
        Self { side, whole: view(wgpu::TextureViewDimension::D2Array, 0, None), layers, groups: Vec::new() }
    }

    /// Makes room for these maps.
    pub fn reserve<'a>(&mut self, gpu: &Gpu, maps: impl Iterator<Item = &'a ShadowMap>) {
        let (side, count) =
            maps.fold((1, 0), |(side, count), map| (side.max(map.frustum.view.size.x as u32), count + 1));
        let side = side.min(gpu.largest_texture);
        if count > self.layers.len() || side > self.side {
            *self = Self::new(gpu, side, count);
        }
    }

    /// The layer to draw a map into, unless it already shows that map.
    pub fn stale_layer(&mut self, index: usize, map: &ShadowMap) -> Option<wgpu::TextureView> {
        let (view, shown) = &mut self.layers[index];
        (shown.replace(*map) != Some(*map)).then(|| view.clone())
    }

    /// The bind group with the shadow maps and an environment, for which `stand_in` stands if there is none.
    pub fn surroundings(
        &mut self,
        gpu: &Gpu,
        layouts: &Layouts,
        environment: &Option<Environment>,
        stand_in: &wgpu::TextureView,
    ) -> wgpu::BindGroup {
        if let Some((_, group)) = self.groups.iter().find(|group| group.0 == *environment) {
            return group.clone();
        }
        let compare = wgpu::SamplerDescriptor {
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..smooth_sampler([Wrap::Clamp; 2])
        };
        let [compare, read, reflect] = [compare, Default::default(), smooth_sampler([Wrap::Repeat, Wrap::Clamp])]
            .map(|sampler| gpu.device.create_sampler(&sampler));
        let reflections =
            environment.as_ref().map_or(stand_in.clone(), |environment| upload_environment(gpu, environment.data()));
        let resources = [
            TextureView(&self.whole),
            Sampler(&compare),
            TextureView(&self.whole),
            Sampler(&read),
            TextureView(&reflections),
            Sampler(&reflect),
        ];
        let group = bind_group(gpu, &layouts.surroundings, resources);
        // A frame has at most three layers, each with one environment.
        self.groups.truncate(3);
        self.groups.insert(0, (environment.clone(), group.clone()));
        group
    }
}
