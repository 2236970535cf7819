//! Editing lists from the keyboard.

use glam::{DVec3, Vec2};

use super::{PointListData, placing::Space};
use crate::{
    graph::{Graph, Viewport},
    widget::{Controls, constraint::plane_axes, history::Origin},
};

/// An arrow key moves a point by at most this many pixels, and by over a third of that.
const STEP_PIXELS: f64 = 6.0;
/// How many pixels apart the first two points are put.
const SPACING_PIXELS: f64 = 60.0;

/// The directions in which a list's points can move that show most nearly rightward and upward.
fn screen_axes(list: &PointListData, space: &Space) -> [DVec3; 2] {
    let of_view = |axis: glam::Vec3A| {
        (space.of_world(space.view.eye() + glam::Vec3::from(axis)) - space.of_world(space.view.eye()))
            .normalize_or_zero()
    };
    let [right, up] = [space.view.world_from_view.x_axis, space.view.world_from_view.y_axis].map(of_view);
    let Some(normal) = list.plane else { return [right, up] };
    let [first, second] = plane_axes(normal).map(DVec3::from);
    let [across, along] =
        if first.dot(right).abs() >= second.dot(right).abs() { [first, second] } else { [second, first] };
    [across * across.dot(right).signum(), along * along.dot(up).signum()]
}

/// 1, 2 or 5 times a power of ten, so that steps land on round numbers.
fn round_step(length: f64) -> f64 {
    let decade = 10f64.powf(length.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * decade).rfind(|&step| step <= length).unwrap_or(decade)
}

/// Where a point goes after the selected one, or the last: half way to the next, or else straight on.
fn next_place(list: &PointListData, space: &Space) -> (usize, DVec3) {
    let points = &list.contents.positions;
    let Some(index) = list.contents.selected.or(points.len().checked_sub(1)) else {
        return (0, space.point_at(space.view.size / 2.0, list.last_level()).unwrap_or(list.last_level()));
    };
    let here = points[index];
    let place = match (index.checked_sub(1), points.get(index + 1)) {
        (_, Some(&next)) => here.midpoint(next),
        (previous, None) => {
            let onward = previous.and_then(|previous| (here - points[previous]).try_normalize());
            here + onward.unwrap_or(screen_axes(list, space)[0]) * SPACING_PIXELS * space.pixel_size(here)
        }
    };
    (index + 1, space.rounded(place, here))
}

impl Controls {
    /// Offers a key to the list that has the focus, or else a selected point, and says whether it took it.
    pub(crate) fn key_for_points(&mut self, graph: &Graph, viewport: &Viewport, key: &str, is_shifted: bool) -> bool {
        let focused = self.focus.and_then(|root| self.points.at(root));
        let Some(list) = focused.or(self.points.selection().map(|(list, _)| list)) else { return false };
        let data = &self.points[list];
        let Some(space) = Space::of(data, graph, viewport) else { return false };
        let (selected, count) = (data.contents.selected, data.len());
        let arrows =
            [("ArrowRight", Vec2::X), ("ArrowLeft", Vec2::NEG_X), ("ArrowUp", Vec2::Y), ("ArrowDown", Vec2::NEG_Y)];
        let arrow = arrows.into_iter().find(|arrow| arrow.0 == key).map(|arrow| arrow.1.as_dvec2());
        match (key, selected, arrow) {
            ("Delete" | "Backspace", Some(point), _) => self.delete_point(list, point),
            _ if focused.is_none() => return false,
            ("Enter" | "Insert", ..) if data.can_grow() => {
                let (index, place) = next_place(data, &space);
                if place.as_vec3().is_finite() {
                    self.add_point(list, index, place);
                }
            }
            _ if count == 0 => return false,
            (_, Some(point), Some(arrow)) => {
                let (from, [right, up]) = (data.contents.positions[point], screen_axes(data, &space));
                let step = round_step(STEP_PIXELS * space.pixel_size(from)) * if is_shifted { 10.0 } else { 1.0 };
                let to = space.rounded(from + (right * arrow.x + up * arrow.y) * step, from);
                self.edit_points(list, Origin::Keys, |data| data.move_point(point, to));
            }
            ("Home", ..) | (_, None, Some(_)) => self.select_point(list, 0),
            ("End", ..) => self.select_point(list, count - 1),
            ("PageDown" | "Space", ..) => self.select_point(list, selected.map_or(0, |point| (point + 1) % count)),
            ("PageUp", ..) => self.select_point(list, (selected.unwrap_or(0) + count - 1) % count),
            _ => return false,
        }
        true
    }

    fn select_point(&mut self, list: usize, point: usize) {
        self.edit_points(list, Origin::Pointer, |data| data.contents.selected = Some(point));
        self.history.end_run();
    }
}
