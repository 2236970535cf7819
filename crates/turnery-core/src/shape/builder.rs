//! Gathers the grids and flat faces of a shape into one mesh.

use glam::{Vec2, Vec3};

use crate::mesh::{Mesh, MeshData};

#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub position: Vec3,
    /// Of unit length, or zero to have it worked out from the faces.
    pub normal: Vec3,
    pub uv: Vec2,
}

#[derive(Default)]
pub(crate) struct Builder(MeshData);

impl Builder {
    /// Adds vertices, and returns the index of the first.
    fn add_vertices(&mut self, vertices: impl IntoIterator<Item = Vertex>) -> u32 {
        let first = self.0.positions.len() as u32;
        for Vertex { position, normal, uv } in vertices {
            // Adding zero turns -0 into 0, which programs that weld by bits would tell apart.
            self.0.positions.push(position + Vec3::ZERO);
            self.0.normals.push(normal);
            self.0.uvs.push(uv);
        }
        first
    }

    /// Adds a triangle, unless two of its corners coincide, as they do at a pole.
    #[inline]
    fn add_triangle(&mut self, triangle: [u32; 3]) {
        let corner = |index: usize| self.0.positions[triangle[index] as usize];
        let (a, b, c) = (corner(0), corner(1), corner(2));
        if a != b && b != c && c != a {
            self.0.triangles.push(triangle);
        }
    }

    /// Adds cells between `vertex(column, row)`. From the front, columns count rightward and rows upward.
    pub fn add_grid(&mut self, [columns, rows]: [usize; 2], mut vertex: impl FnMut(usize, usize) -> Vertex) {
        let (first, vertex_count) = (self.0.positions.len(), (columns + 1) * (rows + 1));
        self.0.positions.reserve(vertex_count);
        self.0.normals.reserve(vertex_count);
        self.0.uvs.reserve(vertex_count);
        self.0.triangles.reserve(2 * columns * rows);
        for row in 0..=rows {
            self.add_vertices((0..=columns).map(|column| vertex(column, row)));
        }
        for row in 0..rows {
            for column in 0..columns {
                let below = (first + row * (columns + 1) + column) as u32;
                let above = below + columns as u32 + 1;
                self.add_triangle([below, below + 1, above + 1]);
                self.add_triangle([below, above + 1, above]);
            }
        }
    }

    /// Adds triangles that index `vertices`, turned over if `reversed`.
    pub fn add_face(&mut self, vertices: impl IntoIterator<Item = Vertex>, triangles: &[[u32; 3]], reversed: bool) {
        let first = self.add_vertices(vertices);
        for &[a, b, c] in triangles {
            self.add_triangle(if reversed { [a, c, b] } else { [a, b, c] }.map(|vertex| first + vertex));
        }
    }

    /// The arrays so far.
    pub fn arrays_mut(&mut self) -> &mut MeshData {
        &mut self.0
    }

    /// The mesh, without the vertices that have no finite position, or their triangles.
    pub fn finish(mut self) -> Mesh {
        if self.0.positions.iter().all(|position| position.is_finite()) {
            return self.0.into();
        }
        let all = std::mem::take(&mut self.0);
        let keep = |index: usize| {
            let vertex = Vertex { position: all.positions[index], normal: all.normals[index], uv: all.uvs[index] };
            vertex.position.is_finite().then(|| self.add_vertices([vertex]))
        };
        let kept: Vec<Option<u32>> = (0..all.positions.len()).map(keep).collect();
        let renumber = |&[a, b, c]: &[u32; 3]| Some([kept[a as usize]?, kept[b as usize]?, kept[c as usize]?]);
        self.0.triangles = all.triangles.iter().filter_map(renumber).collect();
        self.0.into()
    }
}
