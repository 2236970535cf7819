//! Which file a table is in: the scene's own, or that of a part.

use turnery_core::scene::ObjectId;

use crate::document::{Data, Document};

/// The default is the scene's own file.
#[derive(Clone, Default)]
pub(super) struct Home {
    /// What the scene puts before each of its names: nothing, or the part's name and a dot.
    pub prefix: String,
    /// Its folder as seen from the scene's: nothing, or a path and a slash.
    pub folder: String,
    /// Whether all its text is rich, as from version 2 on.
    pub is_rich: bool,
}

/// One of the copies of a part that has a `count`.
#[derive(Clone, Copy)]
pub(super) struct CopyIndex {
    pub holder: ObjectId,
    pub index: usize,
}

impl Home {
    /// That of the part with this name, whose file is at this path.
    pub fn of_part(name: &str, path: &str) -> Self {
        let folder = path[..path.rfind('/').map_or(0, |slash| slash + 1)].to_owned();
        Self { prefix: format!("{name}."), folder, is_rich: false }
    }

    /// With the defaults of its file's version.
    pub fn holding(self, document: &Document) -> Self {
        let is_rich = document.root().get("version").is_some_and(|version| match &version.data {
            Data::Text(text) => text.trim() == "2",
            number => matches!(number, Data::Number(2.0..)),
        });
        Self { is_rich, ..self }
    }

    /// The name of the object that it stands under, if it is a part.
    pub fn part(&self) -> Option<&str> {
        self.prefix.strip_suffix('.')
    }

    pub fn full_name(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    /// Those of the scene's names that it can use, as it spells them.
    pub fn own<'n>(&self, names: impl Iterator<Item = &'n str>) -> impl Iterator<Item = &'n str> {
        names.filter_map(|name| name.strip_prefix(&self.prefix))
    }

    /// The path from the scene's folder to a file that it names.
    pub fn path_of(&self, name: &str) -> String {
        let is_absolute = name.starts_with(['/', '\\']) || name.get(1..2) == Some(":");
        if is_absolute { name.to_owned() } else { format!("{}{name}", self.folder) }
    }

    /// The same for a part's file, spelt in one way, so that a cycle shows.
    pub fn path_of_part(&self, name: &str) -> String {
        let (path, mut steps) = (self.path_of(name), Vec::new());
        for step in path.split(['/', '\\']).filter(|&step| step != ".") {
            match steps.last() {
                Some(&last) if step == ".." && !matches!(last, ".." | "") => _ = steps.pop(),
                _ => steps.push(step),
            }
        }
        steps.join("/")
    }
}
