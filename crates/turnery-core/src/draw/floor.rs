//! The floor that only catches shadows, and the ground grid.

use std::sync::LazyLock;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

use super::{DrawLight, batching::Item};
use crate::{
    color::Color,
    light::LightKind,
    material::{Alpha, MaterialData, MaterialParams, Shading},
    math::Aabb,
    mesh::{Mesh, MeshData},
    studio,
};

/// The square from -1 to 1 in x and y, facing +Z.
pub(super) static SQUARE: LazyLock<Mesh> = LazyLock::new(|| {
    let uvs = vec![Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    let positions = uvs.iter().map(|uv| (uv * 2.0 - 1.0).extend(0.0)).collect();
    MeshData { positions, normals: vec![Vec3::Z; 4], uvs, triangles: vec![[0, 1, 2], [0, 2, 3]], ..MeshData::default() }
        .into()
});

static CATCHER: LazyLock<MaterialData> = LazyLock::new(|| {
    let params = MaterialParams {
        shading: Shading::ShadowCatcher,
        alpha: Alpha::Blend,
        two_sided: false,
        ..MaterialParams::default()
    };
    let mut material = MaterialData::new(Color::hex(studio::SHADOW_COLOR), params);
    material.opacity = 0.5;
    material
});

/// Cells from the grid's middle to its rim.
const GRID_REACH: i32 = 20;

/// Unit cells in XZ, with every fifth line stronger, fading toward the rim.
static GRID: LazyLock<(Mesh, MaterialData)> = LazyLock::new(|| {
    let mut mesh = MeshData::default();
    for (line, step) in
        (-GRID_REACH..=GRID_REACH).flat_map(|line| (-GRID_REACH..GRID_REACH).map(move |step| (line, step)))
    {
        for ends in [[(line, step), (line, step + 1)], [(step, line), (step + 1, line)]] {
            let first = mesh.positions.len() as u32;
            mesh.lines.push([first, first + 1]);
            for (x, z) in ends {
                let position = Vec3::new(x as f32, 0.0, z as f32);
                let fade = (1.0 - position.length_squared() / GRID_REACH.pow(2) as f32).max(0.0).powi(2);
                mesh.positions.push(position);
                mesh.colors.push([1.0, 1.0, 1.0, fade * if line % 5 == 0 { 0.75 } else { 0.32 }]);
            }
        }
    }
    let params =
        MaterialParams { shading: Shading::Unlit, alpha: Alpha::Blend, line_width: 1.0, ..MaterialParams::default() };
    (mesh.into(), MaterialData::new(Color::hex(studio::GRID_COLOR), params))
});

/// Just under the content, so that a flat base does not flicker against it.
pub(super) fn level(ground: f32, content: Aabb) -> f32 {
    ground - 2e-4 * content.size().length()
}

/// A floor no larger than the shadows on it, since every pixel of it costs a shadow look-up.
pub(super) fn shadow_catcher(ground: f32, content: Aabb, lights: &[DrawLight]) -> Option<Item<'static>> {
    // Under the contact darkening: two surfaces at one height would be one hit to a ray.
    let (level, diagonal) = (level(level(ground, content), content), content.size().length());
    let mut shadowed = Aabb::EMPTY;
    for (light, shadow) in lights.iter().filter_map(|light| Some((light, light.shadow.as_ref()?))) {
        for corner in content.corners() {
            let (direction, spread) = match light.kind {
                LightKind::Directional => (light.direction, shadow.source_radius),
                _ => (
                    (corner - light.position).normalize_or(Vec3::NEG_Y),
                    shadow.source_radius / corner.distance(light.position),
                ),
            };
            let descent = (-direction.y).max(0.15);
            let length = (corner.y - level).max(0.0) / descent;
            let blur = Vec3::splat((length * spread / descent).min(diagonal));
            let landing = corner + direction * length;
            shadowed = shadowed.union(Aabb { min: landing - blur, max: landing + blur });
        }
    }
    shadowed.non_empty()?;
    // The outer twentieth of the square fades out.
    let half = shadowed.size() * 0.56 + 0.01 * diagonal;
    let world = lying_square(shadowed.center().with_y(level), half.xz());
    world.is_finite().then(|| Item { receives_shadow: true, is_floor: true, ..Item::new(&SQUARE, &CATCHER, world) })
}

/// Lays [`SQUARE`] face up, with the top of its texture toward -Z.
pub(super) fn lying_square(center: Vec3, half: Vec2) -> Affine3A {
    let facing_up = Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2);
    Affine3A::from_scale_rotation_translation(half.extend(half.x), facing_up, center)
}

/// A grid whose cells are 1, 2 or 5 times a power of ten, with a line through the origin.
pub(super) fn grid(ground: f32, content: Aabb) -> Option<Item<'static>> {
    let wanted = content.size().max_element() / 14.0;
    let decade = 10f32.powf(wanted.log10().floor());
    let cell = [1.0, 2.0, 5.0, 10.0].map(|digit| digit * decade).into_iter().find(|&cell| cell >= wanted)?;
    let center = ((content.center() / (5.0 * cell)).round() * 5.0 * cell).with_y(level(ground, content));
    let world = Affine3A::from_scale_rotation_translation(Vec3::splat(cell), Quat::IDENTITY, center);
    world.is_finite().then(|| Item::new(&GRID.0, &GRID.1, world))
}
