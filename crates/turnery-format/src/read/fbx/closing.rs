//! Mending binary FBX in which a list of children lacks the empty record that ends it, as assimp 5.2 writes.

const MAGIC: &[u8] = b"Kaydara FBX Binary  \0\x1a\0";
const DEEPEST: usize = 32;

struct Copying<'a> {
    from: &'a [u8],
    to: Vec<u8>,
    /// The size of each of a record's three numbers: its end, and the count and the length of its properties.
    width: usize,
}

/// The same records with every list ended, unless this is no binary FBX, or its records do not nest.
pub(super) fn with_lists_ended(bytes: &[u8]) -> Option<Vec<u8>> {
    let (version, start) = (u32::from_le_bytes(*bytes.strip_prefix(MAGIC)?.first_chunk()?), MAGIC.len() + 4);
    let mut copying = Copying { from: bytes, to: bytes[..start].to_vec(), width: if version < 7500 { 4 } else { 8 } };
    copying.list(start, bytes.len(), 0)?;
    Some(copying.to)
}

impl Copying<'_> {
    fn number(&self, at: usize) -> Option<usize> {
        let mut bytes = [0; 8];
        bytes[..self.width].copy_from_slice(self.from.get(at..at + self.width)?);
        u64::from_le_bytes(bytes).try_into().ok()
    }

    fn list(&mut self, mut at: usize, list_end: usize, depth: usize) -> Option<()> {
        let header = 3 * self.width + 1;
        while at < list_end && self.number(at)? != 0 {
            let (end, name_length) = (self.number(at)?, usize::from(*self.from.get(at + header - 1)?));
            let children = (at + header + name_length).checked_add(self.number(at + 2 * self.width)?)?;
            if children > end || end > list_end || depth == DEEPEST {
                return None;
            }
            let copied_at = self.to.len();
            self.to.extend(&self.from[at..children]);
            if children < end {
                self.list(children, end, depth + 1)?;
            }
            let copied_end = (self.to.len() as u64).to_le_bytes();
            self.to[copied_at..][..self.width].copy_from_slice(&copied_end[..self.width]);
            at = end;
        }
        self.to.resize(self.to.len() + header, 0);
        Some(())
    }
}
