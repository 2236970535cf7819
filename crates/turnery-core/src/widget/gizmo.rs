//! Handles that move, turn and scale an object.

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::{
    Constraint, Controls,
    body::Outline,
    constraint::Freedom,
    hold::{Effect, ObjectHold, Press},
    tracker::Tracker,
};
use crate::{
    color::Color,
    facade::{Facade, FacadeMut},
    graph::{Graph, Layer, Object, Viewport},
    handle::ObjectId,
    material::Material,
    math::{Glam, Rotation},
    mesh::Mesh,
};

/// The length of an arm on screen.
const ARM_PIXELS: f32 = 96.0;
/// Of X, Y, Z and the hub.
const COLORS: [u32; 4] = [0xe5484d, 0x46b35c, 0x3e7bf0, 0xeceef2];
const HIGHLIGHT: u32 = 0xffc83d;

/// Handles on an object, one for each axis, that keep their size on screen and show through the scene.
///
/// ```
/// # use turnery_core::{mesh::Mesh, scene::Scene, widget::Gizmo};
/// let mut scene = Scene::new();
/// let block = scene.add(Mesh::cuboid([1.0; 3])).id();
/// scene.set_gizmo(block, Gizmo::translate().snap(0.25));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Gizmo {
    kind: GizmoKind,
    step: f32,
}

/// What a gizmo changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GizmoKind {
    /// The position.
    Translate,
    /// The rotation.
    Rotate,
    /// The scale.
    Scale,
}

impl Gizmo {
    /// Arrows along its parent's axes, and a hub that moves it in the plane of the view.
    pub fn translate() -> Self {
        Self { kind: GizmoKind::Translate, step: 0.0 }
    }

    /// Rings about its parent's axes.
    pub fn rotate() -> Self {
        Self { kind: GizmoKind::Rotate, step: 0.0 }
    }

    /// Blocks on its own axes, and a hub that scales it evenly.
    pub fn scale() -> Self {
        Self { kind: GizmoKind::Scale, step: 0.0 }
    }

    /// Snaps coordinates, degrees turned, or the factor of scaling to multiples of `step`; 0 does not snap.
    pub fn snap(self, step: f32) -> Self {
        Self { step, ..self }
    }

    /// What it changes.
    pub fn kind(&self) -> GizmoKind {
        self.kind
    }

    /// Its step; 0 if it does not snap.
    pub fn get_snap(&self) -> f32 {
        self.step
    }
}

pub(super) struct GizmoData {
    gizmo: Gizmo,
    pub target: ObjectId,
    root: ObjectId,
    /// Those of X, Y and Z, each built along +Z, and then the hub if there is one.
    handles: Vec<ObjectId>,
}

/// A handle's mesh, and a fatter one for the pointer to meet.
fn handle_meshes(kind: GizmoKind, is_hub: bool) -> [Mesh; 2] {
    let block = |half: f32, middle: f32| {
        let profile = [
            [0.02, middle - half, 0.0],
            [0.0, middle - half, 0.015],
            [0.0, middle + half, 0.015],
            [0.02, middle + half, 0.0],
        ];
        Outline { half: Vec2::splat(half), corner: 0.02 }.solid(&profile)
    };
    let ring = |half: f32| {
        let corners = [
            [0.0, 0.0, 0.0],
            [0.0, half, half],
            [2.0 * half, half, half],
            [2.0 * half, -half, half],
            [0.0, -half, half],
            [0.0, 0.0, 0.0],
        ];
        Outline::disc(1.0 + half).rim(&corners)
    };
    let sleeve = || Outline::disc(0.09).solid(&[[0.0, 0.18, 0.0], [0.0, 1.08, 0.0]]);
    match (kind, is_hub) {
        (GizmoKind::Translate, true) => {
            let ball = [[0.1, -0.1, 0.0], [0.0, -0.1, 0.1], [0.0, 0.1, 0.1], [0.1, 0.1, 0.0]];
            [Outline::disc(0.1).solid(&ball), block(0.12, 0.0)]
        }
        (_, true) => [block(0.09, 0.0), block(0.12, 0.0)],
        (GizmoKind::Rotate, _) => [ring(0.02), ring(0.07)],
        (GizmoKind::Translate, _) => {
            let arrow = [[0.057, 0.14, 0.0], [0.057, 0.8, 0.0], [0.0, 0.8, 0.0], [0.075, 1.05, 0.0]];
            [Outline::disc(0.075).solid(&arrow), sleeve()]
        }
        (GizmoKind::Scale, _) => {
            let stem = [[0.052, 0.14, 0.0], [0.052, 0.9, 0.0], [0.0, 0.9, 0.01], [0.0, 1.04, 0.01], [0.02, 1.04, 0.0]];
            [Outline { half: Vec2::splat(0.07), corner: 0.02 }.solid(&stem), sleeve()]
        }
    }
}

impl GizmoData {
    /// The space whose axes it shows.
    fn frame(&self, graph: &Graph) -> Affine3A {
        let target = graph[self.target].data();
        let turn = if self.gizmo.kind == GizmoKind::Scale { target.rotation } else { Quat::IDENTITY };
        graph.parent_matrix(self.target) * Affine3A::from_rotation_translation(turn, target.position)
    }

    /// Follows its target and the camera. Objects that are already right are not touched.
    fn pose(&self, graph: &mut Graph, viewport: &Viewport, active_handle: Option<ObjectId>) {
        let frame = self.frame(graph);
        let position = Vec3::from(frame.translation);
        let scale = Vec3::splat(ARM_PIXELS * viewport.view(Layer::World).pixel_size(position));
        let (visible, root) = (graph.is_shown(self.target), graph[self.root].data());
        if (root.position, root.scale, root.visible) != (position, scale, visible) {
            graph[self.root].set_position(position).set_scaling(scale).set_visible(visible);
        }
        for (index, &handle) in self.handles.iter().enumerate() {
            let [along, across] = [index, index + 1].map(|axis| Vec3::from(frame.matrix3.col(axis % 3)));
            let rotation = Rotation::facing(along, across).glam();
            let color = Color::hex(if active_handle == Some(handle) { HIGHLIGHT } else { COLORS[index] });
            if (graph[handle].data().rotation, graph[handle].color()) != (rotation, color) {
                graph[handle].set_color(color).data_mut().rotation = rotation;
            }
        }
    }

    /// The hold that a press on one of its handles takes.
    pub fn hold(&self, graph: &Graph, handle: ObjectId, press: &Press) -> Option<ObjectHold> {
        let axis = self.handles.iter().zip(Vec3::AXES).find(|&(&other, _)| other == handle).map(|(_, axis)| axis);
        let (target, grab) = (graph.get(self.target)?, press.grab(graph));
        let (mut frame, arm) = (self.frame(graph), graph.get(self.root)?.data().scale.x);
        let (freedom, effect) = match (self.gizmo.kind, axis) {
            (GizmoKind::Translate, _) => (axis.map_or(Freedom::ViewPlane, Freedom::Axis), Effect::Displace),
            (GizmoKind::Rotate, _) => (Freedom::Hinge(axis?), Effect::Turn(axis?)),
            (GizmoKind::Scale, Some(mask)) => {
                (Freedom::Axis(mask), Effect::Stretch { mask, reach: arm / frame.transform_vector3(mask).length() })
            }
            (GizmoKind::Scale, None) => {
                frame = grab.view.world_from_view;
                (Freedom::Axis(Vec3::new(1.0, 1.0, 0.0).normalize()), Effect::Stretch { mask: Vec3::ONE, reach: arm })
            }
        };
        let tracker = Tracker::new(grab, frame, freedom, Vec3::ZERO)?;
        Some(ObjectHold::new(target, tracker, Constraint::new(freedom).snap(self.gizmo.step), effect))
    }
}

impl Controls {
    pub(super) fn gizmo_with_handle(&self, handle: ObjectId) -> Option<&GizmoData> {
        self.gizmos.iter().find(|gizmo| gizmo.handles.contains(&handle))
    }

    pub(crate) fn gizmo_on(&self, object: ObjectId) -> Option<Gizmo> {
        self.gizmos.iter().find(|data| data.target == object).map(|data| data.gizmo)
    }

    pub(crate) fn set_gizmo(&mut self, graph: &mut Graph, object: ObjectId, gizmo: Option<Gizmo>) {
        if let Some(index) = self.gizmos.iter().position(|old| old.target == object) {
            if let Some(gizmo) = gizmo.filter(|gizmo| gizmo.kind == self.gizmos[index].gizmo.kind) {
                self.gizmos[index].gizmo = gizmo;
                return;
            }
            graph.remove(self.gizmos.remove(index).root);
        }
        let Some(gizmo) = gizmo.filter(|_| graph.contains(object)) else { return };
        let root = graph.add(Object::furniture(Layer::Front));
        root.data_mut().is_control = true;
        let root = root.id();
        let handles = (0..if gizmo.kind == GizmoKind::Rotate { 3 } else { 4 }).map(|index| {
            let [mesh, proxy] = handle_meshes(gizmo.kind, index == 3);
            let material = Material::phong(Color::hex(COLORS[index])).emissive(Color::hex(0x383838));
            let handle = graph.add_child(root, Object::showing(mesh)).set_material(material);
            handle.set_casts_shadow(false).set_pick_proxy(proxy).id()
        });
        self.gizmos.push(GizmoData { gizmo, target: object, root, handles: handles.collect() });
    }

    /// Poses every gizmo, and removes those that have lost their target or a handle.
    pub(crate) fn pose_gizmos(&mut self, graph: &mut Graph, viewport: &Viewport) {
        let active_handle = self.held.or(self.hover.map(|hover| hover.target));
        self.gizmos.retain(|gizmo| {
            let is_whole = gizmo.handles.iter().chain([&gizmo.target, &gizmo.root]).all(|&part| graph.contains(part));
            if is_whole {
                gizmo.pose(graph, viewport, active_handle);
            } else {
                graph.remove(gizmo.root);
            }
            is_whole
        });
    }
}
