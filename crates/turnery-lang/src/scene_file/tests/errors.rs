use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::demo::Demo;

fn refusal(text: &str) -> String {
    try_load(text).err().unwrap_or_else(|| panic!("this loaded:\n{text}")).to_string()
}

#[test]
fn all_errors_come_at_once_each_at_its_place() {
    let text = "[object.ball]\nshape = \"sphere\"\ncolour = \"#fff\"\nposition = [0, \"key(\\\"w\\\") + sped\", 0]\n\n[value.speed]\nstart = 1\n";
    let expected = r##"unknown key `colour`
 --> test.toml:3:1
  |
3 | colour = "#fff"
  | ^^^^^^
  |
  = help: did you mean `color`?

error: unknown name `sped`
 --> test.toml:4:30
  |
4 | position = [0, "key(\"w\") + sped", 0]
  |                              ^^^^
  |
  = help: did you mean `speed`?"##;
    assert_eq!(refusal(text), expected);
    let error = try_load(text).err().unwrap();
    let [_, second] = error.diagnostics() else { panic!("{error}") };
    assert_eq!((second.file(), second.line(), second.column()), (Some("test.toml"), Some(4), Some(30)));
    assert_eq!((second.message(), second.help()), ("unknown name `sped`", Some("did you mean `speed`?")));
}

#[test]
fn each_error_has_the_kind_of_its_cause() {
    let lights: String = (0..17).map(|index| format!("[light.l{index}]\n")).collect();
    for (text, kind) in [
        ("title = ", ErrorKind::Invalid),
        ("object.a.scale = 'x'", ErrorKind::Invalid),
        ("version = 7", ErrorKind::Unsupported),
        ("object.a.model = 'gone.obj'", ErrorKind::NotFound),
        ("object.a = { shape = 'box', texture = 'gone.png' }", ErrorKind::NotFound),
        ("environment = 'gone.hdr'", ErrorKind::NotFound),
        ("object.a = { shape = 'lathe', segments = [60000, 60000] }", ErrorKind::TooLarge),
        (&format!("object.a.scale = '{}1'", "-".repeat(999)), ErrorKind::TooLarge),
        (&lights, ErrorKind::TooLarge),
        (&" ".repeat(crate::document::MAX_BYTES + 1), ErrorKind::TooLarge),
    ] {
        let error = try_load(text).err().unwrap();
        assert_eq!((error.kind(), error.diagnostics()[0].file()), (kind, Some("test.toml")), "{error}");
    }
}

#[test]
fn a_warning_has_its_place_whenever_it_comes() {
    let long = "x".repeat(turnery_core::text::MAX_CHARACTERS + 1);
    let mut scene = scene(&format!(
        "object.a.color = '#f00'\nobject.b.scale = 'sqrt(1 - time)'\nvalue.x.rate = 'x + 1e-9 * sin(time)'\n\
         object.c = {{ shape = 'label', text = '{long}' }}"
    ));
    scene.advance(1e5);
    let mut places: Vec<_> =
        scene.take_diagnostics().iter().map(|found| (found.line(), found.column(), found.severity())).collect();
    places.sort_by_key(|place| place.0);
    let warning = |(line, column)| (Some(line), Some(column), turnery_core::error::Severity::Warning);
    assert_eq!(places, [(1, 10), (2, 18), (3, 16), (4, 38)].map(warning));
}

#[test]
fn a_grip_warns_of_the_keys_that_only_other_widgets_use() {
    let keys = "color = 'red'\nstyle = 'square'\nanchor = 'top'";
    let mut scene = scene(&format!("[widget.a]\nkind = 'grip'\n{keys}\n[widget.b]\nkind = 'slider'\n{keys}"));
    assert_eq!(Vec::from_iter(scene.take_diagnostics().iter().map(|found| found.line())), [3, 4, 5].map(Some));
}

#[test]
fn each_slip_gives_one_error_that_names_it() {
    for (text, expected) in [
        ("[objects.a]", "did you mean `object`?"),
        ("light.a.type = 'spot'", "did you mean `kind`?"),
        ("path.a = { keys = [[0, 0, 0]], weight = 1 }", "this table takes `keys`, `closed`"),
        ("title =\u{a0}'x'", "no-break space"),
        ("object.a.model = \"C:\\Users\\a.obj\"", "write a path with `/`"),
        ("object.a = { model = 'wedge.obj', animation = 'run' }", "no animation `run`"),
        ("title = 'x'\rfloor = true", "line endings"),
        ("version = 3", "only `version = 1`"),
        ("title = \"open\n[camera]", "test.toml:1:"),
        ("[camera]\ntitle = 'x'", "belongs at the top of the file"),
        ("[object]\nshape = 'box'\nsize = 1", "under a line `[object.NAME]`"),
        ("[[light]]", "should be a table, not a list"),
        ("object.a = { shape = 'spere', radius = 1 }", "did you mean `sphere`?"),
        ("object.a = { shpe = 'sphere', radius = 1 }", "did you mean `shape`?"),
        ("object.a = { shape = 'box', radius = 1 }", "the shape `box` has no key `radius`"),
        ("object.a.radius = 1", "means nothing without `shape`"),
        ("object.a = { shape = 'box', model = 'wedge.obj' }", "cannot both be given"),
        ("object.a.shape = 'surface'", "`point` is missing"),
        ("object.a.position = [1, 2]", "expected a vector of 3, found a vector of 2"),
        ("object.a.visible = 'time'", "expected a boolean"),
        ("object.a.color = 'reddish'", "did you mean"),
        ("object.a.color = [255, 0, 0]", "limited to 0 to 1"),
        ("object.a.scale = nan", "must be finite"),
        ("object.a.count = 2.5", "takes whole numbers"),
        ("object.a.count = 1e12", "limited to 0 to 1000000"),
        ("object.a.scale = 'i'", "only an object with a `count`"),
        ("object.a = { shape = 'lathe', segments = [60000, 60000] }", "at most 4194304"),
        ("object.a = { shape = 'sphere', radius = 'i', count = 99999 }", "vary `scale` instead"),
        ("object.a = { shape = 'mesh', points = [[0, 0, 0]], triangles = [[0, 1, 2]] }", "make no mesh"),
        ("object.a.model = 'gone.obj'", "no such model"),
        ("object.a.parent = 'b'\nobject.b.parent = 'a'", "`a` is a child of `b`, which is a child of `a`"),
        ("object.a.parent = 'b'\nobject.b.count = 2", "cannot be a parent"),
        ("object.a.position = 'b.position'\nobject.b.count = 2", "no one position"),
        ("object.a.position = 'b.position'\nobject.b.parent = 'a'", "a cycle: `a.position` depends on itself"),
        ("object.a.position = 'p(0)'\npath.p.keys = ['a.position']", "which depends on"),
        ("object.a.follow = 'lop'\npath.loop.keys = [[0, 0, 0]]", "did you mean `loop`?"),
        (
            "value.a.formula = 'b'\nvalue.b.formula = 'a + 1'\nobject.c.scale = 'a'",
            "`a` depends on `b`, which depends on `a`",
        ),
        ("value.a = { start = [1, 2], rate = 1 }", "expected a vector of 2"),
        ("value.a.on = [{ wen = 'true', set = 1 }]", "did you mean `when`?"),
        ("value.a.start = 1\nwidget.a.kind = 'dial'", "names both"),
        ("track.a.keys = [[0, 1], [1, [1, 2]]]", "expected a number"),
        ("widget.a = { kind = 'slidr', length = 1 }\nobject.b.scale = 'a'", "did you mean `slider`?"),
        ("widget.a.range = [0, 1]", "`kind` is missing"),
        ("widget.a = { kind = 'slider', range = [1, 1] }", "must differ"),
        ("widget.a = { kind = 'slider', value = 'b' }\nvalue.b.start = 1", "must be a finite constant"),
        ("object.a = { shape = 'text', text = '{} {}', values = [1] }", "but `values` has 1"),
        ("background = 'transparant'", "did you mean `transparent`?"),
    ] {
        let error = try_load(text).err().unwrap_or_else(|| panic!("this loaded:\n{text}"));
        let [found] = error.diagnostics() else { panic!("{text}\n{error}") };
        assert!(found.to_string().contains(expected), "{text}\n{error}");
        assert!(found.file() == Some("test.toml") && found.line().is_some() && found.column().is_some(), "{text}");
    }
    assert!(load("x.toml", b"title = '\xe9'", &TestAssets).err().unwrap().to_string().contains("not UTF-8"));
}

#[test]
fn long_chains_load_and_floods_of_errors_are_cut_short() {
    let chain = |line: fn(usize) -> String| (1..=3000).rev().map(line).collect::<String>();
    let values = chain(|n| format!("value.v{n}.formula = 'v{} + 1'\n", n - 1));
    assert_eq!(number(&scene(&format!("{values}value.v0.formula = 0")), "v3000"), 3000.0);
    assert!(refusal(&format!("{values}value.v0.formula = 'v3000'")).contains("2992 more"));
    assert!(refusal(&chain(|n| format!("object.o{n}.scale = 'x{n}'\n"))).ends_with("more errors than these 50"));
    assert!(try_load(&format!("title = {}", "[".repeat(100_000))).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(4), ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_demo_is_refused_or_runs(
        demo in proptest::sample::select(Demo::all()),
        line in any::<proptest::sample::Index>(),
        value in proptest::sample::select(&["0", "-1", "1e30", "true", "[]", "[0, 0]", "[0, 0, 0]", "[[1, 2]]", "''", "'0 / 0'", "'1 / time'", "'é'", "{}", "1979-05-27"]),
    ) {
        let mut lines: Vec<String> = demo.source().lines().map(String::from).collect();
        let line = line.get_mut(&mut lines);
        *line = line.rsplit_once(" = ").map_or(String::new(), |(key, old)| format!("{key} = {value}{}", if old.ends_with('}') { "}" } else { "" }));
        match try_load(&lines.join("\n")) {
            Ok(mut scene) => scene.advance(0.05),
            Err(error) => prop_assert!(error.to_string().contains("test.toml:")),
        }
    }
}

#[test]
fn slips_of_spelling_get_their_hints_and_no_long_list() {
    for (text, hint) in [
        ("[value]\nβ = 1", "in quotes: `\"β\"`"),
        ("[widget.größe]\nkind = 'dial'", "in quotes: `\"größe\"`"),
        ("[function]\nf(x) = 'x'", "in quotes: `\"f(x)\"`"),
        ("object.a.model = \"C:\\models\\a.obj\"", "single quotes"),
        ("object.a.weight = 1", "the manual's reference lists the keys of `[object.NAME]`"),
        ("track.a = { keys = [[0, 0]], weight = 1 }", "this table takes `keys`, `interpolation`"),
    ] {
        let error = try_load(text).err().unwrap();
        assert!(error.diagnostics()[0].help().is_some_and(|help| help.contains(hint)), "{error}");
    }
}
