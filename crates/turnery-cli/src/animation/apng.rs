//! Animated PNG: every colour, and full transparency.

use std::io::{self, Write};

use super::reel::{Pixel, Reel, Region};

/// Most frame rates divide it.
const TICKS_A_SECOND: u16 = 6000;

pub fn write(reel: &Reel, file: &mut dyn Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(file, reel.size.width, reel.size.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.set_animated(reel.frame_count() as u32, 0)?;
    let mut writer = encoder.write_header()?;
    let mut before: Option<Vec<Pixel>> = None;
    for (index, frame) in reel.frames("writing")?.enumerate() {
        let frame = frame?;
        let region = Region::changed(before.as_deref(), &frame, reel.size.width as usize);
        writer.reset_frame_position()?;
        writer.set_frame_dimension(region.columns.len() as u32, region.rows.len() as u32)?;
        writer.set_frame_position(region.columns.start as u32, region.rows.start as u32)?;
        writer.set_frame_delay(reel.delay(index, TICKS_A_SECOND), TICKS_A_SECOND)?;
        writer.write_image_data(region.indices().map(|at| frame[at]).collect::<Vec<_>>().as_flattened())?;
        before = Some(frame);
    }
    Ok(writer.finish()?)
}
