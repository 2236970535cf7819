//! Drawing into a window, or a page's canvas.

use std::{fmt::Debug, sync::Arc};

use turnery_core::{
    draw::DrawList,
    error::{Error, Result},
};
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

use crate::{
    device::{Gpu, find_adapter},
    renderer::Renderer,
};

/// A renderer that shows its frames on a surface.
pub struct Canvas {
    renderer: Renderer,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
}

impl Canvas {
    /// Opens a device that can draw into the window.
    pub async fn open<W>(window: Arc<W>) -> Result<Self>
    where
        W: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static,
    {
        let describe = || wgpu::InstanceDescriptor::new_with_display_handle(Box::new(window.clone()));
        let refusal = "no graphics driver can draw a window here; `turnery render` makes pictures without one";
        Self::open_target(describe, || window.clone().into(), refusal).await
    }

    /// Opens a device that can draw into a page's canvas.
    #[cfg(target_arch = "wasm32")]
    pub async fn open_element(element: wgpu::web_sys::HtmlCanvasElement) -> Result<Self> {
        let target = || wgpu::SurfaceTarget::Canvas(element.clone());
        Self::open_target(wgpu::InstanceDescriptor::new_without_display_handle, target, "WebGL2 did not start").await
    }

    async fn open_target(
        describe: impl Fn() -> wgpu::InstanceDescriptor,
        target: impl Fn() -> wgpu::SurfaceTarget<'static>,
        refusal: &str,
    ) -> Result<Self> {
        let found = find_adapter(describe, |instance| instance.create_surface(target()).ok().map(Some), |_| true).await;
        let no_driver = || Error::new(refusal);
        let Some((adapter, Some(surface))) = found else { return Err(no_driver()) };
        let mut configuration = surface.get_default_config(&adapter, 1, 1).ok_or_else(no_driver)?;
        // The default is sRGB on some back ends and not on others, and blending needs it to be.
        let formats = surface.get_capabilities(&adapter).formats;
        configuration.format = formats.into_iter().find(wgpu::TextureFormat::has_srgb_suffix).ok_or_else(no_driver)?;
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        let renderer = Renderer::new(Gpu::open(&adapter).await?, configuration.format);
        Ok(Self { renderer, surface, configuration, is_configured: false })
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
    pub fn show(&mut self, list: &DrawList) -> Result<bool> {
        self.renderer.check_size(list.size)?;
        if !self.is_configured || [self.configuration.width, self.configuration.height] != list.size.to_array() {
            [self.configuration.width, self.configuration.height] = list.size.into();
            self.surface.configure(&self.renderer.gpu.device, &self.configuration);
        }
        let current = self.surface.get_current_texture();
        self.is_configured =
            !matches!(current, wgpu::CurrentSurfaceTexture::Outdated | wgpu::CurrentSurfaceTexture::Lost);
        let (wgpu::CurrentSurfaceTexture::Success(frame) | wgpu::CurrentSurfaceTexture::Suboptimal(frame)) = current
        else {
            return self.renderer.gpu.check().map(|()| false);
        };
        self.renderer.draw(list, &frame.texture.create_view(&Default::default()));
        self.renderer.gpu.queue.present(frame);
        self.renderer.gpu.check().map(|()| true)
    }
}
