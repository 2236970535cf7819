//! The scene files, shell commands and links of the manual. Its Rust blocks are doctests of `turnery-manual`.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::folder::{Folder, Outcome};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Each page's path from the root, and its text.
fn pages() -> Vec<(String, String)> {
    let names = fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let names = names.filter(|name| name.ends_with(".md")).chain(["README.md".to_owned()]);
    names.map(|name| (name.clone(), fs::read_to_string(root().join(name)).unwrap())).collect()
}

/// Each fenced block's language and text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// A page's blocks run in order in one empty folder, where its latest scene is `scene.toml`.
#[test]
fn every_scene_loads_without_a_warning_and_every_command_runs() {
    let programs = Path::new(env!("CARGO_BIN_EXE_turnery")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut count = 0;
    for (name, page) in pages() {
        let folder = Folder::with(&[]);
        for (language, text) in blocks(&page) {
            let outcome: Outcome = match language {
                "toml" => {
                    folder.write("scene.toml", text);
                    folder.run("render scene.toml -o scene.png --size 64x36 --time 0.5")
                }
                "sh" => {
                    let mut shell = Command::new("sh");
                    shell.args(["-ec", text]).env("PATH", &path).current_dir(folder.path("")).output().unwrap().into()
                }
                _ => continue,
            };
            assert!(
                outcome.status == Some(0) && !outcome.stderr.contains("warning"),
                "{name}:\n{text}\n{}",
                outcome.stderr
            );
            count += 1;
        }
    }
    assert!(count >= 15, "only {count} blocks were found");
}

#[test]
fn every_link_leads_somewhere_and_every_page_is_listed() {
    let [readme, doctests] =
        ["README.md", "crates/turnery-manual/src/lib.rs"].map(|name| fs::read_to_string(root().join(name)).unwrap());
    for (name, page) in pages() {
        assert!(name == "README.md" || readme.contains(&format!("({name})")), "the README does not list {name}");
        assert!(!page.contains("```rust") || doctests.contains(&name), "the Rust blocks of {name} are not tested");
        let prose = page.split('`').step_by(2).collect::<String>();
        for link in prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|link| !link.contains("://") && !link.starts_with("set:"))
        {
            assert!(root().join(&name).with_file_name("").join(link).exists(), "{name} links to {link}");
        }
    }
}

#[test]
fn the_reference_and_the_man_page_name_every_command_and_flag() {
    let (folder, reference) = (Folder::with(&[]), fs::read_to_string(root().join("docs/commands.md")).unwrap());
    let (help, man_page) = (folder.ok("--help").stdout, folder.ok("man").stdout.replace("\\-", "-"));
    let rows = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> =
        rows.filter_map(|row| row.split_whitespace().next()).filter(|&name| name != "help").collect();
    assert!(commands.contains(&"render") && folder.ok("completions bash").stdout.contains("--turntable"));
    for command in commands {
        let help = folder.ok(&format!("{command} --help")).stdout;
        let words = help.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
        for word in words.filter(|word| word.starts_with("--")).chain([command]) {
            assert!(reference.contains(word) && man_page.contains(word), "`{word}` of `{command}` is not documented");
        }
    }
}
