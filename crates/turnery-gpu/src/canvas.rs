//! Drawing into a window, or a page's canvas.

use std::{
    fmt::Debug,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use turnery_core::{
    draw::DrawList,
    error::{Error, ErrorExt, ErrorKind, Result},
};
use wgpu::{
    CurrentSurfaceTexture,
    rwh::{HasDisplayHandle, HasWindowHandle},
};

use crate::{
    adapter::{self, Found, Target},
    device::Gpu,
    renderer::Renderer,
};

/// When this many surfaces in a row are lost at once, another is no use.
const MOST_LOST_SURFACES: u32 = 3;

/// A renderer that shows its frames on a surface.
pub struct Canvas {
    renderer: Renderer,
    /// `None` from its loss until another is made.
    surface: Option<wgpu::Surface<'static>>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    in_flight: Arc<AtomicUsize>,
    instance: wgpu::Instance,
    target: Box<Target>,
}

impl Canvas {
    /// Opens a device that can draw into the window.
    pub async fn open<W>(window: Arc<W>) -> Result<Self>
    where
        W: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static,
    {
        let display = window.clone();
        let describe = || wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display.clone()));
        let refusal = "no graphics driver can draw a window here; `turnery render` makes pictures without one";
        Self::open_target(describe, Box::new(move || window.clone().into()), refusal).await
    }

    /// Opens a device that can draw into a page's canvas.
    #[cfg(target_arch = "wasm32")]
    pub async fn open_element(element: wgpu::web_sys::HtmlCanvasElement) -> Result<Self> {
        let target = Box::new(move || wgpu::SurfaceTarget::Canvas(element.clone()));
        Self::open_target(wgpu::InstanceDescriptor::new_without_display_handle, target, "WebGL2 did not start").await
    }

    async fn open_target(
        describe: impl Fn() -> wgpu::InstanceDescriptor,
        target: Box<Target>,
        refusal: &str,
    ) -> Result<Self> {
        let no_driver = || Error::of(ErrorKind::Device, refusal);
        let Some(Found { instance, adapter, surface: Some(surface) }) = adapter::find(describe, Some(&*target)).await
        else {
            return Err(no_driver());
        };
        let mut configuration = surface.get_default_config(&adapter, 1, 1).ok_or_else(no_driver)?;
        // The default is sRGB on some back ends and not on others, and blending needs it to be.
        let formats = surface.get_capabilities(&adapter).formats;
        configuration.format = formats.into_iter().find(wgpu::TextureFormat::has_srgb_suffix).ok_or_else(no_driver)?;
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        let renderer = Renderer::new(Gpu::open(&adapter).await?, configuration.format);
        Ok(Self {
            renderer,
            surface: Some(surface),
            configuration,
            is_configured: false,
            in_flight: Arc::default(),
            instance,
            target,
        })
    }

    /// The device and its interface, in words.
    pub fn description(&self) -> &str {
        &self.renderer.gpu.description
    }

    /// Whether the device is a program that imitates a GPU.
    pub fn is_software(&self) -> bool {
        self.renderer.gpu.is_software
    }

    /// Shows a frame, and tells whether it could: a window that is being resized or hidden may have to wait.
    ///
    /// A draft has a `coarseness`, by which its soft shadows are coarser. `before_present` is called just before the
    /// frame is presented, if it is. After an error of the kind [`ErrorKind::Device`] the canvas is of no more use.
    pub fn show(&mut self, list: &DrawList, coarseness: Option<f32>, before_present: impl FnOnce()) -> Result<bool> {
        self.renderer.check_size(list.size).map_err(|error| error.or_kind(ErrorKind::TooLarge))?;
        if [self.configuration.width, self.configuration.height] != list.size.to_array() {
            [self.configuration.width, self.configuration.height] = list.size.into();
            self.is_configured = false;
        }
        let Some(frame) = self.acquire()? else { return Ok(false) };
        self.renderer.coarseness = coarseness;
        self.renderer.draw(list, &frame.texture.create_view(&Default::default()));
        self.renderer.gpu.check()?;
        let in_flight = self.in_flight.clone();
        in_flight.fetch_add(1, Ordering::Relaxed);
        self.renderer.gpu.queue.on_submitted_work_done(move || _ = in_flight.fetch_sub(1, Ordering::Relaxed));
        before_present();
        self.renderer.gpu.queue.present(frame);
        self.renderer.gpu.check().map(|()| true)
    }

    /// How many of the frames that were shown the device has yet to finish. It does not wait.
    pub fn frames_in_flight(&self) -> Result<usize> {
        self.renderer.gpu.poll(wgpu::PollType::Poll).map(|()| self.in_flight.load(Ordering::Relaxed))
    }

    /// The texture for the next frame, or `None` to try again later.
    fn acquire(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        for _ in 0..MOST_LOST_SURFACES {
            let current = self.current_texture();
            self.renderer.gpu.check()?;
            match current {
                CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                    return Ok(Some(frame));
                }
                CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => return Ok(None),
                CurrentSurfaceTexture::Outdated => {
                    self.is_configured = false;
                    return Ok(None);
                }
                // A window takes only one surface at a time, so this one must go before the next is made.
                CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                    (self.surface, self.is_configured) = (None, false);
                }
            }
        }
        Err(self.renderer.gpu.failure("the window's surface was lost, and so was each new one"))
    }

    /// Makes and configures the surface if need be. One that cannot be counts as lost.
    fn current_texture(&mut self) -> CurrentSurfaceTexture {
        if self.surface.is_none() {
            self.surface = self.instance.create_surface((self.target)()).ok();
        }
        let (Some(surface), gpu) = (&self.surface, &self.renderer.gpu) else { return CurrentSurfaceTexture::Lost };
        if !self.is_configured {
            // A refusal here is the surface's fault, and must not condemn the device.
            let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
            surface.configure(&gpu.device, &self.configuration);
            self.is_configured = pollster::block_on(scope.pop()).is_none() && gpu.check().is_ok();
        }
        // wgpu panics if it is asked for a texture of a surface that it never configured.
        if self.is_configured { surface.get_current_texture() } else { CurrentSurfaceTexture::Lost }
    }
}
