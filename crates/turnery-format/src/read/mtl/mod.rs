//! MTL, the material libraries of OBJ files. Whatever is wrong in one is a warning, since the model can still show.

mod appearance;

use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use turnery_core::{
    error::{Error, Result},
    material::Material,
};

use super::{
    Source, impostor,
    text::{Cursor, Parsed, quoted},
};
use crate::files::Input;

/// How many bad lines of one library get a warning.
const MAX_FAULTS: usize = 8;

pub(super) type Materials<'a> = FxHashMap<&'a [u8], Material>;

/// One `newmtl` block. Its keywords are in lower case.
#[derive(Default)]
struct Definition {
    library: PathBuf,
    /// A statement with one number has it three times.
    numbers: FxHashMap<&'static str, Vec3>,
    maps: FxHashMap<String, MapStatement>,
}

struct MapStatement {
    file: String,
    scale: Vec2,
    offset: Vec2,
    clamp: bool,
    bump_strength: f32,
}

/// The materials that are used, from the libraries that the `mtllib` statements name.
pub(super) fn load<'a>(source: &Source, statements: &[&[u8]], used: FxHashSet<&'a [u8]>) -> Materials<'a> {
    let (mut definitions, mut has_all) = (FxHashMap::default(), !statements.is_empty());
    let mut seen = FxHashSet::default();
    for statement in statements.iter().filter(|&&statement| seen.insert(statement)) {
        for name in library_names(&String::from_utf8_lossy(statement), source) {
            // Renaming a model and its library together leaves the old name inside.
            let namesake = || source.find(&format!("{}.mtl", source.name()), source.path);
            let path = source.find_or_warn("material library", &name, source.path).or_else(namesake);
            let read = path.map(|path| read_library(&path, source, &mut definitions));
            has_all &= read.is_some_and(|read| read.map_err(|error| source.warn(error)).is_ok());
        }
    }
    // Blender writes `(null)` or `None` for no material.
    let is_named = |name: &[u8]| !matches!(name, b"" | b"(null)" | b"None");
    for name in used.iter().filter(|&&name| has_all && is_named(name) && !definitions.contains_key(name)) {
        source.warn(Error::new(format_args!("no library defines the material {}", quoted(name))));
    }
    // A file that never says `usemtl` can only mean the one material that it has.
    let implied = definitions.values().next().filter(|_| definitions.len() == 1 && used.len() == 1);
    if used.len() == 1 && used.contains(&b""[..]) && definitions.len() > 1 {
        source.warn(Error::new("no `usemtl` says which of its materials to use, so none is"));
    }
    let definition = |name: &[u8]| definitions.get(name).or(implied.filter(|_| name.is_empty()));
    let defined: Vec<_> = used.into_iter().filter_map(|name| Some((name, definition(name)?))).collect();
    defined.into_par_iter().map(|(name, definition)| (name, definition.to_material(name, source))).collect()
}

/// Blanks part the names on an `mtllib` line, but exporters also leave them within a name.
fn library_names(line: &str, source: &Source) -> Vec<String> {
    if source.find(line, source.path).is_some() {
        return vec![line.to_owned()];
    }
    let words: Vec<&str> = line.split_whitespace().collect();
    let ends_name = |word: &&str| word.trim_end_matches('"').to_ascii_lowercase().ends_with(".mtl");
    words.split_inclusive(ends_name).map(|words| words.join(" ")).collect()
}

/// Adds a library's definitions. Of two with one name, the first stands.
fn read_library(path: &Path, source: &Source, definitions: &mut FxHashMap<Vec<u8>, Definition>) -> Result<()> {
    let bytes = source.read(path)?;
    let file = Input::in_memory(&bytes);
    let text = file.without_bom()?.into_bytes()?;
    let (mut cursor, mut blocks, mut faults) = (Cursor::new(&text), Vec::new(), Vec::new());
    while !cursor.is_finished() {
        let keyword = String::from_utf8_lossy(cursor.word()).to_ascii_lowercase();
        if keyword == "newmtl" {
            blocks.push((cursor.name(), Definition { library: path.to_owned(), ..Definition::default() }));
        } else if let Some((_, definition)) = blocks.last_mut() {
            faults.extend(definition.read_statement(keyword, &mut cursor).err());
        }
        cursor.next_line();
    }
    if let Some(error) = impostor::explain(&bytes).filter(|_| blocks.is_empty()) {
        return Err(error.in_file(path));
    }
    faults.iter().take(MAX_FAULTS).for_each(|fault| source.warn(fault.in_file(path, &Input::in_memory(&text))));
    for (name, definition) in blocks {
        definitions.entry(name.to_vec()).or_insert(definition);
    }
    Ok(())
}

impl Definition {
    fn read_statement(&mut self, keyword: String, cursor: &mut Cursor) -> Parsed {
        if keyword.starts_with("map_") || matches!(&*keyword, "bump" | "norm") {
            let map = read_map(cursor);
            self.maps.extend((!map.file.is_empty()).then_some((keyword, map)));
        } else if let Some(key) =
            ["kd", "ks", "ke", "ns", "d", "tr", "illum", "pr", "pm"].into_iter().find(|&key| key == keyword)
        {
            if cursor.clone().word() == b"-halo" {
                cursor.word();
            }
            let first = cursor.number()?;
            let rest = if cursor.has_more() && key.starts_with('k') {
                [cursor.number()?, cursor.number()?]
            } else {
                [first; 2]
            };
            let value = glam::dvec3(first, rest[0], rest[1]).as_vec3();
            if !value.is_finite() {
                return Err(cursor.fault("a number is NaN or infinite"));
            }
            self.numbers.insert(key, value);
        }
        Ok(())
    }
}

/// A file name, which may hold blanks, with options before or after it.
fn read_map(cursor: &mut Cursor) -> MapStatement {
    let mut map =
        MapStatement { file: String::new(), scale: Vec2::ONE, offset: Vec2::ZERO, clamp: false, bump_strength: 1.0 };
    let line = String::from_utf8_lossy(cursor.name());
    let mut words = line.split_inclusive([' ', '\t']).peekable();
    while let Some(word) = words.next() {
        let mut argument = |is_wanted: fn(&str) -> bool| {
            while words.next_if(|word| word.trim().is_empty()).is_some() {}
            words.next_if(|word| is_wanted(word.trim())).map(str::trim)
        };
        let mut number = || argument(|word| word.parse().is_ok_and(f32::is_finite))?.parse().ok();
        let mut pair = |default: f32| {
            let [u, v, _] = [(); 3].map(|()| number().unwrap_or(default));
            Vec2::new(u, v)
        };
        match word.trim() {
            "-s" => map.scale = pair(1.0),
            "-o" => map.offset = pair(0.0),
            "-bm" => map.bump_strength = pair(1.0).x,
            "-t" | "-mm" | "-boost" | "-texres" => _ = pair(0.0),
            "-clamp" => map.clamp = argument(|_| true) == Some("on"),
            "-blendu" | "-blendv" | "-cc" | "-imfchan" | "-type" | "-colorspace" => _ = argument(|_| true),
            _ => map.file.push_str(word),
        }
    }
    map.file = map.file.trim().to_owned();
    map
}
