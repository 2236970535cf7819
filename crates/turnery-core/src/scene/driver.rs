//! What moves a scene by itself.

use std::sync::{Arc, RwLock, TryLockError, TryLockResult};

use super::Scene;

/// Something that sets objects from the clock and the values: a track, a model's animation, a scene file's bindings.
pub trait Driver: Send + Sync {
    /// Brings the scene up to date. Its clock has just moved on by `elapsed` seconds, which may be 0.
    fn update(&mut self, scene: &mut Scene, elapsed: f64);

    /// As [`Self::update`], but only for what trails and histories follow, and many times a frame. A driver that passes
    /// it over must go by the clock alone, since the next update does not count this time again.
    fn glimpse(&mut self, _scene: &mut Scene, _elapsed: f64) {}

    /// Whether time alone would change anything, so that frames must keep coming.
    fn is_animating(&self, scene: &Scene) -> bool;
}

/// A scene's drivers, in the order in which they run.
#[derive(Clone, Default)]
pub struct Drivers(Vec<SharedDriver>);

/// A driver is given the whole scene that holds it, so the two share it while it runs.
#[derive(Clone)]
pub struct SharedDriver(Arc<RwLock<Box<dyn Driver>>>);

/// `None` if the driver is running now. One that has panicked is still used.
fn unless_running<T>(lock: TryLockResult<T>) -> Option<T> {
    match lock {
        Ok(guard) => Some(guard),
        Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => None,
    }
}

impl SharedDriver {
    pub(super) fn update(&self, scene: &mut Scene, elapsed: f64) {
        if let Some(mut driver) = unless_running(self.0.try_write()) {
            driver.update(scene, elapsed);
        }
    }

    pub(super) fn glimpse(&self, scene: &mut Scene, elapsed: f64) {
        if let Some(mut driver) = unless_running(self.0.try_write()) {
            driver.glimpse(scene, elapsed);
        }
    }

    /// See [`Driver::is_animating`].
    pub fn is_animating(&self, scene: &Scene) -> bool {
        unless_running(self.0.try_read()).is_some_and(|driver| driver.is_animating(scene))
    }
}

impl Drivers {
    /// Adds one that runs after the others.
    pub fn push(&mut self, driver: Box<dyn Driver>) {
        self.insert(self.0.len(), driver);
    }

    /// Adds one that runs after this many others.
    pub fn insert(&mut self, index: usize, driver: Box<dyn Driver>) {
        self.0.insert(index, SharedDriver(Arc::new(RwLock::new(driver))));
    }

    /// Each in turn.
    pub fn iter(&self) -> impl Iterator<Item = &SharedDriver> {
        self.0.iter()
    }
}
