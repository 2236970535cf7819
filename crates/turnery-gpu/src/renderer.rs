//! Drawing a draw list into a texture.

use std::{ops::Range, sync::Arc};

use glam::UVec2;
use rustc_hash::FxHashMap;
use turnery_core::{
    draw::{Batch, DrawLayer, DrawList, ShadowMap},
    error::{Error, Result},
    facade::Facade,
    material::Finish,
};

use crate::{
    device::{Gpu, flat_texture},
    layouts::Layouts,
    meshes::GpuMesh,
    mirrored_buffer::MirroredBuffer,
    pipelines::{DEPTH_FORMAT, Job, Pipelines, SAMPLES, Variant},
    plan::{self, Pass},
    shadow_maps::ShadowMaps,
    textures::Textures,
    uniforms::{CameraUniform, DrawUniform, InstanceRows, LightingUniform, instance_rows},
};

/// What one frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// Bytes of meshes, instances and uniforms that were sent to the device.
    pub uploaded_bytes: usize,
    /// Shadow maps that were redrawn.
    pub shadow_maps: usize,
    /// Draws of a batch, in the picture and in shadow maps.
    pub draws: usize,
}

/// One batch with one pipeline, ready to record.
struct Draw {
    job: Job,
    pipeline: wgpu::RenderPipeline,
    maps: wgpu::BindGroup,
    mesh: Arc<GpuMesh>,
    uniform: u32,
    instances: Range<u32>,
}

/// A layer, ready to record.
struct Prepared {
    camera: u32,
    lighting: u32,
    surroundings: wgpu::BindGroup,
    draws: Vec<Draw>,
    casters: Vec<Draw>,
    /// Each stale shadow map's texture layer, camera uniform and side.
    stale_maps: Vec<(wgpu::TextureView, u32, f32)>,
}

pub(crate) struct Renderer {
    pub gpu: Gpu,
    format: wgpu::TextureFormat,
    layouts: Layouts,
    pipelines: Pipelines,
    textures: Textures,
    meshes: FxHashMap<u64, Arc<GpuMesh>>,
    shadow_maps: ShadowMaps,
    uniforms: MirroredBuffer,
    instances: MirroredBuffer,
    /// The multisampled colour and depth targets, with their size.
    targets: Option<(UVec2, [wgpu::TextureView; 2])>,
}

fn shadow_maps_of(layer: &DrawLayer) -> impl Iterator<Item = &ShadowMap> {
    layer.lights.iter().flat_map(|light| &light.shadow).flat_map(|shadow| &shadow.maps)
}

fn cleared_depth(view: &wgpu::TextureView, store: wgpu::StoreOp) -> Option<wgpu::RenderPassDepthStencilAttachment<'_>> {
    Some(wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
        stencil_ops: None,
    })
}

impl Renderer {
    /// `format` is that of the textures it will draw into, and must be sRGB.
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            format,
            layouts: Layouts::new(&gpu),
            pipelines: Pipelines::new(&gpu, format),
            textures: Textures::new(&gpu),
            meshes: FxHashMap::default(),
            shadow_maps: ShadowMaps::new(&gpu, 1, 1),
            uniforms: MirroredBuffer::new(&gpu, wgpu::BufferUsages::UNIFORM),
            instances: MirroredBuffer::new(&gpu, wgpu::BufferUsages::VERTEX),
            targets: None,
            gpu,
        }
    }

    /// Refuses a picture that the device cannot hold.
    pub fn check_size(&self, size: UVec2) -> Result<()> {
        let Gpu { description, largest_texture, .. } = &self.gpu;
        if size.max_element() > *largest_texture {
            return Err(Error::new(format_args!(
                "{description} draws at most {largest_texture} pixels a side; the CPU back end goes further"
            )));
        }
        Ok(())
    }

    /// Submits the frame. The target must be as large as the list says.
    pub fn draw(&mut self, list: &DrawList, target: &wgpu::TextureView) -> Work {
        let mut work = Work::default();
        self.keep_meshes_of(list, &mut work);
        self.shadow_maps.reserve(&self.gpu, list.layers.iter().flat_map(shadow_maps_of));
        let (mut first_map, mut first_instance) = (0, 0);
        let mut layers = Vec::new();
        for layer in &list.layers {
            layers.push(self.prepare(list, layer, first_map, first_instance));
            first_map += shadow_maps_of(layer).count();
            first_instance += layer.instances.len() as u32;
        }
        work.uploaded_bytes += self.uniforms.upload(&self.gpu) + self.instances.upload(&self.gpu);

        let uniforms = self.layouts.bind_uniforms(&self.gpu, &self.uniforms.buffer);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        for layer in &layers {
            for (view, camera, side) in &layer.stale_maps {
                let depth_stencil_attachment = cleared_depth(view, wgpu::StoreOp::Store);
                let mut pass = encoder
                    .begin_render_pass(&wgpu::RenderPassDescriptor { depth_stencil_attachment, ..Default::default() });
                pass.set_viewport(0.0, 0.0, *side, *side, 0.0, 1.0);
                self.record(&mut pass, &uniforms, [*camera, layer.lighting], &layer.casters);
            }
            work.shadow_maps += layer.stale_maps.len();
            work.draws += layer.draws.len() + layer.stale_maps.len() * layer.casters.len();
        }
        self.record_picture(&mut encoder, list, &layers, &uniforms, target);
        self.gpu.queue.submit([encoder.finish()]);
        self.textures.free_unused();
        work
    }

    /// Uploads the meshes that are new, and frees those that are gone.
    #[cfg_attr(target_arch = "wasm32", expect(clippy::arc_with_non_send_sync, reason = "native renderers are Send"))]
    fn keep_meshes_of(&mut self, list: &DrawList, work: &mut Work) {
        let mut last = std::mem::take(&mut self.meshes);
        for mesh in list.layers.iter().flat_map(|layer| &layer.batches).map(|batch| batch.mesh.data()) {
            self.meshes.entry(mesh.id).or_insert_with(|| {
                last.remove(&mesh.id).unwrap_or_else(|| {
                    let uploaded = GpuMesh::upload(&self.gpu, mesh);
                    work.uploaded_bytes += uploaded.byte_count();
                    Arc::new(uploaded)
                })
            });
        }
    }

    fn push_uniform(&mut self, uniform: &impl bytemuck::Pod) -> u32 {
        self.uniforms
            .push(uniform, wgpu::Limits::downlevel_webgl2_defaults().min_uniform_buffer_offset_alignment as usize)
    }

    fn prepare(&mut self, list: &DrawList, layer: &DrawLayer, first_map: usize, first_instance: u32) -> Prepared {
        layer.instances.iter().for_each(|instance| _ = self.instances.push(&instance_rows(instance), 1));
        let camera = self.push_uniform(&CameraUniform::new(&layer.frustum, list.pixel_ratio));
        let lighting = self.push_uniform(&LightingUniform::new(layer, list.backdrop, first_map, self.shadow_maps.side));
        let mut stale_maps = Vec::new();
        for (index, map) in (first_map..).zip(shadow_maps_of(layer)) {
            // Fresh maps get their uniforms too, so that the rest of the buffer stays where it was.
            let camera = self.push_uniform(&CameraUniform::new(&map.frustum, 1.0));
            let side = map.frustum.view.size.x.min(self.shadow_maps.side as f32);
            stale_maps.extend(self.shadow_maps.stale_layer(index, map).map(|view| (view, camera, side)));
        }
        let casters =
            layer.batches.iter().filter(|batch| batch.traits.casts_shadow).map(|batch| (batch, plan::caster(batch)));
        let [casters, draws] = [casters.collect(), plan::picture(layer)].map(|passes: Vec<_>| {
            let mut draws = Vec::with_capacity(passes.len());
            passes.into_iter().for_each(|(batch, pass)| self.add_draws(layer, batch, pass, first_instance, &mut draws));
            draws
        });
        let surroundings =
            self.shadow_maps.surroundings(&self.gpu, &self.layouts, &layer.reflections, &self.textures.white);
        Prepared { camera, lighting, surroundings, draws, casters, stale_maps }
    }

    fn add_draws(
        &mut self,
        layer: &DrawLayer,
        batch: &Batch,
        (variant, cutoff): Pass,
        first_instance: u32,
        draws: &mut Vec<Draw>,
    ) {
        let pipeline = self.pipelines.get(&self.gpu, &self.layouts, variant);
        let maps = self.textures.maps(&self.gpu, &self.layouts.maps, &batch.finish);
        let mesh = self.meshes[&batch.mesh.data().id].clone();
        let instances = first_instance + batch.instances.start..first_instance + batch.instances.end;
        let draw = |uniform| Draw {
            job: variant.job,
            pipeline: pipeline.clone(),
            maps: maps.clone(),
            mesh: mesh.clone(),
            uniform,
            instances: instances.clone(),
        };
        let mut uniform = DrawUniform::new(batch, cutoff);
        match variant.job {
            // It reads no draw uniform, so any offset will do.
            Job::SolidCaster => draws.push(draw(0)),
            Job::Lines | Job::Points => {
                for instance in batch.instances.clone() {
                    uniform.object = instance_rows(&layer.instances[instance as usize]);
                    draws.push(draw(self.push_uniform(&uniform)));
                }
            }
            _ => draws.push(draw(self.push_uniform(&uniform))),
        }
    }

    fn record_picture(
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
            if index == 0 && list.backdrop[0] != list.backdrop[1] {
                pass.set_pipeline(&self.pipelines.get(&self.gpu, &self.layouts, Variant::default()));
                pass.set_bind_group(0, uniforms, &[layer.camera, layer.lighting, 0]);
                pass.set_bind_group(1, &self.textures.maps(&self.gpu, &self.layouts.maps, &Finish::default()), &[]);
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
            pass.set_bind_group(0, uniforms, &[camera, lighting, draw.uniform]);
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
