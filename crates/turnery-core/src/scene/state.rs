//! The state: all that a user can change, each part by a name. A link holds it, and Reset puts it back.

use glam::Vec3;

use super::{SceneData, Setting, Value, ValueId};
use crate::{
    camera::{CameraData, Projection},
    error::{Error, ErrorKind, Result},
    facade::{Facade, FacadeMut},
    widget::{ListBeginnings, Placements, widen},
};

/// The state as the scene was first shown, with whatever options or code had set by then.
#[derive(Default)]
pub(super) struct Beginning {
    time: f64,
    /// The values that were not at their own starts.
    values: Vec<(ValueId, Value)>,
    placements: Placements,
    lists: ListBeginnings,
}

fn triple(vector: Vec3) -> Value {
    Value::Triple(vector.to_array().map(widen))
}

/// To a hundred-thousandth of `scale` or finer, which is less than a pixel, so that a link stays short.
fn rounded(vector: Vec3, scale: f32) -> Value {
    let decimals = (4.0 - scale.log10().floor()).clamp(0.0, 30.0) as usize;
    triple(vector.map(|number| format!("{number:.decimals$}").parse().unwrap_or(number)))
}

/// The camera has a `fov` only in perspective, and a `height` only without.
fn camera_member(camera: &CameraData, member: &str) -> Option<Value> {
    Some(match (member, camera.projection) {
        ("position", _) => triple(camera.position),
        ("look_at", _) => triple(camera.look_at),
        ("up", _) => triple(camera.up),
        ("fov", Projection::Perspective { fov }) => Value::Number(widen(fov)),
        ("height", Projection::Orthographic { height }) => Value::Number(widen(height)),
        _ => return None,
    })
}

fn as_vector(name: &str, value: Value) -> Result<Vec3> {
    let vector = if let Value::Triple(triple) = value { Vec3::from(triple.map(|it| it as f32)) } else { Vec3::NAN };
    let refusal = || Error::of(ErrorKind::Invalid, format_args!("`{name}` takes three numbers, as [x, y, z]"));
    Some(vector).filter(|vector| vector.length().is_finite()).ok_or_else(refusal)
}

fn as_number_below(name: &str, value: Value, limit: f32) -> Result<f32> {
    match value {
        Value::Number(number) if number > 0.0 && number < limit.into() => Ok(number as f32),
        _ => Err(Error::of(ErrorKind::Invalid, format_args!("`{name}` takes a number between 0 and {limit}"))),
    }
}

impl SceneData {
    /// Takes the state as it is for the one that links start from, and that Reset goes back to.
    pub(crate) fn begin_state(&mut self) {
        let values = self.settable_values().into_iter().map(|id| (id, self.values.get(id)));
        self.beginning = Beginning {
            time: self.session.time,
            values: values.filter(|&(id, value)| value != self.values.initial(id)).collect(),
            placements: self.controls.placements(&self.graph),
            lists: self.controls.points.beginnings(),
        };
    }

    /// Makes what has been set so far count as the scene's own: no step to undo, and no event for a program.
    pub fn take_as_authored(&mut self) {
        self.controls.forget_history();
        self.controls.actions.clear();
    }

    /// Every value but those of formulas and buttons.
    fn settable_values(&self) -> Vec<ValueId> {
        let mut all: Vec<_> = self.values.named().map(|(_, id)| id).collect();
        for (id, springs_back) in self.controls.held_values() {
            match all.iter().position(|&known| known == id) {
                Some(index) if springs_back => _ = all.remove(index),
                None if !springs_back => all.push(id),
                _ => {}
            }
        }
        all.retain(|&id| !self.values.domain(id).computed);
        all
    }

    /// The settable values that differ from their beginnings, each with its beginning.
    fn changed_values(&self) -> Vec<(ValueId, Value)> {
        let beginning = |id: ValueId| {
            let known = self.beginning.values.iter().find(|&&(known, _)| known == id);
            known.map_or(self.values.initial(id), |&(_, value)| value)
        };
        let values = self.settable_values().into_iter().map(|id| (id, beginning(id)));
        values.filter(|&(id, beginning)| self.values.get(id) != beginning).collect()
    }

    /// What a value, a point list, a movable object's `NAME.position`, `.rotation` or `.scale`, or a member of `camera`
    /// holds.
    pub fn state(&self, name: &str) -> Option<Setting> {
        let value = self.values.find(name).map(|id| self.values.get(id));
        let transform = || self.controls.transform(&self.graph, name).map(triple);
        let camera = || camera_member(self.camera.data(), name.strip_prefix("camera.")?);
        let list = || self.controls.points.items(name).map(Setting::List);
        value.or_else(transform).or_else(camera).map(Setting::Value).or_else(list)
    }

    /// Whether a name takes a list. Three points are spelt as a matrix is, so only the name can tell.
    pub fn takes_list(&self, name: &str) -> bool {
        matches!(self.state(name), Some(Setting::List(_)))
    }

    /// Sets one of those as the user would, within its range, its step or its constraint.
    ///
    /// # Errors
    /// If nothing has that name, it holds another type, or it comes from a formula.
    pub fn set_state(&mut self, name: &str, setting: &Setting) -> Result<()> {
        match setting {
            Setting::Value(value) => self.set_single(name, *value),
            Setting::List(items) => (self.controls.set_items(name, items))
                .map_err(|wanted| Error::of(ErrorKind::Invalid, format_args!("`{name}` takes {wanted}"))),
        }
    }

    fn set_single(&mut self, name: &str, value: Value) -> Result<()> {
        self.begin_slides();
        if let Some(id) = self.values.find(name) {
            // The store checks and converts it, and the change is then made again by hand.
            let before = self.values.get(id);
            self.values.set_by_name(name, value)?;
            let after = self.values.get(id);
            self.values.set(id, before);
            self.controls.set_by_hand(&mut self.values, id, after);
            // What is set after it must not be overruled on the way there.
            if self.figures.slides.as_ref().is_some_and(|slides| slides.value == id) {
                self.jump_to_slide();
            }
        } else if self.controls.transform(&self.graph, name).is_some() {
            self.controls.set_transform(&mut self.graph, name, as_vector(name, value)?);
        } else if let Some(member @ ("position" | "look_at" | "up" | "fov" | "height")) = name.strip_prefix("camera.") {
            self.set_camera_member(name, member, value)?;
        } else {
            return Err(self.unknown_state(name));
        }
        Ok(())
    }

    fn set_camera_member(&mut self, name: &str, member: &str, value: Value) -> Result<()> {
        // What is not set stays as framing has it.
        self.frame_camera();
        match member {
            "position" => self.camera.set_position(as_vector(name, value)?),
            "look_at" => self.camera.look_at(as_vector(name, value)?),
            "up" => self.camera.set_up(as_vector(name, value)?),
            "fov" => self.camera.set_perspective(as_number_below(name, value, 180.0)?),
            _ => self.camera.set_orthographic(as_number_below(name, value, 1e12)?),
        };
        self.camera.data_mut().framing = None;
        self.session.user_moved_camera = true;
        self.session.was_camera_set = true;
        Ok(())
    }

    /// The error for a name that is no part of the state, with those that are.
    pub fn unknown_state(&self, name: &str) -> Error {
        let movables = self.controls.movables(&self.graph).into_iter().map(|object| self.graph[object].name());
        let places = movables.filter(|name| !name.is_empty()).take(8).map(|name| format!("{name}.position"));
        let lists = self.controls.points.all().iter().map(|list| list.name());
        let names = self.values.named().map(|(name, _)| name).chain(lists);
        let known: Vec<_> = names.map(str::to_owned).chain(places).collect();
        let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        Error::of(
            ErrorKind::NotFound,
            format_args!("there is no widget or value named `{name}`; the scene has {known}"),
        )
    }

    /// Whether a value moves or jumps by itself now, and so is no choice of the user's.
    pub fn changes_by_itself(&self, value: ValueId) -> bool {
        self.self_changing.contains(&value) || self.controls.playing(&self.values).any(|id| id == value)
    }

    /// What a link holds: the parts of the state that differ from its beginning, in the order in which to set them.
    pub fn changed_state(&self) -> Vec<(String, Setting)> {
        let changed = self.changed_values();
        let is_shared = |id: ValueId| {
            let against_slide = self.figures.slides.as_ref().and_then(|slides| slides.is_overruled(id, &self.values));
            against_slide.unwrap_or_else(|| changed.iter().any(|it| it.0 == id)) && !self.changes_by_itself(id)
        };
        let values = self.values.named().filter(|&(_, id)| is_shared(id));
        let mut state: Vec<_> = values.map(|(name, id)| (name.to_owned(), self.values.get(id))).collect();
        let transforms = self.controls.changed_transforms(&self.graph, &self.beginning.placements);
        state.extend(transforms.into_iter().map(|(name, vector)| (name, rounded(vector, vector.length().min(1.0)))));
        if self.has_users_camera() {
            let camera = self.camera.data();
            let lens = ["fov", "height"].into_iter().filter_map(|it| Some((it, camera_member(camera, it)?)));
            let lens = lens.filter(|_| !self.viewer.has_home_projection(camera));
            let [position, look_at] = [camera.position, camera.look_at].map(|it| rounded(it, camera.distance()));
            let pose = [("position", position), ("look_at", look_at), ("up", rounded(camera.up, camera.up.length()))];
            state.extend(pose.into_iter().chain(lens).map(|(member, value)| (format!("camera.{member}"), value)));
        }
        let lists = self.controls.points.changes(&self.beginning.lists).into_iter();
        let state = state.into_iter().map(|(name, value)| (name, Setting::Value(value)));
        state.chain(lists.map(|(name, items)| (name, Setting::List(items)))).collect()
    }

    /// Puts back all of the state but the values with these names.
    pub(crate) fn revert_state(&mut self, kept: &[&str]) {
        let is_kept = |id: ValueId| kept.iter().any(|name| self.values.find(name) == Some(id));
        let mut values = self.changed_values();
        values.retain(|&(id, _)| !self.changes_by_itself(id) && !is_kept(id));
        self.put_back(values);
    }

    /// Whether a name is a button's.
    pub(crate) fn springs_back(&self, name: &str) -> bool {
        self.controls.held_values().any(|(id, springs_back)| springs_back && self.values.find(name) == Some(id))
    }

    /// Puts back the state, the aids and the values that change by themselves; and the clock, unless a program that
    /// runs the scene may count on it.
    pub(crate) fn reset(&mut self) {
        self.put_back(self.changed_values());
        self.viewer.restore_aids(&mut self.look);
        self.subject.forget();
        self.figures.start_afresh();
        if self.viewer.is_on {
            self.session.time = self.beginning.time;
        }
    }

    fn put_back(&mut self, values: Vec<(ValueId, Value)>) {
        self.controls.put_back_lists(&self.beginning.lists);
        let (playing, slide) = (self.controls.play_keys(&self.values), self.figures.slides.as_ref().map(|it| it.value));
        let turns_slide = values.iter().any(|it| Some(it.0) == slide);
        for &(id, value) in &values {
            self.controls.set_by_hand(&mut self.values, id, value);
        }
        self.controls.put_back(&mut self.graph, &self.beginning.placements);
        if std::mem::take(&mut self.session.user_moved_camera) {
            self.viewer.restore_camera(&mut self.camera);
        }
        if turns_slide {
            self.jump_to_slide();
        }
        // Neither that slide nor the hand that put a slider back has the last word.
        playing.into_iter().chain(values).for_each(|(id, value)| self.values.set(id, value));
    }
}
