//! An object's `label`, `trail` and `cut`.

use turnery_core::{
    error::ErrorKind,
    facade::FacadeMut,
    figure::MAX_TRAIL_POINTS,
    graph::Cut,
    scene::{Scene, SceneData},
};

use crate::scene_file::{
    budget::{MeshSize, object_price},
    compile::Context,
    entry::Entry,
    form::Form,
    key::{Key, Kind::*, RICH, color, key, number, vector},
    loading::Loading,
    node::Node,
};

/// The most copies that may have trails, and the most points of all their trails together.
const MOST_TRAILS: usize = 5000;
const MOST_POINTS: usize = 400_000;

pub(super) const EXPLAINING: &[Key] = &[
    key("label", RICH, "", "This stands beside it, facing the viewer, at a fixed size on screen."),
    key("label_color", Color, "", "Its label has this colour, or else one that shows on the background.").with("label"),
    key("trail", Number, "0", "A line shows where it has been in this many seconds.").within(0.0, 1e6),
    key("cut", Table(CUT), "", "It and its children lose what lies beyond a plane, and closed solids get a cap there."),
];

const CUT: &[Key] = &[
    key("normal", Vector, "", "What is taken away lies in this direction, in the object's own space.").required(),
    key("at", Number, "0", "A point is taken away if its dot product with `normal` is more than this."),
    key("color", Color, "", "The caps have this colour, or else that of each solid."),
];

fn points_of_each(trails: usize) -> usize {
    (MOST_POINTS / trails.max(1)).min(MAX_TRAIL_POINTS)
}

impl Loading<'_> {
    pub(super) fn bind_explaining(&mut self, entry: &Entry, node: Node) {
        if let Some((text, _)) = entry.text("label") {
            let form = self.form(entry, &["label", "label_color"], Context { is_rich: true, ..node.context() });
            let each = object_price("") + 2 * MeshSize::label(text).bytes(false);
            let price = move |_: &Scene, form: &mut Form| each * form.count() as u64;
            self.bind_priced(form, &[], price, move |scene, form| {
                node.each(scene, form, |scene, id, numbers| {
                    scene.set_label(id, numbers.rich("label").remove(0));
                    numbers
                        .given("label_color")
                        .into_iter()
                        .for_each(|it| scene.data_mut().figures.set_color(id, color(it)));
                });
            });
        }
        self.bind_trail(entry, node);
        let form = entry.table("cut").and_then(|cut| self.form(cut, &["normal", "at", "color"], node.context()));
        self.bind(form, &[], move |scene, form| {
            node.each(scene, form, |scene, id, numbers| {
                let cut = Cut::new(vector(numbers.of("normal")), number(numbers.of("at")));
                scene.data_mut().graph.set_cut(id, Some(numbers.given("color").map_or(cut, |it| cut.color(color(it)))));
            });
        });
    }

    fn bind_trail(&mut self, entry: &Entry, node: Node) {
        let form = entry.has("trail").then(|| self.form(entry, &["trail"], node.context())).flatten();
        let price = |_: &Scene, form: &mut Form| {
            form.count().min(MOST_TRAILS) as u64 * (object_price("") + 64 * points_of_each(form.count()) as u64)
        };
        self.bind_priced(form, &[], price, move |scene, form| {
            let count = node.count(scene);
            if count > MOST_TRAILS {
                return form.refuse(
                    "trail",
                    ErrorKind::TooLarge,
                    &format!("may be given to at most {MOST_TRAILS} copies"),
                );
            }
            node.each(scene, form, |scene, id, seconds| {
                let SceneData { figures, graph, .. } = scene.data_mut();
                figures.set_trail(graph, id, seconds.all[0], points_of_each(count));
            });
        });
    }
}
