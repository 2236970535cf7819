//! Fitting a model's own lights and camera, whose units may be anything, to the scene that shows it alone.

use glam::{Affine3A, DAffine3, Vec3};

use crate::{
    camera::{Camera, Projection},
    facade::{Facade, FacadeMut},
    graph::Graph,
    handle::ObjectId,
    light::{Light, LightData, MAX_LIGHTS},
};

/// Lights in real units are turned down until together they give at most this much at the model's middle.
const BRIGHTEST: f32 = 1.5;

/// Where a model stands, and how its file's lengths were scaled.
pub struct ModelSetup {
    center: Vec3,
    radius: f32,
    scale: f32,
}

impl ModelSetup {
    /// For the model under `root`, unless it shows nothing.
    pub fn of(graph: &Graph, root: ObjectId, world_from_file: DAffine3) -> Option<Self> {
        let bounds = Some(graph.bounds_of(root)).filter(|bounds| !bounds.is_empty())?;
        let scale = world_from_file.matrix3.determinant().abs().cbrt() as f32;
        Some(Self { center: bounds.center(), radius: bounds.size().length() / 2.0, scale })
    }

    /// How far something that is placed so must see or shine.
    fn reach(&self, placement: Affine3A) -> f32 {
        self.center.distance(placement.translation.into()).max(self.radius / 2.0)
    }

    /// Adds its lights, each under the object that is given with it.
    pub fn add_lights(&self, graph: &mut Graph, lights: &[(ObjectId, &LightData)]) {
        let (lights, scale) = (&lights[..lights.len().min(MAX_LIGHTS)], self.scale);
        let at_center = lights.iter().map(|&(parent, light)| {
            light.intensity * if light.falloff { (scale / self.reach(graph.world_matrix(parent))).powi(2) } else { 1.0 }
        });
        let exposure = (BRIGHTEST / at_center.sum::<f32>().abs()).min(1.0);
        for &(parent, light) in lights {
            let intensity = light.intensity * exposure * if light.falloff { scale * scale } else { 1.0 };
            // A light's softness and shadow frustum go by the distance to what it aims at.
            let placement = graph.world_matrix(parent);
            let look_at = light.look_at * self.reach(placement) / placement.z_axis.length().max(f32::MIN_POSITIVE);
            graph.add_light(Light::from_data(LightData { parent: Some(parent), intensity, look_at, ..light.clone() }));
        }
    }

    /// Makes a camera look along the -Z of a placement, with a projection in the file's units.
    pub fn look_through(&self, camera: &mut Camera, placement: Affine3A, projection: Projection) {
        let (eye, forward) = (Vec3::from(placement.translation), -Vec3::from(placement.z_axis).normalize_or(Vec3::Z));
        camera.set_position(eye).set_up(placement.y_axis.normalize_or_zero());
        camera.look_at(eye + forward * self.reach(placement)).data_mut().projection = match projection {
            Projection::Orthographic { height } => Projection::Orthographic { height: height * self.scale },
            perspective => perspective,
        };
    }
}
