//! A draw list's layer, made ready for rays.

use glam::{Affine3A, DMat4, DVec2, Mat3A, UVec2, Vec3, Vec3A, Vec4};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use turnery_core::{
    draw::{Batch, DrawLayer, DrawList, Instance, Traits},
    facade::Facade,
    material::{Alpha, MaterialParams},
    mesh::{MeshData, SharedMesh},
    ray::TriangleTree,
};

use crate::{
    lens::Lens,
    shadow::{Casters, DepthMaps},
    sight::MarkBins,
    tiling::Tiling,
};

/// What is drawn of a layer. All of it casts shadows in any case. Anything but the whole is drawn as a draft.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Whole,
    /// What a draft may blur. Its shadows are rough.
    Scenery,
    /// What a draft keeps sharp, but shades coarsely. Solid scenery hides it, and stays clear.
    Controls,
}

impl Part {
    /// The part that a batch belongs to, in the layer with this index.
    pub fn of(batch: &Batch, layer: usize) -> Self {
        let is_text = batch.params.alpha == Alpha::DistanceField;
        if layer > 0 || is_text || batch.traits.is_control { Self::Controls } else { Self::Scenery }
    }
}

pub(crate) struct Layer<'a> {
    pub source: &'a DrawLayer,
    pub part: Part,
    /// Of the picture, in pixels.
    pub size: UVec2,
    pub lens: Lens,
    pub eye: Vec3A,
    /// The ambient light's constant and its factor of y, if it has no other terms, as is usual.
    hemisphere: Option<[Vec3A; 2]>,
    pub bodies: Vec<Body<'a>>,
    /// For each tile, the bodies that may show in it: solid ones nearest first, and then blended ones in order.
    pub bins: Vec<Vec<u32>>,
    pub casters: Casters,
    /// For each light, its maps, if it casts shadows.
    pub depth_maps: Vec<Option<DepthMaps>>,
}

/// One instance, with all that its batch shares.
pub(crate) struct Body<'a> {
    pub mesh: &'a SharedMesh,
    /// The mesh's arrays with normals.
    pub shaded: &'a MeshData,
    pub tree: &'a TriangleTree,
    pub params: &'a MaterialParams,
    pub params_key: u64,
    pub traits: Traits,
    /// If not, it only hides what lies behind it.
    pub is_shaded: bool,
    pub color: Vec4,
    pub eye_from_mesh: Affine3A,
    pub picture_from_mesh: DMat4,
    /// The cofactor matrix: the inverse transpose up to a factor, and defined for a flattened object too.
    pub normal_matrix: Mat3A,
    /// More than the rounding error in a point of its surface.
    pub clearance: f32,
    /// Whether its colour can change within a triangle.
    pub is_patterned: bool,
    /// See [`MaterialParams::has_finish`].
    pub has_finish: bool,
    /// The cosine below which a Phong highlight is too faint to be worth a power.
    pub highlight_edge: f32,
    pub marks: MarkBins,
}

impl<'a> Body<'a> {
    fn new(batch: &'a Batch, instance: &Instance, lens: &Lens, eye: Vec3A) -> Self {
        let (mesh, params) = (batch.mesh.data(), &*batch.params);
        let mut precise = instance.world.as_daffine3();
        precise.translation -= eye.as_dvec3();
        let eye_from_mesh = precise.as_affine3a();
        let stretch = eye_from_mesh.matrix3.abs();
        let Mat3A { x_axis: x, y_axis: y, z_axis: z } =
            eye_from_mesh.matrix3 * (stretch * Vec3A::ONE).max_element().recip();
        let reach =
            stretch * Vec3A::from(mesh.bounds.min.abs().max(mesh.bounds.max.abs())) + eye_from_mesh.translation.abs();
        Self {
            mesh,
            shaded: mesh.shaded(),
            tree: mesh.tree(),
            params,
            params_key: batch.params_key,
            traits: batch.traits,
            is_shaded: true,
            color: instance.color,
            eye_from_mesh,
            picture_from_mesh: lens.picture_from_eye * DMat4::from(precise),
            normal_matrix: Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)),
            clearance: 12.0 * f32::EPSILON * reach.max_element(),
            is_patterned: params.maps.iter().any(Option::is_some)
                || params.paint.is_some()
                || !mesh.arrays.colors.is_empty(),
            has_finish: params.has_finish(),
            highlight_edge: 1e-5_f32.powf(params.shininess.max(0.0).recip()),
            marks: MarkBins::default(),
        }
    }

    /// The alpha below which it casts no shadow, if it may have holes.
    #[inline]
    pub fn shadow_cutoff(&self) -> Option<f32> {
        match self.params.alpha {
            Alpha::Opaque => None,
            Alpha::Mask(cutoff) => Some(cutoff),
            Alpha::Blend | Alpha::DistanceField => Some(0.5),
        }
    }

    /// The corners of a rectangle of pixels that holds it, and its greatest nearness.
    fn outline(&self, lens: &Lens) -> ([DVec2; 2], f64) {
        let (mut low, mut high, mut nearest) = (DVec2::INFINITY, DVec2::NEG_INFINITY, 0.0_f64);
        for corner in self.mesh.bounds.corners().map(Vec3::as_dvec3) {
            let point = self.picture_from_mesh * corner.extend(1.0);
            if point.w <= 0.0 {
                return ([DVec2::NEG_INFINITY, DVec2::INFINITY], f64::INFINITY);
            }
            let point = point.truncate() * point.w.recip();
            (low, high, nearest) = (low.min(point.truncate()), high.max(point.truncate()), nearest.max(point.z));
        }
        let has_marks = !(self.mesh.arrays.lines.is_empty() && self.mesh.arrays.points.is_empty());
        let width = if has_marks { self.params.line_width.max(self.params.point_size) * lens.pixel_ratio } else { 0.0 };
        ([low - f64::from(width), high + f64::from(width)], nearest)
    }
}

/// Works out what meshes and textures keep, each just once and before any tile can wait for it.
fn warm_up(batches: &[Batch]) {
    let meshes: FxHashMap<_, _> = batches.iter().map(|batch| (batch.mesh.data().id, batch.mesh.data())).collect();
    let maps = batches.iter().flat_map(|batch| batch.params.maps.iter().zip(MaterialParams::ENCODINGS));
    let textures = maps.filter_map(|(map, encoding)| Some((map.as_ref()?.texture.data(), encoding)));
    let textures: FxHashMap<_, _> = textures.map(|(texture, encoding)| ((texture.id, encoding), texture)).collect();
    // One after the other, so that their scratch memory is not needed at once.
    meshes.par_iter().for_each(|(_, mesh)| _ = (mesh.shaded(), mesh.tree()));
    textures.par_iter().for_each(|((_, encoding), texture)| _ = texture.smaller_levels(*encoding));
}

impl<'a> Layer<'a> {
    /// Each layer of a list, whole.
    pub fn all_of(list: &'a DrawList) -> Vec<Self> {
        (0..list.layers.len()).map(|index| Self::new(list, index, Part::Whole, list.size)).collect()
    }

    /// What a draft keeps sharp of a layer. The later layers are small or seldom change, and so are drawn in full.
    pub fn controls(list: &'a DrawList, index: usize) -> Self {
        Self::new(list, index, if index == 0 { Part::Controls } else { Part::Whole }, list.size)
    }

    /// A part of the list's layer with this index, for a picture that need not be of the list's size.
    pub fn new(list: &'a DrawList, index: usize, part: Part, size: UVec2) -> Self {
        let (source, tiling) = (&list.layers[index], Tiling::new(size));
        warm_up(&source.batches);
        let pixel_ratio = list.pixel_ratio * (size.y as f32 / list.size.y as f32);
        let (lens, eye) = (Lens::new(&source.frustum, size, pixel_ratio), source.frustum.view.eye().into());
        let members = source.batches.iter().flat_map(|batch| batch.instances.clone().map(move |index| (batch, index)));
        let body = |(batch, instance): (&'a Batch, u32)| {
            let mut body = Body::new(batch, &source.instances[instance as usize], &lens, eye);
            body.is_shaded = part == Part::Whole || part == Part::of(batch, index);
            body.traits.in_view &= body.is_shaded || (part == Part::Controls && !body.traits.blended);
            if body.is_shaded {
                body.marks = MarkBins::new(&body, &lens, tiling);
            }
            body
        };
        let bodies: Vec<_> = members.collect::<Vec<_>>().into_par_iter().with_min_len(64).map(body).collect();

        let in_view = bodies.iter().zip(0..).filter(|(body, _)| body.traits.in_view);
        let outline = |(body, index): (&Body, u32)| {
            let (rectangle, nearness) = body.outline(&lens);
            (if body.traits.blended { f64::INFINITY } else { -nearness }, rectangle, index)
        };
        let mut outlines: Vec<_> = in_view.map(outline).collect();
        outlines.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut bins = vec![Vec::new(); tiling.count()];
        for (_, rectangle, index) in outlines {
            tiling.under(rectangle).for_each(|(tile, _)| bins[tile].push(index));
        }
        for bin in bins.iter_mut().filter(|bin| !bin.iter().any(|&body| bodies[body as usize].is_shaded)) {
            bin.clear();
        }

        let depth_maps = source.lights.iter().map(|light| light.shadow.as_ref().map(DepthMaps::new)).collect();
        let terms = source.ambient.0;
        let is_plain = terms.iter().enumerate().all(|(index, &term)| index == 0 || index == 2 || term == Vec3::ZERO);
        let hemisphere = is_plain.then(|| [terms[0].into(), terms[2].into()]);
        Self { source, part, size, casters: Casters::new(&bodies), lens, eye, hemisphere, bodies, bins, depth_maps }
    }

    /// The ambient light on a surface with this unit normal.
    #[inline]
    pub fn irradiance(&self, normal: Vec3A) -> Vec3A {
        match self.hemisphere {
            Some([mean, rise]) => (mean + rise * normal.y).max(Vec3A::ZERO),
            None => self.source.ambient.toward(normal.into()).into(),
        }
    }
}
