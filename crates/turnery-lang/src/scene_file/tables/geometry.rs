//! Gives objects their shapes' meshes, and makes them again when what they read changes.

use turnery_core::{
    curve::Spline,
    error::{ErrorKind, Result},
    facade::FacadeMut,
    mesh::Mesh,
    scene::{Object, Scene},
    shape::MAX_CELLS,
    text::{Font, Label},
};

use super::{path::spline, scalars::with_scalars};
use crate::{
    expr::{Dual, TOO_MUCH_WORK},
    scene_file::{
        budget::{BUDGET, mesh_price},
        compile::Context,
        entry::Entry,
        form::{Form, Numbers},
        key::{Key, Kind, color, truth},
        listed::Listed,
        loading::{Loading, SharedShape},
        node::Node,
        recipe::Recipe,
        section::{Build, Maker, Shape},
    },
};

impl Loading<'_> {
    pub(super) fn bind_shape(&mut self, entry: &Entry, node: Node) {
        let Some(variant) = entry.variant else { return };
        let Maker::Shape(shape) = variant.maker else { return };
        let keys: Vec<_> =
            variant.keys.iter().map(|key| key.name).chain(entry.has("scalars").then_some("scalars")).collect();
        let path = self.path_named(entry, "path");
        let context = Context { path, is_rich: self.has_rich_text(entry), ..node.context() };
        let Some(mut form) = self.form(entry, &keys, context) else { return };
        self.warn_of_cut_text(entry);
        let is_plain = |key: &Key| key.parameters.is_empty() && !matches!(key.kind, Kind::List(_) | Kind::Text(_));
        if variant.keys.iter().all(is_plain)
            && !entry.has("scalars")
            && form.is_constant()
            && let Some(numbers) = form.evaluate(&self.scene)
        {
            let identity = (variant.name, numbers.all.iter().map(|number| number.to_bits()).collect());
            if !self.shared_shapes.contains_key(&identity) {
                self.charge(entry, price_of_one(shape, Recipe::new(numbers, None, self.scene.font())));
            }
            let shared = self.shared_shapes.entry(identity).or_insert(SharedShape { shape, form, objects: Vec::new() });
            return shared.objects.push(node.id);
        }
        let shaping = Shaping { shape, node, path };
        let price = move |scene: &Scene, form: &mut Form| shaping.price(scene, form);
        self.bind_priced(Some(form), &[], price, move |scene, form| shaping.apply(scene, form));
    }
}

impl SharedShape {
    pub(in crate::scene_file) fn build(mut self, scene: &mut Scene) {
        let Build::Mesh(build) = self.shape.build else { return };
        let mesh = mesh_of(build, &mut self.form, 0, None, scene.font());
        self.objects.iter().for_each(|&id| scene[id].data_mut().mesh.clone_from(&mesh));
    }
}

/// A shape, and the object or the copies that it is for.
#[derive(Clone, Copy)]
struct Shaping {
    shape: Shape,
    node: Node,
    /// The index of the path that it runs along.
    path: Option<usize>,
}

impl Shaping {
    fn price(self, scene: &Scene, form: &mut Form) -> u64 {
        let (path, count) = (self.path.and_then(|path| spline(scene, path)), form.count());
        let is_shared = matches!(self.shape.build, Build::Mesh(_)) && !form.reads_index();
        let mut total = 0;
        for index in 0..if is_shared { count.min(1) } else { count } {
            let recipe = form.run(index).map(|numbers| Recipe::new(numbers, path.as_ref(), scene.font()));
            let new = recipe.map_or(0, |recipe| price_of_one(self.shape, recipe));
            // A copy whose numbers are bad keeps the mesh that it has.
            let may_keep = form.has_faulted() && index < self.node.count(scene);
            let kept = may_keep.then(|| scene[self.node.instance(scene, index)].mesh()).flatten();
            total += new.max(kept.map_or(0, mesh_price));
            if total > BUDGET {
                break;
            }
        }
        total
    }

    /// Whether its sums and functions can be worked out at every vertex in reasonable time.
    fn is_affordable(self, scene: &Scene, form: &mut Form, path: Option<&Spline>) -> bool {
        let reads_place = (1..=3).any(|local| form.program.reads_local(local)) && self.node.count(scene) > 0;
        let numbers = reads_place.then(|| form.run(0)).flatten();
        let vertices = numbers.map(|numbers| (self.shape.size)(&Recipe::new(numbers, path, scene.font())).vertices);
        vertices.is_none_or(|vertices| form.program.affords(vertices))
    }

    fn apply(self, scene: &mut Scene, form: &mut Form) {
        match self.shape.build {
            Build::Label(build) => {
                self.node.each(scene, form, |scene, id, numbers| {
                    let label = build(&Recipe::new(numbers, None, scene.font()));
                    relabel(&mut scene[id], &label);
                });
            }
            Build::Mesh(build) => {
                let path = self.path.and_then(|path| spline(scene, path));
                if self.path.is_some() && path.is_none() {
                    return;
                }
                note_smooth_profile(scene, form);
                if is_unfinished(form, path.as_ref()) {
                    return self.node.each(scene, form, |scene, id, _| scene[id].data_mut().mesh = None);
                }
                if !self.is_affordable(scene, form, path.as_ref()) {
                    return form.refuse("", ErrorKind::TooLarge, TOO_MUCH_WORK);
                }
                let (mut mesh, differ) = (None, form.reads_index());
                for index in 0..self.node.count(scene) {
                    if index == 0 || differ {
                        mesh = mesh_of(build, form, index, path.as_ref(), scene.font());
                    }
                    if let Some(mesh) = &mesh {
                        let id = self.node.instance(scene, index);
                        scene[id].set_mesh(mesh.clone());
                    }
                }
            }
        }
    }
}

/// Whether a list that the user edits is still too short for the shape, which is no fault.
fn is_unfinished(form: &Form, path: Option<&Spline>) -> bool {
    let fewest = |list: &Listed| if list.key == "profile" { 2 } else { 1 };
    form.lists.iter().any(|list| list.point_count() < fewest(list)) || path.is_some_and(|path| path.keys().len() < 2)
}

/// Tells a list that a spline joins its points, so that a click near that finds its place.
fn note_smooth_profile(scene: &mut Scene, form: &mut Form) {
    if !form.lists.is_empty()
        && let Some(numbers) = form.run(0)
        && let Some(list) = numbers.list("profile")
    {
        scene.data_mut().controls.points[list.index].is_smooth |= truth(numbers.of("smooth"));
    }
}

fn price_of_one(shape: Shape, recipe: Recipe) -> u64 {
    let has_colors = recipe.numbers.given("tint").or(recipe.numbers.given("colors")).is_some();
    (shape.size)(&recipe).bytes(has_colors)
}

/// One copy's mesh, or `None` if it should keep the one that it has.
fn mesh_of(
    build: fn(&Recipe) -> Result<Mesh>,
    form: &mut Form,
    copy: usize,
    path: Option<&Spline>,
    font: &Font,
) -> Option<Mesh> {
    let numbers = form.run(copy)?;
    if numbers.of("segments").iter().product::<f64>() > f64::from(MAX_CELLS) {
        form.refuse("segments", ErrorKind::TooLarge, &format!("may have a product of at most {MAX_CELLS}"));
        return None;
    }
    let recipe = Recipe::new(numbers, path, font);
    let mesh = build(&recipe).and_then(|mesh| tinted(mesh, numbers));
    let mesh = mesh.and_then(|mesh| with_scalars(mesh, numbers, Default::default()));
    let (has_good, bad_key) = (recipe.has_good.get(), recipe.bad_key.get());
    if let Some(key) = bad_key {
        let outcome = if has_good { " at some places on the shape" } else { ", so the shape keeps its last good form" };
        form.warn(key, &format!("is not a finite number (NaN or infinity){outcome}"));
    }
    let mesh = mesh.map_err(|error| form.refuse("", ErrorKind::Invalid, &format!("make no mesh: {error}")));
    mesh.ok().filter(|_| has_good || bad_key.is_none())
}

fn tinted(mesh: Mesh, numbers: Numbers) -> Result<Mesh> {
    if numbers.given("tint").is_none() {
        return Ok(mesh);
    }
    let mut tint = numbers.function::<3>("tint");
    let within = |part: Dual| if part.value > 0.0 { part.value.min(1.0) } else { 0.0 };
    let colors: Vec<_> = mesh.positions().iter().map(|at| color(&tint.run(&at.map(f64::from)).map(within))).collect();
    mesh.with_colors(colors)
}

/// A label brings its own material and flags. After the first, what the table's other keys made of them stays.
fn relabel(object: &mut Object, label: &Label) {
    let mut old = object.clone();
    object.set_label(label);
    if old.mesh().is_some() {
        let (old, new) = (old.data_mut(), object.data_mut());
        let (was, is) = (old.material.data_mut(), new.material.data_mut());
        (is.color, is.opacity, new.pickable) = (was.color, was.opacity, old.pickable);
    }
}
