//! One value, of any type.

/// What a widget or a named value holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A button's or a toggle's state.
    Bool(bool),
    /// A slider's or a dial's number, or a choice's index.
    Number(f64),
    /// A pad's two numbers.
    Pair([f64; 2]),
    /// A position, a direction, or a colour as sRGB components.
    Triple([f64; 3]),
    /// A vector of 4, such as a point in homogeneous coordinates.
    Quad([f64; 4]),
    /// A 2x2 matrix, as its rows.
    Matrix2([[f64; 2]; 2]),
    /// A 3x3 matrix, as its rows.
    Matrix3([[f64; 3]; 3]),
    /// A 4x4 matrix, as its rows.
    Matrix4([[f64; 4]; 4]),
    /// Words that an expression chose.
    Text(&'static str),
}

impl Value {
    /// A share of the way to another of its type. What has no numbers changes at once.
    pub(crate) fn mixed(mut self, mut other: Self, share: f64) -> Self {
        if share < 1.0 {
            other
                .numbers_mut()
                .iter_mut()
                .zip(self.numbers_mut())
                .for_each(|(to, from)| *to = *from + (*to - *from) * share);
        }
        other
    }
}

/// What one name of a scene's state holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// One value.
    Value(Value),
    /// The numbers of each item of a list.
    List(Vec<Vec<f64>>),
}

impl Value {
    /// Its numbers, row by row. A boolean and text have none.
    #[inline]
    pub(crate) fn numbers_mut(&mut self) -> &mut [f64] {
        match self {
            Self::Bool(_) | Self::Text(_) => &mut [],
            Self::Number(number) => std::slice::from_mut(number),
            Self::Pair(pair) => pair,
            Self::Triple(triple) => triple,
            Self::Quad(quad) => quad,
            Self::Matrix2(rows) => rows.as_flattened_mut(),
            Self::Matrix3(rows) => rows.as_flattened_mut(),
            Self::Matrix4(rows) => rows.as_flattened_mut(),
        }
    }

    /// How a value of its type is given.
    pub(crate) fn form(&self) -> &'static str {
        match self {
            Self::Bool(_) => "true or false",
            Self::Number(_) => "a number",
            Self::Pair(_) => "two numbers, as [x, y]",
            Self::Triple(_) => "three numbers, as [x, y, z]",
            Self::Quad(_) => "four numbers, as [x, y, z, w]",
            Self::Matrix2(_) => "two rows of two numbers, as [[a, b], [c, d]]",
            Self::Matrix3(_) => "three rows of three numbers, as [[a, b, c], ...]",
            Self::Matrix4(_) => "four rows of four numbers, as [[a, b, c, d], ...]",
            Self::Text(_) => "text in quotes, as 'words'",
        }
    }
}
