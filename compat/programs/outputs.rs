//! Files in memory, the gate for writes, and errors as data.

use turnery::{Diagnostic, Error, ErrorKind, Harness, Info, Loader, Model, Outputs, Result, Severity};

#[test]
fn files_come_from_memory_and_problems_have_places() -> Result<()> {
    let loader = Loader::new().file("a.toml", "object.a.model = 'a.obj'").warn_outside_folder(true);
    let mut scene =
        loader.clone().file("a.obj", "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3").load(["a.toml"])?;
    let warnings: Vec<Diagnostic> = scene.take_diagnostics();
    assert_eq!(
        (Info::of(&scene).triangles, warnings[0].severity(), warnings[0].kind()),
        (1, Severity::Warning, ErrorKind::NotFound)
    );

    let error = loader
        .file("a.toml", "\nflor = true")
        .load(["a.toml"])
        .err()
        .ok_or(Error::of(ErrorKind::Other, "it loaded"))?;
    let problem = &error.diagnostics()[0];
    assert_eq!(
        (error.kind(), problem.file(), problem.line(), problem.column()),
        (ErrorKind::Invalid, Some("a.toml"), Some(2), Some(1))
    );
    assert!(problem.message().contains("flor") && problem.help().is_some_and(|help| help.contains("floor")));
    assert_eq!(Error::new("no").on_line("a", 1).in_file("b").to_string(), "a:1: no");
    assert!(
        Model::readable_extensions().any(|known| known == "gltf")
            && Model::writable_extensions().any(|known| known == "glb")
    );
    Ok(())
}

#[test]
fn inputs_are_kept_and_a_scene_is_saved() -> Result<()> {
    let (folder, outputs) = (tempfile::tempdir().map_err(Error::io)?, Outputs::new());
    let path = folder.path().join("a.toml");
    outputs.write_all([Ok((
        path.clone(),
        "object.a.shape = 'box'\nwidget.b = { kind = 'toggle', anchor = 'top' }".into(),
    ))])?;
    outputs.protect(&path);
    assert_eq!(outputs.check(&path).map_err(|error| error.kind()), Err(ErrorKind::WouldOverwrite));
    assert!(outputs.write(&path, |file| file.write_all(b"")).is_err() && Outputs::unguarded().check(&path).is_ok());

    let mut harness = Harness::new(turnery::load(&path)?);
    harness.set_outputs(outputs.clone()).click("b")?;
    assert_eq!(outputs.save_scene(harness.scene_mut(), &path)?.written(), ["widget.b.value"]);
    Harness::new(turnery::load(&path)?).expect("b")?;
    assert!(outputs.save_model(harness.scene(), folder.path().join("a.stl"))?.is_empty());
    let _app = turnery::App::new("").outputs(outputs.clone());
    outputs.abandon();
    Ok(())
}
