// What every stage may read. The structs mirror uniforms.rs, and the overrides are set in pipelines.rs.
// Positions are relative to the eye, so that a scene far from the origin keeps its precision.

const PI = 3.14159265;

const PHONG = 0u;
const PBR = 1u;
const UNLIT = 2u;
const SHADOW_CATCHER = 3u;
const DEPTH_MAP = 4u;
override SHADING: u32 = 0u;

// One bit for each map that the material has.
override MAPS: u32 = 0u;

const UNSHADOWED = 0u;
// Soft shadows are read from the mask.
const MASKED = 1u;
// They are filtered on the spot, since the mask holds only the nearest solid surface.
const FILTERED = 2u;
override SHADOWS: u32 = 0u;

// In the pre-pass, whether it blocks the ambient light. In the mask and the picture, whether that light is blocked.
override OCCLUSION: bool = false;

// Whether a PBR surface is glass or has a coat.
override FINISH: bool = false;

struct Camera {
    clip_from_eye: mat4x4f,
    // w is 1 for a perspective view.
    eye: vec4f,
    // w is where the line of sight shows: as a share of the width from the left, and of the height from the top.
    right: vec4f,
    up: vec4f,
    // w is the near plane's depth.
    forward: vec4f,
    // Physical width and height, physical pixels to a logical one, and a physical pixel's size at unit depth.
    pixels: vec4f,
}

const DIRECTIONAL = 0u;
const POINT = 1u;
const SPOT = 2u;

// The bits of a light's flags.
const HAS_FALLOFF = 1u;
const IS_AMBIENT = 2u;
const HAS_HIGHLIGHT = 4u;

struct Light {
    position: vec3f,
    kind: u32,
    direction: vec3f,
    flags: u32,
    color: vec3f,
    // Its first layer of the shadow texture.
    layer: i32,
    cone: vec2f,
    near: f32,
    far: f32,
    map_eye: vec3f,
    half_extent: f32,
    map_right: vec3f,
    // A penumbra's radius, in half widths of the map, for each unit of stored depth between caster and receiver.
    spread: f32,
    resolution: f32,
    has_bias: u32,
    bias: f32,
    // The map's share of the shadow texture's side.
    share: f32,
}

const ALL_TERMS = 0u;
const AMBIENT_TERM = 1u;
const DIFFUSE_TERM = 2u;
const SPECULAR_TERM = 3u;
const NORMAL_TERM = 4u;
const UV_TERM = 5u;

struct Lighting {
    count: u32,
    // This many lights, which come first, cast shadows.
    shadowed: u32,
    tone_mapped: u32,
    term: u32,
    // The shadow mask's width and height.
    mask_size: vec2f,
    most_taps: f32,
    has_reflections: u32,
    occlusion_distance: f32,
    occlusion_steps: f32,
    unused: vec2f,
    backdrop: array<vec4f, 2>,
    ambient: array<vec4f, 9>,
    lights: array<Light, 16>,
}

struct Draw {
    emissive: vec3f,
    cutoff: f32,
    specular: f32,
    shininess: f32,
    metallic: f32,
    roughness: f32,
    box_center: vec3f,
    normal_scale: f32,
    box_size: vec3f,
    occlusion_strength: f32,
    // Line width and point size in logical pixels; then, for a depth map, the light and the face, or for a
    // paint, the first light.
    sizes: vec4f,
    // The finish; see material/finish.rs.
    tint: vec3f,
    transmission: f32,
    reflectance: vec3f,
    gloss: f32,
    sheen: vec3f,
    sheen_roughness: f32,
    clearcoat: vec2f,
    // For the floor, the share of the picture's shorter side over which it fades toward each edge.
    fade: f32,
    unused: f32,
    // For each map, the two rows of its transform; the first row's w is 1 if it reads the second UVs.
    transforms: array<vec4f, 12>,
    // Lines and points spend their instance buffer on themselves, so the object's rows and colour come here.
    object: array<vec4f, 4>,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<uniform> lighting: Lighting;
@group(0) @binding(2) var<uniform> draw: Draw;
@group(0) @binding(3) var<uniform> paint_uniforms: array<vec4f, 256>;

@group(1) @binding(0) var color_map: texture_2d<f32>;
@group(1) @binding(1) var color_sampler: sampler;
@group(1) @binding(2) var normal_map: texture_2d<f32>;
@group(1) @binding(3) var normal_sampler: sampler;
@group(1) @binding(4) var metal_rough_map: texture_2d<f32>;
@group(1) @binding(5) var metal_rough_sampler: sampler;
@group(1) @binding(6) var occlusion_map: texture_2d<f32>;
@group(1) @binding(7) var occlusion_sampler: sampler;
@group(1) @binding(8) var emissive_map: texture_2d<f32>;
@group(1) @binding(9) var emissive_sampler: sampler;
@group(1) @binding(10) var finish_map: texture_2d<f32>;
@group(1) @binding(11) var finish_sampler: sampler;

// GLSL ties a texture to one sampler, so the shadow texture is bound twice: to compare, and to read.
@group(2) @binding(0) var shadow_maps: texture_depth_2d_array;
@group(2) @binding(1) var shadow_comparison: sampler_comparison;
@group(2) @binding(2) var shadow_depths: texture_2d_array<f32>;
@group(2) @binding(3) var shadow_reader: sampler;
@group(2) @binding(4) var reflections: texture_2d<f32>;
@group(2) @binding(5) var reflection_sampler: sampler;

// What the pass before has left for each texel of the mask; see mask.wgsl.
@group(3) @binding(0) var last_pass: texture_2d<u32>;

// The width of a physical pixel at this depth.
fn pixel_width(depth: f32) -> f32 {
    return camera.pixels.w * select(1.0, depth, camera.eye.w > 0.0);
}

// The unit direction from a point to the viewer.
fn toward_viewer(position: vec3f) -> vec3f {
    return select(-camera.forward.xyz, unit(-position), camera.eye.w > 0.0);
}

// Normalises a vector whose squared length might leave the range of f32. Zero stays zero.
fn unit(vector: vec3f) -> vec3f {
    let scaled = vector / max(max(abs(vector.x), abs(vector.y)), max(abs(vector.z), 1e-30));
    return scaled * inverseSqrt(max(dot(scaled, scaled), 1e-30));
}
