//! What an item says as one expression, for the functions and formulas that other expressions write out.

use crate::{
    document::{Data, Item},
    expr::{Reference, Syntax},
};

pub(super) fn expression_of(item: &Item) -> String {
    // The sign keeps an item that is an expression from counting as a row of a matrix.
    let part = |item: &Item| item.as_text().map_or_else(|| expression_of(item), |text| format!("+({text})"));
    match &item.data {
        Data::Bool(truth) => truth.to_string(),
        Data::Number(number) => number.to_string(),
        Data::Text(text) => text.clone(),
        Data::List(items) => format!("[{}]", items.iter().map(part).collect::<Vec<_>>().join(", ")),
        Data::Date(_) | Data::Table(_) => String::new(),
    }
}

/// Adds the names that the expressions in an item may use, but for a function's `parameters`.
pub(super) fn gather_references(item: &Item, parameters: &[String], found: &mut Vec<Reference>) {
    match &item.data {
        Data::Text(text) if let Ok(syntax) = Syntax::parse(text) => {
            syntax.gather(&mut parameters.iter().map(String::as_str).collect(), found);
        }
        Data::List(items) => items.iter().for_each(|item| gather_references(item, parameters, found)),
        _ => {}
    }
}
