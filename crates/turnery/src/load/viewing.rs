//! The options by which a loader shows a model from a side, in part, cut open or coloured.

use turnery_core::{
    color::Color,
    graph::ColorBy,
    math::{Up, Upright},
};

use super::Loader;
use crate::inspector::Section;

impl Loader {
    /// Looks from so many degrees around and above. `0, 0` is the front, `90, 0` the right, and `0, 90` the top.
    #[must_use]
    pub fn view(mut self, azimuth: f32, elevation: f32) -> Self {
        self.options.view = Some([azimuth, elevation]).filter(|angles| angles.iter().all(|angle| angle.is_finite()));
        self
    }

    /// Whether to look with no perspective.
    #[must_use]
    pub fn orthographic(mut self, is_orthographic: bool) -> Self {
        self.options.is_orthographic = is_orthographic;
        self
    }

    /// Looks through one of a model's own cameras, by its name or its number from 0.
    #[must_use]
    pub fn camera(self, name: &str) -> Self {
        Self { camera: Some(name.to_owned()), ..self }
    }

    /// Plays only one of a model's animations, by its name or its number from 0.
    #[must_use]
    pub fn animation(self, name: &str) -> Self {
        Self { animation: Some(name.to_owned()), ..self }
    }

    /// Gives a model one plain colour, in place of its materials and vertex colours.
    #[must_use]
    pub fn color(mut self, color: impl Into<Color>) -> Self {
        self.options.staging.color = Some(color.into());
        self
    }

    /// Colours a model by one of its properties, or by its file's `x`, `y` or `z`.
    #[must_use]
    pub fn color_by(mut self, by: ColorBy) -> Self {
        self.options.staging.color_by = Some(by);
        self
    }

    /// Whether to draw the edges of the polygons.
    #[must_use]
    pub fn edges(mut self, shows_edges: bool) -> Self {
        self.options.shows_edges = shows_edges;
        self
    }

    /// Whether a floor catches the shadow.
    #[must_use]
    pub fn floor(mut self, has_floor: bool) -> Self {
        self.options.floor = Some(has_floor);
        self
    }

    /// Leaves out the parts that fit a pattern, as [`Scene::find_parts`](crate::Scene::find_parts) takes it. One that
    /// fits none gives a warning.
    #[must_use]
    pub fn hide(mut self, pattern: &str) -> Self {
        self.options.selection.hide.push(pattern.to_owned());
        self
    }

    /// Leaves out all parts but those that fit this pattern, or another that is given so.
    #[must_use]
    pub fn only(mut self, pattern: &str) -> Self {
        self.options.selection.only.push(pattern.to_owned());
        self
    }

    /// Takes away what lies toward an axis of a model's file from where its coordinate is `at`, and caps the cut.
    /// So `Up::X, 10.0` takes away x > 10, and `Up::NegativeX, 10.0` takes away x < 10.
    #[must_use]
    pub fn section(mut self, toward: Up, at: f64) -> Self {
        let direction = Upright(toward).axis();
        let section = Section { axis: direction.abs().max_position(), at, is_flipped: direction.min_element() < 0.0 };
        self.options.staging.section = at.is_finite().then_some(section);
        self
    }

    /// Whether several models stand in a row and turn together, and do not keep their places.
    #[must_use]
    pub fn side_by_side(mut self, is_side_by_side: bool) -> Self {
        self.options.staging.is_side_by_side = is_side_by_side;
        self
    }

    /// Whether models get the viewer's panel, which poses, measures, takes apart, cuts, plays and colours them. Its
    /// values have names that start with `inspector.`.
    #[must_use]
    pub fn inspector(mut self, has_inspector: bool) -> Self {
        self.options.staging.has_inspector = has_inspector;
        self
    }
}
