//! Choosing among the machine's graphics adapters.

use std::path::Path;

/// Whether to look for a hardware GPU. Loading the drivers only to find none takes longer than a picture on the CPU.
pub fn may_have_gpu() -> bool {
    let has_node = || ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"].iter().any(|node| Path::new(node).exists());
    // A driver that the user names may reach its GPU in some other way.
    let names_driver = || ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].iter().any(|name| std::env::var_os(name).is_some());
    !cfg!(target_os = "linux") || has_node() || names_driver()
}

/// Whether the adapter is a program that imitates a GPU, such as Mesa's.
pub(crate) fn is_software(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().device_type == wgpu::DeviceType::Cpu
}

/// Gives the window or the canvas to draw on, each time that a surface has to be made for it.
pub(crate) type Target = dyn Fn() -> wgpu::SurfaceTarget<'static>;

pub(crate) struct Found {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    /// There is one if a target was given.
    pub surface: Option<wgpu::Surface<'static>>,
}

/// Finds a hardware adapter that can draw on the target, else a software one. `WGPU_BACKEND` narrows the search.
///
/// OpenGL is tried only if the newer interfaces have no hardware, since loading it takes a tenth of a second.
pub(crate) async fn find(describe: impl Fn() -> wgpu::InstanceDescriptor, target: Option<&Target>) -> Option<Found> {
    let allowed =
        wgpu::Backends::from_env().unwrap_or(wgpu::Backends::all()) & wgpu::Instance::enabled_backend_features();
    let mut software = None;
    for backends in [wgpu::Backends::PRIMARY & allowed, wgpu::Backends::GL & allowed] {
        if backends.is_empty() || software.is_some() && !may_have_gpu() {
            continue;
        }
        let flags = wgpu::InstanceFlags::empty().with_env();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, flags, ..describe() });
        match best_of(instance, target).await {
            Some(found) if !is_software(&found.adapter) => return Some(found),
            found => software = software.or(found),
        }
    }
    software
}

async fn best_of(instance: wgpu::Instance, target: Option<&Target>) -> Option<Found> {
    let surface = target.map(|target| instance.create_surface(target())).transpose().ok()?;
    let mut options = wgpu::RequestAdapterOptions { compatible_surface: surface.as_ref(), ..Default::default() };
    // With no preference the order is the system's, which is the user's choice of GPU, but may have software first.
    let mut adapter = instance.request_adapter(&options).await.ok()?;
    if is_software(&adapter) && !cfg!(target_arch = "wasm32") {
        options.power_preference = wgpu::PowerPreference::HighPerformance;
        adapter = instance.request_adapter(&options).await.ok()?;
    }
    Some(Found { instance, adapter, surface })
}
