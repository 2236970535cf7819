//! Buffer views that meshoptimizer has compressed.

use bytemuck::{Pod, cast_slice_mut, pod_collect_to_vec};
use optimesh::{indexcodec, vertexcodec, vertexfilter};
use turnery_core::error::{Error, Result};

use super::{Document, schema::Meshopt};

fn broken<E>(_: E) -> Error {
    Error::new("the meshopt data is broken")
}

/// Runs a decoder on the bytes, as numbers of its type.
fn as_numbers<T: Pod, Outcome>(bytes: &mut [u8], decode: impl FnOnce(&mut [T]) -> Outcome) -> Outcome {
    let mut numbers: Vec<T> = pod_collect_to_vec(bytes);
    let outcome = decode(&mut numbers);
    bytes.copy_from_slice(cast_slice_mut(&mut numbers));
    outcome
}

pub(super) fn decode(document: &Document, view: &Meshopt) -> Result<Vec<u8>> {
    let (count, stride) = (view.count.0, view.byte_stride.0);
    let packed = document.bytes_of(view.buffer, view.byte_offset, view.byte_length)?;
    let size = count.saturating_mul(stride);
    document.spend(size / 4)?;
    let mut bytes = vec![0; size];
    match (&*view.mode, stride) {
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => {
            vertexcodec::decode_vertex_buffer(&mut bytes, count, stride, packed).map_err(broken)
        }
        ("TRIANGLES", 2) if count % 3 == 0 => {
            as_numbers::<u16, _>(&mut bytes, |to| indexcodec::decode_index_buffer(to, packed)).map_err(broken)
        }
        ("TRIANGLES", 4) if count % 3 == 0 => {
            as_numbers::<u32, _>(&mut bytes, |to| indexcodec::decode_index_buffer(to, packed)).map_err(broken)
        }
        ("INDICES", 2) => {
            as_numbers::<u16, _>(&mut bytes, |to| indexcodec::decode_index_sequence(to, packed)).map_err(broken)
        }
        ("INDICES", 4) => {
            as_numbers::<u32, _>(&mut bytes, |to| indexcodec::decode_index_sequence(to, packed)).map_err(broken)
        }
        (mode, _) => {
            Err(Error::new(format_args!("meshopt has no mode {mode:?} for {count} elements of {stride} bytes")))
        }
    }?;
    match (view.filter.as_deref().unwrap_or("NONE"), stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => as_numbers(&mut bytes, vertexfilter::decode_filter_oct8),
        ("OCTAHEDRAL", 8) => as_numbers(&mut bytes, vertexfilter::decode_filter_oct16),
        ("QUATERNION", 8) => as_numbers(&mut bytes, vertexfilter::decode_filter_quat),
        ("EXPONENTIAL", 4..) => as_numbers(&mut bytes, vertexfilter::decode_filter_exp),
        ("COLOR", 4) => vertexfilter::decode_filter_color8(&mut bytes),
        ("COLOR", 8) => as_numbers(&mut bytes, vertexfilter::decode_filter_color16),
        (filter, _) => {
            return Err(Error::new(format_args!("meshopt has no filter {filter:?} for elements of {stride} bytes")));
        }
    }
    Ok(bytes)
}
