//! Writes a paint's program as WGSL, for `shaders/paint.wgsl` to call.

use std::fmt::Write;

use turnery_core::{
    material::{Paint, PaintAction, PaintProgram, PaintRegister},
    math::Operation,
};

const PLACE: [&str; Paint::PLACE.len()] = [
    "position.x",
    "position.y",
    "position.z",
    "uv.x",
    "uv.y",
    "normal.x",
    "normal.y",
    "normal.z",
    "eye.x",
    "eye.y",
    "eye.z",
    "light.x",
    "light.y",
    "light.z",
    "lit",
];

pub(crate) fn source(program: &PaintProgram) -> String {
    let mut code = "const IS_PAINTED = true;\nfn paint(place: Place) -> vec3f {\n".to_owned();
    for register in 0..program.size {
        _ = match PLACE.get(register) {
            Some(member) => writeln!(code, "var r{register} = place.{member};"),
            None => writeln!(code, "var r{register}: f32;"),
        };
    }
    write_steps(&mut code, &program.steps);
    let [red, green, blue] = program.color;
    code + &format!("return vec3f(r{red}, r{green}, r{blue});\n}}\n")
}

fn write_steps(code: &mut String, mut steps: &[(PaintAction, PaintRegister)]) {
    while let [(action, result), rest @ ..] = steps {
        steps = rest;
        let value = match *action {
            PaintAction::Constant(bits) => format!("{:e}f", f32::from_bits(bits)),
            PaintAction::Uniform(index) => format!("paint_uniforms[{}][{}]", index / 4, index % 4),
            PaintAction::Load(index) => format!("paint_uniform(u32(r{index}))"),
            PaintAction::Apply(operation, operands) => expression(operation, operands.map(|it| format!("r{it}"))),
            PaintAction::Repeat { first, turns, length } => {
                let most = Paint::MAX_TURNS;
                _ = writeln!(code, "for (var turn = 0; turn < min(i32(r{turns}), {most}); turn++) {{");
                _ = writeln!(code, "r{result} = r{first} + f32(turn);");
                write_steps(code, &rest[..length.into()]);
                code.push_str("}\n");
                steps = &rest[length.into()..];
                continue;
            }
        };
        _ = writeln!(code, "r{result} = {value};");
    }
}

fn expression(operation: Operation, [a, b, c]: [String; 3]) -> String {
    use Operation::*;
    let call = |name: &str| format!("{name}({a})");
    match operation {
        Add => format!("{a} + {b}"),
        Subtract => format!("{a} - {b}"),
        Multiply => format!("{a} * {b}"),
        Divide => format!("{a} / {b}"),
        Modulo => format!("{a} - {b} * floor({a} / {b})"),
        Power => format!("power({a}, {b})"),
        Min => format!("min({a}, {b})"),
        Max => format!("max({a}, {b})"),
        Less => format!("f32({a} < {b})"),
        LessOrEqual => format!("f32({a} <= {b})"),
        Equal => format!("f32({a} == {b})"),
        Select => format!("select({b}, {c}, {a} == 0.0)"),
        Sin => call("sin"),
        Cos => call("cos"),
        Tan => call("tan"),
        Asin => call("asin"),
        Acos => call("acos"),
        Atan => call("atan"),
        Atan2 => format!("atan2({a}, {b})"),
        Sinh => call("sinh"),
        Cosh => call("cosh"),
        // Some drivers divide one overflow by another.
        Tanh => format!("tanh(clamp({a}, -20.0, 20.0))"),
        Exp => call("exp"),
        Ln => call("log"),
        Sqrt => call("sqrt"),
        Abs => call("abs"),
        Sign => call("sign"),
        Floor => call("floor"),
        Ceil => call("ceil"),
        Round => format!("sign({a}) * floor(abs({a}) + 0.5)"),
        Random => format!("lattice_hash(select(bitcast<i32>({a}), 0, {a} == 0.0), 0, 0) / 16777216.0"),
        Chain => format!("select({a} * {b}, 0.0, {a} == 0.0 || {b} == 0.0)"),
        Hash => format!("lattice_hash(i32({a}), i32({b}), i32({c}))"),
        Digit => format!("f32((u32({a}) >> (u32({b}) & 31u)) & 63u) * (2.0 / 63.0) - 1.0"),
    }
}
