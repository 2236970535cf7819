mod calculus;
mod matrices;

use std::f64::consts::{E, PI};

use glam::DVec3;
use proptest::{prelude::*, test_runner::RngSeed};
use turnery_core::{
    color::Color,
    facade::FacadeMut,
    scene::{Domain, Object},
    values::List,
};

use super::{function::FUNCTIONS, *};

fn scene() -> Scene {
    let mut scene = Scene::new();
    let arm = scene.add(Object::group()).set_name("arm").set_position([1.0, 0.0, 0.0]).id();
    let hand = scene.add_child(arm, Object::group()).set_name("hand").set_position([0.0, 2.0, 0.0]).id();
    let data = scene.data_mut();
    for (name, value) in [
        ("speed", Value::Number(0.0)),
        ("größe", Value::Number(3.0)),
        ("on", Value::Bool(false)),
        ("pad", Value::Pair([0.25, 0.5])),
        ("tau", Value::Number(7.0)),
        ("cone-angle", Value::Number(1.0)),
    ] {
        data.values.declare(name, value, Domain::default());
    }
    (data.session.time, data.session.hovered, data.session.keys_down) =
        (2.5, Some(hand), vec!["w".into(), "ArrowUp".into()]);
    scene
}

fn program(text: &str) -> Program {
    let (scene, mut builder) = (scene(), Builder::default());
    let scope = Scope {
        scene: &scene,
        names: &Names::default(),
        prefix: "",
        copies: scene.find("arm"),
        parameters: &["u", "v"],
    };
    let operand = Syntax::parse(text).unwrap().compile(&scope, &mut builder).unwrap();
    builder.output(operand);
    let mut program = builder.finish();
    program.refresh(&scene);
    program
}

fn first_number(text: &str) -> f64 {
    numbers(&evaluate(text, &scene()).unwrap().value)[0]
}

fn assert_numbers(cases: &[(&str, &[f64])]) {
    for (text, expected) in cases {
        let value = evaluate(text, &scene()).unwrap().value;
        let near = numbers(&value).iter().zip(*expected).all(|(found, expected)| (found - expected).abs() < 1e-12);
        assert!(near && Type::of(&value).width() == expected.len(), "{text} gave {value:?}");
    }
}

fn assert_errors(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let message = evaluate(text, &scene()).expect_err(text).to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn operators_bind_as_in_mathematics() {
    assert_numbers(&[
        ("1 + 2 * 3 ^ 2", &[19.0]),
        ("-2 ^ 2", &[-4.0]),
        ("2 ^ 3 ^ 2", &[512.0]),
        ("2 ^ -1 * 4", &[2.0]),
        ("8 / 4 / 2 - 1 - 1", &[-1.0]),
        ("-1 % 3", &[2.0]),
        (".5 + 1e-1 + 2.", &[2.6]),
        ("true || false && false", &[1.0]),
        ("!false && 2 >= 2 && 1 != 2 && !(1 > 2)", &[1.0]),
        ("90 * (1 < 2) + false", &[90.0]),
    ]);
}

#[test]
fn functions_and_vectors_give_their_known_values() {
    assert_numbers(&[
        ("sin(pi / 6) + cos(radians(60))", &[1.0]),
        ("degrees(atan2(1, -1))", &[135.0]),
        ("exp(1) + log10(1000) + log2(8)", &[E + 6.0]),
        ("[fract(-0.25), sign(0), step(1, 1)]", &[0.75, 0.0, 1.0]),
        ("[smoothstep(1, 5, 2), clamp(7, 0, 2), max(1, 5, 3)]", &[5.0 / 32.0, 2.0, 5.0]),
        ("2 * [1, 2, 3] + 1", &[3.0, 5.0, 7.0]),
        ("mix([0, 10], [4, 20], 0.25)", &[1.0, 12.5]),
        ("cross([1, 2, 3], [4, 5, 6])", &[-3.0, 6.0, -3.0]),
        ("[dot([1, 2], [3, 4]), distance([1, 1, 1], [3, 4, 7]), hypot(3, 4)]", &[11.0, 7.0, 5.0]),
        ("normalize([3, 4]) + normalize([0, 0])", &[0.6, 0.8]),
        ("[[1, 2, 3].zx, 9]", &[3.0, 1.0, 9.0]),
        ("if(1 > 2, [1, 1], [2, 3])", &[2.0, 3.0]),
        ("[1, 2] == [1, 2] && [1, 2] != [1, 3]", &[1.0]),
        ("#ff3300", &[1.0, 0.2, 0.0]),
        ("RebeccaPurple", &[0.4, 0.2, 0.6]),
        ("reflect([1, -2, 3], [0, 5, 0])", &[1.0, 2.0, 3.0]),
        ("[linear(0.5), srgb(linear([0.01, 0.7]))]", &[(0.555f64 / 1.055).powf(2.4), 0.01, 0.7]),
    ]);
}

#[test]
fn hsv_takes_degrees_and_gives_srgb() {
    for hue in [-40.0, 0.0, 75.0, 200.0, 410.0] {
        let found = ["r", "g", "b"].map(|part| first_number(&format!("hsv({hue}, 0.6, 0.8).{part}")));
        let expected = Color::hsv(hue, 0.6, 0.8).to_rgb();
        assert!((0..3).all(|part| (found[part] - f64::from(expected[part])).abs() < 1e-5), "{hue}");
    }
}

#[test]
fn the_scene_is_read_by_name_and_a_users_name_hides_a_built_in() {
    assert_numbers(&[
        ("time * größe + pad.y", &[8.0]),
        ("tau + pi", &[7.0 + PI]),
        ("hand.position", &[1.0, 2.0, 0.0]),
        ("[arm.hovered, arm.pressed, arm.hovered_index]", &[1.0, 0.0, 0.0]),
        ("[key('W'), key(\"ArrowUp\"), key('s')]", &[1.0, 1.0, 0.0]),
    ]);
    let evaluation = evaluate("on || pad.x > hand.position.y * pi + pad.x", &scene()).unwrap();
    assert_eq!(evaluation.value, Value::Bool(false));
    assert_eq!(evaluation.explain(), "on = false, pad.x = 0.25, hand.position = [1, 2, 0]");
}

#[test]
fn each_mistake_is_named_with_its_remedy() {
    assert_errors(&[
        (
            "sped + sine(1)",
            "unknown name `sped`; did you mean `speed`?\nerror: unknown function `sine`; did you mean `sin`?",
        ),
        ("if(speed, 1, 2)", "expected a boolean, found a number"),
        ("pad + [1, 2, 3]", "a vector of 2 and a vector of 3"),
        ("pad.z", "a vector of 2 has no `z`"),
        ("pad < 1", "expected a number, found a vector of 2"),
        ("hand.postion", "did you mean `position`?"),
        ("hnd.position", "did you mean `hand`?"),
        ("cone-angle", "rename it `cone_angle`"),
        ("clamp(1, 2)", "takes three arguments, not 2"),
        ("key('left')", "did you mean `ArrowLeft`?"),
        ("2 speed", "a product needs its sign"),
        ("0 < speed < 1", "cannot be chained"),
        ("speed = 1", "compare with `==`"),
        ("sin(1", "never closed"),
        ("#12345", "not a colour"),
        ("1e999", "too large"),
        ("", "ends where a value should be"),
        ("crimsen", "did you mean `crimson`?"),
    ]);
}

#[test]
fn deep_nesting_is_refused_and_a_long_sum_is_not() {
    for deep in ["(".repeat(50_000), "-".repeat(50_000), "2^".repeat(20_000)] {
        assert!(evaluate(&deep, &scene()).unwrap_err().to_string().contains("at most 200 deep"));
    }
    assert_numbers(&[(&format!("0{}", "+time".repeat(10_000)), &[25_000.0])]);
}

#[test]
fn a_list_is_indexed_and_counted_as_it_changes() {
    let mut scene = scene();
    let list =
        |name: &str, width, items: &[DVec3]| List { name: name.into(), width, items: items.into(), selected: None };
    scene.data_mut().values.lists = vec![list("P", 3, &[]), list("P.hue", 1, &[DVec3::X * 40.0])];
    let (names, mut builder) = (Names::default(), Builder::default());
    let syntax = Syntax::parse("[sum(k, 0, len(P) - 1, P[k]).y, P[P.selected].x, P[8.6].z, P.hue[0]]").unwrap();
    let operand = syntax.compile(&Scope::global(&scene, &names), &mut builder).unwrap();
    builder.output(operand);
    let mut program = builder.finish();
    assert!(program.refresh(&scene) && program.run(0) == [0.0, 0.0, 0.0, 40.0] && !program.refresh(&scene));
    let points = [DVec3::new(1.0, 2.0, 3.0), DVec3::new(4.0, 5.0, 6.0)];
    scene.data_mut().values.lists[0] = List { selected: Some(1), ..list("P", 3, &points) };
    assert!(program.refresh(&scene) && program.run(0) == [7.0, 4.0, 6.0, 40.0]);
    for (text, expected) in [("P + 1", "`P` is a list"), ("P.size", "`P` has no `size`"), ("len(pad)", "`length(...)`")]
    {
        assert!(evaluate(text, &scene).unwrap_err().to_string().contains(expected), "{text}");
    }
}

#[test]
fn the_slope_of_a_circle_is_infinite_at_its_pole() {
    let [radius] = program("sqrt(1 - u ^ 2)").differentiator(0).run(&[1.0]);
    assert_eq!((radius.value, radius.slopes), (0.0, [f64::NEG_INFINITY, 0.0]));
}

#[test]
fn time_changes_nothing_once_it_is_multiplied_by_zero_switched_off_or_clamped() {
    for still in [
        "größe",
        "sin(time * speed + i)",
        "if(on, time, i)",
        "on && sin(time) > 0",
        "smoothstep(0, 2, time)",
        "time > 1",
    ] {
        assert!(!program(still).varies_with_time(), "{still}");
    }
    for moving in
        ["time", "time * i", "if(!on, time, 0)", "min(time, 3)", "time > 3", "min(time - i, 1)", "min(-time, -9)"]
    {
        assert!(program(moving).varies_with_time(), "{moving}");
    }
}

#[test]
fn random_numbers_are_repeatable_and_evenly_spread() {
    let mut program = program("random(i)");
    let mut tenths = [0; 10];
    (0..10_000).for_each(|copy| tenths[(program.run(copy)[0] * 10.0) as usize] += 1);
    assert!(tenths.iter().all(|count| (900..1100).contains(count)), "{tenths:?}");
    assert_numbers(&[("random(5) - random(2 + größe)", &[0.0])]);
}

#[test]
fn command_line_values_are_read_as_people_type_them() {
    for (text, value) in [
        ("-0.5", Value::Number(-0.5)),
        (" True", Value::Bool(true)),
        ("1,2", Value::Pair([1.0, 2.0])),
        ("[1, 2, 3]", Value::Triple([1.0, 2.0, 3.0])),
        ("#FF0033", Value::Triple([1.0, 0.0, 0.2])),
        ("Red", Value::Triple([1.0, 0.0, 0.0])),
        ("[[1, 2], [3, 4]]", Value::Matrix2([[1.0, 2.0], [3.0, 4.0]])),
        ("'Hit'", Value::Text("Hit")),
    ] {
        assert_eq!(parse_value(text), Ok(value));
    }
    assert!(["", "rad", "time", "1/0", "nan", "1,2,3,4,5"].iter().all(|text| parse_value(text).is_err()));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_a_value_or_a_reason(text in r"(pad|on|hand|position|min\(|if\(|key\(|sum\(k,|diff\(|rows\(|identity\(2\)|noise\(|k|'w'|#fff|==|&&|[-+*^<!.,()\[\]1xé ]){0,12}") {
        prop_assert!(evaluate(&text, &scene()).err().is_none_or(|error| !error.to_string().is_empty()));
    }
}
