//! Each back end checks the other.

use std::{f32::consts::TAU, path::Path};

use turnery::{
    Anchor, Background, Color, Dial, Label, Light, MapSlot, Mapping, Material, Mesh, Panel, Scene, Slider, Term,
    Texture, Toggle,
};

use crate::pictures::{BACKENDS, draw};

/// Fails if, in more than `percent` of the pixels, a premultiplied channel differs by over 24 of 255.
#[track_caller]
fn assert_alike(name: &str, scene: &mut Scene, percent: f64) {
    assert_alike_at([640, 360], name, scene, percent);
}

#[track_caller]
fn assert_alike_at([width, height]: [u32; 2], name: &str, scene: &mut Scene, percent: f64) {
    let pictures = BACKENDS.map(|backend| draw(backend, scene, width, height));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    for (picture, backend) in pictures.iter().zip(BACKENDS) {
        picture.save(folder.join(format!("{name}-{backend:?}.png"))).unwrap();
    }
    let [gpu, cpu] = pictures.each_ref().map(|picture| picture.rgba().as_chunks::<4>().0);
    let share_apart = |other: &mut dyn Iterator<Item = &[u8; 4]>| {
        let channel =
            |pixel: &[u8; 4], index: usize| i32::from(pixel[3]) * if index < 3 { pixel[index].into() } else { 255 };
        let apart = cpu
            .iter()
            .zip(other)
            .filter(|(a, b)| (0..4).any(|index| (channel(a, index) - channel(b, index)).abs() > 24 * 255));
        100.0 * apart.count() as f64 / cpu.len() as f64
    };
    assert!(share_apart(&mut std::iter::repeat(&cpu[0])) > 4.0 * percent, "{name} is too empty to tell");
    let apart = share_apart(&mut gpu.iter());
    assert!(apart < percent, "{name}: {apart:.2}% of the pixels differ; both pictures are in {}", folder.display());
}

/// Two rows of a vase in each material, on the studio's floor.
fn shelf(materials: impl IntoIterator<Item = Material>) -> Scene {
    let (mut scene, vase) = (Scene::new(), Mesh::lathe(|t| 0.6 + 0.25 * (3.0 * t).sin()));
    for (index, material) in materials.into_iter().enumerate() {
        let position = [(index % 4) as f32 * 2.2, 0.0, (index / 4) as f32 * -3.0];
        scene.add(&vase).set_position(position).set_rotation([0.0, 40.0, 0.0]).set_material(material);
    }
    scene.set_floor(true);
    scene
}

/// Solids on a floor of their own, seen from above and in front.
fn still_life() -> Scene {
    let mut scene = Scene::new();
    scene.camera_mut().set_position([2.0, 3.5, 7.0]).look_at([0.0, 0.6, 0.0]);
    scene.add(Mesh::plane([40.0, 40.0])).set_material(Material::phong(Color::hex(0xc8c4bc)).specular(0.0));
    scene.add(Mesh::sphere(0.8)).set_position([-1.6, 0.8, 0.0]).set_color(Color::hex(0xd8503c));
    scene.add(Mesh::torus(0.7, 0.2)).set_position([0.3, 1.0, -0.5]).set_rotation([60.0, 0.0, 20.0]);
    scene
        .add(Mesh::cuboid([1.0; 3]))
        .set_position([2.0, 0.7, 0.4])
        .set_scaling([-1.0, 1.4, 0.5])
        .set_color(Color::hex(0x4caf6e));
    scene.add(Mesh::cylinder(0.012, 2.0)).set_position([-0.3, 1.0, 1.8]);
    scene
}

fn texture_of(texel: impl Fn(f32, f32) -> [f32; 4]) -> Texture {
    let bytes = (0..64 * 64).flat_map(|index| texel((index % 64) as f32 / 64.0, (index / 64) as f32 / 64.0));
    Texture::from_rgba(64, 64, &bytes.map(|part| (part * 255.0) as u8).collect::<Vec<_>>()).unwrap()
}

#[test]
fn materials_and_their_maps() {
    let (gold, grey) = (Color::hex(0xe8b85a), Color::hex(0x9098a0));
    let waves = texture_of(|u, v| [0.5 + 0.3 * (TAU * 8.0 * u).sin(), 0.5 + 0.3 * (TAU * 4.0 * v).sin(), 0.9, 1.0]);
    let mut scene = shelf([
        Material::default(),
        Material::pbr(gold).metallic(1.0).roughness(0.2),
        Material::pbr(Color::hex(0xc03028)).roughness(0.7),
        Material::phong(grey).map(MapSlot::Normal, waves.clone()),
        Material::unlit(gold),
        Material::pbr(grey).metallic(1.0).roughness(1.0).map(MapSlot::MetalRough, waves.clone()),
        Material::pbr(grey).map(MapSlot::Occlusion, waves),
        Material::phong(Color::BLACK).emissive(gold).map(MapSlot::Emissive, Texture::checker()),
    ]);
    assert_alike("materials", &mut scene, 0.5);
    for term in [Term::Ambient, Term::Diffuse, Term::Specular, Term::Normal, Term::Uv] {
        scene.inspection_mut().term = term;
        assert_alike(&format!("{term:?}"), &mut scene, 0.5);
    }
}

#[test]
fn mappings() {
    let mappings =
        [Mapping::Uv, Mapping::Planar, Mapping::View, Mapping::Triplanar, Mapping::Cylindrical, Mapping::Spherical];
    let checked = Material::phong(Color::WHITE).texture(Texture::checker());
    assert_alike("mappings", &mut shelf(mappings.map(|mapping| checked.clone().mapping(mapping))), 1.0);
}

#[test]
fn a_texture_that_runs_to_the_horizon() {
    let mut scene = Scene::new();
    scene.camera_mut().set_position([0.0, 1.0, 0.0]).look_at([1.0, 0.3, -4.0]);
    // Smooth, because software drivers have no anisotropic filter and would blur sharp lines.
    let plaid = texture_of(|u, v| [0.5 + 0.3 * (TAU * u).sin(), 0.5 + 0.3 * (TAU * v).sin(), 0.3, 1.0]);
    scene.add(Mesh::plane([200.0; 2])).set_material(Material::unlit(Color::WHITE).texture(plaid).repeat([20.0; 2]));

    assert_alike("horizon", &mut scene, 3.0);
}

#[test]
fn holes_blending_and_a_transparent_background() {
    let spots = texture_of(|u, v| [0.8, 0.3, v, 0.5 + 0.5 * (TAU * 4.0 * u).sin() * (TAU * 2.0 * v).sin()]);
    let spotted = Material::phong(Color::WHITE).texture(spots);
    let glass = Material::default().opacity(0.4);
    let mut scene =
        shelf([spotted.clone().alpha_cutoff(0.4), spotted, glass.clone(), glass.two_sided(false), Material::default()]);
    assert_alike("alpha", &mut scene, 1.0);
    assert_alike("transparent", scene.set_background(Background::Transparent), 1.0);
}

#[test]
fn hard_and_soft_shadows_from_each_kind_of_light() {
    for (name, kind) in
        [("sun", Light::directional as fn([f32; 3]) -> Light), ("point", Light::point), ("spot", Light::spot)]
    {
        for softness in [0.0, 0.8] {
            let mut scene = still_life();
            scene.add_light(kind([-4.0, 5.0, 3.0])).set_softness(softness).set_intensity(0.8);
            scene.add_light(kind([5.0, 4.0, -2.0])).set_softness(softness).set_color(Color::hex(0x6070a0));
            assert_alike(&format!("{name}-{softness}"), &mut scene, 1.0);
        }
    }
}

#[test]
fn soft_shadows_in_a_picture_so_large_that_the_gpu_works_them_out_more_coarsely() {
    let mut scene = still_life();
    scene.add_light(Light::directional([-4.0, 5.0, 3.0])).set_softness(0.8);
    scene
        .add(Mesh::cuboid([1.0, 1.0, 0.1]))
        .set_position([1.0, 0.5, 2.0])
        .set_material(Material::default().opacity(0.4));
    assert_alike_at([1000, 900], "large", &mut scene, 0.5);
}

#[test]
fn as_many_shadows_as_the_gpus_mask_holds_and_more_after_a_light_that_casts_none() {
    for count in [12, 13] {
        let mut scene = still_life();
        scene.set_ambient(0.0).add_light(Light::directional([0.0, 1.0, 1.0])).set_shadows(false).set_intensity(0.02);
        for index in 0..count {
            // Each group of four has a colour of its own, so that a light that reads another's shadow shows.
            let (angle, color) = (index as f32 * 0.5, [0xff0000, 0x00ff00, 0x0000ff, 0xffffff][index / 4]);
            let light = scene.add_light(Light::directional([angle.cos(), 1.0, angle.sin()]));
            light.set_softness(0.4).set_color(Color::hex(color)).set_intensity(0.3).show_depth(index == 5);
        }
        assert_alike(&format!("lights-{count}"), &mut scene, 1.0);
    }
}

#[test]
fn a_shadow_map_that_is_being_studied() {
    for (name, bias, softness) in [("coarse", None, 0.0), ("acne", Some(0.0), 0.0), ("detached", Some(0.1), 0.6)] {
        let mut scene = still_life();
        let light = scene.add_light(Light::spot([-2.5, 3.0, 1.5]));
        light.set_softness(softness).set_bias(bias).set_resolution(Some(96)).show_frustum(true).show_depth(true);
        assert_alike(name, &mut scene, 1.5);
    }
}

#[test]
fn lines_points_and_a_parallel_view() {
    let mut scene = shelf([Material::default()]);
    let coil = |count: u16, radius: f32| {
        (0..count)
            .map(move |step| f32::from(step) / f32::from(count))
            .map(move |t| [radius * (20.0 * t).cos(), 2.0 * t - 1.0, radius * (20.0 * t).sin()])
    };
    let rainbow = (0..300).map(|step| Color::hsv(step as f32, 0.9, 0.8));
    scene
        .add(Mesh::polyline(coil(300, 1.0)).unwrap().with_colors(rainbow).unwrap())
        .set_material(Material::unlit(Color::WHITE).line_width(4.0));
    scene
        .add(Mesh::points(coil(150, 1.6)).unwrap())
        .set_material(Material::unlit(Color::hex(0xc03028)).point_size(7.0));
    scene.set_grid(true).inspection_mut().bounds = true;
    assert_alike("marks", &mut scene, 1.5);
    scene.camera_mut().set_orthographic(3.5);
    assert_alike("parallel", &mut scene, 2.0);
}

#[test]
fn text_and_pinned_widgets() {
    let mut scene = still_life();
    let panel = scene.add(Panel::column().label("Controls").anchor(Anchor::TopLeft)).id();
    scene.add_widget(Slider::new(0.0..=1.0).label("Quartz glyph size").value(0.4)).set_parent(panel);
    scene.add_widget(Toggle::new("Jinxed wizards")).set_parent(panel);
    scene.add_widget(Dial::new(0.0..=11.0).label("Volume").anchor(Anchor::BottomRight));
    scene
        .add(Label::new("Sphinx of black quartz, judge my vow").height(0.14).color(Color::BLACK))
        .set_position([1.0, 2.2, 0.0]);
    assert_alike("widgets", &mut scene, 1.0);
}

#[test]
fn figures_are_alike() {
    let mut scene = crate::playing::scene(include_str!("../../../../compat/files/figures.toml"));
    scene.advance(2.0);
    assert_alike_at([960, 540], "figures", &mut scene, 1.0);
}
