//! Why a name stands for nothing, and what may have been meant.

use turnery_core::{color::named_colors, facade::Facade};

use super::{
    function::{self, FUNCTIONS},
    member,
    parse::Word,
    scope::{CONSTANTS, Scope},
};
use crate::{
    diagnostic::{Problem, closest, one_of},
    source::Span,
};

impl Scope<'_> {
    /// `field` is the word after the name's dot, and `bound` the parameters and indices that are in force.
    pub(super) fn unknown_name(&self, (name, span): Word, field: Option<Word>, bound: &[&str]) -> Problem<Span> {
        let objects = || self.own(self.names.objects.keys().map(String::as_str));
        let values = || self.own(self.scene.data().values.named().map(|(name, _)| name));
        if let Some((field, field_span)) = field {
            if let Some((owner, mut members)) = self.members_of(name) {
                members.extend(values().filter_map(|value| value.strip_prefix(name)?.strip_prefix('.')).take(20));
                let problem = Problem::new(field_span, format!("{owner} has no `{field}`"));
                return problem.suggest(field, members.clone()).or_help(format!("read {}", one_of(members)));
            }
            if member::names(member::OF_OBJECT).contains(&field) {
                return Problem::new(span, format!("there is no object named `{name}`")).suggest(name, objects());
            }
        }
        let hyphenated =
            values().chain(objects()).find(|known| known.split_once('-').is_some_and(|(head, _)| head == name));
        let (message, help) = if let Some(whole) = hyphenated {
            let help = format!("`{whole}` reads as a subtraction; rename it `{}`", whole.replace('-', "_"));
            ("is an unknown name".into(), help)
        } else if let Some((owner, members)) = self.members_of(name) {
            (format!("is {owner}, not a value"), format!("did you mean `{name}.{}`?", members[0]))
        } else if self.curve(name).is_some() {
            ("is a path, not a value".into(), format!("say where on it, from 0 to 1: `{name}(0.5)`"))
        } else if let Some(parameters) = self.parameters_of(name) {
            ("is a function, not a value".into(), format!("call it as `{name}({})`", parameters.join(", ")))
        } else {
            let problem = Problem::new(span, format!("unknown name `{name}`"));
            let known = bound.iter().chain(self.parameters).copied().chain(values()).chain(self.curve_names());
            let built_in = CONSTANTS.iter().map(|constant| constant.0).chain(["time"]);
            let color = || closest(name, named_colors().map(|(name, _)| name)).filter(|_| name.len() > 4);
            return match name {
                "i" | "count" | "t" | "u" | "v" | "x" | "y" | "z"
                    if !bound.is_empty() && self.parameters.is_empty() =>
                {
                    problem.help(format!("only {} and the scene's own names are known here", one_of(bound.to_vec())))
                }
                "i" | "count" => problem.help("only an object with a `count` has copies, each with its index `i`"),
                "t" => problem.help("the clock is `time`; `t` is known only in a lathe's `radius`"),
                "u" | "v" => problem.help("`u` and `v` are known only in a surface's `point`, and in `paint`"),
                _ => match closest(name, known.chain(built_in)).or_else(color) {
                    Some(meant) => problem.help(format!("did you mean `{meant}`?")),
                    None => problem,
                },
            };
        };
        Problem::new(span, format!("`{name}` {message}")).help(help)
    }

    pub(super) fn unknown_function(&self, name: &str, span: Span) -> Problem<Span> {
        let own = self.own(self.scene.data().values.definitions.functions.keys().map(String::as_str));
        let meant = match name {
            "lerp" => Some("mix"),
            "determinant" => Some("det"),
            "inv" => Some("inverse"),
            "translate" => Some("translation"),
            "rotate" => Some("rotation"),
            "scale" => Some("scaling"),
            _ => closest(name, own.chain(self.curve_names()).chain(FUNCTIONS.iter().map(|function| function.0))),
        };
        let problem = Problem::new(span, format!("unknown function `{name}`"));
        match meant {
            _ if self.value(name).is_some() => problem.help(format!("to multiply, write `{name} * (...)`")),
            _ if self.list(name).is_some() => problem.help(format!("take an item as `{name}[0]`")),
            Some(meant) => problem.help(format!("did you mean `{meant}`?")),
            None => problem,
        }
    }

    /// The parameters of the path, the track or the function that a call would reach.
    pub(super) fn parameters_of(&self, name: &str) -> Option<Vec<&str>> {
        let own = self.function(name).map(|function| function.parameters.iter().map(String::as_str).collect());
        self.curve(name).map(|_| vec!["at"]).or(own).or_else(|| Some(function::find(name)?.1.to_vec()))
    }

    /// What kind of thing a name stands for, and its members, if it has any.
    fn members_of(&self, name: &str) -> Option<(&'static str, Vec<&'static str>)> {
        if self.object(name).is_some() {
            return Some(("an object", member::names(member::OF_OBJECT)));
        }
        if self.light(name).is_some() {
            return Some(("a light", member::names(member::OF_LIGHT)));
        }
        Some(("a built-in", member::names(member::of_built_in(name)))).filter(|(_, members)| !members.is_empty())
    }

    fn curve_names(&self) -> impl Iterator<Item = &str> {
        self.own(self.scene.data().curves.iter().map(|curve| curve.name.as_str()))
    }
}
