//! What a scene keeps of its file: the document, and the table that each thing came from.

use std::fmt;

use turnery_core::{
    facade::{Facade, FacadeMut},
    scene::{ObjectId, Scene, ValueId},
    text::{Needs, RichText, Word},
};

use super::{entry::Entry, key::Key};
use crate::document::{Document, Item, Table};

pub(super) struct Origin {
    pub document: Document,
    /// Each object and widget; for a table with a `count`, the holder of its copies.
    pub objects: Vec<(ObjectId, TableName)>,
    /// The values that only the user or a program changes.
    pub values: Vec<SavedValue>,
    /// Each point list, in the scene's order.
    pub point_lists: Vec<TableName>,
    /// It may not be in the file yet.
    pub camera: TableName,
    /// Whether the file's camera is one that was saved, so that even going back to the first view changes it.
    pub has_saved_camera: bool,
    /// What its texts may ask a shaper for.
    pub words: Vec<Word>,
    /// Its rich texts, each with values of the right types.
    pub rich: Vec<RichText>,
}

/// A value, and the key that says what it starts at.
pub(super) struct SavedValue {
    pub id: ValueId,
    pub table: TableName,
    pub key: &'static Key,
}

/// Finds a table in a document, however that has been edited.
#[derive(PartialEq)]
pub(super) struct TableName {
    pub section: &'static str,
    /// `None` if the section has only one table.
    pub name: Option<String>,
}

impl TableName {
    /// `None` for a table of a part, whose file is never written.
    pub fn of(entry: &Entry) -> Option<Self> {
        let name = entry.section.is_named.then(|| entry.name.to_owned());
        entry.home.part().is_none().then_some(Self { section: entry.section.name, name })
    }

    pub fn find<'a>(&self, document: &'a Document) -> Option<&'a Table> {
        let section = document.root().table(self.section)?;
        self.name.as_ref().map_or(Some(section), |name| section.table(name))
    }

    /// What it is, if it is written as `NAME = item`.
    fn short<'a>(&self, document: &'a Document) -> Option<&'a Item> {
        document.root().table(self.section)?.get(self.name.as_ref()?).filter(|item| item.as_table().is_none())
    }

    /// What one of its keys holds.
    pub fn get<'a>(&self, document: &'a Document, key: &str) -> Option<&'a Item> {
        self.short(document).filter(|item| item.short_value_key() == key).or_else(|| self.find(document)?.get(key))
    }

    /// Sets one of its keys, and adds the table if need be. A short form stays short.
    pub fn set(&self, document: &mut Document, key: &str, item: Item) {
        let is_short = self.short(document).is_some();
        let section = document.root_mut().table_mut(self.section);
        match &self.name {
            Some(name) if is_short => section.set(name, item),
            Some(name) => section.table_mut(name).set(key, item),
            None => section.set(key, item),
        };
    }
}

impl fmt::Display for TableName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "{}.{name}", self.section),
            None => f.write_str(self.section),
        }
    }
}

impl Origin {
    pub fn new(document: Document, camera: &'static str) -> Self {
        let camera = TableName { section: camera, name: None };
        Self {
            document,
            objects: Vec::new(),
            values: Vec::new(),
            point_lists: Vec::new(),
            camera,
            has_saved_camera: false,
            words: Vec::new(),
            rich: Vec::new(),
        }
    }

    pub fn of(scene: &Scene) -> Option<&Self> {
        scene.data().origin.as_ref()?.downcast_ref()
    }

    pub fn of_mut(scene: &mut Scene) -> Option<&mut Self> {
        scene.data_mut().origin.as_mut()?.downcast_mut()
    }
}

/// What the texts of a scene's file may ask a shaper for, now or later.
pub fn needs_of(scene: &Scene) -> Needs {
    let Some(origin) = Origin::of(scene) else { return Needs::default() };
    let mut needs = Needs { words: origin.words.clone(), formulas: Vec::new() };
    origin.rich.iter().for_each(|text| text.data().add_needs(&mut needs));
    needs
}

impl Document {
    /// The document that a scene was loaded from, or was last saved as. A model or a scene built by code has none.
    pub fn of(scene: &Scene) -> Option<&Self> {
        Origin::of(scene).map(|origin| &origin.document)
    }
}
