//! `[axes]`.

use glam::Vec3;
use turnery_core::{
    camera::Projection,
    facade::{Facade, FacadeMut},
    figure::Axes,
    scene::Object,
    text::RichText,
};

use crate::{
    diagnostic::Problem,
    scene_file::{
        compile::Context,
        entry::Entry,
        key::{Key, Kind::*, RICH, key, truth},
        loading::Loading,
        section::Section,
    },
};

pub(in crate::scene_file) static AXES: Section =
    Section::new("axes", "The scene has axes, with round ticks and upright numbers.", &[KEYS]).single();

const NAMES: [&str; 3] = ["x", "y", "z"];
const KEYS: &[Key] = &[
    key("x", Pair, "", "An axis runs along X between these ends."),
    key("y", Pair, "", "An axis runs along Y between these ends."),
    key("z", Pair, "", "An axis runs along Z between these ends."),
    key("labels", List(&RICH), "", "The axes that are given have these names, in turn, or else their own letters."),
    key("grid", Bool, "true", "A grid lies in the plane of two axes, or level among three."),
    key("visible", Bool, "true", "If this is false, the axes are hidden."),
];

impl Loading<'_> {
    /// `camera` is that table, if there is one.
    pub(in crate::scene_file) fn add_axes(&mut self, entry: &Entry, camera: Option<&Entry>) {
        let given: Vec<_> = (0..3).filter(|&axis| entry.has(NAMES[axis])).collect();
        if given.is_empty() && entry.is_sound {
            let problem = Problem::new(entry.place.clone(), "no axis is given");
            self.problems.push(problem.help("give ranges, as in `x = [-2, 2]`"));
        } else if let Some(labels) = entry.item("labels").filter(|_| entry.list("labels").len() != given.len()) {
            let message = format!("give a label for each of the {} axes", given.len());
            self.problems.push(Problem::new(labels.place.clone(), message));
        } else if given.len() < 3 {
            self.face_plane(&given, camera);
        }
        let letters = NAMES.map(|name| RichText::new(&format!("${name}$")));
        self.origin.rich.extend_from_slice(&letters);

        let root = self.scene.add(Object::group()).id();
        let form = self.form(
            entry,
            &["x", "y", "z", "labels", "grid", "visible"],
            Context { is_rich: true, ..Context::default() },
        );
        self.bind(form, &[], move |scene, form| {
            let (Some(numbers), Some(object)) = (form.run(0), scene.get_mut(root)) else { return };
            object.set_visible(truth(numbers.of("visible")));
            let (mut axes, mut labels) = (Axes::new().grid(truth(numbers.of("grid"))), letters.clone());
            given.iter().zip(numbers.rich("labels")).for_each(|(&axis, label)| labels[axis] = label);
            for &axis in &given {
                let range = numbers.of(NAMES[axis]);
                axes = [Axes::x, Axes::y, Axes::z][axis](axes, range[0]..=range[1]);
            }
            scene.set_axes(root, axes.labels(labels));
        });
    }

    /// Looks squarely at the plane of some axes, unless the file places the camera.
    fn face_plane(&mut self, axes: &[usize], table: Option<&Entry>) {
        let is_y_up = self.scene.data().look.upright.axis() == Vec3::Y;
        let from = match axes {
            [1, 2] => Vec3::X,
            [.., 2] if is_y_up => Vec3::Y,
            [.., 2] => Vec3::NEG_Y,
            _ => Vec3::Z,
        };
        if table.is_none_or(|table| !["position", "from", "follow"].iter().any(|key| table.has(key))) {
            self.scene.camera_mut().frame_from(from).data_mut().projection = Projection::Orthographic { height: 1.0 };
        }
    }
}
