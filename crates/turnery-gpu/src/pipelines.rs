//! Render pipelines: one shader module, and one more for each paint, specialised on first use.

#[cfg(test)]
mod translation_tests;

use rustc_hash::FxHashMap;
use turnery_core::material::PaintProgram;
use wgpu::{VertexBufferLayout, VertexStepMode, vertex_attr_array};

use crate::{
    device::Gpu,
    layouts::Layouts,
    meshes::{Extras, LineEnd, Point},
    paint,
    uniforms::InstanceRows,
};

pub(crate) const SAMPLES: u32 = 4;
pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub(crate) const MASK_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;

const SHADER: &str = concat!(
    include_str!("shaders/bindings.wgsl"),
    include_str!("shaders/vertex.wgsl"),
    include_str!("shaders/maps.wgsl"),
    include_str!("shaders/alpha.wgsl"),
    include_str!("shaders/shadow.wgsl"),
    include_str!("shaders/lights.wgsl"),
    include_str!("shaders/finish.wgsl"),
    include_str!("shaders/mask.wgsl"),
    include_str!("shaders/occlusion.wgsl"),
    include_str!("shaders/tone.wgsl"),
    include_str!("shaders/surface.wgsl"),
    include_str!("shaders/marks.wgsl"),
    include_str!("shaders/backdrop.wgsl"),
    include_str!("shaders/paint.wgsl"),
    include_str!("shaders/unpainted.wgsl"),
);
const UNPAINTED: &str = include_str!("shaders/unpainted.wgsl");

/// Paints that are out of view keep their pipelines, until there are more than this many.
const MOST_IDLE_PAINTS: usize = 64;

fn painted_shader(program: &PaintProgram) -> String {
    SHADER[..SHADER.len() - UNPAINTED.len()].to_owned() + &paint::source(program)
}

/// What a pipeline draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Job {
    #[default]
    Backdrop,
    Surface,
    /// A surface with no maps, UVs or vertex colours.
    BareSurface,
    Lines,
    Points,
    SolidCaster,
    CutOutCaster,
    SolidReceiver,
    CutOutReceiver,
    Occlusion,
    Mask,
}

/// The `SHADOWS` constants of `shaders/bindings.wgsl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Shadows {
    #[default]
    Unshadowed,
    Masked,
    Filtered,
}

/// The `ALPHA` constants of `shaders/alpha.wgsl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum AlphaPass {
    #[default]
    Opaque,
    Mask,
    Blend,
    BlendBelowCutoff,
    DistanceField,
    GlassFilter,
    GlassLight,
}

/// Everything that tells one pipeline from another. The numbers are the shader's overrides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub job: Job,
    pub shading: u8,
    pub mapping: u8,
    pub maps: u8,
    pub alpha: AlphaPass,
    pub shadows: Shadows,
    pub occlusion: bool,
    pub has_finish: bool,
    pub has_extras: bool,
    pub mirrored: bool,
    pub cull: Option<wgpu::Face>,
    /// The id of its paint's program.
    pub paint: Option<u64>,
}

const fn layout<T>(
    step_mode: VertexStepMode,
    attributes: &'static [wgpu::VertexAttribute],
) -> Option<VertexBufferLayout<'static>> {
    Some(VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

const TRIANGLE_BUFFERS: [Option<VertexBufferLayout>; 4] = [
    layout::<InstanceRows>(
        VertexStepMode::Instance,
        &vertex_attr_array![5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4],
    ),
    layout::<[f32; 3]>(VertexStepMode::Vertex, &vertex_attr_array![0 => Float32x3]),
    layout::<[f32; 3]>(VertexStepMode::Vertex, &vertex_attr_array![1 => Float32x3]),
    layout::<Extras>(VertexStepMode::Vertex, &vertex_attr_array![2 => Float32x4, 3 => Float16x4, 4 => Float16x4]),
];
const LINE_BUFFERS: [Option<VertexBufferLayout>; 1] = [layout::<[LineEnd; 2]>(
    VertexStepMode::Instance,
    &vertex_attr_array![0 => Float32x3, 1 => Float16x4, 2 => Float32x3, 3 => Float16x4],
)];
const POINT_BUFFERS: [Option<VertexBufferLayout>; 1] =
    [layout::<Point>(VertexStepMode::Instance, &vertex_attr_array![0 => Float32x3, 1 => Float16x4, 2 => Snorm8x4])];

impl Variant {
    fn entry_points(&self) -> (&'static str, Option<&'static str>) {
        let triangle_vertex = if self.has_extras { "full_vertex" } else { "plain_vertex" };
        match self.job {
            Job::Backdrop => ("backdrop_vertex", Some("backdrop_fragment")),
            Job::Surface => (triangle_vertex, Some("surface_fragment")),
            Job::BareSurface => ("bare_vertex", Some("bare_fragment")),
            Job::Lines => ("line_vertex", Some("mark_fragment")),
            Job::Points => ("point_vertex", Some("mark_fragment")),
            Job::SolidCaster => ("depth_vertex", None),
            Job::CutOutCaster => (triangle_vertex, Some("cut_out_caster")),
            Job::SolidReceiver => ("bare_vertex", Some("solid_receiver")),
            Job::CutOutReceiver => (triangle_vertex, Some("cut_out_receiver")),
            Job::Occlusion => ("backdrop_vertex", Some("occlusion_fragment")),
            Job::Mask => ("backdrop_vertex", Some("mask_fragment")),
        }
    }

    fn buffers(&self) -> &'static [Option<VertexBufferLayout<'static>>] {
        match self.job {
            Job::Backdrop | Job::Occlusion | Job::Mask => &[],
            Job::BareSurface | Job::SolidReceiver => &TRIANGLE_BUFFERS[..3],
            Job::Surface | Job::CutOutCaster | Job::CutOutReceiver => {
                &TRIANGLE_BUFFERS[..3 + usize::from(self.has_extras)]
            }
            Job::Lines => &LINE_BUFFERS,
            Job::Points => &POINT_BUFFERS,
            Job::SolidCaster => &TRIANGLE_BUFFERS[..2],
        }
    }

    fn constants(&self) -> [(&'static str, f64); 7] {
        [
            ("SHADING", self.shading),
            ("MAPPING", self.mapping),
            ("MAPS", self.maps),
            ("ALPHA", self.alpha as u8),
            ("SHADOWS", self.shadows as u8),
            ("OCCLUSION", self.occlusion.into()),
            ("FINISH", self.has_finish.into()),
        ]
        .map(|(name, value)| (name, f64::from(value)))
    }
}

pub(crate) struct Pipelines {
    module: wgpu::ShaderModule,
    painted_modules: FxHashMap<u64, wgpu::ShaderModule>,
    format: wgpu::TextureFormat,
    made: FxHashMap<Variant, wgpu::RenderPipeline>,
}

fn compile(gpu: &Gpu, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
}

impl Pipelines {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self { module: compile(gpu, SHADER), painted_modules: FxHashMap::default(), format, made: FxHashMap::default() }
    }

    /// Compiles those of a frame's paints that are new, and tells how many they were.
    pub fn keep_paints(&mut self, gpu: &Gpu, programs: &FxHashMap<u64, &PaintProgram>) -> usize {
        if self.painted_modules.len() > programs.len() + MOST_IDLE_PAINTS {
            self.painted_modules.retain(|id, _| programs.contains_key(id));
            self.made.retain(|variant, _| variant.paint.is_none_or(|id| programs.contains_key(&id)));
        }
        let known = self.painted_modules.len();
        for (&id, program) in programs {
            self.painted_modules.entry(id).or_insert_with(|| compile(gpu, &painted_shader(program)));
        }
        self.painted_modules.len() - known
    }

    pub fn get(&mut self, gpu: &Gpu, layouts: &Layouts, variant: Variant) -> wgpu::RenderPipeline {
        let module = variant.paint.map_or(&self.module, |id| &self.painted_modules[&id]);
        self.made.entry(variant).or_insert_with(|| create(gpu, layouts, module, self.format, variant)).clone()
    }
}

fn create(
    gpu: &Gpu,
    layouts: &Layouts,
    module: &wgpu::ShaderModule,
    format: wgpu::TextureFormat,
    variant: Variant,
) -> wgpu::RenderPipeline {
    let (vertex, fragment) = variant.entry_points();
    let constants = variant.constants();
    let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
    let is_caster = matches!(variant.job, Job::SolidCaster | Job::CutOutCaster);
    let is_receiver = matches!(variant.job, Job::SolidReceiver | Job::CutOutReceiver);
    let reads_receivers = matches!(variant.job, Job::Occlusion | Job::Mask);
    let is_for_mask = is_receiver || reads_receivers;
    let format = if is_for_mask { MASK_FORMAT } else { format };
    let is_mark = matches!(variant.job, Job::Lines | Job::Points);
    let is_solid = matches!(variant.alpha, AlphaPass::Opaque | AlphaPass::Mask);
    let over = wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING;
    let multiply =
        wgpu::BlendComponent { src_factor: wgpu::BlendFactor::Zero, dst_factor: wgpu::BlendFactor::Src, ..over.color };
    let blend = (!is_solid).then_some(if variant.alpha == AlphaPass::GlassFilter {
        wgpu::BlendState { color: multiply, ..over }
    } else {
        over
    });
    let targets = [Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })];
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(if is_caster || is_receiver { &layouts.for_shadows } else { &layouts.for_color }),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: options.clone(),
            buffers: variant.buffers(),
        },
        fragment: fragment.map(|name| wgpu::FragmentState {
            module,
            entry_point: Some(name),
            compilation_options: options,
            targets: if is_caster { &[] } else { &targets },
        }),
        primitive: wgpu::PrimitiveState {
            topology: if is_mark {
                wgpu::PrimitiveTopology::TriangleStrip
            } else {
                wgpu::PrimitiveTopology::TriangleList
            },
            front_face: if variant.mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
            cull_mode: variant.cull,
            ..Default::default()
        },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(is_solid && !reads_receivers && variant.job != Job::Backdrop),
            // The mask's triangle lies on the far plane, and so is drawn only where there is a receiver.
            depth_compare: Some(match variant.job {
                Job::Occlusion | Job::Mask => wgpu::CompareFunction::Greater,
                _ => wgpu::CompareFunction::LessEqual,
            }),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState {
            count: if is_caster || is_for_mask { 1 } else { SAMPLES },
            ..Default::default()
        },
        multiview_mask: None,
        cache: None,
    })
}

#[cfg(test)]
mod tests {
    use naga::back::{glsl, pipeline_constants::process_overrides};

    use super::*;

    #[test]
    fn every_entry_point_translates_to_glsl_es_300() {
        let module =
            naga::front::wgsl::parse_str(SHADER).unwrap_or_else(|error| panic!("{}", error.emit_to_string(SHADER)));
        let mut validator =
            naga::valid::Validator::new(naga::valid::ValidationFlags::all(), naga::valid::Capabilities::empty());
        let info = validator.validate(&module).unwrap_or_else(|error| panic!("{}", error.emit_to_string(SHADER)));
        let constants =
            Variant { maps: 63, shadows: Shadows::Masked, occlusion: true, has_finish: true, ..Variant::default() }
                .constants();
        let constants = constants.map(|(name, value)| (name.to_owned(), value)).into_iter().collect();
        let options =
            glsl::Options { version: glsl::Version::Embedded { version: 300, is_webgl: true }, ..Default::default() };
        assert_eq!(module.entry_points.len(), 16);
        for entry in &module.entry_points {
            let (module, info) =
                process_overrides(&module, &info, Some((entry.stage, &entry.name)), &constants).unwrap();
            let stage =
                glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
            let mut source = String::new();
            glsl::Writer::new(&mut source, &module, &info, &options, &stage, Default::default())
                .unwrap()
                .write()
                .unwrap();
            assert!(source.starts_with("#version 300 es") && !source.contains("#extension"), "{}", entry.name);
        }
    }
}
