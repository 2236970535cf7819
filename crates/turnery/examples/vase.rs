//! A slider recolours a turned vase.

use turnery::{App, Color, Mesh, Result, Scene, Slider};

fn main() -> Result<()> {
    let mut scene = Scene::new();
    scene.set_floor(true);
    let vase = scene.add(Mesh::lathe(|t| 0.5 - 0.2 * (3.4 * t).sin())).id();
    let slider = Slider::new(0.0..=360.0).label("Hue").value(200.0);
    let hue = scene.add_widget(slider).set_position([0.0, -0.85, 1.1]).set_rotation([-40.0, 0.0, 0.0]).id();

    App::new("Vase").run(scene, move |scene, _frame| {
        let color = Color::hsv(scene.value(hue), 0.7, 0.85);
        scene[vase].set_color(color);
    })
}
