//! The built-in fonts.

use std::sync::LazyLock;

use glam::{Vec2, vec2};
use skrifa::{
    GlyphId,
    raw::{
        FontRef, TableProvider,
        tables::{
            glyf::{Anchor, Glyph as Description},
            kern::SubtableKind,
        },
    },
};

/// The height of a capital letter, in the units of both fonts.
const CAPITAL: f32 = 1493.0;

/// One of the built-in fonts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Typeface {
    Sans,
    Mono,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Glyph {
    pub typeface: Typeface,
    /// 0 is the box that stands for a missing character.
    pub index: u32,
}

impl Typeface {
    fn tables(self) -> &'static FontRef<'static> {
        static FONTS: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
            [&include_bytes!("fonts/DejaVuSans-subset.ttf")[..], include_bytes!("fonts/DejaVuSansMono-subset.ttf")]
                .map(|bytes| FontRef::new(bytes).expect("the built-in fonts are valid"))
        });
        &FONTS[self as usize]
    }

    /// The glyph for a character, from the proportional font if this one lacks it.
    pub fn glyph(self, character: char) -> Glyph {
        match self.tables().cmap().ok().and_then(|map| map.map_codepoint(character)).map(GlyphId::to_u32) {
            None | Some(0) if self == Self::Mono => Self::Sans.glyph(character),
            index => Glyph { typeface: self, index: index.unwrap_or(0) },
        }
    }
}

/// Whether a character needs no other font. Any blank is shown as a space.
pub fn is_built_in(character: char) -> bool {
    character.is_ascii() || character.is_whitespace() || Typeface::Sans.glyph(character).index != 0
}

impl Glyph {
    /// How far it moves the pen.
    pub fn advance(self) -> f32 {
        let advance = self.typeface.tables().hmtx().ok().and_then(|metrics| metrics.advance(self.index.into()));
        f32::from(advance.unwrap_or(0)) / CAPITAL
    }

    /// What to add to its advance when `next`, of the same font, follows.
    pub fn kerning(self, next: Self) -> f32 {
        let lookup = || match self.typeface.tables().kern().ok()?.subtables().next()?.ok()?.kind().ok()? {
            SubtableKind::Format0(pairs) => pairs.kerning(self.index.into(), next.index.into()),
            _ => None,
        };
        lookup().unwrap_or(0) as f32 / CAPITAL
    }

    /// Its closed outlines, with the ink to their right, as polygons within `tolerance` of the curves.
    pub fn contours(self, tolerance: f32) -> Vec<Vec<Vec2>> {
        // The glyph table is read directly, because a general scaler with its hinter would weigh on every web page.
        let tables = self.typeface.tables();
        let describe = || tables.loca(None).ok()?.get_glyf(self.index.into(), &tables.glyf().ok()?).ok()?;
        let in_capitals = |x: i16, y: i16| vec2(x.into(), y.into()) / CAPITAL;
        match describe() {
            None => Vec::new(),
            Some(Description::Simple(glyph)) => {
                let points: Vec<_> = glyph.points().map(|at| (in_capitals(at.x, at.y), at.on_curve)).collect();
                let ends = glyph.end_pts_of_contours().iter().map(|last| usize::from(last.get()) + 1);
                let contours = ends.scan(0, |start, end| Some(&points[std::mem::replace(start, end)..end]));
                contours.map(|contour| flatten(contour, tolerance)).filter(|polygon| polygon.len() > 2).collect()
            }
            Some(Description::Composite(glyph)) => {
                let mut contours = Vec::new();
                for part in glyph.components() {
                    let Anchor::Offset { x, y } = part.anchor else { continue };
                    let mut outlines = Self { index: part.glyph.to_u32(), ..self }.contours(tolerance);
                    outlines.iter_mut().flatten().for_each(|point| *point += in_capitals(x, y));
                    contours.append(&mut outlines);
                }
                contours
            }
        }
    }
}

/// A TrueType contour as a polygon. Between two control points in a row, the curve passes through their midpoint.
fn flatten(points: &[(Vec2, bool)], tolerance: f32) -> Vec<Vec2> {
    let mut polygon = Vec::new();
    for (index, &(point, on_curve)) in points.iter().enumerate() {
        if on_curve {
            polygon.push(point);
            continue;
        }
        let [from, to] =
            [index + points.len() - 1, index + 1].map(|neighbour| match points[neighbour % points.len()] {
                (end, true) => end,
                (control, false) => control.midpoint(point),
            });
        let steps = ((from - 2.0 * point + to).length() / (4.0 * tolerance)).sqrt().ceil().max(1.0);
        let inner = (1..steps as u32).map(|step| step as f32 / steps);
        polygon.push(from);
        polygon.extend(inner.map(|t| from.lerp(point, t).lerp(point.lerp(to, t), t)));
    }
    polygon.dedup();
    if polygon.first() == polygon.last() {
        polygon.pop();
    }
    polygon
}

/// Each side of a polygon.
pub(super) fn sides(polygon: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// Where a side crosses the horizontal line at `y`. A corner on the line counts as below it.
pub(super) fn crossing((from, to): (Vec2, Vec2), y: f32) -> Option<f32> {
    ((from.y > y) != (to.y > y)).then(|| from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fonts_cover_their_scripts() {
        assert!("Aé€łșΩωЖї→≤√∞°²".chars().all(|character| Typeface::Sans.glyph(character).index != 0));
        assert_eq!(Typeface::Mono.glyph('Ж'), Typeface::Sans.glyph('Ж'));
        assert!(!Typeface::Sans.glyph('漢').contours(0.01).is_empty());
    }

    #[test]
    fn no_part_of_a_composite_glyph_is_scaled_or_placed_by_points() {
        for tables in [Typeface::Sans, Typeface::Mono].map(Typeface::tables) {
            for index in 0..tables.maxp().unwrap().num_glyphs() {
                let description = tables.loca(None).unwrap().get_glyf(index.into(), &tables.glyf().unwrap()).unwrap();
                let Some(Description::Composite(glyph)) = description else { continue };
                for part in glyph.components() {
                    assert!(matches!(part.anchor, Anchor::Offset { .. }) && part.transform == Default::default());
                }
            }
        }
    }
}
