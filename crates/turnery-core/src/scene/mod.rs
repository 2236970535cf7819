//! The scene, which holds its parts and gives them one public face. Each part is a module below this one.

mod animation;
mod clock;
mod controls;
mod curves;
mod driver;
mod figures;
mod layout;
mod lights;
mod look;
mod objects;
mod part;
mod picking;
mod points;
mod provenance;
mod reload;
mod slides;
mod state;
#[cfg(test)]
mod tests;
mod tools;
mod warnings;
mod widgets;

use std::any::Any;

use glam::DAffine3;
use rustc_hash::FxHashMap;

pub use curves::{Curve, NamedCurve};
pub use driver::{Driver, Drivers, SharedDriver};
pub use part::Part;
pub use provenance::{Animation, Joint, JointKind, Provenance};
pub use reload::UserChanges;
pub use widgets::WidgetMut;

use self::{animation::Motions, state::Beginning};
use crate::{
    camera::{Camera, CameraScript, View},
    facade::{Facade, newtype_facade},
    figure::Figures,
    graph::{Graph, Viewport},
    layout::Subject,
    pick::Picking,
    session::Session,
    studio::Studio,
    viewer::Viewer,
    widget::Controls,
};
// What goes into a scene, for the crates that build one.
pub use crate::{
    graph::{Layer, Object, ObjectData, PickProxy, Placement},
    handle::ObjectId,
    look::{Background, Inspection, Look, Term, ToneMap},
    values::{Domain, Setting, Value, ValueId, Values},
    widget::{ChangedValue, MovedObject},
};

/// A tree of objects, with lights, a camera, named values and a clock.
///
/// Index it with a handle to reach an object or a light: `scene[vase].set_color(color)`. As with a slice, indexing
/// panics if the thing is not there, and [`Scene::get`] does not. A handle finds nothing in any scene but the one that
/// gave it out, and a scene that is loaded again is another scene.
///
/// ```
/// # use turnery_core::{mesh::Mesh, scene::Scene};
/// let mut scene = Scene::new();
/// let ball = scene.add(Mesh::sphere(0.5)).set_name("ball").id();
/// scene[ball].set_position([0.0, 1.0, 0.0]);
/// assert_eq!(scene.find("ball"), Some(ball));
/// ```
#[derive(Default)]
pub struct Scene(SceneData);
newtype_facade!(Scene, SceneData);

/// The parts of a scene.
#[derive(Default)]
pub struct SceneData {
    /// Objects and lights.
    pub graph: Graph,
    /// The camera.
    pub camera: Camera,
    /// Where a scene file's expressions want the camera, if they move it.
    pub camera_script: CameraScript,
    /// Named values, which widgets show and expressions read.
    pub values: Values,
    /// The paths and tracks that expressions call by name.
    pub curves: Vec<NamedCurve>,
    /// Background, ambient light and the like.
    pub look: Look,
    /// Where the floor and the key light stand, once there is something to stand around.
    pub studio: Option<Studio>,
    /// Widgets, panels, gizmos and draggable objects.
    pub controls: Controls,
    /// Labels, notes, plots, axes, trails and slides.
    pub figures: Figures,
    /// The clock, the view's size and the state of the user's hands.
    pub session: Session,
    /// The viewer's keys, clicks and messages.
    pub viewer: Viewer,
    /// What moves things as time passes or values change.
    pub drivers: Drivers,
    motions: Motions,
    /// For the root of each model whose animation was chosen after it was added, the index of that animation.
    pub chosen_animations: FxHashMap<ObjectId, usize>,
    /// For the root of each model that does not go by the scene's clock, its own time.
    pub model_clocks: FxHashMap<ObjectId, f64>,
    /// What its model files say of themselves.
    pub provenance: Provenance,
    /// What is kept between picks.
    pub picking: Picking,
    /// For a window's title bar.
    pub title: String,
    /// What it shows, in words, for a screen reader.
    pub description: String,
    /// The values that move or jump by themselves, and so are no part of the state.
    pub self_changing: Vec<ValueId>,
    /// Whether its drivers read the camera's or a light's frustum, which is fitted only after they have run.
    pub reads_frusta: bool,
    beginning: Beginning,
    subject: Subject,
    /// What shows in place of the camera's view, while the user looks from a light.
    pub(crate) light_view: Option<Viewport>,
    /// Back to the coordinates of the model file, if the viewer recentred, scaled or turned it.
    pub file_from_world: DAffine3,
    /// What it was built from, for the crate that built it.
    pub origin: Option<Box<dyn Any + Send + Sync>>,
}

impl SceneData {
    /// What shows now.
    pub fn viewport(&self) -> Viewport {
        let light_view = self.light_view.filter(|_| self.look.inspection.view_from_light.is_some());
        light_view.unwrap_or_else(|| Viewport::new(self.camera.data(), self.session.view_size))
    }

    /// The view through which a layer is seen.
    pub fn view(&self, layer: Layer) -> View {
        self.viewport().view(layer)
    }
}

impl Scene {
    /// An empty scene, with studio lights and a camera that frames whatever is added.
    pub fn new() -> Self {
        Self::default()
    }

    /// What a window or a page that shows it is called. A loaded scene has its file's title or name.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// Sets what a window or a page that shows it is called.
    pub fn set_title(&mut self, title: impl Into<String>) -> &mut Self {
        self.0.title = title.into();
        self
    }

    /// What it shows, in words.
    pub fn description(&self) -> &str {
        &self.0.description
    }

    /// Says what it shows, for the readers of a page who cannot see it.
    pub fn set_description(&mut self, description: impl Into<String>) -> &mut Self {
        self.0.description = description.into();
        self
    }

    /// The camera.
    pub fn camera(&self) -> &Camera {
        &self.0.camera
    }

    /// The camera, to change.
    pub fn camera_mut(&mut self) -> &mut Camera {
        &mut self.0.camera
    }

    /// Whether the viewer's keys and clicks are on.
    pub fn viewer_tools(&self) -> bool {
        self.0.viewer.is_on
    }

    /// Turns on the toolbar, keys and clicks of the `turnery` command's window: standard views, aids, measuring, and
    /// `?` for help. A scene that is loaded from a file has them already.
    pub fn set_viewer_tools(&mut self, on: bool) -> &mut Self {
        self.0.viewer.is_on = on;
        self
    }
}
