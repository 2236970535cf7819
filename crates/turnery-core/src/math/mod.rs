//! Thin public maths types. Inside, everything is glam, which never appears in a public signature.

mod bounds;
mod decomposition;
mod extent;
mod matrix;
mod operation;
mod rect;
mod rotation;
mod up;
mod vector;

pub use bounds::{Aabb, Bounds};
pub(crate) use decomposition::Decomposition;
pub use extent::Extent;
pub use matrix::Matrix;
pub use operation::{Operation, hash_digit, lattice_hash};
pub use rect::Rect;
pub use rotation::Rotation;
pub use up::{Up, Upright};
pub use vector::Vector;

/// Converts between a public maths type and its internal twin.
#[doc(hidden)]
pub trait Glam: Copy {
    /// The internal twin.
    type Twin;
    /// To the twin.
    fn glam(self) -> Self::Twin;
    /// From the twin.
    fn from_glam(twin: Self::Twin) -> Self;
}

/// Reads an argument that a public function takes as `impl Into<[f32; 3]>`.
#[inline]
pub fn vec3(components: impl Into<[f32; 3]>) -> glam::Vec3 {
    glam::Vec3::from_array(components.into())
}
