//! The frames of an animation, kept on disk until the last is drawn.

use std::{
    fs::File,
    io::{self, Cursor, Read, Seek, Write},
    ops::Range,
    path::Path,
};

use indicatif::ProgressIterator;
use turnery::Picture;

use crate::options::Size;

/// sRGB with straight alpha.
pub type Pixel = [u8; 4];

/// PNG files end to end, in a file that has no name and so is never left behind.
pub struct Reel {
    file: File,
    lengths: Vec<usize>,
    pub size: Size,
    pub fps: f64,
}

impl Reel {
    pub fn new(folder: &Path, size: Size, fps: f64) -> io::Result<Self> {
        Ok(Self { file: tempfile::tempfile_in(folder)?, lengths: Vec::new(), size, fps })
    }

    pub fn push(&mut self, picture: &Picture) -> io::Result<()> {
        let png = picture.to_png();
        self.lengths.push(png.len());
        self.file.write_all(&png)
    }

    pub fn frame_count(&self) -> usize {
        self.lengths.len()
    }

    /// Each frame as a PNG file, with a progress bar that says what is being done.
    pub fn files(&self, doing: &'static str) -> io::Result<impl Iterator<Item = io::Result<Vec<u8>>>> {
        let mut file = &self.file;
        file.rewind()?;
        Ok(self.lengths.iter().progress_with(super::progress(self.frame_count(), doing)).map(move |&length| {
            let mut png = vec![0; length];
            file.read_exact(&mut png).map(|()| png)
        }))
    }

    /// Each frame as rows of pixels.
    pub fn frames(&self, doing: &'static str) -> io::Result<impl Iterator<Item = io::Result<Vec<Pixel>>>> {
        Ok(self.files(doing)?.map(|png| {
            let mut decoder = png::Decoder::new(Cursor::new(png?));
            decoder.set_transformations(png::Transformations::ALPHA);
            let mut pixels = vec![[0; 4]; self.size.width as usize * self.size.height as usize];
            decoder.read_info()?.next_frame(pixels.as_flattened_mut())?;
            Ok(pixels)
        }))
    }

    /// How many ticks a frame lasts. Rounding its two ends, and not its length, keeps the whole from drifting.
    pub fn delay(&self, frame: usize, ticks_a_second: u16) -> u16 {
        let start = |frame: usize| (frame as f64 * f64::from(ticks_a_second) / self.fps).round();
        (start(frame + 1) - start(frame)) as u16
    }
}

/// A rectangle of a frame.
pub struct Region {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    frame_width: usize,
}

impl Region {
    /// Around what differs from the frame before: all of it if there is none, and one pixel if nothing does.
    pub fn changed<T: PartialEq>(before: Option<&[T]>, frame: &[T], frame_width: usize) -> Self {
        let Some(before) = before else {
            return Self { columns: 0..frame_width, rows: 0..frame.len() / frame_width, frame_width };
        };
        let changes =
            before.chunks(frame_width).zip(frame.chunks(frame_width)).enumerate().filter_map(|(y, (old, new))| {
                let differs = |x: &usize| old[*x] != new[*x];
                Some(((0..frame_width).find(differs)?..(0..frame_width).rfind(differs)? + 1, y..y + 1))
            });
        let both = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        let (columns, rows) = changes.reduce(|a, b| (both(a.0, b.0), both(a.1, b.1))).unwrap_or((0..1, 0..1));
        Self { columns, rows, frame_width }
    }

    /// Where each of its pixels is in the frame, row by row.
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        self.rows.clone().flat_map(move |y| self.columns.clone().map(move |x| y * self.frame_width + x))
    }
}
