//! Long arrays of 32-bit numbers, without loss.
//!
//! Each number is stored as its difference from the same component of the item before, and the differences' bytes are
//! sorted into planes. Neighbours in a mesh are alike, so the upper planes are mostly zeros.

use bytemuck::Pod;
use turnery_core::error::Result;

use super::{Pack, Packer, Unpacker};

impl Packer {
    pub(super) fn array<T: Pod>(&mut self, items: &[T]) {
        items.len().pack(self);
        let words: &[u32] = bytemuck::cast_slice(items);
        for component in 0..size_of::<T>() / 4 {
            let column = words.iter().skip(component).step_by(size_of::<T>() / 4);
            let mut last = 0;
            let steps = column.map(|&word| word.wrapping_sub(std::mem::replace(&mut last, word)).cast_signed());
            // The sign goes in the lowest bit, so that a small step back is a small number too.
            let steps: Vec<_> = steps.map(|step| ((step << 1) ^ (step >> 31)).to_le_bytes()).collect();
            (0..4).for_each(|plane| self.bytes.extend(steps.iter().map(|step| step[plane])));
        }
    }
}

impl Unpacker<'_> {
    pub(super) fn array<T: Pod>(&mut self) -> Result<Vec<T>> {
        let count = usize::unpack(self)?;
        let bytes = self.take(count.saturating_mul(size_of::<T>()))?;
        let mut items = vec![T::zeroed(); count];
        fill_columns(bytemuck::cast_slice_mut(&mut items), bytes, size_of::<T>() / 4);
        Ok(items)
    }
}

fn fill_columns(words: &mut [u32], bytes: &[u8], components: usize) {
    let count = words.len() / components;
    for component in 0..components {
        let (planes, mut last) = (&bytes[4 * count * component..], 0u32);
        for item in 0..count {
            let byte = |plane: usize| u32::from(planes[plane * count + item]) << (8 * plane);
            let step = byte(0) | byte(1) | byte(2) | byte(3);
            last = last.wrapping_add((step >> 1) ^ (step & 1).wrapping_neg());
            words[item * components + component] = last;
        }
    }
}
