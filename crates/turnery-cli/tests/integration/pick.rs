//! `turnery pick`.

use serde_json::{Value, json};

use crate::folder::Folder;

fn hits(folder: &Folder, arguments: &str) -> Vec<Value> {
    folder.ok(arguments).stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn rays_hit_both_sides_in_the_files_own_coordinates_and_pass_through_the_floor() {
    let roof = "o the \"roof\"\nv 500000 4600000 120.5\nv 500008 4600000 120.5\nv 500000 4600008 120.5\nf 1 2 3\n";
    let rays = "\u{feff}# from far above\r\n500001.125 4600002.0625 1e9 0 0 -7\r\n\r\n500001, 4600002, 116.5, 0.75, 0, 1\r\n500007 4600007 200 0 0 -1";
    let folder = Folder::with(&[("roof.obj", roof), ("rays.txt", rays)]);
    let hit = |x: f64, y: f64, distance: f64| json!({"object": "the \"roof\"", "triangle": 0, "point": [x, y, 120.5], "normal": [0.0, 0.0, 1.0], "distance": distance});
    let expected = [hit(500_001.125, 4_600_002.062_5, 999_999_879.5), hit(500_004.0, 4_600_002.0, 5.0), Value::Null];
    assert_eq!(hits(&folder, "pick roof.obj --rays rays.txt"), expected);

    // Turning the model to show it costs only the precision of its own size.
    let turned = hits(&folder, "pick roof.obj --rays rays.txt --up z");
    for place in ["/point/0", "/point/1", "/point/2", "/normal/2", "/distance"] {
        let [actual, exact] = [&turned[0], &expected[0]].map(|hit| hit.pointer(place).unwrap().as_f64().unwrap());
        assert!((actual - exact).abs() < 1e-6, "{place}: {actual}");
    }
}

#[test]
fn a_point_of_the_picture_hits_what_render_draws_there() {
    let folder = Folder::with_cube();
    folder.ok("render cube.obj -o cube.png --size 90x60 --backend cpu --background transparent");
    let (picture, mut seen) = (folder.png("cube.png"), [0; 2]);
    for x in (0..90).step_by(6) {
        let hit = &hits(&folder, &format!("pick cube.obj --size 90x60 --at {x}.5,30.5"))[0];
        match picture.at(x, 30) {
            [100..=255, _, ..20, 255] => {
                assert_eq!(hit["normal"], json!([0.0, 0.0, 1.0]));
                seen[0] += 1;
            }
            [..20, _, 60..=255, 255] => {
                assert_eq!(hit["normal"], json!([1.0, 0.0, 0.0]));
                seen[1] += 1;
            }
            [.., 0] => assert_eq!(*hit, Value::Null),
            _ => {}
        }
    }
    assert!(seen[0] > 0 && seen[1] > 0, "{seen:?}");
}

#[test]
fn a_bad_ray_is_reported_by_its_line_and_nothing_is_printed() {
    let folder = Folder::with_cube();
    for (line, cause) in
        [("1 2 3 4 5", "six numbers"), ("0 0 5 0 0 0", "direction is zero"), ("0 0 nan 0 0 1", "`nan`")]
    {
        folder.write("rays.txt", format!("0 0 5 0 0 -1\n{line}\n"));
        let outcome = folder.run("pick cube.obj --rays rays.txt");
        assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(1), ""));
        assert!(outcome.stderr.contains("rays.txt:2") && outcome.stderr.contains(cause), "{}", outcome.stderr);
    }
    for usage in ["", "--at 5", "--at 1281,5", "--at 1,1 --rays rays.txt"] {
        assert_eq!(folder.run(&format!("pick cube.obj {usage}")).status, Some(2), "{usage}");
    }
}
