//! The licence notices of the packages in a program.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use serde_json::Value;

const PREFACE: &str = "This page holds a program made of the Rust standard library (MIT OR Apache-2.0, \
    copyright The Rust Project Contributors) and of these packages. Their notices follow the list.";

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn upper_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_uppercase()
}

fn notice_files(folder: &Path) -> Vec<PathBuf> {
    let is_notice = |path: &PathBuf| {
        let name = upper_name(path);
        let is_named_so = ["LICENSE", "LICENCE", "COPYING", "NOTICE"].iter().any(|start| name.starts_with(start));
        is_named_so && !name.ends_with(".RS") && path.is_file()
    };
    entries(folder).into_iter().filter(is_notice).collect()
}

/// Notices among the sources are for what a package took from elsewhere, such as a font.
fn nested_notice_files(folder: &Path) -> Vec<PathBuf> {
    let below = entries(folder).into_iter().filter(|path| path.is_dir()).flat_map(|path| nested_notice_files(&path));
    notice_files(folder).into_iter().chain(below).collect()
}

fn files_of(package: &Value) -> Vec<PathBuf> {
    let folder = Path::new(package["manifest_path"].as_str().unwrap_or_default()).parent().unwrap_or(Path::new(""));
    // A member of a workspace may leave its notices to the root.
    let roots = folder.ancestors().filter(|root| root.join("Cargo.toml").is_file());
    let mut files = roots.map(notice_files).find(|files| !files.is_empty()).unwrap_or_default();
    // Where there is a choice, MIT's notice is enough, and is a tenth as long.
    let is_choice = package["license"].as_str().is_some_and(|licence| !licence.contains("AND"));
    if is_choice && files.iter().any(|file| upper_name(file).contains("MIT")) {
        files.retain(|file| !upper_name(file).contains("APACHE"));
    }
    files.extend(nested_notice_files(&folder.join("src")));
    files
}

/// A list of the packages, then each distinct notice under the names of those that it covers.
pub fn of(packages: &[Value]) -> String {
    let mut text = format!("{PREFACE}\n\n");
    let mut notices = BTreeMap::<String, Vec<&str>>::new();
    for package in packages {
        let [name, version, licence, home] =
            ["name", "version", "license", "repository"].map(|key| package[key].as_str().unwrap_or_default());
        text += format!("{name} {version}  {licence}  {home}").trim_end();
        text.push('\n');
        for notice in files_of(package).iter().filter_map(|file| fs::read(file).ok()) {
            let notice = String::from_utf8_lossy(&notice).trim().lines().map(str::trim).collect::<Vec<_>>().join("\n");
            notices.entry(notice).or_default().push(name);
        }
    }
    notices.iter().fold(text, |text, (notice, names)| text + &format!("\n==== {} ====\n\n{notice}\n", names.join(", ")))
}
