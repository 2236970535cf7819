//! Finds widgets on screen as a person would, so that scripts can work them with real pointer events.

use glam::{DVec2, Vec2, Vec3};

use super::{
    Controls, WidgetData,
    behavior::Plan,
    constraint::Freedom,
    hold::{Press, Slide},
    settings::numbers,
};
use crate::{
    error::{Error, ErrorKind, Result},
    facade::Facade,
    graph::{Graph, Object},
    handle::ObjectId,
    math::{Glam, Matrix},
    pick::Picker,
    values::{Value, Values},
};

/// How many places on each mesh are tried before it counts as hidden.
const SAMPLES: usize = 96;
/// A dial is turned by at most this many degrees a move.
const DEGREES_A_MOVE: f32 = 20.0;
/// The fewest moves in a drag.
const MOVES: usize = 8;

/// Works out where the pointer must go in a scene.
pub struct Aim<'a> {
    controls: &'a Controls,
    values: &'a Values,
    graph: &'a Graph,
    picker: Picker<'a>,
}

impl<'a> Aim<'a> {
    /// For controls, their values, and the view in which they are seen.
    pub fn new(controls: &'a Controls, values: &'a Values, picker: Picker<'a>) -> Self {
        Self { controls, values, graph: picker.graph, picker }
    }

    /// A pixel at which a press lands on the widget or object with this name.
    pub fn click(&self, name: &str) -> Result<Vec2> {
        let (root, widget) = self.target(name)?;
        let Some(widget) = widget else { return Ok(self.spot(name, root, |_| Some(()))?.0) };
        // On a choice, the key that is down already: the click gives it the focus and changes nothing.
        let index = numbers(self.values.get(widget.value))[0] as usize;
        if index < widget.body.keys.len() {
            return self.key(name, widget, index);
        }
        // A press beside a knob would move it.
        let is_harmless = |press: &Press| {
            widget.behavior.travel().is_none() || self.graph.is_within(press.hit.object(), widget.body.carrier)
        };
        Ok(self.spot(name, widget.body.carrier, |press| is_harmless(press).then_some(()))?.0)
    }

    fn key(&self, name: &str, widget: &WidgetData, index: usize) -> Result<Vec2> {
        let is_on_it = |press: &Press| widget.key_at(self.graph, &press.hit).filter(|&found| found == index);
        Ok(self.spot(name, widget.body.keys[index], is_on_it)?.0)
    }

    /// The path of a drag that gives a widget a value, or takes a draggable object toward a position in the world. It
    /// is a single pixel if a click does that, and empty if there is nothing to do.
    pub fn drag(&self, name: &str, goal: Value) -> Result<Vec<Vec2>> {
        let (root, widget) = self.target(name)?;
        let Some(widget) = widget else { return self.drag_object(name, &self.graph[root], goal) };
        match widget.behavior.plan(self.values.get(widget.value), goal).map_err(|why| refusal(name, &why))? {
            Plan::Nothing => Ok(Vec::new()),
            Plan::Click => Ok(vec![self.click(name)?]),
            Plan::Key(index) => Ok(vec![self.key(name, widget, index)?]),
            Plan::Slide => self.slide(name, widget, goal),
        }
    }

    fn target(&self, name: &str) -> Result<(ObjectId, Option<&WidgetData>)> {
        let widgets = &self.controls.widgets;
        if let Some(widget) = widgets.iter().rfind(|widget| widget.settings.name == name) {
            return Ok((widget.root, Some(widget)));
        }
        self.graph.find(name).map(|object| (object, None)).ok_or_else(|| {
            let names: Vec<_> = widgets.iter().map(|widget| widget.settings.name.as_str()).collect();
            let known = if names.is_empty() { "no widgets".to_owned() } else { names.join(", ") };
            let message = format_args!("there is no widget or object named `{name}`; the scene has {known}");
            Error::of(ErrorKind::NotFound, message)
        })
    }

    fn slide(&self, name: &str, widget: &WidgetData, goal: Value) -> Result<Vec<Vec2>> {
        let grip = |leverage: f32| {
            self.spot(name, widget.body.carrier, |press| {
                let slide = widget.slide(self.graph, self.values.get(widget.value), press);
                slide.filter(|slide| slide.tracker.leverage() > leverage)
            })
        };
        let (first, Slide { tracker, start, span }) = grip(3.0).or_else(|_| grip(1.05))?;
        let fractions = DVec2::from(widget.settings.fractions(goal)).clamp(DVec2::splat(-0.05), DVec2::splat(1.05));
        let amount = (fractions - DVec2::from(start)).as_vec2() * span;
        let turns = widget.behavior.travel().is_some_and(|travel| matches!(travel.freedom, Freedom::Hinge(_)));
        let moves = if turns { ((amount.x.abs() / DEGREES_A_MOVE) as usize).min(10_000) + MOVES } else { MOVES };
        let rest = (1..=moves).map(|index| tracker.pixel_for(amount * index as f32 / moves as f32));
        std::iter::once(Some(first)).chain(rest).collect::<Option<_>>().ok_or_else(|| behind_camera(name))
    }

    fn drag_object(&self, name: &str, object: &Object, goal: Value) -> Result<Vec<Vec2>> {
        let Some(constraint) = self.controls.draggable(object.id()) else {
            return Err(refusal(name, "is not a widget, and is not draggable"));
        };
        let (first, hold) =
            self.spot(name, object.id(), |press| self.controls.object_hold(self.graph, object.id(), press))?;
        let (Value::Triple(goal), false) = (goal, matches!(constraint.freedom, Freedom::Hinge(_))) else {
            return Err(refusal(name, "can be dragged only to a position, as [x, y, z]"));
        };
        let to_parent =
            Matrix::from_glam(self.graph.parent_matrix(object.id())).inverse().map(Matrix::glam).unwrap_or_default();
        let offset = to_parent.transform_point3(goal.map(|x| x as f32).into()) - object.data().position;
        let amount = Vec2::from(hold.tracker.axes.map(|axis| offset.dot(axis) / axis.length_squared().max(1e-30)));
        let last = hold.tracker.pixel_for(amount).ok_or_else(|| behind_camera(name))?;
        // The detour makes even a tiny move a drag, not a click.
        Ok(vec![first, first + 8.0, first.midpoint(last), last])
    }

    /// The first pixel that shows a part of `group` and that `accept` takes, with what it made of it.
    fn spot<T>(&self, name: &str, group: ObjectId, accept: impl Fn(&Press) -> Option<T>) -> Result<(Vec2, T)> {
        // From behind, a widget is worked through its own plate.
        self.spot_on(name, group, group, &accept).or_else(|error| match self.controls.widget_of(self.graph, group) {
            Some(root) => self.spot_on(name, group, root, &accept).map_err(|_| error),
            None => Err(error),
        })
    }

    /// Aims at `group`, and takes a hit on any part of `whole`.
    fn spot_on<T>(
        &self,
        name: &str,
        group: ObjectId,
        whole: ObjectId,
        accept: impl Fn(&Press) -> Option<T>,
    ) -> Result<(Vec2, T)> {
        let view = self.picker.viewport.view(self.graph.layer_of(group));
        let mut why = "is outside the view".to_owned();
        let mut blocked = false;
        for point in self.sample_points(group) {
            let inside = |pixel: &Vec2| pixel.cmpge(Vec2::ZERO).all() && pixel.cmplt(view.size).all();
            let Some(pixel) = view.project(point).filter(inside) else { continue };
            let Some((hit, _)) = self.picker.under_pointer(pixel) else { continue };
            if self.graph.is_within(hit.object(), whole) {
                match accept(&Press { hit, pixel, viewport: self.picker.viewport }) {
                    Some(accepted) => return Ok((pixel, accepted)),
                    None if !blocked => why = "is too small on screen to work".to_owned(),
                    None => {}
                }
            } else if !std::mem::replace(&mut blocked, true) {
                why = match self.graph.lineage(hit.object()).map(Object::name).find(|name| !name.is_empty()) {
                    Some(blocker) if blocker == name => "faces away from the camera".to_owned(),
                    Some(blocker) => format!("is hidden behind `{blocker}`"),
                    None => "is hidden behind another object".to_owned(),
                };
            }
        }
        Err(refusal(name, if self.graph.is_shown(group) { &why } else { "is not visible" }))
    }

    /// The middle of each visible mesh of a group, and then points spread over their surfaces.
    fn sample_points(&self, group: ObjectId) -> Vec<Vec3> {
        let (mut middles, mut others) = (Vec::new(), Vec::new());
        for member in self.graph.family(group).into_iter().filter(|&member| self.graph.is_shown(member)) {
            let Some(mesh) = self.graph[member].mesh().map(Facade::data) else { continue };
            let world = self.graph.world_matrix(member);
            middles.push(world.transform_point3(mesh.bounds.center()));
            let triangles = &mesh.arrays.triangles;
            others.extend(triangles.iter().rev().step_by(triangles.len() / SAMPLES + 1).map(|triangle| {
                let corners = triangle.map(|vertex| mesh.arrays.positions[vertex as usize]);
                world.transform_point3(corners.into_iter().sum::<Vec3>() / 3.0)
            }));
        }
        middles.append(&mut others);
        middles
    }
}

fn behind_camera(name: &str) -> Error {
    refusal(name, "would have to pass behind the camera")
}

fn refusal(name: &str, why: &str) -> Error {
    Error::of(ErrorKind::Invalid, format_args!("`{name}` {why}"))
}
