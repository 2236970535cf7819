//! Bytes as text.

use std::borrow::Cow;

/// What [`decode`] made of some bytes.
pub struct Decoded<'a> {
    /// Without a byte order mark.
    pub text: Cow<'a, str>,
    /// Whether some bytes were not text, and became U+FFFD.
    pub is_malformed: bool,
}

/// Reads UTF-8, or UTF-16 if a byte order mark says so.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    Decoded { text, is_malformed }
}
