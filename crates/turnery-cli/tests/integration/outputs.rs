//! No command loses a file, or leaves half of one.

use std::{collections::BTreeMap, fs, path::PathBuf};

use crate::folder::Folder;

const SMALL: &str = "--size 16x16 --backend cpu";
const CHAIR: &str = "mtllib chair.mtl\nusemtl wood\nv 0 0 0\nv 1 0 0\nv 0 1 0\no leg\nf 1 2 3\no seat\nf 3 2 1\n";

/// A model with a library and a texture, all named `chair`.
fn chair() -> Folder {
    let folder = Folder::with(&[("chair.obj", CHAIR), ("chair.mtl", "newmtl wood\nmap_Kd chair.png\n")]);
    folder.ok("render demo:starter -o chair.png --size 4x4 --backend cpu");
    folder
}

fn contents(folder: &Folder) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder.path("")).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
    files.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

/// The command changes nothing and names the file that it kept; with `--force` it replaces that file.
#[track_caller]
fn assert_kept_unless_forced(folder: &Folder, arguments: &str, kept: &str) {
    let (before, outcome) = (contents(folder), folder.run(arguments));
    assert_eq!(outcome.status, Some(1), "{arguments}\n{}", outcome.stderr);
    assert!(outcome.stderr.contains(kept) && outcome.stderr.contains("--force"), "{}", outcome.stderr);
    assert!(contents(folder) == before, "{arguments}");
    folder.ok(&format!("{arguments} --force"));
    assert_ne!(fs::read(folder.path(kept)).unwrap(), before[&folder.path(kept)], "{arguments}");
}

#[test]
fn nothing_that_the_run_read_is_replaced() {
    for (arguments, kept) in [
        (&*format!("render chair.obj -o chair.png {SMALL}"), "chair.png"),
        (&format!("render sub/../chair.obj -o ./sub/../chair.png {SMALL}"), "chair.png"),
        (&format!("render room.toml -o chair.png {SMALL}"), "chair.png"),
        (&format!("render walk.glb --texture f0.png -o f%d.png --duration 0.1 {SMALL}"), "f0.png"),
        (&format!("render walk.glb --texture walk.glb.png --out-dir . {SMALL}"), "walk.glb.png"),
        (&format!("render walk.glb --play script.png -o script.png {SMALL}"), "script.png"),
        ("play chair.obj shot.script --size 16x16", "chair.png"),
        ("export chair.obj --object leg -o chair.obj", "chair.obj"),
        ("export walk.glb --object leg -o walk.glb", "walk.glb"),
    ] {
        let folder = chair();
        folder.ok("export chair.obj -o walk.glb");
        for (name, text) in [("sub/empty", ""), ("room.toml", "object.a.model = 'chair.obj'"), ("script.png", "wait 1")]
        {
            folder.write(name, text);
        }
        folder.write("shot.script", "snapshot chair.png");
        for copy in ["f0.png", "walk.glb.png"] {
            fs::copy(folder.path("chair.png"), folder.path(copy)).unwrap();
        }
        assert_kept_unless_forced(&folder, arguments, kept);
    }
}

#[test]
fn another_models_side_files_are_kept_and_our_own_are_replaced() {
    let folder = chair();
    fs::rename(folder.path("chair.obj"), folder.path("stool.obj")).unwrap();
    assert_kept_unless_forced(&folder, "export demo:starter -o chair.obj", "chair.mtl");

    let folder = chair();
    fs::copy(folder.path("chair.png"), folder.path("out-texture0.png")).unwrap();
    assert_kept_unless_forced(&folder, "export chair.obj -o out.obj", "out-texture0.png");
    // The export in between leaves a texture that no library names.
    for source in ["chair.obj", "demo:starter", "chair.obj"] {
        folder.ok(&format!("export {source} -o out.obj"));
    }

    // As the first release wrote them.
    folder.write("old.mtl", "newmtl material0\nKd 1 1 1\nKs 0 0 0\nNs 32\nd 1\nillum 2\nmap_Kd ./old-texture0.png\n");
    fs::copy(folder.path("chair.png"), folder.path("old-texture0.png")).unwrap();
    folder.ok("export chair.obj -o old.obj");
}

#[test]
fn an_output_of_several_files_is_all_or_nothing() {
    let folder = chair();
    folder.ok("export demo:starter -o out.obj");
    fs::remove_file(folder.path("out.obj")).unwrap();
    for (name, text) in [("out.obj/in the way", ""), ("f0.png", "earlier"), ("f2.png/in the way", "")] {
        folder.write(name, text);
    }
    let before = contents(&folder);
    for arguments in ["export chair.obj -o out.obj", &format!("render chair.obj -o f%d.png --duration 0.2 {SMALL}")] {
        assert_eq!(folder.run(arguments).status, Some(1));
        assert!(contents(&folder) == before, "{arguments}");
    }
}

#[test]
fn a_recording_replaces_only_a_script() {
    let folder = Folder::with(&[("other.toml", "floor = true"), ("notes.toml", "# To do"), ("old.script", "wait 1")]);
    for (script, is_refused) in [("other.toml", true), ("notes.toml", true), ("old.script", false)] {
        // There is no display, so the window that would come next fails in its turn.
        let outcome = folder.run(&format!("demo starter --record {script}"));
        assert_eq!(outcome.stderr.contains("it is not a script"), is_refused, "{}", outcome.stderr);
    }
    assert!(!folder.run("demo starter --record other.toml --force").stderr.contains("not a script"));
}

#[test]
#[cfg(unix)]
fn an_output_goes_through_links_and_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = chair();
    for name in ["a.png", "a.gif", "a.stl", "a.obj"] {
        let (link, real) = (folder.path(name), folder.path(&format!("store/{name}")));
        folder.write("store/empty", "");
        symlink(format!("store/{name}"), &link).unwrap();
        let arguments = match name {
            "a.png" => format!("render chair.obj -o {name} {SMALL}"),
            "a.gif" => format!("render chair.obj -o {name} --duration 0.1 {SMALL}"),
            _ => format!("export chair.obj -o {name}"),
        };
        folder.ok(&arguments);
        let first = fs::read(&real).unwrap();
        fs::write(&real, "earlier").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        folder.ok(&arguments);
        assert!(link.is_symlink() && fs::read(&real).unwrap() == first, "{name}");
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640, "{name}");
    }
    symlink("chair.png", folder.path("b.png")).unwrap();
    assert_kept_unless_forced(&folder, &format!("render chair.obj -o b.png {SMALL}"), "chair.png");
}

#[test]
#[cfg(unix)]
fn a_signal_leaves_no_temporary_file() {
    use std::{os::unix::process::ExitStatusExt, process::Command};
    let folder = chair();
    // A pipe with no reader holds the export up, with its side files written but not yet in place.
    assert!(Command::new("mkfifo").arg(folder.path("out.obj")).status().unwrap().success());
    let names = || folder.path("").read_dir().unwrap().count();
    let before = names();
    for signal in [2, 15] {
        let mut export = folder.command("export chair.obj -o out.obj").spawn().unwrap();
        while names() < before + 2 {
            assert!(export.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", export.id())]).status().unwrap();
        assert_eq!((export.wait().unwrap().signal(), names()), (Some(signal), before));
    }
}
