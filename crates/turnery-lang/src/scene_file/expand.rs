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
    document::{Document, Table},
    source::Place,
};

/// A table whose keys are not yet checked.
pub(super) struct Unchecked<'a> {
    pub section: &'static Section,
    pub name: &'a str,
    /// Of its name.
    pub place: Place,
    pub table: &'a Table,
}

/// The file's top, and then each table of each section.
pub(super) fn expand<'a>(document: &'a Document, problems: &mut Vec<Problem>) -> Vec<Unchecked<'a>> {
    let mut tables = vec![Unchecked { section: &TOP, name: "", place: document.start(), table: document.root() }];
    for (name, member) in document.root().members() {
        let Some(section) = SECTIONS.into_iter().find(|section| section.name == name) else { continue };
        let members = match member.item.as_table() {
            Some(named) if section.is_named => named.members().collect(),
            _ => vec![(name, member)],
        };
        for (name, member) in members {
            let place = member.key_place.clone();
            let Some(table) = member.item.as_table() else {
                let problem =
                    Problem::new(place, format!("`{name}` should be a table, not {}", member.item.described()));
                problems.push(problem.help(format!("put the keys under a line `{}`", section.header())));
                break;
            };
            tables.push(Unchecked { section, name, place, table });
        }
    }
    tables
}
