//! Handles that move, turn and scale an object.

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::{
    Constraint,
    body::Outline,
    constraint::Freedom,
    hold::{Effect, ObjectHold},
    track::Track,
};
use crate::{
    color::Color,
    facade::{Facade, FacadeMut},
    material::Material,
    math::{Glam, Rotation},
    mesh::Mesh,
    ray::Hit,
    scene::{Layer, Object, ObjectId, Scene, SceneData},
};

/// The length of an arm on screen.
const ARM_PIXELS: f32 = 96.0;
/// Of X, Y, Z and the hub.
const COLORS: [u32; 4] = [0xe5484d, 0x46b35c, 0x3e7bf0, 0xeceef2];
const HIGHLIGHT: u32 = 0xffc83d;

/// Handles on an object, one for each axis, that keep their size on screen and show through the scene.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Gizmo {
    mode: Mode,
    step: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Translate,
    Rotate,
    Scale,
}

impl Gizmo {
    /// Arrows along its parent's axes, and a hub that moves it in the plane of the view.
    pub fn translate() -> Self {
        Self { mode: Mode::Translate, step: 0.0 }
    }

    /// Rings about its parent's axes.
    pub fn rotate() -> Self {
        Self { mode: Mode::Rotate, step: 0.0 }
    }

    /// Blocks on its own axes, and a hub that scales it evenly.
    pub fn scale() -> Self {
        Self { mode: Mode::Scale, step: 0.0 }
    }

    /// Snaps coordinates, degrees turned, or the factor of scaling to multiples of `step`; 0 does not snap.
    pub fn snap(self, step: f32) -> Self {
        Self { step, ..self }
    }
}

pub(super) struct GizmoData {
    gizmo: Gizmo,
    target: ObjectId,
    root: ObjectId,
    /// Those of X, Y and Z, each built along +Z, and then the hub if there is one.
    handles: Vec<ObjectId>,
}

/// A handle's mesh, and a fatter one for the pointer to meet.
fn handle_meshes(mode: Mode, is_hub: bool) -> [Mesh; 2] {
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
    match (mode, is_hub) {
        (Mode::Translate, true) => {
            let ball = [[0.1, -0.1, 0.0], [0.0, -0.1, 0.1], [0.0, 0.1, 0.1], [0.1, 0.1, 0.0]];
            [Outline::disc(0.1).solid(&ball), block(0.12, 0.0)]
        }
        (_, true) => [block(0.09, 0.0), block(0.12, 0.0)],
        (Mode::Rotate, _) => [ring(0.02), ring(0.07)],
        (Mode::Translate, _) => {
            let arrow = [[0.057, 0.14, 0.0], [0.057, 0.8, 0.0], [0.0, 0.8, 0.0], [0.075, 1.05, 0.0]];
            [Outline::disc(0.075).solid(&arrow), sleeve()]
        }
        (Mode::Scale, _) => {
            let stem = [[0.052, 0.14, 0.0], [0.052, 0.9, 0.0], [0.0, 0.9, 0.01], [0.0, 1.04, 0.01], [0.02, 1.04, 0.0]];
            [Outline { half: Vec2::splat(0.07), corner: 0.02 }.solid(&stem), sleeve()]
        }
    }
}

impl SceneData {
    pub(super) fn gizmo_handle_of(&self, part: ObjectId) -> Option<ObjectId> {
        self.widgets.gizmos.iter().any(|gizmo| gizmo.handles.contains(&part)).then_some(part)
    }
}

impl Scene {
    /// Puts a gizmo on an object, in place of any that it has; `None` takes it off.
    pub fn set_gizmo(&mut self, object: ObjectId, gizmo: impl Into<Option<Gizmo>>) {
        let (gizmo, gizmos) = (gizmo.into(), &mut self.data_mut().widgets.gizmos);
        if let Some(index) = gizmos.iter().position(|old| old.target == object) {
            if let Some(gizmo) = gizmo.filter(|gizmo| gizmo.mode == gizmos[index].gizmo.mode) {
                return gizmos[index].gizmo = gizmo;
            }
            let root = gizmos.remove(index).root;
            self.remove(root);
        }
        let Some(gizmo) = gizmo else { return };
        let root = self.add(Object::group());
        (root.data_mut().layer, root.data_mut().furniture) = (Layer::Front, true);
        let root = root.id();
        let handles = (0..if gizmo.mode == Mode::Rotate { 3 } else { 4 }).map(|index| {
            let [mesh, proxy] = handle_meshes(gizmo.mode, index == 3);
            let material = Material::phong(Color::hex(COLORS[index])).emissive(Color::hex(0x383838));
            self.add_child(root, mesh).set_material(material).set_casts_shadow(false).set_pick_proxy(proxy).id()
        });
        let handles = handles.collect();
        self.data_mut().widgets.gizmos.push(GizmoData { gizmo, target: object, root, handles });
    }

    /// The space whose axes a gizmo shows.
    fn gizmo_frame(&self, gizmo: &GizmoData) -> Affine3A {
        let target = &self[gizmo.target];
        let turn = if gizmo.gizmo.mode == Mode::Scale { target.data().rotation } else { Quat::IDENTITY };
        self.data().parent_matrix(target) * Affine3A::from_rotation_translation(turn, target.data().position)
    }

    /// Follows targets and the camera. Objects that are already right are not touched.
    pub(crate) fn pose_gizmos(&mut self) {
        let mut gizmos = std::mem::take(&mut self.data_mut().widgets.gizmos);
        gizmos.retain(|gizmo| {
            let whole = gizmo.handles.iter().chain([&gizmo.target]).all(|&part| self.get(part).is_some());
            if !whole {
                self.remove(gizmo.root);
            }
            whole
        });
        for gizmo in &gizmos {
            let (frame, data) = (self.gizmo_frame(gizmo), self.data());
            let position = Vec3::from(frame.translation);
            let scale = Vec3::splat(ARM_PIXELS * data.view(Layer::World).pixel_size(position));
            let active = data.widgets.held.or(data.widgets.hover.map(|hover| hover.target));
            let (visible, root) = (data.is_shown(gizmo.target), self[gizmo.root].data());
            if (root.position, root.scale, root.visible) != (position, scale, visible) {
                self[gizmo.root].set_position(position).set_scaling(scale).set_visible(visible);
            }
            for (index, &handle) in gizmo.handles.iter().enumerate() {
                let [along, across] = [index, index + 1].map(|axis| Vec3::from(frame.matrix3.col(axis % 3)));
                let rotation = Rotation::facing(along, across).glam();
                let color = Color::hex(if active == Some(handle) { HIGHLIGHT } else { COLORS[index] });
                if (self[handle].data().rotation, self[handle].material().data().color) != (rotation, color) {
                    self[handle].set_color(color).data_mut().rotation = rotation;
                }
            }
        }
        self.data_mut().widgets.gizmos = gizmos;
    }

    /// The hold that a press takes, if `handle` is a gizmo's.
    pub(super) fn gizmo_hold(&self, handle: ObjectId, hit: &Hit, pixel: Vec2) -> Option<ObjectHold> {
        let gizmo = self.data().widgets.gizmos.iter().find(|gizmo| gizmo.handles.contains(&handle))?;
        let axis = gizmo.handles.iter().zip(Vec3::AXES).find(|&(&other, _)| other == handle).map(|(_, axis)| axis);
        let (target, grab) = (self.get(gizmo.target)?, self.data().grab(hit, pixel));
        let (mut frame, arm) = (self.gizmo_frame(gizmo), self[gizmo.root].data().scale.x);
        let (freedom, effect) = match (gizmo.gizmo.mode, axis) {
            (Mode::Translate, _) => (axis.map_or(Freedom::ViewPlane, Freedom::Axis), Effect::Displace),
            (Mode::Rotate, _) => (Freedom::Hinge(axis?), Effect::Turn(axis?)),
            (Mode::Scale, Some(mask)) => {
                (Freedom::Axis(mask), Effect::Stretch { mask, reach: arm / frame.transform_vector3(mask).length() })
            }
            (Mode::Scale, None) => {
                frame = grab.view.world_from_view;
                (Freedom::Axis(Vec3::new(1.0, 1.0, 0.0).normalize()), Effect::Stretch { mask: Vec3::ONE, reach: arm })
            }
        };
        let track = Track::new(grab, frame, freedom, Vec3::ZERO)?;
        Some(ObjectHold::new(target, track, Constraint::new(freedom).snap(gizmo.gizmo.step), effect))
    }
}
