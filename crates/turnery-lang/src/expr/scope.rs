//! What the names in an expression stand for.

use std::f64::consts::{PI, TAU};

use rustc_hash::{FxHashMap, FxHashSet};
use turnery_core::{
    facade::Facade,
    scene::{ObjectId, Scene},
};

use super::{
    function::FUNCTIONS,
    input::{Input, Type},
    program::{Builder, Operand},
};
use crate::{
    diagnostic::{Problem, closest, one_of},
    source::Span,
};

const CONSTANTS: [(&str, Type, f64); 4] =
    [("pi", Type::Number, PI), ("tau", Type::Number, TAU), ("true", Type::Bool, 1.0), ("false", Type::Bool, 0.0)];

type ObjectField = (&'static str, Type, fn(ObjectId) -> Input);
const OBJECT_FIELDS: [ObjectField; 4] = [
    ("position", Type::Triple, Input::Position),
    ("hovered", Type::Bool, Input::Hovered),
    ("pressed", Type::Bool, Input::Pressed),
    ("hovered_index", Type::Number, Input::HoveredIndex),
];

/// The names that a scene's values and curves do not supply.
#[derive(Default)]
pub(crate) struct Names {
    pub objects: FxHashMap<String, ObjectId>,
    /// What could not be defined. That was reported, so their uses are not.
    pub broken: FxHashSet<String>,
}

/// Everything that an expression can name.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub scene: &'a Scene,
    pub names: &'a Names,
    /// The object that holds the copies, where `i` and `count` have a meaning.
    pub copies: Option<ObjectId>,
    /// The names of a shape's parameters, at most three.
    pub parameters: &'a [&'a str],
}

impl Scope<'_> {
    /// What a name stands for: a local, else something of the user's, else a built-in.
    pub(super) fn value(&self, name: &str, builder: &mut Builder) -> Option<Operand> {
        let values = &self.scene.data().values;
        if let Some(index) = self.parameters.iter().position(|&parameter| parameter == name) {
            return Some(Operand::number(1 + index));
        }
        if name == "i" && self.copies.is_some() {
            return Some(Operand::number(0));
        }
        if let Some(id) = values.find(name) {
            return Some(builder.input(Input::Value(id), Type::of(values.get(id))));
        }
        if let Some((index, kind)) = self.curve(name).filter(|&(index, _)| self.scene.data().curves[index].is_track) {
            let now = builder.input(Input::Time, Type::Number);
            return Some(builder.sample(index, kind, now.parts[0]));
        }
        match (name, self.copies) {
            _ if self.names.broken.contains(name) => None,
            ("time", _) => Some(builder.input(Input::Time, Type::Number)),
            ("count", Some(holder)) => Some(builder.input(Input::Count(holder), Type::Number)),
            _ => CONSTANTS
                .iter()
                .find(|constant| constant.0 == name)
                .map(|&(_, kind, number)| builder.literal(kind, number)),
        }
    }

    pub(super) fn object_field(&self, name: &str, field: &str, builder: &mut Builder) -> Option<Operand> {
        if name == "camera" && !self.names.objects.contains_key(name) {
            let (_, input) =
                [("position", Input::Eye), ("look_at", Input::Target)].into_iter().find(|known| known.0 == field)?;
            return Some(builder.input(input, Type::Triple));
        }
        let (_, kind, input) = OBJECT_FIELDS.iter().find(|known| known.0 == field)?;
        Some(builder.input(input(*self.names.objects.get(name)?), *kind))
    }

    /// The index and type of a path or a track.
    pub(super) fn curve(&self, name: &str) -> Option<(usize, Type)> {
        let (index, curve) = self.scene.data().curves.iter().enumerate().find(|(_, curve)| curve.name == name)?;
        Some((index, Type::with_width(curve.width)?))
    }

    /// Why a name, with the field after it, stands for nothing.
    pub(super) fn unknown_name(&self, name: &str, span: Span, field: Option<(&str, Span)>) -> Problem<Span> {
        let fields = || OBJECT_FIELDS.iter().map(|field| field.0);
        let objects = || self.names.objects.keys().map(String::as_str);
        match field {
            Some((field, span)) if self.names.objects.contains_key(name) => {
                let problem = Problem::new(span, format!("an object has no `{field}`")).suggest(field, fields());
                return problem.or_help(format!("read {}", one_of(fields())));
            }
            Some((field, _)) if fields().any(|known| known == field) => {
                return Problem::new(span, format!("there is no object named `{name}`")).suggest(name, objects());
            }
            _ => {}
        }
        let values = || self.scene.data().values.named().map(|(name, _)| name);
        let hyphenated =
            values().chain(objects()).find(|known| known.split_once('-').is_some_and(|(head, _)| head == name));
        let (message, help) = if let Some(whole) = hyphenated {
            ("is an unknown name", format!("`{whole}` reads as a subtraction; rename it `{}`", whole.replace('-', "_")))
        } else if self.names.objects.contains_key(name) {
            ("is an object, not a value", format!("did you mean `{name}.position`?"))
        } else if self.curve(name).is_some() {
            ("is a path, not a value", format!("say where on it, from 0 to 1: `{name}(0.5)`"))
        } else if let Some((_, parameters, _)) = FUNCTIONS.iter().find(|function| function.0 == name) {
            ("is a function, not a value", format!("call it as `{name}({})`", parameters.join(", ")))
        } else {
            let problem = Problem::new(span, format!("unknown name `{name}`"));
            let built_in = CONSTANTS.iter().map(|constant| constant.0).chain(["time"]);
            return match name {
                "i" | "count" => problem.help("only an object with a `count` has copies, each with its index `i`"),
                "t" => problem.help("the clock is `time`; `t` is known only in a lathe's `radius`"),
                "camera" => problem.help("read `camera.position` or `camera.look_at`"),
                "u" | "v" => problem.help("`u` and `v` are known only in a surface's `point`"),
                _ => problem.suggest(name, values().chain(self.curve_names()).chain(built_in)),
            };
        };
        Problem::new(span, format!("`{name}` {message}")).help(help)
    }

    pub(super) fn unknown_function(&self, name: &str, span: Span) -> Problem<Span> {
        let meant = match name {
            "lerp" => Some("mix"),
            _ => closest(name, self.curve_names().chain(FUNCTIONS.iter().map(|function| function.0))),
        };
        let problem = Problem::new(span, format!("unknown function `{name}`"));
        match meant {
            _ if self.scene.data().values.find(name).is_some() => {
                problem.help(format!("to multiply, write `{name} * (...)`"))
            }
            Some(meant) => problem.help(format!("did you mean `{meant}`?")),
            None => problem,
        }
    }

    fn curve_names(&self) -> impl Iterator<Item = &str> {
        self.scene.data().curves.iter().map(|curve| curve.name.as_str())
    }
}
