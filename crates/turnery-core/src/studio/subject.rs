//! Telling what a model is about from the stray points and the ground that came with it.

use glam::{Vec3, Vec3Swizzles};

use crate::{
    facade::Facade,
    graph::{Graph, Object},
    math::Aabb,
};

/// Strays are at most this share of the vertices at each end of an axis, and twice this share of the area.
const STRAY_SHARE: f32 = 0.01;
/// Anything is left out only if the rest then shows this many times as large.
const LEAST_GAIN: f32 = 3.0;
/// A ground has at most this many triangles, or a tenth of those of what stands on it.
const FEW_TRIANGLES: usize = 32;

/// What is to be framed.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub bounds: Aabb,
    /// Whether it stands on a ground of its own, which was left out.
    pub has_ground: bool,
}

/// Visits each triangle, line and point, as three corners in the world.
fn for_each_element(graph: &Graph, mut visit: impl FnMut([Vec3; 3])) {
    graph.for_each_mesh(|placement, mesh| {
        let mesh = &mesh.data().arrays;
        let marks = mesh.lines.iter().map(|&[a, b]| [a, b, b]).chain(mesh.points.iter().map(|&point| [point; 3]));
        for corners in mesh.triangles.iter().copied().chain(marks) {
            visit(corners.map(|vertex| placement.world.transform_point3(mesh.positions[vertex as usize])));
        }
    });
}

fn longest(bounds: Aabb) -> f32 {
    bounds.size().max_element()
}

impl Subject {
    /// `content` is the box around all that the graph shows.
    pub fn of(graph: &Graph, content: Aabb) -> Self {
        match without_ground(graph, content) {
            Some(bounds) => Self { bounds, has_ground: true },
            None => Self { bounds: without_strays(graph, content).unwrap_or(content), has_ground: false },
        }
    }
}

/// The box around what stands on a few level triangles that reach far beyond it.
fn without_ground(graph: &Graph, content: Aabb) -> Option<Aabb> {
    if LEAST_GAIN * content.size().y > content.size().xz().min_element() {
        return None;
    }
    let (mut rest, mut counts) = (Aabb::EMPTY, [0, 0]);
    for_each_element(graph, |corners| {
        let bounds = Aabb::around(corners);
        let is_level =
            bounds.size().y < 1e-3 * longest(bounds) && bounds.max.y < content.min.y + 0.25 * content.size().y;
        let is_ground = is_level && longest(bounds) > 0.01 * longest(content) && corners[1] != corners[2];
        rest = if is_ground { rest } else { rest.union(bounds) };
        counts[usize::from(is_ground)] += 1;
    });
    let is_dwarfed = (LEAST_GAIN + 1.0) * longest(rest) < content.size().xz().min_element();
    (longest(rest) > 0.0 && is_dwarfed && counts[1] <= FEW_TRIANGLES.max(counts[0] / 10)).then_some(rest)
}

/// The box around all but a few small things that lie far from the rest.
fn without_strays(graph: &Graph, content: Aabb) -> Option<Aabb> {
    let vertices: usize = graph.objects().filter_map(Object::mesh).map(|mesh| mesh.positions().len()).sum();
    let (stride, mut sample) = (vertices.div_ceil(1 << 13).max(1), Vec::new());
    graph.for_each_mesh(|placement, mesh| {
        let positions = mesh.data().arrays.positions.iter().step_by(stride);
        sample.extend(positions.map(|&position| placement.world.transform_point3(position)));
    });
    let (mut core, skipped) = (Aabb::EMPTY, (STRAY_SHARE * sample.len() as f32) as usize);
    for axis in (0..3).filter(|_| skipped > 0) {
        sample.sort_by(|a, b| a[axis].total_cmp(&b[axis]));
        (core.min[axis], core.max[axis]) = (sample[skipped][axis], sample[sample.len() - 1 - skipped][axis]);
    }
    if longest(core) <= 0.0 || LEAST_GAIN * longest(core) > longest(content) {
        return None;
    }
    let (fence, mut kept, mut areas) = (core.grown(0.5 * longest(core)), Aabb::EMPTY, [0.0; 2]);
    for_each_element(graph, |corners @ [a, b, c]| {
        let bounds = Aabb::around(corners);
        // Lines are drawn on purpose, however few they are.
        let is_stray = fence.intersection(bounds).is_empty() && (a == b || b != c);
        kept = if is_stray { kept } else { kept.union(bounds) };
        areas[usize::from(is_stray)] += (b - a).as_dvec3().cross((c - a).as_dvec3()).length();
    });
    let is_slight = areas[1] <= f64::from(2.0 * STRAY_SHARE) * areas[0];
    (is_slight && longest(kept) > 0.0 && LEAST_GAIN * longest(kept) < longest(content)).then_some(kept)
}
