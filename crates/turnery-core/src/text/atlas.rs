//! Textures of glyph fields.
//!
//! What an atlas holds depends only on the label's own text, so none looks different for the labels that were made
//! before it. For built-in text that is whole pages of a font, which labels share. Other fonts are too large for that.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::{UVec2, Vec2, uvec2};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    built_in::{self, Typeface},
    field::{Field, RESOLUTION},
    glyph::Glyph,
};
use crate::{
    color::Color,
    facade::Facade,
    material::{Alpha, Map, MapSlot, Material, MaterialData, MaterialParams, Shading, Wrap},
    texture::Texels,
};

/// The first page of each font holds ASCII and the degree sign.
const GLYPHS_PER_PAGE: u32 = 128;
const WIDTH_OF_PAGES: u32 = 1024;
/// An atlas that has one of these has them all, so that a readout keeps its texture.
const FIGURES: &str = "0123456789-−.";
/// How far a quad reaches beyond its ink, in texels, so that the edges of small text have room to fade.
const FRINGE: f32 = 4.0;
/// The hairlines of mathematics would break up on a screen, so its ink is spread by this many steps of a field.
const EMBOLDENING: u8 = 9;
/// A halo ends where a field has this value.
const HALO_EDGE: u16 = 52;
/// The cache forgets the atlases that were used longest ago when they come to more texels than this.
const MOST_CACHED: usize = 32 << 20;

#[derive(Clone, PartialEq)]
enum Contents {
    Pages(Vec<(Typeface, u32)>),
    Glyphs(Vec<Glyph>),
}

/// The bottom left and top right corners of a glyph's quad.
#[derive(Clone, Copy)]
pub(super) struct Quad {
    pub from_pen: [Vec2; 2],
    /// See [`Alpha::DistanceField`] for those of a glyph that has its own colours.
    pub uvs: [Vec2; 2],
}

pub(super) struct Atlas {
    contents: Contents,
    texel_count: usize,
    /// For the ink of each glyph, and for its halo.
    quads: FxHashMap<Glyph, [Quad; 2]>,
    /// White.
    pub material: Material,
    halo: OnceLock<Material>,
}

impl Contents {
    fn new<'a>(typeface: Typeface, glyphs: impl Iterator<Item = &'a Glyph> + Clone) -> Self {
        let mut built_in: Vec<_> = glyphs.clone().filter_map(Glyph::built_in).collect();
        let (mut shaped, mut seen) =
            (glyphs.filter(|glyph| glyph.built_in().is_none()).peekable(), FxHashSet::default());
        if shaped.peek().is_none() {
            let pages = built_in.iter().map(|glyph| (glyph.typeface, glyph.index / GLYPHS_PER_PAGE));
            return Self::Pages(sorted_set(pages.chain([(typeface, 0)]).collect()));
        }
        let figures = FIGURES.chars().map(|figure| typeface.glyph(figure));
        if figures.clone().take(10).any(|digit| built_in.contains(&digit)) {
            built_in.extend(figures);
        }
        let built_in = sorted_set(built_in).into_iter().map(Glyph::BuiltIn);
        Self::Glyphs(built_in.chain(shaped.filter(|&glyph| seen.insert(glyph)).cloned()).collect())
    }

    fn glyphs(&self) -> Vec<Glyph> {
        let of_page = |&(typeface, page): &(Typeface, u32)| {
            let indices = page * GLYPHS_PER_PAGE..(page + 1) * GLYPHS_PER_PAGE;
            indices.map(move |index| Glyph::BuiltIn(built_in::Glyph { typeface, index }))
        };
        match self {
            Self::Pages(pages) => pages.iter().flat_map(of_page).collect(),
            Self::Glyphs(glyphs) => glyphs.clone(),
        }
    }

    /// For fields of these sizes, about that of a square.
    fn width(&self, sizes: &[UVec2]) -> u32 {
        let area: u64 = sizes.iter().map(|size| u64::from(size.element_product())).sum();
        match self {
            Self::Pages(_) => WIDTH_OF_PAGES,
            Self::Glyphs(_) => sizes.iter().map(|size| size.x).fold(area.isqrt() as u32, u32::max).next_power_of_two(),
        }
    }
}

fn sorted_set<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}

/// A picture keeps its own.
fn resolution(glyph: &Glyph) -> f32 {
    glyph.picture().map_or(RESOLUTION, |picture| picture.resolution)
}

impl Atlas {
    /// The atlas for these glyphs of a text in `typeface`.
    pub fn holding<'a>(typeface: Typeface, glyphs: impl Iterator<Item = &'a Glyph> + Clone) -> Arc<Self> {
        // The one that was used last is last.
        static CACHE: Mutex<Vec<Arc<Atlas>>> = Mutex::new(Vec::new());
        let cache = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        let contents = Contents::new(typeface, glyphs);
        let find = |cache: &mut [Arc<Self>]| {
            let index = cache.iter().rposition(|atlas| atlas.contents == contents)?;
            cache[index..].rotate_left(1);
            cache.last().cloned()
        };
        if let Some(atlas) = find(&mut cache()) {
            return atlas;
        }
        // The lock is not held meanwhile, because a waiting rayon thread may take up another label.
        let atlas = Arc::new(Self::new(contents.clone()));
        let mut cache = cache();
        find(&mut cache).unwrap_or_else(|| {
            while cache.iter().map(|atlas| atlas.texel_count).sum::<usize>() > MOST_CACHED {
                cache.remove(0);
            }
            cache.push(atlas.clone());
            atlas
        })
    }

    /// `None` for a glyph with no ink.
    pub fn quad(&self, glyph: &Glyph, is_halo: bool) -> Option<Quad> {
        self.quads.get(glyph).map(|quads| quads[usize::from(is_halo)])
    }

    /// As its material, for the same glyphs grown by a margin.
    pub fn halo(&self) -> &Material {
        self.halo.get_or_init(|| {
            let map = self.material.data().params().map(MapSlot::Color).expect("an atlas has its texture");
            let Texels { width, height, ref rgba } = map.texture.data().texels;
            let grown = |&[.., alpha]: &[u8; 4]| [255, 255, 255, (u16::from(alpha) * 128 / HALO_EDGE).min(255) as u8];
            material(Texels { width, height, rgba: rgba.iter().map(grown).collect() }, [Wrap::Clamp; 2])
        })
    }

    fn new(contents: Contents) -> Self {
        let with_field = |glyph: Glyph| Some((Field::new(&glyph.contours(), resolution(&glyph))?, glyph));
        let fields: Vec<_> = contents.glyphs().into_par_iter().map(with_field).collect();
        let sizes: Vec<_> = fields.iter().flatten().map(|(field, _)| field.size).collect();
        let (corners, size) = shelve(&sizes, contents.width(&sizes));

        let texel_count = size.x as usize * size.y as usize;
        let mut texels = Texels { width: size.x, height: size.y, rgba: vec![[255, 255, 255, 0]; texel_count] };
        let (mut quads, mut wrap) = (FxHashMap::default(), [Wrap::Clamp; 2]);
        for ((field, glyph), corner) in fields.into_iter().flatten().zip(corners) {
            let quad = paste(&field, &glyph, corner, &mut texels);
            if glyph.has_own_colors() {
                wrap[0] = Wrap::Repeat;
            }
            quads.insert(glyph, quad);
        }
        Self { contents, texel_count, quads, material: material(texels, wrap), halo: OnceLock::new() }
    }
}

fn material(texels: Texels, wrap: [Wrap; 2]) -> Material {
    let mut params =
        MaterialParams { shading: Shading::Unlit, alpha: Alpha::DistanceField, ..MaterialParams::default() };
    params.maps[MapSlot::Color as usize] = Some(Map { wrap, ..Map::new(texels.into()) });
    Material::from_data(MaterialData::new(Color::WHITE, params))
}

fn paste(field: &Field, glyph: &Glyph, corner: UVec2, texels: &mut Texels) -> [Quad; 2] {
    let weight = if matches!(glyph, Glyph::Mathematical(..)) { EMBOLDENING } else { 0 };
    for (y, row) in (0..).zip(field.alpha.chunks(field.size.x as usize)) {
        let start = (texels.height - 1 - corner.y - y) as usize * texels.width as usize + corner.x as usize;
        for ((x, &alpha), texel) in (0..).zip(row).zip(&mut texels.rgba[start..]) {
            let from_pen = field.origin.as_ivec2() + uvec2(x, y).as_ivec2();
            let color = glyph.picture().map(|picture| picture.color_at(from_pen)).or(glyph.tint());
            let [red, green, blue] = color.unwrap_or([255; 3]);
            *texel = [red, green, blue, alpha.saturating_add(weight.min(alpha))];
        }
    }
    let size = uvec2(texels.width, texels.height).as_vec2();
    [(Alpha::SPREAD - FRINGE, f32::from(glyph.has_own_colors())), (0.5, 0.0)].map(|(inset, shift)| {
        let ends = [Vec2::splat(inset), field.size.as_vec2() - inset];
        Quad {
            from_pen: ends.map(|end| (field.origin + end) / resolution(glyph)),
            uvs: ends.map(|end| (corner.as_vec2() + end) / size + Vec2::X * shift),
        }
    })
}

/// Packs rectangles in rows. Returns their bottom left corners, and the size of the whole.
fn shelve(sizes: &[UVec2], width: u32) -> (Vec<UVec2>, UVec2) {
    let (mut next, mut top) = (UVec2::ZERO, 1);
    let place = |size: &UVec2| {
        // On multiples of four, a glyph's first mipmaps are the same wherever it lands.
        let size = size.map(|side| side.next_multiple_of(4));
        let corner = if next.x + size.x > width { UVec2::new(0, top) } else { next };
        (next, top) = (corner.with_x(corner.x + size.x), top.max(corner.y + size.y));
        corner
    };
    (sizes.iter().map(place).collect(), UVec2::new(width, top.next_multiple_of(16)))
}
