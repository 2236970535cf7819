//! VTK's legacy format, as text and binary, up to version 5.1.

use percent_encoding::percent_decode;
use turnery_core::error::Result;

use super::{Array, Cells, Dataset, POLY_LINE, POLY_VERTEX, POLYGON, Role, STRIP, VOLUME, scalar::Scalar};
use crate::{
    model::ModelData,
    read::{
        Source,
        text::{Cursor, Parsed, quoted},
    },
};

const CUT_SHORT: &str = "the file ends within an array; it was cut short";

struct Parser<'a> {
    cursor: Cursor<'a>,
    is_binary: bool,
    dataset: Dataset,
    /// Whether the arrays that follow are the cells', and how many items each has.
    owner: Option<(bool, usize)>,
}

pub(crate) fn read(source: &Source) -> Result<ModelData> {
    let text = source.input.without_bom()?;
    let bytes = text.share().into_bytes()?;
    let mut parser = Parser { cursor: Cursor::new(&bytes), is_binary: false, dataset: Dataset::default(), owner: None };
    parser.parse().map_err(|fault| match parser.is_binary {
        true => source.error(format_args!("byte {}: {}", fault.offset(), fault.cause())),
        false => fault.in_file(source.path, &text),
    })?;
    // Whatever their order in the file, the data goes by this one.
    parser
        .dataset
        .cells
        .sort_by_key(|cells| [POLY_VERTEX, POLY_LINE, POLYGON].iter().position(|&it| cells.kinds == [it]).unwrap_or(3));
    let node = parser.dataset.into_node(source).map_err(|cause| source.error(cause))?;
    Ok(ModelData { nodes: vec![node], ..ModelData::default() })
}

impl Parser<'_> {
    /// The next word, on whatever line, in upper case.
    fn keyword(&mut self) -> String {
        self.cursor.has_more_in_file();
        String::from_utf8_lossy(self.cursor.word()).to_ascii_uppercase()
    }

    /// Goes past the next word, if it is this one.
    fn eat(&mut self, keyword: &str) -> bool {
        let before = self.cursor;
        let is_there = self.keyword() == keyword;
        self.cursor = if is_there { self.cursor } else { before };
        is_there
    }

    fn name(&mut self) -> String {
        self.cursor.has_more_in_file();
        percent_decode(self.cursor.word()).decode_utf8_lossy().into_owned()
    }

    fn count(&mut self) -> Parsed<usize> {
        match self.cursor.number()? {
            count if count.fract() == 0.0 && (0.0..=u32::MAX.into()).contains(&count) => Ok(count as usize),
            count => Err(self.cursor.fault(format_args!("{count} is not a count"))),
        }
    }

    fn scalar(&mut self) -> Parsed<Scalar> {
        let word = self.cursor.word();
        let unknown = || self.cursor.fault(format_args!("{} is no type of number that is read", quoted(word)));
        Scalar::named(&String::from_utf8_lossy(word)).ok_or_else(unknown)
    }

    /// The numbers that start on the next line.
    fn numbers(&mut self, scalar: Scalar, count: usize, width: usize) -> Parsed<Vec<f64>> {
        let count = count.saturating_mul(width);
        let numbers = if self.is_binary {
            self.cursor.next_line();
            let rest = self.cursor.text.get(self.cursor.at..).unwrap_or_default();
            let bytes = rest.get(..count.saturating_mul(scalar.size())).ok_or_else(|| self.cursor.fault(CUT_SHORT))?;
            self.cursor.at += bytes.len();
            scalar.decode(bytes, true)
        } else {
            let next = |_| {
                self.cursor.has_more_in_file();
                self.cursor.number()
            };
            (0..count).map(next).collect::<Parsed<_>>()?
        };
        self.skip_metadata();
        Ok(numbers)
    }

    /// Its lines go on until an empty one.
    fn skip_metadata(&mut self) {
        let mut is_within = self.eat("METADATA");
        while is_within {
            self.cursor.next_line();
            is_within = !self.cursor.name().is_empty();
        }
    }

    fn parse(&mut self) -> Parsed {
        if !self.cursor.name().to_ascii_lowercase().starts_with(b"# vtk datafile") {
            return Err(self.cursor.fault("a VTK file starts with `# vtk DataFile`"));
        }
        // The second line is a title.
        (0..2).for_each(|_| self.cursor.next_line());
        self.is_binary = self.eat("BINARY");
        if !(self.is_binary || self.eat("ASCII")) {
            return Err(self.cursor.fault("the third line must be `ASCII` or `BINARY`"));
        }
        while self.cursor.has_more_in_file() {
            let keyword = self.keyword();
            self.section(&keyword)?;
        }
        Ok(())
    }

    fn section(&mut self, keyword: &str) -> Parsed {
        match keyword {
            "DATASET" if matches!(&*self.keyword(), "POLYDATA" | "UNSTRUCTURED_GRID") => {}
            "DATASET" => return Err(self.cursor.fault(VOLUME)),
            "POINTS" => {
                let (count, scalar) = (self.count()?, self.scalar()?);
                self.dataset.points = self.numbers(scalar, count, 3)?;
            }
            "VERTICES" => self.cells(vec![POLY_VERTEX])?,
            "LINES" => self.cells(vec![POLY_LINE])?,
            "POLYGONS" => self.cells(vec![POLYGON])?,
            "TRIANGLE_STRIPS" => self.cells(vec![STRIP])?,
            "CELLS" => self.cells(Vec::new())?,
            "CELL_TYPES" => {
                let count = self.count()?;
                let kinds = self.numbers(Scalar::Signed(4), count, 1)?;
                let cells = self.dataset.cells.last_mut().filter(|cells| cells.ends.len() == count);
                let cells = cells.ok_or_else(|| self.cursor.fault("there must be one type for each cell"))?;
                cells.kinds = kinds.into_iter().map(|kind| kind as u8).collect();
            }
            "POINT_DATA" | "CELL_DATA" => self.owner = Some((keyword == "CELL_DATA", self.count()?)),
            "FIELD" => {
                self.name();
                (0..self.count()?).try_for_each(|_| self.field_array())?;
            }
            "LOOKUP_TABLE" => {
                self.name();
                let count = self.count()?;
                self.numbers(Scalar::Unsigned(1), count, 4)?;
            }
            _ => self.attribute(keyword)?,
        }
        Ok(())
    }

    fn cells(&mut self, kinds: Vec<u8>) -> Parsed {
        let (count, size, mut cells) = (self.count()?, self.count()?, Cells { kinds, ..Cells::default() });
        if self.eat("OFFSETS") {
            let scalar = self.scalar()?;
            cells.ends = self.numbers(scalar, count, 1)?.into_iter().skip(1).collect();
            if !self.eat("CONNECTIVITY") {
                return Err(self.cursor.fault("`CONNECTIVITY` must follow the offsets"));
            }
            let scalar = self.scalar()?;
            cells.corners = self.numbers(scalar, size, 1)?;
        } else {
            let numbers = self.numbers(Scalar::Signed(4), size, 1)?;
            let mut rest = &numbers[..];
            for _ in 0..count {
                let cell = rest.split_first().and_then(|(&size, rest)| rest.split_at_checked(size as usize));
                let corners;
                (corners, rest) =
                    cell.ok_or_else(|| self.cursor.fault("the cells have more corners than are declared"))?;
                cells.corners.extend(corners);
                cells.ends.push(cells.corners.len() as f64);
            }
        }
        self.dataset.cells.push(cells);
        Ok(())
    }

    fn attribute(&mut self, keyword: &str) -> Parsed {
        let unknown = self.cursor.fault(format_args!("{} is no keyword of VTK's here", quoted(keyword.as_bytes())));
        let (name, (_, count)) = (self.name(), self.owner.ok_or(unknown.clone())?);
        let (role, width, scalar) = match keyword {
            "SCALARS" => {
                let (scalar, width) = (self.scalar()?, if self.cursor.has_more() { self.count()? } else { 1 });
                if self.eat("LOOKUP_TABLE") {
                    self.cursor.word();
                }
                (Role::Data, width, scalar)
            }
            "COLOR_SCALARS" => (Role::Colors, self.count()?, Scalar::Unsigned(1)),
            "TEXTURE_COORDINATES" => (Role::Uvs, self.count()?, self.scalar()?),
            "NORMALS" => (Role::Normals, 3, self.scalar()?),
            "VECTORS" => (Role::Data, 3, self.scalar()?),
            "TENSORS6" => (Role::Data, 6, self.scalar()?),
            "TENSORS" => (Role::Data, 9, self.scalar()?),
            "GLOBAL_IDS" | "PEDIGREE_IDS" | "EDGE_FLAGS" => (Role::Data, 1, self.scalar()?),
            _ => return Err(unknown),
        };
        let numbers = self.numbers(scalar, count, width)?;
        self.keep(Array { name, role, width, numbers }, count);
        Ok(())
    }

    fn field_array(&mut self) -> Parsed {
        let name = self.name();
        if name == "NULL_ARRAY" {
            return Ok(());
        }
        let (width, count) = (self.count()?, self.count()?);
        if self.eat("STRING") || self.eat("UTF8_STRING") {
            return self.skip_strings(count.saturating_mul(width));
        }
        let scalar = self.scalar()?;
        let (role, numbers) = (super::role_by_name(&name, scalar), self.numbers(scalar, count, width)?);
        self.keep(Array { name, role, width, numbers }, count);
        Ok(())
    }

    /// As text, each has a line. In binary, each follows its length, whose top two bits tell its own size.
    fn skip_strings(&mut self, count: usize) -> Parsed {
        self.cursor.next_line();
        for _ in 0..count {
            let rest = self.cursor.text.get(self.cursor.at..).filter(|rest| !rest.is_empty());
            let rest = rest.ok_or_else(|| self.cursor.fault(CUT_SHORT))?;
            if self.is_binary {
                let size = 8 >> (rest[0] >> 6);
                let join = |length: usize, &byte: &u8| length.saturating_mul(256).saturating_add(byte.into());
                let length = rest.iter().take(size).skip(1).fold(usize::from(rest[0] & 63), join);
                self.cursor.at += length.saturating_add(size).min(rest.len());
            } else {
                self.cursor.next_line();
            }
        }
        self.skip_metadata();
        Ok(())
    }

    /// An array of the whole dataset, such as its time, is dropped.
    fn keep(&mut self, array: Array, count: usize) {
        match self.owner.filter(|owner| owner.1 == count) {
            Some((true, _)) => self.dataset.cell_data.push(array),
            Some((false, _)) => self.dataset.point_data.push(array),
            None => {}
        }
    }
}
