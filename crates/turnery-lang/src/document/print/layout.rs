//! How a TOML text is written: its headers, its inline tables, and the `key = value` pairs in each.

use rustc_hash::FxHashMap;
use toml_parser::parser::{Event, EventKind, parse_document};

use crate::{
    document::{Item, Member, encoding::BYTE_ORDER_MARK},
    source::Span,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BlockKind {
    /// What comes before the first header.
    Top,
    /// `[table]` or `[[table]]`, and the lines under it.
    Header,
    /// `{ ... }`.
    Inline,
}

pub(super) struct Block {
    pub kind: BlockKind,
    /// The header, or the opening brace.
    pub opening: Span,
    /// Indices of its pairs, in order.
    pub pairs: Vec<usize>,
}

/// `key = value`, whose key may be dotted.
pub(super) struct Pair {
    pub span: Span,
    /// The index of the block that it is in.
    pub block: usize,
    /// The comma after it, in an inline table.
    pub comma: Option<Span>,
}

/// Where a key is written, by an index into the pairs or the blocks.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Statement {
    Pair(usize),
    Header(usize),
}

pub(super) struct Layout {
    /// The text, with a final newline if it had none.
    pub text: String,
    /// What ends new lines.
    pub newline: &'static str,
    /// The top comes first, and the rest in the order of their openings.
    pub blocks: Vec<Block>,
    pub pairs: Vec<Pair>,
    /// By the offset of each part of each key.
    statements: FxHashMap<usize, Statement>,
    /// Pairs, by the offset of their values.
    values: FxHashMap<usize, usize>,
}

impl Layout {
    /// The text must be TOML.
    pub fn of(text: &str, newline: &'static str) -> Self {
        let text = [text, if text.is_empty() || text.ends_with('\n') { "" } else { newline }].concat();
        let mut events: Vec<Event> = Vec::new();
        parse_document(&toml_parser::Source::new(&text).lex().into_vec(), &mut events, &mut ());
        let blocks = vec![Block { kind: BlockKind::Top, opening: 0..0, pairs: Vec::new() }];
        let (statements, values) = Default::default();
        let mut reader = Reader {
            layout: Self { text, newline, blocks, pairs: Vec::new(), statements, values },
            block: 0,
            statement: None,
            open: Vec::new(),
        };
        events.iter().for_each(|event| reader.read(event.kind(), event.span().start()..event.span().end()));
        reader.layout
    }

    /// The block that spells a table out. One that only dotted keys or longer headers imply has none.
    pub fn block_of(&self, table: &Item) -> Option<usize> {
        let start = table.place.span().start;
        self.blocks[1..].binary_search_by_key(&start, |block| block.opening.start).ok().map(|index| index + 1)
    }

    /// The pair whose whole value an item is.
    pub fn pair_of(&self, item: &Item) -> Option<usize> {
        self.values.get(&item.place.span().start).copied()
    }

    /// The statement in which a member's key is written.
    pub fn statement_of(&self, member: &Member) -> Statement {
        self.statements[&member.key_place.span().start]
    }

    pub fn line_start(&self, offset: usize) -> usize {
        // The parser skips a byte order mark that follows the one that decoding took off.
        let first = if self.text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len_utf8() } else { 0 };
        self.text[..offset].rfind('\n').map_or(first, |end| end + 1)
    }

    /// The start of the next line.
    pub fn line_end(&self, offset: usize) -> usize {
        self.text[offset..].find('\n').map_or(self.text.len(), |end| offset + end + 1)
    }

    /// The end of the line on which a header's last pair ends.
    pub fn block_end(&self, block: &Block) -> usize {
        self.line_end(block.pairs.last().map_or(block.opening.end, |&last| self.pairs[last].span.end))
    }

    /// `[a.b]`, for a member `b` that is implied by the header `[a.b.c]` or `[[a.b.c]]`.
    pub fn header_up_to(&self, block: usize, member: &Member) -> String {
        let keys = &self.text[self.blocks[block].opening.start..member.key_place.span().end];
        format!("[{}]", keys.trim_start_matches(['[', ' ', '\t']))
    }
}

struct Reader {
    layout: Layout,
    /// The block that pairs now go into.
    block: usize,
    /// The pair or the header that is being read; none between them, and within an array.
    statement: Option<Statement>,
    /// For each open array or inline table, the block and the statement to go back to.
    open: Vec<Enclosure>,
}

struct Enclosure {
    block: usize,
    statement: Option<Statement>,
    is_table: bool,
}

impl Reader {
    fn read(&mut self, event: EventKind, span: Span) {
        match event {
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => {
                self.open_block(BlockKind::Header, span);
                self.statement = Some(Statement::Header(self.block));
            }
            EventKind::StdTableClose | EventKind::ArrayTableClose => {
                self.layout.blocks[self.block].opening.end = span.end;
                self.statement = None;
            }
            EventKind::SimpleKey => {
                let statement = self.statement.unwrap_or_else(|| self.open_pair(span.clone()));
                self.layout.statements.insert(span.start, statement);
                self.statement = Some(statement);
            }
            EventKind::Scalar => {
                self.start_value(span.start);
                self.end_value(span.end);
            }
            EventKind::ArrayOpen | EventKind::InlineTableOpen => {
                self.start_value(span.start);
                let is_table = event == EventKind::InlineTableOpen;
                self.open.push(Enclosure { block: self.block, statement: self.statement.take(), is_table });
                if is_table {
                    self.open_block(BlockKind::Inline, span);
                }
            }
            EventKind::ArrayClose | EventKind::InlineTableClose => {
                if let Some(Enclosure { block, statement, .. }) = self.open.pop() {
                    (self.block, self.statement) = (block, statement);
                }
                self.end_value(span.end);
            }
            EventKind::ValueSep if self.open.last().is_some_and(|enclosure| enclosure.is_table) => {
                if let Some(&last) = self.layout.blocks[self.block].pairs.last() {
                    self.layout.pairs[last].comma = Some(span);
                }
            }
            _ => {}
        }
    }

    fn open_block(&mut self, kind: BlockKind, opening: Span) {
        self.block = self.layout.blocks.len();
        self.layout.blocks.push(Block { kind, opening, pairs: Vec::new() });
    }

    fn open_pair(&mut self, span: Span) -> Statement {
        let index = self.layout.pairs.len();
        self.layout.pairs.push(Pair { span, block: self.block, comma: None });
        self.layout.blocks[self.block].pairs.push(index);
        Statement::Pair(index)
    }

    fn start_value(&mut self, start: usize) {
        if let Some(Statement::Pair(pair)) = self.statement {
            self.layout.values.insert(start, pair);
        }
    }

    fn end_value(&mut self, end: usize) {
        if let Some(Statement::Pair(pair)) = self.statement.take() {
            self.layout.pairs[pair].span.end = end;
        }
    }
}
