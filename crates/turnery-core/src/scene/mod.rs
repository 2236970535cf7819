//! The scene: a tree of objects, with lights, a camera, named values and a clock.

mod clock;
mod curves;
mod graph;
mod look;
mod object;
mod session;
mod survey;
mod values;

use std::ops::{Index, IndexMut};

use glam::DAffine3;
use slotmap::SlotMap;

pub use clock::Driver;
pub use curves::{Curve, NamedCurve};
pub use graph::{Part, Placement};
pub use look::{Background, Inspection, Look, Term, ToneMap};
pub use object::{Layer, Object, ObjectData, ObjectId};
pub use session::Session;
pub use values::{Domain, Value, ValueId, Values};

use self::object::ObjectKey;
use crate::{
    camera::{Camera, View},
    draw::Studio,
    error::Diagnostic,
    facade::{Facade, FacadeMut},
    light::{Light, LightId, LightKey},
};

/// A tree of objects, with lights, a camera, named values and a clock.
///
/// Index it with a handle to reach an object or a light: `scene[vase].set_color(color)`. As with a slice, indexing
/// panics if the thing is not there, and [`Scene::get`] does not.
#[derive(Default)]
pub struct Scene(SceneData);

/// The inside of a scene.
pub struct SceneData {
    objects: SlotMap<ObjectKey, Object>,
    roots: Vec<ObjectId>,
    lights: SlotMap<LightKey, Light>,
    revision: u64,
    /// For a window's title bar.
    pub title: String,
    /// The camera.
    pub camera: Camera,
    /// Background, ambient light and the like.
    pub look: Look,
    /// Named values, which widgets show and expressions read.
    pub values: Values,
    /// The paths and tracks that expressions call by name.
    pub curves: Vec<NamedCurve>,
    /// What moves things as time passes or values change, in the order in which they run.
    pub drivers: Vec<Box<dyn Driver>>,
    pub(crate) motions: crate::motion::Motions,
    /// The clock, the view's size and the state of the user's hands.
    pub session: Session,
    /// Widgets, panels, gizmos and draggable objects.
    pub widgets: crate::widget::Widgets,
    /// What is kept between picks.
    pub picking: crate::ray::Picking,
    /// Back to the coordinates of the model file, if the viewer recentred, scaled or turned it.
    pub file_from_world: DAffine3,
    /// Where the floor and the key light stand, once there is something to stand around.
    pub studio: Option<Studio>,
    /// The viewer's keys, clicks and messages.
    pub viewer: crate::viewer::Viewer,
}

impl Default for SceneData {
    fn default() -> Self {
        Self {
            objects: SlotMap::default(),
            roots: Vec::new(),
            lights: SlotMap::default(),
            revision: 0,
            title: String::new(),
            camera: Camera::default(),
            look: Look::default(),
            values: Values::default(),
            curves: Vec::new(),
            drivers: Vec::new(),
            motions: Default::default(),
            session: Session::default(),
            widgets: Default::default(),
            picking: Default::default(),
            file_from_world: DAffine3::IDENTITY,
            studio: None,
            viewer: Default::default(),
        }
    }
}

impl SceneData {
    /// Rises whenever an object may have changed, so that caches know when to look again.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// How many objects there are, hidden or not.
    pub fn object_count(&self) -> usize {
        self.objects.len()
    }

    /// Every light.
    pub fn lights(&self) -> impl Iterator<Item = &Light> {
        self.lights.values()
    }

    /// Every light, to change.
    pub fn lights_mut(&mut self) -> impl Iterator<Item = &mut Light> {
        self.lights.values_mut()
    }

    /// The view through which a layer is seen.
    pub fn view(&self, layer: Layer) -> View {
        match layer {
            Layer::World | Layer::Front => View::new(self.camera.data(), self.session.view_size),
            Layer::Screen => View::screen(self.session.view_size),
        }
    }
}

crate::facade::newtype_facade!(Scene, SceneData);

impl Scene {
    /// An empty scene, with studio lights and a camera that frames whatever is added.
    pub fn new() -> Self {
        Self::default()
    }

    /// The camera.
    pub fn camera(&self) -> &Camera {
        &self.0.camera
    }

    /// The camera, to change.
    pub fn camera_mut(&mut self) -> &mut Camera {
        &mut self.0.camera
    }

    /// Adds a light. The first one replaces the studio lights; at most 16 shine at once.
    pub fn add_light(&mut self, mut light: Light) -> &mut Light {
        let key = self.0.lights.insert_with_key(|key| {
            light.data_mut().id = LightId(key);
            light
        });
        &mut self.0.lights[key]
    }

    /// Removes a light, if it is still there.
    pub fn remove_light(&mut self, light: LightId) {
        self.0.lights.remove(light.0);
    }

    /// The warnings since the last call: a missing texture, say, or an expression that gave no number.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.take_diagnostics().iter().map(Diagnostic::to_string).collect()
    }

    /// As [`Self::take_warnings`], each with its kind and its place.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.0.session.warnings)
    }
}

impl Index<LightId> for Scene {
    type Output = Light;
    fn index(&self, light: LightId) -> &Light {
        self.0.lights.get(light.0).expect("the light was removed, or belongs to another scene")
    }
}

impl IndexMut<LightId> for Scene {
    fn index_mut(&mut self, light: LightId) -> &mut Light {
        self.0.lights.get_mut(light.0).expect("the light was removed, or belongs to another scene")
    }
}
