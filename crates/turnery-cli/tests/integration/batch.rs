//! `turnery render FILE... --out-dir`.

use std::fs;

use crate::folder::{CUBE_MTL, CUBE_OBJ, Folder, Outcome};

const OPTIONS: &str = "--out-dir out/small --size 32x24 --backend cpu";

fn pictures(outcome: &Outcome) -> Vec<&str> {
    outcome.stdout.lines().map(|line| line.split_once('\t').unwrap().1).collect()
}

#[test]
fn files_of_one_name_get_their_own_pictures_even_in_separate_runs() {
    let folder = Folder::with_cube();
    folder.write("green/cube.obj", CUBE_OBJ);
    folder.write("green/cube.mtl", CUBE_MTL.replace("Kd 1 0 0", "Kd 0 1 0"));
    let together = folder.ok(&format!("render cube.obj green/cube.obj {OPTIONS}"));
    let [red, green] = pictures(&together)[..] else { panic!("{}", together.stdout) };
    assert!(folder.path("out/small/cube.obj.png").exists());
    assert!(folder.png(red).count_of(0) > 50 && folder.png(green).count_of(1) > 50);
    assert_eq!(pictures(&folder.ok(&format!("render ./green//cube.obj {OPTIONS}"))), [green]);
}

#[test]
fn a_folder_stands_for_the_models_in_it() {
    let folder = Folder::with_cube();
    folder.write("more.obj/deep/CUBE.OBJ", CUBE_OBJ);
    folder.write("._cube.obj", "not a model");
    folder.write("notes/Cargo.toml", "[package]");
    let named = folder.ok(&format!("render cube.obj more.obj/deep/CUBE.OBJ {OPTIONS}"));
    assert_eq!(pictures(&folder.ok(&format!("render . {OPTIONS}"))), pictures(&named));
    let empty = folder.run(&format!("render notes {OPTIONS}"));
    assert!(empty.status == Some(1) && empty.stderr.contains("notes: the folder holds no model"), "{}", empty.stderr);
}

#[test]
fn a_bad_file_is_reported_and_the_rest_go_on() {
    let folder = Folder::with_cube();
    folder.write("bad one.obj", "v 1 2");
    folder.write("list.txt", "\u{feff}\"bad one.obj\"\r\n\r\ngone.stl\r\ncube.obj");
    let from_file = folder.run(&format!("render --files-from list.txt {OPTIONS}"));
    let mut piped = folder.command(&format!("render --files-from - {OPTIONS}"));
    for outcome in [from_file, piped.stdin(fs::File::open(folder.path("list.txt")).unwrap()).output().unwrap().into()] {
        assert_eq!((outcome.status, pictures(&outcome).len()), (Some(1), 1));
        assert!(
            ["bad one.obj:1:", "gone.stl", "2 of 3"].iter().all(|words| outcome.stderr.contains(words)),
            "{}",
            outcome.stderr
        );
    }
    assert_eq!(folder.path("out/small").read_dir().unwrap().count(), 1);
}

#[test]
fn a_reader_that_leaves_early_stops_nothing() {
    let folder = Folder::with(&[("bad.obj", "v 1 2")]);
    (0..5).for_each(|number| folder.write(&format!("models/{number}.obj"), CUBE_OBJ));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let outcome =
        Outcome::from(folder.command(&format!("render models bad.obj {OPTIONS}")).stdout(writer).output().unwrap());
    assert_eq!((outcome.status, folder.path("out/small").read_dir().unwrap().count()), (Some(1), 5));
}

#[test]
#[cfg(unix)]
fn what_a_folder_leaves_out_is_named_and_an_empty_one_stops_nothing() {
    let folder =
        Folder::with(&[("models/a.obj", CUBE_OBJ), ("models/b.STEP", ""), ("models/c.step", ""), ("far/d.obj", "")]);
    std::os::unix::fs::symlink("../far", folder.path("models/linked")).unwrap();
    fs::create_dir(folder.path("empty")).unwrap();
    let outcome = folder.run(&format!("render empty models {OPTIONS}"));
    assert_eq!((outcome.status, pictures(&outcome).len()), (Some(1), 1));
    for words in ["empty: the folder holds no", "models/linked: left out", "models/b.STEP and 1 more: left out"] {
        assert!(outcome.stderr.contains(words), "{}", outcome.stderr);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_list_may_hold_any_name_that_a_file_can_have() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::with(&[]);
    for name in [&b"caf\xe9.obj"[..], b" two\nlines.obj"] {
        fs::write(folder.path("").join(std::ffi::OsStr::from_bytes(name)), CUBE_OBJ).unwrap();
    }
    for (list, count) in [(&b"caf\xe9.obj\n"[..], 1), (b"caf\xe9.obj\0 two\nlines.obj\0", 2)] {
        folder.write("list", list);
        assert_eq!(pictures(&folder.ok(&format!("render --files-from list {OPTIONS}"))).len(), count);
        assert_eq!(folder.path("out/small").read_dir().unwrap().count(), count);
    }
}

#[test]
fn an_existing_picture_is_kept_only_on_request() {
    let folder = Folder::with_cube();
    folder.write("out/small/cube.obj.png", "earlier");
    folder.ok(&format!("render cube.obj --skip-existing {OPTIONS}"));
    assert_eq!(fs::read(folder.path("out/small/cube.obj.png")).unwrap(), b"earlier");
    folder.ok(&format!("render cube.obj {OPTIONS}"));
    assert_eq!(folder.png("out/small/cube.obj.png").width, 32);
}

#[test]
fn options_that_do_not_go_together_are_bad_usage() {
    let folder = Folder::with_cube();
    for arguments in [
        "cube.obj cube.obj -o a.png",
        "cube.obj -o a.png --out-dir a",
        "cube.obj -o a.png --skip-existing",
        "--out-dir a",
        "cube.obj",
    ] {
        assert_eq!(folder.run(&format!("render {arguments}")).status, Some(2), "{arguments}");
    }
}
