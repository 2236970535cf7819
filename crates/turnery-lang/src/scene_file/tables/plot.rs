//! `[plot.NAME]`.

use turnery_core::{error::ErrorKind, figure::Plot, scene::Object};

use super::widget::ANCHORS;
use crate::{
    expr::TOO_MUCH_WORK,
    scene_file::{
        binding::Resource,
        compile::Context,
        entry::Entry,
        form::Numbers,
        key::{
            Key,
            Kind::{self, Bool, Number, Pair, Word},
            RICH, key, truth,
        },
        loading::Loading,
        section::Section,
    },
};

pub(in crate::scene_file) static PLOT: Section =
    Section::new("plot", "Each table is a graph on a plate, which is pinned to the view.", &[KEYS]);

/// What one curve may take, with its samples and its lines; and how many samples that is.
const CURVE_PRICE: u64 = 256 << 10;
const SAMPLES: u64 = 513;

const KEYS: &[Key] = &[
    key("y", Kind::Numbers, "", "Each of these is drawn as a curve. It can read `x`, unless the plot is a history.")
        .of(&["x"])
        .required(),
    key("x", Pair, "[0, 1]", "The curves run between these two values of `x`."),
    key("history", Number, "", "The curves show what `y` has been over this many seconds.")
        .within(1e-3, 1e6)
        .without(&["x"]),
    key("range", Pair, "", "The plot spans these two values of `y`, or else grows to hold all that it has shown."),
    key("label", RICH, "", "The plot has this heading."),
    key("anchor", Word(ANCHORS.names), "top-right", "The plot is pinned to this part of the view."),
    key("visible", Bool, "true", "If this is false, the plot is hidden."),
];

fn curves(numbers: Numbers) -> Plot {
    if let Some(seconds) = numbers.given("history") {
        return Plot::history(seconds[0], numbers.of("y").iter().copied());
    }
    let ((program, first), x) = (numbers.program("y"), numbers.of("x"));
    (first..first + numbers.of("y").len()).fold(Plot::over(x[0]..=x[1]), |plot, result| {
        let mut y = program.differentiator_by::<1, 0>(result);
        plot.curve(|x| y.run(&[x])[0].value)
    })
}

impl Loading<'_> {
    pub(in crate::scene_file) fn add_plot(&mut self, entry: &Entry) {
        let (keys, is_history) = (Vec::from_iter(KEYS.iter().map(|key| key.name)), entry.has("history"));
        let form = self.form(entry, &keys, Context { is_rich: true, is_placeless: is_history, ..Context::default() });
        self.charge(entry, CURVE_PRICE * form.as_ref().map_or(0, |form| form.slots[0].range.len() as u64));
        let (root, name) = (self.scene.add(Object::group()).id(), entry.name.to_owned());
        self.bind(form, if is_history { &[Resource::History] } else { &[] }, move |scene, form| {
            if !is_history && !form.program.affords(SAMPLES) {
                return form.refuse("y", ErrorKind::TooLarge, TOO_MUCH_WORK);
            }
            let (Some(numbers), Some(object)) = (form.run(0), scene.get(root)) else { return };
            if object.is_visible() != truth(numbers.of("visible")) {
                scene[root].set_visible(truth(numbers.of("visible")));
            }
            let plot = curves(numbers).name(&name).anchor(ANCHORS.chosen(numbers.of("anchor")));
            let plot = plot.label(numbers.rich("label").pop().unwrap_or_default());
            scene.set_plot(root, if let [low, high] = *numbers.of("range") { plot.range(low..=high) } else { plot });
        });
    }
}
