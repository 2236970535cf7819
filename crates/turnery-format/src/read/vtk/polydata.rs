//! VTP: VTK's polygonal data in XML, with arrays as text, base64 or raw bytes, compressed or not.

use std::borrow::Cow;

use base64::{Engine, engine::general_purpose::STANDARD};
use memchr::memmem;
use turnery_core::error::Result;

use super::{Array, Cells, Dataset, POLY_LINE, POLY_VERTEX, POLYGON, Role, STRIP, role_by_name, scalar::Scalar};
use crate::{
    files::{Allowance, Compression},
    model::{ModelData, Node},
    read::{
        Source,
        text::{Parsed, quoted},
        xml::{self, Element},
    },
};

const CUT_SHORT: &str = "its data ends too soon; the file was cut short";

/// How the file keeps its arrays.
struct Storage<'a> {
    is_big_endian: bool,
    /// The type of the sizes before each array.
    header: Scalar,
    compression: Option<Compression>,
    appended: &'a [u8],
    is_appended_raw: bool,
    allowance: Allowance,
}

pub(crate) fn read(source: &Source) -> Result<ModelData> {
    let bytes = source.input.without_bom()?;
    let bytes = bytes.share().into_bytes()?;
    // Raw bytes are not XML, so they are cut off, and the tags around them closed.
    let mark = memmem::find(&bytes, b"<AppendedData").and_then(|tag| Some(tag + memchr::memchr(b'_', &bytes[tag..])?));
    let (head, appended): (Cow<[u8]>, &[u8]) = match mark {
        Some(mark) => ([&bytes[..mark], b"</AppendedData></VTKFile>"].concat().into(), &bytes[mark + 1..]),
        None => (Cow::Borrowed(&bytes), &[]),
    };
    let nodes = xml::with_text(source.path, &head, |text| {
        let file = xml::parse(text, "VTKFile")?;
        let mut storage = Storage::of(&file, appended, Allowance::of(&bytes))?;
        file.need_child("PolyData")?.all("Piece").map(|piece| storage.piece(piece, source)).collect()
    })?;
    Ok(ModelData { nodes, ..ModelData::default() })
}

/// The bytes of an array, from its start on.
enum Stream<'a> {
    Raw(&'a [u8]),
    /// A header and its data may be encoded each by itself, with padding between them.
    Base64 {
        rest: &'a [u8],
        ahead: Vec<u8>,
    },
}

impl Stream<'_> {
    fn take(&mut self, count: usize) -> Result<Vec<u8>, String> {
        let (rest, ahead) = match self {
            Self::Raw(rest) => return rest.split_off(..count).map(<[u8]>::to_vec).ok_or(CUT_SHORT.into()),
            Self::Base64 { rest, ahead } => (rest, ahead),
        };
        while ahead.len() < count {
            let wanted = rest.get(..(count - ahead.len()).div_ceil(3).saturating_mul(4)).ok_or(CUT_SHORT)?;
            let length = memchr::memchr(b'=', wanted).map_or(wanted.len(), |padding| (padding + 1).next_multiple_of(4));
            STANDARD.decode_vec(&wanted[..length], ahead).map_err(|cause| format!("broken base64: {cause}"))?;
            *rest = &rest[length..];
        }
        let beyond = ahead.split_off(count);
        Ok(std::mem::replace(ahead, beyond))
    }
}

impl<'a> Storage<'a> {
    fn of(file: &Element, appended: &'a [u8], allowance: Allowance) -> Parsed<Self> {
        let compression = match file.get("compressor").unwrap_or_default() {
            "" => None,
            "vtkZLibDataCompressor" => Some(Compression::Zlib),
            "vtkLZMADataCompressor" => Some(Compression::Xz),
            other => {
                return Err(file.fault(format_args!("{} is not read; save it with zlib", quoted(other.as_bytes()))));
            }
        };
        Ok(Self {
            is_big_endian: file.get("byte_order") == Some("BigEndian"),
            header: Scalar::Unsigned(if file.get("header_type") == Some("UInt64") { 8 } else { 4 }),
            compression,
            appended,
            is_appended_raw: file.child("AppendedData").and_then(|data| data.get("encoding")) == Some("raw"),
            allowance,
        })
    }

    fn piece(&mut self, piece: &Element, source: &Source) -> Parsed<Node> {
        let mut dataset = Dataset::default();
        if let Some(points) = piece.at("Points/DataArray") {
            dataset.points = self.numbers(points)?;
        }
        if dataset.points.len() != 3 * piece.need_index("NumberOfPoints")? as usize {
            return Err(piece.fault("it has not as many points as `NumberOfPoints` says"));
        }
        for (name, kind) in [("Verts", POLY_VERTEX), ("Lines", POLY_LINE), ("Polys", POLYGON), ("Strips", STRIP)] {
            let count = piece.index(&format!("NumberOf{name}"))?.unwrap_or(0) as usize;
            let Some(list) = piece.child(name).filter(|_| count > 0) else { continue };
            let [ends, corners] = ["offsets", "connectivity"].map(|name| {
                let array = list.all("DataArray").find(|array| array.get("Name") == Some(name));
                self.numbers(array.ok_or_else(|| list.fault(format_args!("it has no array `{name}`")))?)
            });
            dataset.cells.push(Cells { kinds: vec![kind], ends: ends?, corners: corners? });
            if dataset.cells.last().is_some_and(|cells| cells.ends.len() != count) {
                return Err(list.fault(format_args!("it has not as many cells as `NumberOf{name}` says")));
            }
        }
        dataset.point_data = self.arrays(piece.child("PointData"))?;
        dataset.cell_data = self.arrays(piece.child("CellData"))?;
        dataset.into_node(source).map_err(|cause| piece.fault(cause))
    }

    fn arrays(&mut self, list: Option<&Element>) -> Parsed<Vec<Array>> {
        let Some(list) = list else { return Ok(Vec::new()) };
        let mut arrays = Vec::new();
        for array in list.all("DataArray") {
            let Some(scalar) = array.get("type").and_then(Scalar::named) else { continue };
            let (name, width) = (array.get("Name").unwrap_or("data"), array.index("NumberOfComponents")?.unwrap_or(1));
            let role = match ["Normals", "TCoords", "Scalars"].map(|role| list.get(role) == Some(name)) {
                [true, ..] => Role::Normals,
                [_, true, _] => Role::Uvs,
                [.., true] if scalar == Scalar::Unsigned(1) => Role::Colors,
                _ => role_by_name(name, scalar),
            };
            arrays.push(Array { name: name.to_owned(), role, width: width as usize, numbers: self.numbers(array)? });
        }
        Ok(arrays)
    }

    fn numbers(&mut self, array: &Element) -> Parsed<Vec<f64>> {
        let encoded: Vec<u8>;
        let mut stream = match array.get("format").unwrap_or("ascii") {
            "binary" => {
                encoded = array.text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
                Stream::Base64 { rest: &encoded, ahead: Vec::new() }
            }
            "appended" => {
                let rest = self.appended.get(array.need_number("offset")? as usize..).unwrap_or_default();
                if self.is_appended_raw { Stream::Raw(rest) } else { Stream::Base64 { rest, ahead: Vec::new() } }
            }
            _ => return array.numbers_in(&array.text),
        };
        let scalar = Scalar::named(array.need("type")?).ok_or_else(|| array.fault("its type is not a number's"))?;
        let bytes = self.unpack(&mut stream).map_err(|cause| array.fault(cause))?;
        Ok(scalar.decode(&bytes, self.is_big_endian))
    }

    fn unpack(&mut self, stream: &mut Stream) -> Result<Vec<u8>, String> {
        let sizes = |stream: &mut Stream, count: usize| -> Result<Vec<usize>, String> {
            let bytes = stream.take(count.saturating_mul(self.header.size()))?;
            Ok(self.header.decode(&bytes, self.is_big_endian).into_iter().map(|size| size as usize).collect())
        };
        // Arrays may overlap, so even plain ones count against the allowance.
        let Some(compression) = self.compression else {
            let size = sizes(stream, 1)?[0];
            return self.allowance.read(&stream.take(size)?[..]).map_err(|error| error.to_string());
        };
        let (block_count, mut bytes) = (sizes(stream, 3)?[0], Vec::new());
        for size in sizes(stream, block_count)? {
            let block = stream.take(size)?;
            let unpacked = compression.reader(&block).and_then(|reader| self.allowance.read(reader));
            bytes.extend(unpacked.map_err(|error| error.to_string())?);
        }
        Ok(bytes)
    }
}
