//! Opening a graphics device.

use std::sync::{Arc, Mutex};

use turnery_core::error::{Error, Result};

/// A device that is held to WebGL2's limits everywhere, so that what works here works in a page.
#[derive(Clone)]
pub(crate) struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub description: String,
    pub largest_buffer: usize,
    pub largest_texture: u32,
    pub is_software: bool,
    fault: Arc<Mutex<Option<String>>>,
}

/// Whether the adapter is a program that imitates a GPU, such as Mesa's.
pub(crate) fn is_software(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().device_type == wgpu::DeviceType::Cpu
}

/// Finds an adapter, trying OpenGL only if the newer interfaces have none: loading it takes a tenth of a second.
///
/// `WGPU_BACKEND` narrows the search. `attach` makes the surface, if any, that the adapter must draw on.
pub(crate) async fn find_adapter(
    describe: impl Fn() -> wgpu::InstanceDescriptor,
    attach: impl Fn(&wgpu::Instance) -> Option<Option<wgpu::Surface<'static>>>,
    accept: impl Fn(&wgpu::Adapter) -> bool,
) -> Option<(wgpu::Adapter, Option<wgpu::Surface<'static>>)> {
    let allowed =
        wgpu::Backends::from_env().unwrap_or(wgpu::Backends::all()) & wgpu::Instance::enabled_backend_features();
    for backends in [wgpu::Backends::PRIMARY & allowed, wgpu::Backends::GL & allowed] {
        if backends.is_empty() {
            continue;
        }
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            flags: wgpu::InstanceFlags::empty().with_env(),
            ..describe()
        });
        let Some(surface) = attach(&instance) else { continue };
        let options = wgpu::RequestAdapterOptions { compatible_surface: surface.as_ref(), ..Default::default() };
        if let Some(adapter) = instance.request_adapter(&options).await.ok().filter(&accept) {
            return Some((adapter, surface));
        }
    }
    None
}

impl Gpu {
    pub async fn open(adapter: &wgpu::Adapter) -> Result<Self> {
        let info = adapter.get_info();
        let limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let request = wgpu::DeviceDescriptor { required_limits: limits.clone(), ..Default::default() };
        let opened = adapter.request_device(&request).await;
        let (device, queue) = opened.map_err(|cause| Error::new(format_args!("cannot open {}: {cause}", info.name)))?;
        // Left alone, wgpu would panic on running out of memory.
        let fault = Arc::new(Mutex::new(None));
        let first_fault = fault.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            first_fault.lock().iter_mut().for_each(|fault| _ = fault.get_or_insert_with(|| error.to_string()));
        }));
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

    /// Reports the first thing that the device refused since the last call.
    pub fn check(&self) -> Result<()> {
        match self.fault.lock().ok().and_then(|mut fault| fault.take()) {
            Some(fault) => Err(Error::new(format_args!("{} failed: {fault}", self.description))),
            None => Ok(()),
        }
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
