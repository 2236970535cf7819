//! `[inspect]`.

use turnery_core::scene::Term;

use crate::scene_file::{
    key::{Effect, Key, Kind::*, Words, key, truth, words},
    section::Section,
};

pub(in crate::scene_file) static INSPECT: Section =
    Section::new("inspect", "These aids show how the picture is made.", &[KEYS]).single();

const TERMS: Words<Term> = words![
    "all" => Term::All,
    "ambient" => Term::Ambient,
    "diffuse" => Term::Diffuse,
    "specular" => Term::Specular,
    "normal" => Term::Normal,
    "uv" => Term::Uv,
];

/// A switch of the inspection aids, under its field's name.
macro_rules! aid {
    ($field:ident, $doc:literal) => {
        key(stringify!($field), Bool, "false", $doc)
            .does(Effect::Scene(|scene, x| scene.inspection_mut().$field = truth(x)))
    };
}

const KEYS: &[Key] = &[
    key(
        "term",
        Either(TERMS.names, &Whole),
        "all",
        "Lit surfaces show only this term of the lighting. A choice can set it: 0 is `all`, 1 `ambient`, and so on.",
    )
    .within(0.0, TERMS.names.len() as f64 - 1.0)
    .does(Effect::Scene(|scene, x| scene.inspection_mut().term = TERMS.chosen(x))),
    aid!(wireframe, "The edges of triangles are drawn."),
    aid!(normals, "Each vertex's normal is drawn."),
    aid!(bounds, "Each mesh's bounding box is drawn."),
    aid!(arcball, "The arcball's sphere is drawn."),
    aid!(pick_ray, "The ray of the last click is drawn, with its hit."),
    aid!(light_axes, "Every light's coordinate frame is drawn."),
    aid!(light_frusta, "Every light's shadow frustum is drawn."),
    aid!(depth_maps, "Every light's shadow map is drawn."),
];
