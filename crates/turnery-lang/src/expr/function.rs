//! The table of built-in functions.

use std::f64::consts::{LN_2, LN_10, PI};

use turnery_core::{
    math::Operation::{self, *},
    values::text,
};

use super::{
    builder::Builder,
    compound::*,
    graph::Register,
    input::Input,
    matrix,
    noise::noise,
    operand::{Argument, Checked, Operand, common_type, common_vector, expect_all, operands},
    types::Type,
};
use crate::{
    diagnostic::{Problem, closest},
    source::Span,
};

/// The names of the keys that are not named by the character that they type.
const NAMED_KEYS: &str = "Space Enter Tab Escape Backspace Delete Insert Home End PageUp PageDown ArrowLeft ArrowRight \
    ArrowUp ArrowDown Shift Control Alt Meta CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";

/// How a function is worked out, which also says what it takes.
#[derive(Clone, Copy)]
pub(super) enum Body {
    /// One operation, on numbers or on each part of vectors.
    Basic(Operation),
    /// Several operations, on numbers or on each part of vectors.
    Partwise(fn(&mut Builder, &[Register]) -> Register),
    /// Likewise, or on each entry of matrices.
    Entrywise(fn(&mut Builder, &[Register]) -> Register),
    /// Takes vectors of one size.
    Whole(fn(&mut Builder, &[Operand]) -> Operand),
    /// Takes only these types.
    Typed(&'static [Type], fn(&mut Builder, &[Operand]) -> Operand),
    /// Checks its own arguments.
    Free(fn(&mut Builder, &[Argument], &Span) -> Checked),
    /// `len`, which takes a list.
    Length,
    /// `sum` or `diff`, which take expressions.
    Binder,
}

impl Body {
    pub fn apply(self, builder: &mut Builder, arguments: &[Argument], span: &Span) -> Checked {
        let vector = || common_vector(arguments, span);
        Ok(match self {
            Self::Basic(operation) => builder.each(operation, vector()?, &operands(arguments)),
            Self::Partwise(part_of) => builder.partwise(vector()?, &operands(arguments), part_of),
            Self::Entrywise(part_of) => builder.partwise(common_type(arguments, span)?, &operands(arguments), part_of),
            Self::Whole(whole) => {
                let kind = vector()?;
                whole(builder, &expect_all(arguments, |_| kind)?)
            }
            Self::Typed(types, whole) => whole(builder, &expect_all(arguments, |index| types[index])?),
            Self::Free(whole) => whole(builder, arguments, span)?,
            Self::Length | Self::Binder => unreachable!("the checker works these out"),
        })
    }
}

/// Stands, as the last of a function's parameters, for any number of further ones.
const MORE: &str = "...";

type Function = (&'static str, &'static [&'static str], Body);

pub(super) fn find(name: &str) -> Option<&'static Function> {
    FUNCTIONS.iter().find(|function| function.0 == name)
}

/// Refuses a call with the wrong number of arguments.
pub(super) fn check_count(name: &str, parameters: &[&str], count: usize, span: &Span) -> Result<(), Problem<Span>> {
    let (least, takes_more) = parameters.strip_suffix(&[MORE]).map_or((parameters, false), |least| (least, true));
    if count == least.len() || (takes_more && count > least.len()) {
        return Ok(());
    }
    let wanted = ["no", "one", "two", "three", "four"].get(least.len());
    let wanted = wanted.map_or(least.len().to_string(), |&word| word.to_owned());
    let (plural, more) = (if least.len() == 1 { "" } else { "s" }, if takes_more { " or more" } else { "" });
    let problem = Problem::new(span.clone(), format!("`{name}` takes {wanted} argument{plural}{more}, not {count}"));
    Err(problem.help(format!("call it as `{name}({})`", parameters.join(", "))))
}

/// Each function's name, parameters and body.
pub(super) const FUNCTIONS: &[Function] = &[
    ("if", &["condition", "a", "b"], Body::Free(choose)),
    ("key", &["\"name\""], Body::Free(key)),
    ("len", &["list"], Body::Length),
    ("sum", &["k", "from", "to", "term"], Body::Binder),
    ("diff", &["expression", "name"], Body::Binder),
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
    ("abs", &["x"], Body::Entrywise(|b, x| b.apply(Abs, x))),
    ("sign", &["x"], Body::Basic(Sign)),
    ("floor", &["x"], Body::Basic(Floor)),
    ("ceil", &["x"], Body::Basic(Ceil)),
    ("round", &["x"], Body::Entrywise(|b, x| b.apply(Round, x))),
    ("fract", &["x"], Body::Partwise(|b, x| b.by_constant(Modulo, x[0], 1.0))),
    ("mod", &["x", "period"], Body::Basic(Modulo)),
    ("min", &["a", "b", MORE], Body::Entrywise(|b, x| b.fold(Min, x))),
    ("max", &["a", "b", MORE], Body::Entrywise(|b, x| b.fold(Max, x))),
    ("clamp", &["x", "low", "high"], Body::Entrywise(clamp)),
    ("mix", &["a", "b", "share"], Body::Entrywise(mix)),
    ("step", &["edge", "x"], Body::Basic(LessOrEqual)),
    ("smoothstep", &["low", "high", "x"], Body::Partwise(smoothstep)),
    ("random", &["seed"], Body::Basic(Random)),
    ("length", &["vector"], Body::Whole(|b, v| Operand::number(length(b, v[0].used())))),
    ("distance", &["a", "b"], Body::Whole(distance)),
    ("dot", &["a", "b"], Body::Whole(|b, v| Operand::number(b.dot(v[0].used(), v[1].used())))),
    ("normalize", &["vector"], Body::Whole(normalize)),
    ("cross", &["a", "b"], Body::Typed(&[Type::Triple; 2], cross)),
    ("hsv", &["degrees", "saturation", "value"], Body::Typed(&[Type::Number; 3], hsv)),
    ("rgb", &["red", "green", "blue"], Body::Typed(&[Type::Number; 3], |_, v| triple(|part| v[part].parts[0]))),
    ("linear", &["color"], Body::Partwise(|b, x| srgb_decoded(b, x[0]))),
    ("srgb", &["light"], Body::Partwise(|b, x| srgb_encoded(b, x[0]))),
    ("reflect", &["vector", "normal"], Body::Whole(reflect)),
    ("pointer.on_plane", &["point", "normal"], Body::Typed(&[Type::Triple; 2], on_plane)),
    ("noise", &["point"], Body::Whole(noise)),
    ("rows", &["a", "b", MORE], Body::Free(matrix::rows)),
    ("columns", &["a", "b", MORE], Body::Free(matrix::columns)),
    ("identity", &["size"], Body::Free(matrix::identity)),
    ("det", &["matrix"], Body::Free(matrix::determinant)),
    ("inverse", &["matrix"], Body::Free(matrix::inverse)),
    ("transpose", &["matrix"], Body::Free(matrix::transpose)),
    ("translation", &["offset"], Body::Typed(&[Type::Triple], matrix::translation)),
    ("rotation", &["axis", "degrees"], Body::Typed(&[Type::Triple, Type::Number], matrix::rotation)),
    ("scaling", &["factors"], Body::Free(matrix::scaling)),
];

fn choose(builder: &mut Builder, arguments: &[Argument], span: &Span) -> Checked {
    let kind = match (arguments[1].0.kind, arguments[2].0.kind) {
        (Type::Bool, Type::Bool) => Type::Bool,
        (Type::Text, _) => Type::Text,
        _ => common_type(&arguments[1..], span)?,
    };
    Ok(builder.each(Select, kind, &expect_all(arguments, |index| if index == 0 { Type::Bool } else { kind })?))
}

fn key(builder: &mut Builder, arguments: &[Argument], _: &Span) -> Checked {
    let (name, span) = &arguments[0];
    let name = match builder.known_number(name.parts[0]).filter(|_| name.kind == Type::Text).map(text::with_number) {
        Some(" ") => "Space",
        Some(name) => name,
        None => return Err(Problem::new(span.clone(), "put the key's name in quotes: `key('w')`")),
    };
    if name.chars().count() != 1 && !NAMED_KEYS.split(' ').any(|known| known.eq_ignore_ascii_case(name)) {
        let meant =
            closest(name, NAMED_KEYS.split(' ')).or_else(|| closest(&format!("arrow{name}"), NAMED_KEYS.split(' ')));
        let help = meant.map_or("give one character, or a name such as `ArrowLeft` or `Space`".into(), |meant| {
            format!("did you mean `{meant}`?")
        });
        return Err(Problem::new(span.clone(), format!("there is no key named `{name}`")).help(help));
    }
    Ok(builder.input(Input::Key(name.to_lowercase()), Type::Bool))
}
