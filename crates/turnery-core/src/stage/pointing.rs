//! Tells expressions and point lists what the pointer does.

use glam::Vec2;

use super::{Pointer, Stage};
use crate::{
    facade::{Facade, FacadeMut},
    graph::Graph,
    input::Cursor,
    math::Glam,
    pick::Hit,
    scene::{Layer, ObjectId, SceneData},
    widget::{Hold, Touch},
};

/// What the pointer is over, and in which layer.
pub(super) type Under = Option<(Hit, Layer)>;

fn is_within_any(graph: &Graph, object: ObjectId, roots: &[ObjectId]) -> bool {
    !roots.is_empty() && graph.lineage(object).any(|ancestor| roots.contains(&ancestor.id()))
}

impl Stage {
    /// Brings the pointer's place up to date for expressions, and between gestures its shape.
    pub(super) fn publish_pointer(&mut self, pointer: &Pointer, under: &Under) {
        let (graph, followers) = (&self.scene.data().graph, &self.scene.data().session.pointer_ties.followers);
        let surface = match *under {
            Some((hit, Layer::World)) if is_within_any(graph, hit.object(), followers) => {
                self.scene.cast(pointer.ray).filter(|object| !is_within_any(graph, object.id(), followers)).nearest()
            }
            Some((hit, Layer::World)) => Some(hit),
            _ => None,
        };
        let state = &mut self.scene.data_mut().session.pointer;
        (state.position, state.ray) = (pointer.normalized.clamp(Vec2::NEG_ONE, Vec2::ONE), Some(pointer.ray));
        state.point = surface.map_or(state.point, |hit| hit.point().glam());
        if self.gesture.is_none() {
            let (touch, is_clickable) = (self.touch_at(under), self.is_over_clickable(under));
            let SceneData { controls, graph, .. } = self.scene.data_mut();
            self.offered_cursor =
                controls.points.hover(graph, touch.as_ref()).or(is_clickable.then_some(Cursor::Pointer));
        }
    }

    pub(super) fn is_over_clickable(&self, under: &Under) -> bool {
        let SceneData { graph, session, .. } = self.scene.data();
        under.is_some_and(|(hit, _)| is_within_any(graph, hit.object(), &session.pointer_ties.clickable))
    }

    /// The pointer as point lists see it. They do not while it is over a gizmo or an anchored widget, or measures.
    fn touch_at(&self, under: &Under) -> Option<Touch> {
        let data = self.scene.data();
        let is_covered = under.is_some_and(|(_, layer)| layer != Layer::World);
        if data.controls.points.all().is_empty() || is_covered || data.viewer.is_measuring() {
            return None;
        }
        let object = under.map(|(hit, _)| hit.object());
        let is_control = |part| {
            data.controls.hover_at(&data.graph, part).is_some()
                || data.graph.lineage(part).any(|it| it.data().is_control)
        };
        let is_free =
            !object.is_some_and(is_control) && !self.is_over_clickable(under) && !data.session.modifiers().shift;
        Some(Touch {
            pixel: self.pixel,
            viewport: data.viewport(),
            is_finger: !self.fingers.is_empty(),
            object,
            is_free,
        })
    }

    /// Gives a press to a point list, along with the focus, if it is on a handle or begins a drawing.
    pub(super) fn take_points(&mut self, under: &Under) -> Option<Hold> {
        let touch = self.touch_at(under)?;
        let SceneData { controls, graph, .. } = self.scene.data_mut();
        let hold = controls.take_points(graph, &touch)?;
        let root = controls.points[hold.list].root;
        self.focus(Some(root));
        Some(Hold::Points(Box::new(hold)))
    }

    /// Gives a click that no control took to the point lists.
    pub(super) fn click_for_points(&mut self, under: &Under) {
        let Some(touch) = self.touch_at(under) else { return };
        let SceneData { controls, graph, .. } = self.scene.data_mut();
        if let Some(list) = controls.click_for_points(graph, &touch) {
            let root = controls.points[list].root;
            self.focus(Some(root));
        }
    }

    /// Offers a key that no widget took to the point lists, unless the scene itself reads it.
    pub(super) fn offer_to_points(&mut self, key: &str) -> bool {
        let (viewport, is_busy) = (self.scene.data().viewport(), self.gesture.is_some());
        let SceneData { controls, graph, session, viewer, .. } = self.scene.data_mut();
        let modifiers = session.modifiers();
        let is_free = !is_busy && modifiers.is_plain() && !viewer.scene_keys.contains(&key.to_lowercase());
        is_free && controls.key_for_points(graph, &viewport, key, modifiers.shift)
    }

    /// Lets expressions see a click on an object. No time passes, so how frames fall makes no difference.
    pub(super) fn announce_click(&mut self, object: Option<ObjectId>) {
        if object.is_some() && !self.scene.data().session.pointer_ties.clickable.is_empty() {
            for clicked in [object, None] {
                self.scene.data_mut().session.pointer.clicked = clicked;
                self.scene.advance(0.0);
            }
        }
    }
}
