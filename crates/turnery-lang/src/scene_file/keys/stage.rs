//! The keys of the file's top, the camera, the lights and the inspection aids.

use turnery_core::{
    camera::Control,
    draw::MAX_SHADOW_RESOLUTION,
    facade::FacadeMut,
    light::LightKind,
    math::Aabb,
    scene::{Scene, Term, ToneMap},
};

use super::{Effect, Key, Kind::*, Section, chosen, color, key, number, truth, vector};

pub const TOP: Section = Section::new(
    "",
    "A Turnery scene",
    &[&[
        key("version", Whole, "1", "The version of this format"),
        key("title", Text("text"), "", "For the window or the page; the file's name if not given"),
        key("background", Either(&["studio", "transparent"], &Color), "studio", "What shows where there is nothing")
            .sets(Effect::Scene(|scene, x| _ = scene.set_background(color(x)))),
        key("ambient", Number, "", "The linear intensity of an even, white light, in place of the soft sky")
            .not_negative()
            .sets(Effect::Scene(|scene, x| _ = scene.set_ambient(number(x)))),
        key(
            "environment",
            Text("a file"),
            "",
            "An `.hdr` panorama that lights the scene, and that PBR surfaces mirror",
        )
        .without(&["ambient"]),
        key(
            "tone_map",
            Word(&["neutral", "none"]),
            "neutral",
            "How light brighter than the screen is brought into range",
        )
        .sets(Effect::Scene(|scene, x| _ = scene.set_tone_map(chosen(x, &[ToneMap::Neutral, ToneMap::None])))),
        key("floor", Bool, "false", "A clear floor under everything, which catches shadows")
            .sets(Effect::Scene(|scene, x| scene.data_mut().look.floor = truth(x))),
        key("grid", Bool, "false", "A grid under everything")
            .sets(Effect::Scene(|scene, x| scene.data_mut().look.grid = truth(x))),
    ]],
)
.single();

pub const CAMERA: Section = Section::new(
    "camera",
    "Where the scene is seen from",
    &[&[
        key("position", Vector, "", "The eye; if not given, the camera frames the whole scene")
            .sets(Effect::Scene(|scene, x| _ = scene.camera_mut().set_position(vector(x)))),
        key("from", Vector, "", "The direction from which it frames the whole scene")
            .without(&["position", "follow"])
            .sets(Effect::Scene(|scene, x| _ = scene.camera_mut().frame_from(vector(x)))),
        key("look_at", Vector, "", "The point in the middle of the view; the origin once `position` is given")
            .sets(Effect::Scene(aim)),
        key("up", Vector, "[0, 1, 0]", "The direction that shows upward")
            .sets(Effect::Scene(|scene, x| _ = scene.camera_mut().set_up(vector(x)))),
        key("follow", Text("a path's name"), "", "The eye rides this path, looking ahead unless `look_at` is given")
            .without(&["position"]),
        ALONG,
        key("projection", Word(&["perspective", "orthographic"]), "perspective", "How space is flattened"),
        key("fov", Number, "35", "The vertical field of a perspective view, in degrees").within(0.01, 179.0),
        key("height", Number, "", "How much an orthographic view spans from bottom to top").not_negative(),
        key("near", Number, "", "The near plane, if not fitted to the scene")
            .sets(Effect::Scene(|scene, x| scene.camera_mut().data_mut().near = Some(number(x)))),
        key("far", Number, "", "The far plane, if not fitted to the scene")
            .sets(Effect::Scene(|scene, x| scene.camera_mut().data_mut().far = Some(number(x)))),
        key("control", Word(&["arcball", "orbit", "none"]), "arcball", "What a drag on the background does").sets(
            Effect::Scene(|scene, x| {
                scene.camera_mut().set_control(chosen(x, &[Control::Arcball, Control::Orbit, Control::None]));
            }),
        ),
        key("fit", Number, "2", "The view's shorter side over the arcball's radius")
            .within(0.01, 100.0)
            .sets(Effect::Scene(|scene, x| _ = scene.camera_mut().set_fit(number(x)))),
        key("gain", Number, "1", "Multiplies the angle through which a drag turns the view")
            .sets(Effect::Scene(|scene, x| _ = scene.camera_mut().set_gain(number(x)))),
    ]],
)
.single();

pub(super) const ALONG: Key = key("along", Number, "time / 10", "How far along that path, from 0 to 1").with("follow");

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

pub const LIGHT: Section = Section::new(
    "light",
    "A light; the first one replaces the studio lights",
    &[&[
        key("kind", Word(&["directional", "point", "spot"]), "directional", "Parallel rays, a bare bulb or a cone")
            .sets(Effect::Light(|light, x| {
                light.kind = chosen(x, &[LightKind::Directional, LightKind::Point, LightKind::Spot])
            })),
        key("parent", Text("an object's name"), "", "It moves with this, and goes dark while this is hidden"),
        key("position", Vector, "[3, 5, 4]", "Where it is").sets(Effect::Light(|light, x| light.position = vector(x))),
        key("look_at", Vector, "[0, 0, 0]", "What it shines at")
            .sets(Effect::Light(|light, x| light.look_at = vector(x))),
        key("color", Color, "#ffffff", "Its tint").sets(Effect::Light(|light, x| light.color = color(x))),
        key("intensity", Number, "1", "A linear factor: at 1, a white surface that faces it shows white")
            .not_negative()
            .sets(Effect::Light(|light, x| light.intensity = number(x))),
        key("angle", Number, "60", "The whole cone of a spot light, in degrees")
            .within(0.0, 180.0)
            .sets(Effect::Light(|light, x| light.angle = number(x))),
        key("falloff", Bool, "false", "Whether it dims with the square of the distance")
            .sets(Effect::Light(|light, x| light.falloff = truth(x))),
        key("shadows", Bool, "true", "Whether it casts shadows")
            .sets(Effect::Light(|light, x| light.shadows = truth(x))),
        key("softness", Number, "0.4", "From 0, hard shadows, to about 1, a large lamp")
            .not_negative()
            .sets(Effect::Light(|light, x| light.softness = number(x))),
        key("bias", Number, "", "A constant share of the depth range, in place of the automatic bias; 0 shows acne")
            .sets(Effect::Light(|light, x| light.bias = Some(number(x)))),
        key("resolution", Whole, "", "The side of its shadow map, in texels")
            .within(4.0, MAX_SHADOW_RESOLUTION as f64)
            .sets(Effect::Light(|light, x| light.resolution = Some(x[0] as u32))),
        key("fov", Number, "", "The field of a spot light's shadow map in degrees, if not fitted")
            .within(0.01, 179.0)
            .sets(Effect::Light(|light, x| light.fov = Some(number(x)))),
        key("near", Number, "", "Its shadow map's near plane, if not fitted")
            .sets(Effect::Light(|light, x| light.near = Some(number(x)))),
        key("far", Number, "", "Its shadow map's far plane, if not fitted")
            .sets(Effect::Light(|light, x| light.far = Some(number(x)))),
        key("show_axes", Bool, "false", "Draws its coordinate frame")
            .sets(Effect::Light(|light, x| light.show_axes = truth(x))),
        key("show_frustum", Bool, "false", "Draws its shadow frustum as a wire box")
            .sets(Effect::Light(|light, x| light.show_frustum = truth(x))),
        key("show_depth", Bool, "false", "Draws its depth map on the frustum's near plane")
            .sets(Effect::Light(|light, x| light.show_depth = truth(x))),
        key("look_through", Bool, "false", "Shows the scene as this light sees it"),
    ]],
);

/// A switch of the inspection aids, under its field's name.
macro_rules! aid {
    ($field:ident, $doc:literal) => {
        key(stringify!($field), Bool, "false", $doc)
            .sets(Effect::Scene(|scene, x| scene.inspection_mut().$field = truth(x)))
    };
}

pub const INSPECT: Section = Section::new(
    "inspect",
    "Aids that show how the picture is made",
    &[&[
        key(
            "term",
            Either(&["all", "ambient", "diffuse", "specular", "normal", "uv"], &Whole),
            "all",
            "What lit surfaces show. A number counts these words from 0, so a choice widget can set it",
        )
        .within(0.0, 5.0)
        .sets(Effect::Scene(|scene, x| {
            scene.inspection_mut().term =
                chosen(x, &[Term::All, Term::Ambient, Term::Diffuse, Term::Specular, Term::Normal, Term::Uv]);
        })),
        aid!(wireframe, "Draws the edges of triangles"),
        aid!(normals, "Draws each vertex's normal"),
        aid!(bounds, "Draws each mesh's bounding box"),
        aid!(arcball, "Draws the arcball's sphere"),
        aid!(pick_ray, "Draws the ray of the last click, and its hit"),
        aid!(light_axes, "Draws every light's coordinate frame"),
        aid!(light_frusta, "Draws every shadow frustum"),
        aid!(depth_maps, "Draws every shadow map"),
    ]],
)
.single();
