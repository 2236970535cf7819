//! Text with formulas and values in it.

use std::{fmt, ops::Range, sync::Arc};

use turnery_font::{Fault, Gap, Ink, Shaper, Word};

use super::{
    built_in::is_built_in,
    font::Font,
    formula::{Filling, Segment},
    items::words,
    number::shown_number,
    template::{Delimited, Template},
};
use crate::{
    facade::{Facade, newtype_facade},
    values::Value,
};

/// With any of these, what a formula's later parts look like depends on its earlier ones.
const STATEFUL: &str = r"\left \begin \color \over \choose \atop \above style size \small \tiny \large \Large
    \LARGE \huge \Huge \def \let command \\ \bf \rm \it \sf \tt \cal % $";
/// After one of these, a number is not the argument of a command.
const OPERATORS: &str = r"= + - < > , ; : ( [ | / \cdot \times \quad \approx \to \le \ge \pm \det";
const QUAD: &str = r"\quad";

/// Words with LaTeX between `$` signs, and with holes such as `{{speed}}` or `{{speed:.2}}` for values.
///
/// A string converts to one. Its numbers keep their places as they change; one that is not finite reads `∞`, `−∞` or
/// `undefined`. A vector or a matrix is set in brackets. LaTeX that is wrong shows as it is, and the scene warns of it.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct RichText(RichData);
newtype_facade!(RichText, RichData);

/// A template, and a value for each of its first holes.
#[derive(Clone, Debug, PartialEq)]
pub struct RichData {
    /// What was written.
    pub template: Arc<Template>,
    values: Vec<Value>,
}

/// What texts may ask a shaper for, whatever their values become.
#[derive(Clone, Default)]
pub struct Needs {
    /// The words that are not built in.
    pub words: Vec<Word>,
    /// LaTeX.
    pub formulas: Vec<String>,
}

/// A stretch that is set in one way.
pub(super) enum Span {
    Plain(String),
    /// No line breaks within it.
    Formula(Vec<Segment>),
}

impl RichText {
    /// With its holes empty.
    pub fn new(source: &str) -> Self {
        Self(RichData { template: Arc::new(Template::parse(source)), values: Vec::new() })
    }

    /// Words that show as they are, dollar signs and braces too.
    pub fn literal(words: &str) -> Self {
        Self(RichData { template: Arc::new(Template::literal(words)), values: Vec::new() })
    }

    /// With these in its holes, in turn. What a hole has between its braces is then only a name for it.
    pub fn values(self, values: impl IntoIterator<Item = Value>) -> Self {
        Self(RichData { values: values.into_iter().collect(), ..self.0 })
    }

    /// As it was written.
    pub fn source(&self) -> &str {
        &self.0.template.source
    }
}

impl<T: AsRef<str>> From<T> for RichText {
    fn from(source: T) -> Self {
        Self::new(source.as_ref())
    }
}

impl Default for RichText {
    fn default() -> Self {
        Self::literal("")
    }
}

/// Its source, with the values written in.
impl fmt::Display for RichText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tokens = self.0.tokens(0..self.source().len()).into_iter();
        tokens.try_for_each(|token| match token {
            Token::Source(text) => f.write_str(text),
            Token::Value(value, decimals) => f.write_str(&written(value, decimals)),
        })
    }
}

enum Token<'a> {
    Source(&'a str),
    Value(Value, Option<usize>),
}

/// The rows of a vector, which has one, or of a matrix. Any other value has none.
pub fn rows(value: Value) -> Vec<Vec<f64>> {
    match value {
        Value::Pair(row) => vec![row.into()],
        Value::Triple(row) => vec![row.into()],
        Value::Quad(row) => vec![row.into()],
        Value::Matrix2(rows) => rows.map(Vec::from).into(),
        Value::Matrix3(rows) => rows.map(Vec::from).into(),
        Value::Matrix4(rows) => rows.map(Vec::from).into(),
        Value::Bool(_) | Value::Number(_) | Value::Text(_) => Vec::new(),
    }
}

/// A value as a reader sees it, on one line.
pub fn written(value: Value, decimals: Option<usize>) -> String {
    let bracketed = |parts: Vec<String>| format!("[{}]", parts.join(", "));
    let row = |row: &Vec<f64>| bracketed(row.iter().map(|&number| shown_number(number, decimals)).collect());
    match (value, &rows(value)[..]) {
        (Value::Bool(truth), _) => truth.to_string(),
        (Value::Number(number), _) => shown_number(number, decimals),
        (Value::Text(words), _) => words.to_owned(),
        (_, [only]) => row(only),
        (_, rows) => bracketed(rows.iter().map(row).collect()),
    }
}

/// Adds a value to a formula.
fn add_value(segment: &mut Segment, value: Value, decimals: Option<usize>) {
    let rows = rows(value);
    match value {
        Value::Number(number) => return segment.push_gap(Filling::Number(number, decimals)),
        _ if rows.is_empty() => return segment.push_gap(Filling::Words(written(value, decimals))),
        _ => segment.push_latex(r"\begin{bmatrix}"),
    }
    for (index, row) in rows.iter().enumerate() {
        for (column, &number) in row.iter().enumerate() {
            segment.push_latex(if column > 0 { r"\!\!\!&" } else { ["", r"\;\\"][index.min(1)] });
            segment.push_gap(Filling::Entry(number, decimals));
        }
    }
    segment.push_latex(r"\;\end{bmatrix}");
}

/// Whether it closes each group that it opens.
fn is_balanced(latex: &str) -> bool {
    let count = |brace: &str| latex.matches(brace).count() - latex.matches(&format!("\\{brace}")).count();
    count("{") == count("}")
}

/// Whether a formula can be cut on both sides of a hole that lies between these, with no change to its look.
fn can_cut(before: &str, after: &str) -> bool {
    let before = before.trim_end();
    is_balanced(before)
        && (before.is_empty() || OPERATORS.split_whitespace().any(|operator| before.ends_with(operator)))
        && !after.trim_start().starts_with(['^', '_', '\''])
}

impl RichData {
    fn tokens(&self, range: Range<usize>) -> Vec<Token<'_>> {
        let (source, mut from, mut tokens) = (&self.template.source, range.start, Vec::new());
        let first = self.template.holes.partition_point(|hole| hole.whole.start < range.start);
        let filled = self.template.holes.iter().zip(&self.values).skip(first);
        for (hole, &value) in filled.take_while(|(hole, _)| hole.whole.end <= range.end) {
            tokens.extend([Token::Source(&source[from..hole.whole.start]), Token::Value(value, hole.decimals)]);
            from = hole.whole.end;
        }
        tokens.push(Token::Source(&source[from..range.end]));
        tokens
    }

    pub(super) fn spans(&self) -> Vec<Span> {
        let (mut spans, mut from) = (Vec::new(), 0);
        for formula in &self.template.formulas {
            self.add_plain(from..formula.whole.start, &mut spans);
            self.add_formula(formula, &mut spans);
            from = formula.whole.end;
        }
        self.add_plain(from..self.template.source.len(), &mut spans);
        spans
    }

    fn add_plain(&self, range: Range<usize>, spans: &mut Vec<Span>) {
        // Unless it is isolated, a minus sign goes to the wrong end of its number in text that runs from right to left.
        let is_simple = self.template.source[range.clone()].chars().all(is_built_in);
        let (open, close) = if is_simple { ("", "") } else { ("\u{2066}", "\u{2069}") };
        let mut text = String::new();
        for token in self.tokens(range) {
            match token {
                Token::Source(words) if self.template.is_literal => text += words,
                Token::Source(words) => text += &words.replace("\\$", "$"),
                Token::Value(Value::Text(words), _) => text += words,
                Token::Value(value, decimals) if rows(value).is_empty() => {
                    text.extend([open, &written(value, decimals), close]);
                }
                Token::Value(value, decimals) => {
                    let mut segment = Segment::default();
                    add_value(&mut segment, value, decimals);
                    spans.extend([Span::Plain(std::mem::take(&mut text)), Span::Formula(vec![segment])]);
                }
            }
        }
        spans.push(Span::Plain(text));
    }

    /// A line may break at a `\quad`, so a formula is cut there if it can be.
    fn add_formula(&self, formula: &Delimited, spans: &mut Vec<Span>) {
        let (source, Range { mut start, end }) = (&self.template.source, formula.latex.clone());
        let may_cut = !STATEFUL.split_whitespace().any(|command| source[start..end].contains(command));
        let style = if formula.is_display() { r"\displaystyle " } else { "" };
        let is_in_hole = |at: usize| self.template.holes.iter().any(|hole| hole.whole.contains(&at));
        for at in source[..end].match_indices(QUAD).map(|(at, _)| at).filter(|_| may_cut) {
            if at > start && is_balanced(&source[start..at]) && !is_in_hole(at) {
                spans.extend([Span::Formula(self.segments(start..at, style, true)), Span::Plain("    ".to_owned())]);
                start = at + QUAD.len();
            }
        }
        spans.push(Span::Formula(self.segments(start..end, style, may_cut)));
    }

    /// A page has only so many widths for the gaps of one segment, so a value is given a segment of its own wherever it can be.
    fn segments(&self, range: Range<usize>, style: &str, may_cut: bool) -> Vec<Segment> {
        let (tokens, mut segments, mut before) = (self.tokens(range), Vec::new(), String::new());
        let mut segment = Segment::default();
        segment.push_latex(style);
        for (index, token) in tokens.iter().enumerate() {
            match *token {
                Token::Source(latex) => {
                    segment.push_latex(latex);
                    before += latex;
                }
                Token::Value(value, decimals) => {
                    if may_cut && matches!(tokens[index + 1], Token::Source(after) if can_cut(&before, after)) {
                        // The empty groups stand for the value, so that the operators beside it keep their spaces.
                        segment.push_latex("{}");
                        let mut own = Segment::default();
                        add_value(&mut own, value, decimals);
                        segments.extend([std::mem::take(&mut segment), own]);
                        segment.push_latex(&format!("{style}{{}}"));
                    } else {
                        add_value(&mut segment, value, decimals);
                    }
                    before.push('0');
                }
            }
        }
        segments.push(segment);
        segments
    }

    /// Whether it has no formula and no hole.
    pub fn is_plain(&self) -> bool {
        self.template.holes.is_empty() && self.template.formulas.is_empty()
    }

    /// Adds what it may ask a shaper for, as long as its values keep their types.
    pub fn add_needs(&self, needs: &mut Needs) {
        let (masked, ink) = (self.template.masked(), Ink::Color);
        needs.formulas.extend(self.template.formulas.iter().map(|formula| masked[formula.latex.clone()].to_owned()));
        for span in self.spans() {
            match span {
                Span::Plain(text) => needs.words.extend(words(&text, ink)),
                Span::Formula(segments) => {
                    needs.formulas.extend(segments.iter().flat_map(Segment::variants));
                    let latex: String = segments.iter().map(|segment| segment.latex(&[])).collect();
                    let foreign = latex.chars().filter(|&it| !is_built_in(it) && Gap::of(it).is_none());
                    needs.words.extend(foreign.flat_map(|character| words(&character.to_string(), ink)));
                }
            }
        }
    }

    /// The first thing that is wrong with its LaTeX, with its place in the source.
    pub fn fault(&self, font: &Font) -> Option<Fault> {
        let masked = self.template.masked();
        self.template.formulas.iter().find_map(|Delimited { whole, latex }| {
            let Fault { message, span } = font.data().typeset(&masked[latex.clone()]).err()?;
            let span = span.map(|span| latex.start + span.start..latex.start + span.end);
            let is_inside =
                |span: &Range<usize>| span.end <= latex.end && self.template.source.get(span.clone()).is_some();
            Some(Fault {
                message,
                span: span.filter(|span| !span.is_empty() && is_inside(span)).or(Some(whole.clone())),
            })
        })
    }
}
