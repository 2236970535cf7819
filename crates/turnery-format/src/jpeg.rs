//! A JPEG file reduced to its picture, in a form that every browser decodes.

use image::{ExtendedColorType, codecs::jpeg::JpegEncoder};
use turnery_core::{
    facade::Facade,
    texture::{Texels, Texture},
};
use zune_jpeg::{
    JpegDecoder,
    zune_core::{bytestream::ZCursor, options::DecoderOptions},
};

/// For a picture that has to be encoded anew, and has lost detail once already.
const QUALITY: u8 = 95;

// The markers of ITU-T T.81, table B.1.
const BASELINE_FRAME: u8 = 0xc0;
const PROGRESSIVE_FRAME: u8 = 0xc2;
const HUFFMAN_TABLES: u8 = 0xc4;
const FIRST_RESTART: u8 = 0xd0;
const LAST_RESTART: u8 = 0xd7;
const START_OF_IMAGE: u8 = 0xd8;
const END_OF_IMAGE: u8 = 0xd9;
const START_OF_SCAN: u8 = 0xda;
const QUANTISATION_TABLES: u8 = 0xdb;
const RESTART_INTERVAL: u8 = 0xdd;
const FIRST_APPLICATION: u8 = 0xe0;
const ADOBE: u8 = 0xee;
const LAST_APPLICATION: u8 = 0xef;
const COMMENT: u8 = 0xfe;

/// A texture as a JPEG file, if it came from one.
pub(crate) fn of(texture: &Texture) -> Option<Vec<u8>> {
    for_browsers(texture.data().jpeg.get()?, &texture.data().texels)
}

/// The file's own picture if it is sound and ordinary, else the texels that we made of it, encoded anew.
fn for_browsers(file: &[u8], texels: &Texels) -> Option<Vec<u8>> {
    only_the_picture(file).filter(|picture| is_sound(picture)).or_else(|| encode(texels))
}

/// Leaves out thumbnails, EXIF, profiles, comments and all that follows the end marker, such as a phone's video. They
/// may say where it was taken, and a browser would turn and tint the picture by them, which we do not.
fn only_the_picture(file: &[u8]) -> Option<Vec<u8>> {
    let mut rest = file.strip_prefix(&[0xff, START_OF_IMAGE])?;
    let (mut kept, mut has_tables) = (vec![0xff, START_OF_IMAGE], false);
    loop {
        let (marker, length) = match *rest {
            [0xff, END_OF_IMAGE, ..] => return Some([&kept, &rest[..2]].concat()),
            [0xff, 0xff, ..] => {
                rest = &rest[1..];
                continue;
            }
            [0xff, marker, high, low, ..] => (marker, usize::from(u16::from_be_bytes([high, low]))),
            _ => return None,
        };
        let segment = rest.split_off(..2 + length)?;
        match (marker, segment.get(4..)?) {
            // Eight bits of grey or of three channels: browsers disagree on the rest.
            (BASELINE_FRAME..=PROGRESSIVE_FRAME, [8, _, _, _, _, 1 | 3, ..])
            | (QUANTISATION_TABLES | RESTART_INTERVAL, _) => kept.extend(segment),
            // It says whether the channels are RGB or YCbCr.
            (ADOBE, body) if body.starts_with(b"Adobe") && body.len() == 12 => kept.extend(segment),
            (HUFFMAN_TABLES, _) => {
                has_tables = true;
                kept.extend(segment);
            }
            (START_OF_SCAN, _) if has_tables => {
                let is_marker = |&at: &usize| !matches!(rest.get(at + 1), Some(0 | FIRST_RESTART..=LAST_RESTART));
                let end = memchr::memchr_iter(0xff, rest).find(is_marker)?;
                kept.extend(segment);
                kept.extend(rest.split_off(..end)?);
            }
            (FIRST_APPLICATION..=LAST_APPLICATION | COMMENT, _) => {}
            _ => return None,
        }
    }
}

/// Our reader makes the best of a damaged file, and a browser need not.
fn is_sound(file: &[u8]) -> bool {
    JpegDecoder::new_with_options(ZCursor::new(file), DecoderOptions::default().set_strict_mode(true)).decode().is_ok()
}

pub(crate) fn encode(texels: &Texels) -> Option<Vec<u8>> {
    let rgb: Vec<u8> = texels.rgba.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, QUALITY);
    encoder.encode(&rgb, texels.width, texels.height, ExtendedColorType::Rgb8).ok()?;
    Some(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gradient() -> Texels {
        let rgba = (0..32).flat_map(|y| (0..32).map(move |x| [8 * x, 8 * y, 90, 255])).collect();
        Texels { width: 32, height: 32, rgba }
    }

    fn segment(marker: u8, body: &[u8]) -> Vec<u8> {
        [&[0xff, marker, 0, body.len() as u8 + 2], body].concat()
    }

    fn pixels(file: &[u8]) -> Vec<u8> {
        image::load_from_memory(file).unwrap().into_rgb8().into_raw()
    }

    #[test]
    fn only_the_picture_goes_into_a_page() {
        let plain = encode(&gradient()).unwrap();
        let (body, end) = plain[2..].split_at(plain.len() - 4);
        let before = [0xe0, 0xe1, 0xee].map(|marker| segment(marker, b"GPS \xff\xd9")).concat();
        let after = segment(COMMENT, b"GPS");
        let photo = [&plain[..2], &before, b"\xff", body, &after, end, b"ftypmp42 GPS \xff\xd9"].concat();
        // Black texels would show if it were encoded anew.
        let packed = for_browsers(&photo, &Texels { width: 1, height: 1, rgba: vec![[0; 4]] }).unwrap();
        assert!(!packed.windows(3).any(|bytes| bytes == b"GPS") && packed.ends_with(end));
        assert_eq!(pixels(&packed), pixels(&plain));
    }

    #[test]
    fn a_file_that_was_cut_short_becomes_a_whole_one() {
        let plain = encode(&gradient()).unwrap();
        for lost in [1, 2, 40] {
            assert_eq!(for_browsers(&plain[..plain.len() - lost], &gradient()).unwrap(), plain);
        }
    }
}
