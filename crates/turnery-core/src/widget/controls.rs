//! Tells a scene's controls from the things that they control.

use rustc_hash::FxHashSet;

use super::Kind;
use crate::scene::{ObjectId, SceneData};

impl SceneData {
    /// Every object of every widget and panel. What a grip carries is the user's own geometry, and is left out.
    pub fn control_parts(&self) -> FxHashSet<ObjectId> {
        let widgets = self.widgets.list.iter().filter(|widget| !matches!(widget.spec.kind, Kind::Grip(_)));
        let roots = widgets.map(|widget| widget.root).chain(self.widgets.panels.iter().map(|panel| panel.root));
        roots.flat_map(|root| self.family(root)).collect()
    }
}
