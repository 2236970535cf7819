//! The one limit on what a scene file may make. Everything is priced and charged here before it is made.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use turnery_core::{facade::Facade, mesh::Mesh};
use turnery_format::model::ModelData;

use crate::{diagnostic::Problem, source::Place};

const GIB: u64 = 1 << 30;

/// The bytes that a scene's objects and meshes may come to.
pub(super) const BUDGET: u64 = 4 * GIB;

/// An object, with its share of what drawing and picking keep.
const OBJECT: u64 = 1 << 10;
/// A widget's own meshes, and those of each key of a choice.
const WIDGET: u64 = 128 << 10;
const WIDGET_KEY: u64 = 32 << 10;

/// What a scene has spent. Clones share it.
#[derive(Clone)]
pub(super) struct Budget {
    limit: u64,
    spent: Arc<AtomicU64>,
}

/// One thing's share of a budget, which can grow and shrink.
pub(super) struct Account {
    budget: Budget,
    held: u64,
}

/// Why a charge was refused.
pub(super) struct Shortfall {
    wanted: u64,
    spent_by_others: u64,
    limit: u64,
}

impl Budget {
    pub fn new(limit: u64) -> Self {
        Self { limit, spent: Arc::default() }
    }

    pub fn account(&self) -> Account {
        Account { budget: self.clone(), held: 0 }
    }
}

impl Account {
    /// Makes its share this many bytes, if they are to be had.
    pub fn hold(&mut self, wanted: u64) -> Result<(), Shortfall> {
        // Only the scene's driver charges, so the atomic is for sharing and not against races.
        let Budget { limit, ref spent } = self.budget;
        let spent_by_others = spent.load(Ordering::Relaxed) - self.held;
        if wanted > limit - spent_by_others {
            return Err(Shortfall { wanted, spent_by_others, limit });
        }
        spent.store(spent_by_others + wanted, Ordering::Relaxed);
        self.held = wanted;
        Ok(())
    }
}

impl Shortfall {
    pub fn problem(&self, table: &str, place: &Place) -> Problem {
        let message = format!("`{table}` would take the scene past its budget of {}", described(self.limit));
        let sizes = match self.wanted > self.limit {
            true => "it needs more than that by itself".to_owned(),
            false => {
                format!("it needs {}, and the rest take {}", described(self.wanted), described(self.spent_by_others))
            }
        };
        let advice = "use fewer segments or copies, and if each copy has a shape of its own, vary `scale` instead";
        Problem::too_large(place.clone(), message).help(format!("{sizes}; {advice}"))
    }
}

fn described(bytes: u64) -> String {
    let (unit, name) =
        [(GIB, "GiB"), (1 << 20, "MiB")].into_iter().find(|&(unit, _)| bytes >= unit).unwrap_or((1 << 10, "KiB"));
    format!("{} {name}", (bytes as f64 / unit as f64 * 10.0).round() / 10.0)
}

/// At most how many parts a mesh has, or will have.
#[derive(Clone, Copy, Default)]
pub(super) struct MeshSize {
    pub vertices: u64,
    /// Triangles, lines and points.
    pub elements: u64,
}

impl MeshSize {
    pub fn of(mesh: &Mesh) -> Self {
        let arrays = &mesh.data().arrays;
        let elements = arrays.triangles.len() + arrays.lines.len() + arrays.points.len();
        Self { vertices: arrays.positions.len() as u64, elements: elements as u64 }
    }

    /// A grid of this many cells each way.
    pub fn grid(rows: u64, columns: u64) -> Self {
        Self { vertices: (rows + 1) * (columns + 1), elements: 2 * rows * columns }
    }

    /// A label with this text: a square for each character.
    pub fn label(text: &str) -> Self {
        Self { vertices: 4 * text.len() as u64, elements: 2 * text.len() as u64 }
    }

    /// A vertex has a position, a normal and texture coordinates, and perhaps a colour.
    pub fn bytes(self, has_colors: bool) -> u64 {
        512 + self.vertices * if has_colors { 48 } else { 32 } + self.elements * 12
    }
}

impl std::ops::Add for MeshSize {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { vertices: self.vertices + other.vertices, elements: self.elements + other.elements }
    }
}

pub(super) fn mesh_price(mesh: &Mesh) -> u64 {
    MeshSize::of(mesh).bytes(!mesh.data().arrays.colors.is_empty())
}

pub(super) fn object_price(name: &str) -> u64 {
    OBJECT + name.len() as u64
}

/// One more instance of a model. It shares the file's meshes, except for those that its own pose deforms.
pub(super) fn model_price(model: &ModelData) -> u64 {
    let deformed = model.rig.deformers.iter().filter_map(|deformer| model.nodes[deformer.node].mesh.as_ref());
    let nodes: u64 = model.nodes.iter().map(|node| object_price(&node.name)).sum();
    object_price(&model.name) + nodes + deformed.map(mesh_price).sum::<u64>()
}

pub(super) fn widget_price(label: &str, keys: &[String]) -> u64 {
    let lettering = |text: &str| MeshSize::label(text).bytes(false);
    WIDGET + lettering(label) + keys.iter().map(|key| WIDGET_KEY + lettering(key)).sum::<u64>()
}
