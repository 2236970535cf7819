//! The textures in which a layer's soft shadows and ambient occlusion are worked out, once for every few pixels; see `shaders/mask.wgsl`.

use glam::UVec2;
use turnery_core::draw::DrawLayer;
use wgpu::{BindingResource::TextureView, TextureUsages};

use crate::{
    device::{Gpu, flat_texture},
    layouts::{Layouts, bind_group},
    pipelines::{DEPTH_FORMAT, MASK_FORMAT},
};

/// A texel has a byte for each of this many lights, and one for ambient occlusion.
const MOST_LIGHTS: usize = 11;
/// A finished picture's mask has at least this many texels along its shorter side, if the picture has.
const LEAST_SIDE: u32 = 300;
/// And each is at most this many pixels wide. With more, the grain of the filter shows.
const WIDEST_TEXEL: u32 = 2;

/// Whether a mask can hold all of a layer's shadows.
pub(crate) fn can_hold(layer: &DrawLayer) -> bool {
    layer.lights.iter().filter(|light| light.shadow.is_some()).count() <= MOST_LIGHTS
}

/// The size of a layer's mask, if it has any use for one.
pub(crate) fn size_for(layer: &DrawLayer, picture: UVec2, coarseness: f32) -> Option<UVec2> {
    let is_soft = layer.lights.iter().flat_map(|light| &light.shadow).any(|shadow| shadow.source_radius > 0.0);
    let texel = (picture.min_element() / LEAST_SIDE).clamp(1, WIDEST_TEXEL) as f32 * coarseness;
    // One texel is the size of a blank mask, which is never drawn to.
    ((is_soft || layer.occlusion.is_some()) && can_hold(layer))
        .then(|| (picture.as_vec2() / texel).ceil().as_uvec2().max(UVec2::splat(2)))
}

/// A texture that one pass draws into, and the next reads.
#[derive(Clone)]
pub(crate) struct Sheet {
    pub target: wgpu::TextureView,
    pub group: wgpu::BindGroup,
}

#[derive(Clone)]
pub(crate) struct ShadowMask {
    pub size: UVec2,
    pub depth: wgpu::TextureView,
    /// The depth and the normals of what is nearest.
    pub receivers: Sheet,
    pub shares: Sheet,
}

impl ShadowMask {
    /// It starts as zeros, which leave every shadow hard.
    pub fn new(gpu: &Gpu, layouts: &Layouts, size: UVec2) -> Self {
        let view = |format, usage| {
            gpu.device.create_texture(&flat_texture(size.into(), format, usage)).create_view(&Default::default())
        };
        let sheet = || {
            let target = view(MASK_FORMAT, TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING);
            Sheet { group: bind_group(gpu, &layouts.last_pass, [TextureView(&target)]), target }
        };
        Self { size, depth: view(DEPTH_FORMAT, TextureUsages::RENDER_ATTACHMENT), receivers: sheet(), shares: sheet() }
    }

    /// Begins a pass that draws into one of the sheets.
    pub fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        sheet: &Sheet,
        depth: wgpu::LoadOp<f32>,
    ) -> wgpu::RenderPass<'a> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &sheet.target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations::default(),
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations { load: depth, store: wgpu::StoreOp::Store }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}
