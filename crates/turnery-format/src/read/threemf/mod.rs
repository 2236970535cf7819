//! 3MF, with the materials and production extensions, and the names and colours of Bambu Studio's projects.

mod part;
mod project;

use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

use glam::DAffine3;
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;
use turnery_core::{
    error::{Error, ErrorKind, Result, printable_name},
    math::Up,
    texture::{Encoding, Texture},
};

use self::{
    part::{Part, Reference},
    project::{Project, Setting},
};
use super::{
    Source,
    hierarchy::Hierarchy,
    image::{self, Purpose},
    text::Parsed,
    xml,
};
use crate::{
    files::{Archive, Files},
    model::ModelData,
};

/// How deep components may be nested. A circle of them ends here too.
const DEEPEST: usize = 256;

/// The files in the archive.
struct Package<'a> {
    source: &'a Source<'a>,
    files: Files,
}

impl Package<'_> {
    fn find(&self, name: &str) -> Result<PathBuf> {
        let top = self.source.path.join("top");
        let found = self.files.find(name.trim_start_matches('/'), &[&top]);
        found
            .or_else(|_| self.files.find(&percent_decode_str(name).decode_utf8_lossy(), &[&top]))
            .map_err(|_| Error::of(ErrorKind::Invalid, format_args!("the archive lacks `{}`", printable_name(name))))
    }

    fn read<T>(&self, path: &Path, parse: impl FnOnce(&str) -> Parsed<T>) -> Result<T> {
        xml::with_text(path, &self.files.read(path)?, parse)
    }

    fn texture(&self, name: &str) -> Option<Texture> {
        let texture = self.find(name).and_then(|path| image::read(&self.files, &path, Purpose::Map(Encoding::Srgb)));
        texture.map_err(|error| self.source.warn(error)).ok()
    }

    /// The model part that says what to build.
    fn root(&self) -> Result<PathBuf> {
        let target = self.read(&self.find("_rels/.rels")?, |text| {
            let relationships = xml::parse(text, "Relationships")?;
            let is_model = |it: &&xml::Element| it.get("Type").is_some_and(|kind| kind.ends_with("/3dmodel"));
            let model = relationships.children.iter().find(is_model);
            Ok(model.ok_or_else(|| relationships.fault("it names no model"))?.need("Target")?.to_owned())
        })?;
        self.find(&target)
    }
}

struct Build<'a> {
    package: &'a Package<'a>,
    parts: FxHashMap<PathBuf, Rc<Part>>,
    project: Project,
    hierarchy: Hierarchy,
}

pub(crate) fn read(source: &Source) -> Result<ModelData> {
    let archive = Archive::from_zip(source.path, &source.input.share().into_bytes()?)?;
    let package = Package { source, files: Files::only(archive.files) };
    let (project, hierarchy) = (Project::read(&package), Hierarchy::new(source.origin));
    let mut build = Build { package: &package, parts: FxHashMap::default(), project, hierarchy };
    let path = package.root()?;
    let root = build.part(&path)?;
    for item in &root.items {
        let setting = build.project.object(item.object);
        build.add(item, &path, None, setting, 0)?;
    }
    let nodes = build.hierarchy.nodes;
    Ok(ModelData { nodes, up: Some(Up::Z), unit: Some(root.unit), ..ModelData::default() })
}

impl Build<'_> {
    fn part(&mut self, path: &Path) -> Result<Rc<Part>> {
        if !self.parts.contains_key(path) {
            let part = self.package.read(path, |text| Part::parse(text, self.package))?;
            self.parts.insert(path.to_owned(), Rc::new(part));
        }
        Ok(self.parts[path].clone())
    }

    /// Adds what a build item or a component in the part `from` refers to.
    fn add(
        &mut self,
        to: &Reference,
        from: &Path,
        parent: Option<usize>,
        setting: Setting,
        depth: usize,
    ) -> Result<()> {
        let refusal = |cause: String| Error::of(ErrorKind::Invalid, cause).in_file(from);
        if depth == DEEPEST {
            return Err(refusal(format!("object {} holds itself, or is more than {DEEPEST} deep", to.object)));
        }
        let path = to.path.as_ref().map_or(Ok(from.to_owned()), |name| self.package.find(name))?;
        let part = self.part(&path)?;
        let object =
            part.objects.get(&to.object).ok_or_else(|| refusal(format!("there is no object {}", to.object)))?;
        let unnamed = if depth == 0 { format!("object {}", to.object) } else { String::new() };
        let name = [&setting.name, &object.name].into_iter().find(|name| !name.is_empty()).unwrap_or(&unnamed);
        let holder = self.hierarchy.place(name, parent, to.matrix.unwrap_or(DAffine3::IDENTITY)).map_err(refusal)?;
        for piece in &object.pieces {
            self.hierarchy.show(Some(holder), setting.dressed(piece.clone())).map_err(refusal)?;
        }
        object.components.iter().try_for_each(|component| {
            let setting = self.project.part(to.object, component.object, &setting);
            self.add(component, &path, Some(holder), setting, depth + 1)
        })
    }
}
