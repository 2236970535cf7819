//! The built-in functions, each written in terms of the basic operations, from which its derivative follows.

use std::f64::consts::{LN_2, LN_10, PI};

use super::{
    input::Type,
    operation::Operation::{self, *},
    program::{Builder, Operand, Register},
};

/// How a function is worked out, which also says what it takes.
#[derive(Clone, Copy)]
pub(super) enum Body {
    /// One operation, on numbers or on each part of vectors.
    Basic(Operation),
    /// Several operations, on numbers or on each part of vectors.
    Partwise(fn(&mut Builder, &[Register]) -> Register),
    /// Takes two or more, and combines them in turn.
    Fold(Operation),
    /// Takes vectors of one size.
    Whole(fn(&mut Builder, &[Operand]) -> Operand),
    /// Takes only these types.
    Typed(&'static [Type], fn(&mut Builder, &[Operand]) -> Operand),
    /// `if`.
    Choose,
    /// `key`.
    Key,
}

/// Each function's name, parameters and body.
pub(super) const FUNCTIONS: &[(&str, &[&str], Body)] = &[
    ("if", &["condition", "a", "b"], Body::Choose),
    ("key", &["\"name\""], Body::Key),
    ("sin", &["radians"], Body::Basic(Sin)),
    ("cos", &["radians"], Body::Basic(Cos)),
    ("tan", &["radians"], Body::Basic(Tan)),
    ("asin", &["x"], Body::Basic(Asin)),
    ("acos", &["x"], Body::Basic(Acos)),
    ("atan", &["x"], Body::Basic(Atan)),
    ("atan2", &["y", "x"], Body::Basic(Atan2)),
    ("sinh", &["x"], Body::Basic(Sinh)),
    ("cosh", &["x"], Body::Basic(Cosh)),
    ("tanh", &["x"], Body::Basic(Tanh)),
    ("radians", &["degrees"], Body::Partwise(|b, x| b.by_constant(Multiply, x[0], PI / 180.0))),
    ("degrees", &["radians"], Body::Partwise(|b, x| b.by_constant(Multiply, x[0], 180.0 / PI))),
    ("sqrt", &["x"], Body::Basic(Sqrt)),
    ("pow", &["x", "exponent"], Body::Basic(Power)),
    ("exp", &["x"], Body::Basic(Exp)),
    ("ln", &["x"], Body::Basic(Ln)),
    ("log", &["x"], Body::Basic(Ln)),
    ("log2", &["x"], Body::Partwise(|b, x| logarithm(b, x[0], LN_2))),
    ("log10", &["x"], Body::Partwise(|b, x| logarithm(b, x[0], LN_10))),
    ("hypot", &["x", "y"], Body::Partwise(length)),
    ("abs", &["x"], Body::Basic(Abs)),
    ("sign", &["x"], Body::Basic(Sign)),
    ("floor", &["x"], Body::Basic(Floor)),
    ("ceil", &["x"], Body::Basic(Ceil)),
    ("round", &["x"], Body::Basic(Round)),
    ("fract", &["x"], Body::Partwise(|b, x| b.by_constant(Modulo, x[0], 1.0))),
    ("mod", &["x", "period"], Body::Basic(Modulo)),
    ("min", &["a", "b"], Body::Fold(Min)),
    ("max", &["a", "b"], Body::Fold(Max)),
    ("clamp", &["x", "low", "high"], Body::Partwise(clamp)),
    ("mix", &["a", "b", "share"], Body::Partwise(mix)),
    ("step", &["edge", "x"], Body::Basic(LessOrEqual)),
    ("smoothstep", &["low", "high", "x"], Body::Partwise(smoothstep)),
    ("random", &["seed"], Body::Basic(Random)),
    ("length", &["vector"], Body::Whole(|b, v| Operand::number(length(b, v[0].used())))),
    ("distance", &["a", "b"], Body::Whole(distance)),
    ("dot", &["a", "b"], Body::Whole(|b, v| Operand::number(dot(b, v[0].used(), v[1].used())))),
    ("normalize", &["vector"], Body::Whole(normalize)),
    ("cross", &["a", "b"], Body::Typed(&[Type::Triple; 2], cross)),
    ("hsv", &["degrees", "saturation", "value"], Body::Typed(&[Type::Number; 3], hsv)),
    ("rgb", &["red", "green", "blue"], Body::Typed(&[Type::Number; 3], |_, v| triple(|part| v[part].parts[0]))),
];

impl Builder {
    pub(super) fn by_constant(&mut self, operation: Operation, x: Register, constant: f64) -> Register {
        let constant = self.constant(constant);
        self.apply(operation, &[x, constant])
    }

    /// `constant - x`.
    pub(super) fn taken_from(&mut self, constant: f64, x: Register) -> Register {
        let constant = self.constant(constant);
        self.apply(Subtract, &[constant, x])
    }

    pub(super) fn fold(&mut self, operation: Operation, operands: &[Register]) -> Register {
        operands[1..].iter().fold(operands[0], |sum, &next| self.apply(operation, &[sum, next]))
    }

    /// Works out each part of the result from the same part of each operand.
    pub(super) fn partwise(
        &mut self,
        kind: Type,
        operands: &[Operand],
        part_of: impl Fn(&mut Self, &[Register]) -> Register,
    ) -> Operand {
        let part = |index: usize| {
            let parts: Vec<_> = operands.iter().map(|operand| operand.parts[index.min(kind.width() - 1)]).collect();
            part_of(self, &parts)
        };
        Operand { kind, parts: std::array::from_fn(part) }
    }
}

fn triple(part: impl FnMut(usize) -> Register) -> Operand {
    Operand { kind: Type::Triple, parts: std::array::from_fn(part) }
}

fn logarithm(builder: &mut Builder, x: Register, log_of_base: f64) -> Register {
    let natural = builder.apply(Ln, &[x]);
    builder.by_constant(Divide, natural, log_of_base)
}

fn clamp(builder: &mut Builder, operands: &[Register]) -> Register {
    let raised = builder.apply(Max, &operands[..2]);
    builder.apply(Min, &[raised, operands[2]])
}

fn saturate(builder: &mut Builder, x: Register) -> Register {
    let operands = [x, builder.constant(0.0), builder.constant(1.0)];
    clamp(builder, &operands)
}

fn mix(builder: &mut Builder, operands: &[Register]) -> Register {
    // Weighting both ends makes the result exactly `b` at 1.
    let weights = [builder.taken_from(1.0, operands[2]), operands[2]];
    dot(builder, &operands[..2], &weights)
}

fn smoothstep(builder: &mut Builder, operands: &[Register]) -> Register {
    let [past, span] = [operands[2], operands[1]].map(|end| builder.apply(Subtract, &[end, operands[0]]));
    let share = builder.apply(Divide, &[past, span]);
    let share = saturate(builder, share);
    let twice = builder.by_constant(Multiply, share, 2.0);
    let factors = [share, share, builder.taken_from(3.0, twice)];
    builder.fold(Multiply, &factors)
}

fn dot(builder: &mut Builder, a: &[Register], b: &[Register]) -> Register {
    let products: Vec<_> = a.iter().zip(b).map(|(&a, &b)| builder.apply(Multiply, &[a, b])).collect();
    builder.fold(Add, &products)
}

fn length(builder: &mut Builder, parts: &[Register]) -> Register {
    let squared = dot(builder, parts, parts);
    builder.apply(Sqrt, &[squared])
}

fn distance(builder: &mut Builder, ends: &[Operand]) -> Operand {
    let offset = builder.partwise(ends[0].kind, ends, |builder, parts| builder.apply(Subtract, parts));
    Operand::number(length(builder, offset.used()))
}

fn normalize(builder: &mut Builder, vector: &[Operand]) -> Operand {
    let length = length(builder, vector[0].used());
    let length = builder.by_constant(Max, length, f64::MIN_POSITIVE);
    builder.partwise(vector[0].kind, vector, |builder, part| builder.apply(Divide, &[part[0], length]))
}

fn cross(builder: &mut Builder, vectors: &[Operand]) -> Operand {
    triple(|part| {
        let mut product =
            |a: usize, b: usize| builder.apply(Multiply, &[vectors[0].parts[a % 3], vectors[1].parts[b % 3]]);
        let products = [product(part + 1, part + 2), product(part + 2, part + 1)];
        builder.apply(Subtract, &products)
    })
}

fn hsv(builder: &mut Builder, operands: &[Operand]) -> Operand {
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
