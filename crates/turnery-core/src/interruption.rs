//! Ending long work early, on threads that have asked for that. It unwinds them, so they must drop what they worked on.

use std::{
    cell::OnceCell,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

thread_local!(static REQUEST: OnceCell<Arc<AtomicBool>> = const { OnceCell::new() });

/// Makes drawing, casting and simulating on this thread unwind, with no message, once `request` is set.
pub fn interrupt_on(request: Arc<AtomicBool>) {
    REQUEST.with(|cell| _ = cell.set(request));
}

/// A point at which work may end.
#[inline]
pub fn checkpoint() {
    if REQUEST.with(|cell| cell.get().is_some_and(|request| request.load(Ordering::Relaxed))) {
        std::panic::resume_unwind(Box::new("interrupted"));
    }
}
