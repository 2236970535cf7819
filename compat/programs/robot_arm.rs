//! Two dials drive a two-joint arm, and a test finds its hand where trigonometry puts it.

use turnery::{Anchor, App, Backend, Dial, Frame, Harness, Mesh, Object, Result, Scene, Vector};

fn arm() -> (Scene, impl FnMut(&mut Scene, &Frame)) {
    let mut scene = Scene::new();
    let shoulder = scene.add(Object::group()).id();
    scene.add_child(shoulder, Mesh::cuboid([2.0, 0.2, 0.2])).set_position([1.0, 0.0, 0.0]);
    let elbow = scene.add_child(shoulder, Object::group()).set_position([2.0, 0.0, 0.0]).id();
    scene.add_child(elbow, Mesh::cuboid([1.0, 0.15, 0.15])).set_position([0.5, 0.0, 0.0]);
    scene.add_child(elbow, Mesh::sphere(0.15)).set_name("hand").set_position([1.0, 0.0, 0.0]);
    let joints = [("shoulder", shoulder), ("elbow", elbow)].map(|(name, joint)| {
        (joint, scene.add_widget(Dial::new(-135..=135).value(0).step(1).name(name).anchor(Anchor::Bottom)).id())
    });
    (scene, move |scene: &mut Scene, _: &Frame| {
        for (joint, dial) in joints {
            let degrees = scene.value(dial);
            scene[joint].set_rotation([0.0, 0.0, degrees]);
        }
    })
}

#[expect(dead_code, reason = "it needs a display, so it is only built")]
fn main() -> Result<()> {
    let (scene, update) = arm();
    let app = App::new("Arm").size(800, 600).backend(Backend::Auto).record("arm.script");
    let (remote, opener) = (app.remote(), app.remote());
    std::thread::spawn(move || {
        remote.reload(arm().0);
        remote.notice("Reloaded");
        remote.close();
    });
    let app = app.on_file_drop(move |paths| turnery::load(&paths[0]).into_iter().for_each(|scene| opener.open(scene)));
    app.on_start(|backend| println!("{backend}")).run(scene, update)
}

#[test]
fn the_hand_follows_the_dials() -> Result<()> {
    let (scene, update) = arm();
    let mut harness = Harness::with_update(scene, update);
    harness.drag("shoulder", 30.0)?.drag("elbow", 60.0)?;
    let scene = harness.scene();
    let hand = scene.world_matrix(scene.find("hand").unwrap()).point(Vector::ZERO);
    assert!((hand - Vector::new(3f32.sqrt(), 2.0, 0.0)).length() < 1e-5, "{hand:?}");
    Ok(())
}
