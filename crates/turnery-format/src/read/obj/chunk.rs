//! Parses a stretch of an OBJ file with no knowledge of what came before, so that many can be parsed at once.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use turnery_core::mesh::MeshData;

use super::{lines::Stretch, plain};
use crate::read::{
    elements::{ABSENT, Attributes, Kind, NO_COLOR, Run},
    text::{Cursor, Fault, NOT_FINITE, Parsed, quoted},
};

pub(super) const ATTRIBUTE_NAMES: [&str; 3] = ["vertex", "texture coordinate", "normal"];

/// Statements that change nothing we show: hints for other renderers, and the details of free-form shapes.
const IGNORED: &str = "bevel bmat c_interp con cstype ctech curv2 d_interp deg end hole lod maplib mg parm scrv \
    shadow_obj sp stech step t trace_obj trim usemap vp vw";

pub(super) type Name = Arc<[u8]>;

/// What must be taken in the order of the file.
pub(super) enum Statement {
    Elements(Run),
    Object(Name),
    Group(Name),
    Material(Name),
    Library(Name),
    Smoothing(u32),
    Skipped { keyword: Name, offset: usize },
}

/// What all chunks of a file are parsed with.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub origin: DVec3,
    /// The highest index of each attribute to accept.
    pub limits: [u32; 3],
    /// Whether a position that is not finite is an error.
    pub needs_finite: bool,
}

#[derive(Default)]
pub(super) struct Chunk {
    /// Where its text starts in the file. Its other offsets count from here.
    pub offset: usize,
    /// The colours stop at the last vertex that has one.
    pub attributes: Attributes,
    /// As in `Elements`.
    pub corners: [Vec<u32>; 3],
    /// Which corners count from this chunk's first attribute, wrapping below zero, and not from the file's.
    pub relative: [Vec<u32>; 3],
    /// How far before this chunk a relative index reaches, and the offset of that index.
    pub reach: [(usize, usize); 3],
    pub statements: Vec<Statement>,
    pub slips: Slips,
    /// Whether any position is not finite.
    pub has_invalid: bool,
}

/// Where the first of each is: a face of too few corners, a wrong texture index, and a wrong normal index.
pub(super) type Slips = [Option<usize>; 3];

impl Chunk {
    /// Replaces the content with that of a stretch, and keeps the memory.
    pub fn parse(&mut self, stretch: &Stretch, settings: &Settings) -> Parsed {
        self.clear();
        self.offset = stretch.offset;
        self.parse_lines(&stretch.text, settings).map_err(|fault| fault.moved_by(stretch.offset))
    }

    fn parse_lines(&mut self, text: &[u8], settings: &Settings) -> Parsed {
        let mut cursor = Cursor::new(text);
        while cursor.at < text.len() {
            // A line that these leave is always taken by the general parser, so each turn moves on.
            match text[cursor.at] {
                b'f' => cursor.at = self.plain_triangles(text, cursor.at, settings),
                b'v' => cursor.at = plain::vertices(text, cursor.at, settings.origin, &mut self.attributes.positions),
                _ => {}
            }
            match text[cursor.at..] {
                [] => break,
                [b'f', b' ', ..] => {
                    cursor.at += 2;
                    self.element(&mut cursor, Kind::Face, settings)?;
                }
                [b'v', b' ', ..] => {
                    cursor.at += 2;
                    self.vertex(&mut cursor, settings)?;
                }
                _ => cursor = self.any_statement(cursor, settings)?,
            }
            cursor.next_line();
        }
        Ok(())
    }

    fn plain_triangles(&mut self, text: &[u8], start: usize, settings: &Settings) -> usize {
        // Only a run of triangles is continued, so a file of other faces loses no time here.
        match self.statements.last_mut() {
            Some(Statement::Elements(run @ Run { kind: Kind::Face, size: 3, .. })) => {
                let earlier = self.corners[0].len();
                let end = plain::triangles(text, start, settings.limits[0], &mut self.corners[0]);
                run.count += ((self.corners[0].len() - earlier) / 3) as u32;
                end
            }
            _ => start,
        }
    }

    fn clear(&mut self) {
        self.attributes.positions.clear();
        self.attributes.colors.clear();
        self.attributes.uvs.clear();
        self.attributes.normals.clear();
        self.corners.iter_mut().chain(&mut self.relative).for_each(Vec::clear);
        (self.reach, self.slips, self.has_invalid) = Default::default();
        self.statements.clear();
    }

    /// The cursor goes in and out by value so that the caller's stays in registers.
    #[inline(never)]
    fn any_statement<'a>(&mut self, mut cursor: Cursor<'a>, settings: &Settings) -> Parsed<Cursor<'a>> {
        let (offset, keyword) = (cursor.at, cursor.word());
        let is = |name: &str| keyword.eq_ignore_ascii_case(name.as_bytes());
        match keyword {
            [] | [0x1a] => {}
            [b'v' | b'V'] => self.vertex(&mut cursor, settings)?,
            [b'v' | b'V', b't' | b'T'] => {
                let uv = DVec2::new(cursor.number()?, if cursor.has_more() { cursor.number()? } else { 0.0 });
                self.attributes.uvs.push(Some(uv.as_vec2()).filter(|uv| uv.is_finite()).unwrap_or_default());
            }
            [b'v' | b'V', b'n' | b'N'] => self.attributes.normals.push(cursor.vector()?.as_vec3().normalize_or_zero()),
            _ if is("f") || is("fo") => self.element(&mut cursor, Kind::Face, settings)?,
            _ if is("l") => self.element(&mut cursor, Kind::Polyline, settings)?,
            _ if is("p") => self.element(&mut cursor, Kind::Points, settings)?,
            _ if is("o") => self.statements.push(Statement::Object(cursor.name().into())),
            _ if is("g") => self.statements.push(Statement::Group(cursor.name().into())),
            _ if is("s") => self.statements.push(Statement::Smoothing(smoothing_group(cursor.word()))),
            _ if is("usemtl") => self.statements.push(Statement::Material(cursor.name().into())),
            _ if is("mtllib") => self.statements.push(Statement::Library(cursor.name().into())),
            _ if keyword.iter().any(u8::is_ascii_control) => {
                return Err(cursor.fault("this is binary data, not the text of an OBJ file"));
            }
            _ => {
                if !IGNORED.split(' ').any(is) {
                    self.statements.push(Statement::Skipped { keyword: keyword.into(), offset });
                }
                while !cursor.word().is_empty() {}
            }
        }
        Ok(cursor)
    }

    #[inline(always)]
    fn vertex(&mut self, cursor: &mut Cursor, settings: &Settings) -> Parsed {
        let position = (cursor.vector()? - settings.origin).as_vec3();
        if !position.is_finite() {
            self.has_invalid = if settings.needs_finite { return Err(cursor.fault(NOT_FINITE)) } else { true };
        }
        self.attributes.positions.push(position);
        if cursor.has_more() {
            cursor.at = self.color(*cursor)?;
        }
        Ok(())
    }

    /// What follows a position: a weight, which only curves use, or a colour. Returns where it ends.
    #[inline(never)]
    fn color(&mut self, mut cursor: Cursor) -> Parsed<usize> {
        let (mut color, mut count) = (NO_COLOR, 0);
        while cursor.has_more() {
            color[count.min(3)] = cursor.number()? as f32;
            count += 1;
        }
        if count >= 3 {
            self.attributes.colors.resize(self.attributes.positions.len() - 1, NO_COLOR);
            self.attributes.colors.push(color);
        }
        Ok(cursor.at)
    }

    #[inline(always)]
    fn element(&mut self, cursor: &mut Cursor, kind: Kind, settings: &Settings) -> Parsed {
        let first = self.corners[0].len();
        while cursor.has_more() {
            let start = *cursor;
            self.index(cursor, 0, start, settings)?;
            if cursor.peek() == b'/' {
                cursor.at += 1;
                if cursor.peek() != b'/' && !cursor.is_at_end_of_word() {
                    self.index(cursor, 1, start, settings)?;
                }
                if cursor.eat(b'/') && !cursor.is_at_end_of_word() {
                    self.index(cursor, 2, start, settings)?;
                }
            }
            if cursor.peek() == b' ' {
                cursor.at += 1;
            } else if !cursor.is_at_end_of_word() {
                return Err(not_a_corner(start));
            }
        }
        let corners = self.corners[0].len() - first;
        match self.statements.last_mut() {
            Some(Statement::Elements(run)) if (run.kind, run.size as usize) == (kind, corners) => run.count += 1,
            _ if kind == Kind::Face && corners < 3 && !cursor.is_finished() => self.drop_face(first, cursor.at),
            _ => self.statements.push(new_run(kind, corners, *cursor)?),
        }
        Ok(())
    }

    #[cold]
    fn drop_face(&mut self, first_corner: usize, offset: usize) {
        self.slips[0].get_or_insert(offset);
        self.corners.iter_mut().for_each(|corners| corners.truncate(first_corner));
        for relative in &mut self.relative {
            while relative.pop_if(|corner| *corner as usize >= first_corner).is_some() {}
        }
    }

    #[inline(always)]
    fn index(&mut self, cursor: &mut Cursor, attribute: usize, corner: Cursor, settings: &Settings) -> Parsed {
        let start = *cursor;
        let index = match cursor.digits() {
            Some(number) if number.wrapping_sub(1) < u64::from(settings.limits[attribute]) => number as u32 - 1,
            _ => {
                let index;
                (index, cursor.at) = self.unusual_index(start, attribute, corner, settings)?;
                index
            }
        };
        if attribute > 0 && self.corners[attribute].len() + 1 < self.corners[0].len() {
            let earlier_corners = self.corners[0].len() - 1;
            self.corners[attribute].resize(earlier_corners, ABSENT);
        }
        self.corners[attribute].push(index);
        Ok(())
    }

    /// An index that has a sign or is wrong, and where it ends.
    #[inline(never)]
    fn unusual_index(
        &mut self,
        mut cursor: Cursor,
        attribute: usize,
        corner: Cursor,
        settings: &Settings,
    ) -> Parsed<(u32, usize)> {
        let is_relative = !cursor.eat(b'+') && cursor.eat(b'-');
        let number = cursor.digits().ok_or_else(|| not_a_corner(corner))?;
        let (name, limit) = (ATTRIBUTE_NAMES[attribute], settings.limits[attribute]);
        if attribute > 0 && (number == 0 || !is_relative && number > u64::from(limit)) {
            self.slips[attribute].get_or_insert(cursor.at);
            return Ok((ABSENT, cursor.at));
        }
        if number == 0 {
            return Err(cursor.fault(format_args!("{name} index 0 is out of range: indices start at 1")));
        }
        if is_relative {
            let (back, count) = (u32::try_from(number).unwrap_or(u32::MAX), self.attributes.counts()[attribute]);
            self.reach[attribute] = self.reach[attribute].max(((back as usize).saturating_sub(count), cursor.at));
            self.relative[attribute].push((self.corners[0].len() - attribute.min(1)) as u32);
            return Ok(((count as u32).wrapping_sub(back), cursor.at));
        }
        match u32::try_from(number) {
            Ok(number) if number <= limit => Ok((number - 1, cursor.at)),
            Ok(_) => Err(cursor.fault(format_args!("{name} index {number} is out of range: the file has {limit}"))),
            Err(_) => Err(cursor.fault(format_args!("{name} index {number} is out of range"))),
        }
    }
}

#[cold]
fn not_a_corner(mut corner: Cursor) -> Fault {
    let word = quoted(corner.word());
    corner.fault(format_args!("{word} is not an index; a corner is v, v/vt, v//vn or v/vt/vn, in whole numbers"))
}

fn new_run(kind: Kind, size: usize, cursor: Cursor) -> Parsed<Statement> {
    let hint = if cursor.is_finished() && size < 3 { "; the file was cut short" } else { "" };
    Run::one(kind, size).map(Statement::Elements).map_err(|cause| cursor.fault(cause + hint))
}

fn smoothing_group(word: &[u8]) -> u32 {
    match Cursor::new(word).digits() {
        Some(group) => group.min(u64::from(MeshData::BY_CREASE - 1)) as u32,
        None if word.eq_ignore_ascii_case(b"off") => 0,
        None => MeshData::BY_CREASE,
    }
}
