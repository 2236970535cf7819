//! Drawing a draw list into a texture.

mod passes;

use std::{ops::Range, sync::Arc};

use glam::UVec2;
use rustc_hash::FxHashMap;
use turnery_core::{
    draw::{Batch, DrawLayer, DrawList, ShadowMap},
    error::{Error, Result},
    facade::Facade,
};

use crate::{
    device::Gpu,
    layouts::Layouts,
    meshes::GpuMesh,
    mirrored_buffer::MirroredBuffer,
    pipelines::{Job, Pipelines},
    plan::{self, Pass},
    shadow_maps::ShadowMaps,
    shadow_mask::{self, ShadowMask},
    textures::Textures,
    uniforms::{CameraUniform, DrawUniform, LightingUniform, instance_rows},
};

const UNIFORM_ALIGNMENT: usize = wgpu::Limits::downlevel_webgl2_defaults().min_uniform_buffer_offset_alignment as usize;

/// What one frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// Bytes of meshes, instances and uniforms that were sent to the device.
    pub uploaded_bytes: usize,
    /// Shadow maps that were redrawn.
    pub shadow_maps: usize,
    /// Draws of a batch, in the picture and in shadow maps; the pre-pass is not counted.
    pub draws: usize,
    /// Paints whose shaders were compiled.
    pub paints: usize,
}

/// One batch with one pipeline, ready to record.
struct Draw {
    job: Job,
    pipeline: wgpu::RenderPipeline,
    maps: wgpu::BindGroup,
    mesh: Arc<GpuMesh>,
    uniform: u32,
    /// Where its paint's uniforms are, if it has any.
    paint: u32,
    instances: Range<u32>,
}

/// A layer, ready to record.
struct Prepared {
    camera: u32,
    lighting: u32,
    surroundings: wgpu::BindGroup,
    draws: Vec<Draw>,
    casters: Vec<Draw>,
    /// What the pre-pass draws. If nothing, the mask is left blank.
    receivers: Vec<Draw>,
    mask: ShadowMask,
    has_occlusion: bool,
    /// Each stale shadow map's texture layer, camera uniform and side.
    stale_maps: Vec<(wgpu::TextureView, u32, f32)>,
}

pub(crate) struct Renderer {
    pub gpu: Gpu,
    /// For a draft, how many times as coarse as in the finished picture soft shadows may be.
    pub coarseness: Option<f32>,
    format: wgpu::TextureFormat,
    layouts: Layouts,
    pipelines: Pipelines,
    textures: Textures,
    meshes: FxHashMap<u64, Arc<GpuMesh>>,
    shadow_maps: ShadowMaps,
    /// For each layer, the mask that it last had.
    masks: Vec<Option<ShadowMask>>,
    uniforms: MirroredBuffer,
    instances: MirroredBuffer,
    /// The multisampled colour and depth targets, with their size.
    targets: Option<(UVec2, [wgpu::TextureView; 2])>,
}

fn shadow_maps_of(layer: &DrawLayer) -> impl Iterator<Item = &ShadowMap> {
    layer.lights.iter().flat_map(|light| &light.shadow).flat_map(|shadow| &shadow.maps)
}

impl Renderer {
    /// `format` is that of the textures it will draw into, and must be sRGB.
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            coarseness: None,
            masks: Vec::new(),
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
        let paints = list.layers.iter().flat_map(|layer| &layer.batches).filter_map(|it| it.params.paint.as_ref());
        let programs = paints.map(|paint| (paint.program.id, &*paint.program)).collect();
        work.paints = self.pipelines.keep_paints(&self.gpu, &programs);
        self.shadow_maps.reserve(&self.gpu, list.layers.iter().flat_map(shadow_maps_of));
        let (mut first_map, mut first_instance) = (0, 0);
        let mut layers = Vec::new();
        self.masks.resize(list.layers.len(), None);
        for (index, layer) in list.layers.iter().enumerate() {
            layers.push(self.prepare(list, index, first_map, first_instance));
            first_map += shadow_maps_of(layer).count();
            first_instance += layer.instances.len() as u32;
        }
        work.uploaded_bytes += self.uniforms.upload(&self.gpu) + self.instances.upload(&self.gpu);

        let uniforms = self.layouts.bind_uniforms(&self.gpu, &self.uniforms.buffer);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        for layer in &layers {
            self.record_shadow_maps(&mut encoder, layer, &uniforms);
            self.record_mask(&mut encoder, layer, &uniforms);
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
        self.uniforms.push(uniform, UNIFORM_ALIGNMENT)
    }

    fn prepare(&mut self, list: &DrawList, index: usize, first_map: usize, first_instance: u32) -> Prepared {
        let layer = &list.layers[index];
        let picture = plan::picture(layer);
        let mask_size = shadow_mask::size_for(layer, list.size, self.coarseness.unwrap_or(1.0));
        let masked = picture.iter().filter(|_| mask_size.is_some());
        let receivers: Vec<_> =
            masked.filter_map(|&(batch, pass)| Some((batch, plan::receiver(layer, batch, pass)?))).collect();
        let mask = self.mask(index, mask_size.filter(|_| !receivers.is_empty()));
        layer.instances.iter().for_each(|instance| _ = self.instances.push(&instance_rows(instance), 1));
        let camera = self.push_uniform(&CameraUniform::new(&layer.frustum, list.pixel_ratio));
        let lighting = LightingUniform::new(layer, list.backdrop, first_map, self.shadow_maps.side);
        let lighting = self.push_uniform(&lighting.filtering(mask.size, self.coarseness.is_some()));
        let mut stale_maps = Vec::new();
        for (index, map) in (first_map..).zip(shadow_maps_of(layer)) {
            // Fresh maps get their uniforms too, so that the rest of the buffer stays where it was.
            let camera = self.push_uniform(&CameraUniform::new(&map.frustum, 1.0));
            let side = map.frustum.view.size.x.min(self.shadow_maps.side as f32);
            stale_maps.extend(self.shadow_maps.stale_layer(index, map).map(|view| (view, camera, side)));
        }
        let has_maps = shadow_maps_of(layer).next().is_some();
        let casters = layer
            .batches
            .iter()
            .filter(|batch| has_maps && batch.traits.casts_shadow)
            .map(|batch| (batch, plan::caster(batch)));
        let [casters, receivers, draws] = [casters.collect(), receivers, picture].map(|passes: Vec<_>| {
            let mut draws = Vec::with_capacity(passes.len());
            passes.into_iter().for_each(|(batch, pass)| self.add_draws(layer, batch, pass, first_instance, &mut draws));
            draws
        });
        let surroundings =
            self.shadow_maps.surroundings(&self.gpu, &self.layouts, &layer.reflections, &self.textures.white);
        Prepared {
            camera,
            lighting,
            surroundings,
            draws,
            casters,
            receivers,
            mask,
            has_occlusion: layer.occlusion.is_some(),
            stale_maps,
        }
    }

    /// A layer's mask. With no size, it is one blank texel.
    fn mask(&mut self, layer: usize, size: Option<UVec2>) -> ShadowMask {
        let (kept, size) = (&mut self.masks[layer], size.unwrap_or(UVec2::ONE));
        kept.take_if(|mask| mask.size != size);
        kept.get_or_insert_with(|| ShadowMask::new(&self.gpu, &self.layouts, size)).clone()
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
        let maps = self.textures.maps(&self.gpu, &self.layouts.maps, &batch.params);
        let mesh = self.meshes[&batch.mesh.data().id].clone();
        let instances = first_instance + batch.instances.start..first_instance + batch.instances.end;
        let paint = batch.params.paint.as_ref().filter(|_| variant.paint.is_some());
        let paint =
            paint.map_or(0, |it| self.uniforms.push_bytes(bytemuck::cast_slice(&it.uniforms), UNIFORM_ALIGNMENT));
        let draw = |uniform| Draw {
            paint,
            job: variant.job,
            pipeline: pipeline.clone(),
            maps: maps.clone(),
            mesh: mesh.clone(),
            uniform,
            instances: instances.clone(),
        };
        let mut uniform = DrawUniform::new(layer, batch, cutoff);
        match variant.job {
            // They read no draw uniform, so any offset will do.
            Job::SolidCaster | Job::SolidReceiver => draws.push(draw(0)),
            Job::Lines | Job::Points => {
                for instance in batch.instances.clone() {
                    uniform.object = instance_rows(&layer.instances[instance as usize]);
                    draws.push(draw(self.push_uniform(&uniform)));
                }
            }
            _ => draws.push(draw(self.push_uniform(&uniform))),
        }
    }
}
