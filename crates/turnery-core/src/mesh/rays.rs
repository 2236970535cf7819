//! Rays against one mesh, whose tree is built on first use.

use std::sync::{
    OnceLock,
    atomic::{AtomicBool, Ordering},
};

use super::{Mesh, SharedMesh};
use crate::ray::{Cast, Corners, Crossing, PreciseRay, TriangleTree, simd::dispatch};

/// Where a mesh keeps its tree.
#[derive(Default)]
pub(super) struct LazyTree {
    tree: OnceLock<TriangleTree>,
    /// Only single rays need these: a picture is traced without them.
    corners: OnceLock<Corners>,
    begun_in_background: AtomicBool,
}

impl SharedMesh {
    /// The tree over its triangles, which is built on first use.
    #[inline]
    pub fn tree(&self) -> &TriangleTree {
        built_once(&self.tree.tree, || TriangleTree::new(&self.arrays.positions, &self.arrays.triangles))
    }

    #[inline]
    pub(crate) fn corners(&self) -> &Corners {
        built_once(&self.tree.corners, || Corners::new(self.tree(), &self.arrays.positions))
    }

    /// Calls `visit` with each triangle that the ray crosses before `far`, roughly nearest first.
    ///
    /// `visit` returns the new `far`: the crossing's distance to find the nearest, or 0 to stop.
    #[inline]
    pub fn cast(&self, ray: &PreciseRay, far: f64, visit: impl FnMut(u32, Crossing) -> f64) {
        dispatch(Cast { bvh: &self.tree().bvh, corners: self.corners(), ray, far, visit });
    }
}

#[inline]
fn built_once<T>(cell: &OnceLock<T>, build: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        // Built outside the lock: a rayon thread that waits in a build may take up a job that wants the same.
        let built = build();
        cell.get_or_init(|| built)
    })
}

impl Mesh {
    /// Whether a ray can be cast at it with no wait that a person would notice. If not, it soon can.
    pub(crate) fn is_ready_for_rays(&self) -> bool {
        const BUILT_WITHIN_A_FRAME: usize = 50_000;
        let lazy = &self.0.tree;
        if self.triangle_count() <= BUILT_WITHIN_A_FRAME || lazy.corners.get().is_some() {
            return true;
        }
        if lazy.begun_in_background.swap(true, Ordering::Relaxed) {
            return false;
        }
        let mesh = self.clone();
        // Where there are no threads, as in a browser, the caller has to wait after all.
        std::thread::Builder::new().spawn(move || _ = mesh.0.corners()).is_err()
    }
}
