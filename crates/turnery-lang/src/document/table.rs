//! Keys, in order, with what they hold.

use std::fmt;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Data, Item};
use crate::source::Place;

/// One table of a [`Document`](super::Document): keys, in the order in which they were written or added.
///
/// Tables are equal if they have the same keys with equal items, in any order.
#[derive(Clone, Default, PartialEq)]
pub struct Table(IndexMap<String, Member, FxBuildHasher>);

#[derive(Clone)]
pub(crate) struct Member {
    /// Where its key is written; for a table that several lines name, the first or its header.
    pub key_place: Place,
    pub item: Item,
}

impl PartialEq for Member {
    fn eq(&self, other: &Self) -> bool {
        self.item == other.item
    }
}

impl Table {
    /// A table with no keys.
    pub fn new() -> Self {
        Self::default()
    }

    /// What a key holds, if it is given.
    pub fn get(&self, key: &str) -> Option<&Item> {
        self.member(key).map(|member| &member.item)
    }

    /// The table that a key holds, if it holds one.
    pub fn table(&self, key: &str) -> Option<&Self> {
        self.get(key)?.as_table()
    }

    /// The table that a key holds, to change. Unless it holds one, it is first set to an empty table.
    pub fn table_mut(&mut self, key: &str) -> &mut Self {
        if self.table(key).is_none() {
            self.set(key, Self::new());
        }
        match &mut self.0[key].item.data {
            Data::Table(table) => table,
            _ => unreachable!("it was just made a table"),
        }
    }

    /// Each key, with what it holds.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Item)> {
        self.members().map(|(key, member)| (key, &member.item))
    }

    /// Sets a key. One that is already given keeps its place; a new one comes last.
    pub fn set(&mut self, key: &str, item: impl Into<Item>) -> &mut Self {
        match self.0.get_mut(key) {
            Some(member) => member.item = item.into(),
            None => _ = self.0.insert(key.to_owned(), Member { key_place: Place::nowhere(), item: item.into() }),
        }
        self
    }

    /// Takes out a key or a table, and returns what it held.
    pub fn remove(&mut self, key: &str) -> Option<Item> {
        self.0.shift_remove(key).map(|member| member.item)
    }

    /// Adds a trigger to a value's list `on`: the value jumps to `set` at each moment that `when` turns true.
    pub fn on(&mut self, when: impl Into<Item>, set: impl Into<Item>) -> &mut Self {
        let mut trigger = Self::new();
        trigger.set("when", when).set("set", set);
        self.push("on", trigger);
        self
    }

    /// Adds a table to the list that a key holds.
    pub(super) fn push(&mut self, key: &str, table: Self) {
        match self.0.get_mut(key).map(|member| &mut member.item.data) {
            Some(Data::List(tables)) => tables.push(table.into()),
            _ => _ = self.set(key, [table]),
        }
    }

    pub(super) fn from_members(members: impl Iterator<Item = (String, Member)>) -> Self {
        Self(members.collect())
    }

    pub(crate) fn member(&self, key: &str) -> Option<&Member> {
        self.0.get(key)
    }

    pub(crate) fn members(&self) -> impl Iterator<Item = (&str, &Member)> + Clone {
        self.0.iter().map(|(key, member)| (key.as_str(), member))
    }

    pub(super) fn index_of(&self, key: &str) -> Option<usize> {
        self.0.get_index_of(key)
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
