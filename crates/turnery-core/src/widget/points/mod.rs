//! Lists of points that the user edits: by a click, by drawing, by dragging handles, and from the keyboard.

mod contents;
mod hand;
mod handles;
mod keys;
mod list;
mod placing;
mod state;
mod stroke;

use std::ops::{Index, IndexMut};

use glam::{Vec2, Vec3};

pub use contents::{Contents, KeptValue};
pub(crate) use hand::{PointHold, Touch};
pub(crate) use list::widened;
pub use list::{Adding, MAX_POINTS, PointList, PointListData};
pub(crate) use state::ListBeginnings;

use self::{
    hand::{Reach, Target},
    handles::{Handles, Mark},
    placing::Space,
};
use crate::{
    graph::{Graph, Object, Viewport},
    handle::ObjectId,
    values::{Value, ValueId, Values},
};

/// A scene's point lists, in the order of adding. Each keeps its index even if its object is removed.
#[derive(Default)]
pub struct PointLists {
    lists: Vec<PointList>,
    handles: Vec<Option<Handles>>,
    /// What the pointer is over.
    hovered: Option<Target>,
    /// Set while the selected point has a button that deletes it, which is sized for the hand that tapped it.
    cross: Option<Reach>,
    /// The list that was last worked on, which takes a click that is near no line.
    last_used: usize,
}

impl PointLists {
    /// Adds a list, and an object for its space.
    pub fn add(&mut self, graph: &mut Graph, mut list: PointList) -> ObjectId {
        let root = graph.add(Object::group()).id();
        list.0.root = root;
        self.lists.push(list);
        self.handles.push(None);
        root
    }

    /// The index of the list with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.lists.iter().rposition(|list| list.0.name == name)
    }

    /// The index of the list with this object.
    pub fn at(&self, root: ObjectId) -> Option<usize> {
        self.lists.iter().position(|list| list.0.root == root)
    }

    /// Every list.
    pub fn all(&self) -> &[PointList] {
        &self.lists
    }

    /// Selects a point of one list, if it has that one, and none of any other.
    pub fn select(&mut self, list: usize, point: Option<usize>) {
        self[list].contents.selected = point.filter(|&point| point < self[list].len());
        self.turn_to(list);
    }

    /// The index of the list that has a selected point, and that of the point.
    fn selection(&self) -> Option<(usize, usize)> {
        let mut lists = std::iter::once(self.last_used).chain(0..self.lists.len());
        lists.find_map(|list| Some((list, self.lists.get(list)?.selected()?)))
    }

    /// Makes one list the one that is worked on, so that no other has a selection.
    fn turn_to(&mut self, index: usize) {
        for (_, other) in self.lists.iter_mut().enumerate().filter(|(other, _)| *other != index) {
            other.0.contents.selected = None;
        }
        (self.last_used, self.cross) = (index, None);
    }

    /// Each list that shows, with its index and its space.
    fn shown<'a>(
        &'a self,
        graph: &'a Graph,
        viewport: &'a Viewport,
    ) -> impl Iterator<Item = (usize, &'a PointListData, Space)> {
        let lists = self.lists.iter().enumerate();
        lists.filter_map(|(index, list)| Some((index, &list.0, Space::of(&list.0, graph, viewport)?)))
    }

    /// The list whose selected point a widget stands for, and its contents if that widget held another value.
    pub(super) fn with_kept(&self, id: ValueId, value: Value) -> Option<(usize, Contents)> {
        let (list, _) = self.selection()?;
        Some((list, self[list].with_kept(id, value)?))
    }

    /// Keeps each selected point's numbers and the widgets that stand for them in step, and shows every list to
    /// expressions.
    pub fn publish(&mut self, values: &mut Values) {
        for list in &mut self.lists {
            list.0.exchange_kept(values);
            list.0.publish(values);
        }
    }

    /// Where the points that show are in the world, for a camera to frame them.
    pub(crate) fn in_world<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = Vec3> {
        self.lists.iter().filter(|list| graph.is_shown(list.0.root)).flat_map(|list| {
            let world = graph.world_matrix(list.0.root);
            let points = list.0.contents.positions.iter().map(move |point| world.transform_point3(point.as_vec3()));
            points.filter(|point| point.is_finite())
        })
    }

    /// Brings every handle to its point.
    pub(crate) fn pose_handles(&mut self, graph: &mut Graph, viewport: &Viewport) {
        for index in 0..self.lists.len() {
            let (space, color) = (Space::of(&self[index], graph, viewport), self[index].color);
            let marks = space.map_or(Vec::new(), |space| self.marks(index, &space));
            if let Some(stale) = self.handles[index].take_if(|handles| !handles.suits(graph, color)) {
                graph.remove(stale.root);
            }
            let handles = self.handles[index].get_or_insert_with(|| Handles::new(graph, color));
            handles.show(graph, &marks, space.map_or(Vec2::ZERO, |space| space.view.size));
        }
    }

    fn marks(&self, list: usize, space: &Space) -> Vec<(Vec2, Mark)> {
        let Contents { positions, selected, .. } = &self[list].contents;
        let mark = |point: usize| match self.hovered {
            _ if *selected == Some(point) => Mark::Selected,
            Some(hovered) if hovered == (Target::Point { list, point }) => Mark::Hovered,
            _ => Mark::Point,
        };
        let dots = positions.iter().enumerate().filter_map(|(point, &at)| Some((space.pixel(at)?, mark(point))));
        let cross = self.cross_of(list, space).map(|(pixel, reach)| (pixel, Mark::Cross(reach.cross_radius)));
        dots.chain(cross).collect()
    }
}

impl Index<usize> for PointLists {
    type Output = PointListData;
    fn index(&self, index: usize) -> &PointListData {
        &self.lists[index].0
    }
}

impl IndexMut<usize> for PointLists {
    fn index_mut(&mut self, index: usize) -> &mut PointListData {
        &mut self.lists[index].0
    }
}
