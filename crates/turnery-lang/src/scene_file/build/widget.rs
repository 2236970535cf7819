//! Widgets and panels.

use std::ops::RangeInclusive;

use turnery_core::{
    scene::{Object, ObjectId, Scene},
    widget::{Anchor, Button, Choice, Constraint, Dial, Grip, Pad, Panel, Slider, Style, Toggle, Widget},
};

use super::all_keys;
use crate::{
    diagnostic::Problem,
    scene_file::{
        Loading,
        document::Entry,
        form::Numbers,
        keys::{Effect, chosen, color, number, pair, truth, vector},
    },
};

/// In the order of the words of `anchor`.
const ANCHORS: [Anchor; 8] = {
    use Anchor::*;
    [TopLeft, Top, TopRight, Left, Right, BottomLeft, Bottom, BottomRight]
};

impl Loading<'_> {
    /// Adds a widget, and returns its root and the object that carries its children.
    pub(super) fn add_widget(&mut self, entry: &Entry, parent: Option<&Entry>) -> Option<(ObjectId, ObjectId)> {
        let mut keys = all_keys(entry);
        keys.retain(|&name| name != "value" || named_option(entry).is_none());
        keys.retain(|&name| entry.keys.iter().any(|key| key.name == name && matches!(key.effect, Effect::Joint)));
        let mut form = self.constant_form(entry, &keys)?;
        let (kind, numbers) = (entry.variant?.name, form.run(0)?);
        let is_laid_out =
            entry.has("anchor") || parent.and_then(|parent| parent.variant).is_some_and(|kind| kind.name == "panel");
        if let Some(position) = entry.field("position").filter(|_| is_laid_out) {
            let message = "`position` has no effect, as an anchor or a panel places this widget";
            self.warnings.push(Problem::new(position.name_span.clone(), message));
        }
        self.check_range(entry, numbers);
        let added = add(&mut self.scene, kind, entry, numbers);
        self.names.broken.remove(entry.name);
        Some(added)
    }

    fn check_range(&mut self, entry: &Entry, numbers: Numbers) {
        let [least, most] = match *numbers.of("range") {
            [first, last] => [first.min(last), first.max(last)],
            _ if entry.has("options") => [0.0, entry.list("options").len() as f64 - 1.0],
            _ if entry.variant.is_some_and(|kind| kind.name == "button") => [0.0; 2],
            _ => return,
        };
        if let Some(range) = entry.field("range").filter(|_| least == most) {
            self.problems.push(Problem::new(range.item.span(), "the two ends of a range must differ"));
        } else if let Some(value) = entry.field("value")
            && numbers.of("value").iter().any(|value| !(least..=most).contains(value))
        {
            let message = format!("`{}` cannot start at this, so it starts as near as it can", entry.name);
            self.warnings.push(Problem::new(value.item.span(), message));
        }
    }
}

fn add(scene: &mut Scene, kind: &str, entry: &Entry, numbers: Numbers) -> (ObjectId, ObjectId) {
    let label = entry.text("label").map(|(label, _)| label);
    let style = chosen(numbers.of("style"), &[Style::Round, Style::Square]);
    let anchor = numbers.given("anchor").map(|word| chosen(word, &ANCHORS));
    let range = || -> RangeInclusive<f64> { numbers.of("range")[0]..=numbers.of("range")[1] };
    let (value, step) = (numbers.given("value"), numbers.of("step").first().copied().unwrap_or_default());
    let start = || value.map_or(*range().start(), |value| value[0]);
    // The builders share these methods by name, not by a trait.
    macro_rules! dressed {
        ($widget:expr) => {{
            let widget = $widget.name(entry.name).label(label.unwrap_or(entry.name)).style(style);
            let widget = numbers.given("color").into_iter().fold(widget, |widget, tint| widget.color(color(tint)));
            root_of(scene, anchor.into_iter().fold(widget, |widget, anchor| widget.anchor(anchor)))
        }};
    }
    let root = match kind {
        "button" => dressed!(Button::new("")),
        "toggle" => dressed!(Toggle::new("").value(truth(numbers.of("value")))),
        "slider" => dressed!(Slider::new(range()).step(step).value(start()).length(number(numbers.of("length")))),
        "dial" => {
            let [radius, sweep] = ["radius", "sweep"].map(|key| number(numbers.of(key)));
            dressed!(Dial::new(range()).step(step).value(start()).radius(radius).sweep(sweep))
        }
        "choice" => {
            dressed!(
                Choice::new(options(entry))
                    .value(named_option(entry).unwrap_or_else(|| numbers.of("value")[0] as usize))
            )
        }
        "pad" => {
            let pad = Pad::new(range()).step(step).size(pair(numbers.of("size")));
            dressed!(value.into_iter().fold(pad, |pad, value| pad.value([value[0], value[1]])))
        }
        "grip" => {
            let slide = Constraint::axis(vector(numbers.of("axis")));
            let free = numbers.given("hinge").map_or(slide, |axis| Constraint::hinge(vector(axis)));
            let constraint = numbers.given("limits").map(pair).map_or(free, |[from, to]| free.limits(from..=to));
            let grip = Grip::new(range(), constraint).step(step).value(start());
            let mut grip = scene.add_widget(grip.name(entry.name).label(label.unwrap_or(entry.name)));
            return (grip.id().object(), grip.add_part(Object::group()).id());
        }
        _ => {
            let panel = chosen(numbers.of("layout"), &[Panel::column, Panel::row])().style(style);
            scene.add(anchor.into_iter().fold(panel.label(label.unwrap_or_default()), Panel::anchor)).id()
        }
    };
    (root, root)
}

fn options<'a>(entry: &Entry<'a>) -> impl Iterator<Item = &'a str> {
    entry.list("options").iter().filter_map(|option| option.get_ref().as_str())
}

/// The index of the option whose words a choice's `value` repeats.
fn named_option(entry: &Entry) -> Option<usize> {
    let (words, _) = entry.text("value")?;
    options(entry).position(|option| option == words)
}

fn root_of(scene: &mut Scene, widget: impl Widget) -> ObjectId {
    scene.add_widget(widget).id().object()
}
