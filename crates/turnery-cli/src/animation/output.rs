//! Where an animation goes. Its files appear only when all of them are complete.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use turnery::{Error, Outputs, Result};

use super::{Reel, apng, gif};
use crate::{options::Size, report};

/// An animation's file, or the pattern of its files.
pub struct Output<'a> {
    path: &'a Path,
    format: Format<'a>,
    outputs: &'a Outputs,
}

#[derive(Debug, PartialEq)]
enum Format<'a> {
    Gif,
    Apng,
    Frames(Pattern<'a>),
}

/// A file name with `%d` or `%04d` in it.
#[derive(Debug, PartialEq)]
struct Pattern<'a> {
    before: &'a str,
    digits: usize,
    after: &'a str,
}

impl<'a> Pattern<'a> {
    fn new(name: &'a str) -> Option<Self> {
        let (before, rest) = name.rsplit_once('%')?;
        let (width, after) = rest.split_once('d')?;
        // `my%20dog.png` is one picture.
        let digits = match width.as_bytes() {
            [] => 0,
            [b'0', digit @ b'1'..=b'9'] | [digit @ b'1'..=b'9'] => usize::from(digit - b'0'),
            _ => return None,
        };
        Some(Self { before, digits, after })
    }

    fn name(&self, frame: usize) -> String {
        let Self { before, digits, after } = *self;
        format!("{before}{frame:0digits$}{after}")
    }
}

impl<'a> Output<'a> {
    /// `None` if the name is not that of an animation.
    pub(super) fn named(path: &'a Path, outputs: &'a Outputs) -> Option<Self> {
        let format = match path.extension()?.to_ascii_lowercase().to_str()? {
            "gif" => Format::Gif,
            "apng" => Format::Apng,
            "png" => Format::Frames(Pattern::new(path.file_name()?.to_str()?)?),
            _ => return None,
        };
        Some(Self { path, format, outputs })
    }

    pub(super) fn is_gif(&self) -> bool {
        self.format == Format::Gif
    }

    pub(super) fn failure(&self, cause: io::Error) -> Error {
        Error::io(cause).at("cannot write it").in_file(self.path)
    }

    /// Where work in progress goes: the output's folder, or for frames the nearest that exists yet.
    fn work_folder(&self) -> &Path {
        let mut folders = self.path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
        folders.find(|folder| folder.exists() || !matches!(self.format, Format::Frames(_))).unwrap_or(Path::new("."))
    }

    /// Fails at once, and not after the drawing, if the folder cannot be written.
    pub(super) fn new_reel(&self, size: Size, fps: f64) -> Result<Reel> {
        // A link may lead to a folder that can be written, from one that cannot.
        let real = self.path.canonicalize().ok().filter(|real| real.is_file());
        Reel::new(real.as_deref().and_then(Path::parent).unwrap_or(self.work_folder()), size, fps)
            .map_err(|cause| self.failure(cause))
    }

    fn frame_path(&self, pattern: &Pattern, frame: usize) -> PathBuf {
        self.path.with_file_name(pattern.name(frame))
    }

    /// Fails at once if any of its files would be refused.
    pub(super) fn check(&self, frames: usize) -> Result<()> {
        match &self.format {
            Format::Frames(pattern) => {
                (0..frames).try_for_each(|frame| self.outputs.check(self.frame_path(pattern, frame)))
            }
            _ => self.outputs.check(self.path),
        }
    }

    pub(super) fn write(&self, reel: &Reel) -> Result<()> {
        match &self.format {
            Format::Gif => self.outputs.write(self.path, |file| gif::write(reel, file)),
            Format::Apng => self.outputs.write(self.path, |file| apng::write(reel, file)),
            Format::Frames(pattern) => self.write_frames(pattern, reel),
        }
    }

    fn write_frames(&self, pattern: &Pattern, reel: &Reel) -> Result<()> {
        self.path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|cause| self.failure(cause))?;
        let frames = reel.files("writing").map_err(|cause| self.failure(cause))?.enumerate();
        self.outputs.write_all(
            frames.map(|(frame, png)| Ok((self.frame_path(pattern, frame), png.map_err(|cause| self.failure(cause))?))),
        )?;
        let next = self.frame_path(pattern, reel.frame_count());
        if next.exists() {
            report::warning(format_args!(
                "{} was already there, and is not part of this animation",
                report::name(&next)
            ));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_are_those_of_printf() {
        let seventh = |name| Pattern::new(name).map(|pattern| pattern.name(7));
        assert_eq!(seventh("50%-%04d.png").as_deref(), Some("50%-0007.png"));
        assert_eq!(seventh("%d.png").as_deref(), Some("7.png"));
        assert_eq!([seventh("my%20dog.png"), seventh("100% done.png")], [None, None]);
    }
}
