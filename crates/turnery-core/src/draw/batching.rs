//! Culling, and grouping objects into instanced draws.

use std::hash::{Hash, Hasher};

use glam::{Affine3A, Vec3, Vec3A};
use rustc_hash::{FxHashMap, FxHasher};

use super::{Batch, Frustum, Instance, Traits};
use crate::{
    camera::View,
    facade::Facade,
    graph::ObjectAids,
    material::{Alpha, MaterialData, Shading},
    math::{Aabb, Glam},
    mesh::Mesh,
};

/// A mesh to draw, with its box in the layer's space.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub mesh: &'a Mesh,
    pub material: &'a MaterialData,
    pub world: Affine3A,
    pub center: Vec3A,
    pub half_size: Vec3A,
    pub casts_shadow: bool,
    pub receives_shadow: bool,
    /// Blended before all else, since it lies under all else.
    pub is_floor: bool,
    pub is_control: bool,
    pub aids: ObjectAids,
}

impl<'a> Item<'a> {
    /// An item that neither casts nor receives shadows.
    #[inline]
    pub fn new(mesh: &'a Mesh, material: &'a MaterialData, world: Affine3A) -> Self {
        let bounds = mesh.data().bounds;
        let center = world.transform_point3a(bounds.center().into());
        let half_size = world.matrix3.abs() * Vec3A::from(bounds.size() * 0.5);
        Self {
            mesh,
            material,
            world,
            center,
            half_size,
            casts_shadow: false,
            receives_shadow: false,
            is_floor: false,
            is_control: false,
            aids: ObjectAids::default(),
        }
    }

    /// The same item after a further transform.
    pub fn moved(&self, transform: Affine3A) -> Self {
        let Self { world, center, half_size, .. } = Self::new(self.mesh, self.material, transform * self.world);
        Self { world, center, half_size, ..*self }
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        Aabb { min: (self.center - self.half_size).into(), max: (self.center + self.half_size).into() }
    }

    /// The least and greatest distance of its box from `origin` along a unit direction.
    #[inline]
    pub fn span(&self, origin: Vec3, direction: Vec3) -> [f32; 2] {
        let direction = Vec3A::from(direction);
        let (middle, reach) = ((self.center - Vec3A::from(origin)).dot(direction), self.half_size.dot(direction.abs()));
        [middle - reach, middle + reach]
    }

    /// Changes when its shadow would.
    pub fn shadow_hash(&self) -> u64 {
        let mut hasher = FxHasher::default();
        let cut_out = self.material.params().alpha != Alpha::Opaque;
        let cuts = cut_out.then(|| (self.material.params_key(), self.material.opacity.to_bits()));
        (self.mesh.data().id, cuts, self.world.to_cols_array().map(f32::to_bits)).hash(&mut hasher);
        hasher.finish()
    }

    fn takes_occlusion(&self) -> bool {
        let params = self.material.params();
        let is_solid = self.material.opacity >= 1.0 && !params.is_glass() && params.alpha != Alpha::DistanceField;
        self.receives_shadow && !self.is_control && is_solid && matches!(params.shading, Shading::Phong | Shading::Pbr)
    }

    fn is_blended(&self) -> bool {
        match self.material.params().alpha {
            _ if self.material.params().is_glass() => true,
            Alpha::Opaque => self.material.opacity < 1.0,
            Alpha::Mask(_) => false,
            Alpha::Blend | Alpha::DistanceField => true,
        }
    }
}

/// The four side planes of a view, facing inward.
pub(super) struct Sides {
    eye: Vec3,
    planes: [(Vec3, f32); 4],
}

impl Sides {
    /// `margin` widens the view by that many of its pixels on each side.
    pub fn new(view: &View, margin: f32) -> Self {
        let half = view.half_extent * (1.0 + 2.0 * margin / view.size);
        let (right, up) = (Vec3::from(view.world_from_view.x_axis), Vec3::from(view.world_from_view.y_axis));
        let [low, high] = [1.0, -1.0].map(|side| half + side * view.center * view.half_extent);
        let planes = [(right, low.x), (-right, high.x), (up, low.y), (-up, high.y)]
            .map(|(side, half)| if view.perspective { (side + view.forward() * half, 0.0) } else { (side, half) });
        Self { eye: view.eye(), planes }
    }

    #[inline]
    pub fn may_hold(&self, item: &Item) -> bool {
        self.planes.iter().all(|&(normal, offset)| item.span(self.eye, normal)[1] + offset >= 0.0)
    }
}

/// The least and greatest depth of some items; reversed if there are none.
pub(super) fn depth_span<'a>(view: &View, items: impl Iterator<Item = &'a Item<'a>>) -> [f32; 2] {
    let spans = items.map(|item| item.span(view.eye(), view.forward())).filter(|span| span[1] > 0.0);
    spans.fold([f32::INFINITY, 0.0], |[near, far], span| [near.min(span[0]), far.max(span[1])])
}

/// Orders the items for drawing. `in_view` tells for each whether the camera may see it.
pub(super) fn batch(
    items: &[Item],
    in_view: &[bool],
    frustum: &Frustum,
    shadows: bool,
    occlusion: bool,
) -> (Vec<Batch>, Vec<Instance>) {
    let traits_of = |index: usize| {
        let item = &items[index];
        // The determinant of a tiny object would underflow to zero.
        let axes = item.world.matrix3;
        let unit = axes * (1.0 / (axes.x_axis.abs() + axes.y_axis.abs() + axes.z_axis.abs()).max_element());
        Traits {
            in_view: in_view[index],
            blended: item.is_blended(),
            casts_shadow: item.casts_shadow && (shadows || occlusion),
            receives_shadow: item.receives_shadow,
            is_occluded: occlusion && item.takes_occlusion(),
            is_floor: item.is_floor,
            mirrored: unit.determinant() < 0.0,
            is_control: item.is_control,
        }
    };

    let mut groups: Vec<(Traits, Vec<usize>)> = Vec::new();
    let mut group_of_key = FxHashMap::default();
    let mut last_group = None;
    let mut blended = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let traits = traits_of(index);
        let key = (item.mesh.data().id, item.material.params_key(), traits);
        if traits.in_view && traits.blended {
            blended.push((
                if item.is_floor { f32::INFINITY } else { frustum.view.depth(item.center.into()) },
                key,
                index,
            ));
        } else if traits.in_view || traits.casts_shadow {
            // Copies mostly come one after another, and then need no hashing.
            let group = match last_group {
                Some((last_key, group)) if last_key == key => group,
                _ => *group_of_key.entry(key).or_insert_with(|| {
                    groups.push((traits, Vec::new()));
                    groups.len() - 1
                }),
            };
            last_group = Some((key, group));
            groups[group].1.push(index);
        }
    }
    groups.sort_by_key(|(traits, members)| (traits.blended, items[members[0]].material.params_key()));
    blended.sort_by(|a, b| b.0.total_cmp(&a.0));
    let runs = blended.chunk_by(|a, b| a.1 == b.1);
    groups.extend(runs.map(|run| (run[0].1.2, run.iter().map(|member| member.2).collect())));

    let mut instances = Vec::with_capacity(items.len());
    let batches = groups.into_iter().map(|(traits, members)| {
        let (first, start) = (&items[members[0]], instances.len() as u32);
        instances.extend(members.iter().map(|&index| {
            let Item { world, material, .. } = items[index];
            Instance { world, color: material.color.glam().extend(material.opacity.clamp(0.0, 1.0)) }
        }));
        Batch {
            mesh: first.mesh.clone(),
            params: first.material.params().clone(),
            params_key: first.material.params_key(),
            instances: start..instances.len() as u32,
            traits,
        }
    });
    (batches.collect(), instances)
}
