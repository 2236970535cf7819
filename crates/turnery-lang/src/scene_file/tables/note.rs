//! `[note.NAME]`.

use turnery_core::{facade::FacadeMut, figure::Note, widget::Anchor};

use super::widget::ANCHORS;
use crate::scene_file::{
    budget::{MeshSize, object_price},
    compile::Context,
    entry::Entry,
    key::{Key, Kind::*, RICH, color, key, truth, vector},
    loading::Loading,
    section::Section,
};

pub(in crate::scene_file) static NOTE: Section =
    Section::new("note", "Each table is some text on a plate, of a fixed size on screen.", &[KEYS]);

const KEYS: &[Key] = &[
    key("text", RICH, "", "The note says this.").required(),
    key("anchor", Word(ANCHORS.names), "top-left", "The note is pinned to this part of the view."),
    key("at", Vector, "", "The note is a callout, with a line to this point, or to the object with this name.")
        .without(&["anchor"]),
    key("color", Color, "", "The note's words have this colour, or else the theme's."),
    key("visible", Bool, "true", "If this is false, the note is hidden."),
];

impl Loading<'_> {
    pub(in crate::scene_file) fn add_note(&mut self, entry: &Entry) {
        let named = |name: &str| self.names.objects.get(name).copied();
        let (part, target) =
            (entry.home.part(), entry.text("at").and_then(|(name, _)| named(&entry.home.full_name(name))));
        let (parent, note) = (part.and_then(named), Note::new("").name(entry.name));
        let note = match target {
            Some(target) => note.at(target),
            None if entry.has("at") => note,
            // The view is not a part's to pin things to.
            None if part.is_some() => return,
            None => {
                note.anchor(entry.text("anchor").and_then(|(word, _)| ANCHORS.named(word)).unwrap_or(Anchor::TopLeft))
            }
        };
        self.charge(
            entry,
            object_price(entry.name) + MeshSize::label(entry.text("text").map_or("", |it| it.0)).bytes(false),
        );
        let root = self.scene.add(note).id();
        self.scene.reparent(root, parent).expect("a new object is nobody's ancestor");

        let text = self.form(entry, &["text"], Context { is_rich: true, ..Context::default() });
        self.bind(text, &[], move |scene, form| {
            if let Some(numbers) = form.run(0).filter(|_| scene.get(root).is_some()) {
                scene.set_label(root, numbers.rich("text").remove(0));
            }
        });
        let keys = ["at", "color", "visible"];
        let rest = self.form(entry, &keys[usize::from(target.is_some())..], Context::default());
        self.bind(rest, &[], move |scene, form| {
            let (Some(numbers), Some(object)) = (form.run(0), scene.get_mut(root)) else { return };
            object
                .set_visible(truth(numbers.of("visible")))
                .set_position(numbers.given("at").map(vector).unwrap_or_default());
            numbers.given("color").into_iter().for_each(|it| scene.data_mut().figures.set_color(root, color(it)));
        });
    }
}
