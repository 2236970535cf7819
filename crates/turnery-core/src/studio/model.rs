//! Fitting a model's own lights and camera, whose units may be anything, to the scene that shows it alone.

use glam::{Affine3A, DAffine3, Vec3};

use crate::{
    camera::{Camera, Projection},
    facade::{Facade, FacadeMut},
    graph::Graph,
    handle::ObjectId,
    light::{Light, LightData, MAX_LIGHTS},
    math::Aabb,
    ray::PreciseRay,
};

/// Lights in real units are turned down until together they give at most this much at the model's middle.
const BRIGHTEST: f32 = 1.5;

/// The glass of a bulb is within this share of the model's radius from its light.
const BULB_REACH: f32 = 0.3;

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
            let shadows = light.shadows && (!light.falloff || self.let_out(graph, placement.translation.into()));
            graph.add_light(Light::from_data(LightData {
                parent: Some(parent),
                intensity,
                look_at,
                shadows,
                ..light.clone()
            }));
        }
    }

    /// If a light at this place is shut in, as by its bulb, stops that from casting shadows. Tells whether the light can
    /// still cast them, which it cannot if the bulb is one mesh with much else.
    fn let_out(&self, graph: &mut Graph, place: Vec3) -> bool {
        let around = Aabb::around([place]).grown(BULB_REACH * self.radius);
        // Toward the corners and the faces of a cube, turned so that no ray runs along an edge of a model.
        let cube = Aabb::around([Vec3::NEG_ONE, Vec3::ONE])
            .corners()
            .into_iter()
            .chain(Vec3::AXES.into_iter().flat_map(|it| [it, -it]));
        let directions: Vec<_> = cube.map(|it| it.normalize().rotate_x(0.1).rotate_y(0.2).as_dvec3()).collect();
        let (mut is_blocked, mut walls) = (vec![false; directions.len()], Vec::new());
        graph.for_each_mesh(|placement, mesh| {
            let bounds = mesh.data().bounds.transformed(&placement.world);
            if mesh.triangle_count() == 0 || bounds.intersection(around).is_empty() {
                return;
            }
            let (from_world, mut is_met) = (placement.world.as_daffine3().inverse(), false);
            for (&direction, is_blocked) in directions.iter().zip(&mut is_blocked).filter(|_| from_world.is_finite()) {
                let ray = PreciseRay { origin: place.as_dvec3(), direction }.transformed(&from_world);
                mesh.data().cast(&ray, (BULB_REACH * self.radius).into(), |_, _| {
                    (*is_blocked, is_met) = (true, true);
                    0.0
                });
            }
            walls.extend(
                is_met.then(|| (placement.object.id(), bounds.size().length() < 3.5 * BULB_REACH * self.radius)),
            );
        });
        if is_blocked.iter().filter(|&&is_blocked| !is_blocked).count() > 2 {
            return true;
        }
        let is_bulb = |wall: &&(ObjectId, bool)| wall.1;
        walls.iter().filter(is_bulb).for_each(|&(bulb, _)| _ = graph[bulb].set_casts_shadow(false));
        // A bulb may hang close to a wall, which it then shadows as it should.
        walls.iter().any(|wall| is_bulb(&wall))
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
