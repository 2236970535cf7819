//! What each key does.

use glam::{Vec2, Vec3};

use super::{HelpPage, Parts, Viewer};
use crate::{
    camera::{Camera, CameraData, Control, Projection, View},
    facade::{Facade, FacadeMut},
    look::Term,
    math::Upright,
};

/// How far an arrow key drags the view, as a share of its shorter side.
const KEY_DRAG: f32 = 1.0 / 30.0;

const STANDARD_VIEWS: [(&str, &str, Vec3); 6] = [
    ("1", "Front", Vec3::Z),
    ("2", "Back", Vec3::NEG_Z),
    ("3", "Left", Vec3::NEG_X),
    ("4", "Right", Vec3::X),
    ("5", "Top", Vec3::Y),
    ("6", "Bottom", Vec3::NEG_Y),
];

const TERMS: [(Term, &str); 6] = [
    (Term::All, "All terms"),
    (Term::Ambient, "Ambient term"),
    (Term::Diffuse, "Diffuse term"),
    (Term::Specular, "Specular term"),
    (Term::Normal, "Normals as colours"),
    (Term::Uv, "UVs as colours"),
];

fn flip(flag: &mut bool, name: &str) -> String {
    *flag = !*flag;
    format!("{name} {}", if *flag { "on" } else { "off" })
}

impl Viewer {
    /// `key` is in lower case, so that neither Shift nor Caps Lock changes what a letter does.
    pub(super) fn press_key(&mut self, key: &str, parts: &mut Parts) {
        if self.is_scene_key(key) {
            return;
        }
        let light_count = parts.graph.lights().count().max(1);
        let look = &mut *parts.look;
        let aids = &mut look.inspection;
        self.status = match key {
            "?" | "f1" => {
                self.turn_help();
                String::new()
            }
            "escape" => {
                self.help = HelpPage::Closed;
                self.probe.reset(false);
                String::new()
            }
            "m" => {
                self.probe.reset(!self.probe.is_measuring);
                String::new()
            }
            "e" => {
                self.toggles_inspector ^= true;
                String::new()
            }
            "i" => {
                self.probe.reset(false);
                flip(&mut self.inspects, "Inspecting")
            }
            "w" => flip(&mut aids.wireframe, "Wireframe"),
            "n" => flip(&mut aids.normals, "Normals"),
            "b" => flip(&mut aids.bounds, "Bounding boxes"),
            "g" => flip(&mut look.grid, "Grid"),
            "a" => flip(&mut aids.arcball, "Arcball's sphere"),
            "y" => flip(&mut aids.pick_ray, "Pick ray"),
            "x" => flip(&mut aids.light_axes, "Light axes"),
            "f" => flip(&mut aids.light_frusta, "Shadow frusta"),
            "d" => flip(&mut aids.depth_maps, "Depth maps"),
            "t" => {
                let next =
                    TERMS.iter().position(|term| term.0 == aids.term).map_or(0, |index| (index + 1) % TERMS.len());
                aids.term = TERMS[next].0;
                TERMS[next].1.to_owned()
            }
            "l" => {
                aids.view_from_light =
                    Some(aids.view_from_light.map_or(0, |index| index + 1)).filter(|&index| index < light_count);
                aids.view_from_light
                    .map_or(String::new(), |index| format!("View from light {} of {light_count}", index + 1))
            }
            key => match self.move_camera(key, parts.camera, look.upright) {
                Some(status) => status.to_owned(),
                None => return,
            },
        };
    }

    /// Arrows turn the view as a short drag would, and `+` and `-` zoom. Unlike the other keys, they repeat.
    pub(super) fn steer(&self, key: &str, parts: &mut Parts) {
        if !parts.look.is_adaptive || self.is_scene_key(key) || parts.look.inspection.view_from_light.is_some() {
            return;
        }
        let (camera, size) = (parts.camera.data_mut(), parts.session.view_size);
        let middle = View::new(camera, size).center_pixel();
        let direction = match key {
            "+" | "=" => return camera.zoom(1.0, middle, size),
            "-" => return camera.zoom(-1.0, middle, size),
            "ArrowLeft" => Vec2::NEG_X,
            "ArrowRight" => Vec2::X,
            "ArrowUp" => Vec2::NEG_Y,
            "ArrowDown" => Vec2::Y,
            _ => return,
        };
        camera.turn(middle, middle + direction * KEY_DRAG * size.min_element(), size);
    }

    fn move_camera(&self, key: &str, camera: &mut Camera, upright: Upright) -> Option<&'static str> {
        let home = self.home.as_ref()?.camera.data();
        if camera.data().control == Control::None {
            return None;
        }
        let status = match key {
            "r" => {
                *camera.data_mut() = CameraData { control: camera.data().control, ..home.clone() };
                ""
            }
            "p" => swap_projection(camera.data_mut(), home),
            "o" if camera.data().control == Control::Orbit => {
                camera.set_control(Control::Arcball);
                "Arcball"
            }
            "o" => {
                camera.set_control(Control::Orbit).set_up(home.up);
                "Turntable"
            }
            _ => {
                let (_, name, direction) = STANDARD_VIEWS.into_iter().find(|view| view.0 == key)?;
                camera.set_up(upright.axis()).frame_from(upright.in_world(direction));
                name
            }
        };
        Some(status)
    }
}

/// What lies at the pivot's depth keeps its size.
fn swap_projection(camera: &mut CameraData, home: &CameraData) -> &'static str {
    let span_per_distance = |fov: f32| 2.0 * (fov.to_radians() / 2.0).tan();
    match camera.projection {
        Projection::Perspective { fov } => {
            camera.projection = Projection::Orthographic { height: span_per_distance(fov) * camera.distance() };
            "Orthographic"
        }
        Projection::Orthographic { height } => {
            let fov = if let Projection::Perspective { fov } = home.projection { fov } else { CameraData::DEFAULT_FOV };
            camera.position = camera.look_at + camera.orientation() * Vec3::Z * height / span_per_distance(fov);
            camera.projection = Projection::Perspective { fov };
            "Perspective"
        }
    }
}
