//! The fonts that are installed. They are listed on first use, and a table is read only when it is needed.

use std::{
    collections::BTreeSet,
    env,
    fs::File,
    io::{Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use harfrust::{
    Font, Language, Tag,
    font::{Blob, TableFunction},
};

use crate::face::{Face, MOST_FACES};

/// How the files of good sans-serif fonts begin, the best first. Those for Chinese lead, since the fonts of other
/// scripts have some of its punctuation.
const PREFERRED: [&str; 14] = [
    "notosanscjk",
    "sourcehansans",
    "pingfang",
    "hiragino sans",
    "msyh",
    "wqy",
    "notosansarabic",
    "notosans",
    "segoe",
    "segui",
    "nirmala",
    "arial",
    "dejavusans",
    "droidsans",
];

/// The best first.
pub(crate) fn installed_faces() -> &'static [Face] {
    static FACES: LazyLock<Vec<Face>> = LazyLock::new(|| {
        let mut found = BTreeSet::new();
        folders().iter().for_each(|folder| gather(folder, &mut found));
        let mut files: Vec<_> = found.into_iter().filter_map(|path| Some((rank(&path)?, path))).collect();
        files.sort();
        let mut faces: Vec<_> = files.iter().flat_map(|(_, path)| faces_of(path)).collect();
        faces.sort_by_key(|face| face.oddness);
        faces
    });
    &FACES
}

fn folders() -> Vec<PathBuf> {
    if let Some(list) = env::var_os("TURNERY_FONT_PATH") {
        return env::split_paths(&list).collect();
    }
    let under = |variable: &str, folder: &str| env::var_os(variable).map(|base| Path::new(&base).join(folder));
    let fixed = |folder: &str| Some(PathBuf::from(folder));
    let folders = if cfg!(windows) {
        vec![under("SYSTEMROOT", "Fonts"), under("LOCALAPPDATA", r"Microsoft\Windows\Fonts")]
    } else if cfg!(target_os = "macos") {
        vec![fixed("/System/Library/Fonts"), fixed("/Library/Fonts"), under("HOME", "Library/Fonts")]
    } else {
        let shared = env::var_os("XDG_DATA_DIRS").unwrap_or_default();
        let shared = env::split_paths(&shared).filter(|base| base.is_absolute()).map(|base| Some(base.join("fonts")));
        let own = under("XDG_DATA_HOME", "fonts").or(under("HOME", ".local/share/fonts"));
        shared
            .chain([fixed("/usr/share/fonts"), fixed("/usr/local/share/fonts"), own, under("HOME", ".fonts")])
            .collect()
    };
    folders.into_iter().flatten().collect()
}

/// Adds a path and all below it. Real paths keep links from leading in a circle.
fn gather(path: &Path, found: &mut BTreeSet<PathBuf>) {
    if let Ok(real) = path.canonicalize()
        && found.insert(real.clone())
    {
        real.read_dir().into_iter().flatten().flatten().for_each(|entry| gather(&entry.path(), found));
    }
}

/// Less is better. `None` for what is no font, or has only stand-ins for glyphs.
fn rank(path: &Path) -> Option<usize> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let is_font = [".ttf", ".otf", ".ttc", ".otc"].iter().any(|ending| name.ends_with(ending)) && path.is_file();
    let other = PREFERRED.len() + usize::from(name.starts_with("unifont"));
    (is_font && !name.starts_with("lastresort"))
        .then(|| PREFERRED.iter().position(|start| name.starts_with(start)).unwrap_or(other))
}

/// As much of this part of a file as it has.
fn read(path: &Path, offset: u32, length: u32) -> Option<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path).ok()?, Vec::new());
    file.seek(SeekFrom::Start(offset.into())).and_then(|_| file.take(length.into()).read_to_end(&mut bytes)).ok()?;
    Some(bytes)
}

fn read_numbers(path: &Path, offset: u32, count: u32) -> Vec<u32> {
    read(path, offset, 4 * count).unwrap_or_default().as_chunks().0.iter().copied().map(u32::from_be_bytes).collect()
}

fn faces_of(path: &Path) -> Vec<Face> {
    let directories = match read_numbers(path, 0, 3)[..] {
        [tag, _version, count] if tag.to_be_bytes() == *b"ttcf" => read_numbers(path, 12, count.min(MOST_FACES)),
        _ => vec![0],
    };
    directories.into_iter().filter_map(|directory| face_at(path, directory)).collect()
}

/// The face whose table directory is at this offset.
fn face_at(path: &Path, directory: u32) -> Option<Face> {
    let count = read_numbers(path, directory, 2).get(1)? >> 16;
    let (records, path) = (read_numbers(path, directory.checked_add(12)?, 4 * count), path.to_owned());
    let table = move |wanted: Tag| {
        let &[_, _checksum, offset, length] = records.as_chunks().0.iter().find(|it| Tag::from_u32(it[0]) == wanted)?;
        read(&path, offset, length).map(Blob::from)
    };
    let mut face = Face::new(&Font::new(TableFunction::new(Arc::new(table)), 0)?);
    // A font for all of East Asia shows Japanese forms unless it is told otherwise, and most readers expect Chinese.
    face.language = Language::new("zh-Hans");
    Some(face)
}
