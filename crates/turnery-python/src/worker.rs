//! Doing work with the GIL released, so that Ctrl+C is heard, no panic crosses over, and a forked process has threads.

use std::{
    any::Any,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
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

/// It is locked only under the GIL, which a fork holds too.
static SHARED: Mutex<Option<Arc<Workers>>> = Mutex::new(None);

struct Workers {
    /// A fork copies a pool, but not its threads.
    process: u32,
    pool: ThreadPool,
    interruption: Arc<AtomicBool>,
}

impl Workers {
    fn shared(_: Python) -> Result<Arc<Self>> {
        let (mut shared, process) = (SHARED.lock().unwrap_or_else(PoisonError::into_inner), std::process::id());
        match shared.take() {
            // Dropping it would try to wake those threads.
            Some(workers) if workers.process != process => std::mem::forget(workers),
            Some(workers) => return Ok(shared.insert(workers).clone()),
            None => {}
        }
        let interruption = Arc::new(AtomicBool::new(false));
        let request = interruption.clone();
        let pool = ThreadPoolBuilder::new().start_handler(move |_| turnery::interrupt_on(request.clone())).build();
        let pool = pool.map_err(|cause| Error::new(cause).at("cannot start threads"))?;
        Ok(shared.insert(Arc::new(Self { process, pool, interruption })).clone())
    }

    /// Later work gets new threads. These are interrupted unless another of Python's threads has work on them.
    fn dismiss(self: Arc<Self>, _: Python) {
        SHARED.lock().unwrap_or_else(PoisonError::into_inner).take();
        // This handle, and the one that the work holds.
        self.interruption.store(Arc::strong_count(&self) <= 2, Ordering::Relaxed);
    }
}

/// The error for a panic.
pub fn fault(panic: Box<dyn Any + Send>) -> Error {
    let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    Error::new(format_args!("Turnery has a fault: {}", cause.unwrap_or("a panic")))
}

/// Runs short `work` on all cores. It may borrow, so Ctrl+C waits for it.
pub fn run_briefly<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let workers = Workers::shared(py).map_err(raised)?;
    Ok(py.detach(|| workers.pool.install(work)))
}

/// Runs `work` on all cores. Ctrl+C does not wait for it to end.
pub fn run<T: Send + 'static>(py: Python, work: impl FnOnce() -> Result<T> + Send + 'static) -> PyResult<T> {
    let (workers, (sender, receiver)) = (Workers::shared(py).map_err(raised)?, mpsc::channel());
    let held = workers.clone();
    let guarded =
        move || catch_unwind(AssertUnwindSafe(move || held.pool.install(work))).unwrap_or_else(|it| Err(fault(it)));
    thread::Builder::new().spawn(move || sender.send(guarded()).is_ok()).map_err(|it| raised(Error::io(it)))?;
    let receiver = Mutex::new(receiver);
    loop {
        match py.detach(|| receiver.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(SIGNAL_INTERVAL)) {
            Ok(outcome) => return outcome.map_err(raised),
            Err(RecvTimeoutError::Disconnected) => return Err(raised(Error::new("the work's thread was lost"))),
            Err(RecvTimeoutError::Timeout) => {
                if let Err(signal) = py.check_signals() {
                    workers.dismiss(py);
                    return Err(signal);
                }
            }
        }
    }
}
