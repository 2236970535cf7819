//! What puts frames into a native window: the GPU back end, or the CPU one, which needs no graphics driver.

use std::{num::NonZeroU32, sync::Arc};

use glam::UVec2;
use softbuffer::SoftBufferError;
use turnery_core::{
    draw::DrawList,
    error::{Error, ErrorKind, Result},
};
use turnery_gpu::Canvas;
use winit::window::Window;

use super::screen::{GpuFrames, Occasion, Screen, Showing, TracedFrames};
use crate::{
    failover::Failover,
    renderer::{Backend, describe, may_have_gpu},
};

/// A pixel's unused byte. Weston's software renderer copies it as alpha, and 0 would leave a hole in screenshots.
const PADDING: u8 = if cfg!(target_os = "linux") { u8::MAX } else { 0 };

type CpuSurface = softbuffer::Surface<Arc<Window>, Arc<Window>>;

/// Tells the window of each frame just before it is presented. Wayland then holds the next redraw back until the frame
/// has been seen, which is its only sign that a window is hidden.
pub(super) struct Painter {
    gpu: Failover<GpuFrames>,
    traced: TracedFrames,
    /// Made for the first frame that the CPU draws.
    cpu: Option<CpuSurface>,
    backend: Backend,
    window: Arc<Window>,
}

fn open_canvas(window: &Arc<Window>, backend: Backend) -> Result<GpuFrames> {
    // The ray tracer outruns a software driver several times over, unless it is built without optimisation.
    let hardware_only = backend == Backend::Auto && !cfg!(debug_assertions);
    let no_hardware = || Error::of(ErrorKind::Device, "there is no hardware GPU");
    if hardware_only && !may_have_gpu() {
        return Err(no_hardware());
    }
    let canvas = pollster::block_on(Canvas::open(window.clone()))?;
    if hardware_only && canvas.is_software() { Err(no_hardware()) } else { Ok(GpuFrames::new(canvas)) }
}

impl Painter {
    pub fn open(window: Arc<Window>, backend: Backend) -> Result<Self> {
        let canvas = match backend {
            Backend::Auto => open_canvas(&window, backend).ok(),
            Backend::Gpu => Some(open_canvas(&window, backend)?),
            Backend::Cpu => None,
        };
        let gpu = Failover::new(canvas, backend == Backend::Auto);
        Ok(Self { gpu, traced: TracedFrames::default(), cpu: None, backend, window })
    }

    pub fn window(&self) -> &Window {
        &self.window
    }

    pub fn description(&self) -> String {
        describe(self.gpu.device().map(|frames| frames.canvas.description()))
    }

    /// What was done about a GPU that failed, once.
    pub fn take_warning(&mut self) -> Option<Error> {
        self.gpu.take_warning()
    }
}

fn present(
    surface: &mut Option<CpuSurface>,
    window: &Arc<Window>,
    size: UVec2,
    rgba: &[[u8; 4]],
) -> Result<(), SoftBufferError> {
    let surface = match surface {
        Some(surface) => surface,
        none => none.insert(CpuSurface::new(&softbuffer::Context::new(window.clone())?, window.clone())?),
    };
    let [width, height] = size.to_array().map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
    surface.resize(width, height)?;
    let mut buffer = surface.buffer_mut()?;
    for (pixel, &[red, green, blue, _]) in buffer.iter_mut().zip(rgba) {
        *pixel = u32::from_be_bytes([PADDING, red, green, blue]);
    }
    window.pre_present_notify();
    buffer.present()
}

impl Screen for Painter {
    fn show(&mut self, list: &Arc<DrawList>, occasion: Occasion) -> Result<Showing> {
        let reopen = || open_canvas(&self.window, self.backend);
        let show = |frames: &mut GpuFrames| frames.show(list, occasion, || self.window.pre_present_notify());
        if let Some(showing) = self.gpu.draw(reopen, show)? {
            return Ok(showing);
        }
        let failure = |cause| Error::of(ErrorKind::Device, format_args!("cannot draw into the window: {cause}"));
        self.traced.show(list, occasion, |rgba| present(&mut self.cpu, &self.window, list.size, rgba).map_err(failure))
    }
}
