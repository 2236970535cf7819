//! `[light.NAME]`.

use glam::Vec3;
use turnery_core::{
    draw::MAX_SHADOW_RESOLUTION,
    facade::{Facade, FacadeMut},
    light::{Light, LightKind, MAX_LIGHTS},
};

use crate::{
    diagnostic::Problem,
    scene_file::{
        compile::Context,
        entry::Entry,
        key::{Effect, Key, Kind::*, Words, color, key, number, truth, vector, words},
        loading::Loading,
        section::Section,
        tree::parent_of,
    },
};

pub(in crate::scene_file) static LIGHT: Section =
    Section::new("light", "Each table is a light. The first one replaces the studio lights.", &[KEYS]);

const KINDS: Words<LightKind> =
    words!["directional" => LightKind::Directional, "point" => LightKind::Point, "spot" => LightKind::Spot];

const KEYS: &[Key] = &[
    key(
        "kind",
        Word(KINDS.names),
        "directional",
        "The light gives parallel rays, shines every way, or shines in a cone.",
    )
    .does(Effect::Light(|light, x| light.kind = KINDS.chosen(x))),
    key("parent", Text("an object's name"), "", "The light moves with this object, and goes dark while it is hidden."),
    key(
        "position",
        Vector,
        "[3, 5, 4]",
        "The light is here, in its parent's space. With Z up, it is at [3, -4, 5] unless given.",
    )
    .does(Effect::Light(|light, x| light.position = vector(x))),
    key("look_at", Vector, "[0, 0, 0]", "The light shines at this point.")
        .does(Effect::Light(|light, x| light.look_at = vector(x))),
    key("color", Color, "#ffffff", "The light has this colour.").does(Effect::Light(|light, x| light.color = color(x))),
    key("intensity", Number, "1", "This is a linear factor: at 1, a white surface that faces the light shows white.")
        .not_negative()
        .does(Effect::Light(|light, x| light.intensity = number(x))),
    key("angle", Number, "60", "A spot light's whole cone is this many degrees wide.")
        .within(0.0, 180.0)
        .does(Effect::Light(|light, x| light.angle = number(x))),
    key("falloff", Bool, "false", "The light dims with the square of the distance.")
        .does(Effect::Light(|light, x| light.falloff = truth(x))),
    key("shadows", Bool, "true", "The light casts shadows.").does(Effect::Light(|light, x| light.shadows = truth(x))),
    key("softness", Number, "0.4", "Shadows are hard at 0, and as soft as a large lamp's at about 1.")
        .not_negative()
        .does(Effect::Light(|light, x| light.softness = number(x))),
    key("bias", Number, "", "This share of the shadow map's depth range replaces the automatic bias; 0 shows acne.")
        .does(Effect::Light(|light, x| light.bias = Some(number(x)))),
    key("resolution", Whole, "", "The shadow map has this many texels along each side.")
        .within(4.0, MAX_SHADOW_RESOLUTION as f64)
        .does(Effect::Light(|light, x| light.resolution = Some(x[0] as u32))),
    key("fov", Number, "", "A spot light's shadow map spans this many degrees, instead of being fitted to the scene.")
        .within(0.01, 179.0)
        .does(Effect::Light(|light, x| light.fov = Some(number(x)))),
    key("near", Number, "", "The shadow map's near plane is at this distance, instead of being fitted to the scene.")
        .does(Effect::Light(|light, x| light.near = Some(number(x)))),
    key("far", Number, "", "The shadow map's far plane is at this distance, instead of being fitted to the scene.")
        .does(Effect::Light(|light, x| light.far = Some(number(x)))),
    key("show_axes", Bool, "false", "The light's coordinate frame is drawn.")
        .does(Effect::Light(|light, x| light.show_axes = truth(x))),
    key("show_frustum", Bool, "false", "The light's shadow frustum is drawn as a wire box.")
        .does(Effect::Light(|light, x| light.show_frustum = truth(x))),
    key("show_depth", Bool, "false", "The light's depth map is drawn on the near plane of its frustum.")
        .does(Effect::Light(|light, x| light.show_depth = truth(x))),
    key("look_through", Bool, "false", "The scene is shown as this light sees it."),
];

impl Loading<'_> {
    pub(in crate::scene_file) fn add_light(&mut self, index: usize, entry: &Entry) {
        if index == MAX_LIGHTS {
            let message = format!("a scene may have at most {MAX_LIGHTS} lights");
            self.problems.push(Problem::too_large(entry.place.clone(), message));
        }
        let find = |name: &str| self.names.objects.get(name).map(|&id| (id, self.holders.contains(&id)));
        let parent = parent_of(entry, find, self.names.objects.keys().map(String::as_str), &mut self.problems);
        let position = self.scene.data().look.upright.in_world(Vec3::new(3.0, 5.0, 4.0));
        let light = self.scene.add_light(Light::directional(position)).set_parent(parent);
        light.data_mut().name = entry.name.to_owned();
        let id = light.id();
        for key in entry.fields.iter().map(|field| field.key) {
            let Effect::Light(set) = key.effect else { continue };
            let form = self.form(entry, &[key.name], Context::default());
            self.bind(form, &[], move |scene, form| {
                if let (Some(light), Some(numbers)) =
                    (scene.data_mut().graph.lights_mut().find(|light| light.id() == id), form.run(0))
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
