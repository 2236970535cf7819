//! One line of a script.

use glam::Vec2;
use turnery_core::input::Input;

use super::{BUTTONS, LONGEST_WAIT, PHASES, Step, key_names};
use crate::{
    diagnostic::{Problem, one_of},
    expr::Syntax,
};

/// A problem's place is the part of the line that is at fault.
type Result<'a, T> = std::result::Result<T, Problem<&'a str>>;

/// How each step is written.
const FORMS: [(&str, &str); 17] = [
    ("move", " X Y"),
    ("press", " X Y [left|right|middle]"),
    ("release", " [left|right|middle]"),
    ("wheel", " NOTCHES"),
    ("key", " NAME"),
    ("key-down", " NAME"),
    ("key-up", " NAME"),
    ("wait", " SECONDS"),
    ("click", " WIDGET"),
    ("drag", " WIDGET to VALUE"),
    ("expect", " EXPRESSION"),
    ("snapshot", " OUT.png"),
    ("touch", " FINGER start|move|end|cancel X Y"),
    ("leave", ""),
    ("blur", ""),
    ("reset", ""),
    ("size", " WIDTH HEIGHT"),
];

/// The step on a line, and the words after its verb; none if the line is blank or a comment.
pub(super) fn line(line: &str) -> Result<'_, Option<(Step, &str)>> {
    let line = line.trim();
    if line.is_empty() || line.starts_with('#') {
        return Ok(None);
    }
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, &line[line.len()..]));
    let verbs = FORMS.map(|(verb, _)| verb);
    let Some((verb, form)) = FORMS.into_iter().find(|(verb, _)| verb.eq_ignore_ascii_case(word)) else {
        let shown: String = word.chars().take(40).flat_map(char::escape_debug).collect();
        let problem = Problem::new(word, format!("`{shown}` is not a step")).suggest(&shown, verbs);
        return Err(problem.or_help(format!("use {}", one_of(verbs))));
    };
    let rest = rest.trim();
    // The key `#` is no comment.
    let rest = without_comment(rest, usize::from(verb.starts_with("key")));
    let step = step(verb, rest)?.ok_or_else(|| Problem::new(word, format!("write this step as `{verb}{form}`")))?;
    Ok(Some((step, if rest.is_empty() { word } else { rest })))
}

/// A `#` that stands alone and outside quotes starts a comment; `#ff8800` is a colour.
fn without_comment(text: &str, skip: usize) -> &str {
    let mut quoted = false;
    let start = text.char_indices().skip(skip).find(|&(at, character)| {
        quoted ^= character == '"';
        let apart = |neighbour: Option<char>| neighbour.is_none_or(char::is_whitespace);
        character == '#' && !quoted && apart(text[..at].chars().next_back()) && apart(text[at + 1..].chars().next())
    });
    start.map_or(text, |(at, _)| text[..at].trim_end())
}

/// `None` if the words do not fit the step's form.
fn step<'a>(verb: &str, rest: &'a str) -> Result<'a, Option<Step>> {
    let words: Vec<&str> = rest.split_whitespace().collect();
    let one = |input| Step::Inputs(vec![input]);
    Ok(Some(match (verb, &words[..]) {
        ("move", [x, y]) => one(Input::Move(pixel(x, y)?)),
        ("press", [x, y, button @ ..]) if button.len() < 2 => {
            let button = named(button.first().unwrap_or(&"left"), &BUTTONS)?;
            Step::Inputs(vec![Input::Move(pixel(x, y)?), Input::Press(button)])
        }
        ("release", []) => Step::Release,
        ("release", [button]) => one(Input::Release(named(button, &BUTTONS)?)),
        ("wheel", [notches]) => one(Input::Wheel(number(notches)?)),
        ("key", [chord]) => {
            let keys = key_names::chord(chord)?;
            let downs = keys.iter().cloned().map(Input::KeyDown);
            Step::Inputs(downs.chain(keys.iter().rev().cloned().map(Input::KeyUp)).collect())
        }
        ("key-down", [key]) => one(Input::KeyDown(key_names::key(key)?)),
        ("key-up", [key]) => one(Input::KeyUp(key_names::key(key)?)),
        ("wait", [seconds]) => match seconds.parse() {
            Ok(seconds @ 0.0..=LONGEST_WAIT) => Step::Wait(seconds),
            _ => {
                let message = format!("`{seconds}` is not a number of seconds from 0 to {LONGEST_WAIT}");
                return Err(Problem::new(seconds, message));
            }
        },
        ("click", [_, ..]) => Step::Click(unquoted(rest).to_owned()),
        ("drag", [_, after_name @ ..]) => match after_name.iter().position(|word| word.eq_ignore_ascii_case("to")) {
            Some(to) if to + 1 < after_name.len() => {
                let [name, value] = [&words[..=to], &after_name[to + 1..]].map(|words| words.join(" "));
                Step::Drag(unquoted(&name).to_owned(), unquoted(&value).to_owned())
            }
            _ => return Ok(None),
        },
        ("expect", [_, ..]) => match Syntax::parse(rest) {
            Ok(_) => Step::Expect(rest.to_owned()),
            Err(problem) => {
                let part = &rest[rest.floor_char_boundary(problem.place.start)..];
                return Err(problem.moved(part));
            }
        },
        ("snapshot", _) if unquoted(rest).to_lowercase().ends_with(".png") => Step::Snapshot(unquoted(rest).into()),
        ("touch", [finger, phase, x, y]) => match finger.parse() {
            Ok(finger) => one(Input::Touch(finger, named(phase, &PHASES)?, pixel(x, y)?)),
            Err(_) => return Ok(None),
        },
        ("leave", []) => one(Input::Leave),
        ("blur", []) => one(Input::Blur),
        ("reset", []) => one(Input::Reset),
        ("size", [width, height]) => match pixel(width, height)? {
            size if size.min_element() >= 1.0 && size.max_element() <= 16_384.0 => Step::Size(size),
            _ => return Err(Problem::new(rest, "a view's sides are 1 to 16384 pixels")),
        },
        _ => return Ok(None),
    }))
}

fn unquoted(text: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}

fn number(word: &str) -> Result<'_, f32> {
    let number = word.parse().ok().filter(|number: &f32| number.is_finite());
    number.ok_or_else(|| Problem::new(word, format!("`{word}` is not a number such as 12 or -0.5")))
}

fn pixel<'a>(x: &'a str, y: &'a str) -> Result<'a, Vec2> {
    Ok(Vec2::new(number(x.trim_end_matches(','))?, number(y)?))
}

fn named<'a, T: Copy>(word: &'a str, choices: &[(&str, T)]) -> Result<'a, T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, choice)| choice);
    found
        .ok_or_else(|| Problem::new(word, format!("`{word}` is not {}", one_of(choices.iter().map(|&(name, _)| name)))))
}
