//! A colour for each pixel, as a run of steps on single numbers that either back end can carry out.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
    sync::Arc,
};

use crate::math::Operation;

/// The index of one number of a pixel's working memory.
pub type PaintRegister = u16;

/// A program, with the numbers that it reads from the scene. Only those change as a slider moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Paint {
    /// The steps.
    pub program: Arc<PaintProgram>,
    /// At most [`Self::MAX_UNIFORMS`].
    pub uniforms: Vec<f32>,
}

impl Paint {
    /// How many numbers a program may read from the scene.
    pub const MAX_UNIFORMS: usize = 1024;
    /// No loop turns more often.
    pub const MAX_TURNS: usize = 1000;
    /// The names of the first registers, which hold the place that is painted. A vector's is repeated for each part.
    pub const PLACE: [&str; 15] =
        ["x", "y", "z", "u", "v", "normal", "normal", "normal", "eye", "eye", "eye", "light", "light", "light", "lit"];
    /// Those of them that tell of the first light.
    pub const LIGHT: Range<usize> = 11..15;
}

/// What one step does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PaintAction {
    /// Gives the number with these bits.
    Constant(u32),
    /// Gives the uniform with this index.
    Uniform(u16),
    /// Gives the uniform whose index is in this register.
    Load(PaintRegister),
    /// Works on these registers.
    Apply(Operation, [PaintRegister; 3]),
    /// Runs the steps that follow, and counts the turns in its own result.
    Repeat {
        /// Holds the result of the first turn.
        first: PaintRegister,
        /// Holds how many turns there are, which is the same for every pixel.
        turns: PaintRegister,
        /// How many steps each turn has.
        length: u16,
    },
}

/// The steps that make a colour.
#[derive(Debug, PartialEq)]
pub struct PaintProgram {
    /// Equal for equal programs.
    pub id: u64,
    /// Each with the register that it writes.
    pub steps: Vec<(PaintAction, PaintRegister)>,
    /// Hold the sRGB components at the end.
    pub color: [PaintRegister; 3],
    /// How many registers it has.
    pub size: usize,
    /// Whether it needs to know of shadows.
    pub reads_lit: bool,
}

impl PaintProgram {
    /// A program with its id.
    pub fn new(steps: Vec<(PaintAction, PaintRegister)>, color: [PaintRegister; 3], reads_lit: bool) -> Self {
        let mut hasher = DefaultHasher::new();
        (&steps, color).hash(&mut hasher);
        let size = steps.iter().map(|&(_, result)| usize::from(result) + 1).fold(Paint::PLACE.len(), usize::max);
        Self { id: hasher.finish(), steps, color, size, reads_lit }
    }
}
