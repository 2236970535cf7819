//! Which way is up.

use glam::{Affine3A, Mat3, Vec3};

/// Which axis points up, in a scene or in a model's file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Up {
    /// As in glTF and most OBJ files. The front is toward +Z.
    #[default]
    Y,
    /// As in most CAD, printing and survey files, and in mathematics. The front is toward -Y.
    Z,
    /// For a model's file. Its front is toward +Z.
    X,
    /// Likewise.
    NegativeX,
    /// Likewise, but its front is toward -Z, as that of a camera's scan is.
    NegativeY,
    /// Likewise, but its front is toward +Y.
    NegativeZ,
}

impl Up {
    /// Their names, in the order of [`Self::ALL`].
    const NAMES: &[&str] = &["y", "z", "x", "-x", "-y", "-z"];
    /// Every axis.
    pub const ALL: &[Self] = &[Self::Y, Self::Z, Self::X, Self::NegativeX, Self::NegativeY, Self::NegativeZ];

    /// Its name, such as `z` or `-x`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// The space in which Y is up and the front is toward +Z, whatever a scene's own axes are. The studio, the floor and
/// the standard views are laid out in it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Upright(pub Up);

impl Upright {
    /// From this space to the world's. It only swaps and negates, so it rounds nothing.
    pub fn matrix(self) -> Mat3 {
        match self.0 {
            Up::Y => Mat3::IDENTITY,
            Up::Z => Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::NEG_Y),
            Up::X => Mat3::from_cols(Vec3::NEG_Y, Vec3::X, Vec3::Z),
            Up::NegativeX => Mat3::from_cols(Vec3::Y, Vec3::NEG_X, Vec3::Z),
            Up::NegativeY => Mat3::from_cols(Vec3::X, Vec3::NEG_Y, Vec3::NEG_Z),
            Up::NegativeZ => Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::Y),
        }
    }

    /// The same, to place an object with.
    pub fn placement(self) -> Affine3A {
        Affine3A::from_mat3(self.matrix())
    }

    /// The world's unit vector that points up.
    pub fn axis(self) -> Vec3 {
        self.matrix().y_axis
    }

    /// A vector of this space, in the world.
    pub fn in_world(self, vector: Vec3) -> Vec3 {
        self.matrix() * vector
    }

    /// A vector of the world, in this space.
    pub fn of_world(self, vector: Vec3) -> Vec3 {
        self.matrix().transpose() * vector
    }
}
