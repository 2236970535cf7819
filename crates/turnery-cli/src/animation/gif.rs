//! GIF. All frames share one palette and one dither pattern, so what stands still neither flickers nor takes space.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::{
    palette::{Histogram, Palette},
    reel::{Reel, Region},
};

pub fn write(reel: &Reel, file: &mut dyn Write) -> io::Result<()> {
    let mut histogram = Histogram::new();
    for frame in reel.frames("choosing colours")? {
        histogram.count(&frame?);
    }
    // A pixel cannot be made clear again, so with a clear background each frame starts afresh.
    let starts_afresh = histogram.has_clear_pixels;
    let (mut palette, width) = (Palette::new(&histogram), reel.size.width as usize);
    let mut encoder =
        Encoder::new(file, width as u16, reel.size.height as u16, &palette.rgb()).map_err(io::Error::other)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;

    let mut before: Option<Vec<u8>> = None;
    for (index, pixels) in reel.frames("writing")?.enumerate() {
        let indices = palette.dither(&pixels?, width);
        let region = Region::changed(before.as_deref(), &indices, width);
        let is_unchanged = |at: usize| before.as_ref().is_some_and(|before| before[at] == indices[at]);
        let frame = Frame {
            delay: reel.delay(index, 100),
            dispose: if starts_afresh { DisposalMethod::Background } else { DisposalMethod::Keep },
            transparent: Some(Palette::CLEAR),
            left: region.columns.start as u16,
            top: region.rows.start as u16,
            width: region.columns.len() as u16,
            height: region.rows.len() as u16,
            buffer: region.indices().map(|at| if is_unchanged(at) { Palette::CLEAR } else { indices[at] }).collect(),
            ..Frame::default()
        };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
        before = (!starts_afresh).then_some(indices);
    }
    encoder.into_inner().map(drop).map_err(io::Error::other)
}
