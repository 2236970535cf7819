//! The list of a model's parts: choosing one, hiding it or showing it alone, and moving all apart.

use glam::{Affine3A, Vec3};
use rustc_hash::FxHashMap;
use turnery_core::{
    color::Color,
    facade::{Facade, FacadeMut},
    graph::{ModelPart, Shifts},
    material::Material,
    math::Aabb,
    scene::{ObjectId, Scene, Value, ValueId},
    widget::{Button, Slider, Toggle, WidgetId},
};

use super::{Page, RAIL, Tab, declare, list::List, mirror, reframe, shortened};

const HIGHLIGHT: u32 = 0xf59a2c;
/// Fully exploded, a part is this many times its distance from the middle further out.
const SPREAD: f32 = 1.2;

pub(super) struct Parts {
    /// Each with the value that hides it.
    parts: Vec<(ModelPart, ValueId)>,
    list: List,
    /// The toggle that stands for the chosen part's value, with what it was last left at.
    hide: (WidgetId<bool>, bool),
    alone: WidgetId<bool>,
    show_all: WidgetId<bool>,
    explode: WidgetId<f32>,
    /// That of the values, when the parts were last shown and hidden.
    revision: Option<u64>,
    /// The part that is highlighted, and the materials that its members get back.
    highlighted: Option<(usize, Vec<Material>)>,
    explosion: Explosion,
}

#[derive(Default)]
struct Explosion {
    amount: f32,
    /// For each member, from the middle of its model to that of its part, as they were when last together.
    directions: FxHashMap<ObjectId, Vec3>,
    shifts: Shifts,
}

impl Parts {
    pub fn new(scene: &mut Scene, page: Page, parts: Vec<ModelPart>) -> Self {
        let list = List::new(scene, page, "inspector.part", parts.len(), None, false);
        let row = page.add_row(scene);
        let hide = row.add(scene, Toggle::new("Hide").name("inspector.hide"));
        let alone = row.add(scene, Toggle::new("Alone").name("inspector.alone"));
        let show_all = row.add(scene, Button::new("All").name("inspector.show_all"));
        let explode = page.add(scene, Slider::new(0..=1).name("inspector.explode").label("Explode").length(RAIL));
        let hide = (mirror(scene, hide), false);
        let parts = (1..)
            .zip(parts)
            .map(|(number, part)| (part, declare(scene, &format!("inspector.hidden{number}"), Value::Bool(false))));
        let (parts, explosion) = (parts.collect(), Explosion::default());
        Self { parts, list, hide, alone, show_all, explode, revision: None, highlighted: None, explosion }
    }

    fn is_hidden(&self, scene: &Scene, index: usize) -> bool {
        scene.data().values.get(self.parts[index].1) == Value::Bool(true)
    }

    /// Heeds the click, the rows and the keys, and gives the chosen part.
    fn heed(&mut self, scene: &mut Scene, is_shown: bool) -> Option<usize> {
        if let Some(clicked) = scene.data_mut().viewer.clicked.take().filter(|_| is_shown) {
            let index = clicked.and_then(|id| self.parts.iter().position(|(part, _)| part.members.contains(&id)));
            self.list.choose(scene, index);
        }
        if let Some(index) = self.list.chosen(scene).filter(|_| scene.value(self.hide.0) != self.hide.1) {
            scene.data_mut().values.set(self.parts[index].1, Value::Bool(!self.hide.1));
        }
        if scene.value(self.show_all) {
            self.parts.iter().for_each(|&(_, hidden)| scene.data_mut().values.set(hidden, Value::Bool(false)));
            scene.set_value(self.alone, false);
        }
        let chosen = self.list.heed(scene);
        self.hide.1 = chosen.is_some_and(|index| self.is_hidden(scene, index));
        scene.set_value(self.hide.0, self.hide.1);
        chosen
    }

    fn highlight(&mut self, scene: &mut Scene, wanted: Option<usize>) {
        if let Some((index, materials)) = self.highlighted.take_if(|(index, _)| Some(*index) != wanted) {
            for (&member, material) in self.parts[index].0.members.iter().zip(materials) {
                scene.get_mut(member).into_iter().for_each(|member| _ = member.set_material(material.clone()));
            }
        }
        if let Some(index) = wanted.filter(|_| self.highlighted.is_none()) {
            let light = |&member: &ObjectId| {
                let Some(member) = scene.get_mut(member) else { return Material::default() };
                let bright =
                    Material::phong(Color::hex(HIGHLIGHT)).specular(0.2).point_size(member.material().get_point_size());
                std::mem::replace(&mut member.data_mut().material, bright)
            };
            self.highlighted = Some((index, self.parts[index].0.members.iter().map(light).collect()));
        }
    }

    fn explode(&mut self, scene: &mut Scene) {
        let (amount, explosion, graph) = (scene.value(self.explode), &mut self.explosion, &scene.data().graph);
        if amount == explosion.amount {
            return;
        }
        if std::mem::replace(&mut explosion.amount, amount) == 0.0 {
            let own = |&member: &ObjectId| {
                Some(graph.get(member)?.mesh()?.data().bounds.transformed(&graph.world_matrix(member)))
            };
            let boxes = Vec::from_iter(
                self.parts.iter().map(|(part, _)| part.members.iter().filter_map(own).fold(Aabb::EMPTY, Aabb::union)),
            );
            let middle = boxes.iter().copied().fold(Aabb::EMPTY, Aabb::union).center();
            let directions = self.parts.iter().zip(boxes).flat_map(|((part, _), bounds)| {
                let direction = if bounds.is_empty() { Vec3::ZERO } else { bounds.center() - middle };
                part.members.iter().map(move |&member| (member, direction))
            });
            explosion.directions = directions.collect();
        }
        // All rise by as much as the lowest sinks, so that none goes through the floor.
        let lift = Vec3::Y * explosion.directions.values().map(|direction| -direction.y).fold(0.0, f32::max);
        let offsets =
            explosion.directions.iter().map(|(&member, &direction)| (member, (direction + lift) * SPREAD * amount));
        explosion.shifts.set(&mut scene.data_mut().graph, Affine3A::IDENTITY, &offsets.collect());
        reframe(scene);
    }
}

impl Tab for Parts {
    fn update(&mut self, scene: &mut Scene, is_shown: bool) {
        let chosen = self.heed(scene, is_shown);
        let alone = chosen.filter(|_| scene.value(self.alone));
        let revision = Some(scene.data().values.revision());
        if std::mem::replace(&mut self.revision, revision) != revision {
            let before = scene.data().graph.revision();
            for (index, (part, _)) in self.parts.iter().enumerate() {
                let is_visible = alone.map_or(!self.is_hidden(scene, index), |alone| alone == index);
                part.members.iter().for_each(|&member| scene.data_mut().graph.show_member(member, is_visible));
            }
            if scene.data().graph.revision() != before && scene.data().graph.has_content() {
                reframe(scene);
            }
        }
        // A part that is alone is told from nothing, and is better seen as it is.
        self.highlight(scene, chosen.filter(|_| is_shown && alone.is_none()));
        self.explode(scene);
        let parts = &self.parts;
        self.list.show(scene, |scene, index| {
            let name = shortened(scene.get(parts[index].0.holder).map_or("", |holder| holder.name()));
            if scene.data().values.get(parts[index].1) == Value::Bool(true) { format!("( {name} )") } else { name }
        });
    }
}
