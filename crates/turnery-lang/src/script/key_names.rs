//! The keys that a script can name.

use crate::diagnostic::Problem;

const NAMED: &str = "Space Enter Tab Escape Backspace Delete Insert Home End PageUp PageDown ArrowLeft ArrowRight ArrowUp \
    ArrowDown Shift Control Alt AltGraph Meta CapsLock NumLock ScrollLock ContextMenu Pause PrintScreen \
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";

const NICKNAMES: [(&str, &str); 10] = [
    ("Esc", "Escape"),
    ("Return", "Enter"),
    ("Ctrl", "Control"),
    ("Cmd", "Meta"),
    ("Command", "Meta"),
    ("Del", "Delete"),
    ("Left", "ArrowLeft"),
    ("Right", "ArrowRight"),
    ("Up", "ArrowUp"),
    ("Down", "ArrowDown"),
];

/// The DOM's spelling of a key.
pub(super) fn key(word: &str) -> Result<String, Problem<&str>> {
    if word.chars().count() == 1 {
        return Ok(word.to_owned());
    }
    let mut spellings = NAMED.split(' ').map(|name| (name, name)).chain(NICKNAMES);
    spellings.find(|(spelling, _)| spelling.eq_ignore_ascii_case(word)).map(|(_, name)| name.to_owned()).ok_or_else(
        || {
            let problem = Problem::new(word, format!("`{word}` is not a key")).suggest(word, NAMED.split(' '));
            problem.or_help("give one character, or a name such as `Tab`")
        },
    )
}

/// The keys of a chord such as `Shift+Tab` or `Control++`.
pub(super) fn chord(mut word: &str) -> Result<Vec<String>, Problem<&str>> {
    let mut keys = Vec::new();
    while let Some((first, rest)) = word.split_once('+').filter(|(first, rest)| !first.is_empty() && !rest.is_empty()) {
        keys.push(key(first)?);
        word = rest;
    }
    keys.push(key(word)?);
    Ok(keys)
}
