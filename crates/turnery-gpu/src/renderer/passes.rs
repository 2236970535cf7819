//! Recording a frame's passes, in their order: shadow maps, the pre-pass, occlusion, the shadow mask, and the picture.

use turnery_core::{draw::DrawList, material::MaterialParams};

use super::{Draw, Prepared, Renderer};
use crate::{
    device::flat_texture,
    pipelines::{DEPTH_FORMAT, Job, SAMPLES, Variant},
    uniforms::InstanceRows,
};

fn cleared_depth(view: &wgpu::TextureView, store: wgpu::StoreOp) -> Option<wgpu::RenderPassDepthStencilAttachment<'_>> {
    Some(wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
        stencil_ops: None,
    })
}

impl Renderer {
    pub(super) fn record_shadow_maps(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        layer: &Prepared,
        uniforms: &wgpu::BindGroup,
    ) {
        for (view, camera, side) in &layer.stale_maps {
            let depth_stencil_attachment = cleared_depth(view, wgpu::StoreOp::Store);
            let mut pass = encoder
                .begin_render_pass(&wgpu::RenderPassDescriptor { depth_stencil_attachment, ..Default::default() });
            pass.set_viewport(0.0, 0.0, *side, *side, 0.0, 1.0);
            self.record(&mut pass, uniforms, [*camera, layer.lighting], &layer.casters);
        }
    }

    pub(super) fn record_mask(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        layer: &Prepared,
        uniforms: &wgpu::BindGroup,
    ) {
        let Prepared { mask, receivers, camera, lighting, .. } = layer;
        let Some(any) = receivers.first() else { return };
        // Each pass reads the sheet that the one before drew into, and the last draws into that of the shares.
        let occlusion = layer.has_occlusion;
        let mut pass =
            mask.begin(encoder, if occlusion { &mask.shares } else { &mask.receivers }, wgpu::LoadOp::Clear(1.0));
        self.record(&mut pass, uniforms, [*camera, *lighting], receivers);
        drop(pass);

        let steps = [(Job::Occlusion, &mask.shares, &mask.receivers), (Job::Mask, &mask.receivers, &mask.shares)];
        for (job, read, written) in steps.into_iter().skip(usize::from(!occlusion)) {
            let mut pass = mask.begin(encoder, written, wgpu::LoadOp::Load);
            pass.set_pipeline(&self.pipelines.get(
                &self.gpu,
                &self.layouts,
                Variant { job, occlusion, ..Variant::default() },
            ));
            pass.set_bind_group(0, uniforms, &[*camera, *lighting, 0, 0]);
            pass.set_bind_group(1, &any.maps, &[]);
            pass.set_bind_group(2, &layer.surroundings, &[]);
            pass.set_bind_group(3, &read.group, &[]);
            pass.draw(0..3, 0..1);
        }
    }

    pub(super) fn record_picture(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        list: &DrawList,
        layers: &[Prepared],
        uniforms: &wgpu::BindGroup,
        target: &wgpu::TextureView,
    ) {
        self.targets.take_if(|targets| targets.0 != list.size);
        let (_, [color, depth]) = self.targets.get_or_insert_with(|| {
            let multisampled = |format| {
                let descriptor = flat_texture(list.size.into(), format, wgpu::TextureUsages::RENDER_ATTACHMENT);
                self.gpu
                    .device
                    .create_texture(&wgpu::TextureDescriptor { sample_count: SAMPLES, ..descriptor })
                    .create_view(&Default::default())
            };
            (list.size, [self.format, DEPTH_FORMAT].map(multisampled))
        });
        let [r, g, b, a] = list.backdrop[0].as_dvec4().to_array();
        let ops =
            wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }), store: wgpu::StoreOp::Discard };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: color,
                depth_slice: None,
                resolve_target: Some(target),
                ops,
            })],
            depth_stencil_attachment: cleared_depth(depth, wgpu::StoreOp::Discard),
            ..Default::default()
        });
        for (index, layer) in (0..).zip(layers) {
            pass.set_bind_group(2, &layer.surroundings, &[]);
            pass.set_bind_group(3, &layer.mask.shares.group, &[]);
            if index == 0 && list.backdrop[0] != list.backdrop[1] {
                pass.set_pipeline(&self.pipelines.get(&self.gpu, &self.layouts, Variant::default()));
                pass.set_bind_group(0, uniforms, &[layer.camera, layer.lighting, 0, 0]);
                pass.set_bind_group(
                    1,
                    &self.textures.maps(&self.gpu, &self.layouts.maps, &MaterialParams::default()),
                    &[],
                );
                pass.draw(0..3, 0..1);
            }
            // Each layer gets a nearer slice of the depth range, which saves clearing the buffer between them.
            let farthest = 0.25f32.powi(index);
            pass.set_viewport(0.0, 0.0, list.size.x as f32, list.size.y as f32, farthest / 4.0, farthest);
            self.record(&mut pass, uniforms, [layer.camera, layer.lighting], &layer.draws);
        }
    }

    fn record(
        &self,
        pass: &mut wgpu::RenderPass,
        uniforms: &wgpu::BindGroup,
        [camera, lighting]: [u32; 2],
        draws: &[Draw],
    ) {
        for draw in draws {
            pass.set_pipeline(&draw.pipeline);
            pass.set_bind_group(0, uniforms, &[camera, lighting, draw.uniform, draw.paint]);
            pass.set_bind_group(1, &draw.maps, &[]);
            if matches!(draw.job, Job::Lines | Job::Points) {
                for (buffer, count) in if draw.job == Job::Lines { &draw.mesh.lines } else { &draw.mesh.points } {
                    pass.set_vertex_buffer(0, buffer.slice(..));
                    pass.draw(0..4, 0..*count);
                }
                continue;
            }
            // WebGL2 has no first instance, so the buffer's slice starts there.
            pass.set_vertex_buffer(
                0,
                self.instances.buffer.slice(u64::from(draw.instances.start) * size_of::<InstanceRows>() as u64..),
            );
            for piece in &draw.mesh.triangles {
                (1..).zip(&piece.vertices).for_each(|(slot, buffer)| pass.set_vertex_buffer(slot, buffer.slice(..)));
                pass.set_index_buffer(piece.indices.slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(0..piece.index_count, 0, 0..draw.instances.len() as u32);
            }
        }
    }
}
