//! The files that a scene uses as parts, each read once.

use std::path::Path;

use rustc_hash::FxHashMap;
use turnery_format::assets::Assets;

use super::{home::Home, tables::OBJECT};
use crate::{
    diagnostic::Problem,
    document::{Document, Item, Table},
    source::Place,
};

/// How deep parts may nest.
const MAX_DEPTH: usize = 32;

/// By their paths from the scene's folder. One that could not be read is `None`.
#[derive(Default)]
pub(super) struct Library(FxHashMap<String, Option<PartFile>>);

pub(super) struct PartFile {
    pub document: Document,
    /// How many tables one use of it makes, with those of its own parts, but for those that have a `count`.
    pub size: usize,
}

/// The path of the file that an object's table uses as a part, and where that is named.
pub(super) fn part_of<'a>(table: &'a Table, home: &Home) -> Option<(String, &'a Place)> {
    let item = table.get("scene")?;
    Some((home.path_of_part(item.as_text()?), &item.place))
}

struct Reading<'a> {
    library: Library,
    assets: &'a dyn Assets,
    /// Where the scene's own file is, for messages.
    folder: &'a Path,
    /// The files that are being read, each with the key that led to it.
    trail: Vec<(String, Place)>,
    problems: &'a mut Vec<Problem>,
}

impl Library {
    pub fn read(document: &Document, assets: &dyn Assets, problems: &mut Vec<Problem>) -> Self {
        let path = Path::new(document.name());
        let trail = vec![(path.file_name().unwrap_or_default().to_string_lossy().into_owned(), document.start())];
        let mut reading =
            Reading { library: Self::default(), assets, folder: path.parent().unwrap_or(path), trail, problems };
        reading.read_parts(document, &Home::default());
        reading.library
    }

    pub fn get(&self, path: &str) -> Option<&PartFile> {
        self.0.get(path)?.as_ref()
    }
}

impl Reading<'_> {
    /// Gives a file's size, unless it is in a cycle.
    fn read_parts(&mut self, document: &Document, home: &Home) -> Option<usize> {
        let sections = document.root().iter().filter_map(|(_, item)| item.as_table());
        let mut size = sections.map(|section| section.iter().count()).sum::<usize>().max(1);
        let objects = document.root().table(OBJECT.name).into_iter().flat_map(Table::iter);
        for table in objects.filter_map(|(_, item)| Item::as_table(item)) {
            let Some((path, place)) = part_of(table, home) else { continue };
            if let Some(problem) = self.refusal(&path, place) {
                self.problems.push(problem);
                return None;
            }
            if !self.library.0.contains_key(&path) {
                let file = self.read_file(&path, place);
                self.library.0.insert(path.clone(), file);
            }
            let part = self.library.get(&path).filter(|_| table.get("count").is_none());
            size = size.saturating_add(part.map_or(0, |part| part.size));
        }
        Some(size)
    }

    fn refusal(&self, path: &str, place: &Place) -> Option<Problem> {
        let Some(start) = self.trail.iter().position(|(open, _)| open == path) else {
            let too_deep = || Problem::too_large(place.clone(), format!("parts may nest at most {MAX_DEPTH} deep"));
            return (self.trail.len() > MAX_DEPTH).then(too_deep);
        };
        let others = &self.trail[start + 1..];
        let chain: String = others.iter().map(|(other, _)| format!("`{other}`, which uses ")).collect();
        let end = if others.is_empty() { "itself".to_owned() } else { format!("`{path}`") };
        let problem = Problem::new(place.clone(), format!("a cycle: `{path}` uses {chain}{end}"));
        Some(others.iter().fold(problem, |problem, (_, other)| problem.also(other.clone(), "part of the cycle")))
    }

    fn read_file(&mut self, path: &str, place: &Place) -> Option<PartFile> {
        let text = self.assets.part(path).map_err(|error| self.problems.extend(Problem::caused_by(place, &error)));
        let document = Document::parse_part(&self.folder.join(path).display().to_string(), &text.ok()?, place);
        let document = document.map_err(|problems| self.problems.extend(problems)).ok()?;
        self.trail.push((path.to_owned(), place.clone()));
        let size = self.read_parts(&document, &Home::of_part("", path));
        self.trail.pop();
        Some(PartFile { document, size: size? })
    }
}
