//! Adding widgets to a scene, and reading and writing their values.

use std::marker::PhantomData;

use super::{Kind, Widget, WidgetData, body::Body, constraint::Freedom};
use crate::{
    error::Result,
    facade::{Facade, FacadeMut},
    math::Rotation,
    scene::{Object, ObjectId, Part, Scene, Value, ValueId},
};

/// A type that a widget can hold: `bool`, `f32`, `usize` or `[f32; 2]`.
pub trait WidgetValue: Stored {}

impl<T: Stored> WidgetValue for T {}

/// How a type is kept among a scene's values. Users' crates cannot name this trait.
pub trait Stored: Copy {
    #[doc(hidden)]
    fn from_value(value: Value) -> Option<Self>;
    #[doc(hidden)]
    fn into_value(self) -> Value;
}

/// The `f64` that is written with the same digits, so that `0.1` stays `0.1`.
fn widen(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(f64::NAN)
}

macro_rules! widget_value {
    ($type:ty, $pattern:pat => $read:expr, $this:ident => $write:expr) => {
        impl Stored for $type {
            fn from_value(value: Value) -> Option<Self> {
                if let $pattern = value { Some($read) } else { None }
            }
            fn into_value(self) -> Value {
                let $this = self;
                $write
            }
        }
    };
}
widget_value!(bool, Value::Bool(on) => on, on => Value::Bool(on));
widget_value!(f32, Value::Number(number) => number as f32, number => Value::Number(widen(number)));
widget_value!(usize, Value::Number(index) => index as usize, index => Value::Number(index as f64));
widget_value!([f32; 2], Value::Pair(pair) => pair.map(|number| number as f32), pair => Value::Pair(pair.map(widen)));

/// A handle to a widget that holds a `T`. Its value outlives the widget's removal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WidgetId<T> {
    root: ObjectId,
    value: ValueId,
    holds: PhantomData<T>,
}

impl<T> WidgetId<T> {
    /// The object at the widget's root, by which it is moved, hidden or removed.
    pub fn object(&self) -> ObjectId {
        self.root
    }
}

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
        self.scene[self.id.root].set_position(position);
        self
    }

    /// Turns it; unturned, it faces +Z.
    pub fn set_rotation(&mut self, rotation: impl Into<Rotation>) -> &mut Self {
        self.scene[self.id.root].set_rotation(rotation);
        self
    }

    /// Sets its scale along its own axes.
    pub fn set_scaling(&mut self, scaling: impl Into<[f32; 3]>) -> &mut Self {
        self.scene[self.id.root].set_scaling(scaling);
        self
    }

    /// Makes it move with an object. If that is a [`Panel`](super::Panel), the panel places it.
    ///
    /// # Panics
    /// If the parent was removed, or is part of this widget.
    pub fn set_parent(&mut self, parent: ObjectId) -> &mut Self {
        self.scene.reparent(self.id.root, Some(parent)).expect("the widget cannot have this parent");
        self
    }

    /// Adds something that moves with the widget's value, and by which it can be grabbed. A [`Grip`](super::Grip) has
    /// no other parts.
    pub fn add_part(&mut self, part: impl Part) -> &mut Object {
        let carrier = self.scene.data().widgets.get(self.id.root).map_or(self.id.root, |widget| widget.body.carrier);
        self.scene.add_child(carrier, part)
    }
}

impl Scene {
    /// Adds a widget at the top of the tree, or at its anchor.
    pub fn add_widget<W: Widget>(&mut self, widget: W) -> WidgetMut<'_, W::Value> {
        let mut spec = widget.into_spec();
        if spec.name.is_empty() {
            spec.name = spec.label().to_lowercase().split_whitespace().collect::<Vec<_>>().join("_");
        }
        if let Kind::Grip(constraint) = &mut spec.kind
            && matches!(constraint.freedom, Freedom::ViewPlane | Freedom::Plane(_))
        {
            constraint.freedom = Freedom::Axis(glam::Vec3::X);
            let warning = format!("the grip `{}` needs an axis or a hinge, not a plane; it slides along X", spec.name);
            self.data_mut().session.warn(crate::error::Error::new(warning));
        }
        let root = self.add(Object::group()).set_name(&spec.name).id();
        self.pin(root, spec.anchor);
        let values = &mut self.data_mut().values;
        // A start that is not a number is ignored, as it would be later.
        let fallback = if let Value::Bool(_) = spec.value { spec.value } else { spec.value_at([0.0; 2]) };
        let value = values.declare(&spec.name, fallback, spec.domain);
        values.start_at(value, spec.value);
        let body = Body::unbuilt(self.add_child(root, Object::group()).id());
        self.data_mut().widgets.list.push(WidgetData { spec, root, value, body, shown: Vec::new() });
        WidgetMut { scene: self, id: WidgetId { root, value, holds: PhantomData } }
    }

    /// The widget with this name, if it holds a `T`.
    pub fn find_widget<T: WidgetValue>(&self, name: &str) -> Option<WidgetId<T>> {
        let value = self.data().values.find(name)?;
        let widget = self.data().widgets.list.iter().find(|widget| widget.value == value)?;
        T::from_value(widget.spec.value).map(|_| WidgetId { root: widget.root, value, holds: PhantomData })
    }

    /// Every widget and scene-file value that has a name, with what it holds, in the order of adding.
    pub fn named_values(&self) -> impl Iterator<Item = (&str, Value)> {
        let values = &self.data().values;
        values.named().map(|(name, id)| (name, values.get(id)))
    }

    /// What the widget or the scene-file value with this name holds.
    pub fn named_value(&self, name: &str) -> Option<Value> {
        self.data().values.find(name).map(|id| self.data().values.get(id))
    }

    /// Gives a widget or a scene-file value the nearest value that its range and step allow.
    ///
    /// # Errors
    /// If nothing has that name, it holds another type, or it comes from a formula.
    pub fn set_named_value(&mut self, name: &str, value: Value) -> Result<()> {
        self.data_mut().values.set_by_name(name, value)
    }

    /// The root object of the widget that keys go to.
    pub fn focused_widget(&self) -> Option<ObjectId> {
        self.data().widgets.focus
    }

    /// What a widget holds.
    ///
    /// # Panics
    /// If the handle belongs to another scene.
    pub fn value<T: WidgetValue>(&self, widget: WidgetId<T>) -> T {
        T::from_value(self.data().values.get(widget.value)).expect("the widget belongs to another scene")
    }

    /// Gives a widget the nearest value that its range and step allow.
    pub fn set_value<T: WidgetValue>(&mut self, widget: WidgetId<T>, value: T) {
        self.data_mut().values.set(widget.value, value.into_value());
    }
}
