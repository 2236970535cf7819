//! Functions, short values, text, and values of the wider types.

use super::*;

fn error_of(text: &str) -> String {
    try_load(text).err().expect(text).to_string()
}

#[test]
fn functions_take_any_type_and_may_be_written_in_any_order() {
    let mut scene = scene(
        r#"
        [value]
        a = "twice(3) + spread(sum3(k))"
        b = "twice([1, k]).y"
        k = 2
        [function]
        "twice(a)" = "scaled(a, 2)"
        "scaled(v, by)" = "v * by"
        "sum3(n)" = "sum(j, 1, 3, j * n)"
        "spread(mean)" = "sum(j, 1, 3, (j * k - mean / 3) ^ 2)"
        "field()" = ["k", 0]
        "#,
    );
    assert_eq!([number(&scene, "a"), number(&scene, "b"), number(&scene, "field().x")], [14.0, 4.0, 2.0]);
    set(&mut scene, "k", 1.0);
    assert_eq!([number(&scene, "a"), number(&scene, "twice(b)")], [8.0, 4.0]);
}

#[test]
fn a_derivative_runs_through_functions_formulas_and_paths() {
    let scene = scene(
        r#"
        path.line.keys = [[0, 0, 0], [2, 4, 6]]
        value = { x = 3, y = "x ^ 2", p = ["y * x", "g(1)"] }
        [function]
        "g(s)" = "s * y"
        "slope(x)" = "diff(x ^ 3 + y, x)"
        "partial(a, b)" = "diff(a * b, a)"
        "#,
    );
    for (text, expected) in [
        ("diff(y, x)", 6.0),
        ("diff(p, x).x + diff(p, x).y", 33.0),
        ("diff(diff(p.x, x), x)", 18.0),
        ("diff(p.x, y)", 3.0),
        ("slope(2)", 12.0),
        ("partial(x, x)", 3.0),
        ("diff(slope(x), x)", 18.0),
    ] {
        assert_eq!(number(&scene, text), expected, "{text}");
    }
    let difference = number(&scene, "(line(0.30001) - line(0.29999)).y / 0.0002");
    assert!((number(&scene, "diff(line(x / 10), x).y") - difference).abs() < 1e-4);
}

#[test]
fn a_wrong_function_is_reported_once_where_it_is_wrong() {
    for (text, expected) in [
        ("function.'f(x)' = 'f(x - 1)'", "a cycle: `f` depends on itself"),
        ("function = { 'f(x)' = 'g(x)', 'g(x)' = 'f(x)' }", "`f` depends on `g`, which depends on `f`"),
        ("function.'f(x)' = 'x + a'\nvalue.a = 'f(1)'", "a cycle"),
        ("function.'f(width)' = 'widht'\nvalue.a = 'f(1)'", "did you mean `width`?"),
        ("function.'f(p)' = 'p.x'\nvalue.a = 'f(1)'", "in `f`: a number has no `x`"),
        ("function.'f(p)' = 'p'\nvalue.a = 'f(1, 2)'", "`f` takes one argument, not 2"),
        ("function.f = '1'\nvalue.a = 'f()'", "not a name with parameters"),
        ("function.'f(a, a)' = '1'", "two parameters named `a`"),
        ("function = { 'f(a)' = '1', 'f(a, b)' = '2' }", "already the name of a function"),
        ("function.'f(a)' = 'a + i'\nobject.a = { count = 2, scale = 'f(1)' }", "unknown name `i`"),
    ] {
        let error = try_load(text).err().expect(text);
        assert!(error.diagnostics().len() == 1 && error.to_string().contains(expected), "{text}: {error}");
    }
}

#[test]
fn work_past_the_limits_is_refused() {
    let chain = |count: usize, body: &str| {
        let link = |n: usize| format!("'f{}(x)' = '{}'\n", n + 1, body.replace('f', &format!("f{n}")));
        format!(
            "value.a = 'f{count}(time)'\n[function]\n'f0(x)' = 'sin(x)'\n{}",
            String::from_iter((0..count).map(link))
        )
    };
    assert!(error_of(&chain(60, "f(x) + f(x + 1)")).contains("at most 500000 operations"));
    assert!(error_of(&chain(5000, "f(x)")).contains("at most 100 deep"));
    assert_eq!(number(&scene(&chain(98, "f(x) + 1")), "a"), 98.0);
    for text in [
        "value = { n = 1e9, a = 'sum(k, 1, n, k)' }",
        "object.a = { count = 1000000, scale = 'sum(k, 1, 9999, sin(k * i))' }",
        "object.a = { shape = 'surface', segments = [999, 999], point = '[u, v, sum(k, 1, 9999, sin(k * u))]' }",
    ] {
        assert!(error_of(text).contains("too much work"), "{text}");
    }
    let mut scene = scene("object.a = {}\nvalue = { n = 3, a = 'sum(k, 1, n, k)' }");
    set(&mut scene, "n", 1e9);
    assert!(scene.take_diagnostics()[0].message().contains("too much work") && number(&scene, "a") == 6.0);
    set(&mut scene, "n", 4.0);
    assert_eq!(number(&scene, "a"), 10.0);
}

#[test]
fn old_files_keep_the_names_that_are_now_built_in() {
    let scene = scene(
        r#"
        path.sum.keys = [[1, 0, 0], [2, 0, 0]]
        track.diff.keys = [[0, 5], [1, 6]]
        track.noise.keys = [[0, 7], [1, 8]]
        widget.red = { kind = "slider", value = 0.5 }
        value.total = { formula = "sum(0).x + diff(1) + noise + red + det + pointer.y + gold + len" }
        value.det = { start = 10 }
        value.len = { start = 20 }
        value.gold = { formula = "10 * det" }
        value.pointer = { start = [0, 1000] }
        "#,
    );
    assert_eq!(number(&scene, "total"), 1144.5);
}

#[test]
fn text_is_chosen_compared_and_shown() {
    let labelled = |keys: &str| {
        let text =
            format!("value = {{ k = 1, verdict = \"if(k > 0, 'Hit', 'Miss')\" }}\n[object.a]\nshape = 'label'\n{keys}");
        scene(&text)
    };
    let positions = |scene: &Scene| object(scene, "a").mesh.as_ref().unwrap().positions().to_vec();
    let mut live = labelled("text = '{}: {}'\nvalues = ['verdict', 'k * identity(2)']");
    assert_eq!(positions(&live), positions(&labelled("text = 'Hit: [[1, 0], [0, 1]]'")));
    set(&mut live, "k", 0.0);
    assert_eq!(positions(&live), positions(&labelled("text = 'Miss: [[0, 0], [0, 0]]'")));
    assert_eq!(live.named_value("verdict"), Some(Value::Text("Miss")));
    assert_eq!(number(&live, "verdict == 'Miss' && verdict != 'miss'"), 1.0);
    assert!(error_of("value.a = \"'Hit' + 1\"").contains("found text"));
    assert!(error_of("track.a.keys = [[0, \"'Hit'\"]]").contains("a track holds numbers"));
}

#[test]
fn a_matrix_can_have_a_rate() {
    let mut scene = scene("[value]\nR = { start = [[1, 0], [0, 1]], rate = '[[0, -1], [1, 0]] * R' }\nk.rate = 2");
    scene.advance(1.0);
    assert!(number(&scene, "distance(R * [1, 0], [cos(1), sin(1)]) + abs(k - 2)") < 1e-9);
}

#[test]
fn a_short_value_is_saved_short_and_written_out_for_code() {
    let mut scene = scene("[value]\nn = 3 # teeth\nM = [[1, 0], [0, 1]]\nk = '2 * n'\n");
    set(&mut scene, "n", 4.0);
    scene.set_named_value("M", Value::Matrix2([[1.0, 2.0], [3.0, 4.0]])).unwrap();
    assert!(scene.set_named_value("k", Value::Number(1.0)).is_err());
    let mut document = WriteBack::of(&scene).unwrap().document().clone();
    assert_eq!(document.to_toml(), "[value]\nn = 4 # teeth\nM = [[1, 2], [3, 4]]\nk = '2 * n'\n");
    document.value("n").set("rate", 1);
    let mut scene = super::scene(&document.to_toml());
    scene.advance(1.0);
    assert!((number(&scene, "k") - 10.0).abs() < 1e-9);
}
