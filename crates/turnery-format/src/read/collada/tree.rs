//! The nodes of a COLLADA scene, with what they carry.

use std::{rc::Rc, sync::Arc};

use glam::{Affine3A, DAffine3};
use rustc_hash::FxHashMap;
use turnery_core::{camera::Projection, error::Error, material::Material, mesh::Mesh};

use super::{
    Document, geometry, material,
    skin::Skin,
    transform::{product, steps_of},
};
use crate::{
    model::{Deformer, Node, Shape, Viewpoint},
    read::{
        hierarchy::{Hierarchy, Piece},
        piece,
        text::Parsed,
        xml::Element,
    },
};

/// A circle of instances ends here too.
const DEEPEST: usize = 512;

/// A mesh of a geometry, with the symbol of its material, and the file's index of each vertex's position.
type Primitive<'a> = (&'a str, Mesh, Vec<u32>);

pub(super) struct Tree<'a> {
    document: &'a Document<'a>,
    pub hierarchy: Hierarchy,
    /// Each `<node>`, as often as it shows, with its index in the model.
    pub placed: Vec<(&'a Element<'a>, usize)>,
    pub cameras: Vec<Viewpoint>,
    pub deformers: Vec<Deformer>,
    /// These two go by where their elements are.
    geometries: FxHashMap<usize, Rc<[Primitive<'a>]>>,
    materials: FxHashMap<usize, Option<Material>>,
}

impl<'a> Tree<'a> {
    pub fn build(document: &'a Document<'a>) -> Parsed<Self> {
        let (root, hierarchy) = (document.root, Hierarchy::new(document.source.origin));
        let (placed, cameras, deformers, geometries, materials) = Default::default();
        let mut tree = Self { document, hierarchy, placed, cameras, deformers, geometries, materials };
        let chosen =
            root.at("scene/instance_visual_scene").and_then(|it| document.find("visual_scene", it.get("url")?));
        let scene = chosen.or(root.at("library_visual_scenes/visual_scene"));
        let scene = scene.ok_or_else(|| root.fault("it has no <visual_scene>"))?;
        // Recentring has a node to itself, which no animation moves.
        let top = tree.hierarchy.place("", None, DAffine3::IDENTITY).map_err(|cause| scene.fault(cause))?;
        let (mut pending, mut controllers) = (vec![(scene, top, 0)], Vec::new());
        while let Some((element, parent, depth)) = pending.pop() {
            if depth > DEEPEST {
                return Err(element.fault(format_args!("it holds itself, or is more than {DEEPEST} deep")));
            }
            let holder = if element.name == "node" { tree.place(element, parent)? } else { parent };
            for child in element.children.iter().rev() {
                match child.name {
                    "node" => pending.push((child, holder, depth + 1)),
                    "instance_node" => pending.push((document.follow(child, "url", "node")?, holder, depth + 1)),
                    "instance_geometry" => {
                        tree.add_geometry(child, document.follow(child, "url", "geometry")?, holder)?
                    }
                    "instance_controller" => controllers.push((child, holder, name_of(element))),
                    "instance_camera" => tree.add_camera(child, name_of(element), holder),
                    _ => {}
                }
            }
        }
        controllers.into_iter().try_for_each(|(instance, holder, name)| tree.add_controller(instance, holder, name))?;
        Ok(tree)
    }

    fn place(&mut self, node: &'a Element<'a>, parent: usize) -> Parsed<usize> {
        self.placed.push((node, self.hierarchy.nodes.len()));
        self.hierarchy.place(name_of(node), Some(parent), product(&steps_of(node)?)).map_err(|cause| node.fault(cause))
    }

    fn add_camera(&mut self, instance: &'a Element<'a>, name: &str, node: usize) {
        let camera = instance.get("url").and_then(|url| self.document.find("camera", url));
        let Some(lens) = camera.and_then(|it| it.at("optics/technique_common")?.children.first()) else { return };
        let number = |name| lens.child(name)?.words().parse::<f32>().ok().filter(|it| it.is_normal() && *it > 0.0);
        let aspect = number("aspect_ratio").unwrap_or(16.0 / 9.0);
        let from_width = |fov: f32| 2.0 * ((fov.to_radians() / 2.0).tan() / aspect).atan().to_degrees();
        let fov = number("yfov").or(number("xfov").map(from_width)).filter(|fov| (0.01..179.0).contains(fov));
        let half_height = number("ymag").or(number("xmag").map(|half| half / aspect));
        let perspective = fov.map(|fov| Projection::Perspective { fov });
        let projection = perspective.or(half_height.map(|half| Projection::Orthographic { height: 2.0 * half }));
        self.cameras.extend(projection.map(|projection| Viewpoint { name: name.to_owned(), node, projection }));
    }

    fn primitives(&mut self, geometry: &'a Element<'a>) -> Parsed<Rc<[Primitive<'a>]>> {
        if !self.geometries.contains_key(&geometry.offset) {
            let primitives = geometry::read(self.document, geometry)?.into_iter();
            self.geometries
                .insert(geometry.offset, primitives.map(|it| (it.symbol, it.mesh.into(), it.origins)).collect());
        }
        Ok(self.geometries[&geometry.offset].clone())
    }

    fn dressed(&mut self, instance: &'a Element<'a>, (symbol, mesh, _): &Primitive<'a>) -> Piece {
        let bindings =
            instance.at("bind_material/technique_common").into_iter().flat_map(|it| it.all("instance_material"));
        let target = { bindings }.find(|it| it.get("symbol") == Some(symbol)).and_then(|it| it.get("target"));
        let element = self.document.find("material", target.unwrap_or(symbol));
        let material = element.and_then(|element| {
            self.materials.entry(element.offset).or_insert_with(|| material::read(self.document, element)).clone()
        });
        piece(mesh.clone(), material)
    }

    fn add_geometry(&mut self, instance: &'a Element<'a>, geometry: &'a Element<'a>, holder: usize) -> Parsed {
        for primitive in self.primitives(geometry)?.iter() {
            let piece = self.dressed(instance, primitive);
            self.hierarchy.show(Some(holder), piece).map_err(|cause| instance.fault(cause))?;
        }
        Ok(())
    }

    /// A morph shows its base mesh.
    fn base_of(&self, deformation: &'a Element<'a>) -> Parsed<&'a Element<'a>> {
        let morph = self.document.find("controller", deformation.need("source")?).and_then(|it| it.child("morph"));
        self.document.follow(morph.unwrap_or(deformation), "source", "geometry")
    }

    fn add_controller(&mut self, instance: &'a Element<'a>, holder: usize, name: &str) -> Parsed {
        let (controller, fault) = (self.document.follow(instance, "url", "controller")?, |cause| instance.fault(cause));
        let Some(element) = controller.child("skin") else {
            return self.add_geometry(instance, self.base_of(controller.need_child("morph")?)?, holder);
        };
        let (skin, geometry) = (Skin::read(self.document, element)?, self.base_of(element)?);
        let Some(mut joints) = self.joints(instance, &skin) else {
            self.document
                .source
                .warn(Error::new("a skin's joints are not in the scene, so it is shown as it was bound"));
            let holder = self.hierarchy.place("", Some(holder), skin.bind_shape).map_err(fault)?;
            return self.add_geometry(instance, geometry, holder);
        };
        // The last joint holds the vertices that have no other.
        joints.push((holder, skin.bind_shape.as_affine3a()));
        let (joints, group) = (Arc::<[_]>::from(joints), self.hierarchy.push(Node::group(name, None)).map_err(fault)?);
        for primitive in self.primitives(geometry)?.iter() {
            let (mesh, material) = self.dressed(instance, primitive);
            let weights =
                primitive.2.iter().map(|&origin| skin.weights.get(origin as usize).cloned().unwrap_or_default());
            let influences = Shape::influences_of(weights, joints.len()).map_err(fault)?;
            let node = self.hierarchy.show(Some(group), (mesh.clone(), material)).map_err(fault)?;
            let shape = Arc::new(Shape { mesh, targets: Vec::new(), influences });
            self.deformers.push(Deformer { node, owner: node, shape, weights: Vec::new(), joints: joints.clone() });
        }
        Ok(())
    }

    /// A joint is named by its `sid`, within the instance's skeletons if it has any, or else by its id.
    fn joints(&self, instance: &'a Element<'a>, skin: &Skin) -> Option<Vec<(usize, Affine3A)>> {
        let skeletons = instance.all("skeleton").filter_map(|skeleton| self.document.find("node", &skeleton.text));
        let anywhere = self.placed.iter().map(|placed| placed.0);
        let mut by_name = FxHashMap::default();
        for node in skeletons.flat_map(Element::family).chain(anywhere).filter(|it| it.name == "node") {
            ["sid", "id", "name"]
                .into_iter()
                .filter_map(|it| node.get(it))
                .for_each(|name| _ = by_name.entry(name).or_insert(node.offset));
        }
        let indices: FxHashMap<_, _> = self.placed.iter().rev().map(|&(node, index)| (node.offset, index)).collect();
        skin.joints
            .iter()
            .map(|(name, matrix)| Some((*indices.get(by_name.get(name)?)?, matrix.as_affine3a())))
            .collect()
    }
}

fn name_of<'a>(node: &'a Element) -> &'a str {
    node.get("name").or(node.get("id")).unwrap_or_default()
}
