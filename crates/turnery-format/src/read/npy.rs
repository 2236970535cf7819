//! NumPy's `.npy` files.

use std::path::Path;

use serde::{Deserialize, Serialize};
use turnery_core::error::{Error, ErrorKind, Result, printable_name};

use crate::files::Files;

/// Finite numbers, row by row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Array {
    /// Its length along each of its one or two axes.
    pub shape: Vec<usize>,
    numbers: Numbers,
}

/// Indices stay exact, and are small in a page. All else ends in a mesh, which has single precision.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Numbers {
    Whole(Vec<u32>),
    Real(Vec<f32>),
}

impl Array {
    /// All of them.
    pub fn numbers(&self) -> Vec<f64> {
        match &self.numbers {
            Numbers::Whole(numbers) => numbers.iter().map(|&number| number.into()).collect(),
            Numbers::Real(numbers) => numbers.iter().map(|&number| number.into()).collect(),
        }
    }

    /// Reads the bytes of a file.
    ///
    /// # Errors
    /// Unless they hold one or two axes of integers or floats, all finite.
    pub fn from_npy(file: &[u8]) -> Result<Self> {
        let invalid = |cause: String| Error::of(ErrorKind::Invalid, cause);
        let (header, body) = split(file).ok_or_else(|| invalid("this is not a NumPy .npy file".to_owned()))?;
        let Header { dtype, is_by_columns, shape } = header;
        let (size, read) = reader(dtype).ok_or_else(|| {
            let cause = format!("its dtype is `{}`; save it as integers, float32 or float64", printable_name(dtype));
            Error::of(ErrorKind::Unsupported, cause)
        })?;
        let (rows, width) = match shape[..] {
            [rows] => (rows, 1),
            [rows, width] => (rows, width),
            _ => return Err(invalid(format!("its shape is {shape:?}, but only one or two axes are read"))),
        };
        if rows.checked_mul(width).and_then(|count| count.checked_mul(size)) != Some(body.len()) {
            return Err(invalid(format!("its shape is {shape:?}, but it has {} bytes of data", body.len())));
        }
        let number = |index: usize| {
            let place = if is_by_columns { index % width * rows + index / width } else { index };
            let mut bytes = [0; 8];
            bytes[..size].copy_from_slice(&body[place * size..][..size]);
            if dtype.starts_with('>') {
                bytes[..size].reverse();
            }
            read(u64::from_le_bytes(bytes))
        };
        let all: Vec<f64> = (0..rows * width).map(number).collect();
        if let Some(index) = all.iter().position(|&number| !(number as f32).is_finite()) {
            let cause = format!(
                "row {} holds {:e}, but a number must be finite, and less than 3e38",
                index / width,
                all[index]
            );
            return Err(invalid(cause));
        }
        let numbers = match all.iter().all(|&number| f64::from(number as u32) == number) {
            true => Numbers::Whole(all.iter().map(|&number| number as u32).collect()),
            false => Numbers::Real(all.iter().map(|&number| number as f32).collect()),
        };
        Ok(Self { shape, numbers })
    }
}

/// Reads a file.
///
/// # Errors
/// If it cannot be read, and as [`Array::from_npy`].
pub fn read_array(files: &Files, path: &Path) -> Result<Array> {
    Array::from_npy(&files.read(path)?).map_err(|error| error.in_file(path))
}

struct Header<'a> {
    dtype: &'a str,
    is_by_columns: bool,
    shape: Vec<usize>,
}

/// The header is a Python dictionary of three keys, after its own length.
fn split(file: &[u8]) -> Option<(Header<'_>, &[u8])> {
    let (length, rest) = match file.strip_prefix(b"\x93NUMPY")? {
        [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        _ => return None,
    };
    let (text, body) = rest.split_at_checked(length as usize)?;
    let value = |key: &str| Some(str::from_utf8(text).ok()?.split_once(key)?.1.split_once(':')?.1.trim_start());
    let lengths = value("shape")?.strip_prefix('(')?.split_once(')')?.0.split_terminator(',');
    let header = Header {
        dtype: value("descr")?.split(['\'', '"']).nth(1)?,
        is_by_columns: value("fortran_order")?.starts_with("True"),
        shape: lengths.map(|length| length.trim().parse().ok()).collect::<Option<_>>()?,
    };
    Some((header, body))
}

type Reader = fn(u64) -> f64;

/// How many bytes a number takes, and what its bits mean.
fn reader(dtype: &str) -> Option<(usize, Reader)> {
    Some(match dtype.strip_prefix(['<', '>', '|'])? {
        "b1" | "u1" => (1, |bits| bits as f64),
        "u2" => (2, |bits| bits as f64),
        "u4" => (4, |bits| bits as f64),
        "u8" => (8, |bits| bits as f64),
        "i1" => (1, |bits| (bits as i8).into()),
        "i2" => (2, |bits| (bits as i16).into()),
        "i4" => (4, |bits| (bits as i32).into()),
        "i8" => (8, |bits| bits as i64 as f64),
        "f4" => (4, |bits| f32::from_bits(bits as u32).into()),
        "f8" => (8, f64::from_bits),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(dtype: &str, order: &str, shape: &str, body: &[u8]) -> Vec<u8> {
        let header = format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
        [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), body].concat()
    }

    #[test]
    fn any_order_of_bytes_and_axes_gives_the_same_rows() {
        let by_rows =
            file("<f8", "False", "(2, 3)", [1.0_f64, -2.0, 3.0, 4.0, 5.0, 6.0].map(f64::to_le_bytes).as_flattened());
        let by_columns = file(">i2", "True", "(2, 3)", [1_i16, 4, -2, 5, 3, 6].map(i16::to_be_bytes).as_flattened());
        for file in [by_rows, by_columns] {
            let array = Array::from_npy(&file).unwrap();
            assert_eq!((array.numbers(), array.shape), (vec![1.0, -2.0, 3.0, 4.0, 5.0, 6.0], vec![2, 3]));
        }
    }

    #[test]
    fn an_index_beyond_single_precision_stays_exact() {
        let array = Array::from_npy(&file("<u4", "False", "(1,)", &16_777_217_u32.to_le_bytes())).unwrap();
        assert_eq!(array.numbers(), [16_777_217.0]);
    }

    #[test]
    fn a_bad_file_is_refused_with_its_cause() {
        let good = file("<f4", "False", "(2,)", [1.0_f32, 2.0].map(f32::to_le_bytes).as_flattened());
        assert!((0..good.len()).all(|length| Array::from_npy(&good[..length]).is_err()));
        for (file, cause) in [
            (file("<f4", "False", "(2,)", [1.0, f32::NAN].map(f32::to_le_bytes).as_flattened()), "row 1 holds NaN"),
            (file("<c8", "False", "(1,)", &[0; 8]), "dtype is `<c8`"),
            (file("|u1", "False", "(1, 1, 1)", &[0]), "one or two axes"),
            (file("<f8", "False", "(9999999999, 9999999999)", &[]), "has 0 bytes"),
        ] {
            let error = Array::from_npy(&file).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
