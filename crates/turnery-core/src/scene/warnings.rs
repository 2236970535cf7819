//! Problems in spite of which a scene goes on.

use super::{Object, ObjectId, Scene, SceneData};
use crate::{
    error::{Diagnostic, Error, ErrorKind},
    facade::Facade,
    mesh::ShownText,
    text,
};

impl Scene {
    /// The warnings since the last call: a missing texture, say, or an expression that gave no number.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.take_diagnostics().iter().map(Diagnostic::to_string).collect()
    }

    /// As [`Self::take_warnings`], each with its kind and its place.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        self.0.look_for_faulty_text();
        std::mem::take(&mut self.0.session.warnings)
    }
}

impl SceneData {
    /// Text is laid out with no scene at hand, so it is the scene that has to notice.
    fn look_for_faulty_text(&mut self) {
        let objects = self.graph.objects().filter_map(|object| Some((object.id(), object.mesh()?)));
        for (object, mesh) in objects.chain(self.figures.marks().map(|mark| (ObjectId::default(), &mark.mesh))) {
            let ShownText { is_cut, missing, fault, .. } = &mesh.data().text;
            let lineage = || self.graph.lineage(object);
            let what = || {
                let name = lineage().map(Object::name).find(|name| !name.is_empty());
                name.map_or("a text".to_owned(), |name| format!("the text of `{name}`"))
            };
            if *is_cut && !self.session.has_warned_of_cut_text {
                self.session.warn_of_cut_text(text::too_long(&what()));
            }
            if let Some(fault) = fault.as_ref().filter(|&fault| self.session.formula_faults.insert(fault.clone())) {
                self.session.warn(Error::of(ErrorKind::Invalid, format_args!("in a formula: {fault}")).at(what()));
            }
            // The viewer's own messages may quote anything.
            let is_message = || lineage().any(|it| it.data().furniture) && !lineage().any(|it| it.data().is_control);
            if missing.is_empty() || is_message() {
                continue;
            }
            let missing = self.session.note_missing(missing);
            if !missing.is_empty() {
                self.session.warn(Error::of(ErrorKind::NotFound, text::missing_warning(&missing)).at(what()));
            }
        }
    }
}
