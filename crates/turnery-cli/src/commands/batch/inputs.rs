//! Which files a batch draws: those that are named, those in lists, and the models in folders.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use turnery::{Error, ErrorKind, Model, Result};
use walkdir::{DirEntry, WalkDir};

use crate::{input, report};

/// Kinds of file that a user would expect a picture of, though we cannot read them.
const OTHER_MODELS: &str = "3dm 3ds 3mf abc amf blend brep c4d dae dwg dxf e57 f3d fbx fcstd ifc iges igs las laz lwo \
    ma max mb md2 md5mesh msh off pcd pts scad skp sldasm sldprt splat step stp urdf usd usda usdc usdz vox vrm vrml vtk \
    vtp vtu wrl x x3d xyz";

/// The files to draw, and the folders that could not be used.
#[derive(Default)]
pub struct Inputs {
    pub files: Vec<PathBuf>,
    pub failures: Vec<Error>,
}

impl Inputs {
    pub fn add(&mut self, path: PathBuf) {
        if path.is_dir() { self.add_folder(&path) } else { self.files.push(path) }
    }

    /// The model files at any depth, in order of name. Hidden ones, such as the `._` files of macOS, are left out.
    fn add_folder(&mut self, folder: &Path) {
        let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        let (earlier, mut unreadable) = (self.files.len(), BTreeMap::<String, Vec<PathBuf>>::new());
        for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_shown) {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(folder).to_owned();
                    let cause = error.into_io_error().map_or_else(|| Error::new("it holds itself"), Error::io);
                    self.failures.push(cause.at("cannot list the folder").in_file(path));
                    continue;
                }
            };
            let extension = entry.path().extension().unwrap_or_default().to_string_lossy().to_lowercase();
            if entry.path().is_dir() {
                if entry.path_is_symlink() {
                    let link = report::name(entry.path());
                    report::warning(format_args!("{link}: left out, as it is a link to a folder; name it to draw it"));
                }
            } else if Model::readable_extensions().any(|known| known == extension) {
                self.files.push(entry.into_path());
            } else if OTHER_MODELS.split(' ').any(|known| known == extension) {
                unreadable.entry(extension).or_default().push(entry.into_path());
            }
        }
        for (extension, files) in unreadable {
            let others = if files.len() > 1 { format!(" and {} more", files.len() - 1) } else { String::new() };
            let first = report::name(&files[0]);
            report::warning(format_args!("{first}{others}: left out, as Turnery does not read .{extension} files"));
        }
        if self.files.len() == earlier {
            let known = Model::readable_extensions().collect::<Vec<_>>().join(", .");
            let cause = format_args!("the folder holds no model file (.{known})");
            self.failures.push(Error::of(ErrorKind::NotFound, cause).in_file(folder));
        }
    }
}

/// The paths in a list: exactly as they stand between NULs, else one a line.
pub fn read_list(list: &Path) -> Result<Vec<PathBuf>> {
    let bytes = input::read(list)?;
    let names: Vec<&[u8]> = if bytes.contains(&0) {
        bytes.split(|&byte| byte == 0).filter(|name| !name.trim_ascii().is_empty()).collect()
    } else {
        // Windows puts quotes around a path that is copied.
        let unquoted =
            |line| <[u8]>::strip_prefix(line, b"\"").and_then(|rest| rest.strip_suffix(b"\"")).unwrap_or(line);
        let lines = bytes.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii);
        lines.filter(|line| !line.is_empty()).map(unquoted).collect()
    };
    Ok(names.into_iter().map(path_from).collect())
}

#[cfg(unix)]
fn path_from(bytes: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into()
}

#[cfg(not(unix))]
fn path_from(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}
