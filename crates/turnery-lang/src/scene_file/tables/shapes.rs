//! The shapes: for each, its keys, the size of its mesh and its builder.

use glam::{DVec2, DVec3};
use turnery_core::{
    error::{Error, Result},
    mesh::Mesh,
    shape::{LatheData, MAX_CELLS, MAX_SEGMENTS, Outline, Patch, SurfaceData, TubeData},
};

use super::{
    fields::{EXTRUDE, FIELD, IMPLICIT, STREAMLINE},
    text::{LABEL, SOLID_TEXT},
};
use crate::scene_file::{
    budget::MeshSize,
    key::{Implies, Key, Kind::*, color, key, pair, vector},
    recipe::Recipe,
    section::{self, Build, Maker, Shape},
};

pub(super) const fn shape(
    name: &'static str,
    doc: &'static str,
    keys: &'static [Key],
    size: fn(&Recipe) -> MeshSize,
    build: fn(&Recipe) -> Result<Mesh>,
) -> section::Variant {
    section::Variant::new(name, doc, keys, Maker::Shape(Shape { size, build: Build::Mesh(build) }))
}

const fn length(name: &'static str, default: &'static str, doc: &'static str) -> Key {
    key(name, Number, default, doc).not_negative()
}

const fn segments(default: &'static str, doc: &'static str) -> Key {
    key("segments", WholePair, default, doc).within(1.0, MAX_SEGMENTS as f64)
}

const HEIGHT: Key = length("height", "1", "It is this tall, along Y.");
pub(super) const TINT: Key =
    key("tint", Color, "", "Each vertex has this colour, which can read its own `x`, `y` and `z`.")
        .of(&["x", "y", "z"])
        .implying(Implies::White);
const POINTS: Key = key("points", List(&Vector), "", "These are its vertices.").required().or_array();
const COLORS: Key =
    key("colors", List(&Color), "", "Each of `points` has one of these colours.").implying(Implies::White).or_array();

pub(super) const SHAPES: &[section::Variant] = &[
    shape(
        "sphere",
        "It is a ball.",
        &[length("radius", "0.5", "The ball has this radius.")],
        |_| MeshSize::grid(32, 64),
        |keys| Ok(Mesh::sphere(keys.number("radius"))),
    ),
    shape(
        "box",
        "It is a box, whose edges may be round.",
        &[
            key("size", Scale, "1", "Its sides are this long, along X, Y and Z.").not_negative(),
            length("rounding", "0", "Its edges are rounded to this radius."),
        ],
        |keys| if keys.number("rounding") > 0.0 { MeshSize::grid(59, 9) } else { MeshSize::grid(11, 1) },
        |keys| Ok(Mesh::rounded_cuboid(vector(keys.numbers.of("size")), keys.number("rounding"))),
    ),
    shape(
        "plane",
        "It is a rectangle in XZ, facing +Y.",
        &[key("size", FlatScale, "1", "Its sides are this long, along X and Z.").not_negative()],
        |_| MeshSize::grid(1, 1),
        |keys| Ok(Mesh::plane(pair(keys.numbers.of("size")))),
    ),
    shape(
        "cylinder",
        "It is a closed cylinder.",
        &[length("radius", "0.5", "The cylinder has this radius."), HEIGHT],
        |_| MeshSize::grid(5, 64),
        |keys| Ok(Mesh::cylinder(keys.number("radius"), keys.number("height"))),
    ),
    shape(
        "cone",
        "It is a cone that points up.",
        &[length("radius", "0.5", "The cone's base has this radius."), HEIGHT],
        |_| MeshSize::grid(10, 64),
        |keys| Ok(Mesh::cone(keys.number("radius"), keys.number("height"))),
    ),
    shape(
        "torus",
        "It is a ring about Y.",
        &[
            length("radius", "0.5", "The middle of the ring's tube is this far from its centre."),
            length("thickness", "0.3", "The ring's tube has this diameter."),
        ],
        |_| MeshSize::grid(32, 96),
        |keys| Ok(Mesh::torus(keys.number("radius"), keys.number("thickness"))),
    ),
    shape(
        "arrow",
        "It is an arrow from the origin.",
        &[
            key("tip", Vector, "[0, 1, 0]", "The arrow ends here."),
            length("radius", "0.03", "The arrow's shaft has this radius."),
        ],
        |_| MeshSize::grid(14, 32),
        |keys| Ok(Mesh::arrow(vector(keys.numbers.of("tip")), keys.number("radius"))),
    ),
    shape(
        "lathe",
        "It is a surface of revolution about Y.",
        &[
            key("radius", Number, "0.5", "This is its radius at each height `t` from -1 to 1.").of(&["t"]),
            key("profile", List(&Pair), "", "These `[radius, height]` points are turned, in place of a `radius`.")
                .without(&["radius"]),
            key(
                "smooth",
                Bool,
                "false",
                "A spline joins the profile's points. One that is given twice stays a corner.",
            )
            .with("profile"),
            segments("[96, 96]", "It has this many segments along its outline, and around the axis."),
            key("caps", Bool, "false", "Its openings are closed, to make a solid."),
            key("sweep", Number, "360", "It is turned through this many degrees, from +X toward +Z.")
                .within(0.0, 360.0),
            TINT,
        ],
        lathe_size,
        lathe,
    ),
    shape(
        "surface",
        "It is a parametric surface.",
        &[
            key("point", Vector, "", "This is its point at each `u` and `v` from 0 to 1.").of(&["u", "v"]).required(),
            segments("[96, 96]", "It has this many segments along `u`, and along `v`."),
            TINT,
        ],
        |keys| capped_grid(keys.segments().unwrap_or_default().map(u64::from), 0),
        surface,
    ),
    shape(
        "tube",
        "It is a round tube, with no twist.",
        &[
            key("path", Text("a path's name"), "", "The tube's middle runs along this path.").required(),
            key("radius", Number, "0.05", "This is its radius at each `u` of the path, from 0 to 1.")
                .of(&["u"])
                .not_negative(),
            segments("", "It has this many segments along and around; unless given, 32 between keys, and 24."),
            key("caps", Bool, "true", "Its ends are closed."),
            TINT,
        ],
        |keys| {
            tube(keys)
                .map_or(MeshSize::default(), |tube| capped_grid(tube.segments.map(|count| count.max(3).into()), 4))
        },
        |keys| tube(keys).map(Mesh::from),
    ),
    EXTRUDE,
    IMPLICIT,
    FIELD,
    STREAMLINE,
    SOLID_TEXT,
    LABEL,
    shape(
        "curve",
        "It is a line along a function.",
        &[
            key("point", Vector, "", "This is its point at each `u` from 0 to 1.").of(&["u"]).required(),
            key("segments", Whole, "256", "It is made of this many straight pieces.").within(1.0, MAX_SEGMENTS as f64),
            TINT,
        ],
        |keys| MeshSize { vertices: 2 * keys.number("segments") as u64, elements: keys.number("segments") as u64 },
        curve,
    ),
    shape("polyline", "It is one line through points.", &[POINTS, COLORS], listed_size, |keys| {
        with_attributes(Mesh::polyline(points(keys))?, keys)
    }),
    shape("lines", "It has a line for each two points.", &[POINTS, COLORS], listed_size, lines),
    shape("points", "It has a dot at each point.", &[POINTS, COLORS], listed_size, |keys| {
        with_attributes(Mesh::points(points(keys))?, keys)
    }),
    shape(
        "mesh",
        "It is made of triangles of your own.",
        &[
            POINTS,
            key("triangles", List(&Vector), "", "Each triangle is three indices into `points`, from 0, anticlockwise.")
                .not_negative()
                .required()
                .or_array(),
            key("normals", List(&Vector), "", "Each of `points` has one of these normals.").or_array(),
            key("uvs", List(&Pair), "", "Each of `points` has one of these texture coordinates.").or_array(),
            COLORS,
        ],
        listed_size,
        triangles,
    ),
];

/// A grid with more rows for its caps. One with too many cells is refused or reduced, and so never built in full.
fn capped_grid([rows, columns]: [u64; 2], cap_rows: u64) -> MeshSize {
    MeshSize::grid(rows + cap_rows, columns.min(2 * u64::from(MAX_CELLS) / rows.max(1)).max(columns.min(3)))
}

fn lathe_size(keys: &Recipe) -> MeshSize {
    let [along, around] = keys.segments().unwrap_or_default().map(u64::from);
    let rows = match keys.numbers.of("profile").len() as u64 / 2 {
        0 => along,
        points if keys.truth("smooth") => along + 2 * points,
        points => 2 * points,
    };
    // A partial turn has two cut faces, each with about a column's vertices.
    capped_grid([rows, around.max(3) + 2 * u64::from(keys.truth("caps"))], 4)
}

fn lathe(keys: &Recipe) -> Result<Mesh> {
    let mut radius = keys.function::<1>("radius");
    let outline = match keys.numbers.given("profile") {
        Some(profile) => Outline::Profile(profile.chunks(2).map(DVec2::from_slice).collect()),
        None => Outline::RadiusAndSlope(Box::new(move |t| radius(&[t]).map(|at| [at.value, at.slopes[0]])[0])),
    };
    let (segments, sweep) = (keys.segments().unwrap_or_default(), keys.numbers.of("sweep")[0]);
    Ok(LatheData { outline, smooth: keys.truth("smooth"), segments, caps: keys.truth("caps"), sweep }.into())
}

fn surface(keys: &Recipe) -> Result<Mesh> {
    let mut point = keys.function::<3>("point");
    let patch = Patch::PointAndDerivatives(Box::new(move |u, v| {
        let parts = point(&[u, v]);
        [parts.map(|part| part.value), parts.map(|part| part.slopes[0]), parts.map(|part| part.slopes[1])]
            .map(DVec3::from)
    }));
    Ok(SurfaceData { patch, segments: keys.segments().unwrap_or_default() }.into())
}

fn tube<'a>(keys: &'a Recipe) -> Result<TubeData<'a>> {
    let path = keys.path.ok_or_else(|| Error::new("its path has no keys"))?;
    let mut radius = keys.function::<1>("radius");
    let tube = TubeData::new(path, move |u| radius(&[u])[0].value);
    Ok(TubeData { segments: keys.segments().unwrap_or(tube.segments), caps: keys.truth("caps"), ..tube })
}

fn curve(keys: &Recipe) -> Result<Mesh> {
    let (mut point, steps) = (keys.function::<3>("point"), keys.numbers.of("segments")[0]);
    let point = |step| point(&[f64::from(step) / steps]).map(|part| part.value as f32);
    let points: Vec<_> = (0..=steps as u32).map(point).collect();
    let pieces = points.array_windows::<2>().copied();
    Mesh::lines(pieces.filter(|ends| ends.as_flattened().iter().all(|part| part.is_finite())))
}

/// A shape whose vertices the file lists.
fn listed_size(keys: &Recipe) -> MeshSize {
    let [vertices, triangles] = ["points", "triangles"].map(|key| keys.numbers.of(key).len() as u64 / 3);
    MeshSize { vertices, elements: if triangles > 0 { triangles } else { vertices } }
}

fn points(keys: &Recipe) -> Vec<glam::Vec3> {
    keys.numbers.of("points").chunks(3).map(vector).collect()
}

fn lines(keys: &Recipe) -> Result<Mesh> {
    match points(keys).as_chunks::<2>() {
        (pairs, []) => with_attributes(Mesh::lines(pairs.iter().copied())?, keys),
        // The user has yet to place the other end.
        (pairs, _) if keys.numbers.list("points").is_some() => Mesh::lines(pairs.iter().copied()),
        _ => Err(Error::new("each line takes two, and one is left over")),
    }
}

fn triangles(keys: &Recipe) -> Result<Mesh> {
    let indices = keys.numbers.of("triangles");
    if indices.iter().any(|index| index.fract() != 0.0) {
        return Err(Error::new("an index in `triangles` is not a whole number"));
    }
    let triangles = indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|corner| corner as u32));
    with_attributes(Mesh::from_triangles(points(keys), triangles)?, keys)
}

fn with_attributes(mut mesh: Mesh, keys: &Recipe) -> Result<Mesh> {
    if let Some(normals) = keys.numbers.given("normals") {
        mesh = mesh.with_normals(normals.chunks(3).map(vector))?;
    }
    if let Some(uvs) = keys.numbers.given("uvs") {
        mesh = mesh.with_uvs(uvs.chunks(2).map(pair))?;
    }
    if let Some(colors) = keys.numbers.given("colors") {
        mesh = mesh.with_colors(colors.chunks(3).map(color))?;
    }
    Ok(mesh)
}
