//! The soft darkening of the floor under things that are close to it, which makes them stand and not float.
//!
//! The heights of their undersides are gathered on a grid. Each band of height is blurred by as much as it is high,
//! and the sum becomes a texture, so that the back ends need nothing special.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::{
    batching::Item,
    floor::{SQUARE, lying_square},
};
use crate::{
    color::Color,
    facade::Facade,
    material::{MaterialData, MaterialParams, Shading},
    math::Aabb,
    studio,
    texture::Texels,
};

const SIDE: usize = 192;
/// The top of each band as a share of the reach, and how much it darkens.
const BANDS: [(f32, f32); 4] = [(0.04, 0.2), (0.14, 0.2), (0.4, 0.17), (1.0, 0.15)];
/// A finer mesh is thinned out to about this many triangles; the blur hides the gaps.
const MOST_TRIANGLES: usize = 100_000;
/// Keeps a pile of huge triangles from taking long.
const MOST_SAMPLES: usize = 2_000_000;

/// The last darkening, with a hash of what made it.
#[derive(Default)]
pub(super) struct Contact(Option<(u64, MaterialData, Affine3A)>);

impl Contact {
    pub fn item(&mut self, level: f32, content: Aabb, items: &[Item]) -> Option<Item<'_>> {
        let reach = 0.2 * content.size().xz().max_element().min(3.0 * content.size().y);
        let low: Vec<_> =
            items.iter().filter(|item| item.casts_shadow && item.bounds().min.y < level + reach).collect();
        let key = low
            .iter()
            .fold(u64::from(level.to_bits() ^ reach.to_bits()), |key, item| key.rotate_left(7) ^ item.shadow_hash());
        self.0.take_if(|last| last.0 != key);
        if self.0.is_none() && reach > 0.0 && low.iter().any(|item| !item.bounds().intersection(content).is_empty()) {
            let footprint = low.iter().map(|item| item.bounds()).fold(Aabb::EMPTY, Aabb::union).intersection(content);
            let (center, half) =
                (footprint.center().with_y(level), footprint.size().xz().max_element() / 2.0 + 1.8 * reach);
            let cells_per_unit = SIDE as f32 / (2.0 * half);
            let heights =
                underside_heights(&low, center - Vec3::new(half, 0.0, half), cells_per_unit, reach * cells_per_unit);
            let mut params = MaterialParams { shading: Shading::Unlit, two_sided: false, ..MaterialParams::default() };
            params.set_color_texture(darkening(&heights, reach * cells_per_unit).into());
            self.0 = Some((
                key,
                MaterialData::new(Color::hex(studio::SHADOW_COLOR), params),
                lying_square(center, Vec2::splat(half)),
            ));
        }
        self.0.as_ref().map(|(_, material, world)| Item { is_floor: true, ..Item::new(&SQUARE, material, *world) })
    }
}

/// The least height over each cell, in cells, up to `reach`. Rows run along x, from the lowest z.
fn underside_heights(items: &[&Item], corner: Vec3, cells_per_unit: f32, reach: f32) -> Vec<f32> {
    let mut heights = vec![f32::INFINITY; SIDE * SIDE];
    let stride = items.iter().map(|item| item.mesh.triangle_count()).sum::<usize>().div_ceil(MOST_TRIANGLES);
    let mut samples = 0;
    for item in items {
        let arrays = &item.mesh.data().arrays;
        for triangle in arrays.triangles.iter().step_by(stride) {
            let corners = triangle.map(|vertex| {
                (item.world.transform_point3(arrays.positions[vertex as usize]) - corner) * cells_per_unit
            });
            let is_over_grid = corners
                .iter()
                .any(|corner| corner.xz().min_element() >= 0.0 && corner.xz().max_element() <= SIDE as f32);
            if samples < MOST_SAMPLES && is_over_grid && corners.iter().any(|corner| corner.y < reach) {
                for point in points_across(corners) {
                    let [x, z] = [point.x, point.z].map(|place| (place as usize).min(SIDE - 1));
                    heights[z * SIDE + x] = heights[z * SIDE + x].min(point.y);
                    samples += 1;
                }
            }
        }
    }
    heights
}

/// Points on a triangle, under a cell apart as seen from above, in lines from its shortest edge to the far corner.
fn points_across(mut corners: [Vec3; 3]) -> impl Iterator<Item = Vec3> {
    let length = |a: Vec3, b: Vec3| a.xz().distance(b.xz());
    let opposite = Vec3::from_array([0, 1, 2].map(|apex| length(corners[(apex + 1) % 3], corners[(apex + 2) % 3])));
    corners.rotate_left(opposite.min_position());
    let shares = |length: f32| {
        let steps = (1.5 * length).min(4.0 * SIDE as f32) as u32 + 1;
        (0..=steps).map(move |step| step as f32 / steps as f32)
    };
    let [apex, left, right] = corners;
    let feet = shares(opposite.min_element()).map(move |share| left.lerp(right, share));
    feet.flat_map(move |foot| shares(opposite.max_element()).map(move |share| foot.lerp(apex, share)))
}

fn darkening(heights: &[f32], reach: f32) -> Texels {
    let mut total = vec![0.0; SIDE * SIDE];
    for (top, strength) in BANDS {
        let mut band: Vec<f32> =
            heights.iter().map(|&height| if height < top * reach { strength } else { 0.0 }).collect();
        // Three box blurs each way come close to a Gaussian.
        for _ in 0..6 {
            band = blur_rows_into_columns(&band, (0.45 * top * reach).ceil() as usize);
        }
        total.iter_mut().zip(band).for_each(|(total, band)| *total += band);
    }
    let rgba = total.into_iter().map(|alpha| [u8::MAX, u8::MAX, u8::MAX, (alpha * 255.0 + 0.5) as u8]).collect();
    Texels { width: SIDE as u32, height: SIDE as u32, rgba }
}

fn blur_rows_into_columns(cells: &[f32], radius: usize) -> Vec<f32> {
    let mut blurred = vec![0.0; SIDE * SIDE];
    for (y, row) in cells.chunks(SIDE).enumerate() {
        let mut sum: f32 = row.iter().take(radius).sum();
        for x in 0..SIDE {
            sum += row.get(x + radius).unwrap_or(&0.0);
            blurred[x * SIDE + y] = sum / (2 * radius + 1) as f32;
            sum -= x.checked_sub(radius).map_or(0.0, |leaving| row[leaving]);
        }
    }
    blurred
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        material::{MapSlot, Material},
        mesh::Mesh,
    };

    #[test]
    fn the_floor_darkens_under_what_stands_on_it_and_not_under_what_is_high() {
        let (cube, material) = (Mesh::cuboid([2.0; 3]), Material::default());
        let place =
            |at| Item { casts_shadow: true, ..Item::new(&cube, material.data(), Affine3A::from_translation(at)) };
        let items = [place(Vec3::new(0.0, 1.0, -3.0)), place(Vec3::new(0.0, 2.5, 3.0))];
        let mut contact = Contact::default();
        let item = contact.item(0.0, items[0].bounds().union(items[1].bounds()), &items).unwrap();
        let texels = &item.material.params().map(MapSlot::Color).unwrap().texture.data().texels;
        let alpha_at = |z: f32| {
            let v = item.world.inverse().transform_point3(Vec3::Z * z).y / 2.0 + 0.5;
            texels.rgba[((1.0 - v) * SIDE as f32) as usize * SIDE + SIDE / 2][3]
        };
        assert!(alpha_at(-3.0) > 150 && (1..40).contains(&alpha_at(3.0)) && alpha_at(6.8) == 0);
    }
}
