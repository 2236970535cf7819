//! The syntax of rich text: holes in double braces, and formulas between dollar signs.

use std::ops::Range;

/// The most digits after a number's point.
const MOST_DECIMALS: usize = 12;

/// Rich text as it was written. Ranges are of its bytes.
#[derive(Debug, PartialEq)]
pub struct Template {
    /// All of it.
    pub source: String,
    /// In order.
    pub holes: Vec<Hole>,
    /// Where `{{` opens nothing, outside of formulas.
    pub unclosed: Option<Range<usize>>,
    pub(super) formulas: Vec<Delimited>,
    pub(super) is_literal: bool,
}

/// A place for a value.
#[derive(Debug, PartialEq)]
pub struct Hole {
    /// What is between the braces, less its format.
    pub expression: Range<usize>,
    /// With its braces.
    pub whole: Range<usize>,
    /// What its format asks for.
    pub decimals: Option<usize>,
}

/// A formula.
#[derive(Debug, PartialEq)]
pub(super) struct Delimited {
    /// With its dollar signs.
    pub whole: Range<usize>,
    pub latex: Range<usize>,
}

impl Delimited {
    /// Whether it has two dollar signs on each side.
    pub fn is_display(&self) -> bool {
        self.latex.start == self.whole.start + 2
    }
}

impl Template {
    pub(super) fn parse(source: &str) -> Self {
        let holes = holes(source);
        let masked = masked(source, &holes);
        let formulas = formulas(masked.as_bytes());
        let is_plain = |at: &usize| !formulas.iter().any(|formula| formula.whole.contains(at));
        let unclosed = masked.match_indices("{{").map(|(at, _)| at).find(is_plain).map(|at| at..at + 2);
        Self { source: source.to_owned(), holes, unclosed, formulas, is_literal: false }
    }

    pub(super) fn literal(source: &str) -> Self {
        Self { source: source.to_owned(), holes: Vec::new(), unclosed: None, formulas: Vec::new(), is_literal: true }
    }

    /// The source with a number of the same length in each hole, so that a fault in its LaTeX has the same place.
    pub(super) fn masked(&self) -> String {
        masked(&self.source, &self.holes)
    }
}

fn masked(source: &str, holes: &[Hole]) -> String {
    let mut masked = source.to_owned();
    for Hole { whole, .. } in holes {
        masked.replace_range(whole.clone(), &format!("0{}0", " ".repeat(whole.len() - 2)));
    }
    masked
}

/// The holes of a text, in order.
pub fn holes(source: &str) -> Vec<Hole> {
    let (mut holes, mut from) = (Vec::new(), 0);
    while let Some(found) = source[from..].find("{{") {
        // In a run of three or more, the last two open the expression.
        let inside = source.len() - source[from + found..].trim_start_matches('{').len();
        from = inside;
        let Some(end) = length_of_expression(&source[inside..]).map(|length| inside + length) else { continue };
        let format = source[inside..end].rsplit_once(":.").and_then(|(before, digits)| {
            Some((before.len(), digits.trim_end().parse().ok().filter(|&decimals| decimals <= MOST_DECIMALS)?))
        });
        let expression = inside..format.map_or(end, |(length, _)| inside + length);
        holes.push(Hole { expression, whole: inside - 2..end + 2, decimals: format.map(|(_, decimals)| decimals) });
        from = end + 2;
    }
    holes
}

/// How far it is to `}}`. `None` if another brace comes first, as in LaTeX's `{{a}^2}`.
fn length_of_expression(text: &str) -> Option<usize> {
    let mut quote = None;
    for (at, character) in text.char_indices() {
        match (quote, character) {
            (None, '\'' | '"') => quote = Some(character),
            (None, '{' | '}') => return text[at..].starts_with("}}").then_some(at),
            _ if quote == Some(character) => quote = None,
            _ => {}
        }
    }
    None
}

/// By Pandoc's rule: no space follows the opening sign or precedes the closing one, and no digit follows that.
fn formulas(text: &[u8]) -> Vec<Delimited> {
    let is_sign = |at: &usize| text[*at] == b'$' && (*at == 0 || text[at - 1] != b'\\');
    let signs: Vec<_> = (0..text.len()).filter(is_sign).collect();
    let (mut rest, mut formulas) = (&signs[..], Vec::new());
    loop {
        rest = match *rest {
            [open, second, close, last, ref after @ ..] if second == open + 1 && last == close + 1 => {
                formulas.push(Delimited { whole: open..last + 1, latex: second + 1..close });
                after
            }
            [open, close, ref after @ ..]
                if close > open + 1
                    && !(text[open + 1].is_ascii_whitespace() || text[close - 1].is_ascii_whitespace())
                    && !text.get(close + 1).is_some_and(u8::is_ascii_digit) =>
            {
                formulas.push(Delimited { whole: open..close + 1, latex: open + 1..close });
                after
            }
            [_, ref after @ ..] => after,
            [] => return formulas,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(source: &str) -> (Vec<&str>, Vec<&str>) {
        let Template { holes, formulas, .. } = Template::parse(source);
        let holes = holes.into_iter().map(|hole| &source[hole.expression]);
        (holes.collect(), formulas.into_iter().map(|formula| &source[formula.latex]).collect())
    }

    #[test]
    fn prices_are_plain_and_formulas_are_not() {
        for plain in ["$5 to $10", r"\$x\$", "$ x$", "$20,000 and $30,000", "$$"] {
            assert_eq!(parts(plain), (vec![], vec![]), "{plain}");
        }
        assert_eq!(parts("é $a$, $5 or $$ b $$").1, ["a", " b "]);
    }

    #[test]
    fn holes_are_told_from_the_braces_of_latex() {
        assert_eq!(parts(r"$\frac{{{a:.1}}}{{b+c}^2}$"), (vec!["a"], vec![r"\frac{{{a:.1}}}{{b+c}^2}"]));
        assert_eq!(parts(r#"{{if(x, "}} $", '$')}}{{y}}"#), (vec![r#"if(x, "}} $", '$')"#, "y"], vec![]));
        assert_eq!(Template::parse("$x^{{a}b}$ and {{y}").unclosed, Some(15..17));
    }
}
