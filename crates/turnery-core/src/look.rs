//! Settings that apply to the whole picture.

use crate::{color::Color, environment::Environment, math::Upright, theme::Theme};

/// What shows where there is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Background {
    /// A soft, light gradient.
    #[default]
    Studio,
    /// Exactly this colour.
    Color(Color),
    /// Clear in a picture, with shadows kept; a window shows the studio's gradient.
    Transparent,
}

impl From<Color> for Background {
    fn from(color: Color) -> Self {
        Self::Color(color)
    }
}

/// How light brighter than the screen is brought into range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ToneMap {
    /// Khronos PBR Neutral: highlights roll off toward white, and hues stay.
    #[default]
    Neutral,
    /// It is clipped, so that pixels follow the lighting formula exactly.
    None,
}

/// What lit surfaces show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Term {
    /// All their light.
    #[default]
    All,
    /// Only the ambient and environment light.
    Ambient,
    /// Only the lights' diffuse term.
    Diffuse,
    /// Only the lights' highlights.
    Specular,
    /// Their world normal, as the colour `normal / 2 + 1/2`.
    Normal,
    /// Their texture coordinates, as red and green.
    Uv,
}

/// Aids that show how the picture is made. All are off by default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Inspection {
    /// What lit surfaces show.
    pub term: Term,
    /// Draws the edges of triangles, or of the polygons that a model's file has.
    pub wireframe: bool,
    /// Draws each vertex's normal as a short line.
    pub normals: bool,
    /// Draws each mesh's bounding box.
    pub bounds: bool,
    /// Draws the arcball's sphere.
    pub arcball: bool,
    /// Draws the ray of the last click, and its hit.
    pub pick_ray: bool,
    /// Draws every light's coordinate frame.
    pub light_axes: bool,
    /// Draws every shadow frustum.
    pub light_frusta: bool,
    /// Draws every shadow map on its frustum's near plane.
    pub depth_maps: bool,
    /// Looks through a light's shadow frustum. Lights count from 0, in the order of adding; the studio's key is 0.
    pub view_from_light: Option<usize>,
}

/// Settings that apply to the whole picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    /// Which way is up.
    pub upright: Upright,
    /// What shows where there is nothing.
    pub background: Background,
    /// The linear intensity of even, white light; `None` is a soft sky over a darker ground.
    pub ambient: Option<f32>,
    /// Takes the place of the ambient light, and of the studio that PBR surfaces mirror.
    pub environment: Option<Environment>,
    /// Whether things that are near block the light from all around.
    pub occlusion: bool,
    /// How near they must be; `None` goes by the size of the content.
    pub occlusion_distance: Option<f32>,
    /// The share of the studio's lights that shines beside a model's own.
    pub studio_share: f32,
    /// The tone curve.
    pub tone_map: ToneMap,
    /// Whether a floor under the content catches its shadow, and is otherwise clear.
    pub floor: bool,
    /// Whether the shadows on that floor fade toward the edges of the picture, so that those cut none.
    pub floor_fades: bool,
    /// Whether a grid lies under the content.
    pub grid: bool,
    /// Aids that show how the picture is made.
    pub inspection: Inspection,
    /// The colours of panels and messages.
    pub theme: Theme,
    /// Whether the picture, the panels and the keyboard adapt to the view.
    pub is_adaptive: bool,
}
