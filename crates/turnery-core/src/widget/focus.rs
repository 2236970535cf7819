//! What Tab stops at, and in which order.

use glam::Vec2;

use super::{Controls, PointList};
use crate::{
    graph::{Graph, Layer, Object, Viewport},
    handle::ObjectId,
    math::Rect,
};

/// Tab reaches this many draggable objects and gizmos, and as many show that they can be moved.
const MOST_MOVABLES: usize = 256;

/// The stops from the top left to the bottom right. It is kept while the camera moves, so that Tab stays predictable.
#[derive(Default)]
pub(super) struct ReadingOrder {
    stops: Vec<ObjectId>,
    /// The stops, in the order of adding, and the view's size for which it was worked out.
    made_for: (Vec<ObjectId>, Vec2),
}

/// Sorts things, each with its place in pixels, into rows from the top, and each row from the left.
fn as_read<T>(mut things: Vec<(Rect, T)>) -> impl Iterator<Item = T> {
    things.sort_by(|a, b| a.0.min.y.total_cmp(&b.0.min.y));
    let mut rest = &mut things[..];
    while let Some(&(first, _)) = rest.first() {
        let is_level = |(rect, _): &&(Rect, T)| rect.middle().y <= first.max.y || first.middle().y >= rect.min.y;
        let count = rest.iter().take_while(is_level).count().max(1);
        let row;
        (row, rest) = rest.split_at_mut(count);
        row.sort_by(|a, b| a.0.min.x.total_cmp(&b.0.min.x));
    }
    things.into_iter().map(|(_, thing)| thing)
}

impl Controls {
    pub(crate) fn has_movables(&self) -> bool {
        !(self.draggables.is_empty() && self.gizmos.is_empty())
    }

    /// The visible objects that can be dragged or have a gizmo.
    pub(crate) fn movables(&self, graph: &Graph) -> Vec<ObjectId> {
        let mut movables: Vec<_> =
            self.draggables.keys().copied().chain(self.gizmos.iter().map(|it| it.target)).collect();
        movables.sort_unstable();
        movables.dedup();
        movables.into_iter().filter(|&object| graph.is_shown(object)).take(MOST_MOVABLES).collect()
    }

    fn stops_as_added(&self, graph: &Graph) -> Vec<ObjectId> {
        let widgets = self.widgets.iter().map(|widget| widget.root);
        let lists = self.points.all().iter().map(PointList::object);
        widgets
            .chain(lists)
            .filter(|&root| graph.is_shown(root))
            .chain(if self.is_adaptive { self.movables(graph) } else { Vec::new() })
            .collect()
    }

    /// The visible widgets, and in an adaptive layout the movable objects after them, in the order of Tab.
    pub(super) fn stops(&self, graph: &Graph) -> Vec<ObjectId> {
        let mut stops = self.stops_as_added(graph);
        if self.is_adaptive {
            let known = &self.reading_order.stops;
            stops.sort_by_cached_key(|stop| known.iter().position(|known| known == stop).unwrap_or(usize::MAX));
        }
        stops
    }

    /// The stop that Tab reaches from another.
    pub(crate) fn stop_after(&self, graph: &Graph, current: Option<ObjectId>, backward: bool) -> Option<ObjectId> {
        let mut stops = self.stops(graph);
        if backward {
            stops.reverse();
        }
        let next = stops.iter().position(|&stop| Some(stop) == current).map_or(0, |index| index + 1);
        stops.get(next).or(stops.first()).copied()
    }

    /// Gives the keys to a stop, or to none.
    pub(crate) fn set_focus(&mut self, stop: Option<ObjectId>) {
        (self.focus, self.sheet.wanted, self.typing) = (stop, stop, None);
    }

    /// Brings the reading order up to date, if a stop has come or gone, or the view's size has changed.
    pub(crate) fn order_stops(&mut self, graph: &Graph, viewport: &Viewport) {
        if !self.is_adaptive {
            return;
        }
        let made_for = (self.stops_as_added(graph), viewport.view(Layer::Screen).size);
        if made_for == self.reading_order.made_for {
            return;
        }
        let (mut groups, mut objects) = (Vec::<(Rect, (ObjectId, Vec<ObjectId>))>::new(), Vec::new());
        for &stop in &made_for.0 {
            let rect = self.pixels_of(graph, viewport, stop).unwrap_or_default();
            let holder = self.outermost_panel(graph, stop);
            match groups.iter_mut().find(|(_, (known, _))| *known == holder) {
                _ if self.widget(stop).is_none() => objects.push((rect, stop)),
                Some((whole, (_, members))) => {
                    *whole = whole.union(rect);
                    members.push(stop);
                }
                None => groups.push((rect, (holder, vec![stop]))),
            }
        }
        let widgets = as_read(groups).flat_map(|(_, mut members)| {
            members.sort_by_cached_key(|&member| place_in_tree(graph, member));
            members
        });
        self.reading_order = ReadingOrder { stops: widgets.chain(as_read(objects)).collect(), made_for };
    }

    /// The widgets of one panel are read together, in the panel's own order. One that is in none stands for itself.
    fn outermost_panel(&self, graph: &Graph, widget: ObjectId) -> ObjectId {
        let panels = graph.lineage(widget).skip(1).map(Object::id);
        panels.take_while(|&id| self.panel(id).is_some() && !self.sheet.has_opened(id)).last().unwrap_or(widget)
    }
}

/// Its place among its siblings, after that of each ancestor.
fn place_in_tree(graph: &Graph, object: ObjectId) -> Vec<usize> {
    let place = |object: &Object| graph[object.parent()?].children().iter().position(|&child| child == object.id());
    let mut places: Vec<_> = graph.lineage(object).filter_map(place).collect();
    places.reverse();
    places
}
