//! Writes into a text what a document has gained or changed, in the style of the table that it goes into.

use super::{
    Splice,
    layout::{BlockKind, Layout, Statement},
    spell,
};
use crate::document::{Data, Item, Member, Table};

/// New tables get headers down to `[section.NAME]`, and are inline below that.
const HEADER_DEPTH: usize = 2;

pub(super) fn what_is_new(layout: &Layout, old: &Table, new: &Table) -> Vec<Splice> {
    let mut writer = Writer { layout, splices: Vec::new(), tail: String::new() };
    writer.table(old, new, Home::Block(0), Some(&[]));
    let Writer { mut splices, tail, .. } = writer;
    splices.push(Splice { is_header: true, ..Splice::insert(layout.text.len(), tail) });
    splices
}

/// The keys that lead to a table; `None` within an inline table or a list, where no header can reach.
type Path<'a> = Option<&'a [&'a str]>;

/// Where a table's own keys are written.
#[derive(Clone, Copy)]
enum Home<'a> {
    /// In the block with this index.
    Block(usize),
    /// It is this member, which dotted keys or longer headers imply.
    Implied(&'a Member),
}

struct Writer<'a> {
    layout: &'a Layout,
    splices: Vec<Splice>,
    /// New tables, for the end of the text.
    tail: String,
}

impl Writer<'_> {
    fn table(&mut self, old: &Table, new: &Table, home: Home, path: Path) {
        let added = || new.iter().filter(|(key, _)| old.get(key).is_none());
        let pairs: Vec<_> = added().filter(|(_, item)| !gets_header(item, path)).collect();
        if !pairs.is_empty() {
            self.add_pairs(old, home, &pairs);
        }
        for (key, item) in new.iter() {
            let below = path.map(|path| [path, &[key]].concat());
            match (old.member(key), item.as_table(), &below) {
                (Some(member), ..) if self.layout.pair_of(&member.item).is_some() => self.value(&member.item, item),
                (Some(member), ..) => self.tables(member, item, below.as_deref()),
                (None, Some(table), Some(below)) if gets_header(item, path) => self.add_table(table, below),
                (None, ..) => {}
            }
        }
    }

    /// A member that is written as headers or dotted keys.
    fn tables(&mut self, old: &Member, new: &Item, path: Path) {
        match (&old.item.data, &new.data) {
            (Data::Table(was), Data::Table(table)) => {
                self.table(was, table, self.layout.block_of(&old.item).map_or(Home::Implied(old), Home::Block), path);
            }
            (Data::List(were), Data::List(tables)) => {
                were.iter().zip(tables).for_each(|(was, table)| self.value(was, table));
                self.extend_array_of_tables(were, tables[were.len()..].iter().filter_map(Item::as_table));
            }
            _ => unreachable!("what cannot be changed in place was cut"),
        }
    }

    /// Changes as little of a value as it can, so that a list keeps its comments and a number its spelling.
    fn value(&mut self, old: &Item, new: &Item) {
        match (&old.data, &new.data, self.layout.block_of(old)) {
            (Data::Table(was), Data::Table(table), Some(block)) => self.table(was, table, Home::Block(block), None),
            (Data::List(were), Data::List(items), _) if items.len() >= were.len() && !were.is_empty() => {
                were.iter().zip(items).for_each(|(was, item)| self.value(was, item));
                let more = items[were.len()..].iter().map(|item| format!(", {}", spell::inline(item)));
                self.splices.push(Splice::insert(were[were.len() - 1].place.span().end, more.collect()));
            }
            _ if old == new => {}
            _ => self.splices.push(Splice::replace(old.place.span(), spell::inline(new))),
        }
    }

    fn add_pairs(&mut self, old: &Table, home: Home, pairs: &[(&str, &Item)]) {
        let layout = self.layout;
        match home {
            Home::Block(index) => match layout.blocks[index].pairs.last() {
                Some(&last) => self.add_after(last, "", pairs),
                None => self.fill_block(index, pairs),
            },
            Home::Implied(member) => match layout.statement_of(member) {
                Statement::Header(block) => {
                    let lines = [layout.header_up_to(block, member), self.lines("", pairs) + layout.newline];
                    let start = layout.line_start(layout.blocks[block].opening.start);
                    self.splices.push(Splice { is_header: true, ..Splice::insert(start, lines.join(layout.newline)) });
                }
                Statement::Pair(_) => {
                    let dotted = old.members().filter_map(|(_, member)| match layout.statement_of(member) {
                        Statement::Pair(pair) => Some((pair, member.key_place.span().start)),
                        Statement::Header(_) => None,
                    });
                    let (last, key_start) = dotted.max().expect("a dotted key has a part after this table's");
                    self.add_after(last, &layout.text[layout.pairs[last].span.start..key_start], pairs);
                }
            },
        }
    }

    /// Adds pairs after the one with this index, each key behind a dotted prefix.
    fn add_after(&mut self, index: usize, prefix: &str, pairs: &[(&str, &Item)]) {
        let (layout, pair) = (self.layout, &self.layout.pairs[index]);
        self.splices.push(if layout.blocks[pair.block].kind == BlockKind::Inline {
            let spelt = pairs.iter().map(|(key, item)| format!(", {prefix}{}", spell::inline_pair(key, item)));
            Splice::insert(pair.span.end, spelt.collect())
        } else {
            let indent = &layout.text[layout.line_start(pair.span.start)..pair.span.start];
            Splice::insert(layout.line_end(pair.span.end), self.lines(&format!("{indent}{prefix}"), pairs))
        });
    }

    /// Gives a block its first pairs.
    fn fill_block(&mut self, index: usize, pairs: &[(&str, &Item)]) {
        let (layout, block) = (self.layout, &self.layout.blocks[index]);
        self.splices.push(match (block.kind, layout.blocks.get(1)) {
            (BlockKind::Inline, _) => {
                let spelt: Vec<_> = pairs.iter().map(|(key, item)| spell::inline_pair(key, item)).collect();
                let gap = if layout.text[block.opening.end..].starts_with('}') { " " } else { "" };
                Splice::insert(block.opening.end, format!(" {}{gap}", spelt.join(", ")))
            }
            (BlockKind::Header, _) => Splice::insert(layout.block_end(block), self.lines("", pairs)),
            (BlockKind::Top, None) => Splice::insert(layout.text.len(), self.lines("", pairs)),
            (BlockKind::Top, Some(first)) => {
                Splice::insert(self.above_comments(first.opening.start), self.lines("", pairs) + layout.newline)
            }
        });
    }

    /// The start of a header's line, or of the comment on top of it, unless that comment opens the file.
    fn above_comments(&self, header: usize) -> usize {
        let own_line = self.layout.line_start(header);
        let above = self.layout.text[..own_line].split_inclusive('\n').rev();
        let comments: usize = above.take_while(|line| line.trim_start().starts_with('#')).map(str::len).sum();
        if comments == own_line { own_line } else { own_line - comments }
    }

    fn add_table(&mut self, table: &Table, path: &[&str]) {
        let (tables, pairs): (Vec<_>, Vec<_>) = table.iter().partition(|(_, item)| gets_header(item, Some(path)));
        if tables.is_empty() || !pairs.is_empty() {
            let keys: Vec<_> = path.iter().map(|key| spell::key(key)).collect();
            self.tail += &self.block(&format!("[{}]", keys.join(".")), &pairs);
        }
        for (key, table) in tables.into_iter().filter_map(|(key, item)| Some((key, item.as_table()?))) {
            self.add_table(table, &[path, &[key]].concat());
        }
    }

    /// Adds `[[tables]]` after the last of those that are there, and after any headers below that one.
    fn extend_array_of_tables<'t>(&mut self, old: &[Item], more: impl Iterator<Item = &'t Table>) {
        let (layout, last) = (self.layout, &old[old.len() - 1]);
        let blocks = more.map(|table| self.block(last.place.text(), &table.iter().collect::<Vec<_>>()));
        let end = layout.block_end(&layout.blocks[self.last_header(last).unwrap_or_default()]);
        self.splices.push(Splice { is_header: true, ..Splice::insert(end, blocks.collect()) });
    }

    /// The index of the last header that is an item's, or is below it.
    fn last_header(&self, item: &Item) -> Option<usize> {
        match &item.data {
            _ if self.layout.pair_of(item).is_some() => None,
            Data::List(tables) => self.last_header(tables.last()?),
            Data::Table(table) => {
                table.iter().filter_map(|(_, item)| self.last_header(item)).chain(self.layout.block_of(item)).max()
            }
            _ => None,
        }
    }

    fn block(&self, header: &str, pairs: &[(&str, &Item)]) -> String {
        ["", header, &self.lines("", pairs)].join(self.layout.newline)
    }

    fn lines(&self, prefix: &str, pairs: &[(&str, &Item)]) -> String {
        let newline = self.layout.newline;
        pairs.iter().map(|(key, item)| format!("{prefix}{}{newline}", spell::line(key, item, newline))).collect()
    }
}

/// Whether a new member of the table at this path is written under a header of its own.
fn gets_header(item: &Item, path: Path) -> bool {
    item.as_table().is_some() && path.is_some_and(|path| path.len() < HEADER_DEPTH)
}
