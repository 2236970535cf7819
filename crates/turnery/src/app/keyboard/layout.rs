//! The name of one keystroke. It is what the key types, but every layout must reach A to Z and 0 to 9.

use super::Keystroke;

/// Hebrew has punctuation in two of the letters' places. No Latin layout has the same there.
const HEBREW_PUNCTUATION: [(&str, &str); 2] = [("KeyQ", "/"), ("KeyW", "'")];

/// What can be told of the layout, which neither winit nor every browser will name.
#[derive(Default)]
pub(super) struct Layout {
    /// Going by the last letter. Greek has `;` in Q's place, and so has a Latin layout that has a Q elsewhere.
    is_non_latin: bool,
}

/// Whether it is of an alphabet other than the Latin one. Marks count, since Thai and Hindi give them keys.
fn is_non_latin(key: &str) -> bool {
    key.starts_with(|first| matches!(first, '\u{370}'..='\u{1dff}' | '\u{2c80}'..))
}

/// The character, unless the key has a name such as `Enter`.
fn character(key: &str) -> Option<char> {
    key.parse().ok()
}

/// Whether it types something that no shortcut is named for, such as `@` or `ł`.
pub(super) fn is_symbol(key: &str) -> bool {
    character(key).is_some_and(|typed| !typed.is_ascii_alphanumeric() && typed != ' ') && !is_non_latin(key)
}

/// Our name for what a key types, whatever its place.
pub(super) fn plain_name(key: &str) -> &str {
    if key == " " { "Space" } else { key }
}

impl Layout {
    /// `None` for a keystroke that means nothing by itself, such as an accent's.
    pub fn name(&mut self, stroke: &Keystroke, is_alt_graph: bool) -> Option<String> {
        let Keystroke { key, code, modifiers, .. } = *stroke;
        let (typed, is_blank) = (character(key), matches!(key, "" | "Dead" | "Process" | "Unidentified"));
        // On macOS, Alt is what AltGr is elsewhere.
        let is_third_level = is_alt_graph || modifiers.alt && is_symbol(key);
        let mut name = plain_name(key).to_owned();

        if let Some(digit) = code.strip_prefix("Digit") {
            let types_another = is_blank || typed.is_some_and(|typed| !typed.is_ascii_digit());
            if types_another && !modifiers.shift && !is_third_level {
                return Some(digit.to_owned());
            }
        } else if let Some(letter) = code.strip_prefix("Key").filter(|letter| letter.len() == 1 && !is_third_level) {
            if is_non_latin(key) || typed.is_some_and(char::is_alphabetic) {
                self.is_non_latin = is_non_latin(key);
            }
            let is_in_the_way = self.is_non_latin && !modifiers.shift || HEBREW_PUNCTUATION.contains(&(code, key));
            // `Process` is a key that an input method has taken.
            if is_non_latin(key) || key == "Process" || is_symbol(key) && is_in_the_way {
                let has_case = key.to_lowercase() != key.to_uppercase() && !is_blank;
                let is_capital = if has_case { key != key.to_lowercase() } else { modifiers.shift };
                name = if is_capital { letter.to_owned() } else { letter.to_lowercase() };
            }
        }
        if is_blank && name == key {
            return None;
        }
        // Caps Lock is no part of a shortcut.
        if (modifiers.control || modifiers.meta) && character(&name).is_some() {
            name = if modifiers.shift { name.to_ascii_uppercase() } else { name.to_ascii_lowercase() };
        }
        Some(name)
    }
}
