//! Writing what the user has changed into the scene file: Ctrl+S in a window, and `play --save`.

use std::path::Path;

use turnery::{Error, ErrorKind, Outputs, Result, Scene, WriteBack};

use crate::{options::is_scene_file, report};

/// How many keys a message names.
const MOST_NAMED: usize = 4;

/// Fails for a FILE that cannot be saved into.
pub fn check(file: &Path) -> Result<()> {
    let cause = match file.to_string_lossy().strip_prefix("demo:") {
        Some(demo) => format!("a demo cannot be saved; copy it first with `turnery new mine.toml --from {demo}`"),
        None if is_scene_file(file) => return Ok(()),
        None => "only a scene file can be saved, and this is a model".to_owned(),
    };
    Err(Error::of(ErrorKind::Unsupported, cause).in_file(file))
}

/// Saves, and prints a warning for each thing that was left alone.
pub fn save(scene: &mut Scene, file: &Path, outputs: &Outputs) -> Result<WriteBack> {
    check(file)?;
    outputs.save_scene(scene, file).inspect(|saved| saved.warnings().iter().for_each(report::warning))
}

/// What was written, in a line.
pub fn summary(saved: &WriteBack, file: &Path) -> String {
    let (file, keys) = (report::name(file), saved.written());
    match keys.len() {
        0 => format!("Nothing to save in {file}"),
        1..=MOST_NAMED => format!("Saved {} in {file}", report::escaped(&keys.join(", "))),
        count => format!("Saved {count} keys in {file}"),
    }
}
