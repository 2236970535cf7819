//! Keeping renderers between pictures, since opening a GPU is slow.

use std::sync::{Mutex, OnceLock, PoisonError};

use pyo3::Python;
use turnery::{Backend, Error, ErrorKind, Result};

/// Each with its process and its back end. It is locked only under the GIL, which a fork holds too.
static IDLE: Mutex<Vec<(u32, Renderer)>> = Mutex::new(Vec::new());
/// The first process that may have loaded a graphics driver. One does not survive a fork.
static DRIVER_OWNER: OnceLock<u32> = OnceLock::new();

/// It is opened for its first picture, away from the GIL.
pub struct Renderer {
    backend: Backend,
    open: Option<turnery::Renderer>,
}

impl Renderer {
    pub fn take(_: Python, backend: &str) -> Result<Self> {
        let process = std::process::id();
        let may_use_driver = || *DRIVER_OWNER.get_or_init(|| process) == process;
        let backend = match backend {
            "auto" if may_use_driver() => Backend::Auto,
            "gpu" if may_use_driver() => Backend::Gpu,
            "auto" | "cpu" => Backend::Cpu,
            "gpu" => {
                return Err(Error::of(ErrorKind::Device, "a GPU cannot be used after a fork; use the CPU, or spawn"));
            }
            _ => return Err(Error::of(ErrorKind::Invalid, "`backend` is \"auto\", \"gpu\" or \"cpu\"")),
        };
        let mut idle = IDLE.lock().unwrap_or_else(PoisonError::into_inner);
        let found = idle.iter().position(|(owner, renderer)| *owner == process && renderer.backend == backend);
        Ok(found.map_or(Self { backend, open: None }, |index| idle.swap_remove(index).1))
    }

    pub fn opened(&mut self) -> Result<&mut turnery::Renderer> {
        let open = self.open.take().map_or_else(|| turnery::Renderer::new(self.backend), Ok)?;
        Ok(self.open.insert(open))
    }

    pub fn put_back(self, _: Python) {
        IDLE.lock().unwrap_or_else(PoisonError::into_inner).push((std::process::id(), self));
    }
}
