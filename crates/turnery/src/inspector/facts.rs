//! A model's size, area and volume, and where it is not closed.

use glam::DVec3;
use turnery_core::{
    color::Color,
    facade::{Facade, FacadeMut},
    figure::Note,
    material::Material,
    mesh::Mesh,
    scene::{Layer, Object, ObjectId, Scene},
    text::RichText,
    widget::{Anchor, Toggle, WidgetId},
};
use turnery_format::{info::Info, solidity::Solidity};

use super::{Page, Tab, Turn, show};

const OPEN_COLOR: u32 = 0xff2d55;
const FLIPPED_COLOR: u32 = 0xa040ff;

pub(super) struct Facts {
    note: ObjectId,
    toggle: WidgetId<bool>,
    /// The lines on the open edges and on the flipped ones.
    lines: [ObjectId; 2],
    /// That of the values when it last examined the model, unless it has been out of view since.
    revision: Option<u64>,
}

/// To five digits, with no zeros at the end.
fn brief(number: f64) -> String {
    let rounded: f64 = format!("{number:.4e}").parse().unwrap_or(number);
    if rounded == 0.0 || (1e-4..1e9).contains(&rounded) { rounded.to_string() } else { format!("{rounded:e}") }
}

fn report(info: &Info, solidity: Option<&Solidity>) -> String {
    let unit = |power: &str| info.unit.map(|unit| format!(" {unit}{power}")).unwrap_or_default();
    let size = info.bounds.map(|[min, max]| [0, 1, 2].map(|axis| brief(max[axis] - min[axis])).join(" × "));
    let mut lines = Vec::from_iter(size.map(|size| format!("Size: {size}{}", unit(""))));
    let counts = [("Triangles", info.triangles), ("Lines", info.lines), ("Points", info.points)];
    lines.extend(counts.into_iter().filter(|count| count.1 > 0).map(|(name, count)| format!("{name}: {count}")));
    if let Some(solidity) = solidity.filter(|_| info.triangles > 0) {
        lines.push(format!("Area: {}{}", brief(info.area), unit("²")));
        lines.extend(solidity.volume.map(|volume| format!("Volume: {}{}", brief(volume), unit("³"))));
        lines.push(format!("Watertight: {}", if solidity.watertight { "yes" } else { "no" }));
        let faults = [("Open edges", &solidity.open_edges), ("Flipped edges", &solidity.flipped_edges)];
        lines.extend(
            faults.into_iter().filter(|it| !it.1.is_empty()).map(|(name, edges)| format!("{name}: {}", edges.len())),
        );
        lines.push(format!("Shells: {}", solidity.shells));
    }
    lines.push(format!("Up: {}", info.up.name()));
    lines.join("\n")
}

impl Facts {
    pub fn new(scene: &mut Scene, page: Page) -> Self {
        let toggle = page.add(scene, Toggle::new("Show open edges").name("inspector.open_edges").value(true));
        let lines = [OPEN_COLOR, FLIPPED_COLOR].map(|color| {
            let lines = scene.add(Object::group()).set_material(Material::unlit(Color::hex(color)).line_width(2.5));
            (lines.data_mut().layer, lines.data_mut().furniture) = (Layer::Front, true);
            lines.id()
        });
        Self {
            note: scene.add(Note::new("").name("facts").anchor(Anchor::TopLeft)).id(),
            toggle,
            lines,
            revision: None,
        }
    }

    fn examine(&self, scene: &mut Scene) {
        let (info, solidity) = (Info::of(scene), Solidity::of(scene).ok());
        scene.set_label(self.note, RichText::literal(&report(&info, solidity.as_ref())));
        let edges = solidity.map(|it| [it.open_edges, it.flipped_edges]).unwrap_or_default();
        show(scene, self.toggle.object(), edges.iter().any(|edges| !edges.is_empty()));
        let world_from_file = scene.data().file_from_world.inverse();
        for (&lines, edges) in self.lines.iter().zip(edges) {
            let ends = edges
                .into_iter()
                .map(|ends| ends.map(|end| world_from_file.transform_point3(DVec3::from(end)).as_vec3()));
            let mesh = Mesh::lines(ends).ok().filter(|mesh| !mesh.positions().is_empty());
            scene.get_mut(lines).into_iter().for_each(|lines| lines.data_mut().mesh = mesh.clone());
        }
    }
}

impl Tab for Facts {
    fn turn(&self) -> Turn {
        Turn::Last
    }

    fn update(&mut self, scene: &mut Scene, is_shown: bool) {
        // The timeline's value changes at every frame of a model that plays, which is examined only once.
        let is_still = scene.data().controls.playing(&scene.data().values).next().is_none();
        let revision = is_shown.then(|| if is_still { scene.data().values.revision() } else { 0 });
        if std::mem::replace(&mut self.revision, revision) != revision && is_shown {
            scene.data_mut().graph.apply_cuts();
            self.examine(scene);
        }
        show(scene, self.note, is_shown);
        // They would be left behind by a model that moves.
        let has_lines = is_shown && is_still && scene.value(self.toggle);
        self.lines.iter().for_each(|&lines| show(scene, lines, has_lines));
    }
}
