//! The first pass: TOML to tables whose keys and items know their places, with help for the slips that people make.

use std::sync::Arc;

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{Data, Item, Member, Table};
use crate::{
    diagnostic::Problem,
    source::{Place, Source},
};

pub(super) fn parse(source: &Arc<Source>) -> Result<Table, Vec<Problem>> {
    let (root, errors) = DeTable::parse_recoverable(&source.text);
    let mut problems: Vec<_> = errors.iter().map(|error| syntax_problem(source, error)).collect();
    // One slip confuses the parser for the rest of its line.
    problems.sort_by_key(|problem| problem.place.span().start);
    problems.dedup_by(|next, first| !source.text[first.place.span().start..next.place.span().start].contains('\n'));
    if problems.is_empty() { Ok(table(source, root.into_inner())) } else { Err(problems) }
}

fn table(source: &Arc<Source>, parsed: DeTable) -> Table {
    Table::from_members(parsed.into_iter().map(|(key, value)| {
        let member = Member { key_place: Place::new(source, key.span()), item: item(source, value) };
        (key.into_inner().into_owned(), member)
    }))
}

fn item(source: &Arc<Source>, parsed: Spanned<DeValue>) -> Item {
    let place = Place::new(source, parsed.span());
    let data = match parsed.into_inner() {
        DeValue::Boolean(truth) => Data::Bool(truth),
        DeValue::Integer(integer) => {
            let whole = i128::from_str_radix(integer.as_str(), integer.radix());
            Data::Number(whole.map_or(f64::INFINITY, |whole| whole as f64))
        }
        DeValue::Float(float) => Data::Number(float.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::String(text) => Data::Text(text.into_owned()),
        DeValue::Datetime(_) => Data::Date(place.text().to_owned()),
        DeValue::Array(items) => Data::List(items.into_iter().map(|parsed| item(source, parsed)).collect()),
        DeValue::Table(parsed) => Data::Table(Box::new(table(source, parsed))),
    };
    Item { data, place }
}

fn syntax_problem(source: &Arc<Source>, error: &toml::de::Error) -> Problem {
    let problem = Problem::new(Place::new(source, error.span().unwrap_or(0..0)), error.message());
    let line_start = source.text[..problem.place.span().start].rfind('\n').map_or(0, |end| end + 1);
    let line = source.text[line_start..].lines().next().unwrap_or_default();
    if line.trim_end().contains('\r') {
        problem.help("its lines end in carriage returns alone; save it with Unix or Windows line endings")
    } else if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        problem.help("this line has a no-break space or the like; type an ordinary space in its place")
    } else if line.contains(['“', '”', '‘', '’']) {
        problem.help("type straight quotes in place of the curly ones")
    } else if let Some(key) = bare_key(line).filter(|key| !key.chars().all(is_bare_key_character)) {
        problem.help(format!("put a key with such characters in quotes: `\"{key}\"`"))
    } else if line.contains('\\') {
        problem.help("a backslash, as in LaTeX, needs 'single quotes'; or write a path with `/`")
    } else if error.message().contains("must be quoted") {
        problem.help("words, colours and expressions go in quotes, and the items of a list have commas between them")
    } else {
        problem
    }
}

fn is_bare_key_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_-. \t".contains(character)
}

/// The last key of a header, or the key that a line sets, unless that is in quotes.
fn bare_key(line: &str) -> Option<&str> {
    let key = match line.trim().strip_prefix('[') {
        Some(header) => header.split_once(']')?.0.rsplit('.').next()?,
        None => line.split_once('=')?.0,
    };
    Some(key.trim()).filter(|key| key.starts_with(char::is_alphabetic) && !key.contains(['"', '\'', '#']))
}
