//! How the pointer meets and moves an object.

use turnery_core::{
    facade::FacadeMut,
    math::Bounds,
    ray::PickProxy,
    widget::{Constraint, Gizmo},
};

use super::tree::Node;
use crate::scene_file::{
    Loading,
    document::Entry,
    form::Numbers,
    keys::{DRAGGING, chosen, number, pair, truth, vector},
};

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
                let gizmos = [None, Some(Gizmo::translate()), Some(Gizmo::rotate()), Some(Gizmo::scale())];
                scene.set_draggable(id, truth(numbers.of("draggable")).then(|| constraint(numbers).snap(snap)));
                scene.set_gizmo(id, chosen(numbers.of("gizmo"), &gizmos).map(|gizmo| gizmo.snap(snap)));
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
