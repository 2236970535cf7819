//! The commands, scene files and scripts in `compat/`, which every release must run.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;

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

#[test]
fn every_scene_key_is_in_a_released_file() {
    let scenes = files("files").filter(|(name, _)| name.ends_with(".toml"));
    let text: String = scenes.map(|(_, bytes)| String::from_utf8(bytes).unwrap()).collect();
    let words: BTreeSet<_> = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
    let schema: Value = serde_json::from_str(&turnery::scene_schema()).unwrap();
    let (mut parts, mut keys) = (vec![&schema], BTreeSet::new());
    while let Some(part) = parts.pop() {
        keys.extend(part["properties"].as_object().into_iter().flatten().map(|(key, _)| key.as_str()));
        parts.extend(part.as_object().into_iter().flat_map(|object| object.values()));
        parts.extend(part.as_array().into_iter().flatten());
    }
    assert!(keys.contains("softness"));
    assert_eq!(keys.difference(&words).collect::<Vec<_>>(), [&""; 0], "add a scene with these to compat/files");
}

#[test]
fn nothing_released_has_changed() {
    let folders = ["commands", "files", "pages", "programs"];
    let mut names: Vec<_> =
        folders.iter().flat_map(|folder| files(folder).map(move |(name, _)| format!("{folder}/{name}"))).collect();
    names.sort();
    let sums = Command::new("sha256sum").args(names).current_dir(compat()).output().unwrap().stdout;
    let lines = |text: String| text.lines().map(str::to_owned).collect::<BTreeSet<_>>();
    let listed = fs::read_to_string(compat().join("SHA256SUMS")).unwrap();
    assert_eq!(lines(String::from_utf8(sums).unwrap()), lines(listed));
}
