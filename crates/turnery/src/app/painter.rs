//! What puts frames into a native window: the GPU back end, or the CPU one, which needs no graphics driver.

use std::{num::NonZeroU32, sync::Arc};

use turnery_core::{
    draw::DrawList,
    error::{Error, Result},
};
use turnery_gpu::Canvas;
use winit::window::Window;

use super::session::Screen;
use crate::renderer::{Backend, describe, may_have_gpu};

pub(super) enum Painter {
    Gpu(Box<Canvas>),
    Cpu(softbuffer::Surface<Arc<Window>, Arc<Window>>),
}

impl Painter {
    pub fn open(window: &Arc<Window>, backend: Backend) -> Result<Self> {
        // The ray tracer outruns a software driver several times over, unless it is built without optimisation.
        let hardware_only = backend == Backend::Auto && !cfg!(debug_assertions);
        if backend != Backend::Cpu && (!hardware_only || may_have_gpu()) {
            match pollster::block_on(Canvas::open(window.clone())) {
                Ok(canvas) if !(hardware_only && canvas.is_software()) => return Ok(Self::Gpu(Box::new(canvas))),
                Err(error) if backend == Backend::Gpu => return Err(error),
                _ => {}
            }
        }
        let context = softbuffer::Context::new(window.clone()).map_err(Error::new)?;
        softbuffer::Surface::new(&context, window.clone()).map(Self::Cpu).map_err(Error::new)
    }

    pub fn description(&self) -> String {
        describe(if let Self::Gpu(canvas) = self { Some(canvas.description()) } else { None })
    }
}

impl Screen for Painter {
    fn show(&mut self, list: &DrawList) -> Result<bool> {
        let surface = match self {
            Self::Gpu(canvas) => return canvas.show(list),
            Self::Cpu(surface) => surface,
        };
        let [width, height] = list.size.to_array().map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
        surface.resize(width, height).map_err(Error::new)?;
        let rgba = turnery_trace::render(list);
        let mut buffer = surface.buffer_mut().map_err(Error::new)?;
        for (pixel, &[red, green, blue, _]) in buffer.iter_mut().zip(rgba.as_chunks().0) {
            *pixel = u32::from_be_bytes([0, red, green, blue]);
        }
        buffer.present().map(|()| true).map_err(Error::new)
    }
}
