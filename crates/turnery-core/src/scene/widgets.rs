//! Adding widgets to a scene, and reading and writing their values.

use super::{Object, ObjectId, Part, Scene, SceneData, Value};
use crate::{
    error::Result,
    handle::panic_for_missing,
    math::Rotation,
    widget::{Widget, WidgetId, WidgetInfo, WidgetValue},
};

/// A widget that has just been added. Chain setters on it, and end with [`id`](Self::id) to keep a handle.
pub struct WidgetMut<'a, T> {
    scene: &'a mut Scene,
    id: WidgetId<T>,
}

impl<T: WidgetValue> WidgetMut<'_, T> {
    /// Its handle.
    pub fn id(&self) -> WidgetId<T> {
        self.id
    }

    /// Puts it at a position in its parent's space. A panel or an anchor overrides this.
    pub fn set_position(&mut self, position: impl Into<[f32; 3]>) -> &mut Self {
        self.scene[self.id.object()].set_position(position);
        self
    }

    /// Turns it; unturned, it faces +Z.
    pub fn set_rotation(&mut self, rotation: impl Into<Rotation>) -> &mut Self {
        self.scene[self.id.object()].set_rotation(rotation);
        self
    }

    /// Sets its scale along its own axes.
    pub fn set_scaling(&mut self, scaling: impl Into<[f32; 3]>) -> &mut Self {
        self.scene[self.id.object()].set_scaling(scaling);
        self
    }

    /// Makes it move with an object. If that is a [`Panel`](crate::widget::Panel), the panel places it.
    ///
    /// # Panics
    /// If the parent was removed, or is part of this widget.
    pub fn set_parent(&mut self, parent: ObjectId) -> &mut Self {
        self.scene.reparent(self.id.object(), Some(parent)).expect("the widget cannot have this parent");
        self
    }

    /// Adds something that moves with the widget's value, and by which it can be grabbed. A [`Grip`](crate::widget::Grip) has
    /// no other parts.
    pub fn add_part(&mut self, part: impl Part) -> &mut Object {
        let carrier = self.scene.0.controls.carrier_of(self.id.object()).unwrap_or(self.id.object());
        self.scene.add_child(carrier, part)
    }
}

impl Scene {
    /// Adds a widget at the top of the tree, or at its anchor.
    pub fn add_widget<W: Widget>(&mut self, widget: W) -> WidgetMut<'_, W::Value> {
        let SceneData { controls, graph, values, session, .. } = &mut self.0;
        let id = controls.add_widget(graph, values, session, widget);
        WidgetMut { scene: self, id }
    }

    /// Every widget, hidden or not, in the order of adding.
    pub fn widgets(&self) -> impl Iterator<Item = WidgetInfo<'_>> {
        self.0.controls.infos(&self.0.graph, &self.0.values)
    }

    /// The widget that has this object as its root, unless it was removed or belongs to another scene.
    pub fn widget(&self, object: ObjectId) -> Option<WidgetInfo<'_>> {
        self.widgets().find(|widget| widget.object() == object)
    }

    /// The widget with this name, if it holds a `T`.
    pub fn find_widget<T: WidgetValue>(&self, name: &str) -> Option<WidgetId<T>> {
        self.0.controls.widget_showing(self.0.values.find(name)?)
    }

    /// Every widget and scene-file value that has a name, with what it holds, in the order of adding.
    pub fn named_values(&self) -> impl Iterator<Item = (&str, Value)> {
        let values = &self.0.values;
        values.named().map(|(name, id)| (name, values.get(id)))
    }

    /// What the widget or the scene-file value with this name holds.
    pub fn named_value(&self, name: &str) -> Option<Value> {
        self.0.values.find(name).map(|id| self.0.values.get(id))
    }

    /// Gives a widget or a scene-file value the nearest value that its range and step allow.
    ///
    /// # Errors
    /// If nothing has that name, it holds another type, or it comes from a formula.
    pub fn set_named_value(&mut self, name: &str, value: Value) -> Result<()> {
        self.0.values.set_by_name(name, value)
    }

    /// The root object of the widget that keys go to.
    pub fn focused_widget(&self) -> Option<ObjectId> {
        self.0.controls.focus.filter(|&stop| self.widget(stop).is_some())
    }

    /// What a widget holds.
    ///
    /// # Panics
    /// If the handle belongs to another scene, or to this one before a reload.
    #[track_caller]
    pub fn value<T: WidgetValue>(&self, widget: WidgetId<T>) -> T {
        let Some(value) = self.try_value(widget) else { panic_for_missing("widget", false) };
        value
    }

    /// What a widget holds, unless the handle belongs to another scene, or to this one before a reload.
    pub fn try_value<T: WidgetValue>(&self, widget: WidgetId<T>) -> Option<T> {
        if self.0.graph.issued(widget.object()) { T::from_value(self.0.values.get(widget.value)) } else { None }
    }

    /// Gives a widget the nearest value that its range and step allow.
    ///
    /// # Panics
    /// As [`Self::value`].
    #[track_caller]
    pub fn set_value<T: WidgetValue>(&mut self, widget: WidgetId<T>, value: T) {
        if !self.0.graph.issued(widget.object()) {
            panic_for_missing("widget", false);
        }
        self.0.values.set(widget.value, value.into_value());
    }
}
