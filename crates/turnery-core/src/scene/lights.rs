//! Adding, finding and removing lights.

use std::ops::{Index, IndexMut};

use super::Scene;
use crate::light::{Light, LightId};

impl Scene {
    /// Adds a light. The first one replaces the studio lights; at most 16 shine at once.
    pub fn add_light(&mut self, light: Light) -> &mut Light {
        self.0.graph.add_light(light)
    }

    /// Removes a light, if it is in this scene.
    pub fn remove_light(&mut self, light: LightId) {
        self.0.graph.remove_light(light);
    }

    /// A light, unless it was removed or belongs to another scene.
    pub fn light(&self, light: LightId) -> Option<&Light> {
        self.0.graph.light(light)
    }

    /// A light to change, unless it was removed or belongs to another scene.
    pub fn light_mut(&mut self, light: LightId) -> Option<&mut Light> {
        self.0.graph.light_mut(light)
    }

    /// Every light that was added. The studio's are not among them.
    pub fn lights(&self) -> impl Iterator<Item = &Light> {
        self.0.graph.lights()
    }
}

impl Index<LightId> for Scene {
    type Output = Light;
    #[track_caller]
    fn index(&self, light: LightId) -> &Light {
        &self.0.graph[light]
    }
}

impl IndexMut<LightId> for Scene {
    #[track_caller]
    fn index_mut(&mut self, light: LightId) -> &mut Light {
        &mut self.0.graph[light]
    }
}
