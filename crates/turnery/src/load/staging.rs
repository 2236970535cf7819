//! Standing models in the studio, as a loader's options say.

use glam::{DAffine3, DVec3};
use serde::{Deserialize, Serialize};
use turnery_core::{
    color::Color,
    error::{Error, ErrorKind, Result, printable_name},
    facade::{Facade, FacadeMut},
    graph::ColorBy,
    material::{Mapping, Material},
    math::{Extent, Up, Upright},
    mesh::MeshData,
    scene::{Object, Provenance, Scene},
    studio,
    texture::Texture,
};
use turnery_format::{
    model::ModelData,
    pack::{As, Packed},
};

use super::row;
use crate::inspector::{self, Exhibit, Section};

/// The options that only models take.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Staging {
    /// `None` goes by the files.
    #[serde(with = "As::<Option<Packed>>")]
    pub up: Option<Up>,
    #[serde(with = "As::<Option<Packed>>")]
    pub color: Option<Color>,
    #[serde(with = "As::<Option<Packed>>")]
    pub texture: Option<Texture>,
    #[serde(with = "As::<Option<Packed>>")]
    pub mapping: Option<Mapping>,
    pub section: Option<Section>,
    #[serde(with = "As::<Option<Packed>>")]
    pub color_by: Option<ColorBy>,
    pub is_side_by_side: bool,
    pub has_inspector: bool,
}

fn stood_up(bounds: Extent, up: Up) -> DAffine3 {
    studio::world_from_file(bounds, Upright(up).matrix().transpose().as_dmat3())
}

impl Staging {
    pub fn stage(&self, models: &[ModelData]) -> Result<Scene> {
        let up_of = |model: &ModelData| self.up.unwrap_or_else(|| model.likely_up());
        // Models that keep their places share an axis: one that is declared, or else the largest's.
        let leader = models.iter().max_by(|a, b| {
            a.up.is_some().cmp(&b.up.is_some()).then(a.bounds.size().length().total_cmp(&b.bounds.size().length()))
        });
        let (up, is_in_row) = (leader.map_or(Up::Y, up_of), self.is_side_by_side && models.len() > 1);
        let placements = match is_in_row {
            true => row::placements(models.iter().map(|model| (model.bounds, up_of(model)))),
            false => vec![
                stood_up(models.iter().map(|it| it.bounds).fold(Extent::default(), Extent::union), up);
                models.len()
            ],
        };
        let mut scene = Scene::new();
        let unit = leader.and_then(|it| it.unit).filter(|&unit| models.iter().all(|it| it.unit == Some(unit)));
        let is_up_guessed = self.up.or(leader.and_then(|it| it.up)).is_none();
        scene.data_mut().provenance = Provenance { up: Some(up), is_up_guessed, unit, ..Provenance::default() };
        scene.data_mut().file_from_world = placements.first().map_or(DAffine3::IDENTITY, DAffine3::inverse);
        scene.data_mut().viewer.inspects = true;
        let mut exhibits = Vec::new();
        for (model, &root_from_file) in models.iter().zip(&placements) {
            exhibits.push(Exhibit { root: model.stage(&mut scene, root_from_file), root_from_file });
            scene.data_mut().session.warnings.extend_from_slice(&model.warnings);
        }
        self.dress(&mut scene);
        if is_in_row {
            row::line_up(&mut scene, &exhibits);
        }
        let sweep = models.iter().zip(&placements).filter(|_| !is_in_row).flat_map(|(model, world_from_file)| {
            model
                .sweep()
                .into_iter()
                .map(|point| world_from_file.transform_point3(DVec3::from(point) + model.origin).as_vec3())
        });
        let data = scene.data_mut();
        data.studio = studio::present(&mut data.graph, sweep.collect(), &mut data.camera, &mut data.look);

        if is_in_row {
            row::aim(&mut scene);
        }

        self.color_by.iter().try_for_each(|by| check_property(models, by.name()))?;
        if self.has_inspector {
            inspector::add(&mut scene, models, exhibits, self.section, self.color_by.clone());
        } else {
            inspector::color(&mut scene, &exhibits, self.color_by.clone());
            inspector::cut(&mut scene, &exhibits, self.section);
        }
        Ok(scene)
    }

    /// Puts a colour, an image or a mapping on every surface.
    fn dress(&self, scene: &mut Scene) {
        let (texture, mapping) = (self.texture.as_ref(), self.mapping);
        if texture.is_none() && mapping.is_none() && self.color.is_none() {
            return;
        }
        for id in scene.objects().filter(|object| object.mesh().is_some()).map(Object::id).collect::<Vec<_>>() {
            if let Some(color) = self.color {
                repaint(&mut scene[id], color);
            }
            if scene[id].mesh().is_some_and(|mesh| mesh.triangle_count() > 0) {
                let material = scene[id].data_mut().material.data_mut();
                material.color = texture.map_or(material.color, |_| self.color.unwrap_or(Color::WHITE));
                material.edit_params(|params| {
                    if let Some(texture) = texture {
                        params.set_color_texture(texture.clone());
                    }
                    params.mapping = mapping.unwrap_or(params.mapping);
                });
            }
        }
    }
}

/// Gives an object a plain material, and takes away its vertex colours.
fn repaint(object: &mut Object, color: Color) {
    let plain = Material::default().point_size(object.material().get_point_size());
    object.set_material(plain).set_color(color);
    if let Some(arrays) = object.mesh().map(|mesh| &mesh.data().arrays).filter(|arrays| !arrays.colors.is_empty()) {
        // A cloud with no colours shows its shape only by normals, which zeros ask for.
        let is_bare_cloud = arrays.is_cloud() && arrays.normals.is_empty();
        let normals =
            if is_bare_cloud { vec![Default::default(); arrays.positions.len()] } else { arrays.normals.clone() };
        object.set_mesh(MeshData { colors: Vec::new(), normals, ..arrays.clone() }.into());
    }
}

fn check_property(models: &[ModelData], wanted: &str) -> Result<()> {
    let known = inspector::properties(models);
    known.iter().any(|name| name == wanted).then_some(()).ok_or_else(|| {
        let (wanted, known) = (printable_name(wanted), printable_name(known.join(", ")));
        Error::of(
            ErrorKind::NotFound,
            format_args!("there is no property `{wanted}` to colour by; the model has {known}"),
        )
    })
}
