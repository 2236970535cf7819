//! What puts frames on a page's canvas: WebGL2, or the CPU back end.

use std::sync::Arc;

use turnery_core::{
    draw::DrawList,
    error::{Error, ErrorKind, Result},
};
use wasm_bindgen::Clamped;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use crate::app::screen::{GpuFrames, Occasion, Screen, Showing, TracedFrames};

pub(super) enum PageScreen {
    Gpu(Box<GpuFrames>),
    Cpu { frames: Box<TracedFrames>, element: HtmlCanvasElement, context: CanvasRenderingContext2d },
}

impl Screen for PageScreen {
    fn show(&mut self, list: &Arc<DrawList>, occasion: Occasion) -> Result<Showing> {
        match self {
            Self::Gpu(frames) => frames.show(list, occasion, || {}),
            Self::Cpu { frames, element, context } => frames.show(list, occasion, |pixels| {
                let [width, height] = list.size.into();
                if [element.width(), element.height()] != [width, height] {
                    element.set_width(width);
                    element.set_height(height);
                }
                ImageData::new_with_u8_clamped_array_and_sh(Clamped(pixels.as_flattened()), width, height)
                    .and_then(|image| context.put_image_data(&image, 0.0, 0.0))
                    .map_err(|_| Error::of(ErrorKind::Device, "the browser refused a picture for the canvas"))
            }),
        }
    }
}
