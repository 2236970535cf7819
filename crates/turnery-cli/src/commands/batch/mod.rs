//! `turnery render FILE... --out-dir`: a picture of each of many files, one file in memory at a time.

mod data_set;
mod inputs;

use std::{
    ffi::OsString,
    path::{Component, Path, PathBuf},
};

use indicatif::{ProgressBar, ProgressStyle};
use turnery::{Error, Outputs, Result, Scene};

use self::inputs::{Inputs, read_list};
use crate::{report, signals};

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
    #[command(flatten)]
    pub data_set: data_set::Options,
}

impl Options {
    /// Calls `draw` with each file and the path for its picture, or for its data set's index.
    /// A file that fails is reported, and the rest go on.
    pub fn run(
        &self,
        folder: &Path,
        files: &[PathBuf],
        outputs: &Outputs,
        mut draw: impl FnMut(&Path, &Path) -> Result<Scene>,
    ) -> Result<()> {
        let is_alone = matches!(files, [file] if !file.is_dir()) && self.files_from.is_none();
        let mut inputs = Inputs::default();
        files.iter().for_each(|file| inputs.add(file.clone()));
        if let Some(list) = &self.files_from {
            outputs.protect(list);
            read_list(list)?.into_iter().for_each(|file| inputs.add(file));
        }
        let Inputs { files, failures } = inputs;
        failures.iter().for_each(|failure| _ = report::failure(failure));
        let (mut failed, count) = (failures.len(), failures.len() + files.len());
        if !files.is_empty() {
            std::fs::create_dir_all(folder)
                .map_err(|cause| Error::io(cause).at("cannot make the folder").in_file(folder))?;
        }
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left  {wide_msg}").map_err(Error::new)?;
        let bar = ProgressBar::new(files.len() as u64).with_style(style);
        for file in &files {
            bar.set_message(report::name(file));
            let picture = match folder.join(picture_name(file)) {
                _ if self.data_set.is_used() && is_alone => folder.join(data_set::INDEX),
                picture if self.data_set.is_used() => picture.with_extension("").join(data_set::INDEX),
                picture => picture,
            };
            let drawn = if self.skip_existing && picture.is_file() { Ok(Scene::new()) } else { draw(file, &picture) };
            signals::yield_to_signal();
            bar.suspend(|| match drawn {
                Ok(mut scene) => {
                    report::warnings(&mut scene);
                    report::result(format_args!("{}\t{}", report::name(file), report::name(&picture)))
                }
                Err(error) => {
                    failed += 1;
                    report::failure(&naming(error, file));
                    Ok(())
                }
            })?;
            bar.inc(1);
        }
        bar.finish_and_clear();
        if failed == 0 { Ok(()) } else { Err(Error::new(format_args!("{failed} of {count} files failed"))) }
    }
}

/// An error that tells which of the files it belongs to, even if its place is in another.
fn naming(error: Error, file: &Path) -> Error {
    match error.diagnostics()[0].file() {
        Some(place) if place != file.to_string_lossy() => error.at(report::name(file)),
        _ => error.in_file(file),
    }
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
