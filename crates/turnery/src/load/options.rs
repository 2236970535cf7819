//! A loader's options, and what they do to a scene. A page carries them, and applies them again.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use turnery_core::{
    camera::Projection,
    error::Result,
    facade::{Facade, FacadeMut},
    scene::{Background, Scene},
    studio::Studio,
};
use turnery_format::{
    model::Selection,
    pack::{As, Packed},
};

use super::staging::Staging;
use crate::state;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Options {
    pub staging: Staging,
    pub selection: Selection,
    #[serde(with = "As::<Option<Packed>>")]
    pub background: Option<Background>,
    /// Degrees around and above.
    pub view: Option<[f32; 2]>,
    pub is_orthographic: bool,
    pub shows_edges: bool,
    pub floor: Option<bool>,
    /// Names, each with its value as text.
    pub settings: Vec<(String, String)>,
    pub time: f64,
}

impl Options {
    /// What models and scene files have in common.
    pub fn finish(&self, mut scene: Scene, file_names: &str) -> Result<Scene> {
        if scene.data().title.is_empty() {
            scene.data_mut().title = file_names.to_owned();
        }
        if let Some(background) = self.background {
            scene.set_background(background);
        }
        if let Some(floor) = self.floor {
            scene.set_floor(floor);
        }
        scene.inspection_mut().wireframe |= self.shows_edges;
        // Models have lost those parts already.
        if scene.data().origin.is_some() && !self.selection.is_empty() {
            let data = scene.data_mut();
            let (left_out, warnings) = self.selection.left_out(&data.graph, data.graph.roots());
            left_out.into_iter().for_each(|member| data.graph.show_member(member, false));
            warnings.into_iter().for_each(|warning| data.session.warn(warning.in_file(file_names)));
        }
        self.aim_camera(&mut scene);
        scene.set_viewer_tools(true);
        for (name, text) in &self.settings {
            state::set(&mut scene, name, text)?;
        }
        scene.data_mut().take_as_authored();
        scene.advance(self.time);
        Ok(scene)
    }

    fn aim_camera(&self, scene: &mut Scene) {
        let data = scene.data_mut();
        let (camera, upright) = (&mut data.camera, data.look.upright);
        if let Some([around, above]) = self.view {
            // Straight above or below, only a slight lean can say which way the picture's top is.
            let turn = Quat::from_rotation_y(around.to_radians())
                * Quat::from_rotation_x(-above.clamp(-89.99, 89.99).to_radians());
            camera.set_up(upright.axis()).frame_from(upright.in_world(turn * Vec3::Z));
            let key = Studio::new(data.graph.content_bounds(), camera.data(), upright).key;
            data.studio.iter_mut().for_each(|studio| studio.key = key);
            data.look.floor &= above >= 0.0;
        }
        let camera = camera.data_mut();
        if let (true, Projection::Perspective { fov }) = (self.is_orthographic, camera.projection) {
            camera.projection =
                Projection::Orthographic { height: 2.0 * (fov.to_radians() / 2.0).tan() * camera.distance() };
        }
    }
}
