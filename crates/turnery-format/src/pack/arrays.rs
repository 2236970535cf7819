//! Long arrays of 32-bit numbers, without loss.
//!
//! Each number is stored as its difference from the same component of the item before, and the differences' bytes are
//! sorted into planes. Neighbours in a mesh are alike, so the upper planes are mostly zeros.

use bytemuck::Pod;
use serde::{Deserialize, Deserializer, Serializer};

pub(super) fn serialize<T: Pod, S: Serializer>(items: &[T], to: S) -> Result<S::Ok, S::Error> {
    to.serialize_bytes(&planes(bytemuck::cast_slice(items), size_of::<T>() / 4))
}

pub(super) fn deserialize<'de, T: Pod, D: Deserializer<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    let bytes = <&[u8]>::deserialize(from)?;
    let mut items = vec![T::zeroed(); bytes.len() / size_of::<T>()];
    fill_columns(bytemuck::cast_slice_mut(&mut items), bytes, size_of::<T>() / 4);
    Ok(items)
}

fn planes(words: &[u32], components: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(size_of_val(words));
    for component in 0..components {
        let mut last = 0;
        let column = words.iter().skip(component).step_by(components);
        let steps = column.map(|&word| word.wrapping_sub(std::mem::replace(&mut last, word)).cast_signed());
        // The sign goes in the lowest bit, so that a small step back is a small number too.
        let steps: Vec<_> = steps.map(|step| ((step << 1) ^ (step >> 31)).to_le_bytes()).collect();
        (0..4).for_each(|plane| bytes.extend(steps.iter().map(|step| step[plane])));
    }
    bytes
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
