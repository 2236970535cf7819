//! The encoding that a file came in, so that it is saved in the same.

pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Utf8,
    MarkedUtf8,
    Utf16LittleEndian,
    Utf16BigEndian,
}

impl Encoding {
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xef, 0xbb, 0xbf, ..] => Self::MarkedUtf8,
            [0xff, 0xfe, ..] => Self::Utf16LittleEndian,
            [0xfe, 0xff, ..] => Self::Utf16BigEndian,
            _ => Self::Utf8,
        }
    }

    /// Puts back the byte order mark that decoding took off.
    pub fn marked(self, mut text: String) -> String {
        if !matches!(self, Self::Utf8) {
            text.insert(0, BYTE_ORDER_MARK);
        }
        text
    }

    pub fn encode(self, text: String) -> Vec<u8> {
        match self {
            Self::Utf8 | Self::MarkedUtf8 => text.into_bytes(),
            Self::Utf16LittleEndian => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16BigEndian => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
