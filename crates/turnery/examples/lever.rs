//! A widget of your own, from meshes, a constraint and a value: a throttle lever that drives a flywheel.
//!
//! Drag it, or press Tab and use the arrow keys. A script can say `drag throttle to 0.8`.

use turnery::{App, Color, Constraint, Grip, Label, Material, Mesh, Object, ObjectId, Result, Rotation, Scene, Vector};

fn main() -> Result<()> {
    let mut scene = Scene::new();
    scene.set_floor(true).camera_mut().frame_from([0.3, 0.35, 1.0]);
    let steel = Material::pbr(Color::hex(0xd5d9df)).metallic(1.0).roughness(0.3);
    let iron = Material::pbr(Color::hex(0x3a3f48)).roughness(0.5);
    scene.add(Mesh::rounded_cuboid([3.8, 0.36, 1.1], 0.06)).set_material(iron.clone()).set_position([0.0, 0.18, 0.0]);
    let quadrant = scene.add(Mesh::cylinder(0.34, 0.3)).set_material(iron.clone());
    quadrant.set_position([-0.95, 0.4, 0.0]).set_rotation([90.0, 0.0, 0.0]);

    // The parts swing about the widget's origin, from 40 degrees left to 40 right, as the value goes from 0 to 1.
    let swing = Constraint::hinge(-Vector::Z).limits(-40.0..=40.0);
    let mut lever = scene.add_widget(Grip::new(0.0..=1.0, swing).label("Throttle"));
    lever.set_position([-0.95, 0.4, 0.0]);
    lever.add_part(Mesh::cylinder(0.1, 0.4)).set_material(steel.clone()).set_rotation([90.0, 0.0, 0.0]);
    lever.add_part(Mesh::cylinder(0.035, 1.2)).set_material(steel.clone()).set_position([0.0, 0.6, 0.0]);
    let knob = lever.add_part(Mesh::sphere(0.15)).set_position([0.0, 1.25, 0.0]).id();
    let throttle = lever.id();

    let wheel = add_flywheel(&mut scene, &steel, &iron);
    let readout = scene.add(Object::group()).set_position([-0.95, 0.18, 0.555]).id();

    App::new("Lever").run(scene, move |scene, frame| {
        let opening = scene.value(throttle);
        // Reading the clock asks for more frames, so the window sleeps while the throttle is shut.
        if opening > 0.0 {
            scene[wheel].rotate(Rotation::about(-Vector::Z, 720.0 * opening * frame.elapsed()));
        }
        let root = Some(throttle.object());
        let is_lit = frame.pointer().and_then(|pointer| pointer.object()) == root || scene.focused_widget() == root;
        scene[knob].set_color(Color::hex(if is_lit { 0xf2604f } else { 0xc9302c }));
        let text = format!("Throttle {:.0}%", 100.0 * opening);
        scene[readout].set_label(&Label::new(text).height(0.11).color(Color::WHITE));
    })
}

fn add_flywheel(scene: &mut Scene, steel: &Material, iron: &Material) -> ObjectId {
    let post = scene.add(Mesh::rounded_cuboid([0.22, 1.0, 0.14], 0.03));
    post.set_material(iron.clone()).set_position([1.0, 0.8, -0.16]);
    let wheel = scene.add(Object::group()).set_position([1.0, 1.2, 0.0]).id();
    let brass = Material::pbr(Color::hex(0xe0b060)).metallic(1.0).roughness(0.3);
    for mesh in [Mesh::torus(0.68, 0.08), Mesh::cylinder(0.12, 0.2)] {
        scene.add_child(wheel, mesh).set_material(brass.clone()).set_rotation([90.0, 0.0, 0.0]);
    }
    let spoke = Mesh::cylinder(0.028, 1.36);
    for degrees in [0.0, 60.0, 120.0] {
        scene.add_child(wheel, &spoke).set_material(steel.clone()).set_rotation([0.0, 0.0, degrees]);
    }
    wheel
}
