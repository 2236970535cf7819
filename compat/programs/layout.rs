use turnery::{Anchor, Harness, Mesh, Result, Scene, Slider, Theme};

#[test]
fn a_scene_adapts_and_is_reset() -> Result<()> {
    let mut scene = Scene::new();
    scene.set_adaptive_layout(true).set_theme(Theme::Light).set_description("A ball.");
    assert!(scene.adaptive_layout() && scene.theme() == Theme::Light && scene.description() == "A ball.");
    scene.add(Mesh::sphere(1.0));
    scene.add_widget(Slider::new(0..=10).step(1).label("Size").anchor(Anchor::Left));
    scene.set_view_size(390.0, 844.0);
    Harness::new(scene).drag("size", 4.0)?.expect("size == 4")?.reset().expect("size == 0")?;
    Ok(())
}
