//! Many rays at once.

use glam::DVec3;
use rayon::prelude::*;

use super::segmentation::Segmentation;
use crate::{facade::Facade, interruption::checkpoint, pick::RayQuery, ray::pages::zeroed_vec, scene::Scene};

/// What each of many rays met, in the coordinates of the scene's file. [`Scene::cast_all`] gives it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Hits {
    /// From the ray's origin, or infinity for a miss.
    pub distances: Vec<f64>,
    /// The triangle's number in its mesh, or -1.
    pub triangles: Vec<i64>,
    /// NaN for a miss.
    pub points: Vec<[f64; 3]>,
    /// The unit normal of the triangle's front, or zeros.
    pub normals: Vec<[f64; 3]>,
    /// An index into `names`, or 0.
    pub objects: Vec<u32>,
    /// As [`Passes::names`](super::Passes::names).
    pub names: Vec<String>,
}

impl Scene {
    /// As [`Self::pick_in_file`] for each origin and direction, on all cores. The rays pass through widgets.
    pub fn cast_all(&self, rays: &[[[f64; 3]; 2]]) -> Hits {
        let (scene, count) = (self.data(), rays.len());
        let (in_world, cast) = (scene.rays_from_file(), RayQuery::caster(&scene.graph, &scene.picking));
        // Built beforehand, since a core that waits for a tree may be handed a ray that needs the same one.
        let mut meshes = Vec::new();
        scene.graph.for_each_object(|it| meshes.extend(scene.graph.solid_of(it.object).filter(|_| it.is_content())));
        meshes.sort_unstable_by_key(|mesh| mesh.data().id);
        meshes.dedup_by_key(|mesh| mesh.data().id);
        meshes.par_iter().for_each(|mesh| _ = mesh.data().tree());

        let segmentation = Segmentation::of(&scene.graph);
        let mut hits = Hits {
            distances: zeroed_vec(count),
            triangles: zeroed_vec(count),
            points: zeroed_vec(count),
            normals: zeroed_vec(count),
            objects: zeroed_vec(count),
            names: Vec::new(),
        };
        let Hits { distances, triangles, points, normals, objects, .. } = &mut hits;
        (rays, distances, triangles, points, normals, objects).into_par_iter().with_min_len(256).for_each(
            |(&[origin, direction], distance, triangle, point, normal, object)| {
                checkpoint();
                let Some(hit) = cast(in_world(DVec3::from(origin), DVec3::from(direction))) else {
                    (*distance, *triangle, *point) = (f64::INFINITY, -1, [f64::NAN; 3]);
                    return;
                };
                let hit = self.in_file(hit);
                (*distance, *point, *normal) = (hit.distance(), hit.point(), hit.normal());
                (*triangle, *object) = (hit.triangle().map_or(-1, |it| it as i64), segmentation.number(hit.object()));
            },
        );
        Hits { names: segmentation.names, ..hits }
    }
}
