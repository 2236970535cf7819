//! Panels, draggable objects, gizmos and undo.

use rustc_hash::FxHashSet;

use super::{ObjectId, Scene, SceneData};
use crate::{
    facade::Facade,
    widget::{Aim, Constraint, Description, Gizmo, Movable, Panel},
};

impl Scene {
    /// How the user can drag an object, if at all.
    pub fn draggable(&self, object: ObjectId) -> Option<Constraint> {
        self.0.controls.draggable(object).filter(|_| self.0.graph.contains(object))
    }

    /// Lets the user drag an object, by itself or by any descendant; `None` stops that.
    pub fn set_draggable(&mut self, object: ObjectId, constraint: impl Into<Option<Constraint>>) {
        self.0.controls.set_draggable(object, constraint.into());
    }

    /// The degrees by which an object or a grip is turned on its hinge, if it has one. An object's are within half a
    /// turn of the middle of the hinge's limits, or of 0.
    pub fn angle(&self, object: ObjectId) -> Option<f32> {
        self.0.controls.angle(&self.0.graph, &self.0.values, object)
    }

    /// The gizmo on an object, if any.
    pub fn gizmo(&self, object: ObjectId) -> Option<Gizmo> {
        self.0.controls.gizmo_on(object).filter(|_| self.0.graph.contains(object))
    }

    /// Puts a gizmo on an object, in place of any that it has; `None` takes it off.
    pub fn set_gizmo(&mut self, object: ObjectId, gizmo: impl Into<Option<Gizmo>>) {
        self.0.controls.set_gizmo(&mut self.0.graph, object, gizmo.into());
    }

    /// The panel that has this object as its root, if any.
    pub fn panel(&self, object: ObjectId) -> Option<&Panel> {
        self.0.controls.panel_at(object).filter(|_| self.0.graph.contains(object))
    }

    /// Whether Ctrl+Z and Ctrl+Shift+Z undo and redo.
    pub fn undo_keys(&self) -> bool {
        !self.0.controls.ignores_undo_keys
    }

    /// Whether Ctrl+Z and Ctrl+Shift+Z, or the same with Cmd, undo and redo what the user did with widgets, gizmos and
    /// draggable objects, as they do by default. A program hears the keys either way, so turn this off to have an undo
    /// of your own.
    pub fn set_undo_keys(&mut self, on: bool) -> &mut Self {
        self.0.controls.ignores_undo_keys = !on;
        self
    }
}

impl SceneData {
    /// Every visible widget, in the order of Tab.
    pub fn describe_widgets(&self) -> Vec<Description> {
        self.controls.describe(&self.graph, &self.values, &self.viewport())
    }

    /// The objects at which Tab stops after those.
    pub fn describe_movables(&self) -> Vec<Movable> {
        self.controls.describe_movables(&self.graph, &self.viewport())
    }

    /// What the visible labels, notes and solid texts say, for a screen reader.
    pub fn words(&self) -> Vec<String> {
        /// More would be no help to a listener, and would slow a page down.
        const MOST: usize = 200;
        let mut all = Vec::new();
        self.graph.for_each_mesh(|placement, mesh| {
            let words = &mesh.data().text.words;
            if !(words.is_empty() || placement.furniture || placement.is_control) && all.len() < MOST {
                all.push(words.clone());
            }
        });
        all.extend(self.figures.boxes().map(|shown| shown.text.clone()).filter(|text| !text.is_empty()).take(MOST));
        all
    }

    /// Every object of every widget and panel, but for what grips carry.
    pub fn control_parts(&self) -> FxHashSet<ObjectId> {
        self.controls.parts(&self.graph)
    }

    /// Finds where a script's pointer must go.
    pub fn aim(&self) -> Aim<'_> {
        Aim::new(&self.controls, &self.values, self.picker())
    }
}
