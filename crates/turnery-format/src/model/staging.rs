//! A model's own lights and cameras, which a scene takes only when it shows that model alone.

use glam::{Affine3A, Vec3};
use turnery_core::{
    camera::Projection,
    error::{Error, Result},
    facade::{Facade, FacadeMut},
    light::{Light, LightData, MAX_LIGHTS},
    scene::{ObjectId, Scene},
};

use super::{Model, ModelData};

/// Lights in real units are turned down until together they give at most this much at the model's middle.
const BRIGHTEST: f32 = 1.5;

/// A camera of a model. It looks along its node's -Z, with +Y up.
#[derive(Clone, Debug)]
pub struct Viewpoint {
    /// May be empty.
    pub name: String,
    /// The index of its node.
    pub node: usize,
    /// In the file's units.
    pub projection: Projection,
}

impl ModelData {
    /// As [`Self::instantiate`], and also adds the model's lights, and looks through its chosen camera.
    pub fn stage(&self, scene: &mut Scene, world_from_file: glam::DAffine3) -> ObjectId {
        let (root, objects) = self.add_objects(scene, world_from_file);
        let Some(bounds) = scene.bounds_of(root) else { return root };
        let (center, radius) = (Vec3::from_array(bounds.center().into()), bounds.size().length() / 2.0);
        let scale = world_from_file.matrix3.determinant().abs().cbrt() as f32;
        let placement = |scene: &Scene, node: usize| scene.data().world_matrix(objects[node]);
        let reach = |placement: Affine3A| center.distance(placement.translation.into()).max(radius / 2.0);

        let at_center = |(node, light): &(usize, LightData)| {
            light.intensity * if light.falloff { (scale / reach(placement(scene, *node))).powi(2) } else { 1.0 }
        };
        let exposure = (BRIGHTEST / self.lights.iter().take(MAX_LIGHTS).map(at_center).sum::<f32>().abs()).min(1.0);
        for (node, light) in self.lights.iter().take(MAX_LIGHTS) {
            let intensity = light.intensity * exposure * if light.falloff { scale * scale } else { 1.0 };
            // A light's softness and shadow frustum go by the distance to what it aims at.
            let placement = placement(scene, *node);
            let look_at = light.look_at * reach(placement) / placement.z_axis.length().max(f32::MIN_POSITIVE);
            scene.add_light(Light::from_data(LightData {
                parent: Some(objects[*node]),
                intensity,
                look_at,
                ..light.clone()
            }));
        }

        if let Some(viewpoint) = self.camera.map(|camera| &self.cameras[camera]) {
            let placement = placement(scene, viewpoint.node);
            let (eye, forward) =
                (Vec3::from(placement.translation), -Vec3::from(placement.z_axis).normalize_or(Vec3::Z));
            let camera = scene.camera_mut().set_position(eye).set_up(placement.y_axis.normalize_or_zero());
            camera.look_at(eye + forward * reach(placement)).data_mut().projection = match viewpoint.projection {
                Projection::Orthographic { height } => Projection::Orthographic { height: height * scale },
                perspective => perspective,
            };
        }
        root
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
    /// The same model, playing only this one of its glTF animations, given by name or by number from 0.
    ///
    /// # Errors
    /// If there is none such. The message lists those that there are.
    pub fn with_animation(&self, animation: &str) -> Result<Self> {
        let mut model = self.data().clone();
        let clip = choose("animation", model.rig.clips.iter().map(|clip| &clip.name), animation)?;
        std::sync::Arc::make_mut(&mut model.rig).playing = vec![clip];
        Ok(Self::from_data(model))
    }
}

fn choose<'a>(what: &str, names: impl Iterator<Item = &'a String>, wanted: &str) -> Result<usize> {
    let names: Vec<_> = names.collect();
    let by_number = || wanted.parse().ok().filter(|&number| number < names.len());
    names.iter().position(|&name| name == wanted).or_else(by_number).ok_or_else(|| {
        let listed: Vec<_> = names.iter().enumerate().map(|(number, name)| format!("{number} {name:?}")).collect();
        let listed = if listed.is_empty() { "none".to_owned() } else { listed.join(", ") };
        Error::new(format_args!("there is no {what} `{wanted}`; the model has {listed}"))
    })
}
