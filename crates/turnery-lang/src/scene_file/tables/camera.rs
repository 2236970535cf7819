//! `[camera]`.

use turnery_core::{
    camera::{Camera, Control, Projection},
    facade::{Facade, FacadeMut},
    math::Aabb,
    scene::Scene,
};

use super::path::{ALONG, spline};
use crate::scene_file::{
    binding::Resource,
    compile::Context,
    entry::Entry,
    form::Numbers,
    key::{Effect, Key, Kind::*, Sets, Words, key, number, vector, words},
    loading::Loading,
    section::Section,
};

pub(in crate::scene_file) static CAMERA: Section =
    Section::new("camera", "The camera says where the scene is seen from.", &[KEYS]).single();

const CONTROLS: Words<Control> =
    words!["arcball" => Control::Arcball, "orbit" => Control::Orbit, "none" => Control::None];
const PROJECTIONS: Words<fn(&mut Camera, Numbers)> = words![
    "perspective" => |camera, lens| _ = camera.set_perspective(number(lens.of("fov"))),
    "orthographic" => set_orthographic,
];

const KEYS: &[Key] = &[
    key("position", Vector, "", "The eye is here. If this is not given, the camera frames the whole scene.")
        .setting(Sets::Eye)
        .does(Effect::Scene(|scene, x| _ = scene.camera_mut().set_position(vector(x)))),
    key("from", Vector, "", "The camera frames the whole scene from this direction.")
        .without(&["position", "follow"])
        .does(Effect::Scene(|scene, x| _ = scene.camera_mut().frame_from(vector(x)))),
    key(
        "look_at",
        Vector,
        "",
        "This point is in the middle of the view. With a `position`, it is the origin unless given.",
    )
    .setting(Sets::Target)
    .does(Effect::Scene(aim)),
    key("up", Vector, "[0, 1, 0]", "This direction shows upward in the picture.")
        .does(Effect::Scene(|scene, x| _ = scene.camera_mut().set_up(vector(x)))),
    key("follow", Text("a path's name"), "", "The eye rides this path, and looks ahead unless `look_at` is given.")
        .without(&["position"]),
    ALONG,
    key(
        "projection",
        Word(PROJECTIONS.names),
        "perspective",
        "Far things look smaller, unless the view is orthographic.",
    ),
    key("fov", Number, "35", "A perspective view spans this many degrees from bottom to top.").within(0.01, 179.0),
    key("height", Number, "", "An orthographic view spans this length from bottom to top.").not_negative(),
    key("near", Number, "", "Nothing nearer than this is drawn. If it is not given, it is fitted to the scene.")
        .does(Effect::Scene(|scene, x| scene.camera_mut().data_mut().near = Some(number(x)))),
    key("far", Number, "", "Nothing farther than this is drawn. If it is not given, it is fitted to the scene.")
        .does(Effect::Scene(|scene, x| scene.camera_mut().data_mut().far = Some(number(x)))),
    key(
        "control",
        Word(CONTROLS.names),
        "arcball",
        "A drag on the background rolls a ball, orbits about `up`, or does nothing.",
    )
    .does(Effect::Scene(|scene, x| _ = scene.camera_mut().set_control(CONTROLS.chosen(x)))),
    key("fit", Number, "2", "The arcball's radius is the view's shorter side divided by this.")
        .within(0.01, 100.0)
        .does(Effect::Scene(|scene, x| _ = scene.camera_mut().set_fit(number(x)))),
    key("gain", Number, "1", "This multiplies the angle through which a drag turns the view.")
        .does(Effect::Scene(|scene, x| _ = scene.camera_mut().set_gain(number(x)))),
];

/// Aims the camera. One that is unplaced keeps its direction, and goes on framing.
fn aim(scene: &mut Scene, target: &[f64]) {
    let camera = scene.camera_mut().data_mut();
    let offset = vector(target) - camera.look_at;
    camera.look_at = vector(target);
    if let Some(framing) = &mut camera.framing {
        camera.position += offset;
        framing.keep_target = true;
        framing.subject = framing.subject.map(|Aabb { min, max }| Aabb { min: min + offset, max: max + offset });
    }
}

fn set_orthographic(camera: &mut Camera, lens: Numbers) {
    if let Some(height) = lens.given("height") {
        camera.set_orthographic(number(height));
    } else {
        // What a perspective view would span at the pivot; framing replaces it if the camera is unplaced.
        let height = 2.0 * camera.data().distance() * (number(lens.of("fov")).to_radians() / 2.0).tan();
        camera.data_mut().projection = Projection::Orthographic { height };
    }
}

impl Loading<'_> {
    pub(in crate::scene_file) fn bind_camera(&mut self, entry: &Entry) {
        if let Some(path) = self.path_named(entry, "follow") {
            let form = self.form(entry, &["along"], Context { path: Some(path), ..Context::default() });
            let looks_ahead = !entry.has("look_at");
            self.bind(form, &[Resource::Eye], move |scene, form| {
                let (Some(path), Some(along)) = (spline(scene, path), form.run(0)) else { return };
                let (eye, _) = path.data().sample(along.all[0]);
                let camera = scene.camera_mut().set_position(eye.as_vec3());
                if looks_ahead {
                    camera.look_at((eye + path.data().direction(along.all[0]) * path.data().length() / 8.0).as_vec3());
                }
            });
        }
        let form = self.form(entry, &["projection", "fov", "height"], Context::default());
        self.bind(form, &[], |scene, form| {
            if let Some(lens) = form.run(0) {
                PROJECTIONS.chosen(lens.of("projection"))(scene.camera_mut(), lens);
            }
        });
    }
}
