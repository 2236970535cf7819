//! Meshes from the keys of a shape.

use std::cell::Cell;

use glam::{DVec2, DVec3};
use turnery_core::{
    curve::Spline,
    error::{Error, Result},
    facade::FacadeMut,
    mesh::Mesh,
    shape::{LatheData, MAX_CELLS, Outline, Patch, SurfaceData, TubeData},
};

use super::{curve::spline, tree::Node};
use crate::{
    expr::Dual,
    scene_file::{
        Loading,
        compile::Context,
        document::Entry,
        form::{Form, Numbers},
        keys::{color, number, pair, truth, vector},
    },
};

/// The most vertices that the copies of one object may have between them, if each has a shape of its own.
const MAX_VERTICES: usize = 20_000_000;

impl Loading<'_> {
    pub(super) fn bind_shape(&mut self, entry: &Entry, node: Node) {
        let Some(shape) = entry.variant else { return };
        let keys: Vec<_> = shape.keys.iter().map(|key| key.name).collect();
        if keys.contains(&"text") {
            return self.bind_text(entry, node, &keys);
        }
        let path = self.path_named(entry, "path");
        let mut form = self.form(entry, &keys, Context { path, ..node.context() });
        // Objects whose shapes are equal and never change share a mesh, and so are drawn together.
        let is_plain = shape.keys.iter().all(|key| key.parameters.is_empty() && key.name != "points");
        if let Some(fixed) = form.as_mut().filter(|form| is_plain && form.is_constant())
            && let Some(numbers) = fixed.evaluate(&self.scene)
        {
            let known = self.meshes.entry((shape.name, numbers.all.iter().map(|number| number.to_bits()).collect()));
            self.scene[node.id].data_mut().mesh = known.or_insert_with(|| mesh_of(shape.name, fixed, 0, None)).clone();
            return;
        }
        self.bind(form, &[], move |scene, form| {
            let (path, count) = (path.and_then(|path| spline(scene, path)), node.count(scene));
            let (mut mesh, differ) = (None, form.reads_index());
            for index in 0..count {
                if index == 0 || differ {
                    mesh = mesh_of(shape.name, form, index, path.as_ref());
                }
                let Some(mesh) = &mesh else { continue };
                if differ && mesh.positions().len() * count > MAX_VERTICES {
                    let predicate =
                        format!("gives each copy its own mesh, which comes to over {MAX_VERTICES} vertices");
                    return form.complain("", &format!("{predicate}; vary `scale` instead"), true);
                }
                let id = node.instance(scene, index);
                scene[id].set_mesh(mesh.clone());
            }
        });
    }
}

/// One copy's mesh, or `None` if it should keep the one that it has.
fn mesh_of(shape: &str, form: &mut Form, copy: usize, path: Option<&Spline>) -> Option<Mesh> {
    let numbers = form.run(copy)?;
    if numbers.of("segments").iter().product::<f64>() > f64::from(MAX_CELLS) {
        form.complain("segments", &format!("may have a product of at most {MAX_CELLS}"), true);
        return None;
    }
    let sampler = Sampler { numbers, has_good: Cell::new(false), has_bad: Cell::new(false) };
    let mesh = sampler.mesh(shape, path).and_then(|mesh| mesh.map(|mesh| tinted(mesh, numbers)).transpose());
    let (has_good, has_bad) = (sampler.has_good.get(), sampler.has_bad.get());
    let function = if numbers.given("point").is_some() { "point" } else { "radius" };
    if has_bad {
        let predicate = match has_good {
            true => "is not a finite number (NaN or infinity) at some places on the shape",
            false => "is not a finite number (NaN or infinity), so the shape keeps its last good form",
        };
        form.complain(function, predicate, false);
    }
    let mesh = mesh.map_err(|error| form.complain("points", &format!("make no mesh: {error}"), true));
    mesh.ok().flatten().filter(|_| has_good || !has_bad)
}

/// Notes whether a shape's function gives numbers.
struct Sampler<'a> {
    numbers: Numbers<'a>,
    has_good: Cell<bool>,
    has_bad: Cell<bool>,
}

impl Sampler<'_> {
    fn function<const N: usize>(&self, key: &'static str) -> impl FnMut(&[f64]) -> [Dual; N] {
        let mut function = self.numbers.function::<N>(key);
        move |place| {
            let result = function.run(place);
            if result.iter().all(|part| (part.value as f32).is_finite()) { &self.has_good } else { &self.has_bad }
                .set(true);
            result
        }
    }

    fn mesh(&self, shape: &str, path: Option<&Spline>) -> Result<Option<Mesh>> {
        let numbers = self.numbers;
        let length = |key| number(numbers.of(key));
        let segments =
            numbers.given("segments").map(|counts| [counts[0], counts[counts.len() - 1]].map(|count| count as u32));
        Ok(Some(match shape {
            "sphere" => Mesh::sphere(length("radius")),
            "box" => Mesh::rounded_cuboid(vector(numbers.of("size")), length("rounding")),
            "plane" => Mesh::plane(pair(numbers.of("size"))),
            "cylinder" => Mesh::cylinder(length("radius"), length("height")),
            "cone" => Mesh::cone(length("radius"), length("height")),
            "torus" => Mesh::torus(length("radius"), length("thickness")),
            "arrow" => Mesh::arrow(vector(numbers.of("tip")), length("radius")),
            "lathe" => {
                let mut radius = self.function::<1>("radius");
                let outline = match numbers.given("profile") {
                    Some(profile) => Outline::Profile(profile.chunks(2).map(DVec2::from_slice).collect()),
                    None => {
                        Outline::RadiusAndSlope(Box::new(move |t| radius(&[t]).map(|at| [at.value, at.slopes[0]])[0]))
                    }
                };
                let ([smooth, caps], sweep) =
                    (["smooth", "caps"].map(|key| truth(numbers.of(key))), numbers.of("sweep")[0]);
                LatheData { outline, smooth, segments: segments.unwrap_or_default(), caps, sweep }.into()
            }
            "surface" => {
                let mut point = self.function::<3>("point");
                let patch = Patch::PointAndDerivatives(Box::new(move |u, v| {
                    let parts = point(&[u, v]);
                    [parts.map(|part| part.value), parts.map(|part| part.slopes[0]), parts.map(|part| part.slopes[1])]
                        .map(DVec3::from)
                }));
                SurfaceData { patch, segments: segments.unwrap_or_default() }.into()
            }
            "tube" => {
                let Some(path) = path else { return Ok(None) };
                let mut radius = self.function::<1>("radius");
                let tube = TubeData::new(path, move |u| radius(&[u])[0].value);
                TubeData { segments: segments.unwrap_or(tube.segments), caps: truth(numbers.of("caps")), ..tube }.into()
            }
            "curve" => {
                let (mut point, steps) = (self.function::<3>("point"), numbers.of("segments")[0]);
                let point = |step| point(&[f64::from(step) / steps]).map(|part| part.value as f32);
                let points: Vec<_> = (0..=steps as u32).map(point).collect();
                let pieces = points.array_windows::<2>().copied();
                Mesh::lines(pieces.filter(|ends| ends.as_flattened().iter().all(|part| part.is_finite())))?
            }
            _ => listed(shape, numbers)?,
        }))
    }
}

fn tinted(mesh: Mesh, numbers: Numbers) -> Result<Mesh> {
    if numbers.given("tint").is_none() {
        return Ok(mesh);
    }
    let mut tint = numbers.function::<3>("tint");
    let within = |part: Dual| if part.value > 0.0 { part.value.min(1.0) } else { 0.0 };
    let colors: Vec<_> = mesh.positions().iter().map(|at| color(&tint.run(&at.map(f64::from)).map(within))).collect();
    mesh.with_colors(colors)
}

/// A shape whose vertices the file lists.
fn listed(shape: &str, numbers: Numbers) -> Result<Mesh> {
    let triples = |key| numbers.of(key).chunks(3);
    let points: Vec<_> = triples("points").map(vector).collect();
    let mut mesh = match (shape, points.as_chunks::<2>()) {
        ("points", _) => Mesh::points(points)?,
        ("polyline", _) => Mesh::polyline(points)?,
        ("lines", (pairs, [])) => Mesh::lines(pairs.iter().copied())?,
        ("lines", _) => return Err(Error::new("each line takes two, and one is left over")),
        _ if numbers.of("triangles").iter().any(|index| index.fract() != 0.0) => {
            return Err(Error::new("an index in `triangles` is not a whole number"));
        }
        _ => Mesh::from_triangles(
            points,
            triples("triangles").map(|corners| [0, 1, 2].map(|corner| corners[corner] as u32)),
        )?,
    };
    if numbers.given("normals").is_some() {
        mesh = mesh.with_normals(triples("normals").map(vector))?;
    }
    if let Some(uvs) = numbers.given("uvs") {
        mesh = mesh.with_uvs(uvs.chunks(2).map(pair))?;
    }
    if numbers.given("colors").is_some() {
        mesh = mesh.with_colors(triples("colors").map(color))?;
    }
    Ok(mesh)
}
