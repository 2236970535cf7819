//! Problems at places in a text, and the diagnostics that show them as rustc does.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use turnery_core::{
    error::{Diagnostic, DiagnosticData, Error, ErrorExt, ErrorKind},
    facade::{Facade, FacadeMut},
};

use crate::source::{Place, Position, Span};

/// How many of a file's errors, or of its warnings, are reported.
pub(crate) const MAX_PROBLEMS: usize = 50;

/// Something wrong at one place: in a file, or, with a bare [`Span`], in an expression or a line of a script.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem<At = Place> {
    pub place: At,
    pub kind: ErrorKind,
    pub message: String,
    pub help: Option<String>,
    /// Other places that bear on it, each with a remark.
    pub related: Vec<(Place, &'static str)>,
}

impl<At> Problem<At> {
    /// Something malformed.
    pub fn new(place: At, message: impl Into<String>) -> Self {
        Self { place, kind: ErrorKind::Invalid, message: message.into(), help: None, related: Vec::new() }
    }

    /// Something past a stated limit.
    pub fn too_large(place: At, message: impl Into<String>) -> Self {
        Self::new(place, message).kind(ErrorKind::TooLarge)
    }

    pub fn kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Gives this help if there is none yet.
    pub fn or_help(self, help: impl Into<String>) -> Self {
        if self.help.is_some() { self } else { self.help(help) }
    }

    /// Offers the known word that `word` most resembles, unless none does.
    pub fn suggest<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match closest(word, known) {
            Some(meant) => self.help(format!("did you mean `{meant}`?")),
            None => self,
        }
    }

    pub fn also(mut self, place: Place, remark: &'static str) -> Self {
        self.related.push((place, remark));
        self
    }

    /// The same problem at another place.
    pub fn moved<To>(self, place: To) -> Problem<To> {
        Problem { place, kind: self.kind, message: self.message, help: self.help, related: self.related }
    }

    fn data(&self, Position { line, column }: Position, text: String) -> DiagnosticData {
        let (kind, message, help) = (self.kind, self.message.clone(), self.help.clone());
        DiagnosticData { kind, line: Some(line), column: Some(column), message, help, text, ..Default::default() }
    }
}

impl Problem<Span> {
    /// A diagnostic of one line, placed in a text that is no file.
    pub fn within(&self, text: &str) -> Diagnostic {
        let sentence = match &self.help {
            Some(help) => format!("{}; {help}", self.message),
            None => self.message.clone(),
        };
        Diagnostic::from_data(self.data(Position::of(text, self.place.start), sentence))
    }
}

impl Problem {
    /// Each problem of an error from elsewhere, such as an asset's, at the place that led to it. It keeps its kind.
    pub fn caused_by(place: &Place, error: &Error) -> impl Iterator<Item = Self> {
        error.diagnostics().iter().map(|cause| Self::new(place.clone(), cause.to_string()).kind(cause.kind()))
    }

    /// A diagnostic whose text has the message, `file:line:column` and the marked lines.
    pub fn diagnostic(&self) -> Diagnostic {
        let data = self.data(self.place.position(), self.render());
        Diagnostic::from_data(DiagnosticData { file: Some(self.place.source().name.clone()), ..data })
    }

    pub fn error(&self) -> Error {
        refusal([self.diagnostic()])
    }

    fn render<'a>(&'a self) -> String {
        let snippet = |place: &'a Place| Snippet::source(&place.source().text).path(&place.source().name);
        let remark =
            |(place, remark): &(Place, &'static str)| AnnotationKind::Context.span(place.span()).label(*remark);
        let (here, elsewhere): (Vec<_>, Vec<_>) =
            self.related.iter().partition(|(place, _)| place.shares_source_with(&self.place));
        let primary = snippet(&self.place)
            .annotation(AnnotationKind::Primary.span(self.place.span()))
            .annotations(here.into_iter().map(remark));
        let others = elsewhere.into_iter().map(|related| snippet(&related.0).annotation(remark(related)));
        let help = self.help.iter().map(|help| Level::HELP.message(help));
        let title = Level::ERROR.no_name().primary_title(&self.message);
        Renderer::plain().render(&[title.element(primary).elements(others).elements(help)])
    }
}

/// One error for these diagnostics, of which there is at least one.
pub(crate) fn refusal(diagnostics: impl IntoIterator<Item = Diagnostic>) -> Error {
    Error::from_all(diagnostics).expect("nothing is refused without a problem")
}

/// One error for a file's problems, in the order of their places.
pub(crate) fn refusal_of_file(mut problems: Vec<Problem>) -> Error {
    problems.sort_by(|a, b| a.place.order().cmp(&b.place.order()));
    problems.dedup();
    let mut shown: Vec<_> = problems.iter().take(MAX_PROBLEMS).map(Problem::diagnostic).collect();
    if let Some(last) = shown.last_mut().filter(|_| problems.len() > MAX_PROBLEMS) {
        last.data_mut().text += &format!("\n\nnote: there are more errors than these {MAX_PROBLEMS}");
    }
    refusal(shown)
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
    use crate::source::Source;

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
        let source = Source::new("a.toml", "x\n\"é\" = bad\n");
        let found = Problem::new(Place::new(&source, 9..12), "no good").help("mend it").diagnostic();
        assert_eq!((found.file(), found.line(), found.column()), (Some("a.toml"), Some(2), Some(7)));
        assert_eq!((found.kind(), found.message(), found.help()), (ErrorKind::Invalid, "no good", Some("mend it")));
        let shown = found.to_string();
        assert!(
            shown.starts_with("no good\n") && shown.contains("a.toml:2:7") && shown.ends_with("help: mend it"),
            "{shown}"
        );
    }

    #[test]
    fn a_related_place_in_another_file_is_shown_under_that_files_name() {
        let [here, there] = [("a.toml", "one"), ("b.toml", "\ntwo")].map(|(name, text)| Source::new(name, text));
        let problem = Problem::new(Place::new(&here, 0..3), "a clash").also(Place::new(&there, 1..4), "also here");
        let shown = problem.diagnostic().to_string();
        assert!(shown.contains("a.toml:1:1") && shown.contains("b.toml:2:1"), "{shown}");
    }
}
