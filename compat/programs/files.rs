//! Opening and saving files.

use std::path::{Path, PathBuf};

use turnery::{
    Backend, Color, Demo, Error, Harness, Info, Loader, Mapping, Model, Renderer, Result, Scene, Script, Up,
};

fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("files").join(name)
}

#[test]
fn models_open_and_are_saved() -> Result<()> {
    let folder = tempfile::tempdir().map_err(|cause| Error::new(cause).at("the scratch folder"))?;
    let loader = Loader::new().up(Up::Z).texture(turnery::load_texture(file("flat.png"))?).mapping(Mapping::Planar);
    let loader = loader.background(Color::BLACK).on_progress(|share| assert!(share <= 1.0)).on_file(|_: &Path| {});
    let mut scene = loader.load([file("wedge.obj")])?;
    scene.set_environment(turnery::load_environment(file("sky.hdr"))?);
    Renderer::new(Backend::Auto)?.render(&mut scene, 32, 32)?.save(folder.path().join("wedge.png"))?;
    turnery::save_model(&scene, folder.path().join("wedge.stl"))?;
    let info = Info::of(&turnery::load(folder.path().join("wedge.stl"))?);
    assert_eq!((info.objects, info.vertices, info.triangles, info.lines, info.points), (1, 3, 1, 0, 0));
    assert_eq!((info.materials, info.textures, info.lights, info.animated), (1, 0, 0, false));
    assert_eq!((info.bounds, info.area), (Some([[0.0; 3], [4.0, 3.0, 0.0]]), 6.0));

    let mut scene = Scene::new();
    scene.add(&Model::load(file("slide.gltf"))?.with_animation("go")?);
    scene.advance(2.0 / 4.0);
    assert_eq!(scene.bounds().map(|bounds| bounds.min().z), Some(0.5));
    let model = Model::from_bytes("a.obj", b"mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")?;
    assert!(model.warnings()[0].contains("gone.mtl") && scene.take_warnings().is_empty());
    Ok(())
}

#[test]
fn scene_files_open_and_are_played() -> Result<()> {
    let folder = tempfile::tempdir().map_err(Error::new)?;
    let mut harness = Harness::new(turnery::load(file("motion.toml"))?);
    harness.play(&Script::load(file("motion.script"))?)?;
    let mut scene = Loader::new().set("horn", "true").time(2.0).load([file("controls.toml")])?;
    scene.set_view_size(64.0, 48.0);
    Harness::new(scene).expect("abs(held - 2) < 0.001")?.snapshot(folder.path().join("controls.png"))?;
    // Without the feature `player`, there is no page.
    match Loader::new().page([file("controls.toml")]) {
        Ok(page) if page.warnings().is_empty() && page.html().contains("<canvas") => {
            page.save(folder.path().join("a.html"))?
        }
        other => assert!(other.is_err_and(|error| error.to_string().contains("player"))),
    }
    let demo = Demo::named("desk")?;
    assert!(Demo::all().iter().any(|other| other.name() == demo.name()) && demo.source().contains(demo.summary()));
    assert!(turnery::scene_schema().starts_with('{'));
    Ok(())
}
