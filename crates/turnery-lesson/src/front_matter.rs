//! The block of YAML with which Pandoc, Jekyll and note-taking programs start a Markdown file.

use std::ops::Range;

use pulldown_cmark::{Event as Markdown, Options, Tag};
use saphyr_parser::{Event, Marker, Parser};
use turnery_lang::report::Report;

/// What a lesson takes from its front matter. Other keys are other programs' business.
#[derive(Default)]
pub(crate) struct FrontMatter {
    pub title: Option<String>,
    /// A BCP 47 tag.
    pub language: Option<String>,
    /// Where the lesson itself starts.
    pub end: usize,
}

fn is_language_tag(tag: &str) -> bool {
    let is_part = |part: &str| (1..=8).contains(&part.len()) && part.bytes().all(|it| it.is_ascii_alphanumeric());
    let language = tag.split('-').next().unwrap_or_default();
    (2..=3).contains(&language.len()) && tag.split('-').all(is_part)
}

/// The bytes of the YAML, with the line that opens it, and the end of the line that closes it.
fn find_block(text: &str) -> Option<(&str, usize)> {
    let mut events =
        pulldown_cmark::Parser::new_ext(text, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter();
    match (events.next()?, events.next()?) {
        ((Markdown::Start(Tag::MetadataBlock(_)), block), (_, inside)) => Some((&text[..inside.end], block.end)),
        _ => None,
    }
}

impl FrontMatter {
    pub(crate) fn parse(text: &str, report: &mut Report) -> Self {
        let Some((yaml, end)) = find_block(text) else { return Self::default() };
        let byte = |marker: &Marker| yaml.char_indices().nth(marker.index()).map_or(yaml.len(), |(at, _)| at);
        let mut found = Self { end, ..Self::default() };
        // Within the outermost mapping, keys and values come by turns.
        let (mut depth, mut key) = (0, None);
        for step in Parser::new_from_str(yaml) {
            let (event, span) = match step {
                Ok(step) => step,
                Err(error) => {
                    let at = byte(error.marker());
                    report.refuse(at..at, &format!("in the front matter: {}", error.info()), "it is YAML");
                    break;
                }
            };
            let (outer_depth, scalar) = (depth, event_text(&event));
            match event {
                // Words or a list between two rules are not front matter.
                Event::Scalar(..) | Event::SequenceStart(..) if depth == 0 => return Self::default(),
                Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
                Event::MappingEnd | Event::SequenceEnd => depth -= 1,
                _ => {}
            }
            if outer_depth == 1 && depth > 0 {
                match key.take() {
                    None => key = Some(scalar.unwrap_or_default()),
                    Some(key) => found.set(&key, scalar, || byte(&span.start)..byte(&span.end), report),
                }
            }
        }
        found
    }

    fn set(&mut self, key: &str, value: Option<String>, place: impl Fn() -> Range<usize>, report: &mut Report) {
        match (key, value) {
            ("title", Some(title)) => self.title = Some(title).filter(|title| !title.is_empty()),
            ("title", None) => report.refuse(place(), "`title` takes text", "put it in quotes"),
            ("lang", Some(tag)) if is_language_tag(&tag) => self.language = Some(tag),
            ("lang", _) => report.refuse(place(), "`lang` takes a language tag", "such as `de`, `pt-BR` or `zh-Hant`"),
            _ => {}
        }
    }
}

fn event_text(event: &Event) -> Option<String> {
    if let Event::Scalar(text, ..) = event { Some(text.trim().to_owned()) } else { None }
}
