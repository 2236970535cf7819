//! How the pointer meets and moves an object.

use turnery_core::{
    facade::FacadeMut,
    math::Bounds,
    scene::PickProxy,
    widget::{Constraint, Gizmo},
};

use crate::scene_file::{
    entry::Entry,
    form::Numbers,
    key::{Key, Kind::*, Words, key, number, pair, truth, vector, words},
    loading::Loading,
    node::Node,
};

const GIZMOS: Words<fn() -> Option<Gizmo>> = words![
    "none" => || None,
    "translate" => || Some(Gizmo::translate()),
    "rotate" => || Some(Gizmo::rotate()),
    "scale" => || Some(Gizmo::scale()),
];

pub(super) const DRAGGING: &[Key] = &[
    key("draggable", Bool, "false", "It can be dragged, in the plane of the view unless another key says how."),
    key("drag_plane", Vector, "", "It is dragged in the plane that has this normal.").with("draggable"),
    key("drag_axis", Vector, "", "It is dragged along this direction.").with("draggable").without(&["drag_plane"]),
    key("drag_hinge", Vector, "", "A drag turns it about this axis.")
        .with("draggable")
        .without(&["drag_plane", "drag_axis"]),
    key("drag_limits", Pair, "", "A drag keeps each free coordinate, or the hinge's angle, between these ends.")
        .with("draggable"),
    key(
        "gizmo",
        Either(GIZMOS.names, &Whole),
        "none",
        "It has a handle of this kind on each axis. A choice can set it: 0 is `none`, 1 `translate`, and so on.",
    )
    .within(0.0, GIZMOS.names.len() as f64 - 1.0),
    key("snap", Number, "0", "A drag or a gizmo moves it in steps of this size, or smoothly at 0.").not_negative(),
    key("pick_radius", Number, "", "The pointer meets a sphere of this radius in place of its mesh.").not_negative(),
    key("pick_size", Scale, "", "The pointer meets a box of this size in place of its mesh.")
        .not_negative()
        .without(&["pick_radius"]),
    key("pickable", Bool, "true", "If this is false, the pointer passes through it."),
];

impl Loading<'_> {
    pub(super) fn bind_dragging(&mut self, entry: &Entry, node: Node) {
        let keys: Vec<_> = DRAGGING.iter().map(|key| key.name).collect();
        if !keys.iter().any(|key| entry.has(key)) {
            return;
        }
        let form = self.form(entry, &keys, node.context());
        self.bind(form, &[], move |scene, form| {
            node.each(scene, form, |scene, id, numbers| {
                let snap = number(numbers.of("snap"));
                scene.set_draggable(id, truth(numbers.of("draggable")).then(|| constraint(numbers).snap(snap)));
                scene.data_mut().controls.set_hinge(id, constraint(numbers));
                scene.set_gizmo(id, GIZMOS.chosen(numbers.of("gizmo"))().map(|gizmo| gizmo.snap(snap)));
                scene[id].set_pickable(truth(numbers.of("pickable"))).data_mut().pick_proxy =
                    proxy(numbers).map(Box::new);
            });
        });
    }
}

fn constraint(numbers: Numbers) -> Constraint {
    let direction = |key| numbers.given(key).map(vector);
    let free = (direction("drag_plane").map(Constraint::plane))
        .or(direction("drag_axis").map(Constraint::axis))
        .or(direction("drag_hinge").map(Constraint::hinge))
        .unwrap_or(Constraint::view_plane());
    numbers.given("drag_limits").map(pair).map_or(free, |[from, to]| free.limits(from..=to))
}

fn proxy(numbers: Numbers) -> Option<PickProxy> {
    let around = |size| Bounds::new(vector(size) / -2.0, vector(size) / 2.0).into();
    let sphere = numbers.given("pick_radius").map(|radius| PickProxy::sphere([0.0; 3], number(radius)));
    sphere.or(numbers.given("pick_size").map(around))
}
