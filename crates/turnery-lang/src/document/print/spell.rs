//! How new keys and values are written.

use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

use crate::document::{Data, Item};

/// A list of lists or tables that would make a longer line gets a line for each.
const WIDEST_LINE: usize = 100;

pub(super) fn key(key: &str) -> String {
    key.to_toml_key()
}

/// `key = value`, where it has its lines to itself.
pub(super) fn line(name: &str, item: &Item, newline: &str) -> String {
    let pair = inline_pair(name, item);
    match item.as_list() {
        Some(items @ [Item { data: Data::List(_) | Data::Table(_), .. }, ..]) if pair.len() > WIDEST_LINE => {
            let rows: String = items.iter().map(|item| format!("    {},{newline}", inline(item))).collect();
            format!("{} = [{newline}{rows}]", key(name))
        }
        _ => pair,
    }
}

pub(super) fn inline_pair(name: &str, item: &Item) -> String {
    format!("{} = {}", key(name), inline(item))
}

/// A value, on one line.
pub(super) fn inline(item: &Item) -> String {
    match &item.data {
        Data::Bool(truth) => truth.to_string(),
        Data::Number(value) => number(*value),
        Data::Text(text) => {
            let styles = TomlStringBuilder::new(text);
            let plain = styles.as_basic_pretty().or_else(|| styles.as_literal());
            plain.unwrap_or_else(|| styles.as_basic()).to_toml_value()
        }
        Data::Date(date) => date.clone(),
        Data::List(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Data::Table(table) => {
            let pairs: Vec<_> = table.iter().map(|(name, item)| inline_pair(name, item)).collect();
            if pairs.is_empty() { "{}".into() } else { format!("{{ {} }}", pairs.join(", ")) }
        }
    }
}

/// The fewest digits that read back the same. A whole number has no point.
fn number(number: f64) -> String {
    match number.abs() {
        0.0 => "0".into(),
        1e-6..1e15 => number.to_string(),
        _ => format!("{number:e}").to_lowercase(),
    }
}
