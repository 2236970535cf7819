//! Explains a failure to read a file, when a download or a checkout has left something else under its name.

use turnery_core::error::{Error, ErrorKind};

/// How much of a file tells.
pub(super) const TELLING_BYTES: usize = 512;

const WEB_PAGE: &str = "this is a web page, not the file itself; download the raw file";
const HTML_PAGE: &str = "this is an HTML page, not the file itself; download the raw file";
const IMPOSTORS: [(&str, &str); 6] = [
    ("version https://git-lfs", "this is a Git LFS pointer, not the file itself; run `git lfs pull`"),
    ("<!doctype html", HTML_PAGE),
    ("<html", HTML_PAGE),
    ("<?xml", WEB_PAGE),
    ("404: not found", WEB_PAGE),
    ("pk\u{3}\u{4}", "this is a ZIP archive; unpack it first"),
];

/// How the files of some formats rightly start.
const OWN_STARTS: [(&str, &str); 4] = [("3mf", "pk"), ("dae", "<?xml"), ("urdf", "<?xml"), ("vtp", "<?xml")];

/// As [`explain`], for a model whose format may be XML or ZIP itself.
pub(super) fn explain_model(bytes: &[u8], path: &std::path::Path) -> Option<Error> {
    let extension = crate::files::Packing::unwrapped_name(path).extension().unwrap_or_default().to_ascii_lowercase();
    let is_rightful = OWN_STARTS.iter().any(|&(format, mark)| extension == format && start_of(bytes).starts_with(mark));
    explain(bytes).filter(|_| !is_rightful)
}

fn start_of(bytes: &[u8]) -> String {
    crate::text::decode(&bytes[..bytes.len().min(TELLING_BYTES)]).text.trim_start().to_ascii_lowercase()
}

/// What a file that starts so really is. Ask only after its reader has failed.
pub(super) fn explain(bytes: &[u8]) -> Option<Error> {
    if bytes.is_empty() {
        return Some(Error::of(ErrorKind::Invalid, "the file is empty"));
    }
    let start = start_of(bytes);
    IMPOSTORS.iter().find(|(mark, _)| start.starts_with(mark)).map(|(_, cause)| Error::of(ErrorKind::Invalid, cause))
}
