//! Deals out an OBJ file in stretches of whole statements.

use crate::{
    files::Input,
    read::text::{Fault, Parsed},
};

/// Small enough that a stretch is still in the cache when it is parsed, and what it yields when that is joined.
pub(super) const STRETCH_BYTES: usize = 256 << 10;

pub(super) struct Lines<'a> {
    input: &'a Input<'a>,
    /// Where the next stretch starts.
    pub offset: usize,
    /// Buffers that were given back. The last is the likeliest to be in the cache.
    spare: Vec<Vec<u8>>,
}

pub(super) struct Stretch {
    /// Where it starts in the file.
    pub offset: usize,
    pub text: Vec<u8>,
}

impl<'a> Lines<'a> {
    pub fn new(input: &'a Input<'a>) -> Self {
        Self { input, offset: 0, spare: Vec::new() }
    }

    pub fn is_finished(&self) -> bool {
        self.offset >= self.input.size()
    }

    /// The next statements; empty once the file is finished.
    pub fn next_stretch(&mut self) -> Parsed<Stretch> {
        let (offset, mut text) = (self.offset, self.spare.pop().unwrap_or_default());
        text.clear();
        loop {
            let (searched, next) = (text.len(), offset + text.len());
            self.input.append(next..next + STRETCH_BYTES, &mut text).map_err(|error| Fault::new(next, error))?;
            if offset + text.len() >= self.input.size() {
                break;
            }
            let mut endings = memchr::memrchr_iter(b'\n', &text[searched..]).map(|ending| searched + ending);
            if let Some(ending) = endings.find(|&ending| !is_continued(&text[..ending])) {
                text.truncate(ending + 1);
                break;
            }
        }
        self.offset += text.len();
        Ok(Stretch { offset, text })
    }

    pub fn give_back(&mut self, stretch: Stretch) {
        self.spare.push(stretch.text);
    }
}

fn is_continued(line: &[u8]) -> bool {
    line.iter().rfind(|byte| !matches!(byte, b' ' | b'\t' | b'\r')) == Some(&b'\\')
}
