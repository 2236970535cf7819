//! Finds widgets on screen as a person would, so that scripts can work them with real pointer events.

use glam::{DVec2, Vec2, Vec3};

use super::{Kind, WidgetData, constraint::Freedom, hold::Slide, numbers};
use crate::{
    error::{Error, Result},
    facade::Facade,
    math::{Glam, Matrix},
    ray::Hit,
    scene::{Object, ObjectId, Scene, Value},
};

/// How many places on each mesh are tried before it counts as hidden.
const SAMPLES: usize = 96;
/// A dial is turned by at most this many degrees a move.
const DEGREES_A_MOVE: f32 = 20.0;
/// The fewest moves in a drag.
const MOVES: usize = 8;

/// Works out where the pointer must go in a scene.
pub struct Aim<'a>(pub &'a Scene);

impl Aim<'_> {
    /// A pixel at which a press lands on the widget or object with this name.
    pub fn click(&self, name: &str) -> Result<Vec2> {
        let (root, widget) = self.target(name)?;
        let (Some(widget), data) = (widget, self.0.data()) else {
            return Ok(self.spot(name, root, |_, _| Some(()))?.0);
        };
        // On a choice, the key that is down already: the click gives it the focus and changes nothing.
        let index = numbers(data.values.get(widget.value))[0] as usize;
        if index < widget.body.keys.len() {
            return self.key(name, widget, index);
        }
        // A press beside a knob would move it.
        let is_harmless =
            |hit: &Hit| widget.spec.kind.travel().is_none() || data.is_within(hit.object(), widget.body.carrier);
        Ok(self.spot(name, widget.body.carrier, |hit, _| is_harmless(hit).then_some(()))?.0)
    }

    fn key(&self, name: &str, widget: &WidgetData, index: usize) -> Result<Vec2> {
        let is_on_it = |hit: &Hit, _| self.0.data().key_at(widget, hit).filter(|&found| found == index);
        Ok(self.spot(name, widget.body.keys[index], is_on_it)?.0)
    }

    /// The path of a drag that gives a widget a value, or takes a draggable object toward a position in the world. It
    /// is a single pixel if a click does that, and empty if there is nothing to do.
    pub fn drag(&self, name: &str, goal: Value) -> Result<Vec<Vec2>> {
        let (root, widget) = self.target(name)?;
        let Some(widget) = widget else { return self.drag_object(name, &self.0[root], goal) };
        let refuse = |what: &str| Err(Error::new(format_args!("`{name}` {what}")));
        let now = self.0.data().values.get(widget.value);
        match (&widget.spec.kind, goal) {
            (Kind::Button, _) => refuse("is a button, which cannot be dragged; use `click`"),
            (Kind::Toggle, Value::Bool(_) | Value::Number(0.0 | 1.0)) => {
                Ok([self.click(name)?].into_iter().filter(|_| numbers(goal) != numbers(now)).collect())
            }
            (Kind::Toggle, _) => refuse("takes true or false"),
            (Kind::Choice { options }, _) => {
                match (0..options.len()).find(|&index| goal == Value::Number(index as f64)) {
                    Some(index) => Ok(vec![self.key(name, widget, index)?]),
                    None => refuse(&format!("takes an index from 0, or one of: {}", options.join(", "))),
                }
            }
            (Kind::Pad { .. }, Value::Pair(_)) => self.slide(name, widget, goal),
            (Kind::Pad { .. }, _) => refuse("takes two numbers, as [x, y]"),
            (_, Value::Number(_)) => self.slide(name, widget, goal),
            _ => refuse("takes a number"),
        }
    }

    fn target(&self, name: &str) -> Result<(ObjectId, Option<&WidgetData>)> {
        let list = &self.0.data().widgets.list;
        if let Some(widget) = list.iter().rfind(|widget| widget.spec.name == name) {
            return Ok((widget.root, Some(widget)));
        }
        self.0.find(name).map(|object| (object, None)).ok_or_else(|| {
            let names: Vec<_> = list.iter().map(|widget| widget.spec.name.as_str()).collect();
            let known = if names.is_empty() { "no widgets".to_owned() } else { names.join(", ") };
            Error::new(format_args!("there is no widget or object named `{name}`; the scene has {known}"))
        })
    }

    fn slide(&self, name: &str, widget: &WidgetData, goal: Value) -> Result<Vec<Vec2>> {
        let grip = |leverage: f32| {
            let slide = |hit: &Hit, pixel| self.0.data().slide(widget, hit, pixel);
            self.spot(name, widget.body.carrier, |hit, pixel| {
                slide(hit, pixel).filter(|it| it.track.leverage() > leverage)
            })
        };
        let (first, Slide { track, start, span }) = grip(3.0).or_else(|_| grip(1.05))?;
        let fractions = DVec2::from(widget.spec.fractions(goal)).clamp(DVec2::splat(-0.05), DVec2::splat(1.05));
        let amount = (fractions - DVec2::from(start)).as_vec2() * span;
        let turns = matches!(widget.spec.kind.travel(), Some((Freedom::Hinge(_), _)));
        let moves = if turns { ((amount.x.abs() / DEGREES_A_MOVE) as usize).min(10_000) + MOVES } else { MOVES };
        let rest = (1..=moves).map(|index| track.pixel_for(amount * index as f32 / moves as f32));
        std::iter::once(Some(first)).chain(rest).collect::<Option<_>>().ok_or_else(|| behind_camera(name))
    }

    fn drag_object(&self, name: &str, object: &Object, goal: Value) -> Result<Vec<Vec2>> {
        let data = self.0.data();
        let Some(constraint) = data.widgets.draggables.get(&object.id()) else {
            return Err(Error::new(format_args!("`{name}` is not a widget, and is not draggable")));
        };
        let (first, hold) = self.spot(name, object.id(), |hit, pixel| data.object_hold(object, hit, pixel))?;
        let (Value::Triple(goal), false) = (goal, matches!(constraint.freedom, Freedom::Hinge(_))) else {
            return Err(Error::new(format_args!("`{name}` can be dragged only to a position, as [x, y, z]")));
        };
        let to_parent = Matrix::from_glam(data.parent_matrix(object)).inverse().map(Matrix::glam).unwrap_or_default();
        let offset = to_parent.transform_point3(goal.map(|x| x as f32).into()) - object.data().position;
        let amount = Vec2::from(hold.track.axes.map(|axis| offset.dot(axis) / axis.length_squared().max(1e-30)));
        let last = hold.track.pixel_for(amount).ok_or_else(|| behind_camera(name))?;
        // The detour makes even a tiny move a drag, not a click.
        Ok(vec![first, first + 8.0, first.midpoint(last), last])
    }

    /// The first pixel that shows a part of `group` and that `accept` takes, with what it made of it.
    fn spot<T>(&self, name: &str, group: ObjectId, accept: impl Fn(&Hit, Vec2) -> Option<T>) -> Result<(Vec2, T)> {
        // From behind, a widget is worked through its own plate.
        self.spot_on(name, group, group, &accept).or_else(|error| match self.0.data().widget_of(group) {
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
        accept: impl Fn(&Hit, Vec2) -> Option<T>,
    ) -> Result<(Vec2, T)> {
        let data = self.0.data();
        let view = data.view(data.layer_of(group));
        let mut why = "is outside the view".to_owned();
        let mut blocked = false;
        for point in self.sample_points(group) {
            let inside = |pixel: &Vec2| pixel.cmpge(Vec2::ZERO).all() && pixel.cmplt(view.size).all();
            let Some(pixel) = view.project(point).filter(inside) else { continue };
            let Some((hit, _)) = data.pick_pixel(pixel) else { continue };
            if data.is_within(hit.object(), whole) {
                match accept(&hit, pixel) {
                    Some(accepted) => return Ok((pixel, accepted)),
                    None if !blocked => why = "is too small on screen to work".to_owned(),
                    None => {}
                }
            } else if !std::mem::replace(&mut blocked, true) {
                why = match data.lineage(hit.object()).map(Object::name).find(|name| !name.is_empty()) {
                    Some(blocker) if blocker == name => "faces away from the camera".to_owned(),
                    Some(blocker) => format!("is hidden behind `{blocker}`"),
                    None => "is hidden behind another object".to_owned(),
                };
            }
        }
        Err(Error::new(format_args!("`{name}` {}", if data.is_shown(group) { &why } else { "is not visible" })))
    }

    /// The middle of each visible mesh of a group, and then points spread over their surfaces.
    fn sample_points(&self, group: ObjectId) -> Vec<Vec3> {
        let (mut middles, mut others) = (Vec::new(), Vec::new());
        for member in self.0.data().family(group).into_iter().filter(|&member| self.0.data().is_shown(member)) {
            let Some(mesh) = self.0[member].mesh().map(Facade::data) else { continue };
            let world = self.0.data().world_matrix(member);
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
    Error::new(format_args!("`{name}` would have to pass behind the camera"))
}
