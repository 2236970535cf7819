//! Texts with names, and places in them.

use std::{
    fmt,
    ops::Range,
    sync::{Arc, LazyLock},
};

/// Byte offsets into a text.
pub(crate) type Span = Range<usize>;

/// The whole text of a file.
pub(crate) struct Source {
    /// What messages call it.
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: &str, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), text: text.into() })
    }
}

/// A span that carries its source, so that it can be reported from anywhere, and at any later time.
#[derive(Clone)]
pub(crate) struct Place {
    source: Arc<Source>,
    start: u32,
    end: u32,
}

/// A place as an editor counts it: from 1, and in characters.
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub fn of(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        Self { line: 1 + before.matches('\n').count(), column: 1 + before[line_start..].chars().count() }
    }
}

impl Place {
    pub fn new(source: &Arc<Source>, span: Span) -> Self {
        Self { source: source.clone(), start: span.start as u32, end: span.end as u32 }
    }

    /// The place of what was made by code.
    pub fn nowhere() -> Self {
        static NOWHERE: LazyLock<Arc<Source>> = LazyLock::new(|| Source::new("", ""));
        Self::new(&NOWHERE, 0..0)
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Its bytes, widened to whole characters.
    pub fn span(&self) -> Span {
        let text = &self.source.text;
        text.floor_char_boundary(self.start as usize)..text.ceil_char_boundary(self.end as usize)
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.span()]
    }

    pub fn position(&self) -> Position {
        Position::of(&self.source.text, self.start as usize)
    }

    /// A part of it, given by offsets from its start.
    pub fn part(&self, part: Span) -> Self {
        Self::new(&self.source, self.start as usize + part.start..self.start as usize + part.end)
    }

    pub fn shares_source_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
    }

    /// Sorts places by file, and then from the top.
    pub fn order(&self) -> (&str, u32) {
        (&self.source.name, self.start)
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        self.shares_source_with(other) && (self.start, self.end) == (other.start, other.end)
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Position { line, column } = self.position();
        write!(f, "{}:{line}:{column}", self.source.name)
    }
}
