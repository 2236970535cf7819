//! Lights and their shadow settings.

use glam::Vec3;

pub use crate::handle::LightId;
use crate::{
    color::Color,
    facade::{Facade, FacadeMut},
    handle::{ObjectId, Stamp},
    math::{Glam, Vector, vec3},
};

/// The most lights that shine at once.
pub const MAX_LIGHTS: usize = 16;

/// A light. Its shadow needs no settings, but has them for those who want to see what they do.
///
/// Build one by chaining the setters on the `&mut Light` that [`Scene::add_light`](crate::scene::Scene::add_light)
/// returns.
///
/// Assigning to one that is in a scene, as in `scene[id] = other`, replaces all but its handle.
///
/// ```
/// # use turnery_core::{light::Light, scene::Scene};
/// let mut scene = Scene::new();
/// scene.add_light(Light::spot([3.0, 5.0, 4.0])).set_angle(50.0).set_softness(0.8);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    data: LightData,
    pub(crate) id: Stamp<LightId>,
}

impl Facade for Light {
    type Data = LightData;
    fn from_data(data: LightData) -> Self {
        Self { data, id: Stamp::default() }
    }
    fn data(&self) -> &LightData {
        &self.data
    }
}

impl FacadeMut for Light {
    fn data_mut(&mut self) -> &mut LightData {
        &mut self.data
    }
}

/// The shape of a light's beam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LightKind {
    /// Parallel rays, from `position` toward `look_at`.
    Directional,
    /// In all directions from `position`.
    Point,
    /// A cone from `position` toward `look_at`.
    Spot,
}

/// A light's settings.
#[derive(Clone, Debug, PartialEq)]
pub struct LightData {
    /// May be empty.
    pub name: String,
    /// The shape of the beam.
    pub kind: LightKind,
    /// The object in whose space `position` and `look_at` are given.
    pub parent: Option<ObjectId>,
    /// Where it is.
    pub position: Vec3,
    /// What it shines at.
    pub look_at: Vec3,
    /// Its colour.
    pub color: Color,
    /// A linear factor: at 1, a white surface that faces it shows white.
    pub intensity: f32,
    /// The whole cone of a spot light, in degrees.
    pub angle: f32,
    /// Whether the intensity is divided by the square of the distance.
    pub falloff: bool,
    /// Whether it casts shadows.
    pub shadows: bool,
    /// The size of the source: seen from `look_at`, its radius is a tenth of this times its distance.
    pub softness: f32,
    /// A constant depth bias, as a share of the depth range, in place of the automatic one.
    pub bias: Option<f32>,
    /// The side of the shadow map in texels, if not the default.
    pub resolution: Option<u32>,
    /// The field of view of a spot light's shadow map, in degrees, if not fitted.
    pub fov: Option<f32>,
    /// The shadow map's near plane, if not fitted.
    pub near: Option<f32>,
    /// The shadow map's far plane, if not fitted.
    pub far: Option<f32>,
    /// Draws its coordinate frame.
    pub show_axes: bool,
    /// Draws its shadow frustum.
    pub show_frustum: bool,
    /// Draws its depth map on the frustum's near plane.
    pub show_depth: bool,
}

impl LightData {
    /// A white light with shadows that shines at the origin.
    pub fn new(kind: LightKind, position: Vec3) -> Self {
        Self {
            name: String::new(),
            kind,
            parent: None,
            position,
            look_at: Vec3::ZERO,
            color: Color::WHITE,
            intensity: 1.0,
            angle: 60.0,
            falloff: false,
            shadows: true,
            softness: 0.4,
            bias: None,
            resolution: None,
            fov: None,
            near: None,
            far: None,
            show_axes: false,
            show_frustum: false,
            show_depth: false,
        }
    }
}

impl Light {
    /// Parallel rays that come from the direction of `position`, as from the sun.
    pub fn directional(position: impl Into<[f32; 3]>) -> Self {
        Self::from_data(LightData::new(LightKind::Directional, vec3(position)))
    }

    /// Shines in all directions, as a bare bulb does.
    pub fn point(position: impl Into<[f32; 3]>) -> Self {
        Self::from_data(LightData::new(LightKind::Point, vec3(position)))
    }

    /// A cone of light aimed at the origin.
    pub fn spot(position: impl Into<[f32; 3]>) -> Self {
        Self::from_data(LightData::new(LightKind::Spot, vec3(position)))
    }

    fn with(&mut self, edit: impl FnOnce(&mut LightData)) -> &mut Self {
        edit(&mut self.data);
        self
    }

    /// Its handle in the scene that holds it.
    pub fn id(&self) -> LightId {
        *self.id.get()
    }

    /// Where it is, in its parent's space.
    pub fn position(&self) -> Vector {
        Vector::from_glam(self.data.position)
    }

    /// Its name, which is empty unless set.
    pub fn name(&self) -> &str {
        &self.data.name
    }

    /// The shape of its beam.
    pub fn kind(&self) -> LightKind {
        self.data.kind
    }

    /// What it shines at, in its parent's space.
    pub fn target(&self) -> Vector {
        Vector::from_glam(self.data.look_at)
    }

    /// The object that it moves with.
    pub fn parent(&self) -> Option<ObjectId> {
        self.data.parent
    }

    /// Its tint.
    pub fn color(&self) -> Color {
        self.data.color
    }

    /// Its linear factor.
    pub fn intensity(&self) -> f32 {
        self.data.intensity
    }

    /// The whole cone of a spot light, in degrees.
    pub fn angle(&self) -> f32 {
        self.data.angle
    }

    /// Whether it dims with the square of the distance.
    pub fn falloff(&self) -> bool {
        self.data.falloff
    }

    /// Whether it casts shadows.
    pub fn shadows(&self) -> bool {
        self.data.shadows
    }

    /// How soft its shadows are.
    pub fn softness(&self) -> f32 {
        self.data.softness
    }

    /// Its shadow bias, unless that is automatic.
    pub fn bias(&self) -> Option<f32> {
        self.data.bias
    }

    /// The side of its shadow map in texels, unless that is automatic.
    pub fn resolution(&self) -> Option<u32> {
        self.data.resolution
    }

    /// The field of view of its shadow map in degrees, unless that is fitted.
    pub fn fov(&self) -> Option<f32> {
        self.data.fov
    }

    /// The near and far planes of its shadow map; `None` for one that is fitted.
    pub fn depth_range(&self) -> (Option<f32>, Option<f32>) {
        (self.data.near, self.data.far)
    }

    /// Whether its coordinate frame is drawn.
    pub fn get_show_axes(&self) -> bool {
        self.data.show_axes
    }

    /// Whether its shadow frustum is drawn.
    pub fn get_show_frustum(&self) -> bool {
        self.data.show_frustum
    }

    /// Whether its depth map is drawn.
    pub fn get_show_depth(&self) -> bool {
        self.data.show_depth
    }

    /// Names it.
    pub fn set_name(&mut self, name: impl Into<String>) -> &mut Self {
        self.with(|light| light.name = name.into())
    }

    /// Moves it.
    pub fn set_position(&mut self, position: impl Into<[f32; 3]>) -> &mut Self {
        self.with(|light| light.position = vec3(position))
    }

    /// Aims it.
    pub fn look_at(&mut self, target: impl Into<[f32; 3]>) -> &mut Self {
        self.with(|light| light.look_at = vec3(target))
    }

    /// Makes it move with an object, and go dark while that is hidden or gone.
    pub fn set_parent(&mut self, parent: Option<ObjectId>) -> &mut Self {
        self.with(|light| light.parent = parent)
    }

    /// Tints it.
    pub fn set_color(&mut self, color: impl Into<Color>) -> &mut Self {
        self.with(|light| light.color = color.into())
    }

    /// A linear factor: at 1, a white surface that faces it shows white.
    pub fn set_intensity(&mut self, intensity: f32) -> &mut Self {
        self.with(|light| light.intensity = intensity)
    }

    /// The whole cone of a spot light, in degrees.
    pub fn set_angle(&mut self, degrees: f32) -> &mut Self {
        self.with(|light| light.angle = degrees)
    }

    /// Whether it dims with the square of the distance; by default it does not.
    pub fn set_falloff(&mut self, falloff: bool) -> &mut Self {
        self.with(|light| light.falloff = falloff)
    }

    /// Whether it casts shadows, as it does by default.
    pub fn set_shadows(&mut self, shadows: bool) -> &mut Self {
        self.with(|light| light.shadows = shadows)
    }

    /// From 0 (hard edges) to about 1 (a large lamp). Shadows stay sharp where they touch their caster.
    pub fn set_softness(&mut self, softness: f32) -> &mut Self {
        self.with(|light| light.softness = softness)
    }

    /// Replaces the automatic shadow bias with a constant share of the depth range: 0 shows acne.
    pub fn set_bias(&mut self, bias: Option<f32>) -> &mut Self {
        self.with(|light| light.bias = bias)
    }

    /// The side of its shadow map, in texels.
    pub fn set_resolution(&mut self, texels: Option<u32>) -> &mut Self {
        self.with(|light| light.resolution = texels)
    }

    /// The field of view of a spot light's shadow map in degrees; `None` fits it to the scene.
    pub fn set_fov(&mut self, degrees: Option<f32>) -> &mut Self {
        self.with(|light| light.fov = degrees)
    }

    /// The near and far planes of its shadow map; `None` fits one to the scene.
    pub fn set_depth_range(&mut self, near: Option<f32>, far: Option<f32>) -> &mut Self {
        self.with(|light| (light.near, light.far) = (near, far))
    }

    /// Draws its coordinate frame as red, green and blue axes.
    pub fn show_axes(&mut self, show: bool) -> &mut Self {
        self.with(|light| light.show_axes = show)
    }

    /// Draws its shadow frustum as a wire box.
    pub fn show_frustum(&mut self, show: bool) -> &mut Self {
        self.with(|light| light.show_frustum = show)
    }

    /// Draws its depth map on the frustum's near plane.
    pub fn show_depth(&mut self, show: bool) -> &mut Self {
        self.with(|light| light.show_depth = show)
    }
}
