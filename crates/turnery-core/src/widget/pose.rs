//! Brings widgets' objects into line with the value store.

use super::{
    Kind, WidgetData, Widgets,
    body::{Body, Mount},
    numbers,
};
use crate::{
    facade::{Facade, FacadeMut},
    scene::{Layer, ObjectId, Scene, SceneData, Value},
};

/// Eased motion covers all but 1/e of its way in this many seconds.
const EASE_SECONDS: f64 = 0.04;
/// An eased quantity this near to its goal has arrived.
const ARRIVED: f32 = 0.002;

impl Widgets {
    /// Lets this much time pass for eased motion at the next pose.
    pub(crate) fn ease(&mut self, elapsed: f64) {
        // A paused clock must not freeze a cap half way down.
        self.ease_share = 1.0 - (-elapsed.max(1.0 / 120.0) / EASE_SECONDS).exp() as f32;
    }

    pub(crate) fn is_easing(&self) -> bool {
        self.easing
    }

    /// Makes a knob that has no steps keep up with the pointer exactly.
    pub(super) fn stop_easing(&mut self, root: ObjectId) {
        let smooth = |widget: &&mut WidgetData| widget.root == root && widget.spec.domain.step.is_none();
        self.list.iter_mut().filter(smooth).for_each(|widget| widget.shown.clear());
    }
}

impl SceneData {
    /// What a widget's pose should show: how much it glows, and then what [`Body::pose`] takes for its kind.
    fn goals(&self, widget: &WidgetData) -> Vec<f32> {
        let held = self.widgets.held == Some(widget.root);
        let hovered = self.widgets.hover.is_some_and(|hover| hover.target == widget.root);
        let value = self.values.get(widget.value);
        let [x, y] = widget.spec.fractions(value).map(|fraction| fraction as f32);
        let mut goals = vec![f32::from(held || hovered)];
        match &widget.spec.kind {
            Kind::Toggle => goals.extend([if held { 1.0 } else { 0.6 * x }, x]),
            Kind::Choice { options } => {
                goals.extend((0..options.len()).map(|index| f32::from(index as f64 == numbers(value)[0])));
            }
            _ => goals.extend([x, y]),
        }
        goals
    }
}

impl Scene {
    /// Builds, poses and lays out every widget. Objects that are already right are not touched.
    pub(crate) fn pose_widgets(&mut self) {
        let mut list = std::mem::take(&mut self.data_mut().widgets.list);
        list.retain(|widget| {
            let present = self.get(widget.root).is_some() && self.get(widget.body.carrier).is_some();
            // A button that is removed while held will never hear of the release.
            if !present && widget.spec.kind == Kind::Button {
                self.data_mut().values.set(widget.value, Value::Bool(false));
            }
            present
        });
        let widgets = &mut self.data_mut().widgets;
        let (eased, share) = (widgets.eased, std::mem::take(&mut widgets.ease_share));
        let mut easing = false;
        for widget in &mut list {
            let mount = self.mount_of(widget.root);
            if widget.body.needs_building(self, mount) {
                widget.body = Body::build(self, widget, mount);
            }
            let goals = self.data().goals(widget);
            if !eased || widget.shown.is_empty() {
                widget.shown.clone_from(&goals);
            }
            for (shown, &goal) in widget.shown.iter_mut().zip(&goals) {
                *shown = if (goal - *shown).abs() < ARRIVED { goal } else { *shown + (goal - *shown) * share };
            }
            easing |= widget.shown != goals;
            let (value, focused) =
                (self.data().values.get(widget.value), self.data().widgets.focus == Some(widget.root));
            widget.body.pose(self, &widget.spec, &widget.shown, value, focused);
        }
        let widgets = &mut self.data_mut().widgets;
        (widgets.list, widgets.easing) = (list, easing);
        self.lay_out_panels();
    }

    fn mount_of(&self, root: ObjectId) -> Mount {
        let in_panel = self[root].parent().is_some_and(|parent| self.data().widgets.panel(parent).is_some());
        match (in_panel, self.data().layer_of(root)) {
            (false, _) => Mount::Alone,
            (true, Layer::Screen) => Mount::Pinned,
            (true, _) => Mount::Panel,
        }
    }
}
