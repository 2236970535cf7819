//! Parsing a lesson, and finding its figures.

use std::{ops::Range, path::Path};

use percent_encoding::percent_decode_str;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, TextMergeWithOffset};
use turnery_core::text::{Hole, holes};
use turnery_lang::{document::Document, report::Report};

use crate::front_matter::FrontMatter;

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_MATH);
/// A hole is masked by a private character from here on, which holds its number, and then by as many of these as it is long.
const FIRST_MASK: u32 = 0xf0000;
const PADDING: char = 'x';
const MOST_HOLES: usize = 60_000;
const MOST_FIGURES: usize = 500;
const PICTURES: [&str; 6] = ["png", "jpg", "jpeg", "gif", "webp", "svg"];

pub(crate) type Placed<'a> = (Event<'a>, Range<usize>);

/// A lesson's text, parsed.
pub struct Article {
    pub(crate) front_matter: FrontMatter,
    /// Its front matter is blanked.
    pub(crate) text: String,
    /// The text with its holes masked, so that Markdown reads no `*` or `|` of an expression. Each byte is where it was.
    masked: String,
    pub(crate) holes: Vec<Hole>,
    /// In order.
    pub requests: Vec<Request>,
}

/// A figure that a lesson wants.
pub struct Request {
    /// What expressions call it.
    pub name: String,
    /// Where its scene is.
    pub origin: Origin,
    /// The bytes of the lesson that ask for it.
    pub span: Range<usize>,
}

/// Where a figure's scene is.
pub enum Origin {
    /// In the lesson.
    Block {
        /// A scene file whose lines and columns are the lesson's.
        aligned: String,
        /// The same as a reader would save it.
        source: String,
    },
    /// In a scene file or a model, from the lesson's folder; or in a demo.
    File(String),
}

/// Part of some text.
pub(crate) enum Piece<'a> {
    Text(&'a str),
    Hole(usize),
}

pub(crate) fn file_named(address: &str) -> String {
    percent_decode_str(address).decode_utf8_lossy().into_owned()
}

pub(crate) fn is_picture(file: &str) -> bool {
    Path::new(file).extension().is_some_and(|found| PICTURES.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// If a block holds a figure, its name.
fn figure_of_block<'a>(kind: &'a CodeBlockKind) -> Option<&'a str> {
    let CodeBlockKind::Fenced(info) = kind else { return None };
    let mut words = info.split_whitespace();
    (words.next() == Some("turnery")).then(|| words.next().unwrap_or_default())
}

/// Where the words after a figure's name are, on the first line of its block.
fn caption_of_block(text: &str, block: &Range<usize>) -> Range<usize> {
    let line = text[block.clone()].split('\n').next().unwrap_or_default();
    let mut rest = line.trim_start().trim_start_matches(['`', '~']);
    for _tag_and_name in 0..2 {
        rest = rest.trim_start().trim_start_matches(|letter: char| !letter.is_whitespace());
    }
    let end = block.start + line.len();
    end - rest.trim_start().len()..end
}

fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The holes outside of code. None spans two paragraphs.
fn find_holes(text: &str) -> Vec<Hole> {
    let mut prose = text.as_bytes().to_vec();
    for (event, span) in Parser::new_ext(text, OPTIONS - Options::ENABLE_MATH).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(kind)) if figure_of_block(&kind).is_some() => {
                let caption = caption_of_block(text, &span);
                prose[span.start..caption.start].fill(b' ');
                prose[caption.end..span.end].fill(b' ');
            }
            Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => prose[span].fill(b' '),
            _ => {}
        }
    }
    let prose = String::from_utf8(prose).expect("whole characters were blanked");
    let mut found = Vec::new();
    let mut start = 0;
    for paragraph in prose.split_inclusive("\n\n") {
        let moved = |range: Range<usize>| start + range.start..start + range.end;
        let own = holes(paragraph).into_iter().filter(|hole| !paragraph[..hole.whole.start].ends_with('\\'));
        found.extend(own.map(|hole| Hole { expression: moved(hole.expression), whole: moved(hole.whole), ..hole }));
        start += paragraph.len();
    }
    found
}

impl Article {
    /// The text's lines must end in line feeds alone.
    pub fn parse(text: &str, report: &mut Report) -> Self {
        let front_matter = FrontMatter::parse(text, report);
        let blanks = text[..front_matter.end].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
        let text = String::from_iter(blanks) + &text[front_matter.end..];
        let mut holes = find_holes(&text);
        if let Some(extra) = holes.get(MOST_HOLES) {
            report.refuse(extra.whole.clone(), &format!("a lesson may have at most {MOST_HOLES} live values"), "");
            holes.truncate(MOST_HOLES);
        }
        let (mut masked, mut from) = (String::with_capacity(text.len()), 0);
        for (mask, hole) in (FIRST_MASK..).filter_map(char::from_u32).zip(&holes) {
            masked += &text[from..hole.whole.start];
            masked.extend([mask].into_iter().chain(std::iter::repeat_n(PADDING, hole.whole.len() - mask.len_utf8())));
            from = hole.whole.end;
        }
        masked += &text[from..];
        let mut article = Self { front_matter, text, masked, holes, requests: Vec::new() };
        article.requests = article.find_figures(report);
        article
    }

    pub(crate) fn events(&self) -> impl Iterator<Item = Placed<'_>> {
        TextMergeWithOffset::new(Parser::new_ext(&self.masked, OPTIONS).into_offset_iter())
    }

    /// The caption of the figure in this block. What Markdown would take for a list or a heading stays text.
    pub(crate) fn caption_events(&self, block: &Range<usize>) -> Vec<Placed<'_>> {
        let caption = caption_of_block(&self.masked, block);
        let text = &self.masked[caption.clone()];
        let events = TextMergeWithOffset::new(Parser::new_ext(text, OPTIONS).into_offset_iter());
        let moved = |(event, span): (_, Range<usize>)| (event, caption.start + span.start..caption.start + span.end);
        match &Vec::from_iter(events.map(moved))[..] {
            [(Event::Start(Tag::Paragraph), _), inline @ .., _] => inline.to_vec(),
            _ => vec![(Event::Text(text.into()), caption)],
        }
    }

    /// Takes the masks out of an event's text.
    pub(crate) fn pieces<'a>(&self, mut text: &'a str) -> Vec<Piece<'a>> {
        let hole_at = |text: &str, (at, mask): (usize, char)| {
            let index = u32::from(mask).checked_sub(FIRST_MASK)? as usize;
            let end = at + self.holes.get(index)?.whole.len();
            text.get(at + mask.len_utf8()..end)?.chars().all(|it| it == PADDING).then_some((at, index, end))
        };
        let mut pieces = Vec::new();
        while let Some((at, index, end)) = text.char_indices().find_map(|letter| hole_at(text, letter)) {
            pieces.extend([Piece::Text(&text[..at]), Piece::Hole(index)]);
            text = &text[end..];
        }
        pieces.push(Piece::Text(text));
        pieces
    }

    /// An event's text as it was written.
    pub(crate) fn unmasked(&self, text: &str) -> String {
        let written = |piece| match piece {
            Piece::Text(text) => text,
            Piece::Hole(index) => &self.text[self.holes[index].whole.clone()],
        };
        self.pieces(text).into_iter().map(written).collect()
    }

    /// The bytes from the start of a span to the end of that line.
    pub(crate) fn first_line(&self, span: &Range<usize>) -> Range<usize> {
        span.start..self.text[span.clone()].find('\n').map_or(span.end, |length| span.start + length)
    }

    fn find_figures(&self, report: &mut Report) -> Vec<Request> {
        let mut requests: Vec<Request> = Vec::new();
        // Texts are not merged here, since each line of a block in a list has its own place.
        let mut events = Parser::new_ext(&self.masked, OPTIONS).into_offset_iter();
        while let Some((event, span)) = events.next() {
            let (name, origin) = match &event {
                Event::Start(Tag::CodeBlock(kind)) if let Some(name) = figure_of_block(kind) => {
                    let inside = events.by_ref().take_while(|(event, _)| *event != Event::End(TagEnd::CodeBlock));
                    (name.to_owned(), self.block(span.start, inside.map(|(_, span)| span)))
                }
                Event::Start(Tag::Image { dest_url, .. }) if !is_picture(dest_url) && !dest_url.contains("://") => {
                    let file = file_named(dest_url);
                    let stem =
                        Path::new(file.trim_start_matches("demo:")).file_stem().unwrap_or_default().to_string_lossy();
                    (stem.replace(|letter| !is_name_letter(letter), "_"), Origin::File(file))
                }
                _ => continue,
            };
            let span = self.first_line(&span);
            if name.is_empty() || !name.chars().all(is_name_letter) {
                report.refuse(
                    span,
                    "a figure needs a name of letters, digits and `_`",
                    "start its block with ```turnery NAME",
                );
            } else if requests.iter().any(|known| known.name == name) {
                let help =
                    format!("to show a file twice, use it as a part in a block: `object.a.scene = \"{name}.toml\"`");
                report.refuse(span, &format!("there is a figure named `{name}` already"), &help);
            } else if requests.len() == MOST_FIGURES {
                report.refuse(span, &format!("a lesson may have at most {MOST_FIGURES} figures"), "");
            } else {
                requests.push(Request { name, origin, span });
            }
        }
        requests
    }

    /// `fence` is where the block starts.
    fn block(&self, fence: usize, contents: impl Iterator<Item = Range<usize>>) -> Origin {
        let contents: Vec<_> = contents.collect();
        let own: String = contents.iter().map(|span| &self.text[span.clone()]).collect();
        let has_version = Document::parse("", &own).is_ok_and(|document| document.root().get("version").is_some());
        let version = if has_version { "" } else { "version = 2" };
        let mut aligned = "\n".repeat(self.text[..fence].matches('\n').count()) + version + "\n";
        for span in contents {
            let indent = self.text[..span.start].chars().rev().take_while(|&letter| letter != '\n').count();
            aligned.extend(std::iter::repeat_n(' ', if aligned.ends_with('\n') { indent } else { 0 }));
            aligned += &self.text[span];
        }
        Origin::Block { aligned, source: format!("{version}\n{own}").trim_start().to_owned() }
    }
}
