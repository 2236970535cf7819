//! What the table of keys says about one key.

use glam::Vec3;
use turnery_core::{
    color::Color,
    light::LightData,
    material::{MapSlot, MaterialParams},
    scene::{ObjectData, Scene},
};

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
    /// Of any size.
    Matrix,
    /// A value of any type, but the same throughout its form.
    Any,
    /// A value of any type, to be written out. A boolean counts as a number.
    Shown,
    /// A time, and then a number or a vector.
    Keyframe,
    /// Constant vectors of 2 or 3, of which there may be none.
    Points,
    /// A closed outline: vectors of 2, a point list's name, or a vector of 2 that reads `u`.
    Ring,
    /// Numbers, or vectors of them, alone or in a list.
    Numbers,
    /// The names of some [`Words`]. It reaches an [`Effect`] as its index.
    Word(&'static [&'static str]),
    /// The name of one of the section's variants.
    Variant,
    /// Any text; this says what it means.
    Text(&'static str),
    /// One of these words, or else the other kind.
    Either(&'static [&'static str], &'static Kind),
    List(&'static Kind),
    Table(&'static [Key]),
    /// A table of such tables, under any names.
    Tables(&'static [Key]),
    /// A table whose keys name values.
    Settings,
}

/// Text that may hold formulas and values, where a form's context says so.
pub(super) const RICH: Kind = Kind::Text("rich text");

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
    /// Likewise, on the material's parameters.
    Material(fn(&mut MaterialParams, &[f64])),
    /// It names the image for this map.
    Map(MapSlot),
}

/// What a key sets that expressions can read, so that they must be worked out after it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sets {
    Position,
    /// A rotation or a scale, which moves children.
    Pose,
}

/// What giving a key does to the defaults of the material.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Implies {
    /// Its colour is white, since it multiplies the key's.
    White,
    Pbr,
}

pub(super) struct Key {
    pub name: &'static str,
    pub kind: Kind,
    /// An expression or a word; empty if it has none.
    pub default: &'static str,
    /// Whole sentences, since an editor shows them alone.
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
    /// The key, if not empty, whose list of texts it may repeat one of, in place of that one's index.
    pub indexes: &'static str,
    /// Whether messages call it by its table's name alone.
    pub is_definition: bool,
    /// Whether the name of a `.npy` file may stand for its list.
    pub takes_array: bool,
    pub effect: Effect,
    pub sets: Option<Sets>,
    pub implies: Option<Implies>,
}

pub(super) const fn key(name: &'static str, kind: Kind, default: &'static str, doc: &'static str) -> Key {
    let limits = match kind {
        Kind::Color | Kind::Either(_, Kind::Color) | Kind::List(Kind::Color) => [0.0, 1.0],
        _ => [f64::NEG_INFINITY, f64::INFINITY],
    };
    Key {
        name,
        kind,
        default,
        doc,
        limits,
        parameters: &[],
        is_required: false,
        excludes: &[],
        needs: "",
        indexes: "",
        is_definition: false,
        takes_array: false,
        effect: Effect::Joint,
        sets: None,
        implies: None,
    }
}

impl Key {
    pub const fn within(self, least: f64, most: f64) -> Self {
        Self { limits: [least, most], ..self }
    }

    pub const fn not_negative(self) -> Self {
        self.within(0.0, f64::INFINITY)
    }

    pub const fn of(self, parameters: &'static [&'static str]) -> Self {
        Self { parameters, ..self }
    }

    pub const fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    pub const fn without(self, excludes: &'static [&'static str]) -> Self {
        Self { excludes, ..self }
    }

    pub const fn with(self, needs: &'static str) -> Self {
        Self { needs, ..self }
    }

    pub const fn indexing(self, indexes: &'static str) -> Self {
        Self { indexes, ..self }
    }

    pub const fn defining(self) -> Self {
        Self { is_definition: true, ..self }
    }

    pub const fn or_array(self) -> Self {
        Self { takes_array: true, ..self }
    }

    pub const fn does(self, effect: Effect) -> Self {
        Self { effect, ..self }
    }

    pub const fn setting(self, sets: Sets) -> Self {
        Self { sets: Some(sets), ..self }
    }

    pub const fn implying(self, implies: Implies) -> Self {
        Self { implies: Some(implies), ..self }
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

impl Kind {
    pub fn is_whole(self) -> bool {
        matches!(self, Self::Whole | Self::WholePair | Self::Either(_, Self::Whole))
    }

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
            Self::Matrix => "a matrix".into(),
            Self::Settings => "`{ NAME = VALUE, ... }`".into(),
            Self::Any | Self::Shown => "a value".into(),
            Self::Points => "a list of vectors of 2 or 3".into(),
            Self::Ring => "a list of vectors of 2, or one such vector that reads `u`".into(),
            Self::Numbers => "a number, or a list of them".into(),
            Self::Keyframe => "`[seconds, value]`".into(),
            Self::Word(words) => crate::diagnostic::one_of(words.iter().copied()),
            Self::Variant => "a word".into(),
            Self::Text(meaning) => meaning.into(),
            Self::Either(words, other) => format!("{}, or {}", other.described(), Self::Word(words).described()),
            Self::List(item) if self.listed_width().is_some() => {
                format!("a list, each {}, or a point list's name", item.described())
            }
            Self::List(item) => format!("a list, each {}", item.described()),
            Self::Tables(keys) => format!("`\"NAME\" = `{}", Self::Table(keys).described()).replace("``", ""),
            Self::Table(keys) => {
                format!(
                    "`{{ {} }}`",
                    keys.iter().map(|key| format!("{} = ...", key.name)).collect::<Vec<_>>().join(", ")
                )
            }
        }
    }
}

/// The words that a key takes, each with what it stands for. [`words!`] makes them, so that none lacks a meaning.
pub(super) struct Words<T: 'static> {
    pub names: &'static [&'static str],
    pub meanings: &'static [T],
}

macro_rules! words {
    ($($name:literal => $meaning:expr),+ $(,)?) => {
        $crate::scene_file::key::Words { names: &[$($name),+], meanings: &[$($meaning),+] }
    };
}
pub(super) use words;

impl<T: Copy> Words<T> {
    /// What a key's number stands for.
    pub fn chosen(&self, numbers: &[f64]) -> T {
        self.meanings[numbers[0] as usize]
    }

    pub fn named(&self, word: &str) -> Option<T> {
        index_of_word(self.names, word).map(|index| self.meanings[index])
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
