//! Keeping what the author saw in view, whatever the view's shape and wherever the panels are.
//!
//! The camera is never moved for this. Its picture is scaled and shifted, so a link shows the same perspective on any
//! screen. Places in the author's frame are in halves of its height, from its middle, with y up.

use glam::{Vec2, Vec3};

use crate::{
    camera::{CameraData, Lens, View},
    facade::Facade,
    graph::{Graph, Placement},
    math::Rect,
    mesh::Mesh,
};

/// The view for which scenes are written.
pub(crate) const AUTHORS_VIEW: Vec2 = Vec2::new(1280.0, 720.0);
const FRAME: Rect = Rect { min: Vec2::new(-16.0 / 9.0, -1.0), max: Vec2::new(16.0 / 9.0, 1.0) };
/// The air on each side of the subject, as a share of its larger side.
const AIR: f32 = 0.03;
/// The share of its size that a subject gives up, sooner than go from the middle of the view to a side.
const SHIFT_COST: f32 = 0.5;
/// A mesh that is smaller in the frame, or has more vertices, is taken for its box.
const SMALL: f32 = 0.15;
const MOST_VERTICES: usize = 8192;
/// A floor or a wall has no more triangles than a box.
const MOST_BACKDROP_TRIANGLES: usize = 12;

/// What is kept in view.
#[derive(Default)]
pub(crate) struct Subject {
    /// The camera as the scene last set it. The user's moves do not count, or no zoom would have any effect.
    authors_view: Option<View>,
    /// Whether the next place of the camera starts afresh, as opposed to being the next step of a flight.
    starts_afresh: bool,
    /// What a camera that frames the scene has framed.
    framed: Option<Rect>,
    /// All that the content has covered. It never shrinks, so that a swing does not pump the view.
    covered: Option<Rect>,
    /// The revision of the graph that was looked at last.
    revision: Option<u64>,
}

impl Subject {
    /// Takes in the camera, unless the user has placed it, and whatever the content has grown by.
    pub fn follow(&mut self, graph: &Graph, camera: &CameraData, is_users: bool) {
        let view = View::new(&CameraData { lens: Lens::default(), hull: Vec::new(), ..*camera }, AUTHORS_VIEW);
        if self.authors_view.is_none_or(|known| !is_users && known != view) {
            if self.starts_afresh || camera.framing.is_some() {
                self.covered = None;
            }
            let framed = camera.framed_part(&view);
            self.framed = framed.map(|part| Rect::centred(part.max * FRAME.max));
            (self.authors_view, self.revision) = (Some(view), None);
        }
        self.starts_afresh = is_users || camera.framing.is_some();
        if let Some(view) = self.authors_view.filter(|_| self.revision != Some(graph.revision())) {
            self.revision = Some(graph.revision());
            graph.for_each_mesh(|placement, mesh| self.cover(graph, &view, placement, mesh));
        }
    }

    fn cover(&mut self, graph: &Graph, view: &View, placement: &Placement, mesh: &Mesh) {
        if !placement.is_content() || self.covered == Some(FRAME) || mesh.data().bounds.is_empty() {
            return;
        }
        // What is framed has been chosen, and a ground or a stray point must not undo that.
        if self.framed.is_some()
            && graph
                .focus
                .as_ref()
                .is_some_and(|it| it.valid_within.holds(mesh.data().bounds.transformed(&placement.world)))
        {
            return;
        }
        let place = |point: &Vec3| {
            view.project(placement.world.transform_point3(*point)).map(|pixel| view.normalized(pixel) * FRAME.max)
        };
        let around = |points: &[Vec3]| points.iter().map(place).collect::<Option<Vec<_>>>().map(Rect::around);
        let (corners, positions) = (mesh.data().bounds.corners(), &mesh.data().arrays.positions);
        let is_known = |rect: Rect| {
            rect.intersection(FRAME).is_none_or(|seen| self.covered.is_some_and(|covered| covered.holds(seen)))
        };
        let rect = match around(&corners) {
            Some(rect) if is_known(rect) => return,
            Some(rect) if rect.size().max_element() < SMALL => Some(rect),
            _ if positions.len() <= MOST_VERTICES => around(positions),
            rect => rect,
        };
        let spans_frame = rect.is_none_or(|rect| (rect.min.cmplt(FRAME.min) & rect.max.cmpgt(FRAME.max)).any());
        let is_behind = corners.iter().all(|corner| place(corner).is_none());
        if is_behind || spans_frame && mesh.triangle_count() <= MOST_BACKDROP_TRIANGLES {
            return;
        }
        if let Some(seen) = rect.unwrap_or(FRAME).intersection(FRAME) {
            self.covered = Some(self.covered.map_or(seen, |covered| covered.union(seen)));
        }
    }

    /// Lets go of what the content once covered.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// The lens through which it all shows in a space.
    pub fn lens(&self, space: &Space) -> Lens {
        let covered = self.covered.map(|rect| rect.grown(Vec2::splat(AIR * rect.size().max_element())));
        let subject = covered.into_iter().chain(self.framed).reduce(Rect::union);
        // A framed subject is as large as the view allows; a placed camera's is never larger than its author made it.
        let width = space.view_size.x / space.view_size.y / FRAME.max.x;
        let most_zoom = if self.framed.is_some() { width.max(1.0) } else { 1.0 };
        space.lens_for(subject.and_then(|subject| subject.intersection(FRAME)).unwrap_or(FRAME), most_zoom)
    }
}

/// A view, and what takes up room in it.
pub(crate) struct Space {
    pub view_size: Vec2,
    /// In the screen layer.
    pub obstacles: Vec<Rect>,
    /// Whether the subject goes in the middle of its room, and not as near as it can to where its author put it.
    pub centers: bool,
}

impl Space {
    /// The lens that shows a part of the camera's field as large as it can be, up to a limit.
    pub fn lens_for(&self, subject: Rect, most_zoom: f32) -> Lens {
        let half = self.view_size / 2.0;
        let lenses = Rect::centred(half).clear_of(&self.obstacles).into_iter().map(|room| {
            let zoom = (room.size() / (subject.size() * half.y)).min_element().min(most_zoom);
            let [least, most] = [room.min - subject.min * half.y * zoom, room.max - subject.max * half.y * zoom];
            let wanted = if self.centers { least.midpoint(most) } else { Vec2::ZERO };
            (Lens { zoom, center: wanted.max(least).min(most) / half }, room.size().element_product())
        });
        // A subject that is pushed aside must gain much by it.
        let size =
            |lens: &Lens| if self.centers { lens.zoom } else { lens.zoom * (1.0 - SHIFT_COST * lens.center.x.abs()) };
        let merit = |(lens, area): &(Lens, f32)| if self.centers { *area } else { -lens.center.length() };
        let best = lenses.max_by(|a, b| size(&a.0).total_cmp(&size(&b.0)).then(merit(a).total_cmp(&merit(b))));
        best.map(|(lens, _)| lens).unwrap_or_default()
    }
}
