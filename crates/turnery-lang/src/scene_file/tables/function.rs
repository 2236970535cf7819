//! `[function]`: expressions with parameters.

use rustc_hash::{FxHashMap, FxHashSet};
use turnery_core::{
    facade::FacadeMut,
    values::{Definition, Function},
};

use super::{path::PATH, track::TRACK};
use crate::{
    diagnostic::Problem,
    expr::{Scope, Syntax},
    scene_file::{
        compile::placed,
        definition::expression_of,
        entry::{Entries, Entry},
        key::{Key, Kind::*, key},
        loading::Loading,
        section::Section,
    },
};

pub(in crate::scene_file) static FUNCTION: Section = Section::new(
    "function",
    "Each key, such as \"f(x, y)\", is a function that expressions can call, and holds its formula.",
    &[KEYS],
)
.shortened(|_| "formula");

const KEYS: &[Key] =
    &[key("formula", Any, "", "The function gives this, which can read its parameters and the scene.").required()];

/// The most parameters of one function.
const MAX_PARAMETERS: usize = 64;

/// What a function's key says.
pub(super) struct Signature {
    pub name: String,
    pub parameters: Vec<String>,
}

impl Loading<'_> {
    /// The functions whose signatures are right. Each counts as broken until it is defined.
    pub(super) fn declare_functions<'e>(&mut self, file: &'e Entries) -> Vec<(&'e Entry<'e>, Signature)> {
        let curves = file.of(&PATH).chain(file.of(&TRACK));
        let mut taken: FxHashMap<_, _> = curves.map(|entry| (entry.name.to_owned(), entry)).collect();
        let mut declared = Vec::new();
        for entry in file.of(&FUNCTION) {
            let name = entry.name.split('(').next().unwrap_or_default().trim();
            self.names.broken_functions.insert(name.to_owned());
            match (signature(entry), taken.insert(name.to_owned(), entry)) {
                (Ok(signature), None) => declared.push((entry, signature)),
                (Ok(_), Some(first)) => {
                    let message = format!("`{name}` is already the name of a {}", first.section.name);
                    self.problems.push(Problem::new(entry.place.clone(), message).also(first.place.clone(), "here"));
                }
                (Err(problem), _) => self.problems.push(problem),
            }
        }
        declared
    }

    /// Checks all that does not depend on the types of its arguments. Those are checked at each call.
    pub(super) fn define_function(&mut self, entry: &Entry, Signature { name, parameters }: &Signature) {
        let Some(item) = entry.item("formula") else { return };
        let body = expression_of(item);
        let scope = Scope { prefix: &entry.home.prefix, ..Scope::global(&self.scene, &self.names) };
        let problems =
            Syntax::parse(&body).map_or_else(|problem| vec![problem], |it| it.problems_as_body(&scope, parameters));
        if problems.is_empty() {
            let body = Definition { text: body, prefix: entry.home.prefix.clone() };
            let function = Function { parameters: parameters.clone(), body };
            self.scene.data_mut().values.definitions.functions.insert(name.clone(), function);
            self.names.broken_functions.remove(name);
        }
        self.problems.extend(placed(problems, item));
    }
}

fn signature(entry: &Entry) -> Result<Signature, Problem> {
    let problem = |message: String| Problem::new(entry.place.clone(), message);
    let written = &entry.name[entry.home.prefix.len()..];
    let Some((name, parameters)) = Syntax::parse(written).ok().and_then(|syntax| syntax.as_signature()) else {
        let problem = problem(format!("`{written}` is not a name with parameters"));
        return Err(problem.help("write it in quotes, as in `\"f(x, y)\" = \"x * y\"`"));
    };
    if parameters.len() > MAX_PARAMETERS {
        let message = format!("a function may have at most {MAX_PARAMETERS} parameters");
        return Err(Problem::too_large(entry.place.clone(), message));
    }
    let mut seen = FxHashSet::default();
    match parameters.iter().find(|&parameter| !seen.insert(parameter)) {
        Some(repeated) => Err(problem(format!("`{name}` has two parameters named `{repeated}`"))),
        None => Ok(Signature { name: entry.home.full_name(&name), parameters }),
    }
}
