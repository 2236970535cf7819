//! Going from slide to slide.

use super::{Scene, SceneData, Value};
use crate::{
    camera::CameraData,
    error::Result,
    facade::{Facade, FacadeMut},
    figure::{Slide, SlideShow},
    text::RichText,
    values::ValueId,
};

impl Scene {
    /// Adds a slide after the others. The first brings a bar with Back and Next, and the value `slide`, from 0.
    ///
    /// # Errors
    /// If it sets what the scene does not have, or with a value of another type; or if `slide` is taken.
    pub fn add_slide(&mut self, slide: Slide) -> Result<()> {
        self.0.define_slide(self.slide_count(), slide)
    }

    /// How many slides there are.
    pub fn slide_count(&self) -> usize {
        self.0.figures.slides.as_ref().map_or(0, SlideShow::count)
    }

    /// Eases to a slide as the clock moves on, which takes under a second. Past the last, it is the last.
    pub fn show_slide(&mut self, index: usize) -> &mut Self {
        self.0.begin_slides();
        if let Some(slides) = &self.0.figures.slides {
            self.0.values.set(slides.value, Value::Number(index as f64));
            self.0.set_out();
        }
        self
    }
}

impl SceneData {
    /// Gives a slide its contents. The one after the last is added.
    ///
    /// # Errors
    /// As [`Scene::add_slide`].
    pub fn define_slide(&mut self, index: usize, slide: Slide) -> Result<()> {
        let Self { figures, controls, graph, values, session, .. } = self;
        let slides = match &mut figures.slides {
            Some(slides) => slides,
            none => none.insert(SlideShow::new(controls, graph, values, session)?),
        };
        slides.define(index, slide, values)
    }

    /// Changes the caption of a slide that has been defined.
    pub fn set_caption(&mut self, index: usize, text: RichText) {
        self.figures.slides.iter_mut().for_each(|slides| slides.set_caption(index, text.clone()));
    }

    /// Whether any slide sets a value.
    pub fn is_set_by_slides(&self, value: ValueId) -> bool {
        self.figures.slides.iter().flat_map(SlideShow::set_values).any(|id| id == value)
    }

    /// Shows the first slide, unless one is shown. The scene is framed before that, so that each slide has one view.
    pub(super) fn begin_slides(&mut self) {
        if self.figures.slides.as_ref().is_some_and(|slides| !slides.has_begun() && slides.count() > 0) {
            self.pose_widgets();
            self.frame_camera();
            self.figures.slides.iter_mut().for_each(|slides| slides.set_home(self.camera.data()));
            self.set_out();
            self.fly(f64::INFINITY);
        }
    }

    /// Makes things as the slide that is wanted has them, at once.
    pub(super) fn jump_to_slide(&mut self) {
        self.begin_slides();
        self.set_out();
        self.fly(f64::INFINITY);
    }

    /// Asks for the slide that is so many further on, and tells whether there are slides.
    pub(crate) fn turn_slide(&mut self, steps: f64) -> bool {
        self.figures.slides.as_ref().map(|slides| slides.turn(steps, &mut self.values)).is_some()
    }

    /// Follows the value `slide` and the keys, as this much time passes.
    pub(super) fn run_slides(&mut self, elapsed: f64) {
        self.begin_slides();
        if self.figures.slides.as_mut().is_some_and(|slides| slides.count() > 0 && slides.listen(&mut self.values)) {
            self.set_out();
            if !self.session.is_staged {
                return self.fly(f64::INFINITY);
            }
        }
        self.fly(elapsed);
    }

    fn set_out(&mut self) {
        let Some(mut slides) = self.figures.slides.take_if(|slides| slides.count() > 0) else { return };
        slides.set_out(&self.values, self.camera.data(), |camera: &mut CameraData| self.apply_framing(camera));
        slides.set_values().for_each(|id| self.controls.pause(&mut self.values, id));
        self.session.user_moved_camera &= !slides.moves_camera();
        self.figures.slides = Some(slides);
    }

    fn fly(&mut self, seconds: f64) {
        let Some(slides) = &mut self.figures.slides else { return };
        if self.session.user_moved_camera {
            slides.let_go_of_camera();
        }
        if slides.fly(seconds, &mut self.values, self.camera.data_mut()) {
            self.subject.forget();
        }
    }
}
