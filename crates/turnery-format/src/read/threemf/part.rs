//! One model part of a 3MF archive: its objects, and what it says to build.

use std::collections::BTreeMap;

use glam::{DAffine3, DVec2, DVec3, Vec2, Vec3};
use rustc_hash::FxHashMap;
use turnery_core::{
    color::Color,
    error::Error,
    facade::FacadeMut,
    material::{Map, MapSlot, Material, Wrap},
    math::Glam,
};

use super::Package;
use crate::{
    model::UNITS,
    read::{
        corners::Corners,
        elements::Kind,
        hierarchy::Piece,
        text::{Parsed, quoted},
        xml::{self, Element},
    },
};

/// A build item or a component.
pub(super) struct Reference {
    pub object: u32,
    /// The part that holds the object, if that is another.
    pub path: Option<String>,
    pub matrix: Option<DAffine3>,
}

pub(super) struct Object {
    pub name: String,
    pub pieces: Vec<Piece>,
    pub components: Vec<Reference>,
}

#[derive(Default)]
pub(super) struct Part {
    /// In metres.
    pub unit: f64,
    pub objects: FxHashMap<u32, Object>,
    pub items: Vec<Reference>,
}

/// What a corner takes from a group of properties.
#[derive(Clone, Copy)]
enum Property {
    Color(Color),
    /// With the id of its texture.
    Uv(u32, Vec2),
}

/// A vertex's index, and the id of a group with an index into it.
type Corner = (u32, Option<[u32; 2]>);

/// Meshes are read as they go by, as a tree of them would take ten times their size.
#[derive(Default)]
struct Reading {
    part: Part,
    groups: FxHashMap<u32, Vec<Property>>,
    textures: FxHashMap<u32, Map>,
    positions: Vec<Vec3>,
    /// The triangles of the object that is open, by their texture.
    triangles: BTreeMap<Option<u32>, Corners<Corner>>,
}

impl Part {
    pub fn parse(text: &str, package: &Package) -> Parsed<Self> {
        let mut reading = Reading::default();
        let model = xml::parse_sparing(text, "model", |around, element| reading.take(around, element, package))?;
        let name = model.get("unit").unwrap_or("millimeter");
        let unit = UNITS.iter().find(|unit| unit.name == name);
        let unit = unit.ok_or_else(|| model.fault(format_args!("{} is no unit of 3MF", quoted(name.as_bytes()))))?;
        let items = model.all("build").flat_map(|build| build.all("item")).map(Reference::parse);
        Ok(Self { unit: unit.metres, items: items.collect::<Parsed<_>>()?, ..reading.part })
    }
}

impl Reference {
    fn parse(element: &Element) -> Parsed<Self> {
        let matrix = element.get("transform").map(|text| element.array_in(text)).transpose()?;
        Ok(Self {
            object: element.need_index("objectid")?,
            path: element.get("path").map(str::to_owned),
            matrix: matrix.as_ref().map(DAffine3::from_cols_array),
        })
    }
}

/// `#RRGGBB`, with any alpha after it left aside: a print is solid.
pub(super) fn hex_color(text: &str) -> Option<Color> {
    u32::from_str_radix(text.trim().strip_prefix('#')?.get(..6)?, 16).ok().map(Color::hex)
}

impl Reading {
    fn take(&mut self, around: &[Element], element: &Element, package: &Package) -> Parsed<bool> {
        match (around, element.name) {
            ([_, _, _, _, _], "vertex") => {
                let [x, y, z] = ["x", "y", "z"].map(|axis| element.need_number(axis));
                self.positions.push(DVec3::new(x?, y?, z?).as_vec3());
            }
            ([_, _, object, _, _], "triangle") => self.add_triangle(object, element)?,
            ([_, _], "object") => self.end_object(element)?,
            ([_, _], "texture2d") => {
                let wrap = ["tilestyleu", "tilestylev"].map(|axis| match element.get(axis) {
                    Some("mirror") => Wrap::Mirror,
                    Some("clamp" | "none") => Wrap::Clamp,
                    _ => Wrap::Repeat,
                });
                let (id, texture) = (element.need_index("id")?, package.texture(element.need("path")?));
                self.textures.extend(texture.map(|texture| (id, Map { wrap, ..Map::new(texture) })));
            }
            ([_, _], "basematerials" | "colorgroup" | "texture2dgroup" | "multiproperties") => {
                let properties = element.children.iter().map(|child| self.property(element, child));
                let properties = properties.collect::<Parsed<_>>()?;
                self.groups.insert(element.need_index("id")?, properties);
            }
            (_, "beamlattice" | "slicestack" | "booleanshape" | "levelset" | "displacementmesh") => {
                package.source.warn(Error::new(format_args!("its <{}> is not shown", element.name)));
            }
            (_, name) => return Ok(matches!(name, "beam" | "slice")),
        }
        Ok(true)
    }

    fn property(&self, group: &Element, entry: &Element) -> Parsed<Property> {
        match group.name {
            "texture2dgroup" => {
                let uv = DVec2::new(entry.need_number("u")?, entry.need_number("v")?);
                Ok(Property::Uv(group.need_index("texid")?, uv.clamp(-DVec2::splat(1e9), DVec2::splat(1e9)).as_vec2()))
            }
            // Of several layers, the top one shows.
            "multiproperties" => {
                let mut indices = entry.need("pindices")?.split_ascii_whitespace();
                let mut top = Property::Color(Color::WHITE);
                for layer in group.need("pids")?.split_ascii_whitespace() {
                    let choice = [group.index_in(layer)?, entry.index_in(indices.next().unwrap_or("0"))?];
                    top = self.chosen(choice).unwrap_or(top);
                }
                Ok(top)
            }
            name => {
                let text = entry.need(if name == "colorgroup" { "color" } else { "displaycolor" })?;
                let wanted =
                    || entry.fault(format_args!("found {} where `#RRGGBB` should be", quoted(text.as_bytes())));
                hex_color(text).map(Property::Color).ok_or_else(wanted)
            }
        }
    }

    fn chosen(&self, [group, index]: [u32; 2]) -> Option<Property> {
        self.groups.get(&group)?.get(index as usize).copied()
    }

    fn add_triangle(&mut self, object: &Element, triangle: &Element) -> Parsed {
        let first = triangle.index("p1")?;
        let group = if first.is_some() { triangle.index("pid")? } else { None }.or(object.index("pid")?);
        let first = first.or(object.index("pindex")?).unwrap_or(0);
        let (mut corners, mut texture) = ([(0, None); 3], None);
        for (corner, [vertex, property]) in corners.iter_mut().zip([["v1", "p1"], ["v2", "p2"], ["v3", "p3"]]) {
            let (vertex, count) = (triangle.need_index(vertex)?, self.positions.len());
            if vertex as usize >= count {
                return Err(triangle.fault(format_args!("vertex {vertex} is out of range: the mesh has {count}")));
            }
            let index = triangle.index(property)?.unwrap_or(first);
            *corner = (vertex, group.map(|group| [group, index]).filter(|&choice| self.chosen(choice).is_some()));
            if let Some(Property::Uv(id, _)) = corner.1.and_then(|choice| self.chosen(choice)) {
                texture = Some(id);
            }
        }
        self.triangles.entry(texture).or_default().add(Kind::Face, &corners).map_err(|cause| triangle.fault(cause))
    }

    fn end_object(&mut self, element: &Element) -> Parsed {
        let (positions, triangles) = (std::mem::take(&mut self.positions), std::mem::take(&mut self.triangles));
        let pieces = triangles.into_iter().map(|(texture, corners)| self.piece(&positions, corners, texture));
        let pieces = pieces.collect::<Result<_, _>>().map_err(|cause| element.fault(cause))?;
        let components = element.all("components").flat_map(|list| list.all("component")).map(Reference::parse);
        let name = element.get("name").unwrap_or_default().to_owned();
        let object = Object { name, pieces, components: components.collect::<Parsed<_>>()? };
        self.part.objects.insert(element.need_index("id")?, object);
        Ok(())
    }

    fn piece(&self, positions: &[Vec3], corners: Corners<Corner>, texture: Option<u32>) -> Result<Piece, String> {
        let (mut mesh, keys) = corners.into_mesh(|corner| positions[corner.0 as usize])?;
        let properties = keys.iter().map(|corner| corner.1.and_then(|choice| self.chosen(choice)));
        let mut material = Material::default();
        let plain = material.color();
        let colors: Vec<_> =
            properties.clone().map(|it| if let Some(Property::Color(color)) = it { color } else { plain }).collect();
        if let Some(map) = texture.and_then(|id| self.textures.get(&id)) {
            mesh.uvs = properties.map(|it| if let Some(Property::Uv(_, uv)) = it { uv } else { Vec2::ZERO }).collect();
            material.data_mut().color = Color::WHITE;
            material.data_mut().edit_params(|params| params.maps[MapSlot::Color as usize] = Some(map.clone()));
        } else if colors.iter().all(|&color| color == colors[0]) {
            material.data_mut().color = colors[0];
        } else {
            mesh.colors = colors.iter().map(|color| color.glam().extend(1.0).into()).collect();
            material.data_mut().color = Color::WHITE;
        }
        Ok((mesh.into(), material))
    }
}
