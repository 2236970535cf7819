//! Scene files that name `.npy` files.

use crate::folder::Folder;

const SCENE: &str = "version = 2\n[object.card]\nshape = \"mesh\"\npoints = \"p.npy\"\ntriangles = \"t.npy\"\n";
const CORNERS: [f64; 9] = [0.0, 0.0, 0.0, 3.0, 0.0, 0.0, 0.0, 4.0, 0.0];

fn npy(shape: &str, numbers: &[f64]) -> Vec<u8> {
    let header = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': ({shape}), }}\n");
    let mut file = [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes()].concat();
    file.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    file
}

fn card() -> Folder {
    let folder = Folder::with(&[("card.toml", SCENE)]);
    folder.write("p.npy", npy("3, 3", &CORNERS));
    folder.write("t.npy", npy("1, 3", &[0.0, 1.0, 2.0]));
    folder
}

#[test]
fn arrays_make_the_mesh_that_lists_do() {
    let folder = card();
    let info: serde_json::Value = serde_json::from_str(&folder.ok("info card.toml --json").stdout).unwrap();
    assert_eq!(info["area"].as_f64(), Some(6.0));
    let listed = SCENE.replace("\"p.npy\"", "[[0, 0, 0], [3, 0, 0], [0, 4, 0]]").replace("\"t.npy\"", "[[0, 1, 2]]");
    folder.write("listed.toml", listed);
    for name in ["card", "listed"] {
        folder.ok(&format!("render {name}.toml -o {name}.png --size 48x36 --backend cpu"));
    }
    assert!(folder.png("card.png") == folder.png("listed.png"));
}

#[test]
fn a_bad_array_is_refused_with_its_place_and_cause() {
    let not_finite = CORNERS.map(|number| number / 0.0);
    for (name, bytes, place, cause) in [
        ("p.npy", npy("9,", &CORNERS), "card.toml:4", "shape (n, 3), but this has shape (9)"),
        ("p.npy", npy("4, 3", &CORNERS), "card.toml:4", "p.npy"),
        ("p.npy", npy("3, 3", &not_finite), "card.toml:4", "NaN"),
        ("t.npy", npy("1, 3", &[0.0, 1.0, 7.0]), "card.toml:", "7"),
        ("t.npy", b"0 1 2".to_vec(), "card.toml:5", "t.npy"),
    ] {
        let folder = card();
        folder.write(name, bytes);
        let refusal = folder.run("check card.toml");
        assert_eq!(refusal.status, Some(1), "{cause}");
        assert!(refusal.stderr.contains(place) && refusal.stderr.contains(cause), "{}", refusal.stderr);
    }
}
