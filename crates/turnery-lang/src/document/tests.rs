use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use turnery_core::{
    color::Color,
    math::{Rotation, Vector},
    scene::Value,
};

use super::*;
use crate::demo::Demo;

fn edited(text: &str, edit: impl FnOnce(&mut Document)) -> String {
    let mut document = Document::parse("test.toml", text).unwrap();
    edit(&mut document);
    document.to_toml()
}

#[test]
fn what_is_not_edited_is_printed_with_the_same_bytes() {
    for text in Demo::all().iter().map(Demo::source).chain(SPELLINGS) {
        let from_windows = format!("\u{feff}{}", text.replace('\u{feff}', "").replace('\n', "\r\n").trim_end());
        for text in [text.to_owned(), from_windows] {
            assert_eq!(edited(&text, |_| {}), text);
            assert_eq!(edited(&text, |document| *document.root_mut() = document.root().clone()), text);
        }
    }
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = "\u{feff}title = '球 𝛑'".encode_utf16().flat_map(unit).collect();
        assert_eq!(Document::from_bytes("a.toml", &bytes).unwrap().to_bytes(), bytes);
    }
}

#[test]
fn a_document_from_code_reads_as_one_written_by_hand() {
    let mut document = Document::new("a.toml");
    document.object("my ball").set("color", Color::hex(0x3c8fd3)).set("position", (0.1f32, "time", -2));
    document.value("n").set("range", 0..=9).on("key('r')", 0).on("n > 3", Value::Pair([1e30, 1e-9]));
    document.set("title", "a \"b\"\nc").camera().set("up", Vector::Z);
    document.object("b").set("rotation", Rotation::about(Vector::Z, 30.0)).set("color", Color::rgb(0.5, 0.25, 1.0));
    document.inspect();
    let expected = r##"title = "a \"b\"\nc"

[object."my ball"]
color = "#3c8fd3"
position = [0.1, "time", -2]

[object.b]
rotation = [0, 0, 30]
color = [0.5, 0.25, 1]

[value.n]
range = [0, 9]
on = [{ when = "key('r')", set = 0 }, { when = "n > 3", set = [1e30, 1e-9] }]

[camera]
up = [0, 0, 1]

[inspect]
"##;
    assert_eq!(document.to_toml(), expected);
}

#[test]
fn a_new_key_is_written_in_the_style_of_its_table() {
    for (text, expected) in [
        ("[object.a] # h\n  x = 1 # c\n\n# next\n[b]", "[object.a] # h\n  x = 1 # c\n  k = 2\n\n# next\n[b]"),
        ("[object.a]\r\nx = 1", "[object.a]\r\nx = 1\r\nk = 2"),
        ("[object.a]\n", "[object.a]\nk = 2\n"),
        ("[object]\na = { x = 1 } # c\n", "[object]\na = { x = 1, k = 2 } # c\n"),
        ("object.a = {}\n", "object.a = { k = 2 }\n"),
        ("object . 'a'.x = 1\nb = 1\n", "object . 'a'.x = 1\nobject . 'a'.k = 2\nb = 1\n"),
        ("object = { a.x = 1, b.x = 1, }\n", "object = { a.x = 1, a.k = 2, b.x = 1, }\n"),
        ("object = { b = {} }\n", "object = { b = {}, a = { k = 2 } }\n"),
        ("[[object.a.on]]\nx = 1\n", "[object.a]\nk = 2\n\n[[object.a.on]]\nx = 1\n"),
        ("object.b.x = 1 # c", "object.b.x = 1 # c\n\n[object.a]\nk = 2"),
    ] {
        assert_eq!(edited(text, |document| _ = document.object("a").set("k", 2)), expected);
    }
    let floored = |text| edited(text, |document| _ = document.set("floor", true));
    assert_eq!(floored("# A file\n\n# A table\n[a]\n"), "# A file\n\nfloor = true\n\n# A table\n[a]\n");
    assert_eq!(floored("# A file\n[a]\n"), "# A file\nfloor = true\n\n[a]\n");
}

#[test]
fn a_list_changes_only_in_the_items_that_differ() {
    let longer = edited("a = [\n  1.50, # x\n  0x10,\n]\n", |document| _ = document.set("a", [1.5, 2.0, 3.0]));
    assert_eq!(longer, "a = [\n  1.50, # x\n  2, 3,\n]\n");
    let triggered = edited("[[value.a.on]] # c\nset = 1\n[b]\n", |document| _ = document.value("a").on(true, 2));
    assert_eq!(triggered, "[[value.a.on]] # c\nset = 1\n\n[[value.a.on]]\nwhen = true\nset = 2\n[b]\n");
}

#[test]
fn removal_takes_no_more_than_it_must() {
    for (text, expected) in [
        ("[t]\n# above\n  a = 1\nb = 2\n", "[t]\n# above\nb = 2\n"),
        ("[t]\na = 1 # why\n", "[t]\n# why\n"),
        ("t = { a = 1, b = 2 }", "t = { b = 2 }"),
        ("t = { b = 2, a.x = 1, a.y = 1 }", "t = { b = 2 }"),
        ("t.a = 1 # why\n", "t = {} # why\n"),
        ("[t.a]\nx = 1\n\n# next\n[t.b]\n", "# next\n[t.b]\n"),
    ] {
        assert_eq!(edited(text, |document| _ = document.root_mut().table_mut("t").remove("a")), expected);
    }
}

#[test]
fn a_table_that_is_taken_out_and_put_back_comes_last() {
    for text in ["[widget.a]\n[widget.b]\n", "[widget]\na = {}\nb.x = 1\n", "widget = { a.x = 1, b = {} }"] {
        let text = edited(text, |document| {
            let widgets = document.root_mut().table_mut("widget");
            let first = widgets.remove("a").unwrap();
            widgets.set("a", first);
        });
        let document = Document::parse("test.toml", &text).unwrap();
        assert!(document.root().table("widget").unwrap().iter().map(|(name, _)| name).eq(["b", "a"]), "{text}");
    }
}

/// The keys `a`, `b` and `c`, nested in every way that TOML has.
const SPELLINGS: [&str; 10] = [
    "",
    "# only a comment",
    "\u{feff}\u{feff}a.b = 1\n",
    "a = 1 # one\n[b] # two\n  a = [1, { a = 2, b.c = 3 }]\n\n[b.b]\nc = '''x\ny'''\n[c.a.b]\nb = 1979-05-27\n",
    "a.a.a = 1\nb.a = 2\na.b.c = 3\na . \"a\" . b = 4 # c\n[a.c]\n",
    "a = { a.a = 1, b = { c = {} }, a.b = [[1, 2], []] }\nb = {a=1,b=2}\nc = {\n  a = 1, # c\n  b.c = 2,\n}\n",
    "[[a.b]]\na = 1\n[a.b.c]\nb = 2\n[[a.b]]\n[[a.b.a]]\n[c]\n[a]\nc.a = 1\n",
    "[a.a]\n[b.a]\nb = 1\n[a.b]\n\n\n[ b . 'b' ]\na.b = 2\n",
    "[[a]]\nb.c = 1\n[[b.c.a]]\n",
    "[a]\nb.a = 1\n[a.b.c]\na = nan\n",
];

fn item() -> impl Strategy<Value = Item> {
    let leaf = prop_oneof![any::<f64>().prop_map(Item::from), "\\PC{0,3}|[\"'\\\\\n\r\0]{1,4}".prop_map(Item::from)];
    leaf.prop_recursive(3, 8, 3, |inner| {
        let table = |pairs: Vec<(&str, Item)>| {
            let mut table = Table::new();
            pairs.into_iter().for_each(|(key, item)| _ = table.set(key, item));
            table.into()
        };
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Item::from),
            prop::collection::vec((select(&["a", "b", "é.\n"]), inner), 0..3).prop_map(table),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(14), ..ProptestConfig::default() })]

    #[test]
    fn the_printed_text_says_what_the_edited_document_does(
        text in select(&SPELLINGS),
        is_windows: bool,
        edits in prop::collection::vec((prop::collection::vec(select(&["a", "b", "c"]), 1..4), 0..4, item()), 1..5),
    ) {
        let text = if is_windows { text.trim_end().replace('\n', "\r\n") } else { text.to_owned() };
        let mut document = Document::parse("test.toml", &text).unwrap();
        for (path, action, item) in edits {
            let (key, above) = path.split_last().unwrap();
            let table = above.iter().fold(document.root_mut(), |table, key| table.table_mut(key));
            match (action, table.get(key).and_then(Item::as_list)) {
                (0, _) => _ = table.remove(key),
                (1, Some(items)) => _ = table.set(key, [items, &[item]].concat()),
                _ => _ = table.set(key, item),
            }
        }
        let printed = document.to_toml();
        let read = Document::parse("printed.toml", &printed).map_err(|error| TestCaseError::fail(error.to_string()))?;
        prop_assert_eq!(read.root(), document.root(), "{}", printed);
        prop_assert!(!text.contains('\r') || !printed.replace("\r\n", "").contains('\n'));
    }
}
