//! LaTeX between double quotes, where TOML takes `\theta` for a tab and `heta`.

use crate::{
    diagnostic::Problem,
    document::{Data, Item, Table},
};

/// Any other `\n` is more likely a new line between two prices.
const COMMANDS_WITH_N: [&str; 7] = ["nabla", "ne", "neg", "neq", "not", "notin", "nu"];

/// Adds a warning for each text of a table, at any depth, whose formula has lost a command so.
pub(super) fn warn_of_lost_commands(table: &Table, warnings: &mut Vec<Problem>) {
    for (_, item) in table.iter() {
        look_into(item, warnings);
    }
}

fn look_into(item: &Item, warnings: &mut Vec<Problem>) {
    match &item.data {
        Data::Table(table) => warn_of_lost_commands(table, warnings),
        Data::List(items) => items.iter().for_each(|item| look_into(item, warnings)),
        Data::Text(_) => warnings.extend(lost_command(item.place.text()).map(|command| {
            let message = format!("between double quotes, `\\{command}` starts with a control character");
            Problem::new(item.place.clone(), message).help("put LaTeX between 'single quotes'")
        })),
        _ => {}
    }
}

/// The first such command in a string as it is written, quotes and all.
fn lost_command(written: &str) -> Option<&str> {
    let (_, formulas) = written.strip_prefix('"')?.split_once('$')?;
    let mut rest = formulas.rsplit_once('$')?.0;
    while let Some((_, escaped)) = rest.split_once('\\') {
        let word = &escaped[..escaped.bytes().take_while(u8::is_ascii_alphabetic).count()];
        if (word.len() > 1 && word.starts_with(['b', 'e', 'f', 'r', 't'])) || COMMANDS_WITH_N.contains(&word) {
            return Some(word);
        }
        rest = escaped.strip_prefix('\\').unwrap_or(escaped);
    }
    None
}

#[cfg(test)]
mod tests {
    use super::lost_command;

    #[test]
    fn only_a_command_that_toml_has_eaten_is_found() {
        for (written, command) in [
            (r#""$\theta$""#, Some("theta")),
            (r#""$\\alpha + \frac 1 2$""#, Some("frac")),
            (r#""$\nu$""#, Some("nu")),
            (r#""$\\theta$""#, None),
            (r"'$\theta$'", None),
            (r#""$5\nand $6\there""#, None),
        ] {
            assert_eq!(lost_command(written), command, "{written}");
        }
    }
}
