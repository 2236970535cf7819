//! Cuts polygons into triangles.

use glam::{DVec3, Vec3};

/// The most corners that one polygon may have. Ear clipping takes quadratic time on the worst outlines.
pub(super) const MAX_CORNERS: usize = 20_000;

/// Keeps its buffers from one polygon to the next.
#[derive(Default)]
pub(super) struct Triangulator {
    earcut: earcut::Earcut<f64>,
    points: Vec<DVec3>,
    ears: Vec<u32>,
}

impl Triangulator {
    /// Adds exactly n - 2 triangles for a polygon of n corners, wound as it is. It may be concave or warped.
    pub fn add(&mut self, corners: &[u32], positions: &[Vec3], triangles: &mut Vec<[u32; 3]>) {
        let position = |corner: u32| positions[corner as usize].as_dvec3();
        if let [a, b, c, d] = *corners {
            let folds = |[a, b, c, d]: [DVec3; 4]| (b - a).cross(c - a).dot((c - a).cross(d - a)) <= 0.0;
            let other_diagonal = folds([a, b, c, d].map(position)) && !folds([b, c, d, a].map(position));
            triangles.extend(if other_diagonal { [[b, c, d], [b, d, a]] } else { [[a, b, c], [a, c, d]] });
            return;
        }
        let first = position(corners[0]);
        self.points.clear();
        self.points.extend(corners.iter().map(|&corner| position(corner) - first));
        let fan_areas = || self.points[1..].windows(2).map(|pair| pair[0].cross(pair[1]));
        let normal: DVec3 = fan_areas().sum();
        match normal.try_normalize() {
            Some(normal) if fan_areas().any(|area| area.dot(normal) <= 0.0) => {
                self.clip_ears(corners, normal, triangles)
            }
            _ => triangles.extend(corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]])),
        }
    }

    fn clip_ears(&mut self, corners: &[u32], normal: DVec3, triangles: &mut Vec<[u32; 3]>) {
        // Dropping an axis is exact, so corners that are in line stay in line.
        let axis = normal.abs().max_position();
        let flat = self.points.iter().map(|point| [point[(axis + 1) % 3], point[(axis + 2) % 3]]);
        self.earcut.earcut(flat, &[], &mut self.ears);
        let end = triangles.len() + corners.len() - 2;
        for &ear in self.ears.as_chunks::<3>().0 {
            let [a, b, c] = ear.map(|corner| self.points[corner as usize]);
            let ear = if (b - a).cross(c - a)[axis] * normal[axis] < 0.0 { [ear[0], ear[2], ear[1]] } else { ear };
            triangles.push(ear.map(|corner| corners[corner as usize]));
        }
        // Corners that repeat or are in line give no ear.
        triangles.resize(end, [corners[0]; 3]);
    }
}
