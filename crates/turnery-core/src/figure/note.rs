//! Notes, callouts and labels.

use glam::Vec2;

use super::{Figures, caption::Caption, mark::Plate};
use crate::{color::Color, handle::ObjectId, text::RichText, widget::Anchor};

/// Rich text on a plate, of a fixed size on screen. It stays in view, and clear of panels and of other notes.
///
/// [`Scene::add`](crate::scene::Scene::add) gives an object that hides or removes it, and
/// [`Scene::set_label`](crate::scene::Scene::set_label) changes its text. Unless it has an anchor, it is a callout, with
/// a line to that object's position.
///
/// ```
/// # use turnery_core::{figure::Note, mesh::Mesh, scene::Scene};
/// let mut scene = Scene::new();
/// let ball = scene.add(Mesh::sphere(1.0)).id();
/// scene.add(Note::new(r"Its area is $4 \pi r^2$").at(ball));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Note {
    text: RichText,
    name: String,
    anchor: Option<Anchor>,
    target: Option<ObjectId>,
    color: Option<Color>,
}

impl Note {
    /// With this text.
    pub fn new(text: impl Into<RichText>) -> Self {
        Self { text: text.into(), name: String::new(), anchor: None, target: None, color: None }
    }

    /// What [`Scene::screen_boxes`](crate::scene::Scene::screen_boxes) calls it.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Pins it to an edge or a corner of the view.
    pub fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor: Some(anchor), ..self }
    }

    /// Makes it a callout to this object, which it follows, and with which it is hidden.
    pub fn at(self, object: ObjectId) -> Self {
        Self { target: Some(object), anchor: None, ..self }
    }

    /// The colour of its words. The default is the theme's.
    pub fn color(self, color: impl Into<Color>) -> Self {
        Self { color: Some(color.into()), ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Bare words beside its object.
    Label,
    /// A plate with a line to this object.
    Callout(ObjectId),
    Pinned(Anchor),
}

pub(super) struct NoteData {
    /// The object whose label it is, or else its own.
    pub object: ObjectId,
    pub name: String,
    pub role: Role,
    pub caption: Caption,
    pub color: Option<Color>,
    pub plate: Plate,
    /// The largest that its words have been at this width, so that its plate does not tremble with its numbers.
    pub largest: (f32, Vec2),
    /// The place beside its object that it had last.
    pub seat: Option<usize>,
}

impl NoteData {
    fn new(object: ObjectId, role: Role, Note { text, name, color, .. }: Note) -> Self {
        let (caption, plate, largest) = (Caption::new(text), Plate::default(), Default::default());
        Self { object, name, role, caption, color, plate, largest, seat: None }
    }

    pub fn start_afresh(&mut self) {
        (self.largest, self.seat) = Default::default();
    }

    /// The room for words of this size, which were wrapped to this width.
    pub fn room_for(largest: &mut (f32, Vec2), size: Vec2, wrap: f32) -> Vec2 {
        *largest = (wrap, if largest.0 == wrap { largest.1.max(size) } else { size });
        largest.1
    }
}

impl Figures {
    fn push_note(&mut self, note: NoteData) {
        self.note_of.insert(note.object, self.notes.len());
        self.notes.push(note);
        self.tags_for = None;
    }

    pub(crate) fn add_note(&mut self, root: ObjectId, note: Note) {
        let role = note.anchor.map_or(Role::Callout(note.target.unwrap_or(root)), Role::Pinned);
        self.push_note(NoteData::new(root, role, note));
    }

    /// Sets the text of a note, or of an object's label.
    pub(crate) fn set_text(&mut self, object: ObjectId, text: RichText) {
        let Some(&index) = self.note_of.get(&object) else {
            return self.push_note(NoteData::new(object, Role::Label, Note::new(text)));
        };
        let note = &mut self.notes[index];
        if note.caption.text().source() != text.source() {
            note.largest = Default::default();
        }
        if note.caption.replace(text) {
            self.tags_for = None;
        }
    }

    /// Sets the colour of the words of a note, or of an object's label.
    pub fn set_color(&mut self, object: ObjectId, color: Color) {
        if let Some(&index) = self.note_of.get(&object) {
            (self.notes[index].color, self.tags_for) = (Some(color), None);
        }
    }
}
