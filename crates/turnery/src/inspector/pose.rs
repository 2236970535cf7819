//! A slider for each joint of a robot.

use turnery_core::{
    facade::Facade,
    scene::{Joint, JointKind, Scene},
    widget::{Slider, WidgetId},
};

use super::{Page, RAIL, Tab, reframe, relabel, shortened};

pub(super) struct Pose {
    /// Each with the value that it had last.
    sliders: Vec<(WidgetId<f32>, f32)>,
    /// Whether a joint has moved since the robot was last found to be in view.
    has_moved: bool,
}

impl Pose {
    pub fn new(scene: &mut Scene, page: Page) -> Self {
        let joints = scene.data().provenance.joints.clone().into_iter();
        let slider = |joint: Joint| {
            let slider =
                page.add(scene, Slider::new(joint.range[0]..=joint.range[1]).value(0).name(&joint.name).length(RAIL));
            let unit = if joint.kind == JointKind::Prismatic { "m" } else { "°" };
            relabel(scene, slider.object(), &format!("{} ({unit})", shortened(&joint.name)));
            (slider, scene.value(slider))
        };
        Self { sliders: joints.map(slider).collect(), has_moved: false }
    }
}

impl Tab for Pose {
    fn update(&mut self, scene: &mut Scene, _is_shown: bool) {
        for (slider, last) in &mut self.sliders {
            self.has_moved |= std::mem::replace(last, scene.value(*slider)) != *last;
        }
        // A view that followed the hand would make the joint seem to hold still.
        if scene.data().session.pressed.is_none() && std::mem::take(&mut self.has_moved) {
            reframe(scene);
        }
    }
}
