//! Asking a scene what a ray or a pixel meets.

use glam::{DAffine3, DVec3, Vec2};

use super::{Layer, Scene, SceneData};
use crate::{
    pick::{FileHit, Hit, Picker, RayQuery},
    ray::{PreciseRay, Ray},
};

impl Scene {
    /// The camera's ray through a position in logical pixels, from the view's top left corner.
    pub fn ray_at(&self, pixel: [f32; 2]) -> Ray {
        self.0.view(Layer::World).ray(pixel.into())
    }

    /// The nearest thing that a ray hits. Both sides of a triangle count; lines and points do not.
    pub fn pick(&self, ray: Ray) -> Option<Hit> {
        self.cast(ray).nearest()
    }

    /// What shows at a position in logical pixels. Unlike [`Self::pick`], it heeds the camera's near and far planes.
    pub fn pick_at(&self, pixel: [f32; 2]) -> Option<Hit> {
        self.0.picker().content_at(pixel.into())
    }

    /// Starts a query that can filter objects, end early, or ask for any or all hits.
    pub fn cast(&self, ray: Ray) -> RayQuery<'_> {
        RayQuery::new(&self.0.graph, &self.0.picking, ray.precise())
    }

    /// As [`Self::pick`], for a ray in the coordinates of the file that the scene was opened from.
    pub fn pick_in_file(&self, origin: [f64; 3], direction: [f64; 3]) -> Option<FileHit> {
        let ray = self.0.rays_from_file()(origin.into(), direction.into());
        RayQuery::new(&self.0.graph, &self.0.picking, ray).nearest().map(|hit| self.in_file(hit))
    }

    /// A hit in the coordinates of the file that the scene was opened from.
    pub fn in_file(&self, hit: Hit) -> FileHit {
        FileHit::new(&hit, &self.0.file_from_world)
    }
}

impl SceneData {
    /// Takes an origin and a direction in the file's coordinates to a ray in the world.
    pub(crate) fn rays_from_file(&self) -> impl Fn(DVec3, DVec3) -> PreciseRay + use<> {
        let (shift, turn) =
            (self.file_from_world.translation, DAffine3::from_mat3(self.file_from_world.matrix3.inverse()));
        // The large offsets of survey coordinates cancel exactly only if they are subtracted first.
        move |origin, direction| {
            PreciseRay { origin: origin - shift, direction: direction / direction.abs().max_element() }
                .transformed(&turn)
        }
    }

    /// The ray through the pointer when it was last over the view, or until then through the view's middle.
    pub fn pointer_ray(&self) -> Ray {
        self.session.pointer.ray.unwrap_or_else(|| self.view(Layer::World).ray(self.session.view_size / 2.0))
    }

    /// What shows at a position in logical pixels, furniture included. The hit is in its layer's coordinates.
    pub fn pick_pixel(&self, pixel: Vec2) -> Option<(Hit, Layer)> {
        self.picker().under_pointer(pixel)
    }

    pub(super) fn picker(&self) -> Picker<'_> {
        Picker { graph: &self.graph, picking: &self.picking, viewport: self.viewport() }
    }
}
