//! `turnery export`. What a page does is tested in a browser, by `scripts/test-web`.

use crate::folder::Folder;

const STRETCHED_BOX: &str = r#"version = 1
[widget.width]
kind = "slider"
range = [1, 5]
position = [0, 9, 0]
[object.crate]
shape = "box"
size = ["width", 2, 2]
position = [0, "time", 0]
"#;

#[test]
fn the_geometry_is_posed_by_set_and_time_and_has_no_widgets() {
    let folder = Folder::with(&[("box.toml", STRETCHED_BOX)]);
    for output in ["out.glb", "out.obj", "out.STL", "out.ply"] {
        folder.ok(&format!("export box.toml --set width=4 --time 3 -o {output}"));
        let info: serde_json::Value =
            serde_json::from_str(&folder.ok(&format!("info {output} --json")).stdout).unwrap();
        assert_eq!(info["triangles"], 12, "{output}");
        assert_eq!(info["bounds"], serde_json::json!({ "min": [-2.0, 2.0, -1.0], "max": [2.0, 4.0, 1.0] }), "{output}");
    }
}

#[test]
fn one_object_can_be_written_alone_where_it_stands() {
    let lid = "[object.lid]\nshape = \"plane\"\nparent = \"crate\"\nposition = [0, 1, 0]\n";
    let folder = Folder::with(&[("box.toml", &format!("{STRETCHED_BOX}{lid}"))]);
    folder.ok("export box.toml --object lid --time 3 -o out.stl");
    let info: serde_json::Value = serde_json::from_str(&folder.ok("info out.stl --json").stdout).unwrap();
    assert_eq!(["min", "max"].map(|end| info["bounds"][end][1].as_f64()), [Some(4.0); 2]);
    assert!(folder.run("export box.toml --object pot -o out.stl").stderr.contains("no object `pot`"));
}

#[test]
fn what_a_format_cannot_hold_is_said() {
    let folder = Folder::with(&[("mast.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nl 1 2\n")]);
    assert!(folder.ok("export mast.obj -o out.stl").stderr.contains("lines and points are left out"));
    assert_eq!(folder.run("export mast.obj -o out.fbx").status, Some(2));
}

#[test]
fn a_page_is_written_or_one_line_says_how_to_get_the_player() {
    let folder = Folder::with(&[("box.toml", STRETCHED_BOX)]);
    let outcome = folder.run("export box.toml -o box.html");
    assert_eq!(folder.path("box.html").exists(), cfg!(feature = "player"), "{}", outcome.stderr);
    if !cfg!(feature = "player") {
        assert_eq!((outcome.status, outcome.stderr.lines().count()), (Some(1), 1));
        assert!(outcome.stderr.contains("--features player"), "{}", outcome.stderr);
    }
}
