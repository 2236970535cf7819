//! One face of a font file: what it covers, and how it shapes a run.

use std::sync::{Arc, Mutex, PoisonError};

use glam::{IVec2, Vec2};
use harfrust::{
    Buffer, BufferFlags, Direction, Font, GlyphId, GlyphInfo, Language, ShapeOptions, ShaperFont,
    font::{
        attribute::{Attributes, Style},
        glyph::{
            GlyphSourceOrder,
            bitmap::{BitmapStrikes, Pixels},
            outline::{DrawMemory, DrawOptions},
        },
    },
};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::{Cluster, Glyph, PlacedGlyph, bitmap, is_invisible, outline, word::EM};

/// Of one collection.
pub(crate) const MOST_FACES: u32 = 256;

/// The weight of the built-in font, as a variable font is told it.
const REGULAR: [(&str, f32); 1] = [("wght", 400.0)];
/// Of several sizes of a picture, the one nearest to this many pixels an em is taken.
const PICTURE_SIZE: f32 = 96.0;

pub(crate) struct Face {
    font: Font,
    /// How far it is from upright, of normal width and of regular weight. Less is better.
    pub oddness: u32,
    /// Whose forms it shows, where the languages of a script differ.
    pub language: Option<Language>,
    /// `None` for one that cannot be drawn.
    glyphs: Mutex<FxHashMap<GlyphId, Option<Arc<Glyph>>>>,
}

impl Face {
    pub fn new(font: &Font) -> Self {
        let Attributes { width, style, weight } = Attributes::from_variations(font, REGULAR);
        let slant = if style == Style::Normal { 0.0 } else { 1000.0 };
        let oddness = slant + (weight.value() - 400.0).abs() + 10.0 * (width.percentage() - 100.0).abs();
        let font = font.instance_builder().variations(REGULAR).build();
        Self { font, oddness: oddness as u32, language: None, glyphs: Mutex::default() }
    }

    /// Whether its tables say that it has glyphs, and which characters they are for.
    pub fn is_usable(&self) -> bool {
        let has_glyphs = !self.font.outline_glyphs().is_empty() || self.has_pictures();
        has_glyphs && self.font.charmap().has_unicode()
    }

    pub fn has_pictures(&self) -> bool {
        !self.pictures().is_empty()
    }

    fn pictures(&self) -> BitmapStrikes<'_> {
        self.font.bitmap_strikes_with(GlyphSourceOrder::COLOR_BITMAPS)
    }

    /// Whether it has every character of a grapheme, as written or composed. Only then is more than its map read.
    pub fn covers(&self, grapheme: &str) -> bool {
        self.has_all(grapheme.chars()) || self.has_all(grapheme.nfc())
    }

    fn has_all(&self, characters: impl Iterator<Item = char>) -> bool {
        let map = |character| self.font.charmap().map_unicode(character).filter(|&id| id != GlyphId::NOTDEF);
        let ids: Option<Vec<_>> = characters.filter(|&character| !is_invisible(character)).map(map).collect();
        ids.is_some_and(|ids| ids.first().is_none_or(|&base| self.glyph(base).is_some()))
    }

    /// The glyph of one character, with no shaping.
    pub fn glyph_of(&self, character: char) -> Option<Arc<Glyph>> {
        self.glyph(self.font.charmap().map_unicode(character).filter(|&id| id != GlyphId::NOTDEF)?)
    }

    /// The clusters of a run in one script, in the order of reading.
    pub fn shape(&self, run: &str, is_rtl: bool) -> Vec<Cluster> {
        let mut buffer = Buffer::new();
        buffer.push_str(run);
        buffer.set_direction(if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.set_language(self.language.clone());
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        buffer.guess_segment_properties();
        if harfrust::shape(&ShaperFont::new(&self.font), &mut buffer, ShapeOptions::new()).is_err() {
            return run.chars().map(Cluster::Unshaped).collect();
        }
        let shaped: Vec<_> = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).collect();
        let length = |x: i32, y: i32| IVec2::new(x, y).as_vec2() * self.scale();
        let mut clusters = Vec::new();
        for members in shaped.chunk_by(|(left, _), (right, _)| are_inseparable(left, right)) {
            let mut pen = Vec2::ZERO;
            let place = members.iter().map(|(info, position)| {
                let offset = pen + length(position.x_offset, position.y_offset);
                pen += length(position.x_advance, position.y_advance);
                let glyph = self.glyph(GlyphId::new(info.glyph_id)).filter(|_| info.glyph_id != 0);
                glyph.map(|glyph| PlacedGlyph { glyph, offset }).ok_or(info.cluster as usize)
            });
            match place.collect() {
                Ok(glyphs) => clusters.push(Cluster::Shaped { glyphs, advance: pen.x }),
                Err(start) => clusters.extend(run[start..].chars().next().map(Cluster::Unshaped)),
            }
        }
        if is_rtl {
            clusters.reverse();
        }
        clusters
    }

    /// The length of its unit.
    fn scale(&self) -> f32 {
        EM / f32::from(self.font.units_per_em().max(1))
    }

    fn glyph(&self, id: GlyphId) -> Option<Arc<Glyph>> {
        let mut glyphs = self.glyphs.lock().unwrap_or_else(PoisonError::into_inner);
        glyphs.entry(id).or_insert_with(|| self.picture(id).or_else(|| self.outline(id)).map(Arc::new)).clone()
    }

    fn picture(&self, id: GlyphId) -> Option<Glyph> {
        let picture = self.pictures().select_bitmap(id, Some(PICTURE_SIZE))?;
        let Pixels::Png(png) = picture.pixels() else { return None };
        let (extents, resolution) = (picture.extents(), f32::from(picture.ppem().min(512)) / EM);
        let corner = Vec2::new(extents.x_bearing, extents.y_bearing) * self.scale() * resolution;
        bitmap::glyph(png, corner.round().as_ivec2(), resolution)
    }

    fn outline(&self, id: GlyphId) -> Option<Glyph> {
        let mut path = Vec::new();
        self.font.outline_glyphs().get(id)?.draw(&DrawOptions::new(), DrawMemory::default(), &mut path).ok()?;
        // Some colour fonts have nothing but their layers of paint.
        if path.is_empty() && self.font.color_glyphs().get(id).is_some() {
            return None;
        }
        Some(Glyph { contours: outline::contours(&path, self.scale())?, picture: None })
    }
}

/// Whether a line that broke between two neighbours would have to be shaped again.
fn are_inseparable(left: &GlyphInfo, right: &GlyphInfo) -> bool {
    let later = if left.cluster < right.cluster { right } else { left };
    left.cluster == right.cluster || later.unsafe_to_break()
}
