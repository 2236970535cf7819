//! The second pass: from a document's tree to a flat list of the tables that make the scene.
//!
//! Later passes see only this list, and every item in it carries its own file. So whatever stands for other tables,
//! such as a shorthand or a part, is unfolded here.

use std::sync::Arc;

use super::{
    home::{CopyIndex, Home},
    library::{Library, part_of},
    section::Section,
    tables::{AXES, CAMERA, INSPECT, LIGHT, OBJECT, PLOT, SECTIONS, SLIDE, TOP, VALUE, WIDGET},
};
use crate::{
    diagnostic::{Problem, one_of},
    document::{Document, Member, Table},
    source::Place,
};

/// How many tables all parts together may add to a scene.
const MAX_PART_TABLES: usize = 100_000;

/// A table whose keys are not yet checked.
pub(super) struct Unchecked<'a> {
    pub section: &'static Section,
    /// What the scene calls it.
    pub name: String,
    /// Of its name.
    pub place: Place,
    pub home: Arc<Home>,
    pub body: Body<'a>,
    pub setting: Option<Setting<'a>>,
}

pub(super) enum Body<'a> {
    Table(&'a Table),
    /// `NAME = item`, which stands for a table with only this key.
    Short(&'static str, &'a Member),
}

/// What a part's `set` gives one of its values.
pub(super) struct Setting<'a> {
    pub member: &'a Member,
    /// Of the table that uses the part.
    pub home: Arc<Home>,
    pub copy: Option<CopyIndex>,
}

/// One use of a file as a part.
pub(super) struct Use<'a> {
    /// Of the object that it stands under.
    pub name: &'a str,
    pub path: &'a str,
    /// Of the table that uses it.
    pub home: &'a Arc<Home>,
    pub copy: Option<CopyIndex>,
}

pub(super) struct Expansion<'a, 'p> {
    pub tables: Vec<Unchecked<'a>>,
    library: &'a Library,
    problems: &'p mut Vec<Problem>,
    /// How many tables parts have added to the scene.
    part_tables: &'p mut usize,
}

impl<'a, 'p> Expansion<'a, 'p> {
    pub fn new(library: &'a Library, part_tables: &'p mut usize, problems: &'p mut Vec<Problem>) -> Self {
        Self { tables: Vec::new(), library, problems, part_tables }
    }

    /// Adds the scene's own file: its top, each table of each section, and then its parts.
    pub fn add_scene(&mut self, document: &'a Document) {
        let (home, body) = (Arc::new(Home::default().holding(document)), Body::Table(document.root()));
        let top = Unchecked {
            section: &TOP,
            name: String::new(),
            place: document.start(),
            home: home.clone(),
            body,
            setting: None,
        };
        self.tables.push(top);
        self.add_sections(document, &home);
        for (name, path, place, table) in self.parts_among(0, &home) {
            if self.reserve(&path, 1, place) {
                self.add_part(&Use { name: &name, path: &path, home: &home, copy: None }, table.table("set"));
            }
        }
    }

    /// Tells whether there is room for this many uses of a file, and takes it.
    pub fn reserve(&mut self, path: &str, uses: usize, place: &Place) -> bool {
        let size = self.library.get(path).map_or(0, |file| file.size.saturating_mul(uses));
        let has_room = size <= MAX_PART_TABLES - *self.part_tables;
        if has_room {
            *self.part_tables += size;
        } else {
            let message = format!("parts may add at most {MAX_PART_TABLES} tables to a scene");
            self.problems.push(
                Problem::too_large(place.clone(), message).help("a `count` on a shape makes copies far more cheaply"),
            );
        }
        has_room
    }

    /// Adds a part's tables, and those of its own parts.
    pub fn add_part(&mut self, used: &Use, set: Option<&'a Table>) {
        let Some(file) = self.library.get(used.path) else { return };
        let (first, home) = (self.tables.len(), Arc::new(Home::of_part(used.name, used.path).holding(&file.document)));
        let (place, body) = (file.document.start(), Body::Table(file.document.root()));
        self.tables.push(Unchecked {
            section: &TOP,
            name: String::new(),
            place,
            home: home.clone(),
            body,
            setting: None,
        });
        self.add_sections(&file.document, &home);
        for (name, member) in set.into_iter().flat_map(Table::members) {
            self.bind(first, &home, name, Setting { member, home: used.home.clone(), copy: used.copy }, used.path);
        }
        for (name, path, _, table) in self.parts_among(first, &home) {
            self.add_part(&Use { name: &name, path: &path, home: &home, copy: None }, table.table("set"));
        }
    }

    /// Gives a setting to the value with this name, among the tables from `first` on.
    fn bind(&mut self, first: usize, home: &Home, name: &str, setting: Setting<'a>, path: &str) {
        let is_value = |table: &Unchecked| [&VALUE, &WIDGET].contains(&table.section);
        let (tables, wanted) = (&mut self.tables[first..], home.full_name(name));
        if let Some(table) = tables.iter_mut().find(|table| is_value(table) && table.name == wanted) {
            table.setting = Some(setting);
            return;
        }
        let known = || home.own(tables.iter().filter(|table| is_value(table)).map(|table| table.name.as_str()));
        let problem =
            Problem::new(setting.member.key_place.clone(), format!("`{path}` has no value or widget named `{name}`"));
        let help = if known().next().is_some() {
            format!("it has {}", one_of(known().take(12)))
        } else {
            "it has none".into()
        };
        self.problems.push(problem.suggest(name, known()).or_help(help));
    }

    /// The objects from `first` on that are parts: each one's name, its file, where that is named, and its table. Those
    /// with a `count` are left out, as their copies are made while the scene runs.
    fn parts_among(&self, first: usize, home: &Home) -> Vec<(String, String, &'a Place, &'a Table)> {
        let parts = self.tables[first..].iter().filter_map(|unchecked| match unchecked.body {
            Body::Table(table) if *unchecked.section == OBJECT && table.get("count").is_none() => {
                part_of(table, home).map(|(path, place)| (unchecked.name.clone(), path, place, table))
            }
            _ => None,
        });
        parts.collect()
    }

    fn add_listed(&mut self, section: &'static Section, member: &'a Member, home: &Arc<Home>) {
        let items = member.item.as_list().filter(|items| items.iter().all(|item| item.as_table().is_some()));
        if items.is_none() {
            let problem =
                Problem::new(member.key_place.clone(), format!("`{}` should be a list of tables", section.name));
            self.problems.push(problem.help(format!("put the keys of each under a line `{}`", section.header())));
        }
        for (table, place) in
            items.into_iter().flatten().filter_map(|item| Some((item.as_table()?, item.place.clone())))
        {
            let (name, home, body) = (section.name.to_owned(), home.clone(), Body::Table(table));
            self.tables.push(Unchecked { section, name, place, home, body, setting: None });
        }
    }

    fn add_sections(&mut self, document: &'a Document, home: &Arc<Home>) {
        for (name, member) in document.root().members() {
            let Some(section) = SECTIONS.into_iter().find(|section| section.name == name) else { continue };
            // How a part is seen is for the scene that uses it to say.
            if home.part().is_some() && [&CAMERA, &LIGHT, &INSPECT, &AXES, &PLOT, &SLIDE].contains(&section) {
                continue;
            }
            if section.is_listed {
                self.add_listed(section, member, home);
                continue;
            }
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
                    self.problems.push(problem.help(format!("put the keys under a line `{}`", section.header())));
                    break;
                };
                self.tables.push(Unchecked {
                    section,
                    name: home.full_name(name),
                    place,
                    home: home.clone(),
                    body,
                    setting: None,
                });
            }
        }
    }
}
