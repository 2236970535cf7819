//! Splits an expression into words, numbers and signs.

use turnery_core::color::Color;

use crate::{diagnostic::Problem, source::Span};

/// Longer signs come first, so that `<=` is not read as `<`.
const SIGNS: [&str; 21] =
    ["<=", ">=", "==", "!=", "&&", "||", "+", "-", "*", "/", "%", "^", "<", ">", "!", "(", ")", "[", "]", ",", "."];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Number(f64),
    Color([f64; 3]),
    Text(&'a str),
    Name(&'a str),
    Sign(&'static str),
    End,
}

/// The tokens of an expression, ending with [`Token::End`].
pub(super) fn split(text: &str) -> Result<Vec<(Token<'_>, Span)>, Problem<Span>> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let (token, length) =
            read(rest, first).map_err(|problem| Problem { place: start..start + problem.place.end, ..problem })?;
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    tokens.push((Token::End, text.len()..text.len()));
    Ok(tokens)
}

/// The sRGB components of a colour that was given in bytes.
pub(super) fn components(color: Color) -> [f64; 3] {
    color.to_rgb().map(|part| (f64::from(part) * 255.0).round() / 255.0)
}

/// The length of the name that starts a text. All that is beyond ASCII counts, so that accents may be separate marks.
fn name_length(text: &str) -> usize {
    let belongs = |c: char| c == '_' || c.is_ascii_alphanumeric() || !(c.is_ascii() || c.is_whitespace());
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

fn read(text: &str, first: char) -> Result<(Token<'_>, usize), Problem<Span>> {
    if first.is_ascii_digit() || (first == '.' && text[1..].starts_with(|c: char| c.is_ascii_digit())) {
        return match fast_float2::parse_partial::<f64, _>(text) {
            Ok((number, length)) if number.is_finite() => Ok((Token::Number(number), length)),
            other => Err(Problem::new(0..other.map_or(1, |(_, length)| length), "this number is too large")),
        };
    }
    if first == '_' || first.is_alphabetic() {
        let length = name_length(text);
        return Ok((Token::Name(&text[..length]), length));
    }
    if first == '#' {
        let length = 1 + name_length(&text[1..]);
        let color: Color = text[..length].parse().map_err(|error| Problem::new(0..length, format!("{error}")))?;
        return Ok((Token::Color(components(color)), length));
    }
    if first == '"' || first == '\'' {
        let length = text[1..].find(first).ok_or_else(|| Problem::new(0..1, "this quote is never closed"))?;
        return Ok((Token::Text(&text[1..=length]), length + 2));
    }
    if let Some(sign) = SIGNS.into_iter().find(|sign| text.starts_with(sign)) {
        return Ok((Token::Sign(sign), sign.len()));
    }
    let problem =
        Problem::new(0..first.len_utf8(), format!("`{}` has no meaning in an expression", first.escape_debug()));
    Err(match first {
        '=' => problem.help("compare with `==`"),
        '&' => problem.help("write `&&`"),
        '|' => problem.help("write `||`, or `abs(x)`"),
        '?' | ':' => problem.help("choose with `if(condition, a, b)`"),
        '−' | '–' => problem.help("write `-`"),
        '×' | '·' => problem.help("write `*`"),
        _ => problem,
    })
}
