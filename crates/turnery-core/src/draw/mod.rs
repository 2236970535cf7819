//! The draw list: one frame as plain data, which either back end turns into the same picture.

mod aids;
mod batching;
mod compose;
mod contact;
mod dashes;
mod floor;
mod frusta;
mod gather;
mod ground;
mod light_view;
mod lighting;
mod shadow_fit;

use std::{ops::Range, sync::Arc};

use glam::{Affine3A, UVec2, Vec3, Vec4};

pub use compose::Composer;
pub(crate) use light_view::light_view;
pub use shadow_fit::MAX_SHADOW_RESOLUTION;

use crate::{
    camera::View,
    environment::{Environment, Irradiance},
    light::{LightId, LightKind},
    look::{Term, ToneMap},
    material::MaterialParams,
    mesh::Mesh,
};

/// One frame. Equal lists give equal pictures.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawList {
    /// In physical pixels.
    pub size: UVec2,
    /// Physical pixels to a logical one.
    pub pixel_ratio: f32,
    /// The background at the top and at the bottom: linear, premultiplied, and never tone-mapped.
    pub backdrop: [Vec4; 2],
    /// Each is blended over the last, in linear light, with a depth buffer of its own.
    pub layers: Vec<DrawLayer>,
}

/// What one view shows, and its light.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawLayer {
    /// What is seen; all else is clipped.
    pub frustum: Frustum,
    /// At most [`MAX_LIGHTS`](crate::light::MAX_LIGHTS).
    pub lights: Vec<DrawLight>,
    /// The diffuse light from all around.
    pub ambient: Irradiance,
    /// What PBR surfaces mirror. With none, they mirror `ambient`.
    pub reflections: Option<Environment>,
    /// Casters within this distance block the ambient light, if it is set.
    pub occlusion: Option<f32>,
    /// The floor fades out over this share of the picture's shorter side, toward each edge.
    pub floor_fade: f32,
    /// Applied to lit surfaces, before blending.
    pub tone_map: ToneMap,
    /// What lit surfaces show.
    pub term: Term,
    /// Solid batches first, then blended ones from far to near.
    pub batches: Vec<Batch>,
    /// The instances of all batches.
    pub instances: Vec<Instance>,
}

/// A view with a depth range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    /// For a shadow map, its size is in texels.
    pub view: View,
    /// The least depth.
    pub near: f32,
    /// The greatest depth.
    pub far: f32,
}

/// Instances that one draw call can show.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    /// Their mesh.
    pub mesh: Mesh,
    /// All of their material but its colour and opacity.
    pub params: Arc<MaterialParams>,
    /// Equal for equal parameters.
    pub params_key: u64,
    /// Their place in [`DrawLayer::instances`].
    pub instances: Range<u32>,
    /// What else they share.
    pub traits: Traits,
}

/// What the instances of a batch share, beside mesh and material parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Traits {
    /// If not, they are here only for their shadows.
    pub in_view: bool,
    /// Whether they are blended over what lies behind.
    pub blended: bool,
    /// Both sides of their triangles cast, where alpha reaches the mask's cutoff, or a half if blended.
    pub casts_shadow: bool,
    /// Whether shadows fall on them.
    pub receives_shadow: bool,
    /// Whether casters block their ambient light. It is set only if the layer has occlusion.
    pub is_occluded: bool,
    /// Whether they are the shadows on the floor.
    pub is_floor: bool,
    /// Whether their matrices turn anticlockwise corners clockwise.
    pub mirrored: bool,
    /// Whether they are the body of a widget, a panel or a gizmo, which a draft should keep sharp.
    pub is_control: bool,
}

/// One copy of a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance {
    /// From the mesh's space to the layer's. It is finite, but may be singular.
    pub world: Affine3A,
    /// Linear colour and opacity.
    pub color: Vec4,
}

/// A light, in its layer's space.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawLight {
    /// The scene's light; `None` for a studio light.
    pub source: Option<LightId>,
    /// The shape of its beam.
    pub kind: LightKind,
    /// Where it is, unless it is directional.
    pub position: Vec3,
    /// The unit direction in which it shines, unless it is a point.
    pub direction: Vec3,
    /// Colour times intensity.
    pub color: Vec3,
    /// A spot's beam is a smoothstep of the cosine off its axis, between these two; the first is the lower.
    pub cone: [f32; 2],
    /// Whether the colour is divided by the square of the distance.
    pub falloff: bool,
    /// Whether ambient occlusion dims it.
    pub is_ambient: bool,
    /// Whether glossy surfaces mirror it.
    pub has_highlight: bool,
    /// Set if it casts shadows, and something is there to cast one.
    pub shadow: Option<Shadow>,
}

/// How a light's shadows are made.
#[derive(Clone, Debug, PartialEq)]
pub struct Shadow {
    /// The radius of the disc that gives the light: a length, or for a directional light the tangent of an angle.
    pub source_radius: f32,
    /// If set, a point is shadowed where its depth, less this share of the depth range, exceeds the map's.
    pub bias: Option<f32>,
    /// Whether the user set anything about the map, and so wants to see its texels and limits in any back end.
    pub hand_tuned: bool,
    /// One map, or for a point light six, along +X, -X, +Y, -Y, +Z and -Z.
    pub maps: Vec<ShadowMap>,
}

/// One square depth map. Outside its sides, and before its near plane, everything is lit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShadowMap {
    /// What it covers.
    pub frustum: Frustum,
    /// Changes when a caster within the frustum does.
    pub contents: u64,
}
