//! The keys at the top of a file.

use turnery_core::{
    error::ErrorKind,
    facade::FacadeMut,
    math::Up,
    scene::{Background, Scene, ToneMap},
    theme::Theme,
};

use crate::{
    diagnostic::Problem,
    expr::Type,
    scene_file::{
        compile::Context,
        entry::Entry,
        key::{Effect, Key, Kind::*, Words, color, key, number, truth, words},
        loading::Loading,
        section::Section,
    },
};

pub(in crate::scene_file) static TOP: Section = Section::new("", "A Turnery scene.", &[KEYS]).single();

const BACKGROUNDS: Words<Background> = words!["studio" => Background::Studio, "transparent" => Background::Transparent];
const UPS: Words<Up> = words!["y" => Up::Y, "z" => Up::Z];
const TONE_MAPS: Words<ToneMap> = words!["neutral" => ToneMap::Neutral, "none" => ToneMap::None];
const THEMES: Words<Theme> = words!["dark" => Theme::Dark, "light" => Theme::Light];

const KEYS: &[Key] = &[
    key(
        "version",
        Whole,
        "1",
        "The file is written in this version of the format, 1 or 2. In version 2 the layout adapts to the view, and \
         `occlusion` is on.",
    ),
    key("title", Text("text"), "", "The window or the page has this title, or else the file's name."),
    key(
        "up",
        Word(UPS.names),
        "y",
        "This axis points up. The camera, the floor, the grid, the lights and `facing` follow it.",
    ),
    key("description", Text("text"), "", "A screen reader is told in these words what the scene shows."),
    key("theme", Word(THEMES.names), "dark", "Panels and messages have the colours of this theme.")
        .does(Effect::Scene(|scene, x| _ = scene.set_theme(THEMES.chosen(x)))),
    key("background", Either(BACKGROUNDS.names, &Color), "studio", "This shows wherever there is no object.")
        .does(Effect::Scene(set_background)),
    key("ambient", Number, "", "An even, white light of this linear intensity takes the place of the soft sky.")
        .not_negative()
        .does(Effect::Scene(|scene, x| _ = scene.set_ambient(number(x)))),
    key(
        "environment",
        Text("a file"),
        "",
        "This `.hdr` or `.exr` panorama lights the scene, and PBR surfaces mirror it.",
    )
    .without(&["ambient"]),
    key(
        "occlusion",
        Any,
        "",
        "Things that are near block the ambient light. It is `true`, `false`, or the distance within which they do; \
         for `true`, that is a fifth of the diagonal of the scene's box.",
    ),
    key("font", Text("a file"), "", "Characters that are not built in come from this `.ttf`, `.otf` or `.ttc` file."),
    key(
        "tone_map",
        Word(TONE_MAPS.names),
        "neutral",
        "Light brighter than the screen is rolled off, or with `none` clipped.",
    )
    .does(Effect::Scene(|scene, x| _ = scene.set_tone_map(TONE_MAPS.chosen(x)))),
    key("floor", Bool, "false", "A clear floor lies under everything, and catches shadows.")
        .does(Effect::Scene(|scene, x| scene.data_mut().look.floor = truth(x))),
    key("grid", Bool, "false", "A grid lies under everything.")
        .does(Effect::Scene(|scene, x| scene.data_mut().look.grid = truth(x))),
];

fn set_background(scene: &mut Scene, numbers: &[f64]) {
    scene.set_background(if let [_word] = numbers { BACKGROUNDS.chosen(numbers) } else { color(numbers).into() });
}

impl Loading<'_> {
    /// This comes before all else, since the defaults of other tables go by it.
    pub(in crate::scene_file) fn read_up(&mut self, top: &Entry) {
        if let Some(up) = top.text("up").and_then(|(word, _)| UPS.named(word)) {
            self.scene.set_up(up);
        }
    }

    pub(in crate::scene_file) fn read_top(&mut self, top: &Entry) {
        if let Some(item) = top.item("version")
            && let Some(mut form) = self.constant_form(top, &["version"])
        {
            match form.run(0).map(|version| version.all) {
                None | Some([1.0]) => {}
                Some([2.0]) => _ = self.scene.set_adaptive_layout(true).set_occlusion(true),
                Some(_) => {
                    let problem =
                        Problem::new(item.place.clone(), "this Turnery reads only `version = 1` and `version = 2`");
                    self.problems.push(problem.kind(ErrorKind::Unsupported).help("a newer file needs a newer Turnery"));
                }
            }
        }
        self.read_occlusion(top);
        if let Some((description, _)) = top.text("description") {
            self.scene.set_description(description);
        }
        if let Some((title, _)) = top.text("title") {
            self.scene.data_mut().title = title.to_owned();
        }
        if let Some((name, place)) = top.text("environment")
            && let Some(environment) = self.asset(self.assets.environment(name), place)
        {
            self.scene.set_environment(environment);
        }
    }

    fn read_occlusion(&mut self, top: &Entry) {
        let Some(item) = top.item("occlusion") else { return };
        let form = self.form(top, &["occlusion"], Context::default());
        let is_switch = match form.as_ref().map(|form| form.kind) {
            Some(Type::Bool) => true,
            Some(Type::Number) | None => false,
            Some(_) => {
                return self
                    .problems
                    .push(Problem::new(item.place.clone(), "`occlusion` should be true, false or a distance"));
            }
        };
        self.bind(form, &[], move |scene, form| {
            if let Some(value) = form.run(0).map(|numbers| number(numbers.all)) {
                scene.set_occlusion(value > 0.0).set_occlusion_distance((!is_switch).then_some(value));
            }
        });
    }
}
