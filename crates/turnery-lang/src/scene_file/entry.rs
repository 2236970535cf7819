//! A table whose keys are known, and have the right form.

use super::{
    home::{CopyIndex, Home},
    key::{Implies, Key},
    section::{Maker, Section, Variant, WidgetKind},
};
use crate::{document::Item, source::Place};

/// A key as it was given.
pub(super) struct Field<'a> {
    pub key: &'static Key,
    pub key_place: &'a Place,
    pub item: &'a Item,
    /// If it takes a table or a list of them, those.
    pub tables: Vec<Entry<'a>>,
}

/// One table.
pub(super) struct Entry<'a> {
    pub section: &'static Section,
    /// What the scene calls it.
    pub name: &'a str,
    /// Of its name.
    pub place: Place,
    pub home: &'a Home,
    /// If a part's `set` binds its value: that as a `formula`, and which copy of the part this is in.
    pub setting: Option<Box<(Entry<'a>, Option<CopyIndex>)>>,
    pub variant: Option<&'static Variant>,
    /// The keys that it may have besides its section's.
    pub own_keys: &'static [Key],
    /// Those that it has, in the order of the table of keys.
    pub fields: Vec<Field<'a>>,
    /// False if something in it was refused.
    pub is_sound: bool,
}

/// A whole file's tables, in the file's order.
pub(super) struct Entries<'a>(pub Vec<Entry<'a>>);

impl<'a> Entries<'a> {
    pub fn of(&self, section: &'static Section) -> impl Iterator<Item = &Entry<'a>> {
        self.0.iter().filter(move |entry| entry.section == section)
    }
}

impl<'a> Entry<'a> {
    /// A table with no keys yet.
    pub fn new(section: &'static Section, name: &'a str, place: &Place, home: &'a Home) -> Self {
        let (place, fields) = (place.clone(), Vec::new());
        Self { section, name, place, home, setting: None, variant: None, own_keys: &[], fields, is_sound: true }
    }

    /// The keys that it may have.
    pub fn keys(&self) -> impl Iterator<Item = &'static Key> + Clone + use<> {
        self.section.keys().chain(self.own_keys)
    }

    pub fn key(&self, name: &str) -> Option<&'static Key> {
        self.keys().find(|key| key.name == name)
    }

    pub fn field(&self, name: &str) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.key.name == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.field(name).is_some()
    }

    pub fn item(&self, name: &str) -> Option<&'a Item> {
        self.field(name).map(|field| field.item)
    }

    /// What a key that was given as a string says, and where.
    pub fn text(&self, name: &str) -> Option<(&'a str, &'a Place)> {
        let item = self.item(name)?;
        Some((item.as_text()?, &item.place))
    }

    /// The table of a key that takes one.
    pub fn table(&self, name: &str) -> Option<&Self> {
        self.field(name)?.tables.first()
    }

    /// The items of a key that takes a list.
    pub fn list(&self, name: &str) -> &'a [Item] {
        self.item(name).and_then(Item::as_list).unwrap_or_default()
    }

    /// The index of the text that a key repeats from the list that it indexes, as a choice's `value` may.
    pub fn index_named_by(&self, key: &Key) -> Option<usize> {
        self.list(key.indexes).iter().position(|listed| Some(listed) == self.item(key.name))
    }

    pub fn implies(&self, implies: Implies) -> bool {
        self.fields.iter().any(|field| field.key.implies == Some(implies))
    }

    pub fn widget_kind(&self) -> Option<WidgetKind> {
        match self.variant?.maker {
            Maker::Widget(kind) => Some(kind),
            Maker::Shape(_) => None,
        }
    }
}
