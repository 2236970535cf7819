//! Texture coordinates, and what a material's maps say at them; after `maps.wgsl` and `alpha.wgsl`.

mod texture;

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Mat3A, Vec2, Vec3, Vec3A, Vec3Swizzles, Vec4};
use turnery_core::material::{Alpha, Map, MapSlot, Mapping, MaterialParams};

use self::texture::{Footprint, Sampler};
use crate::{
    body::{Body, Spot},
    lens::Lens,
    shader_functions::unit,
};

/// A place on a triangle, as its material's maps see it.
pub(crate) struct Coordinates<'a> {
    body: &'a Body<'a>,
    vertices: [u32; 3],
    spot: Spot,
    /// For triplanar mapping, that of the plane with the most weight.
    pub first: Footprint,
    planes: Option<([Footprint; 3], Vec3A)>,
}

/// A triangle's three values of an attribute, as columns.
#[inline]
pub(crate) fn corners(values: &[Vec3], [a, b, c]: [u32; 3]) -> Mat3A {
    Mat3A::from_cols(values[a as usize].into(), values[b as usize].into(), values[c as usize].into())
}

fn given(uvs: &[Vec2], vertices: [u32; 3], spot: &Spot) -> Footprint {
    let [a, b, c] = vertices.map(|vertex| uvs[vertex as usize]);
    let change = |weights: Vec3A| (b - a) * weights.y + (c - a) * weights.z;
    Footprint { uv: a + change(spot.weights), dx: change(spot.dx), dy: change(spot.dy) }
}

impl<'a> Coordinates<'a> {
    pub fn new(body: &'a Body, lens: &Lens, triangle: u32, spot: &Spot) -> Self {
        let (mesh, mapping) = (body.shaded, body.params.mapping);
        let vertices = mesh.triangles[triangle as usize];
        let mut at = Self { body, vertices, spot: *spot, first: Footprint::default(), planes: None };
        if mapping == Mapping::Uv && !mesh.uvs.is_empty() {
            at.first = given(&mesh.uvs, vertices, spot);
            return at;
        }

        let (positions, size) = (corners(&mesh.positions, vertices), body.mesh.bounds.size().max(Vec3::splat(1e-30)));
        let local = positions * spot.weights - Vec3A::from(body.mesh.bounds.center());
        let footprint = |uv_of: &dyn Fn(Vec3A) -> Vec2| {
            let uv = uv_of(local);
            Footprint {
                uv: uv + 0.5,
                dx: uv_of(local + positions * spot.dx) - uv,
                dy: uv_of(local + positions * spot.dy) - uv,
            }
        };
        // The angle jumps by a whole turn at the back, which would else pick the smallest mipmap there.
        let around_y = |v_of: &dyn Fn(Vec3A) -> f32| {
            let Footprint { uv, dx, dy } = footprint(&|point| Vec2::new(point.x.atan2(point.z) / TAU, v_of(point)));
            Footprint { uv, dx: dx.with_x(dx.x - dx.x.round()), dy: dy.with_x(dy.x - dy.x.round()) }
        };
        at.first = match mapping {
            Mapping::View => {
                let axes = body.eye_from_mesh.matrix3;
                let scale =
                    axes.x_axis.length().max(axes.y_axis.length()).max(axes.z_axis.length()) * size.max_element();
                footprint(&|point| {
                    Vec2::new((axes * point).dot(lens.axes[0]), (axes * point).dot(lens.axes[1])) / scale
                })
            }
            Mapping::Cylindrical => around_y(&|point| point.y / size.y),
            Mapping::Spherical => around_y(&|point| unit(point).y.clamp(-1.0, 1.0).asin() / PI),
            Mapping::Triplanar => {
                let flats: [fn(Vec3A) -> Vec2; 3] = [|p| Vec2::new(-p.z, p.y), |p| Vec2::new(p.x, -p.z), Vec3A::xy];
                let planes = flats.map(|flat| footprint(&|point| flat(point / size.max_element())));
                let weights =
                    (unit(corners(&mesh.normals, vertices) * spot.weights).abs() + 1e-4).map(|part| part.powi(8));
                at.planes = Some((planes, weights / weights.element_sum()));
                planes[weights.max_position()]
            }
            _ => footprint(&|point| point.xy() / size.x.max(size.y)),
        };
        at
    }

    /// In the mesh's space.
    pub fn position(&self) -> Vec3A {
        corners(&self.body.shaded.positions, self.vertices) * self.spot.weights
    }

    fn footprint(&self, map: &Map) -> Footprint {
        let second = &self.body.shaded.second_uvs;
        transformed(
            map,
            if map.second_uvs && !second.is_empty() { given(second, self.vertices, &self.spot) } else { self.first },
        )
    }

    /// White where the material has no such map.
    pub fn read(&self, slot: MapSlot) -> Vec4 {
        let Some(map) = self.body.params.map(slot) else { return Vec4::ONE };
        let sampler = Sampler::new(map, MaterialParams::ENCODINGS[slot as usize]);
        let Some((planes, weights)) = self.planes else { return sampler.read(self.footprint(map)) };
        let weighty = (0..3).filter(|&axis| weights[axis] > 1e-4);
        weighty.map(|axis| sampler.read(transformed(map, planes[axis])) * weights[axis]).sum()
    }

    /// The colour before lighting, and the opacity.
    pub fn base_color(&self) -> Vec4 {
        let mut color = self.body.color;
        if !self.body.shaded.colors.is_empty() {
            let weights = self.spot.inside();
            let corner =
                |corner: usize| Vec4::from(self.body.shaded.colors[self.vertices[corner] as usize]) * weights[corner];
            color *= corner(0) + corner(1) + corner(2);
        }
        match self.body.params.map(MapSlot::Color) {
            Some(map) if self.body.params.alpha == Alpha::DistanceField => {
                // An emoji has its own colours.
                let ink = if self.footprint(map).uv.x > 1.0 { self.read(MapSlot::Color) } else { color };
                ink.with_w(color.w * self.coverage(map, ink.truncate()))
            }
            _ => color * self.read(MapSlot::Color),
        }
    }

    /// The share of the pixel that lies inside a distance field's outline.
    fn coverage(&self, map: &Map, color: Vec3) -> f32 {
        let (Footprint { uv, dx, dy }, sampler) =
            (self.footprint(map), Sampler::new(map, MaterialParams::ENCODINGS[0]));
        // Four quarters keep the thin strokes and the corners of small text, which one reading would round off.
        let (dx, dy) = (dx / 2.0, dy / 2.0);
        let texels = ((dx * sampler.size()).length() * (dy * sampler.size()).length()).max(1e-12).sqrt();
        let sharpness = 2.0 * Alpha::SPREAD / texels.min(2.0 * Alpha::SPREAD);
        let quarter = |offset: Vec2| {
            let field = sampler.read(Footprint { uv: uv + offset / 2.0, dx: dx / 2.0, dy: dy / 2.0 }).w;
            ((field - 0.5) * sharpness + 0.5).clamp(0.0, 1.0) / 4.0
        };
        let inside: f32 = [dx + dy, dx - dy, -dx + dy, -dx - dy].into_iter().map(quarter).sum();
        // Blending in linear light would thin dark text and thicken light text.
        let lightness = color.dot(Vec3::new(0.2126, 0.7152, 0.0722)).clamp(0.0, 1.0).sqrt();
        (1.0 - (1.0 - inside).powi(2)).lerp(inside * inside.sqrt(), lightness)
    }

    /// The directions of a normal map's x and y, if the mesh has them.
    fn given_tangents(&self) -> Option<(Vec3A, Vec3A)> {
        let (body, mesh) = (self.body, self.body.shaded);
        if mesh.tangents.is_empty() || body.params.mapping != Mapping::Uv {
            return None;
        }
        let corner =
            |corner: usize| Vec4::from(mesh.tangents[self.vertices[corner] as usize]) * self.spot.weights[corner];
        let given = corner(0) + corner(1) + corner(2);
        let along_u = unit(body.eye_from_mesh.matrix3 * Vec3A::from_vec4(given));
        let normal = body.normal_matrix * (corners(&mesh.normals, self.vertices) * self.spot.weights);
        (along_u != Vec3A::ZERO).then(|| (along_u, normal.cross(along_u) * given.w))
    }

    /// A normal as the normal map bends it. Tangents are the mesh's, or else come from how position and UV change.
    pub fn bumped(&self, normal: Vec3A, is_front: bool) -> Vec3A {
        let Some(map) = self.body.params.map(MapSlot::Normal) else { return normal };
        let uv = self.footprint(map);
        let positions = self.body.eye_from_mesh.matrix3 * corners(&self.body.shaded.positions, self.vertices);
        let change = |weights: Vec3A| {
            (positions.y_axis - positions.x_axis) * weights.y + (positions.z_axis - positions.x_axis) * weights.z
        };
        let (dx, dy, winding) = (change(self.spot.dx), change(self.spot.dy), uv.dx.perp_dot(uv.dy).signum());
        let (along_u, along_v) = ((dx * uv.dy.y - dy * uv.dx.y) * winding, (dy * uv.dx.x - dx * uv.dy.x) * winding);
        let (along_u, along_v) = self.given_tangents().unwrap_or((along_u, along_v));
        let tangent = unit(along_u.reject_from_normalized(normal));
        let bitangent = normal.cross(tangent) * normal.cross(tangent).dot(along_v).signum();
        let local = Sampler::new(map, MaterialParams::ENCODINGS[MapSlot::Normal as usize]).read(uv) * 2.0 - 1.0;
        // From behind, a bump is a dent.
        let scale = self.body.params.normal_scale * if is_front { 1.0 } else { -1.0 };
        unit((tangent * local.x + bitangent * local.y) * scale + normal * local.z.max(1e-3))
    }
}

fn transformed(map: &Map, Footprint { uv, dx, dy }: Footprint) -> Footprint {
    Footprint { uv: map.transform.transform_point2(uv), dx: map.transform.matrix2 * dx, dy: map.transform.matrix2 * dy }
}

/// The opacity at a point of a triangle.
pub(crate) fn alpha_at(body: &Body, lens: &Lens, triangle: u32, weights: Vec3A) -> f32 {
    Coordinates::new(body, lens, triangle, &Spot { weights, dx: Vec3A::ZERO, dy: Vec3A::ZERO }).base_color().w
}

/// The opacity in a pixel, and its change across and down it.
pub(crate) fn alpha_slope(body: &Body, lens: &Lens, triangle: u32, spot: &Spot) -> [f32; 3] {
    let alpha = |weights| Coordinates::new(body, lens, triangle, &Spot { weights, ..*spot }).base_color().w;
    let middle = alpha(spot.weights);
    let change = |step: Vec3A| {
        if middle <= 0.0 || middle >= 1.0 { 0.0 } else { 4.0 * (alpha(spot.weights + step / 4.0) - middle) }
    };
    [middle, change(spot.dx), change(spot.dy)]
}
