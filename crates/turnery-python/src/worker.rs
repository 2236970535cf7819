//! Doing work with the GIL released, so that Ctrl+C is heard, no panic crosses over, and a forked process has threads.

use std::{
    any::Any,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use turnery::{Error, Result};

use crate::error::raised;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(40);

/// With the process that it was made in. It is locked only under the GIL, which a fork holds too.
static POOL: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);

fn pool(_: Python) -> Result<Arc<ThreadPool>> {
    let (mut kept, process) = (POOL.lock().unwrap_or_else(PoisonError::into_inner), std::process::id());
    if let Some((_, pool)) = kept.as_ref().filter(|(owner, _)| *owner == process) {
        return Ok(pool.clone());
    }
    // A fork copies a pool but not its threads, which dropping it would try to wake.
    std::mem::forget(kept.take());
    let pool =
        Arc::new(ThreadPoolBuilder::new().build().map_err(|cause| Error::new(cause).at("cannot start threads"))?);
    *kept = Some((process, pool.clone()));
    Ok(pool)
}

/// The error for a panic.
pub fn fault(panic: Box<dyn Any + Send>) -> Error {
    let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    Error::new(format_args!("Turnery has a fault: {}", cause.unwrap_or("a panic")))
}

/// Runs `work` on all cores. After Ctrl+C it runs on unheeded, and later work gets threads of its own.
pub fn run<T: Send + 'static>(py: Python, work: impl FnOnce() -> Result<T> + Send + 'static) -> PyResult<T> {
    let (pool, (sender, receiver)) = (pool(py).map_err(raised)?, mpsc::channel());
    let guarded = move || catch_unwind(AssertUnwindSafe(|| pool.install(work))).unwrap_or_else(|it| Err(fault(it)));
    thread::Builder::new().spawn(move || sender.send(guarded()).is_ok()).map_err(|it| raised(Error::io(it)))?;
    let receiver = Mutex::new(receiver);
    loop {
        match py.detach(|| receiver.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(SIGNAL_INTERVAL)) {
            Ok(outcome) => return outcome.map_err(raised),
            Err(RecvTimeoutError::Disconnected) => return Err(raised(Error::new("the work's thread was lost"))),
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| *POOL.lock().unwrap_or_else(PoisonError::into_inner) = None)?;
            }
        }
    }
}
