//! Reads the body of a PLY file a row at a time, whatever its encoding.

use std::ops::Range;

use turnery_core::error::{Error, Result};

use super::header::{Element, Encoding, Scalar};
use crate::{
    files::Input,
    read::{
        Source,
        stream::Stream,
        text::{Cursor, Fault, Parsed},
    },
};

/// One row, indexed as its element's properties are.
pub(super) struct Row {
    pub numbers: Vec<f64>,
    lists: Vec<Range<usize>>,
    items: Vec<f64>,
}

impl Row {
    pub fn list(&self, property: usize) -> &[f64] {
        &self.items[self.lists[property].clone()]
    }
}

pub(super) struct Body<'a> {
    pub stream: Stream<'a>,
    pub text: &'a Input<'a>,
    pub encoding: Encoding,
    pub source: &'a Source<'a>,
}

impl Body<'_> {
    /// Reads all rows of an element. An error from `visit` is given the row's place.
    pub fn for_each_row(&mut self, element: &Element, mut visit: impl FnMut(&Row) -> Result<(), String>) -> Result<()> {
        let width = element.properties.len();
        let mut row = Row { numbers: vec![0.0; width], lists: vec![0..0; width], items: Vec::new() };
        for index in 0..if width == 0 { 0 } else { element.count } {
            self.visit_row(element, &mut row, &mut visit).map_err(|fault| match self.encoding {
                Encoding::Text => fault.in_file(self.source.path, self.text),
                _ => Error::new(fault.cause()).at(format_args!(
                    "{} {index}, before byte {}",
                    element.name.escape_debug(),
                    fault.offset()
                )),
            })?;
        }
        Ok(())
    }

    #[inline(always)]
    fn visit_row(
        &mut self,
        element: &Element,
        row: &mut Row,
        visit: &mut impl FnMut(&Row) -> Result<(), String>,
    ) -> Parsed {
        let stream = &mut self.stream;
        match self.encoding {
            Encoding::Text => stream.next(|cursor| {
                cursor.has_more_in_file();
                read_row(cursor, element, row, |cursor, _| cursor.number())
            }),
            Encoding::LittleEndian => binary_row::<false>(stream, element, row),
            Encoding::BigEndian => binary_row::<true>(stream, element, row),
        }?;
        visit(row).map_err(|cause| Fault::new(stream.offset(), cause))?;
        // Some exporters write more on a line than they declare.
        if self.encoding == Encoding::Text {
            stream.next(|cursor| {
                cursor.next_line();
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Whether anything but white space is left.
    pub fn has_more(&mut self) -> Result<bool> {
        let more = self.stream.next(|cursor| {
            while !cursor.is_finished() && cursor.peek().is_ascii_whitespace() {
                cursor.at += 1;
            }
            Ok(!cursor.is_finished())
        });
        more.map_err(|fault| fault.in_file(self.source.path, self.text))
    }
}

#[inline(always)]
fn read_row(
    cursor: &mut Cursor,
    element: &Element,
    row: &mut Row,
    next: impl Fn(&mut Cursor, Scalar) -> Parsed<f64>,
) -> Parsed {
    row.items.clear();
    for ((property, number), list) in element.properties.iter().zip(&mut row.numbers).zip(&mut row.lists) {
        *number = next(cursor, property.length.unwrap_or(property.scalar))?;
        if property.length.is_some() {
            let (start, length) = (row.items.len(), *number as u32);
            if f64::from(length) != *number {
                return Err(cursor.fault(format_args!("{number} is not the length of a list")));
            }
            for _ in 0..length {
                row.items.push(next(cursor, property.scalar)?);
            }
            *list = start..row.items.len();
        }
    }
    Ok(())
}

/// Left to itself, the compiler makes a call of each number, which takes a third of a file's time.
#[inline(always)]
#[expect(clippy::redundant_closure, reason = "only a closure can be inlined into its caller's loop")]
fn binary_row<const BIG_ENDIAN: bool>(stream: &mut Stream, element: &Element, row: &mut Row) -> Parsed {
    stream.next(
        #[inline(always)]
        |cursor| {
            read_row(
                cursor,
                element,
                row,
                #[inline(always)]
                |cursor, scalar| binary::<BIG_ENDIAN>(cursor, scalar),
            )
        },
    )
}

#[inline(always)]
fn binary<const BIG_ENDIAN: bool>(cursor: &mut Cursor, scalar: Scalar) -> Parsed<f64> {
    macro_rules! take {
        ($number:ty) => {{
            let bytes = cursor.text.get(cursor.at..).and_then(<[u8]>::first_chunk);
            let bytes = *bytes.ok_or_else(|| cursor.fault("the file is cut short"))?;
            cursor.at += size_of::<$number>();
            (if BIG_ENDIAN { <$number>::from_be_bytes(bytes) } else { <$number>::from_le_bytes(bytes) }) as f64
        }};
    }
    Ok(match scalar {
        Scalar::I8 => take!(i8),
        Scalar::U8 => take!(u8),
        Scalar::I16 => take!(i16),
        Scalar::U16 => take!(u16),
        Scalar::I32 => take!(i32),
        Scalar::U32 => take!(u32),
        Scalar::I64 => take!(i64),
        Scalar::U64 => take!(u64),
        Scalar::F32 => take!(f32),
        Scalar::F64 => take!(f64),
    })
}
