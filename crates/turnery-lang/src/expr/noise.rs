//! Gradient noise (Perlin, 2002) in one to four dimensions, from basic operations, so that it has exact derivatives.

use turnery_core::math::Operation::*;

use super::{
    builder::Builder,
    graph::{Register, ZERO},
    operand::Operand,
};

/// Gradient noise is 0 on its lattice. This keeps the lattice off whole numbers, which people give most.
const OFFSET: [f64; 4] = [0.37, 0.61, 0.29, 0.73];
/// The slope at 0 of the curve that keeps the result within -1 and 1.
const CONTRAST: f64 = 2.2;

/// Where a point lies along one axis, from the lattice planes on its two sides.
struct Axis {
    planes: [Register; 2],
    offsets: [Register; 2],
    /// The weight of the second plane.
    weight: Register,
}

pub(super) fn noise(builder: &mut Builder, point: &[Operand]) -> Operand {
    let axes: Vec<_> = point[0].used().iter().zip(OFFSET).map(|(&x, offset)| axis(builder, x, offset)).collect();
    let mut values: Vec<_> = (0..1 << axes.len()).map(|corner| ramp(builder, &axes, corner)).collect();
    for axis in &axes {
        let blend = |ends: &[Register]| {
            let rise = builder.apply(Subtract, &[ends[1], ends[0]]);
            let rise = builder.apply(Multiply, &[rise, axis.weight]);
            builder.apply(Add, &[ends[0], rise])
        };
        values = values.chunks(2).map(blend).collect();
    }
    let squared = builder.apply(Multiply, &[values[0], values[0]]);
    let squared = builder.by_constant(Add, squared, CONTRAST.powi(-2));
    let bound = builder.apply(Sqrt, &[squared]);
    Operand::number(builder.apply(Divide, &[values[0], bound]))
}

fn axis(builder: &mut Builder, x: Register, offset: f64) -> Axis {
    let x = builder.by_constant(Add, x, offset);
    let plane = builder.apply(Floor, &[x]);
    let t = builder.apply(Subtract, &[x, plane]);
    // 6t^5 - 15t^4 + 10t^3, whose first two derivatives are 0 at both ends.
    let inner = builder.by_constant(Multiply, t, 6.0);
    let inner = builder.by_constant(Subtract, inner, 15.0);
    let inner = builder.apply(Multiply, &[inner, t]);
    let factors = [builder.by_constant(Add, inner, 10.0), t, t, t];
    Axis {
        planes: [plane, builder.by_constant(Add, plane, 1.0)],
        offsets: [t, builder.by_constant(Subtract, t, 1.0)],
        weight: builder.fold(Multiply, &factors),
    }
}

/// The linear function that one corner of the cell stands for. The corner's index has a bit for each axis.
fn ramp(builder: &mut Builder, axes: &[Axis], corner: usize) -> Register {
    let side = |index: usize| corner >> index & 1;
    let plane = |index: usize| axes.get(index).map_or(ZERO, |axis| axis.planes[side(index)]);
    let mut hash = builder.apply(Hash, &[plane(0), plane(1), plane(2)]);
    if axes.len() > 3 {
        hash = builder.apply(Hash, &[hash, plane(3), ZERO]);
    }
    let gradient: Vec<_> = (0..axes.len()).map(|index| builder.by_constant(Digit, hash, 6.0 * index as f64)).collect();
    let offsets: Vec<_> = axes.iter().enumerate().map(|(index, axis)| axis.offsets[side(index)]).collect();
    builder.dot(&gradient, &offsets)
}
