use turnery::{Color, MapSlot, Material, Scene, Texture};

#[test]
fn occlusion_glass_and_varnish() {
    let mut scene = Scene::new();
    scene.set_occlusion(true).set_occlusion_distance(Some(0.5));
    assert_eq!((scene.occlusion(), scene.occlusion_distance()), (true, Some(0.5)));
    let glass = Material::pbr(Color::WHITE).transmission(1.0).clearcoat(0.5).map(MapSlot::Finish, Texture::checker());
    assert_eq!((glass.get_transmission(), glass.get_clearcoat()), (1.0, 0.5));
}
