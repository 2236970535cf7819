//! A point list's name, standing for a key's list of vectors.

use std::sync::Arc;

use glam::DVec3;
use turnery_core::{facade::Facade, scene::Scene};

use super::{
    entry::Entry,
    form::Form,
    key::{Key, Kind},
    loading::Loading,
};
use crate::{diagnostic::Problem, expr::Scope};

/// The numbers of a key that names a list. There may be any number of them, so they are no part of a form's program.
pub(super) struct Listed {
    pub key: &'static str,
    /// Of the list, among the scene's.
    pub index: usize,
    /// How many of each point's coordinates the key takes.
    width: usize,
    seen: Option<Arc<[DVec3]>>,
    pub numbers: Vec<f64>,
}

impl Listed {
    /// Reads the list, and tells whether it has changed.
    pub fn refresh(&mut self, scene: &Scene) -> bool {
        let positions = &scene.data().controls.points[self.index].contents.positions;
        let has_changed = !self.seen.as_ref().is_some_and(|seen| Arc::ptr_eq(seen, positions));
        if has_changed {
            self.numbers = positions.iter().flat_map(|point| point.to_array().into_iter().take(self.width)).collect();
            self.seen = Some(positions.clone());
        }
        has_changed
    }

    /// Reads the list, and leaves the next refresh to count as a change.
    pub fn foresee(&mut self, scene: &Scene) {
        self.refresh(scene);
        self.seen = None;
    }

    pub fn point_count(&self) -> usize {
        self.numbers.len() / self.width
    }
}

impl Kind {
    /// If a point list can stand for it, how many of each point's coordinates it takes.
    pub fn listed_width(self) -> Option<usize> {
        match self {
            Self::List(Self::Vector) => Some(3),
            Self::List(Self::Pair) | Self::Ring => Some(2),
            _ => None,
        }
    }
}

impl Entry<'_> {
    /// Whether a key is given a point list's name.
    pub fn names_a_list(&self, key: &Key, scope: &Scope) -> bool {
        let is_name = |(text, _): (&str, _)| !matches!(key.kind, Kind::Ring) || scope.list(text.trim()).is_some();
        key.kind.listed_width().is_some() && self.text(key.name).is_some_and(is_name)
    }
}

impl Loading<'_> {
    /// Gives a form the lists that its keys name, and tells whether there are such lists.
    pub(super) fn attach_lists(&mut self, entry: &Entry, form: &mut Form) -> bool {
        let mut is_sound = true;
        for key in form.slots.iter().map(|slot| slot.key) {
            let (Some(width), Some((name, place))) = (key.kind.listed_width(), entry.text(key.name)) else { continue };
            if entry.item(key.name).is_some_and(|item| key.array_file(item).is_some()) {
                continue;
            } else if let Some(index) = self.list_named(&entry.home.full_name(name.trim())) {
                form.lists.push(Listed { key: key.name, index, width, seen: None, numbers: Vec::new() });
                continue;
            } else if matches!(key.kind, Kind::Ring) {
                continue;
            }
            let message = format!("expected a list for `{}`, but there is no point list named `{name}`", key.name);
            let problem = Problem::new(place.clone(), message)
                .suggest(name, entry.home.own(self.scene.point_lists().map(|it| it.name())));
            self.problems.push(problem.or_help("write the vectors in brackets, or add a table `[points.NAME]`"));
            is_sound = false;
        }
        is_sound
    }
}
