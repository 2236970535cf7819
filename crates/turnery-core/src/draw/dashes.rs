//! Breaks lines into dashes whose length is in pixels. Both back ends then draw them as any other lines.

use glam::{Affine3A, DVec2, DVec3};
use rustc_hash::FxHashMap;

use super::{Batch, DrawLayer, Frustum};
use crate::{
    facade::Facade,
    mesh::{Mesh, MeshData},
};

/// A mesh that would have more dashes in view is drawn whole.
const MOST_DASHES: usize = 200_000;
/// How far outside the view dashes go on, in pixels.
const MARGIN: f64 = 32.0;

/// The dashed meshes of the last frame, by all that they were made from, so that a still scene gives an equal list.
#[derive(Default)]
pub(super) struct Dashes(FxHashMap<(u64, u32, [u32; 12]), (Frustum, Mesh)>);

impl Dashes {
    pub fn apply(&mut self, layers: &mut [DrawLayer]) {
        let is_dashed = |batch: &Batch| batch.params.dash > 0.0 && !batch.mesh.data().arrays.lines.is_empty();
        let old = std::mem::take(&mut self.0);
        for layer in layers.iter_mut().filter(|layer| layer.batches.iter().any(is_dashed)) {
            for batch in std::mem::take(&mut layer.batches) {
                if !is_dashed(&batch) {
                    layer.batches.push(batch);
                    continue;
                }
                for index in batch.instances.clone() {
                    let (world, dash) = (layer.instances[index as usize].world, batch.params.dash);
                    let key = (batch.mesh.data().id, dash.to_bits(), world.to_cols_array().map(f32::to_bits));
                    let known = old.get(&key).filter(|(frustum, _)| *frustum == layer.frustum).map(|it| it.1.clone());
                    let make =
                        || dashed(&batch.mesh.data().arrays, world, &layer.frustum, dash, batch.params.line_width);
                    let mesh = known.or_else(make).unwrap_or_else(|| batch.mesh.clone());
                    self.0.insert(key, (layer.frustum, mesh.clone()));
                    layer.batches.push(Batch { mesh, instances: index..index + 1, ..batch.clone() });
                }
            }
        }
    }
}

/// The shares of a line, from 0 to 1, between which it lies within a rectangle about the origin.
fn within(from: DVec2, step: DVec2, half: DVec2) -> [f64; 2] {
    let [first, second] = [-half, half].map(|side| (side - from) / step);
    [first.min(second).max_element().max(0.0), first.max(second).min_element().min(1.0)]
}

fn dashed(arrays: &MeshData, world: Affine3A, frustum: &Frustum, dash: f32, width: f32) -> Option<Mesh> {
    let (view, near) = (&frustum.view, f64::from(frustum.near));
    let view_from_mesh = view.view_from_world().as_daffine3() * world.as_daffine3();
    let half = view.size.as_dvec2() / 2.0;
    let divisor = |point: DVec3| if view.perspective { -point.z } else { 1.0 };
    let pixel = |point: DVec3| {
        (point.truncate() / view.half_extent.as_dvec2() / divisor(point) + view.center.as_dvec2()) * half
    };
    // A line's square caps lengthen each dash by its width.
    let (period, ink) = (2.0 * f64::from(dash.max(1.0)), f64::from((dash - width).max(0.25)));

    let mut dashes =
        MeshData { lines: Vec::new(), smoothing_groups: Vec::new(), scalars: Vec::new(), ..arrays.clone() };
    let (mut travelled, mut last_end) = (0.0, None);
    for &ends in &arrays.lines {
        let [start, end] = ends.map(|vertex| arrays.positions[vertex as usize]);
        if last_end.replace(end) != Some(start) {
            travelled = 0.0;
        }
        let [a, b] = [start, end].map(|point| view_from_mesh.transform_point3(point.as_dvec3()));
        let clearances = [a, b].map(|point| if view.perspective { -point.z - near } else { 1.0 });
        if clearances[0].max(clearances[1]) <= 0.0 {
            continue;
        }
        let at_near_plane = clearances[0] / (clearances[0] - clearances[1]);
        let shares = [0, 1].map(|end| if clearances[end] < 0.0 { at_near_plane } else { end as f64 });
        let [first, last] = shares.map(|share| a.lerp(b, share));
        let (from, step) = (pixel(first), pixel(last) - pixel(first));
        let (length, [enters, leaves]) = (step.length(), within(from, step, half + MARGIN));
        let offset = travelled;
        travelled = if length.is_finite() { (travelled + length) % period } else { 0.0 };
        if !(enters < leaves && length.is_normal()) {
            continue;
        }
        let [low, high] = [enters, leaves].map(|share| offset + share * length);
        for number in (low / period) as u64..=(high / period) as u64 {
            let [on, off] = [(number as f64 * period).max(low), (number as f64 * period + ink).min(high)];
            if dashes.lines.len() > MOST_DASHES {
                return None;
            }
            if on < off {
                let dash = [on, off].map(|distance| {
                    // What is even on the screen is not so along the line.
                    let seen = (distance - offset) / length;
                    let share = seen * divisor(first) / (seen * divisor(first) + (1.0 - seen) * divisor(last));
                    dashes.add_between(ends, (shares[0] + share * (shares[1] - shares[0])) as f32)
                });
                dashes.lines.push(dash);
            }
        }
    }
    Some(dashes.into())
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, Vec3};

    use super::*;
    use crate::camera::{CameraData, View};

    #[test]
    fn dashes_are_even_on_the_screen_through_corners_and_into_the_distance() {
        let view = View::new(&CameraData { position: Vec3::Z * 4.0, ..CameraData::default() }, Vec2::splat(400.0));
        let line = Mesh::polyline([[-1.0, -1.0, 0.0], [0.0, 0.0, -30.0], [1e5, 0.0, -30.0]]).unwrap();
        let frustum = Frustum { view, near: 1.0, far: 50.0 };
        let mesh = dashed(&line.data().arrays, Affine3A::IDENTITY, &frustum, 10.0, 2.0).unwrap();
        let pixel = |vertex: u32| view.project(mesh.positions()[vertex as usize].into()).unwrap();
        let (corner, start) = (Vec2::splat(200.0), pixel(0));
        let along = |at: Vec2| if at.y > 200.01 { at.distance(start) } else { start.distance(corner) + at.x - 200.0 };
        let starts: Vec<_> = mesh.get_lines().iter().map(|line| along(pixel(line[0]))).collect();
        let is_even = |start: &f32| (start / 20.0 - (start / 20.0).round()).abs() < 1e-3;
        assert_eq!(
            starts.iter().filter(|it| is_even(it)).count(),
            ((start.distance(corner) + 232.0) / 20.0) as usize + 1
        );
        assert!((along(pixel(mesh.get_lines()[3][1])) - 68.0).abs() < 0.01);
    }
}
