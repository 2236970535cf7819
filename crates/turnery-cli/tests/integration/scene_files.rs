//! `check`, `new`, `demo`, `schema`, and the options that reach into a scene file.

use std::fs;

use crate::folder::Folder;

#[test]
fn check_tells_errors_from_warnings_by_its_status() {
    let folder = Folder::with(&[
        ("bad.toml", "[object.a]\nshape = 'box'\ncolour = '#fff'\nscale = 'tim'"),
        ("late.toml", "[object.a]\nshape = 'box'\nscale = 'sqrt(1 - time)'"),
    ]);
    let refused = folder.run("check bad.toml late.toml gone.toml");
    assert_eq!((refused.status, &*refused.stdout), (Some(1), "late.toml: ok\n"));
    assert!(refused.stderr.starts_with("error: unknown key `colour`\n --> bad.toml:3:1"), "{}", refused.stderr);
    assert!(["bad.toml:4:10", "error: gone.toml: cannot read it"].iter().all(|part| refused.stderr.contains(part)));
    let warned = folder.ok("check late.toml --time 2");
    assert!(warned.stdout.contains("1 warning") && warned.stderr.starts_with("warning: `a.scale` is not a finite"));
}

#[test]
fn new_writes_a_scene_that_loads_and_never_overwrites() {
    let folder = Folder::with(&[("mine.toml", "precious")]);
    folder.ok("new größe");
    assert_eq!(folder.ok("check größe.toml").stderr, "");
    assert_eq!(folder.run("new mine.toml --from pendulum").status, Some(1));
    assert_eq!(fs::read_to_string(folder.path("mine.toml")).unwrap(), "precious");
}

#[test]
fn demos_are_listed_and_open_by_name() {
    let folder = Folder::with(&[]);
    assert!(folder.ok("demo").stdout.lines().any(|line| line.starts_with("pendulum ")));
    folder.ok("check demo:pendulum");
    assert!(folder.run("demo pendlum").stderr.contains("did you mean `pendulum`?"));
}

#[test]
fn set_and_time_reach_expressions_and_files_are_found_beside_the_scene() {
    let folder = Folder::with_cube();
    let scene = "value.speed.start = 1\nvalue.x.rate = 'speed'\nobject.cube = { model = '../cube.obj', position = ['x', 0, 0] }";
    folder.write("scenes/a.toml", scene);
    let info: serde_json::Value = folder.ok("info scenes/a.toml --json --set speed=3 --time 2").stdout.parse().unwrap();
    assert_eq!(info["bounds"]["max"], serde_json::json!([7.0, 1.0, 1.0]));
}

#[test]
fn the_schema_is_json_that_knows_the_tables() {
    let schema: serde_json::Value = Folder::with(&[]).ok("schema").stdout.parse().unwrap();
    assert_eq!(schema["properties"]["light"]["additionalProperties"]["properties"]["kind"]["enum"][2], "spot");
}
