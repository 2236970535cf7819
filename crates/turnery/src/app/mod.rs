//! Running a scene in a window.

mod keyboard;
#[cfg(not(target_arch = "wasm32"))]
mod painter;
mod recorder;
mod remote;
mod screen;
mod session;
#[cfg(target_arch = "wasm32")]
pub(crate) mod web;
#[cfg(not(target_arch = "wasm32"))]
mod window;
#[cfg(not(target_arch = "wasm32"))]
mod window_input;
#[cfg(not(target_arch = "wasm32"))]
mod window_session;
#[cfg(not(target_arch = "wasm32"))]
mod window_toolbar;

use std::path::PathBuf;

use turnery_core::{error::Result, scene::Scene, stage::Frame};

pub use self::remote::Remote;
#[cfg(target_arch = "wasm32")]
use self::web as window;
use self::{recorder::Recorder, session::Session};
use crate::{Outputs, renderer::Backend};

type Callback<T> = Option<Box<dyn FnMut(T)>>;

/// A window that shows a scene. It draws only when something has changed, and otherwise sleeps.
///
/// ```no_run
/// use turnery::{App, Mesh, Scene};
///
/// let mut scene = Scene::new();
/// let die = scene.add(Mesh::cuboid([1.0; 3])).id();
/// App::new("A die").run(scene, move |scene, frame| {
///     scene[die].set_rotation([0.0, 90.0 * frame.time() as f32, 0.0]);
/// })?;
/// # Ok::<(), turnery::Error>(())
/// ```
pub struct App {
    title: String,
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page has the size of its frame"))]
    size: [u32; 2],
    remote: Remote,
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page chooses for itself"))]
    backend: Backend,
    recording: Option<PathBuf>,
    outputs: Outputs,
    on_start: Callback<String>,
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page has no paths"))]
    on_file_drop: Callback<Vec<PathBuf>>,
}

impl App {
    /// A window with this title, of 1280 by 720 logical pixels.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            size: [1280, 720],
            remote: Remote::new(),
            backend: Backend::Auto,
            recording: None,
            outputs: Outputs::unguarded(),
            on_start: None,
            on_file_drop: None,
        }
    }

    /// The window's first size, in logical pixels.
    #[must_use]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: [width.max(1), height.max(1)], ..self }
    }

    /// What draws the window. In a build with debug assertions, [`Backend::Auto`] also takes a software driver.
    #[must_use]
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Writes the user's input to a file as a [`Script`](crate::Script), from the opening of the latest scene on.
    #[must_use]
    pub fn record(self, script: impl Into<PathBuf>) -> Self {
        Self { recording: Some(script.into()), ..self }
    }

    /// The gate through which the recording and the toolbar's pictures are written. Without one, a recording replaces
    /// any file.
    #[must_use]
    pub fn outputs(self, outputs: Outputs) -> Self {
        Self { outputs, ..self }
    }

    /// Is told what draws the window, in words, once it is open.
    #[must_use]
    pub fn on_start(self, callback: impl FnMut(String) + 'static) -> Self {
        Self { on_start: Some(Box::new(callback)), ..self }
    }

    /// Is given the files that the user drops on the window.
    #[must_use]
    pub fn on_file_drop(self, callback: impl FnMut(Vec<PathBuf>) + 'static) -> Self {
        Self { on_file_drop: Some(Box::new(callback)), ..self }
    }

    /// A handle with which other threads can change what the window shows.
    pub fn remote(&self) -> Remote {
        self.remote.clone()
    }

    /// Shows the scene until the window is closed, and calls `update` before each frame.
    ///
    /// Call it on the main thread, for one window after another. In a web page it returns at once, and the scene runs on.
    ///
    /// # Errors
    /// If there is no display, or the recording cannot be written.
    pub fn run(self, scene: Scene, update: impl FnMut(&mut Scene, &Frame) + 'static) -> Result<()> {
        let mut session = Session::new(scene, Box::new(update), self.remote.clone());
        // A page has no files.
        if let Some(path) = self.recording.clone().filter(|_| cfg!(not(target_arch = "wasm32"))) {
            session.recorder = Some(Recorder::new(path, self.outputs.clone(), &mut session.stage)?);
        }
        window::run(self, session)
    }
}
