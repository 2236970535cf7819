//! The licence notices of the packages in a program.

use std::{
    collections::{BTreeMap, BTreeSet},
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
    if is_choice && files.iter().any(|file| !upper_name(file).contains("GPL")) {
        files.retain(|file| !upper_name(file).contains("GPL"));
    }
    files.extend(nested_notice_files(&folder.join("src")));
    files
}

/// The packages that share the terms of a notice, which mostly differ only in who holds the copyright.
#[derive(Default)]
struct Shared<'a> {
    packages: BTreeSet<&'a str>,
    copyrights: BTreeSet<String>,
    terms: String,
}

/// Whether a paragraph is a title or names a holder, and so is none of the terms.
fn is_head(paragraph: &str) -> bool {
    paragraph.len() < 30 || paragraph.len() < 300 && paragraph.lines().any(|line| line.starts_with("Copyright "))
}

#[derive(Default)]
struct Notices<'a>(BTreeMap<String, Shared<'a>>);

impl<'a> Notices<'a> {
    fn add(&mut self, package: &'a str, notice: &str) {
        // A holder may go on to the next line, so whole paragraphs are taken, and only those at the head.
        let notice = notice.trim().lines().map(str::trim).collect::<Vec<_>>().join("\n");
        let paragraphs: Vec<_> = notice.split("\n\n").map(str::trim).collect();
        let (head, terms) = paragraphs.split_at(paragraphs.iter().take_while(|paragraph| is_head(paragraph)).count());
        let words = terms.iter().flat_map(|paragraph| paragraph.split_whitespace()).collect::<Vec<_>>().join(" ");
        let shared = self.0.entry(words).or_insert_with(|| Shared { terms: terms.join("\n\n"), ..Shared::default() });
        shared.packages.insert(package);
        shared.copyrights.extend(head.iter().map(|&paragraph| paragraph.to_owned()));
    }

    fn to_text(&self) -> String {
        let section = |Shared { packages, copyrights, terms }: &Shared| {
            let names = packages.iter().copied().collect::<Vec<_>>().join(", ");
            let copyrights: String = copyrights.iter().flat_map(|line| [line, "\n"]).collect();
            format!("\n==== {names} ====\n\n{copyrights}\n{terms}\n")
        };
        self.0.values().map(section).collect()
    }
}

/// A list of the packages, then each distinct licence under the names and the copyrights of those that it covers.
pub fn of(packages: &[Value]) -> String {
    let (mut text, mut notices) = (format!("{PREFACE}\n\n"), Notices::default());
    for package in packages {
        let [name, version, licence, home] =
            ["name", "version", "license", "repository"].map(|key| package[key].as_str().unwrap_or_default());
        text += format!("{name} {version}  {licence}  {home}").trim_end();
        text.push('\n');
        for notice in files_of(package).iter().filter_map(|file| fs::read(file).ok()) {
            notices.add(name, &String::from_utf8_lossy(&notice));
        }
    }
    text + &notices.to_text()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_terms_are_given_once_under_every_copyright() {
        let mut notices = Notices::default();
        notices.add("a", "Copyright (c) Ann\nand Bo\n\nPermission is given to anyone who asks for it.");
        notices.add("b", "Copyright 2020 Cy\r\n\r\nPermission is given to\r\nanyone who asks for it.");
        notices.add("c", "Copyright 2021 Di\n\nPermission is given to nobody, whoever asks for it.");
        let text = notices.to_text();
        assert!(
            text.contains("a, b ====\n\nCopyright (c) Ann\nand Bo\nCopyright 2020 Cy\n\nPermission is given to any")
        );
        assert_eq!(text.matches("Permission").count(), 2);
    }
}
