//! The table of keys. Checking, suggestions, bindings, the JSON Schema and the reference page all come from it.

mod control;
mod motion;
mod object;
mod stage;

use glam::Vec3;
use turnery_core::{
    color::Color,
    light::LightData,
    material::Finish,
    scene::{ObjectData, Scene},
};

pub(super) use self::{
    control::{DRAGGING, WIDGET},
    motion::{PATH, TRACK, VALUE},
    object::{MAPS, MAX_COPIES, OBJECT, SURFACE},
    stage::{CAMERA, INSPECT, LIGHT, TOP},
};

/// Every table that a file may hold below its top.
pub(super) const SECTIONS: [&Section; 8] = [&CAMERA, &LIGHT, &OBJECT, &WIDGET, &PATH, &TRACK, &VALUE, &INSPECT];

/// A kind of table.
pub(super) struct Section {
    pub name: &'static str,
    pub doc: &'static str,
    /// Whether there are many, as `[section.NAME]`.
    pub is_named: bool,
    /// The keys that every such table may have.
    pub groups: &'static [&'static [Key]],
    /// The key that chooses among the variants.
    pub selector: &'static str,
    pub variants: &'static [Variant],
}

/// A shape, or a kind of widget.
pub(super) struct Variant {
    pub name: &'static str,
    pub doc: &'static str,
    pub keys: &'static [Key],
}

/// What a key takes. Wherever that is a number, a boolean, a vector or a colour, it may be an expression.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Bool,
    Number,
    Whole,
    Pair,
    WholePair,
    Vector,
    /// A vector, or one number for all its parts.
    Scale,
    /// Likewise, a vector of 2.
    FlatScale,
    Color,
    /// A boolean, a number or a vector.
    Any,
    /// A time, and then a number or a vector.
    Keyframe,
    /// One of these. It reaches an [`Effect`] as its index.
    Word(&'static [&'static str]),
    /// The name of one of the section's variants.
    Variant,
    /// Any text; this says what it means.
    Text(&'static str),
    /// One of these words, or else the other kind.
    Either(&'static [&'static str], &'static Kind),
    List(&'static Kind),
    Table(&'static [Key]),
}

/// What a key does with its numbers, at first and whenever they change.
#[derive(Clone, Copy)]
pub(super) enum Effect {
    /// It acts together with other keys, in the code that builds its table.
    Joint,
    Scene(fn(&mut Scene, &[f64])),
    Light(fn(&mut LightData, &[f64])),
    Object(fn(&mut ObjectData, &[f64])),
    /// On the object, or on each part of its model.
    Surface(fn(&mut ObjectData, &[f64])),
    /// Likewise, on the material's finish.
    Finish(fn(&mut Finish, &[f64])),
}

pub(super) struct Key {
    pub name: &'static str,
    pub kind: Kind,
    /// An expression or a word; empty if it has none.
    pub default: &'static str,
    pub doc: &'static str,
    /// A constant outside these is refused, and anything else is clamped to them.
    pub limits: [f64; 2],
    /// The names by which its expression reads a place on the shape.
    pub parameters: &'static [&'static str],
    pub is_required: bool,
    /// The keys that it cannot be given with.
    pub excludes: &'static [&'static str],
    /// The key that it means nothing without, if not empty.
    pub needs: &'static str,
    pub effect: Effect,
}

const fn key(name: &'static str, kind: Kind, default: &'static str, doc: &'static str) -> Key {
    let limits = match kind {
        Kind::Color | Kind::Either(_, Kind::Color) | Kind::List(Kind::Color) => [0.0, 1.0],
        _ => [f64::NEG_INFINITY, f64::INFINITY],
    };
    let (parameters, excludes) = (&[], &[]);
    Key { name, kind, default, doc, limits, parameters, is_required: false, excludes, needs: "", effect: Effect::Joint }
}

const fn variant(name: &'static str, doc: &'static str, keys: &'static [Key]) -> Variant {
    Variant { name, doc, keys }
}

impl Key {
    const fn within(self, least: f64, most: f64) -> Self {
        Self { limits: [least, most], ..self }
    }

    const fn not_negative(self) -> Self {
        self.within(0.0, f64::INFINITY)
    }

    const fn of(self, parameters: &'static [&'static str]) -> Self {
        Self { parameters, ..self }
    }

    const fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    const fn without(self, excludes: &'static [&'static str]) -> Self {
        Self { excludes, ..self }
    }

    const fn with(self, needs: &'static str) -> Self {
        Self { needs, ..self }
    }

    const fn sets(self, effect: Effect) -> Self {
        Self { effect, ..self }
    }

    /// `0 to 1`, `0 or more`, or nothing.
    pub fn limits_described(&self) -> Option<String> {
        match self.limits {
            [f64::NEG_INFINITY, _] => None,
            [least, f64::INFINITY] => Some(format!("{least} or more")),
            [least, most] => Some(format!("{least} to {most}")),
        }
    }
}

impl Section {
    const fn new(name: &'static str, doc: &'static str, groups: &'static [&'static [Key]]) -> Self {
        Self { name, doc, is_named: true, groups, selector: "", variants: &[] }
    }

    const fn single(self) -> Self {
        Self { is_named: false, ..self }
    }

    /// The keys that every such table may have.
    pub fn keys(&self) -> impl Iterator<Item = &'static Key> + Clone + use<> {
        self.groups.iter().copied().flatten()
    }

    /// `[camera]` or `[light.NAME]`.
    pub fn header(&self) -> String {
        format!("[{}{}]", self.name, if self.is_named { ".NAME" } else { "" })
    }
}

impl Kind {
    /// What it takes, as a noun.
    pub fn described(self) -> String {
        match self {
            Self::Bool => "a boolean".into(),
            Self::Number => "a number".into(),
            Self::Whole => "a whole number".into(),
            Self::Pair => "a vector of 2".into(),
            Self::WholePair => "two whole numbers".into(),
            Self::Vector => "a vector".into(),
            Self::Scale => "a number or a vector".into(),
            Self::FlatScale => "a number or a vector of 2".into(),
            Self::Color => "a colour".into(),
            Self::Any => "a value".into(),
            Self::Keyframe => "`[seconds, value]`".into(),
            Self::Word(words) => crate::diagnostic::one_of(words.iter().copied()),
            Self::Variant => "a word".into(),
            Self::Text(meaning) => meaning.into(),
            Self::Either(words, other) => format!("{}, or {}", other.described(), Self::Word(words).described()),
            Self::List(item) => format!("a list, each {}", item.described()),
            Self::Table(keys) => {
                format!(
                    "`{{ {} }}`",
                    keys.iter().map(|key| format!("{} = ...", key.name)).collect::<Vec<_>>().join(", ")
                )
            }
        }
    }
}

/// Which of a key's words was given; `top_left` does for `top-left`.
pub(super) fn index_of_word(words: &[&str], given: &str) -> Option<usize> {
    words.iter().position(|word| *word == given.replace('_', "-"))
}

/// The first of a key's numbers.
pub(super) fn number(numbers: &[f64]) -> f32 {
    numbers[0] as f32
}

pub(super) fn truth(numbers: &[f64]) -> bool {
    numbers[0] != 0.0
}

pub(super) fn pair(numbers: &[f64]) -> [f32; 2] {
    [numbers[0] as f32, numbers[1] as f32]
}

pub(super) fn vector(numbers: &[f64]) -> Vec3 {
    Vec3::new(numbers[0] as f32, numbers[1] as f32, numbers[2] as f32)
}

pub(super) fn color(numbers: &[f64]) -> Color {
    vector(numbers).to_array().into()
}

/// What a word stands for, from a list in the order of the words.
pub(super) fn chosen<T: Copy>(numbers: &[f64], meanings: &[T]) -> T {
    meanings[numbers[0] as usize]
}
