//! Plays tracks on a scene's objects and camera.

use super::{Driver, Object, ObjectId, Scene, SceneData};
use crate::{
    camera::{Camera, CameraScript},
    curve::Spline,
    facade::FacadeMut,
    graph::Graph,
    math::{Rotation, Vector},
    motion::{Keyframe, Track},
};

/// Poses an object or the camera for the seconds since the motion began.
type Pose = Box<dyn FnMut(&mut Graph, &mut Camera, f64) + Send + Sync>;

struct Motion {
    /// `None` for the camera.
    object: Option<ObjectId>,
    start: f64,
    duration: f64,
    pose: Pose,
}

/// The motions that are under way in a scene.
#[derive(Default)]
pub(super) struct Motions {
    playing: Vec<Motion>,
    has_player: bool,
}

struct Player;

impl Driver for Player {
    fn update(&mut self, scene: &mut Scene, _elapsed: f64) {
        let SceneData { motions, graph, camera, session, .. } = &mut scene.0;
        motions.playing.retain_mut(|motion| {
            if motion.object.is_some_and(|object| !graph.contains(object)) {
                return false;
            }
            // Only the user's moves are added to a path. It overrules a program's.
            if motion.object.is_none() && !session.user_moved_camera {
                camera.data_mut().follows = None;
            }
            let age = session.time - motion.start;
            (motion.pose)(graph, camera, age);
            age < motion.duration
        });
    }

    fn glimpse(&mut self, scene: &mut Scene, elapsed: f64) {
        self.update(scene, elapsed);
    }

    fn is_animating(&self, scene: &Scene) -> bool {
        !scene.0.motions.playing.is_empty()
    }
}

impl Scene {
    fn play<T: Keyframe>(
        &mut self,
        object: Option<ObjectId>,
        track: Track<T>,
        mut apply: impl FnMut(&mut Graph, &mut Camera, T) + Send + Sync + 'static,
    ) {
        let SceneData { motions, drivers, graph, camera, session, .. } = &mut self.0;
        if object.is_some_and(|object| !graph.contains(object)) {
            return;
        }
        apply(graph, camera, track.sample(0.0));
        let duration = track.end();
        let pose: Pose = Box::new(move |graph, camera, age| apply(graph, camera, track.sample(age)));
        motions.playing.push(Motion { object, start: session.time, duration, pose });
        if !motions.has_player {
            motions.has_player = true;
            drivers.push(Box::new(Player));
        }
    }

    /// Plays a track from now on, giving its value to a setter: `scene.animate(arm, swing, Object::set_rotation)`.
    ///
    /// It plays until the track ends, the object is removed, or [`Self::stop`] is called.
    pub fn animate<T: Keyframe>(
        &mut self,
        object: ObjectId,
        track: Track<T>,
        mut set: impl FnMut(&mut Object, T) -> &mut Object + Send + Sync + 'static,
    ) {
        self.play(Some(object), track, move |graph, _, value| _ = set(&mut graph[object], value));
    }

    /// Moves an object along a path in its parent's space, upright and with its +Z forward. `progress` gives the
    /// path's `u` from now on.
    pub fn follow(&mut self, object: ObjectId, path: &Spline, progress: Track<f32>) {
        let (path, up) = (path.clone(), self.0.look.upright.axis());
        self.animate(object, progress, move |object, u| {
            object.set_position(path.point(u)).set_rotation(Rotation::facing(path.tangent(u), up))
        });
    }

    /// Moves the camera along a path, in place of any that it followed. It looks at `target`, or else ahead.
    ///
    /// Whatever the user turns, pans or zooms meanwhile is added to the path.
    pub fn follow_with_camera(&mut self, path: &Spline, progress: Track<f32>, target: Option<Vector>) {
        self.stop_camera();
        let (path, pivot_distance) = (path.clone(), path.length() / 8.0);
        let mut script = CameraScript::default();
        self.play(None, progress, move |_, camera, u| {
            let eye = path.point(u);
            let target = target.unwrap_or(eye + path.tangent(u) * pivot_distance);
            script.direct(camera, |camera| _ = camera.set_position(eye).look_at(target));
        });
    }

    /// Stops every track that plays on an object, and leaves it as it is.
    pub fn stop(&mut self, object: ObjectId) {
        self.0.motions.playing.retain(|motion| motion.object != Some(object));
    }

    /// Stops the camera following a path, and leaves it where it is.
    pub fn stop_camera(&mut self) {
        self.0.motions.playing.retain(|motion| motion.object.is_some());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::motion::Playback;

    fn ramp() -> Track<f32> {
        Track::new([(0.0, 0.0), (2.0, 1.0)]).unwrap()
    }

    #[test]
    fn a_track_starts_when_it_is_bound_and_lets_go_when_it_ends() {
        let mut scene = Scene::new();
        let object = scene.add(Object::group()).id();
        scene.advance(10.0);
        scene.animate(object, Track::new([(0.0, Vector::ZERO), (2.0, Vector::X)]).unwrap(), Object::set_position);
        scene.advance(0.5);
        assert!(scene[object].position().x == 0.25 && Player.is_animating(&scene));
        scene.advance(5.0);
        assert!(scene[object].position().x == 1.0 && !Player.is_animating(&scene));
    }

    #[test]
    fn a_loop_ends_when_stopped_or_when_its_object_goes() {
        for end in [Scene::stop, Scene::remove] {
            let mut scene = Scene::new();
            let object = scene.add(Object::group()).id();
            scene.animate(object, ramp().playback(Playback::Loop), |object, x| object.set_position([x; 3]));
            scene.advance(100.0);
            assert!(Player.is_animating(&scene));
            end(&mut scene, object);
            scene.advance(1.0);
            assert!(!Player.is_animating(&scene));
        }
    }

    #[test]
    fn followers_face_along_the_path() {
        let (mut scene, path) = (Scene::new(), Spline::new([Vector::ZERO, Vector::X * 8.0]));
        let car = scene.add(Object::group()).id();
        scene.follow(car, &path, ramp());
        scene.follow_with_camera(&path, ramp(), None);
        scene.advance(1.0);
        assert!((scene.world_matrix(car).point([0.0, 1.0, 1.0]) - Vector::new(5.0, 1.0, 0.0)).length() < 1e-6);
        assert_eq!((scene.camera().position(), scene.camera().target()), (Vector::X * 4.0, Vector::X * 5.0));
    }
}
