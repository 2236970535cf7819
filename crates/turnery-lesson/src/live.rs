//! Live values: which figures an expression reads, what it starts as, and its element.

use std::ops::Range;

use turnery_core::{
    error::Result,
    scene::{Scene, Value},
    text::{Hole, rows, shown_number, written},
    widget::WidgetKind,
};
use turnery_lang::{
    expr::{evaluate_shown, show_value},
    report::Report,
};
use turnery_web::escaped;

use crate::Figure;

/// `FIGURE.PATH` in an expression.
struct Reference {
    figure: usize,
    /// The figure's name and its dot.
    prefix: Range<usize>,
    path: Range<usize>,
}

pub(crate) struct Live {
    pub value: Value,
    decimals: Option<usize>,
    /// Those that the page's script reads; none for a constant.
    pub attributes: String,
}

fn references(expression: &str, figures: &[Figure]) -> Vec<Reference> {
    let is_in_path = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '.' | '#');
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(first) = expression[at..].chars().next() {
        let rest = &expression[at..];
        let length = match first {
            '\'' | '"' => rest[1..].find(first).map_or(rest.len(), |end| end + 2),
            _ => rest.find(|letter| !is_in_path(letter)).unwrap_or(rest.len()).max(first.len_utf8()),
        };
        if let Some((name, _)) = rest[..length].split_once('.')
            && let Some(figure) = figures.iter().position(|figure| figure.name == name)
        {
            let start = at + name.len() + 1;
            found.push(Reference { figure, prefix: at..start, path: start..at + length });
        }
        at += length;
    }
    found
}

/// The expression with each reference put in other words.
fn rewritten(
    expression: &str,
    references: &[Reference],
    words: impl Fn(&Reference) -> Result<String>,
) -> Result<String> {
    let (mut result, mut from) = (String::new(), 0);
    for reference in references {
        result.extend([&expression[from..reference.prefix.start], &words(reference)?]);
        from = reference.path.end;
    }
    Ok(result + &expression[from..])
}

/// A value as an expression, even if it is not finite.
fn literal(value: Value) -> String {
    match value {
        Value::Text(_) => show_value(value),
        _ => format!("({})", show_value(value).replace("NaN", "0 / 0").replace("inf", "1 / 0")),
    }
}

/// If an expression is a slider's or a dial's name, the attributes by which it is scrubbed.
fn scrubbing(scene: &Scene, name: &str) -> Option<String> {
    let widget = scene.widgets().find(|widget| widget.name() == name)?;
    let range =
        widget.range().filter(|_| matches!(widget.kind(), WidgetKind::Slider { .. } | WidgetKind::Dial { .. }))?;
    let (least, most, step) =
        (range.start().min(*range.end()), range.start().max(*range.end()), widget.step().unwrap_or(0.0));
    let label = if widget.label().contains(['$', '{']) || widget.label().is_empty() { name } else { widget.label() };
    Some(format!(" data-range=\"[{least}, {most}, {step}]\" data-label=\"{}\"", escaped(label)))
}

impl Live {
    /// `None` after reporting what is wrong with it, or if it reads a figure that is broken.
    pub fn new(text: &str, hole: &Hole, figures: &[Figure], report: &mut Report) -> Option<Self> {
        let (expression, nothing) = (&text[hole.expression.clone()], Scene::new());
        let references = references(expression, figures);
        let mut read: Vec<_> = references.iter().map(|reference| reference.figure).collect();
        read.sort_unstable();
        read.dedup();
        read.iter().try_for_each(|&figure| figures[figure].scene.as_ref().map(drop))?;
        let scene_of = |figure: usize| figures[figure].scene.as_ref().unwrap_or(&nothing);
        let (path, is_mixed) = (|it: &Reference| &expression[it.path.clone()], read.len() > 1);
        let scene = read.first().map_or(&nothing, |&figure| scene_of(figure));

        // One figure reads it itself, with spaces for its name so that errors keep their columns. Several each give values.
        let own = rewritten(expression, &references, |it| match is_mixed {
            true => evaluate_shown(path(it), scene_of(it.figure)).map(literal),
            false => Ok(" ".repeat(expression[it.prefix.clone()].chars().count()) + path(it)),
        });
        let value = match own.and_then(|own| evaluate_shown(&own, if is_mixed { &nothing } else { scene })) {
            Ok(value) => value,
            Err(error) => {
                let first = &error.diagnostics()[0];
                let column = first.column().filter(|_| !is_mixed && first.line() == Some(1)).unwrap_or(1);
                let offset = expression.char_indices().nth(column - 1).map_or(0, |(offset, _)| offset);
                let names: Vec<_> = figures.iter().map(|figure| format!("`{}`", figure.name)).collect();
                let hint =
                    format!("a figure's value is `FIGURE.NAME`, and this lesson's figures are: {}", names.join(", "));
                let help = if read.is_empty() { &hint } else { first.help().unwrap_or_default() };
                report.refuse(hole.expression.start + offset..hole.expression.end, first.message(), help);
                return None;
            }
        };
        let words = |it: &Reference| {
            if is_mixed { format!("{{{}}}", &expression[it.prefix.start..it.path.end]) } else { path(it).to_owned() }
        };
        let for_page = rewritten(expression, &references, |it| Ok(words(it))).ok()?;
        let names: Vec<_> = read.iter().map(|&figure| figures[figure].name.as_str()).collect();
        let mut attributes = String::new();
        if !read.is_empty() {
            attributes = format!(
                " data-figures=\"{}\" data-expression=\"{}\"",
                escaped(&names.join(" ")),
                escaped(for_page.trim())
            );
            attributes.extend(hole.decimals.map(|decimals| format!(" data-decimals=\"{decimals}\"")));
            attributes.extend(scrubbing(scene, for_page.trim()));
        }
        Some(Self { value, decimals: hole.decimals, attributes })
    }

    pub fn to_text(&self) -> String {
        written(self.value, self.decimals)
    }

    /// As an element of MathML.
    pub fn to_math(&self) -> String {
        let (attributes, rows) = (&self.attributes, rows(self.value));
        let cell = |number: &f64| format!("<mn>{}</mn>", shown_number(*number, self.decimals));
        let row = |row: &Vec<f64>| {
            format!("<mtr>{}</mtr>", row.iter().map(|it| format!("<mtd>{}</mtd>", cell(it))).collect::<String>())
        };
        let inside = match &rows[..] {
            [] if matches!(self.value, Value::Number(_)) => return format!("<mn{attributes}>{}</mn>", self.to_text()),
            [] => return format!("<mtext{attributes}>{}</mtext>", escaped(&self.to_text())),
            [only] => only.iter().map(cell).collect::<Vec<_>>().join("<mo>,</mo>"),
            _ => format!("<mtable class=\"cells\">{}</mtable>", rows.iter().map(row).collect::<String>()),
        };
        format!("<mrow{attributes}><mo>[</mo>{inside}<mo>]</mo></mrow>")
    }

    /// As an element among words.
    pub fn to_html(&self) -> String {
        match rows(self.value).is_empty() {
            true => format!("<span{}>{}</span>", self.attributes, escaped(&self.to_text())),
            false => format!("<math>{}</math>", self.to_math()),
        }
    }
}
