//! `[widget.NAME]`: for each kind of widget, its keys and its builder.

use std::ops::RangeInclusive;

use turnery_core::{
    facade::{Facade, FacadeMut},
    scene::{Object, Scene, SceneData},
    widget::{Anchor, Button, Choice, Constraint, Dial, Grip, Pad, Panel, Slider, Style, Toggle},
};

use super::placement::PLACEMENT;
use crate::{
    diagnostic::Problem,
    scene_file::{
        budget::widget_price,
        compile::Context,
        entry::Entry,
        form::Numbers,
        key::{Effect, Key, Kind::*, RICH, Words, color, key, number, pair, truth, vector, words},
        loading::Loading,
        node::Node,
        origin::{SavedValue, TableName},
        section::{self, Added, Holds, Maker, Section, WidgetKind},
    },
};

pub(in crate::scene_file) static WIDGET: Section = Section {
    selector: "kind",
    variants: KINDS,
    ..Section::new("widget", "Each table is a control, whose value expressions read by its name.", &[COMMON, PLACEMENT])
};

const STYLES: Words<Style> = words!["round" => Style::Round, "square" => Style::Square];
const LAYOUTS: Words<fn() -> Panel> = words!["column" => Panel::column, "row" => Panel::row];
pub(super) const ANCHORS: Words<Anchor> = words![
    "top-left" => Anchor::TopLeft,
    "top" => Anchor::Top,
    "top-right" => Anchor::TopRight,
    "left" => Anchor::Left,
    "right" => Anchor::Right,
    "bottom-left" => Anchor::BottomLeft,
    "bottom" => Anchor::Bottom,
    "bottom-right" => Anchor::BottomRight,
];

const COMMON: &[Key] = &[
    key("kind", Variant, "", "The widget is of this kind, and takes that kind's keys.").required(),
    key("label", RICH, "", "The widget shows these words, or else its name."),
    key("color", Color, "", "The widget's moving parts and lamps have this colour."),
    key("style", Word(STYLES.names), "round", "The widget's parts have this outline."),
    key("anchor", Word(ANCHORS.names), "", "The widget is pinned to this part of the view, beside any others there.")
        .without(&["parent"]),
];

const RANGE: Key = key("range", Pair, "[0, 1]", "Its value runs from the first of these ends to the second.");
const STEP: Key =
    key("step", Number, "0", "Its value lies a whole number of these steps from the first end; at 0 it is smooth.")
        .not_negative();
const START: Key = key("value", Number, "", "It starts at this value, or else at the first end.");
const PLAY: Key =
    key("play", Number, "0", "It runs over its range in this many seconds, again and again, until it is touched.")
        .not_negative();

/// Gives a widget the common keys, and adds it. The builders share these methods by name, not by a trait.
macro_rules! add {
    ($scene:ident, $name:ident, $keys:ident, $widget:expr) => {{
        let label = $keys.text("label").unwrap_or($name);
        let mut widget = $widget.name($name).label(label).style(STYLES.chosen($keys.of("style")));
        if let Some(tint) = $keys.given("color") {
            widget = widget.color(color(tint));
        }
        if let Some(anchor) = $keys.given("anchor") {
            widget = widget.anchor(ANCHORS.chosen(anchor));
        }
        $scene.add_widget(widget).id().object().into()
    }};
}

const fn kind(
    name: &'static str,
    doc: &'static str,
    keys: &'static [Key],
    holds: Holds,
    add: fn(&mut Scene, &str, Numbers) -> Added,
) -> section::Variant {
    section::Variant::new(name, doc, keys, Maker::Widget(WidgetKind { add, holds }))
}

const KINDS: &[section::Variant] = &[
    kind(
        "button",
        "It is true only while it is held.",
        &[key("value", Bool, "false", "A button always starts up, so this can only be false.")],
        Holds::Press,
        |scene, name, keys| add!(scene, name, keys, Button::new("")),
    ),
    kind(
        "toggle",
        "It flips when it is pressed and released.",
        &[key("value", Bool, "false", "The toggle starts on.")],
        Holds::Bool,
        |scene, name, keys| add!(scene, name, keys, Toggle::new("").value(truth(keys.of("value")))),
    ),
    kind(
        "slider",
        "It holds a number, set by a knob on a rail along X.",
        &[
            RANGE,
            STEP,
            START,
            PLAY,
            key("length", Number, "1.5", "The centre of the knob travels this far.").not_negative(),
        ],
        Holds::Range,
        |scene, name, keys| {
            let slider = Slider::new(range(keys)).step(keys.of("step")[0]).value(start(keys));
            add!(scene, name, keys, slider.play(keys.of("play")[0]).length(number(keys.of("length"))))
        },
    ),
    kind(
        "dial",
        "It holds a number, which turning clockwise raises.",
        &[
            RANGE,
            STEP,
            START,
            PLAY,
            key("radius", Number, "0.2", "The dial's knob has this radius.").not_negative(),
            key("sweep", Number, "270", "The knob turns this many degrees over the whole range.").not_negative(),
        ],
        Holds::Range,
        |scene, name, keys| {
            let dial = Dial::new(range(keys)).step(keys.of("step")[0]).value(start(keys));
            add!(
                scene,
                name,
                keys,
                dial.play(keys.of("play")[0]).radius(number(keys.of("radius"))).sweep(number(keys.of("sweep")))
            )
        },
    ),
    kind(
        "choice",
        "It holds the index of the one key that is down.",
        &[
            key("options", List(&RICH), "", "It has a key for each of these, with those words on it.").required(),
            key("value", Whole, "0", "It starts at the option with this index, from 0, or with these words.")
                .not_negative()
                .indexing("options"),
        ],
        Holds::Option,
        |scene, name, keys| {
            add!(scene, name, keys, Choice::new(keys.texts("options")).value(keys.of("value")[0] as usize))
        },
    ),
    kind(
        "pad",
        "It holds a vector of 2, set by a puck on a plate.",
        &[
            key("range", Pair, "[0, 1]", "Both of its numbers run from the first of these ends to the second."),
            STEP,
            key("value", Pair, "", "It starts at this value, or else in the middle."),
            key("size", FlatScale, "0.8", "The centre of the puck travels this far, across and up.").not_negative(),
        ],
        Holds::Range,
        add_pad,
    ),
    kind(
        "grip",
        "It holds a number, set by moving objects of your own: its children.",
        &[
            RANGE,
            STEP,
            START,
            key("axis", Vector, "[1, 0, 0]", "The grip's children slide in this direction."),
            key("hinge", Vector, "", "The grip's children swing about this axis, instead of sliding.")
                .without(&["axis"]),
            key(
                "limits",
                Pair,
                "",
                "The ends of the range are at these distances or degrees, or else at their own values.",
            ),
        ],
        Holds::Range,
        add_grip,
    ),
    kind(
        "panel",
        "It holds no value, but is a plate that lays out the widgets whose parent it is, in the file's order.",
        &[key(
            "layout",
            Word(LAYOUTS.names),
            "column",
            "The panel's widgets stand above one another, or side by side.",
        )],
        Holds::Widgets,
        add_panel,
    ),
];

fn range(keys: Numbers) -> RangeInclusive<f64> {
    keys.of("range")[0]..=keys.of("range")[1]
}

fn start(keys: Numbers) -> f64 {
    keys.given("value").unwrap_or(keys.of("range"))[0]
}

fn add_pad(scene: &mut Scene, name: &str, keys: Numbers) -> Added {
    let mut pad = Pad::new(range(keys)).step(keys.of("step")[0]).size(pair(keys.of("size")));
    if let [x, y] = *keys.of("value") {
        pad = pad.value([x, y]);
    }
    add!(scene, name, keys, pad)
}

fn add_grip(scene: &mut Scene, name: &str, keys: Numbers) -> Added {
    let slide = Constraint::axis(vector(keys.of("axis")));
    let free = keys.given("hinge").map_or(slide, |axis| Constraint::hinge(vector(axis)));
    let constraint = keys.given("limits").map(pair).map_or(free, |[from, to]| free.limits(from..=to));
    let grip = Grip::new(range(keys), constraint).step(keys.of("step")[0]).value(start(keys));
    let mut grip = scene.add_widget(grip.name(name).label(keys.text("label").unwrap_or(name)));
    Added { root: grip.id().object(), carrier: grip.add_part(Object::group()).id() }
}

fn add_panel(scene: &mut Scene, _name: &str, keys: Numbers) -> Added {
    let panel = LAYOUTS.chosen(keys.of("layout"))().style(STYLES.chosen(keys.of("style")));
    let mut panel = panel.label(keys.text("label").unwrap_or_default());
    if let Some(anchor) = keys.given("anchor") {
        panel = panel.anchor(ANCHORS.chosen(anchor));
    }
    scene.add(panel).id().into()
}

impl Entry<'_> {
    /// Whether it is a widget of a part that is never shown. A grip is, for what it carries.
    pub(super) fn is_only_a_value(&self) -> bool {
        self.home.part().is_some() && (self.has("anchor") || self.setting.is_some() && !self.is_grip())
    }

    fn is_grip(&self) -> bool {
        self.variant.is_some_and(|variant| variant.name == "grip")
    }
}

impl Loading<'_> {
    pub(in crate::scene_file) fn add_widget(&mut self, entry: &Entry, parent: Option<&Entry>) -> Option<Added> {
        let keys: Vec<_> = entry.keys().filter(|key| matches!(key.effect, Effect::Joint)).map(|key| key.name).collect();
        let mut form = self.constant_form(entry, &keys)?;
        let (kind, numbers) = (entry.widget_kind()?, form.run(0)?);
        let is_in_panel = parent.and_then(Entry::widget_kind).is_some_and(|kind| kind.holds == Holds::Widgets);
        if let Some(position) = entry.field("position").filter(|_| is_in_panel || entry.has("anchor")) {
            let message = "`position` has no effect, as an anchor or a panel places this widget";
            self.warnings.push(Problem::new(position.key_place.clone(), message));
        }
        let is_unused = |name: &&str| entry.is_grip() && (*name != "anchor" || entry.home.part().is_none());
        for field in ["color", "style", "anchor"].into_iter().filter(is_unused).filter_map(|name| entry.field(name)) {
            let message = format!("`{}` has no effect on a grip, which is made of its children", field.key.name);
            self.warnings.push(Problem::new(field.key_place.clone(), message));
        }
        self.check_range(entry, kind.holds, numbers);
        self.charge(entry, widget_price(numbers.text("label").unwrap_or(entry.name), numbers.texts("options")));
        let added = (kind.add)(&mut self.scene, entry.name, numbers);
        self.names.broken.remove(entry.name);
        if let (Some(key), Some(id)) = (entry.key("value"), self.scene.data().values.find(entry.name))
            && let Some(table) = TableName::of(entry).filter(|_| kind.holds != Holds::Press)
        {
            self.origin.values.push(SavedValue { id, table, key });
        }
        Some(added)
    }

    /// A part's widget is only a value if it is pinned to the view, which is not the part's, or if `set` binds it.
    pub(in crate::scene_file) fn fit_widget_to_part(&mut self, entry: &Entry, node: Node) {
        match (self.scene.data().values.find(entry.name), &entry.setting) {
            (Some(id), Some(_)) => self.bind_setting(entry, id, true),
            (None, Some(setting)) if entry.widget_kind().is_some_and(|kind| kind.holds == Holds::Widgets) => {
                self.problems.push(Problem::new(setting.0.place.clone(), "a panel holds no value to set"));
            }
            _ => {}
        }
        let SceneData { controls, values, .. } = self.scene.data_mut();
        if let Some(id) = values.find(entry.name).filter(|_| entry.setting.is_some()) {
            controls.pause(values, id);
        }
        if entry.is_only_a_value() {
            self.scene[node.id].set_visible(false);
        } else if entry.setting.is_some() {
            self.scene[node.id].set_pickable(false);
        }
    }

    /// Sets the formulas and the values in a widget's words.
    pub(in crate::scene_file) fn bind_wording(&mut self, entry: &Entry, node: Node) {
        let context = Context { is_rich: true, ..Context::default() };
        let form = entry.home.is_rich.then(|| self.form(entry, &["label", "options"], context)).flatten();
        self.bind(form, &[], move |scene, form| {
            let texts =
                form.run(0).into_iter().flat_map(|numbers| ["label", "options"].map(|key| numbers.rich(key))).flatten();
            for text in texts.filter(|text| !text.data().is_plain() || text.source().contains("\\$")) {
                scene.data_mut().controls.enrich(node.id, text);
            }
        });
    }

    fn check_range(&mut self, entry: &Entry, holds: Holds, keys: Numbers) {
        let [least, most] = match (holds, keys.of("range")) {
            (Holds::Range, &[first, last]) => [first.min(last), first.max(last)],
            (Holds::Option, _) => [0.0, keys.texts("options").len() as f64 - 1.0],
            (Holds::Press, _) => [0.0; 2],
            (Holds::Range | Holds::Bool | Holds::Widgets, _) => return,
        };
        if let Some(range) = entry.item("range").filter(|_| least == most) {
            self.problems.push(Problem::new(range.place.clone(), "the two ends of a range must differ"));
        } else if let Some(value) = entry.item("value")
            && keys.of("value").iter().any(|value| !(least..=most).contains(value))
        {
            let message = format!("`{}` cannot start at this, so it starts as near as it can", entry.name);
            self.warnings.push(Problem::new(value.place.clone(), message));
        }
    }
}
