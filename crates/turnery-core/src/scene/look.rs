//! Setting and reading what applies to the whole picture.

use super::Scene;
use crate::{
    environment::Environment,
    facade::FacadeMut,
    look::{Background, Inspection, ToneMap},
    math::{Up, Upright},
    text::Font,
    theme::Theme,
};

impl Scene {
    /// The axis that points up.
    pub fn up(&self) -> Up {
        self.0.look.upright.0
    }

    /// Chooses the axis that points up. The floor, the grid, the studio's lights, the environment, the standard views
    /// and whatever follows a path stand by it. The camera takes it as its `up`, and if it is unplaced, it turns too.
    ///
    /// Only Y or Z can be up in a scene; another axis gives a warning.
    pub fn set_up(&mut self, up: Up) -> &mut Self {
        if !matches!(up, Up::Y | Up::Z) {
            self.0.session.warn(crate::error::Error::new(format_args!("a scene's up is y or z, not {}", up.name())));
            return self;
        }
        let (old, new) = (std::mem::replace(&mut self.0.look.upright, Upright(up)), Upright(up));
        let camera = self.0.camera.data_mut();
        camera.up = new.axis();
        if camera.framing.is_some() {
            camera.position = camera.look_at + new.in_world(old.of_world(camera.position - camera.look_at));
        }
        self.0.studio = None;
        self
    }

    /// What shows where there is nothing.
    pub fn background(&self) -> Background {
        self.0.look.background
    }

    /// The linear intensity of the even, white ambient light, if that is set.
    pub fn ambient(&self) -> Option<f32> {
        self.0.look.ambient
    }

    /// Whether things that are near block the ambient light.
    pub fn occlusion(&self) -> bool {
        self.0.look.occlusion
    }

    /// How near they must be, if that is set.
    pub fn occlusion_distance(&self) -> Option<f32> {
        self.0.look.occlusion_distance
    }

    /// The panorama that lights the scene, if one is set.
    pub fn environment(&self) -> Option<&Environment> {
        self.0.look.environment.as_ref()
    }

    /// The font of its widgets and panels.
    pub fn font(&self) -> &Font {
        self.0.controls.font()
    }

    /// Makes widgets and panels take the characters that are not built in from this font, where it has them.
    pub fn set_font(&mut self, font: &Font) -> &mut Self {
        self.0.controls.set_font(font);
        self.0.viewer.font = font.clone();
        self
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

    /// The colours of widgets' plates, panels and messages.
    pub fn theme(&self) -> Theme {
        self.0.look.theme
    }

    /// Whether its layout adapts to the view.
    pub fn adaptive_layout(&self) -> bool {
        self.0.look.is_adaptive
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

    /// Turns on ambient occlusion: things that are near block the ambient light, so that creases and hollows are darker.
    pub fn set_occlusion(&mut self, occlusion: bool) -> &mut Self {
        self.0.look.occlusion = occlusion;
        self
    }

    /// Sets how near things must be to block the ambient light; `None` is a fifth of the diagonal of the content's box.
    pub fn set_occlusion_distance(&mut self, distance: Option<f32>) -> &mut Self {
        self.0.look.occlusion_distance = distance;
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

    /// Chooses the colours of widgets' plates, panels and messages.
    pub fn set_theme(&mut self, theme: Theme) -> &mut Self {
        self.0.look.theme = theme;
        self
    }

    /// Makes the layout adapt to the view, as `version = 2` does in a scene file, and as it always does in a page.
    ///
    /// What shows at 16:9 then stays in view at any shape, clear of pinned widgets, which gather in one sheet where room
    /// is short. Tab goes in reading order and reaches draggable objects, and a number can be typed into a slider.
    pub fn set_adaptive_layout(&mut self, adaptive: bool) -> &mut Self {
        self.0.look.is_adaptive = adaptive;
        self
    }

    /// The aids that show how the picture is made, to change.
    pub fn inspection_mut(&mut self) -> &mut Inspection {
        &mut self.0.look.inspection
    }
}
