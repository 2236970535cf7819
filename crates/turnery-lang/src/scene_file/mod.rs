//! Scene files: TOML in which any number, vector, colour or boolean may be an expression.
//!
//! A file is sorted into tables of known keys; each table is built, its keys being compiled into forms; and the
//! forms that read the scene stay behind as bindings, which a [`Driver`](turnery_core::scene::Driver) runs.

mod binding;
mod build;
mod compile;
mod document;
mod form;
mod keys;
mod order;
mod schema;
mod simulation;
mod syntax;
#[cfg(test)]
mod tests;

use rustc_hash::{FxHashMap, FxHashSet};
use turnery_core::{
    error::{Error, Result},
    facade::FacadeMut,
    mesh::Mesh,
    scene::{ObjectId, Scene},
    texture::Texture,
};
use turnery_format::{assets::Assets, model::Model};

pub use self::schema::schema;
use self::{
    binding::{Binding, Bindings, Writers},
    document::Document,
    simulation::Simulation,
    syntax::parse,
};
use crate::{diagnostic::Problem, expr::Names};

/// The largest scene file, in bytes.
pub const MAX_BYTES: usize = 16 << 20;
/// How many errors are shown.
const MAX_PROBLEMS: usize = 50;

/// Builds the scene that a file describes, as it is at time 0. `name` is what messages call the file.
///
/// # Errors
/// With every problem in the file, each with its line and column. Whoever prints it puts `error: ` in front.
pub fn load(name: &str, source: &[u8], assets: &dyn Assets) -> Result<Scene> {
    if source.len() > MAX_BYTES {
        return Err(Error::new(format_args!("a scene file may be at most {} MiB", MAX_BYTES >> 20)).at(name));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(source);
    let refuse = |problems| refusal(name, &text, problems);
    if let Some(offset) = text.find([char::REPLACEMENT_CHARACTER, '\0']).filter(|_| is_malformed || text.contains('\0'))
    {
        return Err(refuse(vec![
            Problem::new(offset..offset + 1, "this is not UTF-8 text").help("save the file as UTF-8"),
        ]));
    }
    let root = parse(&text).map_err(refuse)?;
    let mut loading = Loading::new(&text, assets);
    let document = Document::read(&root, &mut loading.problems);
    loading.scene.data_mut().title =
        std::path::Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into();
    loading.build(&document);
    loading.start(name).map_err(refuse)
}

fn refusal(name: &str, text: &str, mut problems: Vec<Problem>) -> Error {
    problems.sort_by_key(|problem| problem.span.start);
    problems.dedup();
    let mut shown: Vec<_> = problems.iter().take(MAX_PROBLEMS).map(|problem| problem.render(name, text)).collect();
    match problems.len() {
        1 => {}
        count if count <= MAX_PROBLEMS => shown.push(format!("{name} has {count} errors")),
        _ => shown.push(format!("{name} has more errors than these {MAX_PROBLEMS}")),
    }
    Error::new(shown.join("\n\nerror: "))
}

/// A scene that is being built. The modules of [`build`] each add one kind of table to it.
struct Loading<'a> {
    text: &'a str,
    assets: &'a dyn Assets,
    scene: Scene,
    names: Names,
    /// The objects that hold copies.
    holders: FxHashSet<ObjectId>,
    models: FxHashMap<String, Result<Model>>,
    textures: FxHashMap<String, Result<Texture>>,
    /// Each plain shape, by its name and the bits of its numbers.
    meshes: FxHashMap<(&'static str, Vec<u64>), Option<Mesh>>,
    bindings: Vec<Binding>,
    simulation: Simulation,
    problems: Vec<Problem>,
    warnings: Vec<Problem>,
}

impl<'a> Loading<'a> {
    fn new(text: &'a str, assets: &'a dyn Assets) -> Self {
        Self {
            text,
            assets,
            scene: Scene::new(),
            names: Names::default(),
            holders: FxHashSet::default(),
            models: FxHashMap::default(),
            textures: FxHashMap::default(),
            meshes: FxHashMap::default(),
            bindings: Vec::new(),
            simulation: Simulation::default(),
            problems: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Puts the bindings in order, runs them once, and hands the scene those that can change.
    fn start(self, name: &str) -> Result<Scene, Vec<Problem>> {
        let Self { text, mut scene, bindings, simulation, mut problems, mut warnings, .. } = self;
        let writers = Writers::new(&bindings);
        let needs: Vec<_> = bindings.iter().map(|binding| writers.needed_by(&binding.form, &scene)).collect();
        let order = order::sort(&needs, "depends on", |index| bindings[index].form.label(""), &mut problems);
        if !problems.is_empty() {
            return Err(problems);
        }
        let mut unsorted: Vec<_> = bindings.into_iter().map(Some).collect();
        let bindings = order.into_iter().filter_map(|index| unsorted[index].take()).collect();
        let mut driver = Bindings { file: (name.to_owned(), text.to_owned()), bindings, simulation };
        driver.bindings.iter_mut().for_each(|binding| binding.update(&mut scene));
        for fault in driver.take_faults() {
            if fault.is_fatal { &mut problems } else { &mut warnings }.push(fault.problem);
        }
        if !problems.is_empty() {
            return Err(problems);
        }
        driver.bindings.retain(|binding| !binding.form.is_constant());
        driver.simulation.start(&mut scene, &mut driver.bindings);
        warnings.extend(driver.take_faults().into_iter().map(|fault| fault.problem));
        let data = scene.data_mut();
        for warning in warnings.iter().take(MAX_PROBLEMS) {
            data.session.warn(Error::new(warning.render(name, text)));
        }
        // Whatever else drives the scene, such as a model's animation, goes by what the bindings set.
        data.drivers.insert(0, Box::new(driver));
        Ok(scene)
    }
}
