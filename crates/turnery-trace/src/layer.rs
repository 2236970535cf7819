//! A draw list's layer, made ready for rays.

use glam::{UVec2, Vec3, Vec3A};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use turnery_core::{
    draw::{Batch, DrawLayer, DrawList},
    facade::Facade,
    material::{Alpha, MaterialParams},
};

use crate::{
    body::{Body, MarkBins},
    casters::{Casters, DepthMaps},
    lens::Lens,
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
