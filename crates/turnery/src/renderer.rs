//! Pictures without a window.

use std::path::Path;

use glam::UVec2;
use turnery_core::{
    draw::Composer,
    error::{Error, Result},
    facade::Facade,
    scene::Scene,
};
use turnery_gpu::Offscreen;

use crate::picture::Picture;

/// What draws a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// A hardware GPU if there is one, else the CPU.
    #[default]
    Auto,
    /// Any graphics driver, even one that works in software.
    Gpu,
    /// A ray tracer that needs no system library, and gives the same bytes for any number of threads.
    Cpu,
}

/// Draws scenes into pictures. Keep one for many pictures: opening a GPU and uploading meshes take time.
pub struct Renderer {
    gpu: Option<Offscreen>,
    /// Whether the CPU takes over a picture that the GPU cannot draw.
    may_fall_back: bool,
    composer: Composer,
}

/// Loading the drivers only to learn that there is no GPU would take longer than a picture on the CPU does.
pub(crate) fn may_have_gpu() -> bool {
    !cfg!(target_os = "linux") || ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"].iter().any(|node| Path::new(node).exists())
}

/// What draws, in words, given the GPU's if it is one.
pub(crate) fn describe(gpu: Option<&str>) -> String {
    gpu.map_or("cpu: the built-in ray tracer".to_owned(), |gpu| format!("gpu: {gpu}"))
}

impl Renderer {
    /// The longest side of a picture, in pixels.
    pub const MAX_SIDE: u32 = 16_384;

    /// Opens a back end.
    ///
    /// # Errors
    /// Only for [`Backend::Gpu`], if there is no graphics driver.
    pub fn new(backend: Backend) -> Result<Self> {
        let gpu = match backend {
            Backend::Auto => may_have_gpu().then(|| Offscreen::open(true).ok()).flatten(),
            Backend::Gpu => Some(Offscreen::open(false)?),
            Backend::Cpu => None,
        };
        Ok(Self { gpu, may_fall_back: backend == Backend::Auto, composer: Composer::default() })
    }

    /// What draws, in words.
    pub fn description(&self) -> String {
        describe(self.gpu.as_ref().map(Offscreen::description))
    }

    /// Fits the scene's view to this size, brings the scene up to date without moving its clock, and draws it.
    ///
    /// # Errors
    /// If a side is 0 or over [`Self::MAX_SIDE`], or the GPU fails.
    pub fn render(&mut self, scene: &mut Scene, width: u32, height: u32) -> Result<Picture> {
        if ![width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            return Err(Error::new(format_args!(
                "a picture's sides are 1 to {} pixels, not {width}x{height}",
                Self::MAX_SIDE
            )));
        }
        scene.set_view_size(width as f32, height as f32);
        let list = self.composer.compose(scene.data(), UVec2::new(width, height));
        let rgba = match self.gpu.as_mut().map(|gpu| gpu.render(&list)) {
            Some(Ok(rgba)) => rgba,
            Some(Err(error)) if !self.may_fall_back => return Err(error),
            _ => turnery_trace::render(&list),
        };
        Ok(Picture { width, height, rgba })
    }
}
