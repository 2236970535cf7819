//! Several lessons, as a folder of pages.

use std::{
    fs,
    path::{Path, PathBuf, absolute},
};

use turnery::{Error, ErrorKind, Lesson, Outputs, Result};

use crate::{
    options::{SceneOptions, is_lesson},
    report,
};

/// The lessons that an argument stands for.
fn lessons_in(file: &Path) -> Result<Vec<PathBuf>> {
    if file == Path::new("demo:course") {
        return Ok(Lesson::course().collect());
    }
    let mut found = vec![file.to_owned()];
    if file.is_dir() {
        let entries = fs::read_dir(file).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        found = entries.map_err(|cause| Error::io(cause).in_file(file))?;
    }
    found.retain(|path| is_lesson(path));
    found.sort();
    let refusal = || {
        Error::of(ErrorKind::NotFound, "--out-dir takes lessons, which end in .md, or a folder of them").in_file(file)
    };
    Some(found).filter(|found| !found.is_empty()).ok_or_else(refusal)
}

/// The pages lie to one another as their lessons do. All are written, or none.
pub fn export(files: &[PathBuf], folder: &Path, options: &SceneOptions, outputs: &Outputs) -> Result<()> {
    let lessons = files.iter().map(|file| lessons_in(file)).collect::<Result<Vec<_>>>()?.concat();
    let place = |path: &PathBuf| {
        let folder = path.parent().and_then(|folder| Path::new(".").join(folder).canonicalize().ok());
        folder.map_or_else(|| absolute(path), |folder| Ok(folder.join(path.file_name().unwrap_or_default())))
    };
    let places = lessons.iter().map(place).collect::<Result<Vec<_>, _>>().map_err(Error::io)?;
    let root = places[0].ancestors().skip(1).find(|root| places.iter().all(|place| place.starts_with(root)));
    let root = root.ok_or_else(|| Error::of(ErrorKind::Invalid, "the lessons must be on one drive"))?;

    let (loader, mut pages) = (options.loader_protecting(outputs)?, Vec::<(PathBuf, Vec<u8>)>::new());
    for (lesson, place) in lessons.iter().zip(&places) {
        let path = folder.join(place.strip_prefix(root).unwrap_or(place)).with_extension("html");
        if pages.iter().all(|(known, _)| *known != path) {
            pages.push((path, options.page(&loader, std::slice::from_ref(lesson))?.html().into()));
        }
    }
    for parent in pages.iter().filter_map(|(path, _)| path.parent()) {
        fs::create_dir_all(parent).map_err(|cause| Error::io(cause).in_file(parent))?;
    }
    let count = pages.len();
    outputs.write_all(pages.into_iter().map(Ok))?;
    report::result(format_args!(
        "Wrote {count} {} in {}",
        if count == 1 { "page" } else { "pages" },
        report::name(folder)
    ))
}
