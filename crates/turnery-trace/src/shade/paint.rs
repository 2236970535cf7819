//! Runs a paint's program on many pixels at once; after `paint.wgsl`.

use glam::Vec3A;
use turnery_core::{
    color::decode_srgb,
    material::{Paint, PaintAction, PaintRegister},
    math::{Operation, hash_digit, lattice_hash},
};

/// How many pixels each step works on, which spreads the cost of choosing it, and lets the compiler use SIMD.
pub(super) const LANES: usize = 64;

/// One register, for each pixel.
type Row = [f32; LANES];

/// The numbers of [`Paint::PLACE`].
pub(super) type Place = [f32; Paint::PLACE.len()];

/// One thread's registers.
#[derive(Default)]
pub(super) struct Brush(Vec<Row>);

impl Brush {
    /// The linear colour at each of some places, of which there are at most [`LANES`].
    pub fn colors(&mut self, paint: &Paint, places: impl Iterator<Item = Place>) -> impl Iterator<Item = Vec3A> {
        self.0.resize(self.0.len().max(paint.program.size), [0.0; LANES]);
        let mut count = 0;
        for place in places {
            self.0.iter_mut().zip(place).for_each(|(row, number)| row[count] = number);
            count += 1;
        }
        self.run(&paint.program.steps, &paint.uniforms);
        let rows = paint.program.color.map(|register| self.0[usize::from(register)]);
        // What is not a number is black.
        let component = |encoded: f32| if encoded > 0.0 { decode_srgb(encoded.min(1.0)) } else { 0.0 };
        (0..count).map(move |lane| Vec3A::from_array([0, 1, 2].map(|part| component(rows[part][lane]))))
    }

    fn run(&mut self, mut steps: &[(PaintAction, PaintRegister)], uniforms: &[f32]) {
        while let [(action, result), rest @ ..] = steps {
            steps = rest;
            let row = |register: PaintRegister| &self.0[usize::from(register)];
            self.0[usize::from(*result)] = match *action {
                PaintAction::Constant(bits) => [f32::from_bits(bits); LANES],
                PaintAction::Uniform(index) => [uniforms[usize::from(index)]; LANES],
                PaintAction::Load(index) => row(index).map(|at| uniforms.get(at as usize).copied().unwrap_or(0.0)),
                PaintAction::Apply(operation, operands) => apply(operation, operands.map(row)),
                PaintAction::Repeat { first, turns, length } => {
                    let (first, turns, body) = (*row(first), row(turns)[0] as usize, &rest[..length.into()]);
                    for turn in 0..turns.min(Paint::MAX_TURNS) {
                        self.0[usize::from(*result)] = first.map(|first| first + turn as f32);
                        self.run(body, uniforms);
                    }
                    steps = &rest[body.len()..];
                    continue;
                }
            };
        }
    }
}

#[inline(always)]
fn each([a, b, c]: [&Row; 3], operation: impl Fn(f32, f32, f32) -> f32) -> Row {
    let mut result = [0.0; LANES];
    for (lane, result) in result.iter_mut().enumerate() {
        *result = operation(a[lane], b[lane], c[lane]);
    }
    result
}

/// Without SSE4.1, `f32::floor` is a call for each number.
#[inline(always)]
fn floor(x: f32) -> f32 {
    /// From here up, every number is whole.
    const WHOLE: f32 = 8_388_608.0;
    let nearest = (x + WHOLE.copysign(x)) - WHOLE.copysign(x);
    if x.abs() < WHOLE { nearest - f32::from(nearest > x) } else { x }
}

fn apply(operation: Operation, rows: [&Row; 3]) -> Row {
    use Operation::*;
    match operation {
        Add => each(rows, |a, b, _| a + b),
        Subtract => each(rows, |a, b, _| a - b),
        Multiply => each(rows, |a, b, _| a * b),
        Divide => each(rows, |a, b, _| a / b),
        Modulo => each(rows, |a, b, _| a - b * floor(a / b)),
        Power if rows[1] == &[2.0; LANES] => each(rows, |a, _, _| a * a),
        Power => each(rows, |a, b, _| a.powf(b)),
        Min => each(rows, |a, b, _| a.min(b)),
        Max => each(rows, |a, b, _| a.max(b)),
        Less => each(rows, |a, b, _| f32::from(a < b)),
        LessOrEqual => each(rows, |a, b, _| f32::from(a <= b)),
        Equal => each(rows, |a, b, _| f32::from(a == b)),
        Select => each(rows, |a, b, c| if a == 0.0 { c } else { b }),
        Sin => rows[0].map(f32::sin),
        Cos => rows[0].map(f32::cos),
        Sqrt => each(rows, |a, _, _| a.sqrt()),
        Abs => each(rows, |a, _, _| a.abs()),
        Floor => each(rows, |a, _, _| floor(a)),
        Chain => each(rows, |a, b, _| if a == 0.0 || b == 0.0 { 0.0 } else { a * b }),
        Hash => each(rows, |a, b, c| lattice_hash([a as i32, b as i32, c as i32]) as f32),
        Digit => each(rows, |a, b, _| hash_digit(a as i32, b as i32)),
        // A GPU has no 64-bit numbers for the usual mixer.
        Random => each(rows, |a, _, _| lattice_hash([(a + 0.0).to_bits().cast_signed(), 0, 0]) as f32 / 16_777_216.0),
        _ => each(rows, |a, b, c| operation.apply([a, b, c].map(f64::from)) as f32),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn floor_agrees_with_the_standard_one() {
        for x in
            [0.0, 0.5, 1.5, 2.5, 0.999_999_94, 3.0, 4_194_304.5, 8_388_607.5, 8_388_609.0, 1e-30, 1e30, f32::INFINITY]
        {
            assert_eq!([x, -x].map(super::floor), [x, -x].map(f32::floor));
        }
    }
}
