//! Editing lists with a mouse or a finger.

use glam::{DVec3, Vec2, Vec3};

use super::{Adding, Contents, PointLists, placing::Space, stroke::Stroke};
use crate::{
    graph::{Graph, Viewport},
    handle::ObjectId,
    input::Cursor,
    widget::{
        Action, Controls,
        constraint::Freedom,
        history::Origin,
        tracker::{Grab, Tracker},
    },
};

/// How exact a hand is, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// How far from a handle or a line it may land, and still mean that.
    radius: f32,
    /// How far it may wander during a click.
    slop: f32,
    pub cross_radius: f32,
}

const MOUSE: Reach = Reach { radius: 12.0, slop: 3.0, cross_radius: 10.0 };
const FINGER: Reach = Reach { radius: 22.0, slop: 10.0, cross_radius: 15.0 };

/// The pointer at one place of the view.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub pixel: Vec2,
    pub viewport: Viewport,
    pub is_finger: bool,
    /// The object of the world that is under it.
    pub object: Option<ObjectId>,
    /// Whether nothing else would answer a press there, so that one may add points.
    pub is_free: bool,
}

impl Touch {
    fn reach(&self) -> Reach {
        if self.is_finger { FINGER } else { MOUSE }
    }
}

/// A part of a list that the pointer can press.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Point { list: usize, point: usize },
    Cross { list: usize, point: usize },
}

/// The pointer's hold on a list.
pub(crate) struct PointHold {
    pub list: usize,
    before: Contents,
    press: Touch,
    space: Space,
    has_travelled: bool,
    job: Job,
}

enum Job {
    /// `handle` is where the point showed at the press.
    Move {
        point: usize,
        from: DVec3,
        handle: Vec2,
        tracker: Option<Box<Tracker>>,
    },
    Delete(usize),
    Draw(Stroke),
}

impl PointHold {
    pub fn cursor(&self) -> Cursor {
        match self.job {
            Job::Move { .. } => Cursor::Grabbing,
            Job::Delete(_) => Cursor::Pointer,
            Job::Draw(_) => Cursor::Crosshair,
        }
    }
}

impl PointLists {
    /// Where a list's delete button is, if it shows: above its point and to the right, unless the view ends there.
    pub(super) fn cross_of(&self, list: usize, space: &Space) -> Option<(Vec2, Reach)> {
        let (reach, data) = (self.cross.filter(|_| self[list].can_shrink())?, &self[list]);
        let handle = space.pixel(data.contents.positions[data.contents.selected?])?;
        let (offset, room) = (1.5 * reach.radius + 2.0, 2.5 * reach.radius);
        let side = |has_room: bool| if has_room { offset } else { -offset };
        Some((handle + Vec2::new(side(handle.x + room < space.view.size.x), -side(handle.y > room)), reach))
    }

    /// The nearest handle within reach, or else the point that the object under the pointer stands for.
    fn target(&self, graph: &Graph, touch: &Touch) -> Option<Target> {
        let mut targets = Vec::new();
        for (list, data, space) in self.shown(graph, &touch.viewport) {
            if let (Some((pixel, _)), Some(point)) = (self.cross_of(list, &space), data.contents.selected) {
                targets.push((pixel.distance(touch.pixel), Target::Cross { list, point }));
            }
            for (point, &position) in data.contents.positions.iter().enumerate().rev() {
                // Of two in one place, the selected one is on top, and then the later.
                let lift = if data.contents.selected == Some(point) { 0.01 } else { 0.0 };
                let distance = space.pixel(position).map(|pixel| pixel.distance(touch.pixel) - lift);
                targets.extend(distance.map(|distance| (distance, Target::Point { list, point })));
            }
        }
        let nearest = targets.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| it.0 <= touch.reach().radius);
        nearest.map(|(_, target)| target).or_else(|| self.body_under(graph, touch))
    }

    fn body_under(&self, graph: &Graph, touch: &Touch) -> Option<Target> {
        let object = touch.object.filter(|_| touch.is_free)?;
        self.shown(graph, &touch.viewport).find_map(|(list, data, _)| {
            let copy =
                graph.lineage(object).find(|it| it.parent().is_some_and(|holder| data.bodies.contains(&holder)))?;
            let point = graph[copy.parent()?].children().iter().position(|&child| child == copy.id())?;
            (point < data.len()).then_some(Target::Point { list, point })
        })
    }

    /// Notes what the pointer is over, and gives its shape there if a list has a use for a press.
    pub(crate) fn hover(&mut self, graph: &Graph, touch: Option<&Touch>) -> Option<Cursor> {
        self.hovered = touch.and_then(|touch| self.target(graph, touch));
        match self.hovered {
            Some(Target::Point { .. }) => Some(Cursor::Grab),
            Some(Target::Cross { .. }) => Some(Cursor::Pointer),
            None => touch
                .filter(|touch| touch.is_free)
                .and_then(|touch| self.drawn_on(graph, touch))
                .map(|_| Cursor::Crosshair),
        }
    }

    /// Of the lists that show and that `accepts` takes, the one last used, or else the first.
    fn preferred(&self, graph: &Graph, touch: &Touch, accepts: impl Fn(usize) -> bool) -> Option<(usize, Space)> {
        let lists = self.shown(graph, &touch.viewport).filter(|&(list, ..)| accepts(list));
        lists.min_by_key(|&(list, ..)| list != self.last_used).map(|(list, _, space)| (list, space))
    }

    fn drawn_on(&self, graph: &Graph, touch: &Touch) -> Option<(usize, Space)> {
        self.preferred(graph, touch, |list| matches!(self[list].adding, Adding::Draw | Adding::Redraw))
    }

    /// The list that a click adds to, and the index and the place of the new point.
    fn addition(&self, graph: &Graph, touch: &Touch) -> Option<(usize, usize, DVec3)> {
        let growing = self.shown(graph, &touch.viewport).filter(|(_, data, _)| data.can_grow());
        let gaps = growing.filter_map(|(list, data, space)| Some((list, space, space.nearest_gap(data, touch.pixel)?)));
        let nearest = gaps.min_by(|a, b| a.2.distance.total_cmp(&b.2.distance));
        if let Some((list, space, gap)) = nearest.filter(|(.., gap)| gap.distance <= touch.reach().radius) {
            return Some((list, gap.index, space.point_at(touch.pixel, gap.foot).unwrap_or(gap.foot)));
        }
        let (list, space) = self.preferred(graph, touch, |list| self[list].can_grow())?;
        Some((list, self[list].len(), space.point_at(touch.pixel, self[list].last_level())?))
    }

    fn draw(&mut self, list: usize, before: &Contents, space: &Space, stroke: &Stroke) {
        let data = &mut self[list];
        data.contents = Contents { selected: None, ..before.clone() };
        let level = data.last_level();
        let mut positions = if data.adding == Adding::Redraw { Vec::new() } else { before.positions.to_vec() };
        let room = data.limits[1].saturating_sub(positions.len());
        positions.extend(stroke.points().filter_map(|pixel| space.point_at(pixel, level)).take(room));
        if positions.len() >= data.limits[0].max(1) {
            data.replace_positions(&positions);
        }
    }
}

impl Controls {
    /// Takes hold of a handle, or begins to draw, if a press there does either.
    pub(crate) fn take_points(&mut self, graph: &Graph, touch: &Touch) -> Option<PointHold> {
        let target = self.points.target(graph, touch);
        let (list, space) = match target {
            Some(Target::Point { list, .. } | Target::Cross { list, .. }) => {
                (list, Space::of(&self.points[list], graph, &touch.viewport)?)
            }
            None => self.points.drawn_on(graph, touch).filter(|_| touch.is_free)?,
        };
        let before = self.points[list].contents.clone();
        let job = match target {
            Some(Target::Cross { point, .. }) => Job::Delete(point),
            Some(Target::Point { point, .. }) => {
                let from = before.positions[point];
                let grab = Grab { view: space.view, pixel: space.pixel(from)?, point: space.in_world(from) };
                let freedom = self.points[list].plane.map_or(Freedom::ViewPlane, Freedom::Plane);
                self.points.select(list, Some(point));
                self.announce_edit(list, &before);
                Job::Move {
                    point,
                    from,
                    handle: grab.pixel,
                    tracker: Tracker::new(grab, space.world, freedom, Vec3::ZERO).map(Box::new),
                }
            }
            None => Job::Draw(Stroke::new(touch.pixel)),
        };
        Some(PointHold { list, before, press: *touch, space, has_travelled: false, job })
    }

    /// Follows the pointer, but never out of the view, where a handle would be lost.
    pub(in crate::widget) fn drag_points(&mut self, hold: &mut PointHold, pixel: Vec2) {
        hold.has_travelled |= pixel.distance(hold.press.pixel) > hold.press.reach().slop;
        if !hold.has_travelled {
            return;
        }
        let (last, inside) =
            (self.points[hold.list].contents.clone(), |pixel: Vec2| pixel.clamp(Vec2::ZERO, hold.space.view.size));
        match &mut hold.job {
            Job::Move { point, from, handle, tracker: Some(tracker) } => {
                let Some(amount) = tracker.follow(inside(*handle + pixel - hold.press.pixel)) else { return };
                let offset = tracker.axes[0] * amount.x + tracker.axes[1] * amount.y;
                self.points[hold.list].move_point(*point, hold.space.rounded(*from + offset.as_dvec3(), *from));
            }
            Job::Draw(stroke) => {
                stroke.extend(inside(pixel));
                self.points.turn_to(hold.list);
                self.points.draw(hold.list, &hold.before, &hold.space, stroke);
            }
            Job::Move { tracker: None, .. } | Job::Delete(_) => {}
        }
        self.announce_edit(hold.list, &last);
    }

    /// Lets go. Whatever the gesture changed is one step of the history.
    pub(in crate::widget) fn let_go_of_points(&mut self, graph: &Graph, hold: PointHold) {
        match hold.job {
            _ if hold.has_travelled => self.record_points(hold.list, hold.before, Origin::Pointer),
            Job::Move { .. } => self.points.cross = Some(hold.press.reach()),
            Job::Delete(point) => self.delete_point(hold.list, point),
            Job::Draw(_) => _ = self.click_for_points(graph, &hold.press),
        }
    }

    /// Puts back what the gesture changed.
    pub(in crate::widget) fn cancel_points(&mut self, hold: &PointHold) {
        let last = std::mem::replace(&mut self.points[hold.list].contents, hold.before.clone());
        self.announce_edit(hold.list, &last);
    }

    /// A click that nothing else took adds a point, or if none can be added, ends the selection. Gives the list added to.
    pub(crate) fn click_for_points(&mut self, graph: &Graph, touch: &Touch) -> Option<usize> {
        let addition = self.points.addition(graph, touch).filter(|_| touch.is_free);
        match addition {
            Some((list, index, position)) => self.add_point(list, index, position),
            None => self.deselect_point(),
        }
        addition.map(|(list, ..)| list)
    }

    pub(super) fn add_point(&mut self, list: usize, index: usize, position: DVec3) {
        self.edit_points(list, Origin::Pointer, |data| data.insert(index, position));
    }

    pub(super) fn delete_point(&mut self, list: usize, point: usize) {
        if point < self.points[list].len() && self.points[list].can_shrink() {
            self.edit_points(list, Origin::Pointer, |data| data.remove(point));
        }
    }

    pub(crate) fn deselect_point(&mut self) {
        if let Some((list, _)) = self.points.selection() {
            self.edit_points(list, Origin::Pointer, |data| data.contents.selected = None);
        }
    }

    /// Makes a change on the user's behalf, as one step of the history.
    pub(super) fn edit_points(&mut self, list: usize, origin: Origin, edit: impl FnOnce(&mut super::PointListData)) {
        let before = self.points[list].contents.clone();
        edit(&mut self.points[list]);
        self.points.turn_to(list);
        self.announce_edit(list, &before);
        self.record_points(list, before, origin);
    }

    /// Puts back what a list once held, and says whether that changed it.
    pub(in crate::widget) fn restore_points(&mut self, root: ObjectId, contents: Contents) -> bool {
        // A reload may have changed which values its points keep.
        let fits = |&list: &usize| self.points[list].kept.len() == contents.columns.len();
        let Some(list) = self.points.at(root).filter(fits) else { return false };
        let last = std::mem::replace(&mut self.points[list].contents, contents);
        self.points.turn_to(list);
        self.announce_edit(list, &last);
        self.points[list].contents.differs_from(&last)
    }

    /// Tells the program, unless the list is as it was.
    fn announce_edit(&mut self, list: usize, before: &Contents) {
        if self.points[list].contents != *before {
            self.actions.push(Action::Edit(self.points[list].root));
        }
    }
}
