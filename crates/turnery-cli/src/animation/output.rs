//! Where an animation goes. Its files appear only when all of them are complete.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::Path,
};

use turnery::{Error, Result};

use super::{Reel, apng, gif};
use crate::{options::Size, report};

/// An animation's file, or the pattern of its files.
pub struct Output<'a> {
    path: &'a Path,
    format: Format<'a>,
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
    pub(super) fn named(path: &'a Path) -> Option<Self> {
        let format = match path.extension()?.to_ascii_lowercase().to_str()? {
            "gif" => Format::Gif,
            "apng" => Format::Apng,
            "png" => Format::Frames(Pattern::new(path.file_name()?.to_str()?)?),
            _ => return None,
        };
        Some(Self { path, format })
    }

    pub(super) fn is_gif(&self) -> bool {
        self.format == Format::Gif
    }

    pub(super) fn failure(&self, cause: &io::Error) -> Error {
        Error::new(format_args!("cannot write it: {cause}")).in_file(self.path)
    }

    /// Where work in progress goes: the output's folder, or for frames the nearest that exists yet.
    fn work_folder(&self) -> &Path {
        let mut folders = self.path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
        folders.find(|folder| folder.exists() || !matches!(self.format, Format::Frames(_))).unwrap_or(Path::new("."))
    }

    /// Fails at once, and not after the drawing, if the folder cannot be written.
    pub(super) fn new_reel(&self, size: Size, fps: f64) -> Result<Reel> {
        Reel::new(self.work_folder(), size, fps).map_err(|cause| self.failure(&cause))
    }

    pub(super) fn write(&self, reel: &Reel) -> Result<()> {
        let staged = tempfile::tempdir_in(self.work_folder()).and_then(|stage| match &self.format {
            Format::Gif => self.write_file(stage.path(), |file| gif::write(reel, file)),
            Format::Apng => self.write_file(stage.path(), |file| apng::write(reel, file)),
            Format::Frames(pattern) => self.write_frames(stage.path(), pattern, reel),
        });
        staged.map_err(|cause| self.failure(&cause))
    }

    fn write_file(&self, stage: &Path, encode: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let staged = stage.join("animation");
        let mut file = BufWriter::new(File::create(&staged)?);
        encode(&mut file)?;
        drop(file.into_inner()?);
        fs::rename(staged, self.path)
    }

    fn write_frames(&self, stage: &Path, pattern: &Pattern, reel: &Reel) -> io::Result<()> {
        for (frame, png) in reel.files("writing")?.enumerate() {
            fs::write(stage.join(pattern.name(frame)), png?)?;
        }
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        for name in (0..reel.frame_count()).map(|frame| pattern.name(frame)) {
            fs::rename(stage.join(&name), self.path.with_file_name(&name))?;
        }
        let next = self.path.with_file_name(pattern.name(reel.frame_count()));
        if next.exists() {
            report::aside(format_args!(
                "warning: {} was already there, and is not part of this animation",
                next.display()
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
