//! `turnery render FILE... --out-dir`: a picture of each of many files, one file in memory at a time.

use std::{
    ffi::OsString,
    io::Read,
    path::{Component, Path, PathBuf},
};

use indicatif::{ProgressBar, ProgressStyle};
use turnery::{Error, Result, Scene};
use walkdir::{DirEntry, WalkDir};

use crate::report;

#[derive(clap::Args)]
#[command(next_help_heading = "Many files")]
pub struct Options {
    /// Write a picture of each FILE into this folder
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    pub out_dir: Option<PathBuf>,
    /// Also take FILEs from this list, one a line; - is standard input
    #[arg(long, value_name = "LIST", requires = "out_dir", conflicts_with = "output")]
    files_from: Option<PathBuf>,
    /// Leave out a FILE whose picture is already there
    #[arg(long, requires = "out_dir", conflicts_with = "output")]
    skip_existing: bool,
}

impl Options {
    /// Calls `draw` with each file and the path for its picture. A file that fails is reported, and the rest go on.
    pub fn run(
        &self,
        folder: &Path,
        files: &[PathBuf],
        mut draw: impl FnMut(&Path, &Path) -> Result<Scene>,
    ) -> Result<()> {
        let files = [files, &self.files_from.as_deref().map(read_list).transpose()?.unwrap_or_default()].concat();
        let expanded = files.into_iter().map(|path| if path.is_dir() { models_in(&path) } else { Ok(vec![path]) });
        let files = expanded.collect::<Result<Vec<_>>>()?.concat();
        std::fs::create_dir_all(folder)
            .map_err(|cause| Error::new(format_args!("cannot make the folder: {cause}")).in_file(folder))?;
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left  {wide_msg}").map_err(Error::new)?;
        let bar = ProgressBar::new(files.len() as u64).with_style(style);
        let mut failures = 0;
        for file in &files {
            bar.set_message(file.display().to_string());
            let picture = folder.join(picture_name(file));
            let drawn = if self.skip_existing && picture.is_file() { Ok(Scene::new()) } else { draw(file, &picture) };
            bar.suspend(|| match drawn {
                Ok(mut scene) => {
                    report::warnings(&mut scene);
                    report::result(format_args!("{}\t{}", file.display(), picture.display()))
                }
                Err(error) => {
                    failures += 1;
                    let is_named = error.to_string().contains(&*file.to_string_lossy());
                    report::failure(&if is_named { error } else { error.in_file(file) });
                    Ok(())
                }
            })?;
            bar.inc(1);
        }
        bar.finish_and_clear();
        if failures == 0 { Ok(()) } else { Err(Error::new(format_args!("{failures} of {} files failed", files.len()))) }
    }
}

/// The model files at any depth, in order of name. Hidden ones, such as the `._` files of macOS, are left out.
fn models_in(folder: &Path) -> Result<Vec<PathBuf>> {
    const EXTENSIONS: [&str; 5] = ["obj", "gltf", "glb", "stl", "ply"];
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut models = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let path = entry.map_err(Error::new)?.into_path();
        let extension = path.extension().unwrap_or_default();
        if EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) && !path.is_dir() {
            models.push(path);
        }
    }
    if models.is_empty() {
        let cause = format_args!("the folder holds no model file (.{})", EXTENSIONS.join(", ."));
        return Err(Error::new(cause).in_file(folder));
    }
    Ok(models)
}

fn read_list(list: &Path) -> Result<Vec<PathBuf>> {
    let mut bytes = Vec::new();
    let read = if list == "-" { std::io::stdin().read_to_end(&mut bytes).map(|_| bytes) } else { std::fs::read(list) };
    let bytes = read.map_err(|cause| Error::new(cause).in_file(list))?;
    // Windows puts quotes around a path that is copied.
    let path = |line: &str| PathBuf::from(line.trim().trim_matches('"'));
    Ok(encoding_rs::UTF_8
        .decode(&bytes)
        .0
        .split(['\n', '\r', '\0'])
        .filter(|line| !line.trim().is_empty())
        .map(path)
        .collect())
}

/// The file's whole name, then a hash of its folder if it was given with one. Nothing but the path decides it, so
/// separate runs, on any machines, can share one output folder.
fn picture_name(file: &Path) -> OsString {
    if let Some(demo) = file.to_str().and_then(|name| name.strip_prefix("demo:")) {
        return format!("demo-{demo}.png").into();
    }
    let mut name = file.file_name().unwrap_or_default().to_owned();
    let steps = file.parent().into_iter().flat_map(Path::components).filter(|step| *step != Component::CurDir);
    let folder: Vec<u8> = steps.flat_map(|step| [step.as_os_str().as_encoded_bytes(), b"/"].concat()).collect();
    if !folder.is_empty() {
        // FNV-1a, which unlike the standard library's hash will never change.
        let hash = folder
            .iter()
            .fold(0xcbf2_9ce4_8422_2325, |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        name.push(format!(".{hash:016x}"));
    }
    name.push(".png");
    name
}
