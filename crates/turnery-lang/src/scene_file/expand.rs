//! The second pass: from a document's tree to a flat list of the tables that make the scene.
//!
//! Later passes see only this list, and every item in it carries its own file. So whatever stands for other tables,
//! such as a shorthand or another file, is to be unfolded here.

use super::{
    section::Section,
    tables::{SECTIONS, TOP},
};
use crate::{
    diagnostic::Problem,
    document::{Document, Member, Table},
    source::Place,
};

/// A table whose keys are not yet checked.
pub(super) struct Unchecked<'a> {
    pub section: &'static Section,
    pub name: &'a str,
    /// Of its name.
    pub place: Place,
    pub body: Body<'a>,
}

pub(super) enum Body<'a> {
    Table(&'a Table),
    /// `NAME = item`, which stands for a table with only this key.
    Short(&'static str, &'a Member),
}

/// The file's top, and then each table of each section.
pub(super) fn expand<'a>(document: &'a Document, problems: &mut Vec<Problem>) -> Vec<Unchecked<'a>> {
    let mut tables =
        vec![Unchecked { section: &TOP, name: "", place: document.start(), body: Body::Table(document.root()) }];
    for (name, member) in document.root().members() {
        let Some(section) = SECTIONS.into_iter().find(|section| section.name == name) else { continue };
        let is_inside = member.item.as_table().is_some();
        let members = match member.item.as_table() {
            Some(named) if section.is_named => named.members().collect(),
            _ => vec![(name, member)],
        };
        for (name, member) in members {
            let place = member.key_place.clone();
            let short = section.short.filter(|_| is_inside).map(|key_of| Body::Short(key_of(&member.item), member));
            let Some(body) = member.item.as_table().map(Body::Table).or(short) else {
                let problem =
                    Problem::new(place, format!("`{name}` should be a table, not {}", member.item.described()));
                problems.push(problem.help(format!("put the keys under a line `{}`", section.header())));
                break;
            };
            tables.push(Unchecked { section, name, place, body });
        }
    }
    tables
}
