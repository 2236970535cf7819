//! What shows of a list: a dot on each point, and beside a tapped one a button that deletes it.
//!
//! They are in the screen layer, so they keep their size and nothing in the scene hides them.

use std::{f32::consts::TAU, sync::LazyLock};

use glam::{Vec2, Vec3};

use crate::{
    color::Color,
    facade::{Facade, FacadeMut},
    graph::{Graph, Layer, Object},
    handle::ObjectId,
    material::Material,
    math::Glam,
    mesh::{Mesh, MeshData},
};

/// Behind any anchored widget.
const DEPTH: f32 = -400.0;
const SIDES: u32 = 32;
const INK: u32 = 0x1c2029;

/// How one handle looks.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Point,
    Hovered,
    Selected,
    /// The button that deletes the selected point, with this radius in pixels.
    Cross(f32),
}

/// The objects that show one list's handles.
pub(super) struct Handles {
    pub root: ObjectId,
    color: Color,
    dot: Mesh,
    bullseye: Mesh,
}

/// A unit disc in bands of colour, each given with its outer radius, from the middle outward.
fn banded_disc(bands: &[(f32, Color)]) -> MeshData {
    let (mut mesh, mut inner) = (MeshData::default(), 0.0);
    for &(outer, color) in bands {
        let first = mesh.positions.len() as u32;
        for side in 0..SIDES {
            let spoke = Vec2::from_angle(side as f32 / SIDES as f32 * TAU).extend(0.0);
            mesh.positions.extend([spoke * inner, spoke * outer]);
            let [this, next] = [side, (side + 1) % SIDES].map(|side| first + 2 * side);
            mesh.triangles.extend([[this, this + 1, next + 1], [this, next + 1, next]]);
        }
        mesh.colors.resize(mesh.positions.len(), color.glam().extend(1.0).to_array());
        inner = outer;
    }
    mesh
}

static CROSS: LazyLock<Mesh> = LazyLock::new(|| {
    let mut mesh = banded_disc(&[(0.9, Color::hex(0xd9363e)), (1.0, Color::WHITE)]);
    for along in [Vec2::ONE, Vec2::new(-1.0, 1.0)] {
        let (first, across) = (mesh.positions.len() as u32, along.perp() * 0.065);
        let corners = [-0.36 * along - across, 0.36 * along - across, 0.36 * along + across, -0.36 * along + across];
        mesh.positions.extend(corners.map(|corner| corner.extend(0.1)));
        mesh.triangles.extend([[0, 1, 2], [0, 2, 3]].map(|triangle| triangle.map(|corner| first + corner)));
    }
    mesh.colors.resize(mesh.positions.len(), [1.0; 4]);
    mesh.into()
});

impl Handles {
    /// A white ring inside a dark one shows against any scene.
    pub fn new(graph: &mut Graph, color: Color) -> Self {
        let ink = Color::hex(INK);
        Self {
            root: graph.add(Object::furniture(Layer::Screen)).set_pickable(false).id(),
            color,
            dot: banded_disc(&[(0.62, color), (0.88, Color::WHITE), (1.0, ink)]).into(),
            bullseye: banded_disc(&[(0.3, Color::WHITE), (0.72, color), (0.91, Color::WHITE), (1.0, ink)]).into(),
        }
    }

    /// Whether it can go on showing handles of this colour.
    pub fn suits(&self, graph: &Graph, color: Color) -> bool {
        graph.contains(self.root) && self.color == color
    }

    /// Shows these marks, each at a pixel and in front of the last. Objects that are already right are not touched.
    pub fn show(&self, graph: &mut Graph, marks: &[(Vec2, Mark)], view_size: Vec2) {
        while let Some(&spare) = graph[self.root].children().get(marks.len()..).and_then(<[_]>::last) {
            graph.remove(spare);
        }
        for (index, &(pixel, mark)) in marks.iter().enumerate() {
            let id = graph[self.root].children().get(index).copied().unwrap_or_else(|| {
                let handle = graph.add_child(self.root, Object::group()).set_material(Material::unlit(Color::WHITE));
                handle.set_casts_shadow(false).set_receives_shadow(false).id()
            });
            let (mesh, radius, rise) = match mark {
                Mark::Point => (&self.dot, 7.0, 0.0),
                Mark::Hovered => (&self.dot, 9.0, 210.0),
                Mark::Selected => (&self.bullseye, 10.5, 220.0),
                Mark::Cross(radius) => (&*CROSS, radius, 230.0),
            };
            let depth = DEPTH + if rise > 0.0 { rise } else { 200.0 * index as f32 / marks.len() as f32 };
            let position = ((pixel - view_size / 2.0) * Vec2::new(1.0, -1.0)).extend(depth);
            let (handle, scale) = (graph[id].data(), Vec3::splat(radius));
            if (handle.position, handle.scale, handle.mesh.as_ref()) != (position, scale, Some(mesh)) {
                let handle = graph[id].data_mut();
                (handle.position, handle.scale, handle.mesh) = (position, scale, Some(mesh.clone()));
            }
        }
    }
}
