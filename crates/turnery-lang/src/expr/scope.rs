//! What the names in an expression stand for.

use std::{
    f64::consts::{PI, TAU},
    sync::atomic::AtomicUsize,
};

use rustc_hash::{FxHashMap, FxHashSet};
use turnery_core::{
    color::Color,
    facade::Facade,
    scene::{ObjectId, Scene, ValueId},
    values::Function,
};

use super::{builder::Builder, input::Input, list, member, operand::Operand, token::components, types::Type};

pub(super) const CONSTANTS: [(&str, Type, f64); 4] =
    [("pi", Type::Number, PI), ("tau", Type::Number, TAU), ("true", Type::Bool, 1.0), ("false", Type::Bool, 0.0)];

/// The names that a scene's values and curves do not supply.
#[derive(Default)]
pub(crate) struct Names {
    pub objects: FxHashMap<String, ObjectId>,
    pub lights: FxHashSet<String>,
    /// What could not be defined. That was reported, so their uses are not.
    pub broken: FxHashSet<String>,
    /// Likewise, functions.
    pub broken_functions: FxHashSet<String>,
    /// How many operations the scene's expressions have grown by, as they were written out.
    pub(super) growth: AtomicUsize,
}

impl Names {
    /// The names in a scene that is already built.
    pub fn of(scene: &Scene) -> Self {
        let lights = scene.data().graph.lights().map(|light| light.data().name.clone()).collect();
        let mut names = Self { lights, ..Self::default() };
        for object in scene.objects().filter(|object| !object.name().is_empty()) {
            names.objects.entry(object.name().to_owned()).or_insert(object.id());
        }
        names
    }
}

/// Everything that an expression can name.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub scene: &'a Scene,
    pub names: &'a Names,
    /// What the scene puts before each name of the file at hand: nothing, or a part's name and a dot.
    pub prefix: &'a str,
    /// The object that holds the copies, where `i` and `count` have a meaning.
    pub copies: Option<ObjectId>,
    /// The name of each number of a place on a shape. A vector's is repeated for each of its parts.
    pub parameters: &'a [&'a str],
}

impl<'a> Scope<'a> {
    /// What is known throughout a scene.
    pub fn global(scene: &'a Scene, names: &'a Names) -> Self {
        Self { scene, names, prefix: "", copies: None, parameters: &[] }
    }

    /// What the scene calls a name of the file at hand.
    fn full(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    /// Those of the scene's names that the file at hand can use, as it spells them.
    pub(super) fn own<'n>(&self, names: impl Iterator<Item = &'n str>) -> impl Iterator<Item = &'n str> {
        names.filter_map(|name| name.strip_prefix(self.prefix))
    }

    pub(super) fn object(&self, name: &str) -> Option<ObjectId> {
        self.names.objects.get(&self.full(name)).copied()
    }

    pub(super) fn light(&self, name: &str) -> Option<String> {
        self.names.lights.get(&self.full(name)).cloned()
    }

    pub fn list(&self, name: &str) -> Option<usize> {
        list::find(self.scene, &self.full(name))
    }

    pub(super) fn value(&self, name: &str) -> Option<ValueId> {
        self.scene.data().values.find(&self.full(name))
    }

    /// Whether a value or a curve has this name, but could not be defined; or it would be in a part that could not.
    pub(super) fn is_broken(&self, name: &str) -> bool {
        self.names.broken.contains(&self.full(name))
    }

    pub(super) fn is_broken_function(&self, name: &str) -> bool {
        self.names.broken_functions.contains(&self.full(name))
    }

    /// A parameter of the place on a shape, or a copy's index. These hide the user's names.
    pub(super) fn local(&self, name: &str) -> Option<Operand> {
        match self.parameters.iter().position(|&parameter| parameter == name) {
            Some(first) => {
                let width = self.parameters.iter().filter(|&&parameter| parameter == name).count();
                Some(Operand::consecutive(Type::with_width(width)?, 1 + first))
            }
            None => (name == "i" && self.copies.is_some()).then(|| Operand::number(0)),
        }
    }

    /// The value with this name, or else the clock.
    pub(super) fn variable(&self, name: &str) -> Option<(Input, Type)> {
        let values = &self.scene.data().values;
        match self.value(name) {
            Some(id) => Some((Input::Value(id), Type::of(&values.get(id)))),
            None => {
                let is_clock = name == "time" && self.track(name).is_none() && !self.is_broken(name);
                is_clock.then_some((Input::Time, Type::Number))
            }
        }
    }

    /// What any other name stands for: a track's value now, or else a built-in.
    pub(super) fn other(&self, name: &str, builder: &mut Builder) -> Option<Operand> {
        if let Some((index, kind)) = self.track(name) {
            let now = builder.input(Input::Time, Type::Number);
            return Some(builder.sample(index, kind, now.parts[0]));
        }
        match (name, self.copies) {
            _ if self.is_broken(name) => None,
            ("count", Some(holder)) => Some(builder.input(Input::Count(holder), Type::Number)),
            _ if let Some(&(_, kind, number)) = CONSTANTS.iter().find(|constant| constant.0 == name) => {
                Some(builder.literal(kind, number))
            }
            // An object called `gold` is more likely meant than the colour.
            _ if self.object(name).is_some() || self.curve(name).is_some() => None,
            _ => {
                let parts = components(name.parse::<Color>().ok()?);
                Some(Operand::from_fn(Type::Triple, |part| builder.constant(parts[part])))
            }
        }
    }

    /// What `owner.name` reads.
    pub(super) fn member(&self, owner: &str, name: &str) -> Option<(Input, Type)> {
        let (object, whole) = (self.object(owner), format!("{owner}.{name}"));
        let is_first = member::FIRST.contains(&name) && (object.is_some() || owner == "camera");
        if !is_first && (self.value(&whole).is_some() || self.curve(&whole).is_some() || self.is_broken(&whole)) {
            return None;
        }
        member::find(member::OF_LIST, self.list(owner), name)
            .or_else(|| member::find(member::OF_OBJECT, object, name))
            .or_else(|| member::find(member::OF_LIGHT, self.light(owner), name))
            .or_else(|| member::find(member::of_built_in(owner), object.is_none().then_some(()), name))
    }

    pub(super) fn function(&self, name: &str) -> Option<&'a Function> {
        self.scene.data().values.definitions.functions.get(&self.full(name))
    }

    /// The index and type of a path or a track.
    pub(super) fn curve(&self, name: &str) -> Option<(usize, Type)> {
        let name = self.full(name);
        let (index, curve) = self.scene.data().curves.iter().enumerate().find(|(_, curve)| curve.name == name)?;
        Some((index, Type::with_width(curve.width)?))
    }

    fn track(&self, name: &str) -> Option<(usize, Type)> {
        self.curve(name).filter(|&(index, _)| self.scene.data().curves[index].is_track)
    }
}
