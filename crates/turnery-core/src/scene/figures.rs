//! Labels, notes, plots, axes, trails, cuts and colourings.

use glam::DAffine3;

use super::{Layer, Object, ObjectId, Part, Scene, SceneData};
use crate::{
    figure::{Axes, MAX_TRAIL_POINTS, Note, Plot, ScreenBox},
    graph::{ColorBy, Cut},
    math::Rect,
    text::RichText,
};

impl Part for Note {
    fn add_to(self, scene: &mut Scene) -> ObjectId {
        let root = Object::group().add_to(scene);
        scene.0.figures.add_note(root, self);
        root
    }
}

impl Part for Plot {
    fn add_to(self, scene: &mut Scene) -> ObjectId {
        let root = Object::group().add_to(scene);
        scene.set_plot(root, self);
        root
    }
}

impl Part for Axes {
    fn add_to(self, scene: &mut Scene) -> ObjectId {
        let root = Object::group().add_to(scene);
        scene.set_axes(root, self);
        root
    }
}

impl Scene {
    /// The text of an object's label, or of the note that it stands for.
    pub fn label(&self, object: ObjectId) -> Option<&RichText> {
        self.0.figures.text_of(object).filter(|_| self.0.graph.contains(object))
    }

    /// Writes beside an object, at a fixed size on screen; an empty text shows nothing. The label is dimmed while the
    /// object is hidden behind another. For a widget or a [`Note`], this sets its own words.
    pub fn set_label(&mut self, object: ObjectId, text: impl Into<RichText>) -> &mut Self {
        let text = text.into();
        if !self.0.controls.relabel(object, &text) {
            self.0.figures.set_text(object, text);
        }
        self
    }

    /// Changes what a plot shows. A history keeps its past.
    pub fn set_plot(&mut self, object: ObjectId, plot: Plot) -> &mut Self {
        self.0.figures.set_plot(object, plot);
        self
    }

    /// Gives an object axes in its own space, in place of any that it has.
    pub fn set_axes(&mut self, object: ObjectId, axes: Axes) -> &mut Self {
        let SceneData { figures, graph, look, .. } = &mut self.0;
        if graph.contains(object) {
            figures.set_axes(graph, object, axes, look.upright.axis().abs().max_position());
        }
        self
    }

    /// For how many seconds an object's trail lasts; 0 if it has none.
    pub fn trail(&self, object: ObjectId) -> f64 {
        self.0.figures.trails().find(|trail| trail.0 == object).map_or(0.0, |trail| trail.1)
    }

    /// Draws the path that an object has taken in the last `seconds`, with its material's colour, line width and dash.
    pub fn set_trail(&mut self, object: ObjectId, seconds: f64) -> &mut Self {
        self.0.figures.set_trail(&mut self.0.graph, object, seconds, MAX_TRAIL_POINTS);
        self
    }

    /// An object's own cut, if any.
    pub fn cut(&self, object: ObjectId) -> Option<Cut> {
        self.0.graph.cut(object)
    }

    /// Cuts an object and its descendants; `None` makes them whole. Shadows, rays and exports go by what is left.
    pub fn set_cut(&mut self, object: ObjectId, cut: impl Into<Option<Cut>>) -> &mut Self {
        self.0.graph.set_cut(object, cut.into());
        self.0.graph.apply_cuts();
        self
    }

    /// What colours an object and its descendants, if it was set on this one.
    pub fn color_by(&self, object: ObjectId) -> Option<&ColorBy> {
        self.0.graph.colorings().iter().find(|it| it.roots.iter().any(|root| root.0 == object)).map(|it| &it.by)
    }

    /// Colours an object and its descendants by a number for each vertex, with a legend; `None` gives them their own
    /// look back. Until then it replaces their materials and their meshes' texture coordinates.
    pub fn set_color_by(&mut self, object: ObjectId, by: impl Into<Option<ColorBy>>) -> &mut Self {
        self.0.graph.set_coloring(&[(object, DAffine3::IDENTITY)], by.into());
        self.0.graph.apply_colorings();
        self
    }

    /// Where each label, note, plot and pinned widget shows, as of the last [`Self::advance`] or frame.
    pub fn screen_boxes(&self) -> Vec<ScreenBox> {
        let view = Rect { min: Default::default(), max: self.0.session.view_size };
        let pinned = self.0.describe_widgets().into_iter().filter(|it| self.0.graph.layer_of(it.root) == Layer::Screen);
        let widgets = pinned.filter_map(|widget| {
            let rect = widget.rect.filter(|rect| rect.overlaps(view))?;
            Some(ScreenBox::new(widget.name, rect, format!("{} {}", widget.label, widget.readout)))
        });
        self.0.figures.boxes().cloned().chain(widgets).collect()
    }
}
