//! A model's own lights and cameras, which a scene takes only when it shows that model alone.

use serde::{Deserialize, Serialize};
use turnery_core::{
    camera::Projection,
    error::{Error, ErrorKind, Result, printable_name},
    facade::{Facade, FacadeMut},
    scene::{ObjectId, Scene},
    studio::ModelSetup,
};

use super::{Model, ModelData};
use crate::pack::{As, Packed};

/// A camera of a model. It looks along its node's -Z, with +Y up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Viewpoint {
    /// May be empty.
    pub name: String,
    /// The index of its node.
    pub node: usize,
    /// In the file's units.
    #[serde(with = "As::<Packed>")]
    pub projection: Projection,
}

impl ModelData {
    /// As [`Self::instantiate`], and also adds the model's lights, and looks through its chosen camera.
    pub fn stage(&self, scene: &mut Scene, world_from_file: glam::DAffine3) -> ObjectId {
        let (root, objects) = self.add_objects(scene, world_from_file);
        let scene = scene.data_mut();
        let Some(setup) = ModelSetup::of(&scene.graph, root, world_from_file) else { return root };
        let lights: Vec<_> = self.lights.iter().map(|(node, light)| (objects[*node], light)).collect();
        setup.add_lights(&mut scene.graph, &lights);
        if let Some(viewpoint) = self.camera.map(|camera| &self.cameras[camera]) {
            setup.look_through(
                &mut scene.camera,
                scene.graph.world_matrix(objects[viewpoint.node]),
                viewpoint.projection,
            );
        }
        root
    }

    /// Has only one animation play, given by name or by number from 0.
    ///
    /// # Errors
    /// If there is none such. The message lists those that there are.
    pub fn choose_animation(&mut self, wanted: &str) -> Result<()> {
        let clip = self.find_animation(wanted)?;
        std::sync::Arc::make_mut(&mut self.rig).playing = vec![clip];
        Ok(())
    }

    /// The index of the animation with this name, or with this number from 0.
    ///
    /// # Errors
    /// If there is none such. The message lists those that there are.
    pub fn find_animation(&self, wanted: &str) -> Result<usize> {
        choose("animation", self.rig.clips.iter().map(|clip| &clip.name), wanted)
    }

    /// Chooses, by name or by number from 0, the camera that [`Self::stage`] looks through.
    ///
    /// # Errors
    /// If there is none such. The message lists those that there are.
    pub fn choose_camera(&mut self, wanted: &str) -> Result<()> {
        self.camera = Some(choose("camera", self.cameras.iter().map(|camera| &camera.name), wanted)?);
        Ok(())
    }
}

impl Model {
    /// The same model, playing only this one of its animations, given by name or by number from 0.
    ///
    /// # Errors
    /// If there is none such. The message lists those that there are.
    pub fn with_animation(&self, animation: &str) -> Result<Self> {
        let mut model = self.data().clone();
        model.choose_animation(animation).map(|()| Self::from_data(model))
    }

    /// Switches an instance of this model to one of its animations, given by name or by number from 0. `root` is what
    /// adding the model to the scene gave.
    ///
    /// # Errors
    /// As [`Self::with_animation`].
    pub fn play(&self, scene: &mut Scene, root: ObjectId, animation: &str) -> Result<()> {
        scene.data_mut().chosen_animations.insert(root, self.data().find_animation(animation)?);
        Ok(())
    }

    /// Holds an instance of a model at so many seconds into its animation. With `None` it goes by the scene's clock.
    pub fn set_time(scene: &mut Scene, root: ObjectId, seconds: Option<f64>) {
        match seconds.filter(|seconds| seconds.is_finite()) {
            Some(seconds) => scene.data_mut().model_clocks.insert(root, seconds),
            None => scene.data_mut().model_clocks.remove(&root),
        };
    }
}

/// The index of the name that is wanted, which may be given as its number.
pub(crate) fn choose<'a>(what: &str, names: impl Iterator<Item = &'a String>, wanted: &str) -> Result<usize> {
    let names: Vec<_> = names.collect();
    let by_number = || wanted.parse().ok().filter(|&number| number < names.len());
    names.iter().position(|&name| name == wanted).or_else(by_number).ok_or_else(|| {
        let (wanted, names) = (printable_name(wanted), listed(names.iter().copied()));
        Error::of(ErrorKind::NotFound, format_args!("there is no {what} `{wanted}`; the model has {names}"))
    })
}

/// Names with their numbers, to choose from.
pub(crate) fn listed<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let listed: Vec<_> = names.enumerate().map(|(number, name)| format!("{number} {name:?}")).collect();
    if listed.is_empty() { "none".to_owned() } else { listed.join(", ") }
}
