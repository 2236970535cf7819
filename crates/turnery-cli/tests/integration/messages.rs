//! What the commands say: of files that they copy, of options that do nothing, and as JSON.

use serde_json::{Value, json};

use crate::folder::{CUBE_OBJ, Folder};

#[test]
fn an_export_names_each_file_that_it_takes_from_outside_the_folder() {
    let gltf = |buffer: &str| {
        let positions = json!({ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" });
        json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }], "accessors": [positions],
            "bufferViews": [{ "buffer": 0, "byteLength": 36 }], "buffers": [{ "uri": buffer, "byteLength": 36 }],
        })
        .to_string()
    };
    let secret = "0123456789".repeat(4);
    let folder = Folder::with(&[
        ("private/key.txt", &secret),
        ("model/deep/own.bin", &secret),
        ("model/thief.gltf", &gltf("../private/key.txt")),
        ("model/honest.gltf", &gltf("deep/../deep/own.bin")),
        ("model/linked.gltf", &gltf("link.bin")),
        ("scene.toml", "object.a.model = 'model/thief.gltf'"),
    ]);
    let warnings = |file: &str| folder.ok(&format!("export {file} -o out.glb")).stderr;
    assert_eq!(warnings("model/honest.gltf"), "");
    for file in ["model/thief.gltf", "scene.toml"] {
        assert!(warnings(file).contains("thief.gltf: what is written includes model/../private/key.txt"), "{file}");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../private/key.txt", folder.path("model/link.bin")).unwrap();
        assert!(warnings("model/linked.gltf").contains("private/key.txt"));
    }
}

#[test]
#[cfg(unix)]
fn names_cannot_steer_the_terminal() {
    let folder = Folder::with(&[
        ("in/\u{1b}[2J\u{7}.obj", &CUBE_OBJ.replace("cube.mtl", "\u{1b}]0;title\u{7}.mtl")),
        ("in/\u{1b}[31m.stl", "broken"),
        ("in/\u{1b}[32m.fbx", ""),
        ("a.toml", "[object.\"\\u001b[2J\"]\n\"\\u009b1m\" = 1"),
    ]);
    for arguments in
        ["render in --out-dir out --size 8x8", "info in/\u{1b}[2J\u{7}.obj", "check a.toml in/\u{1b}[2J\u{7}.obj"]
    {
        let outcome = folder.run(arguments);
        let printed = outcome.stdout + &outcome.stderr;
        assert!(printed.contains("\\u{1b}[2J"), "{printed}");
        assert!(!printed.contains(|letter: char| letter.is_control() && !"\n\t".contains(letter)), "{printed:?}");
    }
}

#[test]
fn an_option_that_does_nothing_says_so() {
    let folder = Folder::with_cube();
    folder.write("scene.toml", "object.a.shape = 'box'");
    folder.write("cloud.obj", "v 0 0 0\nv 1 1 1");
    folder.write("rays.txt", "0 0 5 0 0 -1");
    folder.ok("render cube.obj -o wood.png --size 4x4");
    for (arguments, unused) in [
        ("render scene.toml -o a.png --size 8x8 --up z --texture wood.png", &["up", "texture"][..]),
        ("render cube.obj -o a.png --size 8x8 --up z --texture wood.png --mapping view --background black", &[]),
        ("render cube.obj -o a.png --size 8x8 --mapping view", &["mapping"]),
        ("render cloud.obj -o a.png --size 8x8 --texture wood.png", &["texture"]),
        ("export cube.obj -o a.html --object cube --background transparent", &["object", "background"]),
        ("export cube.obj -o a.glb --object cube --background black -v", &["background", "verbose"]),
        ("pick cube.obj --rays rays.txt --size 8x8", &["size"]),
        ("demo --time 3", &["time"]),
    ] {
        let stderr = folder.run(arguments).stderr;
        let named =
            stderr.lines().filter_map(|line| Some(line.strip_prefix("warning: --")?.split_once(" has no effect")?.0));
        assert_eq!(named.collect::<Vec<_>>(), unused, "{arguments}");
    }
}

#[test]
fn check_prints_every_problem_as_json() {
    let folder = Folder::with(&[
        ("bad.toml", "[object.ball]\nshape = 'sphere'\n  colour = 'red'\nradius = '1 +'\n"),
        ("bad.obj", "v 0 0 0\nv 1 x 0\n"),
        ("lone.obj", CUBE_OBJ),
        ("good.toml", "object.a.shape = 'box'"),
    ]);
    let outcome = folder.run("check --json good.toml bad.toml bad.obj lone.obj gone.stl");
    assert_eq!((outcome.status, &*outcome.stderr), (Some(1), ""));
    let problems: Vec<Value> = serde_json::from_str(&outcome.stdout).unwrap();
    let brief = |problem: &Value| json!(["file", "line", "severity", "kind"].map(|key| &problem[key]));
    assert_eq!(
        problems.iter().map(brief).collect::<Vec<_>>(),
        [
            json!(["bad.toml", 3, "error", "invalid"]),
            json!(["bad.toml", 4, "error", "invalid"]),
            json!(["bad.obj", 2, "error", "invalid"]),
            json!(["lone.obj", null, "warning", "not-found"]),
            json!(["gone.stl", null, "error", "not-found"]),
        ]
    );
    assert_eq!(json!([problems[0]["column"], problems[0]["help"]]), json!([3, "did you mean `color`?"]));
    assert_eq!(problems[2]["message"], "`x` is not a number");
    assert_eq!(folder.ok("check --json good.toml").stdout, "[]\n");
}
