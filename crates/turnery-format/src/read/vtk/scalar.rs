//! The types of number in VTK's files.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scalar {
    /// With its size in bytes.
    Signed(usize),
    Unsigned(usize),
    Float(usize),
}

impl Scalar {
    /// By its name in either format.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().trim_start_matches("vtktype") {
            "char" | "signed_char" | "int8" => Self::Signed(1),
            "unsigned_char" | "uint8" => Self::Unsigned(1),
            "short" | "int16" => Self::Signed(2),
            "unsigned_short" | "uint16" => Self::Unsigned(2),
            "int" | "vtkidtype" | "int32" => Self::Signed(4),
            "unsigned_int" | "uint32" => Self::Unsigned(4),
            "long" | "int64" => Self::Signed(8),
            "unsigned_long" | "uint64" => Self::Unsigned(8),
            "float" | "float32" => Self::Float(4),
            "double" | "float64" => Self::Float(8),
            _ => return None,
        })
    }

    pub fn size(self) -> usize {
        let (Self::Signed(size) | Self::Unsigned(size) | Self::Float(size)) = self;
        size
    }

    pub fn decode(self, bytes: &[u8], is_big_endian: bool) -> Vec<f64> {
        let number = |bytes: &[u8]| {
            let join = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
            let bits = if is_big_endian { bytes.iter().fold(0, join) } else { bytes.iter().rev().fold(0, join) };
            match self {
                Self::Signed(size) => ((bits << (64 - 8 * size)).cast_signed() >> (64 - 8 * size)) as f64,
                Self::Unsigned(_) => bits as f64,
                Self::Float(4) => f32::from_bits(bits as u32).into(),
                Self::Float(_) => f64::from_bits(bits),
            }
        };
        bytes.chunks_exact(self.size()).map(number).collect()
    }
}
