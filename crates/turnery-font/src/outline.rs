//! A glyph's curves as polygons that do not overlap, which extrusion and distance fields both need.

use glam::{IVec2, Vec2, vec2};
use harfrust::font::glyph::outline::PathElement;
use i_overlay::{core::fill_rule::FillRule, float::simplify::SimplifyShape};

use crate::Glyph;

/// How far a polygon may stray from its curve.
const TOLERANCE: f32 = 0.001;
/// A glyph that reaches further from the pen than this, or has more corners, is taken to be damaged.
const FURTHEST: f32 = 16.0;
const MOST_CORNERS: usize = 50_000;

/// The contours of a path whose unit is `scale` long. `None` if it is damaged.
pub(crate) fn contours(path: &[PathElement], scale: f32) -> Option<Vec<Vec<IVec2>>> {
    Some(merge(&flattened(path, scale)?))
}

/// The contours of a line of this width along such a path.
pub(crate) fn stroked(path: &[PathElement], scale: f32, width: f32) -> Option<Vec<Vec<IVec2>>> {
    let bar = |&[from, to]: &[Vec2; 2]| {
        let aside = (to - from).normalize_or_zero().perp() * width / 2.0;
        vec![from - aside, to - aside, to + aside, from + aside]
    };
    Some(merge(&Vec::from_iter(flattened(path, scale)?.iter().flat_map(|line| line.array_windows().map(bar)))))
}

fn flattened(path: &[PathElement], scale: f32) -> Option<Vec<Vec<Vec2>>> {
    let (mut polygons, mut corners) = (Vec::<Vec<Vec2>>::new(), 0);
    for &element in path {
        let controls: &[Vec2] = match element {
            PathElement::MoveTo { x, y } => {
                polygons.push(Vec::new());
                &[vec2(x, y)]
            }
            PathElement::LineTo { x, y } => &[vec2(x, y)],
            PathElement::QuadTo { cx0, cy0, x, y } => &[vec2(cx0, cy0), vec2(x, y)],
            PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => &[vec2(cx0, cy0), vec2(cx1, cy1), vec2(x, y)],
            PathElement::Close => continue,
        };
        let polygon = polygons.last_mut()?;
        let curve: Vec<_> = polygon.last().copied().into_iter().chain(controls.iter().map(|&at| at * scale)).collect();
        if corners > MOST_CORNERS || !curve.iter().copied().all(is_in_reach) {
            return None;
        }
        let steps = steps(&curve);
        polygon.extend((1..=steps).map(|step| point_on(&curve, step as f32 / steps as f32)));
        corners += steps;
    }
    Some(polygons)
}

pub(crate) fn is_in_reach(point: Vec2) -> bool {
    point.abs().cmple(Vec2::splat(FURTHEST)).all()
}

/// How many chords keep within the tolerance of a Bézier curve, by Wang's formula.
fn steps(curve: &[Vec2]) -> usize {
    let bend = curve.windows(3).map(|three| (three[0] - 2.0 * three[1] + three[2]).length()).fold(0.0, f32::max);
    let degree = (curve.len() - 1) as f32;
    (degree * (degree - 1.0) * bend / (8.0 * TOLERANCE)).sqrt().ceil().max(1.0) as usize
}

/// De Casteljau's construction.
fn point_on(curve: &[Vec2], t: f32) -> Vec2 {
    match curve {
        [point] => *point,
        _ => point_on(&curve[..curve.len() - 1], t).lerp(point_on(&curve[1..], t), t),
    }
}

/// The edges of what the polygons wind around, on the grid and with the ink to their right.
pub(crate) fn merge(polygons: &[Vec<Vec2>]) -> Vec<Vec<IVec2>> {
    let on_grid = |point: &Vec2| (*point / Glyph::STEP).round().as_dvec2().to_array();
    let polygons: Vec<Vec<_>> = polygons.iter().map(|polygon| polygon.iter().map(on_grid).collect()).collect();
    let merged = polygons.simplify_shape(FillRule::NonZero);
    // The merger keeps the ink to the left.
    let contour = |polygon: Vec<[f64; 2]>| {
        let mut corners: Vec<_> = polygon.iter().rev().map(|corner| corner.map(|x| x.round() as i32).into()).collect();
        corners.dedup();
        if corners.first() == corners.last() {
            corners.pop();
        }
        corners
    };
    merged.into_iter().flatten().map(contour).filter(|corners| corners.len() > 2).collect()
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// By the shoelace formula. It is positive if the ink is to the right.
    pub(crate) fn ink_area(contours: Vec<Vec<IVec2>>) -> f32 {
        let twice = |ring: &Vec<Vec2>| -> f32 {
            ring.iter().zip(ring.iter().cycle().skip(1)).map(|(from, to)| to.perp_dot(*from)).sum()
        };
        Glyph { contours, picture: None }.polygons().iter().map(twice).sum::<f32>() / 2.0
    }

    #[test]
    fn strokes_that_cross_become_one_outline_whichever_way_they_wind() {
        let bar = |x: f32, y: f32| vec![vec2(-x, -y), vec2(x, -y), vec2(x, y), vec2(-x, y)];
        for mirror in [1.0, -1.0] {
            let cross = merge(&[bar(1.5 * mirror, 0.5), bar(0.5 * mirror, 1.5)]);
            assert_eq!(cross.iter().map(Vec::len).collect::<Vec<_>>(), [12]);
            assert_eq!(ink_area(cross), 5.0);
        }
    }

    #[test]
    fn curves_enclose_their_areas() {
        let start = PathElement::MoveTo { x: 0.0, y: 0.0 };
        let parabola = PathElement::QuadTo { cx0: 1.0, cy0: 2.0, x: 2.0, y: 0.0 };
        let arch = PathElement::CurveTo { cx0: 0.0, cy0: 1.0, cx1: 1.0, cy1: 1.0, x: 1.0, y: 0.0 };
        for (curve, area) in [(parabola, 4.0 / 3.0), (arch, 0.6)] {
            assert!((ink_area(contours(&[start, curve], 1.0).unwrap()) - area).abs() < 3.0 * TOLERANCE);
        }
        assert_eq!(contours(&[start, parabola], 100.0), None);
    }
}
