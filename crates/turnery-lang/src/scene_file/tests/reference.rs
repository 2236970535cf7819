//! Holds the manual's tables, the schema file and the stated defaults to the table of keys.

use std::{fmt::Write, fs, path::Path};

use super::*;
use crate::scene_file::{
    key::{Effect, Key, Kind},
    section::Section,
    tables::{SECTIONS, TOP},
};

/// Compares a file under `docs/` with what it should hold, or with `UPDATE_DOCS=1` rewrites it.
fn assert_current(name: &str, update: impl Fn(&str) -> String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(name);
    let found = fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, update(&found)).unwrap();
    } else {
        assert!(update(&found) == found, "docs/{name} is stale; run this test with UPDATE_DOCS=1");
    }
}

fn row(key: &Key) -> String {
    let limits = key.limits_described().filter(|_| !matches!(key.kind, Kind::Color | Kind::List(_) | Kind::Either(..)));
    let array = key.takes_array.then(|| "or a [`.npy` file](python.md#arrays)".to_owned());
    let takes = [Some(key.kind.described()), limits, array].into_iter().flatten().collect::<Vec<_>>().join(", ");
    let default = match key.default {
        _ if key.is_required => "required".into(),
        "" => String::new(),
        default => format!("`{default}`"),
    };
    format!("`{}` | {takes} | {default} | {} |", key.name, key.doc)
}

/// `light` is a section's keys, `object 2` one of its groups, and `object variants` its shapes.
fn table(request: &str) -> String {
    let (name, part) = request.split_once(' ').unwrap_or((request, ""));
    let section = SECTIONS.into_iter().find(|section| section.name == name).unwrap_or(&TOP);
    if part == "variants" {
        let mut table =
            format!("| `{}` | Key | Takes | Default | Meaning |\n| --- | --- | --- | --- | --- |\n", section.selector);
        for variant in section.variants {
            writeln!(table, "| **`{}`** | | | | {} |", variant.name, variant.doc).unwrap();
            variant.keys.iter().for_each(|key| writeln!(table, "| | {}", row(key)).unwrap());
        }
        return table;
    }
    let keys = section.groups[part.parse().unwrap_or(0)].iter().map(|key| format!("| {}\n", row(key)));
    format!("| Key | Takes | Default | Meaning |\n| --- | --- | --- | --- |\n{}", keys.collect::<String>())
}

#[test]
fn the_manual_lists_every_key() {
    const OPENING: &str = "<!-- keys: ";
    assert_current("scene-files.md", |page| {
        let mut pieces = page.split(OPENING);
        let mut updated = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let (request, rest) = piece.split_once(" -->\n").unwrap();
            let after: String = rest.split_inclusive('\n').skip_while(|line| line.starts_with('|')).collect();
            write!(updated, "{OPENING}{request} -->\n{}{after}", table(request)).unwrap();
        }
        for section in SECTIONS.into_iter().chain([&TOP]) {
            let keys = section.keys().chain(section.variants.iter().flat_map(|variant| variant.keys));
            keys.for_each(|key| assert!(updated.contains(&row(key)), "no table has {}.{}", section.name, key.name));
        }
        updated
    });
}

#[test]
fn the_schema_file_is_current() {
    assert_current("scene.schema.json", |_| schema());
}

#[test]
fn giving_a_key_its_stated_default_changes_nothing() {
    let state = |section: &Section, line: &str| {
        let header = if section.name.is_empty() { String::new() } else { section.header() };
        let scene = scene(&format!("{header}\n{line}"));
        let (data, objects) = (scene.data(), scene.objects().collect::<Vec<_>>());
        let colors: Vec<_> = objects.iter().map(|object| object.material().data().color.to_string()).collect();
        let objects = objects
            .iter()
            .map(|object| (object.data().local_matrix(), object.is_visible(), object.material().data().params()));
        format!(
            "{:?}",
            (&data.look, &data.camera, data.graph.lights().collect::<Vec<_>>(), objects.collect::<Vec<_>>(), colors)
        )
    };
    for section in SECTIONS.into_iter().chain([&TOP]).filter(|section| section.keys().all(|key| !key.is_required)) {
        for key in section.keys().filter(|key| !key.default.is_empty() && !matches!(key.effect, Effect::Joint)) {
            // These also choose the lighting model.
            let model = if ["metallic", "roughness", "transmission", "clearcoat"].contains(&key.name) {
                "material = 'pbr'"
            } else {
                ""
            };
            assert_eq!(
                state(section, &format!("{} = '{}'", key.name, key.default)),
                state(section, model),
                "{}",
                key.name
            );
        }
    }
}

#[test]
fn each_keys_meaning_is_in_whole_sentences() {
    for section in SECTIONS.into_iter().chain([&TOP]) {
        let keys = section.keys().chain(section.variants.iter().flat_map(|variant| variant.keys));
        for doc in keys.map(|key| key.doc).chain(section.variants.iter().map(|variant| variant.doc)) {
            assert!(doc.starts_with(char::is_uppercase) && doc.ends_with('.'), "{doc}");
        }
    }
}
