//! Imports between the top-level modules of each crate run one way.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// For each top-level module, the others that it names.
type Imports = BTreeMap<String, BTreeSet<String>>;

/// The words and signs of a file, without its comments and without the tests at its end, which may use anything.
fn tokens(source: &str) -> Vec<&str> {
    let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
    let mut tokens = Vec::new();
    for line in source.lines() {
        let mut rest = line.split("//").next().unwrap_or_default().trim_start();
        while let Some(first) = rest.chars().next() {
            let word = rest.find(|sign: char| !sign.is_alphanumeric() && sign != '_').unwrap_or(rest.len());
            let (token, after) = rest.split_at(if rest.starts_with("::") { 2 } else { word.max(first.len_utf8()) });
            tokens.push(token);
            rest = after.trim_start();
        }
    }
    tokens
}

/// The first name of a path, or of each path in a group in braces.
fn heads<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    if tokens[0] != "{" {
        return vec![tokens[0]];
    }
    let (mut heads, mut depth) = (Vec::new(), 0);
    for pair in tokens.windows(2) {
        depth += i32::from(pair[0] == "{") - i32::from(pair[0] == "}");
        match (depth, pair[0], pair[1]) {
            (0, ..) => break,
            (1, "{" | ",", head) if head != "}" => heads.push(head),
            _ => {}
        }
    }
    heads
}

/// The top-level modules that a file names. Its own module is `depth` levels below the crate's root.
fn modules_named(source: &str, depth: usize) -> BTreeSet<String> {
    let tokens = tokens(source);
    let roots = [vec!["crate", "::"], ["super", "::"].repeat(depth)];
    let paths = (0..tokens.len()).flat_map(|start| roots.iter().map(move |root| (start, root)));
    let below_root = paths.filter_map(|(start, root)| tokens[start..].strip_prefix(&root[..]));
    below_root.flat_map(heads).map(str::to_owned).collect()
}

/// Adds the imports of a module, and of the modules that it declares for more than tests.
fn read_module(source_folder: &Path, path: &[&str], imports: &mut Imports) {
    let stem = source_folder.join(path.join("/"));
    let source = fs::read_to_string(stem.with_extension("rs")).or_else(|_| fs::read_to_string(stem.join("mod.rs")));
    let source = source.unwrap().replace('\r', "");
    let others = modules_named(&source, path.len()).into_iter().filter(|name| name != path[0]);
    imports.entry(path[0].to_owned()).or_default().extend(others);
    for child in declared_modules(&source) {
        read_module(source_folder, &[path, &[child]].concat(), imports);
    }
}

fn declared_modules(source: &str) -> Vec<&str> {
    let lines: Vec<_> = source.lines().collect();
    let outside_tests = lines.windows(2).filter(|pair| pair[0] != "#[cfg(test)]").map(|pair| pair[1]);
    let declarations = lines.first().copied().into_iter().chain(outside_tests).filter(|line| !line.starts_with("//"));
    declarations.filter_map(|line| line.strip_suffix(';')?.rsplit_once("mod ").map(|(_, name)| name)).collect()
}

/// The modules from the bottom up, each level importing only from those before it; or else a circle of imports.
fn levels(imports: &Imports) -> Result<Vec<Vec<&str>>, Vec<&str>> {
    let mut left: BTreeSet<&str> = imports.keys().map(String::as_str).collect();
    let mut levels = Vec::new();
    while let Some(&first) = left.first() {
        let waits_for = |module: &str| imports[module].iter().map(String::as_str).find(|name| left.contains(name));
        let level: Vec<_> = left.iter().copied().filter(|module| waits_for(module).is_none()).collect();
        if level.is_empty() {
            // Each waits for another, so a walk as long as their number ends on a circle.
            let next = |module: &&str| waits_for(module);
            let start = std::iter::successors(Some(first), next).nth(left.len()).unwrap();
            let rest = std::iter::successors(next(&start), next).take_while(|&module| module != start);
            return Err(std::iter::once(start).chain(rest).collect());
        }
        left.retain(|module| !level.contains(module));
        levels.push(level);
    }
    Ok(levels)
}

/// The imports of the library in this folder.
fn imports_of(package: &Path) -> Imports {
    let (folder, mut imports) = (package.join("src"), Imports::new());
    for module in declared_modules(&fs::read_to_string(folder.join("lib.rs")).unwrap()) {
        read_module(&folder, &[module], &mut imports);
    }
    imports
}

#[test]
fn no_module_imports_one_that_imports_it() {
    let crates = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).unwrap();
    let libraries: Vec<_> = crates.map(|it| it.unwrap().path()).filter(|it| it.join("src/lib.rs").exists()).collect();
    assert!(libraries.len() >= 10);
    for library in libraries {
        if let Err(circle) = levels(&imports_of(&library)) {
            panic!("in {}, each of these imports the next: {circle:?}", library.display());
        }
    }
}

#[test]
fn the_scene_is_above_its_parts_and_has_few_users() {
    let imports = imports_of(Path::new(env!("CARGO_MANIFEST_DIR")));
    let users_of_scene = imports.iter().filter(|(_, names)| names.contains("scene")).map(|(module, _)| module);
    assert_eq!(users_of_scene.collect::<Vec<_>>(), ["draw", "sensing", "stage"]);
    assert!(["graph", "values", "look", "widget", "session"].iter().all(|&part| imports["scene"].contains(part)));
}

#[test]
fn every_way_of_naming_a_module_is_seen() {
    let source = "use crate::{a::{X, b}, c,\n d::Y,\n};\nuse super::{super_like, Z};\nuse super::super::e;\n\
                  fn f() { $crate::g::h(); } // crate::comment\n#[cfg(test)]\nmod tests { use crate::late; }";
    assert_eq!(Vec::from_iter(modules_named(source, 2)), ["a", "c", "d", "e", "g"]);
    assert_eq!(declared_modules("mod a;\n#[cfg(test)]\nmod b;\npub(crate) mod c;\n// mod d;"), ["a", "c"]);
}

#[test]
fn a_circle_is_found_and_named() {
    let imports = |pairs: &[(&str, &str)]| -> Imports {
        pairs.iter().map(|&(from, to)| (from.to_owned(), BTreeSet::from([to.to_owned()]))).collect()
    };
    assert_eq!(levels(&imports(&[("a", "b"), ("b", "c"), ("c", "std")])), Ok(vec![vec!["c"], vec!["b"], vec!["a"]]));
    assert_eq!(levels(&imports(&[("a", "b"), ("b", "c"), ("c", "b")])), Err(vec!["b", "c"]));
}
