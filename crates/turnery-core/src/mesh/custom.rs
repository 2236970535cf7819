//! Meshes from a user's own arrays, checked on the way in.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::{Mesh, MeshData, Scalars};
use crate::{
    color::Color,
    error::{Error, ErrorKind, Result},
    math::{Glam, vec3},
};

fn finite<T>(noun: &str, items: impl Iterator<Item = T>, is_finite: impl Fn(&T) -> bool) -> Result<Vec<T>> {
    let items: Vec<T> = items.collect();
    match items.iter().position(|item| !is_finite(item)) {
        Some(index) => Err(Error::of(ErrorKind::Invalid, format_args!("{noun} {index} of the mesh is not finite"))),
        None => Ok(items),
    }
}

fn vertices<P: Into<[f32; 3]>>(positions: impl IntoIterator<Item = P>) -> Result<(MeshData, u32)> {
    let positions = finite("position", positions.into_iter().map(vec3), |position| position.is_finite())?;
    let count = u32::try_from(positions.len())
        .map_err(|_| Error::of(ErrorKind::TooLarge, "a mesh holds fewer than 2^32 vertices"))?;
    Ok((MeshData { positions, ..MeshData::default() }, count))
}

impl Mesh {
    /// Triangles whose corners index `positions`, anticlockwise as seen from the front. Unless normals are given,
    /// it is shaded smoothly, with sharp edges kept.
    ///
    /// # Errors
    /// If a position is not finite, or an index is out of range.
    pub fn from_triangles<P: Into<[f32; 3]>>(
        positions: impl IntoIterator<Item = P>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self> {
        let (arrays, count) = vertices(positions)?;
        let triangles: Vec<[u32; 3]> = triangles.into_iter().collect();
        if let Some(corner) = triangles.as_flattened().iter().position(|&vertex| vertex >= count) {
            let (triangle, vertex) = (corner / 3, triangles.as_flattened()[corner]);
            let cause = format!("triangle {triangle} uses vertex {vertex}, but the mesh has {count}, counted from 0");
            return Err(Error::of(ErrorKind::Invalid, cause));
        }
        Ok(MeshData { triangles, ..arrays }.into())
    }

    /// Separate lines, each between two points. [`Material::line_width`](crate::material::Material::line_width)
    /// sets their width.
    ///
    /// # Errors
    /// If a position is not finite.
    pub fn lines<P: Into<[f32; 3]>>(ends: impl IntoIterator<Item = [P; 2]>) -> Result<Self> {
        let (arrays, count) = vertices(ends.into_iter().flatten())?;
        Ok(MeshData { lines: (0..count).step_by(2).map(|start| [start, start + 1]).collect(), ..arrays }.into())
    }

    /// Lines from each point to the next.
    ///
    /// # Errors
    /// If a position is not finite.
    pub fn polyline<P: Into<[f32; 3]>>(positions: impl IntoIterator<Item = P>) -> Result<Self> {
        let (arrays, count) = vertices(positions)?;
        Ok(MeshData { lines: (1..count).map(|end| [end - 1, end]).collect(), ..arrays }.into())
    }

    /// A point cloud. [`Material::point_size`](crate::material::Material::point_size) sets the size of its dots.
    ///
    /// # Errors
    /// If a position is not finite.
    pub fn points<P: Into<[f32; 3]>>(positions: impl IntoIterator<Item = P>) -> Result<Self> {
        let (arrays, count) = vertices(positions)?;
        Ok(MeshData { points: (0..count).collect(), ..arrays }.into())
    }

    /// The mesh with these normals, of any length. A zero stands for one to be worked out from the faces.
    ///
    /// # Errors
    /// Unless there is one for each position, and all are finite.
    pub fn with_normals<N: Into<[f32; 3]>>(self, normals: impl IntoIterator<Item = N>) -> Result<Self> {
        let mut normals = finite("normal", normals.into_iter().map(vec3), |normal| normal.is_finite())?;
        normals.iter_mut().for_each(|normal| *normal = normal.as_dvec3().normalize_or_zero().as_vec3());
        self.with_attribute("normals", normals, |arrays, all| arrays.normals = all)
    }

    /// The mesh with these texture coordinates, whose (0, 0) is an image's bottom left.
    ///
    /// # Errors
    /// Unless there is one for each position, and all are finite.
    pub fn with_uvs(self, uvs: impl IntoIterator<Item = [f32; 2]>) -> Result<Self> {
        let uvs = finite("UV", uvs.into_iter().map(Vec2::from), |uv| uv.is_finite())?;
        self.with_attribute("UVs", uvs, |arrays, all| arrays.uvs = all)
    }

    /// The mesh with these vertex colours. They multiply the material's, so make that white to see them as they are.
    ///
    /// # Errors
    /// Unless there is one for each position, and all are finite.
    pub fn with_colors<C: Into<Color>>(self, colors: impl IntoIterator<Item = C>) -> Result<Self> {
        let colors = colors.into_iter().map(|color| color.into().glam().extend(1.0).to_array());
        let colors = finite("colour", colors, |color| Vec3::from_slice(color).is_finite())?;
        self.with_attribute("colours", colors, |arrays, all| arrays.colors = all)
    }

    /// The mesh with a number for each vertex, in place of any of this name, by which
    /// [`ColorBy`](crate::graph::ColorBy) can colour it. NaN stands for no number.
    ///
    /// # Errors
    /// Unless there is one for each position.
    pub fn with_scalars(self, name: &str, values: impl IntoIterator<Item = f32>) -> Result<Self> {
        self.with_attribute("scalars", values.into_iter().collect(), |arrays, values| {
            arrays.scalars.retain(|known| known.name != name);
            arrays.scalars.push(Scalars { name: name.to_owned(), values: values.into() });
        })
    }

    /// Each of its scalars, with its name.
    pub fn scalars(&self) -> impl Iterator<Item = (&str, &[f32])> {
        self.0.arrays.scalars.iter().map(|scalars| (&*scalars.name, &*scalars.values))
    }

    fn with_attribute<T>(self, noun: &str, values: Vec<T>, put: impl FnOnce(&mut MeshData, Vec<T>)) -> Result<Self> {
        let (given, needed) = (values.len(), self.positions().len());
        if given != needed {
            return Err(Error::of(
                ErrorKind::Invalid,
                format_args!("the mesh has {needed} positions, but {given} {noun}"),
            ));
        }
        let text = self.0.text.clone();
        let mut arrays = Arc::try_unwrap(self.0).map_or_else(|shared| shared.arrays.clone(), |only| only.arrays);
        put(&mut arrays, values);
        Ok(Self::from(arrays).with_text(text))
    }

    /// Where its vertices are.
    pub fn positions(&self) -> &[[f32; 3]] {
        bytemuck::cast_slice(&self.0.arrays.positions)
    }

    /// The unit normal that each vertex was given; a zero is one to be worked out. Empty if all are worked out.
    pub fn normals(&self) -> &[[f32; 3]] {
        bytemuck::cast_slice(&self.0.arrays.normals)
    }

    /// The texture coordinates of each vertex; empty if it has none.
    pub fn uvs(&self) -> &[[f32; 2]] {
        bytemuck::cast_slice(&self.0.arrays.uvs)
    }

    /// The colour of each vertex; empty if it has none.
    pub fn colors(&self) -> impl ExactSizeIterator<Item = Color> {
        self.0.arrays.colors.iter().map(|&[red, green, blue, _]| Color::linear(red, green, blue))
    }

    /// The ends of its lines, as indices into [`Self::positions`].
    pub fn get_lines(&self) -> &[[u32; 2]] {
        &self.0.arrays.lines
    }

    /// Its dots, as indices into [`Self::positions`].
    pub fn get_points(&self) -> &[u32] {
        &self.0.arrays.points
    }

    /// The corners of its triangles, as indices into [`Self::positions`].
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.0.arrays.triangles
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CORNERS: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

    #[test]
    fn attributes_are_added_without_changing_other_clones() -> Result<()> {
        let plain = Mesh::from_triangles(CORNERS, [[0, 1, 2]])?;
        let rich = plain.clone().with_normals([[0.0, 0.0, 5.0]; 3])?.with_colors([Color::WHITE; 3])?;
        assert_eq!((rich.positions(), rich.triangles()), (&CORNERS[..], &[[0, 1, 2]][..]));
        assert_eq!((rich.0.arrays.normals[1], rich.0.arrays.colors[2]), (Vec3::Z, [1.0; 4]));
        assert!(plain.0.arrays.normals.is_empty());
        assert_eq!(Mesh::polyline(CORNERS)?.0.arrays.lines, [[0, 1], [1, 2]]);
        assert_eq!(Mesh::lines([[CORNERS[0], CORNERS[1]]; 2])?.0.arrays.lines, [[0, 1], [2, 3]]);
        Ok(())
    }

    #[test]
    fn mistakes_are_named() {
        let message = |result: Result<Mesh>| result.unwrap_err().to_string();
        assert!(message(Mesh::from_triangles(CORNERS, [[0, 1, 2], [1, 2, 3]])).contains("triangle 1 uses vertex 3"));
        assert!(message(Mesh::points([[0.0; 3], [f32::NAN; 3]])).contains("position 1"));
        assert!(message(Mesh::points(CORNERS).unwrap().with_uvs([[0.0; 2]])).contains("3 positions, but 1 UVs"));
    }
}
