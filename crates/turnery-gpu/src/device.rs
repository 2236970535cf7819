//! Opening a graphics device, and noticing when it fails.

use std::{
    fmt::Display,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{Arc, OnceLock},
};

use turnery_core::error::{Error, ErrorKind, Result};

use crate::adapter::is_software;

/// A device that is held to WebGL2's limits everywhere, so that what works here works in a page.
#[derive(Clone)]
pub(crate) struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub description: String,
    pub largest_buffer: usize,
    pub largest_texture: u32,
    pub is_software: bool,
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    pub async fn open(adapter: &wgpu::Adapter) -> Result<Self> {
        let info = adapter.get_info();
        let limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let request = wgpu::DeviceDescriptor { required_limits: limits.clone(), ..Default::default() };
        let opened = adapter.request_device(&request).await;
        let (device, queue) =
            opened.map_err(|cause| Error::of(ErrorKind::Device, format_args!("cannot open {}: {cause}", info.name)))?;
        let fault = Arc::new(OnceLock::new());
        // Left alone, wgpu would panic on running out of memory, and say nothing at all of a lost device.
        let (refusal, loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| _ = refusal.set(error.to_string())));
        device.set_device_lost_callback(move |reason, cause| {
            let cause = if cause.is_empty() { format!("{reason:?}") } else { cause };
            _ = loss.set(format!("the device was lost ({cause})"));
        });
        Ok(Self {
            device,
            queue,
            description: format!("{} through {:?}", info.name, info.backend),
            largest_buffer: limits.max_buffer_size as usize,
            largest_texture: limits.max_texture_dimension_2d,
            is_software: is_software(adapter),
            fault,
        })
    }

    /// Reports the first thing that went wrong. It stays wrong, since what the device failed to make is in our caches.
    pub fn check(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(self.failure(fault)))
    }

    /// The error for this device's failure, on one line.
    pub fn failure(&self, cause: impl Display) -> Error {
        let cause = cause.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
        Error::of(ErrorKind::Device, format_args!("{} failed: {cause}", self.description))
    }

    /// Waits until the device has done all that it was given.
    pub fn wait(&self) -> Result<()> {
        self.poll(wgpu::PollType::wait_indefinitely())
    }

    /// Runs the callbacks for the work that is done.
    pub fn poll(&self, how: wgpu::PollType) -> Result<()> {
        self.check()?;
        // If the device is lost meanwhile, wgpu calls back and then panics, holding no lock.
        let waited = catch_unwind(AssertUnwindSafe(|| self.device.poll(how)));
        self.check()?;
        waited.unwrap_or_else(|panic| resume_unwind(panic)).map(drop).map_err(|cause| self.failure(cause))
    }

    /// A buffer that holds `bytes`, which must be a positive multiple of 4 long.
    pub fn buffer(&self, bytes: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let buffer = self.empty_buffer(bytes.len(), usage);
        self.queue.write_buffer(&buffer, 0, bytes);
        buffer
    }

    pub fn empty_buffer(&self, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size as u64,
            usage,
            mapped_at_creation: false,
        })
    }
}

/// A plain two-dimensional texture, to adjust with struct update syntax.
pub(crate) fn flat_texture(
    size: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}
