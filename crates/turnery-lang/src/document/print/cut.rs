//! Cuts out of a text the keys and tables that a document no longer has, or that cannot be changed where they are.

use rustc_hash::FxHashSet;

use super::{
    Splice,
    layout::{BlockKind, Layout, Statement},
};
use crate::document::{Data, Item, Member, Table};

const SPACES: [char; 2] = [' ', '\t'];

pub(super) fn what_is_gone(layout: &Layout, old: &Table, new: &Table) -> Vec<Splice> {
    let mut cutter = Cutter { layout, pairs: FxHashSet::default(), headers: FxHashSet::default(), splices: Vec::new() };
    cutter.table(old, new);
    cutter.finish()
}

struct Cutter<'a> {
    layout: &'a Layout,
    /// The indices of the pairs and of the headers' blocks that go.
    pairs: FxHashSet<usize>,
    headers: FxHashSet<usize>,
    splices: Vec<Splice>,
}

impl Cutter<'_> {
    /// Tells whether any of its members stay.
    fn table(&mut self, old: &Table, new: &Table) -> bool {
        let mut kept = FxHashSet::default();
        // The order of tables has meaning, and a new one is written last. So all that follow one must move too.
        let (mut last_table, mut is_in_order) = (None, true);
        for (key, item) in new.iter() {
            let index = old.index_of(key).filter(|_| old.get(key).is_some_and(|was| self.can_become(was, item)));
            if item.as_table().is_some() {
                is_in_order &= index > last_table;
                last_table = index;
            }
            if index.is_some() && (is_in_order || item.as_table().is_none()) {
                kept.insert(key);
            }
        }
        for (key, member) in old.members() {
            match new.get(key).filter(|_| kept.contains(key)) {
                Some(item) => self.member(member, item),
                None => self.cut(&member.item),
            }
        }
        !kept.is_empty()
    }

    /// Any value after `=` can be replaced, but headers and dotted keys can only go on being tables.
    fn can_become(&self, old: &Item, new: &Item) -> bool {
        match (&old.data, &new.data) {
            _ if self.layout.pair_of(old).is_some() => true,
            (Data::Table(_), Data::Table(_)) => true,
            (Data::List(old), Data::List(new)) => {
                new.len() >= old.len() && new.iter().all(|item| item.as_table().is_some())
            }
            _ => false,
        }
    }

    fn member(&mut self, old: &Member, new: &Item) {
        if !self.item(&old.item, new) && self.layout.block_of(&old.item).is_none() {
            self.spell_out(old);
        }
    }

    /// Tells whether anything of it stays.
    fn item(&mut self, old: &Item, new: &Item) -> bool {
        match (&old.data, &new.data) {
            (Data::Table(old), Data::Table(new)) => return self.table(old, new),
            (Data::List(old), Data::List(new)) if new.len() >= old.len() => {
                old.iter().zip(new).for_each(|(old, new)| _ = self.item(old, new));
            }
            _ => {}
        }
        true
    }

    /// A table that only its members imply would go with them, so its first statement is made to declare it.
    fn spell_out(&mut self, table: &Member) {
        let layout = self.layout;
        match layout.statement_of(table) {
            Statement::Pair(pair) => {
                self.pairs.remove(&pair);
                let rest = table.key_place.span().end..layout.pairs[pair].span.end;
                self.splices.push(Splice::replace(rest, " = {}".into()));
            }
            Statement::Header(block) => {
                self.headers.remove(&block);
                let lines = layout.blocks[block].opening.start..layout.block_end(&layout.blocks[block]);
                self.splices.push(Splice::replace(lines, layout.header_up_to(block, table) + layout.newline));
            }
        }
    }

    fn cut(&mut self, item: &Item) {
        if let Some(pair) = self.layout.pair_of(item) {
            self.pairs.insert(pair);
            return;
        }
        match &item.data {
            Data::List(tables) => tables.iter().for_each(|table| self.cut(table)),
            Data::Table(table) => {
                let header = self.layout.block_of(item);
                self.headers.extend(header);
                table.iter().for_each(|(_, member)| self.cut(member));
                // They go with their header.
                for pair in header.iter().flat_map(|&header| &self.layout.blocks[header].pairs) {
                    self.pairs.remove(pair);
                }
            }
            _ => {}
        }
    }

    fn finish(mut self) -> Vec<Splice> {
        let (layout, text) = (self.layout, &self.layout.text);
        for &header in &self.headers {
            let block = &layout.blocks[header];
            let end = layout.block_end(block);
            let blank = if text[end..layout.line_end(end)].trim().is_empty() { layout.line_end(end) } else { end };
            self.splices.push(Splice::delete(layout.line_start(block.opening.start)..blank));
        }
        for &index in &self.pairs {
            let pair = &layout.pairs[index];
            let block = &layout.blocks[pair.block];
            let after = text[pair.span.end..].trim_start_matches(SPACES);
            if block.kind == BlockKind::Inline {
                let start = text[..pair.span.start].trim_end_matches(SPACES).len();
                self.splices.push(Splice::delete(start..pair.comma.as_ref().unwrap_or(&pair.span).end));
                // What is left ends with no comma, unless the table did.
                if pair.comma.is_none()
                    && let Some(&last) = block.pairs.iter().rfind(|other| !self.pairs.contains(other))
                {
                    self.splices.extend(layout.pairs[last].comma.clone().map(Splice::delete));
                }
            } else if after.starts_with('#') {
                self.splices.push(Splice::delete(pair.span.start..text.len() - after.len()));
            } else {
                self.splices.push(Splice::delete(layout.line_start(pair.span.start)..layout.line_end(pair.span.end)));
            }
        }
        self.splices
    }
}
