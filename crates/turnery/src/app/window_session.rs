//! A session in a native window, which can be hidden, shrunk to nothing, or closed between two frames.

use std::{io::Write, sync::Arc};

use glam::UVec2;
use turnery_core::{
    draw::DrawList,
    error::{Error, ErrorExt, Result},
    input::Input,
};

use super::{
    screen::{Occasion, Screen, Showing},
    session::Session,
};

pub(super) struct WindowSession {
    pub session: Session,
    /// Whether input or a message is waiting for a frame.
    has_news: bool,
    /// Whether the window has no area, which is how Windows minimises one.
    is_collapsed: bool,
    /// The size in physical pixels, and the pixel ratio, of the last frame.
    last_view: Option<(UVec2, f32)>,
}

/// Where the frame goes that is only run to use up the last input.
struct Nowhere;

impl Screen for Nowhere {
    fn show(&mut self, _: &Arc<DrawList>, _: Occasion) -> Result<Showing> {
        Ok(Showing::Finished)
    }
}

/// A desktop program may have no terminal left, which is no reason for it to panic.
pub(super) fn print_warning(warning: impl std::fmt::Display) {
    _ = writeln!(std::io::stderr(), "{warning}");
}

impl WindowSession {
    pub fn new(session: Session) -> Self {
        Self { session, has_news: true, is_collapsed: false, last_view: None }
    }

    pub fn push(&mut self, input: Input) {
        self.session.push(input);
        self.has_news = true;
    }

    /// Obeys the remote control at once, since a hidden window may get no frame in which to do so.
    pub fn receive_messages(&mut self) {
        self.session.receive_messages();
        self.has_news = true;
    }

    pub fn resize(&mut self, size: UVec2) {
        self.is_collapsed = size.min_element() == 0;
        self.session.invalidate();
    }

    pub fn wants_frame(&self, is_occluded: bool) -> bool {
        !self.is_collapsed && (self.has_news || self.session.wants_frame() && !is_occluded)
    }

    /// Steps and draws. With no area it does neither, so that the scene's layout and the recording never see that size.
    pub fn frame(&mut self, screen: &mut impl Screen, size: UVec2, pixel_ratio: f32) -> Result<()> {
        self.is_collapsed = size.min_element() == 0;
        if self.is_collapsed {
            return Ok(());
        }
        (self.has_news, self.last_view) = (false, Some((size, pixel_ratio)));
        let outcome = self.session.frame(screen, size, pixel_ratio);
        self.session.stage.scene_mut().take_warnings().iter().for_each(print_warning);
        outcome
    }

    /// Acts on the input that came since the last frame, and saves the recording, however the window ended.
    pub fn finish(mut self, mut outcome: Result<()>) -> Result<()> {
        if let Some((size, pixel_ratio)) = self.last_view.filter(|_| self.has_news && outcome.is_ok()) {
            outcome = self.frame(&mut Nowhere, size, pixel_ratio);
        }
        let saved = self.session.recorder.as_ref().map_or(Ok(()), |recorder| recorder.save(&self.session.stage));
        match (outcome, saved) {
            (Err(first), Err(second)) if first != second => {
                Err(Error::from_all([first.diagnostics(), second.diagnostics()].concat()).unwrap_or(first))
            }
            (outcome, saved) => outcome.and(saved),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use glam::Vec2;
    use turnery_core::{error::ErrorKind, facade::Facade, scene::Scene};

    use super::*;
    use crate::{
        Outputs,
        app::{Remote, recorder::Recorder},
    };

    const SIZE: UVec2 = UVec2::new(320, 240);

    /// The size of each frame that was shown.
    impl Screen for Vec<UVec2> {
        fn show(&mut self, list: &Arc<DrawList>, _: Occasion) -> Result<Showing> {
            self.push(list.size);
            Ok(Showing::Finished)
        }
    }

    fn recording_to(script: &Path, remote: Remote) -> WindowSession {
        let mut session = Session::new(Scene::new(), Box::new(|_, _| {}), remote);
        session.recorder = Some(Recorder::new(script.to_owned(), Outputs::new(), &mut session.stage).unwrap());
        WindowSession::new(session)
    }

    #[test]
    fn a_window_with_no_area_draws_nothing_and_keeps_its_size() {
        let (folder, remote, mut shown) = (tempfile::tempdir().unwrap(), Remote::new(), Vec::new());
        let mut window = recording_to(&folder.path().join("a.script"), remote.clone());
        window.frame(&mut shown, SIZE, 1.0).unwrap();
        let recorded = window.session.stage.recording().len();
        for size in [UVec2::ZERO, UVec2::new(320, 0)] {
            window.resize(size);
            assert!(!window.wants_frame(false));
            window.frame(&mut shown, size, 1.0).unwrap();
        }
        assert_eq!((&shown[..], window.session.stage.recording().len()), (&[SIZE][..], recorded));
        assert_eq!(window.session.stage.scene().data().session.view_size, SIZE.as_vec2());

        remote.close();
        window.receive_messages();
        assert!(window.session.is_closed);
        window.resize(SIZE);
        assert!(window.wants_frame(false));
        window.frame(&mut shown, SIZE, 1.0).unwrap();
        assert_eq!(shown, [SIZE; 2]);
    }

    #[test]
    fn the_end_saves_input_that_no_frame_has_seen() {
        let folder = tempfile::tempdir().unwrap();
        let script = folder.path().join("a.script");
        let mut window = recording_to(&script, Remote::new());
        window.frame(&mut Nowhere, SIZE, 1.0).unwrap();
        window.push(Input::Move(Vec2::new(12.0, 34.0)));
        window.finish(Ok(())).unwrap();
        assert!(std::fs::read_to_string(script).unwrap().contains("move 12 34"));
    }

    #[test]
    fn a_recording_that_cannot_be_saved_does_not_hide_the_failure_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let window = recording_to(&folder.path().join("file/a.script"), Remote::new());
        std::fs::write(folder.path().join("file"), "").unwrap();
        let error = window.finish(Err(Error::of(ErrorKind::Device, "lost"))).unwrap_err();
        assert!(error.kind() == ErrorKind::Device && error.to_string().contains("a.script"), "{error}");
    }
}
