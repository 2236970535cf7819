//! The lights of a graph.

use std::ops::{Index, IndexMut};

use super::Graph;
use crate::{handle::LightId, light::Light};

/// A light, with its handle out of a program's reach.
pub(super) struct LightSlot {
    id: LightId,
    light: Light,
}

impl LightSlot {
    fn light(&self) -> &Light {
        self.light.id.check(&self.id);
        &self.light
    }

    fn light_mut(&mut self) -> &mut Light {
        self.light.id.renew(&self.id);
        &mut self.light
    }
}

impl Graph {
    /// Adds a light.
    pub fn add_light(&mut self, light: Light) -> &mut Light {
        self.lights.insert_with(|handle| LightSlot { id: LightId(handle), light }).light_mut()
    }

    /// Removes a light, if it is here.
    pub fn remove_light(&mut self, light: LightId) {
        self.lights.remove(light.0);
    }

    /// A light, if it is here.
    pub fn light(&self, light: LightId) -> Option<&Light> {
        self.lights.get(light.0).map(LightSlot::light)
    }

    /// A light to change, if it is here.
    pub fn light_mut(&mut self, light: LightId) -> Option<&mut Light> {
        self.lights.get_mut(light.0).map(LightSlot::light_mut)
    }

    /// Every light.
    pub fn lights(&self) -> impl Iterator<Item = &Light> {
        self.lights.values().map(LightSlot::light)
    }

    /// Every light, to change.
    pub fn lights_mut(&mut self) -> impl Iterator<Item = &mut Light> {
        self.lights.values_mut().map(LightSlot::light_mut)
    }
}

impl Index<LightId> for Graph {
    type Output = Light;
    #[track_caller]
    fn index(&self, id: LightId) -> &Light {
        self.lights.expect(id.0, "light").light()
    }
}

impl IndexMut<LightId> for Graph {
    #[track_caller]
    fn index_mut(&mut self, id: LightId) -> &mut Light {
        self.lights.expect_mut(id.0, "light").light_mut()
    }
}
