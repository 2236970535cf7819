//! Textures of glyph fields.
//!
//! An atlas holds whole pages of a font, and which pages depends only on the label's own text. So labels share
//! textures, and none looks different for the labels that were made before it.

use std::sync::{Arc, Mutex, PoisonError};

use glam::{UVec2, Vec2};
use rayon::prelude::*;

use super::{
    field::{Field, RESOLUTION},
    font::{Font, Glyph},
};
use crate::{
    color::Color,
    facade::Facade,
    material::{Alpha, Map, MapSlot, Material, MaterialData, MaterialParams, Shading, Wrap},
    texture::Texels,
};

/// The first page of each font holds ASCII and the degree sign.
const GLYPHS_PER_PAGE: u32 = 128;
const WIDTH: u32 = 1024;
/// How far a quad reaches beyond its ink, in texels, so that the edges of small text have room to fade.
const FRINGE: f32 = 4.0;

type Page = (Font, u32);

/// The bottom left and top right corners of a glyph's quad.
#[derive(Clone, Copy)]
pub(super) struct Quad {
    pub from_pen: [Vec2; 2],
    pub uvs: [Vec2; 2],
}

pub(super) struct Atlas {
    pages: Vec<Page>,
    quads: Vec<Option<Quad>>,
    /// White.
    pub material: Material,
}

fn page_of(glyph: Glyph) -> Page {
    (glyph.font, glyph.index / GLYPHS_PER_PAGE)
}

impl Atlas {
    /// The atlas for these glyphs of a text in `font`.
    pub fn holding(font: Font, glyphs: impl Iterator<Item = Glyph>) -> Arc<Self> {
        // There are only a few pages, so the cache is bounded.
        static CACHE: Mutex<Vec<Arc<Atlas>>> = Mutex::new(Vec::new());
        let cache = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        let mut pages: Vec<Page> = glyphs.map(page_of).chain([(font, 0)]).collect();
        pages.sort_unstable();
        pages.dedup();
        let find = |cache: &[Arc<Self>]| cache.iter().find(|atlas| atlas.pages == pages).cloned();
        if let Some(atlas) = find(&cache()) {
            return atlas;
        }
        // The lock is not held meanwhile, because a waiting rayon thread may take up another label.
        let atlas = Arc::new(Self::new(pages.clone()));
        let mut cache = cache();
        find(&cache).unwrap_or_else(|| {
            cache.push(atlas.clone());
            atlas
        })
    }

    /// `None` for a glyph with no ink.
    pub fn quad(&self, glyph: Glyph) -> Option<Quad> {
        let page = self.pages.binary_search(&page_of(glyph)).ok()? as u32;
        self.quads[(page * GLYPHS_PER_PAGE + glyph.index % GLYPHS_PER_PAGE) as usize]
    }

    fn new(pages: Vec<Page>) -> Self {
        let glyphs_of = |&(font, page): &Page| {
            (page * GLYPHS_PER_PAGE..(page + 1) * GLYPHS_PER_PAGE).map(move |index| Glyph { font, index })
        };
        let glyphs: Vec<Glyph> = pages.iter().flat_map(glyphs_of).collect();
        let fields: Vec<Option<Field>> = glyphs.into_par_iter().map(Field::new).collect();
        let (corners, size) = shelve(fields.iter().map(|field| field.as_ref().map_or(UVec2::ZERO, |field| field.size)));

        let mut rgba = vec![[255, 255, 255, 0]; size.element_product() as usize];
        let paste = |(field, corner): (Option<Field>, UVec2)| {
            let field = field?;
            for (y, row) in (corner.y..).zip(field.alpha.chunks(field.size.x as usize)) {
                let texels = &mut rgba[((size.y - 1 - y) * WIDTH + corner.x) as usize..];
                texels.iter_mut().zip(row).for_each(|(texel, &alpha)| texel[3] = alpha);
            }
            let inset = Vec2::splat(Alpha::SPREAD - FRINGE);
            let ends = [inset, field.size.as_vec2() - inset];
            Some(Quad {
                from_pen: ends.map(|end| (field.origin + end) / RESOLUTION),
                uvs: ends.map(|end| (corner.as_vec2() + end) / size.as_vec2()),
            })
        };
        let quads = fields.into_iter().zip(corners).map(paste).collect();

        let texture = Texels { width: size.x, height: size.y, rgba }.into();
        let mut params =
            MaterialParams { shading: Shading::Unlit, alpha: Alpha::DistanceField, ..MaterialParams::default() };
        params.maps[MapSlot::Color as usize] = Some(Map { wrap: [Wrap::Clamp; 2], ..Map::new(texture) });
        Self { pages, quads, material: Material::from_data(MaterialData::new(Color::WHITE, params)) }
    }
}

/// Packs rectangles in rows. Returns their bottom left corners, and the size of the whole.
fn shelve(sizes: impl Iterator<Item = UVec2>) -> (Vec<UVec2>, UVec2) {
    let (mut next, mut top) = (UVec2::ZERO, 1);
    let place = |size: UVec2| {
        // On multiples of four, a glyph's first mipmaps are the same wherever it lands.
        let size = size.map(|side| side.next_multiple_of(4));
        let corner = if next.x + size.x > WIDTH { UVec2::new(0, top) } else { next };
        (next, top) = (corner.with_x(corner.x + size.x), top.max(corner.y + size.y));
        corner
    };
    (sizes.map(place).collect(), UVec2::new(WIDTH, top.next_multiple_of(16)))
}
