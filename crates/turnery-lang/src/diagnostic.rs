//! Problems at places in a text, shown as rustc shows them.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// Byte offsets into a text.
pub(crate) type Span = Range<usize>;

/// Something wrong at one place.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem {
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
    /// Other places that bear on it, each with a remark.
    pub related: Vec<(Span, String)>,
}

impl Problem {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None, related: Vec::new() }
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Offers the known word that `word` most resembles, unless none does.
    pub fn suggest<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match closest(word, known) {
            Some(meant) => self.help(format!("did you mean `{meant}`?")),
            None => self,
        }
    }

    /// Gives this help if there is none yet.
    pub fn or_help(mut self, help: impl Into<String>) -> Self {
        self.help.get_or_insert_with(|| help.into());
        self
    }

    /// The message and its help, on one line.
    pub fn sentence(&self) -> String {
        self.help.as_ref().map_or_else(|| self.message.clone(), |help| format!("{}; {help}", self.message))
    }

    /// The message, `file:line:column`, and the marked lines. Whoever prints it puts `error: ` or `warning: ` first.
    pub fn render(&self, file: &str, source: &str) -> String {
        let within = |span: &Span| source.floor_char_boundary(span.start)..source.ceil_char_boundary(span.end);
        let related =
            self.related.iter().map(|(span, remark)| AnnotationKind::Context.span(within(span)).label(remark));
        let primary = AnnotationKind::Primary.span(within(&self.span));
        let snippet = Snippet::source(source).path(file).annotation(primary).annotations(related);
        let help = self.help.iter().map(|help| Level::HELP.message(help));
        Renderer::plain().render(&[Level::ERROR.no_name().primary_title(&self.message).element(snippet).elements(help)])
    }
}

/// The known word that a mistyped one was most likely meant to be.
pub(crate) fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |word: &str| word.to_lowercase().replace('-', "_");
    let typed = plain(word);
    let allowed = (typed.chars().count() + 1) / 3;
    let distance = |candidate: &str| match plain(candidate) {
        candidate if candidate.len().abs_diff(typed.len()) > 8 || typed.len() > 200 => usize::MAX,
        candidate => {
            let shortened = typed.len().min(candidate.len()) >= 3
                && (candidate.starts_with(&typed) || typed.starts_with(&candidate));
            strsim::osa_distance(&typed, &candidate).min(if shortened { allowed } else { usize::MAX })
        }
    };
    let scored =
        known.into_iter().filter(|&candidate| candidate != word).map(|candidate| (distance(candidate), candidate));
    scored.filter(|&(distance, _)| distance <= allowed).min_by_key(|&(distance, _)| distance).map(|(_, meant)| meant)
}

/// "`a`, `b` or `c`".
pub(crate) fn one_of<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let words: Vec<_> = words.into_iter().map(|word| format!("`{word}`")).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_of_the_hand_are_recognised_and_other_words_are_not() {
        let known = ["color", "position", "look_at", "radius", "x"];
        for (typed, meant) in
            [("colour", "color"), ("psoition", "position"), ("Look-At", "look_at"), ("pos", "position")]
        {
            assert_eq!(closest(typed, known), Some(meant));
        }
        assert_eq!(closest("weight", known), None);
        assert_eq!(closest("y", known), None);
    }

    #[test]
    fn columns_count_characters() {
        let shown = Problem::new(9..12, "no good").help("mend it").render("a.toml", "x\n\"é\" = bad\n");
        assert!(
            shown.starts_with("no good\n") && shown.contains("a.toml:2:7") && shown.ends_with("help: mend it"),
            "{shown}"
        );
    }
}
