//! The grip: a widget made of the program's own meshes.

use std::ops::RangeInclusive;

use glam::{Quat, Vec2, Vec3};

use crate::{
    error::{Error, ErrorKind},
    facade::Facade,
    math::{Aabb, Rect},
    widget::{
        Constraint, WidgetKind,
        behavior::{Behavior, Travel},
        body::{BodyBuilder, Posing},
        builder::{ends, widget_builder},
        constraint::Freedom,
        pose::Pose,
        settings::Settings,
    },
};

/// A widget of your own design. Meshes given to [`WidgetMut::add_part`](crate::scene::WidgetMut::add_part) slide or
/// swing with its value, and it answers to the pointer, keys, scripts and screen readers as a slider does. A tag shows
/// its label and its value: always in an adaptive layout, and otherwise under the pointer or with the focus.
///
/// ```
/// # use turnery_core::{mesh::Mesh, scene::Scene, widget::{Constraint, Grip}};
/// let mut scene = Scene::new();
/// let swing = Constraint::hinge([0.0, 0.0, -1.0]).limits(-40.0..=40.0);
/// let mut lever = scene.add_widget(Grip::new(0.0..=1.0, swing).name("throttle"));
/// lever.add_part(Mesh::cylinder(0.05, 1.0)).set_position([0.0, 0.5, 0.0]);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Grip {
    settings: Settings,
    behavior: GripBehavior,
}
widget_builder!(Grip holds f32, with number, step);

impl Grip {
    /// Parts that move between the [limits](Constraint::limits) of an axis or a hinge as the value runs over `range`.
    ///
    /// With no limits, the value is the distance or the angle itself.
    pub fn new(range: RangeInclusive<impl Into<f64>>, mut constraint: Constraint) -> Self {
        let range = ends(range);
        constraint.limits.get_or_insert(range.map(|end| end as f32));
        let was_planar = matches!(constraint.freedom, Freedom::ViewPlane | Freedom::Plane(_));
        if was_planar {
            constraint.freedom = Freedom::Axis(Vec3::X);
        }
        Self { settings: Settings::ranged(range), behavior: GripBehavior { constraint, was_planar } }
    }
}

#[derive(Clone, Debug)]
struct GripBehavior {
    /// An axis or a hinge, with limits.
    constraint: Constraint,
    /// Whether it was given a plane, which one number cannot span.
    was_planar: bool,
}

impl Behavior for GripBehavior {
    fn kind(&self) -> WidgetKind {
        WidgetKind::Grip(self.constraint)
    }

    fn warning(&self, name: &str) -> Option<Error> {
        let message = format_args!("the grip `{name}` needs an axis or a hinge, not a plane; it slides along X");
        self.was_planar.then(|| Error::of(ErrorKind::Invalid, message))
    }

    fn has_body(&self) -> bool {
        false
    }

    /// It adds nothing, and takes the room of the meshes under its root.
    fn build(&self, body: &mut BodyBuilder) -> Rect {
        let (graph, root) = (&*body.graph, body.root);
        let boxes = graph.family(root).into_iter().filter_map(|part| {
            let ancestors = graph.lineage(part).take_while(|object| object.id() != root);
            let bounds = graph[part].mesh()?.data().bounds;
            Some(ancestors.fold(bounds, |bounds, object| bounds.transformed(&object.data().local_matrix())))
        });
        let bounds = boxes.fold(Aabb::EMPTY, Aabb::union);
        if bounds.is_empty() {
            Rect::default()
        } else {
            Rect { min: bounds.min.truncate(), max: bounds.max.truncate() }
        }
    }

    fn show(&self, pose: &Pose, parts: &mut Posing) {
        let amount = self.constraint.limits.map_or(0.0, |[from, to]| from + (to - from) * pose.travel.x);
        match self.constraint.freedom {
            Freedom::Hinge(axis) => parts.turn_carrier(Quat::from_axis_angle(axis, amount.to_radians())),
            Freedom::Axis(axis) => parts.move_carrier(axis * amount),
            Freedom::Plane(_) | Freedom::ViewPlane => {}
        }
    }

    fn travel(&self) -> Option<Travel> {
        let [from, to] = self.constraint.limits?;
        Some(Travel { freedom: self.constraint.freedom, span: Vec2::splat(to - from) })
    }
}
