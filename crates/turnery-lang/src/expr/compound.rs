//! The built-in functions that take several basic operations, from which their derivatives follow.

use turnery_core::math::Operation::*;

use super::{
    builder::Builder,
    graph::{Register, ZERO},
    input::Input,
    operand::Operand,
    types::Type,
};

pub(super) fn triple(part: impl FnMut(usize) -> Register) -> Operand {
    Operand::from_fn(Type::Triple, part)
}

pub(super) fn logarithm(builder: &mut Builder, x: Register, log_of_base: f64) -> Register {
    let natural = builder.apply(Ln, &[x]);
    builder.by_constant(Divide, natural, log_of_base)
}

pub(super) fn clamp(builder: &mut Builder, operands: &[Register]) -> Register {
    let raised = builder.apply(Max, &operands[..2]);
    builder.apply(Min, &[raised, operands[2]])
}

fn saturate(builder: &mut Builder, x: Register) -> Register {
    let operands = [x, builder.constant(0.0), builder.constant(1.0)];
    clamp(builder, &operands)
}

pub(super) fn mix(builder: &mut Builder, operands: &[Register]) -> Register {
    // Weighting both ends makes the result exactly `b` at 1.
    let weights = [builder.taken_from(1.0, operands[2]), operands[2]];
    builder.dot(&operands[..2], &weights)
}

pub(super) fn smoothstep(builder: &mut Builder, operands: &[Register]) -> Register {
    let [past, span] = [operands[2], operands[1]].map(|end| builder.apply(Subtract, &[end, operands[0]]));
    let share = builder.apply(Divide, &[past, span]);
    let share = saturate(builder, share);
    let twice = builder.by_constant(Multiply, share, 2.0);
    let factors = [share, share, builder.taken_from(3.0, twice)];
    builder.fold(Multiply, &factors)
}

pub(super) fn length(builder: &mut Builder, parts: &[Register]) -> Register {
    let squared = builder.dot(parts, parts);
    builder.apply(Sqrt, &[squared])
}

pub(super) fn distance(builder: &mut Builder, ends: &[Operand]) -> Operand {
    let offset = builder.each(Subtract, ends[0].kind, ends);
    Operand::number(length(builder, offset.used()))
}

pub(super) fn normalize(builder: &mut Builder, vector: &[Operand]) -> Operand {
    let length = length(builder, vector[0].used());
    let length = builder.by_constant(Max, length, f64::MIN_POSITIVE);
    builder.partwise(vector[0].kind, vector, |builder, part| builder.apply(Divide, &[part[0], length]))
}

pub(super) fn cross(builder: &mut Builder, vectors: &[Operand]) -> Operand {
    triple(|part| {
        let mut product =
            |a: usize, b: usize| builder.apply(Multiply, &[vectors[0].parts[a % 3], vectors[1].parts[b % 3]]);
        let products = [product(part + 1, part + 2), product(part + 2, part + 1)];
        builder.apply(Subtract, &products)
    })
}

pub(super) fn hsv(builder: &mut Builder, operands: &[Operand]) -> Operand {
    let [hue, saturation, value] = [0, 1, 2].map(|index| operands[index].parts[0]);
    let sixths = builder.by_constant(Divide, hue, 60.0);
    triple(|part| {
        let shifted = builder.by_constant(Add, sixths, [5.0, 3.0, 1.0][part]);
        let sector = builder.by_constant(Modulo, shifted, 6.0);
        let falling = builder.taken_from(4.0, sector);
        let ramp = builder.apply(Min, &[sector, falling]);
        let ramp = saturate(builder, ramp);
        let loss = builder.apply(Multiply, &[saturation, ramp]);
        let kept = builder.taken_from(1.0, loss);
        builder.apply(Multiply, &[value, kept])
    })
}

/// The mirror image in the plane with this normal, which may have any length.
pub(super) fn reflect(builder: &mut Builder, vectors: &[Operand]) -> Operand {
    let (vector, normal) = (vectors[0], vectors[1]);
    let products = [builder.dot(vector.used(), normal.used()), builder.dot(normal.used(), normal.used())];
    let height = builder.apply(Divide, &products);
    let twice = Operand::number(builder.apply(Add, &[height, height]));
    let shift = builder.each(Multiply, vector.kind, &[normal, twice]);
    builder.each(Subtract, vector.kind, &[vector, shift])
}

/// As [`turnery_core::color::decode_srgb`].
pub(super) fn srgb_decoded(builder: &mut Builder, x: Register) -> Register {
    let curved = builder.by_constant(Add, x, 0.055);
    let curved = builder.by_constant(Divide, curved, 1.055);
    let (is_dark, straight) = (builder.by_constant(LessOrEqual, x, 0.04045), builder.by_constant(Divide, x, 12.92));
    let curved = builder.by_constant(Power, curved, 2.4);
    builder.apply(Select, &[is_dark, straight, curved])
}

/// As [`turnery_core::color::encode_srgb`].
pub(super) fn srgb_encoded(builder: &mut Builder, x: Register) -> Register {
    let curved = builder.by_constant(Power, x, 1.0 / 2.4);
    let curved = builder.by_constant(Multiply, curved, 1.055);
    let is_dark = builder.by_constant(LessOrEqual, x, 0.003_130_8);
    let operands = [is_dark, builder.by_constant(Multiply, x, 12.92), builder.by_constant(Subtract, curved, 0.055)];
    builder.apply(Select, &operands)
}

/// Where the pointer's ray meets a plane. Past the horizon, it is a far point of the plane in the ray's direction.
pub(super) fn on_plane(builder: &mut Builder, plane: &[Operand]) -> Operand {
    /// How many times as far as the plane's given point that is.
    const FAR: f64 = 100.0;
    let [origin, direction] = [Input::RayOrigin, Input::RayDirection].map(|input| builder.input(input, Type::Triple));
    let (offset, normal) = (builder.each(Subtract, Type::Triple, &[plane[0], origin]), plane[1].used());
    let (height, approach) = (builder.dot(offset.used(), normal), builder.dot(direction.used(), normal));
    let (exact, distance) = (builder.apply(Divide, &[height, approach]), length(builder, offset.used()));
    let far = builder.by_constant(Multiply, distance, FAR);
    let (is_ahead, nearer) = (builder.apply(Less, &[ZERO, exact]), builder.apply(Min, &[exact, far]));
    let reach = builder.apply(Select, &[is_ahead, nearer, far]);
    let descent = builder.apply(Multiply, &[reach, approach]);
    let rest = [builder.apply(Subtract, &[height, descent]), builder.dot(normal, normal)];
    let weights = [builder.constant(1.0), reach, builder.apply(Divide, &rest)];
    triple(|part| builder.dot(&weights, &[origin.parts[part], direction.parts[part], normal[part]]))
}
