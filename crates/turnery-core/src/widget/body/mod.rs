//! A widget's objects: how they are built, and how they show its state.

mod kinds;
mod lettering;
mod moulding;
mod readout;
mod workshop;

use glam::{Quat, Vec2, Vec3};

pub(super) use moulding::Outline;

use self::{
    lettering::Lettering,
    workshop::{COAT, DARK_LAMP, FACE, FAINT, Stuff, Workshop, add_plate, fit, plate_outline},
};
use super::{Constraint, Kind, Spec, Style, WidgetData, constraint::Freedom};
use crate::{
    color::Color,
    facade::{Facade, FacadeMut},
    math::{Aabb, Bounds, Glam},
    scene::{Object, ObjectData, ObjectId, Scene, Value},
    text::Align,
};

/// How far a cap or a key sinks.
const TRAVEL: f32 = 0.043;

/// A rectangle aligned with the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn centred(half: Vec2) -> Self {
        Self { min: -half, max: half }
    }

    /// Of size zero if there are no points.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let rects = points.into_iter().map(|point| Self { min: point, max: point });
        rects.reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) }).unwrap_or_default()
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn middle(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub fn corners(self) -> [Vec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.max.with_x(self.min.x)]
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.max(other.min).cmplt(self.max.min(other.max)).all()
    }
}

/// What a widget stands on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mount {
    /// A plate of its own.
    Alone,
    /// A panel in the world.
    Panel,
    /// A panel pinned to the view.
    Pinned,
}

#[derive(Default)]
pub(super) struct Body {
    /// The group that moves with the value. It outlives rebuilding, for it may hold the user's parts.
    pub carrier: ObjectId,
    /// A choice's keys.
    pub keys: Vec<ObjectId>,
    /// The room that it takes, about its root.
    pub footprint: Rect,
    mount: Option<Mount>,
    /// The groups of its fixed and of its moving parts.
    groups: [ObjectId; 2],
    tinted: Vec<ObjectId>,
    lamps: Vec<ObjectId>,
    focus_ring: ObjectId,
    readout: Option<Lettering>,
    written: (ObjectId, String),
    /// What it was last posed from.
    posed: Option<(Vec<f32>, Value, bool)>,
}

fn mix(from: Color, to: Color, share: f32) -> Color {
    Color::from_glam(from.glam().lerp(to.glam(), share))
}

/// Changes an object, unless the program has removed it.
fn edit(scene: &mut Scene, id: ObjectId, change: impl FnOnce(&mut ObjectData)) {
    scene.get_mut(id).map(Object::data_mut).map(change);
}

impl Body {
    pub fn unbuilt(carrier: ObjectId) -> Self {
        Self { carrier, ..Self::default() }
    }

    pub fn needs_building(&self, scene: &Scene, mount: Mount) -> bool {
        self.mount != Some(mount) || self.groups.iter().any(|&group| scene.get(group).is_none())
    }

    pub fn build(scene: &mut Scene, widget: &WidgetData, mount: Mount) -> Self {
        let (spec, carrier) = (&widget.spec, widget.body.carrier);
        widget.body.groups.into_iter().for_each(|group| scene.remove(group));
        let groups = [widget.root, carrier].map(|parent| add_face(scene, parent));
        let body = Self { mount: Some(mount), groups, ..Self::unbuilt(carrier) };
        let mut shop = Workshop { scene, spec, body, fixed: groups[0], moving: groups[1] };
        let footprint = match &spec.kind {
            Kind::Button | Kind::Toggle => shop.push_button(spec.kind == Kind::Toggle),
            Kind::Slider { length } => shop.slider(*length),
            Kind::Dial { radius, sweep } => shop.dial(*radius, *sweep),
            Kind::Choice { options } => shop.choice(options),
            Kind::Pad { size } => shop.pad(Vec2::from(*size)),
            Kind::Grip(_) => return Self { footprint: extent_of_parts(shop.scene, widget.root), ..shop.body },
        };
        if mount == Mount::Alone {
            add_plate(shop.scene, shop.fixed, footprint, spec.style);
        } else {
            // Its share of the panel answers to the pointer, as a plate of its own would.
            let share = Bounds::new(footprint.min.extend(-COAT), footprint.max.extend(COAT / 2.0));
            shop.scene[shop.fixed].set_pick_proxy(share);
        }
        let ring = plate_outline(footprint, spec.style).grown(-0.01).line(0.008, COAT);
        let ring = shop.fix(ring, Stuff::Paint(0)).set_pickable(false).set_color(spec.color);
        let focus_ring = ring.set_position(footprint.middle().extend(0.0)).id();
        Self { footprint, focus_ring, ..shop.body }
    }

    /// `shown` is the glow of hovering, and then: for a choice, how far down each key is; for a toggle, how far down
    /// its cap is and how bright its lamps; else how far through its range each number is.
    pub fn pose(&mut self, scene: &mut Scene, spec: &Spec, shown: &[f32], value: Value, focused: bool) {
        if self.posed.as_ref().is_some_and(|posed| (&posed.0[..], posed.1, posed.2) == (shown, value, focused)) {
            return;
        }
        self.posed = Some((shown.to_vec(), value, focused));
        let (glow, amounts) = (shown[0], &shown[1..]);
        let tint = mix(spec.color, Color::from_glam((spec.color.glam() * 1.45 + 0.03).min(Vec3::ONE)), glow);
        self.tinted.iter().for_each(|&part| edit(scene, part, |part| part.material.data_mut().color = tint));
        edit(scene, self.focus_ring, |ring| ring.visible = focused);
        self.move_parts(scene, &spec.kind, amounts);
        let unlit = Color::hex(if matches!(spec.kind, Kind::Dial { .. }) { FAINT } else { DARK_LAMP });
        let unlit = mix(unlit, spec.color, 0.18 * glow);
        for (index, &lamp) in self.lamps.iter().enumerate() {
            let brightness = match spec.kind {
                Kind::Button => amounts[0],
                Kind::Toggle => amounts[1],
                Kind::Choice { .. } => amounts[index],
                Kind::Dial { .. } => f32::from(index as f32 <= amounts[0] * (self.lamps.len() - 1) as f32 + 0.01),
                _ => 1.0,
            };
            edit(scene, lamp, |lamp| lamp.material.data_mut().color = mix(unlit, tint, brightness));
        }
        if let Some(lettering) = self.readout {
            let text = readout::text(spec, value);
            if text != self.written.1 {
                match scene.get_mut(self.written.0) {
                    Some(words) => _ = words.set_label(&lettering.of(&text)),
                    None => self.written.0 = lettering.write(scene, self.groups[0], &text),
                }
                self.written.1 = text;
            }
        }
    }

    fn move_parts(&self, scene: &mut Scene, kind: &Kind, amounts: &[f32]) {
        let (mut position, mut rotation) = (Vec3::ZERO, Quat::IDENTITY);
        match *kind {
            Kind::Button | Kind::Toggle => position.z = -TRAVEL * amounts[0],
            Kind::Slider { length } => {
                position.x = (amounts[0] - 0.5) * length;
                let (start, end) = (-length / 2.0 - 0.022, position.x);
                edit(scene, self.lamps[0], |fill| {
                    fill.position = Vec3::new(start.midpoint(end), 0.0, 2.0 * COAT);
                    fill.scale = Vec3::new((end - start) / 2.0, 0.011, 1.0);
                });
            }
            Kind::Dial { sweep, .. } => {
                rotation = Quat::from_rotation_z((sweep.min(360.0) / 2.0 - amounts[0] * sweep).to_radians());
            }
            Kind::Choice { .. } => {
                for (&key, down) in self.keys.iter().zip(amounts) {
                    edit(scene, key, |key| key.position.z = -TRAVEL * down);
                }
            }
            Kind::Pad { size } => {
                position = ((Vec2::from_slice(amounts) - 0.5) * Vec2::from(size)).extend(0.0);
                for (&hair, axis) in self.lamps.iter().zip(Vec3::AXES) {
                    edit(scene, hair, |hair| hair.position = position * axis + Vec3::Z * 3.0 * COAT);
                }
            }
            Kind::Grip(Constraint { freedom, limits, .. }) => {
                let amount = limits.map_or(0.0, |[from, to]| from + (to - from) * amounts[0]);
                match freedom {
                    Freedom::Hinge(axis) => rotation = Quat::from_axis_angle(axis, amount.to_radians()),
                    Freedom::Axis(axis) => position = axis * amount,
                    Freedom::Plane(_) | Freedom::ViewPlane => {}
                }
            }
        }
        edit(scene, self.carrier, |carrier| (carrier.position, carrier.rotation) = (position, rotation));
    }
}

/// A group whose origin lies on the face of a plate.
fn add_face(scene: &mut Scene, parent: ObjectId) -> ObjectId {
    scene.add_child(parent, Object::group()).set_position([0.0, 0.0, FACE]).id()
}

/// The rectangle around the meshes under a root, in its own space.
fn extent_of_parts(scene: &Scene, root: ObjectId) -> Rect {
    let boxes = scene.data().family(root).into_iter().filter_map(|part| {
        let ancestors = scene.data().lineage(part).take_while(|object| object.id() != root);
        let bounds = scene[part].mesh()?.data().bounds;
        Some(ancestors.fold(bounds, |bounds, object| bounds.transformed(&object.data().local_matrix())))
    });
    let bounds = boxes.fold(Aabb::EMPTY, Aabb::union);
    Rect::around(bounds.non_empty().into_iter().flat_map(|_| [bounds.min.truncate(), bounds.max.truncate()]))
}

fn title_lettering(at: Vec2) -> Lettering {
    Lettering { height: 0.068, ..Lettering::label(at, Align::Left) }
}

/// The width that a panel needs for its title.
pub(super) fn title_width(title: &str) -> f32 {
    if title.is_empty() { 0.0 } else { title_lettering(Vec2::ZERO).width(title) + 0.12 }
}

/// Adds a panel's title, and its plate if it has a rim of `padding`. Returns their group.
pub(super) fn build_panel(
    scene: &mut Scene,
    root: ObjectId,
    size: Vec2,
    padding: Option<f32>,
    title: &str,
    style: Style,
) -> ObjectId {
    let group = add_face(scene, root);
    if padding.is_some() && size != Vec2::ZERO {
        add_plate(scene, group, Rect::centred(size / 2.0), style);
    }
    if !title.is_empty() {
        let inner = size / 2.0 - padding.unwrap_or(0.0) - Vec2::X * 0.06;
        title_lettering(Vec2::new(-inner.x, inner.y - 0.08)).write(scene, group, title);
        let rule = workshop::stroke(Vec3::new(0.0, inner.y - 0.17, COAT), Vec2::new(inner.x, 0.003));
        fit(scene, group, moulding::strokes([rule]), Stuff::Paint(FAINT));
    }
    group
}
