//! The names that an expression takes from its scene, found before anything is known of them.

use super::{
    operator::part_named,
    parse::{Syntax, Term},
};
use crate::source::Span;

/// A name that an expression may use.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reference {
    Read(String),
    Call(String),
}

impl Reference {
    /// The same with a prefix before its name.
    pub fn after(self, prefix: &str) -> Self {
        match self {
            Self::Read(name) => Self::Read(format!("{prefix}{name}")),
            Self::Call(name) => Self::Call(format!("{prefix}{name}")),
        }
    }
}

impl<'a> Syntax<'a> {
    /// Adds the names that it may use, but for those in `bound` and the indices of its sums.
    pub fn gather(&self, bound: &mut Vec<&'a str>, found: &mut Vec<Reference>) {
        self.visit(bound, &mut |term, _| match term {
            Term::Path(words) => {
                let is_parts = |field: &str| field.len() <= 4 && field.chars().all(|part| part_named(part).is_some());
                let ends = (1..=words.len()).filter(|&end| words[end..].iter().all(|(field, _)| is_parts(field)));
                let name = |end: usize| words[..end].iter().map(|word| word.0).collect::<Vec<_>>().join(".");
                found.extend(ends.map(name).map(Reference::Read));
            }
            Term::Call(name, _) => found.push(Reference::Call(name.clone())),
            Term::Binder(name, _) => found.push(Reference::Call((*name).to_owned())),
            _ => {}
        });
    }

    /// Visits each term, those within sums and derivatives too, unless it is a name that is bound.
    pub(super) fn visit(&self, bound: &mut Vec<&'a str>, visitor: &mut dyn FnMut(&Term<'a>, &Span)) {
        for (term, span) in &self.terms {
            match term {
                Term::Path(words) if bound.contains(&words[0].0) => continue,
                Term::Binder("sum", arguments)
                    if let [index, from, to, summed] = &arguments[..]
                        && let Some([(index, _)]) = index.as_path() =>
                {
                    [from, to].into_iter().for_each(|end| end.visit(bound, visitor));
                    bound.push(index);
                    summed.visit(bound, visitor);
                    bound.pop();
                }
                Term::Binder(_, arguments) => arguments.iter().for_each(|argument| argument.visit(bound, visitor)),
                _ => {}
            }
            visitor(term, span);
        }
    }

    /// The name and the parameters of a function, if this is written as `name(a, b)`.
    pub fn as_signature(&self) -> Option<(String, Vec<String>)> {
        let word = |term: &Term| match term {
            Term::Path(words) if words.len() == 1 => Some(words[0].0.to_owned()),
            _ => None,
        };
        let (name, parameters): (_, Option<Vec<_>>) = match self.terms.split_last()? {
            ((Term::Call(name, _), _), rest) => (name.clone(), rest.iter().map(|(term, _)| word(term)).collect()),
            ((Term::Binder(name, arguments), _), _) => {
                let terms = arguments.iter().flat_map(|argument| &argument.terms);
                ((*name).to_owned(), terms.map(|(term, _)| word(term)).collect())
            }
            _ => return None,
        };
        Some((name, parameters?))
    }
}
