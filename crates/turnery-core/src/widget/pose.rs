//! Brings widgets' objects into line with the value store.

use glam::Vec2;

use super::{
    Controls,
    body::{Fitting, Mount, Wording},
    panel::PanelData,
};
use crate::{
    graph::{Graph, Layer},
    handle::ObjectId,
    look::Look,
    values::Values,
};

/// Eased motion covers all but 1/e of its way in this many seconds.
const EASE_SECONDS: f64 = 0.04;
/// An eased quantity this near to its goal has arrived.
const ARRIVED: f32 = 0.002;

/// What a widget shows. Each quantity runs from 0 to 1, and a kind uses those that it has parts for.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Pose {
    /// How much it brightens under the pointer.
    pub glow: f32,
    /// How far through its range the knob is, on each axis.
    pub travel: Vec2,
    /// How far down each cap or key is.
    pub depths: Vec<f32>,
    /// How bright its lamp is.
    pub lamp: f32,
}

impl Pose {
    fn quantities(&mut self) -> impl Iterator<Item = &mut f32> {
        let Self { glow, travel, depths, lamp } = self;
        [glow, lamp].into_iter().chain(AsMut::<[f32; 2]>::as_mut(travel)).chain(depths)
    }

    /// Goes a share of the way to a goal, and says whether it has arrived.
    fn approach(&mut self, mut goal: Self, share: f32) -> bool {
        for (shown, &mut goal) in self.quantities().zip(goal.quantities()) {
            *shown = if (goal - *shown).abs() < ARRIVED { goal } else { *shown + (goal - *shown) * share };
        }
        *self == goal
    }
}

impl Controls {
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
        if let Some(widget) = self.widgets.iter_mut().find(|widget| widget.root == root)
            && widget.settings.domain.step.is_none()
        {
            widget.shown = None;
        }
    }

    /// Builds, poses and lays out every widget. Objects that are already right are not touched.
    pub(crate) fn pose_widgets(&mut self, graph: &mut Graph, values: &mut Values, look: &Look, view_size: Vec2) {
        (self.theme, self.is_adaptive) = (look.theme, look.is_adaptive);
        self.forget_removed_widgets(graph, values);
        self.pose_bodies(graph, values);
        let widths: Vec<_> = self.widgets.iter().map(|widget| widget.width).collect();
        self.lay_out_panels(graph, view_size);
        if self.widgets.iter().map(|widget| widget.width).ne(widths) {
            self.pose_bodies(graph, values);
        }
    }

    fn pose_bodies(&mut self, graph: &mut Graph, values: &Values) {
        self.easing = false;
        for widget in &mut self.widgets {
            // What is pinned and hidden, as a closed inspector is, costs nothing until it shows.
            if !graph.is_shown(widget.root) && graph.layer_of(widget.root) == crate::graph::Layer::Screen {
                widget.shown = None;
                continue;
            }
            let mount = mount_of(widget.root, graph, &self.panels);
            let fitting = Fitting { mount, theme: self.theme, is_adaptive: self.is_adaptive, width: widget.width };
            if widget.body.needs_building(graph, fitting) {
                let rich = self.rich.get(&widget.root).cloned().unwrap_or_default();
                widget.build_body(graph, fitting, &Wording { font: self.font.clone(), rich });
            }
            let (value, is_held) = (values.get(widget.value), self.held == Some(widget.root));
            let glow = f32::from(is_held || self.hover.is_some_and(|hover| hover.target == widget.root));
            let goal = Pose { glow, ..widget.behavior.goal(&widget.settings, value, is_held) };
            match &mut widget.shown {
                Some(shown) if self.eased => self.easing |= !shown.approach(goal, self.ease_share),
                shown => *shown = Some(goal),
            }
            let typed = self.typing.as_ref().and_then(|typing| typing.shown_on(widget.root));
            widget.show(graph, value, self.focus == Some(widget.root), typed);
        }
        self.ease_share = 0.0;
    }

    fn forget_removed_widgets(&mut self, graph: &Graph, values: &mut Values) {
        self.widgets.retain(|widget| {
            let is_present = graph.contains(widget.root) && graph.contains(widget.body.carrier);
            // A button that is removed while held will never hear of the release.
            if !is_present && let Some(rest) = widget.behavior.rest() {
                values.set(widget.value, rest);
            }
            is_present
        });
    }
}

fn mount_of(root: ObjectId, graph: &Graph, panels: &[PanelData]) -> Mount {
    let in_panel = graph[root].parent().is_some_and(|parent| panels.iter().any(|panel| panel.root == parent));
    match (in_panel, graph.layer_of(root)) {
        (false, _) => Mount::Alone,
        (true, Layer::Screen) => Mount::Pinned,
        (true, _) => Mount::Panel,
    }
}
