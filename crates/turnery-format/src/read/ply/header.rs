//! The text at the start of a PLY file, which says how the rest is laid out.

use crate::read::text::{Cursor, Fault, Parsed, quoted};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Encoding {
    Text,
    LittleEndian,
    BigEndian,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
}

impl Scalar {
    fn named(word: &[u8], cursor: &Cursor) -> Parsed<Self> {
        Ok(match &*word.to_ascii_lowercase() {
            b"char" | b"int8" => Self::I8,
            b"uchar" | b"uint8" => Self::U8,
            b"short" | b"int16" => Self::I16,
            b"ushort" | b"uint16" => Self::U16,
            b"int" | b"int32" => Self::I32,
            b"uint" | b"uint32" => Self::U32,
            b"int64" => Self::I64,
            b"uint64" => Self::U64,
            b"float" | b"float32" => Self::F32,
            b"double" | b"float64" => Self::F64,
            _ => return Err(cursor.fault(format_args!("{} is not a PLY type", quoted(word)))),
        })
    }

    fn size(self) -> u64 {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }
}

pub(super) struct Property {
    /// In lower case.
    pub name: String,
    pub written_name: String,
    pub scalar: Scalar,
    /// For a list, the type of its length.
    pub length: Option<Scalar>,
}

pub(super) struct Element {
    /// In lower case.
    pub name: String,
    pub count: u32,
    pub properties: Vec<Property>,
    /// Where it is declared.
    offset: usize,
}

impl Element {
    /// The first of these properties that it has, among either its lists or its single numbers.
    pub fn find(&self, names: &[&str], is_list: bool) -> Option<usize> {
        let position = |name| self.properties.iter().position(|p| p.name == name && p.length.is_some() == is_list);
        names.iter().copied().find_map(position)
    }

    /// The first of these sets of numbers that it has in full.
    pub fn find_all<const N: usize>(&self, sets: &[[&str; N]]) -> Option<[usize; N]> {
        let found = sets.iter().map(|names| names.map(|name| self.find(&[name], false)));
        found.into_iter().find(|found| !found.contains(&None)).map(|found| found.map(Option::unwrap_or_default))
    }
}

pub(super) struct Header {
    pub encoding: Encoding,
    pub elements: Vec<Element>,
    /// The images that `TextureFile` comments name.
    pub textures: Vec<String>,
}

fn lower_case(word: &[u8]) -> String {
    String::from_utf8_lossy(word).to_ascii_lowercase()
}

impl Header {
    /// Goes from the start of a file of this size to its body, which is long enough for the counts claimed.
    pub fn read(cursor: &mut Cursor, size: usize) -> Parsed<Self> {
        cursor.has_more_in_file();
        if lower_case(cursor.word()) != "ply" {
            return Err(cursor.fault("not a PLY file: it does not start with `ply`"));
        }
        let ends_lines_with_return = cursor.peek() == b'\r' && cursor.text.get(cursor.at + 1) != Some(&b'\n');
        let (mut encoding, mut elements, mut textures) = (None, Vec::<Element>::new(), Vec::new());
        loop {
            cursor.next_line();
            if cursor.is_finished() {
                return Err(cursor.fault("the file ends before `end_header`; it was cut short"));
            }
            match &*lower_case(cursor.word()) {
                "end_header" => break,
                "format" => encoding = Some(read_encoding(cursor)?),
                "element" => elements.push(read_element(cursor)?),
                "property" => match elements.last_mut() {
                    Some(element) => element.properties.push(read_property(cursor)?),
                    None => return Err(cursor.fault("a property comes before any element")),
                },
                "comment" if lower_case(cursor.word()) == "texturefile" => {
                    textures.push(String::from_utf8_lossy(cursor.name()).into_owned());
                }
                // Some exporters write remarks with no `comment`.
                _ => {}
            }
        }
        let encoding = encoding.ok_or_else(|| cursor.fault("the header has no `format` line"))?;
        // A binary body may start with the byte that would complete a CRLF.
        if !(ends_lines_with_return && cursor.eat(b'\r')) {
            cursor.next_line();
        }
        let header = Self { encoding, elements, textures };
        header.check_counts(size.saturating_sub(cursor.at) as u64).map(|()| header)
    }

    fn check_counts(&self, mut room: u64) -> Parsed {
        for Element { name, count, properties, offset } in &self.elements {
            let least = |property: &Property| match self.encoding {
                Encoding::Text => 1,
                _ => property.length.unwrap_or(property.scalar).size(),
            };
            let needed = properties.iter().map(least).sum::<u64>().saturating_mul((*count).into());
            room = room.checked_sub(needed).ok_or_else(|| {
                let name = quoted(name.as_bytes());
                let cause =
                    format_args!("{count} of {name} need at least {needed} bytes, but the file is cut short at {room}");
                Fault::new(*offset, cause)
            })?;
        }
        Ok(())
    }
}

fn read_encoding(cursor: &mut Cursor) -> Parsed<Encoding> {
    let word = cursor.word();
    match &*lower_case(word) {
        "ascii" => Ok(Encoding::Text),
        "binary_little_endian" => Ok(Encoding::LittleEndian),
        "binary_big_endian" => Ok(Encoding::BigEndian),
        _ => Err(cursor.fault(format_args!("{} is not a PLY format", quoted(word)))),
    }
}

fn read_element(cursor: &mut Cursor) -> Parsed<Element> {
    let (name, count) = (lower_case(cursor.word()), cursor.word());
    let not_a_count = |_| cursor.fault(format_args!("{} is not a count from 0 to {}", quoted(count), u32::MAX));
    Ok(Element {
        name,
        count: lower_case(count).parse().map_err(not_a_count)?,
        properties: Vec::new(),
        offset: cursor.at,
    })
}

fn read_property(cursor: &mut Cursor) -> Parsed<Property> {
    let (mut word, mut length) = (cursor.word(), None);
    if word.eq_ignore_ascii_case(b"list") {
        length = Some(Scalar::named(cursor.word(), cursor)?);
        word = cursor.word();
    }
    let (scalar, name) = (Scalar::named(word, cursor)?, cursor.word());
    Ok(Property { scalar, name: lower_case(name), written_name: String::from_utf8_lossy(name).into_owned(), length })
}
