//! Circling the camera around its subject.

use crate::{
    camera::Camera,
    facade::FacadeMut,
    math::{Glam, Rotation},
};

impl Camera {
    /// Carries the eye around the target, anticlockwise as seen from above. A camera that frames the scene goes on
    /// doing so, from far enough that no angle needs another distance.
    pub fn circle(&mut self, degrees: f32) -> &mut Self {
        let camera = self.data_mut();
        camera.position =
            camera.look_at + Rotation::about(camera.up, degrees).glam() * (camera.position - camera.look_at);
        if let Some(framing) = &mut camera.framing {
            framing.all_round = true;
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        facade::Facade,
        mesh::Mesh,
        scene::{Layer, Scene},
    };

    #[test]
    fn a_long_box_stays_in_view_at_one_distance() {
        let mut scene = Scene::new();
        scene.add(Mesh::cuboid([0.5, 1.0, 9.0]));
        let mut distances = Vec::new();
        for _ in 0..12 {
            scene.camera_mut().circle(30.0);
            scene.set_view_size(300.0, 400.0);
            let (view, corners) = (scene.data().view(Layer::World), scene.data().graph.content_bounds().corners());
            assert!(corners.iter().all(|&at| view.normalized(view.project(at).unwrap()).abs().max_element() < 1.0));
            distances.push(scene.camera().data().distance());
        }
        assert!(distances.iter().all(|distance| (distance / distances[0] - 1.0).abs() < 2e-3));
    }
}
