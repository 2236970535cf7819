//! `[[slide]]`.

use turnery_core::{
    facade::{Facade, FacadeMut},
    figure::Slide,
    scene::Value,
    widget::WidgetKind,
};

use super::VALUE;
use crate::{
    diagnostic::Problem,
    document::Member,
    scene_file::{
        compile::Context,
        entry::{Entries, Entry, Field},
        key::{Key, Kind::*, RICH, key, number, vector},
        loading::Loading,
        section::Section,
    },
};

pub(in crate::scene_file) static SLIDE: Section =
    Section::new("slide", "Each table is a step of an explanation. It keeps what the slides before it set.", &[KEYS])
        .listed();

const MOST_SLIDES: usize = 1000;

const KEYS: &[Key] = &[
    key("text", RICH, "", "The slide has this caption."),
    key("set", Settings, "", "The values and widgets with these names ease to these constants."),
    key("camera", Table(SHOT), "", "The camera eases to this view, from which the reader can still turn it."),
];

const SHOT: &[Key] = &[
    key("position", Vector, "", "The eye goes here."),
    key("from", Vector, "", "The eye goes round to this direction.").without(&["position"]),
    key("look_at", Vector, "", "This point comes to the middle of the view."),
    key("up", Vector, "", "This direction shows upward."),
    key("fov", Number, "", "A perspective view spans this many degrees.").within(0.01, 179.0),
    key("height", Number, "", "An orthographic view spans this length.").not_negative(),
];

impl Loading<'_> {
    /// Gives the scene its value `slide`, which any expression may read.
    pub(in crate::scene_file) fn declare_slides(&mut self, file: &Entries) {
        for (index, entry) in file.of(&SLIDE).enumerate() {
            if self.names.broken.contains(SLIDE.name) {
                let problem = Problem::new(
                    entry.place.clone(),
                    "`slide` is the number of the slide, so nothing else may have that name",
                );
                return self.problems.push(problem);
            } else if index == MOST_SLIDES {
                return self.problems.push(Problem::too_large(
                    entry.place.clone(),
                    format!("there may be at most {MOST_SLIDES} slides"),
                ));
            }
            self.scene.add_slide(Slide::default()).expect("the name is free, and the slide sets nothing");
        }
    }

    pub(in crate::scene_file) fn define_slide(&mut self, index: usize, entry: &Entry) {
        if index >= self.scene.slide_count() {
            return;
        }
        let mut slide = entry.table("camera").and_then(|shot| self.shot(shot)).unwrap_or_default();
        for (name, member) in entry.item("set").and_then(|set| set.as_table()).into_iter().flat_map(|set| set.members())
        {
            if let Some(value) = self.setting(entry, name, member) {
                slide = slide.set(name, value);
            }
        }
        let defined = self.scene.data_mut().define_slide(index, slide);
        self.asset(defined, &entry.place);
        let form = self.form(entry, &["text"], Context { is_rich: true, ..Context::default() });
        self.bind(form, &[], move |scene, form| {
            if let Some(text) = form.run(0).and_then(|numbers| numbers.rich("text").pop()) {
                scene.data_mut().set_caption(index, text);
            }
        });
    }

    fn shot(&mut self, table: &Entry) -> Option<Slide> {
        let mut form = self.constant_form(table, &Vec::from_iter(SHOT.iter().map(|key| key.name)))?;
        let numbers = form.run(0)?;
        let given = SHOT.iter().filter_map(|key| Some((key.name, numbers.given(key.name)?)));
        Some(given.fold(Slide::default(), |slide, (key, numbers)| match key {
            "position" => slide.position(vector(numbers)),
            "from" => slide.from(vector(numbers)),
            "look_at" => slide.look_at(vector(numbers)),
            "up" => slide.up(vector(numbers)),
            "fov" => slide.fov(number(numbers)),
            _ => slide.height(number(numbers)),
        }))
    }

    /// One member of `set`, if the value with that name can take it.
    fn setting(&mut self, slide: &Entry, name: &str, Member { key_place, item }: &Member) -> Option<Value> {
        let options =
            self.scene.widgets().filter(|widget| widget.name() == name).find_map(|widget| match widget.kind() {
                WidgetKind::Choice { options } => {
                    options.iter().position(|option| Some(option.as_str()) == item.as_text())
                }
                _ => None,
            });
        if let Some(index) = options {
            return Some(Value::Number(index as f64));
        }
        let key = VALUE.keys().find(|key| key.name == "start")?;
        let fields = vec![Field { key, key_place, item, tables: Vec::new() }];
        let mut form = self.form(
            &Entry { fields, ..Entry::new(&VALUE, name, key_place, slide.home) },
            &["start"],
            Context::default(),
        )?;
        let (kind, is_constant) = (form.kind, form.is_constant());
        let Some(value) = form.evaluate(&self.scene).filter(|_| is_constant).map(|numbers| kind.value(numbers.all))
        else {
            let problem = Problem::new(item.place.clone(), "a slide sets a value to a finite constant");
            self.problems.push(problem.help("let it set one value, and have a formula follow that"));
            return None;
        };
        let settable = self.scene.data().values.settable(name, value);
        (!self.names.broken.contains(name)).then(|| self.asset(settable, key_place))?.map(|(_, value)| value)
    }
}
