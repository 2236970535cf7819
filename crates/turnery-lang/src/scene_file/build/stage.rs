//! What surrounds the objects: the file's top, the camera, the lights and the inspection aids.

use turnery_core::{
    camera::Projection,
    facade::{Facade, FacadeMut},
    light::{Light, MAX_LIGHTS},
    scene::{Background, Scene},
};

use super::curve::spline;
use crate::{
    diagnostic::Problem,
    scene_file::{
        Loading,
        binding::Resource,
        compile::Context,
        document::{Document, Entry},
        form::Numbers,
        keys::{CAMERA, Effect, INSPECT, number, truth},
    },
};

impl Loading<'_> {
    pub(super) fn set_stage(&mut self, document: &Document) {
        let mut top = document.top.clone();
        if let Some(word @ ("studio" | "transparent")) = top.text("background").map(|(word, _)| word) {
            self.scene.set_background(if word == "studio" { Background::Studio } else { Background::Transparent });
            top.fields.retain(|field| field.key.name != "background");
        }
        self.read_top(&top);
        for entry in [&top].into_iter().chain(document.entries(&CAMERA)).chain(document.entries(&INSPECT)) {
            for key in entry.keys.iter().filter(|key| entry.has(key.name)) {
                let Effect::Scene(set) = key.effect else { continue };
                let form = self.form(entry, &[key.name], Context::default());
                let writes: &[_] = match key.name {
                    "position" => &[Resource::Eye],
                    "look_at" => &[Resource::Target],
                    _ => &[],
                };
                self.bind(form, writes, move |scene, form| {
                    form.run(0).into_iter().for_each(|numbers| set(scene, numbers.all))
                });
            }
        }
        document.entries(&CAMERA).for_each(|camera| self.bind_camera(camera));
    }

    fn read_top(&mut self, top: &Entry) {
        if let Some(field) = top
            .field("version")
            .filter(|field| field.item.get_ref().as_integer().is_none_or(|whole| whole.as_str() != "1"))
            && self
                .constant_form(top, &["version"])
                .is_some_and(|mut form| form.run(0).is_some_and(|version| version.all != [1.0]))
        {
            let problem = Problem::new(field.item.span(), "this Turnery reads only `version = 1`");
            self.problems.push(problem.help("a newer file needs a newer Turnery"));
        }
        if let Some((title, _)) = top.text("title") {
            self.scene.data_mut().title = title.to_owned();
        }
        if let Some((name, span)) = top.text("environment") {
            match self.assets.environment(name) {
                Ok(environment) => _ = self.scene.set_environment(environment),
                Err(error) => self.problems.push(Problem::new(span, error.to_string())),
            }
        }
    }

    fn bind_camera(&mut self, entry: &Entry) {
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
        self.bind(form, &[], |scene, form| form.run(0).into_iter().for_each(|lens| set_lens(scene, lens)));
    }

    pub(super) fn add_light(&mut self, index: usize, entry: &Entry) {
        if index == MAX_LIGHTS {
            self.problems
                .push(Problem::new(entry.span.clone(), format!("a scene may have at most {MAX_LIGHTS} lights")));
        }
        let (objects, holders) = (std::mem::take(&mut self.names.objects), std::mem::take(&mut self.holders));
        let find = |name: &str| objects.get(name).map(|&id| (id, holders.contains(&id)));
        let parent = self.parent_of(entry, find, objects.keys().map(String::as_str));
        (self.names.objects, self.holders) = (objects, holders);
        let light = self.scene.add_light(Light::directional([3.0, 5.0, 4.0])).set_parent(parent);
        light.data_mut().name = entry.name.to_owned();
        let id = light.id();
        for key in entry.fields.iter().map(|field| field.key) {
            let Effect::Light(set) = key.effect else { continue };
            let form = self.form(entry, &[key.name], Context::default());
            self.bind(form, &[], move |scene, form| {
                if let (Some(light), Some(numbers)) =
                    (scene.data_mut().lights_mut().find(|light| light.id() == id), form.run(0))
                {
                    set(light.data_mut(), numbers.all);
                }
            });
        }
        if entry.has("look_through") {
            let form = self.form(entry, &["look_through"], Context::default());
            self.bind(form, &[], move |scene, form| {
                let is_wanted = form.run(0).is_some_and(|numbers| truth(numbers.all));
                let viewer = &mut scene.inspection_mut().view_from_light;
                *viewer = if is_wanted { Some(index) } else { viewer.filter(|&other| other != index) };
            });
        }
    }
}

fn set_lens(scene: &mut Scene, lens: Numbers) {
    let (camera, fov) = (scene.camera_mut(), number(lens.of("fov")));
    match (truth(lens.of("projection")), lens.given("height")) {
        (false, _) => _ = camera.set_perspective(fov),
        (true, Some(height)) => _ = camera.set_orthographic(number(height)),
        (true, None) => {
            // What a perspective view would span at the pivot; framing replaces it if the camera is unplaced.
            let height = 2.0 * camera.data().distance() * (fov.to_radians() / 2.0).tan();
            camera.data_mut().projection = Projection::Orthographic { height };
        }
    }
}
