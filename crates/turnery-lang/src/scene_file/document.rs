//! Sorts a file's TOML into tables of known keys. What their numbers and expressions say is checked later.

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::keys::{Key, Kind, SECTIONS, Section, TOP, Variant, index_of_word};
use crate::diagnostic::{Problem, Span, closest, one_of};

/// What other tools call some keys.
const OTHER_NAMES: [(&[&str], &str); 6] = [
    (&["type"], "kind"),
    (&["type", "kind", "geometry"], "shape"),
    (&["min", "max"], "range"),
    (&["target"], "look_at"),
    (&["translation", "location"], "position"),
    (&["file", "mesh"], "model"),
];

/// A TOML value, with its place.
pub(super) type Item<'a> = Spanned<DeValue<'a>>;

/// A key as it was given.
#[derive(Clone)]
pub(super) struct Field<'a> {
    pub key: &'static Key,
    pub name_span: Span,
    pub item: &'a Item<'a>,
}

/// One table.
#[derive(Clone)]
pub(super) struct Entry<'a> {
    pub name: &'a str,
    pub span: Span,
    pub variant: Option<&'static Variant>,
    /// The keys that it may have, in the order of the table of keys.
    pub keys: Vec<&'static Key>,
    /// Those that it has, and that have the right form.
    pub fields: Vec<Field<'a>>,
    /// False if something in it was refused.
    pub is_sound: bool,
}

/// A whole file.
pub(super) struct Document<'a> {
    pub top: Entry<'a>,
    tables: Vec<(&'static str, Entry<'a>)>,
}

impl<'a> Entry<'a> {
    pub fn field(&self, name: &str) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.key.name == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.field(name).is_some()
    }

    /// What a key that was given as a string says, and where.
    pub fn text(&self, name: &str) -> Option<(&'a str, Span)> {
        let item = self.field(name)?.item;
        Some((item.get_ref().as_str()?, item.span()))
    }

    /// The items of a key that takes a list.
    pub fn list(&self, name: &str) -> &'a [Item<'a>] {
        self.field(name).and_then(|field| field.item.get_ref().as_array()).map_or(&[], |items| items)
    }

    /// The tables of a key that takes a list of them.
    pub fn tables(&self, name: &str, problems: &mut Vec<Problem>) -> Vec<Self> {
        let Some(Kind::List(&Kind::Table(keys))) = self.field(name).map(|field| field.key.kind) else {
            return Vec::new();
        };
        let read = |item: &'a Item<'a>| {
            let mut entry = Self::empty(self.name, item.span(), keys.iter().collect());
            entry.read(item.get_ref().as_table()?.iter(), &TOP_LESS, problems);
            Some(entry)
        };
        self.list(name).iter().filter_map(read).collect()
    }

    fn empty(name: &'a str, span: Span, keys: Vec<&'static Key>) -> Self {
        Self { name, span, variant: None, keys, fields: Vec::new(), is_sound: true }
    }

    fn of_section(
        section: &Section,
        name: &'a str,
        span: Span,
        table: &'a DeTable<'a>,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let mut entry = Self::empty(name, span, section.keys().collect());
        let selected = table.get(section.selector).and_then(|item| item.get_ref().as_str());
        entry.variant = section.variants.iter().find(|variant| Some(variant.name) == selected);
        entry.keys.extend(entry.variant.into_iter().flat_map(|variant| variant.keys));
        entry.read(table.iter(), section, problems);
        entry
    }

    fn read(
        &mut self,
        pairs: impl Iterator<Item = (&'a Spanned<toml::de::DeString<'a>>, &'a Item<'a>)>,
        section: &Section,
        problems: &mut Vec<Problem>,
    ) {
        let pairs: Vec<_> = pairs.map(|(name, item)| (&**name.get_ref(), name.span(), item)).collect();
        let is_given = |wanted: &str| pairs.iter().any(|&(name, ..)| name == wanted);
        // With its shape or kind mistyped or missing, there is no telling which further keys a table may have.
        let is_meant =
            |wanted: &str| pairs.iter().any(|&(name, ..)| name == wanted || closest(name, [wanted]).is_some());
        let is_unsure = self.variant.is_none()
            && (is_meant(section.selector)
                || self.keys.iter().any(|key| key.name == section.selector && key.is_required));
        let mut found = Vec::new();
        for (name, name_span, item) in pairs.iter().cloned() {
            let Some(&key) = self.keys.iter().find(|key| key.name == name) else {
                let owners = section.variants.iter().filter(|variant| variant.keys.iter().any(|key| key.name == name));
                let owners: Vec<_> = owners.map(|variant| variant.name).collect();
                if owners.is_empty() || !is_unsure {
                    found.push(self.unknown_key(name, name_span, section, &owners));
                }
                continue;
            };
            if let Some(other) = key.excludes.iter().find(|other| is_given(other)) {
                found.push(Problem::new(name_span.clone(), format!("`{name}` and `{other}` cannot both be given")));
            } else if !key.needs.is_empty() && !is_meant(key.needs) {
                found.push(Problem::new(name_span.clone(), format!("`{name}` means nothing without `{}`", key.needs)));
            }
            match check_form(key.name, key.kind, item, section) {
                Ok(()) => self.fields.push(Field { key, name_span, item }),
                Err(problem) => found.push(problem),
            }
        }
        for key in self.keys.iter().filter(|key| key.is_required && !is_meant(key.name)) {
            let help = if matches!(key.kind, Kind::Variant) { variant_names(section) } else { key.kind.described() };
            found.push(
                Problem::new(self.span.clone(), format!("`{}` is missing", key.name)).help(format!("give it {help}")),
            );
        }
        self.is_sound = found.is_empty();
        problems.append(&mut found);
    }

    fn unknown_key(&self, name: &str, span: Span, section: &Section, owners: &[&str]) -> Problem {
        let known = || self.keys.iter().map(|key| key.name);
        if !owners.is_empty() {
            let owners = format!("`{name}` belongs to the {} {}", section.selector, one_of(owners.iter().copied()));
            return match self.variant {
                Some(variant) => {
                    let own = variant.keys.iter().map(|key| key.name);
                    let help = if variant.keys.is_empty() { owners } else { format!("give it {}", one_of(own)) };
                    Problem::new(span, format!("the {} `{}` has no key `{name}`", section.selector, variant.name))
                        .help(help)
                }
                None => {
                    Problem::new(span, format!("`{name}` means nothing without `{}`", section.selector)).help(owners)
                }
            };
        }
        let problem = Problem::new(span, format!("unknown key `{name}`"));
        if section.name.is_empty() && section.groups.len() == 1 {
            return problem.suggest(name, known().chain(SECTIONS.map(|section| section.name)));
        }
        if TOP.keys().any(|key| key.name == name) {
            return problem.help("it belongs at the top of the file, above every `[table]`");
        }
        let mut meant = OTHER_NAMES.iter().filter(|(others, _)| others.contains(&name)).map(|&(_, ours)| ours);
        match meant.find(|&ours| known().any(|key| key == ours)) {
            Some(ours) => problem.help(format!("did you mean `{ours}`?")),
            None => problem.suggest(name, known()).or_help(format!("this table takes {}", one_of(known()))),
        }
    }
}

/// Stands in for the section of a table that is the value of a key.
const TOP_LESS: Section = Section { groups: &[], ..TOP };

impl<'a> Document<'a> {
    pub fn read(root: &'a DeTable<'a>, problems: &mut Vec<Problem>) -> Self {
        let section_named = |name: &str| SECTIONS.into_iter().find(|section| section.name == name);
        let mut top = Entry::empty("", 0..0, TOP.keys().collect());
        top.read(root.iter().filter(|(name, _)| section_named(name.get_ref()).is_none()), &TOP, problems);
        let mut tables = Vec::new();
        for (name, item) in root {
            let Some(section) = section_named(name.get_ref()) else { continue };
            let members = match item.get_ref().as_table() {
                Some(members) if section.is_named => members.iter().collect(),
                _ => vec![(name, item)],
            };
            for (name, item) in members {
                let (text, span) = (&**name.get_ref(), name.span());
                if let Some(table) = item.get_ref().as_table() {
                    tables.push((section.name, Entry::of_section(section, text, span, table, problems)));
                } else {
                    let problem = Problem::new(span, format!("`{text}` should be a table, not {}", described(item)));
                    problems.push(problem.help(format!("put the keys under a line `{}`", section.header())));
                    break;
                }
            }
        }
        Self { top, tables }
    }

    /// The tables of one section, in the file's order.
    pub fn entries(&self, section: &'static Section) -> impl Iterator<Item = &Entry<'a>> {
        self.tables.iter().filter(|table| table.0 == section.name).map(|table| &table.1)
    }
}

fn variant_names(section: &Section) -> String {
    one_of(section.variants.iter().map(|variant| variant.name))
}

fn described(item: &Item) -> &'static str {
    match item.get_ref() {
        DeValue::String(_) => "text",
        DeValue::Integer(_) | DeValue::Float(_) => "a number",
        DeValue::Boolean(_) => "a boolean",
        DeValue::Datetime(_) => "a date",
        DeValue::Array(_) => "a list",
        DeValue::Table(_) => "a table",
    }
}

/// Checks words, and that lists, tables and text stand where they should.
fn check_form(name: &str, kind: Kind, item: &Item, section: &Section) -> Result<(), Problem> {
    let check_word = |word: &str, words: Vec<&str>| {
        if index_of_word(&words, word).is_some() {
            return Ok(());
        }
        let problem = Problem::new(item.span(), format!("`{name}` cannot be `{word}`")).suggest(word, words.clone());
        Err(problem.or_help(format!("choose {}", one_of(words))))
    };
    match (kind, item.get_ref()) {
        (Kind::Word(words), DeValue::String(word)) => check_word(word, words.to_vec()),
        (Kind::Variant, DeValue::String(word)) => {
            check_word(word, section.variants.iter().map(|variant| variant.name).collect())
        }
        (Kind::Text(_), DeValue::String(_)) | (Kind::Table(_), DeValue::Table(_)) => Ok(()),
        (Kind::List(_), DeValue::Array(items)) if items.is_empty() => {
            Err(Problem::new(item.span(), format!("`{name}` is empty")))
        }
        (Kind::List(&kind), DeValue::Array(items)) => {
            items.iter().try_for_each(|item| check_form(name, kind, item, section))
        }
        (Kind::Keyframe, DeValue::Array(items)) if items.len() == 2 => Ok(()),
        (Kind::Keyframe, _) => {
            Err(Problem::new(item.span(), "a key of a track is `[seconds, value]`").help("as in `[0.5, [1, 2, 3]]`"))
        }
        (Kind::Word(_) | Kind::Variant | Kind::Text(_) | Kind::List(_) | Kind::Table(_), _)
        | (_, DeValue::Table(_) | DeValue::Datetime(_)) => Err(Problem::new(
            item.span(),
            format!("expected {} for `{name}`, found {}", kind.described(), described(item)),
        )),
        _ => Ok(()),
    }
}
