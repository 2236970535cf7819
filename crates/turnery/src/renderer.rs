//! Pictures without a window.

use glam::UVec2;
use turnery_core::{
    draw::Composer,
    error::{Error, ErrorKind, Result},
    facade::{Facade, FacadeMut},
    scene::Scene,
};
use turnery_gpu::Offscreen;
pub(crate) use turnery_gpu::may_have_gpu;

use crate::{failover::Failover, picture::Picture};

/// What draws a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// A hardware GPU if there is one, else the CPU. A GPU that fails is opened anew, or the CPU takes over, with a
    /// warning.
    #[default]
    Auto,
    /// Any graphics driver, even one that works in software. Its failure is an error.
    Gpu,
    /// A ray tracer that needs no system library, and gives the same bytes for any number of threads.
    Cpu,
}

/// Draws scenes into pictures. Keep one for many pictures: opening a GPU and uploading meshes take time.
///
/// ```
/// use turnery::{Backend, Mesh, Renderer, Scene};
///
/// let mut scene = Scene::new();
/// scene.add(Mesh::torus(1.0, 0.5));
/// let picture = Renderer::new(Backend::Cpu)?.render(&mut scene, 160, 120)?;
/// assert!(picture.to_png().starts_with(b"\x89PNG"));
/// # Ok::<(), turnery::Error>(())
/// ```
pub struct Renderer {
    gpu: Failover<Offscreen>,
    backend: Backend,
    composer: Composer,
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
        Ok(Self { gpu: Failover::new(gpu, backend == Backend::Auto), backend, composer: Composer::default() })
    }

    /// What draws, in words.
    pub fn description(&self) -> String {
        describe(self.gpu.device().map(Offscreen::description))
    }

    /// Fits the scene's view to this size, brings the scene up to date without moving its clock, and draws it.
    ///
    /// # Errors
    /// If a side is 0 or over [`Self::MAX_SIDE`], or the GPU fails under [`Backend::Gpu`]. Under [`Backend::Auto`]
    /// that is one of the scene's [warnings](Scene::take_warnings).
    pub fn render(&mut self, scene: &mut Scene, width: u32, height: u32) -> Result<Picture> {
        if ![width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            let kind = if width.min(height) == 0 { ErrorKind::Invalid } else { ErrorKind::TooLarge };
            let longest = Self::MAX_SIDE;
            return Err(Error::of(
                kind,
                format_args!("a picture's sides are 1 to {longest} pixels, not {width}x{height}"),
            ));
        }
        scene.set_view_size(width as f32, height as f32);
        let list = self.composer.compose(scene.data(), UVec2::new(width, height));
        let is_auto = self.backend == Backend::Auto;
        let drawn = if is_auto && self.gpu.device().is_some_and(|gpu| !gpu.can_hold(list.size)) {
            None
        } else {
            self.gpu.draw(|| Offscreen::open(is_auto), |gpu| gpu.render(&list))?
        };
        if let Some(warning) = self.gpu.take_warning() {
            scene.data_mut().session.warn(warning);
        }
        let rgba = drawn.unwrap_or_else(|| turnery_trace::render(&list));
        Ok(Picture { width, height, rgba })
    }
}
