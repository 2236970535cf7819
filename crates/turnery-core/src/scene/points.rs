//! Lists of points that the user edits.

use super::{ObjectId, Part, Scene};
use crate::widget::{PointList, widened};

impl Part for PointList {
    fn add_to(self, scene: &mut Scene) -> ObjectId {
        scene.0.controls.points.add(&mut scene.0.graph, self)
    }
}

impl Scene {
    /// Every point list, in the order of adding.
    pub fn point_lists(&self) -> impl Iterator<Item = &PointList> {
        self.0.controls.points.all().iter().filter(|list| self.0.graph.contains(list.object()))
    }

    /// The point list that has this object, unless it was removed or belongs to another scene.
    pub fn point_list(&self, object: ObjectId) -> Option<&PointList> {
        self.point_lists().find(|list| list.object() == object)
    }

    /// Replaces the points of the list that has this object, as [`PointList::new`] takes them. That is no step to undo.
    pub fn set_points(&mut self, list: ObjectId, points: impl IntoIterator<Item = impl Into<[f32; 3]>>) {
        if let Some(index) = self.0.controls.points.at(list) {
            self.0.controls.points[index].replace_positions(&widened(points));
        }
    }

    /// Selects a point of the list that has this object, or with `None` or an index past the end, none.
    pub fn select_point(&mut self, list: ObjectId, point: Option<usize>) {
        if let Some(index) = self.0.controls.points.at(list) {
            self.0.controls.points.select(index, point);
        }
    }
}
