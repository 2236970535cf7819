//! Numbers shown as colours, held to Matplotlib's published viridis.

use turnery::{Backend, ColorBy, Colormap, Material, Mesh};

use crate::{
    pictures::{BACKENDS, assert_pixel, draw, flat_scene},
    playing::{flat, play, refusal, shown, swipe},
};

const VIRIDIS: [[u8; 3]; 3] = [[68, 1, 84], [33, 145, 140], [253, 231, 37]];

#[test]
fn it_is_the_number_that_is_blended_across_a_face_and_it_stops_at_the_range() {
    for backend in BACKENDS {
        let mut scene = flat_scene();
        let sheet = Mesh::cuboid([4.0, 4.0, 0.1]);
        let heat: Vec<f32> = sheet.positions().iter().map(|position| 50.0 + 25.0 * position[0]).collect();
        let id = scene.add(sheet.with_scalars("heat", heat).unwrap()).set_material(Material::unlit([1.0; 3])).id();
        scene.set_color_by(id, ColorBy::new("heat").range(25.0..=75.0).legend(None));
        let picture = draw(backend, &mut scene, 600, 600);
        for (x, color) in [30, 300, 570].into_iter().zip(VIRIDIS) {
            assert_pixel(&picture, [x, 300], color, backend);
        }
        scene.set_color_by(id, ColorBy::new("y").colormap(Colormap::Gray).legend(None));
        assert_pixel(&draw(backend, &mut scene, 100, 100), [50, 0], [254; 3], backend);
        scene.set_color_by(id, None);
        assert_pixel(&draw(backend, &mut scene, 100, 100), [50, 99], [255; 3], backend);
    }
}

#[test]
fn the_legend_reads_the_number_under_a_pointer_or_a_finger() {
    let mut harness = flat("object.wall = { shape = 'box', size = 4, scalars = '10 * x + y', legend = 'Heat' }");
    play(&mut harness, "move 500 250");
    assert_eq!(shown(harness.scene(), "legend").text, "Heat 10.50");
    play(&mut harness, "move 20 20");
    assert_eq!(shown(harness.scene(), "legend").text, "Heat");
    play(&mut harness, &swipe(&[[250.0, 300.0]]));
    assert_eq!(shown(harness.scene(), "legend").text, "Heat -15.00");
}

#[test]
fn a_cloud_takes_a_list_and_an_expression_follows_its_values() {
    let mut harness = flat("object.dots = { shape = 'points', points = [[0, 0, 0], [1, 0, 0]], scalars = [3, 7] }");
    play(&mut harness, "move 502 301");
    assert_eq!(shown(harness.scene(), "legend").text, "dots 7.000");

    let text = "tone_map = 'none'\nwidget.k = { kind = 'slider', anchor = 'top' }\n\
        object.wall = { shape = 'box', size = 4, material = 'unlit', scalars = 'k', range = [0, 1] }";
    let mut harness = flat(text);
    for (steps, color) in [("wait 0", VIRIDIS[0]), ("drag k to 1", VIRIDIS[2])] {
        play(&mut harness, steps);
        assert_pixel(&draw(Backend::Cpu, harness.scene_mut(), 800, 600), [400, 300], color, steps);
    }
}

#[test]
fn a_list_of_the_wrong_length_is_refused() {
    let (message, place) =
        refusal("object.a = { shape = 'points', points = [[0, 0, 0], [1, 0, 0]], scalars = [1, 2, 3] }");
    assert!(message.contains('3') && message.contains('2'), "{message} at {place}");
}
