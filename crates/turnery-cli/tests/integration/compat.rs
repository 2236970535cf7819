//! The commands, scene files and scripts in `compat/`, which every release must run.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;
use toml::de::{DeTable, DeValue};

use crate::folder::Folder;

fn compat() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../compat")
}

/// The name and the bytes of each file in one of its folders.
fn files(folder: &str) -> impl Iterator<Item = (String, Vec<u8>)> {
    let entries = fs::read_dir(compat().join(folder)).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()))
}

/// Whether `found` says all that `promised` does. A later release may add keys.
fn keeps(found: &Value, promised: &Value) -> bool {
    match (found, promised) {
        (_, Value::Object(promised)) => promised.iter().all(|(key, value)| keeps(&found[key], value)),
        (Value::Array(found), Value::Array(promised)) => {
            found.len() == promised.len() && found.iter().zip(promised).all(|(found, value)| keeps(found, value))
        }
        _ => found.as_f64().zip(promised.as_f64()).map_or(found == promised, |(a, b)| (a - b).abs() < 1e-4),
    }
}

#[test]
fn released_commands_do_what_they_did() {
    for (_, list) in files("commands") {
        let folder = Folder::with(&[]);
        files("files").for_each(|(name, bytes)| folder.write(&name, bytes));
        for step in serde_json::from_slice::<Vec<Value>>(&list).unwrap() {
            let outcome = folder.run(step["run"].as_str().unwrap());
            let report = format!("{step}\n{}{}", outcome.stdout, outcome.stderr);
            assert_eq!(outcome.status.map(i64::from), Some(step["status"].as_i64().unwrap_or(0)), "{report}");
            if let Some(promised) = step.get("prints") {
                assert!(keeps(&serde_json::from_str(&outcome.stdout).unwrap(), promised), "{report}");
            }
            for name in step["writes"].as_array().into_iter().flatten() {
                assert!(folder.path(name.as_str().unwrap()).exists(), "{report}");
            }
        }
    }
}

/// Each key that the schema has, after the tables that it lies in and the kind that it belongs to, if any:
/// `object.*(shape=torus).radius`. With a document, only those that the document uses.
fn keys(schema: &Value, document: Option<&Value>, place: &str, found: &mut BTreeSet<String>) {
    let properties = schema["properties"].as_object().into_iter().flatten();
    // An empty schema only lets a key through to the kinds that have it.
    for (key, inner) in properties.filter(|(_, inner)| inner.as_object().is_some_and(|rules| !rules.is_empty())) {
        if document.is_none_or(|table| table.get(key).is_some()) {
            let place = if place.is_empty() { key.clone() } else { format!("{place}.{key}") };
            keys(inner, document.map(|table| &table[key]), &place, found);
            found.insert(place);
        }
    }
    let members: Vec<_> = match document {
        None => vec![None],
        Some(Value::Object(table)) => table.values().map(Some).collect(),
        Some(other) => other.as_array().into_iter().flatten().map(Some).collect(),
    };
    for inner in ["additionalProperties", "items"].iter().filter_map(|rule| schema.get(rule)) {
        members.iter().for_each(|&member| keys(inner, member, &format!("{place}.*"), found));
    }
    for part in ["allOf", "anyOf", "oneOf"].iter().filter_map(|rule| schema[rule].as_array()).flatten() {
        keys(part, document, place, found);
    }
    for (key, kind) in schema["if"]["properties"].as_object().into_iter().flatten() {
        if document.is_none_or(|table| table[key] == kind["const"]) {
            keys(&schema["then"], document, &format!("{place}({key}={})", kind["const"].as_str().unwrap()), found);
        }
    }
}

/// The keys that none of these scene files has in the right table.
fn unused_keys(scenes: impl IntoIterator<Item = String>) -> Vec<String> {
    let schema: Value = serde_json::from_str(&turnery::scene_schema()).unwrap();
    let (mut all, mut used) = (BTreeSet::new(), BTreeSet::new());
    keys(&schema, None, "", &mut all);
    for text in scenes {
        keys(&schema, Some(&as_json(DeValue::Table(DeTable::parse(&text).unwrap().into_inner()))), "", &mut used);
    }
    all.difference(&used).cloned().collect()
}

/// Only its tables, lists and text, which is all that tells which keys it has.
fn as_json(value: DeValue) -> Value {
    match value {
        DeValue::Table(table) => {
            table.into_iter().map(|(key, it)| (key.into_inner().into_owned(), as_json(it.into_inner()))).collect()
        }
        DeValue::Array(list) => list.into_iter().map(|item| as_json(item.into_inner())).collect(),
        other => other.as_str().into(),
    }
}

#[test]
fn every_scene_key_is_in_a_released_file() {
    let scenes = files("files").filter(|(name, _)| name.ends_with(".toml"));
    let unused = unused_keys(scenes.map(|(_, bytes)| String::from_utf8(bytes).unwrap()));
    assert!(unused.is_empty(), "add a scene with these to compat/files: {unused:#?}");
}

#[test]
fn a_key_counts_only_in_its_own_table_and_kind() {
    let scene = "camera.near = 1\nobject.far = { shape = 'torus', radius = 1 }\nvalue.n.on = [{ set = 1 }]";
    let unused = unused_keys([scene.to_owned()]);
    for key in ["camera.near", "object.*(shape=torus).radius", "value.*.on.*.set"] {
        assert!(!unused.iter().any(|it| it == key), "{key}");
    }
    for key in ["light.*.near", "camera.far", "object.*(shape=sphere).radius", "value.*.on.*.when"] {
        assert!(unused.iter().any(|it| it == key), "{key}");
    }
}

#[test]
fn nothing_released_has_changed() {
    let folders = ["commands", "files", "pages", "programs", "python"];
    let mut names: Vec<_> =
        folders.iter().flat_map(|folder| files(folder).map(move |(name, _)| format!("{folder}/{name}"))).collect();
    names.sort();
    let sums = Command::new("sha256sum").args(names).current_dir(compat()).output().unwrap().stdout;
    let lines = |text: String| text.lines().map(str::to_owned).collect::<BTreeSet<_>>();
    let listed = fs::read_to_string(compat().join("SHA256SUMS")).unwrap();
    assert_eq!(lines(String::from_utf8(sums).unwrap()), lines(listed));
}
