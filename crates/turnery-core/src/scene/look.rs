//! Setting and reading what applies to the whole picture.

use super::Scene;
use crate::{
    environment::Environment,
    look::{Background, Inspection, ToneMap},
};

impl Scene {
    /// What shows where there is nothing.
    pub fn background(&self) -> Background {
        self.0.look.background
    }

    /// The linear intensity of the even, white ambient light, if that is set.
    pub fn ambient(&self) -> Option<f32> {
        self.0.look.ambient
    }

    /// The panorama that lights the scene, if one is set.
    pub fn environment(&self) -> Option<&Environment> {
        self.0.look.environment.as_ref()
    }

    /// The tone curve.
    pub fn tone_map(&self) -> ToneMap {
        self.0.look.tone_map
    }

    /// Whether a floor catches shadows.
    pub fn floor(&self) -> bool {
        self.0.look.floor
    }

    /// Whether a grid lies under everything.
    pub fn grid(&self) -> bool {
        self.0.look.grid
    }

    /// The aids that show how the picture is made.
    pub fn inspection(&self) -> &Inspection {
        &self.0.look.inspection
    }

    /// Sets what shows where there is nothing: a [`Background`] or a [`Color`](crate::color::Color).
    pub fn set_background(&mut self, background: impl Into<Background>) -> &mut Self {
        self.0.look.background = background.into();
        self
    }

    /// Sets the linear intensity of an even, white ambient light, in place of the default soft sky.
    pub fn set_ambient(&mut self, intensity: f32) -> &mut Self {
        self.0.look.ambient = Some(intensity);
        self
    }

    /// Lights the scene from a panorama, in place of the ambient light. PBR surfaces mirror it.
    pub fn set_environment(&mut self, environment: Environment) -> &mut Self {
        self.0.look.environment = Some(environment);
        self
    }

    /// Chooses the tone curve.
    pub fn set_tone_map(&mut self, tone_map: ToneMap) -> &mut Self {
        self.0.look.tone_map = tone_map;
        self
    }

    /// Puts a floor that catches shadows, and is otherwise clear, under everything as it stands at the next frame.
    pub fn set_floor(&mut self, floor: bool) -> &mut Self {
        (self.0.look.floor, self.0.studio) = (floor, None);
        self
    }

    /// Puts a grid under everything.
    pub fn set_grid(&mut self, grid: bool) -> &mut Self {
        self.0.look.grid = grid;
        self
    }

    /// The aids that show how the picture is made, to change.
    pub fn inspection_mut(&mut self) -> &mut Inspection {
        &mut self.0.look.inspection
    }
}
