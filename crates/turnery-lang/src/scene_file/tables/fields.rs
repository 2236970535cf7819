//! The shapes that come from a function of space, and extrusions.

use glam::{DVec2, DVec3};
use turnery_core::{
    error::{Error, Result},
    mesh::Mesh,
    shape::{ARROW_VERTICES, MAX_ARROWS, MAX_IMPLICIT_SEGMENTS, MAX_SEGMENTS, arrows, extrusion, implicit, streamline},
};

use super::shapes::{TINT, shape};
use crate::{
    expr::TOO_MUCH_WORK,
    scene_file::{
        budget::MeshSize,
        key::{Key, Kind::*, key, vector},
        recipe::Recipe,
        section::Variant,
    },
};

const SPACE: &[&str] = &["x", "y", "z"];
const SIZE: Key = key("size", Scale, "4", "It fills a box of this size, about its origin.").not_negative();

pub(super) const FIELD: Variant = shape(
    "field",
    "It has an arrow in each cell of a box.",
    &[
        key("vector", Vector, "", "The arrow at each `x`, `y` and `z` shows this.").of(SPACE).required(),
        SIZE,
        key("grid", Scale, "6", "The box has this many cells along X, Y and Z.").within(1.0, MAX_ARROWS as f64),
        TINT,
    ],
    |keys| {
        let parts = ARROW_VERTICES * vector(keys.numbers.of("grid")).round().element_product() as u64;
        MeshSize { vertices: parts, elements: parts }
    },
    |keys| Ok(arrows(vector(keys.numbers.of("size")), vector(keys.numbers.of("grid")).round().as_uvec3(), flow(keys))),
);

pub(super) const STREAMLINE: Variant = shape(
    "streamline",
    "It is the line along which a field carries a point.",
    &[
        key("vector", Vector, "", "The point has this velocity at each `x`, `y` and `z`.").of(SPACE).required(),
        key("from", Vector, "[0, 0, 0]", "The point starts here."),
        key("duration", Number, "1", "The point is carried for this long; backward, if it is negative."),
        key("segments", Whole, "2048", "The line is made of this many straight pieces.")
            .within(1.0, MAX_SEGMENTS as f64),
        TINT,
    ],
    |keys| MeshSize { vertices: keys.number("segments") as u64 + 1, elements: keys.number("segments") as u64 },
    |keys| {
        // The field is worked out 16 times for each piece.
        if !keys.numbers.program("vector").0.affords(16 * keys.number("segments") as u64) {
            return Err(Error::new(format_args!("its `vector` {TOO_MUCH_WORK}")));
        }
        let (from, duration) = (DVec3::from_slice(keys.numbers.of("from")), keys.numbers.of("duration")[0]);
        Ok(streamline(from, duration, keys.number("segments") as u32, flow(keys)))
    },
);

pub(super) const IMPLICIT: Variant = shape(
    "implicit",
    "It is the closed solid in which a function is negative.",
    &[
        key("field", Number, "", "Its surface is where this function of `x`, `y` and `z` is 0.").of(SPACE).required(),
        SIZE,
        key("segments", Whole, "64", "The longest side of the box has this many cells.")
            .within(1.0, MAX_IMPLICIT_SEGMENTS as f64),
        TINT,
    ],
    |keys| {
        let samples = (keys.number("segments") as u64 + 3).pow(3);
        MeshSize { vertices: 3 * samples, elements: 5 * samples }
    },
    |keys| {
        let (program, result) = keys.numbers.program("field");
        Ok(implicit(vector(keys.numbers.of("size")), keys.number("segments") as u32, || program.field(result)))
    },
);

pub(super) const EXTRUDE: Variant = shape(
    "extrude",
    "It is a closed solid, raised from an outline in XY.",
    &[
        key("outline", Ring, "", "This is its edge, as `u` runs from 0 to 1. A point list's name will do.")
            .of(&["u"])
            .required(),
        key("holes", List(&Ring), "", "Each of these is the edge of a hole through it.").of(&["u"]),
        key("depth", Number, "1", "It is this thick along Z, about its origin.").not_negative(),
        key("segments", Whole, "1024", "An edge that reads `u` is made of this many straight pieces.")
            .within(3.0, MAX_SEGMENTS as f64),
        TINT,
    ],
    |keys| {
        let rings = ["outline", "holes"].into_iter().flat_map(|key| keys.numbers.rings(key));
        let listed = keys.numbers.list("outline").map_or(0, |list| list.point_count());
        let corners =
            (rings.map(|ring| ring.unwrap_or(keys.number("segments") as usize) + 2).sum::<usize>() + listed) as u64;
        MeshSize { vertices: 6 * corners, elements: 4 * corners }
    },
    extrude,
);

/// A field may well have poles, so a place at which it is not finite is passed over with no warning.
fn flow(keys: &Recipe) -> impl FnMut(DVec3) -> DVec3 {
    let (program, first) = keys.numbers.program("vector");
    let mut vector = program.differentiator_by::<3, 0>(first);
    move |point| vector.run(&point.to_array()).map(|part| part.value).into()
}

fn extrude(keys: &Recipe) -> Result<Mesh> {
    let listed = keys.numbers.list("outline").map(|list| list.numbers.chunks(2).map(DVec2::from_slice).collect());
    let (mut rings, segments) = (Vec::<Vec<_>>::from_iter(listed), keys.numbers.of("segments")[0]);
    for key in ["outline", "holes"] {
        let ((program, first), mut start) = (keys.numbers.program(key), 0);
        for &ring in keys.numbers.rings(key) {
            rings.push(match ring {
                Some(count) => keys.numbers.of(key)[start..][..2 * count].chunks(2).map(DVec2::from_slice).collect(),
                None => {
                    let mut point = program.differentiator_by::<2, 0>(first + start);
                    // The end is there too, for a curve that does not come back to its start.
                    (0..=segments as u32)
                        .map(|step| point.run(&[f64::from(step) / segments]).map(|it| it.value).into())
                        .collect()
                }
            });
            start += 2 * ring.unwrap_or(1);
            let is_finite = rings.iter().last().into_iter().flatten().all(|point| point.as_vec2().is_finite());
            keys.note(key, is_finite);
        }
    }
    let mesh = extrusion(rings, keys.number("depth"));
    let is_constant_slip = mesh.triangle_count() == 0
        && keys.numbers.program("outline").0.is_constant()
        && keys.numbers.list("outline").is_none();
    if is_constant_slip { Err(Error::new("its outline encloses no area")) } else { Ok(mesh) }
}
