//! Writes what the user has changed in a scene back into its document.

mod camera;
mod editor;
mod objects;
mod points;
mod rounding;
mod values;

use turnery_core::{
    error::{Diagnostic, Error, ErrorExt, ErrorKind, Result},
    facade::{Facade, FacadeMut},
    scene::{Scene, Value, ValueId},
    widget::Contents,
};

use self::editor::Editor;
use super::origin::Origin;
use crate::document::Document;

/// A scene's file as it would be with what the user has changed: values, point lists, dragged objects and the camera.
///
/// Only those keys change, and every other byte stays. Write [`document`](Self::document) to the file, and then
/// [`commit`](Self::commit).
#[derive(Clone, Debug)]
pub struct WriteBack {
    original: Document,
    document: Document,
    written: Vec<String>,
    warnings: Vec<Diagnostic>,
    /// The values that have a new start.
    starts: Vec<(ValueId, Value)>,
    /// Likewise the point lists, by their indices.
    list_starts: Vec<(usize, Contents)>,
    has_camera: bool,
}

impl WriteBack {
    /// Works out the new file. Neither the scene nor any file is changed.
    ///
    /// # Errors
    /// If the scene did not come from a scene file or a document, or the new file would be too large.
    pub fn of(scene: &Scene) -> Result<Self> {
        let origin = Origin::of(scene).ok_or_else(|| {
            Error::of(ErrorKind::Unsupported, "only a scene that came from a scene file can be saved")
        })?;
        let (original, changes) = (origin.document.clone(), scene.data().user_changes());
        let mut editor = Editor::new(scene, original.clone());
        let starts = values::write(&mut editor, origin);
        let list_starts = points::write(&mut editor, origin);
        objects::write(&mut editor, origin, &changes.objects);
        let may_differ = changes.camera || scene.data().session.was_camera_set || origin.has_saved_camera;
        let has_camera = may_differ && camera::write(&mut editor, &origin.camera);

        // It is read again so that its places, and so those of the warnings, are in the new text.
        let document = Document::from_bytes(original.name(), &editor.document.to_bytes())?;
        let problems = editor.omissions.iter().map(|omission| omission.problem(&document).error());
        let warnings = problems.flat_map(Error::into_warnings).collect();
        Ok(Self { original, document, written: editor.written, warnings, starts, list_starts, has_camera })
    }

    /// The file as it was loaded, or last committed. If the file now holds other bytes, someone else has changed it.
    pub fn original(&self) -> &Document {
        &self.original
    }

    /// The new file.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The keys that were set, such as `widget.red.value`. If there are none, the file is as it was.
    pub fn written(&self) -> &[String] {
        &self.written
    }

    /// What the user changed but the file cannot say, each at its place in the new file.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Tells the scene that the new document is now its file, so that a later save starts from there.
    ///
    /// It does nothing to any other scene, nor to one that was reloaded or saved meanwhile.
    pub fn commit(self, scene: &mut Scene) {
        let is_ours = |origin: &&mut Origin| origin.document.start() == self.original.start();
        let Some(origin) = Origin::of_mut(scene).filter(is_ours) else { return };
        origin.document = self.document;
        origin.has_saved_camera |= self.has_camera;
        for (index, start) in self.list_starts {
            scene.data_mut().controls.points[index].start = start;
        }
        let values = &mut scene.data_mut().values;
        for (id, start) in self.starts {
            let present = values.get(id);
            values.start_at(id, start);
            values.set(id, present);
        }
    }
}
