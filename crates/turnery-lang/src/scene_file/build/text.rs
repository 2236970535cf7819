//! Solid text and flat labels, with numbers written into them.

use turnery_core::{
    facade::FacadeMut,
    mesh::Mesh,
    scene::Object,
    text::{Align, Label},
};

use super::tree::Node;
use crate::{
    diagnostic::Problem,
    scene_file::{
        Loading,
        document::Entry,
        form::Numbers,
        keys::{chosen, number, truth},
    },
};

/// What each of `values` takes the place of.
const GAP: &str = "{}";

impl Loading<'_> {
    pub(super) fn bind_text(&mut self, entry: &Entry, node: Node, keys: &[&str]) {
        let form = self.form(entry, keys, node.context());
        let Some((template, span)) = entry.text("text") else { return };
        let (gaps, given) = (template.matches(GAP).count(), entry.list("values").len());
        if given > 0 && gaps != given {
            self.problems.push(Problem::new(span, format!("this has {gaps} `{GAP}`, but `values` has {given}")));
        }
        let (template, is_label) = (template.to_owned(), entry.variant.is_some_and(|shape| shape.name == "label"));
        self.bind(form, &[], move |scene, form| {
            let (mut solid, differ) = (None, form.reads_index());
            node.each(scene, form, |scene, id, numbers| {
                let (text, height) = (filled(&template, numbers), number(numbers.of("height")));
                if is_label {
                    return relabel(&mut scene[id], Label::new(text).height(height), numbers);
                }
                solid.take_if(|_| differ);
                scene[id].set_mesh(solid.get_or_insert_with(|| Mesh::text(&text, height)).clone());
            });
        });
    }
}

fn filled(template: &str, numbers: Numbers) -> String {
    let (values, decimals) = (numbers.of("values"), numbers.of("decimals")[0] as usize);
    // What rounds to zero shows no sign.
    let unsigned = |value: f64| if value.abs() <= 0.5 / 10f64.powi(decimals as i32) { 0.0 } else { value };
    let written = values.iter().map(|&value| format!("{:.decimals$}", unsigned(value))).chain([String::new()]);
    template.splitn(values.len() + 1, GAP).zip(written).map(|(piece, value)| format!("{piece}{value}")).collect()
}

/// A label brings its own material and flags. After the first, what the table's other keys made of them stays.
fn relabel(object: &mut Object, label: Label, numbers: Numbers) {
    let label = label.align(chosen(numbers.of("align"), &[Align::Left, Align::Center, Align::Right]));
    let label = numbers.given("wrap").map(number).into_iter().fold(label, Label::wrap);
    let mut old = object.clone();
    object.set_label(&label.fixed_pitch(truth(numbers.of("fixed_pitch"))));
    if old.mesh().is_some() {
        let (old, new) = (old.data_mut(), object.data_mut());
        let (was, is) = (old.material.data_mut(), new.material.data_mut());
        (is.color, is.opacity, new.pickable) = (was.color, was.opacity, old.pickable);
    }
}
