//! COLLADA: a scene's meshes, materials, cameras, skins and animation.

mod animation;
mod geometry;
mod material;
mod skin;
mod transform;
mod tree;

use rustc_hash::FxHashMap;
use turnery_core::{error::Result, math::Up};

use self::tree::Tree;
use super::{
    Source,
    text::{Parsed, quoted},
    xml::{self, Element},
};
use crate::{
    files::Input,
    model::{ModelData, Rig},
};

struct Document<'a> {
    source: &'a Source<'a>,
    root: &'a Element<'a>,
    /// By name and id, since exporters give one id to elements of different kinds.
    elements: FxHashMap<(&'a str, &'a str), &'a Element<'a>>,
}

impl<'a> Document<'a> {
    fn find(&self, kind: &'a str, url: &'a str) -> Option<&'a Element<'a>> {
        self.elements.get(&(kind, url.trim().trim_start_matches('#'))).copied()
    }

    /// The element of a kind that an attribute refers to.
    fn follow(&self, from: &'a Element<'a>, attribute: &str, kind: &'a str) -> Parsed<&'a Element<'a>> {
        let url = from.need(attribute)?;
        let missing = || from.fault(format_args!("the file has no <{kind}> {}", quoted(url.as_bytes())));
        self.find(kind, url).ok_or_else(missing)
    }

    /// The `<source>` of an element's input that has this meaning.
    fn input(&self, of: &'a Element<'a>, semantic: &str) -> Parsed<&'a Element<'a>> {
        let input = of.all("input").find(|input| input.get("semantic") == Some(semantic));
        self.follow(input.ok_or_else(|| of.fault(format_args!("it has no input {semantic}")))?, "source", "source")
    }
}

/// The numbers of a `<source>`, and how many belong to each item.
struct Table {
    numbers: Vec<f64>,
    width: usize,
}

impl Table {
    /// Each item must have at least `least_width`.
    fn of(source: &Element, least_width: usize) -> Parsed<Self> {
        let array = source.child("int_array").map_or_else(|| source.need_child("float_array"), Ok)?;
        let (mut numbers, accessor) = (array.numbers_in(&array.text)?, source.at("technique_common/accessor"));
        let [stride, offset] = ["stride", "offset"].map(|name| accessor.map(|it| it.index(name)).transpose());
        let width = stride?.flatten().map_or(least_width, |stride| stride as usize);
        if width < least_width {
            return Err(source.fault(format_args!("its items have {width} numbers, where {least_width} are needed")));
        }
        numbers.drain(..numbers.len().min(offset?.flatten().unwrap_or(0) as usize));
        Ok(Self { numbers, width })
    }

    fn len(&self) -> usize {
        self.numbers.len() / self.width
    }

    fn item(&self, index: usize) -> Option<&[f64]> {
        self.numbers.get(index.checked_mul(self.width)?..)?.get(..self.width)
    }
}

/// The words of a `<source>` of names.
fn names<'a>(source: &'a Element) -> impl Iterator<Item = &'a str> {
    source
        .child("Name_array")
        .or(source.child("IDREF_array"))
        .into_iter()
        .flat_map(|it| it.text.split_ascii_whitespace())
}

fn indices(list: &Element) -> Parsed<Vec<u32>> {
    // Some exporters write -1 for an attribute that a corner lacks.
    list.text
        .split_ascii_whitespace()
        .map(|word| if word == "-1" { Ok(u32::MAX) } else { list.index_in(word) })
        .collect()
}

pub(crate) fn read(source: &Source) -> Result<ModelData> {
    xml::with_text(source.path, &source.input.share().into_bytes()?, |text| {
        let root = xml::parse(text, "COLLADA")?;
        let mut elements = FxHashMap::default();
        for (id, element) in root.family().filter_map(|element| Some((element.get("id")?, element))) {
            elements.entry((element.name, id)).or_insert(element);
        }
        let document = Document { source, root: &root, elements };
        let tree = Tree::build(&document)?;
        let clips = animation::clips(&document, &tree.placed).unwrap_or_else(|fault| {
            source.warn(fault.in_file(source.path, &Input::in_memory(text.as_bytes())).at("the animation is left out"));
            Vec::new()
        });
        let up = match root.at("asset/up_axis").map(Element::words).as_deref() {
            Some("X_UP") => Up::X,
            Some("Z_UP") => Up::Z,
            _ => Up::Y,
        };
        let unit = root.at("asset/unit").and_then(|unit| unit.number("meter").ok()?).filter(|&metres| metres > 0.0);
        let (nodes, rig) = (tree.hierarchy.nodes, Rig::new(clips, tree.deformers).into());
        let mut model = ModelData { nodes, cameras: tree.cameras, rig, up: Some(up), unit, ..ModelData::default() };
        model.pose_at_rest();
        Ok(model)
    })
}
