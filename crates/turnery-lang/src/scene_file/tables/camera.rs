//! `[camera]`.

use turnery_core::{
    camera::{Camera, Control, Projection},
    facade::{Facade, FacadeMut},
    math::Aabb,
    scene::{Scene, SceneData},
};

use super::path::{ALONG, spline};
use crate::scene_file::{
    binding::Resource,
    compile::Context,
    entry::Entry,
    form::{Form, Numbers},
    key::{Effect, Key, Kind::*, Words, key, number, vector, words},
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
    key("position", Vector, "", "The eye is here. If this is not given, the camera frames the whole scene."),
    key("from", Vector, "", "The camera frames the whole scene from this direction.").without(&["position", "follow"]),
    key(
        "look_at",
        Vector,
        "",
        "This point is in the middle of the view. With a `position`, it is the origin unless given.",
    ),
    key("up", Vector, "", "This direction shows upward in the picture. If it is not given, it is the scene's `up`."),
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

/// Does what a key's numbers say to a camera.
type Place = fn(&mut Camera, &[f64]);

/// The keys that place the camera, in the order in which they apply, each with what it sets that expressions can read.
const PLACING: [(&str, &[Resource], Place); 4] = [
    ("position", &[Resource::Eye], |camera, x| _ = camera.set_position(vector(x))),
    ("from", &[], |camera, x| _ = camera.frame_from(vector(x))),
    ("look_at", &[Resource::Target], aim),
    ("up", &[], |camera, x| _ = camera.set_up(vector(x))),
];

/// Aims the camera. One that is unplaced keeps its direction, and goes on framing.
fn aim(camera: &mut Camera, target: &[f64]) {
    let camera = camera.data_mut();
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

/// Changes the camera. If its keys change as the scene runs, that is added to whatever the user has done with it.
fn direct(scene: &mut Scene, is_scripted: bool, change: impl Fn(&mut Camera)) {
    let SceneData { camera, camera_script, .. } = scene.data_mut();
    if is_scripted { camera_script.direct(camera, change) } else { change(camera) }
}

impl Loading<'_> {
    pub(in crate::scene_file) fn bind_camera(&mut self, entry: &Entry) {
        let placing =
            PLACING.map(|(key, ..)| entry.has(key).then(|| self.form(entry, &[key], Context::default())).flatten());
        let lens = self.form(entry, &["projection", "fov", "height"], Context::default());
        let is_scripted = entry.has("follow") || !placing.iter().chain([&lens]).flatten().all(Form::is_constant);
        for (form, (_, writes, place)) in placing.into_iter().zip(PLACING) {
            self.bind(form, writes, move |scene, form| {
                if let Some(numbers) = form.run(0) {
                    direct(scene, is_scripted, |camera| place(camera, numbers.all));
                }
            });
        }
        self.bind_ride(entry);
        self.bind(lens, &[], move |scene, form| {
            if let Some(lens) = form.run(0) {
                direct(scene, is_scripted, |camera| PROJECTIONS.chosen(lens.of("projection"))(camera, lens));
            }
        });
    }

    fn bind_ride(&mut self, entry: &Entry) {
        let Some(path) = self.path_named(entry, "follow") else { return };
        let form = self.form(entry, &["along"], Context { path: Some(path), ..Context::default() });
        let looks_ahead = !entry.has("look_at");
        self.bind(form, &[Resource::Eye], move |scene, form| {
            let (Some(path), Some(along)) = (spline(scene, path), form.run(0)) else { return };
            let (eye, _) = path.data().sample(along.all[0]);
            let ahead = eye + path.data().direction(along.all[0]) * path.data().length() / 8.0;
            direct(scene, true, |camera| {
                camera.set_position(eye.as_vec3());
                if looks_ahead {
                    camera.look_at(ahead.as_vec3());
                }
            });
        });
    }
}
