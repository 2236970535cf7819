//! The path that an object has taken.

use glam::Vec3;

use super::{Figures, mark::flat, recorder::Recorder};
use crate::{
    facade::{Facade, FacadeMut},
    graph::{Graph, Object},
    handle::ObjectId,
    material::Material,
    mesh::MeshData,
};

/// The most points of one trail.
pub const MAX_TRAIL_POINTS: usize = 10_000;

pub(super) struct Trail {
    pub owner: ObjectId,
    /// The object that shows it.
    pub line: ObjectId,
    pub recorder: Recorder,
}

impl Trail {
    pub fn record(&mut self, graph: &Graph, time: f64) {
        let position = graph.world_matrix(self.owner).translation;
        if position.is_finite() {
            self.recorder.record(time, position.as_dvec3());
        }
    }

    /// Touches its object only if that is not right already.
    fn show(&self, graph: &mut Graph) {
        let is_shown = graph.is_shown(self.owner) && self.recorder.has_change();
        let mut positions: Vec<Vec3> = Vec::new();
        if is_shown {
            positions.extend(self.recorder.past().map(|(_, point)| point.as_vec3()));
        }
        let (own, line) = (graph[self.owner].material(), &graph[self.line]);
        let shown = line.mesh().map_or(&[][..], |mesh| &mesh.data().arrays.positions);
        let look = |material: &Material| (material.data().color, material.get_line_width(), material.get_dash());
        let (is_same_path, (color, width, dash)) = (shown == positions, look(own));
        if look(line.material()) != (color, width, dash) {
            graph[self.line].set_material(flat(color).line_width(width).dash(dash));
        }
        if !is_same_path {
            let lines = (1..positions.len() as u32).map(|end| [end - 1, end]).collect();
            graph[self.line].data_mut().mesh =
                is_shown.then(|| MeshData { positions, lines, ..MeshData::default() }.into());
        }
    }
}

impl Figures {
    /// Gives an object a trail of at most this many points, or at 0 seconds takes it away.
    pub fn set_trail(&mut self, graph: &mut Graph, owner: ObjectId, seconds: f64, most_points: usize) {
        let index = self.trails.iter().position(|trail| trail.owner == owner);
        match (index, seconds > 0.0 && seconds.is_finite() && graph.contains(owner)) {
            (Some(index), true) => self.trails[index].recorder.resize(seconds, most_points),
            (Some(index), false) => graph.remove(self.trails.remove(index).line),
            (None, true) => {
                let line = graph.add(Object::group()).set_pickable(false).id();
                self.trails.push(Trail { owner, line, recorder: Recorder::new(seconds, most_points) });
            }
            (None, false) => {}
        }
    }

    /// The objects that have trails, each with its seconds.
    pub fn trails(&self) -> impl ExactSizeIterator<Item = (ObjectId, f64)> {
        self.trails.iter().map(|trail| (trail.owner, trail.recorder.seconds))
    }

    pub(crate) fn show_trails(&self, graph: &mut Graph) {
        self.trails.iter().for_each(|trail| trail.show(graph));
    }
}
