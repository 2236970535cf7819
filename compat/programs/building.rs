//! Shapes, the scene's tree, motion, rays, lights and materials.

use turnery::{
    Align, Backend, Background, Bounds, Color, Control, Environment, Interpolation, Knots, Label, Lathe, Light,
    MapSlot, Mapping, Material, Mesh, Object, ObjectId, Part, PickProxy, Playback, Ray, Renderer, Result, Rotation,
    Scene, Spline, Surface, Term, Texture, ToneMap, Track, Tube, Vector,
};

#[track_caller]
fn assert_near(found: Vector, expected: [f32; 3]) {
    assert!((found - Vector::from(expected)).length() < 0.01, "{found:?} is not {expected:?}");
}

#[test]
fn shapes_have_their_sizes() -> Result<()> {
    let (line, corners) = (Spline::new([[0.0, -1.0, 0.0], [0.0, 1.0, 0.0]]), [[-1.0; 3], [1.0; 3], [0.0, 1.0, 0.0]]);
    let sheet = |u: f32, v: f32| [2.0 * u, 2.0 * v, 2.0 * u];
    let triangle = Mesh::from_triangles(corners, [[0, 1, 2]])?.with_normals([Vector::Z; 3])?;
    assert_eq!(
        (triangle.positions(), triangle.triangles(), triangle.triangle_count()),
        (&corners[..], &[[0, 1, 2]][..], 1)
    );
    let two_across: [Mesh; 17] = [
        Mesh::sphere(1.0),
        Mesh::cuboid([2.0; 3]),
        Mesh::rounded_cuboid([2.0; 3], 0.2),
        Mesh::cylinder(1.0, 2.0),
        Mesh::cone(1.0, 2.0),
        Mesh::lathe(|_| 1.0),
        Lathe::new(|_| 1.0).derivative(|_| 0.0).segments([4, 16]).caps(true).sweep(270.0).into(),
        Lathe::profile([[1.0, 0.0], [0.5, 2.0]]).smooth(false).into(),
        Mesh::surface(sheet),
        Surface::new(sheet).derivatives(|_, _| [[2.0, 0.0, 2.0], [0.0, 2.0, 0.0]]).segments([2, 2]).into(),
        Mesh::tube(&line, 1.0),
        Tube::new(&line, 1.0).segments([2, 16]).into(),
        Tube::varying(&line, |u| u).caps(false).into(),
        triangle.with_uvs([[0.0; 2]; 3])?.with_colors([Color::WHITE; 3])?,
        Mesh::lines([[corners[0], corners[1]]])?,
        Mesh::polyline(corners)?,
        Mesh::points(corners)?,
    ];
    let size = |mesh: Mesh| mesh.bounds().unwrap().size();
    two_across.into_iter().for_each(|mesh| assert_near(size(mesh), [2.0; 3]));
    assert_near(size(Mesh::plane([1.0, 2.0])), [1.0, 0.0, 2.0]);
    assert_near(size(Mesh::torus(1.0, 0.5)), [2.5, 0.5, 2.5]);
    assert!(
        (size(Mesh::arrow(Vector::Y, 0.1)).y - 1.0).abs() < 0.01 && (size(Mesh::text("H", 1.0)).y - 1.0).abs() < 0.01
    );
    Ok(())
}

struct Post;

impl Part for Post {
    fn add_to(self, scene: &mut Scene) -> ObjectId {
        scene.add(Mesh::cuboid([2.0; 3])).set_name("post").id()
    }
}

#[test]
fn objects_move_with_their_parents() -> Result<()> {
    let mut scene = Scene::new();
    let group = scene.add(Object::group()).translate(Vector::X).rotate([0.0, 90.0, 0.0]).scale([2.0; 3]).id();
    let post = scene.add_child(group, Post).set_position([1.0, 0.0, 0.0]).set_scaling([0.5; 3]).id();
    let (matrix, bounds) = (scene.world_matrix(post), scene.bounds_of(post).unwrap());
    assert_near(bounds.center(), [1.0, 0.0, -2.0]);
    assert_near(bounds.max() - scene.bounds().unwrap().min(), [2.0; 3]);
    assert_near(matrix.inverse().unwrap().direction(Vector::X.cross(Vector::Y).normalized()), [-1.0, 0.0, 0.0]);
    assert_eq!((matrix.columns()[12], scene[post].parent(), scene[group].children()), (1.0, Some(group), &[post][..]));
    assert_near(scene[group].rotation().inverse() * (Rotation::about(Vector::Y, 90.0) * Vector::X), [1.0, 0.0, 0.0]);
    assert_near(Rotation::facing(Vector::X, Vector::Y) * (Rotation::IDENTITY * Vector::Z), [1.0, 0.0, 0.0]);
    scene.reparent(post, None)?;
    scene.remove(group);
    let object = scene.get_mut(post).unwrap().set_visible(false).set_color(Color::hex(0xff0000));
    assert_eq!((object.name(), object.is_visible(), object.color().to_string()), ("post", false, "#ff0000".into()));
    assert_eq!(object.position().dot(object.scaling()), 0.5);
    assert!(scene.get(group).is_none() && scene.objects().all(|object| object.mesh().is_some()));
    Ok(())
}

#[test]
fn tracks_and_paths_move_things() -> Result<()> {
    let mut scene = Scene::new();
    let path = Spline::new([[0.0; 3], [4.0, 0.0, 0.0]]).closed(false).knots(Knots::Chordal).constant_speed(true);
    assert_near(path.point(0.5) + path.tangent(0.5) * path.length(), [6.0, 0.0, 0.0]);
    let progress = Track::new([(0.0, 0.0), (2.0, 1.0)])?.interpolation(Interpolation::Linear).playback(Playback::Loop);
    assert_eq!(progress.sample(3.0), 0.5);
    let [cart, lift] = [scene.add(Post).id(), scene.add(&path).id()];
    scene.follow(cart, &path, progress.clone());
    scene.follow_with_camera(&path, progress, Some(Vector::Z));
    scene.animate(lift, Track::new([(0.0, Vector::ZERO), (2.0, Vector::Y)])?, Object::set_position);
    scene.advance(1.0);
    scene.stop(cart);
    scene.stop_camera();
    scene.advance(0.5);
    assert_near(scene[cart].position() + scene[lift].position() + scene.camera().position(), [4.0, 0.75, 0.0]);
    assert_near(scene.camera().target(), [0.0, 0.0, scene.time() as f32 - 0.5]);
    Ok(())
}

#[test]
fn rays_hit() {
    let mut scene = Scene::new();
    let post = scene.add(Post).id();
    scene.camera_mut().set_position([0.0, 0.0, 5.0]).look_at(Vector::ZERO).set_up(Vector::Y).set_orthographic(4.0);
    scene.set_view_size(400.0, 400.0);
    let ray = Ray::new([0.5, 0.25, 5.0], -Vector::Z);
    let hit = scene.pick(ray).unwrap();
    assert_near(hit.point() + hit.normal(), (ray.at(hit.distance()) - ray.direction()).into());
    assert!(hit.triangle().is_some() && hit.barycentrics().is_some() && hit.uv().is_some());
    assert_eq!(scene.pick_at([250.0, 175.0]).map(|hit| hit.object()), Some(post));
    assert_eq!(scene.ray_at([250.0, 175.0]).origin().x, 0.5);
    assert!(scene.cast(ray).all().len() == 2 && !scene.cast(ray).within(3.0).any());
    assert!(scene.cast(ray).filter(|object| object.id() != post).nearest().is_none());
    let (in_file, again) = (scene.in_file(hit), scene.pick_in_file([0.5, 0.25, 5.0], [0.0, 0.0, -1.0]).unwrap());
    assert_eq!((in_file.object(), in_file.triangle()), (again.object(), again.triangle()));
    assert_eq!((again.point(), again.normal(), again.distance()), ([0.5, 0.25, 1.0], [0.0, 0.0, 1.0], 4.0));
    let distances = [
        ray.hit_sphere([0.5, 0.25, 0.0], 1.0),
        ray.hit_plane(Vector::Z, Vector::Z),
        ray.hit_box(Bounds::new([-1.0; 3], [1.0; 3])),
        ray.hit_triangle([[0.0, 0.0, 1.0], [2.0, 0.0, 1.0], [0.0, 2.0, 1.0]]),
    ];
    assert_eq!(distances, [Some(4.0); 4]);
    scene[post].set_pick_proxy(PickProxy::sphere(Vector::ZERO, 0.1));
    assert!(scene.pick(ray).is_none());
    scene[post].clear_pick_proxy().set_pickable(false);
    assert!(scene.pick(ray).is_none());
}

#[test]
fn a_lit_wall_shows_its_colour() -> Result<()> {
    let mut scene = Scene::new();
    scene.set_ambient(0.0).set_tone_map(ToneMap::None).set_background(Background::Transparent);
    scene.camera_mut().frame_from(Vector::Z).set_perspective(40.0).set_depth_range(None, None).circle(0.0);
    scene.camera_mut().set_control(Control::Orbit).set_fit(2.0).set_gain(1.0);
    scene.add(Post).set_material(Material::phong([1.0, 0.0, 1.0]).specular(0.0).shininess(9.0));
    let sun = scene.add_light(Light::directional(Vector::Z)).set_color(Color::rgb(1.0, 1.0, 0.0)).id();
    let mut renderer = Renderer::new(Backend::Cpu)?;
    let picture = renderer.render(&mut scene, 64, 32)?;
    assert_eq!([picture.pixel(32, 16), picture.pixel(0, 0)], [[255, 0, 0, 255], [0; 4]]);
    assert_eq!((picture.width(), picture.height(), picture.rgba().len()), (64, 32, 8192));
    assert!(picture.to_png().starts_with(b"\x89PNG") && renderer.description().contains("cpu"));
    assert!(renderer.render(&mut scene, Renderer::MAX_SIDE + 1, 1).is_err());

    scene[sun].set_intensity(0.5).set_shadows(true).set_softness(0.0).set_bias(None).set_resolution(Some(64));
    scene.remove_light(sun);
    let spot = scene.add_light(Light::spot(Vector::Y)).set_position([0.0, 5.0, 1.0]).look_at(Vector::ZERO);
    spot.set_angle(40.0).set_fov(None).set_depth_range(None, None).show_axes(true).show_frustum(true).show_depth(true);
    scene.add_light(Light::point([2.0; 3])).set_falloff(true).set_parent(None);
    scene.set_floor(true).set_grid(true).set_environment(Environment::from_pixels(2, 1, &[[1.0; 3]; 2])?);
    let brass = Material::pbr(Color::hsv(40.0, 0.5, 1.0)).metallic(1.0).roughness(0.3).emissive(Color::BLACK);
    let brass = brass.texture(Texture::brick()).map(MapSlot::Occlusion, Texture::checker()).repeat([2.0; 2]);
    let ball = scene.add(Mesh::sphere(1.2)).set_material(brass.mapping(Mapping::Spherical).two_sided(false));
    ball.set_casts_shadow(false).set_receives_shadow(false);
    let ink = Material::unlit(Color::linear(0.1, 0.1, 0.1)).opacity(0.9).alpha_cutoff(0.5).line_width(2.0);
    let ink = ink.point_size(3.0).texture(Texture::grid()).texture(Texture::from_rgba(1, 1, &[255; 4])?);
    scene.add(Object::group()).set_mesh(Mesh::plane([3.0; 2])).set_material(ink);
    let label = Label::new("Wall").height(0.5).color(Color::WHITE).align(Align::Left).fixed_pitch(true).wrap(9.0);
    scene.add(label.clone()).set_label(&label).set_position([label.size()[0], 0.0, 0.0]);
    let aids = scene.inspection_mut();
    (aids.term, aids.view_from_light, aids.wireframe, aids.normals, aids.bounds) = (Term::Uv, None, true, true, true);
    [aids.arcball, aids.pick_ray, aids.light_axes, aids.light_frusta, aids.depth_maps] = [true; 5];
    assert_ne!(renderer.render(&mut scene, 64, 32)?.rgba(), picture.rgba());
    Ok(())
}
