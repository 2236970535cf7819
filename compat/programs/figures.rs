//! Labels, notes, axes, plots, trails, cuts and slides.

use turnery::{
    Anchor, Axes, Color, Cut, Font, Label, Material, Mesh, Note, Plot, Result, RichText, Scene, Slide, Slider, Value,
};

#[test]
fn a_figure_is_explained() -> Result<()> {
    let mut scene = Scene::new();
    scene.set_font(&Font::with_formulas());
    scene.add(Axes::new().x(-2..=2).y(-2..=2).z(-2..=2).labels(["$u$", "$v$", "$w$"]).grid(false));
    let ball = scene.add(Mesh::implicit([3.0; 3], 16, |[x, y, z]| x * x + y * y + z * z - 1.0)).set_name("ball").id();
    scene.add(Mesh::extrude(&[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]], &[], 0.1));
    scene.add(Mesh::field([4.0; 3], [2; 3], |point| point));
    scene
        .add(Mesh::streamline([1.0, 0.0, 0.0], 3.0, |[x, y, _]| [-y, x, 0.0]))
        .set_material(Material::default().dash(6.0));
    scene.add(Label::rich("$a^2$"));
    scene.add(Mesh::rich_text(&RichText::literal("$5"), 0.2, &Font::default()));
    scene.set_label(ball, RichText::new("$r = {{radius:.1}}$").values([Value::Number(1.0)]));
    scene.set_trail(ball, 2.0).set_cut(ball, Cut::new([0.0, 0.0, 1.0], 0.0).color(Color::WHITE));
    scene.add(Note::new("Pinned").name("pinned").anchor(Anchor::Top).color(Color::WHITE));
    scene.add(Note::new("Callout").at(ball));
    let plot = scene.add(Plot::over(0..=6).curve(f64::sin).range(-1..=1)).id();
    scene.set_plot(plot, Plot::history(5.0, [1.0]).name("past").label("Past").anchor(Anchor::Right));
    let size = scene.add_widget(Slider::new(0..=4).name("size").play(4).anchor(Anchor::Bottom)).id();
    scene.advance(1.0);
    assert_eq!(scene.value(size), 1.0);

    scene.add_slide(Slide::new("First").from([0.0, 0.0, 1.0]).up([0.0, 1.0, 0.0]))?;
    let second = Slide::new("Second").set("size", Value::Number(3.0));
    scene.add_slide(second.position([0.0, 0.0, 9.0]).look_at([0.0; 3]).fov(40.0).height(5.0))?;
    scene.show_slide(1).advance(1.0);
    assert_eq!((scene.slide_count(), scene.value(size), scene.trail(ball)), (2, 3.0, 2.0));
    assert_eq!(
        scene.cut(ball).map(|cut| (cut.normal().z, cut.at(), cut.get_color())),
        Some((1.0, 0.0, Some(Color::WHITE)))
    );
    assert_eq!(scene.label(ball).map(RichText::source), Some("$r = {{radius:.1}}$"));
    let boxes = scene.screen_boxes();
    assert!(boxes.iter().any(|shown| shown.name == "ball" && shown.text == "$r = 1.0$" && shown.bounds[2] > 0.0));
    assert_eq!(scene.take_warnings(), [""; 0]);
    Ok(())
}
