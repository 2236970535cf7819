//! The third pass: holds each table to the table of keys. What its numbers and expressions say is checked as they are
//! compiled, since that takes the types of the scene's values.

use super::{
    entry::{Entries, Entry, Field},
    expand::{Body, Setting, Unchecked},
    key::{Key, Kind, index_of_word},
    section::Section,
    tables::{SECTIONS, TOP, VALUE},
};
use crate::{
    diagnostic::{Problem, closest, one_of},
    document::{Data, Item, Member, Table},
    source::Place,
};

/// What other tools call some keys.
const OTHER_NAMES: [(&[&str], &str); 6] = [
    (&["type"], "kind"),
    (&["type", "kind", "geometry"], "shape"),
    (&["min", "max"], "range"),
    (&["target"], "look_at"),
    (&["translation", "location"], "position"),
    (&["file", "mesh"], "model"),
];

/// A longer list of keys would hide the message.
const MOST_LISTED: usize = 8;

/// Stands in for the section of a table that is the value of a key.
static NESTED: Section = Section::new("", "", &[]);

pub(super) fn check<'a>(tables: &'a [Unchecked], problems: &mut Vec<Problem>) -> Entries<'a> {
    let mut check = |unchecked: &'a Unchecked| {
        let Unchecked { section, name, place, home, body, setting } = unchecked;
        let blank = Entry::new(section, name, place, home);
        let mut entry = match *body {
            Body::Short(key, member) => read_short(blank, key, member, problems),
            Body::Table(table) => {
                let selected = table.get(section.selector).and_then(Item::as_text);
                let variant = section.variants.iter().find(|variant| Some(variant.name) == selected);
                let own_keys = variant.map_or(&[][..], |variant| variant.keys);
                problems.extend(variant.and_then(|variant| (variant.check)(table)));
                read(Entry { variant, own_keys, ..blank }, table, problems)
            }
        };
        if let Some(Setting { member, home, copy }) = setting {
            let formula = read_short(Entry::new(&VALUE, name, &member.key_place, home), "formula", member, problems);
            entry.setting = Some(Box::new((formula, *copy)));
        }
        entry
    };
    Entries(tables.iter().map(&mut check).collect())
}

fn read_short<'a>(entry: Entry<'a>, key: &str, member: &'a Member, problems: &mut Vec<Problem>) -> Entry<'a> {
    let (Member { key_place, item }, key) =
        (member, entry.key(key).expect("a short form stands for a key of its section"));
    let field = check_form(entry.name, key.kind, item, entry.section).map(|()| Field {
        key,
        key_place,
        item,
        tables: Vec::new(),
    });
    let fields = Vec::from_iter(field.map_err(|problem| problems.push(problem)));
    Entry { is_sound: !fields.is_empty(), fields, ..entry }
}

/// Gives an entry those of a table's keys that are right.
fn read<'a>(mut entry: Entry<'a>, table: &'a Table, problems: &mut Vec<Problem>) -> Entry<'a> {
    let section = entry.section;
    let is_meant =
        |wanted: &str| table.get(wanted).is_some() || table.iter().any(|(name, _)| closest(name, [wanted]).is_some());
    let (mut fields, mut found) = (Vec::new(), Vec::new());
    for (name, member) in table.members() {
        let (key_place, item) = (&member.key_place, &member.item);
        let Some((index, key)) = entry.keys().enumerate().find(|(_, key)| key.name == name) else {
            found.extend(unknown_key(&entry, name, key_place.clone(), is_meant));
            continue;
        };
        if let Some(other) = key.excludes.iter().find(|other| table.get(other).is_some()) {
            found.push(Problem::new(key_place.clone(), format!("`{name}` and `{other}` cannot both be given")));
        } else if !key.needs.is_empty() && !is_meant(key.needs) {
            found.push(Problem::new(key_place.clone(), format!("`{name}` means nothing without `{}`", key.needs)));
        }
        match if key.array_file(item).is_some() { Ok(()) } else { check_form(key.name, key.kind, item, section) } {
            Ok(()) => fields.push((index, Field { key, key_place, item, tables: nested(&entry, key, item, problems) })),
            Err(problem) => found.push(problem),
        }
    }
    for key in entry.keys().filter(|key| key.is_required && !is_meant(key.name)) {
        let variants = || one_of(section.variants.iter().map(|variant| variant.name));
        let wanted = if matches!(key.kind, Kind::Variant) { variants() } else { key.kind.described() };
        let problem = Problem::new(entry.place.clone(), format!("`{}` is missing", key.name));
        found.push(problem.help(format!("give it {wanted}")));
    }
    fields.sort_unstable_by_key(|&(index, _)| index);
    entry.fields = fields.into_iter().map(|(_, field)| field).collect();
    entry.is_sound = found.is_empty();
    problems.append(&mut found);
    entry
}

/// The tables of a key that takes one, or a list of them.
fn nested<'a>(owner: &Entry<'a>, key: &Key, item: &'a Item, problems: &mut Vec<Problem>) -> Vec<Entry<'a>> {
    let (own_keys, items): (_, Vec<&Item>) = match key.kind {
        Kind::List(&Kind::Table(keys)) | Kind::Table(keys) => {
            (keys, item.as_list().unwrap_or(std::slice::from_ref(item)).iter().collect())
        }
        Kind::Tables(keys) => (keys, item.as_table().into_iter().flat_map(Table::iter).map(|(_, item)| item).collect()),
        _ => return Vec::new(),
    };
    let check = |item: &'a Item| {
        let entry = Entry { own_keys, ..Entry::new(&NESTED, owner.name, &item.place, owner.home) };
        Some(read(entry, item.as_table()?, problems))
    };
    items.into_iter().filter_map(check).collect()
}

/// What is wrong with a key that a table does not have, if anything.
fn unknown_key(entry: &Entry, name: &str, place: Place, is_meant: impl Fn(&str) -> bool) -> Option<Problem> {
    let (section, selector) = (entry.section, entry.section.selector);
    let owners = section.variants.iter().filter(|variant| variant.keys.iter().any(|key| key.name == name));
    if owners.clone().next().is_some() {
        let owners = format!("`{name}` belongs to the {selector} {}", one_of(owners.map(|variant| variant.name)));
        return match entry.variant {
            Some(variant) => {
                let own = variant.keys.iter().map(|key| key.name);
                let help = if variant.keys.is_empty() { owners } else { format!("give it {}", one_of(own)) };
                Some(Problem::new(place, format!("the {selector} `{}` has no key `{name}`", variant.name)).help(help))
            }
            // With its shape or kind mistyped or missing, there is no telling which further keys a table may have.
            None if is_meant(selector) || entry.key(selector).is_some_and(|key| key.is_required) => None,
            None => Some(Problem::new(place, format!("`{name}` means nothing without `{selector}`")).help(owners)),
        };
    }
    let (problem, known) = (Problem::new(place, format!("unknown key `{name}`")), || entry.keys().map(|key| key.name));
    if *section == TOP {
        let sections = SECTIONS.map(|section| section.name);
        return (!sections.contains(&name)).then(|| problem.suggest(name, known().chain(sections)));
    }
    if TOP.keys().any(|key| key.name == name) {
        return Some(problem.help("it belongs at the top of the file, above every `[table]`"));
    }
    let mut meant = OTHER_NAMES.iter().filter(|(others, _)| others.contains(&name)).map(|&(_, ours)| ours);
    Some(match meant.find(|ours| entry.key(ours).is_some()) {
        Some(ours) => problem.help(format!("did you mean `{ours}`?")),
        None if known().count() <= MOST_LISTED => {
            problem.suggest(name, known()).or_help(format!("this table takes {}", one_of(known())))
        }
        None => problem
            .suggest(name, known())
            .or_help(format!("the manual's reference lists the keys of `{}`", section.header())),
    })
}

/// Checks words, and that lists, tables and text stand where they should.
fn check_form(name: &str, kind: Kind, item: &Item, section: &Section) -> Result<(), Problem> {
    let check_word = |word: &str, words: Vec<&str>| {
        if index_of_word(&words, word).is_some() {
            return Ok(());
        }
        let problem =
            Problem::new(item.place.clone(), format!("`{name}` cannot be `{word}`")).suggest(word, words.clone());
        Err(problem.or_help(format!("choose {}", one_of(words))))
    };
    match (kind, &item.data) {
        (Kind::Word(words), Data::Text(word)) => check_word(word, words.to_vec()),
        (Kind::Variant, Data::Text(word)) => {
            check_word(word, section.variants.iter().map(|variant| variant.name).collect())
        }
        (Kind::Text(_), Data::Text(_)) | (Kind::Table(_) | Kind::Settings, Data::Table(_)) => Ok(()),
        (Kind::Tables(keys), Data::Table(table)) => {
            table.iter().try_for_each(|(_, item)| check_form(name, Kind::Table(keys), item, section))
        }
        (Kind::Points, Data::List(_)) => Ok(()),
        (_, Data::Text(_)) if kind.listed_width().is_some() => Ok(()),
        (Kind::List(_), Data::List(items)) if items.is_empty() => {
            Err(Problem::new(item.place.clone(), format!("`{name}` is empty")))
        }
        (Kind::List(&kind), Data::List(items)) => {
            items.iter().try_for_each(|item| check_form(name, kind, item, section))
        }
        (Kind::Keyframe, Data::List(items)) if items.len() == 2 => Ok(()),
        (Kind::Keyframe, _) => {
            Err(Problem::new(item.place.clone(), "a key of a track is `[seconds, value]`")
                .help("as in `[0.5, [1, 2, 3]]`"))
        }
        (
            Kind::Word(_)
            | Kind::Variant
            | Kind::Text(_)
            | Kind::Points
            | Kind::List(_)
            | Kind::Table(_)
            | Kind::Tables(_)
            | Kind::Settings,
            _,
        )
        | (_, Data::Table(_) | Data::Date(_)) => Err(Problem::new(
            item.place.clone(),
            format!("expected {} for `{name}`, found {}", kind.described(), item.described()),
        )),
        _ => Ok(()),
    }
}
