//! The one shape that all hardware is cut from: a profile swept round a rounded rectangle, facing +Z.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Vec2, Vec3};

use crate::mesh::{Mesh, MeshData};

/// Facets in a corner of the outline.
const CORNER_FACETS: u32 = 12;
/// Facets in a fillet of the profile.
const FILLET_FACETS: u32 = 4;

/// A rounded rectangle about the origin; a disc if the corner is as large as the half sides.
#[derive(Clone, Copy)]
pub(in crate::widget) struct Outline {
    pub half: Vec2,
    pub corner: f32,
}

/// A corner of a profile: how far inside the outline, how high, and how far its fillet reaches.
type Corner = [f32; 3];

impl Outline {
    pub fn disc(radius: f32) -> Self {
        Self { half: Vec2::splat(radius), corner: radius }
    }

    pub fn grown(self, by: f32) -> Self {
        Self { half: self.half + by, corner: (self.corner + by).max(0.0) }
    }

    /// A profile that climbs the outside and then runs inward, with both ends closed by flat faces.
    pub fn solid(self, profile: &[Corner]) -> Mesh {
        let mut mesh = self.sweep(profile);
        for (corner, normal) in [(profile[0], Vec3::NEG_Z), (profile[profile.len() - 1], Vec3::Z)] {
            self.grown(-corner[0]).fill(&mut mesh, corner[1], normal);
        }
        mesh.into()
    }

    /// The same with the middle left open.
    pub fn rim(self, profile: &[Corner]) -> Mesh {
        self.sweep(profile).into()
    }

    /// A flat face at a height.
    pub fn face(self, height: f32) -> Mesh {
        let mut mesh = MeshData::default();
        self.fill(&mut mesh, height, Vec3::Z);
        mesh.into()
    }

    /// A flat line just inside the outline.
    pub fn line(self, width: f32, height: f32) -> Mesh {
        self.rim(&[[0.0, height, 0.0], [width, height, 0.0]])
    }

    /// Points anticlockwise, each with its outward direction.
    fn points(self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let corner = self.corner.min(self.half.min_element());
        [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].into_iter().zip(0u32..).flat_map(move |(side, quarter)| {
            (0..=CORNER_FACETS).map(move |facet| {
                let outward = Vec2::from_angle((quarter as f32 + facet as f32 / CORNER_FACETS as f32) * FRAC_PI_2);
                (Vec2::from(side) * (self.half - corner) + outward * corner, outward)
            })
        })
    }

    fn fill(self, mesh: &mut MeshData, height: f32, normal: Vec3) {
        let middle = mesh.positions.len() as u32;
        mesh.positions.push(Vec3::Z * height);
        mesh.positions.extend(self.points().map(|(point, _)| point.extend(height)));
        mesh.normals.resize(mesh.positions.len(), normal);
        let around = mesh.positions.len() as u32 - middle - 1;
        for step in 0..around {
            let [here, next] = [step, (step + 1) % around].map(|step| middle + 1 + step);
            push_triangle(mesh, if normal.z > 0.0 { [middle, here, next] } else { [middle, next, here] });
        }
    }

    fn sweep(self, profile: &[Corner]) -> MeshData {
        let mut mesh = MeshData::default();
        let around = 4 * (CORNER_FACETS + 1);
        for (ring, (place, heading)) in (0..).zip(fillets(profile)) {
            for (point, outward) in self.grown(-place.x).points() {
                mesh.positions.push(point.extend(place.y));
                mesh.normals.push((outward * heading.y).extend(heading.x));
            }
            for step in (0..around).filter(|_| ring > 0) {
                let [here, next] = [step, (step + 1) % around].map(|step| ring * around + step);
                push_triangle(&mut mesh, [here - around, next - around, next]);
                push_triangle(&mut mesh, [here - around, next, here]);
            }
        }
        mesh
    }
}

/// Leaves out the slivers of no area that discs and sharp corners give.
fn push_triangle(mesh: &mut MeshData, triangle: [u32; 3]) {
    let [a, b, c] = triangle.map(|vertex| mesh.positions[vertex as usize]);
    if (b - a).cross(c - a).length() > 1e-5 * (b - a).length_squared().max((c - a).length_squared()) {
        mesh.triangles.push(triangle);
    }
}

/// Places along a profile, each with the unit direction of travel. A fillet is a quadratic Bézier curve.
fn fillets(profile: &[Corner]) -> Vec<(Vec2, Vec2)> {
    let place = |index: usize| Vec2::new(profile[index][0], profile[index][1]);
    let heading = |index: usize| (place(index + 1) - place(index)).normalize_or(Vec2::X);
    let last = profile.len() - 1;
    let mut places = vec![(place(0), heading(0))];
    for (index, &[_, _, reach]) in profile.iter().enumerate().take(last).skip(1) {
        let (corner, before, after) = (place(index), heading(index - 1), heading(index));
        let facets = if reach > 0.0 { FILLET_FACETS } else { 1 };
        places.extend((0..=facets).map(|facet| {
            let t = facet as f32 / facets as f32;
            (corner + (after * t * t - before * (1.0 - t) * (1.0 - t)) * reach, before.lerp(after, t).normalize())
        }));
    }
    places.push((place(last), heading(last - 1)));
    places
}

/// Flat rectangles facing +Z, each the square from -1 to 1 moved and stretched.
pub fn strokes(placements: impl IntoIterator<Item = Affine3A>) -> Mesh {
    let mut mesh = MeshData::default();
    for placement in placements {
        let first = mesh.positions.len() as u32;
        let corners = [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]];
        mesh.positions.extend(corners.map(|corner| placement.transform_point3(corner.into())));
        mesh.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }
    mesh.normals = vec![Vec3::Z; mesh.positions.len()];
    mesh.into()
}

/// The ribbed side of a knob, which tapers from `radius` at the plate to `crown` at `height`.
pub fn knurl(radius: f32, crown: f32, height: f32) -> Mesh {
    const RIBS: u32 = 30;
    let mut mesh = MeshData::default();
    let point = |step: u32| {
        let reach = if step.is_multiple_of(2) { 1.0 } else { 0.95 };
        Vec2::from_angle(step as f32 / RIBS as f32 * PI) * reach
    };
    for step in 0..2 * RIBS {
        let (from, to, first) = (point(step), point(step + 1), mesh.positions.len() as u32);
        let [a, b] = [from, to].map(|point| (point * radius).extend(0.0));
        let [c, d] = [to, from].map(|point| (point.normalize() * crown).extend(height));
        mesh.positions.extend([a, b, c, d]);
        mesh.normals.extend([(b - a).cross(d - a).normalize(); 4]);
        mesh.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }
    mesh.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::facade::Facade;

    #[test]
    fn a_solid_has_its_closed_form_volume_and_outward_normals() {
        let mesh = Outline { half: Vec2::new(2.0, 1.0), corner: 0.5 }.solid(&[[0.0, 0.0, 0.0], [0.0, 3.0, 0.0]]);
        let MeshData { positions, normals, triangles, .. } = &mesh.data().arrays;
        let mut volume = 0.0;
        for triangle in triangles {
            let [a, b, c] = triangle.map(|vertex| positions[vertex as usize]);
            volume += a.dot(b.cross(c)) / 6.0;
            assert!((b - a).cross(c - a).normalize().dot(normals[triangle[0] as usize]) > 0.99);
        }
        assert!((volume - 3.0 * (8.0 - (4.0 - PI) * 0.25)).abs() < 0.01, "{volume}");
    }
}
