//! Joins parsed chunks, in order, into the whole file's attributes and parts.

use rustc_hash::FxHashMap;

use super::chunk::{ATTRIBUTE_NAMES, Chunk, Name, Slips, Statement};
use crate::read::{
    elements::{ABSENT, Attributes, Elements, NO_COLOR, Run},
    text::{Fault, Parsed},
};

/// How many different unknown statements get a warning.
const MAX_SKIPPED: usize = 8;

/// What the elements of one part have in common. Each name is empty until the file gives it.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Names {
    pub object: Name,
    pub group: Name,
    pub material: Name,
}

#[derive(Default)]
pub(super) struct Document {
    pub attributes: Attributes,
    pub parts: Vec<(Names, Elements)>,
    pub libraries: Vec<Name>,
    /// Unknown keywords, with the offset of each one's first use.
    pub skipped: Vec<(Name, usize)>,
    /// How many of each attribute the corners need. An index may come before what it names.
    pub needed: [u32; 3],
    pub slips: Slips,
    pub has_invalid: bool,
    names: Names,
    smoothing: Option<u32>,
    part_indices: FxHashMap<Names, usize>,
}

impl Document {
    pub fn append(&mut self, chunk: &mut Chunk) -> Parsed {
        self.resolve_indices(chunk)?;
        for (first, slip) in self.slips.iter_mut().zip(chunk.slips) {
            *first = first.or(slip.map(|offset| chunk.offset + offset));
        }
        self.has_invalid |= chunk.has_invalid;
        let (all, new) = (&mut self.attributes, &chunk.attributes);
        if !new.colors.is_empty() {
            all.colors.resize(all.positions.len(), NO_COLOR);
            all.colors.extend_from_slice(&new.colors);
        }
        all.positions.extend_from_slice(&new.positions);
        all.uvs.extend_from_slice(&new.uvs);
        all.normals.extend_from_slice(&new.normals);

        let (mut next_corner, mut part) = (0, None);
        for statement in chunk.statements.drain(..) {
            match statement {
                Statement::Elements(run) => {
                    let run = Run { smoothing: self.smoothing.unwrap_or(run.smoothing), ..run };
                    let part = *part.get_or_insert_with(|| self.current_part());
                    add_run(&mut self.parts[part].1, run, &chunk.corners, next_corner);
                    next_corner += run.corner_count();
                }
                Statement::Object(object) => {
                    (self.names.object, self.names.group, part) = (object, Name::default(), None)
                }
                Statement::Group(group) => (self.names.group, part) = (group, None),
                Statement::Material(material) => (self.names.material, part) = (material, None),
                Statement::Smoothing(group) => self.smoothing = Some(group),
                Statement::Library(names) => self.libraries.push(names),
                Statement::Skipped { keyword, offset } => {
                    if self.skipped.len() < MAX_SKIPPED && self.skipped.iter().all(|known| known.0 != keyword) {
                        self.skipped.push((keyword, chunk.offset + offset));
                    }
                }
            }
        }
        Ok(())
    }

    fn resolve_indices(&mut self, chunk: &mut Chunk) -> Parsed {
        for (attribute, earlier) in self.attributes.counts().into_iter().enumerate() {
            let ((reach, offset), corners) = (chunk.reach[attribute], &mut chunk.corners[attribute]);
            if reach > earlier {
                let name = ATTRIBUTE_NAMES[attribute];
                return Err(Fault::new(
                    chunk.offset + offset,
                    format_args!("a negative index is out of range: it counts back past the first {name}"),
                ));
            }
            for &corner in &chunk.relative[attribute] {
                corners[corner as usize] = corners[corner as usize].wrapping_add(earlier as u32);
            }
            // `ABSENT` wraps round to needing none.
            self.needed[attribute] =
                corners.iter().fold(self.needed[attribute], |most, index| most.max(index.wrapping_add(1)));
        }
        Ok(())
    }

    fn current_part(&mut self) -> usize {
        *self.part_indices.entry(self.names.clone()).or_insert_with(|| {
            self.parts.push((self.names.clone(), Elements::default()));
            self.parts.len() - 1
        })
    }
}

fn add_run(elements: &mut Elements, run: Run, corners: &[Vec<u32>; 3], first: usize) {
    let earlier = elements.corners[0].len();
    for (all, new) in elements.corners.iter_mut().zip(corners).filter(|(_, new)| first < new.len()) {
        all.resize(earlier, ABSENT);
        all.extend_from_slice(&new[first..new.len().min(first + run.corner_count())]);
    }
    elements.close(run);
}
