//! The names and the filaments that Bambu Studio and OrcaSlicer keep beside a 3MF file's model.

use rustc_hash::FxHashMap;
use turnery_core::{color::Color, facade::FacadeMut, material::Material};

use super::{Package, part::hex_color};
use crate::read::{
    hierarchy::Piece,
    xml::{self, Element},
};

/// Slicers show a modifier or a negative part as a ghost.
const GHOST_OPACITY: f32 = 0.3;

/// What a project says of an object, or of a part of one.
#[derive(Clone, Default)]
pub(super) struct Setting {
    pub name: String,
    color: Option<Color>,
    is_ghost: bool,
}

impl Setting {
    pub fn dressed(&self, (mesh, mut material): Piece) -> Piece {
        if material.color() == Material::default().color() {
            material.data_mut().color = self.color.unwrap_or(material.color());
        }
        (mesh, if self.is_ghost { material.opacity(GHOST_OPACITY) } else { material })
    }
}

/// By an object's id, and a part's.
#[derive(Default)]
pub(super) struct Project(FxHashMap<(u32, Option<u32>), Setting>);

impl Project {
    /// These files are no part of the format, so one that is missing or odd says nothing.
    pub fn read(package: &Package) -> Self {
        let Ok(path) = package.find("Metadata/model_settings.config") else { return Self::default() };
        let filaments = filaments(package).unwrap_or_default();
        let read = package.read(&path, |text| {
            let mut project = Self::default();
            for object in xml::parse(text, "config")?.all("object") {
                let id = object.need_index("id")?;
                project.0.insert((id, None), setting(object, &filaments));
                for part in object.all("part") {
                    project.0.insert((id, Some(part.need_index("id")?)), setting(part, &filaments));
                }
            }
            Ok(project)
        });
        read.unwrap_or_default()
    }

    pub fn object(&self, id: u32) -> Setting {
        self.0.get(&(id, None)).cloned().unwrap_or_default()
    }

    pub fn part(&self, object: u32, part: u32, above: &Setting) -> Setting {
        let own = self.0.get(&(object, Some(part))).cloned().unwrap_or_default();
        Setting { color: own.color.or(above.color), ..own }
    }
}

fn filaments(package: &Package) -> Option<Vec<Option<Color>>> {
    let bytes = package.files.read(&package.find("Metadata/project_settings.config").ok()?).ok()?;
    let settings: serde_json::Value = serde_json::from_slice(&bytes).ok()?;
    Some(settings["filament_colour"].as_array()?.iter().map(|color| hex_color(color.as_str()?)).collect())
}

fn setting(element: &Element, filaments: &[Option<Color>]) -> Setting {
    let value = |key| element.all("metadata").find(|entry| entry.get("key") == Some(key))?.get("value");
    let filament = value("extruder").and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
    Setting {
        name: value("name").unwrap_or_default().to_owned(),
        color: filament.and_then(|index| *filaments.get(index)?),
        is_ghost: element.get("subtype").is_some_and(|kind| kind != "normal_part"),
    }
}
