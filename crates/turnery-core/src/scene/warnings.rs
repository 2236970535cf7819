//! Problems in spite of which a scene goes on.

use super::{Object, Scene, SceneData};
use crate::{error::Diagnostic, facade::Facade, text};

impl Scene {
    /// The warnings since the last call: a missing texture, say, or an expression that gave no number.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.take_diagnostics().iter().map(Diagnostic::to_string).collect()
    }

    /// As [`Self::take_warnings`], each with its kind and its place.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        self.0.look_for_cut_text();
        std::mem::take(&mut self.0.session.warnings)
    }
}

impl SceneData {
    /// Text is laid out with no scene at hand, so it is the scene that has to notice.
    fn look_for_cut_text(&mut self) {
        let is_cut = |object: &&Object| object.mesh().is_some_and(|mesh| mesh.data().is_cut_text);
        if !self.session.has_warned_of_cut_text
            && let Some(object) = self.graph.objects().find(is_cut)
        {
            let name = self.graph.lineage(object.id()).map(Object::name).find(|name| !name.is_empty());
            let what = name.map_or("a text".to_owned(), |name| format!("the text of `{name}`"));
            self.session.warn_of_cut_text(text::too_long(&what));
        }
    }
}
