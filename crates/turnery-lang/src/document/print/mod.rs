//! Prints an edited document by splicing the text that it was read from, so that every other byte stays.
//!
//! What is gone is cut out first, and the text is read again; then what is new or changed is written in. So no splice
//! hangs on text that another removes. A document made by code is the same job, on an empty text.

mod cut;
mod layout;
mod spell;
mod write;

use std::sync::Arc;

use self::layout::Layout;
use super::{Table, parse::parse};
use crate::source::{Source, Span};

/// The text of `source`, which says `parsed`, changed so as to say `edited`.
pub(super) fn revised(source: &Arc<Source>, parsed: &Table, edited: &Table) -> String {
    let is_crlf = source.text.find('\n').is_some_and(|end| source.text[..end].ends_with('\r'));
    let newline = if is_crlf { "\r\n" } else { "\n" };
    let layout = Layout::of(&source.text, newline);
    let cuts = cut::what_is_gone(&layout, parsed, edited);
    let mut text = if cuts.is_empty() {
        splice(&layout.text, write::what_is_new(&layout, parsed, edited))
    } else {
        let rest = Source::new("", splice(&layout.text, cuts));
        let parsed = parse(&rest).expect("whole statements were cut, which leaves TOML");
        let layout = Layout::of(&rest.text, newline);
        splice(&layout.text, write::what_is_new(&layout, &parsed, edited))
    };
    if layout.text.len() > source.text.len() && text.ends_with(newline) {
        text.truncate(text.len() - newline.len());
    }
    text
}

/// Text that takes the place of a span, which is empty for an insertion.
struct Splice {
    span: Span,
    text: String,
    /// Whether it starts a table, and so must come after the keys that go in at the same place.
    is_header: bool,
}

impl Splice {
    fn replace(span: Span, text: String) -> Self {
        Self { span, text, is_header: false }
    }

    fn insert(offset: usize, text: String) -> Self {
        Self::replace(offset..offset, text)
    }

    fn delete(span: Span) -> Self {
        Self::replace(span, String::new())
    }
}

fn splice(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|splice| (splice.span.start, splice.span.end, splice.is_header));
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for splice in splices {
        result += &text[done..splice.span.start];
        // A blank line sets a new table apart, but does not start a file.
        result += if result.is_empty() { splice.text.trim_start_matches(['\r', '\n']) } else { &splice.text };
        done = splice.span.end;
    }
    result + &text[done..]
}
