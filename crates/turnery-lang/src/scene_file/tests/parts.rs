use super::*;

pub(super) const FILES: &[(&str, &str)] = &[
    (
        "rod.toml",
        "floor = true\n[camera]\nposition = [9, 9, 9]\n[light.sun]\n\
         [value]\nlength = 1\nhalf = 'length / 2'\nangle = 7\n[function]\n'lifted(a)' = 'a + half'\n\
         [widget.girth]\nkind = 'slider'\nrange = [0, 2]\nvalue = 0.5\nanchor = 'top'\n\
         [object.bar]\nshape = 'box'\nsize = ['length', 'girth', 1]\n\
         [object.tip]\nparent = 'bar'\nposition = ['lifted(0)', 0, 0]",
    ),
    (
        "kit/pair.toml",
        "value.span = 2\n[object.rods]\nscene = '../rod.toml'\ncount = 'span'\nset.length = 'i + span'\n[object.chip]\nmodel = 'chip.obj'",
    ),
    ("clock.toml", "value.speed = 1\nvalue.turn = { start = 'speed', rate = 'speed' }\nobject.hand.shape = 'cone'"),
    ("nosy.toml", "[object.ball]\nshape = 'sphere'\nradius = 'secret'"),
    ("broken.toml", "\n[object.ball"),
    ("one.toml", "object.next.scene = 'two.toml'"),
    ("two.toml", "object.next.scene = './one.toml'"),
    ("back.toml", "object.next.scene = 'test.toml'"),
    ("ten.toml", "object.many = { scene = 'rod.toml', count = 1000 }"),
];

fn width(scene: &Scene, name: &str) -> f32 {
    scene.bounds_of(scene.find(name).unwrap()).unwrap().size().x
}

/// The file, the line and the message of each error.
fn errors(text: &str) -> Vec<(String, usize, String)> {
    let error = try_load(text).err().unwrap();
    let each = error.diagnostics().iter();
    each.map(|it| (it.file().unwrap().to_owned(), it.line().unwrap(), it.message().to_owned())).collect()
}

#[test]
fn each_use_of_a_part_has_values_of_its_own_which_follow_and_can_be_read() {
    let mut scene = scene(
        "value.size = 4\nvalue.total = 'long.half + short.half'\n[object]\n\
         long = { scene = 'rod.toml', set = { length = 'size', girth = 9 }, position = [0, 5, 0] }\n\
         short = { scene = 'rod.toml', position = 'long.tip.position' }",
    );
    assert_eq!([width(&scene, "long.bar"), width(&scene, "short.bar")], [4.0, 1.0]);
    set(&mut scene, "size", 6.0);
    let read = ["total", "short.tip.position.x", "short.tip.position.y", "long.girth", "short.girth", "long.lifted(1)"];
    assert_eq!(read.map(|it| number(&scene, it)), [3.5, 3.5, 5.0, 2.0, 0.5, 4.0]);
    assert_eq!([number(&scene, "long.angle"), number(&scene, "diff(long.half, size)")], [7.0, 0.5]);
    // The part's floor, camera, light and pinned slider are not the scene's.
    assert!(!scene.floor() && scene.camera().is_framing() && scene.data().graph.lights().next().is_none());
    assert!(scene.data().describe_widgets().is_empty());
    assert_eq!(scene.take_warnings(), [""; 0]);
}

#[test]
fn copies_of_a_part_come_and_go_with_its_count_and_nest() {
    let mut scene = scene(
        "value.n = 0\n[object.row]\nscene = 'kit/pair.toml'\ncount = 'n'\nset.span = 'count - i'\nposition = [0, '10 * i', 0]",
    );
    let bars = |scene: &Scene| {
        let shown = scene.objects().filter(|it| it.name().ends_with(".bar") && scene.data().graph.is_shown(it.id()));
        let mut bars: Vec<_> =
            shown.map(|it| (scene.world_matrix(it.id()).point([0.0; 3]).y, width(scene, it.name()))).collect();
        bars.sort_by(|a, b| a.partial_cmp(b).unwrap());
        bars
    };
    assert_eq!(bars(&scene), []);
    for _ in 0..2 {
        set(&mut scene, "n", 2.0);
        assert_eq!(bars(&scene), [(0.0, 2.0), (0.0, 3.0), (10.0, 1.0)]);
        set(&mut scene, "n", 1.0);
        assert_eq!(bars(&scene), [(0.0, 1.0)]);
    }
    assert_eq!(scene.take_warnings(), [""; 0]);
}

#[test]
fn a_copy_that_is_made_later_starts_its_rates_then() {
    let mut scene =
        scene("value.n = 1\nobject.clocks = { scene = 'clock.toml', count = 'n', set = { speed = 'i + 1' } }");
    scene.advance(2.0);
    set(&mut scene, "n", 2.0);
    scene.advance(1.0);
    for (name, expected) in [("clocks[0].turn", 4.0), ("clocks[1].turn", 4.0)] {
        assert!(
            matches!(scene.named_value(name), Some(Value::Number(turn)) if (turn - expected).abs() < 1e-9),
            "{name}"
        );
    }
}

#[test]
fn an_error_is_shown_once_in_the_file_that_has_it() {
    for (keys, file, line, message) in [
        ("scene = 'nosy.toml'\ncount = 3", "nosy.toml", 3, "unknown name `secret`"),
        ("scene = 'broken.toml'", "broken.toml", 2, "unclosed table"),
        ("scene = 'lost.toml'\n[object.b]\nposition = ['a.length', 0, 0]", "test.toml", 3, "no such part"),
        ("scene = 'rod.toml'\nset.lenght = 2", "test.toml", 4, "`rod.toml` has no value or widget named `lenght`"),
        ("scene = 'rod.toml'\nset.length = [1, 2]", "test.toml", 4, "expected a number, found a vector of 2"),
        ("scene = 'rod.toml'\nset.length = 'a.half'", "rod.toml", 7, "a cycle: `a.half` depends on `a.length`"),
        ("scene = 'one.toml'", "two.toml", 1, "a cycle: `one.toml` uses `two.toml`, which uses `one.toml`"),
        ("scene = 'back.toml'", "back.toml", 1, "a cycle: `test.toml` uses `back.toml`, which uses `test.toml`"),
        ("scene = 'test.toml'", "test.toml", 3, "a cycle: `test.toml` uses itself"),
        ("scene = 'rod.toml'\ncount = 100000", "test.toml", 4, "parts may add at most 100000 tables"),
        ("scene = 'ten.toml'\ncount = 1000", "ten.toml", 1, "parts may add at most 100000 tables"),
    ] {
        let found = errors(&format!("value.secret = 1\n[object.a]\n{keys}"));
        assert!(
            matches!(&found[..], [it] if (&*it.0, it.1) == (file, line) && it.2.contains(message)),
            "{keys}: {found:?}"
        );
    }
}

#[test]
fn a_count_that_grows_past_the_limit_warns_once_and_keeps_what_was_built() {
    let mut scene = scene("value.n = 2\nobject.rods = { scene = 'rod.toml', count = 'n' }");
    set(&mut scene, "n", 90_000.0);
    set(&mut scene, "n", 90_001.0);
    assert!(matches!(&scene.take_warnings()[..], [warning] if warning.contains("at most 100000 tables")));
    assert_eq!(width(&scene, "rods[1].bar"), 1.0);
}
